/* Cuts a transform's stages into passes. The first pass takes as many stages as a contiguous
 * tile allows, and the remaining stages are spread evenly over the fewest further passes. */
#include "plugin/gpu/transform/plan.h"

#include "plugin/gpu/sizes.h"

#include <splug.h>

enum {
    LARGEST_TILE_LOG2 = 9, /* Larger tiles mean fewer passes, but fewer blocks to hide barriers. */
    SMALLEST_TILE_LOG2 = 8,
    TILES_EACH = 4,           /* Tiles shrink until each multiprocessor has this many. */
    NARROWEST_LOG2 = 1,       /* Of a tile's rows, which should fill a burst of the memory. */
    CACHED_ELEMENTS = 1 << 18 /* So few stay in the cache, where rows may be of any width. */
};

transform_plan plan_transform(const card_facts *card, uint32_t log2_size, uint64_t batch)
{
    const uint64_t elements = batch << log2_size;
    uint32_t tile_log2 = LARGEST_TILE_LOG2;
    while (tile_log2 > SMALLEST_TILE_LOG2 &&
           elements >> tile_log2 < (uint64_t)TILES_EACH * card->multiprocessors)
        tile_log2--;
    tile_log2 = (uint32_t)smaller(tile_log2, log2_up(elements));

    const uint32_t tile = 1u << tile_log2, inner = (uint32_t)smaller(tile_log2, log2_size);
    transform_plan plan = {.pass_count = 1,
                           .passes = {{0, inner, 0, tile_log2}},
                           .threads = (uint32_t)smaller(divide_up(tile, 2), TRANSFORM_THREADS),
                           .shared_bytes = tile * SPLUG_SCALAR_BYTES,
                           .blocks = divide_up(elements, tile)};
    const uint32_t most = tile_log2 - (elements > CACHED_ELEMENTS ? NARROWEST_LOG2 : 0);
    for (uint32_t stage = inner; stage < log2_size;) {
        const uint32_t left = log2_size - stage;
#ifdef __clang_analyzer__
        __builtin_assume(most > 0); /* There is a second pass only after a full tile. */
#endif
        uint32_t stages = (uint32_t)divide_up(left, divide_up(left, most));
        stages += stages % 2 && stages < smaller(most, left); /* Stages run best in twos. */
        plan.passes[plan.pass_count++] = (pass_shape){stage, stages, tile_log2 - stages, tile_log2};
        stage += stages;
    }
    return plan;
}
