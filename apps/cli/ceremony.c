#include "apps/cli/ceremony.h"

#include "apps/common/ptau.h"
#include "lib/base/parse.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MAX_BEACON_BYTES = 255, MIN_EXPONENT = 10, MAX_EXPONENT = 63 };

/* The longest line that a terminal delivers. */
enum { TYPED_BYTES = 4096 };

static snarkplug_status open_and_work(ceremony_call *call, const ceremony_command *command,
                                      void *user)
{
    const char *limit = cli_value(call->cli, "max-exponent");
    uint64_t max_exponent = 0;
    if (limit)
        TRY(parse_count("--max-exponent", limit, MIN_EXPONENT, MAX_EXPONENT, &max_exponent,
                        &call->error));
    call->max_exponent = (uint32_t)max_exponent;
    TRY(snarkplug_engine_open(&call->cli->options, &call->engine, &call->error));
    progress_begin(&call->bar, command->label);
    const snarkplug_status status = command->work(call, user);
    progress_end(&call->bar);
    return status;
}

int ceremony_run(const cli_call *cli, const ceremony_command *command, const char *output,
                 void *user)
{
    const uint64_t start = clock_nanoseconds();
    ceremony_call call = {.cli = cli, .result = json_object()};
    const snarkplug_status status = open_and_work(&call, command, user);
    const bool done = status == SNARKPLUG_OK;
    if (command->verifies)
        json_object_set_new(call.result, "valid", json_boolean(done));
    if (done) {
        if (output)
            json_object_set_new(call.result, "output", cli_json_path(output));
        json_add_effort(call.result, call.engine, clock_nanoseconds() - start);
        if (call.transcript)
            json_add_transcript(call.result, call.transcript);
    } else {
        json_object_set_new(call.result, "error", cli_json_text(call.error.text));
    }

    if (cli->json && (done || command->verifies))
        cli_print_json(json_incref(call.result));
    else if (done && command->print)
        command->print(call.transcript);
    else if (status == SNARKPLUG_INVALID_PROOF)
        puts("INVALID");
    json_decref(call.result);
    snarkplug_transcript_free(call.transcript);
    snarkplug_engine_close(call.engine);
    return cli_finish(status, &call.error);
}

/* ---- Contributions ---------------------------------------------------------------------- */

typedef struct contribution_request {
    contribute_fn *contribute;
    snarkplug_contribute_args args;
    uint8_t beacon[MAX_BEACON_BYTES];
    char *entropy; /* It is wiped and freed once the work is done. */
} contribution_request;

static snarkplug_status read_beacon(contribution_request *request, const char *hex,
                                    const char *exponent, snarkplug_error *error)
{
    const size_t digits = strlen(hex);
    if (digits == 0 || digits % 2 || digits / 2 > MAX_BEACON_BYTES ||
        strspn(hex, "0123456789abcdefABCDEF") != digits)
        return parse_refuse("the beacon", hex, "1 to 255 bytes in hexadecimal, without 0x", error);
    for (size_t i = 0; i < digits / 2; i++)
        request->beacon[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    uint64_t value = 0;
    TRY(parse_count("the beacon's exponent", exponent, MIN_EXPONENT, MAX_EXPONENT, &value, error));
    request->args.beacon = request->beacon;
    request->args.beacon_bytes = digits / 2;
    request->args.beacon_exponent = (uint32_t)value;
    return SNARKPLUG_OK;
}

/* The text is taken out of the arguments, where other users could read it for as long as the
 * process runs. It is asked for only on a terminal, and read past stdio, whose buffer stays. */
static snarkplug_status read_entropy(contribution_request *request, const char *given,
                                     snarkplug_error *error)
{
    if (!given && !(isatty(STDIN_FILENO) && isatty(STDERR_FILENO)))
        return SNARKPLUG_OK;
    request->entropy = given ? strdup(given) : malloc(TYPED_BYTES);
    if (!request->entropy)
        return FAIL_MEMORY(error);
    request->args.entropy = request->entropy;
    if (given) {
        request->args.entropy_bytes = strlen(given);
        explicit_bzero((char *)given, strlen(given));
    } else {
        fputs("Enter a random text, to be mixed with the system's random bytes: ", stderr);
        const ssize_t got = read(STDIN_FILENO, request->entropy, TYPED_BYTES);
        request->args.entropy_bytes = got > 0 ? (uint64_t)got : 0;
    }
    return SNARKPLUG_OK;
}

static void wipe_entropy(contribution_request *request)
{
    if (request->entropy)
        explicit_bzero(request->entropy, request->args.entropy_bytes);
    free(request->entropy);
    request->entropy = NULL;
}

static snarkplug_status work_contribution(ceremony_call *call, void *user)
{
    contribution_request *request = user;
    request->args.max_exponent = call->max_exponent;
    request->args.progress = progress_report;
    request->args.progress_user = &call->bar;
    const snarkplug_status status =
        request->contribute(call->engine, &request->args, &call->transcript, &call->error);
    wipe_entropy(request);
    if (status == SNARKPLUG_OK)
        json_object_set_new(call->result, "hash",
                            json_of_hash(last_contribution(call->transcript)->hash));
    return status;
}

int ceremony_contribute(const cli_call *cli, contribute_fn *contribute,
                        void (*print)(const snarkplug_transcript *transcript))
{
    /* A core dump, as after a crash or SIGQUIT, would put the secret on the disk. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    contribution_request request = {.contribute = contribute,
                                    .args = {.size = sizeof request.args,
                                             .input.path = cli->operands[0],
                                             .output = cli->operands[1],
                                             .name = cli_value(cli, "name")}};
    snarkplug_error error;
    const snarkplug_status status =
        cli->operand_count == 4 ? read_beacon(&request, cli->operands[2], cli->operands[3], &error)
                                : read_entropy(&request, cli_value(cli, "entropy"), &error);
    const ceremony_command command = {"contributing", false, work_contribution, print};
    const int exit_status = status == SNARKPLUG_OK
                                ? ceremony_run(cli, &command, request.args.output, &request)
                                : cli_finish(status, &error);
    wipe_entropy(&request);
    return exit_status;
}
