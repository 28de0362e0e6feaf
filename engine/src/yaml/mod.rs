//! YAML, typed as Helm and Kubernetes type it.
