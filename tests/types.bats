#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's, and the dollars are money
# How a column's type is recognised, and how its values are then read.
load helpers
load rows

# column_of FORMAT [AWK]: a table whose column c is printed from i = 21..60, and whose target is i.
column_of() {
    awk -v format="$1" 'BEGIN { print "c\ty"; for (i = 21; i <= 60; i++) printf format "\t%d.5\n", '"${2:-i}"', i }'
}

# The role and the type of the first column of the table on stdin.
taken() {
    nn-train -q --describe "$@" | sed -n 2p | cut -f 3,4
}

# The least and the greatest value of the first column, as a model reads the table on stdin.
ends() {
    cat >table
    nn-train -q --hidden 0 --epochs 1 "$@" table 2>said | nn-explain -q --effect 1 --points 2 table | sed 1d | cut -f 1 | xargs
}

# dates NAME VALUE...: a table of these values.
dates() {
    printf '%s\ty\n' "$1"
    printf '%s\n' "${@:2}" | awk '{ print $0 "\t" NR ".5" }'
}

# arff DECLARATION ROW...: a file with such a first attribute, and a number y.
arff() {
    printf '%s\n' '@relation r' "@attribute a $1" '@attribute y real' @data "${@:2}"
}

@test "a number with one unit is that number" {
    for format in '%d kg' %dkg '%d m2' '%d km/h' '%d sq. ft' '%d°C' ₹%d ฿%d 'R$ %d' 'USD %d' 'Rs.%d' '%d zł' %d円 %dEUR '$%d/mo' %d/100 %d-star '%d l/100km' R%d.00; do
        column_of "$format" | ends | is '21 60'
    done
    column_of '%d.500,25 zł' | ends | is '21500.25 60500.25'
    column_of '%s' '(i == 21 ? "1 year" : i " Years")' | ends | is '1 60'
    column_of '%d %s' 'i, (i % 2 ? "lbs." : "lb")' | ends | is '21 60'
    column_of '%d kg' | says '"21 kg" is read as 21; --categorical' nn-train --describe >out
}

@test "codes, ordinals and numbered names are no numbers" {
    for format in S%d INV-%d Ж%d %dth 'Store %d' %dx4 v1.%d; do
        column_of "$format" 'i % 9' | taken | is 'input category'
    done
    column_of 'approx. %d' | ends --number c | is '21 60'
    column_of RM%d | ends --number c | is '21 60'
}

@test "mixed units are never read as one" {
    column_of '%d %s' 'i, (i % 2 ? "mW" : "MW")' | says 'warning.*mixes units' taken | is 'unused category'
    column_of '%d%s' 'i, (i % 2 ? "K" : "")' | says 'warning.*mixes units' taken | is 'unused category'
    column_of '%d %s' 'i, (i == 60 ? "lb" : "kg")' | ends | is '21 59'
    grep -q 'warning.*"60 lb".*missing' said
}

@test "a model keeps the unit, and another one gets a warning" {
    column_of '%d kg' | nn-train -q -o model
    printf '%s\n' c '30 kg' 40 50KG | silently nn-predict -q -m model --bare | is 30..31 40..41 50..51
    printf '%s\n' c '30 kg' | silently nn-predict -q -m model --strict >out
    printf '%s\n' c '30 lb' | run -3 nn-predict -q -m model --strict
    printf '%s\n' c '30 lb' | says 'warning: stdin:2: .*another unit' nn-predict -q -m model --bare | is 38..44
    column_of '$%d' | nn-train -q --hidden 0 -o model
    printf '%s\n' c '$30' | silently nn-predict -q -m model >out
    printf '%s\n' c €30 | says 'another unit' nn-predict -q -m model >out
    column_of %d | nn-train -q --hidden 0 -o model
    printf '%s\n' c 30% | says 'another unit' nn-predict -q -m model >out
}

@test "models that differ in a column's unit cannot be joined" {
    column_of '%d kg' | nn-train -q --hidden 0 >joined
    column_of '%d lb' | nn-train -q --hidden 0 >>joined
    fails 1 'differ in the unit of column 1' nn-predict -m joined <<<$'c\n30'
}

