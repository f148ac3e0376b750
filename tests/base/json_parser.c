#include "lib/base/json_parser.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static snarkplug_error error;

static json_value parsed(const char *text)
{
    json_value root;
    if (json_parse(&root, text, strlen(text), "t", &error) != SNARKPLUG_OK)
        fail_msg("%s: %s", text, error.text);
    return root;
}

static void expect(json_value value, json_kind kind, const char *text)
{
    char buffer[128];
    assert_int_equal(value.kind, kind);
    assert_int_equal(json_copy_text(value, buffer, sizeof buffer), strlen(text));
    assert_string_equal(buffer, text);
}

static void faults_are_placed_and_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "line 1, column 1: the text ends too early"},
        {"[\"12", "column 5: the text ends too early"},
        {"[1,\r\n 2,]", "line 2, column 4: a comma after the last item"},
        {"[1 2]", "expected ',' or ']'"},
        {"[1}", "expected ',' or ']'"},
        {"{\"a\":1]", "expected ',' or '}'"},
        {"{\"a\":1,}", "a comma after the last item"},
        {"// mine\n[]", "a comment"},
        {"```json\n[]", "code fence"},
        {"['1']", "single quote"},
        {"{a:1}", "a name in double quotes"},
        {"{\"\xc3\xa9\" 1}", "column 6: expected ':'"},
        {"[01]", "malformed number"},
        {"[1.]", "malformed number"},
        {"[-]", "malformed number"},
        {"[1e+]", "malformed number"},
        {"[+1]", "expected a value"},
        {"[NaN]", "NaN or Infinity"},
        {"[tru]", "expected a value"},
        {"\"a\nb\"", "control character"},
        {"\"\\x41\"", "unknown escape"},
        {"\"\\u12g4\"", "unknown escape"},
        {"\"\xc0\xaf\"", "not UTF-8"},
        {"\"\xed\xa0\x80\"", "not UTF-8"},
        {"\"\xf8\x90\x80\x80\"", "not UTF-8"},
        {"[] []", "column 4: more text"},
        {"\xff\xfe[", "UTF-16"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        json_value root;
        assert_int_equal(json_parse(&root, cases[i][0], strlen(cases[i][0]), "t", &error),
                         SNARKPLUG_BAD_INPUT);
        if (!strstr(error.text, cases[i][1]))
            fail_msg("\"%s\" lacks \"%s\"", error.text, cases[i][1]);
    }
}

static void depth_has_a_limit(void **state)
{
    (void)state;
    char text[2 * MAX_JSON_DEPTH + 2];
    memset(text, '[', sizeof text / 2);
    memset(text + sizeof text / 2, ']', sizeof text / 2);
    json_value root;
    assert_int_equal(json_parse(&root, text + 1, sizeof text - 2, "t", &error), SNARKPLUG_OK);
    assert_int_equal(json_parse(&root, text, sizeof text, "t", &error), SNARKPLUG_BAD_INPUT);
    assert_non_null(strstr(error.text, "too deeply"));
}

static void a_mark_and_padding_are_skipped(void **state)
{
    (void)state;
    static const char text[] = "\xef\xbb\xbf [1]\n\0\0\n";
    json_value root;
    assert_int_equal(json_parse(&root, text, sizeof text, "t", &error), SNARKPLUG_OK);
    expect(root, JSON_KIND_ARRAY, "[1]");
    assert_int_equal(json_parse(&root, "[1]\0x", 5, "t", &error), SNARKPLUG_BAD_INPUT);
}

static void members_are_found_in_any_spelling(void **state)
{
    (void)state;
    static const char *const keys[] = {"a", "b", "c", "d"};
    json_value found[4];
    const json_value root = parsed("{\"a\\u0000\":0, \"x\":{\"a\":\"]}\\\\\"}, \"x\":[],"
                                   "\"\\u0062\" : 18446744073709551616.5e-3,\"a\":null,"
                                   "\"d\":\"\\\"\\n\\u00e9\\ud83d\\ude00\\ud83d!\"}");
    assert_null(json_find_members(root, keys, 4, found));
    expect(found[0], JSON_KIND_NULL, "null");
    expect(found[1], JSON_KIND_NUMBER, "18446744073709551616.5e-3");
    expect(found[2], JSON_KIND_ABSENT, "");
    expect(found[3], JSON_KIND_STRING, "\"\n\xc3\xa9\xf0\x9f\x98\x80\xef\xbf\xbd!");
    char cut[3];
    assert_int_equal(json_copy_text(found[3], cut, sizeof cut), 12);
    assert_string_equal(cut, "\"\n");
    assert_string_equal(json_find_members(parsed("{\"b\":1,\"b\":1}"), keys, 4, found), "b");
}

static void leaves_come_in_order(void **state)
{
    (void)state;
    const json_value root = parsed("[[1, [\"[2\"]], [], [[true,{\"a\":[3]}]] ,-4]");
    assert_int_equal(json_count_items(root), 4);
    static const json_value leaves[] = {{JSON_KIND_NUMBER, "1", 0},
                                        {JSON_KIND_STRING, "[2", 0},
                                        {JSON_KIND_TRUE, "true", 0},
                                        {JSON_KIND_OBJECT, "{\"a\":[3]}", 0},
                                        {JSON_KIND_NUMBER, "-4", 0}};
    json_cursor cursor = json_enter(root);
    json_value leaf;
    for (size_t i = 0; i < sizeof leaves / sizeof *leaves; i++) {
        assert_true(json_next_leaf(&cursor, &leaf));
        expect(leaf, leaves[i].kind, leaves[i].text);
    }
    assert_false(json_next_leaf(&cursor, &leaf));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(faults_are_placed_and_named),
                                       cmocka_unit_test(depth_has_a_limit),
                                       cmocka_unit_test(a_mark_and_padding_are_skipped),
                                       cmocka_unit_test(members_are_found_in_any_spelling),
                                       cmocka_unit_test(leaves_come_in_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
