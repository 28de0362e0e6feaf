//! Lets views be plain `#[derive(Deserialize)]` structs over the skipping reader.

use std::borrow::Cow;

use serde::{
    Deserializer,
    de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor},
    forward_to_deserialize_any,
};

use super::{Fault, Members, Reader};

fn visit_text<'a, V: Visitor<'a>>(text: Cow<'a, str>, visitor: V) -> Result<V::Value, Fault> {
    match text {
        Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
        Cow::Owned(text) => visitor.visit_string(text),
    }
}

impl<'a> Reader<'a> {
    fn scalar(&mut self) -> Result<&'a str, Fault> {
        self.peek();
        let start = *self;
        self.skip()?;
        Ok(self.since(start))
    }

    fn integer(&mut self) -> Result<i64, Fault> {
        self.scalar()?.parse().map_err(|_| de::Error::custom("should be a whole number"))
    }

    fn text(&mut self) -> Result<Cow<'a, str>, Fault> {
        if self.peek() == Some(b'"') { self.string() } else { Err(de::Error::custom("should be a string")) }
    }

    /// The next key whose value is not `null`, and that is one of `fields` if there are any.
    fn next_wanted_key(&mut self, map: &mut Entries) -> Result<Option<Cow<'a, str>>, Fault> {
        while let Some(key) = self.next_key(&mut map.members)? {
            map.field = map.fields.iter().find(|field| **field == key).copied();
            if (map.field.is_some() || map.fields.is_empty()) && self.peek() != Some(b'n') {
                return Ok(Some(key));
            }
            self.skip()?;
        }
        Ok(None)
    }
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Fault;

    /// Scalars only: no view has a free-form part, which keeps recursion as shallow as the types.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.peek() {
            Some(b'"') => visit_text(self.string()?, visitor),
            Some(b't' | b'f') => visitor.visit_bool(self.scalar()? == "true"),
            _ => visitor.visit_i64(self.integer()?),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_bool(
            self.scalar()?.parse().map_err(|_| <Fault as de::Error>::custom("should be a boolean"))?,
        )
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_i64(self.integer()?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visit_text(self.text()?, visitor)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.peek() == Some(b'n') {
            self.skip()?;
            return visitor.visit_none();
        }
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let members = self.open(b'[')?;
        visitor.visit_seq(List { reader: self, members })
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let entries = Entries { members: self.open(b'{')?, fields, field: None };
        visitor.visit_map(Map { reader: self, entries })
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(self.text()?.as_ref().into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.skip()?;
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 i128 u8 u16 u64 u128 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct identifier
    }
}

struct List<'r, 'a> {
    reader: &'r mut Reader<'a>,
    members: Members,
}

impl<'a> SeqAccess<'a> for List<'_, 'a> {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Fault> {
        if self.reader.next_element(&mut self.members)? {
            seed.deserialize(&mut *self.reader).map(Some)
        } else {
            Ok(None)
        }
    }
}

struct Entries {
    members: Members,
    fields: &'static [&'static str],
    /// The field being read, for a fault to name.
    field: Option<&'static str>,
}

struct Map<'r, 'a> {
    reader: &'r mut Reader<'a>,
    entries: Entries,
}

impl<'a> MapAccess<'a> for Map<'_, 'a> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        let Some(key) = self.reader.next_wanted_key(&mut self.entries)? else { return Ok(None) };
        seed.deserialize(key.as_ref().into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        seed.deserialize(&mut *self.reader).map_err(|fault| fault.inside(self.entries.field))
    }
}
