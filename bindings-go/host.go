package rollproof

import (
	"context"
	"encoding/json"
)

// Host is all that an operation can reach. A callback that is nil answers with [ErrUnsupported].
//
// The callbacks that answer requests run on goroutines of their own, up to eight at once besides Helm. Each gets a
// context with the values of the operation's, and the request's own deadline.
//
// Their errors should match [ErrTimeout] or [ErrTransport], which a wait retries, or [ErrCredentials] or
// [ErrUnsupported]. Any other error, and a panic, is [ErrHost]. The error's text never reaches the engine, since it may
// hold a credential. [Error.Unwrap] gives it back.
type Host struct {
	Cluster Cluster
	// Probe runs a smoke check, or looks for a bootstrap marker or a backup prerequisite.
	Probe func(context.Context, ProbeRequest) (passed bool, err error)
	// AppConfig sends one request to AWS AppConfig. It must not retry.
	AppConfig func(context.Context, AppConfigRequest) (Response, error)
	// OnProgress gets each change, on the caller's goroutine.
	OnProgress func(Progress)
	// OnCheckpoint gets the text from which a wait or a reconcile can be resumed, whenever that changes. It runs on
	// the caller's goroutine, before the requests that follow are sent.
	OnCheckpoint func(string)
}

// Cluster is the way to one Kubernetes cluster, which the package clientgo makes from a rest.Config. Its callbacks
// belong together: a proof from one cluster says nothing of what Helm did in another.
type Cluster struct {
	// Namespace is for whatever names none. The default is `default`.
	Namespace string
	// Context is the name of the kubeconfig's context. A plan that names a context is refused in any other.
	Context string
	// Send sends one request to the API server. It returns any status, and follows no redirect.
	Send func(context.Context, KubernetesRequest) (Response, error)
	// Helm runs Helm in the current folder, from which local charts are read too. When the context ends, it sends
	// SIGTERM, and still waits for Helm to exit.
	Helm func(context.Context, HelmRequest) (HelmExit, error)
}

// KubernetesRequest is a GET, or the PATCH of a server-side apply.
type KubernetesRequest struct {
	Method string
	// Path has the query too, and is already escaped.
	Path string
	// Accept and ContentType are the headers. A GET has no ContentType.
	Accept, ContentType string
	// Body may be a Secret, so never log it.
	Body []byte
	// ReadAtMost bounds the response's body. The engine refuses one of this size, so more is of no use.
	ReadAtMost int64
}

// Response is a server's answer, whatever its status.
type Response struct {
	Status int
	// Body is unparsed.
	Body []byte
	// RetryAfter and Date are the headers' values, or empty.
	RetryAfter, Date string
}

// HelmRequest is one run of Helm 3 or 4, with no shell.
type HelmRequest struct {
	Args []string
	// Stdin holds the secret values, so never log or store it.
	Stdin []byte
	// WantsStdout is false if the output is to be discarded, since a chart's notes print passwords.
	WantsStdout bool
}

// HelmExit is how Helm ended.
type HelmExit struct {
	// Code is 128 and the signal's number if a signal killed it.
	Code           int
	Stdout, Stderr []byte
}

// ProbeRequest is a check that only the host can run.
type ProbeRequest struct {
	Kind ProbeKind
	Name string
}

// AppConfigRequest is one call to AWS AppConfig. Its response's body is the JSON that AWS sent.
type AppConfigRequest struct {
	// Action is ListDeployments, GetDeployment, StartDeployment or StopDeployment.
	Action string
	// Input has the parameters, named as the fields of the SDK's input for that action.
	Input json.RawMessage
}
