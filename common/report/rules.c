#include "report/rules.h"

#include "base/memory.h"
#include "base/sort.h"
#include "predict/predictor.h"
#include "table/columns.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

/* Of the correlation between a column and the errors that it leaves: in standard errors, and as it
 * is. */
#define MIN_EVIDENCE 4
#define MIN_CORRELATION 0.05

static const char *option_of(int rule)
{
    return rule > 0 ? "--increasing" : "--decreasing";
}

static void bind_rule(signed char *rules, const struct binder *binder, const char *specs,
                      signed char rule)
{
    size_t count, *columns = columns_many(binder->table, option_of(rule), specs, &count);
    for (size_t i = 0; i < count; i++) {
        const struct bound_column *input = binder->inputs;
        while (input < binder->targets && input->at != columns[i])
            input++;
        if (input == binder->targets)
            die_usage("%s: %s is not an input", option_of(rule),
                      table_column_title(binder->table, columns[i]));
        signed char *own = &rules[input->column - binder->schema->columns];
        if (*own == -rule)
            die_usage("%s cannot be both increasing and decreasing", column_title(input->column));
        *own = rule;
    }
    free(columns);
}

void rules_bind(struct train_request *request, const struct binder *binder)
{
    if (request->rules || (!request->increasing && !request->decreasing))
        return;
    request->rules = allocate(binder->schema->count, sizeof *request->rules);
    bind_rule(request->rules, binder, request->increasing, 1);
    bind_rule(request->rules, binder, request->decreasing, -1);
}

int rules_of_column(const struct model *model, size_t column)
{
    int sum = 0;
    assert(model->committee_count > 0);
    for (size_t c = 0; c < model->committee_count; c++) {
        const struct encoder *encoder = &model->committees[c].encoder;
        for (size_t i = 0; i < encoder->count; i++)
            sum += encoder->features[i].column == column ? encoder->features[i].rule : 0;
    }
    return sum / (int)model->committee_count;
}

void rules_check(const struct plan *plan)
{
    const struct model *model = &plan->model;
    const struct train_request *request = plan->request;
    if (!request->rules)
        return;
    if (model->outputs->classes.count > 2 || model->outputs->column->bags)
        die_usage("--increasing and --decreasing need a target that is a number or has two "
                  "classes; more classes and tags have no order");
    if (request->act && !activation_is_monotone(request->act))
        die_usage("--act %s both falls and rises, so its networks cannot obey a rule; use relu",
                  request->act->name);
    for (size_t i = 0; i < model->schema.count; i++) {
        const struct column *column = &model->schema.columns[i];
        int rule = (int)request->rules[i];
        if (rule && (column->type != TYPE_NUMBER || column->role != ROLE_INPUT))
            die_usage("%s needs an input of numbers, but %s is not one; --describe shows its type",
                      option_of(rule), column_title(column));
        if (rule && rules_of_column(model, i) != rule)
            die_usage("%s: --init keeps the model's rules, and it has no such rule for %s; train a "
                      "new model",
                      option_of(rule), column_title(column));
    }
}

/* Of the ranks of a column with errors[rows], over the rows that have both. */
static double correlate(struct subset rows, const struct column *column, const double *errors,
                        double *count)
{
    uint64_t *keys = allocate(rows.count, sizeof *keys);
    for (size_t i = 0; i < rows.count; i++) {
        double value = dataset_value(rows.dataset, rows.rows[i], column);
        keys[i] = isnan(value) || isnan(errors[i]) ? UINT64_MAX : sort_key(value);
    }
    uint32_t *order = sort_order(keys, rows.count);
    double n = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t i = 0, rank = 0; i < rows.count && keys[i] != UINT64_MAX; i++) {
        rank = keys[i] == keys[rank] ? rank : i;
        n++;
        x += (double)rank;
        y += errors[order[i]];
        xx += (double)rank * (double)rank;
        xy += (double)rank * errors[order[i]];
        yy += errors[order[i]] * errors[order[i]];
    }
    free(keys);
    free(order);
    *count = n;
    return (n * xy - x * y) / sqrt((n * xx - x * x) * (n * yy - y * y));
}

/* Where a rule holds the model back, the errors move with the column against that rule. */
static void warn_of_contradictions(const struct model *model, struct subset rows,
                                   const double *results, size_t target)
{
    const struct output *output = &model->outputs[target];
    double *errors = allocate(rows.count, sizeof *errors), count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const double *result =
            results + (i * model->schema.target_count + target) * model_result_width(model);
        double truth = subset_target(rows, i, target);
        errors[i] = isnan(truth) ? NAN : output_error(output, result, truth, 1);
    }
    for (size_t i = 0; i < model->schema.count; i++) {
        int rule = rules_of_column(model, i);
        double against =
            rule ? -rule * correlate(rows, &model->schema.columns[i], errors, &count) : 0;
        char name[160];
        if (!(against > MIN_CORRELATION && against * sqrt(count) > MIN_EVIDENCE))
            continue;
        if (output->classes.count)
            snprintf(name, sizeof name, "the share of \"%.80s\"",
                     labels_text(output->classes.labels, output->classes.ids[1]));
        else
            snprintf(name, sizeof name, "%s", column_title(output->column));
        warning("the model obeys %s for %s, but in the training rows %s clearly goes the other way",
                option_of(rule), column_title(&model->schema.columns[i]), name);
    }
    free(errors);
}

void rules_report(const struct plan *plan)
{
    const struct model *model = &plan->model;
    bool has_rules = false;
    for (size_t i = 0; i < model->committees->encoder.count; i++)
        has_rules |= model->committees->encoder.features[i].rule != 0;
    if (!has_rules)
        return;
    struct subset rows = stats_draw_sample(plan->holdout.rows);
    double *results = predictor_run_all(model, (struct details){DETAIL_SCORES}, rows);
    for (size_t t = 0; t < model->schema.target_count; t++) {
        const struct vocabulary *classes = &model->outputs[t].classes;
        if (classes->count)
            note("the rules hold for the probability of \"%.80s\" in %s",
                 labels_text(classes->labels, classes->ids[1]),
                 column_title(model->outputs[t].column));
        warn_of_contradictions(model, rows, results, t);
    }
    free(results);
    free(rows.rows);
}
