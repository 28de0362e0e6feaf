"""Installs an environment file into a folder: `conda_install.py FILE PREFIX`. Needs no conda."""

import asyncio
import os
import sys
from pathlib import Path

import rattler
import yaml


async def install(file: Path, prefix: Path) -> None:
    environment = yaml.safe_load(file.read_text())
    records = await rattler.solve(
        environment["channels"],
        environment["dependencies"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]), Path(sys.argv[2])))
    # The thread that handed over rattler's result may still be running. If Python shuts down meanwhile, that
    # thread frees its objects without the GIL, and crashes: https://github.com/PyO3/pyo3-async-runtimes/issues/40
    os._exit(0)
