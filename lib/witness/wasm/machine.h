/* One instance of a module: its memory and call stack, and the loop that runs its code.
 *
 * The tracer uses the same machine. It stores symbols in place of the values that depend on the
 * inputs, and the machine stops for it at each instruction that meets one. */
#ifndef LIB_WITNESS_WASM_MACHINE_H
#define LIB_WITNESS_WASM_MACHINE_H

#include "lib/witness/wasm/module.h"

/* The limits that docs/tracing.md states. */
enum {
    MAX_CALL_DEPTH = 20000,
    MAX_STACK_REGISTERS = 1 << 21,
    MAX_GROWTH_PAGES = (1 << 30) / WASM_PAGE_BYTES,
    BASE_STEPS = 1 << 29,
    STEPS_PER_WIRE = 1 << 13
};

/* ---- Field elements in the module's memory ----------------------------------------------- */

/* An element is `small` unless ELEMENT_LONG is set. We never make the Montgomery form, but the
 * module's constants have it. */
typedef struct __attribute__((packed, may_alias)) field_element {
    int32_t small;
    uint32_t flags;
    uint64_t limbs[SCALAR_LIMBS];
} field_element;

#define ELEMENT_LONG (UINT32_C(1) << 31)
#define ELEMENT_MONTGOMERY (UINT32_C(1) << 30)

/* A symbol is a long number that no value can be, so that the module's own code moves it about like
 * any other. Its low limb is the tracer's. */
static inline plain_number symbol_for(uint32_t node)
{
    return (plain_number){{node, 0, 0, UINT64_MAX}};
}

static inline bool is_symbol(const plain_number *value)
{
    return value->limbs[SCALAR_LIMBS - 1] == UINT64_MAX;
}

/* A number below r, or a symbol. */
plain_number element_read(const arith_field *fr, const field_element *element);
void element_write(const arith_field *fr, field_element *element, const plain_number *value);

/* ---- The machine ------------------------------------------------------------------------- */

typedef struct call_frame {
    const code_instruction *call; /* The caller's instruction, or NULL for the outermost. */
    uint64_t *registers;
    uint32_t function;
} call_frame;

typedef enum machine_event {
    MACHINE_FINISHED, /* The outermost function has returned `result`. */
    MACHINE_FAILED,   /* With `status`, and its text in `error`. */
    /* The rest come only while tracing, before the instruction at `pc` has done anything. */
    MACHINE_MET_SYMBOL,
    MACHINE_AT_JOIN,  /* `pc` is `join`, at `watched_depth`. */
    MACHINE_AT_RETURN /* The function at `watched_depth` is about to return. */
} machine_event;

enum { LOG_LINE_BYTES = 4096 };

typedef struct wasm_machine wasm_machine;

struct wasm_machine {
    const circom_module *module;
    const arith_field *fr;
    uint8_t *memory;
    uint64_t memory_bytes;
    uint64_t *registers;
    call_frame *frames;
    uint32_t depth; /* The running function's frame is frames[depth - 1]. */
    const code_instruction *pc;
    uint64_t result;

    run_control control;
    uint64_t steps;
    uint32_t steps_to_poll;
    snarkplug_status status;
    snarkplug_error *error;
    char failure[sizeof(snarkplug_error)]; /* Where an assert failed, and its callers. */
    run_failure raw_failure;
    char log_line[LOG_LINE_BYTES];

    /* The tracer's part. While `before_write` is set, it is told of each write to the memory. */
    bool tracing;
    const code_instruction *join;
    uint32_t watched_depth;
    void (*before_write)(wasm_machine *machine, uint32_t address, uint32_t bytes);
};

/* machine_close is safe after a failure. */
snarkplug_status machine_open(wasm_machine *m, const circom_module *module,
                              const run_control *control, snarkplug_error *error);
void machine_close(wasm_machine *m);

/* Prepares a call. In: the function takes at most three parameters. */
void machine_begin(wasm_machine *m, uint32_t function, const uint32_t arguments[3]);

/* Runs until the next event. */
machine_event machine_resume(wasm_machine *m);

/* Leaves the running function, as a return of `value` does. */
void machine_return(wasm_machine *m, uint64_t value);

/* The element at an address, or NULL if it is not within the memory. */
static inline field_element *machine_element(const wasm_machine *m, uint64_t base, uint32_t offset)
{
    const uint64_t address = (uint32_t)(base + offset);
    return address + sizeof(field_element) <= m->memory_bytes ? (void *)(m->memory + address)
                                                              : NULL;
}

/* SNARKPLUG_CANCELLED or SNARKPLUG_TIMED_OUT if it is time to stop. */
snarkplug_status control_poll(const run_control *control, const char *name, snarkplug_error *error);

/* Calls the exports that make a witness, in order. `finish` runs each call to its end. Without
 * `inputs`, input i is the symbol for `first_symbol + i`. */
typedef snarkplug_status machine_finish_fn(wasm_machine *m);
snarkplug_status machine_run_circuit(wasm_machine *m, const void *inputs, uint32_t first_symbol,
                                     machine_finish_fn *finish);
snarkplug_status machine_read_wire(wasm_machine *m, uint32_t wire, void *value,
                                   machine_finish_fn *finish);

/* The machine_finish_fn of a machine that is not tracing. */
snarkplug_status machine_finish(wasm_machine *m);

/* ---- For machine.c, from runtime.c. Those that give false have set `status`. ------------- */

bool runtime_call(wasm_machine *m, runtime_import import, uint32_t argument);
bool runtime_poll(wasm_machine *m);
bool runtime_grow(wasm_machine *m, uint32_t pages);

typedef enum wasm_trap { TRAP_DIVISION, TRAP_BOUNDS, TRAP_UNREACHABLE } wasm_trap;
machine_event runtime_trap(wasm_machine *m, wasm_trap trap);

/* Fails with "NAME: WHAT, in FUNCTION". */
machine_event runtime_fail(wasm_machine *m, snarkplug_status status, const char *what);

#endif
