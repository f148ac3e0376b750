/* Points in Jacobian coordinates, which double in fewer products than XYZZ ones. They serve
 * where doublings dominate: in building tables of multiples, and in the group FFT. */

/* The point (x / z^2, y / z^3). It is infinity where z is zero. */
template <class F> struct jacobian {
    F x, y, z;

    __forceinline__ bool is_infinity() const { return z.is_zero(); }
};

template <class F> __forceinline__ jacobian<F> to_jacobian(const affine<F> &p)
{
    return {p.x, p.y, p.is_infinity() ? F::zero() : F::one()};
}

/* p = 2p ("dbl-2009-l" in the Explicit-Formulas Database), in 2 products and 5 squares. With A =
 * X1^2, B = Y1^2, C = B^2, D = 2 ((X1 + B)^2 - A - C) = 4 X1 B and E = 3 A:
 *
 *     X3 = E^2 - 2 D        Y3 = E (D - X3) - 8 C        Z3 = 2 Y1 Z1
 *
 * In: any point, infinity included. */
template <class Products, class F> __forceinline__ void double_in_place(jacobian<F> &p)
{
    p.z = twice(Products::times(p.y, p.z));
    const F A = Products::squared(p.x), B = Products::squared(p.y);
    const F C = Products::squared(B);
    const F D = twice(Products::squared(p.x + B) - A - C);
    const F E = twice(A) + A;
    p.x = Products::squared(E) - twice(D);
    p.y = Products::times(E, D - p.x) - twice(twice(twice(C)));
}
