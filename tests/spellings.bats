#!/usr/bin/env bats
# One thing in several spellings: names, numbers, labels and dates.
load helpers
load rows

@test "a name matches whatever its case, spaces and punctuation, if only one does" {
    printf 'Order Date,b\n-1,-2\n' | nn-act -c order_date --output-header none relu | is '0 -2'
    printf 'a_b,a,b\n-1,-2,-3\n' | nn-act -c a,b --output-header none relu | is '-1 0 0'
    fails 2 'no column "ab"' nn-act -c ab relu <<<$'a_b,a.b\n1,2'
    fails 2 'no column "x12"' nn-act -c x12 relu <<<$'x1_2,y\n1,2'
}

@test "three digits after a mark are thousands among larger whole numbers" {
    says 'thousands mark' rows 'a;b\n1.200;1\n950;2\n12.500;3\n87;4' | is '1200 1' '950 2' '12500 3' '87 4'
    rows 'a\tb\n1,234\t1\n950\t2' | is '1234 1' '950 2'
    rows 'a,b\n1.200,0.5\n950,2' | is '1200 0.5' '950 2'
}

@test "and they are decimals beside fractions, small or unmarked whole numbers, and fillers" {
    for other in 0.5 3 1500 999 -500; do
        silently rows "a,b\n1.200,1\n$other,2" | is '1.2 1' "$other 2"
    done
    silently rows 'a,b\n1.125,1\n250,2' | is '1.125 1' '250 2'
}

@test "a sorted column may show its first mark after any number of rows" {
    for n in 150 30000; do
        start="a;b\n$(seq "$n" | awk '{ print 20 + $1 % 900 ";1" }')"
        printf '%b\n' "$start" '1.200;2' '12.500;3' '7;4' | says 'thousands mark' "$BUILD/unit/rows" | tail -n 3 | is '1200 2' '12500 3' '7 4'
        printf '%b\n' "$start" '1.25;2' '1.200;3' '7;4' | silently "$BUILD/unit/rows" | tail -n 3 | is '1.25 2' '1.2 3' '7 4'
        printf '%b\n' "$start" '0,5;2' '1.200;3' '7;4' | silently "$BUILD/unit/rows" | tail -n 3 | is '0.5 2' '1200 3' '7 4'
    done
}

@test "a sorted column may show its whole numbers after many rows" {
    start="a;b\n$(seq 3000 -1 1000 | sed 's/./&./; s/$/;1/')"
    printf '%b\n' "$start" '950;2' | says 'thousands mark' "$BUILD/unit/rows" | sed -n '1p; $p' | is '3000 1' '950 2'
    printf '%b\n' "$start" '950;2' '0.5;3' | silently "$BUILD/unit/rows" | sed -n '1p; $p' | is '3 1' '0.5 3'
}

@test "a model that learned fractions or small numbers takes no point for a thousands mark" {
    for step in 3 37.7; do
        seq 100 | awk -v step=$step 'BEGIN { print "x y" } { print $1 * step, $1 * 3 }' | nn-train -q --hidden 0 --task regress -o model
        printf 'x y\n50 50\n1.125 1.125\n' | nn-predict -q -m model 2>/dev/null | tail -n 1 | is '1.125 -1..3'
    done
}

@test "a label keeps its spelling if a word or a zero in front comes after the first rows" {
    labels() { { echo truth,prediction && seq 500 | sed "s/.*/$1,$1/" && printf '%s\n' "${@:2}"; } | nn-confusion -q | sed 1d | cut -f 1 | paste -sd : -; }
    labels 90210 00501,00501 | is 00501:90210
    labels 3.1 beta,beta 3.10,3.10 | is 3.1:3.10:beta
    labels 2.50 beta,beta 2.500,2.5 | is 2.5:beta
}

@test "a copied field keeps its value in every format" {
    copied() { printf '%b\n' "$1" | nn-act -q -c 2 --output-format json linear "${@:2}" | grep -o '"a": [^,]*' | cut -c 6-; }
    copied 'a;b\n1.200;1\n3,5;2' | is 1200 3.5
    copied 'a;b\n1.200;1,5' | is '"1.200"'
    copied 'a,b\n1e999,1\n1e99,2' | is '"1e999"' 1e99
    copied 'a,b\nNA,1\n?,2\n-9,3' --missing '?,-9' | is '"NA"' null null
    printf 'a;b;c\n1,50;2,5;x,y\n' | nn-act -c b linear | is '#a b c' '1.50 2.5 x,y'
}

@test "an unnamed index of dates is a column" {
    printf '%s\n' ,y 2024-01-01,1.5 2024-01-02,2.5 | nn-train -q --describe | sed -n 2p | cut -f 2-4 | is 'date input date'
}

@test "ARFF refuses a value that its attribute does not list" {
    arff() { printf '%s\n' '@relation r' "@attribute a {x, 'y z'," '  1}' '@attribute b real' @data "$@"; }
    arff x,1 "'y z',2" 1.0,3 '?,4' | "$BUILD/unit/rows" | wc -l | is 4
    refuses 'stdin:7: .*"w" is not among' "$BUILD/unit/rows" < <(arff x,1 w,2)
}

@test "-o replaces only a model or an empty file" {
    cp "$DATA/iris.txt" table
    fails 2 'table .*not a model' nn-train -o table "$DATA/iris.txt"
    cmp table "$DATA/iris.txt"
    : >model
    nn-train -q --hidden 0 -o model table
    { echo '# mine' && cat model; } >commented
    nn-train -q --hidden 0 -o commented table
}

@test "labels that differ only in a no-break space or a full-width letter get a warning" {
    for other in 'New\0302\0240York' '\0357\0274\0256ew York'; do
        printf '%b\n' truth,prediction 'New York,New York' "$other,New York" | says 'two labels' nn-prf -g n | is 2
    done
}
