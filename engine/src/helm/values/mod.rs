//! Helm's values semantics.
