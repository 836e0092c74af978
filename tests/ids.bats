#!/usr/bin/env bats
# Files that go together: --id, and the ids that are noticed without it.
load helpers

# gold, one and other: the same N ids, made by a printf format, with a class, a number and a ward.
make_files() {
    seeded 1 'BEGIN {
        print "id,class,y,ward" >"gold"; print "id,class,y" >"one"; print "y,id,class" >"other"
        while (n++ < '"$1"') {
            id = sprintf("'"$2"'", n); class = random() < 0.5; y = class + normal()
            print id "," class "," y ",w" n % 20 >"gold"
            print id "," (random() < 0.8 ? class : 1 - class) "," y + normal() >"one"
            print y + normal() "," id "," (random() < 0.7 ? class : 1 - class) >"other"
        }
    }'
}

shuffle() {
    head -n 1 "$2" && tail -n +2 "$2" | shuffled "$1"
}

@test "ids match the rows as their order would, whatever the ids' length" {
    for format in %d q%07d a-much-longer-id-%d '\"say, %d\"'; do
        make_files 3000 "$format"
        shuffle 2 one | nn-regress --truth-file gold -t y -p y --id id --digits 12 |
            is "$(nn-regress --truth-file gold -t y -p y --digits 12 one)"
    done
}

@test "shuffling any file changes nothing, to the last digit of an interval, on any threads" {
    make_files 2000 q%d
    for command in 'nn-prf -t class -p class' 'nn-roc -t class -s y' 'nn-regress -t y -p y --by ward'; do
        report() { $command --id id --resamples 20 --digits 17 --truth-file "$1" --versus "$2" "${@:3}"; }
        report gold other one -j 1 >expected
        for seed in 1 2; do
            report <(shuffle $seed gold) <(shuffle 1$seed other) <(shuffle 2$seed one) -j 3 | cmp - expected
        done
    done
}

