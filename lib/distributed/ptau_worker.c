#include "lib/distributed/distributed.h"

snarkplug_status ptau_worker_open(ptau_worker *worker, const char *path, snarkplug_error *error)
{
    TRY(container_open(&worker->input, &(snarkplug_source){.path = path}, "", error));
    return ptau_read(&worker->file, &worker->input, error);
}

void ptau_worker_close(ptau_worker *worker)
{
    input_close(&worker->input);
}

snarkplug_status ptau_worker_start(ptau_worker *worker, snarkplug_engine *engine,
                                   snarkplug_error *error)
{
    worker->engine = engine;
    TRY(transforms_start(engine, &worker->file, &worker->group, error));
    worker->devices = worker->group->count;
    return SNARKPLUG_OK;
}

snarkplug_status ptau_worker_transform(ptau_worker *worker, uint32_t device_index,
                                       const level_range *range, file_mapping *result,
                                       snarkplug_error *error)
{
    TRY(mapping_of_scratch(result, range->bytes, error));
    const transform_args args = {
        .file = &worker->file, .ranges = range, .outputs = &result->data, .count = 1};
    const snarkplug_status status =
        transforms_run(worker->engine, worker->group, device_index, &args, error);
    TRY(input_check_unchanged(&worker->input, error));
    return status;
}
