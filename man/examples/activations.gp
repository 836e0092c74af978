# { echo x; seq -4 0.05 4; } | nn-act --append sigmoid,tanh,relu |
#     gnuplot -c activations.gp [PICTURE]
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("activations.gp")]
load here."setup.gp"

eval start_picture
set title "Activation functions"
set xlabel has_header ? names[1] : "x"
set key top left Left reverse
set zeroaxis
plot for [i = 2:columns] $rows using 1:i with lines linewidth 2 title names[i]