@test "a repeated id and a lone one are errors that count them and show one" {
    make_files 50 q%d
    score() { nn-prf --truth-file gold -t class -p class --id id -g n "$@"; }
    fails 1 '1 id is repeated, such as "q1"' score <(sed 2p one)
    fails 1 'lacks 2 ids of gold, such as "q[12]".*--skip-missing' score <(sed 2,3d one)
    fails 1 'gold lacks 1 id .*"new"' score --skip-missing <(cat one - <<<new,1,1)
    fails 1 'lacks 1 id of gold, such as "q1"' score --versus <(sed 2d other) one
    fails 1 ':2: .*the id is missing' score <(sed 2s/q1// one)
    fails 1 'the id "q1": .*missing' score <(sed '2s/,[01],/,NA,/' one)
    says 'skipped 2 rows' score --skip-missing <(sed 2,3d one) | is 48
}

@test "truth without a prediction can count as wrong" {
    printf 'id,label\n1,a\n2,a\n3,b\n4,b\n' >gold
    printf 'id,answer\n3,b\n1,a\n4,b\n' | nn-prf --truth-file gold --id 1 --missing-as-wrong -g n,accuracy | is '4 0.75'
    printf 'id,truth,prediction\n1,a,a\n2,b,b\n' >both
    nn-prf --id id --missing-as-wrong --versus <(sed 2d both) -g accuracy both | is '1 0.5 0.5 * * 1'
    fails 1 'the id "1": the truth differs' nn-prf --id id --versus <(sed 2s/a,a/b,a/ both) both
}

@test "ids are bytes, unless only their values match" {
    printf 'id y\n1.1 1\n1.10 2\n0e12 3\n0e34 4\n' >gold
    printf 'id y\n0e34 4\n1.10 2\n0e12 3\n1.1 1\n' | nn-regress --truth-file gold --id id -g n,mae | is '4 0'
    printf 'id y\n100000 1\n2 2\n' >gold
    printf 'id y\n2.0 2\n1e+05 1\n' | says 'by value' nn-regress --truth-file gold --id id -g n,mae | is '2 0'
}

@test "each file of --by-file is matched by itself, and scores may change their order" {
    printf 'id,truth\n1,a\n2,b\n' >gold
    printf 'id,p:a,p:b\n2,0.4,0.6\n' >first
    printf 'id,p:b,p:a\n1,0.1,0.9\n' >second
    nn-roc --truth-file gold --id id -g auc,brier first second | is '1 0.085'
    nn-prf --truth-file gold --id id --by-file --missing-as-wrong -g n,accuracy first second | is 'first 2 0.5' 'second 2 0.5'
    fails 1 'same columns' nn-roc --truth-file gold --id id first <(printf 'id,p:b,p:c\n1,0.1,0.9\n')
}

@test "without --id, the rows are matched by ids of the same name, from wherever they differ" {
    make_files 3000 %d
    errors() { nn-regress --truth-file gold -t y -p y -g n,mae "$@"; }
    [[ -z $(errors one 2>&1 >/dev/null) ]]
    for line in 2 400 2900; do
        sed "$line{h;d;};$((line + 1))G" one | says ":$line: .*matched by them" errors | is "$(errors one)"
    done
    errors --versus <(shuffle 1 other) --resamples 1 one | cut -f 7-9 | is "$(errors --versus other --resamples 1 one | cut -f 7-9)"
    printf 'image,label\nb.png,dog\na.png,cat\nc.png,cat\n' >gold
    printf 'image,label\na.png,cat\nb.png,dog\nc.png,dog\n' | nn-prf --truth-file gold -g n,accuracy | is '3 0.666667'
}

@test "ids that cannot be matched leave the rows in their order, unless the files differ in length" {
    printf 'id,truth\n1,10\n2,20\n3,30\n' >gold
    for ids in '0 1 2' '1 1 2'; do
        # shellcheck disable=SC2086 # three ids
        printf 'id,prediction\n%s,10\n%s,20\n%s,33\n' $ids | says 'in their order' nn-regress --truth-file gold -g n,mae | is '3 1'
    done
    printf 'id,truth\n1,10\n1,20\n1,30\n' >same
    printf 'id,prediction\n2,10\n2,20\n2,33\n' | nn-regress --truth-file same -g n,mae | is '3 1'
    printf 'id,prediction\n3,33\n1,11\n' >short
    fails 1 'lacks 1 id' nn-regress --truth-file gold short
    nn-regress --truth-file gold --skip-missing -g n,mae short | is '2 2'
}

@test "a fault just before the ids differ is told with its own line" {
    make_files 3000 %d
    fails 1 ':2000: .*missing' nn-regress --truth-file gold -t y -p y < <(sed '2000s/[^,]*$/NA/;2003{h;d;};2004G' one)
}

@test "groups, weights and units may lie beside the truth" {
    printf 'truth,ward,w\n1,x,3\n1,y,1\n2,y,1\n' >gold
    printf 'prediction\n2\n1\n4\n' | nn-regress --truth-file gold --by ward --weight w -g n,mae | is 'x 3 1' 'y 2 1'
}

# gold and forecast: 400 days of 3 shops, in the same order. Each forecast is 1 too high.
make_sales() {
    awk 'BEGIN {
        print "day,shop,note,sales" >"gold"; print "truth\tprediction\tday\tshop\tnote" >"forecast"
        for (day = 1; day <= 400; day++) for (shop = 1; shop <= 3; shop++) {
            print day ",\"shop " shop "\",," day + 1000 * shop >"gold"
            print "NA\t" day + 1000 * shop + 1 "\t" day "\tshop " shop "\tNA" >"forecast"
        }
    }'
}

