/* Calls with little stack and with no memory. The linker sends allocations through this file. */
#include "tests/library/harness.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

/* The figures of docs/library.md. */
enum { VERIFYING_STACK_BYTES = 128 << 10, PROVING_STACK_BYTES = 256 << 10 };

/* Counts down to the allocation that fails. Below zero none does. */
static atomic_long allocations_left = -1;

#define FAILING(type, name, parameters, arguments)                                                 \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return allocations_left-- == 0 ? NULL : __real_##name arguments;                           \
    }

/* clang-format off */
FAILING(void *, malloc, (size_t size), (size))
FAILING(void *, calloc, (size_t count, size_t size), (count, size))
FAILING(char *, strdup, (const char *text), (text))
/* clang-format on */

static void verifying_survives_each_failed_allocation(void **state)
{
    (void)state;
#define FOLDER "tests/fixtures/groth16/range_check/"
    const snarkplug_verify_args args = {.size = sizeof args,
                                        .verification_key.path = FOLDER "verification_key.json",
                                        .publics.path = FOLDER "public.json",
                                        .proof.path = FOLDER "proof.json"};
    long failures = 0;
    for (;; failures++) {
        allocations_left = failures;
        const snarkplug_status status = snarkplug_verify(&args, &last_error);
        const bool reached = atomic_exchange(&allocations_left, -1) < 0;
        if (!reached) {
            assert_ok(status);
            break;
        }
        assert_refused(status, SNARKPLUG_OUT_OF_MEMORY, "out of host memory");
    }
    assert_true(failures > 3);
}

typedef struct small_thread {
    circuit_files files;
    blob nested;
    snarkplug_status proved, verified, refused;
} small_thread;

static void *load_and_prove(void *argument)
{
    small_thread *t = argument;
    const snarkplug_options options = {
        .size = sizeof options, .plugin = PLUGIN_FOLDER "/cpu.so", .threads = 1};
    const snarkplug_key_args load = {.size = sizeof load,
                                     .zkey = blob_source(t->files.zkey, NULL),
                                     .flags = SNARKPLUG_KEY_OFTEN};
    const snarkplug_prove_args prove = {.size = sizeof prove,
                                        .witness = blob_source(t->files.wtns, NULL)};
    snarkplug_engine *engine = NULL;
    snarkplug_key *key = NULL;
    snarkplug_proof *proof = NULL;
    t->proved = snarkplug_engine_open(&options, &engine, NULL) ||
                snarkplug_key_load(engine, &load, &key, NULL) ||
                snarkplug_prove(key, &prove, &proof, NULL);
    snarkplug_proof_free(proof);
    snarkplug_key_free(key);
    snarkplug_engine_close(engine);
    return NULL;
}

static void *verify_twice(void *argument)
{
    small_thread *t = argument;
    t->verified = try_verify(t->files.vkey, t->files.publics, t->files.proof);
    t->refused = try_verify(t->files.vkey, t->files.publics, t->nested);
    return NULL;
}

/* The stack is our own, since the C library may reuse a larger one. Its lowest page is a guard. */
static void run_on_stack(size_t bytes, void *(*run)(void *), small_thread *t)
{
    const size_t page = (size_t)getpagesize();
    char *memory = mmap(NULL, page + bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(memory + page, bytes, PROT_READ | PROT_WRITE), 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstack(&attributes, memory + page, bytes), 0);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, &attributes, run, t), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    munmap(memory, page + bytes);
}

static void the_stated_stack_is_enough(void **state)
{
    (void)state;
    static const char *const names[] = {"range_check", "range_check_bls12381"};
    for (size_t i = 0; i < COUNT(names); i++) {
        small_thread t = {.files = fixture(names[i]), .nested = blob_of(NULL, 4000)};
        memset(t.nested.data, '[', t.nested.size);
        run_on_stack(PROVING_STACK_BYTES, load_and_prove, &t);
        run_on_stack(VERIFYING_STACK_BYTES, verify_twice, &t);
        assert_int_equal(t.proved, SNARKPLUG_OK);
        assert_int_equal(t.verified, SNARKPLUG_OK);
        assert_int_equal(t.refused, SNARKPLUG_BAD_INPUT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {HOST_TEST(verifying_survives_each_failed_allocation),
                                       HOST_TEST(the_stated_stack_is_enough)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
