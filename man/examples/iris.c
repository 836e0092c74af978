/* Prints the probability of each species for the four measures of one iris.
 *
 *     nn-train iris.txt | nn-export > model.h
 *     cc -O2 iris.c -lm -o iris
 *     ./iris 6.1 2.8 4.7 1.2
 */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: iris SEPAL_LENGTH SEPAL_WIDTH PETAL_LENGTH PETAL_WIDTH\n", stderr);
        return 2;
    }
    struct model_input input = {.sepal_length = strtod(argv[1], NULL),
                                .sepal_width = strtod(argv[2], NULL),
                                .petal_length = strtod(argv[3], NULL),
                                .petal_width = strtod(argv[4], NULL)};
    double output[MODEL_OUTPUTS];
    model_predict(&input, output);
    for (int i = 0; i < MODEL_OUTPUTS; i++)
        printf("%-13s %.2f\n", model_output_names[i], output[i]);
    return 0;
}
