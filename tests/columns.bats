#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's, and the dollars are money
# Dates, free text, many categories, ids, ARFF and LIBSVM, as inputs of a model.
load helpers

# The role and the type that a column of these values gets.
type_of() {
    { echo 'c;y' && printf '%s;1\n' "$@"; } | nn-train -q --describe -d ';' -H | sed -n 2p | cut -f 3,4
}

# January 2024 starts on a Monday. Each of its first 28 days, four times, in printf's format.
weekends() {
    awk -v format="$1" 'BEGIN { print "day,rest"
        for (i = 0; i < 112; i++) printf format ",%s\n", i % 28 + 1, (i % 7 > 4 ? "yes" : "no") }'
}

# identity INPUTS LINE...: a model whose scores are its dense inputs.
identity() {
    printf '%s\n' 'nn-model 2' "${@:2}" "target y classes $(seq -s ' ' "$1")" network "layer $1 linear"
    awk -v k="$1" 'BEGIN { for (n = 0; n < k; n++) for (i = 0; i <= k; i++) printf "%d%s", i == n, i < k ? " " : "\n" }'
    echo end
}

@test "--describe gives each column's role, type, missing and distinct values" {
    printf '%s\n' 'row_id,when,paid,town,w,skip,y' '1,2024-03-09,$5,Oslo,1,a,0' '2,2024-03-10,,Oslo,2,b,1' \
        '3,,$7.50,Rome,1,c,1' >table
    nn-train -q --describe --weight w -x skip table | is '#column name role type missing distinct' \
        '1 row_id unused number 0 3' '2 when input date 1 2' '3 paid input number 1 2' '4 town input category 0 2' \
        '5 w weight number 0 2' '6 skip unused category 0 3' '7 y target number 0 2'
}

@test "what is not a date or an amount stays a category" {
    type_of 2024-03-09 '9 Mar 2024' 20240309T140500 | is 'input date'
    type_of 1.2.3 1.10.2 2.0.1 | is 'input category'
    type_of '10% off' '20% off' none | is 'input category'
    type_of 12-34-56 98-76-54 11-22-33 | is 'input category'
    type_of 20240309 20240310 20240311 | is 'input number'
}

@test "an id is left out only if its name and its values both say so" {
    seq 30 | awk 'BEGIN { print "PassengerId shop_id size y" } { print $1, $1 % 9, $1, $1 % 2 }' >table
    says 'PassengerId. is left out' nn-train --describe table | cut -f 3 | xargs | is 'role unused input input target'
}

@test "a model learns the week from one spelling of dates, and answers any other alike" {
    weekends 2024-01-%02d | nn-train -q --ensemble 1 -o model
    printf '%s\n' day 2024-02-03 2024/02/03 03.02.2024 '3 Feb 2024' 2024-02-03T00:00:00+09:00 |
        nn-predict -q -d , -m model --output-header none | uniq | cut -f 2 | is yes
    printf '%s\n' day 2024-02-05 | nn-predict -q -m model --bare | is no
}

@test "a date's inputs are its trend and its place between the knots of each cycle" {
    identity 8 'input t date week scale 86400' >model
    printf '%s\n' t 1970-01-03T12:00 | nn-predict -q -m model --output-header none | cut -f 3- | is '2.5 0 0 1 0 0 0 0'
    identity 25 'input t date day' >model
    printf '%s\n' t 1970-01-01T01:15 | nn-predict -q -m model --output-header none | cut -f 3-7 | is '4500 0 0.75 0.25 0'
}

@test "the column settles the order of day and month, which then holds at prediction" {
    weekends %d/1/2024 | nn-train -q --ensemble 1 -o model
    printf '%s\n' day 3/2/2024 | nn-predict -q -m model --bare | is yes
    printf '%s\n' day 2/5/2024 | nn-predict -q -m model --bare | is no
    printf '%s\n' day 2/3/2024 | nn-predict -q -m model --bare --date-order mdy | is yes
    printf '%s\n' day 2/13/2024 >late
    fails 1 'late:2.*--date-order' nn-predict -q -m model --bare late
    printf '%s\n' day,y 1/2/2024,0 3/4/2024,1 >open
    says 'warning.*--date-order' nn-train -q --describe open >/dev/null
    nn-train -q --describe --date-order dmy open 2>&1 >/dev/null | wc -c | is 0
}

