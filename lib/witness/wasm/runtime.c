/* What surrounds the interpreter's loop: the module's memory and limits, the functions that it
 * imports, and the calls that make a witness. */
#include "lib/witness/wasm/machine.h"

#include "lib/formats/number.h"
#include "support/clock.h"
#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* A step takes from ten nanoseconds to a few microseconds. */
enum { STEPS_PER_POLL = 1 << 12 };

/* A frame that starts within the limit may use all its own registers, and set its callee's. */
enum { STACK_BYTES = (MAX_STACK_REGISTERS + 2 * MAX_FUNCTION_REGISTERS) * sizeof(uint64_t) };

enum { EXCEPTION_ASSERT = 4, EXCEPTION_MEMORY = 5, HUGE_PAGES_FROM_BYTES = 8 << 20 };

/* ---- Memory and limits ------------------------------------------------------------------- */

/* Mapped memory is zero, costs nothing until it is touched, and leaves no trace once unmapped. */
static void *map_zeros(uint64_t bytes)
{
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

snarkplug_status machine_open(wasm_machine *m, const circom_module *module,
                              const run_control *control, snarkplug_error *error)
{
    *m = (wasm_machine){.module = module,
                        .fr = &module->info.curve->fr,
                        .memory_bytes = (uint64_t)module->file.pages * WASM_PAGE_BYTES,
                        .steps_to_poll = STEPS_PER_POLL,
                        .error = error};
    if (control)
        m->control = *control;
    if (m->control.max_steps == 0)
        m->control.max_steps = BASE_STEPS + (uint64_t)STEPS_PER_WIRE * module->info.wires;
    if (m->memory_bytes > HUGE_PAGES_FROM_BYTES && m->memory_bytes > usable_memory())
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: the module asks for %llu MiB of memory, which is more than there is",
                    module->info.name, (unsigned long long)m->memory_bytes >> 20);
    m->memory = map_zeros(m->memory_bytes);
    m->registers = map_zeros(STACK_BYTES);
    m->frames = malloc(MAX_CALL_DEPTH * sizeof *m->frames);
    if (!m->memory || !m->registers || !m->frames)
        return FAIL_MEMORY(error);
    if (m->memory_bytes > HUGE_PAGES_FROM_BYTES)
        madvise(m->memory, m->memory_bytes, MADV_HUGEPAGE);
    for (uint32_t i = 0; i < module->file.segment_count; i++) {
        const wasm_segment *s = &module->file.segments[i];
        memcpy(m->memory + s->address, s->bytes.data, s->bytes.size);
    }
    return control_poll(&m->control, module->info.name, error);
}

void machine_close(wasm_machine *m)
{
    if (m->memory)
        munmap(m->memory, m->memory_bytes);
    if (m->registers)
        munmap(m->registers, STACK_BYTES);
    free(m->frames);
    explicit_bzero(m, sizeof *m);
}

/* circom's code gives up when the memory does not grow, so the failure comes from here. */
bool runtime_grow(wasm_machine *m, uint32_t pages)
{
    const wasm_file *file = &m->module->file;
    const uint64_t total = m->memory_bytes / WASM_PAGE_BYTES + pages;
    if (total > file->max_pages || total - file->pages > MAX_GROWTH_PAGES) {
        runtime_fail(m, SNARKPLUG_BAD_INPUT,
                     "the circuit's memory passes the limit of 1 GiB of stack, or 4 GiB in all");
        return false;
    }
    void *moved = mremap(m->memory, m->memory_bytes, total * WASM_PAGE_BYTES, MREMAP_MAYMOVE);
    if (moved == MAP_FAILED) {
        m->status = FAIL_MEMORY(m->error);
        return false;
    }
    m->memory = moved;
    m->memory_bytes = total * WASM_PAGE_BYTES;
    return true;
}

snarkplug_status control_poll(const run_control *control, const char *name, snarkplug_error *error)
{
    if (control->cancelled && control->cancelled(control->user))
        return FAIL(error, SNARKPLUG_CANCELLED, "%s: cancelled", name);
    if (control->deadline && clock_nanoseconds() > control->deadline)
        return FAIL(error, SNARKPLUG_TIMED_OUT,
                    "%s: the deadline passed before the witness was made", name);
    return SNARKPLUG_OK;
}

