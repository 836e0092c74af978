#include "eval/result.h"

#include <stdarg.h>
#include <stdio.h>

double result_value(const struct result *result, const struct measure *measure)
{
    if (measure->kind == POSITIVE_CLASS)
        return NAN;
    return result->predictions->evaluator->apply(measure->formula, result->analysis);
}

void result_start_row(const struct result *result, struct writer *out)
{
    if (result->group)
        writer_label(out, result->group);
    else if (result->predictions->config->by)
        writer_word(out, "NA");
}

void result_warn(const struct result *result, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    warning("%s%s%s", result->group ? result->group : "", result->group ? ": " : "", text);
}

