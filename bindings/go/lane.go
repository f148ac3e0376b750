package splug

// #include "calls.h"
import "C"

// A Lane is an ordered queue of work. A method that queues may return before its work is done; a
// failure of that work is then returned by the next Wait, Read or MSM.
type Lane struct {
	context *Context
	handle  *C.splug_lane
	vectors map[*Vector]struct{}
}

// A Vector holds scalars that stay with the plugin. It serves only the lane that made it.
type Vector struct {
	lane   *Lane
	handle *C.splug_vector
}

// NewLane makes a lane, which overlaps with the context's others.
func (c *Context) NewLane() (*Lane, error) {
	var handle *C.splug_lane
	var failure C.splug_error
	if err := check(C.call_lane_create(c.table, c.handle, &handle, &failure), &failure); err != nil {
		return nil, err
	}
	c.children.Add(1)
	return &Lane{c, handle, map[*Vector]struct{}{}}, nil
}

// Close waits for the lane's work, and frees the lane with its vectors.
func (l *Lane) Close() {
	if l.handle == nil {
		return
	}
	for vector := range l.vectors {
		vector.Close()
	}
	C.call_lane_destroy(l.context.table, l.handle)
	l.handle = nil
	l.context.children.Add(-1)
}

// Wait blocks until the lane is idle.
func (l *Lane) Wait() error {
	var failure C.splug_error
	return check(C.call_wait(l.context.table, l.handle, &failure), &failure)
}

// NewVector makes a vector of count zeros.
func (l *Lane) NewVector(curve Curve, count int) (*Vector, error) {
	args := C.splug_vector_args{
		size: C.sizeof_splug_vector_args, curve: C.uint32_t(curve), count: C.uint64_t(count),
	}
	var handle *C.splug_vector
	var failure C.splug_error
	status := C.call_vector_create(l.context.table, l.handle, args, &handle, &failure)
	if err := check(status, &failure); err != nil {
		return nil, err
	}
	vector := &Vector{l, handle}
	l.vectors[vector] = struct{}{}
	return vector, nil
}

// Close wipes and frees the vector.
func (v *Vector) Close() {
	C.call_vector_free(v.lane.context.table, v.handle)
	v.handle = nil
	delete(v.lane.vectors, v)
}

func (v *Vector) handleOrNil() *C.splug_vector {
	if v == nil {
		return nil
	}
	return v.handle
}

// Write queues a copy of scalars into the vector, from position offset on.
func (v *Vector) Write(offset int, source []byte, form Form) error {
	count, err := countElements(source, ScalarBytes, "source")
	if err != nil {
		return err
	}
	args := C.splug_write_args{
		size: C.sizeof_splug_write_args, vector: v.handle,
		offset: C.uint64_t(offset), count: C.uint64_t(count), form: C.uint32_t(form),
	}
	var failure C.splug_error
	status := C.call_write(v.lane.context.table, v.lane.handle, args, dataOf(source), &failure)
	return check(status, &failure)
}

// Read fills target with the vector's scalars, from position offset on.
func (v *Vector) Read(offset int, target []byte, form Form) error {
	count, err := countElements(target, ScalarBytes, "target")
	if err != nil {
		return err
	}
	args := C.splug_read_args{
		size: C.sizeof_splug_read_args, vector: v.handle,
		offset: C.uint64_t(offset), count: C.uint64_t(count), form: C.uint32_t(form),
	}
	var failure C.splug_error
	status := C.call_read(v.lane.context.table, v.lane.handle, args, dataOf(target), &failure)
	return check(status, &failure)
}
