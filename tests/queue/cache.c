/* What the key cache loads and when, seen by a spy that the linker puts before the real load. */
#include "lib/base/error.h"
#include "lib/cache/identity.h"
#include "tests/rapidsnark/files.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <snarkplug_cache.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { CIRCUITS = 3, THREADS = 6, AMPLE = 1 << 30 };

static snarkplug_engine *engine;
static thread_pool *pool;
static circuit circuits[CIRCUITS];
static snarkplug_cache *cache;
static atomic_uint loads;
static atomic_uint loads_with_tables;
static atomic_uint loads_to_refuse;

snarkplug_status real_load(snarkplug_engine *e, const snarkplug_key_args *args, snarkplug_key **key,
                           snarkplug_error *error) __asm__("__real_snarkplug_key_load");
snarkplug_status spy_load(snarkplug_engine *e, const snarkplug_key_args *args, snarkplug_key **key,
                          snarkplug_error *error) __asm__("__wrap_snarkplug_key_load");

snarkplug_status spy_load(snarkplug_engine *e, const snarkplug_key_args *args, snarkplug_key **key,
                          snarkplug_error *error)
{
    if (loads_to_refuse > 0) {
        loads_to_refuse--;
        return FAIL_MEMORY(error);
    }
    ++*(args->flags & SNARKPLUG_KEY_OFTEN ? &loads_with_tables : &loads);
    return real_load(e, args, key, error);
}

static void start_cache(uint64_t limit)
{
    snarkplug_cache_close(cache);
    char text[32];
    (void)snprintf(text, sizeof text, "%" PRIu64, limit);
    const snarkplug_cache_options options = {.size = sizeof options, .limit = text};
    assert_int_equal(snarkplug_cache_open(engine, &options, &cache, NULL), SNARKPLUG_OK);
    loads = loads_with_tables = 0;
}

static snarkplug_health health(void)
{
    snarkplug_health h = {.size = sizeof h};
    assert_int_equal(snarkplug_engine_health(engine, &h, NULL), SNARKPLUG_OK);
    return h;
}

static snarkplug_cache_info cache_info(void)
{
    snarkplug_cache_info info = {.size = sizeof info};
    assert_int_equal(snarkplug_cache_describe(cache, &info, NULL), SNARKPLUG_OK);
    return info;
}

/* Self-verification makes a proof with the wrong key fail. Without a path the key is a fresh copy
 * that is spoiled on return, as a binding's is. */
static snarkplug_status prove(const circuit *c, const char *path)
{
    char *copy = path ? NULL : memcpy(malloc(c->zkey.size), c->zkey.data, c->zkey.size);
    const snarkplug_source zkey = {path, copy, c->zkey.size};
    const snarkplug_prove_args args = {
        .size = sizeof args, .witness = {.data = c->witness.data, .bytes = c->witness.size}};
    snarkplug_proof *proof = NULL;
    snarkplug_error error;
    const snarkplug_status status = snarkplug_cache_prove(cache, &zkey, &args, &proof, &error);
    snarkplug_proof_free(proof);
    if (copy)
        explicit_bzero(copy, c->zkey.size);
    free(copy);
    return status;
}

static void a_key_that_comes_back_gets_its_tables(void **state)
{
    (void)state;
    for (int by_path = 0; by_path < 2; by_path++) {
        start_cache(AMPLE);
        for (unsigned call = 0; call < 4; call++) {
            assert_int_equal(prove(circuits, by_path ? circuits->zkey_path : NULL), SNARKPLUG_OK);
            assert_int_equal(loads, 1);
            assert_int_equal(loads_with_tables, call > 0);
            assert_int_equal(health().keys, 1);
        }
    }
}

static void a_buffer_is_known_by_all_of_its_bytes(void **state)
{
    (void)state;
    start_cache(AMPLE);
    char *last = &circuits->zkey.data[circuits->zkey.size - 1]; /* In a section that is not read. */
    for (unsigned call = 0; call < 4; call++) {
        assert_int_equal(prove(circuits, NULL), SNARKPLUG_OK);
        assert_int_equal(loads, call == 0 ? 1 : 2);
        *last ^= 1;
    }

    const size_t bytes = (5 << 20) + 3;
    char *large = calloc(bytes, 1);
    large[bytes - 1] = 1;
    char *copy = buffer_copy(pool, large, bytes);
    assert_true(buffers_equal(pool, copy, large, bytes));
    const size_t places[] = {0, (2 << 20) - 1, 2 << 20, bytes - 1};
    for (size_t i = 0; i < 4; i++) {
        large[places[i]] ^= 2;
        assert_false(buffers_equal(pool, copy, large, bytes));
        large[places[i]] ^= 2;
    }
    buffer_free(copy, bytes);
    free(large);
}

