image:
  repository: registry.example/shop/db
  tag: "17.2"
storage: 1Gi
# Left empty, a password is made up at the first install and kept from then on.
password: ""
