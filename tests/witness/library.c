/* snarkplug_witness.h: who traces when, what a caller is told, and circuits in the cache and the
 * queue. The interpreter is the judge here, and against_snarkjs.py judges it. */
#include "lib/formats/tape.h"
#include "lib/witness/tracing.h"
#include "tests/faults/allocator.h"
#include "tests/library/harness.h"

#include <dirent.h>
#include <glob.h>
#include <snarkplug_queue.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define RANGE_CHECK MODULES "/range_check.wasm"
#define LOOPS MODULES "/loops.wasm"
#define GREEDY MODULES "/greedy.wasm"
#define COSTLY MODULES "/costly.wasm"
#define BOUNDS "{\"low\": 18, \"high\": 100000, \"secret\": 70000}"
#define OUT_OF_BOUNDS "{\"low\": 18, \"high\": 20, \"secret\": 70000}"
#define FOR_EVER "{\"loop\": -1, \"recurse\": 0, \"allocate\": 0}"

#define AWAIT(condition)                                                                           \
    while (!(condition))                                                                           \
    usleep(200)

static snarkplug_engine *engine;
static snarkplug_circuit *circuits[8];
static size_t circuit_count;

static int set_up(void **state)
{
    (void)state;
    engine = open_engine(
        (snarkplug_options){.plugin = "cpu", .threads = 3, .cache_folder = scratch_path("")});
    return 0;
}

static int tear_down(void **state)
{
    while (circuit_count > 0)
        snarkplug_circuit_free(circuits[--circuit_count]);
    return harness_clean(state);
}

static snarkplug_circuit *load(const char *path, uint64_t flags)
{
    const snarkplug_circuit_args args = {sizeof args, {.path = path}, flags};
    assert_ok(snarkplug_circuit_load(engine, &args, &circuits[circuit_count], &last_error));
    return circuits[circuit_count++];
}

static snarkplug_calculate_args with_text(const char *text)
{
    return (snarkplug_calculate_args){.size = sizeof(snarkplug_calculate_args),
                                      .inputs = {NULL, text, strlen(text)}};
}

static snarkplug_status try_calculate(snarkplug_circuit *circuit, snarkplug_calculate_args args)
{
    snarkplug_witness *witness = NULL;
    const snarkplug_status status = snarkplug_calculate(circuit, &args, &witness, &last_error);
    assert_int_equal(witness != NULL, status == SNARKPLUG_OK);
    snarkplug_witness_free(witness);
    return status;
}

/* Waits for the trace that may be running. */
static snarkplug_circuit_info settled(snarkplug_circuit *circuit)
{
    snarkplug_circuit_info info = {.size = sizeof info};
    AWAIT(snarkplug_circuit_describe(circuit, &info, NULL) != SNARKPLUG_OK || !info.tracing);
    return info;
}

