/* word_ntt_passes PLUGIN REFERENCE LOG2_SIZE...
 *
 * Compares the word_ntt extension of two plugins at the given sizes, in every variant that each
 * modulus allows. The sizes are meant to lie around those where the passes change. Exits 77 where
 * the plugin has no device. */
#include <dlfcn.h>
#include <inttypes.h>
#include <splug_word_ntt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The transforms start off any alignment, between words that must not change. */
enum { MARGIN = 3, LEAST_WORDS = 4200, MOST_BATCHED_WORDS = 1 << 13 };

typedef struct side {
    const splug_table *table;
    const splug_word_ntt_table *words;
    splug_context *context;
    splug_lane *lane;
} side;

static splug_error error;

static void must(splug_status status)
{
    if (status == SPLUG_OK)
        return;
    puts(error.text);
    exit(status == SPLUG_NO_DEVICE ? 77 : 1);
}

static side open_side(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library) {
        puts(dlerror());
        exit(1);
    }
    side s = {.table = ((splug_get_table_fn)dlsym(library, SPLUG_ENTRY_NAME))(SPLUG_MAJOR)};
    s.words = s.table->extension(SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    must(s.table->init(NULL, &s.context, &error));
    must(s.table->lane_create(s.context, &s.lane, &error));
    return s;
}

static void transform(const side *s, const splug_word_plan_args *shape, uint32_t direction,
                      uint64_t batch, void *words)
{
    const uint64_t count = (batch << shape->log2_size) + 2 * MARGIN;
    splug_word_plan *plan;
    splug_vector *vector;
    must(s->words->plan_create(s->context, shape, &plan, &error));
    const splug_vector_args make = {sizeof make, shape->type, 0, count};
    must(s->table->vector_create(s->lane, &make, &vector, &error));
    const splug_write_args write = {sizeof write, vector, 0, count, words, SPLUG_PLAIN, 0};
    must(s->table->write(s->lane, &write, &error));
    const splug_word_transform_args run = {sizeof run, plan, vector, MARGIN, batch, direction, 0};
    must(s->words->transform(s->lane, &run, &error));
    const splug_read_args read = {sizeof read, vector, 0, count, words, SPLUG_PLAIN, 0};
    must(s->table->read(s->lane, &read, &error));
    s->table->vector_free(vector);
    s->words->plan_free(plan);
}

static void fill(char *words, uint64_t count, size_t width, uint64_t modulus)
{
    static uint64_t state = 1;
    for (uint64_t i = 0; i < count; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        const uint64_t word = state >> 61 == 0 ? modulus - 1 : (state ^ state >> 32) % modulus;
        memcpy(words + i * width, &word, width);
    }
}

/* The forward transform is the reference's, and the inverse one undoes it. */
static bool agrees(const side *tested, const side *reference, const splug_word_plan_args *shape)
{
    const uint64_t n = UINT64_C(1) << shape->log2_size;
    const uint64_t batch = n > MOST_BATCHED_WORDS ? 1 : LEAST_WORDS / n + 2;
    const size_t width = (size_t)1 << shape->type, count = batch * n + 2 * MARGIN;
    const size_t bytes = count * width;
    char *input = malloc(3 * bytes);
    if (!input)
        return false;
    char *got = input + bytes, *expected = got + bytes;
    fill(input, count, width, shape->modulus);
    transform(tested, shape, SPLUG_FORWARD, batch, memcpy(got, input, bytes));
    transform(reference, shape, SPLUG_FORWARD, batch, memcpy(expected, input, bytes));
    const bool forward = memcmp(got, expected, bytes) == 0;
    transform(tested, shape, SPLUG_INVERSE, batch, expected);
    const bool inverse = memcmp(expected, input, bytes) == 0;
    free(input);
    if (!forward || !inverse)
        printf("wrong %s modulo %" PRIu64 " at 2^%u, wrap %u, order %u\n",
               forward ? "inverse" : "forward", shape->modulus, shape->log2_size, shape->wrap,
               shape->order);
    return forward && inverse;
}

int main(int argc, char **argv)
{
    static const splug_word_plan_args moduli[] = {
        {.modulus = 12289, .type = SPLUG_WORDS_16},
        {.modulus = 0x78000001, .type = SPLUG_WORDS_32},
        {.modulus = 0xfff00001, .type = SPLUG_WORDS_32},
        {.modulus = 0x1fffffffffe00001, .type = SPLUG_WORDS_64},
        {.modulus = 0xffffffff00000001, .type = SPLUG_WORDS_64}};
    enum { MODULI = sizeof moduli / sizeof moduli[0], VARIANTS = 4 };
    if (argc < 4)
        return 2;
    const side sides[] = {open_side(argv[1]), open_side(argv[2])};
    unsigned compared = 0, wrong = 0;
    for (int i = 3; i < argc; i++) {
        for (uint32_t k = 0; k < MODULI * VARIANTS; k++) {
            splug_word_plan_args shape = moduli[k / VARIANTS];
            shape.size = sizeof shape;
            shape.log2_size = (uint32_t)strtoul(argv[i], NULL, 10);
            shape.wrap = k & 1;
            shape.order = k >> 1 & 1;
            if (shape.log2_size + shape.wrap > (uint32_t)__builtin_ctzll(shape.modulus - 1))
                continue;
            compared++;
            wrong += !agrees(&sides[0], &sides[1], &shape);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        sides[i].table->lane_destroy(sides[i].lane);
        sides[i].table->destroy(sides[i].context);
    }
    printf("%u of %u shapes are wrong\n", wrong, compared);
    return wrong > 0 || compared == 0;
}
