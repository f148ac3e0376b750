/* Stacks to switch between, with none of swapcontext's system calls. */
#ifndef TESTS_EMULATOR_FIBER_H
#define TESTS_EMULATOR_FIBER_H

/* The stack pointer of code that is not running. */
typedef void *fiber;

/* A fiber that will call `entry`, which never returns, on stack `number`. There is a stack for each
 * thread of a block; whatever was on this one is abandoned. */
fiber fiber_start(unsigned number, void (*entry)(void));

/* Saves the running code in `from`, and goes on with `to`. */
void fiber_switch(fiber *from, fiber to);

#endif
