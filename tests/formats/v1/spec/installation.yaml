$schema: ../../../../engine/schema/installation.json
apiVersion: rollproof/v1
kind: Installation
metadata: {name: shop-prod}
spec:
  namespace: shop
  operator: {namespace: shop}
  extraNamespaces: [attic]
  clusterUid: 7ffd484a-c5c4-4d47-934d-535dc6acc7bd
  valuesPrefix: global.acme

  profile: production
  lifecycle: {environment: prod}
  target: {kind: kubernetes, region: eu-west-1}
  tenancy: {mode: multi, isolation: namespace}
  security: {networkPolicy: default-deny, identity: oidc, secretsBackend: vault, encryption: kms}
  storage: {class: fast-ssd}
  recovery:
    mode: continuous
    retentionDays: 35
    rpoMinutes: 15
    rtoMinutes: 120
    restoreDrillIntervalDays: 30
    destinationSecretRef: backup-bucket
  observability:
    {level: full, metrics: true, tracing: false, auditLog: true, retentionDays: 14, exportSecretRef: otel-export}
  capacity: {minReplicas: 2, maxReplicas: 12, maxOrganizations: 200, maxConcurrentSessions: 1000000}
  domains:
    - {purpose: app, hostname: shop.example.com, tls: {mode: secret, secretRef: shop-tls}}

  releases:
    - name: web
      chart: ./chart
      platform: true
      stamp: values
      needs: [data/db]
      helmTimeout: 3m
      valuesFiles: [web.yaml]
      values: {zones: [a, b], limits: {}}
      set: ["image.tag=1.10", "accountId=9007199254740993"]
      setString: ["build=007"]
      setJson: ['weights={"a":1,"b":[true,null]}']
      setLiteral: ["motd=a,b=c"]
      secretValues: [{path: api.token, file: token.txt}]
    - name: db
      namespace: data
      createNamespace: true
      chart: app
      repo: http://127.0.0.1:42497
      version: 1.4.0
      secretValues: [{path: "users[0].password", env: DB_PASSWORD}]
    - {name: metrics, chart: ./chart, stamp: none}

  appConfig:
    - name: flags
      applicationId: "34fd181"
      environmentId: "1cd7715"
      deploymentStrategyId: "1b3b940"
      configurationProfileId: "87e8703"
      configurationVersion: "1"
      description: The feature flags

  readiness:
    timeout: 5m
    interval: 1s
    failAfter: 1m30s
    stableFor: 1s
    checks:
      - kind: StatefulSet
        apiVersion: apps/v1
        namespace: infra
        name: queue
        replicas: 1
        minReady: 1
        serviceName: queue
        artifactIdentity: registry.example/app:1.0
        rolloutIdentity: release-7
        controllerRevision: queue-79fd7d968b
        uid: 4462ce6c-2935-43c7-bfa1-a3c32e9a60c0
        minGeneration: 1
      - {kind: job, name: migrate, successfulCompletions: 1}
      - {kind: deploy, name: metrics, condition: Available}
      - {kind: widgets.example.com, namespace: infra, name: gadget, require: 'status.phase != "Retired"'}
    overrides:
      - {kind: Ingress, name: web, skip: true}
      - {kind: Deployment, namespace: data, name: db, timeout: 8m, allowSuspended: true, ignoreImages: true}
    rules:
      - apiVersion: example.com/v1
        kind: Widget
        suspended: status.phase == "Paused"
        inProgress: status.phase == "Starting"
        failed: status.phase == "Broken"
        degraded: status.phase == "Limping"
        current: status.phase == "Running"
    bootstrapMarkers: [seeded]
    smokeChecks: [checkout]
    backupPrerequisites: [bucket]
