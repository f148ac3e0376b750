package splug

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"os"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantStatus(t *testing.T, err error, status Status, text string) {
	t.Helper()
	if !errors.Is(err, status) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want status %d with %q", err, status, text)
	}
}

// A rig is a lane on one curve.
type rig struct {
	*testing.T
	model
	context *Context
	lane    *Lane
}

// plugins are those that SNARKPLUG_TEST_PLUGINS lists, or the CPU plugin.
func plugins() []string {
	if list := os.Getenv("SNARKPLUG_TEST_PLUGINS"); list != "" {
		return strings.Split(list, ",")
	}
	return []string{"cpu"}
}

func newRig(t *testing.T, m model, context *Context) rig {
	lane, err := context.NewLane()
	must(t, err)
	t.Cleanup(lane.Close)
	return rig{t, m, context, lane}
}

func everywhere(t *testing.T, test func(rig)) {
	models := []model{bn254()}
	if !testing.Short() {
		models = append(models, bls12("bls12-381", BLS12_381, "-0xd201000000010000", 4, 7),
			bls12("bls12-377", BLS12_377, "0x8508c00000000001", 1, 22))
	}
	for _, plugin := range plugins() {
		for _, m := range models {
			t.Run(plugin+"/"+m.name, func(t *testing.T) {
				context, err := Open(plugin, Options{Threads: 2})
				must(t, err)
				t.Cleanup(func() { must(t, context.Close()) })
				test(newRig(t, m, context))
			})
		}
	}
}

func (r rig) scalars(values []*big.Int) []byte {
	encoded, err := Scalars(values...)
	must(r.T, err)
	return encoded
}

func (r rig) vector(values []*big.Int) *Vector {
	vector, err := r.lane.NewVector(r.id, len(values))
	must(r.T, err)
	must(r.T, vector.Write(0, r.scalars(values), Plain))
	return vector
}

func (r rig) want(vector *Vector, values []*big.Int) {
	r.Helper()
	found := make([]byte, len(values)*ScalarBytes)
	must(r.T, vector.Read(0, found, Plain))
	if !bytes.Equal(found, r.scalars(values)) {
		r.Error("the vector holds other scalars")
	}
}

func (r rig) load(sets ...BaseSet) []*Bases {
	loaded, err := r.context.LoadBases(r.id, true, sets...)
	must(r.T, err)
	for _, bases := range loaded {
		r.Cleanup(bases.Close)
	}
	return loaded
}

func TestVectors(t *testing.T) {
	everywhere(t, func(r rig) {
		values := r.anyScalars(5)
		vector := r.vector(values)
		seven := [][4]uint64{{7}}
		must(r.T, vector.Write(3, Bytes(seven), Plain))
		must(r.T, vector.Write(5, nil, Plain))
		must(r.T, vector.Scale(2, 2, values[0]))
		values[2], values[3] = product(r.r, values[2], values[0]), product(r.r, big.NewInt(7), values[0])
		r.want(vector, values)

		found := make([]byte, ScalarBytes)
		must(r.T, vector.Read(4, found, Montgomery))
		if !bytes.Equal(found, r.scalars([]*big.Int{product(r.r, new(big.Int).Lsh(values[4], 256))})) {
			r.Error("wrong Montgomery form")
		}
	})
}

func TestGather(t *testing.T) {
	everywhere(t, func(r rig) {
		input, coefficients := r.anyScalars(3), r.anyScalars(2)
		matrix, err := r.context.LoadMatrix(r.id, Rows{
			ColumnCount: 3, Starts: []uint64{0, 1, 1, 2}, Columns: []uint32{2, 0},
			Coefficients: r.scalars(coefficients),
		})
		must(r.T, err)
		defer matrix.Close()
		output := r.vector(r.anyScalars(3))
		must(r.T, r.lane.Gather(output, matrix, r.vector(input)))
		r.want(output, []*big.Int{
			product(r.r, coefficients[0], input[2]), new(big.Int), product(r.r, coefficients[1], input[0]),
		})
	})
}

// cgo checks the whole object behind a void pointer, and panics if that holds a pointer anywhere.
func TestDataBesidePointers(t *testing.T) {
	everywhere(t, func(r rig) {
		record := &struct {
			pointer *big.Int
			scalar  [ScalarBytes]byte
			columns [1]uint32
		}{pointer: big.NewInt(1), scalar: [ScalarBytes]byte{3}}
		matrix, err := r.context.LoadMatrix(r.id, Rows{
			ColumnCount: 1, Starts: []uint64{0, 1}, Columns: record.columns[:], Coefficients: record.scalar[:],
		})
		must(r.T, err)
		defer matrix.Close()
		input, output := r.vector(r.anyScalars(1)), r.vector(r.anyScalars(1))
		must(r.T, input.Write(0, record.scalar[:], Plain))
		must(r.T, r.lane.Gather(output, matrix, input))
		must(r.T, output.Read(0, record.scalar[:], Plain))
		if record.scalar != [ScalarBytes]byte{9} {
			r.Errorf("3 * 3 is %v", record.scalar)
		}
	})
}

func TestQuotientAndTransforms(t *testing.T) {
	everywhere(t, func(r rig) {
		coset := r.domain(3)
		rows := Domain{3, coset.Root, big.NewInt(1)}
		a, b, c := r.anyScalars(8), r.anyScalars(8), r.anyScalars(8)
		onRows := func(p []*big.Int) *Vector { return r.vector(r.evaluate(p, rows)) }
		output := r.vector(a)
		must(r.T, r.lane.Quotient(output, onRows(a), onRows(b), onRows(c), coset))
		wanted, bValues, cValues := r.evaluate(a, coset), r.evaluate(b, coset), r.evaluate(c, coset)
		reversed := make([]*big.Int, 8)
		for i := range wanted {
			wanted[i] = difference(r.r, product(r.r, wanted[i], bValues[i]), cValues[i])
			reversed[bits.Reverse8(uint8(i))>>5] = b[i]
		}
		r.want(output, wanted)

		must(r.T, r.lane.NTT(output, r.vector(bValues), Transform{Domain: coset, Inverse: true, ReversedOutput: true}))
		r.want(output, reversed)
		must(r.T, r.lane.NTT(output, output, Transform{Domain: coset, ReversedInput: true}))
		r.want(output, bValues)
	})
}

