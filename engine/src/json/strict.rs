//! Reads documents that people or hosts write, with errors that give the path and quote no value.

use std::fmt;

use serde::{
    Deserializer,
    de::{
        self, DeserializeOwned, IntoDeserializer, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
    forward_to_deserialize_any,
};
use serde_json::Value;

use super::Reader;
use crate::{
    error::{Error, ErrorCode, quote},
    limits, spelling, text, yaml,
};

/// `value` as a `T`. A field that is `null` counts as absent, since that is how hosts say "not given".
pub(crate) fn read_strictly<T: DeserializeOwned>(value: Value, code: ErrorCode) -> Result<T, Error> {
    T::deserialize(Strict(value)).map_err(|Complaint { message, help, path }| {
        let mut error = Error::new(code, message);
        let path: String = path.into_iter().rev().collect();
        error.path = Some(path.trim_start_matches('.').to_owned()).filter(|path| !path.is_empty());
        error.help = help;
        error
    })
}

#[derive(Debug)]
struct Complaint {
    message: String,
    help: Option<String>,
    /// Innermost first.
    path: Vec<String>,
}

impl Complaint {
    fn unknown(what: &str, word: &str, known: &[&str]) -> Self {
        let help = spelling::nearest(word, known.iter().copied())
            .map_or_else(|| format!("use one of: {}", known.join(", ")), spelling::did_you_mean);
        Self { message: format!("unknown {what} {}", quote(word)), help: Some(help), path: Vec::new() }
    }

    fn inside(mut self, step: String) -> Self {
        self.path.push(step);
        self
    }
}

impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Complaint {}

impl de::Error for Complaint {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { message: message.to_string(), help: None, path: Vec::new() }
    }

    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number that is not negative",
            "i32" | "i64" => "a whole number",
            "f64" => "a number",
            "a sequence" => "a list",
            other if other.contains("struct ") || other.contains("enum ") => "a map",
            other => other,
        };
        Self::custom(format_args!("expected {expected}"))
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("key", field, known)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("word", word, known)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("`{field}` is required"))
    }
}

struct Strict(Value);

impl<'de> Deserializer<'de> for Strict {
    type Error = Complaint;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(value),
            Value::String(text) => visitor.visit_string(text),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(number), _) => visitor.visit_u64(number),
                (_, Some(number)) => visitor.visit_i64(number),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::Array(items) => {
                SeqAccessDeserializer::new(Items(items.into_iter().enumerate())).deserialize_any(visitor)
            }
            Value::Object(map) => visitor.visit_map(Entries { rest: map.into_iter(), current: None }),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        let Value::Object(mut map) = self.0 else { return Err(de::Error::custom("expected a map")) };
        map.retain(|_, value| !value.is_null());
        visitor.visit_map(Entries { rest: map.into_iter(), current: None })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(word.into_deserializer()),
            Value::Object(map) => visitor
                .visit_enum(MapAccessDeserializer::new(Entries { rest: map.into_iter(), current: None })),
            _ => Err(de::Error::custom("expected a string")),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq
        tuple tuple_struct map identifier ignored_any
    }
}

struct Items(std::iter::Enumerate<std::vec::IntoIter<Value>>);

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Complaint;

    fn next_element_seed<T: de::DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Complaint> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Strict(item)).map(Some).map_err(|complaint| complaint.inside(format!("[{index}]")))
    }
}

struct Entries {
    rest: serde_json::map::IntoIter,
    current: Option<(String, Value)>,
}

impl<'de> de::MapAccess<'de> for Entries {
    type Error = Complaint;

    fn next_key_seed<K: de::DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Complaint> {
        self.current = self.rest.next();
        self.current.as_ref().map(|(key, _)| seed.deserialize(key.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<V: de::DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Complaint> {
        let (key, value) = self.current.take().unwrap_or_default();
        seed.deserialize(Strict(value))
            .map_err(|complaint| complaint.inside(format!(".{}", quote(&key).trim_matches('`'))))
    }
}

/// The one document of a JSON or YAML file, however it was saved.
pub(crate) fn document(bytes: &[u8]) -> Result<Value, Error> {
    limits::YAML_SIZE.check(bytes.len())?;
    let text = text::decode(bytes)?;
    if text.trim_start().starts_with(['{', '[']) {
        // People write YAML in flow style too. What is neither gets JSON's error, which is the likelier intent.
        let as_yaml = || match yaml::to_json_documents(&text).ok()?.as_slice() {
            [document] => value(&document.json).ok(),
            _ => None,
        };
        return value(&text).or_else(|error| as_yaml().ok_or(error));
    }
    match yaml::to_json_documents(&text)?.as_slice() {
        [] => Err(Error::input("the input is empty")),
        [document] => value(&document.json),
        [_, second, ..] => {
            Err(Error::input(format!("line {}: there should be one document, and more follows", second.line)))
        }
    }
}

/// JSON text as a tree, for documents that are small or have no fixed shape.
pub(crate) fn value(json: &str) -> Result<Value, Error> {
    limits::INPUT_SIZE.check(json.len())?;
    let mut reader = Reader::new(json);
    reader.skip().map_err(|fault| reader.locate(&fault))?;
    if reader.peek().is_some() {
        return Err(reader.error("there should be one document, and more follows"));
    }
    serde_json::from_str(json).map_err(|_| Error::input("a number, a string or the nesting is out of range"))
}
