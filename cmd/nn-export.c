/* nn-export: a model as a header for C and C++. */
#include "export/networks.h"
#include "model/model_read.h"
#include "predict/prediction_table.h"
#include "text/tokens.h"

#include <fnmatch.h>
#include <unistd.h>

enum { EXAMPLE_FIELDS = 8, FRAME_BYTES = 1536 /* of stack, for the runtime's functions */ };

static const char *name = "model";
static struct details details;
static struct model model;
static struct source source = {.model = &model};
static struct buffer top, example, body;

static const struct option options[] = {
    {"name", 0, "NAME", "what each name in the header starts with", .text = &name},
    {0},
};

static const char *parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-export",
        .operands = "[MODEL]",
        .purpose = "Print a model as a header, which a C or C++ program can include.",
        .example = "nn-train iris.txt | nn-export > model.h",
        .main_options = {"name", "interval", "quantile"},
        .groups = {{"Exporting", options}, quantile_options("Exporting", &details.quantiles)},
    };
    struct operands files = options_parse(&command, argc, argv);
    if (fnmatch("[A-Za-z]*", name, 0) || !fnmatch("*[!A-Za-z0-9_]*", name, 0))
        die_usage("--name takes letters, digits and _, with a letter first, not \"%.80s\"", name);
    if (files.count > 1 || (!files.count && isatty(STDIN_FILENO)))
        die_usage("name one model, or pipe one in; cat joins several");
    quantiles_finish(&details.quantiles);
    return files.count ? *files.at : "-";
}

/* Adds an input to the struct and to the steps, and a usual value of it to the example. */
static void add_field(const struct column *column, const char *field)
{
    const char *type = column_type_name(column->type);
    double median = summary_column(&model.summary, column->slot).low[SUMMARY_TAILS - 1];
    bool labelled = column->type == TYPE_CATEGORY && labels_count(column->labels);
    bool renamed = column->name && strcmp(column->name, field) != 0;
    inputs_add_column(&source, column);
    source_code(&body, column->labels ? "    const char *%s; /* " : "    double %s; /* ", field);
    source_text(&body, renamed ? column->name : "", false);
    source_code(&body, "%s%s */\n", renamed ? ": " : "",
                column->type == TYPE_DATE ? "seconds since 1970" : type);
    if (column->slot >= EXAMPLE_FIELDS)
        return;
    source_code(&example, column->labels ? " *     input.%s = \"" : " *     input.%s = %.10g",
                field, isnan(median) ? 0 : median);
    source_text(&example, labelled ? labels_text(column->labels, 0) : "", false);
    buffer_add_text(&example, column->labels ? "\";\n" : ";\n");
}

static void add_inputs(void)
{
    char **fields = source.fields = source_name_fields(&model.schema);
    source_code(&source.steps, "\nstatic const struct @rt_step @rt_steps[] = {\n");
    source_code(&body, "/* A missing value is NAN or NULL. */\nstruct @input {\n");
    for (size_t i = 0; i < model.schema.count; i++) {
        if (model.schema.columns[i].type == TYPE_PAIRS) {
            source_code(&body, "    const struct @pair *pairs;\n    size_t count;\n");
            source_code(&example, " *     struct @pair pairs[] = {{1, 0.5}, {3, 2}};\n"
                                  " *     input.pairs = pairs;\n *     input.count = 2;\n");
        } else if (model.schema.columns[i].role == ROLE_INPUT) {
            add_field(&model.schema.columns[i], fields[model.schema.columns[i].slot]);
        }
    }
    buffer_add_text(&example, model.schema.slots > EXAMPLE_FIELDS ? " *     ...\n" : "");
}

