/* The kernels that finish an upload; see upload.h. */

/* A thread owns half a scalar, 16 bytes, so that neighbouring threads read neighbouring bytes of
 * the wide scalars. It reads from the host's memory and writes to `output`. The bus bounds its
 * speed. */
KERNEL(UPLOAD_THREADS, 1) unpack(const unpack_args args)
{
    const uint32_t i = thread_index(), half = i % 2;
    if (i / 2 >= args.count)
        return;
    const uint32_t tag = at<const uint32_t>(args.tags)[i / 2];
    uint4 part = {half ? 0 : tag, 0, 0, 0};
    if (tag >= TAG_WIDE)
        part = at<const uint4>(args.wide)[2 * (tag - TAG_WIDE) + half];
    at<uint4>(args.output)[i] = part;
}

/* A thread owns a scalar, which it reads, multiplies and writes. Memory bounds its speed. */
KERNEL(UPLOAD_THREADS, 1) scale(const scale_args args)
{
    const uint32_t i = thread_index();
    if (i < args.count)
        at<fr>(args.output)[i] =
            called::times(at<const fr>(args.input)[i], scalar_argument(args.factor));
}

/* A thread owns 32 points, and writes their word of the bitmap. Infinity is all zero, so the
 * first 16 bytes nearly always show that a point is finite. Memory bounds its speed. */
KERNEL(UPLOAD_THREADS, 1) mark_finite(const mark_finite_args args)
{
    const uint64_t first = (uint64_t)thread_index() * 32;
    if (first >= args.count)
        return;
    uint32_t word = 0;
    for (uint32_t bit = 0; bit < 32 && first + bit < args.count; bit++) {
        const integer<4> *part =
            at<const integer<4>>(args.points + (first + bit) * args.point_bytes);
        bool finite = false;
        for (uint32_t k = 0; k < args.point_bytes / sizeof *part && !finite; k++)
            finite = !part[k].is_zero();
        word |= (uint32_t)finite << bit;
    }
    at<uint32_t>(args.finite)[thread_index()] = word;
}
