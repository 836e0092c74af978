#!/usr/bin/env bats
# nn-export. The expected numbers are those of nn-predict.
# shellcheck disable=SC2016 # dollars in awk and in users' text
load helpers

STRICT=(-pedantic -Wall -Wextra -Wshadow -Wconversion -Werror)

compile() {
    cc -std=c99 "${STRICT[@]}" ${NN_SANITIZED:+'-fsanitize=address,undefined' -fno-sanitize-recover=all} "$@" -lm
}

# predicted MODEL TABLE [OPTION...]: nn-predict's numbers, one in each line, after their names.
predicted() {
    nn-predict -q -m "$@" 2>/dev/null | awk -F '\t' '
        NR == 1 { gsub(/"/, ""); split($0, names); several = $NF == "target"; first = $3 ~ /^(p|score):/ ? 3 : 2; next }
        { for (i = first; i <= NF - several; i++) print (several ? $NF ":" : "") names[i] "\t" $i }'
}

# agrees MODEL TABLE [OPTION...]: the header gives nn-predict's numbers for the C initialisers in the
# file `rows`. Without that file, they are made from the table.
agrees() {
    echo "agrees $*"
    nn-export "$1" "${@:3}" >model.h
    if [[ -e rows ]]; then mv rows rows.h; else "$BUILD/unit/initialisers" "$1" "$2" >rows.h; fi
    cat >main.c <<'END'
#include "model.h"
#include <stdio.h>
int main(void) {
    const struct model_input rows[] = {
#include "rows.h"
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        double output[MODEL_OUTPUTS];
        model_predict(&rows[i], output);
        for (int j = 0; j < MODEL_OUTPUTS; j++)
            printf(isnan(output[j]) ? "%s\tNA\n" : "%s\t%.9g\n", model_output_names[j], output[j]);
    }
}
END
    compile main.c -o main
    ./main >got
    predicted "$@" | paste got - | awk -F '\t' '
        $1 != $3 || ($2 == "NA") != ($4 == "NA") || ($2 - $4) ^ 2 > 1e-8 * (0.01 + $4 ^ 2) { print NR, $0; bad = 1 }
        END { exit bad || !NR }'
}

# orders SEED ROWS: a table with columns of all types, and three targets.
orders() {
    seeded "$1" 'function day(n) { return sprintf("%d-%02d-%02d", 2021 + n / 336, 1 + n % 336 / 28, 1 + n % 28) }
        BEGIN {
            print "ordered,sent,weight,zip,colour,wrapped,shop,note,late,cost,price"
            split("red,green,blue,black,white,NA", colours, ",")
            for (i = 0; i < '"$2"'; i++) {
                t = int(700 * random()); wait = int(9 * random()); zip = int(20 * random())
                colour = int(6 * random()); shop = int(130 * random()); word = int(5 * random()); weight = 20 + 5 * normal()
                y = weight / 9 + sin(weight) + wait / 3 + zip * 7 % 5 + colour + shop % 3 + word
                printf "%sT%02d:30+02:00,%sT12:00+02:00,%s,%d,%s,%s,s%d,Word%d and %d more words: café 東京,%s,%.2f,%.2f\n",
                    day(t), 24 * random(), day(t + wait), i % 11 ? sprintf("%.1f", weight) : "", 1000 + zip * 37,
                    colours[colour + 1], i % 2 ? "yes" : "no", shop, word, 1000 * random(),
                    (y + normal() > 11 ? "yes" : "no"), y + normal(), random() < 0.3 ? 0 : exp(y / 4 + normal() / 4)
            }
        }'
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    orders 1 700 >orders.csv
    orders 2 40 >new.csv
    echo 2029-01-01T01:00+02:00,,NA,5,pink,,s999,,no,1,1 >>new.csv
    echo 2022-01-01T01:00+02:00,2022-01-01T02:00+02:00,1e6,1037,,no,s1,NA,no,1,1 >>new.csv
    nn-train -q --effort 0.1 --text note -t price -x late,cost -o price.model orders.csv 2>/dev/null
    printf '%s\n' 'nn-model 4' 'input a number' 'input b number' 'input c categories' 'target y number' \
        'feature 1 flagged difference 2 fill 7' 'feature 2 ratio 1 fill 0.5' \
        'feature 3 sparse cross and 1 and 2 3' 'cuts 0 2' cuts '1 red 0 5' '2 red 2 0' '1 blue 1 5' \
        'feature 2 sparse cross and 3 1' cuts '1 5 blue' outputs network 'layer 1 linear' '1 2 4 0' 16 32 64 128 \
        end >combined.model
}

SHARED=$BATS_FILE_TMPDIR

# train OPTION...: a model of the orders, in the file `m`.
train() {
    nn-train -q --text note "$@" -o m "$SHARED/orders.csv" 2>/dev/null
}

@test "the header of each stored model predicts as nn-predict does" {
    for model in "$DATA"/*.model; do
        table=${model%-*}.csv
        [[ $model != *pairs* ]] || table=$DATA/format-2.svm
        agrees "$model" "$table"
    done
    agrees "$DATA/format-2-quantity.model" "$DATA/format-2.csv" --interval 0.8
    agrees "$DATA/format-3-quantity.model" "$DATA/format-3.csv" --interval 0.8 --quantile 0.5
}

@test "the default model agrees, with its intervals, and a wild row has none" {
    grep -q ^wider "$SHARED/price.model"
    grep -q ^zeros "$SHARED/price.model"
    agrees "$SHARED/price.model" "$SHARED/new.csv" --interval 0.9 --quantile 0.2,0.5
    tail -n 5 got | cut -f 2 | is 0..1e9 NA NA NA NA
}

@test "features of several columns agree" {
    printf '%s\n' a,b,c -1,5,red 2,-0,red 0,5,blue 2,5,blue 0,0,red ,5,blue 1,5, 1,5,pink 3,,red >table
    agrees "$SHARED/combined.model" table
}

@test "every kind of feature is in a model that these tests export" {
    sed -n 's/^ *\.keyword = "\(.*\)",$/\1/p' "$ROOT"/common/feature/*.c >kinds
    [[ $(wc -l <kinds) -ge 8 ]]
    while read -r kind; do
        echo "$kind"
        grep -qE "^feature [0-9]+ ([a-z]+ )*$kind " "$SHARED"/*.model "$DATA"/*.model
    done <kinds
}

@test "every kind of head is exported" {
    sed -n 's/^const struct head_ops \([a-z_]*\) = .*/\1/p' "$ROOT"/common/model/*.c | sort |
        is global_code_head local_code_head regression_head tags_head
    for options in '--code global --bits 4 --output tanh' '--code global --output sigmoid' \
        '--output sigmoid' '--output step' '--code global --output sign'; do
        # shellcheck disable=SC2086 # several words
        nn-train -q --epochs 2 $options -o m "$DATA/wine.txt" 2>/dev/null
        agrees m "$DATA/wine.txt"
    done
    for options in '--loss poisson' '--loss squared-log' '--output tanh'; do
        # shellcheck disable=SC2086
        nn-train -q --epochs 2 --hidden 5 $options -o m "$DATA/diabetes.txt" 2>/dev/null
        agrees m "$DATA/diabetes.txt"
    done
    printf '%s\n' 'nn-model 4' 'input x number' 'target y tags separator "|"' 'feature 1 number' \
        'outputs a b' network 'layer 2 sigmoid' '1 0' '-2 1' end >m
    printf 'x\n1\n-3\n' >table
    agrees m table
}

@test "every activation function agrees" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y number' >top
    seq -f '%g' -9.5 0.5 9.5 | sed '1i x' >table
    for name in $(nn-act '?' 2>&1 | sed 's/.*one of://; s/,//g; s/[a-z-]*softmax//g'); do
        { cat top && printf '%s\n' "layer 2 $name steepness 1.5" '1 0' '-3 2' 'layer 1 linear' '2 -1 0' end; } >m
        agrees m table
    done
    grep -q rt_gelu model.h
}

@test "several targets follow one another" {
    train --epochs 2 --hidden 20,7 --holdout 0.2 -t cost,price -x late
    agrees m "$SHARED/new.csv" --interval 0.5
    head -n 4 got | cut -f 1 | is cost:prediction cost:low cost:high price:prediction
    train --epochs 2 --hidden 20 -t wrapped,late -x cost,price
    agrees m "$SHARED/new.csv"
}

@test "joined models agree, also where their classes or their formats differ" {
    grep -v setosa "$DATA/iris.txt" | nn-train -q --effort 0.1 >joined
    nn-train -q --epochs 2 --hidden 3 --ensemble 2 "$DATA/iris.txt" >>joined
    agrees joined "$DATA/iris.txt"
    train --epochs 2 --hidden 4 --holdout 0.2 -t price -x late,cost --categorical zip
    cat m "$SHARED/price.model" >joined
    agrees joined "$SHARED/new.csv" --interval 0.8
}

@test "LIBSVM pairs agree in any order" {
    seeded 3 'BEGIN { for (i = 0; i < 200; i++) { x = normal(); rare = 3 + int(30 * random())
        printf "%d 1:%.2f %s%d:%.1f\n", (x + rare % 2 > 0.5), x, i % 4 ? "2:7 " : "", rare, 1 + random() } }' >table
    nn-train -q --effort 0.1 -o m table
    agrees m table
}

