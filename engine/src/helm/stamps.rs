//! The stamps that tie a Helm release to a plan.