func TestMSM(t *testing.T) {
	everywhere(t, func(r rig) {
		p, q, s := r.anyPoint(), r.anyPoint(), r.anyScalars(4)
		points := r.encode(p, q)
		bases := r.load(
			BaseSet{Group: G1, Points: points},
			BaseSet{Group: G1, Points: points, Infinite: []bool{true, false, true, false}},
			BaseSet{Group: G2, Job: 1, Infinite: []bool{true, true}},
		)
		// The plugin must not depend on the caller's slice.
		copy(points, make([]byte, len(points)))
		runtime.GC()
		must(r.T, r.context.Trim(0))

		scalars := r.vector(s)
		job := func(group Group, terms ...Term) Job {
			return Job{r.id, group, terms, bytes.Repeat([]byte{0xff}, r.id.PointBytes(group))}
		}
		jobs := []Job{
			job(G1, Term{bases[1], 0, scalars, 0, 4}),
			job(G2, Term{bases[2], 0, scalars, 0, 2}),
			job(G1),
			job(G1, Term{bases[0], 1, scalars, 2, 1}, Term{bases[0], 0, scalars, 0, 1}),
		}
		must(r.T, r.lane.MSM(jobs...))
		must(r.T, r.lane.MSM())
		for i, wanted := range [][]byte{
			r.encode(r.add(r.multiply(s[1], p), r.multiply(s[3], q))),
			make([]byte, r.id.PointBytes(G2)),
			make([]byte, r.id.PointBytes(G1)),
			r.encode(r.add(r.multiply(s[2], q), r.multiply(s[0], p))),
		} {
			if !bytes.Equal(jobs[i].Sum, wanted) {
				r.Errorf("job %d has a wrong sum", i)
			}
		}
	})
}

func TestLanesSideBySide(t *testing.T) {
	everywhere(t, func(shared rig) {
		p := shared.anyPoint()
		bases := shared.load(BaseSet{Group: G1, Points: shared.encode(p)})[0]
		for i, factor := range shared.anyScalars(4) {
			factor := factor
			shared.Run(fmt.Sprint(i), func(t *testing.T) {
				t.Parallel()
				r := newRig(t, shared.model, shared.context)
				term := Term{Bases: bases, Scalars: r.vector([]*big.Int{factor}), Count: 1}
				job := Job{r.id, G1, []Term{term}, make([]byte, r.id.PointBytes(G1))}
				must(t, r.lane.MSM(job))
				if !bytes.Equal(job.Sum, r.encode(r.multiply(factor, p))) {
					t.Error("wrong sum")
				}
			})
		}
	})
}

func TestMistakes(t *testing.T) {
	everywhere(t, func(r rig) {
		bad := func(err error, text string) { r.Helper(); wantStatus(r.T, err, ErrBadArgument, text) }
		values := r.anyScalars(2)
		vector := r.vector(values)
		err := vector.Write(0, r.scalars([]*big.Int{values[0], r.r}), Plain)
		if err == nil {
			err = r.lane.Wait()
		}
		var failure *Error
		if !errors.As(err, &failure) || failure.Argument != "source" || failure.Index != 1 || failure.Item != -1 {
			r.Errorf("a scalar that is not below r gave %#v", err)
		}
		bad(vector.Write(0, make([]byte, 33), Plain), "33 bytes")
		bad(vector.Read(-1, make([]byte, 32), Plain), "")
		bad(vector.Read(1, make([]byte, 64), Plain), "")
		bad(vector.Scale(0, 1, big.NewInt(-1)), "negative")
		bad(r.lane.Quotient(vector, vector, nil, nil, r.domain(1)), "")
		bad(r.lane.MSM(Job{r.id, G2, nil, make([]byte, r.id.PointBytes(G1))}), "sum of job 0")
		_, err = r.context.LoadBases(r.id, false, BaseSet{Group: G1, Infinite: []bool{false}})
		bad(err, "0 points for 1")
		_, err = r.context.LoadMatrix(r.id, Rows{Starts: []uint64{0, 1}, Columns: []uint32{0}})
		bad(err, "coefficient")

		bad(r.context.Close(), "still open")
		r.lane.Close()
		vector.Close()
		bad(vector.Write(0, r.scalars(values), Plain), "")
		must(r.T, r.context.Close())
		_, err = r.context.NewLane()
		bad(err, "")
	})
}

func TestOpen(t *testing.T) {
	_, err := Open("absent", Options{})
	wantStatus(t, err, ErrBadArgument, `"absent"`)
	_, err = Open("./go.mod", Options{})
	wantStatus(t, err, ErrBadArgument, "go.mod")
	for _, plugin := range plugins() {
		_, err = Open(plugin, Options{Device: 99})
		wantStatus(t, err, ErrNoDevice, "99")
		_, err = Open(plugin, Options{Device: -1})
		wantStatus(t, err, ErrBadArgument, "out of range")

		context, err := Open(plugin, Options{})
		must(t, err)
		info, err := context.Info()
		must(t, err)
		if info.Plugin != plugin || info.Device == "" || info.Lanes < 1 || info.Lost {
			t.Errorf("%s describes itself as %+v", plugin, info)
		}
		must(t, context.Close())
	}
}
