// Package splug calls a snarkplug plugin through its ABI, which splug.h defines.
//
// Scalars and points are byte slices in the ABI's encoding. No call keeps a slice after it returns.
// Any number of goroutines share a Context, its Bases and its Matrices, while a Lane and its
// Vectors belong to one goroutine at a time. Nothing is closed while a call that uses it runs.
package splug

// #cgo CFLAGS: -I${SRCDIR}/../../abi
// #cgo LDFLAGS: -ldl
// #include "calls.h"
import "C"

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"unsafe"
)

// Options chooses a plugin's device and limits. The zero value gives the plugin's defaults.
type Options struct {
	Device  int    // From 0.
	Threads int    // Host threads.
	Budget  uint64 // Bytes of the device's memory.
}

// A Context is one device of one plugin, with one memory budget.
type Context struct {
	table    *C.splug_table
	poly     *C.splug_poly_table // Nil where the plugin lacks the extension.
	handle   *C.splug_context
	children atomic.Int64 // The open lanes, bases and matrices.
}

// Info describes a context's device.
type Info struct {
	Plugin      string
	Device      string
	IsGPU       bool
	Lost        bool
	Lanes       int // How many lanes it takes to keep the device busy.
	MemoryInUse uint64
}

// installedFolders are the patterns of the folders in which snarkplug installs its plugins.
var installedFolders = []string{
	"/usr/local/lib*/snarkplug", "/usr/lib/*-linux-*/snarkplug", "/usr/lib*/snarkplug",
}

func findPlugin(name string) (string, error) {
	if strings.Contains(name, "/") {
		return name, nil
	}
	folders := filepath.SplitList(os.Getenv("SNARKPLUG_PLUGIN_PATH"))
	for _, pattern := range installedFolders {
		matches, _ := filepath.Glob(pattern) // It fails only on a malformed pattern.
		folders = append(folders, matches...)
	}
	for _, folder := range folders {
		path := folder + "/" + name + ".so"
		if _, err := os.Stat(path); err == nil && folder != "" {
			return path, nil
		}
	}
	return "", refuse("plugin", "no plugin named %q is installed or in SNARKPLUG_PLUGIN_PATH", name)
}

// Open starts a plugin, given as a path or as a name such as "cuda" or "cpu". A name is looked for
// in the folders of SNARKPLUG_PLUGIN_PATH, and then among the installed plugins.
func Open(plugin string, options Options) (*Context, error) {
	if int64(options.Device)>>32 != 0 || int64(options.Threads)>>32 != 0 {
		return nil, refuse("options", "the device or the number of threads is out of range")
	}
	path, err := findPlugin(plugin)
	if err != nil {
		return nil, err
	}
	cPath := C.CString(path)
	defer C.free(unsafe.Pointer(cPath))
	var failure C.splug_error
	table := C.open_table(cPath, &failure)
	if table == nil {
		return nil, refuse("plugin", "%s", C.GoString(&failure.text[0]))
	}
	args := C.splug_init_args{
		size:    C.sizeof_splug_init_args,
		device:  C.uint32_t(options.Device),
		threads: C.uint32_t(options.Threads),
		budget:  C.uint64_t(options.Budget),
	}
	var handle *C.splug_context
	if err := check(C.call_init(table, args, &handle, &failure), &failure); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Context{table: table, poly: C.find_poly(table), handle: handle}, nil
}

// Close ends the context. It refuses to while a lane, a set of bases or a matrix is open.
func (c *Context) Close() error {
	if open := c.children.Load(); open > 0 {
		return refuse("context", "%d lanes, bases or matrices of the context are still open", open)
	}
	C.call_destroy(c.table, c.handle)
	c.handle = nil
	return nil
}

// Info succeeds on a lost device too.
func (c *Context) Info() (Info, error) {
	if c.handle == nil {
		return Info{}, refuse("context", "the context is closed")
	}
	info := C.splug_info{size: C.sizeof_splug_info}
	var failure C.splug_error
	if err := check(C.call_describe(c.table, c.handle, &info, &failure), &failure); err != nil {
		return Info{}, err
	}
	return Info{
		Plugin:      C.GoString(c.table.name),
		Device:      C.GoString(&info.device_name[0]),
		IsGPU:       info.device_kind == C.SPLUG_DEVICE_GPU,
		Lost:        info.lost != 0,
		Lanes:       int(info.lanes),
		MemoryInUse: uint64(info.memory_in_use),
	}, nil
}

// Trim gives back tables and idle workspace, as far as it can, until at most keep bytes are in use.
func (c *Context) Trim(keep uint64) error {
	var failure C.splug_error
	return check(C.call_trim(c.table, c.handle, C.uint64_t(keep), &failure), &failure)
}
