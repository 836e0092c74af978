#!/usr/bin/env bats
# ARFF and LIBSVM.
load helpers
load rows

@test "ARFF is a table with names and declared types" {
    cat >table <<'END'
% about
@RELATION 'a test'

@attribute 'the \'size\'' NUMERIC
@attribute kind{'big, red',
  small}
% more
@attribute "say" string
@attribute day date 'yyyy'
@data
1.5, 'big, red', "a\tb", x % a remark
%2,small,no,x
?,small,'?','it\'s'
END
    silently "$BUILD/unit/rows" --names --missing -9 table | is "<the 'size'>:number" '<kind>:category' '<say>:text' \
        '<day>:date' '1.5 <big, red> <a b> <x>' "nan <small> <?> <it's>"
    rows '@relation r\n@attribute a real\n@attribute b real\n@data\n1 2\n3\t4' | is '1 2' '3 4'
}

@test "ARFF may have long comments above and among its rows, and come again" {
    { seq -f '%% %g' 300 && printf '@relation r\n@attribute a real\n@attribute b {x}\n@data\n' &&
        seq 9000 | sed 's/$/,x/; /000/s/^/%/'; } >table
    cat table table | silently "$BUILD/unit/rows" | wc -l | is 17982
}

@test "sparse, relational and broken ARFF are errors with a line" {
    top='@relation r\n@attribute a real\n'
    refuses 'stdin:5: a sparse ARFF' rows "$top@data\n1\n{0 1}"
    refuses 'stdin:3: a relational' rows "$top@attribute b relational\n@data"
    refuses 'stdin:3: an @attribute needs' rows "$top@attribute b\n@data"
    refuses 'stdin:3: an ARFF header' rows "${top}1\n@data"
    refuses 'ends before' rows "$top"
    refuses 'stdin:4: a quote is not closed' rows "$top@data\n'1"
}

@test "LIBSVM gives a label and the pairs that are not zero, in order" {
    silently rows '+1 qid:3 5:1 2:0.5 3:0 # a remark\n-1\n# 1 1:1\n2 0:-1e3\t16777216:.25 ' |
        is '1 2:0.5 5:1' -1 '2 0:-1000 16777216:0.25'
}

@test "where LIBSVM is expected a line may lack its label or its pairs, but a table is still a table" {
    rows '3:1 4:2' --libsvm | is 'nan 3:1 4:2'
    rows 'a\nb' --libsvm | is '<a>' '<b>'
    rows '1,2\n3,4' --libsvm | is '1 2' '3 4'
    rows '1 09:30\n2 10:45' | is '1 <09:30>' '2 <10:45>'
}

@test "a bad pair is an error with a line, or one bad row of a tolerant table" {
    while read -r pair complaint; do
        refuses "stdin:1: .*$complaint" rows "1 2:1 $pair\n1 1:1"
        seq 9000 | sed "s/\$/ 2:1/; 7000s/\$/ $pair/" >table
        refuses "table:7000: .*$complaint" "$BUILD/unit/rows" table
        "$BUILD/unit/rows" --tolerant table | sed -n 6999,7001p | is '6999 2:1' problem '7001 2:1'
    done <<'END'
2:0 repeated
-3:1 negative
16777217:1 above the limit
99999999999999999999:1 above the limit
3:x not a finite
3:1e39 not a finite
three not a pair
END
}

@test "JSON is named" {
    fails 1 JSON nn-prf <<<'{"gold": "a", "answer": "a"}'
    fails 1 JSON nn-prf <<<$'[\n  {"gold": "a"}\n]'
}
