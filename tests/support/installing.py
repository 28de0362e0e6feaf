"""Installing the packages as a user does, outside the checkout."""

import os
import shutil
import sys
import venv
from pathlib import Path

from .cargo import ROOT, installer_settings
from .cluster import Command


def git_url(folder: Path) -> str:
    """Makes a repository of the working tree, so that what is not yet committed is tested too."""
    git = Command("git", os.environ)
    names = git("ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "--all"], ["commit", "--message=Everything"]):
        git(*settings, *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def pip_install(*requirements: str | Path, into: Path, optimised: bool = False) -> Path:
    """Installs into a fresh environment in that folder, and returns its Python."""
    venv.create(into / "venv", symlinks=True)
    python = into / "venv/bin/python"
    # Without the tools' own maturin, pip has to set one up.
    tools = str(Path(sys.executable).parent)
    path = os.pathsep.join(one for one in os.environ["PATH"].split(os.pathsep) if one != tools)
    # The dependencies are built in this profile. The sdist's engine is compiled afresh, and a setting of
    # its own keeps it from replacing the one that other tests are using.
    profile = "" if optimised else "--profile dev --config profile.dev.package.rollproof.codegen-units=4"
    env = {**os.environ, **installer_settings(), "PATH": path, "MATURIN_PEP517_ARGS": profile}
    pip = ["-m", "pip", "--python", str(python)]
    Command(sys.executable, env)(*pip, "install", "--no-cache-dir", *requirements, cwd=into)
    return python
