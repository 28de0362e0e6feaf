//! Extracts the objects from a file or an API response, in any of the supported shapes.

use std::{borrow::Cow, collections::BTreeSet};

use super::{Body, Listed, Meta, Object, Read, Scope, Store, Text, group_of, kinds};
use crate::{
    input::{
        json::{Fault, FlowStyle, Reader, read_documents, read_strictly, views},
        text,
    },
    model::{Error, ErrorCode, Result, limits},
};

/// The kind of the items of a metadata-only list.
pub(crate) const METADATA_ONLY: &str = "PartialObjectMetadata";
/// How deeply objects may be wrapped. An array of Lists of Lists is the deepest in real use.
const MAX_LISTS: usize = 4;
/// Most objects from a cluster take more JSON than this.
const SMALL_OBJECT_BYTES: usize = 2048;
/// A map with any of these keys is an observation, even if it has no `objects`.
const OBSERVATION_KEYS: [&str; 7] = [
    "workloads",
    "appConfig",
    "listed",
    "services",
    "bootstrapMarkers",
    "smokeChecks",
    "backupPrerequisites",
];

/// Which objects are kept whole, beside their views.
#[derive(Debug, Clone, Default)]
pub(crate) struct WholeKinds {
    /// The built-in kinds that expressions read.
    pub(crate) kinds: Vec<Text>,
    /// Whether objects will be compared with a manifest.
    pub(crate) keeps_sources: bool,
}

impl WholeKinds {
    pub(crate) fn contains(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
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
    /// The lists whose last page is missing, by the kind and `resourceVersion` that their pages share.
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
        /// The JavaScript client's models spell this `_continue`.
        cursor: String = "continue" | "_continue",
        version: Text = "resourceVersion",
        name: Text,
    }
}

impl Input {
    pub(crate) fn read(bytes: &[u8], whole: &WholeKinds) -> Result<Self> {
        limits::INPUT_SIZE.check(bytes.len())?;
        let input = Self::collect(&text::decode(bytes)?, FlowStyle::Refused, whole)?;
        input.ok_or_else(|| {
            Error::input("the input is empty").help("give it the output of `kubectl get -o json`")
        })
    }

    /// The objects of a manifest, which may have none.
    pub(crate) fn manifest(text: &str) -> Result<Vec<Object>> {
        let whole = WholeKinds { keeps_sources: true, ..WholeKinds::default() };
        let input = Self::collect(text, FlowStyle::Allowed, &whole)?;
        Ok(input.unwrap_or_default().store.objects)
    }

    /// `None` if the text has no document.
    fn collect(text: &str, flow_style: FlowStyle, whole: &WholeKinds) -> Result<Option<Self>> {
        read_documents(text, flow_style, |input: &mut Option<Self>, reader| {
            let input = input.get_or_insert_with(|| {
                // Growing would copy every object, and some allocators keep the old copies in memory.
                let mut input = Self::default();
                input.store.objects.reserve(text.len() / SMALL_OBJECT_BYTES);
                input
            });
            Collector { input, whole }.value(reader, 0)
        })
    }

    /// Rejects an incomplete list, since a release's newest record may be on a missing page.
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
            for listed in listed {
                self.store.record(listed.into());
            }
        }
        if let Some(discovery) = self.other_keys.remove("discovery") {
            self.store.catalog =
                read_strictly(discovery, ErrorCode::InvalidInput).map_err(|it| it.inside("discovery"))?;
        }
        self.store.guess_reads_unless_stated();
        Ok(std::mem::take(&mut self.store))
    }
}

impl Page {
    /// Reads the reply to `read`. Objects take their kind from the request, as a list's items have none.
    pub(crate) fn read(body: &[u8], read: &Read, whole: &WholeKinds) -> Result<Self> {
        limits::INPUT_SIZE.check(body.len())?;
        let text = text::decode(body)?;
        let mut reader = Reader::new(&text);
        let page = Self::parse(&mut reader, read, whole).map_err(|fault| reader.locate(&fault))?;
        match (page, reader.peek()) {
            (Some(page), None) => Ok(page),
            _ => Err(Error::input("the body is not what was asked for")),
        }
    }

