//! Times `health` on a file, or `evaluate` if an expectation is given, for the benchmarks.

use std::{env, error::Error, fs, time::Instant};

use rollproof::{EvaluateOptions, Expectation, HealthOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [file, runs, rest @ ..] = arguments.as_slice() else {
        return Err("usage: time_it FILE RUNS [EXPECTATION]".into());
    };
    let input = fs::read(file)?;
    let expectation = match rest.first() {
        Some(path) => Some(Expectation::parse(&fs::read(path)?)?),
        None => None,
    };
    let (mut seconds, mut count) = (Vec::new(), 0);
    for _ in 0..runs.parse()? {
        let start = Instant::now();
        count = match &expectation {
            Some(expectation) => {
                rollproof::evaluate(expectation, &input, &EvaluateOptions::default())?.resources.len()
            }
            None => rollproof::health(&input, &HealthOptions::default())?.verdicts.len(),
        };
        seconds.push(start.elapsed().as_secs_f64());
    }
    println!("{}", serde_json::json!({"seconds": seconds, "count": count}));
    Ok(())
}
