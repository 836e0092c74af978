#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2094 # the programs are awk's, and `table` reads no file
# Held-out rows stand for new rows: copies, counts, subjects, leaks and time.
load helpers

# table SEED ROWS HEADER STATEMENTS: the statements print row n, from 1. day(n) is a date in 2020 or later.
table() {
    seeded "$1" 'function day(n) { return sprintf("%d-%02d-%02d", 2020 + n / 336, 1 + n % 336 / 28, 1 + n % 28) }
        '"BEGIN { print \"$3\"; while (n++ < $2) { $4 } }"
}

# The noise is 1.
plane() {
    table "$1" "$2" 'a b c d y' 'a = normal(); b = normal(); print a, b, normal(), normal(), a + b + normal()'
}

walk() {
    table "$1" "$2" 'date x y' 'level += normal(); x = normal(); print day(n), x, level + x'
}

# coverage MODEL [FILE]: the share of the rows within their 90% interval, and its mean width.
coverage() {
    nn-predict -q -m "$1" --interval 0.9 "${@:2}" 2>/dev/null | nn-regress -q -g coverage,width
}

# The means of the columns on stdin. They also go to the output of bats, after the title.
means() {
    awk '{ for (i = 1; i <= NF; i++) sums[i] += $i } END { for (i = 1; i <= NF; i++) printf "%.3g ", sums[i] / NR; print "" }' >figures
    echo "# $1: $(<figures)" >&3
    cat figures
}

@test "a table whose rows all stand three times gives the model of the table itself" {
    plane 1 100 >once
    nn-train -q --effort 0.2 once | nn-predict -q --interval 0.9 once >expected
    repeated 3 <once | says '200 rows are copies' nn-train --effort 0.2 | nn-predict -q --interval 0.9 once | cmp - expected
}

@test "copies share a fold in nn-split, in --cv and in a described network, also beside an id" {
    plane 1 100 | repeated 2 | awk '{ print NR == 1 ? "id" : NR, $0 }' >twice
    { nn-split -q train twice && nn-split -q test twice; } | cut -d ' ' -f 2- | uniq | sort | uniq -d | is 'a b c d y'
    says '100 rows are copies' nn-train --cv 4 --hidden 0 --epochs 1 twice | cut -f 1,3 | sort -u | wc -l | is 101
    table 2 100 'a b c d y' 'print normal(), normal(), normal(), normal(), normal()' | repeated 4 >noise
    says 'not clearly better|RMSE (0\.[89]|1)' nn-train --hidden 64 --holdout 0.3 -o model noise
}

@test "groups that share a copy are one group" {
    plane 1 60 | repeated 2 | awk '{ print NR == 1 ? "g" : NR % 2 ? NR % 24 : 100 + NR % 24, $0 }' >table
    nn-train -q --cv 3 --hidden 0 --epochs 1 --group g -x g table | cut -f 1,3 | sort -u | wc -l | is 61
}

