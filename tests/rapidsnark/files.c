#include "tests/rapidsnark/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define FIXTURE_PATH "tests/fixtures/groth16/%s/%s"

static content read_fixture(const char *name, const char *file_name)
{
    char path[128];
    struct stat status;
    (void)snprintf(path, sizeof path, FIXTURE_PATH, name, file_name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(stat(path, &status), 0);
    const content c = {calloc((size_t)status.st_size + 1, 1), (size_t)status.st_size};
    assert_int_equal(fread(c.data, 1, c.size, file), c.size);
    assert_int_equal(fclose(file), 0);
    return c;
}

circuit circuit_read(const char *name)
{
    circuit c = {.zkey = read_fixture(name, "circuit.zkey"),
                 .witness = read_fixture(name, "witness.wtns"),
                 .verification_key = read_fixture(name, "verification_key.json")};
    (void)snprintf(c.zkey_path, sizeof c.zkey_path, FIXTURE_PATH, name, "circuit.zkey");
    return c;
}

void circuit_free(circuit *c)
{
    free(c->zkey.data);
    free(c->witness.data);
    free(c->verification_key.data);
}
