#include "apps/server/metrics.h"

#include "apps/server/server.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* In seconds: from a small tape's run to a large circuit's proof on a CPU. */
static const double bounds[HISTOGRAM_BOUNDS] = {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01,
                                                0.025,  0.05,    0.1,    0.25,  0.5,    1,     2.5,
                                                5,      10,      25,     50,    100,    250};

void histogram_add(histogram *h, uint64_t nanoseconds)
{
    int i = 0;
    while (i < HISTOGRAM_BOUNDS && (double)nanoseconds / 1e9 > bounds[i])
        i++;
    h->counts[i]++;
    h->sum_ns += nanoseconds;
}

void print_quoted(FILE *stream, const char *name)
{
    putc('"', stream);
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            putc('\\', stream);
        putc(*name, stream);
    }
    putc('"', stream);
}

static void begin_family(FILE *page, const char *name, const char *type, const char *help)
{
    fprintf(page, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_single(FILE *page, const char *name, const char *type, uint64_t value,
                         const char *help)
{
    begin_family(page, name, type, help);
    fprintf(page, "%s %" PRIu64 "\n", name, value);
}

/* Leaves the braces open, for further labels. */
static void begin_sample(FILE *page, const char *name, const char *suffix, const char *circuit)
{
    fprintf(page, "%s%s{circuit=", name, suffix);
    print_quoted(page, circuit);
}

/* ---- By circuit -------------------------------------------------------------------------- */

static void print_requests(FILE *page, const char *circuit, const circuit_metrics *m)
{
    for (route_id route = 0; route < ROUTE_COUNT; route++) {
        for (outcome_id outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
            /* A rate misses the first step of a counter that it never saw at 0. */
            const bool from_zero = *circuit && route == ROUTE_PROVE;
            if (m->requests[route][outcome] == 0 && !from_zero)
                continue;
            begin_sample(page, "snarkplug_requests_total", "", circuit);
            fprintf(page, ",route=\"%s\",outcome=\"%s\"} %" PRIu64 "\n", route_names[route],
                    outcomes[outcome].code, m->requests[route][outcome]);
        }
    }
}

static void print_histogram(FILE *page, const char *name, const char *circuit, const histogram *h)
{
    uint64_t count = 0;
    for (int i = 0; i <= HISTOGRAM_BOUNDS; i++) {
        count += h->counts[i];
        begin_sample(page, name, "_bucket", circuit);
        if (i < HISTOGRAM_BOUNDS)
            fprintf(page, ",le=\"%g\"} %" PRIu64 "\n", bounds[i], count);
        else
            fprintf(page, ",le=\"+Inf\"} %" PRIu64 "\n", count);
    }
    begin_sample(page, name, "_sum", circuit);
    fprintf(page, "} %.9f\n", (double)h->sum_ns / 1e9);
    begin_sample(page, name, "_count", circuit);
    fprintf(page, "} %" PRIu64 "\n", count);
}

static void print_timings(FILE *page, server *s)
{
    static const struct {
        const char *name, *help;
    } families[TIMING_COUNT] = {
        [TIMING_QUEUE] = {"snarkplug_queue_seconds", "A proof's wait for a worker and a lane."},
        [TIMING_WITNESS] = {"snarkplug_witness_seconds", "Calculating or reading its witness."},
        [TIMING_PROOF] = {"snarkplug_proof_seconds", "Proving."},
        [TIMING_VERIFICATION] = {"snarkplug_verification_seconds", "Its self-verification."},
        [TIMING_REQUEST] = {"snarkplug_request_seconds", "From its request's head to its answer."},
    };
    for (timing_id t = 0; t < TIMING_COUNT; t++) {
        begin_family(page, families[t].name, "histogram", families[t].help);
        for (const served_circuit *c = s->catalog.circuits; c; c = c->next)
            print_histogram(page, families[t].name, c->name, &c->metrics.timings[t]);
    }
}

enum { DEPTH, BODY_BYTES, LOADED, TAPED, GAUGE_COUNT };

static void read_gauges(server *s, served_circuit *c, uint64_t values[GAUGE_COUNT])
{
    edition *e = catalog_acquire(&s->catalog, c);
    snarkplug_circuit_info info = {.size = sizeof info};
    if (e && e->circuit)
        snarkplug_circuit_describe(e->circuit, &info, NULL);
    values[DEPTH] = c->jobs;
    values[BODY_BYTES] = c->bodies.used;
    values[LOADED] = e != NULL;
    values[TAPED] = info.tape_operations > 0;
    catalog_release(&s->catalog, e);
}

static void print_gauges(FILE *page, server *s)
{
    static const struct {
        const char *name, *help;
    } families[GAUGE_COUNT] = {
        [DEPTH] = {"snarkplug_queue_depth", "Jobs that wait or run."},
        [BODY_BYTES] = {"snarkplug_body_bytes", "Memory set aside for the bodies of requests."},
        [LOADED] = {"snarkplug_circuit_loaded", "1 while the circuit is served."},
        [TAPED] = {"snarkplug_circuit_taped", "1 if it has a tape, and 0 if it is interpreted."},
    };
    for (int g = 0; g < GAUGE_COUNT; g++) {
        begin_family(page, families[g].name, "gauge", families[g].help);
        for (served_circuit *c = s->catalog.circuits; c; c = c->next) {
            uint64_t values[GAUGE_COUNT];
            read_gauges(s, c, values);
            begin_sample(page, families[g].name, "", c->name);
            fprintf(page, "} %" PRIu64 "\n", values[g]);
        }
    }
}

/* ---- For the whole server ---------------------------------------------------------------- */

static void print_devices(FILE *page, const snarkplug_health *h)
{
    begin_family(page, "snarkplug_info", "gauge", "The version, and the plugin in use.");
    fputs("snarkplug_info{version=\"" SNARKPLUG_VERSION "\",plugin=", page);
    print_quoted(page, h->plugin);
    fputs("} 1\n", page);
    print_single(page, "snarkplug_devices", "gauge", h->devices, "Devices of that plugin.");
    print_single(page, "snarkplug_devices_lost", "gauge", h->devices_lost,
                 "Devices that were lost or found faulty.");
    print_single(page, "snarkplug_fallbacks_total", "counter", h->fallbacks, "Turns to the CPU.");
    print_single(page, "snarkplug_retries_total", "counter", h->retries,
                 "Proofs repeated because they failed self-verification.");
    print_single(page, "snarkplug_optimized_keys", "gauge", h->optimized_keys,
                 "Keys that prove with a .zkey.opt.");
    print_single(page, "snarkplug_optimized_dropped_total", "counter", h->optimized_dropped,
                 "Such files that were refused, or given up in use.");
    print_single(page, "snarkplug_lanes", "gauge", h->lanes, "Proofs that can run at once.");
    print_single(page, "snarkplug_lanes_in_use", "gauge", h->lanes_in_use, "Proofs that do.");
    print_single(page, "snarkplug_device_memory_bytes", "gauge", h->memory_in_use,
                 "Memory in use on the devices.");
    print_single(page, "snarkplug_device_memory_peak_bytes", "gauge", h->memory_peak,
                 "The most that was in use.");
    print_single(page, "snarkplug_device_memory_tables_bytes", "gauge", h->memory_tables,
                 "The part that holds precomputed tables.");
    if (h->memory_budget != UINT64_MAX)
        print_single(page, "snarkplug_device_memory_budget_bytes", "gauge", h->memory_budget,
                     "The most that may be used.");
}

static uint64_t resident_bytes(void)
{
    char line[128] = "", *second = line;
    FILE *file = fopen("/proc/self/statm", "re");
    if (file && fgets(line, sizeof line, file))
        (void)strtoull(line, &second, 10);
    if (file)
        fclose(file);
    return strtoull(second, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

char *metrics_page(server *s)
{
    char *text = NULL;
    size_t size = 0;
    FILE *page = open_memstream(&text, &size);
    if (!page)
        return NULL;
    begin_family(page, "snarkplug_requests_total", "counter", "Requests that have ended.");
    print_requests(page, "", &s->without_circuit);
    for (const served_circuit *c = s->catalog.circuits; c; c = c->next)
        print_requests(page, c->name, &c->metrics);
    print_timings(page, s);
    print_gauges(page, s);

    snarkplug_health health;
    const bool ready = server_readiness(s, &health) == OUTCOME_OK;
    print_single(page, "snarkplug_ready", "gauge", ready, "1 while /readyz answers 200.");
    print_devices(page, &health);
    print_single(page, "snarkplug_queue_capacity", "gauge", s->settings.queue,
                 "The most jobs that each circuit may have.");
    print_single(page, "snarkplug_connections", "gauge", http_connections(s->http),
                 "Open connections.");
    print_single(page, "snarkplug_reloads_total", "counter", s->catalog.reloads,
                 "Reloads that have ended.");
    print_single(page, "snarkplug_load_failures_total", "counter", s->catalog.load_failures,
                 "Circuits or folders that a reload could not load.");
    print_single(page, "process_resident_memory_bytes", "gauge", resident_bytes(),
                 "Resident memory of the host.");
    const bool failed = ferror(page);
    if (fclose(page) == 0 && !failed)
        return text;
    free(text);
    return NULL;
}
