package gnark

// A proving key on the device, with the lanes that prove with it.

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/consensys/gnark/constraint"

	"snarkplug/splug"
)

// keySource is gnark's proving key on any curve. Its A and B leave out the wires whose points are
// infinite, and its K leaves out the public wires, the committed ones and the commitments' own.
type keySource[G1, G2 any] struct {
	g1 struct {
		Alpha, Beta, Delta G1
		A, B, Z, K         []G1
	}
	g2 struct {
		Beta, Delta G2
		B           []G2
	}
	infiniteA, infiniteB []bool
	commitmentKeys       []commitmentKey[G1]
	domainSize           uint64
	root, shift          *big.Int
}

type commitmentKey[G1 any] struct{ Basis, BasisExpSigma []G1 }

// The positions in key.bases. Two sets follow for each commitment.
const (
	basesA = iota
	basesB1
	basesB2
	basesK
	basesZ
	basesOfCommitments
)

type key[G1, G2 any, P1 point[G1], P2 point[G2]] struct {
	curve       curve[G1, G2]
	order       *big.Int // Of the groups.
	circuit     constraint.ConstraintSystem
	commitments constraint.Groth16Commitments
	wires       int
	publicWires int

	// gnark caches the entries of lookup tables in the circuit itself, so two solvers of such a
	// circuit at once would mix up their witnesses.
	stateful bool

	domain           splug.Domain
	vanishingInverse *big.Int // 1 / (shift^n - 1).

	alpha1, beta1, delta1 G1
	beta2, delta2         G2
	bases                 []*splug.Bases

	idle chan *worker
}

// A worker is a lane with the vectors of one proof.
type worker struct {
	lane        *splug.Lane
	wires, a, b *splug.Vector
}

func load[G1, G2 any, P1 point[G1], P2 point[G2]](device *splug.Context,
	circuit constraint.ConstraintSystem, system *constraint.System, source keySource[G1, G2],
	curve curve[G1, G2]) (loadedKey, error) {
	commitments, isR1CS := system.CommitmentInfo.(constraint.Groth16Commitments)
	if !isR1CS {
		return nil, errors.New("the circuit was not compiled to R1CS")
	}
	internal, secret, public := circuit.GetNbVariables()
	k := &key[G1, G2, P1, P2]{
		curve: curve, order: circuit.Field(), circuit: circuit, commitments: commitments,
		wires: internal + secret + public, publicWires: public,
		alpha1: source.g1.Alpha, beta1: source.g1.Beta, delta1: source.g1.Delta,
		beta2: source.g2.Beta, delta2: source.g2.Delta,
	}
	for _, blueprint := range system.Blueprints {
		if isA[constraint.BlueprintStateful[constraint.U64]](blueprint) {
			k.stateful = true
		}
	}
	if err := k.checkSizes(source); err != nil {
		return nil, err
	}
	k.domain = splug.Domain{
		Log2Size: uint32(bits.TrailingZeros64(source.domainSize)), Root: source.root, Shift: source.shift,
	}
	vanishing := new(big.Int).Exp(source.shift, new(big.Int).SetUint64(source.domainSize), k.order)
	k.vanishingInverse = vanishing.ModInverse(vanishing.Sub(vanishing, big.NewInt(1)), k.order)
	if k.vanishingInverse == nil {
		return nil, errors.New("the shift of its domain lies in the domain")
	}

	var err error
	if k.bases, err = device.LoadBases(curve.id, true, k.baseSets(source)...); err != nil {
		return nil, err
	}
	if err := k.addWorkers(device); err != nil {
		k.close()
		return nil, err
	}
	return k, nil
}

