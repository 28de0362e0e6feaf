package rollproof

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

type conformanceCase struct {
	Name, Call, Session string
	Arguments           map[string]json.RawMessage
	Exchanges           []exchange
	Result              json.RawMessage
	Error               ErrorCode
}

type exchange struct {
	Request map[string]any
	Reply   struct {
		Status     int
		Body, Date string
		RetryAfter json.Number
		Passed     bool
		Error      ErrorCode
	}
	used bool
}

// Each case runs twice: with its JSON as it is, and through the public method and the generated types.
func TestConformance(t *testing.T) {
	var cases []conformanceCase
	for _, file := range must(filepath.Glob("../tests/conformance/*.json")) {
		cases = append(cases, decode[[]conformanceCase](must(os.ReadFile(file)))...)
	}
	if len(cases) < 100 {
		t.Fatalf("found only %d cases", len(cases))
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			c.check(t, c.runRaw, func(value any) any { return value })
			c.check(t, c.runTyped, withoutNulls)
		})
	}
}

// The types cannot say an unknown option, or one of the wrong shape.
var errUnsayable = errors.New("the arguments do not fit the types")

func (c conformanceCase) check(t *testing.T, run func(Host) (any, error), normal func(any) any) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.UnixMilli(1_800_000_000_000)))
		result, err := run(replaying(t, slices.Clone(c.Exchanges)))
		switch {
		case c.Error == ErrInvalidInput && errors.Is(err, errUnsayable):
		case c.Error != "":
			failure(t, err, c.Error, "")
		case err != nil:
			t.Fatal(err)
		case !reflect.DeepEqual(normal(decode[any](must(json.Marshal(result)))), normal(decode[any](c.Result))):
			t.Fatalf("got %s\nexpected %s", must(json.Marshal(result)), must(json.Marshal(c.Result)))
		}
	})
}

func (c conformanceCase) runRaw(host Host) (any, error) {
	a := arguments{options: map[string]any{}}
	for name, value := range c.Arguments {
		a.options[name] = value
	}
	if c.Session == "" {
		return call[json.RawMessage](context.Background(), engine, c.Call, a)
	}
	return run[json.RawMessage](context.Background(), engine, host, c.Session, a)
}

func (c conformanceCase) runTyped(host Host) (any, error) {
	operation := c.Call + c.Session
	name := strings.ToUpper(operation[:1]) + operation[1:]
	method := reflect.ValueOf(engine).MethodByName(name + "Offline")
	if c.Session != "" || !method.IsValid() {
		method = reflect.ValueOf(engine).MethodByName(name)
	}
	left := map[string]json.RawMessage{}
	for name, value := range c.Arguments {
		left[name] = value
	}
	var parameters []reflect.Value
	for i := range method.Type().NumIn() {
		parameter := reflect.New(method.Type().In(i))
		switch pointer := parameter.Interface().(type) {
		case *context.Context:
			*pointer = context.Background()
		case *Host:
			*pointer = host
		case *string:
			*pointer = decode[string](left["checkpoint"])
		case *Document:
			// The second document of a method is always the observation.
			names := []string{"target", "plan", "input", "spec", "result"}
			if i > 0 && method.Type().In(i-1) == method.Type().In(i) {
				names = []string{"observation"}
			}
			for _, name := range names {
				if value, isGiven := left[name]; isGiven {
					*pointer = document(value)
					delete(left, name)
				}
			}
		default:
			if err := fill(parameter.Elem(), left); err != nil {
				return nil, fmt.Errorf("%w: %v", errUnsayable, err)
			}
		}
		parameters = append(parameters, parameter.Elem())
	}
	returned := method.Call(parameters)
	err, _ := returned[1].Interface().(error)
	return returned[0].Interface(), err
}

func fill(options reflect.Value, given map[string]json.RawMessage) (err error) {
	for name, value := range given {
		field := options.FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
		if !field.IsValid() {
			return fmt.Errorf("there is no option %s", name)
		}
		switch pointer := field.Addr().Interface().(type) {
		case *Document:
			*pointer = document(value)
		case *time.Duration:
			// The engine refuses a fraction, but a time.Duration has no spelling.
			if bytes.Contains(value, []byte(".")) {
				return fmt.Errorf("%s has a fraction", value)
			}
			*pointer, err = time.ParseDuration(strings.Trim(string(value), `"`))
		case *map[string]FileContent:
			*pointer = map[string]FileContent{}
			for path, file := range decode[map[string]any](value) {
				if text, isText := file.(string); isText {
					(*pointer)[path] = []byte(text)
				} else {
					(*pointer)[path] = must(base64.StdEncoding.DecodeString(file.(map[string]any)["base64"].(string)))
				}
			}
		default:
			decoder := json.NewDecoder(bytes.NewReader(value))
			decoder.DisallowUnknownFields()
			err = decoder.Decode(pointer)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func document(value json.RawMessage) Document {
	if value[0] == '"' {
		return decode[string](value)
	}
	return value
}

func decode[T any](text []byte) (value T) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		panic(err)
	}
	return value
}

// The types write an absent field for a null one.
func withoutNulls(value any) any {
	switch it := value.(type) {
	case map[string]any:
		for key, member := range it {
			if withoutNulls(member) == nil {
				delete(it, key)
			}
		}
	case []any:
		for _, item := range it {
			withoutNulls(item)
		}
	}
	return value
}

func replaying(t *testing.T, exchanges []exchange) Host {
	var mutex sync.Mutex
	find := func(request map[string]any) (found exchange, err error) {
		mutex.Lock()
		defer mutex.Unlock()
		for i, each := range exchanges {
			if reflect.DeepEqual(each.Request, request) {
				if found, exchanges[i].used = each, true; !each.used {
					break
				}
			}
		}
		if found.Request == nil {
			t.Errorf("no exchange has the request %v", request)
		}
		if found.Reply.Error != "" {
			err = found.Reply.Error
		}
		return found, err
	}
	respond := func(request map[string]any) (Response, error) {
		found, err := find(request)
		response := Response{Status: found.Reply.Status, RetryAfter: found.Reply.RetryAfter.String(), Date: found.Reply.Date}
		if found.Reply.Body != "" {
			response.Body = []byte(found.Reply.Body)
		}
		return response, err
	}
	return Host{
		Cluster: Cluster{Send: func(_ context.Context, r KubernetesRequest) (Response, error) {
			request := map[string]any{"kind": "kubernetes." + strings.ToLower(r.Method), "path": r.Path}
			if r.Accept != "application/json" {
				request["accept"] = r.Accept
			}
			return respond(request)
		}},
		Probe: func(_ context.Context, r ProbeRequest) (bool, error) {
			found, err := find(map[string]any{"kind": "probe", "probe": string(r.Kind), "name": r.Name})
			return found.Reply.Passed, err
		},
		AppConfig: func(_ context.Context, r AppConfigRequest) (Response, error) {
			kind := "appconfig." + strings.ToLower(r.Action[:1]) + r.Action[1:]
			return respond(map[string]any{"kind": kind, "input": decode[any](r.Input)})
		},
	}
}
