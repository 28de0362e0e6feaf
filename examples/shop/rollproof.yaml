apiVersion: rollproof/v1
kind: Installation
metadata:
  name: shop-prod
spec:
  namespace: shop

  # Platform sections. They become values under `rollproof` in the releases marked `platform: true`.
  profile: production
  lifecycle:
    environment: prod
  target:
    kind: kubernetes
    region: eu-west-1
  capacity:
    minReplicas: 2
    maxReplicas: 6

  releases:
    - name: db
      chart: ./charts/db
      createNamespace: true
      values:
        storage: 5Gi

    - name: api
      chart: ./charts/api
      needs: [db]
      platform: true
      values:
        image:
          tag: "2.3.0"

    - name: web
      chart: ./charts/web
      needs: [api]
      values:
        replicas: 2
        image:
          tag: "1.4.0"

  readiness:
    timeout: 5m
