"""Programs that embed the Go package."""

import functools
import os
import subprocess
from pathlib import Path

from tests.support.cargo import ROOT

# The Go package's own tests use this cache too, so that the engine is compiled once for all.
SHARED_CACHE = {"XDG_CACHE_HOME": str(ROOT / "target/go/cache")}


@functools.cache
def go_programs(target: str = "build-go") -> Path:
    """The folder of the programs that a make target builds. `make test` builds them ahead."""
    if "ROLLPROOF_TEST_PROGRAMS" not in os.environ:
        subprocess.run(["make", target], cwd=ROOT, check=True)
    return ROOT / "target/programs/go"
