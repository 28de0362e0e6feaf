package rollproof

import "context"

// Health gives a verdict for each object of the input, in order. The other objects supply its causes.
func (e *Engine) Health(ctx context.Context, input Document, options HealthOptions) (*Health, error) {
	return call[*Health](ctx, e, "health", argumentsOf(options, documents{"input": input}))
}

// Evaluate proves a target against objects that you have already read, or against a snapshot.
func (e *Engine) Evaluate(ctx context.Context, target Target, observation Document, options EvaluateOptions) (*Proof, error) {
	return call[*Proof](ctx, e, "evaluate", argumentsOf(options, documents{"target": target, "observation": observation}))
}

// Expectation says what must be true of a target. Unlike a plan it holds no values, so it is safe to store.
func (e *Engine) Expectation(ctx context.Context, target Target, options ExpectationOptions) (*Expectation, error) {
	return call[*Expectation](ctx, e, "expectation", argumentsOf(options, documents{"target": target}))
}

// Plan checks a spec, and compiles it to Helm values and hashes. It reads no file: pass what [Engine.PlanInputs] asks
// for as Files, or use [Engine.PlanFromDisk].
func (e *Engine) Plan(ctx context.Context, spec Document, options PlanOptions) (*Plan, error) {
	return call[*Plan](ctx, e, "plan", argumentsOf(options, documents{"spec": spec}))
}

// PlanInputs lists the values files and local charts that a spec names.
func (e *Engine) PlanInputs(ctx context.Context, spec Document, options PlanInputsOptions) ([]PlanInput, error) {
	return call[[]PlanInput](ctx, e, "planInputs", argumentsOf(options, documents{"spec": spec}))
}

// PlanFiles gives the files that a plan's HelmArgs name, to write into its OutDir.
func (e *Engine) PlanFiles(ctx context.Context, plan Document) ([]PlanFile, error) {
	return call[[]PlanFile](ctx, e, "planFiles", argumentsOf(struct{}{}, documents{"plan": plan}))
}

// HelmCommand gives Helm's arguments and standard input, for one release of a plan or one action of a diff.
func (e *Engine) HelmCommand(ctx context.Context, plan Document, options HelmCommandOptions) (*HelmCommand, error) {
	return call[*HelmCommand](ctx, e, "helmCommand", argumentsOf(options, documents{"plan": plan}))
}

// WaveExpectation says what to wait for once a wave of a diff has been carried out.
func (e *Engine) WaveExpectation(ctx context.Context, plan Document, options WaveExpectationOptions) (*Expectation, error) {
	return call[*Expectation](ctx, e, "waveExpectation", argumentsOf(options, documents{"plan": plan}))
}

// DiffOffline is [Engine.Diff] against an Earlier plan, or against Installed records.
func (e *Engine) DiffOffline(ctx context.Context, plan Document, options DiffOfflineOptions) (*Diff, error) {
	return call[*Diff](ctx, e, "diff", argumentsOf(options, documents{"plan": plan}))
}

// DriftOffline is [Engine.Drift] on objects that you have already read.
func (e *Engine) DriftOffline(ctx context.Context, target Target, observation Document, options DriftOfflineOptions) (*Drift, error) {
	return call[*Drift](ctx, e, "drift", argumentsOf(options, documents{"target": target, "observation": observation}))
}

// ReleasesOffline is [Engine.Releases] on records that you have already read.
func (e *Engine) ReleasesOffline(ctx context.Context, input Document, options ReleasesOfflineOptions) (*Releases, error) {
	return call[*Releases](ctx, e, "releases", argumentsOf(options, documents{"input": input}))
}

// SnapshotOffline is [Engine.Snapshot] of objects that you have already read.
func (e *Engine) SnapshotOffline(ctx context.Context, target Target, observation Document, options SnapshotOfflineOptions) (*Snapshot, error) {
	return call[*Snapshot](ctx, e, "snapshot", argumentsOf(options, documents{"target": target, "observation": observation}))
}

// InitSpecOffline writes a first spec from a Profile, or from Installed records. It looks for no charts on disk.
func (e *Engine) InitSpecOffline(ctx context.Context, options InitSpecOfflineOptions) (*InitResult, error) {
	return call[*InitResult](ctx, e, "initSpec", argumentsOf(options, nil))
}

// Schema gives the JSON Schema of a spec, and its hash.
func (e *Engine) Schema(ctx context.Context) (*SpecSchema, error) {
	return call[*SpecSchema](ctx, e, "schema", arguments{})
}

// Rules lists the built-in health rules, and the kinds that each covers.
func (e *Engine) Rules(ctx context.Context) (*RuleCatalog, error) {
	return call[*RuleCatalog](ctx, e, "rules", arguments{})
}
