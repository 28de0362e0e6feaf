# A Rust with the source of its standard library, from which it builds that library for any target.
channels: [conda-forge]
dependencies:
  - rust=1.96.0
  - rust-src=1.96.0
