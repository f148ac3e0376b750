package splug

// The tests' judge: the curves' first groups on math/big, from each curve's one parameter u.

import (
	"math/big"
	"math/rand"
)

type model struct {
	name           string
	id             Curve
	q, r, cofactor *big.Int
	b              int64 // The curve is y^2 = x^3 + b.
	generator      int64 // Of the scalar field's multiplicative group.
	random         *rand.Rand
}

// affine is nil for infinity.
type affine *[2]*big.Int

// horner evaluates a polynomial, given from its highest coefficient down.
func horner(u *big.Int, coefficients ...int64) *big.Int {
	value := new(big.Int)
	for _, c := range coefficients {
		value.Mul(value, u).Add(value, big.NewInt(c))
	}
	return value
}

func bn254() model {
	u := big.NewInt(4965661367192848881)
	return model{"bn254", BN254, horner(u, 36, 36, 24, 6, 1), horner(u, 36, 36, 18, 6, 1),
		big.NewInt(1), 3, 5, rand.New(rand.NewSource(1))}
}

func bls12(name string, id Curve, parameter string, b, generator int64) model {
	u, _ := new(big.Int).SetString(parameter, 0)
	r, cofactor := horner(u, 1, 0, -1, 0, 1), horner(u, 1, -2, 1)
	cofactor.Div(cofactor, big.NewInt(3))
	q := new(big.Int).Mul(cofactor, r)
	return model{name, id, q.Add(q, u), r, cofactor, b, generator, rand.New(rand.NewSource(1))}
}

func product(modulus *big.Int, factors ...*big.Int) *big.Int {
	result := big.NewInt(1)
	for _, factor := range factors {
		result.Mul(result, factor).Mod(result, modulus)
	}
	return result
}

func difference(modulus, a, b *big.Int) *big.Int {
	result := new(big.Int).Sub(a, b)
	return result.Mod(result, modulus)
}

func (m model) add(p, q affine) affine {
	if p == nil {
		return q
	} else if q == nil {
		return p
	}
	dy, dx := difference(m.q, q[1], p[1]), difference(m.q, q[0], p[0])
	if dx.Sign() == 0 {
		if dy.Sign() != 0 || p[1].Sign() == 0 {
			return nil
		}
		dy, dx = product(m.q, big.NewInt(3), p[0], p[0]), product(m.q, big.NewInt(2), p[1])
	}
	slope := product(m.q, dy, dx.ModInverse(dx, m.q))
	x := difference(m.q, product(m.q, slope, slope), new(big.Int).Add(p[0], q[0]))
	return &[2]*big.Int{x, difference(m.q, product(m.q, slope, difference(m.q, p[0], x)), p[1])}
}

func (m model) multiply(factor *big.Int, p affine) (result affine) {
	for bit := factor.BitLen() - 1; bit >= 0; bit-- {
		if result = m.add(result, result); factor.Bit(bit) == 1 {
			result = m.add(result, p)
		}
	}
	return result
}

func (m model) anyPoint() affine {
	for {
		x := new(big.Int).Rand(m.random, m.q)
		y := product(m.q, x, x, x)
		if y.ModSqrt(y.Add(y, big.NewInt(m.b)), m.q) != nil {
			return m.multiply(m.cofactor, &[2]*big.Int{x, y})
		}
	}
}

func (m model) anyScalars(count int) []*big.Int {
	values := make([]*big.Int, count)
	for i := range values {
		values[i] = new(big.Int).Rand(m.random, m.r)
	}
	return values
}

func (m model) encode(points ...affine) (encoded []byte) {
	size := m.id.PointBytes(G1) / 2
	for _, p := range points {
		for _, coordinate := range p {
			montgomery := product(m.q, new(big.Int).Lsh(coordinate, uint(8*size)))
			bigEndian := montgomery.FillBytes(make([]byte, size))
			for i := range bigEndian {
				encoded = append(encoded, bigEndian[size-1-i])
			}
		}
	}
	return encoded
}

func (m model) domain(log2Size uint32) Domain {
	g := big.NewInt(m.generator)
	return Domain{log2Size, new(big.Int).Exp(g, new(big.Int).Rsh(m.r, uint(log2Size)), m.r), g}
}

// evaluate gives a polynomial's values on a domain.
func (m model) evaluate(coefficients []*big.Int, d Domain) (values []*big.Int) {
	for x := d.Shift; len(values) < 1<<d.Log2Size; x = product(m.r, x, d.Root) {
		value := new(big.Int)
		for i := len(coefficients) - 1; i >= 0; i-- {
			value.Mul(value, x).Add(value, coefficients[i]).Mod(value, m.r)
		}
		values = append(values, value)
	}
	return values
}
