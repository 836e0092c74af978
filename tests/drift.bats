#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154 # the programs are awk's, and bats sets stderr
# What nn-predict says of rows that are unlike the training table.
load helpers

# column SEED ROWS EXPRESSION: a table whose input x has these values.
column() {
    seeded "$1" "BEGIN { print \"x,y\"; while (n++ < $2) print ($3) \",\" normal() }"
}

# learn ROWS EXPRESSION [OPTION...]: a quick model of such a table, with intervals.
learn() {
    column 1 "$1" "$2" | nn-train -q --hidden 0 --epochs 1 --holdout 0.3 -o model "${@:3}" 2>/dev/null
}

# passes ROWS EXPRESSION: --strict takes new rows without a word.
passes() {
    run -0 --separate-stderr nn-predict -q -m model --strict < <(column 2 "$1" "$2")
    echo "$stderr"
    [[ -z $stderr ]]
}

# alarms PATTERN ROWS EXPRESSION: --strict answers them all, warns so, and exits with 3.
alarms() {
    run -3 --separate-stderr nn-predict -q -m model --strict --bare < <(column 2 "$2" "$3")
    echo "$stderr"
    [[ $stderr =~ $1 && ${#lines[@]} -eq $2 ]]
}

@test "a wild value is named by its line and column, and only its row has no interval" {
    learn 300 'n % 101'
    printf '%s\n' x 50 9999 250 -9999 >rows
    says 'rows:3: .*"x".*9999 is far outside the training range, 0 to 100' nn-predict -q -m model --interval 0.9 rows |
        sed 1d | cut -f 2- | is '-9..9 -9..9 -9..9' '-999..999 NA NA' '-9..9 -9..9 -9..9' '-999..999 NA NA'
    nn-predict -q -m model --quantile 0.2,0.5 rows 2>/dev/null | sed -n 3p | cut -f 3- | is 'NA NA'
    alarms 'stdin:2' 1 -9999
    passes 1 250
}

@test "a coprocess warns of a wild value or a new category before its answer" {
    seq 200 | awk 'BEGIN { print "x c y" } { print $1, ($1 % 2 ? "a" : "b"), $1 % 3 }' | nn-train -q --epochs 1 -o model 2>/dev/null
    coproc { nn-predict -q -m model --bare --line-buffered 2>&1 3>&-; }
    for row in '1e6 a' '5 new'; do
        echo "$row" >&"${COPROC[1]}"
        read -r -t 20 -u "${COPROC[0]}" message
        read -r -t 20 -u "${COPROC[0]}"
        echo "$message" >>messages
    done
    input=${COPROC[1]}
    exec {input}>&-
    grep -oE 'stdin:1.*1e6|"new"' messages | tr -d ' "' | is stdin:1:column1:1e6 new
}

@test "repeated warnings stop after five, and are then counted" {
    learn 300 'normal()'
    alarms '12 values in all' 600 'n % 50 ? normal() : 9999'
    grep -c ': 9999 is far' <<<"$stderr" | is 5
    run -3 --separate-stderr nn-predict -q -m model --strict --bad-rows na < <(column 2 100 'n % 10 ? normal() : "oops"')
    [[ $(grep -c oops <<<"$stderr") -eq 5 && $stderr =~ '10 rows in all' ]]
}

@test "a change of unit is noticed, within the range too, but a small shift is not" {
    learn 400 '100 * random()'
    alarms '"x".*[0-9]+% of its values are below' 200 'random()'
    alarms 'above' 200 '250 * random()'
    alarms 'above' 200 '50 + 50 * random()'
    passes 20000 '1 + 100 * random()'
}

@test "a heap of zeros hides no change of unit, and may itself grow or go" {
    learn 2000 'n % 20 ? 0 : 1000 + 1000 * random()'
    passes 2000 'random() < 0.95 ? 0 : 1000 + 1000 * random()'
    alarms 'other than 0 are below' 2000 'n % 20 ? 0 : 100 + 100 * random()'
    alarms '100% of its values are not 0 \(in training: 5%\)' 200 '1000 + 1000 * random()'
    learn 200 'normal()'
    alarms '100% of its values are 0' 200 0
}

@test "a long table is judged by all its rows, in whatever order they come" {
    learn 1000 'random()'
    passes 30000 'n / 30000'
    alarms above 30000 'n < 22000 ? random() : 1 + random()'
}

@test "long tails, small tables and constants raise no alarm" {
    for values in 'exp(2 * normal())' '1 / random()' 'normal() / normal()' 'int(-log(random()))'; do
        learn 500 "$values"
        passes 1000 "$values"
    done
    learn 10 'exp(normal())'
    passes 1000 'exp(normal())'
    learn 100 0
    passes 100 'n == 50'
}

@test "thousands of columns raise no alarm" {
    wide() { seeded "$1" 'BEGIN { while (n++ < 60) { for (j = 0; j < 1000; j++)
        printf "%.2f %d %s ", exp(normal()), (random() < 0.02), (random() < 0.03 ? "rare" : "usual"); print n % 2 } }'; }
    wide 1 | nn-train -q --no-header --hidden 0 --epochs 1 -o model 2>/dev/null
    wide 2 | nn-predict -q --no-header -m model --strict 2>&1 >/dev/null | wc -c | is 0
}

@test "dates may go on for years, but not fall back to 1970" {
    learn 112 'sprintf("2024-%02d-%02d", 1 + n % 4, 1 + n % 28)'
    passes 100 'sprintf("2026-06-%02d", 1 + n % 28)'
    alarms '1970-01-01 is far outside the training range, 2024-01-01 to 2024-04-28' 1 '"1970-01-01"'
}

@test "a column that has gone blank, or is full of new labels or words, is named" {
    learn 200 'n % 10 ? normal() : ""'
    passes 200 'n % 7 ? normal() : ""'
    alarms '50% of its values are missing \(in training: 10%\)' 200 'n % 2 ? normal() : ""'
    learn 200 'n % 2 ? "basic" : "gold"'
    alarms '2% of its values are unseen.*such as "tin" at stdin:51' 200 'n % 50 ? "gold" : "tin"'
    learn 200 '"w" n % 9 " w" n' --text x
    alarms 'no known word' 100 '"other words"'
    passes 100 '"w1 other"'
}

@test "new categories are expected where training had many single ones, and a rare one gets a note" {
    learn 200 'n % 2 ? "common" : "a" n' --categorical x
    passes 200 'n % 2 ? "common" : "b" n'
    alarms unseen 200 '"b" n'
    learn 200 'n % 2 ? "basic" : "gold"'
    passes 300 'n == 7 ? "tin" : "gold"'
    column 2 300 'n == 7 ? "tin" : "gold"' | says '1 value that training did not see' nn-predict -m model >out
}

@test "a joined model, and one that is trained further, know each of their tables" {
    learn 300 '1000 + random()' && mv model first
    learn 300 'random()' && cp model second
    alarms 'far outside' 100 '1000 + random()'
    cat first second >model
    passes 300 'random()'
    passes 300 '1000 + random()'
    alarms above 300 '1100 + random()'
    cat second first >model
    passes 300 'random()'
    passes 300 '1000 + random()'
    column 3 300 '1000 + random()' | nn-train -q --init second --epochs 1 -o model 2>/dev/null
    passes 300 'random()'
    passes 300 '1000 + random()'
}

@test "a model of format 2 warns by its ranges, and keeps its intervals" {
    printf '%s\n' 'nn-model 2' 'input x rows 100 range 0 1 number' 'target y number' network 'layer 1 linear' '1 0' \
        'intervals 9 1 2 3 4 5 6 7 8 9' 'layer 1 linear' '0 0' end >model
    passes 100 'random() / 100'
    alarms '100% of its values are above 1 ' 100 '2 + random()'
    printf 'x\n1000\n' | nn-predict -m model --interval 0.8 | sed 1d | is 'NA 1000 992 1008'
    }

@test "a model of format 1 has no summary, so no row is unlike its table" {
    printf '%s\n' 'nn-model 1' 'input x number centre 10 scale 2' 'target y number' 'layer 1 linear' '1 0' end >model
    passes 100 'n % 2 ? "\"\"" : 1000 * n'
}

@test "without --strict a warning leaves the exit status at 0, but an absent column is an error" {
    seq 28 | awk 'BEGIN { print "x,day,y" } { printf "%d,2024-01-%02d,%d\n", $1, $1, $1 % 2 }' | nn-train -q --epochs 1 -o model
    printf 'x,day\n1e6,2024-01-01\n' | says 'far outside' nn-predict -q -m model >out
    fails 1 'lacks.*"day"' nn-predict -q -m model -H < <(printf 'x\n1\n')
}

@test "a value is wild about four ranges out, on either side, and later on the side of a long tail" {
    learn 101 'n - 2'
    passes 2 'n == 1 ? -370 : 470'
    alarms '-410 is far.*510 is far' 2 'n == 1 ? -410 : 510'
    learn 1000 '1000 / n'
    passes 1 200000
    alarms 'far outside' 1 300000
    alarms 'far outside' 1 -5000
}

@test "of many changed columns, five are named and all are counted" {
    table() { seq 300 | awk -v add="$1" '{ for (j = 0; j < 7; j++) printf "%d %s ", $1 + add, ($1 == 9 && add ? "new" : "old"); print $1 % 2 }'; }
    table 0 | nn-train -q --no-header --hidden 0 --epochs 1 -o model 2>/dev/null
    table 200 | nn-predict --no-header -m model 2>&1 >out | grep -oE 'is unlike|did not see,|[0-9]+ columns in all [a-z]+' |
        sort | uniq -c | is '1 7 columns in all are' '1 7 columns in all have' '5 did not see,' '5 is unlike'
}

@test "nn-explain, --init and --validate also notice rows that are unlike the training table" {
    column 1 200 'normal()' >table
    column 2 200 '1000 * normal()' >other
    nn-train -q --hidden 0 --epochs 1 -o model table 2>/dev/null
    says '"x" is unlike' nn-explain -m model other >out
    says '"x" is unlike' nn-train --init model --epochs 1 other >out
    says '"x" is unlike' nn-train --hidden 0 --epochs 1 --validate other table >out
}

@test "a clearly negative value fails --strict if training had none, and keeps its interval" {
    learn 300 '18 + n % 50'
    alarms '-1 is far outside' 1 -1
    printf 'x\n-1\n' | nn-predict -q -m model --interval 0.5 --bare 2>/dev/null | grep -vc NA | is 1
    passes 1 0
    learn 100 '2 + normal() / 1.3'
    passes 1 -0.1
}

@test "an ordinary month passes --strict if training has seen its season, but not in another unit" {
    days() { seeded "$1" "BEGIN { print \"day heat y\"; for (n = $2; n < $3; n++) for (k = 0; k < 4; k++) {
        heat = 15 - 12 * cos(n / 336 * 6.283) + normal(); printf \"%d-%02d-%02d %.1f %.1f\n\", 2020 + n / 336, 1 + n % 336 / 28, 1 + n % 28, $4, heat } }"; }
    days 1 0 400 heat | nn-train -q --epochs 1 -o model 2>/dev/null
    days 2 476 504 heat | nn-predict -q -m model --strict >out
    run -3 nn-predict -q -m model --strict < <(days 2 476 504 '32 + 1.8 * heat')
}

@test "in a table with dates a slow trend may go on, but a jump is reported" {
    days() {
        awk -v from="$1" -v to="$2" -v jump="$3" 'BEGIN { print "day,level,y"
            for (i = from; i < to; i++) for (shop = 0; shop < 3; shop++)
                printf "%d-%02d-%02d,%g,%d\n", 2020 + i / 336, 1 + i / 28 % 12, 1 + i % 28,
                    i + shop / 3 + jump, i % 7 + shop }'
    }
    days 0 672 0 | nn-train -q --task regress --hidden 0 -o model
    days 672 686 0 | nn-predict -q --strict -m model >/dev/null
    days 672 686 200 >jumped
    says '"level" is unlike' nn-predict -q -m model jumped >/dev/null
}

@test "a missing column is not answered with advice to match by position" {
    printf '%s\n' a,lag:1,y 1,2,3 2,3,5 3,5,8 | nn-train -q --hidden 0 -o model
    printf '%s\n' a,lag:2,y 1,2,3 >other
    fails 1 'column "lag:1"$' nn-predict -m model other
    printf '%s\n' p,q,r 1,2,3 >renamed
    fails 1 'remove the header' nn-predict -m model renamed
}
