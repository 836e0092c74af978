/* C source that is being written: steps, their tables, and the parts of the runtime that they use.
 * Before a letter, @ stands for the model's name and _, and $ for the same in capitals.
 *
 * The runtime is text/tokens.h and export/runtime_*.h. It must be valid C99 and C++, and each of
 * its names starts with rt_, tokens_ or model_. The build cuts it into parts, one for each
 * definition. A part is known by the first name that it defines. */
#ifndef EXPORT_SOURCE_H
#define EXPORT_SOURCE_H

#include "base/memory.h"
#include "base/message.h"
#include "model/model.h"

extern const struct source_part {
    const char *name, *text; /* NULL after the last */
} source_parts[];

struct source {
    const struct model *model;
    char **fields; /* their names, by slot */
    size_t spare;  /* a row's values are the slots, two spare ones, the outputs, and any others */
    size_t width;  /* the outputs of a target: its scores, or its prediction and its quantiles */
    size_t values, neurons, entries, tokens; /* the room that a row needs */
    struct buffer settings, weights;         /* doubles, for the next step */
    struct buffer tables, steps;
    struct dict arrays[3]; /* the tables of each type */
};

/* As in struct rt_step. If it `reads`, `other` is the offset of its slot's field. */
struct source_step {
    size_t slot, other, first, count, width;
    bool reads;
};

/* Adds a step that calls rt_FUNCTION. It takes the settings, and if it has a width the weights. */
void source_step(struct source *source, const char *function, struct source_step step);

#define ADD_STEP(source, function, ...)                                                            \
    source_step(source, function, (struct source_step){__VA_ARGS__})
#define ADD_DOUBLES(list, ...)                                                                     \
    buffer_add(list, (char *)(double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))
#define ADD_SETTINGS(source, ...) ADD_DOUBLES(&(source)->settings, __VA_ARGS__)

PRINTF_LIKE(2) void source_code(struct buffer *out, const char *format, ...);

/* Adds users' text, escaped for the inside of a string literal, or else of a comment. */
void source_text(struct buffer *out, const char *text, bool literal);

/* A new array of a name for each slot. They are distinct, and valid in C and C++. */
char **source_name_fields(const struct schema *schema);

/* Adds the parts of the runtime, from this one on, that the steps need. */
void source_add_parts(struct source *source, struct buffer *out, const struct source_part *part);

/* Prints the code, with the model's name in it. */
void source_print(struct buffer *code, const char *name);

#endif