@test "an id can have several columns" {
    make_sales
    errors() { nn-regress -q --truth-file gold -t sales -g n,mae "$@"; }
    for id in day,shop shop,day; do
        shuffle 1 forecast | errors --id $id | is '1200 1'
    done
    sed '2,$s/\tshop/.0&/' forecast >respelled
    shuffle 1 respelled | errors --id day,shop | is '1200 1'
    fails 1 'lacks 1 id.*400,shop 3' errors --id day,shop < <(sed '$d' forecast)
    printf 'ab c 1\na bc 2\n' >gold
    printf 'a bc 2\nab c 4\n' | nn-regress --no-header --truth-file gold --id 1-2 -g mae | is 1.5
    printf 'a,b\tc\t1\na\tb,c\t2\n' >gold
    printf 'a\tb,c\t2\na,b\tc\t4\n' | nn-regress -d '\t' --no-header --truth-file gold --id 1,2 -g mae | is 1.5
    fails 2 'from 1 to 8 columns' nn-regress --truth-file gold --id 1,2,1,2,1,2,1,2,1 gold
}

@test "without --id, the columns that both files have name a row together" {
    make_sales
    errors() { nn-regress --truth-file gold -t sales -g n,mae "$@"; }
    errors forecast 2>&1 | is '1200 1'
    shuffle 1 forecast | says 'matched by them' errors | is '1200 1'
    awk -F '\t' -v OFS='\t' '{ print $3, $4, $2 }' forecast >day-first
    for file in forecast day-first; do
        sed '1100{h;d;};1101G' $file | says ':1100: .*shop.*matched by them' errors | is '1200 1'
        sed '1100{h;d;};1101G' $file | errors -q --by shop | cut -f 2- | is '400 1' '400 1' '400 1'
    done
}

rows() {
    printf '%s\n' "${@:2}" >"$1"
}

mae() {
    nn-regress --truth-file gold -t y -g mae "$@"
}

@test "a time and a series name a row, also beside --by, a twin name or a repeated id" {
    rows gold shop,day,y a,1,10 a,2,20 b,1,30 b,2,40
    rows twin shop,day,y a,2,21 a,1,11 b,2,41 b,1,31
    mae -p y twin | is 1
    mae -p y --by shop twin | is 'a 1' 'b 1'
    sed -i.old 1s/shop/id/ gold twin
    mae -p y twin | is 1
    rows gold y,when,shop 10,2025-01-01,a 20,2025-01-01,b
    rows forecast prediction,shop,when 21,b,2025-01-01 11,a,2025-01-01
    mae forecast | is 1
    rows gold day,y,shop 1,10,7 1,20,8
    rows forecast day,prediction,shop 1,21,8 1,11,7
    mae forecast | is 1
    rows gold user,item,y a,p,10 a,q,20
    rows rated user,item,prediction a,q,21 a,p,11
    says 'item.*matched by them' mae -q rated | is 1
}

@test "shared columns move no rows unless one column is too little to name a row" {
    rows gold y,rank 30,1 20,2 10,3
    rows ranked prediction,rank 30,1 19,3 21,2
    mae ranked 2>&1 | is 4
    rows gold day,y,other 1,1,0 1,0,1
    rows twin day,y,other 1,0,1 1,1,0
    mae -p y twin 2>&1 | is 1
    rows gold group,y,code a,1,0 a,2,1
    rows coded group,prediction,code a,2,1 a,1,0
    mae coded 2>&1 | is 1
    rows gold race,y,place a,1,1 a,2,2
    rows twin race,y,place a,4,2 a,2,1
    mae -p y twin 2>&1 | is 1.5
    for first in name,source id,date image,date; do
        rows gold $first,y a,2025,1 b,2025,2
        rows answers $first,prediction a,2026,2 b,2026,3
        mae answers 2>&1 | is 1
    done
    rows gold day,price,prediction,y 1,0.5,7,1 2,0.5,7,2
    rows answers day,price,prediction,mine 1,0.51,8,2 2,0.51,8,3
    mae -p mine answers 2>&1 | is 1
}

@test "a guessed part that differs between the files is left out, with a warning" {
    rows gold day,shop,source,y 1,null,till,10 1,nan,till,20
    rows forecast day,shop,source,prediction 1,nan,model,21 1,null,model,11
    says 'differ in the column "source"' mae forecast | is 1
    rows gold day,shop,y 1,a,1 2,a,2 1,b,3 2,b,4
    rows forecast day,shop,prediction 1,a,1 2,a,2 1,c,3 2,c,4
    says 'differ in the column "shop"' mae forecast | is 0
}

