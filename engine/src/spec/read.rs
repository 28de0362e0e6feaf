//! Parses a spec. The JSON Schema says which type each scalar has, and parsing continues after an error.

use std::collections::VecDeque;

use serde_json::{Map, Value};

use super::{Allow, Diagnostics, Installation, disabled, environment, schema};
use crate::{
    helm::values::{self, Path, Segment},
    input::{
        json, text,
        yaml::{Entry, Node, NodeKind, Place, Scalar, Typed, Winner, YamlError, YamlText},
    },
    model::{Duration, Error, ErrorCode, Result, quote},
};

/// Keeps every number of a spec exact in JavaScript.
const MAX_INTEGER: u64 = (1 << 53) - 1;

/// As much of the spec as could be read, as it is in the chosen environment, and what was wrong with the rest.
pub(crate) fn read(bytes: &[u8], chosen: Option<&str>) -> Result<(Installation, Diagnostics)> {
    let (mut document, mut report) = read_document(bytes)?;
    let environments = environment::take_all(&mut document, &mut report);
    let values = match environment::choose(environments, chosen) {
        Ok(Some((name, chosen))) => environment::lay_over(&mut document, name, chosen, &mut report),
        Ok(None) => Vec::new(),
        // The rest is not a whole spec, so checking it would only add noise.
        Err(error) => {
            report.fail("spec.environments", error.clone());
            return Err(report.finish().err().unwrap_or(error));
        }
    };
    let mut installation: Installation = json::read_strictly(document, ErrorCode::Internal)?;
    for environment::ReleaseValues { position, at, sources } in values {
        if let Some(release) = installation.spec.releases.get_mut(position) {
            release.overlay = Some((at, json::read_strictly(sources, ErrorCode::Internal)?));
        }
    }
    disabled::remove(&mut installation.spec, &mut report);
    Ok((installation, report))
}

/// The names of a spec's environments, in order. It fails only if the spec is no YAML document.
pub fn environments(spec: &[u8]) -> Result<Vec<String>> {
    let (mut document, mut report) = read_document(spec)?;
    Ok(environment::take_all(&mut document, &mut report).into_iter().map(|(name, _)| name).collect())
}

/// JSON that follows the schema, with placeholders for what does not.
fn read_document(bytes: &[u8]) -> Result<(Value, Diagnostics)> {
    let unreadable = |error: Error| match error.code {
        ErrorCode::InvalidInput => Error { code: ErrorCode::InvalidSpec, ..error },
        _ => error,
    };
    let text = YamlText::new(text::decode(bytes).map_err(unreadable)?);
    let root = only_document(&text).map_err(unreadable)?;
    let schema = json::value(schema())?;
    let mut reader = SpecReader { root: &schema, path: Path::default(), report: Diagnostics::default() };
    let value = reader.required(Some(&root), &schema);
    Ok((value, reader.report))
}

fn only_document<'a>(text: &'a YamlText) -> Result<Node<'a>> {
    let refuse = |at: Place, message: &str, help: &str| {
        Err(Error {
            problems: vec![at.error(message).help(help).problem()],
            ..Error::input(message).help(help)
        })
    };
    let mut documents = text.documents();
    match (documents.next().transpose()?, documents.next().transpose()?) {
        (Some(root), _) if is_manifest(&root) => {
            let help = "to wait for its objects, give it as `--manifest`";
            refuse(root.at, "this is a manifest, not a spec", help)
        }
        (Some(root), None) => Ok(root),
        (None, _) => refuse(Place::START, "the spec is empty", "start it with `apiVersion: rollproof/v1`"),
        (_, Some(second)) => {
            refuse(second.at, "the spec has a second YAML document", "keep one installation to a file")
        }
    }
}

/// kubectl's `-f` takes a manifest, so users pass one by mistake. Read as a spec, each key would be an error.
fn is_manifest(root: &Node) -> bool {
    let entries = root.entries(Winner::Local).unwrap_or_default();
    let lacks = |key: &str, ours: &str| {
        let value = entries.iter().find(|entry| entry.name == key).map(|entry| &entry.value.kind);
        matches!(value, Some(NodeKind::Scalar(scalar)) if !scalar.text.to_lowercase().starts_with(ours))
    };
    lacks("apiVersion", "rollproof") && lacks("kind", "installation")
}

