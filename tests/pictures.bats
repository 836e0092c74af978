#!/usr/bin/env bats
# The gnuplot scripts in man/examples.
# shellcheck disable=SC1003,SC2016 # the backslashes and backquotes are the point
load helpers

EXAMPLES=$ROOT/man/examples
LABEL='5%s a_b'"'"'s `touch ran` "c" @x #^{\'
QUOTED="\"${LABEL//\"/\"\"}\""

# draw SCRIPT TEXT...: all four kinds of picture are made from stdin, and two show the texts.
draw() {
    cat >table
    for kind in png svg pdf; do abroad gnuplot -c "$EXAMPLES/$1.gp" "picture.$kind" <table; done
    abroad gnuplot -c "$EXAMPLES/$1.gp" <table >picture.txt
    [[ $(head -c 4 picture.png) == *PNG && $(head -c 4 picture.pdf) == %PDF && ! -e ran ]]
    for text in "${@:2}"; do
        grep -Fq -e "$text" picture.svg
        grep -Fq -e "$text" picture.txt
    done
}

# Two classes of iris by two columns, with an awkward name for one of each.
two_inputs() {
    needs gnuplot
    LABEL=$QUOTED awk -v OFS='\t' '
        NR == 1 { print ENVIRON["LABEL"], "width", "kind" }
        NR > 1 && NR <= 101 { print $3, $4, NR <= 51 ? ENVIRON["LABEL"] : "other" }' "$DATA/iris.txt" >flowers
}

