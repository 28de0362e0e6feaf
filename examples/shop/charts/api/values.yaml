image:
  repository: registry.example/shop/api
  tag: "2.3.0"
migration:
  image: registry.example/shop/migrate:2.3.0
# The name of the database's Service and Secret.
database: db
# A spec's platform sections fill these in.
replicaCount: 1
rollproof:
  environment: dev
