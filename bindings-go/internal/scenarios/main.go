// Applies as the command does with `-o json`, for the scenarios of tests/e2e/apply: scenarios SPEC OPTIONS
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"example.com/rollproof"
	"example.com/rollproof/clientgo"
)

type duration time.Duration

func (d *duration) UnmarshalText(text []byte) (err error) {
	*(*time.Duration)(d), err = time.ParseDuration(string(text))
	return err
}

// The outer fields hide those of the same name within.
type options struct {
	rollproof.ApplyOptions
	Helm      string   `json:"helm"`
	DryRun    bool     `json:"dryRun"`
	Timeout   duration `json:"timeout"`
	FailAfter duration `json:"failAfter"`
}

func apply(ctx context.Context, engine *rollproof.Engine, spec string, given options) (result any, passed bool, err error) {
	cluster, clusterErr := clientgo.FromKubeconfig("", clientgo.Options{Helm: given.Helm})
	plan, secrets, planErr := engine.Prepare(ctx, spec, rollproof.PrepareOptions{})
	if err := errors.Join(clusterErr, planErr); err != nil {
		return nil, false, err
	}
	host := rollproof.Host{Cluster: cluster, OnProgress: func(progress rollproof.Progress) {
		line, _ := engine.Report(progress, rollproof.ReportOptions{})
		fmt.Fprint(os.Stderr, line)
	}}
	own := given.ApplyOptions
	own.Secrets, own.Timeout, own.FailAfter = secrets, time.Duration(given.Timeout), time.Duration(given.FailAfter)
	if given.DryRun {
		diff, err := engine.DryRun(ctx, host, plan, own)
		return diff, err == nil && !diff.Refused, err
	}
	applied, err := engine.Apply(ctx, host, plan, own)
	return applied, err == nil && applied.Ready, err
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP)
	defer stop()
	var given options
	decoder := json.NewDecoder(strings.NewReader(os.Args[2]))
	decoder.DisallowUnknownFields()
	engine, err := rollproof.Load(ctx, rollproof.Config{})
	if err := errors.Join(err, decoder.Decode(&given)); err != nil {
		log.Fatal(err)
	}
	result, passed, err := apply(ctx, engine, os.Args[1], given)
	var failure *rollproof.Error
	status := 0
	switch {
	case errors.Is(err, rollproof.ErrCancelled):
		status = 128 + int(syscall.SIGHUP)
	case errors.As(err, &failure):
		result, status = map[string]any{"error": failure}, 3
		if strings.HasPrefix(string(failure.Code), "invalid-") {
			status = 2
		}
	case !passed:
		status = 1
	}
	_ = json.NewEncoder(os.Stdout).Encode(result)
	os.Exit(status)
}
