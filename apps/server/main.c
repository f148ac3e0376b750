/* snarkplug-server, which is what `snarkplug serve` runs: its settings, and its life from the start
 * to the end of the drain. */
#include "apps/common/serve.h"
#include "apps/server/server.h"
#include "lib/base/parse.h"
#include "support/clock.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SECONDS = 7 * 24 * 3600, MAX_COUNT = 1000000 };

static const char *value_or(const cli_call *call, const char *flag, const char *otherwise)
{
    const char *given = cli_value(call, flag + strlen("--"));
    return given ? given : otherwise;
}

static snarkplug_status read_seconds(const cli_call *call, const char *flag, const char *otherwise,
                                     uint64_t *nanoseconds, snarkplug_error *error)
{
    TRY(parse_count(flag, value_or(call, flag, otherwise), 1, MAX_SECONDS, nanoseconds, error));
    *nanoseconds *= SECOND_NS;
    return SNARKPLUG_OK;
}

static snarkplug_status read_settings(const cli_call *call, server_settings *s,
                                      snarkplug_error *error)
{
    s->http.address = value_or(call, "--listen", DEFAULT_LISTEN);
    s->token_file = cli_value(call, "token-file");
    s->log_requests = !cli_value(call, "quiet");
    TRY(parse_count("--queue", value_or(call, "--queue", DEFAULT_QUEUE), 1, MAX_COUNT, &s->queue,
                    error));
    TRY(parse_count("--connections", value_or(call, "--connections", DEFAULT_CONNECTIONS), 1,
                    MAX_COUNT, &s->http.connections, error));
    TRY(parse_bytes("--body-memory", value_or(call, "--body-memory", DEFAULT_BODY_MEMORY),
                    &s->body_memory, error));
    if (cli_value(call, "max-body"))
        TRY(parse_bytes("--max-body", cli_value(call, "max-body"), &s->max_body, error));
    TRY(read_seconds(call, "--timeout", DEFAULT_TIMEOUT, &s->timeout_ns, error));
    TRY(read_seconds(call, "--read-timeout", DEFAULT_READ_TIMEOUT, &s->http.transfer_ns, error));
    TRY(read_seconds(call, "--idle-timeout", DEFAULT_IDLE_TIMEOUT, &s->http.idle_ns, error));
    return read_seconds(call, "--drain-timeout", DEFAULT_DRAIN_TIMEOUT, &s->drain_ns, error);
}

/* It listens before it loads, so that probes can tell a long start from a dead server. */
static snarkplug_status start(server *s, const cli_call *call, snarkplug_error *error)
{
    TRY(read_settings(call, &s->settings, error));
    if (s->settings.token_file)
        TRY(token_read(&s->token, s->settings.token_file, error));
    TRY(http_open(&s->settings.http, &server_handlers, s, &s->http, error));
    TRY(snarkplug_engine_open(&call->options, &s->engine, error));
    const snarkplug_queue_options queue = {.size = sizeof queue,
                                           .capacity = (uint32_t)s->settings.queue};
    TRY(snarkplug_queue_open(s->engine, &queue, &s->queue, error));

    cli_say("listening on http://%s", http_address(s->http));
    if (!s->settings.token_file && !http_is_loopback(s->http))
        cli_say("warning: there is no --token-file, so anyone who reaches this address may use it");
    if (call->json)
        cli_print_json(json_pack("{ss}", "listening", http_address(s->http)));
    return catalog_open(&s->catalog, s->engine, call->operands[0], error);
}

static void reload(server *s)
{
    snarkplug_error error;
    const char *file = s->settings.token_file;
    if (file && !input_is_regular(file))
        cli_say("not reloaded: %s: it is missing, or is not a regular file", file);
    else if (file && token_read(&s->token, file, &error) != SNARKPLUG_OK)
        cli_say("not reloaded: %s", error.text);
    catalog_reload(&s->catalog);
}

static bool is_stop_signal(int number)
{
    return number == SIGTERM || number == SIGINT;
}

/* Refuses new requests, and lets the admitted ones end. Those that outlast the time for it, or a
 * second signal, are cancelled, and still get an answer. */
static void drain(server *s)
{
    s->draining = true;
    s->catalog.stopping = true;
    http_end_keep_alive(s->http);
    const uint64_t deadline = deadline_after(s->settings.drain_ns);
    while (s->admitted > 0 && clock_nanoseconds() < deadline)
        if (is_stop_signal(http_turn(s->http)))
            break;
    server_cancel_all(s);
    while (!LIST_EMPTY(&s->jobs))
        http_turn(s->http);
    http_stop_listening(s->http);
}

int run_serve(const cli_call *call)
{
    server s = {0};
    snarkplug_error error;
    const snarkplug_status status = start(&s, call, &error);
    if (status == SNARKPLUG_OK) {
        for (int number = 0; !is_stop_signal(number) && !s.catalog.failed;)
            if ((number = http_turn(s.http)) == SIGHUP)
                reload(&s);
        if (!s.catalog.failed)
            cli_say("draining");
        drain(&s);
    }
    snarkplug_queue_close(s.queue);
    http_close(s.http);
    catalog_close(&s.catalog);
    snarkplug_engine_close(s.engine);
    return s.catalog.failed ? EXIT_ERROR : cli_finish(status, &error);
}

int main(int argc, char **argv)
{
    static char line[BUFSIZ], word[] = "serve";
    setvbuf(stderr, line, _IOLBF, sizeof line);
    /* The arguments are those of `snarkplug serve`, so the command's word goes in front. */
    const int added = argc < 2 || strcmp(argv[1], "--version") != 0;
    char **arguments = calloc((size_t)argc + 2, sizeof *arguments);
    if (!arguments)
        return EXIT_ERROR;
    memcpy(arguments + added, argv, (size_t)argc * sizeof *argv);
    arguments[0] = argv[0];
    if (added)
        arguments[1] = word;
    static const cli_command *const commands[] = {&serve_command, NULL};
    const int status = cli_main("snarkplug", commands, argc + added, arguments);
    free(arguments);
    return status;
}
