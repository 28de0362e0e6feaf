package rollproof

import "context"

// GateRead reads the cluster once, and gives the options' Attributes with a fresh Ready.
func (e *Engine) GateRead(ctx context.Context, host Host, target Target, options GateOptions) (*GateReading, error) {
	return run[GateReading](ctx, e, host, "gateRead", argumentsOf(options, documents{"target": target}))
}

// GateDiff reads the cluster once, and says whether the gate must wait again.
func (e *Engine) GateDiff(ctx context.Context, host Host, target Target, options GateOptions) (*ResourceDiff, error) {
	return run[ResourceDiff](ctx, e, host, "gateDiff", argumentsOf(options, documents{"target": target}))
}

// GateReconcile waits. Any outcome but ready is an error, which has the Proof.
func (e *Engine) GateReconcile(ctx context.Context, host Host, target Target, options GateOptions) (*GateResult, error) {
	return run[GateResult](ctx, e, host, "gateReconcile", argumentsOf(options, documents{"target": target}))
}

// GateDelete does nothing, since a gate creates nothing in the cluster.
func (e *Engine) GateDelete(ctx context.Context, host Host, target Target, options GateOptions) (*Deletion, error) {
	return run[Deletion](ctx, e, host, "gateDelete", argumentsOf(options, documents{"target": target}))
}

// AppConfigRead gives the present state of the deployment in Attributes, or finds it by Inputs.
func (e *Engine) AppConfigRead(ctx context.Context, host Host, options AppConfigOptions) (*AppConfigReading, error) {
	return run[AppConfigReading](ctx, e, host, "appConfigRead", argumentsOf(options, nil))
}

// AppConfigDiff says whether Inputs must be deployed.
func (e *Engine) AppConfigDiff(ctx context.Context, host Host, options AppConfigOptions) (*ResourceDiff, error) {
	return run[ResourceDiff](ctx, e, host, "appConfigDiff", argumentsOf(options, nil))
}

// AppConfigReconcile deploys Inputs once, and waits until that is complete. An error may have Attributes to store.
func (e *Engine) AppConfigReconcile(ctx context.Context, host Host, options AppConfigOptions) (*AppConfigResult, error) {
	return run[AppConfigResult](ctx, e, host, "appConfigReconcile", argumentsOf(options, nil))
}

// AppConfigDelete stops the deployment in Attributes, if it is still in progress.
func (e *Engine) AppConfigDelete(ctx context.Context, host Host, options AppConfigOptions) (*Deletion, error) {
	return run[Deletion](ctx, e, host, "appConfigDelete", argumentsOf(options, nil))
}