@test "each later header has the parts of an id in its own places, or lacks some" {
    rows gold day,shop,y 1,a,1 1,b,2 2,a,3 2,b,4
    rows first day,shop,prediction 1,a,1 1,b,2
    rows second prediction,shop,day 4,b,2 3,a,2
    mae first second | is 0
    rows second day,prediction 2,3 2,4
    mae first second 2>&1 | is 0
    rows first shop,day,mine a,1,1 b,1,2
    rows second mine,day,shop 4,2,b 3,2,a
    mae --id shop,day first second | is 0
}

@test "dates in ids match in any usual spelling" {
    rows forecast day,shop,prediction 2025-03-01,a,11 2025-03-13,a,21 2025-03-01,b,31
    for pair in '01.03.2025 13.03.2025' '3/1/2025 3/13/2025' '1/3/2025 13/3/2025' \
        '2025-03-01T00:00:00 2025-03-13T00:00' '"Mar_1,_2025" "Mar_13,_2025"'; do
        read -r one other <<<"$pair"
        rows gold day,shop,y "${one//_/ },a,10" "${one//_/ },b,30" "${other//_/ },a,20"
        mae forecast | is 1
        mae --id day,shop forecast | is 1
        rows gold day,shop,y "${one//_/ },a,10" "${other//_/ },a,20" "${one//_/ },b,30"
        mae -q forecast 2>&1 | is 1
    done
}

@test "a month, a week or a time matches only where it is certain" {
    rows gold month,y 'Jan 2025,1' 'Feb 2025,2' 2025-W10,3
    rows forecast month,prediction 2025-03-03,4 2025-02-01,3 2025-01-01,2
    mae --id month forecast | is 1
    rows gold date,y 01/02/2025,1 02/01/2025,2 13/01/2025,3
    rows forecast date,prediction 2025-01-02,2 2025-02-01,1 2025-01-13,3
    mae forecast | is 0
    rows gold time,y 2025-03-01T01:00:00+01:00,30 2025-03-01T02:00:00+01:00,40
    rows forecast time,prediction '2025-03-01 01:00,30'
    fails 1 'lacks 1 id' mae --id time --skip-missing forecast
}

@test "in a wider id, the first part may change its name, and numbers may count from 0 or from 1" {
    rows gold shop_id,day,y a,1,1 a,2,2 b,3,3 c,4,4
    rows first shop_id,day,prediction a,1,1 a,2,2
    rows second id,day,prediction c,4,4 b,3,3
    mae first second | is 0
    rows gold fold,row,y 1,1,1 1,2,2 2,1,3 2,2,4
    rows answers fold,row,prediction 1,0,1 1,1,2 2,0,3 2,1,4
    says 'in their order' mae answers | is 0
}

@test "a date that proves the order of day and month decides for all ids" {
    rows gold day,y 3/1/2025,99 1/3/2025,10 13/3/2025,99
    rows forecast day,prediction 2025-03-01,11
    mae --id day --skip-missing forecast | is 1
}

@test "a forecast of a shifted period is not scored in the order of its rows" {
    rows gold day,y 2025-03-01,1 2025-03-02,2 2025-03-03,3
    rows forecast day,prediction 2025-03-02,2 2025-03-03,3 2025-03-04,4
    fails 1 'lacks 1 id.*2025-03-04' mae forecast
}

@test "a column that names the rows is not taken for the prediction" {
    rows gold shop,day,y 1,1,10 2,1,20
    rows forecast shop,day,y 1,1,11 2,1,21
    fails 2 'has "shop" too; --prediction' mae forecast
    fails 2 'has "shop" too; --prediction' mae --id day forecast
}

@test "no part of an id may be missing, and none is taken for the prediction by its name" {
    rows gold day,shop,y 1,,10
    rows forecast day,shop,prediction 1,,11
    fails 1 'shop.*the id is missing' mae --id day,shop forecast
    rows gold day,predicted_on,y 1,5,10
    rows forecast day,predicted_on,mine 1,5,11
    mae --id day,predicted_on forecast | is 1
}
