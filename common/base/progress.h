/* A progress bar for long work. It shows on stderr if that is a terminal, after half a second, and
 * not under --quiet; a message takes its place. The process has one bar. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

/* `what` is a word or two, such as "training", and must last until progress_end. */
void progress_start(const char *what, double total);

/* From any thread; it does nothing while there is no bar. With one, it takes a lock and reads the
 * clock, so call it for a batch and not for a row. */
void progress_advance(double amount);

void progress_end(void);

/* Of a clock that only goes forward. */
double progress_seconds(void);

#endif
