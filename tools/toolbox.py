"""Installs the pinned development tools into the user's cache, and prints the folders to put on PATH.

Each folder is named after a digest of its pins. So clones share what they agree on, and a change of
pins never pulls a tool from under a checkout that still uses the old ones.

This file runs before anything is installed, so it uses the standard library only.
"""

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "rollproof"

# By environment file: the name on PATH, and the program's own name. The rest of an environment
# stays off PATH, where its compilers and libraries would shadow the system's.
PROGRAMS = {
    "environment.yml": {
        "actionlint": "actionlint",
        "bun": "bun",
        "deno": "deno",
        "etcd": "etcd",
        "helm": "helm",
        "helmfile": "helmfile",
        "kube-apiserver": "kube-apiserver",
        "kube-controller-manager": "kube-controller-manager",
        "kube-scheduler": "kube-scheduler",
        "kubectl": "kubectl",
        "temporal": "temporal",
        "terraform": "terraform",
        "tofu": "tofu",
    },
    "environment-helm3.yml": {"helm3": "helm"},
    "environment-wasm.yml": {"wasm-opt": "wasm-opt"},
}


def cached(name: str, pins: str, build: Callable[[Path], None]) -> Path:
    """Returns the folder for these pins, after building it if nobody has yet."""
    folder = CACHE / "envs" / f"{name}-{hashlib.sha256(pins.encode()).hexdigest()[:12]}"
    complete = folder / ".complete"
    if complete.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not complete.exists():
            print(f"setting up {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)  # what an interrupted run left
            build(folder)
            complete.touch()
    return folder


def run(*command: str | Path) -> None:
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)


def python_environment(file: str) -> Path:
    requirements = TOOLS / file

    def build(folder: Path) -> None:
        venv.create(folder, with_pip=True, symlinks=True)
        run(folder / "bin/python", "-m", "pip", "install", "--quiet", "--no-compile", "-r", requirements)

    return cached(requirements.stem, sys.base_prefix + sys.version + requirements.read_text(), build)


def conda_environment(file: str) -> Path:
    environment = TOOLS / file

    def build(folder: Path) -> None:
        installer = python_environment("requirements-installer.txt")
        run(installer / "bin/python", TOOLS / "conda_install.py", environment, folder)

    return cached(environment.stem, environment.read_text(), build)


def programs() -> Path:
    """Returns one folder of links to every program in PROGRAMS."""
    links = {
        name: conda_environment(file) / "bin" / program
        for file, names in PROGRAMS.items()
        for name, program in names.items()
    }

    def build(folder: Path) -> None:
        folder.mkdir()
        for name, target in links.items():
            (folder / name).symlink_to(target.resolve(strict=True))

    return cached("programs", repr(links), build)


def point(link: Path, target: Path) -> None:
    """Moves a link in one step, so that nobody finds it absent."""
    if link.resolve() != target.resolve():
        staged = link.with_name(f".{link.name}-{os.getpid()}")
        staged.symlink_to(target)
        staged.replace(link)


def everything() -> list[Path]:
    program_folder = programs()
    point(CACHE / "bin", program_folder)  # a fixed address for editors and shells
    return [program_folder, python_environment("requirements.txt") / "bin"]


def for_wasm() -> list[Path]:
    return [conda_environment("environment-wasm.yml") / "bin"]


def for_other_systems() -> list[Path]:
    zig = python_environment("requirements-cross.txt")
    return [zig / "bin", conda_environment("environment-cross.yml") / "bin"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, tools, text in [
        ("--wasm", for_wasm, "only the Rust toolchain for WebAssembly"),
        ("--cross", for_other_systems, "only the toolchain for other systems"),
    ]:
        parser.add_argument(flag, dest="tools", action="store_const", const=tools, help=text)
    try:
        folders = (parser.parse_args().tools or everything)()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"could not set up the tools in {CACHE}: {error}")
    print(os.pathsep.join(map(str, folders)))


if __name__ == "__main__":
    main()
