password: not-the-db-password
smtp: {user: not-a-user, port: 2525}