@test "an accountant's zero and minus are read, and the evaluators take no words for units" {
    printf '%s\n' ' $-  ' '- €' '12.50-' '$(3.00)' '7.-' | nn-act -q -d '\t' --no-header linear | is 0 0 -12.5 -3 7
    fails 1 'not a number' nn-regress <<<$'truth,prediction\n1 kg,2 kg'
}

@test "durations are seconds, unless all are clock times" {
    column_of '%d:10' | ends | is '1270 3610'
    column_of '%d:05:30.5' | ends | is '75930.5 216330.5'
    column_of '%s' '(i == 21 ? "59:00" : "1:" i - 11 ":00")' | ends | is '3540 6540'
    column_of '%d:10' 'i % 24' | taken | is 'input date'
}

@test "a model of clock times reads 25:10 as later than 23:10" {
    awk 'BEGIN { print "c,y"; for (i = 0; i < 24; i++) print i ":10," i ".5" }' | nn-train -q --hidden 0 -o model
    printf '%s\n' c 01:10 25:10 | nn-predict -q -m model --bare | awk 'NR == 2 { print ($1 > first) } { first = $1 }' | is 1
}

@test "a target may have a unit or be a duration, and few such labels are classes" {
    column_of '%d:00' | nn-train -q -t c -o model
    printf 'c\ty\n30:00\t30.5\n' | nn-predict -q -m model --output-header none | is '1800 1780..1820'
    column_of '%d kg' | taken -t c | is 'target number'
    column_of '%d kg' 'i % 3' | taken -t c | is 'target category'
    column_of '%d kg' 'i % 3' | taken -t c --task regress | is 'target number'
}

@test "whole numbers as classes get a note that names the other task" {
    column_of %d 'i % 5' | says '--task regress' nn-train --describe -t c >out
}

@test "a quoted NA among a target's class numbers is missing" {
    column_of '"%s"' '(i % 20 ? i % 2 : "NA")' | nn-train -q --describe -t c | sed -n 2p | cut -f 3- | is 'target category 2 2'
}

@test "dates are recognised as programs print them" {
    while read -r spelling; do
        dates c "$spelling" 2030-01-01T00:00Z | ends | is '2023-11-04T22:13:20 2030-01-01'
    done <<'END'
Sat Nov  4 22:13:20 UTC 2023
Sat Nov  4 11:13:20 PM CET 2023
Sat Nov 4 17:13:20 2023 -0500
[04/Nov/2023:22:13:20 +0000]
[Sat Nov 04 22:13:20.000000 2023]
2023-11-04 22:13:20 +0000 UTC
November 4, 2023 at 10:13:20 PM
2023:11:04 22:13:20
2023-11-04_22-13-20
4.11.2023 22.13.20
2023年11月4日 22:13:20
Sat Nov 04 2023 23:13:20 GMT+0100 (Central European Standard Time)
END
    dates c 3/2024 11/2023 | ends | is '2023-11-01 2024-03-01'
    dates c 'Feb 29 22:13:20' 'Nov  4 01:02:03' | ends | is '1972-02-29T22:13:20 1972-11-04T01:02:03'
}

@test "--date-format reads other spellings, and the model keeps it" {
    dates c 2024年3月9日 2024年12月1日 | ends --date-format %Y年%m月%d日 | is '2024-03-09 2024-12-01'
    dates c 2021-W01-1 2020-W53-5 | ends --date-format %G-W%V-%u | is '2021-01-01 2021-01-04'
    dates c 2024/060 2023/365 | ends --date-format %Y/%j | is '2023-12-31 2024-02-29'
    dates c 01022024 31122024 | ends --date-format %d%m%Y | is '2024-02-01 2024-12-31'
    dates c 1700006400 1700092800 | ends --date-format %s | is '2023-11-15 2023-11-16'
    dates c 17 18 | fails 1 'no column has dates' nn-train --date-format %s
    dates c 1_2_2024 12_31_2024 | ends --date-format %d_%m_%Y --date-format %m_%d_%Y | is '2024-01-02 2024-12-31'
    dates c a b | says 'warning: no column has dates' taken --date-format %d_%m >out
    dates c a b | fails 1 'no column has dates' nn-train --date-format %d_%m
    fails 2 '"%L" is not a known code' nn-train --date-format %L /dev/null
}

