# { echo x; seq -4 0.05 4; } | nn-act --append sigmoid,tanh,relu |
#     gnuplot -c activations.gp [PICTURE]
# Each function against its input.
picture = ARG1
here = ARG0[1:strlen(ARG0) - strlen("activations.gp")]
load here."setup.gp"

if (!has_header && columns > 2) {
    exit error "the curves have no names: give nn-act a header, as in { echo x; seq -4 0.1 4; }"
}

# nn-act calls a result FUNCTION:COLUMN.
function_name(name) = name[1:strstrt(name.":", ":") - 1]

eval start_picture
set title "Activation functions"
set xlabel has_header ? names[1] : "x"
set ylabel "output"
set key top left Left reverse
if (!has_header) { unset key }
set zeroaxis
plot for [i = 2:columns] $rows using 1:i with lines linewidth 2 title function_name(names[i])
