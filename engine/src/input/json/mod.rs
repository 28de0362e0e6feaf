//! A JSON reader made for skipping.
//!
//! Rules read a few percent of a Kubernetes object, so most of the time goes into skipping the rest. This
//! reader does that with vector instructions while still checking it, and it can go back to the start of
//! a value, which lets one object be unreadable without losing its list.

mod documents;
mod fault;
mod fill;
mod scan;
mod strict;

use std::{borrow::Cow, fmt};

use serde_json::Value;

use self::fault::FaultKind;
pub(crate) use self::{
    documents::{FlowStyle, document, read_documents, value},
    fault::Fault,
    fill::{Fields, Fill, views},
    strict::{read_strictly, shaped},
};
use crate::{
    input::yaml::Place,
    model::{Error, limits},
};

/// The error for `json` that serde_json refused: the nesting limit's if it is past that, and else `otherwise`.
pub(crate) fn too_deep_or(json: &[u8], otherwise: Error) -> Error {
    match scan::value_end(json, 0) {
        Err(fault) if matches!(*fault.0, FaultKind::TooDeep) => limits::NESTING.exceeded(),
        _ => otherwise,
    }
}

/// A position in JSON text. Keep a copy to come back to it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The next byte that is not white space, without taking it.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        let (at, byte) = scan::token(self.text.as_bytes(), self.at);
        self.at = at;
        byte
    }

    /// Skips one value, and checks that it is JSON.
    #[inline(always)]
    pub(crate) fn skip(&mut self) -> Result<(), Fault> {
        self.at = scan::value_end(self.text.as_bytes(), self.at)?;
        Ok(())
    }

    /// Reads one value as a tree.
    pub(crate) fn tree(&mut self) -> Result<Value, Fault> {
        let start = *self;
        self.skip()?;
        serde_json::from_str(self.since(start))
            .map_err(|_| start.error("a number or a string is out of range").into())
    }

    /// The text from `start` to here.
    pub(crate) fn since(&self, start: Self) -> &'a str {
        self.text.get(start.at..self.at).unwrap_or_default()
    }

    /// Takes the `{` or `[` that opens a value, for `next_key` or `next_element` to go through.
    #[inline(always)]
    pub(crate) fn open(&mut self, bracket: u8) -> Result<Members, Fault> {
        if self.peek() != Some(bracket) {
            return Err(Fault::shape(if bracket == b'{' { "should be a map" } else { "should be a list" }));
        }
        self.at += 1;
        Ok(Members { first: true })
    }

    /// The next key of a map, with the reader left at its value.
    #[inline(always)]
    pub(crate) fn next_key(&mut self, members: &mut Members) -> Result<Option<Cow<'a, str>>, Fault> {
        if !self.advance(members, b'}')? {
            return Ok(None);
        }
        if self.peek() != Some(b'"') {
            return Err(self.expected("a quoted key"));
        }
        let key = self.string()?;
        if self.peek() != Some(b':') {
            return Err(self.expected("`:`"));
        }
        self.at += 1;
        Ok(Some(key))
    }

    /// Whether a list has another element, with the reader left at it.
    #[inline]
    pub(crate) fn next_element(&mut self, members: &mut Members) -> Result<bool, Fault> {
        self.advance(members, b']')
    }

    #[inline(always)]
    fn advance(&mut self, members: &mut Members, close: u8) -> Result<bool, Fault> {
        let first = std::mem::take(&mut members.first);
        match self.peek() {
            Some(byte) if byte == close => {
                self.at += 1;
                Ok(false)
            }
            _ if first => Ok(true),
            Some(b',') => {
                self.at += 1;
                Ok(true)
            }
            _ => Err(self.expected("`,` or a closing bracket")),
        }
    }

    /// Reads the string whose opening quote is next.
    #[inline(always)]
    fn string(&mut self) -> Result<Cow<'a, str>, Fault> {
        let start = *self;
        let (end, escaped) = scan::string_end(self.text.as_bytes(), self.at + 1)?;
        self.at = end;
        if escaped {
            return unescape(self.since(start)).map(Cow::Owned);
        }
        Ok(Cow::Borrowed(self.text.get(start.at + 1..end - 1).unwrap_or_default()))
    }

    fn expected(&self, expected: &'static str) -> Fault {
        Fault::syntax(expected, self.at)
    }

    /// An error about the text at this position, with its line and column.
    pub(crate) fn error(&self, message: impl fmt::Display) -> Error {
        let before = self.text.get(..self.text.floor_char_boundary(self.at)).unwrap_or_default();
        let at @ Place { line, column } = Place::after(before);
        let problems = vec![at.problem(message.to_string())];
        Error { problems, ..Error::input(format!("line {line}, column {column}: {message}")) }
    }

    /// Turns a fault in this reader's text into an error with a line and a column.
    pub(crate) fn locate(&self, fault: &Fault) -> Error {
        match *fault.0 {
            FaultKind::TooDeep => limits::NESTING.exceeded(),
            FaultKind::Other(ref error) => error.clone(),
            FaultKind::Syntax { at, .. } if at >= self.text.len() => {
                Self { at, ..*self }.error("the JSON is cut short").help("save the whole output again")
            }
            FaultKind::Syntax { at, .. } => Self { at, ..*self }.error(fault),
            FaultKind::Shape { .. } => self.error(fault),
        }
    }
}

