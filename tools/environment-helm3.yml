# An environment holds one version of a package, so Helm 3 has its own.
channels: [conda-forge]
dependencies:
  - kubernetes-helm=3.19.0
