//! The seeds, and the inputs with which fuzzing has found a fault, through the same checks.

use serde_json::Value;

use crate::{TARGETS, applies, init, seeds, sessions, target};

#[test]
fn every_target_has_seeds_and_passes_them() {
    let seeds = seeds::all();
    assert!(seeds.keys().eq(TARGETS.iter().map(|(name, _)| name)));
    for (name, inputs) in seeds {
        // The engine's own tests judge these cases, and there are many.
        for input in inputs.iter().rev().take(40) {
            println!("{name}: {:.200}", String::from_utf8_lossy(input).escape_debug().to_string());
            target(&name)(input);
        }
    }
}

/// A seed that is refused at the door passes every check, and tests nothing.
#[test]
fn the_seeds_get_as_far_as_a_result() {
    let seeds = seeds::all();
    let has = |target: &str, run: fn(&[u8]) -> Option<Value>, texts: &[&str]| {
        let results = Value::from_iter(seeds[target].iter().filter_map(|input| run(input))).to_string();
        let lacking: Vec<_> = texts.iter().filter(|text| !results.contains(*text)).collect();
        assert!(lacking.is_empty(), "no result of {target} has {lacking:?}: {results}");
    };
    has("replies", sessions::run, &[r#""action":"install""#]);
    has(
        "applies",
        applies::run,
        &[
            r#""ready":true"#,
            "rollback",
            "UpgradingCrd",
            "log in with  [secret]",
            "skipped  [secret]",
            "data.size",
            "\"refused\":true",
        ],
    );
    has(
        "init",
        init::run,
        &["chart: ./charts/web", "repo: https://charts.example.com", "WEB_PASSWORD", "environments:"],
    );
}
