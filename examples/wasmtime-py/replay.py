"""Runs the plugin in wasmtime-py against recorded clusters, and prints a line of JSON for each:

python replay.py ../../dist/rollproof.wasm ../../tests/conformance/sessions.json
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wasmtime import Engine, Store
from wasmtime.component import Component, Linker, Variant

Json = dict[str, Any]


@dataclass
class Reply:
    head: str
    body: str | None


class Recording:
    """Stands in for a cluster and a clock. A real host would send the requests to an API server."""

    def __init__(self, exchanges: list[Json]) -> None:
        self.exchanges = exchanges
        self.time = 1_800_000_000_000

    def perform(self, _store: object, requests: str) -> list[Reply]:
        return [self.answer(request) for request in json.loads(requests)]

    def answer(self, request: Json) -> Reply:
        asked = {key: value for key, value in request.items() if key not in ("id", "timeoutMs")}
        matching = [exchange for exchange in self.exchanges if exchange["request"] == asked]
        if len(matching) > 1:
            self.exchanges.remove(matching[0])
        head = {"id": request["id"], **(matching[0]["reply"] if matching else {"error": "host"})}
        body = head.pop("body", None)
        return Reply(json.dumps(head), body)

    def now(self, _store: object) -> int:
        return self.time

    def sleep(self, _store: object, milliseconds: int) -> None:
        self.time += milliseconds

    def progress(self, _store: object, events: str, _checkpoint: str | None) -> None:
        print(events, file=sys.stderr)


def replay(engine: Engine, plugin: Component, case: Json) -> Json:
    recording, linker, store = Recording(case.get("exchanges", [])), Linker(engine), Store(engine)
    with linker.root() as root, root.add_instance("rollproof:plugin/host@1.0.0") as host:
        for name in ("perform", "now", "sleep", "progress"):
            host.add_func(name, getattr(recording, name))
    store.set_limits(memory_size=1 << 30)
    instance = linker.instantiate(store, plugin)

    export, operation = ("run", case["session"]) if "session" in case else ("call", case["call"])
    index = plugin.get_export_index(export, plugin.get_export_index("rollproof:plugin/engine@1.0.0"))
    function = instance.get_func(store, index) if index else None
    if function is None:
        sys.exit("this is not a rollproof plugin")
    outcome: Variant = function(store, operation, json.dumps(case["arguments"]), [])
    return {"result" if outcome.tag == "ok" else "error": json.loads(str(outcome.payload))}


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("usage: python replay.py rollproof.wasm CASES.json")
    engine = Engine()
    plugin = Component.from_file(engine, sys.argv[1])
    for case in json.loads(Path(sys.argv[2]).read_bytes()):
        print(json.dumps(replay(engine, plugin, case)))


if __name__ == "__main__":
    main()
