apiVersion: v2
name: db
description: The shop's database
version: 0.3.0
