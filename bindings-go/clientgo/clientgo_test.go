package clientgo

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"example.com/rollproof"
)

const marker = "s3cr3t-marker"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, handler http.HandlerFunc) *rest.Config {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return &rest.Config{Host: server.URL, TLSClientConfig: rest.TLSClientConfig{Insecure: true}}
}

func get(ctx context.Context, config *rest.Config, path string) (rollproof.Response, error) {
	return must(FromConfig(config, Options{})).Send(ctx, rollproof.KubernetesRequest{Method: "GET", Path: path, ReadAtMost: 100})
}

func script(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "script")
	return must(path, os.WriteFile(path, []byte("#!/bin/sh\n"+body), 0o700))
}

func plugin(t *testing.T, body string) *api.ExecConfig {
	return &api.ExecConfig{APIVersion: "client.authentication.k8s.io/v1", Command: script(t, body), InteractiveMode: "IfAvailable"}
}

func TestARequestAndItsResponsePassUnchanged(t *testing.T) {
	config := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", "7")
		w.Header().Set("Date", "today")
		w.WriteHeader(429)
		fmt.Fprintln(w, r.Method, r.RequestURI, r.Header["Accept"], r.Header["Content-Type"], r.Header["Authorization"])
		io.Copy(w, r.Body)
	})
	config.Host, config.BearerToken = config.Host+"/prefix/", "token"
	response := must(must(FromConfig(config, Options{})).Send(t.Context(), rollproof.KubernetesRequest{
		Method: "PATCH", Path: "/a%3Ab?c=d%2Ce", Accept: "x/y", ContentType: "y/z", Body: []byte("{}"), ReadAtMost: 100,
	}))
	echo := "PATCH /prefix/a%3Ab?c=d%2Ce [x/y] [y/z] [Bearer token]\n{}"
	if !reflect.DeepEqual(response, rollproof.Response{Status: 429, Body: []byte(echo), RetryAfter: "7", Date: "today"}) {
		t.Errorf("%+v %s", response, response.Body)
	}
}

func TestNoRedirectIsFollowedAndNoBodyIsEndless(t *testing.T) {
	config := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/endless", http.StatusFound)
		}
		for r.URL.Path == "/endless" && r.Context().Err() == nil {
			w.Write(make([]byte, 1<<16))
		}
	})
	if moved, endless := must(get(t.Context(), config, "/moved")), must(get(t.Context(), config, "/endless")); moved.Status != 302 || len(endless.Body) != 100 {
		t.Error(moved.Status, len(endless.Body))
	}
}

func TestErrorsAreClassifiedAndQuoteNoSecret(t *testing.T) {
	handler := func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/hang":
			<-r.Context().Done()
		case "/short":
			w.Header().Set("Content-Length", "50")
		case "/cut":
			panic(http.ErrAbortHandler)
		}
	}
	edited := func(edit func(*rest.Config)) *rest.Config {
		config := serve(t, handler)
		edit(config)
		return config
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	plain := serve(t, handler)
	for name, c := range map[string]struct {
		config *rest.Config
		code   rollproof.ErrorCode
	}{
		"/hang":      {plain, rollproof.ErrTimeout},
		"/short":     {plain, rollproof.ErrTransport},
		"/cut":       {plain, rollproof.ErrTransport},
		"/refused":   {&rest.Config{Host: strings.Replace(closed.URL, "//", "//"+marker+"@", 1)}, rollproof.ErrTransport},
		"/untrusted": {edited(func(c *rest.Config) { c.Insecure = false }), rollproof.ErrCredentials},
		"/token":     {edited(func(c *rest.Config) { c.BearerToken = marker + "\nx" }), rollproof.ErrCredentials},
		"/plugin":    {edited(func(c *rest.Config) { c.ExecProvider = plugin(t, "echo "+marker) }), rollproof.ErrCredentials},
	} {
		timeout := time.Minute
		if name == "/hang" {
			timeout = 50 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), timeout)
		defer cancel()
		if _, err := get(ctx, c.config, name); !errors.Is(err, c.code) || strings.Contains(err.Error(), marker) {
			t.Errorf("%s: %#v", name, err)
		}
	}
}

func TestOnlyAnAlertAboutACertificateEndsAWait(t *testing.T) {
	for alert, code := range map[tls.AlertError]rollproof.ErrorCode{42: rollproof.ErrCredentials, 80: rollproof.ErrTransport} {
		if err := classify(&net.OpError{Op: "remote error", Err: alert}, true); !errors.Is(err, code) {
			t.Errorf("%v: %#v", alert, err)
		}
	}
}

func TestA401RunsThePluginAgain(t *testing.T) {
	config := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer second" {
			w.WriteHeader(401)
		}
	})
	config.ExecProvider = plugin(t, `token=first; [ -e "$0.ran" ] && token=second; touch "$0.ran"
		echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "'$token'"}}'`)
	if response := must(get(t.Context(), config, "/api")); response.Status != 200 {
		t.Error(response.Status)
	}
}

func TestAnUnusableKubeconfigIsNotQuoted(t *testing.T) {
	for _, path := range []string{script(t, "users: [{token: "+marker), script(t, ""), filepath.Join(t.TempDir(), "absent")} {
		if _, err := FromKubeconfig(path, Options{}); !errors.Is(err, rollproof.ErrCredentials) || strings.Contains(err.Error(), marker) {
			t.Error(err)
		}
	}
	if _, err := FromConfig(&rest.Config{}, Options{}); !errors.Is(err, rollproof.ErrInvalidInput) {
		t.Error(err)
	}
}

