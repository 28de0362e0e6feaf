"""Runs the jobs of test_limits.py on one instance of the plugin, with our host's stack and memory.

Our host takes a fresh instance for each call, which would hide any damage from the one before.
"""

import base64
import json
import sys
from pathlib import Path
from types import SimpleNamespace

from wasmtime import Config, Engine, Store
from wasmtime.component import Component, Linker


def perform(_store, requests):
    heads = [json.dumps({"id": request["id"], "status": 200}) for request in json.loads(requests)]
    return [SimpleNamespace(head=head, body=json.dumps(job["reply"])) for head in heads]


config = Config()
config.cranelift_opt_level = "none"  # It compiles sooner, and needs more stack.
engine = Engine(config)
plugin, linker, store = Component.from_file(engine, sys.argv[1]), Linker(engine), Store(engine)
with linker.root() as root, root.add_instance("rollproof:plugin/host@1.0.0") as host:
    host.add_func("perform", perform)
    host.add_func("now", lambda _store: 0)
    host.add_func("sleep", lambda *_: sys.exit("no job waits"))
    host.add_func("progress", lambda *_: None)
store.set_limits(memory_size=1 << 30)
instance = linker.instantiate(store, plugin)
exports = plugin.get_export_index("rollproof:plugin/engine@1.0.0")

for job in json.load(sys.stdin):
    function = instance.get_func(store, plugin.get_export_index("run" if job["reply"] else "call", exports))
    options = {}
    # A document is text, so an archive goes among the options.
    if archive := job["documents"].pop("files/web.tgz", None):
        options["files"] = {"web.tgz": {"base64": base64.b64encode(Path(archive).read_bytes()).decode()}}
    documents = [
        SimpleNamespace(name=name, text=Path(at).read_text()) for name, at in job["documents"].items()
    ]
    outcome = function(store, job["operation"], json.dumps(options), documents)
    print(json.dumps({"result" if outcome.tag == "ok" else "error": json.loads(outcome.payload)}), flush=True)
