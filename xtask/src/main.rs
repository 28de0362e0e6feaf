//! `xtask MODULE FOLDER` writes the finished module, its JavaScript glue and the glue's types to the folder.
//!
//! With `--name-in-order`, functions are named so that sorting them by name gives the smallest gzipped file.

mod order;

use std::{fs, path::Path};

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use wasm_encoder::{NameMap, NameSection, Section};
use wasmparser::{Parser, Payload, TypeRef};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (module, folder, renames) = match arguments.as_slice() {
        [module, folder] => (module, folder, false),
        [module, folder, flag] if flag == "--name-in-order" => (module, folder, true),
        _ => bail!("usage: xtask MODULE FOLDER [--name-in-order]"),
    };
    Bindgen::new()
        .input_path(module)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        // Each entry point of the package finds the module in its own way.
        .omit_default_module_path(true)
        // For a fresh instance after a trap.
        .reset_state_function(true)
        .remove_name_section(renames)
        .generate(folder)?;
    if renames { name_in_order(&Path::new(folder).join("glue_bg.wasm")) } else { Ok(()) }
}

fn name_in_order(file: &Path) -> Result<()> {
    let mut module = fs::read(file)?;
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(&module) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported =
                    imports.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count()
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut places: Vec<_> = order::by_similarity(&bodies).into_iter().zip(0..).collect();
    places.sort_unstable();
    let mut functions = NameMap::new();
    for (function, place) in places {
        functions.append((imported + function).try_into()?, &format!("f{place:06}"));
    }
    let mut names = NameSection::new();
    names.functions(&functions);
    names.append_to(&mut module);
    Ok(fs::write(file, module)?)
}
