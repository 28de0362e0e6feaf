package clientgo

import (
	"net/http"
	"os"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"example.com/rollproof"
)

// kubeconfig says for Helm what this client itself uses. Helm might read the original file in another way, or later.
func (s *server) kubeconfig() ([]byte, error) {
	// The same address could lead Helm to another cluster.
	if s.config.Dial != nil || s.config.Transport != nil {
		return nil, failure(rollproof.ErrUnsupported, "Helm cannot use the config's own `Dial` or `Transport`")
	}
	cluster, err := s.cluster()
	if err != nil {
		return nil, err
	}
	const name = "rollproof"
	config := api.Config{
		CurrentContext: name,
		Contexts:       map[string]*api.Context{name: {Cluster: name, AuthInfo: name}},
		Clusters:       map[string]*api.Cluster{name: cluster},
		AuthInfos:      map[string]*api.AuthInfo{name: s.user()},
	}
	// Helm would take a relative path from the kubeconfig's folder, and the client takes it from the current one.
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if err := clientcmd.ResolvePaths(clientcmd.GetConfigFileReferences(&config), here); err != nil {
		return nil, err
	}
	return clientcmd.Write(config)
}

func (s *server) cluster() (*api.Cluster, error) {
	config := s.config
	cluster := &api.Cluster{
		Server:                   s.address.String(),
		TLSServerName:            config.ServerName,
		InsecureSkipTLSVerify:    config.Insecure,
		CertificateAuthority:     unlessData(config.CAFile, config.CAData),
		CertificateAuthorityData: config.CAData,
	}
	if plugin := config.ExecProvider; plugin != nil && plugin.Config != nil {
		cluster.Extensions = map[string]runtime.Object{"client.authentication.k8s.io/exec": plugin.Config}
	}
	// Without one, both find the environment's proxy by themselves.
	if config.Proxy != nil {
		proxy, err := config.Proxy(&http.Request{URL: s.address})
		if err != nil {
			return nil, err
		}
		if proxy != nil {
			cluster.ProxyURL = proxy.String()
		}
	}
	return cluster, nil
}

func (s *server) user() *api.AuthInfo {
	config := s.config
	user := &api.AuthInfo{
		ClientCertificate:     unlessData(config.CertFile, config.CertData),
		ClientCertificateData: config.CertData,
		ClientKey:             unlessData(config.KeyFile, config.KeyData),
		ClientKeyData:         config.KeyData,
		TokenFile:             config.BearerTokenFile,
		Username:              config.Username,
		Password:              config.Password,
		Impersonate:           config.Impersonate.UserName,
		ImpersonateUID:        config.Impersonate.UID,
		ImpersonateGroups:     config.Impersonate.Groups,
		ImpersonateUserExtra:  config.Impersonate.Extra,
		AuthProvider:          config.AuthProvider,
		Exec:                  config.ExecProvider.DeepCopy(),
	}
	// In a pod the file is renewed, and the token beside it is the one from the program's start.
	if user.TokenFile == "" {
		user.Token = config.BearerToken
	}
	// Helm's standard input holds the values.
	if user.Exec != nil {
		user.Exec.InteractiveMode = api.NeverExecInteractiveMode
	}
	return user
}

// A rest.Config prefers data to a file, and a kubeconfig may not have both.
func unlessData(file string, data []byte) string {
	if len(data) > 0 {
		return ""
	}
	return file
}
