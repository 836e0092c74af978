# nn-predict -m MODEL TABLE | gnuplot -c regression.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("regression.gp")]
load here."setup.gp"

eval start_picture
set title "Predicted against true values"
set xlabel "truth"
set ylabel "prediction"
set key top left
plot $rows using 1:2 with points pointtype 6 notitle, \
    x linecolor "black" dashtype 2 title "perfect"
