# { echo x; seq -4 0.05 4; } | nn-act --append tanh | nn-act -c x --append relu |
#     gnuplot -c activations.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("activations.gp")]
load here."setup.gp"

columns = 1
do for [i = 1:strlen($table[1])] { columns = columns + ($table[1][i:i] eq "\t") }

set title "Activation functions"
set xlabel "x"
set key top left
set zeroaxis
plot for [i = 2:columns] $table using 1:i with lines linewidth 2 title field($table[1], i)
