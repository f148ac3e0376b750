/* The kernel that builds tables of multiples; see tables.h. */

/* A thread owns the points whose index is its own, modulo the number of threads. It reads each
 * from `input`, doubles it in Jacobian coordinates, and writes it to `output`, where a second
 * loop makes it affine. The multiplier bounds its speed.
 *
 * All of a thread's points take one inversion together, by Montgomery's trick. The first loop
 * stores each denominator z_i with the product of those before it. The second loop goes
 * backwards, starting from the inverse of the whole product:
 *
 *     1 / z_i = (z_0 ... z_(i-1)) * 1 / (z_0 ... z_i)
 *     1 / (z_0 ... z_(i-1)) = z_i * 1 / (z_0 ... z_i)
 *
 * Infinity goes through as (0, 0, 1), which keeps the product nonzero and comes out as (0, 0). */
KERNEL(TABLE_THREADS, 2) next_level(const table_args args)
{
    typedef affine<coordinate> point;
    struct denominator {
        coordinate z, product_before;
    };
    point *const output = at<point>(args.output);
    denominator *const scratch = at<denominator>(args.scratch);
    const uint32_t first = thread_index(), step = gridDim.x * blockDim.x;
    if (first >= args.count)
        return;

    coordinate product = coordinate::one();
    uint32_t i = first;
    for (; i < args.count; i += step) {
        jacobian<coordinate> p = to_jacobian(at<const point>(args.input)[i]);
#pragma unroll 1
        for (uint32_t k = 0; k < args.doublings; k++)
            double_in_place<called>(p);
        if (p.is_infinity())
            p = {coordinate::zero(), coordinate::zero(), coordinate::one()};
        output[i] = {p.x, p.y};
        scratch[i] = {p.z, product};
        product = called::times(product, p.z);
    }
    product = inverse(product);
    while (i != first) {
        i -= step;
        const coordinate z_inverse = called::times(product, scratch[i].product_before);
        product = called::times(product, scratch[i].z);
        const coordinate zz_inverse = called::squared(z_inverse);
        output[i].x = called::times(output[i].x, zz_inverse);
        output[i].y = called::times(output[i].y, called::times(zz_inverse, z_inverse));
    }
}
