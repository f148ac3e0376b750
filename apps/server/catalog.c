#include "apps/server/catalog.h"

#include "apps/common/cli.h"
#include "lib/base/text.h"
#include "support/clock.h"
#include "support/pool.h"

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#define KEY_EXTENSION ".zkey"

/* ---- For any thread ---------------------------------------------------------------------- */

served_circuit *catalog_find(catalog *c, const char *name, size_t length)
{
    served_circuit *circuit = c->circuits;
    while (circuit && (strncmp(circuit->name, name, length) != 0 || circuit->name[length]))
        circuit = circuit->next;
    return circuit;
}

edition *catalog_acquire(catalog *c, served_circuit *circuit)
{
    pthread_mutex_lock(&c->lock);
    edition *e = circuit->current;
    if (e)
        e->references++;
    pthread_mutex_unlock(&c->lock);
    return e;
}

/* Unloading can take long, so it is left to the loader. */
void catalog_release(catalog *c, edition *e)
{
    pthread_mutex_lock(&c->lock);
    if (e && --e->references == 0) {
        e->next_retired = c->retired;
        c->retired = e;
        pthread_cond_signal(&c->work_due);
    }
    pthread_mutex_unlock(&c->lock);
}

void catalog_reload(catalog *c)
{
    pthread_mutex_lock(&c->lock);
    c->reload_wanted = true;
    pthread_cond_signal(&c->work_due);
    pthread_mutex_unlock(&c->lock);
}

/* ---- The loader, which alone changes `current` and so may read it without the lock -------- */

static void free_retired(catalog *c)
{
    pthread_mutex_lock(&c->lock);
    edition *e = c->retired;
    c->retired = NULL;
    pthread_mutex_unlock(&c->lock);
    if (!e)
        return;
    for (edition *next = NULL; e; e = next) {
        next = e->next_retired;
        edition_free(e);
    }
    malloc_trim(0);
}

static void replace(catalog *c, served_circuit *circuit, edition *fresh)
{
    if (fresh)
        fresh->references = 1;
    pthread_mutex_lock(&c->lock);
    edition *old = circuit->current;
    circuit->current = fresh;
    pthread_mutex_unlock(&c->lock);
    catalog_release(c, old);
    free_retired(c);
}

static served_circuit *add_circuit(catalog *c, const char *name, size_t length)
{
    served_circuit *circuit = calloc(1, sizeof *circuit + length + 1);
    if (!circuit)
        return NULL;
    memcpy(circuit->name, name, length);
    served_circuit *_Atomic *end = &c->circuits;
    while (*end)
        end = &(*end)->next;
    *end = circuit;
    return circuit;
}

/* Loads the circuit of the key `file`, unless its present edition is up to date. */
static snarkplug_status refresh(catalog *c, const char *file, snarkplug_error *error)
{
    const size_t length = strlen(file) - strlen(KEY_EXTENSION);
    char stem[PATH_MAX], shown[NAME_MAX + 1];
    snprintf(stem, sizeof stem, "%s/%.*s", c->folder, (int)length, file);
    if (text_escape(shown, sizeof shown, file, ESCAPE_CONTROLS) != strlen(file))
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s" KEY_EXTENSION ": a circuit's name must be printable UTF-8", stem);
    served_circuit *circuit = catalog_find(c, file, length);
    if (circuit && circuit->current && edition_is_current(circuit->current, stem))
        return SNARKPLUG_OK;

    const uint64_t begun = clock_nanoseconds();
    edition *fresh = NULL;
    TRY(edition_load(c->engine, stem, &c->stopping, &fresh, error));
    if (!circuit && !(circuit = add_circuit(c, file, length))) {
        edition_free(fresh);
        return FAIL_MEMORY(error);
    }
    replace(c, circuit, fresh);
    cli_say("%s: loaded in %.2f s, with %" PRIu64 " wires%s", circuit->name,
            (double)(clock_nanoseconds() - begun) / 1e9, fresh->key_info.wires,
            fresh->circuit ? "" : "; it has no .wasm, and so takes only witnesses");
    return SNARKPLUG_OK;
}

/* Hidden files are left out, since copying tools keep their unfinished ones under such names. */
static int is_key(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot && strcmp(dot, KEY_EXTENSION) == 0;
}