bool runtime_poll(wasm_machine *m)
{
    m->steps_to_poll = STEPS_PER_POLL;
    m->steps += STEPS_PER_POLL;
    if (m->steps > m->control.max_steps) {
        char what[128];
        snprintf(what, sizeof what,
                 "the circuit seems to loop for ever: it passes the limit of %llu steps",
                 (unsigned long long)m->control.max_steps);
        runtime_fail(m, SNARKPLUG_BAD_INPUT, what);
        return false;
    }
    m->status = control_poll(&m->control, m->module->info.name, m->error);
    return m->status == SNARKPLUG_OK;
}

/* ---- Messages ---------------------------------------------------------------------------- */

/* Appends as much as fits of a module's text, up to a NUL, with control characters as spaces. */
static void append_text(char *line, size_t capacity, const char *separator, section text)
{
    size_t length = strlen(line);
    if (length > 0)
        length += (size_t)snprintf(line + length, capacity - length, "%s", separator);
    for (size_t i = 0; i < text.size && text.data[i] && length + 1 < capacity; i++) {
        line[length++] = text.data[i] < ' ' || text.data[i] == 0x7f ? ' ' : (char)text.data[i];
        line[length] = 0;
    }
}

machine_event runtime_fail(wasm_machine *m, snarkplug_status status, const char *what)
{
    char function[128] = "";
    section name = {0}; /* Between two calls of its exports, no function of the module runs. */
    if (m->depth > 0)
        name = m->module->file.functions[m->frames[m->depth - 1].function].name;
    const char *suffix = "_run";
    const bool is_template = name.size > 4 && memcmp(name.data + name.size - 4, suffix, 4) == 0;
    name.size -= is_template ? 4 : 0;
    append_text(function, sizeof function, "", name);
    const char *kind = !function[0] ? "" : is_template ? ", in template " : ", in function ";
    m->status = FAIL(m->error, status, "%s: %s%s%s", m->module->info.name, what, kind, function);
    return MACHINE_FAILED;
}

machine_event runtime_trap(wasm_machine *m, wasm_trap trap)
{
    static const char *const words[][2] = {
        [TRAP_DIVISION] = {"the inputs cause a division by zero", "divide by zero"},
        [TRAP_BOUNDS] = {"the inputs cause an index out of bounds", "memory access out of bounds"},
        [TRAP_UNREACHABLE] = {"the inputs reach unreachable code", "unreachable"},
    };
    snprintf(m->raw_failure.text, sizeof m->raw_failure.text, "%s", words[trap][1]);
    return runtime_fail(m, SNARKPLUG_UNSATISFIED, words[trap][0]);
}

static section pending_message(const wasm_machine *m)
{
    const uint32_t at = m->module->message;
    return (section){m->memory + at + sizeof(uint32_t), at ? MESSAGE_BYTES : 0};
}

/* The message is "Error in template NAME line: N", first for the assert and then for each caller.
 */
static void note_failure(wasm_machine *m)
{
    static const char prefix[] = "Error in ";
    section text = pending_message(m);
    if (text.size > 0 && memcmp(text.data, prefix, sizeof prefix - 1) == 0)
        section_take(&text, sizeof prefix - 1);
    append_text(m->failure, sizeof m->failure, ", called from ", text);
}

static void raise_exception(wasm_machine *m, uint32_t code)
{
    const char *name = m->module->info.name;
    if (code != EXCEPTION_ASSERT) {
        m->status = FAIL(m->error, SNARKPLUG_BAD_INPUT, "%s: the module raises its error %u%s",
                         name, code, code == EXCEPTION_MEMORY ? ", not enough memory" : "");
        return;
    }
    if (!m->failure[0])
        note_failure(m);
    m->raw_failure.asserted = true;
    const size_t length = strlen(m->raw_failure.text);
    if (length > 0)
        memcpy(m->raw_failure.text + length, "\n", sizeof "\n");
    m->status = FAIL(m->error, SNARKPLUG_UNSATISFIED, "%s: the inputs fail an assert%s%s", name,
                     m->failure[0] ? " in " : "", m->failure);
}

