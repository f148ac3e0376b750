/* test_faults_queued PLUGIN
 *
 * Memory is wiped before it is freed, while work that reads it may still be queued. Whichever
 * driver call fails, a result that is reported as good is right, and no secret is freed unwiped. */
#include "tests/emulator/emulator.h"
#include "tests/gpu/rig.h"

#include <inttypes.h>
#include <splug_word_ntt.h>
#include <stdio.h>
#include <string.h>

enum { MODULUS = 8380417, COUNT = 4096, FEW = 8, SECRET = 1234567 };

static uint32_t secrets[COUNT];
static unsigned unwiped;

static void look_for_secrets(const void *bytes, uint64_t size)
{
    unwiped += memmem(bytes, size, secrets, FEW * sizeof secrets[0]) != NULL;
}

static splug_status fill(rig *r, splug_vector *vector, uint64_t offset, uint64_t count)
{
    const splug_write_args args = {sizeof args, vector, offset, count, secrets, SPLUG_PLAIN, 0};
    return r->table->write(r->lane, &args, &r->error);
}

/* The second write outgrows the first one's staging buffer, and the input is freed under a queued
 * product. Returns whether every call succeeded. */
static bool square_secrets(rig *r, uint32_t squares[COUNT])
{
    const splug_table *t = r->table;
    const splug_word_ntt_table *words = t->extension(SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    const splug_word_plan_args shape = {
        .size = sizeof shape, .modulus = MODULUS, .type = SPLUG_WORDS_32};
    const splug_vector_args make = {sizeof make, SPLUG_WORDS_32, 0, COUNT};
    splug_word_plan *plan = NULL;
    splug_vector *input = NULL, *output = NULL;
    bool done = words->plan_create(r->context, &shape, &plan, &r->error) == SPLUG_OK &&
                t->vector_create(r->lane, &make, &input, &r->error) == SPLUG_OK &&
                t->vector_create(r->lane, &make, &output, &r->error) == SPLUG_OK &&
                fill(r, input, 0, FEW) == SPLUG_OK && fill(r, input, FEW, COUNT - FEW) == SPLUG_OK;
    const splug_word_multiply_args product = {sizeof product, plan, input, 0, input, 0,
                                              output,         0,    COUNT};
    done = done && words->multiply(r->lane, &product, &r->error) == SPLUG_OK;
    t->vector_free(input);
    words->plan_free(plan);
    const splug_read_args read = {sizeof read, output, 0, COUNT, squares, SPLUG_PLAIN, 0};
    done = done && t->read(r->lane, &read, &r->error) == SPLUG_OK;
    t->vector_free(output);
    return done;
}

static bool are_right(const uint32_t squares[COUNT])
{
    bool right = true;
    for (size_t i = 0; i < COUNT; i++)
        right &= squares[i] == (uint64_t)SECRET * SECRET % MODULUS;
    return right;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    for (size_t i = 0; i < COUNT; i++)
        secrets[i] = SECRET;
    emulator()->order = ORDER_LAZY;
    emulator()->on_free = look_for_secrets;
    emulator_faults *faults = &emulator()->driver;
    unsigned bad_runs = 0;
    for (uint64_t at = 1;; at++) {
        rig r;
        uint32_t squares[COUNT];
        rig_open(&r, argv[1], 0);
        *faults = (emulator_faults){.fail_at = at};
        const bool done = square_secrets(&r, squares);
        rig_close(&r);
        const bool wrong = done ? !are_right(squares) : !faults->failed;
        if (wrong || unwiped) {
            printf("call %" PRIu64 " (%s): %s\n", at, faults->failed ? faults->failed : "",
                   wrong ? "a wrong result" : "a secret was freed unwiped");
            bad_runs++;
        }
        unwiped = 0;
        if (!faults->failed)
            return bad_runs > 0;
    }
}
