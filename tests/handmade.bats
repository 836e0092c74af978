#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# Small models that are written by hand: their outputs, joining them, and what is refused.
load helpers

# model LINE...: a model of format 2 with these lines.
model() {
    printf '%s\n' 'nn-model 2' "$@" end
}

# answer ROWS OPTION...: the answers of the model on stdin, from the prediction on.
answer() {
    nn-predict -q --digits 5 --output-header none "${@:2}" <(printf '%b\n' "$1") | cut -f 2-
}

@test "a global code scores each word by its distance, and the net inputs break a tie" {
    bits() { model 'input a number' 'input b number' 'target y classes p q r' network 'code 00 01 10' "layer 2 $1" '1 0 0' '0 1 0'; }
    bits linear | answer 'a b\n0.2 0.6' | is 'q 0.8 0.9 0.5'
    bits bipolar-step | answer 'a b\n1 2\n2 1\n-1 -1' | is 'q 0 0.5 0.5' 'r 0 0.5 0.5' 'p 1 0.5 0.5'
}

@test "one tanh neuron gives a probability, and discrete neurons score by their net inputs" {
    model 'input x number' 'target y classes no yes' network 'code 0 1' logistic 'layer 1 tanh steepness 0.5' '1 0' |
        answer 'x\n1' | is 'yes 0.26894 0.73106'
    model 'input x number' 'target y classes p q' network 'layer 2 step' '1 0' '3 1' | answer 'x\n2' | is 'q 2 5'
}

@test "the outputs of joined regressions are in the scale of the first" {
    line() { model 'input x number' "target y number centre $1 scale $2" network 'layer 1 linear' '1 0'; }
    { line 10 2 && line 30 4; } >both
    answer 'x\n1' --outputs <both | is '23 6.5'
    answer 'x\n1' --net <both | is '23 6.5'
}

@test "joined outputs are in the first model's scale, also if only one model has a log link" {
    fixed() { printf '%s\n' 'nn-model 3' 'input x number' 'target y number' 'feature 1 number' "outputs $1" network 'layer 1 linear' '1 0' end; }
    { fixed 'scale 2' && fixed 'log 9 scale 6'; } | answer 'x\n0' --outputs | is '3 1.5'
}

@test "--net of joined networks undoes their steepness" {
    steep() { model 'input x number' 'target y classes p q' network 'code 0 1' 'layer 1 sigmoid steepness 4' '1 0'; }
    { steep && steep; } | answer 'x\n0.25' --net | is 'q 0.25'
}

@test "a prediction that is far larger than the target's spread gets the digits that show it" {
    model 'input x number' 'target y number centre 1000000' network 'layer 1 linear' '1 0' |
        answer 'x\n0.123456789' | grep -Fx 1000000.1235 # 5 digits, counted from the spread of 1
}

@test "--select can rename a column of the input" {
    model 'input x number' 'target y number' network 'layer 1 linear' '2 0' |
        nn-predict --select who=id,twice=prediction <(printf 'id x\nann 4\n') | is '#who twice' 'ann 8'
}

@test "--outputs refuses joined models whose neurons mean different things" {
    coded() { model 'input x number' 'target y classes p q' network "code $1" "layer 1 $2" '1 0'; }
    echo 1 >row
    for other in '1 0:sigmoid' '0 1:tanh'; do
        { coded '0 1' sigmoid && coded "${other%:*}" "${other#*:}"; } >both
        fails 2 'same output' nn-predict -m both --outputs row
    done
    { coded '0 1' sigmoid && coded '0 1' sigmoid; } | answer 'x\n2' --net | is 'q 2'
}

@test "joined models share columns by name, in any order, and may each have their own" {
    { model 'input a number' 'input b number' 'target y number' network 'layer 1 linear' '1 10 0' &&
        model 'target y number' 'input c number' 'input a categories 1 2' network 'layer 1 linear' '100 0 1000 0'; } |
        answer 'c b a\n5 3 2' | is 766
}

@test "joined models are refused if columns that share a name cannot be told apart" {
    two() { model "$@" network 'layer 1 linear' '1 10 0'; }
    two 'target y number' 'input a number' 'input a number' >last
    two 'input a number' 'input a number' 'target y number' >first
    printf '%s\n' 'y a a' '0 2 3' >rows
    cat last last | nn-predict -q --bare rows | is 32
    fails 1 'share a name' nn-predict rows < <(cat last first)
}

