image:
  repository: registry.example/shop/web
  tag: "1.4.0"
replicas: 1
apiUrl: http://api
