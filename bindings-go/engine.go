// Package rollproof tells a deploy tool whether what it planned is really running, and if not, why.
//
// Load one [Engine] for the whole program, and give it a [Cluster] from the package clientgo:
//
//	proof, err := engine.Wait(ctx, rollproof.Host{Cluster: cluster}, "release/web", rollproof.WaitOptions{})
//
// The engine is a WebAssembly module that is embedded here and runs on wazero, so there is no cgo. It can reach
// nothing but the callbacks of a [Host].
package rollproof

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"example.com/rollproof/internal/plugin"
)

// Config says how to load the engine. Its zero value is fit for most programs.
type Config struct {
	// CacheDir keeps the compiled engine between runs. The default is `rollproof` in [os.UserCacheDir]. The code in
	// it runs with your rights, so choose a folder that no other user can write to.
	CacheDir string
	// NoCache compiles the engine, and neither reads nor writes any file.
	NoCache bool
	// MemoryLimit is the most bytes that the engine may use for one operation. The default is 1 GiB.
	MemoryLimit int64
}

// Engine runs operations, each in a fresh instance. Any number of goroutines may use it at once.
type Engine struct {
	plugin      *plugin.Plugin
	memoryLimit int64
	cacheError  error

	mutex    sync.Mutex
	isClosed bool
	users    int
}

// Load compiles the engine, which takes seconds, or reads it from the cache.
func Load(ctx context.Context, config Config) (*Engine, error) {
	if config.MemoryLimit < 0 {
		return nil, &Error{Code: ErrInvalidInput, Path: "MemoryLimit", Message: "expected a number of bytes, or 0"}
	}
	e := &Engine{memoryLimit: cmp.Or(config.MemoryLimit, 1<<30)}
	if !config.NoCache {
		e.plugin, e.cacheError = loadCached(ctx, config.CacheDir)
	}
	var err error
	if e.plugin == nil && ctx.Err() == nil {
		e.plugin, err = plugin.Compile(ctx, plugin.Core)
	}
	switch {
	case e.plugin != nil:
		return e, nil
	case ctx.Err() != nil:
		return nil, cancelled(ctx)
	}
	return nil, &Error{Code: ErrInternal, Message: fmt.Sprintf("the engine cannot be compiled: %v", err), cause: err}
}

func loadCached(ctx context.Context, folder string) (*plugin.Plugin, error) {
	if folder == "" {
		caches, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		folder = filepath.Join(caches, "rollproof")
	}
	return plugin.CompileCached(ctx, plugin.Core, folder)
}

// CacheError says why the cache could not be used, if it could not. The engine works all the same.
func (e *Engine) CacheError() error { return e.cacheError }

// Close refuses new operations, and frees the compiled code once those that are running have ended.
func (e *Engine) Close() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if !e.isClosed && e.users == 0 {
		e.plugin.Close()
	}
	e.isClosed = true
}

// withInstance lends a fresh instance. So nothing, a secret included, stays in the engine after an operation.
func (e *Engine) withInstance(ctx context.Context, use func(*plugin.Instance) error) error {
	if ctx.Err() != nil {
		return cancelled(ctx)
	}
	if !e.enter() {
		return &Error{Code: ErrInvalidInput, Message: "the engine is closed"}
	}
	defer e.leave()
	instance, err := e.plugin.Instantiate(uint64(e.memoryLimit))
	if err == nil {
		defer instance.Close()
		err = use(instance)
	}
	return e.explain(err)
}

func (e *Engine) enter() bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if !e.isClosed {
		e.users++
	}
	return !e.isClosed
}

func (e *Engine) leave() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.users--; e.isClosed && e.users == 0 {
		e.plugin.Close()
	}
}