/* The items of a log() come one by one, and then a line end. Before circom 2.0.7, each number is a
 * line. */
static void log_item(wasm_machine *m, runtime_import import)
{
    section text = pending_message(m);
    bool ends_line = text.size > 0 && text.data[0] == '\n' && text.data[1] == 0;
    char digits[MAX_DECIMAL_BYTES];
    if (import == IMPORT_LOG_NUMBER) {
        const char *first = number_to_decimal(digits, m->memory + m->module->buffer, SCALAR_LIMBS);
        text = (section){(const uint8_t *)first, strlen(first)};
        ends_line = m->module->file.import_count < RUNTIME_IMPORTS;
    }
    if (import == IMPORT_LOG_NUMBER || !ends_line)
        append_text(m->log_line, sizeof m->log_line, " ", text);
    if (ends_line) {
        m->control.log(m->control.user, m->log_line);
        m->log_line[0] = 0;
    }
}

bool runtime_call(wasm_machine *m, runtime_import import, uint32_t argument)
{
    /* After an error message the module can only fail, and the tracer does not need the rest. */
    if (import == IMPORT_EXCEPTION || (import == IMPORT_ERROR_MESSAGE && m->tracing)) {
        raise_exception(m, import == IMPORT_EXCEPTION ? argument : EXCEPTION_ASSERT);
        return false;
    }
    if (import == IMPORT_ERROR_MESSAGE) {
        note_failure(m);
        append_text(m->raw_failure.text, sizeof m->raw_failure.text - 1, "\n", pending_message(m));
    } else if (m->control.log && !m->tracing) {
        log_item(m, import);
    }
    return true;
}

/* ---- Making a witness -------------------------------------------------------------------- */

snarkplug_status machine_finish(wasm_machine *m)
{
    return machine_resume(m) == MACHINE_FINISHED ? SNARKPLUG_OK : m->status;
}

/* Setting the last input runs the circuit; where there is none, `init` does. */
snarkplug_status machine_run_circuit(wasm_machine *m, const void *inputs, uint32_t first_symbol,
                                     machine_finish_fn *finish)
{
    const circom_module *module = m->module;
    machine_begin(m, module->init, (const uint32_t[3]){0});
    TRY(finish(m));
    uint32_t next = 0;
    for (uint32_t n = 0; n < module->info.name_count; n++) {
        const module_input *name = &module->info.names[n];
        for (; next < name->first + name->count; next++) {
            const plain_number symbol = symbol_for(first_symbol + next);
            const void *value = inputs ? (const uint8_t *)inputs + (size_t)next * WIRE_BYTES
                                       : (const void *)&symbol;
            memcpy(m->memory + module->buffer, value, WIRE_BYTES);
            machine_begin(m, module->set_input,
                          (const uint32_t[3]){(uint32_t)(name->hash >> 32), (uint32_t)name->hash,
                                              next - name->first});
            TRY(finish(m));
        }
    }
    return SNARKPLUG_OK;
}

snarkplug_status machine_read_wire(wasm_machine *m, uint32_t wire, void *value,
                                   machine_finish_fn *finish)
{
    if (--m->steps_to_poll == 0 && !runtime_poll(m))
        return m->status;
    machine_begin(m, m->module->get_witness, (const uint32_t[3]){wire});
    TRY(finish(m));
    memcpy(value, m->memory + m->module->buffer, WIRE_BYTES);
    return SNARKPLUG_OK;
}

snarkplug_status module_interpret(const circom_module *module, const void *inputs, void *wires,
                                  const run_control *control, snarkplug_error *error)
{
    wasm_machine m;
    snarkplug_status status = machine_open(&m, module, control, error);
    if (status == SNARKPLUG_OK)
        status = machine_run_circuit(&m, inputs, 0, machine_finish);
    for (uint32_t i = 0; status == SNARKPLUG_OK && i < module->info.wires; i++)
        status =
            machine_read_wire(&m, i, (uint8_t *)wires + (size_t)i * WIRE_BYTES, machine_finish);
    if (status == SNARKPLUG_UNSATISFIED && m.control.failure)
        *m.control.failure = m.raw_failure;
    machine_close(&m);
    return status;
}
