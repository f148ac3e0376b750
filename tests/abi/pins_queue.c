/* The pins of snarkplug_queue.h and snarkplug_cache.h. */
#include "tests/abi/pins.h"

#include <snarkplug_queue.h>

PIN(SNARKPLUG_QUEUE_FULL == 17 && SNARKPLUG_TIMED_OUT == 18);
PIN(SNARKPLUG_JOB_WAIT == 1);
PIN(SNARKPLUG_TASK_PROVE == 0 && SNARKPLUG_TASK_FULLPROVE == 1 && SNARKPLUG_TASK_CALCULATE == 2 &&
    SNARKPLUG_TASK_VERIFY == 3);

LAYOUT(snarkplug_cache_options, AT(size, 0, 8) && AT(limit, 8, 8))

LAYOUT(snarkplug_cache_info, AT(size, 0, 8) && AT(limit, 8, 8) && AT(bytes, 16, 8) &&
                                 AT(keys, 24, 8) && AT(hits, 32, 8) && AT(misses, 40, 8))

LAYOUT(snarkplug_queue_options, AT(size, 0, 8) && AT(capacity, 8, 4) && AT(workers, 12, 4))

LAYOUT(snarkplug_queue_info, AT(size, 0, 8) && AT(capacity, 8, 4) && AT(workers, 12, 4) &&
                                 AT(waiting, 16, 8) && AT(running, 24, 8) && AT(accepted, 32, 8) &&
                                 AT(refused, 40, 8) && AT(succeeded, 48, 8) &&
                                 AT(cancelled, 56, 8) && AT(timed_out, 64, 8) && AT(failed, 72, 8))

LAYOUT(snarkplug_job_result, AT(size, 0, 8) && AT(job, 8, 8) && AT(status, 16, 4) &&
                                 AT(reserved, 20, 4) && AT(queue_ns, 24, 8) && AT(run_ns, 32, 8) &&
                                 AT(proof, 40, 8) && AT(error, 48, 1024) && AT(witness, 1072, 8) &&
                                 AT(fault, 1080, 8))

LAYOUT(snarkplug_job_args, AT(size, 0, 8) && AT(done, 8, 8) && AT(user, 16, 8) &&
                               AT(flags, 24, 8) && AT(timeout_ns, 32, 8) && AT(key, 40, 8) &&
                               AT(cache, 48, 8) && AT(zkey, 56, 24) && AT(prove, 80, 8) &&
                               AT(task, 88, 8) && AT(circuit, 96, 8) && AT(wasm, 104, 24) &&
                               AT(calculate, 128, 8) && AT(verifier, 136, 8) &&
                               AT(verification_key, 144, 24) && AT(verify, 168, 8))
