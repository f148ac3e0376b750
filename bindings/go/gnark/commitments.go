package gnark

// gnark's commitments. In the middle of solving, a hint asks for a Pedersen commitment to some
// wires, and the hash of that point becomes the value of another wire. The proof carries the
// commitments, and one point that shows knowledge of all their openings.

import (
	"hash"
	"math/big"
	"slices"
	"sync"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/constraint/solver"
	frontendcs "github.com/consensys/gnark/frontend/cs"

	"snarkplug/splug"
)

// foldingTag separates the challenge that folds the proofs of knowledge, as gnark's verifier does.
const foldingTag = "G16-BSB22"

// A committer makes the commitments of one proof.
type committer[G1, G2 any, P1 point[G1], P2 point[G2]] struct {
	key  *key[G1, G2, P1, P2]
	lock sync.Mutex // The solver may call hints side by side.
	hash hash.Hash

	commitments []G1
	knowledge   []G1   // The same sums, over the bases times the setup's secret sigma.
	wireValues  []byte // The commitments' hashes, as big-endian scalars.
	failure     error
}

func (k *key[G1, G2, P1, P2]) newCommitter(chosen hash.Hash) *committer[G1, G2, P1, P2] {
	if chosen == nil {
		chosen = k.curve.newHash([]byte(constraint.CommitmentDst))
	}
	count := len(k.commitments)
	return &committer[G1, G2, P1, P2]{
		key: k, hash: chosen, commitments: make([]G1, count), knowledge: make([]G1, count),
		wireValues: make([]byte, count*splug.ScalarBytes),
	}
}

// option makes the solver call the committer.
func (c *committer[G1, G2, P1, P2]) option() solver.Option {
	placeholder := solver.GetHintID(frontendcs.Bsb22CommitmentComputePlaceholder)
	return solver.OverrideHint(placeholder, c.hint)
}

// hint gets the commitment's number, the public values that are hashed with it, and the private
// values that it commits to.
func (c *committer[G1, G2, P1, P2]) hint(_ *big.Int, inputs, outputs []*big.Int) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	number, values := int(inputs[0].Int64()), inputs[1:]
	split := len(c.key.commitments[number].PublicAndCommitmentCommitted)
	public, private := values[:split], values[split:]
	if err := c.commit(number, private); err != nil {
		c.failure = err
		return err
	}

	encoded := P1(&c.commitments[number]).Marshal()
	c.hash.Write(constraint.SerializeCommitment(encoded, public, splug.ScalarBytes))
	digest := c.hash.Sum(nil)
	c.hash.Reset()
	value := outputs[0].SetBytes(digest[:min(c.hash.Size(), splug.ScalarBytes)])
	value.Mod(value, c.key.order).FillBytes(c.wireValues[number*splug.ScalarBytes:][:splug.ScalarBytes])
	return nil
}

// commit holds a worker only for its two sums, so that a slow solver never keeps the device idle.
func (c *committer[G1, G2, P1, P2]) commit(number int, private []*big.Int) error {
	scalars, err := splug.Scalars(private...)
	if err != nil {
		return err
	}
	defer clear(scalars)
	k := c.key
	return k.withWorker(func(w *worker) error {
		if err := w.wires.Write(0, scalars, splug.Plain); err != nil {
			return err
		}
		over := func(bases int) splug.Term {
			return splug.Term{Bases: k.bases[bases], Scalars: w.wires, Count: len(private)}
		}
		first := basesOfCommitments + 2*number
		return w.lane.MSM(
			newJob(k.curve.id, splug.G1, &c.commitments[number], over(first)),
			newJob(k.curve.id, splug.G1, &c.knowledge[number], over(first+1)),
		)
	})
}

func (c *committer[G1, G2, P1, P2]) failed() error {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.failure
}

// foldKnowledge is the sum over i of challenge^i * knowledge[i], by Horner's rule.
func (c *committer[G1, G2, P1, P2]) foldKnowledge() (folded G1, err error) {
	challenge, err := c.key.curve.challenge(c.wireValues, []byte(foldingTag))
	if err != nil {
		return folded, err
	}
	for _, term := range slices.Backward(c.knowledge) {
		folded = add[G1, P1](multiply[G1, P1](challenge, folded), term)
	}
	return folded, nil
}