struct SpecReader<'s> {
    root: &'s Value,
    path: Path,
    report: Diagnostics,
}

impl<'s> SpecReader<'s> {
    /// The node's value, or else a placeholder that lets the rest of the spec be checked.
    fn required(&mut self, node: Option<&Node>, schema: &'s Value) -> Value {
        node.and_then(|node| self.optional(node, schema)).unwrap_or_else(|| self.placeholder(schema))
    }

    fn optional(&mut self, node: &Node, schema: &'s Value) -> Option<Value> {
        self.report.places.insert(self.path.printable(), node.at);
        self.value(node, schema).map_err(|error| self.mark_unread(&error)).ok()
    }

    fn value(&mut self, node: &Node, schema: &'s Value) -> Result<Value, YamlError> {
        let (name, schema) = self.resolve(schema);
        let wanted = type_of(schema);
        let read = match (wanted, &node.kind) {
            ("object", NodeKind::Map(_)) if schema.get("properties").is_some() => {
                return self.object(node, schema);
            }
            ("object", NodeKind::Map(_)) if field(schema, "additionalProperties").is_object() => {
                return self.by_name(node, field(schema, "additionalProperties"));
            }
            ("object", NodeKind::Map(_)) => Ok(self.helm_values(node)),
            ("array", NodeKind::List(items)) => Ok(self.list(items, field(schema, "items"))),
            (_, NodeKind::Scalar(_)) if node.is_null() => Err(mismatch(wanted, node)),
            ("string", NodeKind::Scalar(scalar)) => string(scalar, name, schema),
            ("integer", NodeKind::Scalar(scalar)) => integer(scalar, schema),
            ("boolean", NodeKind::Scalar(scalar)) => match scalar.typed() {
                Ok(Typed::Bool(value)) => Ok(value.into()),
                _ => Err(Error::input("expected `true` or `false`, without quotes")),
            },
            _ => Err(mismatch(wanted, node)),
        };
        read.map_err(|error| node.at.locate(error))
    }

    fn helm_values(&mut self, node: &Node) -> Value {
        // A values prefix is no deeper than this, and only keys under it are ever reported.
        const LOCATED_DEPTH: usize = 9;
        let read = values::from_yaml(node, &self.path, &mut self.report.findings);
        self.locate_keys(node, LOCATED_DEPTH);
        read
    }

    fn locate_keys(&mut self, node: &Node, depth: usize) {
        for entry in node.entries(Winner::Last).unwrap_or_default().iter().filter(|_| depth > 0) {
            self.inside(Segment::Key(entry.name.to_string()), |reader| {
                reader.report.places.insert(reader.path.printable(), entry.at);
                reader.locate_keys(entry.value, depth - 1);
            });
        }
    }

    fn list(&mut self, items: &[Node], schema: &'s Value) -> Value {
        let item =
            |(index, node)| self.inside(Segment::Index(index), |reader| reader.required(Some(node), schema));
        items.iter().enumerate().map(item).collect()
    }

    /// A map whose keys the user chooses. They stay as written, and one with nothing after it is still there.
    fn by_name(&mut self, node: &Node, schema: &'s Value) -> Result<Value, YamlError> {
        let mut object = Map::new();
        for entry in &node.entries(Winner::Local)? {
            self.inside(Segment::Key(entry.key.text.to_string()), |reader| {
                reader.refuse_duplicate(entry);
                let value = reader.required(Some(entry.value).filter(|node| !node.is_null()), schema);
                reader.report.places.insert(reader.path.printable(), entry.at);
                object.insert(entry.key.text.to_string(), value);
            });
        }
        Ok(object.into())
    }

