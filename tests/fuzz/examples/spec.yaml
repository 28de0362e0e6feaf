apiVersion: rollproof/v1
kind: Installation
metadata: {name: shop}
spec:
  namespace: shop
  extraNamespaces: [old]
  clusterUid: 6f1c0a52-3c55-4d0e-9c7a-0b1f6a3f9d10
  valuesPrefix: global.shop
  profile: production
  capacity: {minReplicas: 3, maxReplicas: 12}
  recovery: {retentionDays: 35}
  domains: [{purpose: app, hostname: app.example.com, tls: {mode: acme}}]
  releases:
    - {name: db, chart: postgres, repo: "https://charts.example.com", version: 1.0.0, stamp: none, helmTimeout: 5m}
    - name: web
      chart: oci://registry.example/web
      version: 1.4.0
      platform: true
      needs: [db]
      createNamespace: true
      valuesFiles: [values.yaml]
      values: &values {replicas: 2, list: [a, 1.5, null]}
      set: ["image.tag=1.10,list[1]=2"]
      setString: [a=1]
      setJson: ['b={"c":[1]}']
      setLiteral: ["d=x,y"]
      secretValues: [{path: db.password, env: DB_PASSWORD}]
  appConfig:
    - {name: flags, applicationId: app1, environmentId: env1, configurationProfileId: flags, configurationVersion: "2"}
  readiness:
    timeout: 10m
    stableFor: 30s
    checks: [{kind: DaemonSet, namespace: kube-system, name: cilium, minReady: 1, require: "status.x == 1"}]
    overrides: [{kind: Ingress, name: web, skip: true}]
    rules: [{apiVersion: example.com/v1, kind: Widget, current: "status.phase == 'Up'"}]
    smokeChecks: [checkout]
