#include "lib/base/sigbus.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>

enum { MAX_WATCHED = 4096 };

/* The handler can take no lock. A thread therefore claims a slot by setting `start` atomically, and
 * sets `size` last: while that is zero, no address matches the slot. */
typedef struct watched {
    _Atomic(const void *) start;
    atomic_size_t size;
    atomic_bool struck;
} watched;

static watched slots[MAX_WATCHED];
static struct sigaction earlier;

static watched *find(const void *start)
{
    for (watched *slot = slots; slot < slots + MAX_WATCHED; slot++)
        if (slot->start == start)
            return slot;
    return NULL;
}

static bool blank_mapping_at(uintptr_t address)
{
    for (watched *slot = slots; slot < slots + MAX_WATCHED; slot++) {
        const void *start = slot->start;
        const size_t size = slot->size;
        if (address - (uintptr_t)start >= size || start != slot->start)
            continue;
        slot->struck = true;
        return mmap((void *)start, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
                    0) != MAP_FAILED;
    }
    return false;
}

static void on_sigbus(int number, siginfo_t *info, void *context)
{
    const int saved = errno;
    const bool ours = info->si_code > 0 && blank_mapping_at((uintptr_t)info->si_addr);
    errno = saved;
    if (ours)
        return;
    if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
        sigaction(number, &earlier, NULL);
        (void)raise(number);
    } else if (earlier.sa_flags & SA_SIGINFO) {
        earlier.sa_sigaction(number, info, context);
    } else {
        earlier.sa_handler(number);
    }
}

static void install(void)
{
    const struct sigaction action = {.sa_sigaction = on_sigbus,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGBUS, &action, &earlier);
}

void sigbus_catch(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
}

void sigbus_watch(const void *start, size_t size)
{
    for (watched *slot = slots; slot < slots + MAX_WATCHED; slot++) {
        const void *vacant = NULL;
        if (atomic_compare_exchange_strong(&slot->start, &vacant, start)) {
            slot->struck = false;
            slot->size = size;
            return;
        }
    }
}

void sigbus_forget(const void *start)
{
    watched *slot = find(start);
    if (slot) {
        slot->size = 0;
        slot->start = NULL;
    }
}

bool sigbus_struck(const void *start)
{
    const watched *slot = find(start);
    return slot && slot->struck;
}
