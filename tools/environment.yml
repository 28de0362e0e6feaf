# Helm 4, helmfile, a Kubernetes control plane, and the hosts that the packages are tested in.
channels: [conda-forge]
dependencies:
  - actionlint=1.7.12
  - bun=1.3.11
  - deno=2.8.0
  - etcd=3.4.16
  - helmfile=1.5.2
  - kubernetes-client=1.34.3
  - kubernetes-helm=4.2.0
  - kubernetes-server=1.34.3
  - opentofu=1.11.5
  - temporalio-cli=1.7.0
  - terraform=1.15.5
