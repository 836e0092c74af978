#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
load helpers

# series TIME...: a table whose target counts its rows.
series() {
    printf '%s\n' "$@" | awk 'BEGIN { print "when,y" } { print $0 "," NR }'
}

# column N OPTION...: one column of nn-lag's rows, in one line.
column() {
    nn-lag -q --output-header none "${@:2}" | cut -f "$1" | tr -d '"' | paste -s -d ' ' -
}

# shops SEED: days of 2024 in five shops of different lengths, shuffled. Some rows and some targets
# are missing. The second column counts the days.
shops() {
    echo day,count,shop,sold
    seeded "$1" 'BEGIN {
        split("31 29 31 30 31 30 31 31 30 31 30 31", days_in)
        for (shop = 1; shop <= 5; shop++)
            for (month = count = 1; month <= 2 * shop + 2; month++)
                for (day = 1; day <= days_in[month]; day++ && count++)
                    if (random() < 1.1 - shop / 10)
                        printf "2024-%02d-%02d,%d,s%d,%s\n", month, day, count, shop,
                            random() < 0.1 ? "NA" : int(1000 * random()) / 4 - 50
    }' | shuffled "$1"
}

@test "lags and means agree with a slow search, for any order, gaps and number of threads" {
    for horizon in 1 7 10; do
        shops $horizon >table
        nn-lag -q --series shop --horizon $horizon table >got
        awk -F , -v OFS='\t' -v horizon=$horizon -v header="$(head -n 1 got)" '
            NR == FNR { if ($4 != "NA") sold[$3, $2] = $4; next }
            FNR == 1 { columns = split(header, names, "\t"); print header; next }
            {
                line = $1 OFS $2 OFS $3
                for (i = 4; i < columns; i++) {
                    split(names[i], name, ":")
                    nearest = name[1] == "lag" ? name[2] : horizon
                    farthest = name[1] == "lag" ? name[2] : horizon + name[2] - 1
                    sum = count = 0
                    for (back = nearest; back <= farthest; back++)
                        if (($3, $2 - back) in sold) { sum += sold[$3, $2 - back]; count++ }
                    line = line OFS (count ? sprintf("%.9g", sum / count) : "NA")
                }
                print line, $4
            }' table table | diff - got
        nn-lag -q --series shop --horizon $horizon --threads 1 <table | cmp - got
    done
}

@test "no row sees its own target, a later one, or those within the horizon" {
    shops 1 >table
    for horizon in 1 6 14; do
        awk -F , -v OFS=, 'NR > 1 && $2 >= 100 { $4 = 1e9 } 1' table >changed
        for file in table changed; do
            nn-lag -q --series shop --horizon $horizon $file | sed 's/[^	]*$//' >$file.lags
        done
        diff table.lags changed.lags >differences || true
        awk '/^>/ { print $3 }' differences | sort -n | sed -n 1p | is $((100 + horizon))
    done
    fails 2 'less than the --horizon' nn-lag --series shop --horizon 2 --lags 7,1 table
}

@test "the future has the columns that its rows will have once they are known" {
    shops 2 | awk -F , '$4 != "NA" && $3 != "s5"' >table
    nn-lag -q --series shop --horizon 5 --future table >future
    wc -l <future | is 21
    { cat table && awk -v OFS=, 'NR > 1 { print $1, $2, $3, 7 }' future; } |
        nn-lag -q --series shop --horizon 5 | tail -n 20 | sed 's/7$/NA/' | diff - <(tail -n 20 future)
}

@test "the default columns follow the step and the horizon" {
    names() { nn-lag -q --horizon "$1" < <(series "${@:2}") | sed -n '1s/^#when//p'; }
    names 10 2024-01-0{1,2} | is 'lag:10 lag:11 lag:12 lag:14 lag:21 lag:28 lag:364 lag:374 mean:7 mean:28 mean:91 mean:364 y'
    names 24 2024-01-01T0{1,2}:00 | is 'lag:24 lag:25 lag:26 lag:48 lag:72 lag:168 lag:192 mean:24 mean:168 mean:672 y'
    names 8 2024-01-0{1,8} | is 'lag:8 lag:9 lag:10 lag:52 lag:60 mean:4 mean:13 mean:52 y'
    names 18 2024-0{1,2} | is 'lag:18 lag:19 lag:20 lag:24 lag:30 mean:3 mean:6 mean:12 mean:24 y'
    names 1 2024-0{1,4} | is 'lag:1 lag:2 lag:3 lag:4 lag:5 mean:2 mean:4 mean:8 y'
    names 2 a b | is 'lag:2 lag:3 lag:4 mean:3 mean:6 mean:12 y'
}