    fn object(&mut self, node: &Node, schema: &'s Value) -> Result<Value, YamlError> {
        let entries = node.entries(Winner::Local)?;
        let mut object = Map::new();
        let mut meant = Vec::new();
        for entry in &entries {
            self.inside(Segment::Key(entry.key.text.to_string()), |reader| {
                match field(schema, "properties").get(&*entry.name) {
                    Some(property) => object.extend(reader.property(entry, property, schema)),
                    None => meant.extend(reader.unknown_key(entry, &entries, schema)),
                }
            });
        }
        // A key that was mistyped has been reported once, and is not missing as well.
        for key in meant.iter().filter(|key| !object.contains_key(**key)) {
            self.report.unread.insert(self.path.join(Segment::Key((*key).into())).printable());
        }
        for key in strings(field(schema, "required")) {
            if object.contains_key(key) {
                continue;
            }
            self.inside(Segment::Key(key.into()), |reader| {
                if !reader.report.is_unread(&reader.path.printable()) {
                    reader.mark_unread(&node.at.error(format!("the key `{key}` is required")));
                }
            });
            object.insert(key.into(), self.placeholder(field(field(schema, "properties"), key)));
        }
        Ok(object.into())
    }

    fn refuse_duplicate(&mut self, entry: &Entry) {
        if let Some(first) = entry.replaces {
            let message =
                format!("duplicate key {}, which is also on line {}", quote(&entry.name), first.line);
            self.fail(&entry.at.error(message).help("remove one, or join the two"));
        }
    }

    fn property(&mut self, entry: &Entry, schema: &'s Value, parent: &Value) -> Option<(String, Value)> {
        self.refuse_duplicate(entry);
        let is_required = strings(field(parent, "required")).any(|key| key == entry.name);
        let is_blank = matches!(&entry.value.kind, NodeKind::Scalar(scalar) if scalar.text.is_empty());
        if is_required && (is_blank || entry.value.is_null()) {
            self.mark_unread(&entry.at.error(format!("`{}` cannot be empty", entry.name)));
            return None;
        }
        let value = Some(entry.value).filter(|node| !node.is_null())?;
        Some((entry.name.to_string(), self.optional(value, schema)?))
    }

