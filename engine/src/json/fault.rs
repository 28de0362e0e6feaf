//! Why a JSON value could not be read. It never quotes the text, which may be a Secret's.

use std::fmt;

use crate::limits;

/// It is boxed so that results fit in registers.
#[derive(Debug)]
pub(crate) struct Fault(pub(super) Box<Why>);

#[derive(Debug)]
pub(super) enum Why {
    /// The text is not JSON.
    Syntax {
        expected: &'static str,
        at: usize,
    },
    TooDeep,
    /// The text may be JSON, but is not what the view needs.
    Shape {
        /// The view's keys that lead to the value, innermost first.
        keys: Vec<String>,
        complaint: String,
    },
}

impl Fault {
    #[cold]
    #[inline(never)]
    pub(super) fn syntax(expected: &'static str, at: usize) -> Self {
        Self(Box::new(Why::Syntax { expected, at }))
    }

    #[cold]
    pub(super) fn too_deep() -> Self {
        Self(Box::new(Why::TooDeep))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn shape(complaint: impl Into<String>) -> Self {
        Self(Box::new(Why::Shape { keys: Vec::new(), complaint: complaint.into() }))
    }

    pub(crate) fn is_shape(&self) -> bool {
        matches!(*self.0, Why::Shape { .. })
    }

    #[cold]
    pub(super) fn inside(mut self, key: &str) -> Self {
        if let Why::Shape { keys, .. } = &mut *self.0 {
            keys.push(key.to_owned());
        }
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Why::Syntax { expected, .. } => write!(f, "not JSON: expected {expected}"),
            Why::TooDeep => limits::NESTING.exceeded().fmt(f),
            Why::Shape { keys, complaint } if keys.is_empty() => write!(f, "it {complaint}"),
            Why::Shape { keys, complaint } => {
                let path: Vec<_> = keys.iter().rev().map(String::as_str).collect();
                write!(f, "`{}` {complaint}", path.join("."))
            }
        }
    }
}
