//! Text to trees, one document at a time.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell},
    iter,
};

use granit_parser::{ErrorKind, Event, Marker, Parser, ScanError, StrInput};
use rustc_hash::FxHashMap;

use super::{Node, NodeKind, Place, Scalar, YamlError, mend::mend};
use crate::{
    input::text,
    model::{Error, limits},
};

/// The text of a YAML file, which the trees of its documents borrow from.
pub(crate) struct YamlText<'a> {
    text: Cow<'a, str>,
    mended: OnceCell<Option<String>>,
    /// How many more nodes may be read.
    room: Cell<usize>,
}

/// Counts the nodes of all files of one chart, since each file alone may be within its own limits.
#[derive(Default)]
pub(crate) struct ChartYaml(usize);

impl ChartYaml {
    /// Call it before anything is made of the file. Any other fault of the file is for its reader to find.
    pub(crate) fn count(&mut self, file: &[u8]) -> Result<(), Error> {
        let text = YamlText::new(text::decode(file).unwrap_or_default());
        let room = (limits::CHART_YAML.max + 1).saturating_sub(self.0);
        text.room.set(room);
        text.documents().for_each(drop);
        self.0 += room - text.room.get();
        self.check()
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        limits::CHART_YAML.check(self.0)
    }
}

impl<'a> YamlText<'a> {
    pub(crate) fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), mended: OnceCell::new(), room: Cell::new(usize::MAX) }
    }

    /// The documents that are not empty. Nothing follows an error.
    pub(crate) fn documents(&self) -> impl Iterator<Item = Result<Node<'_>, YamlError>> {
        let mut documents = parse(&self.text, &self.room);
        let (mut count, mut is_mended) = (0, false);
        iter::from_fn(move || {
            let mut document = documents.next()?;
            // Mending takes a pass of its own, which most files do not need.
            if document.is_err()
                && !is_mended
                && let Some(mended) = self.mended.get_or_init(|| mend(&self.text))
            {
                is_mended = true;
                documents = parse(mended, &self.room);
                document = documents.nth(count).unwrap_or(document);
            }
            count += 1;
            Some(document)
        })
    }
}

fn parse<'a>(text: &'a str, room: &'a Cell<usize>) -> impl Iterator<Item = Result<Node<'a>, YamlError>> {
    let mut state = Some(TreeBuilder::new(text, room));
    iter::from_fn(move || {
        let mut builder = match state.take()? {
            Ok(builder) => builder,
            Err(error) => return Some(Err(error)),
        };
        let document = builder.next_document().transpose()?;
        // A comment above JSON makes one piece of text of what follows it.
        let comment = match &document {
            Ok(Node { kind: NodeKind::Scalar(scalar), at, .. }) if scalar.text.starts_with("//") => {
                pasted_text("//", at.line as usize)
            }
            _ => None,
        };
        let document = comment.map_or(document, Err);
        if document.is_ok() {
            state = Some(Ok(builder));
        }
        Some(document)
    })
}

/// The size of a node once its aliases are written out.
#[derive(Clone, Copy, Default)]
struct ExpandedSize {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

impl ExpandedSize {
    fn add(&mut self, child: Self) {
        self.nodes += child.nodes;
        self.bytes += child.bytes;
        self.depth = self.depth.max(child.depth + 1);
    }
}

/// A collection whose end has not come yet.
struct OpenCollection {
    at: Place,
    anchor: usize,
    first_child: usize,
    size: ExpandedSize,
}

struct TreeBuilder<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    open: Vec<OpenCollection>,
    children: Vec<Node<'a>>,
    anchors: FxHashMap<usize, (Node<'a>, ExpandedSize)>,
    copied: ExpandedSize,
    room: &'a Cell<usize>,
}

impl<'a> TreeBuilder<'a> {
    fn new(text: &'a str, room: &'a Cell<usize>) -> Result<Self, YamlError> {
        limits::YAML_SIZE.check(text.len()).map_err(|error| Place::START.locate(error))?;
        if let Some((before, _)) = text.split_once('\0') {
            return Err(Place::after(before)
                .error("the text holds a NUL character")
                .help("save it as UTF-8"));
        }
        Ok(Self {
            text,
            events: Parser::new_from_str(text),
            open: Vec::new(),
            children: Vec::new(),
            anchors: FxHashMap::default(),
            copied: ExpandedSize::default(),
            room,
        })
    }

