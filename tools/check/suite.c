#include "tools/check/suite.h"

#include "tools/check/cases.h"

#include <stdlib.h>
#include <string.h>

static const check_case *const lists[] = {
    table_cases,      vector_cases,        probe_cases,
    gather_cases,     quotient_cases,      derivative_cases,
    msm_cases,        msm_job_cases,       group_fft_cases,
    argument_cases,   load_argument_cases, poly_cases,
    pointwise_cases,  word_ntt_cases,      extension_argument_cases,
    points_cases,     point_product_cases, point_argument_cases,
    context_cases,    memory_cases,        process_cases,
    convention_cases, cancel_cases,
};

static void forward_log(void *user, uint32_t level, const char *line)
{
    suite *s = user;
    if (level < SPLUG_LOG_ERROR || level > SPLUG_LOG_DEBUG || !line || strchr(line, '\n'))
        s->bad_log_line = true;
    if (line && s->settings->log && level <= s->settings->log_level)
        s->settings->log(s->settings->log_user, level, line);
}

static void stop(instance *s)
{
    if (s->lane)
        s->table->lane_destroy(s->lane);
    if (s->context)
        s->table->destroy(s->context);
    *s = (instance){0};
}

static snarkplug_status start(instance *s, const splug_table *table, const splug_init_args *args,
                              snarkplug_error *error)
{
    splug_error cause;
    *s = (instance){.table = table};
    TRY(from_plugin(table, table->init(args, &s->context, &cause), &cause, error));
    return from_plugin(table, table->lane_create(s->context, &s->lane, &cause), &cause, error);
}

snarkplug_status suite_open(suite *s, const char *name, uint32_t device, const settings *options,
                            snarkplug_error *error)
{
    *s = (suite){.settings = options, .info.size = sizeof s->info};
    for (int signal = 1; signal < NSIG; signal++)
        sigaction(signal, NULL, &s->actions[signal]);
    TRY(plugin_open(&s->subject, name, options->plugin_path, error));
    TRY(plugin_open(&s->reference, "reference", options->plugin_path, error));
    const splug_table *table = s->subject.table;
    splug_error cause;
    TRY(from_plugin(table, table->describe(NULL, device, &s->info, &cause), &cause, error));

    scope *model = &s->model;
    model->suite = s;
    model->init = (splug_init_args){.size = sizeof model->init,
                                    .device = device,
                                    .threads = options->threads,
                                    .budget = options->memory_bytes +
                                              s->info.memory_total / 100 * options->memory_percent,
                                    .cache_folder = options->cache_folder,
                                    .store_folder = options->kernel_folder,
                                    .log = forward_log,
                                    .log_user = s};
    model->m.pool = pool_create(options->threads);
    if (!model->m.pool)
        return FAIL_MEMORY(error);
    TRY(start(&model->reference, s->reference.table, NULL, error));
    return start(&model->subject, table, &model->init, error);
}

void suite_close(suite *s)
{
    stop(&s->model.subject);
    stop(&s->model.reference);
    if (s->model.m.pool)
        pool_destroy(s->model.m.pool);
    plugin_close(&s->subject);
    plugin_close(&s->reference);
}

snarkplug_status suite_reload(suite *s, snarkplug_error *error)
{
    char *path = strdup(s->subject.path);
    if (!path)
        return FAIL_MEMORY(error);
    stop(&s->model.subject);
    plugin_close(&s->subject);
    const snarkplug_status status = plugin_open(&s->subject, path, NULL, error);
    free(path);
    TRY(status);
    return start(&s->model.subject, s->subject.table, &s->model.init, error);
}

static bool is_listed(const char *list, const char *name)
{
    if (!list)
        return true;
    for (const char *word = list, *end = ""; word; word = *end ? end + 1 : NULL) {
        end = strchrnul(word, ',');
        if (strlen(name) == (size_t)(end - word) && strncmp(word, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

/* The curve of the cases that do not depend on one. */
static uint32_t first_curve(const suite *s, const suite_choice *choice)
{
    uint32_t curve = choice->curve ? choice->curve : SPLUG_BN254;
    while (!choice->curve && curve < ARITH_CURVES && !(s->info.curves >> curve & 1))
        curve++;
    return curve;
}

static bool is_chosen(const suite *s, const suite_choice *choice, const check_case *c,
                      uint32_t curve, uint32_t group)
{
    const bool other_curves =
        c->traits & EACH_CURVE && !choice->curve && (c->traits & SAMPLE || !choice->quick);
    const bool group_fits = (c->traits & EACH_GROUP) == EACH_GROUP
                                ? !choice->group || group == choice->group
                                : group == SPLUG_G1;
    return (curve == first_curve(s, choice) || other_curves) && group_fits &&
           choice->large == !!(c->traits & LARGE) && is_listed(choice->entries, c->entry) &&
           is_listed(choice->cases, c->name);
}

/* A case draws the same inputs whichever others run. */
static uint64_t seed_of(uint64_t seed, const case_label *label)
{
    const char *const parts[] = {label->entry, label->name, label->curve, label->group};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const char *c = parts[i]; *c; c++)
            seed = random_word(&seed) + (uint8_t)*c;
    return seed;
}

static void run_case(scope *t, void *argument)
{
    const check_case *c = argument;
    if (!(t->suite->info.curves >> t->curve & 1))
        scope_end(t, SKIPPED, "the plugin does not serve this curve");
    /* These use the steps of a proof, and would take the blame for one that is known to be wrong.
     */
    const char *failed = t->suite->failed_step;
    if (!failed && strcmp(c->entry, "convention") == 0)
        failed = t->suite->failed_poly_step;
    if (failed && is_listed("context,estimate,profile,trim,convention,cancel", c->entry))
        scope_end(t, SKIPPED, "it needs %s, which has failed", failed);
    c->run(t);
}

static void run_and_report(suite *s, const suite_choice *choice, const check_case *c,
                           case_listener listener, void *user)
{
    scope *model = &s->model;
    const char *group = model->group == SPLUG_G1 ? "g1" : "g2";
    const case_label label = {c->entry, c->name, c->traits & EACH_CURVE ? model->m.curve->name : "",
                              (c->traits & EACH_GROUP) == EACH_GROUP ? group : ""};
    model->random = seed_of(choice->seed, &label);
    listener(user, &label, NULL);
    const outcome result = scope_run(model, run_case, (void *)c);
    listener(user, &label, &result);
    if (result.verdict != FAILED)
        return;
    if (is_listed("gather,quotient,msm", c->entry))
        s->failed_step = c->entry;
    if (is_listed("ntt,elementwise", c->entry))
        s->failed_poly_step = c->entry;
    /* A failure that is still queued belongs to this case, not the next. */
    if (model->subject.lane)
        (void)model->subject.table->wait(model->subject.lane, NULL);
}

unsigned suite_run(suite *s, const suite_choice *choice, case_listener listener, void *user)
{
    s->model.curves = s->info.curves & (choice->curve ? 1u << choice->curve : UINT64_MAX);
    s->model.quick = choice->quick;
    s->model.log2_size = choice->log2_size;
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const check_case *c = lists[i]; c->run; c++) {
            for (uint32_t k = 0; k < 2 * ARITH_CURVES; k++) {
                const uint32_t curve = 1 + k / 2, group = SPLUG_G1 + k % 2;
                if (!is_chosen(s, choice, c, curve, group))
                    continue;
                scope_set_group(&s->model, curve, group);
                run_and_report(s, choice, c, listener, user);
                count++;
            }
        }
    }
    return count;
}
