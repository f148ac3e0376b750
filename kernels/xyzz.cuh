/* Points of the curve y^2 = x^3 + b over a field F, in affine and in XYZZ coordinates.
 *
 * Sums of many points, such as an MSM's buckets, are kept in XYZZ coordinates, where adding an
 * affine point needs no inversion and the fewest products. The formulas and their symbols are those
 * of Bernstein and Lange's Explicit-Formulas Database (EFD), under short Weierstrass curves with
 * a = 0. Index 1 is the first operand, 2 the second and 3 the result. No formula uses b.
 *
 * The parameter `Products` is `inlined` or `called`; see field.cuh. */

/* The point (x, y). As in the ABI, (0, 0) stands for infinity. */
template <class F> struct affine {
    F x, y;

    __forceinline__ bool is_infinity() const { return x.is_zero() & y.is_zero(); }
};

/* The point (X / ZZ, Y / ZZZ), where ZZ = Z^2 and ZZZ = Z^3 for some Z that is not stored. It is
 * infinity where ZZ is zero, so memory that is filled with zeros holds infinity. */
template <class F> struct xyzz {
    F x, y, zz, zzz;

    __forceinline__ bool is_infinity() const { return zz.is_zero(); }
};

/* In: p is finite. */
template <class F> __forceinline__ xyzz<F> to_xyzz(const affine<F> &p)
{
    return {p.x, p.y, F::one(), F::one()};
}

/* One inversion serves both coordinates, since 1 / ZZ = (ZZ / ZZZ)^2. Infinity gives (0, 0). */
template <class F> __forceinline__ affine<F> to_affine(const xyzz<F> &p)
{
    const F zzz_inverse = inverse(p.zzz);
    const F zz_inverse = called::squared(called::times(zzz_inverse, p.zz));
    return {called::times(p.x, zz_inverse), called::times(p.y, zzz_inverse)};
}

/* 2p ("dbl-2008-s-1" in the EFD). With U = 2 Y1, V = U^2, W = U V, S = X1 V and M = 3 X1^2:
 *
 *     X3 = M^2 - 2 S        Y3 = M (S - X3) - W Y1        ZZ3 = V ZZ1        ZZZ3 = W ZZZ1
 *
 * In: any point, infinity included. Sums rarely double, so the products are always called. */
template <class F> __forceinline__ xyzz<F> doubled(const xyzz<F> &p)
{
    const F U = twice(p.y), V = called::squared(U), W = called::times(U, V);
    const F S = called::times(p.x, V), XX = called::squared(p.x), M = twice(XX) + XX;
    const F X3 = called::squared(M) - twice(S);
    const F Y3 = called::times(M, S - X3) - called::times(W, p.y);
    return {X3, Y3, called::times(V, p.zz), called::times(W, p.zzz)};
}

/* The second half of both additions below ("add-2008-s" in the EFD). Their first half brings the
 * two points onto the same denominators ZZ and ZZZ, where their numerators are (U1, S1) and
 * (U2, S2). With P = U2 - U1, R = S2 - S1 and Q = U1 P^2, the sum is:
 *
 *     X3 = R^2 - P^3 - 2 Q      Y3 = R (Q - X3) - S1 P^3      ZZ3 = ZZ P^2      ZZZ3 = ZZZ P^3
 *
 * In: `sum` is (U1, S1, ZZ, ZZZ), and both points are finite. P = R = 0 means that they are equal,
 * so the sum is a doubling. P = 0 alone means that they are opposite, and the formula then gives
 * ZZ3 = 0, which is infinity. */
template <class Products, class F>
__forceinline__ void finish_addition(xyzz<F> &sum, const F &P, const F &R)
{
    if (P.is_zero() && R.is_zero()) {
        sum = doubled(sum);
        return;
    }
    const F PP = Products::squared(P);
    const F PPP = Products::times(P, PP);
    sum.zz = Products::times(sum.zz, PP);
    const F Q = Products::times(sum.x, PP);
    sum.zzz = Products::times(sum.zzz, PPP);
    sum.x = Products::squared(R) - PPP - twice(Q);
    sum.y = Products::crossed(R, Q - sum.x, sum.y, PPP);
}

/* sum += p for an affine p ("madd-2008-s" in the EFD), in 8 products and 2 squares. The sum's own
 * denominators serve both points:
 *
 *     U1 = X1        S1 = Y1        U2 = X2 ZZ1        S2 = Y2 ZZZ1
 *
 * In: p is finite. The sum may be any point, even infinity, p or -p. */
template <class Products, class F> __forceinline__ void add(xyzz<F> &sum, const affine<F> &p)
{
    if (sum.is_infinity()) {
        sum = to_xyzz(p);
        return;
    }
    const F P = Products::times(p.x, sum.zz) - sum.x;
    const F R = Products::times(p.y, sum.zzz) - sum.y;
    finish_addition<Products>(sum, P, R);
}

/* sum += p ("add-2008-s" in the EFD), in 12 products and 2 squares. The common denominators are
 * ZZ = ZZ1 ZZ2 and ZZZ = ZZZ1 ZZZ2:
 *
 *     U1 = X1 ZZ2        S1 = Y1 ZZZ2        U2 = X2 ZZ1        S2 = Y2 ZZZ1
 *
 * In: any two points, in different variables. */
template <class Products, class F> __forceinline__ void add(xyzz<F> &sum, const xyzz<F> &p)
{
    if (p.is_infinity())
        return;
    if (sum.is_infinity()) {
        sum = p;
        return;
    }
    sum.x = Products::times(sum.x, p.zz); /* U1 */
    const F P = Products::times(p.x, sum.zz) - sum.x;
    sum.zz = Products::times(sum.zz, p.zz);
    sum.y = Products::times(sum.y, p.zzz); /* S1 */
    const F R = Products::times(p.y, sum.zzz) - sum.y;
    sum.zzz = Products::times(sum.zzz, p.zzz);
    finish_addition<Products>(sum, P, R);
}
