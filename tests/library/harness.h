/* What the host's tests share: fixtures in memory, ways to damage them, and checked calls. */
#ifndef TESTS_LIBRARY_HARNESS_H
#define TESTS_LIBRARY_HARNESS_H

#include "lib/formats/zkey.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Bytes that last until harness_clean. A NUL follows them. */
typedef struct blob {
    uint8_t *data;
    size_t size;
} blob;

blob blob_of(const void *data, size_t size);
blob blob_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
blob blob_read(const char *path);
blob blob_join(blob first, blob second);

/* A copy in which `removed` bytes at `offset` have given way to `inserted`. */
blob blob_splice(blob b, size_t offset, size_t removed, blob inserted);
void blob_write(blob b, const char *path);
snarkplug_source blob_source(blob b, const char *name);

/* A path in a folder that harness_clean removes. */
const char *scratch_path(const char *name);

/* A cmocka teardown. */
int harness_clean(void **state);

typedef struct circuit_files {
    blob zkey, wtns, vkey, publics, proof;
} circuit_files;

circuit_files fixture(const char *name);

/* A section's bytes within a container; its 12-byte header lies just before them. */
blob section_of(blob file, uint32_t type);

/* Its pointers lead into `file`, so that a test may write through them. */
zkey zkey_of(blob file);

void store_u32(const void *at, uint32_t value);

/* Closed by harness_clean, like the keys. */
snarkplug_engine *open_engine(snarkplug_options options);
snarkplug_engine *cpu_engine(void);
snarkplug_key *load_source(snarkplug_engine *engine, snarkplug_source zkey, uint64_t flags);
snarkplug_key *load_key(snarkplug_engine *engine, blob zkey, uint64_t flags);
snarkplug_health health_of(snarkplug_engine *engine);

/* The text of the calling thread's last failure in the functions below. They assert nothing, so any
 * thread may call them. */
extern _Thread_local snarkplug_error last_error;

snarkplug_status try_load(snarkplug_engine *engine, blob zkey);
snarkplug_status try_verify(blob vkey, blob publics, blob proof);

/* Proves and, if that succeeds, verifies against the fixture's key and publics. */
snarkplug_status try_prove_with(snarkplug_key *key, const circuit_files *c,
                                snarkplug_prove_args args);
snarkplug_status try_prove(snarkplug_key *key, const circuit_files *c);

/* Asserts the status, and that the last error holds each of the texts. */
#define assert_refused(call, status, ...)                                                          \
    check_refused(call, status, (const char *[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)
#define assert_ok(call)                                                                            \
    check_refused(call, SNARKPLUG_OK, (const char *[]){NULL}, __FILE__, __LINE__)
void check_refused(snarkplug_status found, snarkplug_status expected, const char *const *texts,
                   const char *file, int line);

#define HOST_TEST(name) cmocka_unit_test_teardown(name, harness_clean)

#endif
