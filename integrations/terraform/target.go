package main

import (
	"context"
	"encoding/json"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/rollproof"
)

// target is what the gate and the status both take: what must be ready, and how to read it.
type target struct {
	Targets        []types.String `tfsdk:"targets"`
	Expectation    types.String   `tfsdk:"expectation"`
	Namespace      types.String   `tfsdk:"namespace"`
	ClusterUID     types.String   `tfsdk:"cluster_uid"`
	Rules          types.String   `tfsdk:"rules"`
	HelmDriver     types.String   `tfsdk:"helm_driver"`
	RequestTimeout types.String   `tfsdk:"request_timeout"`
	Allow          []types.String `tfsdk:"allow"`
	Checks         []*check       `tfsdk:"checks"`
	Overrides      []*override    `tfsdk:"overrides"`
}

// check and override become the engine's types by way of JSON, in which a field's case does not matter.
type check struct {
	Kind                  string  `tfsdk:"kind"`
	Name                  string  `tfsdk:"name"`
	Namespace             *string `tfsdk:"namespace"`
	APIVersion            *string `tfsdk:"api_version"`
	UID                   *string `tfsdk:"uid"`
	ArtifactIdentity      *string `tfsdk:"artifact_identity"`
	RolloutIdentity       *string `tfsdk:"rollout_identity"`
	ControllerRevision    *string `tfsdk:"controller_revision"`
	Condition             *string `tfsdk:"condition"`
	Require               *string `tfsdk:"require"`
	ServiceName           *string `tfsdk:"service_name"`
	MinGeneration         *int64  `tfsdk:"min_generation"`
	MinReady              *int64  `tfsdk:"min_ready"`
	Replicas              *int64  `tfsdk:"replicas"`
	SuccessfulCompletions *int64  `tfsdk:"successful_completions"`
}

type override struct {
	Kind           string  `tfsdk:"kind"`
	Name           string  `tfsdk:"name"`
	Namespace      *string `tfsdk:"namespace"`
	Timeout        *string `tfsdk:"timeout"`
	Skip           *bool   `tfsdk:"skip"`
	AllowSuspended *bool   `tfsdk:"allow_suspended"`
	IgnoreImages   *bool   `tfsdk:"ignore_images"`
}

// expectation merges the arguments with the gate's plan and manifest, and holds none of the values of those.
func (t target) expectation(ctx context.Context, engine *rollproof.Engine, plan, manifest types.String) (*rollproof.Expectation, error) {
	var given rollproof.Target
	for _, one := range []rollproof.Target{names(t.Targets), document(t.Expectation), document(plan)} {
		if one != nil && given != nil {
			return nil, invalid("targets", "give only one of `targets`, `expectation` and `plan_wo`", "")
		} else if one != nil {
			given = one
		}
	}
	options := rollproof.ExpectationOptions{
		Manifest:   document(manifest),
		Rules:      document(t.Rules),
		Namespace:  t.Namespace.ValueString(),
		ClusterUID: t.ClusterUID.ValueString(),
	}
	lists, err := json.Marshal(map[string]any{"checks": t.Checks, "overrides": t.Overrides, "allow": texts(t.Allow)})
	if err == nil {
		err = json.Unmarshal(lists, &options)
	}
	if err != nil {
		return nil, err
	}
	return engine.Expectation(ctx, given, options)
}

func names(targets []types.String) rollproof.Target {
	if len(targets) == 0 {
		return nil
	}
	return texts(targets)
}

func document(text types.String) rollproof.Document {
	if text.IsNull() {
		return nil
	}
	return text.ValueString()
}

// duration is zero, which means the default, only for an argument that is not set.
func duration(name string, text types.String) (time.Duration, error) {
	parsed, err := time.ParseDuration(text.ValueString())
	if !text.IsNull() && (err != nil || parsed <= 0 || parsed%time.Second != 0) {
		return 0, invalid(name, "expected whole seconds, and more than zero, such as `90s` or `1h30m`", "")
	}
	return parsed, nil
}
