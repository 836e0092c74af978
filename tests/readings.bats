#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's, and the dollars are money
# What training decides about a column's values, and how a model then reads new ones.
load helpers
load rows

# table HEADER COUNT AWK: a table whose rows the program prints for i from 0.
table() {
    seeded 1 "BEGIN { print \"$1\"; for (i = 0; i < $2; i++) { $3 } }"
}

linear() {
    nn-train -q --hidden 0 -o model "$@"
}

# answers NAMES ROW...: the model's prediction for each row.
answers() {
    printf '%s\n' "$@" | nn-predict -q -m model --bare
}

# The first and the last date of the table on stdin.
period() {
    nn-train --hidden 0 --epochs 1 "$@" | awk '/^# period/ && !n++ { print $(NF - 2), $NF }'
}

role() {
    nn-train -q --describe "$@" | sed -n 2p | cut -f 3,4
}

@test "the gap between two stamps counts their offsets" {
    table start,end,y 200 'k = int(300 * random()); o = i % 3; d = 1 + i % 28
        printf "2022-03-%02dT10:00-08:00,2022-03-%02dT%02d:%02d-0%d:00,%d.5\n", d, d, 10 + k / 60 + o, k % 60, 8 - o, k' | linear
    answers start,end 2022-03-05T10:00-08:00,2022-03-05T14:00-06:00 | is 105..135
}

@test "cycles follow the written clock, unless training was in UTC" {
    hours() { table at,y 480 "printf \"2022-03-%02dT%02d:00$1,%d.5\\n\", 1 + i / 24, i % 24, i % 24 == 9 ? 10 : 0"; }
    hours +02:00 | linear
    answers at 2022-03-05T09:00-05:00 2022-03-05T07:00Z 2022-03-05T09:00 | is 8..12 -1..2 8..12
    hours Z | linear
    answers at 2022-03-05T09:00-05:00 2022-03-05T11:00+02:00 | is -1..2 8..12
    hours '' | linear
    answers at 2022-03-05T09:00-05:00 | is 8..12
}

@test "the most regular reading of the dates is taken" {
    table d,y 24 'printf "01/%02d/%d,%d.5\n", 1 + i % 12, 2010 + i / 12, i' | says 'day is taken first' period | is '2010-01-01 2011-12-01'
    table d,y 24 'printf "%02d/01/%d,%d.5\n", 1 + i % 12, 2010 + i / 12, i' | period | is '2010-01-01 2011-12-01'
    table d,y 56 'printf "23.%02d.%02d,%d.5\n", 2 + i / 28, 1 + i % 28, i' | period | is '2023-02-01 2023-03-28'
    table d,y 56 'printf "%02d/%02d/23,%d.5\n", 1 + i % 28, 2 + i / 28, i' | period | is '2023-02-01 2023-03-28'
    table d,y 36 'split("31 28 31 30 31 30 31 31 30 31 30 31", last); printf "%d/%02d/%d,%d.5\n", last[1 + i % 12], 1 + i % 12, 21 + i / 12, i' |
        period | is '2021-01-31 2023-12-31'
    table d,y 5 'printf "23-02-1%d,%d.5\n", i, i' | says 'warning.*%y-%m-%d' period | is '2010-02-23 2014-02-23'
    table d,y 28 'printf "98-02-%02d,%d.5\n", 1 + i, i' | period | is '1998-02-01 1998-02-28'
}

@test "another column proves the order, and else it stays in doubt" {
    table a,b,y 9 'printf "0%d/03/2024,2%d/03/2024,%d.5\n", i + 1, i, i' | says 'another column' period | is '2024-03-01 2024-03-09'
    table a,y 9 'printf "0%d/03/2024,%d.5\n", i + 1, i' | says 'warning.*--date-order' period | is '2024-01-03 2024-09-03'
}

@test "years of two digits are one stretch, and new ones follow the training dates" {
    table d,y 66 'printf "6/25/%02d,%d.5\n", (40 + i) % 100, i' | period | is '1940-06-25 2005-06-25'
    table d,y 9 'printf "6/25/%02d,%d.5\n", 25 + i, i' | period | is '2025-06-25 2033-06-25'
    table d,y 100 'printf "6/25/%02d,%d.5\n", i, i' | says 'warning.*century' period | is '1969-06-25 2068-06-25'
    printf '%s\n' d,y '9 Mar 55 14:05 +0000,1.5' '9 Mar 05 14:05 +0000,2.5' | period | is '1955-03-09T14:05:00 2005-03-09T14:05:00'
    table d,y 60 'printf "6/25/%d,%d.5\n", 1940 + i, i' | linear
    answers d 6/25/50 | is "$(answers d 6/25/1950)"
}

@test "a code of Java's that cannot be read is refused by name" {
    printf '%s\n' '@relation r' '@attribute d date "yyyy ww"' '@attribute y real' @data "'2024 05',1.5" "'2024 07',2.5" >weeks
    fails 1 '"ww".*--date-format' nn-train weeks
    period --date-format '%G %V' weeks | is '2024-01-29 2024-02-12'
}

@test "K, M and B are factors where a column mixes them" {
    table v,y 60 'printf "$%d%s,%d.5\n", i % 2 ? 50 + 30 * i : 1 + i / 20, i % 2 ? "K" : "M", i % 2 ? 50 + 30 * i : 1000 * int(1 + i / 20)' | linear
    answers v '$1.5M' '$1500K' '$0.0015B' 1500000 | uniq | is 1400..1600
    table v,y 60 'printf "%s,%d.5\n", i < 57 ? 16 * i : "1.2K", i' | role | is 'input number'
    table v,y 60 'printf "%dK,%d.5\n", 250 + i, i' | linear
    answers v 280K 280 | uniq | is 29..32
}

