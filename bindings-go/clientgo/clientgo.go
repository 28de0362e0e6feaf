// Package clientgo reaches a cluster with client-go's connections and credentials. Helm gets the same server and the
// same user, whatever the environment says.
package clientgo

import (
	"cmp"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"example.com/rollproof"
)

// Options has the default for each field that is zero.
type Options struct {
	// Namespace is for whatever names none. The default is that of the kubeconfig's context, or else `default`.
	Namespace string
	// Context is the kubeconfig's context: the one to use, or the one that the rest.Config was made from.
	Context string
	// Helm is the program, as a path or as a name on the PATH. The default is `helm`.
	Helm string
}

// FromConfig makes a cluster from a config, such as controller-runtime's manager has. The config's Timeout and rate
// limits are not used: the engine bounds each request, and has at most eight of an operation in flight.
func FromConfig(config *rest.Config, options Options) (rollproof.Cluster, error) {
	if config == nil || config.Host == "" {
		return rollproof.Cluster{}, failure(rollproof.ErrInvalidInput, "the config names no server")
	}
	server, err := connect(config)
	if err != nil {
		return rollproof.Cluster{}, err
	}
	helm := helm{program: cmp.Or(options.Helm, "helm"), server: server}
	return rollproof.Cluster{Namespace: options.Namespace, Context: options.Context, Send: server.send, Helm: helm.run}, nil
}

// FromKubeconfig makes a cluster as kubectl would. If path is empty, it reads the files of KUBECONFIG or else
// ~/.kube/config, and with neither uses the pod's service account.
func FromKubeconfig(path string, options Options) (rollproof.Cluster, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = path, nil
	overrides := &clientcmd.ConfigOverrides{CurrentContext: options.Context}
	if path == "" {
		return FromLoader(clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides), options)
	}
	// In a pod, the loader above would go on to that pod's own cluster if the file is empty or has no current context.
	raw, err := rules.Load()
	if err != nil {
		return rollproof.Cluster{}, unusableKubeconfig()
	}
	return FromLoader(clientcmd.NewNonInteractiveClientConfig(*raw, options.Context, overrides, rules), options)
}

// FromLoader makes a cluster from a loader of kubeconfigs, such as the flags of cli-runtime give. If the loader
// overrides the current context, name that in the options, or a plan that names it is refused.
func FromLoader(loader clientcmd.ClientConfig, options Options) (rollproof.Cluster, error) {
	raw, rawErr := loader.RawConfig()
	config, configErr := loader.ClientConfig()
	namespace, _, namespaceErr := loader.Namespace()
	if cmp.Or(rawErr, configErr, namespaceErr) != nil {
		return rollproof.Cluster{}, unusableKubeconfig()
	}
	options.Namespace = cmp.Or(options.Namespace, namespace)
	options.Context = cmp.Or(options.Context, raw.CurrentContext)
	// A plan that names a context must not pass in another cluster, to which the loader's overrides may have led.
	if serverOf(raw, options.Context) != config.Host {
		options.Context = ""
	}
	return FromConfig(config, options)
}

func serverOf(raw api.Config, name string) string {
	if context := raw.Contexts[name]; context != nil && raw.Clusters[context.Cluster] != nil {
		return raw.Clusters[context.Cluster].Server
	}
	return ""
}

// The parser's own error could quote the file.
func unusableKubeconfig() error {
	err := failure(rollproof.ErrCredentials, "the kubeconfig is missing or unusable, or lacks the context")
	err.Help = "check it with `kubectl config view`"
	return err
}

func failure(code rollproof.ErrorCode, message string) *rollproof.Error {
	return &rollproof.Error{Code: code, Message: message}
}
