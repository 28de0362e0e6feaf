//! Reads JSON into views: structs that have only the fields that are wanted.
//!
//! One loop fills every view in index. Serde's derive would build each struct separately and move it up
//! through every level, which takes longer than reading the JSON, and much more code.

use compact_str::CompactString;

use super::{Fault, Reader};

/// A value that starts as its default, and is then filled from JSON.
pub(crate) trait Fill {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault>;
}

/// A struct that [`views!`] declares.
pub(crate) trait Fields {
    /// The field that `key` stands for, and its index, which is below 64.
    fn field(&mut self, key: &str) -> Option<(u32, &mut dyn Fill)>;
}

/// Declares views. A field's key is its name, or else what follows `=`, with other spellings after `|`.
macro_rules! views {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {$(
            $(#[$field_attribute:meta])*
            $field_visibility:vis $field:ident: $type:ty $(= $key:literal $(| $alias:literal)*)?,
        )*}
    )*) => {$(
        #[derive(Debug, Clone, Default, serde::Serialize)]
        $(#[$attribute])*
        $visibility struct $name {$(
            $(#[$field_attribute])*
            $(#[serde(rename = $key)])?
            $field_visibility $field: $type,
        )*}

        impl $crate::input::json::Fields for $name {
            #[cfg_attr(small_wasm, optimize(speed))]
            fn field(&mut self, key: &str) -> Option<(u32, &mut dyn $crate::input::json::Fill)> {
                #[expect(non_camel_case_types, reason = "the fields' names number them")]
                enum Index { $($field,)* }
                match key {
                    $($crate::input::json::views!(@key $field $($key $($alias)*)?) => {
                        Some((Index::$field as u32, &mut self.$field))
                    })*
                    _ => None,
                }
            }
        }

        impl $crate::input::json::Fill for $name {
            fn fill(&mut self, reader: &mut $crate::input::json::Reader<'_>) -> Result<(), $crate::input::json::Fault> {
                reader.fill_fields(self)
            }
        }
    )*};
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $($key:literal)+) => { $($key)|+ };
}
pub(crate) use views;

impl Reader<'_> {
    /// Reads one value.
    pub(crate) fn read<T: Fill + Default>(&mut self) -> Result<T, Fault> {
        let mut value = T::default();
        value.fill(self).map(|()| value)
    }

    /// Reads a map into a view, and skips what the view lacks. `null` counts as absent, as it does to Kubernetes.
    #[inline(never)]
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn fill_fields(&mut self, view: &mut dyn Fields) -> Result<(), Fault> {
        let mut members = self.open(b'{')?;
        let mut filled = 0u64;
        while let Some(key) = self.next_key(&mut members)? {
            match view.field(&key) {
                Some((index, field)) if self.peek() != Some(b'n') => {
                    if filled & 1 << index != 0 {
                        return Err(Fault::shape(format!("has `{key}` twice")));
                    }
                    filled |= 1 << index;
                    field.fill(self).map_err(|fault| fault.inside(&key))?;
                }
                _ => self.skip()?,
            }
        }
        Ok(())
    }

    /// Calls `take` with each key of a map whose value is not `null`, with the reader at that value.
    #[cfg_attr(small_wasm, optimize(speed))]
    pub(crate) fn entries(
        &mut self,
        mut take: impl FnMut(&str, &mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut members = self.open(b'{')?;
        while let Some(key) = self.next_key(&mut members)? {
            if self.peek() == Some(b'n') { self.skip()? } else { take(&key, self)? }
        }
        Ok(())
    }

    /// Calls `take` with each element of a list, for views that keep only some of them.
    pub(crate) fn elements<T: Fill + Default>(&mut self, mut take: impl FnMut(T)) -> Result<(), Fault> {
        let mut members = self.open(b'[')?;
        while self.next_element(&mut members)? {
            take(self.read()?);
        }
        Ok(())
    }

    fn scalar<T: std::str::FromStr>(&mut self, message: &'static str) -> Result<T, Fault> {
        self.peek();
        let start = *self;
        self.skip()?;
        self.since(start).parse().map_err(|_| Fault::shape(message))
    }
}

macro_rules! strings {
    ($($type:ty),*) => {$(
        impl Fill for $type {
            #[cfg_attr(small_wasm, optimize(speed))]
            fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
                if reader.peek() != Some(b'"') {
                    return Err(Fault::shape("should be a string"));
                }
                // The conversion from a `Cow` is not inlined, and its result stalls the processor on its way back.
                *self = Self::from(&*reader.string()?);
                Ok(())
            }
        }
    )*};
}
strings!(CompactString, String);

impl Fill for bool {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        reader.scalar("should be a boolean").map(|value| *self = value)
    }
}

impl Fill for i64 {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        reader.scalar("should be a whole number").map(|value| *self = value)
    }
}

impl Fill for u32 {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        *self = reader.read::<i64>()?.try_into().map_err(|_| Fault::shape("is out of range"))?;
        Ok(())
    }
}

impl<T: Fill + Default> Fill for Option<T> {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        self.insert(T::default()).fill(reader)
    }
}

impl<T: Fill> Fill for Box<T> {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        T::fill(self, reader)
    }
}

impl<T: Fill + Default> Fill for Vec<T> {
    fn fill(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let mut members = reader.open(b'[')?;
        while reader.next_element(&mut members)? {
            // Most lists have one element, and a `Vec` would make room for four.
            if self.capacity() == 0 {
                *self = Self::with_capacity(1);
            }
            self.push_mut(T::default()).fill(reader)?;
        }
        Ok(())
    }
}
