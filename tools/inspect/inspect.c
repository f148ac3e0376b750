/* `inspect` builds one JSON object, and prints either that or its members as lines. */
#include "apps/common/transcript.h"
#include "lib/engine/engine.h"
#include "lib/formats/ptau.h"
#include "lib/formats/r1cs.h"
#include "lib/formats/wtns.h"
#include "lib/groth16/optimization.h"
#include "lib/groth16/shard.h"
#include "tools/commands.h"

#include <inttypes.h>

/* A plugin tells its count of lanes only for a started device; this is what a busy GPU takes. */
enum { LANES_FOR_MANY_PROOFS = 3 };

#define NUMBER(value) ((json_int_t)(value))

/* The host maps all of a key but B in G1 and a witness, and indexes the rows while it loads. */
static uint64_t mapped_bytes(const key_shard *s)
{
    const zkey *key = s->key;
    uint64_t bytes = (uint64_t)key->record_count * RECORD_BYTES;
    for (int q = 0; q < QUERY_COUNT; q++)
        bytes += s->ranges[q].count * key->queries[q].group->point_bytes;
    return bytes + (uint64_t)key->wires * SPLUG_SCALAR_BYTES;
}

static uint64_t index_bytes(const zkey *key)
{
    return MATRIX_COUNT * zkey_rows(key) * sizeof(uint64_t) + key->record_count * sizeof(uint32_t);
}

/* With several devices named, the figures are for each one's shard of a split key. */
static snarkplug_status add_forecast(json_t *memory, const key_shard *whole,
                                     const splug_table *table, uint32_t shards,
                                     snarkplug_error *error)
{
    const zkey *key = whole->key;
    const optimized_bases *bases =
        table->extension(SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION) ? whole->optimized : NULL;
    const key_shard once = shard_plan(key, bases, NULL, shards - 1, shards, false);
    const key_shard often = shard_plan(key, bases, NULL, shards - 1, shards, true);
    splug_estimate one, many;
    TRY(shard_estimate(&once, table, 1, &one, error));
    TRY(shard_estimate(&often, table, LANES_FOR_MANY_PROOFS, &many, error));
    const uint64_t host = index_bytes(key) + shards * (one.host > many.host ? one.host : many.host);
    json_object_set_new(memory, table->name,
                        json_pack("{sI sI sI sI}", "least_bytes", NUMBER(one.least),
                                  "one_proof_bytes", NUMBER(one.preferred), "many_proofs_bytes",
                                  NUMBER(many.preferred), "host_bytes", NUMBER(host)));
    return SNARKPLUG_OK;
}

/* Under "auto", for both plugins, leaving out one that is not there. */
static snarkplug_status forecast(json_t *facts, const key_shard *whole,
                                 const snarkplug_engine *engine, snarkplug_error *error)
{
    json_t *memory = json_object_get(facts, "memory");
    const settings *s = &engine->settings;
    const char *names[] = {engine->automatic ? "cuda" : s->plugin,
                           engine->automatic ? "cpu" : NULL};
    for (size_t i = 0; i < 2 && names[i]; i++) {
        const uint32_t shards = i == 0 && s->device_count ? s->device_count : 1;
        plugin opened;
        snarkplug_status status = plugin_open(&opened, names[i], s->plugin_path, error);
        if (status == SNARKPLUG_OK)
            status = add_forecast(memory, whole, opened.table, shards, error);
        if (opened.table && !engine->automatic &&
            !opened.table->extension(SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION))
            json_object_set_new(facts, "optimized", json_false());
        plugin_close(&opened);
        if (status == SNARKPLUG_NO_PLUGIN && !engine->automatic)
            return status;
        if (status != SNARKPLUG_OK)
            engine_log(engine, SNARKPLUG_LOG_WARNING, "%s", error->text);
    }
    return SNARKPLUG_OK;
}