@test "whole numbers are dates if the column's name or --date says so" {
    dates order_date 20220108 20231231 | ends | is '2022-01-08 2023-12-31'
    dates created_at 1700000000 1700006400 | ends | is '2023-11-14T22:13:20 2023-11-15'
    dates Timestamp 1700000000000 1700006400000 | ends | is '2023-11-14T22:13:20 2023-11-15'
    dates c 45000 45292 | ends --date c | is '2023-03-15 2024-01-01'
    dates date 45000 45292 | taken | is 'input number'
    dates price 20220108 20231231 | taken | is 'input number'
    dates date 20220108 20231231 | taken --number date | is 'input number'
}

@test "one odd value is an error that names it, whatever the column's type" {
    for format in %d '%d kg' %d:10 %d:00:00 2:%d 3.1.19%d 10-11-%d; do
        column_of "$format" 'i - 11' | sed '9s/^[^\t]*/-/' >table
        fails 1 'table:9: .*"-".*--missing' nn-train table
        nn-train -q --describe --missing - table 2>said | sed -n 2p | cut -f 3,5 | is 'input 1'
    done
}

@test "INF is a word among words, and an error among numbers" {
    column_of %s '(i % 2 ? "INF" : "OF")' | nn-train -q --hidden 0 -t c -o model
    grep -qw INF model
    fails 1 ':2: .*"inf" is not a finite' nn-train < <(column_of %s '(i % 2 ? "inf" : i)')
}

@test "a column named as an id may repeat a little, and --number keeps it" {
    column_of %d '(i == 30 ? 31 : i)' | sed 1s/c/id/ >table
    taken <table | is 'unused number'
    taken --number id <table | is 'input number'
}

@test "lists and short messages are text, but codes are not" {
    column_of %s '"red" (i % 2 ? "|dry" : "") (i % 3 ? "|old" : "") (i % 5 > 2 ? "|oak" : "") "|" substr("abc", 1 + i % 7 % 3, 1)' | taken | is 'input text'
    column_of '%s:%d' '(i % 2 ? "flush" : "save"), i' | taken | is 'input text'
    column_of '%s|%s' 'substr("abcde", 1 + i % 5, 1), substr("uvwx", 1 + i % 4, 1)' | taken | is 'input text'
    column_of 'INV-2024-%d' | taken | is 'unused category'
}

@test "an unseen label counts as the one known label that differs only in case" {
    printf '%s\n' c,y True,1 False,2 ab,3 AB,4 | repeated 9 | nn-train -q --task classify -o model 2>said
    printf '%s\n' c TRUE false | says 'stdin:2: .*letter case' nn-predict -m model --bare | is 1 2
    printf '%s\n' c Ab | says '"Ab"' nn-predict -m model >out
    run ! grep -q 'letter case' said
}

@test "under a model's one name, a line is one value" {
    dates c '2024-01-01 10:00' '2024-01-03 10:00' | nn-train -q --hidden 0 -o model 2>said
    printf '%s\n' c '2024-01-03 10:00' >one
    nn-predict -q -m model one | cmp - <(nn-predict -q -m model -d '\t' one)
}

@test "ARFF's labels are believed, NA and 1.10 too" {
    arff '{NA,EU}' NA,1 EU,2 '?,3' | nn-train -q --describe | sed -n 2p | cut -f 5,6 | is '1 2'
    arff '{1.1,1.10,NA}' 1.1,1 1.10,2 NA,3 '?,4' | awk '{ for (i = NR > 4 ? 9 : 1; i > 0; i--) print }' |
        nn-train -q --task classify -o model
    printf '%s\n' a 1.1 1.10 NA '?' | nn-predict -q -m model --bare | is 1 2 3 4
}

