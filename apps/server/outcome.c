#include "apps/server/outcome.h"

const char *const route_names[ROUTE_COUNT] = {
    [ROUTE_UNKNOWN] = "unknown",   [ROUTE_PROVE] = "prove",
    [ROUTE_VERIFY] = "verify",     [ROUTE_VERIFICATION_KEY] = "verification_key",
    [ROUTE_CIRCUITS] = "circuits", [ROUTE_HEALTH] = "healthz",
    [ROUTE_READY] = "readyz",      [ROUTE_METRICS] = "metrics",
};

const outcome_info outcomes[OUTCOME_COUNT] = {
    [OUTCOME_CLIENT_LEFT] = {"client_left", 499},
    [OUTCOME_OK] = {"ok", 200},
    [OUTCOME_INVALID_PROOF] = {"invalid_proof", 200},
    [OUTCOME_MALFORMED] = {"malformed", 400},
    [OUTCOME_WRONG_INPUTS] = {"wrong_inputs", 400},
    [OUTCOME_UNAUTHORIZED] = {"unauthorized", 401},
    [OUTCOME_NOT_FOUND] = {"not_found", 404},
    [OUTCOME_WRONG_METHOD] = {"wrong_method", 405},
    [OUTCOME_TOO_SLOW] = {"too_slow", 408},
    [OUTCOME_TOO_LARGE] = {"too_large", 413},
    [OUTCOME_UNSATISFIED] = {"unsatisfied", 422},
    [OUTCOME_QUEUE_FULL] = {"queue_full", 429},
    [OUTCOME_INTERNAL] = {"internal", 500},
    [OUTCOME_STARTING] = {"starting", 503},
    [OUTCOME_DRAINING] = {"draining", 503},
    [OUTCOME_NO_DEVICE] = {"no_device", 503},
    [OUTCOME_OUT_OF_MEMORY] = {"out_of_memory", 503},
    [OUTCOME_DEADLINE] = {"deadline", 504},
};

outcome_id outcome_of_job(snarkplug_status status)
{
    switch (status) {
    case SNARKPLUG_OK:
        return OUTCOME_OK;
    case SNARKPLUG_INVALID_PROOF:
        return OUTCOME_INVALID_PROOF;
    case SNARKPLUG_BAD_INPUT:
    case SNARKPLUG_MALFORMED_INPUTS:
        return OUTCOME_MALFORMED;
    case SNARKPLUG_WRONG_INPUTS:
    case SNARKPLUG_WITNESS_LENGTH:
        return OUTCOME_WRONG_INPUTS;
    case SNARKPLUG_CIRCUIT_FAILED:
    case SNARKPLUG_UNSATISFIED:
        return OUTCOME_UNSATISFIED;
    case SNARKPLUG_QUEUE_FULL:
        return OUTCOME_QUEUE_FULL;
    case SNARKPLUG_CANCELLED: /* Unless its client left, which the caller knows. */
        return OUTCOME_DRAINING;
    case SNARKPLUG_NO_PLUGIN:
    case SNARKPLUG_NO_DEVICE:
    case SNARKPLUG_COMPILE_FAILED:
    case SNARKPLUG_DEVICE_FAILED:
    case SNARKPLUG_DEVICE_LOST:
        return OUTCOME_NO_DEVICE;
    case SNARKPLUG_OUT_OF_MEMORY:
        return OUTCOME_OUT_OF_MEMORY;
    case SNARKPLUG_TIMED_OUT:
        return OUTCOME_DEADLINE;
    default:
        return OUTCOME_INTERNAL;
    }
}
