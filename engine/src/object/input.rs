//! Finds the objects in whatever people save and servers send.

use std::collections::BTreeSet;

use super::{Body, Listed, Meta, Object, Read, Scope, Store, Text, group_of, kinds};
use crate::{
    error::{Error, ErrorCode, Result},
    json::{Fault, Reader, read_strictly, views},
    limits, text, yaml,
};

/// The kind of the items of a metadata-only list.
pub(crate) const METADATA_ONLY: &str = "PartialObjectMetadata";
/// An array of Lists of Lists is as deep as anyone nests objects.
const MAX_LISTS: usize = 4;

/// The built-in kinds that users' expressions read, whose objects are therefore kept whole.
#[derive(Debug, Clone, Default)]
pub(crate) struct WholeKinds(pub(crate) Vec<Text>);

impl WholeKinds {
    pub(crate) fn contains(&self, kind: &str) -> bool {
        self.0.iter().any(|own| own == kind)
    }
}

/// One object, a List, an array, JSON Lines, multi-document YAML or an Observation.
#[derive(Debug, Default)]
pub(crate) struct Input {
    pub(crate) store: Store,
    /// The keys of an Observation other than `objects`.
    pub(crate) other_keys: serde_json::Map<String, serde_json::Value>,
    pub(crate) has_objects_key: bool,
    /// Whether rollproof wrote it, so that a later version may have added keys.
    pub(crate) is_snapshot: bool,
    /// The lists whose last page is not here, by the kind and the version that all of their pages have.
    unfinished_lists: BTreeSet<(Text, Text)>,
}

/// One reply of the API server.
#[derive(Debug, Default)]
pub(crate) struct Page {
    pub(crate) objects: Vec<Object>,
    /// The cursor of the next page.
    pub(crate) next: Option<String>,
}

views! {
    struct ListMeta {
        /// The JavaScript client's models have the second spelling.
        cursor: String = "continue" | "_continue",
        version: Text = "resourceVersion",
        name: Text,
    }
}

enum Failure {
    Json(Fault),
    Other(Error),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Json(fault)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl Failure {
    fn locate(self, reader: &Reader<'_>) -> Error {
        match self {
            Self::Json(fault) => reader.locate(&fault),
            Self::Other(error) => error,
        }
    }
}

impl Input {
    pub(crate) fn read(bytes: &[u8], whole: &WholeKinds) -> Result<Self> {
        limits::INPUT_SIZE.check(bytes.len())?;
        let text = text::decode(bytes)?;
        let mut parser = Parser { input: Self::default(), whole, documents: 0 };
        if !parser.json_documents(&text)? {
            parser = Parser { input: Self::default(), whole, documents: 0 };
            parser.yaml_documents(&text)?;
        }
        if parser.documents == 0 {
            return Err(
                Error::input("the input is empty").help("give it the output of `kubectl get -o json`")
            );
        }
        Ok(parser.input)
    }

    /// Refuses one page of a list, where what is absent matters: a release's newest record may be on the next.
    pub(crate) fn whole_list(self) -> Result<Self> {
        if !self.unfinished_lists.is_empty() {
            return Err(Error::input("this is only one page of a list")
                .help("add the pages that follow, or list without `limit`"));
        }
        Ok(self)
    }

    /// The objects, and what `listed` says was read to get them.
    pub(crate) fn into_objects(mut self) -> Result<Store> {
        if !self.has_objects_key && !self.other_keys.is_empty() {
            return Err(Error::input("this observation has no `objects`"));
        }
        self.take_store()
    }

    /// As `into_objects`, and leaves the keys that are not about objects.
    pub(crate) fn take_store(&mut self) -> Result<Store> {
        if let Some(listed) = self.other_keys.remove("listed").filter(|listed| !listed.is_null()) {
            let listed: Vec<Listed> =
                read_strictly(listed, ErrorCode::InvalidInput).map_err(|it| it.inside("listed"))?;
            self.store.reads_are_stated = true;
            listed.into_iter().for_each(|listed| self.store.record(listed.into()));
        }
        if let Some(discovery) = self.other_keys.remove("discovery") {
            self.store.catalog =
                read_strictly(discovery, ErrorCode::InvalidInput).map_err(|it| it.inside("discovery"))?;
        }
        self.store.guess_reads_unless_stated();
        Ok(std::mem::take(&mut self.store))
    }

