/* snarkplug probe */
#include "tools/check/suite.h"
#include "tools/commands.h"

#include <splug_cancel.h>
#include <splug_derivative.h>
#include <splug_estimate.h>
#include <splug_points.h>
#include <splug_poly.h>
#include <splug_precompile.h>
#include <splug_profile.h>
#include <splug_word_ntt.h>
#include <string.h>

static const struct {
    const char *name;
    uint32_t version;
} extensions[] = {{SPLUG_CANCEL_NAME, SPLUG_CANCEL_VERSION},
                  {SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION},
                  {SPLUG_ESTIMATE_NAME, SPLUG_ESTIMATE_VERSION},
                  {SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION},
                  {SPLUG_POLY_NAME, SPLUG_POLY_VERSION},
                  {SPLUG_PRECOMPILE_NAME, SPLUG_PRECOMPILE_VERSION},
                  {SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION},
                  {SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION}};

/* Each field and group on each curve, and then the calls of a small proof. */
static const suite_choice self_test = {.cases = "constants,fr,fq,fq2,points,proofs", .quick = true};

static void keep_first_failure(void *user, const case_label *label, const outcome *result)
{
    snarkplug_error *failure = user;
    if (result && result->verdict == FAILED && !*failure->text)
        error_set(failure, "%s %s %s: %s", label->entry, label->name, label->curve, result->text);
}

static json_t *probe_device(const char *path, const splug_info *info, uint32_t index,
                            const settings *options)
{
    suite s;
    snarkplug_error failure = {0};
    if (suite_open(&s, path, index, options, &failure) == SNARKPLUG_OK)
        suite_run(&s, &self_test, keep_first_failure, &failure);
    suite_close(&s);
    json_t *curves = json_array();
    for (uint32_t curve = 1; curve <= ARITH_CURVES; curve++)
        if (info->curves >> curve & 1)
            json_array_append_new(curves, json_string(arith_curve_get(curve)->name));
    return json_pack("{si so ss sI so sb so*}", "index", (int)index, "name",
                     cli_json_text(info->device_name), "kind",
                     info->device_kind == SPLUG_DEVICE_GPU ? "gpu" : "cpu", "memory_bytes",
                     (json_int_t)info->memory_total, "curves", curves, "passed", !*failure.text,
                     "error", *failure.text ? cli_json_text(failure.text) : NULL);
}

static snarkplug_status describe_plugin(const plugin *p, const settings *options, json_t *report,
                                        snarkplug_error *error)
{
    const splug_table *table = p->table;
    json_t *served = json_array(), *devices = json_object_get(report, "devices");
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (table->extension(extensions[i].name, extensions[i].version))
            json_array_append_new(served, json_string(extensions[i].name));
    json_object_set_new(report, "path", cli_json_text(p->path));
    json_object_set_new(report, "version", cli_json_text(table->version));
    json_object_set_new(report, "extensions", served);
    splug_info info = {.device_count = 1};
    for (uint32_t index = 0; index < info.device_count && index < MAX_DEVICES; index++) {
        splug_error cause;
        info = (splug_info){.size = sizeof info};
        TRY(from_plugin(table, table->describe(NULL, index, &info, &cause), &cause, error));
        info.device_name[sizeof info.device_name - 1] = '\0';
        json_array_append_new(devices, probe_device(p->path, &info, index, options));
    }
    return SNARKPLUG_OK;
}

static json_t *probe_plugin(const char *name, const settings *options)
{
    json_t *report = json_pack("{so s[]}", "name", cli_json_text(name), "devices");
    plugin p;
    snarkplug_error error;
    if (plugin_open(&p, name, options->plugin_path, &error) != SNARKPLUG_OK ||
        describe_plugin(&p, options, report, &error) != SNARKPLUG_OK)
        json_object_set_new(report, "error", cli_json_text(error.text));
    plugin_close(&p);
    return report;
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void print_words(const char *label, const json_t *words)
{
    printf("%s", label);
    for (size_t i = 0; i < json_array_size(words); i++)
        printf(" %s", json_string_value(json_array_get(words, i)));
    putchar('\n');
}

static void print_plugin(const json_t *report)
{
    if (text_of(report, "path")) {
        printf("%s %s, %s\n", text_of(report, "name"), text_of(report, "version"),
               text_of(report, "path"));
        print_words("  extensions:", json_object_get(report, "extensions"));
    } else {
        printf("%s\n", text_of(report, "name"));
    }
    const json_t *devices = json_object_get(report, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *d = json_array_get(devices, i);
        const char *failure = text_of(d, "error");
        printf("  device %zu: %s, %.1f GiB\n", i, text_of(d, "name"),
               json_number_value(json_object_get(d, "memory_bytes")) / (1 << 30));
        print_words("    curves:", json_object_get(d, "curves"));
        printf("    self-test: %s%s\n", failure ? "FAILED: " : "ok", failure ? failure : "");
    }
    if (text_of(report, "error"))
        printf("  not available: %s\n", text_of(report, "error"));
    fflush(stdout);
}

/* A missing plugin or card is an error only where it was asked for by name. */
static int judge(const json_t *report, bool named)
{
    const json_t *devices = json_object_get(report, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++)
        if (text_of(json_array_get(devices, i), "error"))
            return EXIT_INVALID;
    return named && text_of(report, "error") ? EXIT_ERROR : EXIT_DONE;
}

static int probe_all(const cli_call *call, const settings *options)
{
    const bool named = strcmp(options->plugin, "auto") != 0;
    const char *const names[] = {named ? options->plugin : "cuda", named ? NULL : "cpu",
                                 "reference", NULL};
    json_t *reports = json_array();
    int worst = EXIT_DONE;
    for (const char *const *name = names; *name; name++) {
        json_t *report = probe_plugin(*name, options);
        const int status = judge(report, named);
        worst = status > worst ? status : worst;
        if (!call->json)
            print_plugin(report);
        json_array_append_new(reports, report);
    }
    if (call->json)
        cli_print_json(json_pack("{sO}", "plugins", reports));
    json_decref(reports);
    return worst;
}

static int run(const cli_call *call)
{
    snarkplug_error error;
    settings options = {0};
    const snarkplug_status status = settings_read(&options, &call->options, &error);
    const int exit_status =
        status == SNARKPLUG_OK ? probe_all(call, &options) : cli_finish(status, &error);
    settings_free(&options);
    return exit_status;
}

const cli_command probe_command = {
    .name = "probe",
    .topic = TOPIC_TOOLS,
    .usage = "[--plugin NAME]",
    .summary = "List plugins, devices, curves and extensions; test each device",
    .run = run,
};
