//! Bytes to text, as people save files.
