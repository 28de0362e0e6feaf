"""Fails if a program, a library or the library in a wheel needs more of a Linux system than is promised."""

import argparse
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

# What every system with glibc has.
SYSTEM_LIBRARY = re.compile(r"(lib(c|m|dl|rt|util|pthread)|ld-linux[\w-]*)\.so\.\d")


def numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def excess(file: Path, glibc: str | None) -> list[str]:
    """What the file needs beyond that glibc, or with None, beyond the kernel."""
    command = ["readelf", "--wide", "--program-headers", "--dynamic", "--version-info", str(file)]
    headers = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    libraries = re.findall(r"\(NEEDED\).*\[(.*)\]", headers)
    if glibc is None:
        return libraries + ["a dynamic loader"] * (" INTERP " in headers)
    versions = sorted(set(re.findall(r"\bGLIBC_(\d[\d.]*)", headers)), key=numbers)
    too_new = [f"glibc {it}" for it in versions[-1:] if numbers(it) > numbers(glibc)]
    return too_new + [it for it in libraries if not SYSTEM_LIBRARY.fullmatch(it)]


def unpacked(file: Path, folder: str) -> Path:
    if file.suffix != ".whl":
        return file
    with zipfile.ZipFile(file) as wheel:
        [library] = [name for name in wheel.namelist() if name.endswith(".so")]
        return Path(wheel.extract(library, folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    promise = parser.add_mutually_exclusive_group(required=True)
    promise.add_argument("--static", action="store_true", help="it needs no library")
    promise.add_argument("--glibc", metavar="VERSION", help="it needs only glibc, and none newer than this")
    parser.add_argument("file", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if needs := excess(unpacked(args.file, folder), args.glibc):
            sys.exit(f"{args.file} needs {', '.join(needs)}")


if __name__ == "__main__":
    main()
