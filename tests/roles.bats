#!/usr/bin/env bats
# How the evaluators find their columns in the files of other programs.
load helpers

# table HEADER ROW...
table() {
    printf '%s\n' "$@"
}

# Five rows whose AUC is 5/6 and whose log loss is 0.597556. In the format, Y is the truth, P the
# predicted class, and A and B the probabilities of the classes that $NO and $YES spell.
scored() {
    echo "$1"
    table '0 0.9 0.1' '1 0.2 0.8' '0 0.4 0.6' '1 0.3 0.7' '0 0.25 0.75' |
        awk -v format="$2" -v no="${NO:-0}" -v yes="${YES:-1}" '{ row = format
            sub(/A/, $2, row); sub(/B/, $3, row); sub(/X/, 70 - NR, row)
            sub(/P/, $3 > 0.5 ? "\001" : "\002", row); sub(/Y/, $1 ? yes : no, row)
            sub(/\001/, yes, row); sub(/\002/, no, row); print row }'
}

@test "the truth and the prediction are found by the words in their names" {
    for header in predicted_label,x,true_label y_hat,x,y_test PredictedClass,x,ActualClass .pred,x,target \
        'Predicted Price,x,Actual Price' price_pred,x,price forecast,x,sales_actual predict,x,ground_truth \
        xgb_prediction,x,y 'Scored Labels,x,class' pred,label,true_label; do
        table "$header" 3,7,1 4,9,2 | nn-regress -q -g bias | is 2
    done
    table predicted_label,true_label dog,cat dog,dog cat,cat | nn-prf -q --positive dog -g n,precision | is '3 0.5'
    table hyp,ref dog,cat dog,dog cat,cat | nn-prf -q --positive dog -g n,precision | is '3 0.5'
    table posts,spam,label,predicted_spam 7,1,0,1 9,0,1,0 | nn-prf -q -g accuracy | is 1
}

@test "a word in the name of another column does not take the place of a better name" {
    table actual_weight,label,prediction,weather_forecast 70,1,3,9 80,2,4,9 | nn-regress -q -g bias | is 2
    table .pred_lower,.pred,.pred_upper,truth 0,3,9,1 0,4,9,2 | nn-regress -q -g bias | is 2
    table price,guess,class 1,3,7 2,4,9 | nn-regress -q -g bias | is 2
    table contest,guess,predator 1,3,9 2,4,9 | nn-regress -q -g bias | is 2
    table price,prediction,actual_area,class 1,3,70,5 4,6,80,6 | nn-regress -q -g bias | is 2
}

@test "predictions at the end of a table are those of the column before, if only that resembles them" {
    table age,size,bought,prediction_label 31,2,yes,yes 45,3,no,yes | nn-prf -q -g accuracy | is 0.5
    table age,size,price,prediction 31,2,100,110 45,3,120,130 | nn-regress -q -g bias | is 10
    table price,size,baseline,prediction 100,2,109,110 120,3,129,130 | nn-regress -q -g bias | is 10
}

@test "a file of truth has the column that the predictions are named for" {
    table PassengerId,Age,Survived,Fare 1,30,1,7 2,40,0,9 >gold
    for name in Survived predicted_survived; do
        table PassengerId,$name 1,1 2,1 | nn-prf -q --truth-file gold -g accuracy | is 0.5
    done
    table PassengerId,Survived 2,0 1,1 | nn-prf -q --truth-file gold --id 1 -g accuracy | is 1
    table id,target,confidence 1,1,0.7 2,1,0.6 | nn-prf -q --truth-file gold -t 3 -g accuracy | is 0.5
}

@test "scores are found by the classes at the ends of their names" {
    check() { scored "$@" | nn-roc -q -g auc,log_loss | is '0.833333 0.597553'; }
    check y_true,proba_0,proba_1 Y,A,B
    check proba_1,proba_0,age,y_test B,A,X,Y
    check age,label,predict,p0,p1 X,Y,P,A,B
    check y,prob_pos,prob_neg Y,B,A
    check y,age,0,1 Y,X,A,B
    check y,age,proba_1 Y,X,B
    check y,age,proba_0 Y,X,A
    NO=no YES=yes check .pred_no,.pred_yes,.row,.pred_class,truth A,B,X,P,Y
    NO=no YES=yes check 'y,confidence(yes),confidence(no)' Y,B,A
    NO=no YES=yes check y,yes_prob,no_prob Y,B,A
    NO=no YES=yes check 'y,no score,yes score' Y,A,B
    NO=False YES=True check y,False,True Y,A,B
    NO=rock YES=mine check pred,obs,mine,rock,rowIndex P,Y,B,A,X
    NO=rock YES=mine check class,age,prob_mine Y,X,B
    scored id,Class_2,Class_1 X,B,A | nn-roc -q --truth-file <(NO=Class_1 YES=Class_2 scored target Y) -g auc | is 0.833333
    table y,age,logit_b,logit_a a,7,-2,3 b,8,1,-4 | nn-roc -q -g auc | is 1
}

@test "one column of scores is found by its words, wherever it stands" {
    for name in score probability predicted_probability risk_score p1 y_pred; do
        scored label,age,$name Y,X,B | nn-roc -q -g auc | is 0.833333
    done
    scored label,marker,p_value Y,B,X | nn-roc -q -g auc | is 0.833333
    scored label,score_0,age Y,B,X | nn-roc -q -g auc | is 0.833333
    scored label,marker,age,sand,clay Y,B,X,A,B | nn-roc -q -g auc | is 0.833333
    NO=ham YES=spam scored label,prob_not_spam Y,A >other
    fails 2 --positive nn-roc other
}