static void write_key(const char *path, const circuit *c)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_int_equal(write(fd, c->zkey.data, c->zkey.size), c->zkey.size);
    close(fd);
}

static void a_replaced_file_is_loaded_anew_and_the_old_one_dropped(void **state)
{
    (void)state;
    char path[] = "/tmp/key_cache_XXXXXX";
    char other[sizeof path + 4];
    close(mkstemp(path));
    (void)snprintf(other, sizeof other, "%s.new", path);
    start_cache(AMPLE);
    for (unsigned i = 0; i < CIRCUITS; i++) {
        write_key(i == 1 ? other : path, &circuits[i]);
        assert_true(i != 1 || rename(other, path) == 0);
        assert_int_equal(prove(&circuits[i], path), SNARKPLUG_OK);
        assert_int_equal(loads, i + 1);
        assert_int_equal(cache_info().bytes, circuits[i].zkey.size);
    }
    unlink(path);
    assert_int_equal(prove(circuits, path), SNARKPLUG_IO_FAILED);
    assert_int_equal(health().keys, 0);
}

static void the_least_recently_used_key_makes_room(void **state)
{
    (void)state;
    const uint64_t all = circuits[0].zkey.size + circuits[1].zkey.size + circuits[2].zkey.size;
    const unsigned order[] = {0, 1, 0, 2, 0, 1};
    const unsigned loads_after[] = {1, 2, 2, 3, 3, 4};
    start_cache(all - 1);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(prove(&circuits[order[i]], NULL), SNARKPLUG_OK);
        assert_int_equal(loads, loads_after[i]);
        assert_true(cache_info().bytes < all);
    }
    start_cache(circuits->zkey.size - 1);
    assert_int_equal(prove(circuits, NULL), SNARKPLUG_OK);
    assert_int_equal(health().keys, 0);
}

static void idle_keys_give_way_when_memory_runs_out(void **state)
{
    (void)state;
    start_cache(AMPLE);
    loads_to_refuse = 1;
    assert_int_equal(prove(&circuits[0], NULL), SNARKPLUG_OUT_OF_MEMORY);
    assert_int_equal(prove(&circuits[0], NULL), SNARKPLUG_OK);
    loads_to_refuse = 1;
    assert_int_equal(prove(&circuits[1], NULL), SNARKPLUG_OK);
    assert_int_equal(cache_info().bytes, circuits[1].zkey.size);
}

/* From a copy that is spoiled on return. */
static snarkplug_key *acquire(const circuit *c)
{
    char *copy = memcpy(malloc(c->zkey.size), c->zkey.data, c->zkey.size);
    const snarkplug_source zkey = {.data = copy, .bytes = c->zkey.size};
    snarkplug_key *key = NULL;
    assert_int_equal(snarkplug_cache_acquire(cache, &zkey, &key, NULL), SNARKPLUG_OK);
    explicit_bzero(copy, c->zkey.size);
    free(copy);
    return key;
}

static void assert_proves(snarkplug_key *key, const circuit *c)
{
    const snarkplug_prove_args args = {
        .size = sizeof args, .witness = {.data = c->witness.data, .bytes = c->witness.size}};
    snarkplug_proof *proof = NULL;
    assert_int_equal(snarkplug_prove(key, &args, &proof, NULL), SNARKPLUG_OK);
    snarkplug_proof_free(proof);
}

static void idle_keys_give_way_when_descriptors_run_out(void **state)
{
    (void)state;
    enum { KEYS = 20, LIMIT = 32 };
    char folder[] = "/tmp/snarkplug-cache-XXXXXX", paths[KEYS][64];
    assert_non_null(mkdtemp(folder));
    start_cache(AMPLE);
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){LIMIT, before.rlim_max}), 0);
    for (int i = 0; i < KEYS; i++) {
        (void)snprintf(paths[i], sizeof paths[i], "%s/%d.zkey", folder, i);
        const int fd = open(paths[i], O_WRONLY | O_CREAT, 0600);
        assert_int_equal(write(fd, circuits->zkey.data, circuits->zkey.size), circuits->zkey.size);
        close(fd);
        assert_int_equal(prove(circuits, paths[i]), SNARKPLUG_OK);
    }
    /* The program keeps most of its descriptors, and a missing file costs the cache nothing. */
    assert_int_equal(prove(circuits, "missing.zkey"), SNARKPLUG_IO_FAILED);
    assert_int_equal(cache_info().keys, LIMIT / 4);

    /* With room in the cache, nothing is evicted beforehand, and the first try fails. */
    start_cache(AMPLE);
    assert_int_equal(prove(circuits, paths[1]), SNARKPLUG_OK);
    int taken[LIMIT], count = 0;
    while ((taken[count] = open(folder, O_PATH)) >= 0)
        count++;
    assert_int_equal(prove(circuits, paths[0]), SNARKPLUG_OK);
    while (count > 0)
        close(taken[--count]);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &before), 0);
    for (int i = 0; i < KEYS; i++)
        unlink(paths[i]);
    rmdir(folder);
}

