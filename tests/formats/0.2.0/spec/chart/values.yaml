tag: "1.0"
greeting: hello
password: unset
extras: false