@test "months, quarters and years follow the calendar" {
    series 2024-01-31 2024-02-29 2024-03-31 2024-05-31 | column 2 --lags 1 | is 'NA 1 2 NA'
    series 2024-01-05 2024-02-02 2024-03-01 2024-04-05 2024-05-03 2024-06-07 | says '1 month' nn-lag >out
    series 19{01..99}-03-01 | column 2 --lags 98 | grep -q 'NA 1$'
    series 2023-12-31 2024-01-31 | column 1 --horizon 3 --future | is '2024-02-29 2024-03-31 2024-04-30'
    series 2023-12-30 2024-01-30 2024-02-29 | column 1 --future | is 2024-03-30
    series 2023-03-31 2023-06-30 2023-09-30 | column 1 --horizon 2 --future | is '2023-12-31 2024-03-31'
    series 2023Q3 2023Q4 | column 1 --future | is 2024-01-01
    series 2022-01-01 2023-01-01 2024-01-01 | column 1 --future | is 2025-01-01
    series 2024-01-01 2024-01-29 2024-02-26 | column 1 --future | is 2024-03-25
}

@test "without weekends, a step is a working day" {
    series 2024-01-{01..05} 2024-01-{08,09,11,12} >table
    column 2 --lags 1 table | is 'NA 1 2 3 4 5 6 NA 8'
    column 1 --horizon 6 --future table | is '2024-01-15 2024-01-16 2024-01-17 2024-01-18 2024-01-19 2024-01-22'
    series 2024-01-{01..06} 2024-01-{08..12} | column 2 --lags 1 | is 'NA 1 2 3 4 5 NA 7 8 9 10'
}

@test "stamps that are a little late keep their step, and a stray one is not taken for a step" {
    series 2024-01-01T{10:00:01,10:59:58,12:00:03,13:00:00} | says '1 hour' nn-lag --lags 1 | cut -f 2 | is lag:1 NA 1 2 3
    series 2024-01-01T{{06..10}:00,10:10,11:00,12:00,12:30,13:00} | column 2 --lags 1 | is 'NA 1 2 3 4 4 5 7 NA 8'
}

@test "a change of daylight saving neither adds nor loses a step" {
    series 2024-03-31T{00:00+01:00,01:00+01:00,03:00+02:00} | column 2 --lags 1 | is 'NA 1 2'
    series 2024-10-27T{01:00+02:00,02:00+02:00,02:00+01:00} >table
    column 2 --lags 1 table | is 'NA 1 2'
    column 1 --future table | is 2024-10-27T03:00+01:00
    series 2024-03-{29,30,31}T00:00+01:00 2024-04-01T00:00+02:00 | column 2 --lags 1 | is 'NA 1 2 3'
    series '31 Mar 2024 0'{3,4}':00 +0200' | column 1 --future | is 2024-03-31T05:00:00+02:00
}

@test "new dates keep a spelling that sorts, and are never ambiguous" {
    series 2023-11 2023-12 | column 1 --future | is 2024-01
    series 202311 202312 | column 1 --time when --future | is 202401
    series 20231230 20231231 | column 1 --future | is 20240101
    series 1700000000 1700003600 | TZ=EST5 column 1 --time when --future | is 1700007200
    series '2023-12-31 2'{2,3}:00:00.000Z | column 1 --future | is '2024-01-01 00:00:00.000Z'
    series 30/01/2024 31/01/2024 | column 1 --future | is 2024-02-01
    series 01/02/2024 01/03/2024 | column 1 --date-order dmy --future | is 2024-04-01
    series 01/{01..12}/202{3,4} | column 1 --future | is 2025-01-01
    series 30_01_2024 31_01_2024 | column 1 --date-format %d_%m_%Y --future | is 01_02_2024
    series 9999-11-01 9999-12-01 >table
    fails 1 'year 9999' nn-lag --future table
}

