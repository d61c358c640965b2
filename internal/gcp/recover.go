package gcp

import (
	"errors"
	"fmt"
	"runtime"
)

var errPanic = errors.New("reading GCP's answer panicked, which is a bug")

// unpanicked turns a panic into a failed read. The server recovers only in a call's own
// goroutine, so a panic in any other would end the process, and every composite's calls with it.
func unpanicked(read func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			err = fmt.Errorf("%w: %w", errPanic, cause)
		default:
			err = errPanic // Any other value may hold a token.
		}
	}()
	return read()
}
