// Runs the plugin in wazero against recorded clusters, and prints a line of JSON for each:
//
//	go run . ../../dist/rollproof.core.wasm ../../tests/conformance/sessions.json
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"reflect"
	"time"
)

type exchange struct {
	Request map[string]any
	Reply   map[string]any
	used    bool
}

// recording stands in for a cluster and a clock. A real host would send the requests with client-go.
type recording struct {
	Call, Session string
	Arguments     json.RawMessage
	Exchanges     []*exchange
	elapsed       time.Duration
}

func (r *recording) Perform(batch json.RawMessage) (replies []Reply) {
	var requests []map[string]any
	if err := json.Unmarshal(batch, &requests); err != nil {
		panic(err)
	}
	for _, request := range requests {
		reply, head := Reply{}, map[string]any{"id": request["id"]}
		delete(request, "id")
		delete(request, "timeoutMs")
		for key, value := range r.answer(request) {
			if body, isText := value.(string); key == "body" && isText {
				reply.Body = &body
			} else {
				head[key] = value
			}
		}
		reply.Head = string(must(json.Marshal(head)))
		replies = append(replies, reply)
	}
	return replies
}

func (r *recording) answer(request map[string]any) map[string]any {
	reply := map[string]any{"error": "host"}
	for _, exchange := range r.Exchanges {
		if reflect.DeepEqual(exchange.Request, request) {
			reply = exchange.Reply
			if !exchange.used {
				exchange.used = true
				break
			}
		}
	}
	return reply
}

func (r *recording) Now() time.Time { return time.UnixMilli(1_800_000_000_000).Add(r.elapsed) }

func (r *recording) Sleep(duration time.Duration) { r.elapsed += duration }

func (r *recording) Progress(events json.RawMessage, _ string) {
	fmt.Fprintf(os.Stderr, "%s\n", events)
}

func replay(ctx context.Context, corePath, casesPath string) error {
	core, coreErr := os.ReadFile(corePath)
	text, casesErr := os.ReadFile(casesPath)
	if err := errors.Join(coreErr, casesErr); err != nil {
		return err
	}
	var cases []*recording
	if err := json.Unmarshal(text, &cases); err != nil {
		return err
	}
	plugin, err := Load(ctx, core)
	if err != nil {
		return err
	}
	for _, recorded := range cases {
		var result json.RawMessage
		if recorded.Session != "" {
			result, err = plugin.Run(ctx, recorded.Session, recorded.Arguments, recorded)
		} else {
			result, err = plugin.Call(ctx, recorded.Call, recorded.Arguments)
		}
		var failure *EngineError
		switch {
		case errors.As(err, &failure):
			fmt.Printf("{\"error\":%s}\n", must(json.Marshal(failure)))
		case err != nil:
			return err
		default:
			fmt.Printf("{\"result\":%s}\n", result)
		}
	}
	return nil
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: go run . rollproof.core.wasm CASES.json")
	}
	if err := replay(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
