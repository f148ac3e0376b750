#include "apps/common/progress.h"

#include "support/clock.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, DRAW_NANOSECONDS = 100000000, GRACE_SECONDS = 2 };

static atomic_int caught;

static void die_of_caught(int unused)
{
    (void)unused;
    (void)signal(caught, SIG_DFL);
    (void)raise(caught);
}

static void request_cancel(int number)
{
    caught = number;
    (void)signal(SIGALRM, die_of_caught);
    alarm(GRACE_SECONDS);
}

void progress_begin(progress_bar *bar, const char *label)
{
    *bar = (progress_bar){.label = label, .shown = isatty(STDERR_FILENO)};
    const struct sigaction action = {.sa_handler = request_cancel,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        /* One that is ignored, as under nohup, stays so. */
        struct sigaction earlier;
        if (sigaction(signals[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

static void draw(const progress_bar *bar, uint64_t done, uint64_t total, uint64_t now)
{
    const double fraction = total ? (double)done / (double)total : 0;
    char filled[BAR_WIDTH + 1] = "", left[40] = "";
    memset(filled, '#', (size_t)(fraction * BAR_WIDTH));
    if (done > bar->first_done) {
        const double pace = (double)(now - bar->first_time) / (double)(done - bar->first_done);
        const unsigned long seconds = (unsigned long)(pace * (double)(total - done) / 1e9 + 0.5);
        snprintf(left, sizeof left, "  %lu:%02lu:%02lu left", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    }
    fprintf(stderr, "\r%s [%-*s] %3d%%%s\033[K", bar->label, BAR_WIDTH, filled,
            (int)(100 * fraction), left);
}

uint32_t progress_report(void *user, uint64_t done, uint64_t total)
{
    progress_bar *bar = user;
    const uint64_t now = clock_nanoseconds();
    if (bar->first_done == 0) {
        bar->first_done = done;
        bar->first_time = now;
    }
    if (bar->shown && now - bar->drawn_time > DRAW_NANOSECONDS) {
        draw(bar, done, total, now);
        bar->drawn_time = now;
    }
    return caught != 0;
}

void progress_end(progress_bar *bar)
{
    if (bar->shown)
        fputs("\r\033[K", stderr);
    if (caught)
        die_of_caught(0);
}
