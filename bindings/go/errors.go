package splug

// #include "calls.h"
import "C"

import "fmt"

// A Status is the kind of a failure. Test for one with errors.Is.
type Status uint32

// The statuses of splug.h. After any but ErrDeviceLost the context still works.
const (
	ErrBadArgument   Status = C.SPLUG_BAD_ARGUMENT
	ErrUnsupported   Status = C.SPLUG_UNSUPPORTED
	ErrNoDevice      Status = C.SPLUG_NO_DEVICE
	ErrOutOfMemory   Status = C.SPLUG_OUT_OF_MEMORY
	ErrCompileFailed Status = C.SPLUG_COMPILE_FAILED
	ErrDeviceLost    Status = C.SPLUG_DEVICE_LOST
	ErrDeviceFailed  Status = C.SPLUG_DEVICE_FAILED
)

func (s Status) Error() string { return fmt.Sprintf("splug: status %d", uint32(s)) }

// Error is a failed call.
type Error struct {
	Status   Status
	Argument string // The field at fault, or empty.
	Item     int64  // The job or set at fault, or -1.
	Index    int64  // Its element or term at fault, or -1.
	Text     string
}

func (e *Error) Error() string { return "splug: " + e.Text }

// Unwrap returns the status.
func (e *Error) Unwrap() error { return e.Status }

func check(status C.splug_status, failure *C.splug_error) error {
	if status == C.SPLUG_OK {
		return nil
	}
	return &Error{
		Status:   Status(status),
		Argument: C.GoString(&failure.argument[0]),
		Item:     int64(failure.item),
		Index:    int64(failure.index),
		Text:     C.GoString(&failure.text[0]),
	}
}

// refuse reports a mistake that the plugin could not see, such as the length of a slice.
func refuse(argument, format string, values ...any) error {
	return &Error{ErrBadArgument, argument, -1, -1, fmt.Sprintf(format, values...)}
}
