package gnark

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
	"hash"
	"math/big"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	grothbn254 "github.com/consensys/gnark/backend/groth16/bn254"
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/constraint/solver"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/scs"

	"snarkplug/splug"
)

func field(proof groth16.Proof, name string) reflect.Value {
	return reflect.ValueOf(proof).Elem().FieldByName(name)
}

// checkProofs makes more proofs of one witness than there are lanes, so that vectors are reused.
func checkProofs(t *testing.T, device *splug.Context, s setup, commitments int) {
	prover, err := LoadUnverified(device, s.circuit, s.provingKey)
	must(t, err)
	defer prover.Close()
	info, err := device.Info()
	must(t, err)
	full := s.witness(t)
	var previous groth16.Proof
	for range info.Lanes + 1 {
		proof, err := prover.Prove(full)
		must(t, err)
		must(t, s.verify(proof, full))
		if s.verify(proof, s.witness(t)) == nil {
			t.Error("the proof verifies for another statement")
		}
		if count := field(proof, "Commitments").Len(); count != commitments {
			t.Errorf("%d commitments, want %d", count, commitments)
		}
		for _, name := range []string{"Ar", "Bs", "Krs"} {
			if previous != nil && field(proof, name).Equal(field(previous, name)) {
				t.Errorf("two proofs have the same %s", name)
			}
		}
		previous = proof
	}
}

func TestCurvesAndCommitments(t *testing.T) {
	for _, curve := range []ecc.ID{ecc.BN254, ecc.BLS12_381, ecc.BLS12_377} {
		for commitments := range 3 {
			t.Run(fmt.Sprintf("%v/%d", curve, commitments), func(t *testing.T) {
				s := newSetup(t, curve, chain{links: 150, commitments: commitments})
				onEachPlugin(t, func(t *testing.T, device *splug.Context) {
					checkProofs(t, device, s, commitments)
				})
			})
		}
	}
}

// equality is one constraint, so its domain has one point and its key has no Z points.
type equality struct {
	Secret frontend.Variable
	Public frontend.Variable `gnark:",public"`
}

func (c *equality) Define(api frontend.API) error {
	api.AssertIsEqual(c.Secret, c.Public)
	return nil
}

func TestOneConstraint(t *testing.T) {
	s := setupOf(t, ecc.BN254, &equality{})
	full, err := frontend.NewWitness(&equality{7, 7}, s.circuit.Field())
	must(t, err)
	onEachPlugin(t, func(t *testing.T, device *splug.Context) {
		proof, err := s.load(t, device).Prove(full)
		must(t, err)
		must(t, s.verify(proof, full))
	})
}

func TestShapes(t *testing.T) {
	onEachPlugin(t, func(t *testing.T, device *splug.Context) {
		for _, links := range []int{0, 1, 29, 30, 31} { // 30 links fill a domain.
			checkProofs(t, device, newSetup(t, ecc.BN254, chain{links: links}), 0)
		}
		checkProofs(t, device, newSetup(t, ecc.BN254, chain{links: 3, publicOnly: true}), 1)
	})
}

func TestKeyFromItsFile(t *testing.T) {
	s := newSetup(t, ecc.BN254, chain{links: 20, commitments: 2})
	var file bytes.Buffer
	_, err := s.circuit.WriteTo(&file)
	must(t, err)
	s.circuit = groth16.NewCS(ecc.BN254)
	_, err = s.circuit.ReadFrom(&file)
	must(t, err)
	_, err = s.provingKey.WriteTo(&file)
	must(t, err)
	s.provingKey = groth16.NewProvingKey(ecc.BN254)
	_, err = s.provingKey.ReadFrom(&file)
	must(t, err)
	onEachPlugin(t, func(t *testing.T, device *splug.Context) { checkProofs(t, device, s, 2) })
}

func TestGoroutines(t *testing.T) {
	for _, circuit := range []chain{{links: 60, commitments: 2}, {links: 60, lookups: 60}} {
		s := newSetup(t, ecc.BN254, circuit)
		onEachPlugin(t, func(t *testing.T, device *splug.Context) {
			prover := s.load(t, device)
			var group sync.WaitGroup
			for range 16 {
				full := s.witness(t)
				group.Go(func() {
					proof, err := prover.Prove(full)
					if err == nil {
						err = s.verify(proof, full)
					}
					if err != nil {
						t.Error(err)
					}
				})
			}
			group.Wait()
		})
	}
}