@test "a model with a rule agrees" {
    train --effort 0.1 --increasing weight -t late -x cost,price
    agrees m "$SHARED/new.csv"
}

@test "a label matches in the spellings that nn-predict takes, and fillers and words are missing" {
    cat >m <<'END'
nn-model 4
missing "none,-1"
input x number filler -9999
input size categories
input code categories verbatim
target y number
feature 1 flagged number fill 3
feature 2 flagged categories 0 1 2.5 -7
feature 3 flagged categories 00501 3.1 3.10 word ab AB
outputs
network
layer 1 linear
1 2 4 8 16 32 64 128 256 512 1024 2048 4096 8192 0
end
END
    printf '%s\n' x,size,code -9999,true,501 -1,2.50,3.10 5,-07.0,3.100 5,NONE,-1.0 5,-0,Word 5,,3.1 5,False,00501 5,1,ab 5,1,AB 5,1,Ab >table
    awk -F , 'NR > 1 { printf "{%s, \"%s\", \"%s\"},\n", $1, $2, $3 }' table >rows
    agrees m table
}

@test "a network that overflows gives NAN" {
    printf '%s\n' 'nn-model 1' 'input x number' 'target y classes a b' 'layer 2 sigmoid' '1e30 0' '1 0' end >m
    nn-export m >model.h
    echo '#include "model.h"
        int main(void) { struct model_input x = {1e30}; double y[2]; model_predict(&x, y); return !isnan(y[1]); }' >main.c
    compile main.c -o main
    ./main
}

