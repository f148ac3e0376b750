/* Remembers the program's signal actions while any compile runs, and puts them back. */
#include "plugin/gpu/units/signals.h"

#include "plugin/gpu/vendor.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>

static const int guarded[] = {SIGINT, SIGTERM, SIGXFSZ};
enum { GUARDED_COUNT = sizeof guarded / sizeof guarded[0] };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned guards;
static struct sigaction wanted[GUARDED_COUNT];

static bool belongs_to_compiler(const struct sigaction *action)
{
    Dl_info origin;
    return action->sa_handler == SIG_IGN || (dladdr((void *)action->sa_handler, &origin) &&
                                             strstr(origin.dli_fname, gpu_compiler_facts.library));
}

void signals_guard_begin(void)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; guards == 0 && i < GUARDED_COUNT; i++)
        sigaction(guarded[i], NULL, &wanted[i]);
    guards++;
    pthread_mutex_unlock(&lock);
}

void signals_repair(void)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < GUARDED_COUNT; i++) {
        struct sigaction current;
        sigaction(guarded[i], NULL, &current);
        if (current.sa_handler == wanted[i].sa_handler || belongs_to_compiler(&current))
            sigaction(guarded[i], &wanted[i], NULL);
        else
            wanted[i] = current;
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
