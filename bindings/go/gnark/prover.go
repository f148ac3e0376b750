// Package gnark makes gnark's Groth16 proofs on a snarkplug plugin.
//
// Load takes a circuit and its keys once. Prover.Prove then stands in for groth16.Prove, on BN254,
// BLS12-381 and BLS12-377, and returns gnark's own type of proof.
package gnark

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"

	"snarkplug/splug"
)

var (
	// ErrInvalidProof means that a proof was made, failed verification and was withheld. The keys
	// and the circuit do not belong together, or a key is damaged, or the device miscalculated.
	ErrInvalidProof = errors.New("snarkplug: the proof does not verify")

	// ErrClosed is the answer of a Prover after Close.
	ErrClosed = errors.New("snarkplug: the prover is closed")
)

// A Prover holds one proving key on one device. Any number of goroutines may use it at once.
type Prover struct {
	inUse        sync.RWMutex // Proofs hold it for reading, and Close for writing.
	key          loadedKey
	verifyingKey groth16.VerifyingKey // Nil for no verification.
}

// Timings splits the time of one proof.
type Timings struct {
	Solve  time.Duration // gnark's solver, with the commitments that it waits for.
	Prove  time.Duration // The quotient, the sums and blinding, with any wait for a free lane.
	Verify time.Duration
}

// loadedKey is a key on any of the curves.
type loadedKey interface {
	prove(witness.Witness, backend.ProverConfig, *Timings) (groth16.Proof, error)
	close()
}

// Load copies a proving key to the device, after which the caller may drop it. Every proof is
// checked with the verifying key before it is returned.
func Load(device *splug.Context, circuit constraint.ConstraintSystem, provingKey groth16.ProvingKey,
	verifyingKey groth16.VerifyingKey) (*Prover, error) {
	if verifyingKey == nil {
		return nil, errors.New("snarkplug: Load needs a verifying key; LoadUnverified does not")
	}
	if provingKey != nil && provingKey.CurveID() != verifyingKey.CurveID() {
		return nil, fmt.Errorf("snarkplug: the proving key is for %v, and the verifying key for %v",
			provingKey.CurveID(), verifyingKey.CurveID())
	}
	prover, err := LoadUnverified(device, circuit, provingKey)
	if err != nil {
		return nil, err
	}
	prover.verifyingKey = verifyingKey
	return prover, nil
}

// LoadUnverified is Load for callers who verify each proof themselves. Nothing else would notice a
// damaged key or a device that miscalculates.
func LoadUnverified(device *splug.Context, circuit constraint.ConstraintSystem,
	provingKey groth16.ProvingKey) (*Prover, error) {
	key, err := loadOnItsCurve(device, circuit, provingKey)
	if err != nil {
		return nil, fmt.Errorf("snarkplug: loading the proving key: %w", err)
	}
	return &Prover{key: key}, nil
}

// Prove takes the witness and the options of groth16.Prove.
func (p *Prover) Prove(full witness.Witness, options ...backend.ProverOption) (groth16.Proof, error) {
	proof, _, err := p.ProveTimed(full, options...)
	return proof, err
}

// ProveTimed is Prove, and also says where the time went.
func (p *Prover) ProveTimed(full witness.Witness,
	options ...backend.ProverOption) (groth16.Proof, Timings, error) {
	var timings Timings
	p.inUse.RLock()
	defer p.inUse.RUnlock()
	if p.key == nil {
		return nil, timings, ErrClosed
	}
	config, err := backend.NewProverConfig(options...)
	if err != nil {
		return nil, timings, fmt.Errorf("snarkplug: prover options: %w", err)
	}
	proof, err := p.key.prove(full, config, &timings)
	if err == nil && p.verifyingKey != nil {
		start := time.Now()
		err = p.verify(proof, full, config)
		timings.Verify = time.Since(start)
	}
	if err != nil {
		return nil, timings, err
	}
	return proof, timings, nil
}

func (p *Prover) verify(proof groth16.Proof, full witness.Witness, config backend.ProverConfig) error {
	public, err := full.Public()
	if err != nil {
		return fmt.Errorf("snarkplug: the witness's public part: %w", err)
	}
	sameHash := backend.WithVerifierHashToFieldFunction(config.HashToFieldFn)
	if err := groth16.Verify(proof, p.verifyingKey, public, sameHash); err != nil {
		return fmt.Errorf("%w: %w", ErrInvalidProof, err)
	}
	return nil
}

// Close waits for the proofs under way, and frees the key. The device stays open.
func (p *Prover) Close() {
	p.inUse.Lock()
	defer p.inUse.Unlock()
	if p.key != nil {
		p.key.close()
		p.key = nil
	}
}
