#include "apps/server/rapidsnark/generator.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_POLL_MICROSECONDS = 1000, FILE_NAME_BYTES = 16 };

static snarkplug_status write_inputs(const char *path, const snarkplug_source *inputs,
                                     snarkplug_error *error)
{
    FILE *file = fopen(path, "wxe");
    if (!file)
        return FAIL_ERRNO(error, path, "create");
    (void)setvbuf(file, NULL, _IONBF, 0); /* A buffer would be freed with the inputs in it. */
    const bool written = fwrite(inputs->data, 1, inputs->bytes, file) == inputs->bytes;
    return fclose(file) == 0 && written ? SNARKPLUG_OK : FAIL_ERRNO(error, path, "write");
}

/* The child leads a process group of its own, and inherits nothing of how we treat signals. */
static int spawn(pid_t *child, char *const *arguments)
{
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int code = 0;
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO && code == 0; fd++)
        code = posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
    if (code == 0)
        code = posix_spawn(child, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return code;
}

static snarkplug_status run_to_end(char *const *arguments, const atomic_bool *stop,
                                   snarkplug_error *error)
{
    const char *program = arguments[0];
    pid_t child = 0, ended = 0;
    if ((errno = spawn(&child, arguments)) != 0)
        return FAIL_ERRNO(error, program, "run");
    int result = 0;
    while ((ended = waitpid(child, &result, WNOHANG)) == 0) {
        if (*stop)
            kill(-child, SIGKILL);
        usleep(EXIT_POLL_MICROSECONDS);
    }
    if (ended < 0)
        return FAIL_ERRNO(error, program, "wait for it");
    if (WIFSIGNALED(result))
        return FAIL(error, SNARKPLUG_CIRCUIT_FAILED, "%s was ended by signal %d%s", program,
                    WTERMSIG(result), WTERMSIG(result) == SIGABRT ? ", as by a failed assert" : "");
    if (WEXITSTATUS(result) != 0)
        return FAIL(error, SNARKPLUG_CIRCUIT_FAILED, "%s exited with status %d", program,
                    WEXITSTATUS(result));
    return SNARKPLUG_OK;
}

snarkplug_status generator_run(const char *program, const snarkplug_source *inputs,
                               const atomic_bool *stop, input_file *witness, snarkplug_error *error)
{
    const char *parent = getenv("TMPDIR");
    char folder[PATH_MAX], name[PATH_MAX];
    char input_path[PATH_MAX + FILE_NAME_BYTES], witness_path[PATH_MAX + FILE_NAME_BYTES];
    snprintf(folder, sizeof folder, "%s/proverServer.XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(folder))
        return FAIL_ERRNO(error, folder, "create");
    snprintf(name, sizeof name, "%s", program);
    snprintf(input_path, sizeof input_path, "%s/input.json", folder);
    snprintf(witness_path, sizeof witness_path, "%s/witness.wtns", folder);

    snarkplug_status status = write_inputs(input_path, inputs, error);
    if (status == SNARKPLUG_OK)
        status = run_to_end((char *[]){name, input_path, witness_path, NULL}, stop, error);
    if (status == SNARKPLUG_OK && !input_is_regular(witness_path))
        status = FAIL(error, SNARKPLUG_IO_FAILED, "%s wrote no witness", program);
    if (status == SNARKPLUG_OK)
        status = input_open(witness, &(snarkplug_source){.path = witness_path}, "the witness",
                            UINT64_MAX, error);
    unlink(input_path);
    unlink(witness_path);
    rmdir(folder);
    return status;
}
