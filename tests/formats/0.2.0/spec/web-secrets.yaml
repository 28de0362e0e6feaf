api: {token: not-a-token}
