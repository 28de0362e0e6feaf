//! Has no code, only dependencies.
//!
//! Cargo compiles a crate again, and all that depends on it, for each set of features. Every package here depends on
//! this one, which asks for all the features that any of them does. So the engine is compiled once for them all.
