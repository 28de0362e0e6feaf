//! A plan against what is installed, as ordered actions.
