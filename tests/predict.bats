#!/usr/bin/env bats
load helpers

# p:yes is sigmoid(x), by hand.
logistic() {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y classes no yes' 'code 0 1' logistic \
        'layer 1 sigmoid' '1 0' end >model
}

@test "a saved model of format 1 gives the predictions that it always gave" {
    for name in classes bits quantity; do
        nn-predict -m "$DATA/format-1-$name.model" --digits 7 "$DATA/format-1.csv" 2>/dev/null >out
        mapfile -t expected <"$DATA/format-1-$name.out"
        is "${expected[@]}" <out
    done
}

as_saved() {
    mapfile -t expected <"$DATA/format-$1.out"
    nn-predict -q -m "$DATA/format-$1.model" --digits 7 "${@:2}" | is "${expected[@]}"
}

@test "a saved model of format 2 gives the predictions that it always gave" {
    as_saved 2-classes "$DATA/format-2.csv"
    as_saved 2-quantity --interval 0.9 "$DATA/format-2.csv"
    as_saved 2-pairs "$DATA/format-2.svm"
}

@test "a saved model of format 3 gives the predictions that it always gave" {
    as_saved 3-classes "$DATA/format-3.csv"
    as_saved 3-quantity --interval 0.9 --quantile 0.5 "$DATA/format-3.csv"
    as_saved 3-pairs "$DATA/format-2.svm"
}

@test "models of format 4 predict as they did when they were saved" {
    as_saved 4-tags "$DATA/format-4.csv"
    as_saved 4-quantities --interval 0.8 "$DATA/format-4.csv"
    as_saved 4-ruled "$DATA/format-4.csv"
}

@test "each kind of input is encoded as nn-model(5) says" {
    {
        printf '%s\n' 'nn-model 1' 'input c flagged categories a b' 'rare z' \
            'input x flagged number centre 10 scale 2 fill 18 squash 3 bins 0 1 5' \
            "target y classes $(echo k{1..8})" 'layer 8 linear'
        awk 'BEGIN { for (n = 0; n < 8; n++) for (i = 0; i <= 8; i++) printf "%d%s", i == n, i < 8 ? " " : "\n" }'
        echo end
    } >model
    printf 'c x\nb 10\nNA NA\nnew 2\n' | says 'did not see, such as "new"' nn-predict -m model --net --digits 5 |
        tail -n +2 | cut -f 3- | is '0 0 0 1 0 0 0 0' '2.4 1 0 0 0 1 1 0.35' '-2.4 0 0 0 1 0 0 0'
}

@test "confident rows stay ranked" {
    logistic
    printf '25\n26\n' | nn-predict -q -m model | cut -f 4 >out
    printf '%s\n' p:yes 0.9999999999861122 0.99999999999489098 | cut -c 1-17 | cmp - <(cut -c 1-17 out)
}

@test "--threshold applies to the printed score" {
    logistic
    printf '0.99\n1\n' | nn-predict -q -m model --bare --threshold 0.731058579 | is no yes
}

@test "columns are matched by name, and any can be kept" {
    nn-train -q --epochs 5 -o model "$DATA/iris.txt"
    awk '{ print (NR > 1 ? NR : "id"), $4, toupper($3), $5, $2, $1 }' "$DATA/iris.txt" >turned
    nn-predict -m model turned | cmp - <(nn-predict -m model "$DATA/iris.txt")
    nn-predict -m model --no-scores --keep id turned | sed -n 1,2p | is '#truth prediction id' 'setosa * 2'
    fails 1 'lacks.*sepal_length' nn-predict -m model <(cut -d ' ' -f 2- "$DATA/iris.txt")
    fails 1 'takes 5, or 4' nn-predict -m model <<<'1 2 3'
}

@test "a row's answer does not depend on the others" {
    nn-train -q --epochs 1 -o model "$DATA/digits.txt"
    tail -n 3 "$DATA/digits.txt" | nn-predict -q -m model | tail -n 3 |
        cmp - <(nn-predict -m model "$DATA/digits.txt" | tail -n 3)
}

@test "the words for a missing value are the model's" {
    sed '3s/^[^ ]*/-/' "$DATA/iris.txt" >table
    nn-train -q --epochs 1 --missing - table | nn-predict table | nn-confusion --long |
        awk '{ n += $3 } END { print n }' | is 150
}

@test "a coprocess answers each line, and survives bad ones, even the first" {
    logistic
    coproc nn-predict -q -m model --bare --line-buffered --bad-rows na 3>&-
    for row in '1 2 3' 4 oops '"open' -4; do
        echo "$row" >&"${COPROC[1]}"
        read -r -t 20 -u "${COPROC[0]}" answer
        echo "$answer" >>answers
    done
    kill "$COPROC_PID"
    is NA yes NA NA no <answers
}

@test "a table that could be matched in two ways is refused" {
    printf '%s\n' 'nn-model 1' 'target y number' 'input x number' 'input X number' 'layer 1 linear' '1 1 0' end >model
    fails 1 'end in a separator' nn-predict -m model <<<'5,1,'
    fails 1 "two of the model's columns" nn-predict -m model < <(printf 'x,y\n1,2\n')
}

@test "--outputs, --net and --no-scores choose what follows the prediction" {
    logistic
    nn-predict -q -m model --outputs <<<2 | is '#truth prediction out:1' 'NA yes 0.880797078'
    nn-predict -q -m model --net <<<2 | is '#truth prediction net:1' 'NA yes 2'
    nn-predict -q -m model --no-scores <<<2 | is '#truth prediction' 'NA yes'
    nn-predict -q -m model --bare --threshold 0.1 --positive no <<<2 | is no
}

@test "a model that is given without -m is named, with the way to give it" {
    logistic
    echo 1 >table
    fails 2 'give it as -m model' nn-predict model table </dev/null
    fails 2 'give it as -m model' nn-explain model <table
    needs_terminal
    run -2 on_terminal 'nn-predict table'
    [[ $output =~ 'no model'.*-m ]]
}

@test "each row of a long table with texts gets the answer that it would get alone" {
    awk 'BEGIN {
        srand(1)
        print "note,x,y"
        for (row = 0; row < 9000; row++) {
            x = rand()
            for (note = y = ""; length(note) < 20 + row % 30; y += word % 2) note = note " w" (word = int(50 * rand()))
            print "the" note "," x "," y + x
        }
    }' >table
    head -n 500 table | nn-train -q --hidden 40 --epochs 20 >model
    grep -q '^feature 1 sparse text' model
    nn-predict -q -m model --keep note --line-buffered table >alone
    for threads in 1 2 3; do nn-predict -q -m model --keep note -j $threads table | cmp - alone; done
}
