/* A progress bar on standard error, and Ctrl-C as a request to cancel. */
#ifndef APPS_COMMON_PROGRESS_H
#define APPS_COMMON_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress_bar {
    const char *label;
    bool shown;          /* Only on a terminal. */
    uint64_t first_done; /* The time left is judged from the first progress on, past start-up. */
    uint64_t first_time;
    uint64_t drawn_time;
} progress_bar;

/* From here on SIGINT, SIGTERM and SIGHUP make progress_report ask for a cancel. Work that does not
 * stop within two seconds, or a second signal, ends the process. */
void progress_begin(progress_bar *bar, const char *label);

/* A snarkplug_progress_fn for a progress_bar. */
uint32_t progress_report(void *bar, uint64_t done, uint64_t total);

/* Clears the bar. After a signal it ends the process by that signal, as shells expect. */
void progress_end(progress_bar *bar);

#endif