@test "joined models without names need the same columns" {
    plain() { model "$@" network 'layer 1 linear' '1 0'; }
    plain 'input ? number' 'target ? number' >short
    plain 'input ? number' 'target ? number' 'unused ?' >long
    echo 1 >row
    fails 1 'number of columns' nn-predict row < <(cat short long)
    fails 1 'number of columns' nn-predict row < <(cat long short)
    fails 1 'their task' nn-predict row < <(cat short && model 'input ? number' 'target ? classes p q' network 'layer 2 linear' '1 0' '1 0')
}

@test "joined models accept each other's missing words, and keep intervals only if all have them" {
    filled() { model "missing $1" 'input x number fill 7' 'target y number' network 'layer 1 linear' '1 0' "${@:2}"; }
    { filled gone 'intervals 3 1 2 3' 'layer 1 linear' '0 0' && filled lost; } >both
    printf 'x\ngone\nlost\n' >rows
    says 'differ in their words' nn-predict -m both --bare rows | is 7 7
    fails 2 'held some rows out' nn-predict -m both --interval 0.5 rows
}

@test "joined models that disagree on the order of day and month leave it open" {
    dated() { model "input t date $1 scale 86400" 'target y number' network 'layer 1 linear' '1 0'; }
    { dated dmy && dated dmy; } | answer 't\n2/1/1970' | is 1
    { dated mdy && dated dmy; } | answer 't\n2/1/1970\n1/13/1970' | is 31 12
}

@test "a missing date has no place in a cycle, and the week starts on the epoch's Thursday" {
    model 'input t date week' 'target y number' network 'layer 1 linear' '0 1 2 3 4 5 6 7 0' |
        answer 't\n1970-01-08T23:00\n1969-12-31\nNA' | is 1 7 0
}

@test "each kind of damage to a model is named" {
    model 'input x number scale 1 bins 0 1 2' 'input c categories a b' 'target y classes p q' 'network weight 1' \
        'code 0 1' 'layer 1 sigmoid' '1 1 1 1 1 0' >sound
    echo 1 a >row
    nn-predict -q -m sound --bare row | is q
    while IFS='|' read -r edit message; do
        fails 1 "$message" nn-predict row < <(sed "$edit" sound)
    done <<'END'
s/model 2/model 99/|format 99
s/model 2/model 1.5/|format 1.5
s/nn-model/model/|not a model
s/x number/x/|no type
s/x number/x sparse number/|sparse
s/input x/input ?/|only some
s/input x/input "x/|quote
s/scale 1/scale 0/|not above 0
s/0 1 2/0 2 1/|do not rise
s/a b/a a/|twice
s/p q/p/|2 classes
/target/d|and a target
/target/p|further target
/network/d|network was expected
s/weight 1/weight 0/|weight
s/code 0 1/code 1 1/|different word
s/code 0 1/code 0 10/|different word
/code/d|target needs 2
s/sigmoid/wavy/|known function
s/sigmoid/softmax/|does not suit
s/layer 1/layer 1.5/|a size
s/layer 1/layer 1e9/|limit
/layer/,+1d|layer was expected
s/ 1 0$/ 1/|too soon
s/ 1 0$/ 1 0 0/|too much
s/ 1 0$/ 1 x/|not a finite
s/ 1 0$/ 1 1e300/|too large
s/^end/intervals 1 1/|only a regression
END
}

@test "each kind of damage to a model of format 3 is named" {
    printf '%s\n' 'nn-model 3' 'input x number unit kg' 'target y number' 'feature 1 lookups number bins 0 1' \
        'feature 1 sparse codes 1 2' 'outputs log 9' network 'layer 1 relu sparse 1' '1 0' 0 0 0 -1 'layer 1 linear' '1 0' \
        'intervals power 1 0 quantiles 0.1 -1 0.9 1' end >sound
    echo 2kg >row
    nn-predict -q -m sound --bare --digits 3 row | is 2.72
    while IFS='|' read -r edit message; do
        fails 1 "$message" nn-predict row < <(sed "$edit" sound)
    done <<'END'
s/kg/&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&/|unit is too long
s/ bins 0 1//|no bins
s/codes 1 2/codes 2 2/|codes do not rise
s/feature 1 sparse/feature 2 sparse/|column 2 is not an input
s/feature 1 sparse/feature 0 sparse/|column 0 is not an input
s/feature 1 sparse/feature 3 sparse/|whole number from 0 to 2
s/feature 1 sparse/feature -1 sparse/|whole number from 0 to 2
s/feature 1 sparse/feature 1.5 sparse/|whole number from 0 to 2
s/sparse codes/categories/|does not suit
/^feature/d|must be inputs
/^outputs/d|"outputs" must come
s/log 9/log 711/|logarithm is too large
s/^network/& weight 1e31/|weight
s/relu sparse 1/relu sparse 0/|feed no neuron
s/relu/softmax/|only the last layer
s/relu/log-softmax/|known function
s/relu/relu steepness 0/|steepness above 0
s/layer 1 relu/layer 0 relu/|a size
s/power 1/power 2/|0.5 or 1
s/power 1 0/power 1 -1/|offset
s/0.9 1$/0.05 1/|must rise
s/0.9 1$/1.5 1/|must rise
s/0.9 1$/0.9 -2/|must rise
s/quantiles .*/1 1 2/|more scores than rows
END
}

