/* The lookups of a row: two knots for each number, and one for each category that is not blank. */
#include "made.h"

enum { ROWS = 130, COLUMNS = 7, LABELS = 5 };

/* Categories stand before, between and after the numbers. */
static const bool is_category[COLUMNS] = {true, false, false, true, true, false, true};

static struct subset make_rows(void)
{
    FILE *file = start_table("a,u,v,b,c,w,d,y");
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t column = 0; column < COLUMNS; column++)
            if (!is_category[column])
                fprintf(file, "%.4f,", normal());
            else if (roll(4))
                fprintf(file, "label%d,", roll(LABELS));
            else
                fprintf(file, ",");
        fprintf(file, "%.4f\n", normal());
    }
    return end_table(file);
}

/* They must come in the order of the features, because that is the order of their sum. */
static void check_row(const struct encoder *encoder, struct subset rows, size_t row,
                      const struct sparse_row *lookups)
{
    const struct sparse_entry *entry = lookups->entries;
    for (size_t f = 0; f < encoder->count; f++) {
        const struct feature *feature = &encoder->features[f];
        if (feature->place != LOOKUPS || isnan(input_of(rows, row, feature->column)))
            continue;
        EXPECT(entry->index >= feature->first && entry->index < feature->first + feature->width);
        if (is_category[feature->column]) {
            EXPECT(entry++->value == 1);
            continue;
        }
        EXPECT(entry[1].index == entry->index + 1);
        EXPECT_EQUAL(entry->value + entry[1].value, feature->scaler.ramps.height);
        entry += 2;
    }
    EXPECT(entry == lookups->entries + lookups->count);
}

int main(int argc, char **argv)
{
    static struct sparse_row lookups[ROWS];
    struct grid_row inputs[ROWS];
    seed_dice(argc, argv);
    struct subset rows = make_rows();
    struct encoder encoder = encoder_fit(
        rows, &(struct encoder_config){.method = SCALE_ROBUST, .bins = 8, .lookups = true});
    EXPECT(encoder.inputs.embeddings[LOOKUPS].per_row == 4 + 2 * 3);
    size_t stride = encoder.inputs.fan_in + GEMM_PAD;
    struct layer_input encoded = {{allocate(ROWS * stride, sizeof(float)), stride}, {lookups}};
    for (size_t row = 0; row < ROWS; row++)
        inputs[row] = grid_row(&rows.dataset->inputs, rows.rows[row]);
    encoder_apply(&encoder, rows.dataset->schema.columns, inputs, ROWS, &encoded, 0);
    for (size_t row = 0; row < ROWS; row++)
        check_row(&encoder, rows, row, &lookups[row]);
    free(encoded.dense.values);
}