@test "a date that does not exist, or has the other order, is an error with its line" {
    weekends 2024-01-%02d | sed '50s/2024-01-../2023-02-29/' >table
    fails 1 'table:50.*does not exist' nn-train -q table
    weekends %d/1/2024 | sed '60s|^[0-9/]*|1/20/2024|' >table
    fails 1 'table:60.*month first' nn-train -q table
    printf '%s\n' day,y soon,0 2024-01-01,1 >table
    fails 1 'table:2.*not a date' nn-train -q --date day table
}

@test "free text counts by its words in any case, and by their pairs" {
    seeded 1 'BEGIN { print "size,review,y"; split("not good|good not|not bad|bad not", pair, "|")
        for (i = 0; i < 200; i++) printf "1,w%d %s w%d,%s\n", 99 * random(), pair[1 + i % 4], 99 * random(), i % 4 % 3 ? "up" : "down" }' >table
    nn-train -q --hidden 0 -o model table
    printf '%s\n' size,review '1,NOT Good' '1,it is Not BAD' | nn-predict -q -d , -m model --bare | is down up
    fails 1 'lacks.*"review"' nn-predict -q -H -m model < <(printf '%s\n' size 1)
    nn-train -q --hidden 0 --text review -o model table
    printf '%s\n' size 1 >lacking
    fails 1 review nn-predict -q -H -m model lacking
}

@test "a script without spaces counts by its characters" {
    seeded 2 'BEGIN { split("天 地 人 山 水", c, " "); print "t,y"
        for (i = 0; i < 60; i++) print c[1 + int(5 * random())] (i % 2 ? "好" : "坏") c[1 + int(5 * random())] "," i % 2 }' |
        nn-train -q --hidden 0 --text t -o model
    printf '%s\n' t 火好火 火坏火 | nn-predict -q -m model --bare | is 1 0
}

@test "sparse inputs are as nn-model(5) says" {
    printf '%s\n' 'nn-model 2' 'input t sparse text 3' '3 red' '4 "red wine"' '1 tea' 'input c sparse categories 2' \
        '1 a' '0.5 b' 'target y number' network 'layer 1 linear' -1000 1 10 7 100 400 end >model
    printf '%s\n' t,c 'Red wine red,b' 'tea,z' ',a' | nn-predict -q -m model --digits 6 --bare | is 1217.199..1217.201 1014 1100
}

@test "each of thousands of categories has weights of its own, the same on any threads" {
    seq 8000 | awk '{ print "s" $1 % 2000, ($1 % 2000 * 37 % 101 < 50) }' >table
    nn-train -q -j 1 --hidden 16 --holdout 0 --epochs 8 table >one
    nn-train -q -j 2 --hidden 16 --holdout 0 --epochs 8 table | cmp - one
    nn-predict -m one table | nn-prf -g accuracy | is 0.99..1
}

@test "LIBSVM is learned, split and answered, and an unseen index is ignored" {
    seq 60 | awk '{ print ($1 % 2 ? "+1 3:1" : "-1 7:1"), 16000000 + $1 ":0.5" }' >rows
    nn-split test rows | wc -l | is 12
    nn-train -q -o model rows
    printf '%s\n' '1 3:1' '1 3:1 99:5' '-1 7:1' | nn-predict -q -m model --output-header none | uniq | cut -f 1,2 | is '1 1' '-1 -1'
    nn-train -q --cv 2 --hidden 0 rows | nn-prf -g accuracy | is 1
    nn-train -q --init model --epochs 1 rows | nn-predict -q rows | nn-prf -g accuracy | is 1
    for pair in '3:1 3:2' -3:1 16777217:1; do
        { cat rows && echo "1 $pair"; } >bad
        fails 1 bad:61 nn-train -q bad
    done
}

@test "ARFF's declarations give the types" {
    printf '%s\n' '@relation r' '@attribute code {1,2,3}' '@attribute size real' '@attribute y {a,b}' @data \
        1,0.5,a 2,?,b 3,1,a >table
    nn-train -q --describe table | cut -f 2,4,5 | is 'name type missing' 'code category 0' 'size number 1' 'y category 0'
}

@test "a model keeps a column's decimal mark, for a table that does not show it" {
    seq 40 | awk 'BEGIN { print "x;y" } { printf "%d.%03d,5;%d\n", $1, $1, 1001 * $1 }' | nn-train -q -o model
    printf '%s\n' 'x;y' '20.020;0' | nn-predict -q -m model --bare | is 19900..20100
}

@test "a model that saw a decimal point takes a comma before three digits for thousands" {
    seq 40 | awk 'BEGIN { print "x;y" } { printf "%d,%03d.5;%d\n", $1, $1, 1001 * $1 }' | nn-train -q -o model
    printf '%s\n' 'x;y' '20,020;0' | nn-predict -q -m model --bare | is 19900..20100
}
