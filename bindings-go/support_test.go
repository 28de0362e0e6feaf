package rollproof

import (
	"context"
	"errors"
	"log"
	"os"
	"strings"
	"testing"
)

// The programs in tests/ use this cache too, so that the engine is compiled once for all.
const sharedCache = "../target/go/cache/rollproof"

const marker = "s3cr3t-marker"

var engine *Engine

func TestMain(m *testing.M) {
	var err error
	if engine, err = Load(context.Background(), Config{CacheDir: sharedCache}); err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// failure checks an error's code and some of its text.
func failure(t *testing.T, err error, code ErrorCode, text string) *Error {
	t.Helper()
	var own *Error
	if !errors.Is(err, code) || !errors.As(err, &own) || !strings.Contains(err.Error(), text) {
		t.Fatalf("expected the error %s with %q, and got %#v", code, text, err)
	}
	return own
}

// serving is a cluster that has these objects, by the ends of their paths, and whose lists are empty.
func serving(objects map[string]string) Cluster {
	return Cluster{Send: func(_ context.Context, request KubernetesRequest) (Response, error) {
		path, _, isList := strings.Cut(request.Path, "?")
		for end, object := range objects {
			if strings.HasSuffix(path, end) {
				return Response{Status: 200, Body: []byte(object)}, nil
			}
		}
		if isList {
			return Response{Status: 200, Body: []byte(`{"kind": "List", "metadata": {}, "items": []}`)}, nil
		}
		return Response{Status: 404}, nil
	}}
}

const settings = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings", "namespace": "default"}}`

var healthy = serving(map[string]string{"/configmaps/settings": settings})
