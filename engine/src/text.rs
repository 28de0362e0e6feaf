//! Bytes to text.

use std::borrow::Cow;

use crate::error::{Error, Result};

/// Reads UTF-8 without a copy, or UTF-16 that starts with its byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => simdutf8::basic::from_utf8(rest).ok().map(Cow::Borrowed),
    };
    text.ok_or_else(|| {
        Error::input("the text is neither UTF-8 nor UTF-16 with a byte order mark").help("save it as UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<Cow<'static, str>> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_marked_encoding() {
        for bytes in [&b"a\xc3\xa9"[..], b"\xef\xbb\xbfa\xc3\xa9", b"\xff\xfea\0\xe9\0", b"\xfe\xff\0a\0\xe9"]
        {
            assert_eq!(decode(bytes).unwrap(), "aé");
        }
    }

    #[test]
    fn refuses_to_guess() {
        for bytes in [&b"a\xe9"[..], b"\xff\xfea", b"\xff\xfe\0\xd8"] {
            assert!(decode(bytes).is_err());
        }
    }
}
