//! Finds where JSON tokens end. Positions are passed and returned by value, so that they stay in registers.

use wide::u8x16;

use super::Fault;
use crate::model::limits;

const LANES: usize = 16;
// Open brackets are remembered as the bits of one integer.
const _: () = assert!(limits::NESTING.max <= u128::BITS as usize);

#[inline(always)]
fn vector(bytes: &[u8], at: usize) -> Option<u8x16> {
    bytes.get(at..)?.first_chunk::<LANES>().map(|chunk| u8x16::from_array(*chunk))
}

/// The first byte from `at` that is not white space, and where it is.
#[inline(always)]
pub(super) fn token(bytes: &[u8], at: usize) -> (usize, Option<u8>) {
    match bytes.get(at) {
        Some(&byte) if byte > b' ' => (at, Some(byte)),
        _ => token_after_space(bytes, at),
    }
}

#[cfg_attr(small_wasm, optimize(speed))]
fn token_after_space(bytes: &[u8], mut at: usize) -> (usize, Option<u8>) {
    loop {
        match bytes.get(at) {
            Some(b' ' | b'\t' | b'\r') => at += 1,
            // Indentation is most of what `kubectl get -o json` prints.
            Some(b'\n') => {
                at += 1;
                while let Some(chunk) = vector(bytes, at) {
                    let spaces = chunk.simd_eq(u8x16::splat(b' ')).to_bitmask().trailing_ones() as usize;
                    at += spaces;
                    if spaces < LANES {
                        break;
                    }
                }
            }
            byte => return (at, byte.copied()),
        }
    }
}

/// From just inside a string to just past its closing quote, and whether it has escapes.
#[inline(always)]
pub(super) fn string_end(bytes: &[u8], mut at: usize) -> Result<(usize, bool), Fault> {
    let mut escaped = false;
    loop {
        if let Some(chunk) = vector(bytes, at) {
            let control = chunk.min(u8x16::splat(0x1f)).simd_eq(chunk);
            let special = chunk.simd_eq(u8x16::splat(b'"')) | chunk.simd_eq(u8x16::splat(b'\\')) | control;
            let found = special.to_bitmask();
            if found == 0 {
                at += LANES;
                continue;
            }
            at += found.trailing_zeros() as usize;
        }
        match bytes.get(at) {
            Some(b'"') => return Ok((at + 1, escaped)),
            Some(b'\\') => {
                at = escape_end(bytes, at + 1)?;
                escaped = true;
            }
            Some(0x20..) => at += 1,
            _ => return Err(Fault::syntax("a closing quote", at)),
        }
    }
}

#[inline]
fn escape_end(bytes: &[u8], at: usize) -> Result<usize, Fault> {
    match bytes.get(at..).unwrap_or_default() {
        [b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => Ok(at + 1),
        [b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(|digit| digit.is_ascii_hexdigit()) => Ok(at + 5),
        _ => Err(Fault::syntax("an escape", at)),
    }
}

#[cfg_attr(small_wasm, optimize(speed))]
fn digits_end(bytes: &[u8], start: usize) -> Result<usize, Fault> {
    let mut at = start;
    while bytes.get(at).is_some_and(u8::is_ascii_digit) {
        at += 1;
    }
    if at == start { Err(Fault::syntax("a digit", at)) } else { Ok(at) }
}

#[cfg_attr(small_wasm, optimize(speed))]
fn number_end(bytes: &[u8], mut at: usize) -> Result<usize, Fault> {
    at += usize::from(bytes.get(at) == Some(&b'-'));
    at = if bytes.get(at) == Some(&b'0') { at + 1 } else { digits_end(bytes, at)? };
    if bytes.get(at) == Some(&b'.') {
        at = digits_end(bytes, at + 1)?;
    }
    if matches!(bytes.get(at), Some(b'e' | b'E')) {
        at += 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-')));
        at = digits_end(bytes, at)?;
    }
    Ok(at)
}

#[cfg_attr(small_wasm, optimize(speed))]
fn scalar_end(bytes: &[u8], at: usize) -> Result<usize, Fault> {
    match bytes.get(at..).unwrap_or_default() {
        [b't', b'r', b'u', b'e', ..] | [b'n', b'u', b'l', b'l', ..] => Ok(at + 4),
        [b'f', b'a', b'l', b's', b'e', ..] => Ok(at + 5),
        [b'-' | b'0'..=b'9', ..] => number_end(bytes, at),
        _ => Err(Fault::syntax("a value", at)),
    }
}

/// From before a key to just past its colon.
#[inline(always)]
fn key_end(bytes: &[u8], at: usize) -> Result<usize, Fault> {
    let (at, Some(b'"')) = token(bytes, at) else {
        return Err(Fault::syntax("a quoted key", token(bytes, at).0));
    };
    match token(bytes, string_end(bytes, at + 1)?.0) {
        (at, Some(b':')) => Ok(at + 1),
        (at, _) => Err(Fault::syntax("`:`", at)),
    }
}

/// From before a value to just past it. It does not recurse, so no input can overflow the stack.
#[cfg_attr(small_wasm, optimize(speed))]
pub(super) fn value_end(bytes: &[u8], mut at: usize) -> Result<usize, Fault> {
    let mut depth = 0;
    // One bit for each open bracket, innermost lowest: set for a map.
    let mut maps = 0u128;
    loop {
        at = match token(bytes, at) {
            (start, Some(b'"')) => string_end(bytes, start + 1)?.0,
            (start, Some(open @ (b'{' | b'['))) => {
                if depth == limits::NESTING.max {
                    return Err(Fault::too_deep());
                }
                match (open, token(bytes, start + 1)) {
                    (b'{', (close, Some(b'}'))) | (b'[', (close, Some(b']'))) => close + 1,
                    (_, (inside, _)) => {
                        depth += 1;
                        maps = maps << 1 | u128::from(open == b'{');
                        at = if open == b'{' { key_end(bytes, inside)? } else { inside };
                        continue;
                    }
                }
            }
            (start, _) => scalar_end(bytes, start)?,
        };
        // A value has ended. Take the closing brackets after it, up to the next comma.
        loop {
            if depth == 0 {
                return Ok(at);
            }
            match (token(bytes, at), maps & 1 == 1) {
                ((comma, Some(b',')), in_map) => {
                    at = if in_map { key_end(bytes, comma + 1)? } else { comma + 1 };
                    break;
                }
                ((close, Some(b'}')), true) | ((close, Some(b']')), false) => {
                    at = close + 1;
                    depth -= 1;
                    maps >>= 1;
                }
                ((at, _), _) => return Err(Fault::syntax("`,` or a closing bracket", at)),
            }
        }
    }
}
