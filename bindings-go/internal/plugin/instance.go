package plugin

import (
	"context"
	"errors"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// ErrMemory says that an instance wanted more memory than its limit.
var ErrMemory = errors.New("the memory limit was reached")

// Failure is an error that the engine returned, as JSON. Any error but this and ErrMemory is a trap.
type Failure []byte

func (f Failure) Error() string { return string(f) }

// Document is an argument that is passed beside the JSON of the others.
//
// The interface calls its text, and a reply's body, strings. The guest takes both straight back to bytes, so with
// the core module they need not be UTF-8. That is how a chart's packed dependencies get through.
type Document struct {
	Name string
	Text []byte
}

// Reply answers one request. Head is JSON, and Body goes with a status.
type Reply struct{ Head, Body []byte }

// Instance has memory of its own, and at most one session. It is for one goroutine.
type Instance struct {
	module  api.Module
	memory  *memory
	session uint64
	// Once this is set, nothing more runs, since a trap leaves the engine in an unknown state.
	broken error
}

// Instantiate makes a fresh instance, whose memory may grow to so many bytes.
func (p *Plugin) Instantiate(memoryLimit uint64) (*Instance, error) {
	memory := &memory{limit: memoryLimit}
	ctx := experimental.WithMemoryAllocator(context.Background(), memory)
	module, err := p.runtime.InstantiateModule(ctx, p.module, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		return nil, err
	}
	return &Instance{module: module, memory: memory}, nil
}

// Close frees the instance with its session.
func (in *Instance) Close() { _ = in.module.Close(context.Background()) }

// Call runs an operation that needs no cluster.
func (in *Instance) Call(operation string, arguments []byte, documents []Document) ([]byte, error) {
	return result(in, "call", in.text, in.lowerOperation(operation, arguments, documents)...)
}

// Start begins an operation that makes requests.
func (in *Instance) Start(operation string, arguments []byte, documents []Document) error {
	session, err := result(in, "start", in.word, in.lowerOperation(operation, arguments, documents)...)
	in.session = uint64(session)
	return err
}

// Step hands the session its replies, and the time in Unix milliseconds.
func (in *Instance) Step(replies []Reply, now int64) ([]byte, error) {
	var list []uint64
	for _, reply := range replies {
		list = append(list, in.lower(reply.Head)...)
		if reply.Body == nil {
			list = append(list, none, 0, 0)
		} else {
			list = append(append(list, some), in.lower(reply.Body)...)
		}
	}
	return result(in, "step", in.text, in.session, in.lowerWords(list), uint64(len(replies)), uint64(now))
}

// Cancel asks the session to stop. If it has changes to wind up, go on stepping.
func (in *Instance) Cancel() (windsUp bool, err error) {
	return result(in, "cancel", in.flag, in.session)
}

// Checkpoint saves the session. It is nil if the operation does not wait.
func (in *Instance) Checkpoint() ([]byte, error) {
	return result(in, "checkpoint", in.optionalText, in.session)
}

// Latest is the proof of the session's last poll, or nil.
func (in *Instance) Latest() ([]byte, error) {
	return result(in, "latest", in.optionalText, in.session)
}

func (in *Instance) lowerOperation(operation string, arguments []byte, documents []Document) []uint64 {
	var list []uint64
	for _, document := range documents {
		list = append(list, in.lower([]byte(document.Name))...)
		list = append(list, in.lower(document.Text)...)
	}
	parameters := append(in.lower([]byte(operation)), in.lower(arguments)...)
	return append(parameters, in.lowerWords(list), uint64(len(documents)))
}