    fn next_document(&mut self) -> Result<Option<Node<'a>>, YamlError> {
        while let Some(event) = self.events.next() {
            let (event, span) = event.map_err(|error| syntax_error(&error, self.text))?;
            let is_alias = matches!(event, Event::Alias { .. });
            let Some((node, size)) = self.finished_node(event, place(&span.start))? else { continue };
            // The text that an alias repeats takes about as much memory as a node for each 64 bytes.
            let nodes = if is_alias { size.nodes + size.bytes / 64 } else { 1 };
            self.room.set(self.room.get().saturating_sub(nodes));
            if self.room.get() == 0 {
                return Err(node.at.locate(limits::CHART_YAML.exceeded()));
            }
            if let Some(parent) = self.open.last_mut() {
                parent.size.add(size);
                self.children.push(node);
            } else if !node.is_null() {
                self.anchors.clear();
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    fn finished_node(
        &mut self,
        event: Event<'a>,
        at: Place,
    ) -> Result<Option<(Node<'a>, ExpandedSize)>, YamlError> {
        let (node, size, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let size = ExpandedSize { nodes: 1, bytes: value.len(), depth: 0 };
                let kind = NodeKind::Scalar(Scalar::new(value, style, tag.as_deref()));
                (Node { at, kind }, size, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                let size = ExpandedSize { nodes: 1, bytes: 0, depth: 1 };
                self.open.push(OpenCollection {
                    at,
                    anchor: anchor_id,
                    first_child: self.children.len(),
                    size,
                });
                limits::NESTING.check(self.open.len()).map_err(|error| at.locate(error))?;
                return Ok(None);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(open) = self.open.pop() else { return Ok(None) };
                let nodes = self.children.drain(open.first_child..).collect();
                let is_map = matches!(event, Event::MappingEnd { .. });
                let kind = if is_map { NodeKind::Map(nodes) } else { NodeKind::List(nodes) };
                (Node { at: open.at, kind }, open.size, open.anchor)
            }
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, at).map(Some),
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), size));
        }
        Ok(Some((node, size)))
    }

    fn alias(&mut self, anchor: usize, at: Place) -> Result<(Node<'a>, ExpandedSize), YamlError> {
        let (node, size) = self.anchors.get(&anchor).ok_or_else(|| at.error("an anchor contains itself"))?;
        self.copied.add(*size);
        limits::ALIAS_NODES
            .check(self.copied.nodes)
            .and(limits::ALIAS_SIZE.check(self.copied.bytes))
            .and(limits::NESTING.check(self.open.len() + size.depth))
            .map_err(|error| at.locate(error))?;
        Ok((node.clone(), *size))
    }
}

fn place(marker: &Marker) -> Place {
    Place::new(marker.line(), marker.col() + 1)
}

fn syntax_error(error: &ScanError, text: &str) -> YamlError {
    use ErrorKind::*;
    let described = Error::input(error.kind().to_string());
    // The parser often notices only on the next line.
    let nearby = text.lines().zip(1..).skip(error.marker().line().saturating_sub(2)).take(2);
    let comment = text.lines().zip(1..).take(1).filter(|(line, _)| line.starts_with("//"));
    if let Some(error) = comment.chain(nearby).find_map(|(line, number)| pasted_text(line, number)) {
        return error;
    }
    place(error.marker()).locate(match error.kind() {
        RecursionLimitExceeded => limits::NESTING.exceeded(),
        // The library's message would quote the character, which may be part of a secret.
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

/// Finds what pasting from a web page or a chat leaves in a line, which the parser's message would not name.
fn pasted_text(line: &str, number: usize) -> Option<YamlError> {
    let (column, message, help) = match line.chars().position(|c| c == '\u{a0}') {
        Some(column) => {
            (column, "a no-break space is no space to YAML", "type an ordinary space in its place")
        }
        None if line.starts_with("```") => (0, "a Markdown code fence is not YAML", "remove the fences"),
        None if line.trim_start().starts_with("//") => {
            (0, "`//` starts no comment in JSON or YAML", "remove the line, or start it with `#`")
        }
        None => return None,
    };
    Some(Place::new(number, column + 1).error(message).help(help))
}