@test "labels are predicted from such scores, unless a column holds them" {
    for header in y,proba_0,proba_1 y,.pred_0,.pred_1; do
        scored $header Y,A,B | nn-prf -q -g accuracy | is 0.6
        scored $header Y,A,B | nn-prf -q --threshold 0.65 -g accuracy | is 0.8
    done
    scored y,answer,proba_0,proba_1 Y,1,A,B | nn-prf -q -g accuracy | is 0.4
    NO=1:no YES=2:yes scored inst,actual,predicted,prediction X,Y,P,B | nn-prf -q -g accuracy | is 0.6
}

@test "the confidence in the predicted class is not taken for a score" {
    { echo label,prediction_label,prediction_score && for _ in 1 2 3; do table 1,1,0.9 0,0,0.8 1,0,0.6; done; } >rows
    fails 1 'confidence in the predicted class' nn-roc rows
}

@test "a column named w:NAME is the weight, unless --weight names another" {
    table 'truth prediction p:0 p:1 w:size fold' '1 1 .2 .8 3 1' '0 1 .4 .6 2 1' '0 0 .9 .1 1 2' >rows
    for command in nn-prf nn-roc nn-regress nn-cluster; do
        says 'weighted by the column "w:size"' $command -g n rows | is 6
        $command -g n --weight fold rows | is 4
    done
    cut -d ' ' -f 1-4 rows >plain
    nn-roc -g n plain rows plain | is 12
    table x,w:n,cluster 0,1,a 1,9,a 5,2,b | nn-cluster --silhouette -g n | is 12
    fails 1 '--weight chooses' nn-regress < <(table truth,prediction,w:a,w:b 1,2,3,4)
}

@test "each target of a line for each is scored by its own classes" {
    table '#truth prediction p:0 p:1 p:no p:yes target' 'yes yes NA NA .2 .8 a' '0 1 .4 .6 NA NA b' 'no yes NA NA .3 .7 a' \
        '1 1 .5 .5 NA NA b' 'no no NA NA .9 .1 a' '0 0 .8 .2 NA NA b' >rows
    grep -v 'b$' rows | cut -d ' ' -f 1,2,5,6 >a
    for command in nn-roc 'nn-prf --summary'; do
        $command --by target rows 2>&1 | grep ^a | cut -f 2- | grep -v classes | is "$($command a | sed '1d;/classes/d')"
    done
    nn-roc --by target -g positive,auc rows 2>&1 | is 'a yes 1' 'b 1 0.5'
    nn-roc -g n,log_loss rows | is '6 0.560843'
    fails 1 missing nn-roc < <(sed 's/.2 .8/.2 NA/' rows)
}

@test "sets of tags are read as nn-predict writes them" {
    printf '#truth\tprediction\tp:any\tp:big\nany|big\tany\t.9\t.4\n""\t""\t.1\t.2\nbig\t""\t.1\t.3\n""\tany\t.6\t.1\n' >rows
    nn-prf --multi-label '|' --zero-division 0 -g n,classes,subset_accuracy,micro_f1 rows 2>&1 | is '4 2 0.25 0.4'
}

@test "true and false match 1 and 0, and our own CSV keeps its classes" {
    table y_true,y_pred True,1 False,0 True,0 FALSE,0 | nn-prf -q -g classes,accuracy,recall | is '2 0.75 0.5'
    NO=False YES=True scored y,proba_0,proba_1 Y,A,B | nn-roc -q -g auc | is 0.833333
    scored y,p:false,p:true Y,A,B | nn-roc -q -g auc | is 0.833333
    NO="'-ve" YES="'+ve" scored truth,prediction,p:-ve,p:+ve Y,P,A,B | nn-roc -q --positive +ve -g auc | is 0.833333
    table truth,prediction +ve,+ve -ve,+ve | nn-confusion --output-format csv | nn-prf -g classes,accuracy | is '2 0.5'
}

@test "among words, classes and groups keep their spelling" {
    table 'truth p:3.1 p:3.10 p:beta zip' '3.1 .8 .1 .1 00501' '3.10 .1 .8 .1 00501' 'beta .1 .1 .8 00501' >rows
    nn-roc --by zip -g classes,auc rows | tr '\t' , | is 00501,3,1
    nn-confusion -q rows | nn-prf -g classes,accuracy | is '3 1'
    nn-prf -q --labels 3.10,3.1,beta -g classes,accuracy rows | is '3 1'
    table 'truth p:0 p:1 p:False p:True target' 'True NA NA .2 .8 a' 'False NA NA .6 .4 a' '0 .3 .7 NA NA b' '1 .5 .5 NA NA b' |
        nn-roc --by target -g positive,auc | is 'a True 1' 'b 1 0'
}

@test "the class may stand before an ending that the scores share" {
    scored y,class_0_prob,class_1_prob Y,A,B | nn-roc -q -g auc | is 0.833333
    NO=no YES=yes scored y,no_prob,yes_prob Y,A,B | nn-roc -q -g auc | is 0.833333
    scored y,proba_0.0,proba_1.0 Y,A,B | nn-roc -q -g auc | is 0.833333
    fails 1 'look like the probabilities' nn-roc < <(scored y,probability_1,probability_2 Y,A,B)
}

@test "row names, and a first column of any name, match the rows of two files" {
    for name in '' sku; do
        table "$name,label" 3,a 2,b 0,a 1,b >truth
        table "$name,prediction" 2,b 0,a 1,b 3,a | says 'matched by them' nn-prf --truth-file truth -g accuracy | is 1
    done
    table ,label 3,a 2,b 0,a 1,b >truth
    table ,prediction 0,a 1,b 2,a 3,a | nn-prf -q --truth-file truth -g accuracy | is 0.75
}
