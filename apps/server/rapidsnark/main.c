/* rapidsnark's `proverServer`: its arguments and its routes. */
#include "apps/server/rapidsnark/slot.h"
#include "lib/base/input.h"
#include "lib/base/parse.h"
#include "lib/base/process.h"

#include <signal.h>
#include <snarkplug_queue.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INPUT_PATH "/input/"

enum {
    PORT = 1,
    FIRST_KEY,
    MAX_BODY_BYTES = 128000000, /* As in rapidsnark. */
    BODIES_AT_ONCE = 4,
    CONNECTIONS = 1024,
    TIMEOUT_SECONDS = 60
};

typedef struct prover_server {
    http_server *http;
    http_budget bodies;
    snarkplug_engine *engine;
    named_key *keys;
    int key_count;
    job_slot slot;
} prover_server;

static const named_key *find_key(const prover_server *s, const char *name)
{
    for (int i = 0; i < s->key_count; i++)
        if (strcmp(s->keys[i].name, name) == 0)
            return &s->keys[i];
    return NULL;
}

/* ---- Routes. A request's state is the key that its path names. --------------------------- */

static void answer_empty(http_request *request, unsigned status)
{
    http_answer(request, status, NULL, strdup(""));
}

static void on_head(void *app, http_request *request)
{
    prover_server *s = app;
    const char *path = request->path;
    const bool is_input = strncmp(path, INPUT_PATH, strlen(INPUT_PATH)) == 0;
    const bool is_status = strcmp(path, "/status") == 0, is_cancel = strcmp(path, "/cancel") == 0;
    const bool does_nothing = strcmp(path, "/start") == 0 || strcmp(path, "/stop") == 0;
    const char *method = is_status ? "GET" : "POST";
    if (!is_input && !is_status && !is_cancel && !does_nothing) {
        answer_empty(request, 404);
    } else if (strcmp(request->method, method) != 0) {
        http_add_header(request, "Allow", method);
        answer_empty(request, 405);
    } else if (is_input) {
        *(const named_key **)request->state = find_key(s, path + strlen(INPUT_PATH));
        http_read_body(request, MAX_BODY_BYTES, &s->bodies);
    } else if (is_status) {
        http_answer(request, 200, "application/json", slot_status(&s->slot));
    } else {
        if (is_cancel)
            slot_cancel(&s->slot);
        answer_empty(request, 200);
    }
}

static void on_body(void *app, http_request *request)
{
    prover_server *s = app;
    slot_start(&s->slot, *(const named_key **)request->state, &request->body);
    answer_empty(request, 200);
}

static void on_refused(void *app, http_request *request, http_refusal why)
{
    (void)app;
    answer_empty(request, why == HTTP_TOO_LARGE ? 413 : why == HTTP_NO_ROOM ? 429 : 408);
}

/* ---- Starting ---------------------------------------------------------------------------- */

/* Nothing takes the blocked signals until the port opens, so they stay pending. */
static uint32_t is_stopping(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    (void)done;
    (void)total;
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGTERM) || sigismember(&pending, SIGINT);
}

/* Looks for NAME.wasm beside the key, in ./build, and where circom leaves it in there. */
static snarkplug_status load_circuit(prover_server *s, named_key *k, const char *folder,
                                     int folder_length, snarkplug_error *error)
{
    enum { PLACES = 3 };
    char paths[PLACES][PATH_MAX];
    snprintf(paths[0], PATH_MAX, "%.*s%s.wasm", folder_length, folder, k->name);
    snprintf(paths[1], PATH_MAX, "build/%s.wasm", k->name);
    snprintf(paths[2], PATH_MAX, "build/%s_js/%s.wasm", k->name, k->name);
    for (int i = 0; i < PLACES; i++) {
        if (!input_is_regular(paths[i]))
            continue;
        const snarkplug_circuit_args args = {
            .size = sizeof args, .wasm.path = paths[i], .flags = SNARKPLUG_CIRCUIT_OFTEN};
        memcpy(k->circuit_path, paths[i], sizeof k->circuit_path);
        snarkplug_key_info info = {.size = sizeof info};
        TRY(snarkplug_key_describe(k->key, &info, error));
        TRY(snarkplug_circuit_load(s->engine, &args, &k->circuit, error));
        return snarkplug_circuit_fits(k->circuit, &info, error);
    }
    snprintf(k->circuit_path, sizeof k->circuit_path, "./build/%s", k->name);
    return SNARKPLUG_OK;
}

