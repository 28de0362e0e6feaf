//! Canonical JSON and its digests.
