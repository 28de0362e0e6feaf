//! `xtask MODULE FOLDER` writes the finished module, its JavaScript glue and the glue's types to the folder.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { bail!("usage: xtask MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        // Each entry point of the package finds the module in its own way.
        .omit_default_module_path(true)
        // For a fresh instance after a trap.
        .reset_state_function(true)
        .generate(folder)
}
