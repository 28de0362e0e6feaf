apiVersion: rollproof/v1
kind: Installation
metadata: {name: outlet}
spec:
  namespace: outlet
  releases:
    - name: db
      namespace: outlet-data
      chart: ./chart
      createNamespace: true
      crds: upgrade
      values: {migrate: true}
      secretValuesFiles:
        - {command: [cat, db-secrets.yaml], paths: [password, smtp]}
    - name: web
      chart: ./chart
      needs: [outlet-data/db]
      crds: skip
      helmWait: true
      values: {extras: true}
      secretValuesFiles:
        - file: web-secrets.yaml
        - {env: MORE_SECRETS, paths: [license]}
      secretValues:
        - {path: password, command: [echo, not-the-web-password]}
    - name: cache
      chart: http://127.0.0.1:45719/cache-1.4.0.tgz
      chartName: app
      needs: [outlet-data/db]
    - {name: metrics, chart: ./chart, needs: [web]}
    - {name: debug, namespace: outlet-tools, chart: ./chart, createNamespace: true, enabled: false}
  readiness:
    allow: [drift=deployment/outlet-data/db]

  environments:
    dev:
      namespace: outlet-dev
      releases:
        db: {enabled: false}
        cache: {chart: acme/cache, version: 2.0.0}
    prod:
      context: test
      metadata: {name: outlet-prod}
      readiness: {timeout: 5m}
      releases:
        web:
          valuesFiles: [prod.yaml]
          set: [accountId=1000000]
        debug: {enabled: true}
      appConfig:
        - name: flags
          applicationId: "aafacd2"
          environmentId: "df8b51e"
          deploymentStrategyId: "1b1178f"
          configurationProfileId: "cdc646d"
          configurationVersion: "1"
          kmsKeyIdentifier: alias/flags
          needs: [web]
    # What prod becomes: web crashes, cache keeps its old configuration, and debug is dropped.
    next:
      metadata: {name: outlet-prod}
      releases:
        web: {values: {tag: 2.0-crashloop}}
        cache: {values: {greeting: welcome}}
        metrics: {values: {selector: changed}}
