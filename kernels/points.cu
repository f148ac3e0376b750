/* The kernels of the extension "points"; see points.h. The arithmetic is that of multiples.cuh. */

__forceinline__ uint32_t position_of(const points_args &args, uint32_t item)
{
    return args.positions ? at<const uint32_t>(args.positions)[item] : item;
}

/* A thread owns one point. It reads it from `affine` and writes it to `points`, negated where its
 * row head says so. Memory bounds its speed, apart from the check's three products. */
KERNEL(POINT_THREADS, 1) points_load(const points_args args)
{
    const uint32_t index = thread_index();
    if (index >= args.items)
        return;
    jacobian_point p;
    if (!load_point(p, at<const affine_point>(args.affine)[index], args.mode == POINTS_CHECK,
                    args.constants))
        atomicMin(at<uint32_t>(args.first_bad), index);
    if (args.row_heads && at<const uint32_t>(args.row_heads)[index] >> NEGATED_BIT)
        p.y = -p.y;
    at<jacobian_point>(args.points)[index] = p;
}

__forceinline__ fr::narrow scalar_of(const points_args &args, uint32_t item)
{
    fr k = args.scalars ? at<const fr>(args.scalars)[item] : fr::one();
    if (args.secrets) {
        const points_secrets &secrets = *at<const points_secrets>(args.secrets);
        const uint32_t exponent = args.mode == POINTS_UNIFORM ? 0 : item;
        k = called::times(k, power(from_limbs<fr>(secrets.ratio), exponent));
        k = called::times(k, from_limbs<fr>(secrets.factor));
    }
    return k.value;
}

/* A thread owns one item, whose point it multiplies in place, and one table of multiples. With
 * POINTS_CHECK it applies the annihilator instead, and leaves the point as it is. The multiplier
 * bounds its speed.
 *
 * In: the point is fresh from points_load, so its z is 1 unless it is infinity. */
KERNEL(POINT_THREADS, MULTIPLY_BLOCKS) points_multiply(const points_args args)
{
    const uint32_t item = thread_index();
    if (item >= args.items)
        return;
    /* A chunk that has failed its check never meets the secrets. */
    if (args.secrets && *at<const uint32_t>(args.first_bad) != ALL_POINTS_GOOD)
        return;
    const uint32_t position = position_of(args, item);
    jacobian_point &p = at<jacobian_point>(args.points)[position];
    if (p.is_infinity())
        return;
    const bool checking = args.mode == POINTS_CHECK;
    digit_rows rows;
    find_digits(rows, scalar_of(args, item), checking, args.mode != POINTS_PLAIN, args.constants);
    multiples &table = at<multiples>(args.tables)[item];
    p.z = make_multiples(table, p, args.constants);
    const jacobian_point sum = sum_of_digits(rows, table, args.constants);
    wipe_digits(rows);
    if (!checking) {
        p = {sum.x, sum.y, called::times(sum.z, p.z)};
        return;
    }
    if (p.is_infinity() || !sum.is_infinity())
        atomicMin(at<uint32_t>(args.first_bad), position);
    p.z = coordinate::one();
}

/* A thread owns one item, whose point it multiplies in place by doubling and adding from the top
 * bit down. The multiplier bounds its speed.
 *
 * In: the point is fresh from points_load, so its z is 1 unless it is infinity. The scalar is not
 * 0. */
KERNEL(POINT_THREADS, 1) points_multiply_short(const points_args args)
{
    const uint32_t item = thread_index();
    if (item >= args.items)
        return;
    jacobian_point &p = at<jacobian_point>(args.points)[position_of(args, item)];
    if (p.is_infinity())
        return;
    const fr::narrow k = at<const fr>(args.scalars)[item].value;
    const uint64_t bits = (uint64_t)k.limb[1] << 32 | k.limb[0];
    const int length = k.limb[1] ? 64 - __clz(k.limb[1]) : 32 - __clz(k.limb[0]);
    jacobian_point sum = p;
#pragma unroll 1
    for (int bit = length - 2; bit >= 0; bit--) {
        double_in_place<called>(sum);
        if (bits >> bit & 1)
            add_affine(sum, {p.x, p.y});
    }
    p = sum;
}

/* One level of a segmented sum. The points are cut into spans of `stride`. On entry, the sum of a
 * row's points within a span lies at the first of them, as is trivially so for a stride of 1. A
 * thread owns SUM_BRANCHING neighbouring spans, and makes the same true of their union: wherever a
 * row runs on into a span, it adds that span's part to the row's first point in the union. Once one
 * span covers the chunk, each row's sum lies at its head.
 *
 * So the work is one addition for each summand, however the rows' lengths vary. The multiplier
 * bounds the first level, and the latency of a thread's additions the others. */
KERNEL(POINT_THREADS, 1) points_sum_rows(const points_args args)
{
    const uint64_t first = (uint64_t)thread_index() * args.stride * SUM_BRANCHING;
    jacobian_point *const points = at<jacobian_point>(args.points);
#pragma unroll 1
    for (uint32_t span = 1; span < SUM_BRANCHING; span++) {
        const uint64_t start = first + (uint64_t)span * args.stride;
        if (start >= args.items)
            return;
        const uint32_t head = at<const uint32_t>(args.row_heads)[start] & ~(1u << NEGATED_BIT);
        if (head == start)
            continue;
        jacobian_point &target = points[head < first ? first : head];
        jacobian_point sum = target, unused_difference = points[start];
        butterfly(sum, unused_difference);
        target = sum;
    }
}

/* A thread owns STORE_POINTS items, and writes their points to `affine` in the items' order. The
 * inversion bounds its speed. */
KERNEL(POINT_THREADS, 1) points_store(const points_args args)
{
    store_points(at<affine_point>(args.affine), at<const jacobian_point>(args.points),
                 blockIdx.x * POINT_THREADS * STORE_POINTS + threadIdx.x, args.items,
                 [&](uint32_t item) {
                     return point_move{position_of(args, item), item};
                 });
}
