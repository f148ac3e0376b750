package splug

// #include "calls.h"
import "C"

// Rows is a sparse matrix of scalars. Row i has the entries from Starts[i] up to Starts[i+1].
type Rows struct {
	ColumnCount  int
	Starts       []uint64
	Columns      []uint32
	Coefficients []byte
	Form         Form
}

// A Matrix is the plugin's immutable copy of Rows.
type Matrix struct {
	context *Context
	handle  *C.splug_matrix
}

// LoadMatrix copies a matrix to the plugin.
func (c *Context) LoadMatrix(curve Curve, rows Rows) (*Matrix, error) {
	if len(rows.Starts) == 0 || len(rows.Coefficients) != len(rows.Columns)*ScalarBytes {
		return nil, refuse("rows", "a matrix needs row starts, and one coefficient for each column index")
	}
	args := C.splug_matrix_args{
		size: C.sizeof_splug_matrix_args, curve: C.uint32_t(curve), form: C.uint32_t(rows.Form),
		row_count:    C.uint64_t(len(rows.Starts) - 1),
		column_count: C.uint64_t(rows.ColumnCount),
		record_count: C.uint64_t(len(rows.Columns)),
	}
	var handle *C.splug_matrix
	var failure C.splug_error
	status := C.call_matrix_load(c.table, c.handle, args, (*C.uint64_t)(address(rows.Starts)),
		dataOf(rows.Columns), dataOf(rows.Coefficients), &handle, &failure)
	if err := check(status, &failure); err != nil {
		return nil, err
	}
	c.children.Add(1)
	return &Matrix{c, handle}, nil
}

// Close frees the matrix.
func (m *Matrix) Close() {
	if m.handle == nil {
		return
	}
	C.call_matrix_free(m.context.table, m.handle)
	m.handle = nil
	m.context.children.Add(-1)
}

// Gather queues output = matrix * input.
func (l *Lane) Gather(output *Vector, matrix *Matrix, input *Vector) error {
	args := C.splug_gather_args{
		size: C.sizeof_splug_gather_args, matrix: matrix.handle,
		input: input.handleOrNil(), output: output.handleOrNil(),
	}
	var failure C.splug_error
	return check(C.call_gather(l.context.table, l.handle, args, &failure), &failure)
}
