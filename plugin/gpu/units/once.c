#include "plugin/gpu/units/once.h"

#include "plugin/common/error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

splug_status start_driver_once(const char *name, splug_status (*start)(splug_error *),
                               splug_error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static _Atomic pid_t owner; /* The process that has started the driver, or is starting it. */
    static bool started;

    /* Checked before the lock, which a fork may have copied while another thread held it. */
    const pid_t earlier = owner;
    if (earlier && earlier != getpid())
        return FAIL(error, SPLUG_NO_DEVICE,
                    "%s does not work in a process forked after its parent started it; fork "
                    "first, or exec",
                    name);
    pthread_mutex_lock(&lock);
    owner = getpid();
    const splug_status status = started ? SPLUG_OK : start(error);
    started = status == SPLUG_OK;
    if (!started)
        owner = 0;
    pthread_mutex_unlock(&lock);
    return status;
}
