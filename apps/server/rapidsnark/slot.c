#include "apps/server/rapidsnark/slot.h"

#include "apps/common/cli.h"
#include "apps/server/message.h"
#include "apps/server/rapidsnark/generator.h"
#include "lib/base/json_parser.h"
#include "support/pool.h"

static uint32_t is_cancelled(void *slot, uint64_t done, uint64_t total)
{
    (void)done;
    (void)total;
    return ((job_slot *)slot)->cancelled;
}

static snarkplug_status run_job(job_slot *slot, const named_key *key, const http_body *body,
                                snarkplug_proof **proof, snarkplug_error *error)
{
    if (!key)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "there is no circuit of that name");
    const snarkplug_source inputs = {"the input", body->data, body->size};
    snarkplug_prove_args prove = {.size = sizeof prove,
                                  .flags = SNARKPLUG_PROVE_COMPACT_JSON,
                                  .progress = is_cancelled,
                                  .progress_user = slot};
    if (key->circuit) {
        const snarkplug_calculate_args calculate = {.size = sizeof calculate,
                                                    .inputs = inputs,
                                                    .progress = is_cancelled,
                                                    .progress_user = slot};
        return snarkplug_fullprove(key->key, key->circuit, &calculate, &prove, proof, error);
    }

    json_value root;
    if (json_parse(&root, inputs.data, inputs.bytes, inputs.path, error) != SNARKPLUG_OK)
        return SNARKPLUG_MALFORMED_INPUTS;
    if (root.kind != JSON_KIND_OBJECT)
        return FAIL(error, SNARKPLUG_MALFORMED_INPUTS, "the input is %s, not an object",
                    json_kind_text(root.kind));
    input_file witness = {0};
    snarkplug_status status =
        generator_run(key->circuit_path, &(snarkplug_source){NULL, root.text, root.size},
                      &slot->cancelled, &witness, error);
    prove.witness = (snarkplug_source){
        "the generator's witness", witness.data ? witness.data : (const uint8_t *)"", witness.size};
    if (status == SNARKPLUG_OK)
        status = snarkplug_prove(key->key, &prove, proof, error);
    input_close(&witness);
    return status;
}

/* The line of a failed assert can say something about the inputs, so it is left out too. */
static void log_job(const named_key *key, snarkplug_status status, const snarkplug_error *error)
{
    const bool explained = status != SNARKPLUG_OK && status != SNARKPLUG_CANCELLED &&
                           status != SNARKPLUG_CIRCUIT_FAILED && !message_repeats_inputs(status);
    snarkplug_error line;
    error_set(&line, "%s: %s%s%s", key ? key->name : "an unknown circuit",
              snarkplug_status_name(status), explained ? ": " : "", explained ? error->text : "");
    fprintf(stderr, "%s\n", line.text);
}

static void *run_worker(void *argument)
{
    job_slot *slot = argument;
    pthread_mutex_lock(&slot->lock);
    while (!slot->closing) {
        if (!slot->inputs.data) {
            pthread_cond_wait(&slot->job_due, &slot->lock);
            continue;
        }
        const named_key *key = slot->key;
        http_body inputs = slot->inputs;
        slot->inputs = (http_body){0};
        slot->running = true;
        slot->cancelled = false;
        pthread_mutex_unlock(&slot->lock);

        snarkplug_proof *proof = NULL;
        snarkplug_error error = {""};
        const snarkplug_status status = run_job(slot, key, &inputs, &proof, &error);
        http_body_free(&inputs);
        log_job(key, slot->cancelled ? SNARKPLUG_CANCELLED : status, &error);
        if (key)
            error = message_for_client(status, &error,
                                       (const char *[]){key->key_path, key->circuit_path, NULL});

        pthread_mutex_lock(&slot->lock);
        slot->running = false;
        slot->result = slot->cancelled ? SLOT_ABORTED : proof ? SLOT_SUCCESS : SLOT_FAILED;
        snarkplug_proof_free(slot->proof);
        slot->proof = proof;
        slot->error = error;
    }
    pthread_mutex_unlock(&slot->lock);
    return NULL;
}

snarkplug_status slot_open(job_slot *slot, snarkplug_error *error)
{
    *slot = (job_slot){.lock = PTHREAD_MUTEX_INITIALIZER, .job_due = PTHREAD_COND_INITIALIZER};
    return thread_start(&slot->worker, run_worker, slot)
               ? SNARKPLUG_OK
               : FAIL(error, SNARKPLUG_OUT_OF_MEMORY, "the system refuses a thread");
}

/* In: the lock is held. */
static void cancel(job_slot *slot)
{
    if (slot->inputs.data)
        slot->result = SLOT_ABORTED;
    http_body_free(&slot->inputs);
    slot->cancelled = true;
}

void slot_close(job_slot *slot)
{
    pthread_mutex_lock(&slot->lock);
    cancel(slot);
    slot->closing = true;
    pthread_cond_signal(&slot->job_due);
    pthread_mutex_unlock(&slot->lock);
    pthread_join(slot->worker, NULL);
    snarkplug_proof_free(slot->proof);
}

void slot_start(job_slot *slot, const named_key *key, http_body *inputs)
{
    pthread_mutex_lock(&slot->lock);
    cancel(slot);
    slot->key = key;
    slot->inputs = *inputs;
    *inputs = (http_body){0};
    pthread_cond_signal(&slot->job_due);
    pthread_mutex_unlock(&slot->lock);
}

void slot_cancel(job_slot *slot)
{
    pthread_mutex_lock(&slot->lock);
    cancel(slot);
    pthread_mutex_unlock(&slot->lock);
}

char *slot_status(job_slot *slot)
{
    json_t *status = NULL;
    pthread_mutex_lock(&slot->lock);
    if (slot->running || slot->inputs.data)
        status = json_pack("{ss}", "status", "busy");
    else if (slot->result == SLOT_SUCCESS)
        status = json_pack("{ssssss}", "proof", slot->proof->proof_json, "pubData",
                           slot->proof->public_json, "status", "success");
    else if (slot->result == SLOT_FAILED)
        status = json_pack("{soss}", "error", cli_json_text(slot->error.text), "status", "failed");
    else
        status = json_pack("{ss}", "status", slot->result == SLOT_READY ? "ready" : "aborted");
    pthread_mutex_unlock(&slot->lock);
    char *text = json_dumps(status, JSON_COMPACT);
    json_decref(status);
    return text;
}
