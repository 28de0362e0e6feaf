package rollproof

import "context"

// Status reads the cluster once. A cluster that cannot be read is no error: test the proof's Ready.
func (e *Engine) Status(ctx context.Context, host Host, target Target, options StatusOptions) (*Proof, error) {
	return run[Proof](ctx, e, host, "status", argumentsOf(options, documents{"target": target}))
}

// Wait polls until the target is ready, cannot become so, or the options' Timeout is up. None of those is an error:
// test the proof's Ready.
//
// If the context ends first, the error is [ErrCancelled], and comes with the proof of the last poll if there was one.
func (e *Engine) Wait(ctx context.Context, host Host, target Target, options WaitOptions) (*Proof, error) {
	return orLatest(run[Proof](ctx, e, host, "wait", argumentsOf(options, documents{"target": target})))
}

// Resume goes on with a wait that any host saved, with its options and under its original deadline.
func (e *Engine) Resume(ctx context.Context, host Host, checkpoint string) (*Proof, error) {
	return orLatest(run[Proof](ctx, e, host, "resume", argumentsOf(struct{}{}, documents{"checkpoint": checkpoint})))
}

func orLatest(proof *Proof, err error) (*Proof, error) {
	if failure, ok := err.(*Error); ok {
		return failure.Proof, err
	}
	return proof, err
}

// Apply installs or upgrades what differs from a plan, and gives a proof with what ran. Test its Ready.
//
// When the context ends, nothing more starts, and Helm gets SIGTERM and is waited for. The result is then Cancelled,
// and comes with the error [ErrCancelled]. Any other error that comes halfway has Actions and NotStarted.
func (e *Engine) Apply(ctx context.Context, host Host, plan Document, options ApplyOptions) (*Applied, error) {
	applied, err := run[Applied](ctx, e, host, "apply", argumentsOf(options, documents{"plan": plan}))
	if err != nil || !applied.Cancelled {
		return applied, err
	}
	stopped := cancelled(ctx)
	stopped.Actions, stopped.NotStarted = applied.Actions, applied.NotStarted
	return applied, stopped
}

// DryRun has Helm and the API server check what Apply would do, and changes nothing. Test Refused and Blocked.
func (e *Engine) DryRun(ctx context.Context, host Host, plan Document, options ApplyOptions) (*Diff, error) {
	return run[Diff](ctx, e, host, "dryRun", argumentsOf(options, documents{"plan": plan}))
}

// Diff says what a plan would change in the cluster, as waves of actions.
func (e *Engine) Diff(ctx context.Context, host Host, plan Document, options DiffOptions) (*Diff, error) {
	return run[Diff](ctx, e, host, "diff", argumentsOf(options, documents{"plan": plan}))
}

// Drift says what was edited since it was applied. It names paths, managers and times, and never a value.
func (e *Engine) Drift(ctx context.Context, host Host, target Target, options DriftOptions) (*Drift, error) {
	return run[Drift](ctx, e, host, "drift", argumentsOf(options, documents{"target": target}))
}

// Releases lists Helm's releases, with their stamps. With no Namespace in the options, it lists those of all.
func (e *Engine) Releases(ctx context.Context, host Host, options ReleasesOptions) (*Releases, error) {
	return run[Releases](ctx, e, host, "releases", argumentsOf(options, nil))
}

// Snapshot saves what one poll reads, without any secrets. [Engine.Evaluate] replays it.
func (e *Engine) Snapshot(ctx context.Context, host Host, target Target, options SnapshotOptions) (*Snapshot, error) {
	return run[Snapshot](ctx, e, host, "snapshot", argumentsOf(options, documents{"target": target}))
}

// InitSpec writes a first spec from the cluster's releases.
func (e *Engine) InitSpec(ctx context.Context, host Host, options InitSpecOptions) (*InitResult, error) {
	return run[InitResult](ctx, e, host, "initSpec", argumentsOf(options, nil))
}
