package main

import (
	"cmp"
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/rollproof"
)

type gateModel struct {
	target
	Plan           types.String       `tfsdk:"plan_wo"`
	Manifest       types.String       `tfsdk:"manifest_wo"`
	Triggers       map[string]*string `tfsdk:"triggers"`
	SecretTriggers map[string]*string `tfsdk:"triggers_wo"`
	Timeout        types.String       `tfsdk:"timeout"`
	FailAfter      types.String       `tfsdk:"fail_after"`
	StableFor      types.String       `tfsdk:"stable_for"`
	Interval       types.String       `tfsdk:"interval"`
	Messages       types.Bool         `tfsdk:"messages"`
	Logs           types.Bool         `tfsdk:"logs"`

	ID                 types.String `tfsdk:"id"`
	Ready              types.Bool   `tfsdk:"ready"`
	ObservedClusterUID types.String `tfsdk:"observed_cluster_uid"`
}

func (*gate) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	writeOnly := func(about string) schema.Attribute {
		attribute := text(about)
		attribute.WriteOnly, attribute.Sensitive = true, true
		return attribute
	}
	attributes := targetAttributes()
	maps.Copy(attributes, map[string]schema.Attribute{
		"plan_wo":     writeOnly("A plan of rollproof's, as JSON, in place of `targets`."),
		"manifest_wo": writeOnly("Kubernetes objects that must all be ready, as in a file for `kubectl apply`."),
		"triggers": schema.MapAttribute{
			Optional: true, ElementType: types.StringType, Description: "Values whose change makes the gate wait again.",
		},
		"triggers_wo": schema.MapAttribute{
			Optional: true, WriteOnly: true, Sensitive: true, ElementType: types.StringType,
			Description: "More triggers, of which only a hash is stored.",
		},
		"timeout":    text("How long to wait in all. The default is `10m`."),
		"fail_after": text("Give up once a resource has been degraded for this long."),
		"stable_for": text("Everything must stay ready for this long."),
		"interval":   text("The longest pause between two polls. Unset, it is `2s`, or `10s` while a workload's version is checked instead."),
		"messages":   flag("Show the cluster's own messages in a failure. They may hold anything."),
		"logs":       flag("Show the last lines of a failing container's log in a failure. They may hold anything."),

		"id":    schema.StringAttribute{Computed: true, Description: "A hash of what the gate last passed with."},
		"ready": schema.BoolAttribute{Computed: true, Description: "Whether the gate has passed, and all was ready at the last read."},
		"observed_cluster_uid": schema.StringAttribute{
			Computed: true, Description: "The uid of `kube-system` in the cluster where the gate last passed.",
		},
	})
	resp.Schema = schema.Schema{Description: "Waits until a rollout is ready, and fails with the cause if it is not.", Attributes: attributes}
}

func (m gateModel) options() (rollproof.GateOptions, error) {
	timeout, timeoutErr := duration("timeout", m.Timeout)
	failAfter, failAfterErr := duration("fail_after", m.FailAfter)
	stableFor, stableForErr := duration("stable_for", m.StableFor)
	interval, intervalErr := duration("interval", m.Interval)
	requestTimeout, requestTimeoutErr := duration("request_timeout", m.RequestTimeout)
	return rollproof.GateOptions{
		Triggers:       []any{m.Triggers, m.SecretTriggers},
		Timeout:        timeout,
		FailAfter:      failAfter,
		StableFor:      stableFor,
		Interval:       interval,
		RequestTimeout: requestTimeout,
		HelmDriver:     rollproof.HelmDriver(m.HelmDriver.ValueString()),
		Messages:       m.Messages.ValueBool(),
		Logs:           m.Logs.ValueBool(),
	}, cmp.Or(timeoutErr, failAfterErr, stableForErr, intervalErr, requestTimeoutErr)
}
