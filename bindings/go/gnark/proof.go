package gnark

// The steps of one proof.

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"

	"snarkplug/splug"
)

// proof has the fields of gnark's, so that it converts to that type.
type proof[G1, G2 any] struct {
	Ar, Krs       G1
	Bs            G2
	Commitments   []G1
	CommitmentPok G1
}

// solution is the solver's result in Montgomery form: the wires, and the two factors of each
// constraint. The solver has checked that the third value of a constraint is their product.
type solution struct{ wires, a, b []byte }

// sums are the unblinded sums over A, over B in both groups, and over K and Z together.
type sums[G1, G2 any] struct {
	a, b1, c G1
	b2       G2
}

func (k *key[G1, G2, P1, P2]) prove(full witness.Witness, config backend.ProverConfig,
	timings *Timings) (groth16.Proof, error) {
	if full == nil || !k.curve.accepts(full.Vector()) {
		return nil, errors.New("snarkplug: the witness is not over the circuit's field")
	}
	start := time.Now()
	committer := k.newCommitter(config.HashToFieldFn)
	solved, err := k.solve(full, config, committer)
	if err != nil {
		return nil, err
	}
	timings.Solve = time.Since(start)

	var s sums[G1, G2]
	if err := k.withWorker(func(w *worker) error { return k.computeSums(w, solved, &s) }); err != nil {
		return nil, err
	}
	p, err := k.blind(&s)
	if err != nil {
		return nil, err
	}
	p.Commitments = committer.commitments
	if p.CommitmentPok, err = committer.foldKnowledge(); err != nil {
		return nil, err
	}
	timings.Prove = time.Since(start) - timings.Solve
	return k.curve.export(p), nil
}

// lastTurns maps each stateful circuit that is being solved to a channel, which the last solver in
// line closes when it is done. The line is the circuit's, since several Provers may share it.
var lastTurns sync.Map

func takeTurn(circuit constraint.ConstraintSystem) (end func()) {
	done := make(chan struct{})
	if ahead, busy := lastTurns.Swap(circuit, done); busy {
		<-ahead.(chan struct{})
	}
	return func() {
		lastTurns.CompareAndDelete(circuit, done)
		close(done)
	}
}

func (k *key[G1, G2, P1, P2]) solve(full witness.Witness, config backend.ProverConfig,
	committer *committer[G1, G2, P1, P2]) (solution, error) {
	if k.stateful {
		endTurn := takeTurn(k.circuit)
		defer endTurn()
	}
	solved, err := k.circuit.Solve(full, append(slices.Clip(config.SolverOpts), committer.option())...)
	if err != nil {
		// The solver would report the device's failure as an unsatisfied constraint.
		if failure := committer.failed(); failure != nil {
			return solution{}, failure
		}
		return solution{}, err
	}
	return k.curve.solution(solved), nil
}

// computeSums finds H = (A B - C) / (x^n - 1), and then the sums. The key's Z points are for the
// coefficients of H in bit-reversed order, without the last, which is zero.
func (k *key[G1, G2, P1, P2]) computeSums(w *worker, solved solution, s *sums[G1, G2]) error {
	n := 1 << k.domain.Log2Size
	if err := writePadded(w.a, solved.a, n); err != nil {
		return err
	}
	if err := writePadded(w.b, solved.b, n); err != nil {
		return err
	}
	h := w.a
	if err := w.lane.Quotient(h, w.a, w.b, nil, k.domain); err != nil {
		return err
	}
	toCoefficients := splug.Transform{Domain: k.domain, Inverse: true, ReversedOutput: true}
	if err := w.lane.NTT(h, h, toCoefficients); err != nil {
		return err
	}
	// Dividing the scalars, and not their sum, lets Z use one set of buckets with K.
	if err := h.Scale(0, n, k.vanishingInverse); err != nil {
		return err
	}
	// The wires come last, so that the host copies them while the device transforms.
	if err := w.wires.Write(0, solved.wires, splug.Montgomery); err != nil {
		return err
	}
	overWires := func(bases, first int) splug.Term {
		return splug.Term{
			Bases: k.bases[bases], Scalars: w.wires, ScalarOffset: first, Count: k.wires - first,
		}
	}
	overH := splug.Term{Bases: k.bases[basesZ], Scalars: h, Count: n - 1}
	return w.lane.MSM(
		newJob(k.curve.id, splug.G1, &s.a, overWires(basesA, 0)),
		newJob(k.curve.id, splug.G1, &s.b1, overWires(basesB1, 0)),
		newJob(k.curve.id, splug.G2, &s.b2, overWires(basesB2, 0)),
		newJob(k.curve.id, splug.G1, &s.c, overWires(basesK, k.publicWires), overH),
	)
}

// writePadded also zeroes the rest of the vector's n scalars, which the last proof has used.
func writePadded(vector *splug.Vector, values []byte, n int) error {
	count := len(values) / splug.ScalarBytes
	if err := vector.Write(0, values, splug.Montgomery); err != nil {
		return err
	}
	return vector.Scale(count, n-count, new(big.Int))
}

func newJob[P any](curve splug.Curve, group splug.Group, sum *P, terms ...splug.Term) splug.Job {
	return splug.Job{Curve: curve, Group: group, Terms: terms, Sum: splug.Bytes(unsafe.Slice(sum, 1))}
}

// blind draws r and s uniformly from the field, and completes Groth16's three points:
//
//	A = alpha + a + r delta      B = beta + b + s delta      C = c + s A + r B - r s delta
//
// The last two terms of C are r (beta + b), in G1.
func (k *key[G1, G2, P1, P2]) blind(sum *sums[G1, G2]) (p proof[G1, G2], err error) {
	var r, s *big.Int
	if r, err = rand.Int(rand.Reader, k.order); err == nil {
		s, err = rand.Int(rand.Reader, k.order)
	}
	if err != nil {
		return p, fmt.Errorf("snarkplug: blinding: %w", err)
	}
	add1, add2 := add[G1, P1], add[G2, P2]
	times1, times2 := multiply[G1, P1], multiply[G2, P2]
	p.Ar = add1(k.alpha1, sum.a, times1(r, k.delta1))
	p.Bs = add2(k.beta2, sum.b2, times2(s, k.delta2))
	p.Krs = add1(sum.c, times1(s, p.Ar), times1(r, add1(k.beta1, sum.b1)))
	return p, nil
}

func add[G any, P point[G]](terms ...G) (sum G) {
	for _, term := range terms {
		before := sum
		P(&sum).Add(&before, &term)
	}
	return sum
}

func multiply[G any, P point[G]](factor *big.Int, p G) (product G) {
	P(&product).ScalarMultiplication(&p, factor)
	return product
}
