package rollproof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/rollproof/internal/plugin"
)

// ErrCancelled says that the context ended. The error also matches [context.Canceled] or
// [context.DeadlineExceeded], and the context's cause.
const ErrCancelled ErrorCode = "cancelled"

// Error makes a code an error in itself, for [errors.Is] and for callbacks to return.
func (c ErrorCode) Error() string { return string(c) }

// Error gives the message on one line. [Engine.Report] also shows the help, the problems and the proof.
func (e *Error) Error() string {
	if e.Path == "" {
		return e.Message + e.because()
	}
	return e.Path + ": " + e.Message + e.because()
}

// because shows a callback's error only if that is an *Error. The text of any other may hold a credential.
func (e *Error) because() string {
	if cause, ok := e.cause.(*Error); ok {
		return ": " + cause.Error()
	}
	return ""
}

// Is matches the error's code, as in errors.Is(err, rollproof.ErrNotReady).
func (e *Error) Is(target error) bool { return target == e.Code }

// Unwrap gives what lies behind the error, if anything does: a callback's error, the context's, or a trap.
func (e *Error) Unwrap() error { return e.cause }

func cancelled(ctx context.Context) *Error {
	return &Error{
		Code:    ErrCancelled,
		Message: "the operation was cancelled: " + context.Cause(ctx).Error(),
		cause:   errors.Join(ctx.Err(), context.Cause(ctx)),
	}
}

// explain turns any error of an instance into an *Error.
func (e *Engine) explain(err error) error {
	switch err := err.(type) {
	case nil, *Error:
		return err
	case plugin.Failure:
		failure := &Error{}
		if err := json.Unmarshal(err, failure); err != nil {
			return e.explain(err)
		}
		return failure
	}
	if errors.Is(err, plugin.ErrMemory) {
		return &Error{
			Code:    ErrLimitExceeded,
			Message: fmt.Sprintf("the operation needs more memory than the limit of %g MiB", float64(e.memoryLimit)/(1<<20)),
			Help:    "raise `Config.MemoryLimit`, or give it less at once",
		}
	}
	// A trap's stack trace follows its first line.
	summary, _, _ := strings.Cut(err.Error(), "\n")
	return &Error{Code: ErrInternal, Message: "rollproof has hit a fault of its own: " + summary, cause: err}
}
