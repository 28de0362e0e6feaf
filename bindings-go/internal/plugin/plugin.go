// Package plugin runs the engine's WebAssembly module on wazero. It knows host-wasi/wit/plugin.wit, and none of the
// engine's operations.
package plugin

import (
	"context"
	_ "embed"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
)

// Core is the engine. In a clone of the repository, `make go-module` puts the file here.
//
//go:embed rollproof.core.wasm
var Core []byte

// Plugin is a compiled module. Any number of goroutines may use it at once.
type Plugin struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
	cache   wazero.CompilationCache
}

// Compile compiles a module, and keeps nothing on disk.
func Compile(ctx context.Context, binary []byte) (*Plugin, error) {
	return compile(ctx, binary, wazero.NewCompilationCache())
}

// A call is not cut off when its context ends. For that, wazero would leave the compiled code in every turn of
// every loop, which halves the engine's speed. No call waits for anything, so each ends soon anyway.
func compile(ctx context.Context, binary []byte, cache wazero.CompilationCache) (*Plugin, error) {
	config := wazero.NewRuntimeConfig().WithCompilationCache(cache).WithDebugInfoEnabled(false)
	p := &Plugin{runtime: wazero.NewRuntimeWithConfig(ctx, config), cache: cache}
	err := p.satisfyImports(ctx)
	if err == nil {
		p.module, err = p.runtime.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), binary)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Only the export `run` calls the host, and sessions are used in its place.
func (p *Plugin) satisfyImports(ctx context.Context) error {
	const unused = "the engine called its host"
	_, err := p.runtime.NewHostModuleBuilder("rollproof:plugin/host@1.0.0").
		NewFunctionBuilder().WithFunc(func(_, _, _ uint32) { panic(unused) }).Export("perform").
		NewFunctionBuilder().WithFunc(func() uint64 { panic(unused) }).Export("now").
		NewFunctionBuilder().WithFunc(func(uint64) { panic(unused) }).Export("sleep").
		NewFunctionBuilder().WithFunc(func(_, _, _, _, _ uint32) { panic(unused) }).Export("progress").
		Instantiate(ctx)
	return err
}

// Close frees the compiled code. No instance may be in use.
func (p *Plugin) Close() {
	_ = p.runtime.Close(context.Background())
	_ = p.cache.Close(context.Background())
}
