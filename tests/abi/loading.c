/* Loading and unloading the plugin named on the command line, with nothing but the ABI. */
#include <dirent.h>
#include <dlfcn.h>
#include <setjmp.h>
#include <splug.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static const char *path;

static bool is_loaded(const char *name)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (library)
        dlclose(library);
    return library != NULL;
}

static int count_entries(const char *folder)
{
    DIR *entries = opendir(folder);
    int count = 0;
    while (entries && readdir(entries))
        count++;
    assert_true(entries && closedir(entries) == 0);
    return count;
}

static const splug_table *open_plugin(void **library)
{
    *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    assert_non_null(*library);
    const splug_get_table_fn entry = (splug_get_table_fn)dlsym(*library, SPLUG_ENTRY_NAME);
    const splug_table *table = entry ? entry(SPLUG_MAJOR) : NULL;
    assert_non_null(table);
    return table;
}

static void close_plugin(void *library)
{
    assert_int_equal(dlclose(library), 0);
    assert_false(is_loaded(path));
}

static void loading_does_no_work(void **state)
{
    (void)state;
    const int threads = count_entries("/proc/self/task"), files = count_entries("/proc/self/fd");
    void *library = NULL;
    assert_null(open_plugin(&library)->extension("none", 1));
    assert_false(is_loaded("libcuda.so.1"));
    assert_int_equal(count_entries("/proc/self/task"), threads);
    assert_int_equal(count_entries("/proc/self/fd"), files);
    close_plugin(library);
}

/* On a domain of one point, the quotient is zero. */
static void work(const splug_table *table, splug_context *context)
{
    const uint64_t three[4] = {3}, one[4] = {1}, zero[4] = {0};
    uint64_t found[4] = {1};
    splug_lane *lane = NULL;
    splug_vector *v[2] = {NULL};
    assert_int_equal(table->lane_create(context, &lane, NULL), SPLUG_OK);
    for (int i = 0; i < 2; i++) {
        const splug_vector_args shape = {sizeof shape, SPLUG_SCALARS, SPLUG_BN254, 1};
        assert_int_equal(table->vector_create(lane, &shape, &v[i], NULL), SPLUG_OK);
        const splug_write_args put = {sizeof put, v[i], 0, 1, three, SPLUG_PLAIN, 0};
        assert_int_equal(table->write(lane, &put, NULL), SPLUG_OK);
    }
    const splug_quotient_args quotient = {sizeof quotient, v[0], v[1], NULL, v[0], one,
                                          three,           0,    0};
    const splug_read_args get = {sizeof get, v[0], 0, 1, found, SPLUG_PLAIN, 0};
    assert_int_equal(table->quotient(lane, &quotient, NULL), SPLUG_OK);
    assert_int_equal(table->read(lane, &get, NULL), SPLUG_OK);
    assert_memory_equal(found, zero, sizeof zero);
    table->vector_free(v[0]);
    table->vector_free(v[1]);
    table->lane_destroy(lane);
}

static bool has_driver(void)
{
    return dlopen("libcuda.so.1", RTLD_LAZY) != NULL;
}

static void without_a_driver_init_says_so(void **state)
{
    (void)state;
    if (!strstr(path, "/cuda.so") || has_driver())
        skip();
    void *library = NULL;
    splug_context *context = NULL;
    splug_error error;
    assert_int_equal(open_plugin(&library)->init(NULL, &context, &error), SPLUG_NO_DEVICE);
    assert_non_null(strstr(error.text, "libcuda.so.1"));
    close_plugin(library);
}

/* A thread left behind in unmapped code would fault during the pause. */
static void it_works_again_after_dlclose(void **state)
{
    (void)state;
    const splug_init_args args = {.size = sizeof args, .threads = 3};
    for (int round = 0; round < 3; round++) {
        void *library = NULL;
        splug_context *context = NULL;
        const splug_table *table = open_plugin(&library);
        const splug_status status = table->init(&args, &context, NULL);
        if (status == SPLUG_OK)
            work(table, context);
        table->destroy(context);
        close_plugin(library);
        if (status == SPLUG_NO_DEVICE && !has_driver())
            skip();
        assert_int_equal(status, SPLUG_OK);
        usleep(10000);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(loading_does_no_work),
                                       cmocka_unit_test(without_a_driver_init_says_so),
                                       cmocka_unit_test(it_works_again_after_dlclose)};
    path = argv[argc - 1];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
