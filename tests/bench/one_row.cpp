// Makes 100,000 predictions, one row at a time, for the first rows of the houses on stdin, and
// prints their R². The model is our exported header, or with -DCATBOOST CatBoost's exported C++.
#include <cstdio>
#include <cstring>
#include <vector>

enum { INPUTS = 8, ROWS = 5000, CALLS = 100000 };

#ifdef CATBOOST
#include "trees.cpp"
using Row = std::vector<float>;

static double predict(const Row &row)
{
    return ApplyCatboostModel(row);
}
#else
#include "model.h"
using Row = std::vector<double>;

static double predict(const Row &row)
{
    model_input input;
    double output[MODEL_OUTPUTS];
    static_assert(sizeof input == sizeof(double[INPUTS]), "each input is a number");
    std::memcpy(&input, row.data(), sizeof input);
    model_predict(&input, output);
    return *output;
}
#endif

int main()
{
    std::vector<Row> rows(ROWS, Row(INPUTS));
    std::vector<double> truths(ROWS);
    for (int i = 0; i < ROWS * (INPUTS + 1); i++) {
        double value;
        if (std::scanf("%lf", &value) != 1)
            return 1;
        if (i % (INPUTS + 1) < INPUTS)
            rows[i / (INPUTS + 1)][i % (INPUTS + 1)] = value;
        else
            truths[i / (INPUTS + 1)] = value;
    }
    double errors = 0, sum = 0, squares = 0;
    for (int i = 0; i < CALLS; i++) {
        double truth = truths[i % ROWS], error = predict(rows[i % ROWS]) - truth;
        errors += error * error;
        sum += truth;
        squares += truth * truth;
    }
    std::printf("%.6f\n", 1 - errors / (squares - sum * sum / CALLS));
}