    /// The objects of a manifest, which may have none.
    pub(crate) fn manifest(text: &str) -> Result<Vec<Object>> {
        let whole = &WholeKinds::default();
        let mut parser = Parser { input: Self::default(), whole, documents: 0 };
        if !parser.json_documents(text).unwrap_or(false) {
            parser = Parser { input: Self::default(), whole, documents: 0 };
            parser.yaml_documents(text)?;
        }
        Ok(parser.input.store.objects)
    }
}

impl Page {
    /// Reads the reply to `read`. Objects take their kind from the question, as a list's items have none.
    pub(crate) fn read(body: &[u8], read: &Read, whole: &WholeKinds) -> Result<Self> {
        limits::INPUT_SIZE.check(body.len())?;
        let text = simdutf8::basic::from_utf8(body).map_err(|_| Error::input("the body is not UTF-8"))?;
        let mut reader = Reader::new(text);
        let page = Self::parse(&mut reader, read, whole).map_err(|fault| reader.locate(&fault))?;
        match (page, reader.peek()) {
            (Some(page), None) => Ok(page),
            _ => Err(Error::input("the body is not what was asked for")),
        }
    }

    fn parse(reader: &mut Reader<'_>, read: &Read, whole: &WholeKinds) -> Result<Option<Self>, Fault> {
        let mut page = Self::default();
        if let Scope::Name(name) = &read.scope {
            page.objects.push(Object::read(reader, &read.api_version, &read.kind, whole)?);
            return Ok(page.objects.iter().all(|object| object.name() == name).then_some(page));
        }
        let mut has_items = false;
        let mut keys = reader.open(b'{')?;
        while let Some(key) = reader.next_key(&mut keys)? {
            has_items |= key == "items";
            match (key.as_ref(), reader.peek()) {
                ("metadata", Some(b'{')) => {
                    page.next = Some(reader.read::<ListMeta>()?.cursor).filter(|it| !it.is_empty())
                }
                ("items", Some(b'n')) => reader.skip()?,
                ("items", _) => {
                    let mut items = reader.open(b'[')?;
                    while reader.next_element(&mut items)? {
                        page.objects.push(Object::read(reader, &read.api_version, &read.kind, whole)?);
                    }
                }
                _ => reader.skip()?,
            }
        }
        Ok(has_items.then_some(page))
    }
}

/// What the keys of a map have said so far about what it is.
#[derive(Default)]
struct Header {
    api_version: Text,
    kind: Text,
}

impl Header {
    fn is_complete(&self) -> bool {
        !self.api_version.is_empty() && !self.kind.is_empty()
    }

    fn is_observation(&self) -> bool {
        self.kind.is_empty() || (self.kind == "Snapshot" && self.api_version.starts_with("rollproof/"))
    }

    fn may_hold_objects(&self) -> bool {
        self.is_observation() || self.kind.ends_with("List")
    }

    /// A custom resource may have `items` and a kind such as `AllowList`. Unlike a list, it has a name.
    fn is_custom_resource(&self, meta: &ListMeta) -> bool {
        let is_custom = |kind| kinds::builtin(group_of(&self.api_version), kind).is_none();
        !meta.name.is_empty() && self.item_kind().is_some_and(is_custom)
    }

    /// The kind of the items of a typed list, such as a `PodList`.
    fn item_kind(&self) -> Option<&str> {
        self.kind.strip_suffix("List").filter(|kind| !kind.is_empty() && self.is_complete())
    }
}

struct Parser<'w> {
    input: Input,
    whole: &'w WholeKinds,
    documents: usize,
}

