/* The layouts and values that programs are compiled with. A pin may be added, and never changed. */
#ifndef TESTS_ABI_PINS_H
#define TESTS_ABI_PINS_H

#include <stddef.h>

#define PIN(condition) _Static_assert(condition, "this would break compiled programs")

/* `fields` is a condition made of AT, which gives a field's offset and width, and FROZEN. */
#define LAYOUT(type, fields)                                                                       \
    void pin_##type(void);                                                                         \
    void pin_##type(void)                                                                          \
    {                                                                                              \
        typedef type pinned;                                                                       \
        PIN(fields);                                                                               \
    }

#define AT(field, offset, bytes)                                                                   \
    (offsetof(pinned, field) == (offset) && sizeof(((pinned *)0)->field) == (bytes))

/* For a struct that never grows. */
#define FROZEN(bytes) (sizeof(pinned) == (bytes))

#endif