func TestAKubeconfigGivesItsContextAndNamespace(t *testing.T) {
	path := script(t, `{current-context: a, clusters: [{name: c, cluster: {server: "https://127.0.0.1:1"}}], contexts: [
  {name: a, context: {cluster: c, namespace: shop}}, {name: b, context: {cluster: c, namespace: other}}]}`)
	current, named := must(FromKubeconfig(path, Options{})), must(FromKubeconfig(path, Options{Context: "b"}))
	if got := fmt.Sprint(current.Context, " ", current.Namespace, " ", named.Context, " ", named.Namespace); got != "a shop b other" {
		t.Error(got)
	}
}

func TestAContextIsNamedOnlyIfItsServerIsUsed(t *testing.T) {
	raw := api.Config{
		CurrentContext: "staging",
		Contexts:       map[string]*api.Context{"staging": {Cluster: "a"}, "prod": {Cluster: "b"}},
		Clusters:       map[string]*api.Cluster{"a": {Server: "https://127.0.0.1:1"}, "b": {Server: "https://127.0.0.1:2"}},
	}
	for i, c := range []struct {
		overrides       clientcmd.ConfigOverrides
		named, expected string
	}{
		{clientcmd.ConfigOverrides{}, "", "staging"},
		{clientcmd.ConfigOverrides{}, "prod", ""},
		{clientcmd.ConfigOverrides{CurrentContext: "prod"}, "prod", "prod"},
		{clientcmd.ConfigOverrides{CurrentContext: "prod"}, "", ""},
		{clientcmd.ConfigOverrides{Context: api.Context{Cluster: "b"}}, "", ""},
		{clientcmd.ConfigOverrides{ClusterInfo: api.Cluster{Server: "https://127.0.0.1:3"}}, "", ""},
	} {
		cluster := must(FromLoader(clientcmd.NewDefaultClientConfig(raw, &c.overrides), Options{Context: c.named}))
		if cluster.Context != c.expected {
			t.Errorf("case %d: %q", i, cluster.Context)
		}
	}
}

// These stand-ins for Helm send no request.
func runHelm(ctx context.Context, config *rest.Config, program string, stdin []byte) (rollproof.HelmExit, error) {
	return must(FromConfig(config, Options{Helm: program})).Helm(ctx, rollproof.HelmRequest{Stdin: stdin, WantsStdout: true})
}

func TestHelmGetsTheClientsOwnServerAndUser(t *testing.T) {
	t.Setenv("HELM_KUBECONTEXT", "another")
	t.Setenv("KUBECONFIG", "another")
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("token", []byte("renewed"), 0o600))
	config := &rest.Config{
		Host: "127.0.0.1:1", BearerToken: "stale", BearerTokenFile: "token", ExecProvider: plugin(t, ""),
		TLSClientConfig: rest.TLSClientConfig{Insecure: true, ServerName: "api.test"},
		Impersonate:     rest.ImpersonationConfig{UserName: "deployer", Groups: []string{"a", "b"}},
		Proxy:           http.ProxyURL(&url.URL{Scheme: "http", Host: "127.0.0.1:2"}),
	}
	exit := must(runHelm(t.Context(), config, script(t, `cat "$KUBECONFIG"; printf %s "$HELM_KUBECONTEXT$KUBECONFIG" >&2`), nil))

	if _, err := os.Stat(string(exit.Stderr)); !filepath.IsAbs(string(exit.Stderr)) || err == nil {
		t.Errorf("%s", exit.Stderr)
	}
	read := must(clientcmd.RESTConfigFromKubeConfig(exit.Stdout))
	got := fmt.Sprintln(read.Host, read.ServerName, read.Insecure, read.BearerToken, filepath.IsAbs(read.BearerTokenFile),
		read.Impersonate.UserName, read.Impersonate.Groups, read.ExecProvider.InteractiveMode, must(read.Proxy(nil)))
	if got != "https://127.0.0.1:1 api.test true renewed true deployer [a b] Never http://127.0.0.1:2\n" {
		t.Error(got)
	}
	if config.ExecProvider.InteractiveMode != "IfAvailable" {
		t.Error("the caller's config was changed")
	}
}

func TestHelmIsRefusedWhereItCouldReachAnotherCluster(t *testing.T) {
	tunnelled := &rest.Config{Host: "127.0.0.1:1", Dial: (&net.Dialer{}).DialContext}
	if _, err := runHelm(t.Context(), tunnelled, script(t, ""), nil); !errors.Is(err, rollproof.ErrUnsupported) {
		t.Error(err)
	}
	_, err := runHelm(t.Context(), &rest.Config{Host: "127.0.0.1:1"}, "absent-helm", nil)
	if !errors.Is(err, rollproof.ErrUnsupported) || !strings.Contains(err.Error(), "absent-helm") {
		t.Error(err)
	}
}

func TestHelmIsGivenTimeToEndAfterSIGTERM(t *testing.T) {
	helm := script(t, `trap 'sleep 1; echo wound up; trap - TERM; kill $$' TERM
		cat >&2; touch "$0.started"; while :; do sleep 0.05; done`)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for _, err := os.Stat(helm + ".started"); err != nil && ctx.Err() == nil; _, err = os.Stat(helm + ".started") {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	values := append(make([]byte, 3*mostStderr), "end"...)
	exit := must(runHelm(ctx, &rest.Config{Host: "127.0.0.1:1"}, helm, values))
	if exit.Code != 143 || string(exit.Stdout) != "wound up\n" || string(exit.Stderr) != string(values[len(values)-mostStderr:]) {
		t.Error(exit.Code, string(exit.Stdout), len(exit.Stderr))
	}
}