static int cached_tapes(void)
{
    DIR *folder = opendir(scratch_path(""));
    assert_non_null(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += strstr(entry->d_name, ".tape") != NULL;
    closedir(folder);
    return count;
}

static void assert_range_check_witness(const snarkplug_witness *witness)
{
    const blob expected = fixture("range_check").wtns;
    assert_int_equal(witness->wtns_bytes, expected.size);
    assert_memory_equal(witness->wtns, expected.data, expected.size);
}

/* ---- Who traces ------------------------------------------------------------------------- */

static void a_circuit_is_traced_once_it_is_used_again(void **state)
{
    (void)state;
    snarkplug_circuit *circuit = load(RANGE_CHECK, 0),
                      *never = load(RANGE_CHECK, SNARKPLUG_CIRCUIT_NO_TRACING);
    for (uint32_t call = 0; call < 4; call++) {
        assert_ok(try_calculate(circuit, with_text(BOUNDS)));
        assert_ok(try_calculate(never, with_text(BOUNDS)));
        assert_int_equal(settled(circuit).traces, call > 0);
    }
    assert_true(settled(circuit).interpreted == 2 && settled(circuit).taped == 2);
    assert_int_equal(settled(never).traces, 0);

    assert_int_equal(cached_tapes(), 1);
    const snarkplug_circuit_info next = settled(load(RANGE_CHECK, SNARKPLUG_CIRCUIT_OFTEN));
    assert_true(next.tape_operations > 0 && next.traces == 0);
    assert_int_equal(settled(load(RANGE_CHECK, SNARKPLUG_CIRCUIT_NO_TAPE)).tape_operations, 0);
}

static void failing_inputs_start_no_trace(void **state)
{
    (void)state;
    snarkplug_circuit *circuit = load(RANGE_CHECK, SNARKPLUG_CIRCUIT_OFTEN);
    assert_true(settled(circuit).tape_operations > 0);
    for (int i = 0; i < 3; i++)
        assert_refused(try_calculate(circuit, with_text(OUT_OF_BOUNDS)), SNARKPLUG_CIRCUIT_FAILED,
                       "FitsIn", "12");
    assert_int_equal(settled(circuit).traces, 1);
}

static void retracing_is_bounded_and_stores_no_guard(void **state)
{
    (void)state;
    snarkplug_circuit *circuit = load(LOOPS, SNARKPLUG_CIRCUIT_OFTEN),
                      *judge = load(LOOPS, SNARKPLUG_CIRCUIT_NO_TAPE);
    assert_int_equal(settled(circuit).tape_operations, 0);
    for (int call = 0; call < 40; call++) {
        const blob text = blob_text("{\"turns\": %d, \"multiplicationFactor\": %d}", 1 + call / 2,
                                    1000 + call % 2);
        const snarkplug_calculate_args args = with_text((char *)text.data);
        snarkplug_witness *ours = NULL, *expected = NULL;
        assert_ok(snarkplug_calculate(circuit, &args, &ours, &last_error));
        assert_ok(snarkplug_calculate(judge, &args, &expected, &last_error));
        assert_memory_equal(ours->wtns, expected->wtns, expected->wtns_bytes);
        /* Each count of turns fails the guards once, and is served by the next tape. */
        assert_int_equal(ours->taped, call % 2 == 1 && call / 2 < MAX_BACKGROUND_TRACES - 1);
        snarkplug_witness_free(ours);
        snarkplug_witness_free(expected);
        settled(circuit);
    }
    assert_int_equal(settled(circuit).traces, MAX_BACKGROUND_TRACES);
    assert_true(settled(circuit).tape_guards > 0);
    assert_int_equal(cached_tapes(), 0);
}

/* ---- One call --------------------------------------------------------------------------- */

static void a_witness_is_wiped_and_outlives_its_circuit(void **state)
{
    (void)state;
    snarkplug_circuit *circuit = load(RANGE_CHECK, 0);
    const snarkplug_calculate_args args = with_text(BOUNDS);
    snarkplug_witness *witness = NULL;
    assert_ok(snarkplug_calculate(circuit, &args, &witness, &last_error));
    const snarkplug_witness first = *witness;
    snarkplug_witness_free(witness);
    for (size_t i = 0; i < first.wires * WIRE_BYTES; i++) /* The circuit still holds the buffer. */
        assert_int_equal(first.values[i], 0);

    assert_ok(snarkplug_calculate(circuit, &args, &witness, &last_error));
    assert_ptr_equal(witness->values, first.values);
    snarkplug_circuit_free(circuits[--circuit_count]);
    assert_range_check_witness(witness);
    snarkplug_witness_free(witness);
}

static void a_fault_comes_in_parts(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        snarkplug_status status;
        uint32_t kind;
        const char *name;
        uint64_t expected, given;
    } cases[] = {
        {"{\"low\": 1, \"high\": 2}", SNARKPLUG_WRONG_INPUTS, SNARKPLUG_FAULT_MISSING, "secret", 3,
         2},
        {"{\"low\": [1, 2]}", SNARKPLUG_WRONG_INPUTS, SNARKPLUG_FAULT_TOO_MANY, "low", 1, 2},
        {"{\"low\"", SNARKPLUG_MALFORMED_INPUTS, SNARKPLUG_FAULT_SYNTAX, "", 0, 0},
        {OUT_OF_BOUNDS, SNARKPLUG_CIRCUIT_FAILED, SNARKPLUG_FAULT_ASSERT, "", 0, 0},
        {BOUNDS, SNARKPLUG_OK, SNARKPLUG_FAULT_NONE, "", 0, 0}};
    snarkplug_circuit *circuit = load(RANGE_CHECK, 0);
    snarkplug_input_fault fault = {.size = sizeof fault};
    for (size_t i = 0; i < COUNT(cases); i++) {
        snarkplug_calculate_args args = with_text(cases[i].text);
        args.fault = &fault;
        assert_int_equal(try_calculate(circuit, args), cases[i].status);
        assert_int_equal(fault.kind, cases[i].kind);
        assert_string_equal(fault.name, cases[i].name);
        assert_true(fault.expected == cases[i].expected && fault.given == cases[i].given);
    }
}

