/* Any table that we write reads back the same, whatever its labels, however its bytes are cut into
 * reads, and though signals interrupt them. */
#include "check.h"
#include "table/table.h"
#include "text/writer.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { TABLES = 400, MAX_WIDTH = 5, MAX_ROWS = 3000, WORDS = 12 };

struct sent {
    struct writer text;
    struct random random;
    int pipe[2];
    pthread_t reader;
};

static void ignore(int signal)
{
    (void)signal;
}

/* Each piece waits until the one before it has been read. */
static void *send(void *context)
{
    struct sent *sent = context;
    for (size_t at = 0, length; at < sent->text.text.length; at += length) {
        length = 1 + random_below(&sent->random, at < 300 ? 8 : 4000);
        length = MIN(length, sent->text.text.length - at);
        CHECK(write(sent->pipe[1], sent->text.text.data + at, length) == (ssize_t)length, "write");
        for (int waiting = 1; waiting && ioctl(sent->pipe[0], FIONREAD, &waiting) == 0;)
            sched_yield();
        pthread_kill(sent->reader, SIGUSR1);
    }
    close(sent->pipe[1]);
    return NULL;
}

static size_t random_label(struct labels *labels, struct random *random)
{
    static const char *const parts[] = {
        "a", "B", " ", "\"",       ",",  ";", "#", "NA",           "?", "[",
        "]", "1", ".", "\xc3\xa9", "\\", "'", "%", "\xef\xbb\xbf", ":", "-"};
    struct buffer text = {0};
    for (size_t i = random_below(random, 5); i > 0; i--)
        buffer_add_text(&text, parts[random_below(random, COUNT(parts))]);
    size_t id = labels_add(labels, buffer_text(&text), true);
    buffer_free(&text);
    return id;
}

static struct labels labels;
static size_t width;

/* Even columns hold labels, and odd ones numbers. */
static void bind(struct table *table, void *context)
{
    CHECK(table_width(table) == width, "the width of %s", (char *)context);
    for (size_t i = 0; i < width; i++)
        table_use(table, i, i % 2 ? VALUE_NUMBER : VALUE_LABEL, &labels);
}

static void write_table(struct sent *sent, double *cells, size_t rows)
{
    size_t words[WORDS];
    for (size_t i = 0; i < WORDS; i++)
        words[i] = random_label(&labels, &sent->random);
    for (size_t i = 0; i < width; i++)
        writer_column_name(&sent->text, NULL, i);
    writer_end_header(&sent->text);
    for (size_t i = 0; i < rows * width; i++) {
        if (i % width % 2) {
            cells[i] = ldexp(random_uniform(&sent->random) - 0.5,
                             (int)random_below(&sent->random, 60) - 30);
            writer_exact(&sent->text, cells[i]);
        } else {
            cells[i] = (double)words[random_below(&sent->random, WORDS)];
            writer_label(&sent->text, labels_text(&labels, (size_t)cells[i]));
        }
        if ((i + 1) % width == 0)
            writer_end_row(&sent->text);
    }
}

static void check_table(uint64_t seed)
{
    static double cells[MAX_ROWS * MAX_WIDTH];
    struct sent sent = {.random = random_start(seed, 0), .reader = pthread_self()};
    size_t rows = 1 + random_below(&sent.random, seed % 8 ? 6 : MAX_ROWS), row = 0;
    struct table table = {.bind = bind};
    pthread_t sender;
    width = 1 + random_below(&sent.random, MAX_WIDTH);
    struct writer_config output = {.digits = REPORT_DIGITS, .one_column = width == 1};
    sent.text.config = &output;
    write_table(&sent, cells, rows);
    table.context = buffer_text(&sent.text.text);
    CHECK(pipe(sent.pipe) == 0 && dup2(sent.pipe[0], STDIN_FILENO) >= 0, "pipe");
    CHECK(pthread_create(&sender, NULL, send, &sent) == 0, "thread");

    table_open(&table);
    for (const double *values; (values = table_next(&table)); row++)
        for (size_t i = 0; i < width; i++)
            CHECK(row < rows && values[i] == cells[row * width + i], "row %zu of %s", row + 1,
                  sent.text.text.data);
    CHECK(row == rows, "%zu rows of %s", row, sent.text.text.data);
    table_close(&table);
    pthread_join(sender, NULL);
    close(sent.pipe[0]);
    buffer_free(&sent.text.text);
    labels_free(&labels);
}

int main(void)
{
    message_quiet = true;
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, NULL);
    for (uint64_t seed = 0; seed < TABLES; seed++)
        check_table(seed);
}
