//! What counts as a plugin, and the cache of compiled code.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rollproof_sandbox::{Error, Plugin};

use crate::guests::component;

#[test]
fn only_a_component_of_our_world_loads() {
    let wants_files =
        r#"(component (import "wasi:filesystem/preopens@0.2.0" (instance (export "f" (func)))))"#;
    let others = [
        (b"apiVersion: v1".to_vec(), "magic"),
        (wat::parse_str("(module)").unwrap(), "module"),
        (wat::parse_str("(component)").unwrap(), "rollproof:plugin/engine"),
        (wat::parse_str(wants_files).unwrap(), "wasi:filesystem"),
    ];
    for (bytes, words) in others {
        let error = Plugin::new(&bytes).unwrap_err();
        assert!(matches!(&error, Error::InvalidPlugin(why) if why.contains(words)), "{error}");
    }
}

#[test]
fn why_it_does_not_load_is_safe_to_print() {
    let named = wat::parse_str(r#"(component (import "a\1b[2J" (func)))"#).unwrap();
    let text = Plugin::new(&named).unwrap_err().to_string();
    assert!(text.contains("[2J") && !text.contains(char::is_control), "{text:?}");
}

fn fresh_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// wasmtime keeps its own notes beside these, in files with extensions.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { entries(&path) } else { vec![path] });
    files.filter(|path| !path.file_name().unwrap().to_string_lossy().contains('.')).collect()
}

#[test]
fn the_cache_is_used_and_mended() {
    let folder = fresh_folder("sandbox-cache");
    fs::write(folder.join("notes.txt"), "mine").unwrap();
    let (calm, wild) = (component("", ""), component("", "unreachable"));
    let call = |bytes| Plugin::cached(bytes, &folder).unwrap().call("any", "", &[]);
    let written = |entry: &Path| fs::metadata(entry).unwrap().modified().unwrap();

    assert_eq!(call(&calm).unwrap(), "{}");
    let [entry] = entries(&folder).try_into().unwrap();
    let first = written(&entry);
    assert_eq!(call(&calm).unwrap(), "{}");
    assert_eq!(written(&entry), first);

    assert!(matches!(call(&wild), Err(Error::Trap(_))));
    assert_eq!(entries(&folder).len(), 2);

    fs::write(&entry, "damaged").unwrap();
    assert_eq!(call(&calm).unwrap(), "{}");
    assert_ne!(fs::read(&entry).unwrap(), b"damaged");
    assert_eq!(fs::read_to_string(folder.join("notes.txt")).unwrap(), "mine");
}

#[test]
fn a_cache_that_cannot_be_made_is_an_error() {
    let file = fresh_folder("sandbox-no-cache").join("file");
    fs::write(&file, "").unwrap();
    assert!(matches!(Plugin::cached(&component("", ""), file), Err(Error::Setup(_))));
}