    /// Reports an unknown key, and returns the key that was probably meant.
    fn unknown_key(&mut self, entry: &Entry, siblings: &[Entry], schema: &'s Value) -> Option<&'s str> {
        let mut known: Vec<&str> =
            field(schema, "properties").as_object()?.keys().map(String::as_str).collect();
        known.sort_unstable();
        let meant = text::nearest(&entry.key.text, known.iter().copied());
        let is_taken = |key: &str| siblings.iter().any(|sibling| sibling.name == key);
        let help = match (meant, self.where_key_belongs(&entry.name)) {
            (Some(key), None) => text::did_you_mean(key),
            (Some(key), Some(home)) if !is_taken(key) => format!("did you mean `{key}`, or this key {home}?"),
            (_, Some(home)) => format!("there is such a key {home}"),
            _ => format!("the keys here are {}", listed(&known)),
        };
        self.fail(&entry.at.error(format!("unknown key {}", quote(&entry.key.text))).help(help));
        meant
    }

    /// The outermost map of a spec that has this key, as in "under `spec.readiness`".
    fn where_key_belongs(&self, key: &str) -> Option<String> {
        let mut maps = VecDeque::from([(String::new(), self.root)]);
        while let Some((path, schema)) = maps.pop_front() {
            let (_, schema) = self.resolve(schema);
            maps.extend(schema.get("items").map(|items| (format!("{path}[]"), items)));
            let Some(properties) = field(schema, "properties").as_object() else { continue };
            if properties.contains_key(key) {
                return Some(
                    path.strip_prefix('.').map_or("at the top".into(), |path| format!("under `{path}`")),
                );
            }
            maps.extend(properties.iter().map(|(name, property)| (format!("{path}.{name}"), property)));
        }
        None
    }

    fn placeholder(&self, schema: &'s Value) -> Value {
        let (name, schema) = self.resolve(schema);
        let property =
            |key: &str| (key.to_owned(), self.placeholder(field(field(schema, "properties"), key)));
        match type_of(schema) {
            "object" => strings(field(schema, "required")).map(property).collect(),
            "array" => Value::Array(Vec::new()),
            "integer" => 0.into(),
            "boolean" => false.into(),
            _ if name == "Allow" => "drift".into(),
            _ => choices(schema).first().copied().unwrap_or_default().into(),
        }
    }

    /// Follows a reference, and gives the name of the definition too.
    fn resolve(&self, schema: &'s Value) -> (&'s str, &'s Value) {
        let reference = schema.pointer("/allOf/0/$ref").or(schema.get("$ref")).and_then(Value::as_str);
        match reference.and_then(|reference| reference.strip_prefix("#/definitions/")) {
            Some(name) => (name, field(field(self.root, "definitions"), name)),
            None => ("", schema),
        }
    }

    fn inside<T>(&mut self, segment: Segment, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.0.push(segment);
        let result = read(self);
        self.path.0.pop();
        result
    }

    fn fail(&mut self, error: &YamlError) {
        self.report.findings.problems.push(self.path.problem(error));
    }

    fn mark_unread(&mut self, error: &YamlError) {
        self.fail(error);
        self.report.unread.insert(self.path.printable());
    }
}

/// The text as it was written, so that `1.10` and `no` stay what they are.
fn string(scalar: &Scalar, name: &str, schema: &Value) -> Result<Value> {
    if name == "Duration" {
        scalar.text.parse::<Duration>()?;
    }
    if name == "Allow" {
        scalar.text.parse::<Allow>()?;
    }
    let choices = choices(schema);
    if choices.is_empty() || choices.contains(&&*scalar.text) {
        return Ok(scalar.text.to_string().into());
    }
    let one_of = if choices.len() > 1 { "one of " } else { "" };
    Err(Error::input(format!("expected {one_of}{}, found {}", listed(&choices), quote(&scalar.text))))
}

fn integer(scalar: &Scalar, schema: &Value) -> Result<Value> {
    if matches!(scalar.text.as_bytes(), [b'0', b'0'..=b'9' | b'_', ..]) {
        return Err(Error::input("a number that starts with a zero could be octal").help("remove the zero"));
    }
    let number = match scalar.typed() {
        Ok(Typed::Int(number)) => number,
        // Programs write `3.0` and `1e6`, but `1.000` may be a thousand.
        Ok(Typed::Float(number)) if number.fract() == 0.0 && !scalar.text.ends_with("00") => number as i128,
        _ => return Err(Error::input("expected a whole number, without quotes or a unit")),
    };
    let bound = |key, default| field(schema, key).as_u64().unwrap_or(default);
    let (least, most) = (bound("minimum", 0), bound("maximum", MAX_INTEGER));
    let number = u64::try_from(number).ok().filter(|number| (least..=most).contains(number));
    number.map(Value::from).ok_or_else(|| Error::input(format!("expected a number from {least} to {most}")))
}

fn mismatch(wanted: &str, node: &Node) -> Error {
    let found = match node.kind {
        NodeKind::Map(_) => "a map",
        NodeKind::List(_) => "a list",
        NodeKind::Scalar(_) if node.is_null() => "nothing",
        NodeKind::Scalar(_) => "a single value",
    };
    let error = |wanted: &str| Error::input(format!("expected {wanted}, found {found}"));
    match (wanted, &node.kind) {
        ("object", _) => error("a map of keys"),
        ("array", _) => error("a list").help("start each entry with `- `, or put them in `[` and `]`"),
        ("string", NodeKind::Map(_)) => {
            error("text").help("put it in quotes if it holds `: ` or starts with `{`")
        }
        ("string", _) => error("text"),
        ("integer", _) => error("a whole number"),
        _ => error("`true` or `false`"),
    }
}

fn field<'v>(schema: &'v Value, key: &str) -> &'v Value {
    schema.get(key).unwrap_or(&Value::Null)
}

fn type_of(schema: &Value) -> &str {
    field(schema, "type").as_str().unwrap_or("string")
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn choices(schema: &Value) -> Vec<&str> {
    let described = field(schema, "oneOf").as_array().into_iter().flatten();
    strings(field(schema, "enum"))
        .chain(described.filter_map(|choice| choice.get("const")?.as_str()))
        .collect()
}

fn listed(words: &[&str]) -> String {
    format!("`{}`", words.join("`, `"))
}
