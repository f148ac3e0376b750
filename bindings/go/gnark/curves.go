package gnark

// gnark has separate types for each curve. This file names them, and the rest is written once.

import (
	"fmt"
	"hash"
	"math/big"

	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	frbls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	hashbls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr/hash_to_field"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	frbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	hashbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/hash_to_field"
	bn254 "github.com/consensys/gnark-crypto/ecc/bn254"
	frbn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	hashbn254 "github.com/consensys/gnark-crypto/ecc/bn254/fr/hash_to_field"
	"github.com/consensys/gnark/backend/groth16"
	grothbls12377 "github.com/consensys/gnark/backend/groth16/bls12-377"
	grothbls12381 "github.com/consensys/gnark/backend/groth16/bls12-381"
	grothbn254 "github.com/consensys/gnark/backend/groth16/bn254"
	"github.com/consensys/gnark/constraint"
	csbls12377 "github.com/consensys/gnark/constraint/bls12-377"
	csbls12381 "github.com/consensys/gnark/constraint/bls12-381"
	csbn254 "github.com/consensys/gnark/constraint/bn254"

	"snarkplug/splug"
)

// point is a pointer to an affine point P. In memory, P is in the ABI's encoding.
type point[P any] interface {
	*P
	Add(a, b *P) *P
	ScalarMultiplication(a *P, s *big.Int) *P
	Marshal() []byte
}

// curve is what differs between the curves, beside the types of their points.
type curve[G1, G2 any] struct {
	id        splug.Curve
	newHash   func(tag []byte) hash.Hash // gnark's default hash of a commitment.
	challenge func(message, tag []byte) (*big.Int, error)
	accepts   func(witnessVector any) bool
	solution  func(solved any) solution
	export    func(proof[G1, G2]) groth16.Proof
}

func isA[T any](value any) bool {
	_, is := value.(T)
	return is
}

// challengeFrom narrows a field's hash to one that gives a single number.
func challengeFrom[F any, PF interface {
	*F
	BigInt(*big.Int) *big.Int
}](hashToField func(message, tag []byte, count int) ([]F, error)) func(_, _ []byte) (*big.Int, error) {
	return func(message, tag []byte) (*big.Int, error) {
		elements, err := hashToField(message, tag, 1)
		if err != nil {
			return nil, err
		}
		return PF(&elements[0]).BigInt(new(big.Int)), nil
	}
}

func loadOnItsCurve(device *splug.Context, circuit constraint.ConstraintSystem,
	provingKey groth16.ProvingKey) (loadedKey, error) {
	switch pk := provingKey.(type) {
	case *grothbn254.ProvingKey:
		if r1cs, same := circuit.(*csbn254.R1CS); same {
			return loadBN254(device, r1cs, pk)
		}
	case *grothbls12381.ProvingKey:
		if r1cs, same := circuit.(*csbls12381.R1CS); same {
			return loadBLS12381(device, r1cs, pk)
		}
	case *grothbls12377.ProvingKey:
		if r1cs, same := circuit.(*csbls12377.R1CS); same {
			return loadBLS12377(device, r1cs, pk)
		}
	default:
		return nil, fmt.Errorf("it is not for BN254, BLS12-381 or BLS12-377: %w", splug.ErrUnsupported)
	}
	return nil, fmt.Errorf("it is for %v, and the circuit is not", provingKey.CurveID())
}

func loadBN254(device *splug.Context, circuit *csbn254.R1CS, pk *grothbn254.ProvingKey) (loadedKey, error) {
	source := keySource[bn254.G1Affine, bn254.G2Affine]{
		g1: pk.G1, g2: pk.G2, infiniteA: pk.InfinityA, infiniteB: pk.InfinityB,
		domainSize: pk.Domain.Cardinality,
		root:       pk.Domain.Generator.BigInt(new(big.Int)),
		shift:      pk.Domain.FrMultiplicativeGen.BigInt(new(big.Int)),
	}
	for _, key := range pk.CommitmentKeys {
		source.commitmentKeys = append(source.commitmentKeys, commitmentKey[bn254.G1Affine](key))
	}
	return load(device, circuit, &circuit.System, source, curve[bn254.G1Affine, bn254.G2Affine]{
		id:        splug.BN254,
		newHash:   hashbn254.New,
		challenge: challengeFrom(frbn254.Hash),
		accepts:   isA[frbn254.Vector],
		solution: func(solved any) solution {
			s := solved.(*csbn254.R1CSSolution)
			return solution{splug.Bytes(s.W), splug.Bytes(s.A), splug.Bytes(s.B)}
		},
		export: func(p proof[bn254.G1Affine, bn254.G2Affine]) groth16.Proof {
			return (*grothbn254.Proof)(&p)
		},
	})
}

func loadBLS12381(device *splug.Context, circuit *csbls12381.R1CS, pk *grothbls12381.ProvingKey) (loadedKey, error) {
	source := keySource[bls12381.G1Affine, bls12381.G2Affine]{
		g1: pk.G1, g2: pk.G2, infiniteA: pk.InfinityA, infiniteB: pk.InfinityB,
		domainSize: pk.Domain.Cardinality,
		root:       pk.Domain.Generator.BigInt(new(big.Int)),
		shift:      pk.Domain.FrMultiplicativeGen.BigInt(new(big.Int)),
	}
	for _, key := range pk.CommitmentKeys {
		source.commitmentKeys = append(source.commitmentKeys, commitmentKey[bls12381.G1Affine](key))
	}
	return load(device, circuit, &circuit.System, source, curve[bls12381.G1Affine, bls12381.G2Affine]{
		id:        splug.BLS12_381,
		newHash:   hashbls12381.New,
		challenge: challengeFrom(frbls12381.Hash),
		accepts:   isA[frbls12381.Vector],
		solution: func(solved any) solution {
			s := solved.(*csbls12381.R1CSSolution)
			return solution{splug.Bytes(s.W), splug.Bytes(s.A), splug.Bytes(s.B)}
		},
		export: func(p proof[bls12381.G1Affine, bls12381.G2Affine]) groth16.Proof {
			return (*grothbls12381.Proof)(&p)
		},
	})
}

func loadBLS12377(device *splug.Context, circuit *csbls12377.R1CS, pk *grothbls12377.ProvingKey) (loadedKey, error) {
	source := keySource[bls12377.G1Affine, bls12377.G2Affine]{
		g1: pk.G1, g2: pk.G2, infiniteA: pk.InfinityA, infiniteB: pk.InfinityB,
		domainSize: pk.Domain.Cardinality,
		root:       pk.Domain.Generator.BigInt(new(big.Int)),
		shift:      pk.Domain.FrMultiplicativeGen.BigInt(new(big.Int)),
	}
	for _, key := range pk.CommitmentKeys {
		source.commitmentKeys = append(source.commitmentKeys, commitmentKey[bls12377.G1Affine](key))
	}
	return load(device, circuit, &circuit.System, source, curve[bls12377.G1Affine, bls12377.G2Affine]{
		id:        splug.BLS12_377,
		newHash:   hashbls12377.New,
		challenge: challengeFrom(frbls12377.Hash),
		accepts:   isA[frbls12377.Vector],
		solution: func(solved any) solution {
			s := solved.(*csbls12377.R1CSSolution)
			return solution{splug.Bytes(s.W), splug.Bytes(s.A), splug.Bytes(s.B)}
		},
		export: func(p proof[bls12377.G1Affine, bls12377.G2Affine]) groth16.Proof {
			return (*grothbls12377.Proof)(&p)
		},
	})
}
