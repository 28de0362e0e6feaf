//! Text to trees, one document at a time.

use granit_parser::{ErrorKind, Event, Marker, Parser, ScanError, StrInput};
use rustc_hash::FxHashMap;

use super::{Fault, Kind, Node, Place, Scalar};
use crate::{error::Error, limits};

/// The documents of `text` that are not empty. Nothing follows a fault.
pub(crate) fn documents(text: &str) -> impl Iterator<Item = Result<Node<'_>, Fault>> {
    let mut reader = Some(Reader::new(text));
    std::iter::from_fn(move || {
        let next = reader.take()?.and_then(|mut current| {
            let document = current.next_document()?;
            reader = Some(Ok(current));
            Ok(document)
        });
        next.transpose()
    })
}

/// What a node amounts to once its aliases are written out.
#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

impl Weight {
    fn add(&mut self, child: Self) {
        self.nodes += child.nodes;
        self.bytes += child.bytes;
        self.depth = self.depth.max(child.depth + 1);
    }
}

/// A collection whose end has not come yet.
struct Open {
    at: Place,
    anchor: usize,
    first_child: usize,
    weight: Weight,
}

struct Reader<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    open: Vec<Open>,
    children: Vec<Node<'a>>,
    anchors: FxHashMap<usize, (Node<'a>, Weight)>,
    copied: Weight,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Result<Self, Fault> {
        limits::YAML_SIZE.check(text.len()).map_err(|error| Place::START.locate(error))?;
        if let Some((before, _)) = text.split_once('\0') {
            let line = before.split('\n').count();
            let column = before.chars().rev().take_while(|&c| c != '\n').count();
            let error = Error::input("the text holds a NUL character").help("save it as UTF-8");
            return Err(place(&Marker::new(0, line, column)).locate(error));
        }
        Ok(Self {
            text,
            events: Parser::new_from_str(text),
            open: Vec::new(),
            children: Vec::new(),
            anchors: FxHashMap::default(),
            copied: Weight::default(),
        })
    }

    fn next_document(&mut self) -> Result<Option<Node<'a>>, Fault> {
        while let Some(event) = self.events.next() {
            let (event, span) = event.map_err(|error| syntax_fault(&error, self.text))?;
            let Some((node, weight)) = self.finished_node(event, place(&span.start))? else { continue };
            if let Some(parent) = self.open.last_mut() {
                parent.weight.add(weight);
                self.children.push(node);
            } else if !node.is_null() {
                self.anchors.clear();
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    fn finished_node(&mut self, event: Event<'a>, at: Place) -> Result<Option<(Node<'a>, Weight)>, Fault> {
        let (node, weight, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let weight = Weight { nodes: 1, bytes: value.len(), depth: 0 };
                (
                    Node { at, kind: Kind::Scalar(Scalar::new(value, style, tag.as_deref())) },
                    weight,
                    anchor_id,
                )
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                let weight = Weight { nodes: 1, bytes: 0, depth: 1 };
                self.open.push(Open { at, anchor: anchor_id, first_child: self.children.len(), weight });
                return limits::NESTING
                    .check(self.open.len())
                    .map(|()| None)
                    .map_err(|error| at.locate(error));
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(open) = self.open.pop() else { return Ok(None) };
                let nodes = self.children.drain(open.first_child..).collect();
                let is_map = matches!(event, Event::MappingEnd { .. });
                let kind = if is_map { Kind::Map(nodes) } else { Kind::List(nodes) };
                (Node { at: open.at, kind }, open.weight, open.anchor)
            }
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, at).map(Some),
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), weight));
        }
        Ok(Some((node, weight)))
    }

    fn alias(&mut self, anchor: usize, at: Place) -> Result<(Node<'a>, Weight), Fault> {
        let (node, weight) =
            self.anchors.get(&anchor).ok_or_else(|| at.fault("an anchor contains itself"))?;
        self.copied.add(*weight);
        limits::ALIAS_NODES
            .check(self.copied.nodes)
            .and(limits::ALIAS_SIZE.check(self.copied.bytes))
            .and(limits::NESTING.check(self.open.len() + weight.depth))
            .map_err(|error| at.locate(error))?;
        Ok((node.clone(), *weight))
    }
}

fn place(marker: &Marker) -> Place {
    let narrow = |n: usize| u32::try_from(n).unwrap_or(u32::MAX);
    Place { line: narrow(marker.line()), column: narrow(marker.col() + 1) }
}

fn syntax_fault(error: &ScanError, text: &str) -> Fault {
    use ErrorKind::*;
    let described = Error::input(error.kind().to_string());
    // The parser often notices only on the next line.
    let mut nearby = text.lines().zip(1..).skip(error.marker().line().saturating_sub(2)).take(2);
    if let Some(fault) = nearby.find_map(|(line, number)| pasted_text(line, number)) {
        return fault;
    }
    place(error.marker()).locate(match error.kind() {
        RecursionLimitExceeded => limits::NESTING.exceeded(),
        // The library's words would quote the character.
        UnexpectedCharacter { .. } => {
            Error::input("a value cannot start with this character").help("put the value in quotes")
        }
        TabNotAllowed | TabInBlockIndentation | TabInIndentation | TabInPlainScalar => {
            described.help("indent with spaces")
        }
        UnknownAnchor => described.help("an anchor comes before its aliases, in the same document"),
        MappingValueNotAllowed => described.help("check the indentation, and quote a value that holds `: `"),
        _ => described,
    })
}

/// What a web page or a chat leaves in a line, and the parser's own words would not name.
fn pasted_text(line: &str, number: usize) -> Option<Fault> {
    let (column, message, help) = match line.chars().position(|c| c == '\u{a0}') {
        Some(column) => {
            (column, "a no-break space is no space to YAML", "type an ordinary space in its place")
        }
        None if line.starts_with("```") => (0, "a Markdown code fence is not YAML", "remove the fences"),
        None => return None,
    };
    Some(place(&Marker::new(0, number, column)).locate(Error::input(message).help(help)))
}
