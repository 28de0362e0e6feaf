//! Gates several namespaces at once, each in a sandbox that can read only its own.

mod cluster;

use std::{collections::BTreeMap, env, fs, path::PathBuf, process::ExitCode, thread};

use anyhow::{Context, Result, bail};
use rollproof_sandbox::{Plugin, Policy};
use serde::Deserialize;
use serde_json::{Map, Value};

use self::cluster::Cluster;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Gates {
    /// The cluster-scoped kinds that every gate may read.
    #[serde(default)]
    cluster_resources: Vec<String>,
    /// The arguments of a `wait`, by namespace.
    namespaces: BTreeMap<String, Map<String, Value>>,
}

fn main() -> Result<ExitCode> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [plugin, server, gates] = arguments.as_slice() else {
        bail!("usage: orchestrator rollproof.wasm SERVER gates.json");
    };
    let read = |path| fs::read(path).with_context(|| format!("cannot read {path}"));
    let gates: Gates = serde_json::from_slice(&read(gates)?).with_context(|| format!("{gates} is wrong"))?;
    if gates.namespaces.is_empty() {
        bail!("there is no namespace to gate");
    }
    let cache = env::var_os("ORCHESTRATOR_CACHE").map_or_else(|| "target".into(), PathBuf::from);
    let plugin = Plugin::cached(&read(plugin)?, cache)?;
    let shared = gates.cluster_resources.iter().fold(Policy::new(), Policy::cluster_resource);

    let gate = |namespace: &str, mut arguments: Map<String, Value>| -> Result<bool> {
        arguments.insert("namespace".into(), namespace.into());
        let (arguments, policy) = (Value::Object(arguments).to_string(), shared.clone().namespace(namespace));
        let proof = plugin.run("wait", &arguments, &[], &policy, Cluster::new(server, namespace))?;
        let proof: Value = serde_json::from_str(&proof)?;
        println!("{}", serde_json::json!({"namespace": namespace, "proof": proof}));
        Ok(proof["ready"] == true)
    };
    let passes = |(namespace, arguments): (String, _)| {
        gate(&namespace, arguments).inspect_err(|error| eprintln!("{namespace}: {error}")).unwrap_or(false)
    };
    let all_ready = thread::scope(|scope| {
        let running: Vec<_> = gates.namespaces.into_iter().map(|gate| scope.spawn(|| passes(gate))).collect();
        running.into_iter().all(|gate| gate.join().unwrap_or(false))
    });
    Ok(if all_ready { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
