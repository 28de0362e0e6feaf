package main

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // A kubeconfig may name this provider.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/homedir"

	"example.com/rollproof"
	"example.com/rollproof/clientgo"
)

// access is the provider's configuration. It is nil while some of that is unknown.
type access struct {
	ConfigPath        types.String   `tfsdk:"config_path"`
	ConfigPaths       []types.String `tfsdk:"config_paths"`
	Context           types.String   `tfsdk:"config_context"`
	ContextCluster    types.String   `tfsdk:"config_context_cluster"`
	ContextAuthInfo   types.String   `tfsdk:"config_context_auth_info"`
	Host              types.String   `tfsdk:"host"`
	Authority         types.String   `tfsdk:"cluster_ca_certificate"`
	TLSServerName     types.String   `tfsdk:"tls_server_name"`
	Insecure          types.Bool     `tfsdk:"insecure"`
	ProxyURL          types.String   `tfsdk:"proxy_url"`
	ClientCertificate types.String   `tfsdk:"client_certificate"`
	ClientKey         types.String   `tfsdk:"client_key"`
	Token             types.String   `tfsdk:"token"`
	Username          types.String   `tfsdk:"username"`
	Password          types.String   `tfsdk:"password"`
	Exec              []execBlock    `tfsdk:"exec"`
}

// execBlock is a credential plugin.
type execBlock struct {
	APIVersion string                  `tfsdk:"api_version"`
	Command    string                  `tfsdk:"command"`
	Args       []types.String          `tfsdk:"args"`
	Env        map[string]types.String `tfsdk:"env"`
}

// host reaches the cluster, and writes progress to Terraform's log.
func (a *access) host(ctx context.Context) (rollproof.Host, error) {
	cluster, err := a.cluster()
	// The kubernetes and helm providers do not use the context's namespace either.
	cluster.Namespace = ""
	return rollproof.Host{Cluster: cluster, OnProgress: func(progress rollproof.Progress) {
		tflog.Info(ctx, progress.Message, map[string]any{"resource": progress.Resource, "reason": progress.Reason})
	}}, err
}

func (a *access) cluster() (rollproof.Cluster, error) {
	if a == nil {
		return rollproof.Cluster{}, invalid("provider", "the provider's configuration is not known until the apply",
			"add `depends_on` for what the configuration comes from, so that this is read after it")
	}
	if len(a.Exec) > 1 {
		return rollproof.Cluster{}, invalid("exec", "the provider has more than one `exec` block", "")
	}
	rules, overrides := &clientcmd.ClientConfigLoadingRules{Precedence: a.paths()}, a.overrides()
	if len(rules.Precedence) == 0 && overrides.ClusterInfo.Server == "" {
		return a.inCluster()
	}
	// client-go's own loader would skip a file that is absent, and in a pod go on to that pod's cluster.
	for _, path := range rules.Precedence {
		if _, err := os.Stat(path); err != nil {
			return rollproof.Cluster{}, invalid("config_path", "the kubeconfig cannot be read: "+err.Error(), "")
		}
	}
	merged, err := rules.Load()
	if err != nil {
		// The parser's own error could quote the file.
		return rollproof.Cluster{}, invalid("config_path", "the kubeconfig is not valid", "check it with `kubectl config view`")
	}
	loader := clientcmd.NewNonInteractiveClientConfig(*merged, overrides.CurrentContext, overrides, rules)
	return clientgo.FromLoader(loader, clientgo.Options{Context: overrides.CurrentContext})
}

// inCluster uses the service account of the pod that Terraform runs in.
func (a *access) inCluster() (rollproof.Cluster, error) {
	const help = "set `config_path` or `host`, or KUBE_CONFIG_PATH; like the kubernetes provider, it does not read KUBECONFIG"
	// A context, a credential or a `host` that came out empty was meant for another cluster than the pod's.
	if !a.Host.IsNull() || !a.ConfigPath.IsNull() || a.ConfigPaths != nil || !reflect.ValueOf(*a.overrides()).IsZero() {
		return rollproof.Cluster{}, invalid("provider", "the provider has arguments or KUBE_* variables, but none names a cluster", help)
	}
	config, err := rest.InClusterConfig()
	if err != nil {
		return rollproof.Cluster{}, invalid("provider", "the provider names no cluster", help)
	}
	return clientgo.FromConfig(config, clientgo.Options{})
}

