package main

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/rollproof"
)

// status is the data source rollproof_status. All that it gives is stored, so it asks for no messages and no logs.
type status struct{ access *access }

type statusModel struct {
	target
	Ready     types.Bool   `tfsdk:"ready"`
	Outcome   types.String `tfsdk:"outcome"`
	Report    types.String `tfsdk:"report"`
	Resources []verdict    `tfsdk:"resources"`
}

type verdict struct {
	Key     string `tfsdk:"key"`
	State   string `tfsdk:"state"`
	Reason  string `tfsdk:"reason"`
	Message string `tfsdk:"message"`
}

func (*status) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "rollproof_status"
}

func (*status) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	fields := map[string]attr.Type{"key": types.StringType, "state": types.StringType, "reason": types.StringType, "message": types.StringType}
	attributes := map[string]schema.Attribute{
		"ready":     schema.BoolAttribute{Computed: true, Description: "Whether all is ready."},
		"outcome":   schema.StringAttribute{Computed: true, Description: "The proof's outcome, such as `ready` or `failed`."},
		"report":    schema.StringAttribute{Computed: true, Description: "The proof, as the command line prints it."},
		"resources": schema.ListAttribute{Computed: true, ElementType: types.ObjectType{AttrTypes: fields}, Description: "The verdict on each resource."},
	}
	for name, attribute := range targetAttributes() {
		attributes[name] = attribute
	}
	resp.Schema = schema.Schema{Description: "Reads the cluster once, and says whether a rollout is ready.", Attributes: attributes}
}

func (s *status) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	s.access, _ = req.ProviderData.(*access)
}

func (s *status) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var model statusModel
	if resp.Diagnostics.Append(req.Config.Get(ctx, &model)...); resp.Diagnostics.HasError() {
		return
	}
	if err := s.read(ctx, &model); err != nil {
		resp.Diagnostics.AddError("The status could not be read", explain(err))
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, model)...)
}

func (s *status) read(ctx context.Context, model *statusModel) error {
	engine, engineErr := loadEngine()
	host, hostErr := s.access.host(ctx)
	requestTimeout, timeoutErr := duration("request_timeout", model.RequestTimeout)
	if err := errors.Join(engineErr, hostErr, timeoutErr); err != nil {
		return err
	}
	expectation, err := model.expectation(ctx, engine, types.StringNull(), types.StringNull())
	if err != nil {
		return err
	}
	options := rollproof.StatusOptions{RequestTimeout: requestTimeout, HelmDriver: rollproof.HelmDriver(model.HelmDriver.ValueString())}
	proof, err := engine.Status(ctx, host, expectation, options)
	if err != nil {
		return err
	}
	// A cluster that could not be read says nothing of the rollout.
	if proof.Error != nil {
		return proof.Error
	}
	report, err := engine.Report(proof, rollproof.ReportOptions{})
	model.Ready, model.Outcome = types.BoolValue(proof.Ready), types.StringValue(string(proof.Outcome))
	model.Report, model.Resources = types.StringValue(report), []verdict{}
	for _, it := range proof.Resources {
		model.Resources = append(model.Resources, verdict{it.Key, string(it.State), it.Reason, it.Message})
	}
	return err
}
