/* Proofs of a user's key and witness. */
#include "lib/formats/container.h"
#include "tools/bench/proofs.h"
#include "tools/bench/workloads.h"

static void release_input(const void *unused, void *input)
{
    (void)unused;
    input_close(input);
}

static input_file *open_input(scope *t, const snarkplug_source *source)
{
    snarkplug_error error;
    input_file *input = scope_alloc(t, 1, sizeof *input);
    scope_own(t, input, release_input, NULL);
    require(t, container_open(input, source, "the witness", &error), &error);
    return input;
}

/* In ordinary memory, where a witness generator would leave it, and not in a mapping. */
static snarkplug_source read_witness(scope *t, const char *path)
{
    const input_file *file = open_input(t, &(snarkplug_source){.path = path});
    input_file *copy = open_input(t, &(snarkplug_source){path, file->data, file->size});
    snarkplug_error error;
    if (copy->kind == INPUT_BORROWED)
        require(t, input_keep(copy, &error), &error);
    return (snarkplug_source){path, copy->data, copy->size};
}

void bench_files(scope *t, void *argument)
{
    const measurement *m = argument;
    const char *const *paths = m->request->call->operands;
    report_file_name(m->report, paths[0]);

    const snarkplug_source key = {.path = paths[0]};
    const snarkplug_prove_args args = {.size = sizeof args, .witness = read_witness(t, paths[1])};
    snarkplug_error error;
    require(t, bench_proofs(m->request, &key, &args, m->report, &error), &error);
}