// checkSizes leaves the numbers of finite points to LoadBases.
func (k *key[G1, G2, P1, P2]) checkSizes(source keySource[G1, G2]) error {
	n, constraints := source.domainSize, k.circuit.GetNbConstraints()
	if len(source.infiniteA) != k.wires || len(source.infiniteB) != k.wires {
		return fmt.Errorf("it has %d wires, and the circuit has %d", len(source.infiniteA), k.wires)
	}
	if bits.OnesCount64(n) != 1 || n < uint64(constraints) || uint64(len(source.g1.Z)) < n-1 {
		return fmt.Errorf("its domain of size %d, with %d points, does not serve %d constraints",
			n, len(source.g1.Z), constraints)
	}
	fits := func(key commitmentKey[G1], commitment constraint.Groth16Commitment) bool {
		return len(key.Basis) == len(commitment.PrivateCommitted) &&
			len(key.BasisExpSigma) == len(key.Basis)
	}
	if !slices.EqualFunc(source.commitmentKeys, k.commitments, fits) {
		return errors.New("its commitments are not those of the circuit")
	}
	return nil
}

// baseSets spreads A, B and K out to one base for each wire, so that all read one vector.
func (k *key[G1, G2, P1, P2]) baseSets(source keySource[G1, G2]) []splug.BaseSet {
	infiniteK := make([]bool, k.wires)
	for _, commitment := range k.commitments {
		infiniteK[commitment.CommitmentIndex] = true
		for _, wire := range commitment.PrivateCommitted {
			infiniteK[wire] = true
		}
	}
	inG1 := func(job int, points []G1, infinite []bool) splug.BaseSet {
		return splug.BaseSet{
			Group: splug.G1, Job: uint32(job), Points: splug.Bytes(points), Infinite: infinite,
		}
	}
	sets := []splug.BaseSet{
		basesA:  inG1(basesA, source.g1.A, source.infiniteA),
		basesB1: inG1(basesB1, source.g1.B, source.infiniteB),
		basesB2: {
			Group: splug.G2, Job: basesB2, Points: splug.Bytes(source.g2.B), Infinite: source.infiniteB,
		},
		basesK: inG1(basesK, source.g1.K, infiniteK[k.publicWires:]),
		basesZ: inG1(basesK, source.g1.Z, nil),
	}
	for _, key := range source.commitmentKeys {
		sets = append(sets, inG1(len(sets), key.Basis, nil), inG1(len(sets)+1, key.BasisExpSigma, nil))
	}
	return sets
}

// addWorkers makes as many as keep the device busy, or as many as its memory holds.
func (k *key[G1, G2, P1, P2]) addWorkers(device *splug.Context) error {
	info, err := device.Info()
	if err != nil {
		return err
	}
	k.idle = make(chan *worker, max(info.Lanes, 1))
	for len(k.idle) < cap(k.idle) {
		w, err := k.newWorker(device)
		if errors.Is(err, splug.ErrOutOfMemory) && len(k.idle) > 0 {
			break
		} else if err != nil {
			return err
		}
		k.idle <- w
	}
	return nil
}

func (k *key[G1, G2, P1, P2]) newWorker(device *splug.Context) (*worker, error) {
	lane, err := device.NewLane()
	if err != nil {
		return nil, err
	}
	newVector := func(count int) (vector *splug.Vector) {
		if err == nil {
			vector, err = lane.NewVector(k.curve.id, count)
		}
		return vector
	}
	n := 1 << k.domain.Log2Size
	w := &worker{lane: lane, wires: newVector(k.wires), a: newVector(n), b: newVector(n)}
	if err == nil {
		err = lane.Wait()
	}
	if err != nil {
		lane.Close()
		return nil, err
	}
	return w, nil
}

// withWorker waits for an idle worker and lends it to work.
func (k *key[G1, G2, P1, P2]) withWorker(work func(*worker) error) error {
	w := <-k.idle
	defer func() { k.idle <- w }()
	if err := work(w); err != nil {
		// A failure of work that is still queued must not reach the next proof.
		return fmt.Errorf("snarkplug: %w", errors.Join(err, w.lane.Wait()))
	}
	return nil
}

// close needs every worker to be idle.
func (k *key[G1, G2, P1, P2]) close() {
	for len(k.idle) > 0 {
		(<-k.idle).lane.Close()
	}
	for _, bases := range k.bases {
		bases.Close()
	}
}
