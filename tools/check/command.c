/* snarkplug check */
#include "support/clock.h"
#include "tools/check/suite.h"
#include "tools/commands.h"
#include "tools/harness/options.h"

#include <string.h>

enum { MAX_LOG2 = 28 };

typedef struct tally {
    bool json;
    unsigned counts[SKIPPED + 1];
    uint64_t start;
    json_t *cases;
    json_t *failed_entries; /* As the keys, which keep their order. */
} tally;

static const char *const verdict_words[] = {"ok", "FAILED", "skipped"};

/* The start of a line comes first, so that it names a case that crashes or hangs. */
static void print_case(void *user, const case_label *label, const outcome *result)
{
    tally *t = user;
    if (!result) {
        if (!t->json)
            printf("%-14s %-22s %-9s %-2s  ", label->entry, label->name, label->curve,
                   label->group);
        fflush(stdout);
        t->start = clock_nanoseconds();
        return;
    }
    const double ms = (double)(clock_nanoseconds() - t->start) / 1e6;
    t->counts[result->verdict]++;
    if (result->verdict == FAILED)
        json_object_set_new(t->failed_entries, label->entry, json_true());
    if (t->json)
        json_array_append_new(
            t->cases, json_pack("{ss ss ss ss sb sb so sf}", "entry", label->entry, "case",
                                label->name, "curve", label->curve, "group", label->group, "failed",
                                result->verdict == FAILED, "skipped", result->verdict == SKIPPED,
                                "reason", cli_json_text(result->text), "ms", ms));
    else if (result->verdict == PASSED)
        printf("ok %8.0f ms\n", ms);
    else
        printf("%s: %s\n", verdict_words[result->verdict], result->text);
}

static void print_summary(const tally *t, const suite *s, uint64_t seed)
{
    const char *name = s->subject.table ? s->subject.table->name : "the plugin", *entry;
    json_t *value, *entries = json_array();
    json_object_foreach(t->failed_entries, entry, value)
        json_array_append_new(entries, json_string(entry));
    if (t->json) {
        cli_print_json(json_pack("{so so sI si si si so sO}", "plugin", cli_json_text(name),
                                 "device", cli_json_text(s->info.device_name), "seed",
                                 (json_int_t)seed, "passed", t->counts[PASSED], "failed",
                                 t->counts[FAILED], "skipped", t->counts[SKIPPED], "failed_entries",
                                 entries, "cases", t->cases));
        return;
    }
    printf("%s on %s: %u passed, %u failed, %u skipped\n", name, s->info.device_name,
           t->counts[PASSED], t->counts[FAILED], t->counts[SKIPPED]);
    for (size_t i = 0; i < json_array_size(entries); i++)
        printf("%s%s%s", i ? ", " : "wrong in: ", json_string_value(json_array_get(entries, i)),
               i + 1 == json_array_size(entries) ? "\n" : "");
    json_decref(entries);
}

static snarkplug_status read_choice(const cli_call *call, suite_choice *choice,
                                    snarkplug_error *error)
{
    static const char *const groups[] = {"g1", "g2"};
    *choice = (suite_choice){.entries = cli_value(call, "entry"),
                             .cases = cli_value(call, "case"),
                             .quick = cli_value(call, "quick"),
                             .large = cli_value(call, "log2")};
    uint64_t log2_size = 0;
    int group = -1;
    TRY(option_curve(call, &choice->curve, error));
    TRY(option_word(call, "group", groups, 2, &group, error));
    TRY(option_count(call, "log2", 1, MAX_LOG2, &log2_size, error));
    choice->group = (uint32_t)(group + 1);
    choice->log2_size = (uint32_t)log2_size;
    return option_count(call, "seed", 0, INT64_MAX, &choice->seed, error);
}

static int run_suite(const cli_call *call, suite *s, const suite_choice *choice)
{
    tally t = {.json = call->json, .cases = json_array(), .failed_entries = json_object()};
    const unsigned count = suite_run(s, choice, print_case, &t);
    if (count > 0)
        print_summary(&t, s, choice->seed);
    json_decref(t.cases);
    json_decref(t.failed_entries);
    if (count == 0)
        return cli_misuse(call, "no case matches these options");
    return t.counts[FAILED] ? EXIT_INVALID : EXIT_DONE;
}

static int run(const cli_call *call)
{
    snarkplug_error error;
    suite_choice choice;
    settings options = {0};
    suite s = {0};
    snarkplug_status status = read_choice(call, &choice, &error);
    if (status == SNARKPLUG_OK)
        status = settings_read(&options, &call->options, &error);
    if (status == SNARKPLUG_OK)
        status = suite_open(&s, call->operands[0], options.devices[0], &options, &error);
    const int exit_status =
        status == SNARKPLUG_OK ? run_suite(call, &s, &choice) : cli_finish(status, &error);
    suite_close(&s);
    settings_free(&options);
    return exit_status;
}

const cli_command check_command = {
    .name = "check",
    .topic = TOPIC_TOOLS,
    .usage = "PLUGIN [--quick | --log2 N]",
    .summary = "Test a plugin against the reference and the rules of the ABI",
    .options = {{"quick", NULL, "small sizes: every case on one curve, a sample on the others"},
                {"log2", "N", "run the large cases, at 2^N, in place of the others"},
                {"entry", "NAME[,...]", "only the cases of these entries, such as msm"},
                {"case", "NAME[,...]", "only the cases with these names"},
                {"curve", "CURVE", "only bn254, bls12-381 or bls12-377"},
                {"group", "GROUP", "only g1 or g2"},
                {"seed", "N", "for the random inputs (default 0)"}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
