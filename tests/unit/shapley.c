/* Sampled Shapley values come nearer to the exact ones as the orders grow. */
#include "explain/shapley.h"
#include "check.h"
#include "feature/encoder_fit.h"
#include "plan/plan.h"

enum { ROWS = 4, INPUTS = 9 };

static double worst_miss(const double *values, const double *exact)
{
    double worst = 0;
    for (size_t row = 0; row < ROWS; row++) {
        size_t first = row * (SHAPLEY_FIRST_INPUT + INPUTS) + SHAPLEY_FIRST_INPUT;
        for (size_t i = first; i < first + INPUTS; i++)
            worst = fmax(worst, fabs(values[i] - exact[i]));
    }
    return worst;
}

int main(void)
{
    static const size_t hidden[] = {8};
    static struct column columns[INPUTS + 1] = {
        [INPUTS] = {.role = ROLE_TARGET, .position = INPUTS}};
    static double targets[ROWS] = {-1, 1, -1, 1};
    static struct dataset dataset = {
        .schema = {.columns = columns, .count = INPUTS + 1, .width = INPUTS + 1, .slots = INPUTS},
        .targets = targets,
        .rows = ROWS};
    struct random random = {9};
    dataset.inputs = grid_empty(INPUTS);
    for (size_t i = 0; i < INPUTS; i++)
        columns[i] = (struct column){.role = ROLE_INPUT, .slot = i, .position = i};
    for (size_t row = 0; row < ROWS; row++) {
        double values[INPUTS];
        for (size_t i = 0; i < INPUTS; i++)
            values[i] = 4 * random_uniform(&random) - 2;
        grid_add(&dataset.inputs, values);
    }

    struct subset rows = dataset_all(&dataset);
    schema_add_target(&dataset.schema, INPUTS);
    struct train_request request = request_empty();
    struct plan plan = plan_start(&request, rows);
    struct committee committee = {.encoder =
                                      encoder_fit(rows, &(struct encoder_config){SCALE_NONE})};
    committee_add_head(&committee, plan_head(&plan, LOSS_SQUARED));
    plan_add(&plan, committee, (struct architecture){hidden, 1, activation_find("tanh"), 1, 12, 12},
             1);
    struct model model = plan.model;
    model_complete(&model);

    struct subject subject = subject_new(&model, &model.schema);
    subject.seed = 1;
    struct shapley_config config = {.background = rows, .positive = NOT_FOUND};
    double *exact = shapley_values(&subject, rows, &config), before = INFINITY;
    for (config.orders = 2; config.orders <= 20000; config.orders *= 100) {
        double *sampled = shapley_values(&subject, rows, &config),
               miss = worst_miss(sampled, exact);
        CHECK(miss > 0 && miss < before / 3, "%zu orders miss by %g, after %g", config.orders, miss,
              before);
        before = miss;
        free(sampled);
    }
    CHECK(before < 0.003, "the most orders miss by %g", before);
    free(exact);
}