static snarkplug_status inspect_key(const cli_call *call, const input_file *input, json_t **facts,
                                    snarkplug_error *error)
{
    zkey key;
    TRY(zkey_read(&key, input, error));
    TRY(zkey_check_header(&key, error));
    snarkplug_engine *engine = NULL;
    TRY(snarkplug_engine_open(&call->options, &engine, error));
    key_optimization o = {0};
    const snarkplug_key_args args = {.zkey.path = call->operands[0]};
    if (optimization_open(&o, &args, &key, &engine->settings, error) != SNARKPLUG_OK)
        engine_log(engine, SNARKPLUG_LOG_WARNING, "%s", error->text);

    const key_shard whole = shard_plan(&key, o.usable ? &o.bases : NULL, NULL, 0, 1, false);
    const bool contributed = zkey_has_contribution(&key);
    *facts = json_pack("{ss ss ss sI sI sI sI sb sb sI sI s{}}", "kind", "zkey", "protocol",
                       "groth16", "curve", key.curve->name, "wires", NUMBER(key.wires), "publics",
                       NUMBER(key.publics), "domain", NUMBER(zkey_rows(&key)), "coefficients",
                       NUMBER(key.record_count), "contributed", contributed, "optimized",
                       whole.optimized != NULL, "file_bytes", NUMBER(input->size), "mapped_bytes",
                       NUMBER(mapped_bytes(&whole)), "memory");
    const snarkplug_status status = forecast(*facts, &whole, engine, error);
    input_close(&o.input);
    snarkplug_engine_close(engine);
    return status;
}

static snarkplug_status inspect_optimized(const input_file *input, json_t **facts,
                                          snarkplug_error *error)
{
    optimized_bases file;
    TRY(optimized_read(&file, input, error));
    *facts = json_pack("{ss sI ss sI sI sI sI}", "kind", "zkey.opt", "version",
                       NUMBER(file.version), "curve", file.curve->name, "wires", NUMBER(file.wires),
                       "domain", NUMBER(UINT64_C(1) << file.log2_domain), "rows", NUMBER(file.rows),
                       "file_bytes", NUMBER(input->size));
    return SNARKPLUG_OK;
}

static snarkplug_status inspect_witness(const input_file *input, json_t **facts,
                                        snarkplug_error *error)
{
    wtns witness;
    TRY(wtns_read(&witness, input, error));
    for (uint64_t i = 0; i < witness.count; i++)
        if (!field_in_range(&witness.curve->fr, witness.values + i * SPLUG_SCALAR_BYTES))
            return wtns_refuse_wire(&witness, i, error);
    *facts = json_pack("{ss ss sI sI}", "kind", "wtns", "curve", witness.curve->name, "wires",
                       NUMBER(witness.count), "file_bytes", NUMBER(input->size));
    return SNARKPLUG_OK;
}

static snarkplug_status inspect_ptau(const input_file *input, json_t **facts,
                                     snarkplug_error *error)
{
    ptau file;
    TRY(ptau_read(&file, input, error));
    *facts = json_pack("{ss ss sI sI sI sb sI sI}", "kind", "ptau", "curve", file.curve->name,
                       "power", NUMBER(file.power), "ceremony_power", NUMBER(file.ceremony_power),
                       "contributions", NUMBER(ptau_contribution_count(&file)), "prepared",
                       file.prepared, "file_bytes", NUMBER(input->size), "prepared_bytes",
                       NUMBER(ptau_prepared_bytes(&file)));
    return SNARKPLUG_OK;
}

static snarkplug_status inspect_circuit(const input_file *input, json_t **facts,
                                        snarkplug_error *error)
{
    r1cs circuit;
    TRY(r1cs_read(&circuit, input, error));
    const uint32_t power = key_log2_domain(&circuit);
    *facts = json_pack("{ss ss sI sI sI sI sI sI sI sI sI}", "kind", "r1cs", "curve",
                       circuit.curve->name, "constraints", NUMBER(circuit.constraints), "wires",
                       NUMBER(circuit.wires), "publics", NUMBER(circuit.publics), "private_inputs",
                       NUMBER(circuit.private_inputs), "labels", NUMBER(circuit.labels),
                       "custom_gate_uses", NUMBER(circuit.custom_gate_uses), "domain",
                       NUMBER(UINT64_C(1) << power), "ptau_power", NUMBER(power), "file_bytes",
                       NUMBER(input->size));
    return SNARKPLUG_OK;
}

/* A key proves, and powers of tau are prepared, whatever their records hold. So records that cannot
 * be read are only worth a warning. */