@test "the time may be numbers, or else the order of the rows" {
    series 5 4 2 1 >table
    column 2 --time when --lags 1 table | is '2 NA 4 NA'
    column 1 --time when --future table | is 6
    column 2 --lags 1 table | is 'NA 1 2 3'
    printf '%s\n' Year,y 2023,3 2022,2 2020,1 | column 2 --lags 1 | is '2 NA NA'
    printf '%s\n' year,month,y 2023,11,1 2023,12,2 2024,1,3 | column 3 --lags 1 | is 'NA 1 2'
    series 1:30 1:10 1:20 | column 2 --lags 1 | is 'NA 1 2'
    seq 3 | nn-lag -q --lags 1 | is '#lag:1 column1' 'NA 1' '1 2' '2 3'
    fails 1 '"b" is no number' nn-lag --time when < <(series 1 b)
}

@test "a series cannot have one date twice, so the time is the column where it does not" {
    printf '%s\n' opened,day,shop,item,y 2020-05-05,2024-01-0{1,2},a,{x,z},1 2020-05-05,2024-01-01,b,x,2 >table
    fails 1 '"day": rows 1 and 2 both have "2024-01-01".*--series' nn-lag table
    fails 1 'of one series.*--series' nn-lag --series shop table
    says '3 series.*"day"' nn-lag --series shop,item --lags 1 table | cut -f 5 | is lag:1 NA NA 1 1 NA
    fails 1 '"opened"' nn-lag --series shop,item --time opened table
}

@test "a repeated date or year is an error where another order would go back in it" {
    printf '%s\n' day,entered,y 2024-01-01,2024-02-05,1 2024-01-02,2024-02-04,2 2024-01-02,2024-02-03,2 >table
    fails 1 '"day": rows 2 and 3' nn-lag table
    printf '%s\n' year,y 2022,3 2021,2 2021,2 >table
    fails 1 '"year": rows 2 and 3' nn-lag table
}

@test "months and weeks are dates as spreadsheets and offices of statistics write them" {
    for periods in '202102 202101 202012' 'Feb-21 Jan-21 Dec-20' '2021M02 2021M01 2020M12' '2021W02 2021W01 2020W53'; do
        # shellcheck disable=SC2086 # they are three words
        series $periods | sed 1s/when/period/ | column 2 --lags 1 | is '2 3 NA'
    done
}

@test "a filler is in no lag and no mean" {
    printf '%s\n' y 4 -9999 6 -9999 8 9 | says ' -9999 stands in 2 rows' nn-lag | tail -n 1 | is '8 NA 6 7 6 6 9'
    printf '%s\n' y 4 -9999 6 -9999 8 9 | column 1 --missing NA --lags 1 | is 'NA 4 -9999 6 -9999 8'
}

@test "a back-test follows the time of nn-lag in any order of the rows, and ends with the last target" {
    tested() { nn-lag -q --series s --horizon 2 | nn-train -q --hidden 0 --cv 2 --forward --horizon 2 --keep "$1" 2>/dev/null |
        awk 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i } NR > 1 && $1 != "NA" { print $at["'"$1"'"] ":" $at["fold"] }' | sort -u | paste -s -d ' ' -; }
    rows() { seq 1990 2021 | awk -v end="$1" '{ for (s = 0; s < 2; s++) print $1 end ",s" s "," ($1 > 2019 ? "" : $1 - 1900.5 + s) }' | shuffled 1; }
    { echo day,s,y && rows -01-01; } | tested day | is '2016-01-01:1 2017-01-01:1 2018-01-01:2 2019-01-01:2'
    { echo year,s,y && rows ''; } | tested year | is '2016:1 2017:1 2018:2 2019:2'
    { echo day,s,y && rows -01-01; } >table
    fails 2 'not sorted by column 1 "day".*--time' nn-train --cv 2 --forward --horizon 2 table
}

@test "an unnamed index of dates is the time" {
    printf '%s\n' ,y 2024-01-02,2 2024-01-01,1 | nn-lag -q --lags 1 | is '#date lag:1 y' '2024-01-02 1 2' '2024-01-01 NA 1'
}

@test "series whose names differ only in letter case get a warning" {
    printf '%s\n' shop,y north,1 North,2 | says 'warning.*North' nn-lag --series shop >out
}

@test "a row without a date has no past, and is nobody's past" {
    series 2024-01-01 '' 2024-01-02 | says 'missing in 1 row' nn-lag --lags 1 | cut -f 2 | is lag:1 NA NA 1
}

@test "the future is the rows after the last known target, or else new rows with the constants" {
    printf '%s\n' day,shop,town,price,y 2024-01-01,a,x,5,NA 2024-01-02,a,x,6,2 2024-01-03,a,x,7, \
        2024-01-01,b,z,8,10 2024-01-02,b,z,9,20 >table
    nn-lag -q --series shop --lags 1 --future table |
        is '#day shop town price lag:1 y' '2024-01-03 a x 7 2 NA' '2024-01-03 b z NA 20 NA'
    echo 2024-01-04,a,x,7, >>table
    says 'larger --horizon' nn-lag --series shop --future table >out
}