@test "a label stays plain text in every picture of an evaluator" {
    needs gnuplot
    local label=${QUOTED//\\/\\\\}
    sed "s/p:class_0/\"p:${label#?}/; s/class_0/$label/g" "$DATA/wine.pred" >pred
    nn-roc --curve pred | draw roc "$LABEL"
    nn-roc --curve pred | draw pr "$LABEL"
    nn-confusion pred | draw confusion "$LABEL"
    nn-roc --calibration pred | draw calibration model
}

@test "an apostrophe, a quote or a letter outside ASCII costs no row" {
    needs gnuplot
    printf '%s\t%s\n' "owner's" "owner's" 'é"' 'é"' plain plain 'x\' 'x\' "z'" plain |
        nn-confusion --no-header | draw confusion "owner's" 'é"' plain 'x\' "z'"
    printf '#truth\tprediction\tname\n1\t1\tO%sNeil\n2\t2\tx\n900\t900\t5" nail\n3\t3\tcaf\351\n' "'" |
        draw regression 900
    printf '\260C\t\260C\nb\t\260C\n' | nn-confusion --no-header | draw confusion truth
    LC_ALL=C.UTF-8 gnuplot -c "$EXAMPLES/confusion.gp" <table >picture.txt
    printf '#row\tcolumn\tvalue\tcontribution\n1\t[base]\tNA\t1\n1\tab\tжжжжжжжжжжжжжжжж\t1\n' |
        draw contributions 'ab = жжжжжжжжж...'
}

@test "a picture's name is not run, and a label's control bytes do not reach the terminal" {
    needs gnuplot
    printf 'a\033[2Jb c\nc c\n' | nn-confusion --no-header >matrix
    gnuplot -c "$EXAMPLES/confusion.gp" '|touch ran.png' <matrix
    [[ -s '|touch ran.png' && ! -e ran.png ]]
    gnuplot -c "$EXAMPLES/confusion.gp" <matrix | grep -F 'a?[2Jb'
}

@test "curves of several models are overlaid, with their areas" {
    needs gnuplot
    printf '0 0.1\n0 0.4\n1 0.35\n1 0.8\n' >first # scikit-learn's example
    printf '0 0.1\n0 0.2\n1 0.35\n1 0.8\n' >second
    nn-roc --curve --by-file first second | draw roc 'first (AUC 0.750)' 'second (AUC 1.000)'
    nn-roc --curve --by-file --output-header plain first second | draw pr 'first (AP 0.833)' 'second (AP 1.000)'
    sed 's/$/ g/' first | nn-roc --curve --by 3 | draw roc 'g (AUC 0.750)'
}

@test "a table of several megabytes is drawn whole" {
    needs gnuplot
    seq 30000 | awk '{ print $1 % 2, $1 + 1 / 3 }' OFMT=%.15g | nn-roc --curve --digits 17 >curve
    [[ $(wc -c <curve) -gt 2000000 ]]
    gnuplot -c "$EXAMPLES/roc.gp" < <(cat curve) | grep -F 'AUC 0.500'
}

@test "a table that cannot be drawn is an error, not an empty picture" {
    needs gnuplot
    fails 1 tabs gnuplot -c "$EXAMPLES/regression.gp" <<<$'1 2\n3 4'
    fails 1 'no row' gnuplot -c "$EXAMPLES/regression.gp" <<<$'#truth\tprediction\nNA\t1'
    nn-prf "$DATA/wine.pred" >report
    for script in roc pr confusion learning calibration importance contributions effect boundary; do
        fails 1 'this draws' gnuplot -c "$EXAMPLES/$script.gp" <report
    done
}

@test "a matrix is drawn in percent and for hundreds of classes, and its long form is refused" {
    needs gnuplot
    printf 'a a\na a\na b\nb b\n' | nn-confusion --no-header --percent rows | draw confusion 66.7 33.3
    seq 300 | sed 's/.*/& &/' | nn-confusion | draw confusion truth
    grep -c '<text' picture.svg | is 60..100
    cp picture.svg before.svg
    nn-confusion --long "$DATA/wine.pred" >long
    fails 1 'without --long' gnuplot -c "$EXAMPLES/confusion.gp" picture.svg <long
    cmp before.svg picture.svg
}

@test "the legend of activations names the functions" {
    needs gnuplot
    { echo x && seq -4 4; } | nn-act --append tanh,relu | draw activations tanh relu
    seq -4 4 | nn-act --append tanh | draw activations
    run ! grep column picture.svg
    fails 1 header gnuplot -c "$EXAMPLES/activations.gp" < <(seq -4 4 | nn-act --append tanh,relu)
}

@test "a learning curve lists validation only if it has one" {
    needs gnuplot
    nn-train -q --epochs 5 --holdout 0.2 --log log "$DATA/diabetes.txt" | nn-predict "$DATA/diabetes.txt" |
        draw regression perfect
    draw learning training validation <log
    nn-train -q --epochs 5 --holdout 0 --log log -o model "$DATA/diabetes.txt"
    draw learning training <log
    run ! grep validation picture.svg
}

@test "a perceptron's line is drawn after each mistake" {
    needs gnuplot
    printf '0 0 0\n0 1 0\n1 0 0\n1 1 1\n' >and
    nn-train -q --output step --code global --scale none --no-shuffle --trace steps -o model and
    nn-predict -m model --keep 1,2 and | cat steps - | draw perceptron 'w 1 1, threshold -1' 'w 2 1, threshold 2' \
        'class 1' 'net = 0' column1
}

@test "a hidden layer is drawn, with the line that is given" {
    two_inputs
    nn-train -q --hidden 2 --act tanh flowers | nn-predict --layer 1 flowers | draw hidden h:1 "$LABEL"
    gnuplot -c "$EXAMPLES/hidden.gp" '' 1 -2 0.5 <table | grep -F '1 h:1 - 2 h:2 = 0.5'
    fails 1 'three numbers' gnuplot -c "$EXAMPLES/hidden.gp" '' 1 -2 <table
}

@test "means are drawn with their names, also where one has no interval" {
    needs gnuplot
    printf '%s\t%s\t%s\t%s\t%s\t%s\n' '#size' measure value sd low high \
        "$QUOTED" auc 0.8 0.1 0.55 1.05 lone auc 0.9 nan nan nan lone f1 77 1 76 78 | draw means "$LABEL" lone auc
    run ! grep -F 77 picture.txt
}

@test "what nn-explain says is drawn" {
    two_inputs
    nn-train -q --hidden 4 -o model flowers
    nn-explain -m model flowers | draw importance "$LABEL" width
    nn-explain -m model --per-row flowers | draw contributions "${LABEL:0:13}... = 1.4" '[prediction]' "class $LABEL"
    nn-explain -m model --effect width flowers | draw effect "p:$LABEL" 'effect of width'
    { nn-explain -m model --effect 1,2 flowers && nn-predict -m model --keep 1,2 flowers; } |
        draw boundary "$LABEL" 'Decision boundary'
}

@test "reasons are drawn with kept columns, and of several targets the first is drawn" {
    needs gnuplot
    seq 40 | awk 'BEGIN { print "id a b total gap" } { print "r" $1, $1 % 7, $1 % 5, $1 % 7 + $1 % 5, $1 % 7 - $1 % 5 }' >sums
    nn-train -q -t total,gap --task regress --hidden 0 -o model sums
    nn-explain -m model sums | draw importance 'for total'
    grep -c '>a<' picture.svg | is 1
    nn-explain -m model --effect a sums | draw effect 'effect of a, for total'
    grep -q 'mean prediction' picture.svg
    nn-explain -m model --per-row --keep id sums | draw contributions 'row 1, for total' 'a = 1'
    grep -c -F '[base]' picture.svg | is 1
}

@test "a forecast and a back-test are drawn with a panel for each series, under its name" {
    needs gnuplot
    # rows FORMAT: from a day, a shop, a truth and a prediction.
    rows() {
        for day in 1 2 3 4 5 6; do
            for shop in "$QUOTED" harbour; do
                # shellcheck disable=SC2059
                printf "$1" "2024-01-0$day" "$shop" "$((day < 5 ? day : 0))" "$day"
            done
        done
    }
    { printf '#day\tshop\ttruth\tprediction\n' && rows '%s\t%s\t%s\t%s\n' | sed 's/\t0\t/\tNA\t/'; } |
        draw forecast 'shop harbour' '`touch ran`'
    {
        printf '#truth\tprediction\tlow\thigh\tday\tshop\tfold\n'
        rows '%s\t%s\t%s\t%s\n' | awk -F '\t' -v OFS='\t' '{ print $4, $4 + 1, $4 - 1, $4 + 2, $1, $2, 1 }'
    } | draw forecast 'shop harbour' '`touch ran`'
    grep -q 'low to high' picture.svg
}
