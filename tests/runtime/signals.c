/* The real NVRTC or hipRTC leaves the process as it found it. Exits 77 without one. */
#include "plugin/gpu/units/compile.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include <cmocka.h>

enum { CALLERS = 3, SMALL_STACK = 128 << 10 };
enum { LIBC_FLAG = 0x04000000 }; /* SA_RESTORER, which the C library adds to any action it sets. */

static gpu_compiler compiler;

static void on_signal(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info, (void)context;
}

static void *compile_two(void *status)
{
    compile_job jobs[2] = {{.name = "first"}, {.name = "second"}};
    for (size_t i = 0; i < 2; i++)
        jobs[i].text = strdup("extern \"C\" __global__ void kernel(int *x) { *x = 1; }");
    splug_error error;
    *(splug_status *)status = compile_all(&compiler, "", jobs, 2, &error);
    for (size_t i = 0; i < 2; i++)
        compile_job_release(&jobs[i]);
    return NULL;
}

static void expect_overlapping_compiles_to_change_nothing(void)
{
    struct sigaction before[NSIG] = {0}, after;
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &before[number]);
    struct rlimit limit_before, limit_after;
    getrlimit(RLIMIT_STACK, &limit_before);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
    pthread_t threads[CALLERS];
    splug_status statuses[CALLERS];
    for (size_t i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&threads[i], &attributes, compile_two, &statuses[i]), 0);
    for (size_t i = 0; i < CALLERS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(statuses[i], SPLUG_OK);
    }

    for (int number = 1; number < SIGSYS; number++) {
        sigaction(number, NULL, &after);
        assert_ptr_equal(after.sa_handler, before[number].sa_handler);
        assert_int_equal(after.sa_flags & ~LIBC_FLAG, before[number].sa_flags & ~LIBC_FLAG);
        assert_int_equal(sigismember(&after.sa_mask, SIGUSR1),
                         sigismember(&before[number].sa_mask, SIGUSR1));
    }
    getrlimit(RLIMIT_STACK, &limit_after);
    assert_int_equal(limit_after.rlim_cur, limit_before.rlim_cur);
}

static void default_actions_survive(void **state)
{
    (void)state;
    expect_overlapping_compiles_to_change_nothing();
}

/* Go's runtime installs such handlers, and calls C on small stacks. */
static void handlers_survive(void **state)
{
    (void)state;
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaddset(&action.sa_mask, SIGUSR1);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
    sigaction(SIGUSR2, &action, NULL);
    (void)signal(SIGXCPU, SIG_IGN);
    expect_overlapping_compiles_to_change_nothing();
}

int main(void)
{
    splug_error error;
    if (gpu_compiler_open(&(gpu_target){ARCHITECTURE, 0}, &compiler, &error) != SPLUG_OK) {
        printf("skipped: %s\n", error.text);
        return 77;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(default_actions_survive),
                                       cmocka_unit_test(handlers_survive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
