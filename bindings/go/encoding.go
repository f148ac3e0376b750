package splug

// #include "calls.h"
import "C"

import (
	"math/big"
	"unsafe"
)

// Curve names a pairing-friendly curve.
type Curve uint32

// Group is G1 or G2.
type Group uint32

// Form says how a scalar x is written: as x, or as x * 2^256 mod r.
type Form uint32

// The values of splug.h.
const (
	BN254     Curve = C.SPLUG_BN254
	BLS12_381 Curve = C.SPLUG_BLS12_381
	BLS12_377 Curve = C.SPLUG_BLS12_377

	G1 Group = C.SPLUG_G1
	G2 Group = C.SPLUG_G2

	Plain      Form = C.SPLUG_PLAIN
	Montgomery Form = C.SPLUG_MONTGOMERY

	ScalarBytes = C.SPLUG_SCALAR_BYTES
)

// PointBytes is the size of an affine point.
func (c Curve) PointBytes(group Group) int {
	coordinate := 48
	if c == BN254 {
		coordinate = 32
	}
	if group == G1 {
		return 2 * coordinate
	}
	return 4 * coordinate
}

// Bytes views a slice of scalars or points as bytes, with no copy. T must hold no pointer.
func Bytes[T any](elements []T) []byte {
	return unsafe.Slice((*byte)(address(elements)), len(elements)*int(unsafe.Sizeof(*new(T))))
}

// Scalars encodes numbers in the form Plain. Each must be below 2^256 and not negative.
func Scalars(values ...*big.Int) ([]byte, error) {
	encoded := make([]byte, len(values)*ScalarBytes)
	for i, value := range values {
		if value.Sign() < 0 || value.BitLen() > 8*ScalarBytes {
			return nil, refuse("scalar", "scalar %d is negative or wider than 256 bits", i)
		}
		scalar := value.FillBytes(encoded[i*ScalarBytes:][:ScalarBytes])
		for low, high := 0, ScalarBytes-1; low < high; low, high = low+1, high-1 {
			scalar[low], scalar[high] = scalar[high], scalar[low]
		}
	}
	return encoded, nil
}

// loneScalar encodes a root, a shift or a factor. Nil stays nil.
func loneScalar(value *big.Int) (unsafe.Pointer, error) {
	if value == nil {
		return nil, nil
	}
	encoded, err := Scalars(value)
	return address(encoded), err
}

func address[T any](elements []T) unsafe.Pointer {
	if len(elements) == 0 {
		return nil
	}
	return unsafe.Pointer(&elements[0])
}

// dataOf points C to a slice of the caller's, which may be part of an object that holds pointers.
func dataOf[T any](elements []T) *C.char { return (*C.char)(address(elements)) }

func countElements(data []byte, elementBytes int, argument string) (int, error) {
	if len(data)%elementBytes != 0 {
		return 0, refuse(argument, "%s has %d bytes, which is no multiple of %d",
			argument, len(data), elementBytes)
	}
	return len(data) / elementBytes, nil
}
