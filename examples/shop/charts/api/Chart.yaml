apiVersion: v2
name: api
description: The shop's API
version: 2.3.0
