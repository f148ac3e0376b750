package splug

// #include "calls.h"
import "C"

import (
	"math/big"
	"unsafe"
)

// A Domain is the n = 2^Log2Size points Shift * Root^i, where the root has order n.
type Domain struct {
	Log2Size    uint32
	Root, Shift *big.Int
}

// A Transform goes from coefficients to values on a domain, or back if it is Inverse. Each side is
// in natural order unless it is marked as bit-reversed.
type Transform struct {
	Domain
	Inverse                       bool
	ReversedInput, ReversedOutput bool
}

var errNoPoly = &Error{ErrUnsupported, "", -1, -1, `the plugin lacks the extension "poly"`}

func (d Domain) encode() (root, shift unsafe.Pointer, err error) {
	if root, err = loneScalar(d.Root); err == nil {
		shift, err = loneScalar(d.Shift)
	}
	return root, shift, err
}

// Quotient queues the values of A * B - C on the domain, from those of A, B and C at the powers of
// its root. It uses up a, b and c, and output may be one of them. A nil c stands for a * b.
func (l *Lane) Quotient(output, a, b, c *Vector, domain Domain) error {
	root, shift, err := domain.encode()
	if err != nil {
		return err
	}
	args := C.splug_quotient_args{
		size: C.sizeof_splug_quotient_args, log2_size: C.uint32_t(domain.Log2Size),
		a: a.handleOrNil(), b: b.handleOrNil(), c: c.handleOrNil(), output: output.handleOrNil(),
	}
	var failure C.splug_error
	return check(C.call_quotient(l.context.table, l.handle, args, root, shift, &failure), &failure)
}

// NTT queues a transform of the first n scalars of input. The output may be the input. A nil shift
// stands for 1, and a nil root for that of snarkjs.
func (l *Lane) NTT(output, input *Vector, transform Transform) error {
	if l.context.poly == nil {
		return errNoPoly
	}
	root, shift, err := transform.encode()
	if err != nil {
		return err
	}
	args := C.splug_ntt_args{
		size: C.sizeof_splug_ntt_args, log2_size: C.uint32_t(transform.Log2Size), batch: 1,
		input: input.handleOrNil(), output: output.handleOrNil(),
	}
	if transform.Inverse {
		args.direction = C.SPLUG_INVERSE
	}
	if transform.ReversedInput {
		args.input_order = C.SPLUG_BIT_REVERSED
	}
	if transform.ReversedOutput {
		args.output_order = C.SPLUG_BIT_REVERSED
	}
	var failure C.splug_error
	return check(C.call_ntt(l.context.poly, l.handle, args, root, shift, &failure), &failure)
}

// Scale queues the multiplication of count scalars, from position offset on, by a factor.
func (v *Vector) Scale(offset, count int, factor *big.Int) error {
	poly := v.lane.context.poly
	if poly == nil {
		return errNoPoly
	}
	encoded, err := loneScalar(factor)
	if err != nil {
		return err
	}
	args := C.splug_elementwise_args{
		size: C.sizeof_splug_elementwise_args, operation: C.SPLUG_EACH_SCALE,
		a: v.handle, a_offset: C.uint64_t(offset),
		output: v.handle, output_offset: C.uint64_t(offset), count: C.uint64_t(count),
	}
	var failure C.splug_error
	return check(C.call_elementwise(poly, v.lane.handle, args, encoded, &failure), &failure)
}
