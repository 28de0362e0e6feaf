"""The check by which `make dist` refuses a package that would not load on an old system."""

import os
import sys
import zipfile

import pytest

from tests.support.cargo import ROOT
from tests.support.cluster import Command

# `getrandom` came with glibc 2.25.
PROGRAM = "#include <sys/random.h>\nint main(void) { char byte; return getrandom(&byte, 1, 0) != 1; }"


@pytest.fixture
def compiled(tmp_path):
    def compile(name, *flags):
        Command("cc", os.environ)("-x", "c", "-", "-o", tmp_path / name, *flags, stdin=PROGRAM)
        return tmp_path / name

    return compile


def check(*args, status):
    return Command(sys.executable, os.environ)(
        ROOT / "packaging/check_linking.py", *args, status=status
    ).stderr


def test_a_static_program_needs_no_library(compiled):
    check("--static", compiled("static", "-static"), status=0)
    assert "needs libc.so.6, a dynamic loader" in check("--static", compiled("dynamic"), status=1)


def test_a_wheel_needs_no_newer_glibc(compiled, tmp_path):
    with zipfile.ZipFile(tmp_path / "one.whl", "w") as wheel:
        wheel.write(compiled("native.so", "-shared", "-fPIC"), "package/native.so")
    check("--glibc=2.25", tmp_path / "one.whl", status=0)
    assert "needs glibc 2.25" in check("--glibc=2.17", tmp_path / "one.whl", status=1)


def test_a_library_needs_nothing_but_glibc(compiled):
    library = compiled("addon.node", "-shared", "-fPIC", "-Wl,--no-as-needed", "-lgcc_s")
    assert "needs libgcc_s.so.1" in check("--glibc=2.25", library, status=1)
