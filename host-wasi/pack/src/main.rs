//! Wraps a core module that wit-bindgen made as a component.

use std::{env, fs};

use anyhow::{Context, Result, bail};
use wit_component::ComponentEncoder;

fn main() -> Result<()> {
    let paths: Vec<_> = env::args_os().skip(1).collect();
    let [module, component] = paths.as_slice() else { bail!("usage: rollproof-pack MODULE COMPONENT") };
    let core = fs::read(module).with_context(|| format!("cannot read {}", module.display()))?;
    let wrapped = ComponentEncoder::default().validate(true).module(&core)?.encode()?;
    fs::write(component, wrapped).with_context(|| format!("cannot write {}", component.display()))
}