@test "ARFF's date pattern holds" {
    arff 'date "yy-MM-dd"' 24-01-02,1 24-10-26,2.5 | ends | is '2024-01-02 2024-10-26'
    arff "date \"dd/MM/yyyy 'at' h:mm a\"" "'01/02/2024 at 1:30 PM',1" "'02/02/2024 at 12:00 AM',2.5" | ends |
        is '2024-02-01T13:30:00 2024-02-02'
}

@test "ARFF's row weights count as --weight does" {
    printf '%s\n' a,w,y 1,1,1.5 2,3,2 3,0.5,7 4,1,1 | nn-train -q --hidden 0 --weight w -o model 2>said
    arff real '1,1.5,' '2,2,{3}' '3,7 {0.5} % a remark' '4,1%checked' >table
    nn-train -q --hidden 0 table 2>said | nn-predict -q table | cmp - <(nn-predict -q -m model table)
    fails 1 'stdin:5: the weight' nn-train < <(arff real '1,2,{-1}')
}

@test "LIBSVM is known by its shape, and several labels are refused" {
    rows '1 1:25 2:45\n0 1:10 2:11' | is '1 1:25 2:45' '0 1:10 2:11'
    rows '1 3:25\n0 2:10 7:11' | is '1 3:25' '0 2:10 7:11'
    rows '1 9:30 17:45\n0 8:15 16:30' | is '1 <9:30> <17:45>' '0 <8:15> <16:30>'
    fails 1 'stdin:2: "1,3" is several labels' nn-train <<<$'1 5:1\n1,3 7:1'
}

@test "a tab row is never shifted in silence" {
    { seq 9000 | sed 's/$/\t1/' && printf '\t7\t8\n'; } | says 'warning: stdin:9001: .*empty' nn-regress -q >out
    printf '1\t2\n3\t4\n5\t\t6\n' | says 'warning: stdin:3: .*empty' nn-regress -q >out
    printf '1\t\t1\n3\t3\n5\t\t5\n' | silently nn-regress -q -g n | is 3
}

@test "a model is no table" {
    for command in nn-train nn-prf; do
        fails 1 'a model.*nn-predict -m' $command <<<$'nn-model 2\ninput x number\nend'
    done
}

@test "a date gets only the cycles that the table has gone round" {
    cycles() {
        seq "$1" | awk '{ print 1704067200 + 86400 * $1, $1 % 3 + 0.5 }' | nn-train -q --date 1 --hidden 2 --epochs 1 |
            awk '$1 == "feature" { print /week/, /year/ }'
    }
    cycles 5 | is '0 0'
    cycles 7 | is '1 0'
    cycles 300 | is '1 0'
    cycles 365 | is '1 1'
}

@test "a word's scale is its inverse document frequency" {
    # 1 + log(4 / 2) and 1 + log(4 / 4)
    # The FNV-1a hashes of "cat" and "red".
    printf 't,y\nred cat,1.5\nred,2.5\nred,3.5\n' | nn-train -q --text t --epochs 1 | grep -E '^[0-9.]+ (108289031|1089765596)$' |
        is '1.68..1.70 108289031' '1 1089765596'
}

@test "a code gets an input of its own if it stands in two rows or more" {
    seeded 1 'BEGIN { print "zip y"; while (n++ < 360) { zip = 1000 + n * 7 % 60; print zip, zip * zip % 11 + random() }
        print "1100 3.5\nNA 2.5\nNA 4.5" }' | nn-train -q -o model 2>/dev/null
    grep -m 1 -o 'codes .*' model | is "codes $(seq -s ' ' 1000 1059)"
}

@test "--describe counts stamps with offsets by their clock times" {
    printf '%s\n' at,y 2024-03-01T10:00+01:00,1 2024-03-01T10:00+02:00,2 2024-03-01T12:00+01:00,3 |
        nn-train -q --describe | sed -n 2p | is '1 at input date 0 2'
}
