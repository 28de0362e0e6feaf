"""The JavaScript examples of the manual. A comment after `console.log` is what it prints."""

import re

import pytest

from tests.cargo import ROOT

MANUAL = "".join((ROOT / "docs" / page).read_text() for page in ("javascript.md", "orchestrators.md"))
FIRST, *OTHERS = re.findall(r"```js\n(.*?)```", MANUAL, re.DOTALL)


def test_the_first_is_the_example_that_runs_on_the_control_plane():
    assert (ROOT / "examples/js/wait.js").read_text() == FIRST


@pytest.mark.parametrize("code", OTHERS, ids=range(len(OTHERS)))
def test_an_example_prints_what_it_says(project, tool, code):
    printed = tool("node")("--input-type=module", stdin=code, cwd=project).stdout
    assert printed.splitlines() == re.findall(r"console\.log\(.*; // (.*)", code)
