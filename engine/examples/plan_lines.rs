//! A host that plans in bulk: each line of input is a request in JSON, and each line of output its answer.
//! The tests in `tests/plan` compare those answers with Helm's.

use std::io;

use rollproof::{PlanOptions, SecretContents};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request {
    spec: String,
    options: PlanOptions,
    #[serde(default)]
    secrets: SecretContents,
}

fn answer(request: &Request) -> rollproof::Result<Value> {
    let plan = rollproof::plan(request.spec.as_bytes(), &request.options)?;
    let commands = plan.releases.iter().map(|release| release.helm_command(&request.secrets));
    let commands = commands.collect::<Result<Vec<_>, _>>()?;
    // As text, since a `Value` would respell the longest numbers.
    let text = serde_json::to_string(&plan).expect("a plan is JSON");
    Ok(json!({"plan": text, "files": plan.files(), "commands": commands}))
}

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let answer = answer(&serde_json::from_str(&line?)?);
        println!("{}", answer.unwrap_or_else(|error| json!({"error": error})));
    }
    Ok(())
}
