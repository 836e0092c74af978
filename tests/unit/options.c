/* options [OPTION]...: prints what the parser makes of options that are given again. */
#include "cli/options.h"
#include "base/pool.h"

#include <stdio.h>

static void print(const char *title, struct list list)
{
    for (size_t i = 0; i < list.count; i++)
        printf("%s %s\n", title, list.at[i]);
    options_free_list(&list);
}

int main(int argc, char **argv)
{
    const char *adds = NULL, *list = NULL;
    struct list each = {0};
    bool threads = false;
    const struct option options[] = {
        {"adds", 'a', "LIST", "", .text = &adds, .adds = true},
        {"list", 'l', "LIST", "", .text = &list, .list = true},
        {"each", 'e', "TEXT", "", .each = &each},
        {"count-threads", 0, NULL, "", .flag = &threads},
        {0},
    };
    options_parse(&(struct command){.name = "options", .groups = {{"", options}}}, argc, argv);
    if (adds) {
        print("item", options_list(adds));
        print("line", options_lines(adds));
    }
    if (list)
        print("item", options_list(list));
    print("each", each);
    if (threads)
        printf("%zu\n", pool_threads());
}