static void short_names_are_recovered_from_their_hashes(void **state)
{
    (void)state;
    static const char *const names[] = {"a",      "in",      "R8x",      "$_z9",      "zzzzz",
                                        "secret", "Message", "nonce_Z0", "nullifiers"};
    for (size_t i = 0; i < COUNT(names); i++) {
        uint64_t hash = UINT64_C(0xcbf29ce484222325);
        for (const char *c = names[i]; *c; c++)
            hash = (hash ^ (uint64_t)*c) * UINT64_C(0x100000001b3);
        input_name name = {0};
        const char *found = input_name_find(&name, hash);
        assert_string_equal(found ? found : "", strlen(names[i]) <= 8 ? names[i] : "");
        free(name.text);
    }
}

static void damaged_inputs_are_blamed(void **state)
{
    (void)state;
    static const char pieces[] = "{}[]\",:\\.-+eExob0 19\xc2\xa0";
    snarkplug_circuit *circuit = load(RANGE_CHECK, SNARKPLUG_CIRCUIT_OFTEN);
    unsigned seed = 1, valid = 0;
    for (int round = 0; round < 1500; round++) {
        char text[] =
            "{\"low\":[[\" 0x12\"]],\"high\":1.0e5,\"secret\":\"\\u00370000\",\"q\":[{\"x\":[]}]}";
        for (int changes = 1 + round % 3; changes > 0; changes--)
            text[(size_t)rand_r(&seed) % (sizeof text - 1)] =
                pieces[(size_t)rand_r(&seed) % (sizeof pieces - 1)];
        const snarkplug_status status = try_calculate(circuit, with_text(text));
        valid += status == SNARKPLUG_OK;
        if (status != SNARKPLUG_OK)
            assert_in_range(status, SNARKPLUG_MALFORMED_INPUTS, SNARKPLUG_CIRCUIT_FAILED);
    }
    assert_true(valid > 0);
}

static uint32_t stop_at_third_report(void *reports, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    return ++*(atomic_int *)reports >= 3;
}

static void keep_line(void *kept, const char *line)
{
    snprintf(kept, 16, "%s", line);
}

static void a_call_prints_stops_and_times_out(void **state)
{
    (void)state;
    snarkplug_circuit *circuit = load(GREEDY, SNARKPLUG_CIRCUIT_NO_TRACING);
    char line[16] = "";
    snarkplug_calculate_args args = with_text("{\"loop\": 77, \"recurse\": 1, \"allocate\": 1}");
    args.print = keep_line;
    args.print_user = line;
    assert_ok(try_calculate(circuit, args));
    assert_string_equal(line, "77");

    args = with_text(FOR_EVER);
    args.timeout_ns = 20000000;
    assert_int_equal(try_calculate(circuit, args), SNARKPLUG_TIMED_OUT);
    atomic_int reports = 0;
    args = with_text(FOR_EVER);
    args.progress = stop_at_third_report;
    args.progress_user = &reports;
    assert_int_equal(try_calculate(circuit, args), SNARKPLUG_CANCELLED);
}