@test "a repeated run of nines far from the other values is missing, and the model remembers it" {
    table x,y 100 'printf "%s,%s\n", i % 10 == 3 ? 999.9 : i, i % 10 == 7 ? -9999 : i + 0.5' | says ' -9999 stands in 10 rows' nn-train --hidden 0 -o model
    answers x 50 | is 45..55
    answers x 999.9 | is "$(answers x,y NA,1)"
    printf 'x,y\n1,-9999\n' | nn-predict -q -m model | sed 1d | cut -f 1 | is NA
    table x,y 100 'print i "," (i % 10 == 7 ? -999 : i % 2)' | linear --number x
    printf 'x,y\n1,-999\n' | nn-predict -q -m model | cut -f 1,3- | is '#truth p:0 p:1' 'NA * *'
}

@test "a filler is found in two rows of a long table" {
    for nines in -9999 999.9 99999999; do
        table x,y 200000 "print (i == 1001 || i == 1002 ? \"$nines\" : i % 7) \",\" i % 2" | nn-train -q --describe | sed -n 2p | cut -f 5 | is 2
    done
}

@test "nines that are near the rest, alone, prices, or kept by --missing are numbers" {
    blanks() { table x,y 100 "print ($1) \",\" i + 0.5" | nn-train -q --describe "${@:2}" | sed -n 2p | cut -f 5; }
    blanks 'i % 10 ? i % 80 : 99' | is 0
    blanks 'i == 5 ? -9999 : i % 7' | is 0
    blanks 'i % 3 ? 14.99 + 5 * (i % 2) : 99.99' | is 0
    blanks 'i % 5 == 4 ? 999 : i % 5 == 3 ? 99 : i % 5 ? 9 + 20 * (i % 5) : 0' | is 0
    blanks 'i % 10 ? i % 9 + 1 : 99' | is 10
    blanks 'i % 10 ? i % 7 : -9999' --missing NA | is 0
    blanks 'i % 10 ? i % 7 : -9999' | is 10
}

@test "among words or zeros in front, a label keeps its spelling" {
    table v,y 90 'split("3.1 3.10 beta", v); print v[1 + i % 3] "," 10 * (i % 3) + 0.5' | linear
    answers v 3.1 3.10 | is 0..1 10..11
    table x,zip 90 'split("01234 00501 90210", v); print i % 3 "," v[1 + i % 3]' | linear --categorical x
    printf 'x,zip\n1,501\n' | nn-predict -q -m model --no-scores | sed '1d; s/\t/:/' | is 00501:00501
}

@test "true and false match 1 and 0 between training and prediction" {
    table m,y 40 'print (i % 2 ? "True" : "False") "," 10 * (i % 2) + 0.5' | linear
    answers m 1 0.0 | is 10..11 0..1
    table m,y 40 'print i % 2 "," 10 * (i % 2) + 0.5' | linear
    answers m TRUE false | is 10..11 0..1
    table m,y 40 'print i % 5 "," i + 0.5' | linear
    refuses 'not a number' answers m true
}

@test "many whole numbers are classes in a target that is named so" {
    table class_id,x 200 'print i % 50 "," random()' | role -t 1 | is 'target category'
    table class_size,x 200 'print i % 50 "," random()' | role -t 1 | is 'target number'
}

@test "a counter of rows is left out if its name says so or the classes are sorted" {
    counter() { table "$1,x,y" 60 "print i + 1 \",\" random() \",\" ($2)" | role; }
    counter RowNumber 'random()' | is 'unused number'
    counter 'S. No' 'i % 2' | is 'unused number'
    counter k 'i >= 30' | is 'unused number'
    counter k 'i % 2' | is 'input number'
    counter t 'i >= 30' | is 'input number'
    table k,y 60 'print i "," (i >= 30)' | role | is 'input number'
}

@test "a model finds a respelled column, but not one that it knows as another" {
    table 'Net Price,net_price_,y' 40 'print random() "," random() "," i + 0.5' | linear -x 2
    says 'taken as the model' nn-predict -m model <<<$'NET-PRICE\n1' >out
    refuses 'lacks' answers net_price_ 1
}

@test "a model holds words only as hashes, in rising order" {
    table note,y 40 'print "patient Name" i "son has " (i % 2 ? "flu,home" : "pox,refer")' | linear
    run ! grep -qi 'patient\|son\b' model
    awk '$1 == "outputs" { exit } listed { print $2 } /text hashed/ { listed = 1 }' model | sort -nc
    answers note 'she has flu' 'he has pox' | is home refer
}

@test "an older model reads its rows as it did" {
    printf '%s\n' 'nn-model 3' 'input m categories' 'input d date' 'target y number' \
        'feature 2 date' 'feature 1 categories False True' outputs network 'layer 1 linear' '1 0 7 0' end >model
    answers m,d '1,1970-01-01 2:00P' 'True,1970-01-01 00:00+01:00' | is 7200 7
}

@test "a model remembers the thousands marks of its inputs and its target" {
    table x,y 60 'v = i < 20 ? 50 * i : sprintf("%.3f", i / 20); print v "," v' | linear
    printf 'x,y\n2.500,2.500\n' | nn-predict -q -m model | sed 1d | is '2500 2400..2600'
}
