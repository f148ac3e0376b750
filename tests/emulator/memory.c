/* Device and pinned memory, which are heap memory, and copies between them. */
#include "tests/emulator/queue.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 256 };
/* The rest of a larger allocation stays untouched, and so costs neither time nor memory. */
enum { MAX_POISONED_BYTES = 32 << 20 };

typedef struct allocation {
    struct allocation *next;
    cu_context context;
    object_kind kind;
    unsigned char *start;
    size_t size;
} allocation;

static allocation *allocations;

static void *pointer_to(cu_address address)
{
    return (void *)(uintptr_t)address;
}

/* The link to the allocation of that kind which holds `inside`, or to the list's end. */
static allocation **find(const void *inside, object_kind kind)
{
    allocation **link = &allocations;
    while (*link && ((*link)->kind != kind ||
                     (uintptr_t)inside - (uintptr_t)(*link)->start >= (*link)->size))
        link = &(*link)->next;
    return link;
}

static bool lies_in(const void *start, size_t bytes, object_kind kind)
{
    const allocation *found = *find(start, kind);
    return found && found->context == current_context() &&
           bytes <= found->size - (size_t)((const unsigned char *)start - found->start);
}

/* A pinned buffer's address is a device address too. */
static bool is_device_range(cu_address start, size_t bytes)
{
    return bytes == 0 || lies_in(pointer_to(start), bytes, MEMORY) ||
           lies_in(pointer_to(start), bytes, PINNED);
}

static uint64_t free_bytes(void)
{
    const uint64_t used = controls.taken + controls.in_use[current_context() - devices];
    return used < controls.memory ? controls.memory - used : 0;
}

static void *allocate(size_t bytes, object_kind kind)
{
    REQUIRE(bytes > 0);
    void *start = NULL;
    if (posix_memalign(&start, ALIGNMENT, bytes) != 0)
        return NULL;
    memset(start, POISON, bytes < MAX_POISONED_BYTES ? bytes : MAX_POISONED_BYTES);
    allocation *added = must_allocate(sizeof *added);
    *added = (allocation){allocations, current_context(), kind, start, bytes};
    allocations = added;
    current_context()->live[kind]++;
    controls.allocations++;
    return start;
}

/* As on a card, it waits for the whole device. Returns the size. */
static size_t release(const void *start, object_kind kind)
{
    queue_finish_device();
    allocation **link = find(start, kind), *found = *link;
    REQUIRE(found && found->start == start && found->context == current_context());
    const size_t size = found->size;
    if (controls.on_free)
        controls.on_free(start, size);
    *link = found->next;
    found->context->live[kind]--;
    free(found->start);
    free(found);
    return size;
}

void emulator_visit_memory(void (*visit)(const void *bytes, uint64_t size))
{
    for (const allocation *a = allocations; a; a = a->next)
        visit(a->start, a->size);
}

DRIVER(MemGetInfo, _v2)(size_t *available, size_t *total)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    *available = free_bytes() > controls.page_cache ? free_bytes() - controls.page_cache : 0;
    *total = controls.memory;
    return CU_SUCCESS;
}

DRIVER(MemAlloc, _v2)(cu_address *address, size_t bytes)
{
    ENTER_OR_FAIL(ALLOCATING);
    void *start = bytes <= free_bytes() ? allocate(bytes, MEMORY) : NULL;
    if (!start)
        return CU_OUT_OF_MEMORY;
    const ptrdiff_t device = current_context() - devices;
    controls.in_use[device] += bytes;
    if (controls.peak[device] < controls.in_use[device])
        controls.peak[device] = controls.in_use[device];
    *address = (uintptr_t)start;
    return CU_SUCCESS;
}

DRIVER(MemFree, _v2)(cu_address address)
{
    ENTER(IN_CONTEXT);
    if (address)
        controls.in_use[current_context() - devices] -= release(pointer_to(address), MEMORY);
    return fault;
}

DRIVER(MemHostAlloc, )(void **pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    ENTER_OR_FAIL(ALLOCATING);
    void *start = allocate(bytes, PINNED);
    if (!start)
        return CU_OUT_OF_MEMORY;
    *pointer = start;
    return CU_SUCCESS;
}

DRIVER(MemFreeHost, )(void *pointer)
{
    ENTER(IN_CONTEXT);
    if (pointer)
        release(pointer, PINNED);
    return fault;
}

typedef struct transfer {
    void *to;
    const void *from; /* NULL where the bytes follow this struct. */
    size_t bytes;
} transfer;

static void run_copy(const void *work)
{
    const transfer *t = work;
    if (t->bytes)
        memcpy(t->to, t->from ? t->from : t + 1, t->bytes);
}

/* Pinned memory is read when the copy runs; other memory is staged before the call returns. */
DRIVER(MemcpyHtoDAsync, _v2)(cu_address to, const void *from, size_t bytes, cu_stream stream)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(is_device_range(to, bytes));
    const size_t staged = lies_in(from, bytes, PINNED) ? 0 : bytes;
    transfer *t = must_allocate(sizeof *t + staged);
    *t = (transfer){pointer_to(to), staged ? NULL : from, bytes};
    if (staged)
        memcpy(t + 1, from, staged);
    queue_add(stream, run_copy, t, sizeof *t + staged);
    free(t);
    return CU_SUCCESS;
}

/* A copy to memory that is not pinned is complete when the call returns. */
DRIVER(MemcpyDtoHAsync, _v2)(void *to, cu_address from, size_t bytes, cu_stream stream)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(is_device_range(from, bytes));
    queue_add(stream, run_copy, &(transfer){to, pointer_to(from), bytes}, sizeof(transfer));
    if (!lies_in(to, bytes, PINNED))
        queue_finish_stream(stream);
    return CU_SUCCESS;
}

DRIVER(MemcpyDtoDAsync, _v2)(cu_address to, cu_address from, size_t bytes, cu_stream stream)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(is_device_range(to, bytes) && is_device_range(from, bytes));
    REQUIRE(to + bytes <= from || from + bytes <= to);
    queue_add(stream, run_copy, &(transfer){pointer_to(to), pointer_to(from), bytes},
              sizeof(transfer));
    return CU_SUCCESS;
}

typedef struct filling {
    void *to;
    size_t bytes;
    unsigned char value;
} filling;

static void run_fill(const void *work)
{
    const filling *f = work;
    if (f->bytes)
        memset(f->to, f->value, f->bytes);
}

DRIVER(MemsetD8Async, )(cu_address to, unsigned char value, size_t bytes, cu_stream stream)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(is_device_range(to, bytes));
    queue_add(stream, run_fill, &(filling){pointer_to(to), bytes, value}, sizeof(filling));
    return CU_SUCCESS;
}
