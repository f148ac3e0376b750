/* What a program that runs on several machines needs from the library beyond snarkplug.h.
 *
 * This is the only internal header that snarkplug-mpi includes. It is not installed, and may change
 * with any version. The library itself sends no messages: the program carries the bytes.
 *
 * A split proof   Each process loads one shard of the key and computes its part of the sums, with
 *                 the functions of groth16/sharded.h.
 * A ceremony      One process runs preparation_run, and its `preparation_helpers` hand out
 * transforms to the others. Each of those computes them with a ptau_worker. */
#ifndef LIB_DISTRIBUTED_DISTRIBUTED_H
#define LIB_DISTRIBUTED_DISTRIBUTED_H

#include "lib/base/input.h"
#include "lib/base/mapping.h"
#include "lib/base/parse.h"
#include "lib/ceremony/prepare.h"
#include "lib/groth16/sharded.h"

/* Devices as the processes of one machine tell each other of them. Its unused bytes are zero. */
typedef struct device_list {
    uint32_t count;
    uint32_t are_cards;
    uint8_t uuids[MAX_DEVICES][16];
} device_list;

/* The processes of one machine divide its devices in these three steps, before their engines' first
 * work. The second and the third take the results of the step before from all `process_count`
 * processes, of which this one is number `own`.
 *
 * The first lists no devices if the plugin does not start; the engine will say why, or fall back.
 * The second narrows the engine to the devices that fall to it, and returns them. The third narrows
 * its budget where other processes have taken the same card. */
device_list distributed_visible_devices(const snarkplug_engine *engine);
device_list distributed_take_devices(snarkplug_engine *engine, const device_list *visible,
                                     uint32_t own, uint32_t process_count);
void distributed_divide_memory(snarkplug_engine *engine, const device_list *taken, uint32_t own,
                               uint32_t process_count);

/* Opens a witness as snarkplug_prove would, so that its bytes can be sent to other processes. */
snarkplug_status distributed_open_witness(input_file *witness, const char *path,
                                          snarkplug_error *error);

/* The file that a key was loaded from, so that processes can compare their copies. */
const input_file *distributed_key_file(const snarkplug_key *key);

/* Logs how much of the key this process held, and its peak of device memory. */
void distributed_log_memory(const snarkplug_key *key);

/* A process that computes transforms for a ceremony that another process runs. */
typedef struct ptau_worker {
    input_file input; /* Its own copy of the powers of tau. */
    uint32_t devices; /* Once started. */

    /* The rest is the library's. */
    ptau file;
    snarkplug_engine *engine;
    device_group *group;
} ptau_worker;

/* Reads the file's header. ptau_worker_close is safe after a failure, and on a zeroed struct. */
snarkplug_status ptau_worker_open(ptau_worker *worker, const char *path, snarkplug_error *error);
void ptau_worker_close(ptau_worker *worker);

snarkplug_status ptau_worker_start(ptau_worker *worker, snarkplug_engine *engine,
                                   snarkplug_error *error);

/* Computes `range` on one of the devices, into a scratch file that the caller closes. Each device
 * may be driven by a thread of its own. */
snarkplug_status ptau_worker_transform(ptau_worker *worker, uint32_t device_index,
                                       const level_range *range, file_mapping *result,
                                       snarkplug_error *error);

#endif
