/* What snarkplug's librapidsnark offers beyond rapidsnark's own interface. Any thread may call. */
#ifndef SNARKPLUG_RAPIDSNARK_H
#define SNARKPLUG_RAPIDSNARK_H

#include <snarkplug.h>

#ifdef __cplusplus
extern "C" {
#endif

/* snarkplug_engine_health for the engine behind prover.h, with the key cache's counts. */
SNARKPLUG_API snarkplug_status snarkplug_rapidsnark_health(snarkplug_health *health,
                                                           snarkplug_error *error);

/* Unloads the cached keys that no call is using, and then does snarkplug_engine_trim. */
SNARKPLUG_API snarkplug_status snarkplug_rapidsnark_trim(snarkplug_error *error);

#ifdef __cplusplus
}
#endif

#endif
