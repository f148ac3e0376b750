#include "tests/emulator/fiber.h"

#include "tests/emulator/call.h"
#include "tests/emulator/grid.h"

#include <string.h>
#include <sys/mman.h>

enum { STACK_BYTES = 512 << 10, GUARD_BYTES = 64 << 10 };
/* The stacks' tops are staggered, or they would all fall into the same sets of the cache. */
enum { STAGGER_BYTES = 320, STAGGER_STEPS = 64 };

#define SWITCH_LABEL ".text\n.globl fiber_switch\n.hidden fiber_switch\nfiber_switch:\n"

/* A saved frame holds the registers that a callee must keep, and the address to return to. */
#if defined(__x86_64__)
enum { FRAME_WORDS = 8, RETURN_WORD = 6 };
__asm__(SWITCH_LABEL "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
                     "mov %rsp, (%rdi); mov %rsi, %rsp\n"
                     "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
                     "ret\n");
#elif defined(__aarch64__)
enum { FRAME_WORDS = 20, RETURN_WORD = 11 };
#define EACH_PAIR(op)                                                                              \
    op " x19, x20, [sp]\n" op " x21, x22, [sp, 16]\n" op " x23, x24, [sp, 32]\n" op                \
       " x25, x26, [sp, 48]\n" op " x27, x28, [sp, 64]\n" op " x29, x30, [sp, 80]\n" op            \
       " d8, d9, [sp, 96]\n" op " d10, d11, [sp, 112]\n" op " d12, d13, [sp, 128]\n" op            \
       " d14, d15, [sp, 144]\n"
__asm__(SWITCH_LABEL "sub sp, sp, 160\n" EACH_PAIR(
    "stp") "mov x2, sp; str x2, [x0]; mov sp, x1\n" EACH_PAIR("ldp") "add sp, sp, 160; ret\n");
#else
#error "the emulator switches stacks only on x86-64 and aarch64"
#endif

fiber fiber_start(unsigned number, void (*entry)(void))
{
    static char *stacks[MAX_BLOCK_THREADS];
    if (!stacks[number]) {
        stacks[number] = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        REQUIRE(stacks[number] != MAP_FAILED);
        mprotect(stacks[number], GUARD_BYTES, PROT_NONE);
    }
    char *top = stacks[number] + STACK_BYTES - number % STAGGER_STEPS * STAGGER_BYTES;
    uintptr_t *frame = (uintptr_t *)top - FRAME_WORDS;
    memset(frame, 0, FRAME_WORDS * sizeof *frame);
    frame[RETURN_WORD] = (uintptr_t)entry;
    return frame;
}
