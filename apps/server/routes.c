/* From a request to its answer. All that can be refused is refused at the head, before any memory
 * goes to the body. The body then becomes a job, and the job's result the answer. */
#include "apps/common/cli.h"
#include "apps/server/message.h"
#include "apps/server/server.h"
#include "lib/base/parse.h"
#include "support/clock.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define JSON_TYPE "application/json"
#define WITNESS_TYPE "application/octet-stream"
#define CIRCUITS_PATH "/v1/circuits"

/* A body may have this many bytes, and more for each value that it holds. A number has up to 77
 * digits, and the rest is for indentation. */
enum { BODY_BASE_BYTES = 1 << 20, BYTES_PER_JSON_VALUE = 256, BYTES_PER_WIRE = 32 };

typedef struct request_state {
    route_id route;
    outcome_id outcome;
    served_circuit *circuit; /* NULL unless the path names one. */
    edition *edition;
    bool admitted, is_witness, left;
    uint64_t body_limit;
    uint64_t deadline;
    uint64_t job;
    LIST_ENTRY(request_state) link;
    snarkplug_job_result *result;
} request_state;

/* ---- Answers ----------------------------------------------------------------------------- */

static void answer_text(http_request *request, outcome_id outcome, const char *type, char *text)
{
    ((request_state *)request->state)->outcome = text ? outcome : OUTCOME_OUT_OF_MEMORY;
    http_answer(request, outcomes[outcome].http_status, type, text);
}

/* Releases `value`. */
static void answer_json(http_request *request, outcome_id outcome, json_t *value)
{
    answer_text(request, outcome, JSON_TYPE, json_dumps(value, JSON_COMPACT));
    json_decref(value);
}

