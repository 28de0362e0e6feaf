"""Writes the Go module, with the engine in it, as a module proxy: python pack.py FOLDER"""

import json
import sys
import zipfile
from pathlib import Path

import tomllib

HERE = Path(__file__).resolve().parent
MODULE = "example.com/rollproof"
VERSION = "v" + tomllib.loads((HERE.parent / "Cargo.toml").read_text())["workspace"]["package"]["version"]


def files() -> dict[str, Path]:
    """The tests are left out, since they need the rest of the repository."""
    sources = [path for path in HERE.rglob("*.go") if not path.name.endswith("_test.go")]
    others = [HERE / "go.mod", HERE / "go.sum", HERE / "internal/plugin/rollproof.core.wasm"]
    own = {path.relative_to(HERE).as_posix(): path for path in sources + others}
    return {**own, "LICENSE": HERE.parent / "LICENSE"}


def main() -> None:
    folder = Path(sys.argv[1], MODULE, "@v")
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{VERSION}.zip", "w") as archive:
        for name, path in sorted(files().items()):
            # An entry with no time of its own makes the same archive every time.
            entry = zipfile.ZipInfo(f"{MODULE}@{VERSION}/{name}")
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    (folder / f"{VERSION}.mod").write_bytes((HERE / "go.mod").read_bytes())
    (folder / f"{VERSION}.info").write_text(json.dumps({"Version": VERSION}))
    (folder / "list").write_text("".join(f"{path.stem}\n" for path in sorted(folder.glob("*.zip"))))


if __name__ == "__main__":
    main()
