package rollproof

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"example.com/rollproof/internal/disk"
	"example.com/rollproof/internal/plugin"
)

// request has the fields of every kind of request.
type request struct {
	ID                              uint64
	TimeoutMs                       int64
	Kind                            string
	Path, Accept, Body, Stdin, Name string
	Args                            []string
	WantsStdout                     bool
	Probe                           ProbeKind
	Input                           json.RawMessage
}

// reply has the fields of every kind of reply.
type reply struct {
	ID         uint64    `json:"id"`
	Status     int       `json:"status,omitzero"`
	RetryAfter string    `json:"retryAfter,omitzero"`
	Date       string    `json:"date,omitzero"`
	Passed     *bool     `json:"passed,omitzero"`
	ExitCode   *int      `json:"exitCode,omitzero"`
	Stdout     string    `json:"stdout,omitzero"`
	Stderr     string    `json:"stderr,omitzero"`
	Error      ErrorCode `json:"error,omitzero"`

	body  []byte
	cause error
}

func (r reply) encode() plugin.Reply {
	head, _ := json.Marshal(r) // Strings and numbers cannot fail.
	return plugin.Reply{Head: head, Body: r.body}
}

// answer gives a request to its callback. Nobody could recover a panic on this goroutine, so it becomes an error.
func (h Host) answer(ctx context.Context, r request, readAtMost int64) (answer reply) {
	var err error
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the callback for %s panicked: %v\n%s", r.Kind, value, debug.Stack())
		}
		if err != nil {
			answer = reply{Error: classOf(ctx, err), cause: err}
		}
		answer.ID = r.ID
	}()
	answer, err = h.perform(ctx, r, readAtMost)
	return answer
}

func (h Host) perform(ctx context.Context, r request, readAtMost int64) (reply, error) {
	action, isAppConfig := strings.CutPrefix(r.Kind, "appconfig.")
	send := KubernetesRequest{Path: r.Path, Accept: cmp.Or(r.Accept, "application/json"), ReadAtMost: readAtMost}
	switch {
	case (r.Kind == "kubernetes.get" || r.Kind == "kubernetes.log") && h.Cluster.Send != nil:
		send.Method = "GET"
		return responded(h.Cluster.Send(ctx, send))
	case r.Kind == "kubernetes.apply" && h.Cluster.Send != nil:
		send.Method, send.ContentType, send.Body = "PATCH", "application/apply-patch+yaml", []byte(r.Body)
		return responded(h.Cluster.Send(ctx, send))
	case r.Kind == "helm" && h.Cluster.Helm != nil:
		exit, err := h.Cluster.Helm(ctx, HelmRequest{r.Args, []byte(r.Stdin), r.WantsStdout})
		return reply{ExitCode: &exit.Code, Stdout: string(exit.Stdout), Stderr: string(exit.Stderr)}, err
	case r.Kind == "file.inspect" && h.Cluster.Helm != nil:
		body, err := disk.Inspect(r.Path)
		return reply{Status: 200, body: body}, err
	case r.Kind == "file.read" && h.Cluster.Helm != nil:
		body, err := disk.Read(r.Path)
		return reply{Status: 200, body: body}, err
	case r.Kind == "probe" && h.Probe != nil:
		passed, err := h.Probe(ctx, ProbeRequest{r.Probe, r.Name})
		return reply{Passed: &passed}, err
	case isAppConfig && h.AppConfig != nil:
		return responded(h.AppConfig(ctx, AppConfigRequest{strings.ToUpper(action[:1]) + action[1:], r.Input}))
	}
	return reply{}, ErrUnsupported
}

func responded(response Response, err error) (reply, error) {
	return reply{Status: response.Status, RetryAfter: response.RetryAfter, Date: response.Date, body: response.Body}, err
}

func classOf(ctx context.Context, err error) ErrorCode {
	for _, class := range []ErrorCode{ErrTimeout, ErrTransport, ErrCredentials, ErrUnsupported} {
		if errors.Is(err, class) {
			return class
		}
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return ErrTimeout
	}
	return ErrHost
}
