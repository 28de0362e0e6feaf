namespace: rollproof
name: core
version: 0.2.0
description: Waits until a Kubernetes rollout is really running, or says why it is not.
readme: README.md
authors: [The rollproof project]
license: [Apache-2.0]
repository: ""
tags: [cloud, helm, kubernetes]
build_ignore: [mypy.ini, targets.mk]