    fn parse(reader: &mut Reader<'_>, read: &Read, whole: &WholeKinds) -> Result<Option<Self>, Fault> {
        let mut page = Self::default();
        if let Scope::Name(name) | Scope::Whole(name) = &read.scope {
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

/// The keys of a map, read so far, that show whether it is an object, a list or an observation.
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

/// What one pass over the keys of a map found.
struct ScannedMap<'a> {
    start: Reader<'a>,
    /// How many objects had been collected before the map.
    objects_before: usize,
    header: Header,
    list: Option<ScannedList<'a>>,
    /// Each other key, with a reader at its value.
    other_keys: Vec<(Cow<'a, str>, Reader<'a>)>,
}

/// The `items` or `objects` of a map. They are collected at once, and dropped if the map turns out to be no list.
#[derive(Clone, Copy)]
struct ScannedList<'a> {
    start: Reader<'a>,
    is_objects_key: bool,
    /// Whether the list's kind came before it, so that its items could take their kind from that.
    was_typed: bool,
}

impl<'a> ScannedMap<'a> {
    fn other_key(&self, name: &str) -> Option<Reader<'a>> {
        self.other_keys.iter().find(|(key, _)| key == name).map(|(_, value)| *value)
    }

    fn list_meta(&self) -> ListMeta {
        self.other_key("metadata").and_then(|mut value| value.read().ok()).unwrap_or_default()
    }

    fn has_observation_keys(&self) -> bool {
        match self.list {
            Some(list) => list.is_objects_key,
            None => OBSERVATION_KEYS.iter().any(|key| self.other_key(key).is_some()),
        }
    }
}

/// Adds the objects of one document to an `Input`.
struct Collector<'a> {
    input: &'a mut Input,
    whole: &'a WholeKinds,
}

