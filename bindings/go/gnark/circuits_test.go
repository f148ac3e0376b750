package gnark

// The circuits, keys and devices of the tests.

import (
	"crypto/rand"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/std/lookup/logderivlookup"

	"snarkplug/splug"
)

// chain shows a root of Square, in one constraint. Each further link adds a constraint whose wire
// is full-width and stands in A, B and C.
type chain struct {
	Root   frontend.Variable
	Square frontend.Variable `gnark:",public"`

	links       int
	commitments int  // Each is to a public wire, two private ones and the commitment before it.
	publicOnly  bool // Adds a commitment to no private wire.
	lookups     int
}

func (c *chain) Define(api frontend.API) error {
	wires := []frontend.Variable{api.Mul(c.Root, c.Root)}
	api.AssertIsEqual(wires[0], c.Square)
	for i := range c.links {
		wires = append(wires, api.Mul(wires[i], api.Add(wires[i], c.Root)))
	}
	previous := c.Square
	for i := range c.commitments {
		commitment, err := api.(frontend.Committer).Commit(c.Square, previous, wires[3*i+1], wires[3*i+3])
		if err != nil {
			return err
		}
		api.AssertIsDifferent(api.Mul(commitment, wires[i]), 0)
		previous = commitment
	}
	if c.publicOnly {
		commitment, err := api.(frontend.Committer).Commit(c.Square)
		if err != nil {
			return err
		}
		api.AssertIsDifferent(commitment, c.Root)
	}
	if c.lookups > 0 {
		table := logderivlookup.New(api)
		for _, wire := range wires[:c.lookups] {
			table.Insert(wire)
		}
		for i, wire := range wires[:c.lookups] {
			api.AssertIsEqual(table.Lookup(i)[0], wire)
		}
	}
	return nil
}

type setup struct {
	circuit      constraint.ConstraintSystem
	provingKey   groth16.ProvingKey
	verifyingKey groth16.VerifyingKey
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSetup(t testing.TB, curve ecc.ID, circuit chain) setup { return setupOf(t, curve, &circuit) }

func setupOf(t testing.TB, curve ecc.ID, circuit frontend.Circuit) (s setup) {
	var err error
	s.circuit, err = frontend.Compile(curve.ScalarField(), r1cs.NewBuilder, circuit)
	must(t, err)
	s.provingKey, s.verifyingKey, err = groth16.Setup(s.circuit)
	must(t, err)
	return s
}

func (s setup) load(t testing.TB, device *splug.Context) *Prover {
	prover, err := Load(device, s.circuit, s.provingKey, s.verifyingKey)
	must(t, err)
	t.Cleanup(prover.Close)
	return prover
}

// newWitness has a random root, whose square is off by the given amount.
func newWitness(t testing.TB, field *big.Int, off int64) witness.Witness {
	root, err := rand.Int(rand.Reader, field)
	must(t, err)
	square := new(big.Int).Mul(root, root)
	square.Add(square, big.NewInt(off)).Mod(square, field)
	full, err := frontend.NewWitness(&chain{Root: root, Square: square}, field)
	must(t, err)
	return full
}

func (s setup) witness(t testing.TB) witness.Witness { return newWitness(t, s.circuit.Field(), 0) }

func (s setup) verify(proof groth16.Proof, full witness.Witness, options ...backend.VerifierOption) error {
	public, err := full.Public()
	if err != nil {
		return err
	}
	return groth16.Verify(proof, s.verifyingKey, public, options...)
}

// plugins are those that SNARKPLUG_TEST_PLUGINS lists, or the CPU plugin.
func plugins() []string {
	if list := os.Getenv("SNARKPLUG_TEST_PLUGINS"); list != "" {
		return strings.Split(list, ",")
	}
	return []string{"cpu"}
}

// open also checks that the test leaves nothing open on the device.
func open(t testing.TB, plugin string, options splug.Options) *splug.Context {
	device, err := splug.Open(plugin, options)
	must(t, err)
	t.Cleanup(func() { must(t, device.Close()) })
	return device
}

func onEachPlugin(t *testing.T, test func(*testing.T, *splug.Context)) {
	for _, plugin := range plugins() {
		t.Run(plugin, func(t *testing.T) { test(t, open(t, plugin, splug.Options{})) })
	}
}
