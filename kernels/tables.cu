/* A thread owns every grid-th point, and inverts once for all of them. Products bound it. */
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
        const coordinate per_z = called::times(product, scratch[i].product_before);
        product = called::times(product, scratch[i].z);
        const coordinate per_zz = called::squared(per_z);
        output[i].x = called::times(output[i].x, per_zz);
        output[i].y = called::times(output[i].y, called::times(per_zz, per_z));
    }
}
