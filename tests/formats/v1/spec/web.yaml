exposed: true
greeting: "grüße ☃"
ratio: 0.25
million: 1000000
dropped: null
