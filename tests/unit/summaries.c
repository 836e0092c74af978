/* What a model knows of its columns, and how that is joined with what another model knows. */
#include "made.h"
#include "model/spelling.h"
#include "model/summary_file.h"

static const struct column number = {.role = ROLE_INPUT}, date = {.type = TYPE_DATE};

/* Values from 0 to 100, whose upper tail is long. */
static const struct column_summary skewed = {
    .rows = 59, .sampled = 59, .low = {0, 1, 2, 3, 4}, .high = {100, 50, 16, 8, 4}};

static struct summary summary_of(struct column_summary column)
{
    struct summary summary = {0};
    summary_add_column(&summary, 0, column);
    return summary;
}

static void expect_fences(struct fences got, double low, double high)
{
    EXPECT_NEAR(got.low, low, 1e-3);
    EXPECT_NEAR(got.high, high, 1e-3);
}

/* The tails have the lengths 2 and 8, and a fence is twice so many ranges away. The 59 values add
 * half of that. */
static void check_fences(void)
{
    struct summary summary = summary_of(skewed);
    expect_fences(summary_fences(&summary, &number), -600, 100 + 2400);
    expect_fences(summary_inner_fences(&summary, &number), 2 - 140, 16 + 140);
    double year = 366.0 * SECONDS_PER_DAY;
    expect_fences(summary_fences(&summary, &date), -6 * year, 100 + 24 * year);
    EXPECT_EQUAL(summary_negative_limit(&summary, &number), -4);
    EXPECT(isinf(summary_negative_limit(&summary, &date)));

    summary.columns->shares[SHARE_ZERO] = 0.5;
    expect_fences(summary_inner_fences(&summary, &number), -160, 16 + 160);
    EXPECT_EQUAL(summary_negative_limit(&summary, &number), -0.04);
    summary_add_column(&summary, 3, skewed); /* among four columns, they add twice as much */
    expect_fences(summary_fences(&summary, &number), -800, 100 + 3200);
    EXPECT(summary_column(&summary, 1).rows == 0 && isnan(*summary_column(&summary, 1).low));

    struct column_summary constant = summary_of_range(59, -10, -10);
    summary = summary_of(constant);
    EXPECT(isinf(summary_fences(&summary, &number).high));
    summary.columns->range_only = false;
    expect_fences(summary_inner_fences(&summary, &number), -10 - 45, -10 + 45);
    EXPECT(isinf(summary_negative_limit(&summary, &number)));

    summary = summary_of((struct column_summary){
        59, {[SHARE_ZERO] = 0.5}, {-100, -50, -16, -8, -4}, {0, -1, -2, -3, -4}, 59});
    expect_fences(summary_inner_fences(&summary, &number), -16 - 160, 160);
}

static void check_joined_summaries(void)
{
    struct column_summary other = {80, {0.25}, {-1, 2, 3, 4, 5}, {60, 60, 9, 7, 5}, 70};
    struct summary summary = summary_of(skewed), earlier = summary_of(other);
    summary_include(&summary, &earlier);
    summary_add_column(&summary, 0, summary_of_range(0, NAN, NAN));
    struct column_summary both = summary_column(&summary, 0);
    EXPECT(both.rows == 80 && both.sampled == 70 && *both.shares == 0.25 && !both.range_only);
    EXPECT(both.low[0] == -1 && both.low[1] == 1 && both.high[0] == 100 && both.high[1] == 60);
    summary_add_column(&summary, 0, summary_of_range(9, NAN, NAN));
    EXPECT(!summary.columns->range_only);
    summary_add_column(&summary, 0, summary_of_range(9, 0, 1));
    summary_add_column(&summary, 0, skewed);
    EXPECT(summary.columns->range_only);

    summary_add_prediction(summary_add_target(&summary, 1), 2, (struct prediction_summary){1, 2});
    summary_add_prediction(summary_add_target(&summary, 1), 2, (struct prediction_summary){3, 6});
    struct prediction_summary mean = summary_prediction(&summary, 1, 2);
    EXPECT(mean.mean == 2 && mean.deviation == 4 && summary_prediction(&summary, 1, 0).mean == 0);
    EXPECT(isnan(summary_prediction(&summary, 1, 3).mean));
    EXPECT(isnan(summary_prediction(&summary, 0, 0).mean));
}