static bool is_listed(const served_circuit *circuit, struct dirent *const *keys, int count)
{
    const size_t length = strlen(circuit->name);
    for (int i = 0; i < count; i++)
        if (strncmp(keys[i]->d_name, circuit->name, length) == 0 &&
            strcmp(keys[i]->d_name + length, KEY_EXTENSION) == 0)
            return true;
    return false;
}

static void report_failure(catalog *c, const snarkplug_error *error)
{
    if (c->stopping)
        return;
    c->load_failures++;
    cli_say("%s%s", c->ready ? "not reloaded: " : "", error->text);
}

/* Brings the circuits into line with the folder. The first load ends at its first failure. */
static void read_folder(catalog *c)
{
    snarkplug_error error;
    struct dirent **keys = NULL;
    const int count = scandir(c->folder, &keys, is_key, alphasort);
    if (count <= 0) {
        if (count < 0)
            error_set_errno(&error, c->folder, "read the folder");
        else
            error_set(&error, "%s: the folder holds no " KEY_EXTENSION " file", c->folder);
        report_failure(c, &error);
        free(keys);
        return;
    }
    for (int i = 0; i < count && !c->stopping && (c->ready || c->load_failures == 0); i++)
        if (refresh(c, keys[i]->d_name, &error) != SNARKPLUG_OK)
            report_failure(c, &error);
    for (served_circuit *circuit = c->circuits; circuit; circuit = circuit->next) {
        if (circuit->current && !is_listed(circuit, keys, count)) {
            replace(c, circuit, NULL);
            cli_say("%s: unloaded, since its key is gone", circuit->name);
        }
    }
    for (int i = 0; i < count; i++)
        free(keys[i]);
    free(keys);
}

/* A key moves to the CPU only when it is used. An unready server gets no requests, and so would
 * never recover, if the loader did not use each key after a loss. */
static void follow_lost_devices(catalog *c, uint32_t *known)
{
    snarkplug_error error;
    snarkplug_health health = {.size = sizeof health};
    if (snarkplug_engine_health(c->engine, &health, NULL) != SNARKPLUG_OK ||
        health.devices_lost == *known)
        return;
    *known = health.devices_lost;
    for (served_circuit *circuit = c->circuits; circuit; circuit = circuit->next)
        if (circuit->current && edition_warm(circuit->current, &c->stopping, &error) &&
            !c->stopping)
            cli_say("%s: %s", circuit->name, error.text);
}

static void *run_loader(void *argument)
{
    catalog *c = argument;
    read_folder(c);
    c->failed = c->load_failures > 0;
    if (c->failed || c->stopping)
        return NULL;
    c->ready = true;
    cli_say("ready");

    for (uint32_t devices_lost = 0; !c->stopping;) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec++;
        pthread_mutex_lock(&c->lock);
        if (!c->reload_wanted && !c->retired)
            pthread_cond_timedwait(&c->work_due, &c->lock, &until);
        const bool reload = c->reload_wanted && !c->stopping;
        c->reload_wanted = false;
        pthread_mutex_unlock(&c->lock);

        free_retired(c);
        follow_lost_devices(c, &devices_lost);
        if (reload) {
            read_folder(c);
            c->reloads++;
            cli_say("the reload has ended");
        }
    }
    return NULL;
}

snarkplug_status catalog_open(catalog *c, snarkplug_engine *engine, const char *folder,
                              snarkplug_error *error)
{
    *c = (catalog){.engine = engine,
                   .folder = folder,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .work_due = PTHREAD_COND_INITIALIZER};
    c->started = thread_start(&c->loader, run_loader, c);
    return c->started ? SNARKPLUG_OK
                      : FAIL(error, SNARKPLUG_OUT_OF_MEMORY, "the system refuses a thread");
}

void catalog_close(catalog *c)
{
    if (!c->started)
        return;
    c->stopping = true;
    catalog_reload(c); /* Only to wake the loader. */
    pthread_join(c->loader, NULL);
    for (served_circuit *circuit = c->circuits, *next = NULL; circuit; circuit = next) {
        next = circuit->next;
        replace(c, circuit, NULL);
        free(circuit);
    }
    free_retired(c);
}