#[cold]
fn unescape(quoted: &str) -> Result<String, Fault> {
    serde_json::from_str(quoted).map_err(|_| Fault::shape("is not Unicode"))
}

/// How far a reader is through a map or a list.
pub(crate) struct Members {
    first: bool,
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde::de::IgnoredAny;

    use super::*;

    fn skips_whole(text: &str) -> bool {
        let mut reader = Reader::new(text);
        reader.skip().is_ok() && reader.peek().is_none()
    }

    views! {
        #[derive(PartialEq, serde::Deserialize)]
        #[serde(default)]
        struct View {
            a: Vec<u32>,
            b: String,
        }
    }

    #[test]
    fn reads_declared_fields_and_takes_null_for_absent() {
        let view: View = Reader::new(r#"{"z":{"a":[{}]}, "a":null, "b":"x\n\u00e9"}"#).read().unwrap();
        assert_eq!(view, View { a: vec![], b: "x\né".into() });
    }

    #[test]
    fn a_mismatch_names_the_field_and_not_the_value() {
        let fault = Reader::new(r#"{"a":["hunter2"]}"#).read::<View>().unwrap_err();
        assert_eq!(fault.to_string(), "`a` should be a whole number");
    }

    #[test]
    fn a_field_that_is_given_twice_is_not_guessed_at() {
        let fault = Reader::new(r#"{"b":"x", "\u0062":"y"}"#).read::<View>().unwrap_err();
        assert_eq!(fault.to_string(), "it has `b` twice");
    }

    #[test]
    fn nesting_is_bounded() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(skips_whole(&nested(limits::NESTING.max)));
        assert!(matches!(*Reader::new(&nested(100_000)).skip().unwrap_err().0, FaultKind::TooDeep));
    }

    const SAMPLE: &str = r#"{"a": [1, 20], "b": "a string that is longer than one vector \"\\ \u00e9 é",
        "c": {"d": [true, false, null, {}, [], -0.5e+10, 0], "": {"e": ""}}}"#;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_serde_json_on_damaged_text(
            edits in prop::collection::vec((0..SAMPLE.len(), 0..3usize, r#"[{}\[\]",:\\ue0-9.+\-tn \n\t\x01é]{0,2}"#), 1..3)
        ) {
            let mut chars: Vec<char> = SAMPLE.chars().collect();
            for (at, removed, inserted) in edits {
                let at = at.min(chars.len());
                chars.splice(at..(at + removed).min(chars.len()), inserted.chars());
            }
            let text: String = chars.into_iter().collect();
            let valid = serde_json::from_str::<IgnoredAny>(&text).is_ok();
            prop_assert_eq!(skips_whole(&text), valid, "{}", text);

            let mut reader = Reader::new(&text);
            if let (Ok(view), None) = (reader.read::<View>(), reader.peek()) {
                prop_assert!(valid, "{}", text);
                prop_assert!(serde_json::from_str::<View>(&text).ok().is_none_or(|theirs| theirs == view));
            }
        }
    }

    #[test]
    fn refuses_every_cut() {
        for (cut, _) in SAMPLE.char_indices() {
            assert!(!skips_whole(&SAMPLE[..cut]) && Reader::new(&SAMPLE[..cut]).read::<View>().is_err());
        }
    }
}
