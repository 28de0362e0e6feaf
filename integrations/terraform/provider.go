package main

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/rollproof"
)

// Terraform starts the provider several times in one command, and most of those need no engine.
var loadEngine = sync.OnceValues(func() (*rollproof.Engine, error) {
	return rollproof.Load(context.Background(), rollproof.Config{})
})

type rollproofProvider struct{}

func (rollproofProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "rollproof"
}

func (rollproofProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	text := func(about string) schema.Attribute { return schema.StringAttribute{Optional: true, Description: about} }
	secret := func(about string) schema.Attribute {
		return schema.StringAttribute{Optional: true, Sensitive: true, Description: about}
	}
	resp.Schema = schema.Schema{
		Description: "Reaches a cluster with the arguments and the KUBE_* variables of the kubernetes provider.",
		Attributes: map[string]schema.Attribute{
			"config_path":              text("A kubeconfig."),
			"config_paths":             schema.ListAttribute{Optional: true, ElementType: types.StringType, Description: "Kubeconfigs to merge."},
			"config_context":           text("The kubeconfig's context, if not the current one."),
			"config_context_cluster":   text("The kubeconfig's cluster, if not the context's."),
			"config_context_auth_info": text("The kubeconfig's user, if not the context's."),
			"host":                     text("The API server's URL."),
			"cluster_ca_certificate":   text("The authority of the server's certificate, as PEM."),
			"tls_server_name":          text("The name in the server's certificate, if not the host's."),
			"insecure":                 schema.BoolAttribute{Optional: true, Description: "Do not verify the server's certificate."},
			"proxy_url":                secret("A proxy for all requests."),
			"client_certificate":       text("The client's certificate, as PEM."),
			"client_key":               secret("The client's key, as PEM."),
			"token":                    secret("A bearer token."),
			"username":                 text("A user for basic authentication."),
			"password":                 secret("That user's password."),
		},
		Blocks: map[string]schema.Block{"exec": schema.ListNestedBlock{
			Description: "A credential plugin.",
			NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"api_version": schema.StringAttribute{Required: true},
				"command":     schema.StringAttribute{Required: true},
				"args":        schema.ListAttribute{Optional: true, ElementType: types.StringType},
				"env":         schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
			}},
		}},
	}
}

// Configure opens nothing, since a kubeconfig may be written later in the same apply.
func (rollproofProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	// With half its arguments, it could reach another cluster than the one that is being made.
	if !req.Config.Raw.IsFullyKnown() {
		return
	}
	given := &access{}
	resp.Diagnostics.Append(req.Config.Get(ctx, given)...)
	resp.ResourceData, resp.DataSourceData = given, given
}

func (rollproofProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return &gate{} }}
}

func (rollproofProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return &status{} }}
}
