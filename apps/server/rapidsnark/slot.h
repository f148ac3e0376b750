/* The one job and the one result that all of proverServer's clients see, and their thread. */
#ifndef APPS_SERVER_RAPIDSNARK_SLOT_H
#define APPS_SERVER_RAPIDSNARK_SLOT_H

#include "apps/server/http.h"

#include <limits.h>
#include <pthread.h>
#include <snarkplug_witness.h>
#include <stdatomic.h>

typedef struct named_key {
    char name[NAME_MAX + 1];
    const char *key_path;
    char circuit_path[PATH_MAX]; /* Of the .wasm, or else of the generator. */
    snarkplug_key *key;
    snarkplug_circuit *circuit; /* NULL if ./build/NAME makes the witnesses. */
} named_key;

typedef struct job_slot {
    pthread_t worker;
    pthread_mutex_t lock;
    pthread_cond_t job_due;
    bool closing;
    /* The job that has not started yet, if `inputs` has data. A NULL key is an unknown name. */
    const named_key *key;
    http_body inputs;
    bool running;
    atomic_bool cancelled; /* The running job. */
    /* What GET /status says when no job waits or runs. */
    enum { SLOT_READY, SLOT_ABORTED, SLOT_FAILED, SLOT_SUCCESS } result;
    snarkplug_proof *proof;
    snarkplug_error error;
} job_slot;

snarkplug_status slot_open(job_slot *slot, snarkplug_error *error);
void slot_close(job_slot *slot);

/* Takes over the inputs. The job replaces any other, waiting or running. */
void slot_start(job_slot *slot, const named_key *key, http_body *inputs);
void slot_cancel(job_slot *slot);

/* rapidsnark's JSON, to be freed; NULL when memory runs out. */
char *slot_status(job_slot *slot);

#endif