static void costly_operations_hasten_the_next_poll(void **state)
{
    (void)state;
    snarkplug_circuit *circuit = load(COSTLY, SNARKPLUG_CIRCUIT_NO_TAPE);
    for (int divide = 0; divide < 2; divide++) {
        atomic_int reports = 0;
        snarkplug_calculate_args args = with_text(divide ? "{\"divide\": 1}" : "{\"divide\": 0}");
        args.progress = stop_at_third_report;
        args.progress_user = &reports;
        assert_int_equal(try_calculate(circuit, args), SNARKPLUG_CANCELLED);
    }
}

static void a_proof_from_inputs_accounts_for_its_witness(void **state)
{
    (void)state;
    const circuit_files files = fixture("range_check");
    snarkplug_key *key = load_key(engine, files.zkey, 0);
    snarkplug_circuit *circuit = load(RANGE_CHECK, 0);
    snarkplug_calculate_args args = with_text(BOUNDS);
    snarkplug_proof *proof = NULL;
    assert_ok(snarkplug_fullprove(key, circuit, &args, NULL, &proof, &last_error));
    assert_ok(try_verify(files.vkey, files.publics, blob_text("%s", proof->proof_json)));
    const snarkplug_times *t = proof->times;
    assert_int_equal(t->total_ns, t->queue_ns + t->witness_ns + t->prove_ns + t->verify_ns);
    snarkplug_proof_free(proof);

    assert_refused(snarkplug_fullprove(key, load(LOOPS, 0), &args, NULL, &proof, &last_error),
                   SNARKPLUG_WITNESS_LENGTH, "loops.wasm");
    assert_refused(snarkplug_fullprove(NULL, circuit, &args, NULL, &proof, &last_error),
                   SNARKPLUG_BAD_ARGUMENT, "key");
    args = with_text(OUT_OF_BOUNDS);
    assert_int_equal(snarkplug_fullprove(key, circuit, &args, NULL, &proof, NULL),
                     SNARKPLUG_CIRCUIT_FAILED);
    assert_null(proof);
    assert_int_equal(health_of(engine).failures_by_status[SNARKPLUG_CIRCUIT_FAILED], 1);
}

/* Leaves the cached tape valid, but makes it check nothing, and add where it should multiply. */
static void falsify_cached_tape(void)
{
    glob_t found;
    assert_int_equal(glob(scratch_path("*.tape"), 0, NULL, &found), 0);
    FILE *file = fopen(found.gl_pathv[0], "r+b");
    globfree(&found);
    assert_non_null(file);
    static uint8_t bytes[1 << 16];
    const input_file input = {
        .name = "tape", .data = bytes, .size = fread(bytes, 1, sizeof bytes, file)};
    tape_content content;
    assert_ok(tape_content_read(&content, &input, &last_error));
    tape_instruction *instructions = content.arrays[TAPE_INSTRUCTIONS];
    for (uint32_t i = 0; i < content.header.counts[TAPE_INSTRUCTIONS]; i++)
        if (instructions[i].op == TAPE_WIDE_MULTIPLY)
            instructions[i].op = TAPE_WIDE_ADD;
        else if (instructions[i].op == TAPE_CHECK)
            instructions[i] =
                (tape_instruction){.op = TAPE_SLICE, .y = 1, .d = content.header.word_slots};
    content.header.word_slots++;
    tape_content_write(&content, bytes);
    tape_content_free(&content);
    assert_int_equal(pwrite(fileno(file), bytes, input.size, 0), input.size);
    assert_int_equal(fclose(file), 0);
}

static void a_wrong_tape_is_dropped_and_the_proof_made(void **state)
{
    (void)state;
    const circuit_files files = fixture("range_check");
    snarkplug_key *key = load_key(engine, files.zkey, 0);
    for (int valid = 0; valid < 2; valid++) {
        assert_true(settled(load(RANGE_CHECK, SNARKPLUG_CIRCUIT_OFTEN)).tape_operations > 0);
        falsify_cached_tape();
        snarkplug_circuit *circuit = load(RANGE_CHECK, 0);
        const snarkplug_calculate_args args = with_text(valid ? BOUNDS : OUT_OF_BOUNDS);
        snarkplug_proof *proof = NULL;
        assert_int_equal(snarkplug_fullprove(key, circuit, &args, NULL, &proof, &last_error),
                         valid ? SNARKPLUG_OK : SNARKPLUG_CIRCUIT_FAILED);
        if (valid)
            assert_ok(try_verify(files.vkey, files.publics, blob_text("%s", proof->proof_json)));
        snarkplug_proof_free(proof);
        for (int call = 0; call < 3; call++)
            assert_ok(try_calculate(circuit, with_text(BOUNDS)));
        const snarkplug_circuit_info info = settled(circuit);
        assert_true(info.taped == 1 && info.tape_operations == 0 && info.traces == 0);
        assert_int_equal(cached_tapes(), 0);
    }
}