@test "the networks of one group must have the same outputs" {
    for other in 'tanh' 'sigmoid steepness 2'; do
        model 'input x number' 'target y classes p q' network 'code 0 1' 'layer 1 sigmoid' '1 0' \
            network 'code 0 1' "layer 1 $other" '1 0' >both
        fails 1 'same outputs' nn-predict -m both <<<1
    done
}

@test "an index feature finds its value wherever the pair stands in the row" {
    printf '%s\n' 'nn-model 3' 'target ? number' 'input ? pairs' 'feature 2 index 5' outputs network 'layer 1 linear' '1 0' end |
        answer '0 5:1 6:9 7:9 8:9\n0 1:9 2:9 5:2 6:9 7:9\n0 1:9 2:9 3:9 4:9 5:3\n0 1:9 4:9 6:9\n0' | is 1 2 3 0 0
}

@test "a model survives other line ends, spacing and comments, but no changed digit" {
    nn-train -q --hidden 0 --epochs 1 -o model "$DATA/iris.txt" 2>/dev/null
    sed 's/ /\t /g; s/$/\r\n\r\n# a remark\r/' model | nn-predict "$DATA/iris.txt" | cmp - <(nn-predict -m model "$DATA/iris.txt")
    fails 1 checksum nn-predict "$DATA/iris.txt" < <(awk 'after { $1 = 0.5 } { after = $1 == "layer" } 1' model)
}

@test "what is saved answers as the model in memory did, for each kind of network and column" {
    seeded 1 'BEGIN { print "x,c,shop,t,note,y"; while (n++ < 330) printf "%s,k%d,s%d,2024-01-%02d %02d:00,w%d w%d,c%d\n",
        n % 9 ? normal() : "", n % 5, n % 110, 1 + n % 28, n % 24, n % 7, n % 3, n % 3 }' >table
    for options in 'y --hidden 4 --act tanh --steepness 2' 'y --hidden 0 --code global --bits 3' 'y --output step' 'x --hidden 4'; do
        read -ra given <<<"-t $options --epochs 2 --text note"
        part() { nn-split -q "${given[@]:0:2}" --folds 3 --fold 1 "$1" table; }
        part train | nn-train -q "${given[@]}" -o model 2>/dev/null
        nn-train -q "${given[@]}" --cv 3 table 2>/dev/null | sed -n 's/\t1$//p' >expected
        # Words are numbered as they come, so their sums may differ in the last digits.
        part test | nn-predict -q -m model --output-header none 2>/dev/null | paste - expected |
            awk '{ off += ($NF - $(NF / 2)) ^ 2 > 1e-8 } END { print NR, off }' | is '100..120 0'
    done
}

@test "--outputs of joined classifiers are matched by class" {
    local_code() { model 'input x number' "target y classes $1" network 'layer 2 linear' '1 0' '5 0'; }
    { local_code 'p q' && local_code 'q p'; } | answer 'x\n1' --outputs | cut -f 2- | is '3 3'
}

@test "a sparse category that spells a number is found in any spelling, and a row without known words is 0" {
    printf '%s\n' 'nn-model 3' 'input c categories' 'input t text' 'target y number' 'feature 1 sparse categories 1' '1 7.0' \
        'feature 2 sparse text 1' '5 word' outputs network 'layer 1 linear' 0 100 1 end |
        answer 'c,t\n7,word\n7.00,other\n8,NA' | is 102 100 0
}
