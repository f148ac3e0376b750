/* The native half of the package for Node. prover.js is its only caller, and checks the user's
 * arguments. It exports:
 *
 *     open(options)                      a prover; for null, the one that the process has in common
 *     close(prover)
 *     health(prover)
 *     submit(prover, request, callback)  the job's number; the callback gets the outcome
 *     cancel(prover, number)
 *
 * A function here that returns false or NULL has left an exception pending. */
#ifndef BINDINGS_NODE_ADDON_H
#define BINDINGS_NODE_ADDON_H

#include <node_api.h>
#include <snarkplug_queue.h>
#include <stdatomic.h>
#include <stdbool.h>

/* ---- values.c: between JavaScript's values and C's --------------------------------------- */

/* Turns the failure of a call of Node-API into an exception. */
bool succeeded(napi_env env, napi_status status);

/* Throws an Error whose `code` is the status's name. Returns false. */
bool throw_status(napi_env env, snarkplug_status status, const char *text);

/* These three read a member of an object. One that is undefined leaves the result as it is. The
 * caller frees the text, and a source's path. A source's buffer is borrowed. */
bool get_number(napi_env env, napi_value object, const char *name, uint32_t *number);
bool get_text(napi_env env, napi_value object, const char *name, const char **text);
bool get_source(napi_env env, napi_value object, const char *name, snarkplug_source *source);

bool set_number(napi_env env, napi_value object, const char *name, uint64_t number);
bool set_text(napi_env env, napi_value object, const char *name, const char *text);
bool set_bytes(napi_env env, napi_value object, const char *name, const void *data, size_t bytes);

/* ---- prover.c ---------------------------------------------------------------------------- */

/* The three handles are NULL once it is closed. */
typedef struct prover {
    snarkplug_engine *engine;
    snarkplug_cache *cache;
    snarkplug_queue *queue;
    atomic_uint references; /* From its JavaScript objects and its jobs. */
    atomic_bool warned;
} prover;

/* The prover behind the first of a call's `count` arguments, which it also gives. */
prover *prover_of_call(napi_env env, napi_callback_info call, size_t count, napi_value *arguments);
void prover_release(prover *p);

/* True once: when the prover has turned to the CPU although the machine has a card. */
bool prover_should_warn(prover *p, snarkplug_health *health);

/* ---- job.c ------------------------------------------------------------------------------- */

napi_value job_submit(napi_env env, napi_callback_info call);
napi_value job_cancel(napi_env env, napi_callback_info call);

#endif
