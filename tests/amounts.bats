#!/usr/bin/env bats
# Numbers as people format them.
# shellcheck disable=SC2016 # the dollars are money
load helpers
load rows

@test "currency signs, percentages, thousands marks and brackets are read" {
    silently rows 'a\tb\tc\td\n$1,200.50\t12%\t1.200,5 €\t1 200,5\n-$3\t-0.5 %\t€7\t12\xc2\xa0345' |
        is '1200.5 12 1200.5 1200.5' '-3 -0.5 7 12345'
    silently rows "a\tb\tc\n(£1,000)\t¥12,34,567\t1'200.5\n£-2\t¥1\t−4" | is '-1000 1234567 1200.5' '-2 1 -4'
    printf 'truth,prediction\n"1,200.50","1,100.50"\n950,"1,050"\n' | silently nn-regress -g mae | is 100
}

@test "what only looks like an amount is not one" {
    for text in 1,20,0 1234,567.5 0,200.5 1.2.3 '1,200 300' '$' '$5%' '(3)' '10% off' --5 '5$$' 1,200.5.5; do
        fails 1 'is not a number' nn-act -d '\t' --no-header linear <<<"$text"
    done
}

@test "a column shows its decimal mark" {
    silently rows 'a;b\n1.200;1,200\n950,5;950.5' | is '1200 1200' '950.5 950.5'
    silently rows 'a;b\n1.200;1,200\n1.200.300;1,200,300' | is '1200 1200' '1200300 1200300'
    silently rows 'a;b\n1.200;1,200\n0.500;0,500' | is '1.2 1.2' '0.5 0.5'
}

@test "where it does not, a comma table or a dollar tells, and else the doubt is named" {
    silently rows 'a,b\n"25,649",1.200' | is '25649 1.2'
    silently rows 'a\tb\n$1,200\t1.200' | is '1200 1.2'
    says 'warning.*column 1 "a".*thousands' rows 'a;b\n1,200;3' | is '1.2 3'
    says 'column 1 "a".*thousands' rows 'a;b\n1,200;0.5' | is '1200 0.5'
    says 'column 1 "a".*thousands' rows 'a;b\n1.200;0,5' | is '1200 0.5'
    says 'column 1 "a".*thousands' rows 'a;b\n1.200 €;3' | is '1200 3'
}

@test "a preset mark holds unless the table shows another" {
    silently rows 'a;b\n1,200;3' --mark . | is '1200 3'
    silently rows 'a;b\n1.200;3' --mark , | is '1200 3'
    silently rows 'a;b\n1.200;3\n1.5;3' --mark , | is '1.2 3' '1.5 3'
    silently rows 'a,b\n1.200,3' --mark , | is '1200 3'
    says thousands rows 'a,b\n"1,200",3' --mark , | is '1200 3'
}

@test "a row far below the sample confirms or contradicts the mark" {
    late() { awk -v most="$1" -v one="$2" -v rest="${3:-$1}" 'BEGIN {
        for (i = 1; i <= 9000; i++) print (i < 5000 ? most : i == 5000 ? one : rest) ";1" }' >table; }
    late 1,200 0,5
    silently nn-act linear table | sed -n '1p; 5000p' | is '1.2 1' '0.5 1'
    late 1,200 0.5
    silently nn-act linear table | sed -n '1p; 5000p' | is '1200 1' '0.5 1'
    late 1.200 950,5
    silently nn-act linear table | sed -n '1p; 5000p' | is '1200 1' '950.5 1'
    awk 'BEGIN { for (i = 1; i <= 700000; i++) print (i == 699000 ? "0.5" : "1,200") ";1" }' >table
    refuses 'table:699000: column 1: "0.5".*wrong way' nn-act linear table
    late 0.5 950,5
    says 'warning: table:5000: .*another decimal mark' nn-act linear table | sed -n 5000p | is '950.5 1'
    late 7 950,5 1.200
    silently nn-act linear table | sed 1,5000d | uniq | is '1200 1'
    sed 's/;1$/;0.5/' table | says 'warning: stdin:5000' nn-act linear | sed 1,5000d | uniq | is '1200 0.5'
}

@test "limits among numbers and a change of unit get a warning" {
    says 'warning: stdin:4: column 1 "n": "3\+"' rows 'n\n1\n2\n3+\n<0.5' | is 1 2 3 0.5
    says '"<0.5" is a limit' nn-act linear <<<$'1\n<0.5' | is 1 0.5
    says 'warning: stdin:3: .*another unit' rows 'n\n$1\n€2' | is 1 2
}

@test "in a column of words, amounts and limits stay labels" {
    silently rows 'a,b,c,d\n<18,10% off,1.2.3,<5\n18-64,5%,$4,5+\n65+,none,1.2.4,<5' --header |
        is '<<18> <10% off> <1.2.3> <<5>' '<18-64> <5%> <$4> <5+>' '<65+> <none> <1.2.4> <<5>'
    printf '$0 $0\n1%% $0\n' | nn-confusion --long | cut -f 1,2 | sed 1d | is '$0 $0' '1% $0'
    printf 'a\n5%%\n' >second
    printf 'a\n5%%\nnone\n' | "$BUILD/unit/rows" --header - second | is '<5%>' '<none>' '<5%>'
}

@test "a column that the sample leaves empty is decided by its first value" {
    awk 'BEGIN { print "a,b,c"; for (i = 1; i <= 400; i++) print i "," (i < 400 ? "," : "$5,<18") }' | "$BUILD/unit/rows" |
        tail -n 1 | is '400 5 <<18>'
}

@test "a target's amount keeps its unit, and has a value" {
    silently rows 'y;z\n$1.50;1.234\n$2;1,234\n$2;0,5' --target |
        is '<$1.50>1.5 <1234>1234' '<$2>2 <1.234>1.234' '<$2>2 <0.5>0.5'
}

@test "long codes among words stay apart, or get a warning if the words come late" {
    silently rows 'code\n1234567890123456789\n1234567890123456788\nnone' |
        is '<1234567890123456789>' '<1234567890123456788>' '<none>'
    { seq -f '1234567890123456%03g' 300 && echo none; } | says 'stdin:301.*--categorical' "$BUILD/unit/rows" >out
}
