/* Streams and events. */
#include "tests/emulator/queue.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STREAMS = 4096 };
/* Under ORDER_MIXED, a stream runs ahead after one in this many of its operations. */
enum { RUN_AHEAD_ODDS = 8 };

/* A place in a stream. Tickets rise over all streams, so it stays valid when its stream is gone. */
typedef struct position {
    cu_stream stream; /* NULL for a place that is always reached. */
    uint64_t ticket;
} position;

typedef struct operation {
    struct operation *next;
    uint64_t ticket;
    void (*run)(const void *work);
    _Alignas(16) unsigned char work[];
} operation;

struct cu_stream_s {
    cu_context context; /* NULL for a free slot. */
    operation *first, *last;
};

struct cu_event_s {
    cu_context context;
    unsigned flags;
    position recorded;
};

/* The first slots are the devices' default streams, which non-blocking streams ignore. */
static struct cu_stream_s streams[MAX_STREAMS];
static size_t slots_used = EMULATOR_MAX_DEVICES;
static uint64_t last_ticket;

static cu_stream checked(cu_stream stream)
{
    if (!stream) {
        stream = &streams[current_context() - devices];
        stream->context = current_context();
    }
    if (stream->context != current_context())
        emulator_abort("a stream is destroyed, or belongs to another device");
    return stream;
}

static bool is_reached(position place)
{
    return !place.stream || !place.stream->first || place.stream->first->ticket > place.ticket;
}

static void run_to(position place)
{
    while (!is_reached(place)) {
        operation *next = place.stream->first;
        if (!controls.lost)
            next->run(next->work);
        place.stream->first = next->next;
        free(next);
    }
}

void queue_finish_stream(cu_stream stream)
{
    if (controls.on_wait)
        controls.on_wait();
    run_to((position){checked(stream), last_ticket});
}

void queue_finish_device(void)
{
    bool busy = false;
    for (size_t i = 0; i < slots_used; i++)
        busy |= streams[i].context == current_context() && streams[i].first;
    controls.waits_for_busy_card += busy;
    const size_t start = random_below((uint32_t)slots_used);
    for (size_t i = 0; i < slots_used; i++) {
        cu_stream stream = &streams[(start + i) % slots_used];
        if (stream->context == current_context())
            queue_finish_stream(stream);
    }
}

void queue_add(cu_stream stream, void (*run)(const void *work), const void *work, size_t bytes)
{
    stream = checked(stream);
    operation *added = must_allocate(sizeof *added + bytes);
    added->ticket = ++last_ticket;
    added->run = run;
    memcpy(added->work, work, bytes);
    *(stream->first ? &stream->last->next : &stream->first) = added;
    stream->last = added;
    if (controls.order == ORDER_EAGER ||
        (controls.order == ORDER_MIXED && random_below(RUN_AHEAD_ODDS) == 0))
        queue_finish_stream(stream);
}

DRIVER(CtxSynchronize, )(void)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    queue_finish_device();
    return CU_SUCCESS;
}

DRIVER(StreamCreateWithPriority, )(cu_stream *stream, unsigned flags, int priority)
{
    (void)priority;
    ENTER_OR_FAIL(ALLOCATING);
    REQUIRE(flags == CU_STREAM_NON_BLOCKING);
    size_t slot = EMULATOR_MAX_DEVICES;
    while (slot < slots_used && streams[slot].context)
        slot++;
    REQUIRE(slot < MAX_STREAMS);
    slots_used += slot == slots_used;
    streams[slot].context = current_context();
    current_context()->live[STREAM]++;
    *stream = &streams[slot];
    return CU_SUCCESS;
}

DRIVER(StreamDestroy, _v2)(cu_stream stream)
{
    ENTER(IN_CONTEXT);
    REQUIRE(stream);
    queue_finish_stream(stream);
    stream->context->live[STREAM]--;
    stream->context = NULL;
    return fault;
}

DRIVER(StreamSynchronize, )(cu_stream stream)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    queue_finish_stream(stream);
    return CU_SUCCESS;
}

DRIVER(StreamQuery, )(cu_stream stream)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    return checked(stream)->first ? CU_NOT_READY : CU_SUCCESS;
}

static void await(const void *place)
{
    run_to(*(const position *)place);
}

DRIVER(StreamWaitEvent, )(cu_stream stream, cu_event event, unsigned flags)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(event && flags == 0);
    queue_add(stream, await, &event->recorded, sizeof event->recorded);
    return CU_SUCCESS;
}

DRIVER(EventCreate, )(cu_event *event, unsigned flags)
{
    ENTER_OR_FAIL(ALLOCATING);
    *event = must_allocate(sizeof **event);
    (*event)->context = current_context();
    (*event)->flags = flags;
    current_context()->live[EVENT]++;
    return CU_SUCCESS;
}

DRIVER(EventDestroy, _v2)(cu_event event)
{
    ENTER(IN_CONTEXT);
    REQUIRE(event);
    event->context->live[EVENT]--;
    free(event);
    return fault;
}

DRIVER(EventRecord, )(cu_event event, cu_stream stream)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(event && event->context == current_context());
    event->recorded = (position){checked(stream), last_ticket};
    return CU_SUCCESS;
}

/* Time passes on about every other query. */
DRIVER(EventQuery, )(cu_event event)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(event);
    if (random_below(2))
        run_to(event->recorded);
    return is_reached(event->recorded) ? CU_SUCCESS : CU_NOT_READY;
}

DRIVER(EventSynchronize, )(cu_event event)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(event);
    run_to(event->recorded);
    return CU_SUCCESS;
}

/* Each operation queued between the two events counts as a microsecond. */
DRIVER(EventElapsedTime, )(float *milliseconds, cu_event start, cu_event end)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    REQUIRE(start && end && start->recorded.stream && end->recorded.stream);
    REQUIRE(!((start->flags | end->flags) & CU_EVENT_DISABLE_TIMING));
    if (!is_reached(start->recorded) || !is_reached(end->recorded))
        return CU_NOT_READY;
    *milliseconds = (float)(int64_t)(end->recorded.ticket - start->recorded.ticket) / 1000;
    return CU_SUCCESS;
}