@test "names and labels stay text, and fields get valid and distinct names" {
    printf '%s\n' 'nn-model 4' $'# */ /* ??/ \377 \342\200\256 c:\\' >m
    printf 'input %s number\n' int '"2 x"' 2_x '"a b"' a_b a_b NAN errno class __LINE__ größe 'a*/b' AGE >>m
    printf '%s\n' 'input @S categories' 'target y categories' 'feature 14 categories "*/ #error ??/"' \
        $'outputs %s\\ no??) """@a$B" é\377' network 'layer 4 softmax' '1 0' '1 0' '1 0' '1 0' end >>m
    nn-export m >model.h
    sed -n 's/^    \(double \|const char \*\)\([^ ;]*\); \/\*.*/\2/p' model.h | paste -s |
        is 'int_ x2_x x2_x_2 a_b_2 a_b a_b_3 NAN_ errno_ class_ x__LINE__ gr__e a__b AGE x_S'
    printf '%s\n' '#include <errno.h>' '#include <stdio.h>' '#include "model.h"' \
        'int main(void) { for (int i = 0; i < 4; i++) puts(model_output_names[i]); }' >main.c
    compile main.c -o main
    ./main | cmp - <(printf 'p:%s\n' $'%s\\' 'no??)' '"@a$B' $'é\377')
    needs iconv
    iconv -f UTF-8 -t UTF-8 model.h >/dev/null
}

