/* Remembers the program's signal actions while any compile runs, and puts them back. */
#include "plugin/gpu/units/signals.h"

#include "plugin/gpu/vendor.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>

enum { SIGNAL_LIMIT = 32 }; /* No compiler touches the real-time signals. */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned guards;
static struct sigaction wanted[SIGNAL_LIMIT];

static bool belongs_to_compiler(int number, const struct sigaction *action)
{
    if (action->sa_handler == SIG_IGN)
        return number == SIGINT || number == SIGTERM || number == SIGXFSZ;
    Dl_info origin;
    if (!dladdr((void *)action->sa_handler, &origin))
        return false;
    for (const char *const *part = gpu_compiler_facts.libraries; *part; part++)
        if (strstr(origin.dli_fname, *part))
            return true;
    return false;
}

/* Only these flags count, since the C library adds one of its own to any action that is set. */
static bool have_same_settings(const struct sigaction *a, const struct sigaction *b)
{
    const int flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER | (int)SA_RESETHAND;
    bool same = ((a->sa_flags ^ b->sa_flags) & flags) == 0;
    for (int number = 1; number < NSIG; number++)
        same &= sigismember(&a->sa_mask, number) == sigismember(&b->sa_mask, number);
    return same;
}

void signals_guard_begin(void)
{
    pthread_mutex_lock(&lock);
    for (int number = 1; guards == 0 && number < SIGNAL_LIMIT; number++)
        sigaction(number, NULL, &wanted[number]);
    guards++;
    pthread_mutex_unlock(&lock);
}

void signals_repair(void)
{
    pthread_mutex_lock(&lock);
    for (int number = 1; number < SIGNAL_LIMIT; number++) {
        struct sigaction current;
        sigaction(number, NULL, &current);
        const bool same_handler = current.sa_handler == wanted[number].sa_handler;
        if (same_handler ? !have_same_settings(&current, &wanted[number])
                         : belongs_to_compiler(number, &current))
            sigaction(number, &wanted[number], NULL);
        else
            wanted[number] = current;
    }
    pthread_mutex_unlock(&lock);
}

void signals_guard_end(void)
{
    signals_repair();
    pthread_mutex_lock(&lock);
    guards--;
    pthread_mutex_unlock(&lock);
}
