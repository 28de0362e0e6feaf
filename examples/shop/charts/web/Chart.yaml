apiVersion: v2
name: web
description: The shop's storefront
version: 1.4.0
