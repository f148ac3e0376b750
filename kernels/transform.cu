/* A thread owns an entry. Tables are made once for a domain, so it does not economise. */
KERNEL(TRANSFORM_THREADS, 1) make_twiddles(const twiddle_args args)
{
    const uint32_t i = thread_index();
    if (i == 0 || i >> args.log2_size)
        return;
    const uint32_t stage = 31 - __clz(i);
    fr twiddle = called::times(power(scalar_argument(args.root), i - (1u << stage)),
                               scalar_argument(args.shift));
    for (uint32_t s = stage + 1; s < args.log2_size; s++)
        twiddle = called::squared(twiddle);
    at<fr>(args.table)[i] = twiddle;
}

/* A block owns the same tile of C, A and B, and takes them in that order: C is made before A and B
 * change, H once all three are done, and the twiddles are fetched once. Products bound it. */
KERNEL(TRANSFORM_THREADS, TRANSFORM_BLOCKS) quotient_pass(const quotient_args args)
{
    const tile held(args.shape);
    fr *const a = at<fr>(args.a), *const b = at<fr>(args.b), *const c = at<fr>(args.c);
#pragma unroll 1
    for (uint32_t turn = 0; turn < 3; turn++) {
        fr *const data = turn == 0 ? c : turn == 1 ? a : b;
        if (turn == 0 && args.steps & PASS_MAKES_C) {
#pragma unroll 1
            for (uint32_t t = threadIdx.x; t < held.size(); t += blockDim.x)
                held.put(t, a[held.place(t)] * b[held.place(t)]);
        } else {
#pragma unroll 4
            for (uint32_t t = threadIdx.x; t < held.size(); t += blockDim.x)
                held.put(t, data[held.place(t)]);
        }
        __syncthreads();
        if (args.steps & PASS_DOWN)
            held.go_down(at<const fr>(args.down_twiddles));
        if (args.steps & PASS_UP)
            held.go_up(at<const fr>(args.up_twiddles));
#pragma unroll 1
        for (uint32_t t = threadIdx.x; t < held.size(); t += blockDim.x) {
            const uint32_t i = held.place(t);
            if (turn == 2 && args.steps & PASS_MAKES_H)
                at<fr>(args.output)[i] = cross(a[i] * held.get(t), scalar_argument(args.ab_factor),
                                               c[i], scalar_argument(args.c_factor));
            else
                data[i] = held.get(t);
        }
    }
}
