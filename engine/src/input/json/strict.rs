//! Reads documents that people or hosts write, with errors that give the path and quote no value.

use std::fmt;

use serde::{
    Deserializer,
    de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor, value::MapAccessDeserializer},
    forward_to_deserialize_any,
};
use serde_json::{Map, Value};

use crate::{
    input::text,
    model::{Error, ErrorCode, quote},
};

type Result<T, E = ShapeError> = std::result::Result<T, E>;
type KnownNames = &'static [&'static str];

/// `value` as a `T`. A field that is `null` counts as absent, since that is how hosts say "not given".
pub(crate) fn read_strictly<T: DeserializeOwned>(value: Value, code: ErrorCode) -> Result<T, Error> {
    T::deserialize(Strict(value)).map_err(|error| Error { code, ..*error.0 })
}

/// `json` as a `T`, if it has that shape. Each other deserialiser that reads a type compiles it once more.
pub(crate) fn shaped<T: DeserializeOwned>(json: impl AsRef<[u8]>) -> Option<T> {
    T::deserialize(Strict(serde_json::from_slice(json.as_ref()).ok()?)).ok()
}

/// Replaces serde's messages, which quote the value that was found.
#[derive(Debug)]
struct ShapeError(Box<Error>);

impl ShapeError {
    fn unknown(what: &str, word: &str, known: KnownNames) -> Self {
        let help = match text::nearest(word, known.iter().copied()) {
            Some(meant) => text::did_you_mean(meant),
            None => format!("use one of: {}", known.join(", ")),
        };
        Self(Error::input(format!("unknown {what} {}", quote(word))).help(help).into())
    }

    fn expected(expected: &dyn de::Expected) -> Self {
        de::Error::invalid_type(de::Unexpected::Unit, expected)
    }

    fn in_item(self, index: usize) -> Self {
        Self(self.0.inside(&format!("[{index}]")).into())
    }

    fn in_field(self, key: &str) -> Self {
        Self(self.0.inside(quote(key).trim_matches('`')).into())
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for ShapeError {}

impl de::Error for ShapeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Error::input(message.to_string()).into())
    }

    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number that is not negative, without quotes",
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

    fn unknown_field(field: &str, known: KnownNames) -> Self {
        Self::unknown("key", field, known)
    }

    fn unknown_variant(word: &str, known: KnownNames) -> Self {
        Self::unknown("word", word, known)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("`{field}` is required"))
    }
}

struct Strict(Value);

// Each generic method below is compiled for hundreds of types, so what does not depend on the type is here.
impl Strict {
    fn fields(self) -> Result<Entries> {
        let Value::Object(mut map) = self.0 else { return Err(de::Error::custom("expected a map")) };
        map.retain(|_, value| !value.is_null());
        Ok(Entries::new(map))
    }

    fn entries(self, expected: &dyn de::Expected) -> Result<Entries> {
        let Value::Object(map) = self.0 else { return Err(ShapeError::expected(expected)) };
        Ok(Entries::new(map))
    }

    fn items(self, expected: &dyn de::Expected) -> Result<Items> {
        let Value::Array(items) = self.0 else { return Err(ShapeError::expected(expected)) };
        Ok(Items(items.into_iter().enumerate()))
    }
}

/// Above this, a float may stand for several whole numbers.
const MAX_EXACT: f64 = ((1_u64 << 53) - 1) as f64;

impl<'de> Deserializer<'de> for Strict {
    type Error = ShapeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(value),
            Value::String(text) => visitor.visit_string(text),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(number), _) => visitor.visit_u64(number),
                (_, Some(number)) => visitor.visit_i64(number),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::Array(items) => visitor.visit_seq(&mut Items(items.into_iter().enumerate())),
            Value::Object(map) => visitor.visit_map(&mut Entries::new(map)),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: KnownNames, visitor: V) -> Result<V::Value> {
        visitor.visit_map(&mut self.fields()?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut entries = self.entries(&visitor)?;
        visitor.visit_map(&mut entries)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut items = self.items(&visitor)?;
        visitor.visit_seq(&mut items)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: KnownNames, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(word.into_deserializer()),
            Value::Object(map) => visitor.visit_enum(MapAccessDeserializer::new(Entries::new(map))),
            _ => Err(de::Error::custom("expected a string")),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_u64(visitor)
    }

    /// Programs write a whole number as `3.0`.
    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let is_exact = |number: &f64| number.fract() == 0.0 && (0.0..=MAX_EXACT).contains(number);
        match self.0.as_u64().or(self.0.as_f64().filter(is_exact).map(|number| number as u64)) {
            Some(number) => visitor.visit_u64(number),
            None => Err(ShapeError::expected(&visitor)),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u128 f32 f64 char str string bytes byte_buf unit unit_struct tuple
        tuple_struct identifier ignored_any
    }
}

/// The items of a list, with their indexes for the path of an error.
struct Items(std::iter::Enumerate<std::vec::IntoIter<Value>>);

impl<'de> de::SeqAccess<'de> for Items {
    type Error = ShapeError;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Strict(item)).map(Some).map_err(|error| error.in_item(index))
    }
}

struct Entries {
    rest: serde_json::map::IntoIter,
    current: (String, Value),
}

impl Entries {
    fn new(map: Map<String, Value>) -> Self {
        Self { rest: map.into_iter(), current: Default::default() }
    }

    fn advance(&mut self) -> Option<&str> {
        self.current = self.rest.next()?;
        Some(&self.current.0)
    }
}

impl<'de> de::MapAccess<'de> for Entries {
    type Error = ShapeError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.advance().map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        seed.deserialize(Strict(self.current.1.take())).map_err(|error| error.in_field(&self.current.0))
    }
}
