//! Links the engine into a WebAssembly module, for `test_purity.py` to check that it imports nothing.

use std::hint::black_box;

/// Enters the engine, and says whether it gave the right answer.
///
/// The linker drops what this cannot reach, imports included. So it has to call every entry point,
/// with input that the optimiser cannot see.
#[unsafe(no_mangle)]
pub extern "C" fn enter() -> bool {
    #[cfg(all(feature = "impure", target_family = "wasm"))]
    black_box((now(), std::time::SystemTime::now(), std::fs::read("file").is_ok()));

    black_box("1m30s").parse::<rollproof::Duration>().is_ok_and(|duration| duration.as_millis() == 90_000)
}

#[cfg(all(feature = "impure", target_family = "wasm"))]
#[link(wasm_import_module = "clock")]
unsafe extern "C" {
    safe fn now() -> u64;
}
