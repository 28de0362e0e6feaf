"""Inputs just past each limit of docs/errors.md and docs/rules.md, and real ones, which must pass."""

import base64
import gzip
import io
import json
import tarfile
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.bench import corpus

MIB = 1 << 20
NESTING, VALUES_DEPTH = 120, 100


@dataclass(frozen=True)
class Sparse:
    """A document whose size alone matters: a start, and then zeros, which take no room on disk."""

    start: str
    size: int


@dataclass(frozen=True)
class PlanOf:
    """The plan that the command line makes of these documents."""

    documents: dict


@dataclass(frozen=True)
class Case:
    operation: str
    documents: Callable[[], dict]
    """By the names of the operation's arguments. `files/NAME` is a file of the spec."""
    expected: str
    """A pattern for the start of the outcome, as `test_limits.summary` puts it."""
    reply: dict | None = field(default=None, kw_only=True)
    """If set, the operation reads a cluster that gives this reply to every request."""


def nested(depth):
    return '{"a":' * depth + "1" + "}" * depth


def indented(depth):
    return "".join(f"{' ' * level}a:\n" for level in range(depth)) + " " * depth + "1\n"


def config_map(name="web", **fields):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, **fields}


def deep_object(depth):
    """An object whose `spec` is nested to the given depth."""
    head = '{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"a"},'
    return head + '"status":{"conditions":[{"type":"Ready","status":"True"}]},"spec":' + nested(depth) + "}"


def deep_yaml(depth):
    return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n" + indented(depth)


def with_rule(current, input=None):
    rule = {"apiVersion": "example.com/v1", "kind": "Widget", "current": current}
    return {"input": input or deep_object(2), "rules": [rule]}


def rule_of_depth(depth):
    """Each pair of brackets is a level, and so are `!=`, `==` and the variable."""
    return "[" * (depth - 3) + "spec == spec" + "]" * (depth - 3) + " != []"


def rule_of_size(size):
    return f"'{'a' * (size - 8)}' != ''"


def spec(**release):
    release = {"name": "web", "chart": "oci://registry.example/web", "version": "1.0.0", **release}
    body = {"namespace": "shop", "releases": [release]}
    head = {"apiVersion": "rollproof/v1", "kind": "Installation", "metadata": {"name": "shop"}}
    return {"spec": {**head, "spec": body}}


def with_values(text):
    return {**spec(valuesFiles=["values.yaml"]), "files/values.yaml": text}


def set_key(depth):
    """Helm allows only 30 dots, so the levels are indexes."""
    return spec(set=["a" + "[0]" * (depth - 1) + "=1"])


def aliases(value, copies):
    return f"a: &a {value}\nb: [{', '.join(['*a'] * copies)}]\n"


def with_chart(files):
    """A packaged chart with these files."""
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w:gz", compresslevel=1) as tar:
        for name, text in {"Chart.yaml": "name: web\nversion: 1.0.0", **files}.items():
            entry = tarfile.TarInfo(f"web/{name}")
            entry.size = len(text)
            tar.addfile(entry, io.BytesIO(text.encode()))
    return {**spec(chart="./web.tgz"), "files/web.tgz": archive.getvalue()}


def subcharts(count, values=""):
    charts = {f"charts/s{number}/Chart.yaml": f"name: s{number}" for number in range(count)}
    return with_chart(charts | {name.replace("Chart", "values"): values for name in charts})


def under_a_long_key():
    """With its path spelt out for each of them, the values would take 10 GB."""
    return f"? {'k' * 1_000_000}\n: [{', '.join('1' * 10_000)}]\n"


def edited_under_a_long_key():
    key, names = "k" * 1_000_000, [f"f:n{number}" for number in range(10_000)]
    manager = {"manager": "kubectl-edit", "fieldsV1": {f"f:{key}": {name: {} for name in names}}}
    live = config_map(metadata={"name": "web", "namespace": "default", "managedFields": [manager]})
    return {"manifest": config_map(), "observation": live}