static void an_acquired_key_stays_until_its_last_release(void **state)
{
    (void)state;
    start_cache(circuits->zkey.size > circuits[1].zkey.size ? circuits->zkey.size
                                                            : circuits[1].zkey.size);
    assert_int_equal(prove(circuits, NULL), SNARKPLUG_OK);
    snarkplug_key *key = acquire(circuits);
    assert_ptr_equal(acquire(circuits), key);
    assert_int_equal(prove(circuits, NULL), SNARKPLUG_OK);
    assert_true(loads == 1 && loads_with_tables == 1);
    assert_true(cache_info().hits == 3 && cache_info().misses == 1);

    snarkplug_key *without_room = acquire(&circuits[1]);
    assert_true(cache_info().keys == 1 && health().keys == 2);
    assert_proves(without_room, &circuits[1]);
    snarkplug_cache_release(cache, without_room);
    assert_int_equal(health().keys, 1);

    snarkplug_cache_release(cache, key);
    assert_int_equal(snarkplug_cache_trim(cache), 0);
    assert_proves(key, circuits);
    snarkplug_cache_release(cache, key);
    assert_int_equal(snarkplug_cache_trim(cache), 1);
    assert_int_equal(health().keys, 0);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    snarkplug_error error;
    snarkplug_cache *other = cache;
    const snarkplug_cache_options options = {.size = sizeof options, .limit = "plenty"};
    assert_int_equal(snarkplug_cache_open(engine, &options, &other, &error),
                     SNARKPLUG_BAD_ARGUMENT);
    assert_true(!other && strstr(error.text, "options->limit"));
    snarkplug_key *key = NULL;
    const snarkplug_source nothing = {0};
    const snarkplug_source empty = {.data = ""};
    assert_int_equal(snarkplug_cache_acquire(cache, &nothing, &key, NULL), SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(snarkplug_cache_acquire(NULL, &empty, &key, NULL), SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(snarkplug_cache_acquire(cache, &empty, &key, NULL), SNARKPLUG_BAD_INPUT);
}

static atomic_uint failures;

/* Takes the circuits in turn, by buffer and by path, from a place of its own. */
static void *prove_all(void *first)
{
    for (unsigned i = *(unsigned *)first, end = i + 2 * CIRCUITS; i < end; i++) {
        const circuit *c = &circuits[i % CIRCUITS];
        failures += prove(c, i % 2 ? c->zkey_path : NULL) != SNARKPLUG_OK;
    }
    return NULL;
}

static void run_threads(unsigned spread)
{
    pthread_t threads[THREADS];
    unsigned firsts[THREADS];
    for (unsigned i = 0; i < THREADS; i++) {
        firsts[i] = i * spread;
        assert_int_equal(pthread_create(&threads[i], NULL, prove_all, &firsts[i]), 0);
    }
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(failures, 0);
}

static void threads_share_loads_and_survive_evictions(void **state)
{
    (void)state;
    start_cache(AMPLE);
    run_threads(0);
    assert_int_equal(loads, 2 * CIRCUITS);
    assert_true(loads_with_tables <= 2 * CIRCUITS);

    const uint64_t limit = circuits[0].zkey.size + circuits[1].zkey.size;
    start_cache(limit);
    run_threads(1);
    assert_true(cache_info().bytes <= limit);
    snarkplug_cache_trim(cache);
    assert_int_equal(health().keys, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_that_comes_back_gets_its_tables),
        cmocka_unit_test(a_buffer_is_known_by_all_of_its_bytes),
        cmocka_unit_test(a_replaced_file_is_loaded_anew_and_the_old_one_dropped),
        cmocka_unit_test(the_least_recently_used_key_makes_room),
        cmocka_unit_test(idle_keys_give_way_when_memory_runs_out),
        cmocka_unit_test(idle_keys_give_way_when_descriptors_run_out),
        cmocka_unit_test(an_acquired_key_stays_until_its_last_release),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(threads_share_loads_and_survive_evictions),
    };
    const char *names[CIRCUITS] = {"all_public", "no_public", "linear_only"};
    for (unsigned i = 0; i < CIRCUITS; i++)
        circuits[i] = circuit_read(names[i]);
    pool = pool_create(2);
    if (snarkplug_engine_open(NULL, &engine, NULL) != SNARKPLUG_OK)
        return 1;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    snarkplug_cache_close(cache);
    snarkplug_engine_close(engine);
    pool_destroy(pool);
    return failed;
}
