#include "apps/common/batch.h"
#include "apps/common/commands.h"

#include <limits.h>
#include <unistd.h>

static snarkplug_status prove_all(batch *b, snarkplug_error *error)
{
    TRY(snarkplug_engine_open(&b->call->options, &b->engine, error));
    TRY(batch_read(b, error));
    if (b->list.pending > 0)
        TRY(batch_load_key(b, error));
    batch_prove(b, batch_workers(b->engine, b->list.pending));
    return SNARKPLUG_OK;
}

static int run(const cli_call *call)
{
    batch b = {.call = call};
    snarkplug_error error;
    /* Only the lanes hold secrets. The system frees the rest sooner than we could. */
    _exit(cli_flush(batch_end(&b, prove_all(&b, &error), &error)));
}

const cli_command prove_command = {
    .name = "prove",
    .usage = PROVE_USAGE,
    .summary = "Prove one witness, or many with one load of the key",
    .options = {PROVE_OPTION_OUT,
                PROVE_OPTION_RESUME,
                {"split", NULL, "split each proof over the devices, also with many witnesses"}},
    .min_operands = 2,
    .max_operands = INT_MAX,
    .run = run,
};

const cli_command groth16_prove_command = {
    .name = "groth16 prove",
    .usage = "[KEY.zkey [WITNESS.wtns [PROOF.json [PUBLIC.json]]]]",
    .summary = "Prove one witness, with snarkjs's default file names",
    .options = {{"protocol", "NAME", "ignored, as it is by snarkjs"}},
    .max_operands = 4,
    .defaults = {"circuit_final.zkey", "witness.wtns", "proof.json", "public.json"},
    .run = run,
};