static void add_output_names(size_t targets, size_t width)
{
    struct buffer text = {0};
    source_code(&body, "};\n\nenum { $OUTPUTS = %zu };\n", targets * width);
    source_code(&body, "static const char *const @output_names[$OUTPUTS] = {\n");
    for (const struct output *output = model.outputs; output < model.outputs + targets; output++) {
        struct prediction_table table = prediction_table_new(output, 1, details, 0);
        const char *target = targets > 1 ? output->column->name : "";
        for (size_t i = 0; i < width; i++) {
            source_code(&body, target ? "    \"" : "    \"%zu", output->column->position + 1);
            source_text(&body, target ? target : "", true);
            buffer_add_text(&body, targets > 1 ? ":" : "");
            source_text(&body, prediction_name(&table, i + !!output->classes.count, &text), true);
            buffer_add_text(&body, "\",\n");
        }
    }
    source_code(&body, "};\n\n/* The rest is private, except @predict at the end. */\n\n");
}

/* Ends the steps with the function that runs them. Returns its bytes of stack. */
static size_t add_function(void)
{
    bool pairs = model.schema.columns[model.schema.count - 1].type == TYPE_PAIRS;
    size_t seen = source.tokens / 32 + 1, entries = source.entries + source.neurons;
    source_code(
        &source.steps,
        "};\n\nstatic inline void @predict(const struct @input *input, double output[$OUTPUTS])\n"
        "{\n    double values[%zu] = {0};\n    float sums[%zu] = {0}, y[%zu];\n"
        "    uint32_t seen[%zu] = {0};\n    struct @rt_entry entries[%zu];\n"
        "    struct @rt_row row = {(const char *)input, %s,\n"
        "        values, sums, y, seen, entries, 0, false};\n"
        "    for (size_t i = 0; i < sizeof @rt_steps / sizeof *@rt_steps; i++)\n"
        "        @rt_steps[i].run(&@rt_steps[i], &row);\n"
        "    for (size_t i = 0; i < $OUTPUTS; i++)\n"
        "        output[i] = row.overflowed ? (double)NAN : values[%zu + i];\n"
        "    (void)@output_names;\n}\n\n#endif\n",
        source.values, source.neurons, source.neurons, seen, entries,
        pairs ? "input->pairs, input->count" : "NULL, 0", source.spare + 2);
    return 8 * (source.values + source.neurons + entries) + 4 * seen + FRAME_BYTES;
}

/* The guard differs between models, so that the compiler refuses two of one name. */
static void add_top(size_t stack, unsigned guard)
{
    source_code(&top, "/* A model for C99 and C++, written by nn-export " NN_VERSION ".\n *");
    char *comments = buffer_text(&model.origin.comments);
    for (char *line = strtok(comments, "\n"); line; line = strtok(NULL, "\n")) {
        line += strspn(line, "# ");
        if (model.origin.breaks_rules && !strncmp(line, "rule:", strlen("rule:")))
            continue;
        buffer_add_text(&top, "\n * ");
        source_text(&top, line, false);
    }
    source_code(&top, "\n *\n *     struct @input input;\n *     double output[$OUTPUTS];\n");
    buffer_add_text(&top, buffer_text(&example));
    source_code(&top,
                " *     @predict(&input, output);\n *\n"
                " * A call needs at most %zu bytes of stack, and writes no other memory.\n"
                " * Link with -lm. Do not compile with -ffast-math. */\n"
                "#ifndef $H_%08X\n#define $H_%08X\n\n#include <math.h>\n#include <stdbool.h>\n"
                "#include <stddef.h>\n#include <stdint.h>\n#include <string.h>\n\n",
                stack, guard, guard);
}

int main(int argc, char **argv)
{
    model = model_read(parse_options(argc, argv));
    predictor_check(&model, details);
    size_t classes = model.outputs->classes.count, targets = model.schema.target_count;
    source.width = classes ? classes : predictor_first_detail(details);
    source.spare = model.schema.slots;
    source.values = source.spare + 2 + targets * source.width;

    add_inputs();
    add_output_names(targets, source.width);
    networks_add(&source, &details.quantiles);
    size_t stack = add_function();
    source_add_parts(&source, &body, source_parts);
    buffer_add_text(&body, buffer_text(&source.tables));
    buffer_add_text(&body, buffer_text(&source.steps));
    add_top(stack, tokens_hash(body.data, body.length));
    source_print(&top, name);
    source_print(&body, name);
}