impl Collector<'_> {
    fn push(&mut self, object: Object) -> Result<(), Fault> {
        self.input.store.objects.push(object);
        Ok(limits::OBJECTS.check(self.input.store.objects.len())?)
    }

    /// Reads an object, or anything that holds objects.
    fn value(&mut self, reader: &mut Reader<'_>, depth: usize) -> Result<(), Fault> {
        match reader.peek() {
            Some(b'[') if depth < MAX_LISTS => self.items(reader, &Header::default(), depth),
            Some(b'{') => self.map(reader, depth),
            _ => self.not_an_object(reader, Header::default(), "it should be a map", depth),
        }
    }

    fn items(&mut self, reader: &mut Reader<'_>, list: &Header, depth: usize) -> Result<(), Fault> {
        if reader.peek() == Some(b'n') {
            return reader.skip();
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

    fn object(&mut self, reader: &mut Reader<'_>, api_version: &str, kind: &str) -> Result<(), Fault> {
        let mut object = Object::read(reader, api_version, kind, self.whole)?;
        if kind == METADATA_ONLY {
            object.body = Body::Unreadable("only its metadata was listed".into());
        }
        self.push(object)
    }

    /// A map is an observation, a list or one object.
    fn map(&mut self, reader: &mut Reader<'_>, depth: usize) -> Result<(), Fault> {
        let map = self.scan(reader, depth)?;
        let header = &map.header;
        if depth == 0 && header.is_observation() && map.other_key("metadata").is_none() {
            if !header.kind.is_empty() && header.api_version != crate::model::API_VERSION {
                let error = Error::input("this snapshot was saved by a later version of rollproof");
                return Err(error.help("upgrade rollproof").into());
            }
            if map.has_observation_keys() {
                return self.observation(map);
            }
        }
        if let Some(list) = map.list {
            return self.list(&map, list, depth);
        }
        self.input.store.objects.truncate(map.objects_before);
        *reader = map.start;
        self.single_object(reader, map.header, depth)
    }

    /// Reads the keys of a map until it is clear what the map is.
    fn scan<'a>(&mut self, reader: &mut Reader<'a>, depth: usize) -> Result<ScannedMap<'a>, Fault> {
        let (start, objects_before) = (*reader, self.input.store.objects.len());
        let mut map = ScannedMap {
            start,
            objects_before,
            header: Header::default(),
            list: None,
            other_keys: Vec::new(),
        };
        let mut keys = reader.open(b'{')?;
        while let Some(key) = reader.next_key(&mut keys)? {
            let (next, value) = (reader.peek(), *reader);
            let may_be_list = depth < MAX_LISTS && map.list.is_none() && map.header.may_hold_objects();
            match (key.as_ref(), next) {
                ("apiVersion", Some(b'"')) => map.header.api_version = reader.read()?,
                ("kind", Some(b'"')) => map.header.kind = reader.read()?,
                ("api_version", _) => return Err(snake_case(&value).into()),
                ("items" | "objects", Some(b'[' | b'n')) if may_be_list => {
                    let was_typed = map.header.item_kind().is_some();
                    map.list =
                        Some(ScannedList { start: value, is_objects_key: key == "objects", was_typed });
                    self.items(reader, &map.header, depth)?;
                }
                _ => {
                    reader.skip()?;
                    map.other_keys.push((key, value));
                }
            }
            // Nearly always the first two keys say that it is one object, and its view reads the rest.
            if map.header.is_complete() && !map.header.may_hold_objects() {
                map.list = None;
                return Ok(map);
            }
        }
        if map.header.is_custom_resource(&map.list_meta()) {
            map.list = None;
        }
        if map.list.is_some() && map.other_key("items").or(map.other_key("objects")).is_some() {
            return Err(start.error("this list has `items` or `objects` twice").into());
        }
        Ok(map)
    }

    fn observation(&mut self, map: ScannedMap<'_>) -> Result<(), Fault> {
        self.input.has_objects_key |= map.list.is_some();
        self.input.is_snapshot |= !map.header.kind.is_empty();
        for (key, mut value) in map.other_keys {
            self.input.other_keys.insert(key.into_owned(), value.tree()?);
        }
        Ok(())
    }

    fn list(&mut self, map: &ScannedMap<'_>, mut list: ScannedList<'_>, depth: usize) -> Result<(), Fault> {
        let (header, meta) = (&map.header, map.list_meta());
        let id = (header.kind.clone(), meta.version);
        if meta.cursor.is_empty() {
            self.input.unfinished_lists.remove(&id);
        } else {
            self.input.unfinished_lists.insert(id);
        }

        let Some(kind) = header.item_kind() else { return Ok(()) };
        let store = &mut self.input.store;
        // An empty list shows that its kind was read.
        if store.objects.len() == map.objects_before {
            let (api_version, namespace) = (header.api_version.clone(), Text::default());
            store.record(Read { api_version, kind: kind.into(), namespace, scope: Scope::All });
        }
        // With sorted keys the items come before the kind that they take from their list.
        if !list.was_typed && store.objects.iter().skip(map.objects_before).any(|object| object.kind != kind)
        {
            store.objects.truncate(map.objects_before);
            self.items(&mut list.start, header, depth)?;
        }
        Ok(())
    }

    fn single_object(&mut self, reader: &mut Reader<'_>, header: Header, depth: usize) -> Result<(), Fault> {
        match (header.api_version.as_str(), header.kind.as_str()) {
            (_, "") => self.not_an_object(reader, header, "it has no `kind`", depth),
            // The items of a client's list have no kind, so bindings give the name of their class.
            ("", class) => match kinds::of_model(class) {
                Some(kind) => self.object(reader, kind.api_version, kind.name),
                None => self.not_an_object(reader, header, "it has no `apiVersion`", depth),
            },
            ("v1", "Status") => {
                Err(reader.error("this is an error from the API server, not an object").into())
            }
            (api_version, kind) => self.object(reader, api_version, kind),
        }
    }

    /// A top-level value that is not an object is an error. Inside a list, it is just an unreadable item.
    fn not_an_object(
        &mut self,
        reader: &mut Reader<'_>,
        header: Header,
        why: &str,
        depth: usize,
    ) -> Result<(), Fault> {
        let start = *reader;
        reader.skip()?;
        if depth == 0 {
            let error = start.error(format_args!("this is not a Kubernetes object: {why}"));
            return Err(error.help("give it the output of `kubectl get -o json` or `-o yaml`").into());
        }
        let Header { api_version, kind } = header;
        let body = Body::Unreadable(why.into());
        self.push(Object {
            api_version,
            kind,
            builtin: None,
            meta: Meta::salvage(start),
            body,
            json: None,
            source: None,
        })
    }
}

fn snake_case(place: &Reader<'_>) -> Error {
    place
        .error("the keys are in snake_case (`api_version`), as the Python client's `to_dict()` writes them")
        .help("pass the model object itself, or the result of `ApiClient().sanitize_for_serialization(...)`")
}
