#!/usr/bin/env bats
# The rules that find a table's separator and header, and the doubts that they leave.
load helpers
load rows

@test "no dialect of a random table differs in silence, and nine in ten read back with no word" {
    "$BUILD/unit/dialects" | is '1800 1620..1800'
}

@test "a name that was asked for makes a header even if it is also a value" {
    printf 'Land,Remote\nPeru,Remote\nPeru,No\n' | nn-prf -t Remote -p 2 -g n | is 2
}

@test "0, 1, 2 above fractions is a header, and numbers that only could be one get a warning" {
    rows '0,1\n100.5,102.5\n101.5,99.5' | is '100.5 102.5' '101.5 99.5'
    says 'warning.*--header' rows '0 1\n0.5 0.87' | is '0 1' '0.5 0.87'
    says 'warning.*--header' rows 'place,2019,2020\nx,3,4' | wc -l | is 2
    says 'warning.*--header' rows '0\n0.5\n0.25' --one-column | is 0 0.5 0.25
    silently rows '0,1\n1,1\n0,0' | wc -l | is 3
    silently rows '1 2 3\n4 5 6' | wc -l | is 2
}

@test "words above words are a header if they stand out, and else data with a warning" {
    says 'taken as the header' rows 'doc,kind\nq1,a\nq2,b' | is '<q1> <a>' '<q2> <b>'
    says 'warning.*--header' rows 'name,city\nAnn,Rome\nBo,Oslo' | wc -l | is 3
    silently rows 'name,city\nAnn,Rome\nBo,Oslo' --no-header | wc -l | is 3
    silently rows 'id,city\nAnn,Rome\nBo,Oslo' | wc -l | is 2
}

@test "a header may alone end in a separator, or be one name short" {
    silently rows 'a,b,\nx,y\nz,w' --names | is '<a>' '<b>' '<x> <y>' '<z> <w>'
    says 'one name short' rows 'y\tnet price\n1\t10\t11\n2\t20\t19' --names | is '<y>' '<net price>' '10 11' '20 19'
    silently rows 'a\tb\n1 200\t3\n4 500\t6' | is '1200 3' '4500 6'
    says 'warning.*title' rows 'My table\n1 10 11\n1 20 19' | is '1 10 11' '1 20 19'
}

@test "a value in a last column that began empty needs a header, and never shifts its row" {
    local separator
    for separator in ',' ';' $'\t'; do
        { seq 120 | sed 's/.*/&,&,/' && echo ,7,900; } | tr , "$separator" >late
        fails 1 ':121: 3 fields.*name in a header' nn-regress late
        { echo truth,prediction,note | tr , "$separator" && cat late; } | nn-regress -g n,mae | is '120 0'
    done
}

@test "a file that is read beside another decides its first row" {
    printf 'prediction\n1\n2\n' >two
    silently rows 'kind\na\nb' --beside two | is '<a>' '<b>'
    silently rows 'a\nb' --beside two | is '<a>' '<b>'
    { echo 'id,kind' && seq 200 | sed 's/.*/&,rare/'; } >long
    { echo name && seq 200 | sed 's/.*/a/'; } | "$BUILD/unit/rows" --beside long | wc -l | is 200
    { echo rare && seq 199 | sed 's/.*/a/'; } | says --header "$BUILD/unit/rows" --beside long | wc -l | is 200
}

@test "one column stays one, or the warning names --separator" {
    silently rows '"y"\n1,9\n7,1' | is 1.9 7.1
    silently rows '1,9\n7\n2,5' --one-column | is 1.9 7 2.5
    silently rows 'dry\nnot dry\nnot dry\ndry' --one-column | is '<dry>' '<not dry>' '<not dry>' '<dry>'
    says 'warning.*--separator' rows 'y\n1,9\n2,1' | is 1.9 2.1
    says 'warning.*--separator' rows '1,9\n7,1' --one-column | is '1 9' '7 1'
    says 'warning.*--separator' rows 'North East\nNorth West' --one-column >out
    { seq 300 | sed 's/.*/dry/' && echo not dry; } | "$BUILD/unit/rows" | tail -n 1 | is '<not dry>'
}

@test "the bar is tried last, and what databases draw is skipped" {
    silently rows 'a|b\n1,5|x\n2,5|y' | is '1.5 <x>' '2.5 <y>'
    silently rows 'a|b 1\na|b 2' | is '<a|b> 1' '<a|b> 2'
    says 'warning.*--separator' rows 'a|b|c 1\na|b|c 2' | is '<a|b|c> 1' '<a|b|c> 2'
    silently rows ' a | b \n---+---\n u | x y\n v | z\n(2 rows)\n' | is '<u> <x y>' '<v> <z>'
    silently rows 'a  b\n-  -\nu  v' | is '<u> <v>'
    silently rows '+---+---+\n| a | b |\n+---+---+\n| 1 | 2 |\n+---+---+' | is '1 2'
}

@test "comments of the table's width are counted, and --no-comments makes them rows" {
    seq 9000 | sed 's/.*/a\t&/; /000/s/^/# /; 50s/.*/# a remark/' >table
    says 'warning: table:1000: .*\(9 such lines.*--no-comments' "$BUILD/unit/rows" table | wc -l | is 8990
    silently rows '#tag\tn\na\t1\n#b\t2' --no-comments --names | is '<tag>' '<n>' '<a> 1' '<#b> 2'
    says 'warning.*--no-comments' rows '#f00 1 7\nred 2 3' | is '<red> 2 3'
    silently rows '1 2 3\n# the end' | is '1 2 3'
}

@test "a stray quote swallows no rows of a tab table, and elsewhere gets a warning" {
    silently rows 'a\tb\n"Hi\t1\nok\t2\n5"\t3\n"open\t4' | is '<"Hi> 1' '<ok> 2' '<5"> 3' '<"open> 4'
    silently rows 'a\tb\n1\t"two\nlines"' | is '1 <two lines>'
    says 'warning: stdin:2: .*--no-quotes' rows 'a,b\n"Hi,1\nok,2\n5",3\nx,4' | wc -l | is 2
    silently rows 'a,b\n"Hi,1\nok,2\n5",3' --no-quotes | is '<"Hi> 1' '<ok> 2' '<5"> 3'
}

@test "rows of bare separators that would shift the answers are counted, or kept" {
    says 'warning: stdin:3: .*\(2 such rows' rows 'a,b\n1,2\n,\n,,\n3,4\n,' --row-for-row | is '1 2' '3 4'
    silently rows '1,2\n3,4\n,' --row-for-row | is '1 2' '3 4'
    silently rows ',\n1,2\n,,\n3,4' --row-for-row --line-buffered | is 'nan nan' '1 2' 'nan nan' '3 4'
}

@test "a message names its column, and blames the separator only if that may be wrong" {
    fails 1 'stdin:3: column 2 "age": "x"' nn-regress <<<$'y,age\n1,2\n3,x\n4,5'
    fails 1 'the table has 2$' nn-regress <<<$'1,2\n3,4\n5,6,7'
    fails 1 'give --separator' nn-regress <<<$'1,2\n3,4\n5;6'
}