static void check_decimals(void)
{
    struct summary summary = summary_of(skewed);
    EXPECT(summary_has_decimals(&summary, &number));
    *summary.columns->high = 900;
    EXPECT(!summary_has_decimals(&summary, &number));
    summary.columns->high[1] = 50.5;
    EXPECT(summary_has_decimals(&summary, &number));

    const struct column target = {.role = ROLE_TARGET};
    summary_add_prediction(summary_add_target(&summary, 0), 0, (struct prediction_summary){90, 99});
    EXPECT(summary_has_decimals(&summary, &target));
    summary.targets->predictions->deviation = 200;
    EXPECT(!summary_has_decimals(&summary, &target));
}

static struct lexer open_text(struct buffer *text)
{
    struct lexer lexer = {0};
    FILE *file = fopen("line.txt", "w");
    CHECK(file, "cannot write a line");
    fprintf(file, "start %s\nend\n", buffer_text(text));
    fclose(file);
    lexer_open(&lexer, "line.txt");
    EXPECT(lexer_try_line(&lexer) && lexer_take(&lexer, "start"));
    return lexer;
}

static void check_stored_summary(struct column_summary column)
{
    struct buffer text = {0};
    struct summary summary = summary_of(column);
    summary_write(&summary, &number, &text);
    struct lexer lexer = open_text(&text);
    struct column_summary back = summary_read_input(&lexer);
    EXPECT(back.rows == column.rows && back.sampled == column.sampled);
    EXPECT(back.range_only == column.range_only && !lexer_has_word(&lexer));
    for (size_t i = 0; i < SUMMARY_TAILS; i++)
        EXPECT(back.low[i] == column.low[i] && back.high[i] == column.high[i]);
    for (size_t i = 0; i < SHARE_COUNT; i++)
        EXPECT(back.shares[i] == column.shares[i]);
}

/* Each model's words are joined to a column, which is then written with these words. */
static void check_spelling(const char *first, const char *second, const char *joined)
{
    struct column column = {0};
    const char *words[] = {first, second};
    for (size_t i = 0; i < COUNT(words); i++) {
        struct buffer text = {0};
        buffer_add_text(&text, words[i]);
        struct lexer lexer = open_text(&text);
        spelling_join(&column, spelling_read(&lexer, MODEL_FORMAT), &lexer);
        EXPECT(!lexer_has_word(&lexer));
    }
    struct buffer out = {0};
    spelling_write(&column, &out);
    out.length -= out.length > 0; /* the space after the last word */
    CHECK(!strcmp(buffer_text(&out), joined), "got \"%s\", not \"%s\"", out.data, joined);
}

static void check_spellings(void)
{
    static const char *const alone[] = {
        "unit kg",    "duration",     "literal", "verbatim",    "format %d format %m",
        "factors",    "binary",       "utc",     "local -3600", "filler -999 filler 9999",
        "year-first", "century 1950", "",
    };
    for (size_t i = 0; i < COUNT(alone); i++) {
        check_spelling(alone[i], "", alone[i]);
        check_spelling("", alone[i], alone[i]);
        check_spelling(alone[i], alone[i], alone[i]);
    }
    check_spelling("as-format 2", "as-format 3", "as-format 3");
    check_spelling("separator ;", "separator ;", "separator ;");
    check_spelling("century 1950 local 60", "century 1930 local 120", "century 1950 local 60");
}

int main(void)
{
    check_fences();
    check_joined_summaries();
    check_decimals();
    struct column_summary shared = skewed;
    shared.sampled = 40;
    memcpy(shared.shares, (double[]){0.5, 0.25, 0.125, 0.75}, sizeof shared.shares);
    check_stored_summary(shared);
    check_stored_summary(summary_of_range(7, -1, 2));
    check_spellings();
}
