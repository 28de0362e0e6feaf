//! The gate and an AppConfig deployment as resources, and `appConfig` in a proof.

mod aws;
mod deployment;
mod gate;
mod proof;
mod simulation;

use serde::de::DeserializeOwned;
use serde_json::Value;

fn typed<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}
