package clientgo

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"

	"k8s.io/client-go/rest"

	"example.com/rollproof"
)

// server is one API server, with the credentials for it.
type server struct {
	config  *rest.Config
	address *url.URL
	client  *http.Client
}

// client-go's own errors could quote a password in the address, or a key.
func connect(given *rest.Config) (*server, error) {
	config := rest.CopyConfig(given)
	config.UserAgent = cmp.Or(config.UserAgent, "rollproof")
	address, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, failure(rollproof.ErrInvalidInput, "the server's address is neither a URL nor a host and a port")
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, failure(rollproof.ErrCredentials, "the certificates or credentials cannot be read, or contradict each other")
	}
	// A redirect would take the credentials elsewhere.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &server{config, address, &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

func (s *server) send(ctx context.Context, request rollproof.KubernetesRequest) (rollproof.Response, error) {
	response, err := s.sendOnce(ctx, request)
	// After a 401, client-go runs the credential plugin again, but does not repeat the request.
	if response.Status == http.StatusUnauthorized && s.config.ExecProvider != nil {
		return s.sendOnce(ctx, request)
	}
	return response, err
}

func (s *server) sendOnce(ctx context.Context, request rollproof.KubernetesRequest) (rollproof.Response, error) {
	var hasDialled atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GetConn: func(string) { hasDialled.Store(true) }})
	address := strings.TrimSuffix(s.address.String(), "/") + request.Path
	sent, err := http.NewRequestWithContext(ctx, request.Method, address, bytes.NewReader(request.Body))
	if err != nil {
		return rollproof.Response{}, failure(rollproof.ErrHost, "the request's path is not valid")
	}
	sent.Header.Set("Accept", request.Accept)
	if request.ContentType != "" {
		sent.Header.Set("Content-Type", request.ContentType)
	}
	response, err := s.client.Do(sent)
	if err != nil {
		return rollproof.Response{}, classify(err, hasDialled.Load())
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, request.ReadAtMost))
	if err != nil {
		return rollproof.Response{}, classify(err, true)
	}
	return rollproof.Response{
		Status:     response.StatusCode,
		Body:       body,
		RetryAfter: response.Header.Get("Retry-After"),
		Date:       response.Header.Get("Date"),
	}, nil
}

// classify keeps an error's text only where it cannot hold a credential, or anything that the server sent as a body.
func classify(err error, hasDialled bool) error {
	var unverified *tls.CertificateVerificationError
	var network *net.OpError
	var timeout net.Error
	isNetwork := errors.As(err, &network)
	switch {
	case errors.As(err, &unverified):
		return failure(rollproof.ErrCredentials, "the server's certificate was refused: "+unverified.Err.Error())
	// Other alerts, such as an internal error during the handshake, may be transient.
	case isNetwork && network.Op == "remote error" && strings.Contains(network.Error(), "certificate"):
		return failure(rollproof.ErrCredentials, "the server refused the client's certificate")
	case errors.As(err, &timeout) && timeout.Timeout():
		return failure(rollproof.ErrTimeout, "no answer came in time")
	case isNetwork:
		return failure(rollproof.ErrTransport, network.Error())
	// All that comes before the connection is about credentials: a plugin, a provider, or a token that is no header.
	case !hasDialled:
		return failure(rollproof.ErrCredentials, "the credential plugin failed, or the token is not valid in a header")
	}
	return failure(rollproof.ErrTransport, "the connection broke")
}
