/* How outputs take their places. The linker sends fsync and rename through this file. */
#include "tests/library/harness.h"

#include "lib/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* One letter a call: f for flushing a file, d for a folder, r for a rename. */
static char calls[16];
static int fsync_fails_with, rename_fails_with;

static void note(char letter)
{
    calls[strnlen(calls, sizeof calls - 2)] = letter;
}

int __real_fsync(int fd), __wrap_fsync(int fd);
int __wrap_fsync(int fd)
{
    struct stat s;
    note(fstat(fd, &s) == 0 && S_ISDIR(s.st_mode) ? 'd' : 'f');
    errno = fsync_fails_with;
    return errno ? -1 : __real_fsync(fd);
}

int __real_rename(const char *from, const char *to),
    __wrap_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to)
{
    note('r');
    errno = strstr(to, "second") ? rename_fails_with : 0;
    return errno ? -1 : __real_rename(from, to);
}

static snarkplug_status write_binary(const char *path, const char *content)
{
    memset(calls, 0, sizeof calls);
    output_file output;
    snarkplug_status status = output_open_binary(&output, path, content, &last_error);
    if (status == SNARKPLUG_OK)
        status = output_write(&output, content, strlen(content), &last_error);
    if (status == SNARKPLUG_OK)
        status = output_commit(&output, &last_error);
    output_close(&output);
    return status;
}

static void expect_content(const char *path, const char *content)
{
    assert_string_equal((char *)blob_read(path).data, content);
}

static void keys_and_ceremonies_are_flushed_before_their_rename(void **state)
{
    (void)state;
    const char *key = scratch_path("key");
    assert_ok(write_binary(key, "zkey old"));
    assert_string_equal(calls, "frd");
    assert_ok(write_binary(scratch_path("powers"), "ptau"));
    assert_string_equal(calls, "frd");
    assert_ok(write_binary(scratch_path("witness"), "wtns"));
    assert_string_equal(calls, "r");

    fsync_fails_with = EIO;
    assert_refused(write_binary(key, "zkey new"), SNARKPLUG_IO_FAILED, "key: cannot write");
    fsync_fails_with = 0;
    expect_content(key, "zkey old");
    assert_refused(write_binary(key, "ptau"), SNARKPLUG_BAD_ARGUMENT, "replace a proving key");
    assert_ok(write_binary(key, "zkey new"));
    expect_content(key, "zkey new");
}

static snarkplug_status write_pair(const char *first, const char *second, const char *text,
                                   int rename_error)
{
    output_file files[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(output_open(&files[i], i ? second : first, 0, &last_error));
        assert_ok(output_write(&files[i], text, strlen(text), &last_error));
    }
    memset(calls, 0, sizeof calls);
    rename_fails_with = rename_error;
    const snarkplug_status status = output_commit_pair(&files[0], &files[1], &last_error);
    rename_fails_with = 0;
    output_close(&files[0]);
    output_close(&files[1]);
    return status;
}

static void a_pair_is_never_half_new(void **state)
{
    (void)state;
    const char *first = scratch_path("first"), *second = scratch_path("second");
    assert_refused(write_pair(first, second, "lost", EIO), SNARKPLUG_IO_FAILED, "second");
    assert_true(access(first, F_OK) != 0 && access(second, F_OK) != 0);

    assert_ok(write_pair(first, second, "earlier", 0));
    assert_string_equal(calls, "rr");
    assert_refused(write_pair(first, second, "lost", EIO), SNARKPLUG_IO_FAILED, "second");
    /* Only a file system that can exchange two names gets the earlier file back. */
    if (strcmp(calls, "r") == 0)
        expect_content(first, "earlier");
    else
        assert_true(access(first, F_OK) != 0);
    expect_content(second, "earlier");

    /* This is how renaming over a mount point fails. */
    assert_ok(write_pair(first, second, "new", EBUSY));
    expect_content(first, "new");
    expect_content(second, "new");
}

static void no_output_takes_a_standard_descriptor(void **state)
{
    (void)state;
    const int saved = dup(STDERR_FILENO);
    close(STDERR_FILENO);
    output_file output;
    const snarkplug_status status = output_open(&output, scratch_path("out"), 0, &last_error);
    const bool still_closed = fcntl(STDERR_FILENO, F_GETFD) < 0;
    output_close(&output);
    dup2(saved, STDERR_FILENO);
    close(saved);
    assert_ok(status);
    assert_true(still_closed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(keys_and_ceremonies_are_flushed_before_their_rename),
        HOST_TEST(a_pair_is_never_half_new),
        HOST_TEST(no_output_takes_a_standard_descriptor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
