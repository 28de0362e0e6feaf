"""A WebAssembly module reaches the world only through imports, so an engine that has none does no IO."""

from pathlib import Path

import wasmtime

from tests.cargo import built_files

WASM_CARGO = Path(__file__).resolve().parents[2] / "tools/wasm-cargo"


def build(store, *args):
    files = built_files("-p", "rollproof-purity", "--target=wasm32-unknown-unknown", *args, cargo=WASM_CARGO)
    return wasmtime.Module.from_file(store.engine, files["rollproof_purity.wasm"])


def imports(module):
    return [f"{each.module}.{each.name}" for each in module.imports]


def test_the_engine_imports_nothing():
    store = wasmtime.Store()
    module = build(store)

    assert imports(module) == []
    # An empty module would import nothing either.
    assert wasmtime.Instance(store, module, []).exports(store)["enter"](store) == 1


def test_an_import_is_noticed():
    assert imports(build(wasmtime.Store(), "--features=impure")) == ["clock.now"]
