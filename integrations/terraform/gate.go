package main

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/rollproof"
)

// gate is the resource rollproof_gate.
type gate struct{ access *access }

// passed is the private state of a gate whose last wait ended well. A refresh gets no write-only argument, so this
// has the expectation too.
type passed struct {
	Attributes  *rollproof.GateAttributes `json:"attributes"`
	Expectation *rollproof.Expectation    `json:"expectation"`
}

const passedKey = "passed"

type privateState interface {
	GetKey(context.Context, string) ([]byte, diag.Diagnostics)
	SetKey(context.Context, string, []byte) diag.Diagnostics
}

// What cannot be read counts as never passed, which only makes the gate wait again.
func loadPassed(ctx context.Context, private privateState) (last passed) {
	if text, _ := private.GetKey(ctx, passedKey); json.Unmarshal(text, &last) != nil {
		return passed{}
	}
	return last
}

func (*gate) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "rollproof_gate"
}

func (g *gate) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	g.access, _ = req.ProviderData.(*access)
}

func (g *gate) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var model gateModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &model)...); resp.Diagnostics.HasError() {
		return
	}
	isReady, err := g.read(ctx, model, loadPassed(ctx, req.Private))
	if errors.Is(err, rollproof.ErrCancelled) {
		resp.Diagnostics.AddError("The gate was not read", explain(err))
	} else if err != nil {
		// An error would keep a gate from being destroyed, or corrected, once its cluster is gone.
		resp.Diagnostics.AddWarning("The gate could not be read, and counts as not ready", explain(err))
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("ready"), isReady)...)
}

func (g *gate) read(ctx context.Context, model gateModel, last passed) (isReady bool, err error) {
	if g.access == nil || last.Attributes == nil {
		return false, nil
	}
	engine, engineErr := loadEngine()
	host, hostErr := g.access.host(ctx)
	options, optionsErr := model.options()
	if err := errors.Join(engineErr, hostErr, optionsErr); err != nil {
		return false, err
	}
	options.Attributes = last.Attributes
	reading, err := engine.GateRead(ctx, host, last.Expectation, options)
	return err == nil && reading.Attributes != nil && reading.Attributes.Ready, err
}

// ModifyPlan plans an update whenever the gate must wait again.
//
// Terraform plans once more during the apply, and fails if the action has changed, or a known value. So a change of
// cluster is an update too, and no update is planned with a known result.
func (g *gate) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	if req.Config.Raw.IsFullyKnown() && g.isCurrent(ctx, req, &resp.Diagnostics) && req.Plan.Raw.Equal(req.State.Raw) {
		return
	}
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("id"), types.StringUnknown())...)
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("ready"), types.BoolUnknown())...)
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("observed_cluster_uid"), types.StringUnknown())...)
}

func (g *gate) isCurrent(ctx context.Context, req resource.ModifyPlanRequest, diagnostics *diag.Diagnostics) bool {
	wanted := readWanted(ctx, req.Config, diagnostics)
	if diagnostics.HasError() {
		return false
	}
	diff, err := g.diff(ctx, wanted, loadPassed(ctx, req.Private).Attributes)
	if err != nil {
		diagnostics.AddError("The gate cannot be planned", explain(err))
		return false
	}
	// The plan itself shows why for every other reason.
	if diff.Reason == "NotReady" || diff.Reason == "Unobserved" || diff.Reason == "ClusterChanged" {
		diagnostics.AddWarning("The gate will wait again", diff.Message)
	}
	if diff.Action != rollproof.ResourceActionNoop {
		return false
	}
	// A refresh may have stored that it was not ready, and a plan with no change would leave that in the state.
	var wasReady types.Bool
	diagnostics.Append(req.State.GetAttribute(ctx, path.Root("ready"), &wasReady)...)
	return wasReady.ValueBool()
}

func (g *gate) diff(ctx context.Context, w wanted, attributes *rollproof.GateAttributes) (*rollproof.ResourceDiff, error) {
	// The cluster may not exist yet. With no attributes, the engine only checks the arguments.
	if attributes == nil || g.access == nil {
		w.options.Context = w.expectation.Context
		return w.engine.GateDiff(ctx, rollproof.Host{}, w.expectation, w.options)
	}
	host, err := g.access.host(ctx)
	if err != nil {
		return nil, err
	}
	w.options.Attributes = attributes
	return w.engine.GateDiff(ctx, host, w.expectation, w.options)
}

// A failed create stores nothing.
func (g *gate) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	g.reconcile(ctx, req.Config, req.Plan, &resp.State, resp.Private, &resp.Diagnostics)
}

// A failed update keeps the earlier arguments, and forgets that they ever passed.
func (g *gate) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("ready"), false)...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, passedKey, []byte("{}"))...)
	g.reconcile(ctx, req.Config, req.Plan, &resp.State, resp.Private, &resp.Diagnostics)
}

func (g *gate) reconcile(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, state *tfsdk.State, private privateState, diagnostics *diag.Diagnostics) {
	wanted := readWanted(ctx, config, diagnostics)
	if diagnostics.HasError() {
		return
	}
	var result *rollproof.GateResult
	host, err := g.access.host(ctx)
	if err == nil {
		result, err = wanted.engine.GateReconcile(ctx, host, wanted.expectation, wanted.options)
	}
	if err != nil {
		diagnostics.AddError("The gate did not pass", explain(err))
		return
	}
	saved, _ := json.Marshal(passed{&result.Attributes, wanted.expectation}) // Both came from JSON.
	diagnostics.Append(private.SetKey(ctx, passedKey, saved)...)
	state.Raw = plan.Raw
	diagnostics.Append(state.SetAttribute(ctx, path.Root("id"), result.Attributes.Hash)...)
	diagnostics.Append(state.SetAttribute(ctx, path.Root("ready"), result.Attributes.Ready)...)
	diagnostics.Append(state.SetAttribute(ctx, path.Root("observed_cluster_uid"), result.Attributes.ClusterUID)...)
	for _, warning := range result.Proof.Warnings {
		diagnostics.AddWarning("The gate passed with a warning", warning.Message+"\n\n"+warning.Remediation)
	}
}

// A gate creates nothing in the cluster.
func (*gate) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

// wanted is a gate's configuration, in the engine's terms.
type wanted struct {
	engine      *rollproof.Engine
	expectation *rollproof.Expectation
	options     rollproof.GateOptions
}

func readWanted(ctx context.Context, config tfsdk.Config, diagnostics *diag.Diagnostics) (w wanted) {
	var model gateModel
	if diagnostics.Append(config.Get(ctx, &model)...); diagnostics.HasError() {
		return w
	}
	var err error
	if w.engine, err = loadEngine(); err == nil {
		w.expectation, err = model.expectation(ctx, w.engine, model.Plan, model.Manifest)
	}
	if err == nil {
		w.options, err = model.options()
	}
	if err != nil {
		diagnostics.AddError("The gate's arguments cannot be used", explain(err))
	}
	return w
}