@test "rows of a few discrete columns repeat by chance, and are no copies" {
    table 1 600 'a b c y' 'a = int(4 * random()); b = int(4 * random()); c = int(5 * random()); print a, b, c, (a + b + c + (random() < 0.1)) % 2' >table
    run -0 --separate-stderr nn-split test table
    [[ -z $stderr && ${#lines[@]} -eq 121 ]]
}

counts() {
    printf '%s\n' 'plan age n left' 'a young 40 yes' 'a young 360 no' 'a old 120 yes' 'a old 280 no' \
        'b young 200 yes' 'b young 200 no' 'b old 300 yes' 'b old 100 no'
}

@test "a table of counts gives the rates that it counts" {
    counts | says 'the 1600 rows' nn-train --effort 0.3 --weight n -o model
    printf '%s\n' 'plan age' 'a young' 'a old' 'b young' 'b old' | nn-predict -q -m model --select p:yes |
        is '#p:yes' 0.07..0.13 0.27..0.33 0.47..0.53 0.72..0.78
}

@test "--cv shares a row's count out among the folds, and prints the weight before the fold" {
    counts | nn-train -q --effort 0.1 --cv 2 --weight n >folds
    head -n 1 folds | is '#truth prediction p:no p:yes w:n fold'
    awk 'NR > 1 { sums[$NF] += $5 } END { print NR - 1, sums[1], sums[2] }' folds | is '16 800 800'
}

@test "the whole weights of a survey are no counts" {
    table 1 300 'a b w y' 'a = normal(); print a, normal(), 500 + int(1000 * random()), a + normal()' >survey
    says 'on 300 held-out rows' nn-train --ensemble 5 --weight w -o model survey
}

@test "subjects with several rows get the advice to give --group, unless their targets differ" {
    visits() { table 1 300 'patient x y' "if (n % 3 == 1) ill = random() < 0.5; print \"p\" int((n - 1) / 3), normal(), ($1) ? \"ill\" : \"well\""; }
    visits ill | says '"patient".*--group' nn-train -q --epochs 1 -o model
    visits ill | nn-train -q --epochs 1 --group patient -o model 2>said
    visits 'random() < 0.5' | nn-train -q --epochs 1 -o model 2>>said
    run -1 grep -e --group said
}

@test "one or two inputs that settle the target of a long table are named" {
    warned() { table 1 600 'a b c y' "$2" | says "$1" nn-train -q --epochs 1 -o model; }
    warned '"b" gives the target away by itself' 'y = random() < 0.3; print normal(), y + random() / 2, normal(), y'
    warned '"[ac]" gives .* with column . "[ac]"' 'k = n % 3; print k == 1 ? "NA" : random(), normal(), k ? random() : "NA", "k" k'
    warned '"[ab]" gives .* with column . "[ab]"' 'a = normal(); b = normal(); print a, b, normal(), a + 2 * b'
    warned '"[bc]" gives .* with column . "[bc]"' 'b = exp(normal()); c = exp(normal()); print normal(), b, c, b * c'
}

@test "strong inputs that leave some doubt are no leaks" {
    for row in 'y = n % 2; print y + normal() / 4, y + normal() / 3, normal(), y' 'a = normal(); b = normal(); print a, b, normal(), a + b + normal() / 20'; do
        table 1 600 'a b c y' "$row" | nn-train -q --epochs 1 -o model 2>said
        run -1 grep away said
    done
}

@test "--ordered follows sorted dates: newest first, or within each series" {
    table 1 40 'date y' 'print day(40 - n), n / 2' | nn-split -q --ordered --fraction 0.05 test | is 'date y' '2020-02-12 0.5' '2020-02-11 1'
    table 1 40 'shop date y' 'print (n > 20 ? "b" : "a"), day((n - 1) % 20), n / 2' >shops
    nn-split -q --ordered --fraction 0.05 test shops | is 'shop date y' 'a 2020-01-20 10' 'b 2020-01-20 20'
    nn-split -q --forward --folds 3 --fold 1 train shops | cut -d ' ' -f 2 | sort | tail -n 2 | is 2020-01-05 date
}

@test "unsorted dates leave the file's order, unless --time names them" {
    table 1 40 'date step y' 'print day(n * 17 % 40), n * 11 % 40, n / 2' >table
    nn-split -q --ordered --fraction 0.025 test table | tail -n 1 | is '2020-01-01 0 20'
    nn-split -q --ordered --time date --fraction 0.025 test table | tail -n 1 | is '2020-02-12 * *'
    nn-train -q --cv 2 --forward --horizon 1 --time step -x step --keep step --hidden 0 --epochs 1 table | cut -f 3,4 | sort | is '38 1' '39 2' 'step fold'
    fails 2 'needs dates or numbers' nn-split --ordered --time 1 test < <(printf '%s\n' 'a y' 'u 1' 'v 2' 'w 3')
}

@test "--horizon tests on the last blocks of so many dates" {
    table 1 60 'shop date y' 'print (n > 30 ? "b" : "a"), day((n - 1) % 30), n / 2' >shops
    nn-train -q --cv 3 --forward --horizon 4 --keep date --hidden 0 --epochs 1 shops |
        awk 'NR > 1 { rows[$4]++; if (!first[$4]) first[$4] = $3 } END { for (k = 1; k <= 3; k++) print rows[k], first[k] }' |
        is '8 2020-01-19' '8 2020-01-23' '8 2020-01-27'
    fails 1 'too short for 3 blocks of 10 dates' nn-train -q --cv 3 --forward --horizon 10 shops
    fails 2 'horizon.*forward' nn-split --horizon 3 test shops
}

@test "a table in the order of time gets a second score, which is worse if the level wanders" {
    walk 1 400 | nn-train --effort 0.4 -o model 2>said
    grep -oE '(held-out|later) rows.*RMSE [0-9.]+' said | awk '{ print $1, $NF }' | is 'held-out 0.5..3' 'later 3..40'
    walk 1 400 | { read -r header && echo "$header" && shuffled 1; } | nn-train --effort 0.1 -o model 2>said
    run -1 grep later said
}

@test "--ordered learns from the latest rows, and follows a trend beyond them" {
    table 1 500 'date y' 'print day(n), (n > 480 ? 30 : 10) + normal()' | nn-train -q --ordered --ensemble 2 -o model 2>/dev/null
    printf 'date\n2021-06-24\n' | nn-predict -q -m model --bare | is 25..35
    table 2 500 'date y' 'print day(n), n / 10 + normal()' | nn-train -q --ordered -o model
    printf 'date\n2022-01-01\n' | nn-predict -q -m model --bare 2>/dev/null | is 64..70
}

@test "--validate gives the default model its held-out rows" {
    plane 1 150 >check
    plane 2 200 | says 'on 150 held-out rows: RMSE (0\.9|1\.[01])' nn-train --effort 0.4 --validate check | grep -c '^network' | is 2..99
}

@test "simulation: intervals cover new rows when the table has copies" {
    needs_plain_build
    plane 99 2000 >new
    for seed in 1 2 3 4; do
        plane $seed 200 | repeated 3 | nn-train -q --effort 0.4 -o model && coverage model new
    done | means 'copies: coverage, width' | is '0.86..0.94 3.1..3.8'
}

@test "simulation: intervals are wide after the last date, and narrow before it" {
    needs_plain_build
    for seed in 1 2 3 4 5 6 7 8; do
        walk $seed 460 >all
        awk 'NR == 1 || NR <= 401 && NR % 5' all | nn-train -q --effort 0.4 -o model
        echo "$(awk 'NR == 1 || NR > 401' all | coverage model) $(awk 'NR == 1 || NR < 400 && NR % 5 == 0' all | coverage model)"
    done | means 'later dates, and dates between: coverage, width' | is '0.7..1 10..45 0.84..0.96 3..8'
}

@test "simulation: an unseen category or a new blank widens the interval by what its column is worth" {
    needs_plain_build
    # Towns add a deviation of 5, x of 3, and the noise of 1. So true widths are 16.8, 10.4 and 3.3.
    towns() { table "$1" 600 'town street x y' "if (n % 20 == 1) e = 5 * normal(); x = normal(); print \"$2\" int((n - 1) / 20), \"s\" n % 7, x, e + 3 * x + normal()"; }
    for seed in 1 2 3 4; do
        towns $seed old >train
        nn-train -q --effort 0.4 -o model train
        for change in '$3 = "NA"' '$2 = "new"'; do awk "NR > 1 { $change } 1" train | coverage model; done | xargs echo "$(towns 1$seed new | coverage model)"
    done | means 'unseen town, blank, unseen street: coverage, width' | is '0.8..0.97 14..20 0.85..0.95 9..12 0.85..0.97 3..4'
}

@test "simulation: the low end is 0 where many targets are" {
    needs_plain_build
    claims() { table "$1" 2000 'a b y' 'a = normal(); print a, normal(), random() < 1 / (1 + exp(3 - a / 2)) ? exp(7 + normal()) : 0'; }
    claims 99 >new
    for seed in 1 2 3 4; do
        claims $seed | nn-train -q --effort 0.2 --loss poisson -o model 2>/dev/null && coverage model new
    done | means 'mostly 0: coverage, width' | is '0.93..0.97 0..900'
    # Rows that are never 0 keep a low end above it.
    table 1 600 'a y' 'a = random(); print a, a < 0.5 ? 0 : 10 + normal()' | nn-train -q --effort 0.3 -o model
    printf 'a\n0.1\n0.9\n' | nn-predict -q -m model --interval 0.9 --select low | is '#low' 0 6..9.5
}

@test "a date that never varied has no effect, not even through its gap to another date" {
    table 1 60 'due asof y' 'print day(n * 5), "2021-01-01", n / 2' >rows
    nn-train -q --effort 0.1 -o model rows 2>/dev/null
    printf '%s\n' 'due asof' '2020-05-05 2021-01-01' '2020-05-05 2020-09-01' | nn-predict -q -m model --bare 2>/dev/null | uniq | wc -l | is 1
}

@test "a column that is empty in the training rows of a fold has no effect on that fold" {
    table 1 200 'x late kind when y' 'x = random(); empty = n <= 100
        print x, empty ? "NA" : 1e6 * random(), empty ? "NA" : "k" n % 3, empty ? "NA" : day(int(400 * random())), 10 * x' >rows
    for options in '--hidden 0' '--hidden 0 --scale none' '--hidden 8 --epochs 300' '--effort 0.2'; do
        # shellcheck disable=SC2086 # several words
        nn-train -q $options --cv 3 --forward rows 2>/dev/null |
            awk '$3 == 2 { print $1, $2 }' | nn-regress -q -g n,rmse | is '50 0..0.5'
    done
}

@test "a column that starts late leaves the intervals of later dates narrow" {
    table 1 500 'day x late y' 'x = random(); print day(n), x, n < 435 ? "NA" : 1e6 * random(), 40 * x * x + normal()' >rows
    nn-train -q --ordered --ensemble 10 -o model rows 2>/dev/null
    printf '%s\n' 'day x late' "$(awk 'END { print $1 + 1 "-01-01" }' rows) 0.5 500000" |
        nn-predict -q -m model --interval 0.8 2>/dev/null | awk 'NR > 1 { print $4 - $3 }' | is 1.5..15
}

@test "--init learns from a column that was constant before" {
    table 1 100 'a b y' 'a = normal(); print a, 0, a' | nn-train -q --hidden 0 -o first 2>/dev/null
    table 2 300 'a b y' 'a = normal(); b = normal(); print a, b, a + 3 * b' >rows
    nn-train -q --init first --epochs 300 --rate 0.05 rows 2>/dev/null | nn-predict -q rows 2>/dev/null | nn-regress -q -g rmse | is 0..0.3
}

@test "--cv widens the interval of a category that the training rows of its fold lack" {
    table 1 120 'town y' 't = n % 4; print (n == 119 ? "new" : "t" t), 10 * t + normal()' >rows
    nn-train -q --effort 0.1 --cv 2 --forward --interval 0.8 rows 2>/dev/null | tail -n 2 |
        awk '{ width[NR] = $4 - $3 } END { print width[1] / width[2] }' | is 3..100
}

@test "a file for validation with only new categories still gives a model with intervals" {
    table 1 60 'town y' 'print "t" n % 3, n % 3 + normal()' >rows
    table 2 30 'town y' 'print "u" n % 3, normal()' >other
    nn-train -q --effort 0.1 --validate other rows 2>/dev/null | grep -c ^intervals | is 1
}

@test "a model of targets beyond the range of floats can be read again" {
    table 1 80 'x y' 'x = random(); print x, (n % 4 ? 1e42 * (1 + x) : 0)' >rows
    nn-train -q --effort 0.1 rows 2>/dev/null | nn-predict -q --bare rows | sed -n 1p | is 1e41..1e43
}