static snarkplug_transcript *read_transcript(const input_file *input, json_t *facts)
{
    const snarkplug_source source = {input->name, input->data, input->size};
    snarkplug_transcript *transcript = NULL;
    snarkplug_error error;
    if (!container_is(input, CONTAINER_ZKEY) && !container_is(input, CONTAINER_PTAU))
        return NULL;
    if (snarkplug_transcript_read(&source, &transcript, &error) == SNARKPLUG_OK)
        json_object_set_new(facts, "contributions",
                            json_integer(NUMBER(transcript->contribution_count)));
    else
        cli_say("warning: %s", error.text);
    return transcript;
}

static snarkplug_status inspect(const cli_call *call, input_file *input, json_t **facts,
                                snarkplug_error *error)
{
    const snarkplug_source source = {.path = call->operands[0]};
    TRY(container_open(input, &source, "the file", error));
    if (container_is(input, CONTAINER_ZKEY))
        return inspect_key(call, input, facts, error);
    if (container_is(input, CONTAINER_OPTIMIZED))
        return inspect_optimized(input, facts, error);
    if (container_is(input, CONTAINER_WTNS))
        return inspect_witness(input, facts, error);
    if (container_is(input, CONTAINER_PTAU))
        return inspect_ptau(input, facts, error);
    if (container_is(input, CONTAINER_R1CS))
        return inspect_circuit(input, facts, error);
    return FAIL(error, SNARKPLUG_BAD_INPUT,
                "%s: expected a .zkey, .wtns, .ptau or .r1cs file, found %s", input->name,
                container_guess(input));
}

static void print_bytes(json_int_t bytes)
{
    static const char units[] = "KMGT";
    double amount = (double)bytes / 1024;
    const char *unit = units;
    for (; amount >= 1024 && unit[1]; unit++)
        amount /= 1024;
    printf("%.1f %ciB\n", amount, *unit);
}

static void print_facts(json_t *facts, int indent)
{
    const char *name;
    json_t *value;
    json_object_foreach(facts, name, value)
    {
        const char *suffix = strstr(name, "_bytes");
        char label[64];
        const size_t stem = suffix ? (size_t)(suffix - name) : strlen(name);
        /* "prepared" and "prepared_bytes" must not get the same label. */
        const bool taken = suffix && json_object_getn(facts, name, stem);
        snprintf(label, sizeof label, "%.*s%s", (int)stem, name, taken ? " size" : "");
        for (char *c = label; (c = strchr(c, '_'));)
            *c = ' ';
        printf("%*s%-*s", indent, "", json_is_object(value) ? 0 : 18 - indent, label);
        if (json_is_object(value)) {
            putchar('\n');
            print_facts(value, indent + 2);
        } else if (suffix) {
            print_bytes(json_integer_value(value));
        } else if (json_is_integer(value)) {
            printf("%lld\n", json_integer_value(value));
        } else {
            puts(json_is_string(value) ? json_string_value(value)
                 : json_is_true(value) ? "yes"
                                       : "no");
        }
    }
}

static void print_report(const cli_call *call, const input_file *input, json_t *facts)
{
    snarkplug_transcript *transcript = read_transcript(input, facts);
    if (call->json) {
        json_t *report = json_pack("{sO}", "kind", json_object_get(facts, "kind"));
        if (transcript)
            json_add_transcript(report, transcript);
        json_object_update(report, facts);
        cli_print_json(report);
    } else {
        print_facts(facts, 0);
        if (transcript && transcript->circuit_hash)
            print_hash("Circuit Hash: ", transcript->circuit_hash);
        if (transcript && transcript->contribution_count > 0)
            print_contributions(transcript);
    }
    snarkplug_transcript_free(transcript);
}

static int run(const cli_call *call)
{
    input_file input;
    json_t *facts = NULL;
    snarkplug_error error;
    snarkplug_status status = inspect(call, &input, &facts, &error);
    if (status == SNARKPLUG_OK && !facts)
        status = FAIL_MEMORY(&error);
    if (status == SNARKPLUG_OK)
        print_report(call, &input, facts);
    json_decref(facts);
    input_close(&input);
    return cli_finish(status, &error);
}

const cli_command inspect_command = {
    .name = "inspect",
    .topic = TOPIC_TOOLS,
    .usage = "FILE",
    .summary = "Show what a .zkey, .wtns, .ptau or .r1cs holds, and what it needs",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
