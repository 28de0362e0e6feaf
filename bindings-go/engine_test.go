package rollproof

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/rollproof/internal/plugin"
)

func TestGoroutinesShareAnEngine(t *testing.T) {
	var group sync.WaitGroup
	for i := range 32 {
		group.Go(func() {
			name := fmt.Sprint("settings-", i)
			host := Host{Cluster: serving(map[string]string{"/" + name: strings.Replace(settings, "settings", name, 1)})}
			proof, err := engine.Wait(t.Context(), host, []string{"configmap/" + name}, WaitOptions{})
			if err != nil || !proof.Ready || proof.Resources[0].Name != name {
				t.Error(proof, err)
			}
		})
	}
	group.Wait()
}

func TestCloseLetsARunningOperationEnd(t *testing.T) {
	own := must(Load(t.Context(), Config{CacheDir: sharedCache}))
	host := Host{Cluster: healthy, OnCheckpoint: func(string) { own.Close() }}
	if !must(own.Wait(t.Context(), host, "configmap/settings", WaitOptions{})).Ready || own.CacheError() != nil {
		t.Error(own.CacheError())
	}
	_, err := own.Rules(t.Context())
	failure(t, err, ErrInvalidInput, "closed")
}

func TestAnUnusableCacheCostsOnlyTime(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(0, os.WriteFile(file, nil, 0o600))
	own := must(Load(t.Context(), Config{CacheDir: file}))
	defer own.Close()
	if verdict := must(own.Health(t.Context(), settings, HealthOptions{})).Verdicts[0]; verdict.State != StateReady {
		t.Error(verdict)
	}
	if own.CacheError() == nil {
		t.Error("nothing says why")
	}
}

func TestLoadingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Load(ctx, Config{NoCache: true})
	failure(t, err, ErrCancelled, "")
}

func TestTheMemoryLimitEndsOneOperation(t *testing.T) {
	small := &Engine{plugin: engine.plugin, memoryLimit: 4 << 20}
	// The first does not fit, and the second does until it is read.
	for _, input := range []string{strings.Repeat(" ", 5<<20), "items:\n" + strings.Repeat("- {a: b}\n", 100_000)} {
		_, err := small.Health(t.Context(), input, HealthOptions{})
		failure(t, err, ErrLimitExceeded, "limit of 4 MiB")
	}
	must(small.Health(t.Context(), settings, HealthOptions{}))

	_, err := (&Engine{plugin: engine.plugin, memoryLimit: 1}).Rules(t.Context())
	failure(t, err, ErrLimitExceeded, "memory")
	_, err = Load(t.Context(), Config{MemoryLimit: -1})
	failure(t, err, ErrInvalidInput, "MemoryLimit")
}

func TestATrapIsAnError(t *testing.T) {
	// (module (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) unreachable))
	const trapping = "\x00asm\x01\x00\x00\x00" + "\x01\x09\x01\x60\x04\x7f\x7f\x7f\x7f\x01\x7f" + "\x03\x02\x01\x00" +
		"\x07\x10\x01\x0ccabi_realloc\x00\x00" + "\x0a\x05\x01\x03\x00\x00\x0b"
	own := &Engine{plugin: must(plugin.Compile(t.Context(), []byte(trapping))), memoryLimit: 1 << 20}
	defer own.Close()
	_, callErr := own.Rules(t.Context())
	_, runErr := own.Wait(t.Context(), Host{}, "job/a", WaitOptions{})
	for _, err := range []error{callErr, runErr} {
		if failure(t, err, ErrInternal, "unreachable"); !strings.Contains(errors.Unwrap(err).Error(), "stack trace") {
			t.Error(errors.Unwrap(err))
		}
	}
}

func TestBadArgumentsSayWhere(t *testing.T) {
	_, err := engine.Wait(t.Context(), Host{}, "job/a", WaitOptions{FailAfter: -time.Millisecond})
	failure(t, err, ErrInvalidInput, "failAfter")
	_, err = engine.GateDiff(t.Context(), Host{}, "job/a", GateOptions{Triggers: func() {}})
	failure(t, err, ErrInvalidInput, "triggers")
	_, err = engine.Health(t.Context(), make(chan int), HealthOptions{})
	failure(t, err, ErrInvalidInput, "input")
	_, err = engine.Health(t.Context(), "kind: \xff\xfe\xfd", HealthOptions{})
	failure(t, err, ErrInvalidInput, "UTF-8")
	_, err = engine.Diff(t.Context(), Host{}, (*Plan)(nil), DiffOptions{})
	failure(t, err, ErrInvalidInput, "`plan` is required")
	_, err = engine.Report((*Proof)(nil), ReportOptions{})
	failure(t, err, ErrInvalidInput, "`result` is required")
	_, err = engine.Plan(t.Context(), "rollproof.yaml", PlanOptions{})
	failure(t, err, ErrInvalidInput, "name of a file")
}