/* A circuit's name is that of its key's file, less the last extension. */
static snarkplug_status add_key(prover_server *s, const char *path, snarkplug_error *error)
{
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    const char *dot = strrchr(file, '.');
    named_key *k = &s->keys[s->key_count];
    snprintf(k->name, sizeof k->name, "%.*s", (int)(dot ? (size_t)(dot - file) : strlen(file)),
             file);
    if (find_key(s, k->name))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: another key has the name %s", path,
                    k->name);
    s->key_count++;
    k->key_path = path;
    const snarkplug_key_args args = {
        .size = sizeof args, .zkey.path = path, .flags = SNARKPLUG_KEY_OFTEN};
    TRY(snarkplug_key_load(s->engine, &args, &k->key, error));
    TRY(snarkplug_key_warm(k->key, is_stopping, NULL, error));
    return load_circuit(s, k, path, (int)(file - path), error);
}

static snarkplug_status serve(prover_server *s, int argc, char **argv, snarkplug_error *error)
{
    static const http_handlers handlers = {
        .head = on_head, .body = on_body, .refused = on_refused, .state_bytes = sizeof(void *)};
    uint64_t port = 0;
    TRY(parse_count("the port", argv[PORT], 0, UINT16_MAX, &port, error));
    const snarkplug_options engine = {.size = sizeof engine,
                                      .flags = SNARKPLUG_ENGINE_CATCH_SIGBUS};
    TRY(snarkplug_engine_open(&engine, &s->engine, error));
    if (!(s->keys = calloc((size_t)argc, sizeof *s->keys)))
        return FAIL_MEMORY(error);
    for (int i = FIRST_KEY; i < argc; i++) {
        const snarkplug_status added = add_key(s, argv[i], error);
        if (is_stopping(NULL, 0, 0))
            return SNARKPLUG_OK;
        TRY(added);
    }

    /* rapidsnark's clients take an open port to mean that the keys are loaded. */
    const char *host = getenv("SNARKPLUG_SERVER_HOST");
    char address[PATH_MAX];
    snprintf(address, sizeof address, "%s:%u", host && *host ? host : "0.0.0.0", (unsigned)port);
    const http_options options = {address, CONNECTIONS, TIMEOUT_SECONDS * SECOND_NS,
                                  TIMEOUT_SECONDS * SECOND_NS};
    TRY(http_open(&options, &handlers, s, &s->http, error));
    TRY(slot_open(&s->slot, error));
    printf("Server ready on port %s...\n", strrchr(http_address(s->http), ':') + 1);
    fflush(stdout);
    for (int number = 0; number == 0 || number == SIGHUP;)
        number = http_turn(s->http);
    slot_close(&s->slot);
    return SNARKPLUG_OK;
}

int main(int argc, char **argv)
{
    process_prepare();
    if (argc <= FIRST_KEY) {
        fputs("Invalid number of parameters:\n"
              "Usage: proverServer <port> <circuit1.zkey> <circuit2.zkey> ... <circuitN.zkey>\n",
              stderr);
        return UINT8_MAX; /* As rapidsnark's does. */
    }
    http_block_signals();
    signal(SIGCHLD, SIG_DFL); /* Were it ignored, a generator's exit status would be lost. */
    prover_server s = {.bodies.limit = (uint64_t)BODIES_AT_ONCE * MAX_BODY_BYTES};
    snarkplug_error error;
    const snarkplug_status status = serve(&s, argc, argv, &error);
    if (status != SNARKPLUG_OK)
        fprintf(stderr, "Error: %s\n", error.text);
    http_close(s.http);
    for (int i = 0; i < s.key_count; i++) {
        snarkplug_circuit_free(s.keys[i].circuit);
        snarkplug_key_free(s.keys[i].key);
    }
    free(s.keys);
    snarkplug_engine_close(s.engine);
    return status == SNARKPLUG_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