func (a *access) paths() (paths []string) {
	paths = texts(append([]types.String{a.ConfigPath}, a.ConfigPaths...))
	if a.ConfigPath.IsNull() && a.ConfigPaths == nil {
		paths = append(filepath.SplitList(os.Getenv("KUBE_CONFIG_PATH")), filepath.SplitList(os.Getenv("KUBE_CONFIG_PATHS"))...)
	}
	for i, path := range paths {
		if below, isInHome := strings.CutPrefix(path, "~/"); isInHome {
			paths[i] = filepath.Join(homedir.HomeDir(), below)
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

func (a *access) overrides() *clientcmd.ConfigOverrides {
	server := orEnv(a.Host, "KUBE_HOST")
	// client-go would take it for http, and then send no credentials.
	if server != "" && !strings.Contains(server, "://") {
		server = "https://" + server
	}
	insecure, _ := strconv.ParseBool(os.Getenv("KUBE_INSECURE"))
	if !a.Insecure.IsNull() {
		insecure = a.Insecure.ValueBool()
	}
	overrides := &clientcmd.ConfigOverrides{
		CurrentContext: orEnv(a.Context, "KUBE_CTX"),
		Context: api.Context{
			Cluster:  orEnv(a.ContextCluster, "KUBE_CTX_CLUSTER"),
			AuthInfo: orEnv(a.ContextAuthInfo, "KUBE_CTX_AUTH_INFO"),
		},
		ClusterInfo: api.Cluster{
			Server:                   server,
			CertificateAuthorityData: pem(a.Authority, "KUBE_CLUSTER_CA_CERT_DATA"),
			TLSServerName:            orEnv(a.TLSServerName, "KUBE_TLS_SERVER_NAME"),
			InsecureSkipTLSVerify:    insecure,
			ProxyURL:                 orEnv(a.ProxyURL, "KUBE_PROXY_URL"),
		},
		AuthInfo: api.AuthInfo{
			ClientCertificateData: pem(a.ClientCertificate, "KUBE_CLIENT_CERT_DATA"),
			ClientKeyData:         pem(a.ClientKey, "KUBE_CLIENT_KEY_DATA"),
			Token:                 orEnv(a.Token, "KUBE_TOKEN"),
			Username:              orEnv(a.Username, "KUBE_USER"),
			Password:              orEnv(a.Password, "KUBE_PASSWORD"),
		},
	}
	for _, given := range a.Exec {
		exec := &api.ExecConfig{
			APIVersion: given.APIVersion, Command: given.Command, Args: texts(given.Args), InteractiveMode: api.NeverExecInteractiveMode,
		}
		for name, value := range given.Env {
			exec.Env = append(exec.Env, api.ExecEnvVar{Name: name, Value: value.ValueString()})
		}
		// client-go keeps a plugin's token by its whole configuration, in which the order counts.
		slices.SortFunc(exec.Env, func(a, b api.ExecEnvVar) int { return strings.Compare(a.Name, b.Name) })
		overrides.AuthInfo.Exec = exec
	}
	return overrides
}

func orEnv(argument types.String, variable string) string {
	if argument.IsNull() {
		return os.Getenv(variable)
	}
	return argument.ValueString()
}

// Only nil leaves the kubeconfig's own in place.
func pem(argument types.String, variable string) []byte {
	return append([]byte(nil), orEnv(argument, variable)...)
}

func texts(values []types.String) (texts []string) {
	for _, value := range values {
		texts = append(texts, value.ValueString())
	}
	return texts
}