static void an_inherited_circuit_is_refused(void **state)
{
    (void)state;
    snarkplug_circuit *circuit = load(RANGE_CHECK, 0);
    const pid_t child = fork();
    if (child == 0) {
        const snarkplug_status status = try_calculate(circuit, with_text(BOUNDS));
        snarkplug_circuit_free(circuit);
        _exit((int)status);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(WEXITSTATUS(status), SNARKPLUG_FORKED);
}

/* Loading, interpreting, tracing, storing and running a tape, with the Nth allocation failing. */
static void any_allocation_may_fail(void **state)
{
    (void)state;
    const snarkplug_circuit_args args = {
        sizeof args, {.path = RANGE_CHECK}, SNARKPLUG_CIRCUIT_NO_TRACING};
    const snarkplug_calculate_args inputs = with_text(BOUNDS);
    const snarkplug_compile_args compile = {
        .size = sizeof compile, .sample = inputs.inputs, .flags = SNARKPLUG_COMPILE_STORE};
    emulator_faults *faults = allocator_faults();
    for (uint64_t n = 1, made = n; made >= n - 1; n++) {
        snarkplug_circuit *circuit = NULL;
        snarkplug_witness *witnesses[2] = {0};
        last_error.text[0] = '\0';
        *faults = (emulator_faults){.fail_at = n};
        snarkplug_status status = snarkplug_circuit_load(engine, &args, &circuit, &last_error);
        if (status == SNARKPLUG_OK)
            status = snarkplug_calculate(circuit, &inputs, &witnesses[0], &last_error);
        if (status == SNARKPLUG_OK)
            status = snarkplug_circuit_compile(circuit, &compile, &last_error);
        if (status == SNARKPLUG_OK)
            status = snarkplug_calculate(circuit, &inputs, &witnesses[1], &last_error);
        made = faults->calls;
        *faults = (emulator_faults){0};
        if (made < n || (status != SNARKPLUG_OUT_OF_MEMORY && !strstr(last_error.text, "memory")))
            assert_ok(status);
        for (size_t i = 0; i < COUNT(witnesses) && witnesses[i]; i++) {
            assert_range_check_witness(witnesses[i]);
            snarkplug_witness_free(witnesses[i]);
        }
        snarkplug_circuit_free(circuit);
    }
}

/* ---- The cache and the queue ------------------------------------------------------------ */

typedef _Atomic(snarkplug_job_result *) answer;

static void keep_result(void *slot, snarkplug_job_result *result)
{
    *(answer *)slot = result;
}

static snarkplug_status submit(snarkplug_queue *queue, snarkplug_job_args args, answer *slot,
                               uint64_t *job)
{
    args.size = sizeof args;
    args.done = keep_result;
    args.user = slot;
    *slot = NULL;
    return snarkplug_queue_submit(queue, &args, job, &last_error);
}

static snarkplug_job_result *await_result(answer *slot)
{
    AWAIT(*slot);
    return *slot;
}

static snarkplug_cache_info cache_info(snarkplug_cache *cache)
{
    snarkplug_cache_info info = {.size = sizeof info};
    assert_ok(snarkplug_cache_describe(cache, &info, &last_error));
    return info;
}

static void jobs_reuse_the_cached_key_and_circuit(void **state)
{
    (void)state;
    const circuit_files files = fixture("range_check");
    snarkplug_cache *cache = NULL;
    snarkplug_queue *queue = NULL;
    assert_ok(snarkplug_cache_open(engine, NULL, &cache, &last_error));
    assert_ok(snarkplug_queue_open(engine, NULL, &queue, &last_error));
    const snarkplug_source modules[] = {{.path = RANGE_CHECK},
                                        blob_source(blob_read(RANGE_CHECK), NULL)};
    const snarkplug_calculate_args good = with_text(BOUNDS), bad = with_text(OUT_OF_BOUNDS);
    answer answers[60];
    for (size_t i = 0; i < COUNT(answers); i++) {
        const bool proves = i % 3 != 0;
        const snarkplug_job_args args = {
            .task = proves ? SNARKPLUG_TASK_FULLPROVE : SNARKPLUG_TASK_CALCULATE,
            .cache = cache,
            .zkey = proves ? blob_source(files.zkey, NULL) : (snarkplug_source){0},
            .wasm = modules[i % 2],
            .calculate = i % 5 ? &good : &bad};
        assert_ok(submit(queue, args, &answers[i], NULL));
    }
    for (size_t i = 0; i < COUNT(answers); i++) {
        snarkplug_job_result *result = await_result(&answers[i]);
        assert_int_equal(result->status, i % 5 ? SNARKPLUG_OK : SNARKPLUG_CIRCUIT_FAILED);
        assert_int_equal(result->fault->kind,
                         i % 5 ? SNARKPLUG_FAULT_NONE : SNARKPLUG_FAULT_ASSERT);
        if (i % 5 == 0)
            assert_true(!result->proof && !result->witness);
        else if (i % 3 == 0)
            assert_range_check_witness(result->witness);
        else
            assert_ok(
                try_verify(files.vkey, files.publics, blob_text("%s", result->proof->proof_json)));
        snarkplug_job_result_free(result);
    }
    assert_true(cache_info(cache).misses == 3 && cache_info(cache).keys == 3);

    /* A cached circuit is never taken for a key. */
    snarkplug_key *key = NULL;
    assert_int_equal(snarkplug_cache_acquire(cache, modules, &key, NULL), SNARKPLUG_BAD_INPUT);
    snarkplug_queue_close(queue);
    snarkplug_cache_close(cache);
}

static void a_cached_circuit_counts_its_tape_and_buffers(void **state)
{
    (void)state;
    const snarkplug_source modules[] = {{.path = LOOPS}, {.path = RANGE_CHECK}};
    const uint64_t own_bytes = blob_read(RANGE_CHECK).size,
                   both_bytes = own_bytes + blob_read(LOOPS).size;
    const snarkplug_cache_options options = {sizeof options,
                                             (char *)blob_text("%zu", (size_t)both_bytes).data};
    snarkplug_cache *cache = NULL;
    snarkplug_circuit *circuit = NULL;
    assert_ok(snarkplug_cache_open(engine, &options, &cache, &last_error));
    for (size_t i = 0; i < COUNT(modules); i++) {
        assert_ok(snarkplug_cache_acquire_circuit(cache, &modules[i], &circuit, &last_error));
        snarkplug_cache_release_circuit(cache, circuit);
    }
    assert_true(cache_info(cache).keys == 2 && cache_info(cache).bytes == both_bytes);

    /* It gains a buffer, then a tape, and then a workspace. The other circuit makes room. */
    uint64_t before = own_bytes;
    for (int call = 0; call < 3; call++) {
        assert_ok(snarkplug_cache_acquire_circuit(cache, &modules[1], &circuit, &last_error));
        assert_ok(try_calculate(circuit, with_text(BOUNDS)));
        settled(circuit);
        snarkplug_cache_release_circuit(cache, circuit);
        assert_true(cache_info(cache).keys == 1 && cache_info(cache).bytes > before);
        before = cache_info(cache).bytes;
    }
    assert_int_equal(snarkplug_cache_trim(cache), 1);
    assert_int_equal(cache_info(cache).bytes, 0);
    snarkplug_cache_close(cache);
}

static void jobs_verify_and_can_be_stopped(void **state)
{
    (void)state;
    const circuit_files files = fixture("range_check");
    snarkplug_queue *queue = NULL;
    assert_ok(snarkplug_queue_open(engine, NULL, &queue, &last_error));
    const snarkplug_verify_json_args right = {.size = sizeof right,
                                              .publics = blob_source(files.publics, NULL),
                                              .proof = blob_source(files.proof, NULL)};
    snarkplug_verify_json_args wrong = right;
    wrong.proof = blob_source(fixture("no_public").proof, NULL);
    const snarkplug_verifier *verifier = snarkplug_key_verifier(load_key(engine, files.zkey, 0));
    snarkplug_circuit *circuit = load(GREEDY, SNARKPLUG_CIRCUIT_NO_TRACING);
    const snarkplug_calculate_args endless = with_text(FOR_EVER);
    const struct {
        snarkplug_job_args args;
        snarkplug_status status;
    } jobs[] = {
        {{.task = SNARKPLUG_TASK_CALCULATE, .circuit = circuit, .calculate = &endless},
         SNARKPLUG_CANCELLED},
        {{.task = SNARKPLUG_TASK_CALCULATE,
          .circuit = circuit,
          .calculate = &endless,
          .timeout_ns = 20000000},
         SNARKPLUG_TIMED_OUT},
        {{.task = SNARKPLUG_TASK_VERIFY, .verifier = verifier, .verify = &right}, SNARKPLUG_OK},
        {{.task = SNARKPLUG_TASK_VERIFY,
          .verification_key = blob_source(files.vkey, NULL),
          .verify = &wrong},
         SNARKPLUG_INVALID_PROOF}};
    answer answers[COUNT(jobs)];
    uint64_t numbers[COUNT(jobs)];
    for (size_t i = 0; i < COUNT(jobs); i++)
        assert_ok(submit(queue, jobs[i].args, &answers[i], &numbers[i]));
    for (size_t i = COUNT(jobs); i-- > 0;) {
        if (i == 0)
            assert_true(snarkplug_queue_cancel(queue, numbers[0]));
        assert_int_equal(await_result(&answers[i])->status, jobs[i].status);
        snarkplug_job_result_free(answers[i]);
    }

    const snarkplug_job_args muddled[] = {
        {.task = SNARKPLUG_TASK_FULLPROVE, .circuit = circuit, .calculate = &endless},
        {.task = SNARKPLUG_TASK_CALCULATE, .circuit = circuit},
        {.task = SNARKPLUG_TASK_CALCULATE, .wasm.path = GREEDY, .calculate = &endless},
        {.task = SNARKPLUG_TASK_VERIFY,
         .verifier = verifier,
         .verify = &right,
         .circuit = circuit}};
    for (size_t i = 0; i < COUNT(muddled); i++)
        assert_int_equal(submit(queue, muddled[i], answers, NULL), SNARKPLUG_BAD_ARGUMENT);
    snarkplug_queue_close(queue);
}

#define WITNESS_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    if (access(RANGE_CHECK, R_OK) != 0)
        return 77;
    const struct CMUnitTest tests[] = {
        WITNESS_TEST(a_circuit_is_traced_once_it_is_used_again),
        WITNESS_TEST(failing_inputs_start_no_trace),
        WITNESS_TEST(retracing_is_bounded_and_stores_no_guard),
        WITNESS_TEST(a_witness_is_wiped_and_outlives_its_circuit),
        WITNESS_TEST(a_fault_comes_in_parts),
        WITNESS_TEST(short_names_are_recovered_from_their_hashes),
        WITNESS_TEST(damaged_inputs_are_blamed),
        WITNESS_TEST(a_call_prints_stops_and_times_out),
        WITNESS_TEST(a_proof_from_inputs_accounts_for_its_witness),
        WITNESS_TEST(costly_operations_hasten_the_next_poll),
        WITNESS_TEST(a_wrong_tape_is_dropped_and_the_proof_made),
        WITNESS_TEST(an_inherited_circuit_is_refused),
        WITNESS_TEST(any_allocation_may_fail),
        WITNESS_TEST(jobs_reuse_the_cached_key_and_circuit),
        WITNESS_TEST(a_cached_circuit_counts_its_tape_and_buffers),
        WITNESS_TEST(jobs_verify_and_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
