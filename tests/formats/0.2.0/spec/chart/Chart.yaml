apiVersion: v2
name: app
version: 1.4.0