def release_record(config="{}", size=0, **rendered):
    head = json.dumps({"name": "web", "version": 1, "info": {"status": "deployed"}, **rendered})
    payload = head.removesuffix("}") + ',"config":' + config + "}"
    encoded = base64.b64encode(gzip.compress(payload.ljust(size).encode(), compresslevel=6)).decode()
    labels = {"owner": "helm", "name": "web", "status": "deployed", "version": "1"}
    metadata = {"name": "sh.helm.release.v1.web.v1", "namespace": "default", "labels": labels}
    return config_map(metadata=metadata, data={"release": encoded})


def zeros(count):
    return '{"a":[' + "0," * (count - 1) + "0]}"


def expected_record(record, expected):
    target = {"releases": [{"name": "web"}]}
    return Case("evaluate", lambda: {"target": target, "observation": record()}, expected)


def foreign_records(count):
    """Each is 80 kB. Read whole into a tree, one would take a gigabyte."""
    one = json.dumps(release_record(zeros(30_000_000)))
    return "\n".join(one.replace('"default"', f'"team-{number}"') for number in range(count))


def manifest(size):
    """Mostly dashboards in ConfigMaps, as the largest charts are."""
    dashboard = f'    {{"expr": "{"sum(rate(requests_total[5m])) + " * 8}1"}}\n' * 200
    one = "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: board-{}\ndata:\n  board.json: |\n"
    return "".join(one.format(number) + dashboard for number in range(size // len(dashboard) + 1))


def past(limit, code="limit-exceeded"):
    return f"{code}: .*past the {limit} limit"


def refused_spec(documents, limit):
    return Case("plan", documents, past(limit, "invalid-spec"))


PAST = {
    "input size": Case("health", lambda: {"input": Sparse("{", 512 * MIB + 1)}, past("input size")),
    "YAML size": Case("health", lambda: {"input": Sparse("a: ", 128 * MIB + 1)}, past("YAML size")),
    "nesting in JSON": Case("health", lambda: {"input": deep_object(NESTING + 1)}, past("nesting")),
    "nesting in JSON, by far": Case("health", lambda: {"input": deep_object(100_000)}, past("nesting")),
    "nesting in YAML": Case("health", lambda: {"input": deep_yaml(NESTING + 1)}, past("nesting")),
    "nesting in YAML, by far": Case("health", lambda: {"input": "a: " + "[" * 100_000}, past("nesting")),
    "nesting in values": refused_spec(lambda: with_values(indented(NESTING + 1)), "nesting"),
    "nesting in a set key": refused_spec(lambda: set_key(NESTING + 1), "nesting"),
    "nesting in setJson": refused_spec(lambda: spec(setJson=[f"a={nested(100_000)}"]), "nesting"),
    "values depth": refused_spec(lambda: with_values(indented(VALUES_DEPTH + 1)), "values depth"),
    "values depth by a set key": refused_spec(lambda: set_key(VALUES_DEPTH + 1), "values depth"),
    "nesting in a target": Case("evaluate", lambda: {"target": nested(100_000)}, past("nesting")),
    "nesting in a record": expected_record(lambda: release_record(nested(100_000)), past("nesting")),
    "values paths": refused_spec(lambda: with_values(under_a_long_key()), "values paths"),
    "aliased nodes": refused_spec(lambda: with_values(aliases([1] * 999, 1001)), "alias expansion"),
    "aliased text": refused_spec(lambda: with_values(aliases("x" * 32_768, 1025)), "alias expansion"),
    "release size": expected_record(lambda: release_record(size=64 * MIB + 1), past("release size")),
    "nodes of a release": expected_record(lambda: release_record(zeros(2_000_001)), past("release size")),
    "nodes of a record's manifest": expected_record(
        lambda: release_record(manifest=f"a: [{'0,' * 2_000_000}]"), past("chart YAML")
    ),
    "nodes of a record's hooks": expected_record(
        lambda: release_record(hooks=[{"manifest": aliases([1] * 999, 999)}] * 5000), past("chart YAML")
    ),
    "list index": refused_spec(lambda: spec(set=["a[65537]=1"]), "list index"),
    "chart size": refused_spec(lambda: with_chart({"README.md": " " * 100 * MIB}), "chart size"),
    "chart YAML": refused_spec(lambda: subcharts(900, aliases([1] * 999, 999)), "chart YAML"),
    "subcharts": refused_spec(lambda: subcharts(1001), "subcharts"),
    "rules": Case(
        "health",
        lambda: {
            "input": config_map(),
            "rules": "- &a {apiVersion: a.io/v1, current: 'true'}\n" + "- *a\n" * 10_000,
        },
        past("rules"),
    ),
    "rule size": Case("health", lambda: with_rule(rule_of_size(4097)), "invalid-rule: .*4096 bytes"),
    "rule depth": Case("health", lambda: with_rule(rule_of_depth(25)), "invalid-rule: .*24"),
    "rule depth, by far": Case("health", lambda: with_rule("(" * 4000), "invalid-rule: .*24"),
    "rule work": Case(
        "health",
        lambda: with_rule(
            "spec.all(a, size(spec + spec) > 0)",
            {"apiVersion": "example.com/v1", "kind": "Widget", "spec": [1] * 1000},
        ),
        "unknown: RuleTooCostly",
    ),
    "secret paths": refused_spec(
        lambda: spec(secretValuesFiles=[{"file": "secrets.yaml", "paths": [f"p{n}" for n in range(2001)]}]),
        "secret paths",
    ),
    "pages": Case("releases", dict, past("pages"), reply={"metadata": {"continue": "more"}, "items": []}),
    "objects": Case(
        "health",
        lambda: {"input": '{"apiVersion":"v1","kind":"ConfigMapList","items":[' + "{}," * 1_000_000 + "{}]}"},
        past("objects"),
    ),
    "resources": Case(
        "evaluate",
        lambda: {"target": {"releases": [{"name": f"r{number}"} for number in range(100_001)]}},
        past("resources"),
    ),
}

REAL = {
    "5,000 pods": Case("health", lambda: {"input": corpus.one_workload(5000)}, "degraded: CrashLoopBackOff"),
    "a 10 MB manifest": Case(
        "evaluate", lambda: {"manifest": manifest(10_000_000)}, r"not-ready: \d{3} resources"
    ),
    "the deepest JSON": Case("health", lambda: {"input": deep_object(NESTING)}, "ready: "),
    "the deepest YAML": Case("health", lambda: {"input": deep_yaml(NESTING)}, "ready: "),
    "the deepest values": Case("plan", lambda: with_values(indented(VALUES_DEPTH)), "planned"),
    "the deepest values, as JSON": Case("plan", lambda: with_values(nested(VALUES_DEPTH)), "planned"),
    "the deepest set key": Case("plan", lambda: set_key(VALUES_DEPTH), "planned"),
    "the deepest setJson": Case("plan", lambda: spec(setJson=[f"a={nested(VALUES_DEPTH - 1)}"]), "planned"),
    "a plan of the deepest values": Case(
        "evaluate", lambda: {"target": PlanOf(with_values(indented(VALUES_DEPTH)))}, "not-ready: 1 resources"
    ),
    "a record of the deepest values": expected_record(
        lambda: release_record(nested(VALUES_DEPTH)), "ready: "
    ),
    "foreign records that expand hugely": Case(
        "releases", lambda: {"input": foreign_records(5)}, "5 releases"
    ),
    "the most subcharts": Case("plan", lambda: subcharts(1000), "planned"),
    "drift under a long key": Case("evaluate", edited_under_a_long_key, "ready: 1 resources"),
    "the highest list index": Case("plan", lambda: spec(set=["a[65536]=1"]), "planned"),
    "the longest rule": Case("health", lambda: with_rule(rule_of_size(4096)), "ready: "),
    "the deepest rule, on the deepest object": Case(
        "health", lambda: with_rule(rule_of_depth(24), deep_object(NESTING)), "ready: "
    ),
}

SMALL = Case("health", lambda: {"input": config_map()}, "ready: ")
"""A small case that an instance must still pass after each of the others."""


def written(document, path):
    match document:
        case Sparse(start, size):
            with path.open("wb") as file:
                file.write(start.encode())
                file.truncate(size)
        case bytes():
            path.write_bytes(document)
        case _:
            path.write_text(document if isinstance(document, str) else json.dumps(document))
    return str(path)
