#include "explain/contributions.h"

#include "base/progress.h"
#include "base/sort.h"
#include "explain/shapley.h"

#include <stdlib.h>

enum { MIN_BACKGROUND = 24, DEFAULT_BACKGROUND = 256, MAX_ROW_PREDICTIONS = 1 << 18 };
enum { ALWAYS_EXACT = 5 /* inputs */, CHUNK_ROWS = 1024 };

#define MAX_BASE_SHIFT 0.5 /* in standard deviations of the predictions in training */

enum { FEW_ROWS = 10, MAX_CHECKED_ROWS = 1024 };

/* Contributions lead from the background's mean to a row. From flagged rows to one of them, they do
 * not say why it was flagged. Returns whether it warned. */
static bool warn_of_odd_background(const struct subject *subject, struct subset all)
{
    const struct model *model = subject->model;
    struct subject sampler = {.seed = subject->seed, .sample = MAX_CHECKED_ROWS};
    struct subset rows = subject_sample(&sampler, all, 0, "");
    const struct vocabulary *classes = &subject_output(subject)->classes;
    size_t width = model_result_width(model);
    double *results = subject_predict(subject, rows);
    bool odd = false;
    for (size_t c = width > 1; c < width && !odd; c++) {
        size_t id = c ? classes->ids[c - 1] : 0;
        struct prediction_summary trained =
            summary_prediction(&model->summary, subject->target, id);
        double mean = 0;
        for (size_t i = 0; i < rows.count; i++)
            mean += results[i * width + c] / (double)rows.count;
        odd = fabs(mean - trained.mean) > MAX_BASE_SHIFT * trained.deviation;
        if (odd)
            warning("the mean %s%.80s is %.4g in the background, but was %.4g in training; to "
                    "compare with ordinary rows, give --background with a table of them",
                    !c                              ? "prediction"
                    : model->outputs->probabilities ? "p:"
                                                    : "score:",
                    c ? labels_text(classes->labels, id) : "", mean, trained.mean);
    }
    free(results);
    free(rows.rows);
    return odd;
}

static void check_background(const struct subject *subject, struct subset rows, bool given)
{
    if (!given && rows.count == 1)
        die_usage("--per-row compares a row with other rows, and there are none; give --background "
                  "with a table of ordinary rows, such as the training table");
    if (!warn_of_odd_background(subject, rows) && !given && rows.count < FEW_ROWS)
        warning("the %zu rows are compared only with each other; to compare with ordinary rows, "
                "give --background with a table of them",
                rows.count);
}

/* As many background rows, and then as many orders, as a few seconds allow. */
static struct shapley_config plan_shapley(const struct subject *subject,
                                          const struct dataset *table,
                                          struct contributions_config config)
{
    size_t budget = (size_t)MIN(subject_budget(subject) / (double)table->rows, MAX_ROW_PREDICTIONS);
    size_t inputs = subject->input_count, rows = MAX(budget / inputs, MIN_BACKGROUND);
    rows = config.background ? MAX(rows, DEFAULT_BACKGROUND) : MIN(rows, DEFAULT_BACKGROUND);
    struct subset all = dataset_all(config.background ? config.background : table);
    check_background(subject, all, config.background);
    struct shapley_config shapley = {subject_sample(subject, all, rows, "the background is"),
                                     .positive = config.positive};
    size_t each = budget / shapley.background.count;
    if (inputs > ALWAYS_EXACT && (inputs > SHAPLEY_MAX_EXACT || (size_t)1 << inputs > each))
        shapley.orders = each < 2 * inputs ? 1 : each / inputs / 2 * 2;
    free(all.rows);
    return shapley;
}

/* One row's lines. */
struct lines {
    const struct subject *subject;
    const struct contributions_config *config;
    size_t row;
    struct writer *out;
};

static void end_line(const struct lines *lines)
{
    if (lines->config->kept->rows)
        row_text_copy(lines->config->kept, lines->row + 1, lines->out);
    subject_end_row(lines->subject, lines->out);
}

/* A line for no single column. Its value is the class that is explained. */
static void write_total(const struct lines *lines, const char *name, double class, double total)
{
    writer_count(lines->out, (double)lines->row + 1);
    writer_word(lines->out, name);
    prediction_write_class(subject_output(lines->subject), class, lines->out);
    prediction_write_number(subject_output(lines->subject), total + 0.0, lines->out);
    end_line(lines);
}

static void write_input(const struct lines *lines, const struct dataset *table, size_t input,
                        double contribution)
{
    const struct column *column = lines->subject->inputs[input].column;
    const struct row_text *fields = lines->config->fields;
    writer_count(lines->out, (double)lines->row + 1);
    writer_column_name(lines->out, column->name, column->position);
    if (fields->rows)
        row_text_copy(fields, lines->row * lines->subject->input_count + input, lines->out);
    else
        input_write_value(column, dataset_value(table, lines->row, column), lines->out);
    writer_number(lines->out, contribution + 0.0);
    end_line(lines);
}

/* A new array of the inputs, the largest contribution first. */
static uint32_t *by_size(const double *contributions, size_t count)
{
    uint64_t *keys = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = sort_key(-fabs(contributions[i]));
    uint32_t *order = sort_order(keys, count);
    free(keys);
    return order;
}

static void write_row(const struct lines *lines, const struct dataset *table, const double *values)
{
    const double *contributions = values + SHAPLEY_FIRST_INPUT;
    size_t inputs = lines->subject->input_count, listed = 0;
    uint32_t *order = by_size(contributions, inputs);
    double rest = 0;
    write_total(lines, "[base]", values[SHAPLEY_CLASS], values[SHAPLEY_BASE]);
    for (size_t i = 0; i < inputs; i++) {
        double contribution = contributions[order[i]];
        bool has_sign = !lines->config->sign || lines->config->sign * contribution > 0;
        if (has_sign && listed < lines->config->top) {
            write_input(lines, table, order[i], contribution);
            listed++;
        } else {
            rest += contribution;
        }
    }
    if (listed < inputs)
        write_total(lines, "[other]", NAN, rest);
    writer_relieve(lines->out);
    free(order);
}

void contributions_write(const struct subject *subject, const struct dataset *table,
                         struct contributions_config config, struct writer *out)
{
    struct shapley_config shapley = plan_shapley(subject, table, config);
    struct subset all = dataset_all(table);
    size_t width = SHAPLEY_FIRST_INPUT + subject->input_count;
    if (subject->target == 0) {
        writer_word(out, "row\tcolumn\tvalue\tcontribution");
        if (config.kept->rows)
            row_text_copy(config.kept, 0, out);
        subject_end_header(subject, out);
    }
    progress_start("explaining", (double)all.count);
    for (size_t first = 0; first < all.count; first += CHUNK_ROWS) {
        struct subset chunk = {table, all.rows + first, MIN(CHUNK_ROWS, all.count - first)};
        double *values = shapley_values(subject, chunk, &shapley);
        for (size_t i = 0; i < chunk.count; i++)
            write_row(&(struct lines){subject, &config, first + i, out}, table, values + i * width);
        free(values);
    }
    progress_end();
    free(all.rows);
    free(shapley.background.rows);
}
