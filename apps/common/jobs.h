/* What `prove` or `fullprove` is asked to do, as a list of jobs with their files. snarkplug-mpi
 * uses it too. */
#ifndef APPS_COMMON_JOBS_H
#define APPS_COMMON_JOBS_H

#include "apps/common/cli.h"
#include "lib/base/input.h"
#include "lib/base/output.h"

#define PROVE_USAGE                                                                                \
    "KEY.zkey WITNESS.wtns [PROOF.json PUBLIC.json]\nKEY.zkey --out DIR WITNESS.wtns..."
#define PROVE_OPTION_OUT                                                                           \
    {                                                                                              \
        "out", "DIR", "write NAME.proof.json and NAME.public.json there for each NAME.wtns"        \
    }
#define PROVE_OPTION_RESUME                                                                        \
    {                                                                                              \
        "resume", NULL, "skip witnesses whose proofs are there and verify"                         \
    }

typedef struct prove_job {
    const char *witness; /* Or the input.json that it is calculated from. */
    char *proof;
    char *publics;
    bool from_inputs;
    bool skipped; /* By job_list_resume. */
} prove_job;

typedef struct job_list {
    input_file key_input;
    prove_job *jobs;
    size_t count;
    size_t pending; /* Those not skipped. */
    bool batch;     /* With --out: a job that fails does not stop the others. */
} job_list;

/* The files that a command names. */
typedef struct job_paths {
    const char *key;
    const char *circuit; /* With one, the `witnesses` are its inputs. Otherwise NULL. */
    const char *const *witnesses;
    size_t count;
    const char *folder; /* Of --out. If that is NULL, there is one job, with these two outputs. */
    const char *proof, *publics;
} job_paths;

/* The paths in the operands and --out of `prove`. */
snarkplug_status job_paths_read(job_paths *paths, const cli_call *call, snarkplug_error *error);

/* Makes the jobs, and the folder if it is missing. It refuses all that can be told
 * before the key is loaded: a malformed key, an output that is an input or another output, an
 * unwritable place and, for a single proof, a witness that does not fit.
 * job_list_free is safe after a failure. */
snarkplug_status job_list_read(job_list *list, const job_paths *paths, snarkplug_error *error);
void job_list_free(job_list *list);

/* Marks as skipped each job whose outputs are a valid proof of its witness's public signals. It
 * uses as many threads as the engine may. */
snarkplug_status job_list_resume(job_list *list, snarkplug_engine *engine, snarkplug_error *error);

/* For loading the key. They point into `list`. */
snarkplug_key_args job_list_key_args(const job_list *list);

/* Writes both files. Each is whole or absent, the proof appears last, and a failure never leaves
 * a new one beside an old one. */
snarkplug_status job_write(const prove_job *job, const snarkplug_proof *proof,
                           snarkplug_error *error);

/* Prints a job's line of --json. `failure` is NULL for one that was proved or skipped. */
void job_print_outcome(const prove_job *job, const snarkplug_error *failure);

/* Says a job's failure on standard error and, with --json, prints its outcome. */
void job_report(const prove_job *job, snarkplug_status status, const snarkplug_error *error,
                bool json);

#endif