// Several cards take a Prover each, and those share the circuit with its lookup tables.
func TestProversOfOneCircuit(t *testing.T) {
	s := newSetup(t, ecc.BN254, chain{links: 60, lookups: 60})
	var solvers atomic.Int32
	watch := backend.WithSolverOptions(func(*solver.Config) error {
		defer solvers.Add(-1)
		if solvers.Add(1) > 1 {
			return errors.New("two solvers have the circuit at once")
		}
		time.Sleep(20 * time.Millisecond)
		return nil
	})
	onEachPlugin(t, func(t *testing.T, device *splug.Context) {
		provers := []*Prover{s.load(t, device), s.load(t, device)}
		var group sync.WaitGroup
		for i := range 8 {
			full := s.witness(t)
			group.Go(func() {
				if _, err := provers[i%2].Prove(full, watch); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
	})
	for range lastTurns.Range {
		t.Error("the circuit is still held")
	}
}

func TestOptions(t *testing.T) {
	s := newSetup(t, ecc.BN254, chain{links: 20, commitments: 2})
	onEachPlugin(t, func(t *testing.T, device *splug.Context) {
		prover, full := s.load(t, device), s.witness(t)
		// Their digests are shorter than a scalar, as long, and longer.
		for _, newHash := range []func() hash.Hash{sha1.New, sha256.New, sha512.New} {
			proof, err := prover.Prove(full, backend.WithProverHashToFieldFunction(newHash()))
			must(t, err)
			must(t, s.verify(proof, full, backend.WithVerifierHashToFieldFunction(newHash())))
			if s.verify(proof, full) == nil {
				t.Error("the chosen hash was not used")
			}
		}
		refusal := errors.New("the caller's option")
		refuse := func(*solver.Config) error { return refusal }
		if _, err := prover.Prove(full, backend.WithSolverOptions(refuse)); !errors.Is(err, refusal) {
			t.Errorf("the solver's options were not used: %v", err)
		}
	})
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func TestBadWitnesses(t *testing.T) {
	s := newSetup(t, ecc.BN254, chain{links: 20, commitments: 1})
	onEachPlugin(t, func(t *testing.T, device *splug.Context) {
		prover := s.load(t, device)
		_, err := prover.Prove(newWitness(t, s.circuit.Field(), 1))
		wantError(t, err, "not satisfied")
		_, err = prover.Prove(newWitness(t, ecc.BLS12_381.ScalarField(), 0))
		wantError(t, err, "field")
		public, err := s.witness(t).Public()
		must(t, err)
		_, err = prover.Prove(public)
		wantError(t, err, "witness size")
		_, err = prover.Prove(s.witness(t))
		must(t, err)
		prover.Close()
		if _, err = prover.Prove(s.witness(t)); !errors.Is(err, ErrClosed) {
			t.Errorf("after Close: %v", err)
		}
	})
}

func TestMismatchedKeys(t *testing.T) {
	s := newSetup(t, ecc.BN254, chain{links: 20})
	other := newSetup(t, ecc.BLS12_381, chain{})
	plonk, err := frontend.Compile(ecc.BN254.ScalarField(), scs.NewBuilder, &chain{links: 20})
	must(t, err)
	device := open(t, plugins()[0], splug.Options{})
	for text, circuit := range map[string]constraint.ConstraintSystem{
		"wires":              newSetup(t, ecc.BN254, chain{links: 19}).circuit,
		"the circuit is not": other.circuit,
		"R1CS":               plonk,
	} {
		_, err := Load(device, circuit, s.provingKey, s.verifyingKey)
		wantError(t, err, text)
	}
	_, err = Load(device, s.circuit, s.provingKey, other.verifyingKey)
	wantError(t, err, "verifying key for")
	_, err = Load(device, s.circuit, s.provingKey, nil)
	wantError(t, err, "needs a verifying key")
	_, err = LoadUnverified(device, s.circuit, groth16.NewProvingKey(ecc.BW6_761))
	wantError(t, err, "not for BN254")
}

func TestWrongProofIsWithheld(t *testing.T) {
	s := newSetup(t, ecc.BN254, chain{links: 20})
	damaged := &s.provingKey.(*grothbn254.ProvingKey).G1.Z[3]
	damaged.ScalarMultiplication(damaged, big.NewInt(2))
	onEachPlugin(t, func(t *testing.T, device *splug.Context) {
		if proof, err := s.load(t, device).Prove(s.witness(t)); proof != nil || !errors.Is(err, ErrInvalidProof) {
			t.Errorf("got the proof %v and the error %v", proof, err)
		}
	})
}

// Under any budget a proof is right or the failure names its cause, and nothing stays open.
func TestBudgets(t *testing.T) {
	s := newSetup(t, ecc.BN254, chain{links: 150, commitments: 1})
	refusals := 0
	for budget := uint64(4096); ; budget += budget / 2 {
		prover, err := Load(open(t, "cpu", splug.Options{Budget: budget, Threads: 1}),
			s.circuit, s.provingKey, s.verifyingKey)
		if err == nil {
			_, err = prover.Prove(s.witness(t))
			prover.Close()
		}
		if err == nil {
			break
		}
		if refusals++; !errors.Is(err, splug.ErrOutOfMemory) || budget > 1<<30 {
			t.Fatalf("with %d bytes: %v", budget, err)
		}
	}
	if refusals == 0 {
		t.Error("no budget was too small")
	}
}
