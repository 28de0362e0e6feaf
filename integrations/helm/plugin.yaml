# Helm 3's form, which Helm 4 runs too. Helm 4's own would stop Helm 3 from loading any plugin.
name: rollproof
version: 0.2.0
usage: wait until a release is really running, or say why it is not
description: |-
  Waits until a release is really running, or says why it is not:

      helm rollproof wait web -n shop

  `helm rollproof --help` lists the commands.
platformCommand:
  - command: ${HELM_PLUGIN_DIR}/helm-rollproof
