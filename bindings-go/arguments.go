package rollproof

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"strings"
	"time"

	"example.com/rollproof/internal/plugin"
)

// Document is a spec, a plan, a manifest or cluster objects. A string or a []byte is the JSON or YAML itself, and
// never a path. Anything else is marshalled as JSON, so a *Plan, an unstructured object or a map will do.
type Document = any

// Target is what must be ready: a name such as "release/web" or "deployment/api", a []string of those, a *Plan or an
// *Expectation. It may be nil if the options have a Manifest or Checks.
type Target = any

// FileContent is a file that a spec names.
type FileContent []byte

// MarshalJSON writes the form that can hold any bytes.
func (f FileContent) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string][]byte{"base64": append([]byte{}, f...)})
}

// documents are the arguments that cross as bytes, by their names in the engine.
type documents map[string]Document

// arguments are those of one operation.
type arguments struct {
	options   map[string]any
	documents documents
}

// argumentsOf takes apart one of the generated structs of options, and adds the documents that come by position.
func argumentsOf(options any, positional documents) arguments {
	a := arguments{map[string]any{}, documents{}}
	maps.Copy(a.documents, positional)
	fields := reflect.ValueOf(options)
	for i := range fields.NumField() {
		tag, value := fields.Type().Field(i).Tag, fields.Field(i)
		name, omitZero := strings.CutSuffix(tag.Get("json"), ",omitzero")
		if document := tag.Get("document"); document != "" {
			a.documents[document] = value.Interface()
		} else if omitZero && value.IsZero() {
			a.options[name] = nil // The engine takes null for absent.
		} else {
			a.options[name] = forEngine(value.Interface())
		}
	}
	return a
}

// forEngine converts the options whose own JSON the engine would not take.
func forEngine(option any) any {
	switch it := option.(type) {
	case time.Duration:
		// The engine counts in seconds. Rounding up never ends a wait early.
		return fmt.Sprintf("%.0fs", math.Ceil(it.Seconds()))
	case SecretContents:
		return revealedSecrets(it)
	}
	return option
}

// inCluster adds what a cluster says of itself, if the operation takes it. Only it knows which context it uses.
func (a arguments) inCluster(cluster Cluster) arguments {
	if given, takes := a.options["defaultNamespace"]; takes && given == nil && cluster.Namespace != "" {
		a.options["defaultNamespace"] = cluster.Namespace
	}
	if _, takes := a.options["context"]; takes && cluster.Context != "" {
		a.options["context"] = cluster.Context
	}
	return a
}

func (a arguments) encode() (options []byte, beside []plugin.Document, err error) {
	for name, document := range a.documents {
		text, err := textOf(document)
		if err != nil {
			return nil, nil, notJSON(name, err)
		}
		if text != nil {
			beside = append(beside, plugin.Document{Name: name, Text: text})
		}
	}
	encoded := map[string]json.RawMessage{}
	for name, option := range a.options {
		if encoded[name], err = json.Marshal(option); err != nil {
			return nil, nil, notJSON(name, err)
		}
	}
	options, err = json.Marshal(encoded)
	// A json.RawMessage is copied unchecked, and the engine relies on UTF-8 here.
	return bytes.ToValidUTF8(options, []byte("\uFFFD")), beside, err
}

// textOf is nil for a document that is absent, as a nil pointer is.
func textOf(document Document) ([]byte, error) {
	switch text := document.(type) {
	case string:
		return []byte(text), nil
	case []byte:
		return text, nil
	}
	text, err := json.Marshal(document)
	if string(text) == "null" {
		return nil, nil
	}
	return text, err
}

func notJSON(name string, cause error) error {
	return &Error{Code: ErrInvalidInput, Path: name, Message: "this cannot be written as JSON", cause: cause}
}

// call runs an operation that needs no cluster.
func call[T any](ctx context.Context, e *Engine, operation string, a arguments) (result T, err error) {
	err = e.withInstance(ctx, func(instance *plugin.Instance) error {
		options, beside, err := a.encode()
		if err != nil {
			return err
		}
		text, err := instance.Call(operation, options, beside)
		if err != nil {
			return err
		}
		return json.Unmarshal(text, &result)
	})
	return result, err
}
