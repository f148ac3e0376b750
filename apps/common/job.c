#include "apps/common/jobs.h"

#include <string.h>

static snarkplug_status write_text(output_file *output, const char *path, const char *text,
                                   snarkplug_error *error)
{
    TRY(output_open(output, path, 0, error));
    TRY(output_write(output, text, strlen(text), error));
    if (!output->in_place)
        return SNARKPLUG_OK;
    /* Both may go to one stream, or to two pipes that one reader takes in turn. */
    TRY(output_write(output, "\n", 1, error));
    return output_commit(output, error);
}

snarkplug_status job_write(const prove_job *job, const snarkplug_proof *proof,
                           snarkplug_error *error)
{
    output_file proof_file = {0}, publics_file = {0};
    snarkplug_status status = write_text(&proof_file, job->proof, proof->proof_json, error);
    if (status == SNARKPLUG_OK)
        status = write_text(&publics_file, job->publics, proof->public_json, error);
    if (status == SNARKPLUG_OK)
        status = output_commit_pair(&publics_file, &proof_file, error);
    output_close(&proof_file);
    output_close(&publics_file);
    return status;
}

void job_print_outcome(const prove_job *job, const snarkplug_error *failure)
{
    const char *source = job->from_inputs ? "input" : "witness";
    if (failure)
        cli_print_json(json_pack("{so ss so}", source, cli_json_path(job->witness), "status",
                                 "failed", "error", cli_json_text(failure->text)));
    else
        cli_print_json(json_pack("{so ss so so}", source, cli_json_path(job->witness), "status",
                                 job->skipped ? "skipped" : "proved", "proof",
                                 cli_json_path(job->proof), "public", cli_json_path(job->publics)));
}

void job_report(const prove_job *job, snarkplug_status status, const snarkplug_error *error,
                bool json)
{
    const bool failed = status != SNARKPLUG_OK;
    if (failed && strncmp(error->text, job->witness, strlen(job->witness)) == 0)
        cli_say("%s", error->text);
    else if (failed)
        cli_say("%s: not proved: %s", job->witness, error->text);
    if (json)
        job_print_outcome(job, failed ? error : NULL);
}