@test "no macro of the headers that it includes can be the name of a field" {
    printf '#include <%s.h>\n' math stdbool stddef stdint string | cc -std=gnu11 -dM -E - |
        awk '$2 !~ /\(/ { print "input", $2, "number" }' >inputs
    { echo nn-model 4 && cat inputs && printf '%s\n' 'target "the y" number' 'feature 1 number' outputs network \
        'layer 1 linear' '1 0' end; } | nn-export >model.h
    cc -std=gnu11 -fsyntax-only -x c model.h
}

@test "several models live in one program, in C and in C++, and the examples at their tops compile" {
    nn-export --name price --interval 0.9 "$SHARED/price.model" >price.h
    nn-export --name old "$DATA/format-2-classes.model" >old.h
    nn-export --name pairs "$DATA/format-3-pairs.model" >pairs.h
    {
        printf '#include "%s.h"\n' price old pairs price
        echo 'int main(void) {'
        for name in price old pairs; do echo '{' && sed -n '/^#/q; /\.\.\./d; s/^ \*     //p' $name.h && echo '}'; done
        echo '}'
    } >main.c
    grep -q '^price_predict' main.c
    for compiler in 'gcc -std=c99' 'clang -std=c99' 'g++ -x c++ -std=c++11' 'clang++ -x c++ -std=c++20'; do
        if command -v "${compiler%% *}"; then $compiler "${STRICT[@]}" -fsyntax-only main.c; fi
    done
    compile main.c -o main
    ./main
}

@test "a header starts with the model's comments, and has only the functions that it needs" {
    nn-train -q --hidden 8 --epochs 2 "$DATA/iris.txt" | nn-export >model.h
    head -n 9 model.h | grep -F ' * target: column 5'
    run ! grep -E 'tokens_|rt_(gelu|cycle|quantile|key)' model.h
}

@test "the object is smaller than the model, writes no memory, and keeps to the stack that it states" {
    needs_plain_build
    needs size
    nn-export --interval 0.9 "$SHARED/price.model" >model.h
    echo '#include "model.h"
        void f(const struct model_input *input, double *output) { model_predict(input, output); }' >f.c
    cc -O2 -fno-pic -fstack-usage -c f.c
    size f.o | tail -n 1 | is "0..$(wc -c <"$SHARED/price.model") 0 0 * * f.o"
    # A step calls no other step, so the largest of their frames counts, and those of all helpers.
    awk -F '\t' 'NR == FNR { if (/^    \{model_rt_/) { sub(/,.*/, ""); steps[substr($0, 6)] }; next }
        { sub(/.*:/, "", $1); if (!($1 in steps)) sum += $2; else if ($2 > most) most = $2 }
        END { print sum + most }' model.h f.su | is "1..$(sed -n 's/.*at most \([0-9]*\) bytes.*/\1/p' model.h)"
}

@test "bad usage and a damaged model print no header" {
    fails 2 'name takes' nn-export --name 2x "$SHARED/price.model"
    fails 2 'name takes' nn-export --name 'a-b' "$SHARED/price.model"
    fails 2 'one model' nn-export a b
    fails 2 'needs numbers' nn-export --interval 0.9 "$DATA/format-3-classes.model"
    head -n 40 "$SHARED/price.model" >m
    fails 1 'cut short' nn-export m
}