static void answer_error(http_request *request, outcome_id outcome, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
static void answer_error(http_request *request, outcome_id outcome, const char *format, ...)
{
    snarkplug_error message;
    va_list values;
    va_start(values, format);
    error_set_values(&message, format, values);
    va_end(values);
    const unsigned status = outcomes[outcome].http_status;
    if (status == 429 || status == 503)
        http_add_header(request, "Retry-After", "1");
    answer_json(request, outcome,
                json_pack("{s{ssso}}", "error", "code", outcomes[outcome].code, "message",
                          cli_json_text(message.text)));
}

/* ---- The routes that need no job --------------------------------------------------------- */

static outcome_id phase_outcome(const server *s)
{
    return s->draining ? OUTCOME_DRAINING : s->catalog.ready ? OUTCOME_OK : OUTCOME_STARTING;
}

static void answer_unready(http_request *request, outcome_id outcome)
{
    answer_error(request, outcome, "%s",
                 outcome == OUTCOME_DRAINING   ? "the server is shutting down"
                 : outcome == OUTCOME_STARTING ? "the server is still loading its circuits"
                                               : "every device is lost");
}

outcome_id server_readiness(server *s, snarkplug_health *health)
{
    *health = (snarkplug_health){.size = sizeof *health};
    snarkplug_engine_health(s->engine, health, NULL);
    const outcome_id phase = phase_outcome(s);
    return phase == OUTCOME_OK && health->lanes == 0 ? OUTCOME_NO_DEVICE : phase;
}

static void answer_readiness(server *s, http_request *request)
{
    snarkplug_health health;
    const outcome_id outcome = server_readiness(s, &health);
    if (outcome != OUTCOME_OK) {
        answer_unready(request, outcome);
        return;
    }
    answer_json(request, OUTCOME_OK,
                json_pack("{sssosisi}", "status", health.devices_lost ? "degraded" : "ready",
                          "plugin", cli_json_text(health.plugin), "devices", (int)health.devices,
                          "devices_lost", (int)health.devices_lost));
}

static void answer_circuits(server *s, http_request *request)
{
    json_t *list = json_array();
    for (served_circuit *c = s->catalog.circuits; c && list; c = c->next) {
        edition *e = catalog_acquire(&s->catalog, c);
        if (!e)
            continue;
        snarkplug_key_info key = {.size = sizeof key}; /* It may have given up its .zkey.opt. */
        snarkplug_key_describe(e->key, &key, NULL);
        /* clang-format off */
        json_t *entry = json_pack("{sssssIsIsIsIsbsbsI}",
            "name", c->name,
            "curve", key.curve == SNARKPLUG_BN254 ? "bn128" : "bls12381",
            "wires", (json_int_t)key.wires,
            "publics", (json_int_t)key.publics,
            "domain_size", (json_int_t)1 << key.log2_domain,
            "key_bytes", (json_int_t)key.bytes,
            "optimized", key.optimized != 0,
            "takes_inputs", e->circuit != NULL,
            "input_values", (json_int_t)e->input_values);
        /* clang-format on */
        if (json_array_append_new(list, entry) != 0) {
            json_decref(list);
            list = NULL;
        }
        catalog_release(&s->catalog, e);
    }
    answer_json(request, OUTCOME_OK, json_pack("{so}", "circuits", list));
}

/* ---- The head ---------------------------------------------------------------------------- */

static route_id route_named(const char *name, route_id first, route_id last)
{
    for (route_id route = first; route <= last; route++)
        if (strcmp(name, route_names[route]) == 0)
            return route;
    return ROUTE_UNKNOWN;
}

static void find_route(server *s, const char *path, request_state *state)
{
    if (strcmp(path, CIRCUITS_PATH) == 0) {
        state->route = ROUTE_CIRCUITS;
    } else if (strncmp(path, CIRCUITS_PATH "/", strlen(CIRCUITS_PATH "/")) == 0) {
        const char *name = path + strlen(CIRCUITS_PATH "/"), *slash = strchr(name, '/');
        if (!slash)
            return;
        state->route = route_named(slash + 1, ROUTE_PROVE, ROUTE_VERIFICATION_KEY);
        state->circuit = catalog_find(&s->catalog, name, (size_t)(slash - name));
    } else if (path[0] == '/') {
        state->route = route_named(path + 1, ROUTE_HEALTH, ROUTE_METRICS);
    }
}

static void answer_queue_full(server *s, http_request *request)
{
    answer_error(request, OUTCOME_QUEUE_FULL, "the circuit's queue is full, with %" PRIu64 " jobs",
                 s->settings.queue);
}

/* Decides whether to read the body of a request to prove or to verify. */
static void admit(server *s, http_request *request)
{
    request_state *state = request->state;
    const edition *e = state->edition;
    const char *type = http_header(request, "Content-Type");
    const char *timeout = http_argument(request, "timeout_ms");
    const bool proves = state->route == ROUTE_PROVE;
    state->is_witness =
        proves && type && strncasecmp(type, WITNESS_TYPE, strlen(WITNESS_TYPE)) == 0;

    snarkplug_error error;
    uint64_t milliseconds = UINT32_MAX;
    if (timeout && parse_count("timeout_ms", timeout, 1, UINT32_MAX, &milliseconds, &error)) {
        answer_error(request, OUTCOME_MALFORMED, "%s", error.text);
    } else if (proves && !state->is_witness && !e->circuit) {
        answer_error(request, OUTCOME_MALFORMED,
                     "the circuit has no .wasm, so it takes only a .wtns, sent as " WITNESS_TYPE);
    } else if (request->surplus) {
        answer_error(request, OUTCOME_QUEUE_FULL, "the server has too many connections");
    } else if (state->circuit->jobs >= s->settings.queue) {
        answer_queue_full(s, request);
    } else {
        const uint64_t asked = milliseconds * 1000000, most = s->settings.timeout_ns;
        state->deadline = request->begun + (asked < most ? asked : most);
        const uint64_t content =
            state->is_witness
                ? BYTES_PER_WIRE * e->key_info.wires
                : BYTES_PER_JSON_VALUE * (proves ? e->input_values : e->key_info.publics);
        state->body_limit = s->settings.max_body ? s->settings.max_body : BODY_BASE_BYTES + content;
        state->circuit->bodies.limit = s->settings.body_memory;
        http_read_body(request, state->body_limit, &state->circuit->bodies);
        state->admitted = request->status == 0;
        s->admitted += state->admitted;
    }
}

static void on_head(void *app, http_request *request)
{
    server *s = app;
    request_state *state = request->state;
    find_route(s, request->path, state);
    const route_id route = state->route;
    const bool is_probe = route == ROUTE_HEALTH || route == ROUTE_READY;
    const bool is_job = route == ROUTE_PROVE || route == ROUTE_VERIFY;
    const bool is_get = strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;

    if (s->settings.token_file && !is_probe &&
        !token_accepts(&s->token, http_header(request, "Authorization"))) {
        http_add_header(request, "WWW-Authenticate", "Bearer");
        answer_error(request, OUTCOME_UNAUTHORIZED, "the bearer token is missing or wrong");
    } else if (route == ROUTE_UNKNOWN) {
        answer_error(request, OUTCOME_NOT_FOUND, "there is no such route");
    } else if (is_job ? strcmp(request->method, "POST") != 0 : !is_get) {
        http_add_header(request, "Allow", is_job ? "POST" : "GET, HEAD");
        answer_error(request, OUTCOME_WRONG_METHOD, "this route takes %s", is_job ? "POST" : "GET");
    } else if (route == ROUTE_HEALTH) {
        answer_json(request, OUTCOME_OK, json_pack("{ss}", "status", "ok"));
    } else if (route == ROUTE_READY) {
        answer_readiness(s, request);
    } else if (route == ROUTE_METRICS) {
        answer_text(request, OUTCOME_OK, "text/plain; version=0.0.4; charset=utf-8",
                    metrics_page(s));
    } else if (phase_outcome(s) != OUTCOME_OK) {
        answer_unready(request, phase_outcome(s));
    } else if (route == ROUTE_CIRCUITS) {
        answer_circuits(s, request);
    } else if (!state->circuit ||
               !(state->edition = catalog_acquire(&s->catalog, state->circuit))) {
        answer_error(request, OUTCOME_NOT_FOUND, "there is no such circuit; see " CIRCUITS_PATH);
    } else if (route == ROUTE_VERIFICATION_KEY) {
        answer_text(request, OUTCOME_OK, JSON_TYPE, strdup(state->edition->verification_key));
    } else {
        admit(s, request);
    }
}

static void on_refused(void *app, http_request *request, http_refusal why)
{
    const server *s = app;
    const request_state *state = request->state;
    if (why == HTTP_TOO_LARGE)
        answer_error(request, OUTCOME_TOO_LARGE, "the body may have at most %" PRIu64 " bytes",
                     state->body_limit);
    else if (why == HTTP_NO_ROOM)
        answer_error(request, OUTCOME_QUEUE_FULL, "the circuit's memory for bodies is full");
    else
        answer_error(request, OUTCOME_TOO_SLOW, "the body did not arrive within %" PRIu64 " s",
                     s->settings.http.transfer_ns / SECOND_NS);
}

/* ---- The job ----------------------------------------------------------------------------- */

/* On a thread of the queue. Wiping a large body takes milliseconds, which here delay no answer. */
static void on_job_done(void *user, snarkplug_job_result *result)
{
    http_request *request = user;
    http_body body = request->body;
    request->body = (http_body){0};
    ((request_state *)request->state)->result = result;
    http_wake(request);
    http_body_free(&body);
}

static void on_body(void *app, http_request *request)
{
    server *s = app;
    request_state *state = request->state;
    const edition *e = state->edition;
    const uint64_t now = clock_nanoseconds();
    const snarkplug_source body = {"the request", request->body.data, request->body.size};
    snarkplug_prove_args prove = {.size = sizeof prove, .flags = SNARKPLUG_PROVE_COMPACT_JSON};
    const snarkplug_calculate_args calculate = {.size = sizeof calculate, .inputs = body};
    const snarkplug_verify_json_args verify = {
        .size = sizeof verify, .publics = body, .proof = body};
    snarkplug_job_args job = {.size = sizeof job,
                              .done = on_job_done,
                              .user = request,
                              .timeout_ns = state->deadline > now ? state->deadline - now : 1};
    if (state->route == ROUTE_VERIFY) {
        job.task = SNARKPLUG_TASK_VERIFY;
        job.verifier = snarkplug_key_verifier(e->key);
        job.verify = &verify;
    } else {
        job.key = e->key;
        job.prove = &prove;
        if (state->is_witness) {
            prove.witness = body;
        } else {
            job.task = SNARKPLUG_TASK_FULLPROVE;
            job.circuit = e->circuit;
            job.calculate = &calculate;
        }
    }

    snarkplug_error error;
    snarkplug_status status = SNARKPLUG_OK;
    if (s->cancelled) {
        answer_unready(request, OUTCOME_DRAINING);
    } else if (state->circuit->jobs >= s->settings.queue) {
        answer_queue_full(s, request);
    } else if ((status = snarkplug_queue_submit(s->queue, &job, &state->job, &error))) {
        answer_error(request, outcome_of_job(status), "%s", error.text);
    } else {
        state->circuit->jobs++;
        LIST_INSERT_HEAD(&s->jobs, state, link);
        http_wait(request);
    }
}

static void on_left(void *app, http_request *request)
{
    const server *s = app;
    request_state *state = request->state;
    state->left = true;
    snarkplug_queue_cancel(s->queue, state->job);
}

void server_cancel_all(server *s)
{
    s->cancelled = true;
    for (request_state *state = LIST_FIRST(&s->jobs); state; state = LIST_NEXT(state, link))
        snarkplug_queue_cancel(s->queue, state->job);
}

/* snarkjs's {proof, publicSignals}. The library's compact form leaves out BN254's "curve". */
static char *proof_bundle(const snarkplug_proof *proof)
{
    char *text = NULL;
    const int written =
        asprintf(&text, "{\"proof\":%.*s%s},\"publicSignals\":%s}",
                 (int)strlen(proof->proof_json) - 1, proof->proof_json,
                 proof->curve == SNARKPLUG_BN254 ? ",\"curve\":\"bn128\"" : "", proof->public_json);
    return written < 0 ? NULL : text;
}

static void answer_failure(const server *s, http_request *request, outcome_id outcome)
{
    const request_state *state = request->state;
    const snarkplug_job_result *result = state->result;
    char stem[PATH_MAX];
    snprintf(stem, sizeof stem, "%s/%s", s->catalog.folder, state->circuit->name);
    /* Verifying uses no file. */
    const snarkplug_error message =
        state->route == ROUTE_VERIFY
            ? result->error
            : message_for_client(result->status, &result->error, (const char *[]){stem, NULL});
    answer_error(request, outcome, "%s", message.text);
}

static void on_woken(void *app, http_request *request)
{
    request_state *state = request->state;
    const snarkplug_job_result *result = state->result;
    const outcome_id outcome = outcome_of_job(result->status);
    state->circuit->jobs--;
    LIST_REMOVE(state, link);
    if (result->proof)
        answer_text(request, OUTCOME_OK, JSON_TYPE, proof_bundle(result->proof));
    else if (outcome == OUTCOME_OK)
        answer_json(request, outcome, json_pack("{sb}", "valid", true));
    else if (outcome == OUTCOME_INVALID_PROOF)
        answer_json(
            request, outcome,
            json_pack("{sbso}", "valid", false, "reason", cli_json_text(result->error.text)));
    else if (outcome == OUTCOME_DRAINING && state->left)
        answer_error(request, OUTCOME_CLIENT_LEFT, "the client closed its side of the connection");
    else if (outcome == OUTCOME_DRAINING)
        answer_unready(request, outcome);
    else if (outcome == OUTCOME_DEADLINE)
        answer_error(request, outcome, "the request is past its deadline");
    else
        answer_failure(app, request, outcome);
}

/* ---- The end ----------------------------------------------------------------------------- */

/* Nothing that the client wrote goes into the line: no path, header or body, and no message that
 * could name a part of one. Standard error is line buffered, so the line is written whole. */
static void log_request(const http_request *request, uint64_t total_ns)
{
    const request_state *state = request->state;
    const snarkplug_job_result *result = state->result;
    const outcome_info *outcome = &outcomes[state->outcome];
    struct timespec now;
    struct tm date;
    char time[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &date));

    flockfile(stderr);
    fprintf(stderr, "time=%s.%03ldZ client=%s route=%s circuit=", time, now.tv_nsec / 1000000,
            request->client, route_names[state->route]);
    print_quoted(stderr, state->circuit ? state->circuit->name : "");
    fprintf(stderr, " status=%u outcome=%s bytes=%" PRIu64 " total_ms=%.3f", outcome->http_status,
            outcome->code, request->received, (double)total_ns / 1e6);
    if (result && result->proof) {
        const snarkplug_times *t = result->proof->times;
        fprintf(stderr, " queue_ms=%.3f witness_ms=%.3f proof_ms=%.3f verification_ms=%.3f",
                (double)t->queue_ns / 1e6, (double)t->witness_ns / 1e6, (double)t->prove_ns / 1e6,
                (double)t->verify_ns / 1e6);
    } else if (result && outcome->http_status >= 500) {
        fprintf(stderr, " cause=%s message=", snarkplug_status_name(result->status));
        print_quoted(stderr, result->error.text);
    }
    putc('\n', stderr);
    funlockfile(stderr);
}

