#!/usr/bin/env bats
# shellcheck disable=SC2016 # the programs are awk's
# What the default model learns, on made-up tables whose answer is known.
load helpers

# learn ROWS STATEMENTS [OPTION...]: trains `model` on rows that awk prints, and answers 500 more.
learn() {
    seeded 1 "BEGIN { while (n++ < $1) { $2 } }" | nn-train -q -o model "${@:3}"
    seeded 91 "BEGIN { while (n++ < 500) { $2 } }" | nn-predict -q -m model
}

@test "the blend gives an exact plane to the kind that finds it" {
    # Equal weights for all kinds would give 0.1.
    learn 60 'a = normal(); b = normal(); c = normal(); print a, b, c, a + 2 * b - c' |
        nn-regress -g rmse | is 0..0.03
}

@test "probabilities are as sure as 200 rows without a mistake allow" {
    # Networks that learn from smoothed targets give 0.0055 until they are calibrated.
    learn 200 'a = int(4 * random()); b = int(4 * random()); print "a" a, "b" b, "c" (a + b) % 4' |
        nn-roc -q -g log_loss | is 0.0002..0.004
}

@test "a curve in one column is found among 39 columns of noise" {
    needs_plain_build
    # The mean gives 0.3, and so do networks without a lasso.
    learn 150 'for (j = 0; j < 40; j++) printf "%.2f ", a = 2 * random() - 1; print a * a' |
        nn-regress -g rmse | is 0..0.12
}

@test "a small difference between similar columns is learned, as in a spectrum" {
    needs_plain_build
    # The mean gives 2, and with a lasso on every kind the blend gives 0.57.
    learn 120 'level = normal(); a = 2 * random() - 1
        for (j = 0; j < 30; j++) printf "%.4f ", level + 0.05 * a * sin(j / 5); print exp(2 * a)' |
        nn-regress -g rmse | is 0..0.3
}

@test "a wave without noise is followed closely" {
    needs_plain_build
    # The mean gives 0.6, and networks with dropout and a stronger lasso give 0.06.
    learn 300 'a = random(); b = random(); c = random(); print a, b, c, sin(9 * a * b) + a * c' |
        nn-regress -g rmse | is 0..0.055
}

@test "training stops when the held-out loss is level" {
    needs_plain_build
    # A line is learned in a few epochs. The schedule has room for 206, and the noise is 2.
    learn 6000 'x = normal(); print x, x + 2 * normal()' --log log | nn-regress -g rmse | is 1.9..2.1
    wc -l <log | is 5..30
}

@test "a sum of 78 columns is learned from 100 noisy rows" {
    needs_plain_build
    # The mean gives 9, and a linear network without a ridge penalty leaves the blend at 4.1.
    learn 100 'for (y = j = 0; j < 78; j++) { printf "%.2f ", a = normal(); y += a }; print y + 1.5 * normal()' |
        nn-regress -g rmse | is 1.5..3.7
}

@test "--balance and --weight set the default model's odds, and its held-out score" {
    seq 80 | awk '{ print $1 % 3, ($1 % 4 ? 1 : 9), ($1 % 4 ? "a" : "b") }' >table
    chance() { nn-predict -q -m model table | awk 'NR > 1 { sum += $3 } END { print sum / (NR - 1) }'; }
    says 'baseline 0.500' nn-train -x 2 --balance -o model table
    chance | is 0.42..0.58
    says 'baseline 0.750' nn-train --weight 2 -o model table
    chance | is 0.17..0.33
}

@test "held-out rows count by their weights, in stopping, blending and the score" {
    # Most rows say y = -x, but nearly all the weight says y = x.
    seeded 1 'BEGIN { while (n++ < 200) { x = normal(); print x, (n % 4 ? 1e-6 : 1), (n % 4 ? -x : x) } }' >table
    says 'held-out rows: RMSE (0\.0|0\.1|[0-9.]+e-)' nn-train --weight 2 -o model table
    printf '%s\n' '1 1' '-1 1' | nn-predict -q -m model --bare | is 0.9..1.1 -1.1..-0.9
}

@test "a word counts by how rare it is, as in TF-IDF" {
    # A perceptron's first weights are the row's inputs. "the" has an IDF of 1, "cat" and "the cat"
    # have 1 + log(5 / 2), and the three are scaled to a length of 2.
    printf '%s\n' t,y 'the cat,1' 'the dog,0' 'the hen,0' 'the cow,0' |
        nn-train -q --text t --output sign --code global --no-shuffle --trace trace -o model
    sed -n 2p trace | cut -f 7- | tr '\t' '\n' | sed '$d' | grep -vx 0 | sort -g | is 0.68..0.7 1.32..1.34 1.32..1.34
}

@test "the time of day is learned, and holds on later days" {
    seeded 1 'BEGIN { print "t,y"; while (n++ < 200) { hour = int(24 * random())
        printf "2024-01-%02d %02d:00,%s\n", 1 + 28 * random(), hour, (hour >= 8 && hour < 18 ? "open" : "shut") } }' |
        nn-train -q -o model
    printf '%s\n' t 2024-02-0{1,2}T{03,12,21}:00 | nn-predict -q -m model --bare | is shut open shut shut open shut
}

@test "the season is learned, and holds in later years" {
    needs_plain_build
    seeded 1 'BEGIN { print "t,y"; while (n++ < 200) { month = 1 + int(12 * random())
        printf "%d-%02d-%02d,%s\n", 2010 + 10 * random(), month, 1 + 28 * random(), (month > 4 && month < 10 ? "warm" : "cold") } }' |
        nn-train -q -o model
    printf '%s\n' t 202{0,1}-{01,07,12}-15 | nn-predict -q -m model --bare | is cold warm cold cold warm cold
}

@test "a LIBSVM index with tiny values is heard beside one with huge values" {
    learn 100 'a = normal(); print (a > 0), "1:" a / 1e5, "2:" 1000 * normal()' | nn-prf -g accuracy | is 0.9..1
}

@test "a model joined to a copy of itself gives the same intervals" {
    learn 60 'x = normal(); print x, x + normal()' --ensemble 5 >/dev/null
    printf '%s\n' 0 1 >rows
    cat model model | nn-predict -q --interval 0.8 --digits 5 rows |
        is "$(nn-predict -q -m model --interval 0.8 --digits 5 rows)"
}
