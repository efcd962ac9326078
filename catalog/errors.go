package catalog

import (
	"errors"
	"fmt"
)

// A Fault is the kind of an [Error].
type Fault int

// The faults. Any other error is the server's own.
const (
	Invalid      Fault = iota + 1 // the input cannot be used
	NotFound                      // no such thing, as far as the caller may know
	Conflict                      // the catalog's state forbids it
	Stale                         // the edit was based on something that has since changed
	Unauthorized                  // no usable key
	Forbidden                     // the key lacks a permission
	RateLimited                   // the key has sent too much
	Unavailable                   // something that the server depends on is down
)

// An Error is a refusal that is safe to show to the caller.
type Error struct {
	Fault   Fault
	Field   string // the input at fault, if one is
	Message string // the cause and the remedy
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// Errorf returns an [Error] of this kind.
func (f Fault) Errorf(format string, args ...any) error {
	return &Error{Fault: f, Message: fmt.Sprintf(format, args...)}
}

// Is reports whether err is an [Error] of this kind.
func (f Fault) Is(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Fault == f
}

// FieldErrorf returns an [Invalid] error about one input.
func FieldErrorf(field, format string, args ...any) error {
	return &Error{Fault: Invalid, Field: field, Message: fmt.Sprintf(format, args...)}
}
