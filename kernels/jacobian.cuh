/* Jacobian points, whose doublings are the cheapest. */

/* The point (x / z^2, y / z^3). It is infinity where z is zero. */
template <class F> struct jacobian {
    F x, y, z;

    __forceinline__ bool is_infinity() const { return z.is_zero(); }
};

template <class F> __forceinline__ jacobian<F> to_jacobian(const affine<F> &p)
{
    return {p.x, p.y, p.is_infinity() ? F::zero() : F::one()};
}

/* Any point, infinity included: 2 products and 5 squares. */
template <class Products, class F> __forceinline__ void double_in_place(jacobian<F> &p)
{
    p.z = twice(Products::times(p.y, p.z));
    const F xx = Products::squared(p.x), yy = Products::squared(p.y);
    const F yyyy = Products::squared(yy);
    const F d = twice(Products::squared(p.x + yy) - xx - yyyy);
    const F slope = twice(xx) + xx;
    p.x = Products::squared(slope) - twice(d);
    p.y = Products::times(slope, d - p.x) - twice(twice(twice(yyyy)));
}
