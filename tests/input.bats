#!/usr/bin/env bats
# The one table reader.
load helpers

# Writes the ways in which people save the table on stdin, as way.*.
save_ways() {
    cat >clean
    tr ' ' , <clean >way.comma
    tr ' ' '\t' <clean >way.tab
    tr ' .' ';,' <clean >way.european
    tr . , <clean >way.decimal-comma
    sed 's/ /  \t/g; s/^/ /' clean >way.aligned
    sed 's/,/ , /g' way.comma >way.padded
    sed 's/[^,]*/"&"/g' way.comma >way.quoted
    sed 's/$/,,/' way.comma >way.trailing
    sed 's/$/\r/' way.comma >way.crlf
    tr '\n' '\r' <way.tab >way.cr
    sed '1s/^/#/' way.tab >way.hash
    printf '\357\273\277%s' "$(cat way.comma)" >way.marked
    awk 'NR % 50 == 2 { print ""; print ",,"; print "# a remark" } 1' way.comma >way.gaps
    { printf 'R\303\251sultats du jour\n\n' && cat way.comma; } >way.title
    { sed '1!d; s/[^,]//g; s/^/My table/' way.comma && cat way.comma; } >way.sheet
    awk 'NR == 1 { gsub(/[^ ]+/, "\"&\""); print; next } { print "\"" NR "\"", $0 }' clean >way.r
    awk '{ print (NR > 1 ? NR - 2 : "") "," $0 }' way.comma >way.pandas
    awk 'NR == 1 { header = $0 } NR % 70 == 0 { print header } 1' clean >way.joined
}

same_for_all() {
    "$@" clean >expected
    for way in way.*; do
        "$@" "$way" | cmp - expected || { echo "$* $way" && return 1; }
    done
}

@test "every way of saving examples gives one model, and the same answers" {
    repeated 3 <"$DATA/iris.txt" | save_ways
    same_for_all nn-train -q --epochs 1 --hidden 4 -t SPECIES
    mv expected model
    same_for_all nn-predict -q -m model
    same_for_all nn-cluster -q --silhouette
    rm way.r way.pandas
    same_for_all nn-act -q -c 1-4 tanh
}

@test "every way of saving predictions gives one report" {
    save_ways <"$DATA/cancer.pred"
    awk '{ print $5, $4, toupper($3) == "P:BENIGN" ? "P:benign" : $3, $2, $1 }' clean >way.reordered
    for command in nn-confusion nn-prf nn-roc nn-cluster; do
        same_for_all $command -q
    done
    rm way.*
    save_ways <"$DATA/diabetes.pred"
    same_for_all nn-regress -q
}

@test "a header is found where there is one, and no data is taken for one" {
    rows() { printf '%b\n' "$1" | nn-confusion -q --long "${@:2}" 2>/dev/null | awk '{ n += $3 } END { print n }'; }
    rows 'y guess\n1 1\n2 2' | is 2
    rows 'actual said\na a\na b\nb b' | is 3
    rows 'a b\na a\nb b\nb a' | is 4
    rows 'truth lie\nlie lie\ntruth truth' | is 3
    rows '# two words\na a\nb b' | is 2
    rows 'x y\na b' --header | is 1
    rows 'y guess\n1 1\n2 2' --no-header | is 3
}

@test "each file has its own layout, and columns follow their names" {
    printf 'a,b\n1,2\n' >one
    printf 'b\ta\n4\t3\n' >two
    nn-act linear one two | is '#a b' '1 2' '3 4'
    fails 1 'lacks the column "b"' nn-regress -p 2 one <(printf 'a c\n5 6\n')
}

@test "labels that are numbers compare by value, and long ones stay apart" {
    printf '1 +1\n1.0 1e0\n9007199254740993 9007199254740992\n' | says 'two ways' nn-confusion --long |
        cmp - <(printf '#truth\tprediction\tcount\n1\t1\t2\n9007199254740993\t9007199254740992\t1\n')
}

@test "what is doubtful is said" {
    printf 'Yes yes\nno no\n' | says 'letter case' nn-confusion >out
    printf '1,250;2\n3,500;4\n' | says thousands nn-act linear | is '1.25 2' '3.5 4'
    printf 'a a\n#b b\nc c\n' | says 'stdin:2: skipped as a comment' nn-prf -g n | is 2
    printf 'A title here\n1 1\n2 2\n' | says title nn-prf -g n | is 2
    says 'no data rows' nn-prf -g n /dev/null "$DATA/wine.pred" | is 178
}

