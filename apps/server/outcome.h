/* The routes, and the ways in which a request can end. Answers, logs and metrics use these names.
 */
#ifndef APPS_SERVER_OUTCOME_H
#define APPS_SERVER_OUTCOME_H

#include <snarkplug.h>

typedef enum {
    ROUTE_UNKNOWN,
    ROUTE_PROVE,
    ROUTE_VERIFY,
    ROUTE_VERIFICATION_KEY,
    ROUTE_CIRCUITS,
    ROUTE_HEALTH,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_COUNT
} route_id;

extern const char *const route_names[ROUTE_COUNT];

typedef enum {
    OUTCOME_CLIENT_LEFT, /* First, since it is what remains of a request that got no answer. */
    OUTCOME_OK,
    OUTCOME_INVALID_PROOF,
    OUTCOME_MALFORMED,
    OUTCOME_WRONG_INPUTS,
    OUTCOME_UNAUTHORIZED,
    OUTCOME_NOT_FOUND,
    OUTCOME_WRONG_METHOD,
    OUTCOME_TOO_SLOW,
    OUTCOME_TOO_LARGE,
    OUTCOME_UNSATISFIED,
    OUTCOME_QUEUE_FULL,
    OUTCOME_INTERNAL,
    OUTCOME_STARTING,
    OUTCOME_DRAINING,
    OUTCOME_NO_DEVICE,
    OUTCOME_OUT_OF_MEMORY,
    OUTCOME_DEADLINE,
    OUTCOME_COUNT
} outcome_id;

typedef struct outcome_info {
    const char *code;
    unsigned http_status;
} outcome_info;

extern const outcome_info outcomes[OUTCOME_COUNT];

/* How a request ends whose job ended in `status`. */
outcome_id outcome_of_job(snarkplug_status status);

#endif
