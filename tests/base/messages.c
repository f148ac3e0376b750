/* Whatever goes into a message, it comes out as one printable line that keeps its cause. */
#include "lib/base/error.h"
#include "lib/base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void controls_and_stray_bytes_are_escaped_once(void **state)
{
    (void)state;
    snarkplug_error error;
    error_set(&error, "%s", "a\r\n\033[2K\xc2\x9b\xe2\x80\xae\xff caf\xc3\xa9");
    error_set(&error, "in %s", error.text);
    assert_string_equal(error.text,
                        "in a\\x0d\\x0a\\x1b[2K\\xc2\\x9b\\xe2\\x80\\xae\\xff caf\xc3\xa9");
    char text[16];
    assert_int_equal(text_escape(text, sizeof text, "\\xff\xff\n", ESCAPE_LOOKALIKES), 12);
    assert_string_equal(text, "\\x5cxff\\xff\n");
}

static void long_paths_leave_room_for_the_cause(void **state)
{
    (void)state;
    static const char *const folders[] = {"folder/", "my folder/", "\xe2\x82\xac/", "\n"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        char path[6000] = "", *end = path;
        while (end < path + 5000)
            end = stpcpy(end, folders[i]);
        snarkplug_error error;
        error_set(&error, "%sout.json: the output is the same file as %skey.zkey", path, path);
        for (int round = 0; round < 2; round++) {
            assert_non_null(strstr(error.text, "out.json: the output is the same file as "));
            assert_non_null(strstr(error.text, "key.zkey"));
            assert_int_equal(text_escape(NULL, 0, error.text, ESCAPE_CONTROLS), strlen(error.text));
            text_shorten(error.text, 256);
            assert_true(strlen(error.text) < 256);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(controls_and_stray_bytes_are_escaped_once),
                                       cmocka_unit_test(long_paths_leave_room_for_the_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
