//! An expectation against an observation.
