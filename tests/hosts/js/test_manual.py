"""The JavaScript examples of the manual. A comment after `console.log` is what it prints."""

import re

import pytest

from tests.support.cargo import ROOT

MANUAL = "".join((ROOT / "docs" / page).read_text() for page in ("javascript.md", "resources.md"))
# test_cluster.py and test_apply.py run the two whole programs.
EXAMPLES = re.findall(r"```js\n(?!// Waits for a Helm|// Deploys)(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_what_it_says(project, tool, code):
    printed = tool("node")("--input-type=module", stdin=code, cwd=project).stdout
    assert printed.splitlines() == re.findall(r"console\.log\(.*; // (.*)", code)
