"""Writes the Go package's types from the engine's signatures. With --check, fails if they are out of date."""

import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
HEADER = "// Code generated from the engine's types by `make go-types`. DO NOT EDIT.\n\npackage rollproof\n"

Schema = dict[str, Any]

INITIALISMS = {"api": "API", "crd": "CRD", "crds": "CRDs", "id": "ID", "kms": "KMS", "uid": "UID"}
SCALARS = {"string": "string", "boolean": "bool", "number": "float64"}
# The package writes these by hand, or has no use for them.
LEFT_OUT = {"ErrorClass", "FileContent", "Reply", "Request"}
# An empty description is not an absent one, and a plan's hash covers it.
FIELDS = {("AppConfigDeployment", "description"): "*string"}
PRIVATE_FIELDS = {"Error": "\ncause error\n"}
CONSTANT_PREFIXES = {"ErrorCode": "Err"}
# Documents that a method takes by position.
POSITIONAL = {"checkpoint", "input", "observation", "plan", "result", "spec", "target"}
DOCUMENTS = {
    "earlier": "An earlier plan to compare with.",
    "inputs": "What was found on disk, and what helmfile and Helm printed.",
    "installed": "Helm's release records, as the API server lists them.",
    "manifest": "Kubernetes objects that must all be ready, as in a file for `kubectl apply`.",
    "rules": "Your own health rules, as a []Rule or as the text of a file of them.",
}


def exported(name: str) -> str:
    words = re.findall("[A-Z]?[a-z0-9]+", name)
    return "".join(INITIALISMS.get(word.lower(), word.capitalize()) for word in words)


def comment(text: str) -> str:
    text = re.sub(r"\[(`[^`]+`)\](\(crate::\S+\))?", r"\1", text)  # links in Rust's docs
    paragraphs = [textwrap.fill(it, 110) for it in re.split(r"\n\n|\n(?=- )", text)]
    return "".join(f"// {line}\n" for line in "\n\n".join(paragraphs).splitlines())


def alternatives(schema: Schema) -> list[Schema]:
    """What a schema allows, other than null."""
    members = schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf")
    if members is None and isinstance(schema.get("type"), list):
        members = [{**schema, "type": one} for one in schema["type"]]
    return [one for one in members or [schema] if one.get("type") != "null"]


def go_type(schema: Schema | bool, anything: str) -> str:
    """`anything` is the type for free-form JSON."""
    if isinstance(schema, bool) or len(members := alternatives(schema)) > 1:
        return anything
    match members[0]:
        case {"$ref": str(reference)}:
            return exported(reference.rpartition("/")[2])
        case {"type": "array", "items": items}:
            return f"[]{go_type(items, anything)}"
        case {"type": "object"} as mapping:
            return f"map[string]{go_type(mapping.get('additionalProperties', True), anything)}"
        case {"type": "integer"} as integer:
            return "int64" if integer["format"].endswith("64") else "int"
        case {"type": str(scalar)}:
            return SCALARS[scalar]
    return anything


def field_type(schema: Schema, anything: str, structs: set[str]) -> str:
    """What may be null is a pointer, unless its zero value can stand for that."""
    name = go_type(schema, anything)
    is_nullable = "null" in schema.get("type", []) or {"type": "null"} in schema.get("anyOf", [])
    return f"*{name}" if is_nullable and name in {"bool", "int", "int64", "float64", *structs} else name


def field(key: str, type_: str, tag: str, about: str) -> str:
    return f"{comment(about)}{exported(key)} {type_} `{tag}`\n"


def struct(name: str, schema: Schema, structs: set[str]) -> str:
    is_output = schema.get("additionalProperties") is not False
    fields = ""
    for key, member in schema["properties"].items():
        member = member if isinstance(member, dict) else {}
        # Raw JSON keeps a large integer in a plan's values exact, however the plan is decoded.
        anything = "json.RawMessage" if is_output else "any"
        type_ = FIELDS.get((name, key)) or field_type(member, anything, structs)
        # The schema gives a default for just those fields that the engine writes even when they are empty.
        # A nil slice or map is still left out, since the engine would refuse its null.
        has_default = member.get("default") is not None and not type_.startswith(("[]", "map["))
        is_written = key in schema.get("required", []) or has_default
        tag = f'json:"{key}{"" if is_written else ",omitzero"}"'
        fields += field(key, type_, tag, member.get("description", ""))
    return f"type {name} struct {{\n{fields}{PRIVATE_FIELDS.get(name, '')}}}\n"


def enumeration(name: str, schema: Schema) -> str:
    prefix = CONSTANT_PREFIXES.get(name, name)
    constants = "".join(
        f'{comment(one.get("description", ""))}{prefix}{exported(value)} {name} = "{value}"\n'
        for one in alternatives(schema)
        for value in ([one["const"]] if "const" in one else one.get("enum", []))
    )
    return f"type {name} string\n" + (f"\nconst (\n{constants})\n" if constants else "")


def types(definitions: dict[str, Schema], structs: set[str]) -> Iterator[str]:
    for name, schema in definitions.items():
        declared = struct(name, schema, structs) if name in structs else enumeration(name, schema)
        yield comment(schema.get("description", "")) + declared


def option_owner(operation: str, is_offline_twin: bool) -> str:
    """The four operations of a resource share their options, and so do an apply and its dry run."""
    shared = re.sub("^(gate|appConfig).*", r"\1", operation).replace("dryRun", "apply")
    return exported(shared) + ("Offline" if is_offline_twin else "")


def options(signatures: Schema, structs: set[str]) -> Iterator[str]:
    for group in "calls", "sessions":
        for operation, signature in signatures[group].items():
            fields = [
                field(name, "Document", f'document:"{name}"', DOCUMENTS[name])
                for name in signature["documents"]
                if name not in POSITIONAL
            ]
            for name, schema in signature["options"].items():
                type_ = field_type(schema, "any", structs)
                # No option tells zero from absent, but for the number of a wave, which is required.
                type_ = {"Duration": "time.Duration", "*int": "int"}.get(type_, type_)
                tag = f'json:"{name}{"" if name == "wave" else ",omitzero"}"'
                fields.append(field(name, type_, tag, schema.get("description", "")))
            owner = option_owner(operation, group == "calls" and operation in signatures["sessions"])
            about = comment(f"{owner}Options has the default for each field that is zero.")
            if fields:
                yield f"{about}type {owner}Options struct {{\n{''.join(fields)}}}\n"


def sources(signatures: Schema) -> dict[str, str]:
    definitions = {
        exported(name): it for name, it in signatures["definitions"].items() if name not in LEFT_OUT
    }
    structs = {name for name, schema in definitions.items() if "properties" in schema}
    return {
        "generated_types.go": "\n".join([HEADER, 'import "encoding/json"\n', *types(definitions, structs)]),
        "generated_options.go": "\n".join(
            [HEADER, 'import "time"\n', *dict.fromkeys(options(signatures, structs))]
        ),
    }


def main() -> None:
    cargo = ["cargo", "run", "--quiet", "-p", "rollproof", "--example", "signatures"]
    for name, untidy in sources(json.loads(subprocess.check_output(cargo, cwd=HERE))).items():
        source = subprocess.check_output(["gofmt"], input=untidy.encode())
        if "--check" not in sys.argv:
            (HERE / name).write_bytes(source)
        elif (HERE / name).read_bytes() != source:
            sys.exit(f"bindings-go/{name} is out of date: run `make go-types`")


if __name__ == "__main__":
    main()
