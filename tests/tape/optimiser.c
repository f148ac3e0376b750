/* A tape gives what its graph gives, node by node, and declines exactly where a check fails. Its
 * file keeps it whole. GRAPHS in the environment sets how many graphs are tried. */
#include "tests/tape/random_graph.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static snarkplug_status read_tape(const random_graph *g, const uint8_t *bytes, uint64_t size,
                                  witness_tape **tape)
{
    const input_file file = {.name = "tape", .data = bytes, .size = size};
    tape_content content;
    snarkplug_error error;
    snarkplug_status status = tape_content_read(&content, &file, &error);
    if (status == SNARKPLUG_OK)
        status = tape_from_content(&content, &g->info, file.name, tape, &error);
    tape_content_free(&content);
    return status;
}

static uint8_t *file_of(const random_graph *g, uint64_t *size)
{
    tape_content content = graph_compile(g);
    *size = tape_content_bytes(&content);
    uint8_t *bytes = malloc(*size);
    tape_content_write(&content, bytes);
    tape_content_free(&content);
    return bytes;
}

/* Gives how many of the runs made a witness. */
static unsigned compare_runs(random_graph *g, uint64_t seed, unsigned runs, thread_pool *pool)
{
    uint64_t size;
    uint8_t *bytes = file_of(g, &size);
    witness_tape *tape = NULL;
    assert_int_equal(read_tape(g, bytes, size, &tape), SNARKPLUG_OK);
    free(bytes);
    tape_workspace *workspace = tape_workspace_create(tape);
    const size_t wires = g->info.wires;
    plain_number inputs[RANDOM_INPUTS], *expected = calloc(2 * wires, sizeof *expected);
    plain_number *found = expected + wires;
    unsigned done = 0;
    for (unsigned run = 0; run < runs; run++) {
        random_graph_inputs(g, inputs);
        const bool passes = graph_evaluate(g, inputs, expected);
        memset(found, 0xff, wires * sizeof *found);
        if (passes != (tape_run(tape, workspace, pool, inputs, found) == TAPE_DONE))
            fail_msg("seed %llu, run %u: the checks disagree", (unsigned long long)seed, run);
        for (size_t i = 0; passes && i < wires; i++)
            if (!plain_equal(&expected[i], &found[i]))
                fail_msg("seed %llu, run %u: node %u is wrong", (unsigned long long)seed, run,
                         g->graph.wires[i]);
        done += passes;
        if (run % 2)
            tape_workspace_wipe(workspace);
    }
    free(expected);
    tape_workspace_free(workspace);
    tape_free(tape);
    return done;
}

static void small_graphs(void **state)
{
    (void)state;
    const char *wanted = getenv("GRAPHS");
    const uint64_t graphs = wanted ? strtoull(wanted, NULL, 10) : 400;
    const unsigned runs = 12;
    uint64_t done = 0;
    for (uint64_t seed = 0; seed < graphs; seed++) {
        random_graph g;
        random_graph_make(&g, seed, 80);
        done += compare_runs(&g, seed, runs, NULL);
        random_graph_free(&g);
    }
    assert_in_range(done, graphs * runs / 2, graphs * runs - 1);
}

static void large_graphs_on_threads(void **state)
{
    (void)state;
    thread_pool *pool = pool_create(4);
    unsigned done = 0;
    for (uint64_t seed = 0; seed < 2; seed++) {
        random_graph g;
        random_graph_make(&g, seed, 10000);
        done += compare_runs(&g, seed, 6, pool);
        random_graph_free(&g);
    }
    assert_true(done > 0);
    pool_destroy(pool);
}

/* So many wires are written past the cache. */
static void a_long_witness(void **state)
{
    (void)state;
    random_graph g;
    random_graph_make(&g, 2, 80);
    const uint32_t distinct = g.wires.count;
    for (uint32_t i = 0; i < 500000; i++)
        assert_true(ARRAY_PUSH(g.wires, g.wires.items[i < 70000 ? 1 : i % distinct]));
    g.graph.wires = g.wires.items;
    g.info.wires = g.wires.count;
    assert_true(compare_runs(&g, 2, 4, NULL) > 0);
    random_graph_free(&g);
}

static void damaged_files_are_refused(void **state)
{
    (void)state;
    random_graph g;
    random_graph_make(&g, 0, 10);
    uint64_t size;
    uint8_t *bytes = file_of(&g, &size);
    witness_tape *tape;
    for (uint64_t i = 0; i < size; i++) {
        assert_int_equal(read_tape(&g, bytes, i, &tape), SNARKPLUG_BAD_INPUT);
        bytes[i] ^= 1;
        assert_int_equal(read_tape(&g, bytes, size, &tape), SNARKPLUG_BAD_INPUT);
        bytes[i] ^= 1;
    }
    g.info.digest[0] ^= 1;
    assert_int_equal(read_tape(&g, bytes, size, &tape), SNARKPLUG_BAD_INPUT);
    free(bytes);
    random_graph_free(&g);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_graphs), cmocka_unit_test(large_graphs_on_threads),
        cmocka_unit_test(a_long_witness), cmocka_unit_test(damaged_files_are_refused)};
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