@test "an error names the file, the line and the column, far into a file too" {
    seq 90000 | awk '{ print $1, ($1 == 77777 ? "1.2\033.3" : $1) }' >table
    fails 1 'table:77777: column 2: "1.2.x1b.3" is not a number' nn-regress table
    fails 1 ':70000: 3 fields, but the table has 2' nn-regress <(sed '70000s/$/ 1/' table)
    fails 1 ':600: a double quote' nn-regress <(sed '600s/^/"/' table)
}

@test "a quoted line break is one row, and later lines keep their numbers" {
    seq 9000 | awk '{ print ($1 % 1000 ? "a" : "\"b\nc\"") "," $1 "," $1 }' >table
    nn-regress -t 2 -p 3 -g n table | is 9000
    fails 1 ':9010:' nn-regress -t 2 -p 3 <(cat table && echo a,1,x)
}

@test "--missing replaces the words, and a number matches by value" {
    printf 'NA NA\n-9.0 a\nb b\n' | nn-prf --missing -9 -g n,classes 2>/dev/null | is '2 2'
}

@test "other formats are named" {
    fails 1 ARFF nn-prf < <(printf '%% about\n@RELATION x\n@attribute a real\n@data\n1\n')
    fails 1 LIBSVM nn-prf < <(printf '+1 1:0.5 3:1\n-1 2:0.25\n')
    fails 1 'iconv.*zcat' nn-train < <(printf 'a\0b\0\n\0')
}

@test "a header that comes again in another order or spelling binds the columns anew" {
    for again in prediction,truth '"prediction", truth' '#prediction,truth'; do
        printf '%s\n' truth,prediction a,a b,b "$again" a,b | nn-confusion | is '* a b' 'a 1 0' 'b 1 1'
    done
    printf '%s\n' id,y,guess 1,1,1 2,2,2.5 id,guess,y 3,7,3 | nn-regress -t y -p guess -g n,bias | is '3 1.5'
    nn-regress -g bias <(printf 'id,prediction,truth\n9,2,1\n') <(printf '9,4,3\n') | is 1
}

@test "a quoted NA is missing among numbers, and a label among text" {
    printf '"1"\n"NA"\n' | nn-act relu | is 1 nan
    printf '"NA","NA"\n"b","b"\n' | nn-prf -g classes | is 2
    sed '9s/^[^ ]*/NA/' "$DATA/iris.txt" >holed
    sed 's/NA/"NA"/' holed | nn-train -q --epochs 1 | cmp - <(nn-train -q --epochs 1 holed)
}

@test "a guess that could mislead is said" {
    printf '1.2.3 4.5.6\n2 2\n3 4\n' | says 'taken as the header' nn-regress -g n | is 2
    printf 'truth,age,risk\n0,1,.1\n1,2,.9\n' | says 'column "age"' nn-roc -g n | is 2
    printf 'kind\na\nb\na\nb\n' >labels
    says --header nn-prf --truth-file labels -g n labels | is 5
    says 'blank line' nn-regress --truth-file <(printf '1\n\n3\n4\n') -g n <(printf '1\n2\n\n4\n') | is 3
    printf 'a 5 1 6\nb 2 7 9\nAll 7 8 15\n' | says totals nn-confusion --matrix >out
}

@test "--separator overrides the detected one" {
    printf '1:2\n3:4\n' | nn-act -d : linear | is '1 2' '3 4'
    printf '1 2\t3\n4 5\t6\n' | nn-act -d '\t' -c 2 linear | is '"1 2" 3' '"4 5" 6'
    fails 2 'one byte' nn-act -d ab linear /dev/null
    fails 2 'cannot be used with' nn-act --header --no-header linear /dev/null
}

@test "each default word for a missing value is one, in any case" {
    printf '%s\n' 1 NA n/a NaN NULL '?' '\N' '<na>' | nn-act linear | is 1 nan nan nan nan nan nan nan
    printf '#N/A,2\n1,#N/A\n' | nn-act linear | is 'nan 2' '1 nan'
}
