/* replace PATH [SIGNAL]: gives the file the text "new", and gets that signal while it
 * is written. */
#include "base/file.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static int signal_number;

/* Takes the place of libc's, which is called between the writing and the rename. */
int fsync(int descriptor) // NOLINT(readability-inconsistent-declaration-parameter-name)
{
    (void)descriptor;
    return signal_number ? raise(signal_number) : 0;
}

int main(int argc, char **argv)
{
    struct buffer contents = {0};
    if (argc > 2)
        signal_number = (int)strtol(argv[2], NULL, 10);
    buffer_add_text(&contents, "new\n");
    file_replace(argv[1], &contents);
    buffer_free(&contents);
}