@test "fields keep their value, wherever the target stands" {
    printf '%s\n' 'day;sold;name;code' '01.01.2024;1.200,5;"a ""b""";007' '02.01.2024;-9;"NA";' '03.01.2024;3,25;#c;-9' >table
    nn-lag -q -t sold --missing -9 --lags 2 table >out
    printf '%s\t%s\t%s\t%s\t%s\n' '#day' lag:2 sold name code 01.01.2024 NA 1200.5 '"a ""b"""' 007 \
        02.01.2024 NA NA '"NA"' NA 03.01.2024 1200.5 3.25 '"#c"' NA | diff - out
    printf '%s\n' x,y '"a,b",0.1234567890123456' c,2 | nn-lag -q --lags 1 --output-format csv |
        diff - <(printf '%s\n' x,lag:1,y '"a,b",NA,0.1234567890123456' c,0.1234567890123456,2)
}

@test "a line is copied alike with any separator and line end, wherever its odd field lies" {
    for width in 1 13 14 15 16 30; do
        word=$(printf "%0${width}d" 0 | tr 0 w)
        printf '%s\n' a,b,y "$word,x,1" "$word, x ,2" "$word,,3" "$word,#x,4" "$word,x y,05" >table
        printf '%s\t%s\t%s\t%s\n' '#a' b lag:1 y "$word" x NA 1 "$word" x 1 2 "$word" NA 2 3 \
            "$word" '"#x"' 3 4 "$word" '"x y"' 4 05 >expected
        nn-lag -q --lags 1 table | diff expected -
        sed $'s/,/;/g; s/$/\r/' table | nn-lag -q --lags 1 | diff expected -
    done
}

@test "another column can show that the day comes first" {
    printf '%s\n' when,paid,y 01/02/2024,25/03/2024,1 02/02/2024,26/03/2024,2 >table
    column 1 --lags 1 --future table | is 2024-02-03
}

@test "a huge value does not spoil the means after it" {
    printf '%s\n' y 1e17 1 2 3 4 | nn-lag -q | cut -f 4 | tail -n 1 | is 2
}

@test "a target that is no number, a column that exists and a bad lag are refused" {
    fails 1 'not a number' nn-lag < <(series 1 2 3 && echo 4,many)
    fails 1 'already has a column "lag:1"' nn-lag < <(series 1 2 | nn-lag -q)
    fails 2 'give --target' nn-lag --series y < <(series 1 2)
    fails 2 'one column' nn-lag -t when,y < <(series 1 2)
    fails 1 'no column has dates' nn-lag --date-format %d_%m < <(series 1 2)
    fails 2 'whole numbers' nn-lag --lags 1.5 < <(series 1 2)
}

@test "forecast.gp draws a panel for each series, and their names stay text" {
    needs gnuplot
    name='5%s a_b `touch ran` @x'
    printf '#day\tshop\ttruth\tprediction\tq:0.1\tq:0.9\n' >table
    for shop in "\"$name\"" other; do
        printf '2024-03-%s\t%s\t%s\t5\t4\t6\n' 01 "$shop" 3 02 "$shop" 7 03 "$shop" NA 04 "$shop" NA >>table
    done
    abroad gnuplot -c "$ROOT/man/examples/forecast.gp" picture.svg <table
    for text in "$name" other '02 Mar' 'q:0.1 to q:0.9'; do grep -Fq "$text" picture.svg; done
    cut -f 1-4 table | gnuplot -c "$ROOT/man/examples/forecast.gp" | grep -F "$name"
    [[ ! -e ran ]]
    fails 1 'this draws' gnuplot -c "$ROOT/man/examples/forecast.gp" < <(cut -f 1,2,4 table)
}

@test "--future names the columns that it cannot fill in" {
    printf '%s\n' day,town,price,sold 2024-01-01,Oslo,5,1 2024-01-02,Oslo,6,2 >sales
    nn-lag -q --future --lags 1 sales >/dev/null 2>err
    grep -q 'have NA in column 3 "price";' err
    echo 2024-01-03,Oslo,7, >>sales
    nn-lag -q --future --lags 1 sales >/dev/null 2>err
    [ ! -s err ]
}