impl Parser<'_> {
    /// False if the text is YAML, which shows between documents: broken JSON must not pass as YAML.
    fn json_documents(&mut self, text: &str) -> Result<bool> {
        let mut reader = Reader::new(text);
        loop {
            match reader.peek() {
                None => return Ok(true),
                Some(b'{' | b'[') => self.value(&mut reader, 0).map_err(|failure| failure.locate(&reader))?,
                Some(byte) if self.documents == 0 || matches!(byte, b'-' | b'#') => return Ok(false),
                Some(_) => return Err(reader.locate(&reader.expected("another document, or the end"))),
            }
            self.documents += 1;
        }
    }

    fn yaml_documents(&mut self, text: &str) -> Result<()> {
        for document in yaml::to_json_documents(text)? {
            let mut reader = Reader::new(&document.json);
            self.value(&mut reader, 0).map_err(|failure| {
                // The place in the converted text would mean nothing to the reader of the YAML.
                let mut error = failure.locate(&reader);
                if let Some(problem) = error.problems.first_mut() {
                    (problem.line, problem.column) = (Some(document.line), Some(1));
                    error.message = format!("line {}: {}", document.line, problem.message);
                }
                error
            })?;
            self.documents += 1;
        }
        Ok(())
    }

    fn push(&mut self, object: Object) -> Result<(), Failure> {
        self.input.store.objects.push(object);
        Ok(limits::OBJECTS.check(self.input.store.objects.len())?)
    }

    /// Reads an object, or anything that holds objects.
    fn value(&mut self, reader: &mut Reader<'_>, depth: usize) -> Result<(), Failure> {
        match reader.peek() {
            Some(b'[') if depth < MAX_LISTS => self.items(reader, &Header::default(), depth),
            Some(b'{') => self.map(reader, depth),
            _ => self.not_an_object(reader, Header::default(), "it should be a map", depth),
        }
    }

    fn items(&mut self, reader: &mut Reader<'_>, list: &Header, depth: usize) -> Result<(), Failure> {
        if reader.peek() == Some(b'n') {
            return Ok(reader.skip()?);
        }
        let mut items = reader.open(b'[')?;
        while reader.next_element(&mut items)? {
            match list.item_kind() {
                Some(kind) => self.object(reader, &list.api_version, kind)?,
                None => self.value(reader, depth + 1)?,
            }
        }
        Ok(())
    }

    fn object(&mut self, reader: &mut Reader<'_>, api_version: &str, kind: &str) -> Result<(), Failure> {
        let mut object = Object::read(reader, api_version, kind, self.whole)?;
        if kind == METADATA_ONLY {
            object.body = Body::Unreadable("only its metadata was listed".into());
        }
        self.push(object)
    }

    fn map(&mut self, reader: &mut Reader<'_>, depth: usize) -> Result<(), Failure> {
        let start = *reader;
        let objects_before = self.input.store.objects.len();
        let mut header = Header::default();
        let mut list: Option<(Reader<'_>, bool)> = None;
        let mut has_objects_key = false;
        let mut other_keys = Vec::new();

        let mut keys = reader.open(b'{')?;
        while let Some(key) = reader.next_key(&mut keys)? {
            let (next, value) = (reader.peek(), *reader);
            let holds_objects =
                depth < MAX_LISTS && header.may_hold_objects() && matches!(next, Some(b'[' | b'n'));
            match (key.as_ref(), next) {
                ("apiVersion", Some(b'"')) => header.api_version = reader.read()?,
                ("kind", Some(b'"')) => header.kind = reader.read()?,
                ("api_version", _) => return Err(snake_case(&value).into()),
                ("items" | "objects", _) if holds_objects && list.is_none() => {
                    has_objects_key = key == "objects";
                    list = Some((value, header.item_kind().is_some()));
                    self.items(reader, &header, depth)?;
                }
                _ => {
                    reader.skip()?;
                    other_keys.push((key, reader.since(value)));
                }
            }
            // Nearly always the first two keys say what it is, and the view reads the rest.
            if header.is_complete() && !header.may_hold_objects() {
                list = None;
                break;
            }
        }

        let other_key = |name| other_keys.iter().find(|(key, _)| key == name).map(|(_, json)| *json);
        let meta = list.and(other_key("metadata")).and_then(|json| Reader::new(json).read().ok());
        let meta: ListMeta = meta.unwrap_or_default();
        let list = list.filter(|_| !header.is_custom_resource(&meta));
        if list.is_some() && other_key("items").or(other_key("objects")).is_some() {
            return Err(start.error("this list has `items` or `objects` twice").into());
        }
        let is_observation = header.is_observation() && depth == 0 && other_key("metadata").is_none();
        if is_observation && !header.kind.is_empty() && header.api_version != crate::API_VERSION {
            let error = Error::input("this snapshot was saved by a later version of rollproof");
            return Err(error.help("upgrade rollproof").into());
        }
        if is_observation
            && (has_objects_key
                || (list.is_none() && other_keys.iter().any(|(key, _)| is_observation_key(key))))
        {
            self.input.has_objects_key |= has_objects_key;
            self.input.is_snapshot |= !header.kind.is_empty();
            for (key, json) in other_keys {
                let value = serde_json::from_str(json)
                    .map_err(|_| start.error("a number or a string is out of range"))?;
                self.input.other_keys.insert(key.into_owned(), value);
            }
            return Ok(());
        }
        if let Some((mut items, was_typed)) = list {
            let (lists, key) = (&mut self.input.unfinished_lists, (header.kind.clone(), meta.version));
            if meta.cursor.is_empty() {
                lists.remove(&key);
            } else {
                lists.insert(key);
            }
            return self.finish_list(&mut items, &header, was_typed, objects_before, depth);
        }
        self.input.store.objects.truncate(objects_before);
        *reader = start;
        match (header.api_version.as_str(), header.kind.as_str()) {
            (_, "") => self.not_an_object(reader, header, "it has no `kind`", depth),
            // The items of a client's list have no kind, so bindings give the name of their class.
            ("", class) => match kinds::of_model(class) {
                Some(kind) => self.object(reader, kind.api_version, kind.name),
                None => self.not_an_object(reader, header, "it has no `apiVersion`", depth),
            },
            ("v1", "Status") => {
                Err(start.error("this is an error from the API server, not an object").into())
            }
            (api_version, kind) => self.object(reader, api_version, kind),
        }
    }

    fn finish_list(
        &mut self,
        items: &mut Reader<'_>,
        list: &Header,
        was_typed: bool,
        objects_before: usize,
        depth: usize,
    ) -> Result<(), Failure> {
        let Some(kind) = list.item_kind() else { return Ok(()) };
        let store = &mut self.input.store;
        if store.objects.len() == objects_before {
            let api_version = list.api_version.clone();
            store.record(Read {
                api_version,
                kind: kind.into(),
                namespace: Text::default(),
                scope: Scope::All,
            });
        }
        // With sorted keys the items come before the kind that they take from their list.
        if !was_typed && store.objects.iter().skip(objects_before).any(|object| object.kind != kind) {
            store.objects.truncate(objects_before);
            self.items(items, list, depth)?;
        }
        Ok(())
    }

    /// A whole document that is no object is the wrong file. In a list, it must not cost the others.
    fn not_an_object(
        &mut self,
        reader: &mut Reader<'_>,
        header: Header,
        why: &str,
        depth: usize,
    ) -> Result<(), Failure> {
        let start = *reader;
        reader.skip()?;
        if depth == 0 {
            let error = start.error(format_args!("this is not a Kubernetes object: {why}"));
            return Err(error.help("give it the output of `kubectl get -o json` or `-o yaml`").into());
        }
        let Header { api_version, kind } = header;
        let body = Body::Unreadable(why.into());
        self.push(Object { api_version, kind, builtin: None, meta: Meta::salvage(start), body, json: None })
    }
}

fn is_observation_key(key: &str) -> bool {
    matches!(
        key,
        "workloads"
            | "appConfig"
            | "listed"
            | "services"
            | "bootstrapMarkers"
            | "smokeChecks"
            | "backupPrerequisites"
    )
}

fn snake_case(place: &Reader<'_>) -> Error {
    place
        .error("the keys are in snake_case (`api_version`), as the Python client's `to_dict()` writes them")
        .help("pass the model object itself, or the result of `ApiClient().sanitize_for_serialization(...)`")
}
