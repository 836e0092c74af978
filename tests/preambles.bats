#!/usr/bin/env bats
# What stands around the rows of a table: settings, units, comments and totals.
load helpers
load rows

BODY='2024-01-01,1.5,7\n2024-01-02,2.5,8\n2024-01-03,3.5,9\n2024-01-04,4.5,6'

# reads TEXT: the names and the first row of a table that has the text above BODY.
reads() {
    rows "$1\n$BODY" --names | sed -n 1,4p | is '<day>' '<t>' '<wind>' '<2024-01-01> 1.5 7'
}

@test "settings above the header are skipped, whatever their width" {
    says 'skipped 1 title' reads '4711,"HILL TOP",XX,-5.0,36.1\nday,t,wind'
    reads 'Latitude: 45.0\nLongitude: 8.0\nElevation (m): 250\n\nday,t,wind'
    reads 'Station,4711,\nLatitude,36.1,\nday,t,wind'
    reads 'source,lat,zone\nNSRDB,36.1,GMT\nday,t,wind'
    reads 'lat,lon,height\n36.1,5.2,100\n\nday,t,wind'
    rows 'lat,lon\n36.1,5.2\n\nx,t\n1,2\n3,4\n5,6\n7,8' | wc -l | is 4
    reads 'Details,Values,\nday,t,wind'
}

@test "units and questions below the header are skipped" {
    says 'stdin:2: skipped 1 line of units' reads 'day,t,wind\n,°C,m/s'
    reads 'day,t,wind\n,-,-'
    rows 'q1,q2\nDo you smoke?,Do you run?\nyes,no\nno,no\nno,yes\nyes,yes' | wc -l | is 4
    reads '"TOA5","hill",1234,"CR1000"\n"day","t","wind"\n"TS","Deg C","knots"\n"","Avg","Max"'
    reads 'day,t,wind\nday,How warm is it?,How windy?\n"{""id"":1}","{""id"":2}","{""id"":3}"'
}

@test "a first row with a mistake, or with a word for a label, is still a row" {
    rows 'name,age\nBob,old\nAl,31\nJo,42\nDi,53\nEd,64' | sed -n 1p | is '<Bob> <old>'
    rows 'a,b\ncat,dog\n1,1\n2,2\n3,3\n1,2' | sed -n 1p | is '<cat> <dog>'
    rows 'a,b,c\nx,4.5,oops\ny,1.5,1\nz,2.5,2\nv,3.5,3\nw,1,2' | sed -n 1p | is '<x> 4.5 <oops>'
    rows 'a,b,c\n1,,\na,b,c\n1,2,3\n4,5,6\n7,8,9\n1,2,3' | wc -l | is 5
}

@test "a line that starts with # is a row if it fits and the first column holds words" {
    silently rows 'tag,n\n#sale,3\nnew,4\n#old,5' | is '<#sale> 3' '<new> 4' '<#old> 5'
    silently rows '#sale;3\nnew;4' | is '<#sale> 3' '<new> 4'
    silently rows '#colour\tn\n#ff0000\t3\nblue\t4' --names | is '<colour>' '<n>' '<#ff0000> 3' '<blue> 4'
    silently rows 'order,n\n#1001,3\n#1002,4' | is '<#1001> 3' '<#1002> 4'
    seq 30000 | sed '1s/.*/tag,n/; 1!s/.*/a,&/; /000$/s/^/#/' | silently "$BUILD/unit/rows" | wc -l | is 29999
    silently rows 'tag,n\n#sale,3\n#old,4' --line-buffered --header | is '<#sale> 3' '<#old> 4'
}

@test "other lines that start with # stay comments" {
    rows 'tag,n\n# sale,3\nnew,4\n#see below,and above\nold,5' | is '<new> 4' '<old> 5'
    says 'warning.*--no-comments' rows 'a,b\n1,2\n#5,50\n3,4' | is '1 2' '3 4'
    silently rows '#version,5\ntag,n\nnew,4' | is '<new> 4'
    silently rows '#place,2019,2020\nx,3,4' | is '<x> 3 4'
}

@test "a last row of totals is skipped, in a table of any length" {
    says 'stdin:4: .*totals' rows 'a,b\nx,1\ny,2\nTotal (2),3\n,\n' | is '<x> 1' '<y> 2'
    rows 'a,b,c\nu,1,2\nv,2,3\nw,3,4\nx,4,5\ny,5,6\n,15,20' | wc -l | is 5
    for n in 98 99 100 250 90000; do
        { echo a,b && seq "$n" | sed 's/^/x,/' && echo "Grand Total,$((n * (n + 1) / 2))"; } |
            says totals "$BUILD/unit/rows" | wc -l | is "$n"
        { echo a,b && seq "$n" | sed 's/^/x,/' && echo ",$((n * (n + 1) / 2))"; } |
            says totals "$BUILD/unit/rows" | wc -l | is "$n"
    done
}

@test "footnotes below the totals, and a database's count of rows, are skipped too" {
    for n in 20 98 99 100 250 90000; do
        sum=$((n * (n + 1) / 2))
        for foot in "NULL,$sum" "Total,$sum\nAverage,3\n\nSource: us,\nPrinted today" "\n($n rows affected)"; do
            { echo a,b && seq "$n" | sed 's/^/x,/' && printf '%b\n' "$foot"; } | "$BUILD/unit/rows" 2>/dev/null | wc -l | is "$n"
        done
    done
}

@test "a last row with an empty field is a row if its numbers are no sums" {
    { echo a,b && seq 20000 | sed 's/^/x,/' && echo ,20001; } | silently "$BUILD/unit/rows" | wc -l | is 20001
    { echo a,b && seq 300 | sed 's/$/,1/' && echo 900000,; } | silently "$BUILD/unit/rows" | wc -l | is 301
}

@test "Total is a row where it is a name" {
    silently rows 'brand,n\nShell,1\nEsso,2\nTotal,7' | wc -l | is 3
    silently rows 'brand,n\nShell,1\nEsso,2\nTotal,3\nBP,4' | wc -l | is 4
    { echo a,b && seq 300 | sed 's/^/x,/; 7s/x/Total/' && echo Total,9000; } | silently "$BUILD/unit/rows" | wc -l | is 301
}
