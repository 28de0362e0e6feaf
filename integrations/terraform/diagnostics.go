package main

import (
	"errors"
	"strings"

	"example.com/rollproof"
)

func invalid(argument, message, help string) error {
	return &rollproof.Error{Code: rollproof.ErrInvalidInput, Path: argument, Message: message, Help: help}
}

// explain gives the engine's report of an error, as the detail of a diagnostic.
func explain(err error) string {
	engine, loadErr := loadEngine()
	if loadErr != nil {
		return err.Error()
	}
	var shown rollproof.Document = err
	// The message would only repeat the proof, which says how the wait ended unless it was cancelled.
	var failure *rollproof.Error
	if errors.As(err, &failure) && failure.Proof != nil && failure.Code != rollproof.ErrCancelled {
		shown = failure.Proof
	}
	report, reportErr := engine.Report(shown, rollproof.ReportOptions{})
	if reportErr != nil {
		return err.Error()
	}
	// Terraform wraps any line that does not start with a space, which would break the tree.
	return " " + strings.ReplaceAll(strings.TrimSuffix(report, "\n"), "\n", "\n ")
}
