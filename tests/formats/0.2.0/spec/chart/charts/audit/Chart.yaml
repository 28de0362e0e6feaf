apiVersion: v2
name: audit
version: 0.1.0
