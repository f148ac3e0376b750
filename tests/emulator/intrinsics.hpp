/* The types and functions of CUDA C that plain C++ can give, for any target. */

struct alignas(8) uint2 {
    unsigned x, y;
};
struct alignas(16) uint4 {
    unsigned x, y, z, w;
};
inline uint2 make_uint2(unsigned x, unsigned y)
{
    return {x, y};
}
inline uint4 make_uint4(unsigned x, unsigned y, unsigned z, unsigned w)
{
    return {x, y, z, w};
}

/* The usual conversions apply, as in CUDA's overloads. */
template <class A, class B> auto min(A a, B b) -> decltype(a + b)
{
    return b < a ? b : a;
}
template <class A, class B> auto max(A a, B b) -> decltype(a + b)
{
    return a < b ? b : a;
}

template <class T> T __ldg(const T *address)
{
    return *address;
}

inline int __popc(unsigned x)
{
    return __builtin_popcount(x);
}
inline int __clz(unsigned x)
{
    return x ? __builtin_clz(x) : 32;
}
inline int __ffs(unsigned x)
{
    return x ? __builtin_ctz(x) + 1 : 0;
}

inline unsigned __brev(unsigned x)
{
    x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
    x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
    x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
    return __builtin_bswap32(x);
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return unsigned(((unsigned long long)high << 32 | low) << (shift & 31) >> 32);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return unsigned(((unsigned long long)high << 32 | low) >> (shift & 31));
}
inline unsigned __umulhi(unsigned a, unsigned b)
{
    return unsigned((unsigned long long)a * b >> 32);
}
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b)
{
    return (unsigned long long)((unsigned __int128)a * b >> 64);
}