static void on_end(void *app, http_request *request)
{
    server *s = app;
    request_state *state = request->state;
    const uint64_t total_ns = clock_nanoseconds() - request->begun;
    circuit_metrics *m = state->circuit ? &state->circuit->metrics : &s->without_circuit;
    m->requests[state->route][state->outcome]++;
    if (state->result && state->result->proof) {
        const snarkplug_times *t = state->result->proof->times;
        histogram_add(&m->timings[TIMING_QUEUE], t->queue_ns);
        histogram_add(&m->timings[TIMING_WITNESS], t->witness_ns);
        histogram_add(&m->timings[TIMING_PROOF], t->prove_ns);
        histogram_add(&m->timings[TIMING_VERIFICATION], t->verify_ns);
        histogram_add(&m->timings[TIMING_REQUEST], total_ns);
    }
    if (s->settings.log_requests)
        log_request(request, total_ns);
    snarkplug_job_result_free(state->result);
    catalog_release(&s->catalog, state->edition);
    s->admitted -= state->admitted;
}

const http_handlers server_handlers = {.head = on_head,
                                       .body = on_body,
                                       .refused = on_refused,
                                       .left = on_left,
                                       .woken = on_woken,
                                       .end = on_end,
                                       .state_bytes = sizeof(request_state)};
