package splug

// #include "calls.h"
import "C"

import "unsafe"

// A BaseSet is the points of one group that a key holds for one sum.
type BaseSet struct {
	Group  Group
	Job    uint32 // A hint: sets with one number will be summed in one job.
	Points []byte

	// Infinite is for keys that leave out points at infinity. Unless it is nil, the set has one
	// base for each of its entries, and Points holds those for which it is false.
	Infinite []bool
}

// Bases is the plugin's immutable copy of a BaseSet.
type Bases struct {
	context  *Context
	handle   *C.splug_bases
	borrowed unsafe.Pointer // C memory that the plugin goes on reading, or nil.
}

// A Term is the sum over i below Count of Scalars[ScalarOffset+i] * Bases[BaseOffset+i].
type Term struct {
	Bases        *Bases
	BaseOffset   int
	Scalars      *Vector
	ScalarOffset int
	Count        int
}

// A Job adds up its terms, and stores one affine point in Sum.
type Job struct {
	Curve Curve
	Group Group
	Terms []Term
	Sum   []byte
}

// spread copies the points to C memory, which the caller frees, with zeros for the infinite ones.
func (set BaseSet) spread(curve Curve) (points unsafe.Pointer, count int, err error) {
	size := curve.PointBytes(set.Group)
	if count, err = countElements(set.Points, size, "points"); err != nil {
		return nil, 0, err
	}
	if set.Infinite != nil {
		finite := 0
		for _, infinite := range set.Infinite {
			if !infinite {
				finite++
			}
		}
		if finite != count {
			return nil, 0, refuse("points", "a set has %d points for %d finite bases", count, finite)
		}
		count = len(set.Infinite)
	}
	if points = C.calloc(C.size_t(count+1), C.size_t(size)); points == nil {
		return nil, 0, &Error{ErrOutOfMemory, "", -1, -1, "out of host memory"}
	}
	target, source := unsafe.Slice((*byte)(points), count*size), set.Points
	for i := 0; i < count; i++ {
		if set.Infinite == nil || !set.Infinite[i] {
			copy(target[i*size:], source[:size])
			source = source[size:]
		}
	}
	return points, count, nil
}

// LoadBases copies the sets of one key to the plugin, all or none. The points are not checked. With
// often, the plugin may spend time and spare memory on tables that speed up later sums.
func (c *Context) LoadBases(curve Curve, often bool, sets ...BaseSet) ([]*Bases, error) {
	info, err := c.Info()
	if err != nil {
		return nil, err
	}
	// A struct may not point C to Go's memory, so the points go through a copy. A plugin that works
	// in the host's memory borrows that copy instead of making another.
	borrow := !info.IsGPU
	given := make([]C.splug_base_set, len(sets))
	defer func() {
		for _, set := range given {
			C.free(set.points)
		}
	}()
	for i, set := range sets {
		points, count, err := set.spread(curve)
		if err != nil {
			return nil, err
		}
		given[i] = C.splug_base_set{
			size: C.sizeof_splug_base_set, group: C.uint32_t(set.Group), job: C.uint32_t(set.Job),
			points: points, count: C.uint64_t(count),
		}
	}
	args := C.splug_bases_args{
		size: C.sizeof_splug_bases_args, curve: C.uint32_t(curve), set_count: C.uint64_t(len(sets)),
	}
	if often {
		args.flags |= C.SPLUG_LOAD_OFTEN
	}
	if borrow {
		args.flags |= C.SPLUG_LOAD_BORROW
	}
	handles := make([]*C.splug_bases, len(sets))
	var failure C.splug_error
	status := C.call_bases_load(c.table, c.handle, args, (*C.splug_base_set)(address(given)),
		(**C.splug_bases)(address(handles)), &failure)
	if err := check(status, &failure); err != nil {
		return nil, err
	}
	loaded := make([]*Bases, len(sets))
	for i := range loaded {
		loaded[i] = &Bases{context: c, handle: handles[i]}
		if borrow {
			loaded[i].borrowed, given[i].points = given[i].points, nil
		}
	}
	c.children.Add(int64(len(loaded)))
	return loaded, nil
}

// Close frees the bases.
func (b *Bases) Close() {
	if b.handle == nil {
		return
	}
	C.call_bases_free(b.context.table, b.handle)
	C.free(b.borrowed)
	b.handle, b.borrowed = nil, nil
	b.context.children.Add(-1)
}

// MSM computes the jobs' sums. Pass all those of a proof at once, so that they can overlap.
func (l *Lane) MSM(jobs ...Job) error {
	var given []C.splug_msm_job
	var terms []C.splug_msm_term
	sumBytes := 0
	for i, job := range jobs {
		if size := job.Curve.PointBytes(job.Group); len(job.Sum) != size {
			return refuse("sum", "the sum of job %d has %d bytes, not %d", i, len(job.Sum), size)
		}
		sumBytes += len(job.Sum)
		given = append(given, C.splug_msm_job{
			size: C.sizeof_splug_msm_job, curve: C.uint32_t(job.Curve), group: C.uint32_t(job.Group),
			term_count: C.uint64_t(len(job.Terms)),
		})
		for _, term := range job.Terms {
			if term.Bases == nil {
				return refuse("bases", "a term of job %d has no bases", i)
			}
			terms = append(terms, C.splug_msm_term{
				size: C.sizeof_splug_msm_term, count: C.uint64_t(term.Count),
				bases: term.Bases.handle, base_offset: C.uint64_t(term.BaseOffset),
				scalars: term.Scalars.handleOrNil(), scalar_offset: C.uint64_t(term.ScalarOffset),
			})
		}
	}
	sums := make([]byte, sumBytes)
	var failure C.splug_error
	status := C.call_msm(l.context.table, l.handle, (*C.splug_msm_job)(address(given)),
		C.uint64_t(len(given)), (*C.splug_msm_term)(address(terms)), address(sums), &failure)
	if err := check(status, &failure); err != nil {
		return err
	}
	for _, job := range jobs {
		sums = sums[copy(job.Sum, sums):]
	}
	return nil
}
