package gnark

// A quick setup for the benchmark, on BN254 and without commitments. gnark's own doubles for every
// bit of every point, which at 2^20 constraints takes far longer than the proofs to be timed. The
// keys are real: the benchmark verifies the proofs that gnark's prover makes with them too.

import (
	"math/big"
	"math/bits"
	"runtime"
	"sync"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	grothbn254 "github.com/consensys/gnark/backend/groth16/bn254"
	"github.com/consensys/gnark/constraint"
	csbn254 "github.com/consensys/gnark/constraint/bn254"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
)

func inParallel(count int, task func(i int)) {
	var group sync.WaitGroup
	threads := runtime.GOMAXPROCS(0)
	for thread := range threads {
		group.Go(func() {
			for i := thread * count / threads; i < (thread+1)*count/threads; i++ {
				task(i)
			}
		})
	}
	group.Wait()
}

// multiplesOf returns a function that multiplies the generator by scalars, with one addition for
// each window of a scalar.
func multiplesOf[A, J any, PA interface {
	point[A]
	FromJacobian(*J) *A
}, PJ interface {
	*J
	AddMixed(*A) *J
}](generator A) func(...fr.Element) []A {
	const width = 12
	var table [(fr.Bits + width - 1) / width][1 << width]A
	inParallel(len(table), func(window int) {
		unit := multiply[A, PA](new(big.Int).Lsh(big.NewInt(1), uint(window*width)), generator)
		for digit := 1; digit < 1<<width; digit++ {
			PA(&table[window][digit]).Add(&table[window][digit-1], &unit)
		}
	})
	return func(scalars ...fr.Element) []A {
		points := make([]A, len(scalars))
		inParallel(len(scalars), func(i int) {
			var sum J
			var limbs [fr.Limbs + 1]uint64
			*(*[fr.Limbs]uint64)(limbs[:]) = scalars[i].Bits()
			for window := range table {
				limb, bit := window*width/64, window*width%64
				digit := (limbs[limb]>>bit | limbs[limb+1]<<(64-bit)) % (1 << width)
				PJ(&sum).AddMixed(&table[window][digit])
			}
			PA(&points[i]).FromJacobian(&sum)
		})
		return points
	}
}

func withoutZeros(values []fr.Element) (kept []fr.Element, zero []bool, zeros uint64) {
	for _, value := range values {
		if zero = append(zero, value.IsZero()); !value.IsZero() {
			kept = append(kept, value)
		}
	}
	return kept, zero, uint64(len(values) - len(kept))
}

// quickSetup is Groth16's, with gamma = delta = 1.
func quickSetup(t testing.TB, circuit chain) setup {
	compiled, err := frontend.Compile(ecc.BN254.ScalarField(), r1cs.NewBuilder, &circuit)
	must(t, err)
	system := compiled.(*csbn254.R1CS)
	internal, secret, public := system.GetNbVariables()
	pk := &grothbn254.ProvingKey{Domain: *fft.NewDomain(uint64(system.GetNbConstraints()))}
	n := int(pk.Domain.Cardinality)
	reversed := func(i int) uint64 { return bits.Reverse64(uint64(i)) >> (64 - bits.TrailingZeros(uint(n))) }
	var tau, alpha, beta, vanishing, term fr.Element
	tau.MustSetRandom()
	alpha.MustSetRandom()
	beta.MustSetRandom()
	one := fr.One()
	vanishing.Exp(tau, big.NewInt(int64(n))).Sub(&vanishing, &one)

	// The inverse transform of the powers of tau is the Lagrange basis at tau, bit-reversed.
	lagrange, z := make([]fr.Element, n), make([]fr.Element, n)
	for i, power := 0, one; i < n; i++ {
		lagrange[i] = power
		z[reversed(i)].Mul(&power, &vanishing)
		power.Mul(&power, &tau)
	}
	pk.Domain.FFTInverse(lagrange, fft.DIF)

	var atTau [3][]fr.Element // The polynomials of each wire in A, B and C.
	for side := range atTau {
		atTau[side] = make([]fr.Element, internal+secret+public)
	}
	rows := system.GetR1CIterator()
	for i, row := 0, rows.Next(); row != nil; i, row = i+1, rows.Next() {
		for side, entries := range []constraint.LinearExpression{row.L, row.R, row.O} {
			for _, entry := range entries {
				sum := &atTau[side][entry.WireID()]
				sum.Add(sum, term.Mul(&system.Coefficients[entry.CoeffID()], &lagrange[reversed(i)]))
			}
		}
	}
	a, b, k := atTau[0], atTau[1], atTau[2]
	for i := range k {
		k[i].Add(&k[i], term.Mul(&beta, &a[i]))
		k[i].Add(&k[i], term.Mul(&alpha, &b[i]))
	}
	a, pk.InfinityA, pk.NbInfinityA = withoutZeros(a)
	b, pk.InfinityB, pk.NbInfinityB = withoutZeros(b)

	_, _, g1, g2 := bn254.Generators()
	inG1 := multiplesOf[bn254.G1Affine, bn254.G1Jac](g1)
	inG2 := multiplesOf[bn254.G2Affine, bn254.G2Jac](g2)
	pk.G1.Alpha, pk.G1.Beta, pk.G1.Delta = inG1(alpha)[0], inG1(beta)[0], g1
	pk.G1.A, pk.G1.B, pk.G1.K, pk.G1.Z = inG1(a...), inG1(b...), inG1(k[public:]...), inG1(z[:n-1]...)
	pk.G2.Beta, pk.G2.Delta, pk.G2.B = inG2(beta)[0], g2, inG2(b...)
	vk := new(grothbn254.VerifyingKey)
	vk.G1.Alpha, vk.G1.K = pk.G1.Alpha, inG1(k[:public]...)
	vk.G2.Beta, vk.G2.Gamma, vk.G2.Delta = pk.G2.Beta, g2, g2
	must(t, vk.Precompute())
	return setup{compiled, pk, vk}
}
