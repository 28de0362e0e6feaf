use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Microsoft's linker gives the main thread 1 MiB of stack. The limits on nesting are tested with Linux's 8.
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
