replicaCount: 1
image: {tag: "1.0"}
