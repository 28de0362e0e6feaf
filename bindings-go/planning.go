package rollproof

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"example.com/rollproof/internal/disk"
)

// PlanFromDisk plans the spec in a file, and reads the values files and charts that it names. The options' Files
// take the place of those on disk.
func (e *Engine) PlanFromDisk(ctx context.Context, path string, options PlanOptions) (*Plan, error) {
	spec, err := disk.Read(path)
	if err != nil {
		return nil, unreadable(err)
	}
	return e.planIn(ctx, filepath.Dir(path), spec, options)
}

// PrepareOptions has the default for each field that is zero.
type PrepareOptions struct {
	// Environment is the entry of `spec.environments`. A spec that has any needs one.
	Environment string
	// ExecutionID names this run in the stamps. The default is a fresh one.
	ExecutionID string
	// Command and CommandTimeout are as for [Engine.ReadSecrets].
	Command        SecretCommand
	CommandTimeout time.Duration
}

// Prepare gives what [Engine.Apply] needs, from the file of a spec or of a saved plan: the plan, and its secret values.
func (e *Engine) Prepare(ctx context.Context, path string, options PrepareOptions) (*Plan, SecretContents, error) {
	text, err := disk.Read(path)
	if err != nil {
		return nil, SecretContents{}, unreadable(err)
	}
	planning := PlanOptions{Environment: options.Environment, ExecutionID: options.ExecutionID}
	isPlan, err := call[bool](ctx, e, "_isPlan", argumentsOf(planning, documents{"input": text}))
	if err != nil {
		return nil, SecretContents{}, err
	}
	sources := SecretSourcesOptions{CommandTimeout: options.CommandTimeout}
	if !isPlan {
		sources.Environment, sources.SpecDir = options.Environment, filepath.Dir(path)
	}
	if planning.Secrets, err = e.ReadSecrets(ctx, text, options.Command, sources); err != nil {
		return nil, SecretContents{}, err
	}
	var plan *Plan
	if !isPlan {
		planning.ExecutionID = cmp.Or(planning.ExecutionID, freshExecutionID())
		plan, err = e.planIn(ctx, filepath.Dir(path), text, planning)
	} else if json.Unmarshal(text, &plan) != nil {
		// The engine has just read this plan, so only its encoding can be at fault.
		err = &Error{Code: ErrInvalidInput, Message: "a saved plan must be in UTF-8, with no byte order mark"}
	}
	return plan, planning.Secrets, err
}

// It sorts by time, and is a valid label value.
func freshExecutionID() string {
	return fmt.Sprintf("%d-%s", time.Now().Unix(), strings.ToLower(rand.Text()[:8]))
}

// walk is what the engine wants to know next of the files on disk.
type walk struct {
	Inspect, Read []string
	Done          bool
}

func (e *Engine) planIn(ctx context.Context, folder string, spec []byte, options PlanOptions) (*Plan, error) {
	inputs, err := e.PlanInputs(ctx, spec, PlanInputsOptions{Environment: options.Environment})
	if err != nil {
		return nil, err
	}
	files, found := map[string]FileContent{}, map[string]json.RawMessage{}
	maps.Copy(files, options.Files)
	options.Files, options.SpecDir = files, cmp.Or(options.SpecDir, folder)
	for next := (walk{}); !next.Done; {
		state := map[string]any{"inputs": inputs, "found": found}
		if next, err = call[walk](ctx, e, "_walk", argumentsOf(options, documents{"state": state})); err != nil {
			return nil, err
		}
		for _, name := range next.Inspect {
			if found[name], err = disk.Inspect(disk.From(folder, name)); err != nil {
				return nil, unreadable(err)
			}
		}
		for _, name := range next.Read {
			if files[name], err = disk.Read(disk.From(folder, name)); err != nil {
				return nil, unreadable(err)
			}
		}
	}
	return e.Plan(ctx, spec, options)
}

func unreadable(err error) error {
	code := ErrMissingFile
	if errors.Is(err, disk.ErrTooLarge) {
		code = ErrLimitExceeded
	}
	return &Error{Code: code, Message: "cannot read a file: " + err.Error(), cause: err}
}
