#include "apps/common/jobs.h"

#include "lib/formats/wtns.h"
#include "lib/groth16/verifier.h"

#include <stdlib.h>

typedef struct survey {
    job_list *list;
    verifier verifier;
} survey;

/* Reading a pipe would use it up, or wait for ever. */
static bool is_regular(const char *path)
{
    struct stat s;
    return stat(path, &s) == 0 && S_ISREG(s.st_mode);
}

static snarkplug_status check_job(const survey *s, const prove_job *job, input_file *input,
                                  uint8_t **publics, snarkplug_error *error)
{
    const verifying_key *key = &s->verifier.key;
    wtns witness;
    proof_points proof;
    TRY(json_read_proof(&proof, key, &(snarkplug_source){.path = job->proof}, error));
    TRY(json_read_publics(publics, key, &(snarkplug_source){.path = job->publics}, error));
    TRY(container_open(input, &(snarkplug_source){.path = job->witness}, "", error));
    TRY(wtns_read(&witness, input, error));
    TRY(wtns_check_fits(&witness, &s->list->key, error));
    const bool same_claim = memcmp(*publics, witness.values + SPLUG_SCALAR_BYTES,
                                   key->publics * SPLUG_SCALAR_BYTES) == 0;
    return same_claim && verifier_accepts(&s->verifier, *publics, &proof) ? SNARKPLUG_OK
                                                                          : SNARKPLUG_INVALID_PROOF;
}

static void survey_job(void *argument, size_t i, unsigned worker)
{
    (void)worker;
    const survey *s = argument;
    prove_job *job = &s->list->jobs[i];
    input_file input = {0};
    uint8_t *publics = NULL;
    snarkplug_error ignored;
    job->skipped = is_regular(job->proof) && is_regular(job->publics) && is_regular(job->witness) &&
                   check_job(s, job, &input, &publics, &ignored) == SNARKPLUG_OK;
    free(publics);
    input_close(&input);
}

snarkplug_status job_list_resume(job_list *list, thread_pool *pool, snarkplug_error *error)
{
    TRY(zkey_check_header(&list->key, error));
    survey *s = malloc(sizeof *s);
    if (!s)
        return FAIL_MEMORY(error);
    s->list = list;
    const snarkplug_status status = verifying_key_copy(&s->verifier.key, &list->key, error);
    if (status == SNARKPLUG_OK) {
        verifier_prepare(&s->verifier, list->count > 1);
        pool_run(pool, list->count, survey_job, s);
    }
    free(s->verifier.key.inputs);
    free(s);
    list->pending = 0;
    for (size_t i = 0; i < list->count; i++)
        list->pending += !list->jobs[i].skipped;
    return status;
}
