//! Values files: YAML to values, and one file over another.

use serde_json::{Map, Value};

use super::{Path, Segment, pitfall};
use crate::{
    input::yaml::{Node, NodeKind, Place, Scalar, Typed, Winner, YamlError},
    model::{Problem, limits::VALUES_PATHS},
};

/// The errors and warnings of a file, each with its line. None of them quotes a value.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) problems: Vec<Problem>,
    pub(crate) warnings: Vec<Problem>,
    /// The length of all paths so far.
    path_bytes: usize,
}

/// The values of one document. `base` is where it stands in its file, for the paths of findings.
pub(crate) fn from_yaml(root: &Node, base: &Path, findings: &mut Findings) -> Value {
    let mut reader = ValuesReader { path: base.clone(), base: base.0.len(), findings };
    if matches!(root.kind, NodeKind::Map(_)) {
        return reader.value(root);
    }
    let help = "put an ordinary space after each colon, and start comments with `#`";
    let error = root.at.error("values must be a map of keys, such as `replicas: 2`").help(help);
    findings.problems.push(base.problem(&error));
    Map::new().into()
}

/// Lays `upper` over `lower`: maps merge, and anything else replaces.
pub(crate) fn merge(lower: &mut Value, upper: Value) {
    match (lower, upper) {
        (Value::Object(lower), Value::Object(upper)) => {
            for (key, value) in upper {
                merge(lower.entry(key).or_insert(Value::Null), value);
            }
        }
        (lower, upper) => *lower = upper,
    }
}

/// The place of the deepest key of `segments` that the document has.
pub(crate) fn locate(node: &Node, segments: &[Segment]) -> Option<Place> {
    let (Segment::Key(name), rest) = segments.split_first()? else { return None };
    let entry = node.entries(Winner::Last).ok()?.into_iter().find(|entry| entry.name == *name)?;
    locate(entry.value, rest).or(Some(entry.at))
}

struct ValuesReader<'f> {
    path: Path,
    base: usize,
    findings: &'f mut Findings,
}

impl ValuesReader<'_> {
    fn value(&mut self, node: &Node) -> Value {
        if self.findings.path_bytes > VALUES_PATHS.max {
            return Value::Null;
        }
        // A segment counts for eight bytes besides its key.
        let length = |segment: &Segment| if let Segment::Key(key) = segment { key.len() + 8 } else { 8 };
        self.findings.path_bytes += self.path.0.iter().map(length).sum::<usize>();
        if let Err(error) = VALUES_PATHS.check(self.findings.path_bytes) {
            self.findings.problems.push(node.at.locate(error).problem());
            return Value::Null;
        }
        let read = match &node.kind {
            NodeKind::Scalar(scalar) => self.scalar(scalar, node.at),
            NodeKind::List(items) => Ok(self.list(items)),
            NodeKind::Map(_) => self.map(node),
        };
        read.unwrap_or_else(|error| {
            self.findings.problems.push(self.path.problem(&error));
            Map::new().into()
        })
    }

    fn scalar(&mut self, scalar: &Scalar, at: Place) -> Result<Value, YamlError> {
        let typed = scalar.typed().map_err(|message| at.error(message))?;
        self.warn(at, pitfall::of_value(scalar, &typed));
        Ok(match typed {
            Typed::Null => Value::Null,
            Typed::Bool(value) => value.into(),
            Typed::Int(value) => (value as f64).into(),
            Typed::Float(value) if value.is_finite() => value.into(),
            Typed::Float(_) => return Err(at.error("Helm takes no infinity or NaN; put it in quotes")),
            Typed::Text(value) => value.into(),
        })
    }

    fn list(&mut self, items: &[Node]) -> Value {
        let item = |(index, node)| self.inside(Segment::Index(index), |reader| reader.value(node));
        items.iter().enumerate().map(item).collect()
    }

    fn map(&mut self, node: &Node) -> Result<Value, YamlError> {
        let mut map = Map::new();
        for entry in node.entries(Winner::Last)? {
            let value = self.inside(Segment::Key(entry.key.text.to_string()), |reader| {
                reader.warn(entry.at, pitfall::of_key(&entry));
                reader.warn(entry.at, pitfall::of_repeat(&entry));
                reader.value(entry.value)
            });
            map.insert(entry.name.into_owned(), value);
        }
        Ok(map.into())
    }

    fn inside(&mut self, segment: Segment, read: impl FnOnce(&mut Self) -> Value) -> Value {
        self.path.0.push(segment);
        let value = read(self);
        self.path.0.pop();
        value
    }

    fn warn(&mut self, at: Place, pitfall: Option<pitfall::Pitfall>) {
        let Some(pitfall) = pitfall.filter(|_| self.findings.path_bytes <= VALUES_PATHS.max) else { return };
        let key = Path(self.path.0.iter().skip(self.base).cloned().collect()).quoted();
        let warning = at.error(format!("{key} {}", pitfall.what)).help(pitfall.help);
        self.findings.warnings.push(self.path.problem(&warning));
    }
}
