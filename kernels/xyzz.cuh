/* Points of y^2 = x^3 + b: affine ones, and sums in XYZZ form, whose additions are the cheapest.
 * `Products` is `inlined` or `called`. */

/* All zero is infinity. */
template <class F> struct affine {
    F x, y;

    __forceinline__ bool is_infinity() const { return x.is_zero() & y.is_zero(); }
};

/* The point (x / zz, y / zzz), with zz^3 = zzz^2. It is infinity where zz is zero. */
template <class F> struct xyzz {
    F x, y, zz, zzz;

    __forceinline__ bool is_infinity() const { return zz.is_zero(); }
};

/* In: p is finite. */
template <class F> __forceinline__ xyzz<F> to_xyzz(const affine<F> &p)
{
    return {p.x, p.y, F::one(), F::one()};
}

template <class F> __forceinline__ affine<F> to_affine(const xyzz<F> &p)
{
    const F per_zzz = inverse(p.zzz);
    const F per_zz = called::squared(called::times(per_zzz, p.zz));
    return {called::times(p.x, per_zz), called::times(p.y, per_zzz)};
}

/* Any point, infinity included. Sums need it rarely, so its products are always called. */
template <class F> __forceinline__ xyzz<F> doubled(const xyzz<F> &p)
{
    const F u = twice(p.y), uu = called::squared(u), uuu = called::times(u, uu);
    const F s = called::times(p.x, uu), xx = called::squared(p.x), slope = twice(xx) + xx;
    const F x = called::squared(slope) - twice(s);
    const F y = called::times(slope, s - x) - called::times(uuu, p.y);
    return {x, y, called::times(uu, p.zz), called::times(uuu, p.zzz)};
}

/* The step that both additions share. `sum` is the first point on the denominators of both, and
 * `run` and `rise` are the second's coordinates there less its own.
 *
 * In: both points are finite. Opposite ones give zz = 0 with no case of their own. */
template <class Products, class F>
__forceinline__ void add_along(xyzz<F> &sum, const F &run, const F &rise)
{
    if (run.is_zero() && rise.is_zero()) {
        sum = doubled(sum);
        return;
    }
    const F run2 = Products::squared(run);
    const F run3 = Products::times(run, run2);
    sum.zz = Products::times(sum.zz, run2);
    const F q = Products::times(sum.x, run2);
    sum.zzz = Products::times(sum.zzz, run3);
    sum.x = Products::squared(rise) - run3 - twice(q);
    sum.y = Products::crossed(rise, q - sum.x, sum.y, run3);
}

/* Adds an affine point: 8 products and 2 squares.
 *
 * In: p is finite. The sum may be infinity, p itself or its negative. */
template <class Products, class F> __forceinline__ void add(xyzz<F> &sum, const affine<F> &p)
{
    if (sum.is_infinity()) {
        sum = to_xyzz(p);
        return;
    }
    const F run = Products::times(p.x, sum.zz) - sum.x;
    const F rise = Products::times(p.y, sum.zzz) - sum.y;
    add_along<Products>(sum, run, rise);
}

/* Adds any point: 12 products and 2 squares. */
template <class Products, class F> __forceinline__ void add(xyzz<F> &sum, const xyzz<F> &p)
{
    if (p.is_infinity())
        return;
    if (sum.is_infinity()) {
        sum = p;
        return;
    }
    sum.x = Products::times(sum.x, p.zz);
    const F run = Products::times(p.x, sum.zz) - sum.x;
    sum.zz = Products::times(sum.zz, p.zz);
    sum.y = Products::times(sum.y, p.zzz);
    const F rise = Products::times(p.y, sum.zzz) - sum.y;
    sum.zzz = Products::times(sum.zzz, p.zzz);
    add_along<Products>(sum, run, rise);
}
