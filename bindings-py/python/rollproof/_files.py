"""Reads the files that a spec names."""

from __future__ import annotations

import errno
from collections.abc import Iterable, Iterator
from pathlib import Path

from ._documents import read_file, unreadable
from .types import PlanInput


def read_inputs(inputs: Iterable[PlanInput], folder: Path) -> dict[str, bytes]:
    """What does not exist is left out, so that the engine reports it with its place in the spec."""
    return {
        name: read_file(path)
        for wanted in inputs
        for name, path in _found(wanted["path"], folder / wanted["path"], is_chart=wanted["kind"] == "chart")
    }


def _found(
    name: str, path: Path, *, is_chart: bool, above: frozenset[Path] = frozenset()
) -> Iterator[tuple[str, Path]]:
    """Follows links, as Helm does, which cannot load a chart whose links form a loop."""
    try:
        if path.is_file():
            yield name, path
        elif is_chart and path.is_dir():
            if (real := path.resolve()) in above:
                raise OSError(errno.ELOOP, "its links form a loop")
            for entry in path.iterdir():
                yield from _found(f"{name}/{entry.name}", entry, is_chart=True, above=above | {real})
    except OSError as error:
        raise unreadable(path, error) from error
