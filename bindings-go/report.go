package rollproof

import (
	"context"
	"errors"
	"slices"
)

// Report writes a proof, an apply, a diff, a drift, a plan, a snapshot, a progress event or an error of this package
// as the command line does. It takes no context, since it is most needed once that has ended.
func (e *Engine) Report(result Document, options ReportOptions) (string, error) {
	switch it := result.(type) {
	case error:
		result = reportableError(it)
	case *Proof:
		result = reportableProof(it)
	case *Applied:
		result = reportableApply(it)
	}
	return call[string](context.Background(), e, "report", argumentsOf(options, documents{"result": result}))
}

// reportableError adds what only this package knows: the cause, and that the engine has no code for a cancellation.
func reportableError(err error) *Error {
	var own *Error
	if !errors.As(err, &own) {
		return &Error{Code: ErrHost, Message: err.Error()}
	}
	if own == nil {
		return nil
	}
	shown := *own
	shown.Proof = reportableProof(own.Proof)
	shown.Message += own.because()
	if own.Code == ErrCancelled {
		shown.Code = ErrHost
	}
	return &shown
}

func reportableProof(proof *Proof) *Proof {
	if proof == nil {
		return nil
	}
	shown := *proof
	shown.Issues, shown.LastError = withCause(proof.Issues, proof.Error), reportableError(proof.LastError)
	return &shown
}

func reportableApply(applied *Applied) *Applied {
	if applied == nil {
		return nil
	}
	shown := *applied
	shown.Issues, shown.LastError = withCause(applied.Issues, applied.Error), reportableError(applied.LastError)
	return &shown
}

// A report shows a proof's error by way of its issue.
func withCause(issues []Issue, err *Error) []Issue {
	issues = slices.Clone(issues)
	for i, issue := range issues {
		if err != nil && issue.Code == IssueCodeUnavailable {
			issues[i].Message += err.because()
		}
	}
	return issues
}
