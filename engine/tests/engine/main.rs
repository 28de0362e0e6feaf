//! The engine through its public API.

mod cases;
mod custom;
mod support;
mod user_rules;
