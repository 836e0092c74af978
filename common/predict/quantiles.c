#include "predict/quantiles.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/message.h"

struct option_group quantile_options(const char *title, struct quantiles *quantiles)
{
    const struct option options[] = {
        {"interval", 0, "P", "add an interval that holds the truth with the probability P",
         .real = &quantiles->interval, .max = 1, .above = true, .below = true},
        {"quantile", 0, "P,P,...", "add these quantiles of the target, such as 0.1,0.9",
         .text = &quantiles->list, .list = true},
        {0},
    };
    quantiles->interval = NAN;
    return options_group(title, options);
}

static void add_level(struct quantiles *quantiles, double level, const char *prefix,
                      const char *text)
{
    struct buffer name = {0};
    buffer_add_text(&name, prefix);
    buffer_add_text(&name, text);
    quantiles->levels = grow(quantiles->levels, quantiles->names.count, sizeof level);
    quantiles->levels[quantiles->names.count] = level;
    options_add_to_list(&quantiles->names, buffer_text(&name));
}

void quantiles_finish(struct quantiles *quantiles)
{
    struct list list = quantiles->list ? options_list(quantiles->list) : (struct list){0};
    if (quantiles->interval > 0) {
        add_level(quantiles, (1 - quantiles->interval) / 2, "low", "");
        add_level(quantiles, (1 + quantiles->interval) / 2, "high", "");
    }
    for (size_t i = 0; i < list.count; i++) {
        double level = options_number("quantile", list.at[i]);
        if (level <= 0 || level >= 1)
            die_usage("--quantile takes probabilities between 0 and 1, such as 0.05,0.95, not %s",
                      list.at[i]);
        add_level(quantiles, level, "q:", list.at[i]);
    }
    options_free_list(&list);
}
