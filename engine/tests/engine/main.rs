//! The engine through its public API.

mod build;
mod cases;
mod conformance;
mod custom;
mod formats;
mod edges;
mod gate;
mod health;
mod input;
mod lifecycle;
mod operators;
mod proof;
mod releases;
mod server;
mod simulation;
mod support;
mod user_rules;
