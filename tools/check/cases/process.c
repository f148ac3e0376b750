/* A plugin's manners in its process. These cases come last, to see what all the others left. */
#include "tools/check/cases.h"
#include "tools/check/suite.h"
#include "tools/check/workload.h"

#include <sys/wait.h>
#include <unistd.h>

/* How long the child of a fork may take before it counts as hung. */
enum { CHILD_SECONDS = 30 };

static bool child_is_refused(const instance *s, const known_key *key, splug_vector *vector)
{
    scalar value;
    splug_lane *lane = NULL;
    const splug_read_args read = {sizeof read, vector, 0, 1, &value, SPLUG_PLAIN, 0};
    const bool refused = s->table->read(s->lane, &read, NULL) == SPLUG_DEVICE_LOST &&
                         s->table->wait(s->lane, NULL) == SPLUG_DEVICE_LOST &&
                         s->table->trim(s->context, 0, NULL) == SPLUG_DEVICE_LOST &&
                         s->table->lane_create(s->context, &lane, NULL) == SPLUG_DEVICE_LOST;
    s->table->vector_free(vector);
    s->table->bases_free(key->sets[SET_A].handle);
    s->table->matrix_free(key->loaded[0]);
    s->table->lane_destroy(s->lane);
    s->table->destroy(s->context);
    return refused;
}

static void after_fork(scope *t)
{
    const instance *s = &t->subject;
    const known_key key = make_key(t, 2), loaded = load_key(t, s, &key, 0);
    const known_scalars kept = upload(t, s, make_scalars(t, 1, SHAPE_DENSE), 1);
    const pid_t child = fork();
    if (child < 0)
        scope_end(t, SKIPPED, "the system refuses a fork");
    if (child == 0) {
        alarm(CHILD_SECONDS);
        _exit(!child_is_refused(s, &loaded, kept.vector));
    }
    int status = 0;
    EXPECT(t, waitpid(child, &status, 0) == child && WIFEXITED(status),
           "the child hung or crashed");
    EXPECT(t, WEXITSTATUS(status) == 0, "the child was not told that the device is lost");
    scope_step(t, "in the parent");
    expect_scalars(t, s, kept.vector, kept.values, 1);
    expect_proof(t, s, &loaded, SHAPE_BITS);
}

/* The C library sets flags of its own whenever an action is put back. */
static void signal_actions(scope *t)
{
    const int flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER;
    for (int signal = 1; signal < NSIG; signal++) {
        const struct sigaction *before = &t->suite->actions[signal];
        struct sigaction now;
        if (sigaction(signal, NULL, &now) == 0)
            EXPECT(t,
                   now.sa_handler == before->sa_handler &&
                       (now.sa_flags & flags) == (before->sa_flags & flags),
                   "the action of signal %d has changed", signal);
    }
}

static void log_lines(scope *t)
{
    EXPECT(t, !t->suite->bad_log_line, "a log line had a line end or an unknown level");
}

static void unload_and_load(scope *t)
{
    snarkplug_error error;
    EXPECT(t, suite_reload(t->suite, &error) == SNARKPLUG_OK, "%s", error.text);
    t->subject = t->suite->model.subject;
    const known_key key = make_key(t, 2), loaded = load_key(t, &t->subject, &key, 0);
    expect_proof(t, &t->subject, &loaded, SHAPE_BITS);
}

const check_case process_cases[] = {
    {"context", "fork", after_fork, 0},
    {"context", "signal_actions", signal_actions, 0},
    {"context", "log_lines", log_lines, 0},
    {"context", "dlclose", unload_and_load, 0},
    {0},
};
