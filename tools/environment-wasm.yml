# A Rust that can build for WebAssembly, whatever the system's Rust can do.
channels: [conda-forge]
dependencies:
  - binaryen=121
  - rust=1.96.0
  - rust-src=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
