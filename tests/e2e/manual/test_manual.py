"""The README and the pages about the engine say what the product does."""

import re
import subprocess
import sys

import pytest
import yaml

from tests.support.cargo import ROOT

README = (ROOT / "README.md").read_text()
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("examples/*/README.md"))]
ENGINE = ROOT / "engine/src"


def page(name):
    return (ROOT / "docs" / name).read_text()


def files_in(text):
    return dict(re.findall(r"```yaml file=(\S+)\n(.*?)```", text, re.DOTALL))


def without_tests(source):
    return source.read_text().partition("#[cfg(test)]")[0]


def test_the_readmes_first_command_proves_the_shop(rollproof):
    args = re.search(r"```sh\ncargo run -- (.*)\n", README)[1]
    assert rollproof(*args.split(), cwd=ROOT).stdout.startswith("READY")


def test_the_readmes_failure_is_what_the_command_prints(rollproof):
    args, shown = re.search(r"```console\n\$ rollproof (.*?)\n(.*?)```", README, re.DOTALL).groups()
    assert rollproof(*args.split(), cwd=ROOT, status=1).stdout == shown


@pytest.mark.parametrize(
    ("example", "name"), [("js/wait.js", "javascript.md"), ("python/wait.py", "python.md")]
)
def test_the_manual_shows_the_examples_that_are_tested(example, name):
    assert (ROOT / "examples" / example).read_text() in page(name)


def test_the_demo_prints_what_the_manual_shows():
    def steady(text):
        """Its lines, without the times and the generated names."""
        return {re.sub(r"[0-9a-z-]*\d[0-9a-z.-]*", "#", line.strip()) for line in text.splitlines()}

    command = [sys.executable, "-m", "examples.shop.demo"]
    printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
    applied = re.search(r"```text\n(.*?)```", page("apply.md"), re.DOTALL)[1]
    broken = re.search(r"✗ Release/web.*?(?=```)", README, re.DOTALL)[0]
    assert steady(applied + broken) - steady(printed) == set()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    # A generic function in Go looks like a link.
    text = re.sub(r"```go\n.*?```", "", path.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings], target


def test_the_readme_lists_every_page():
    assert {path.name for path in ROOT.glob("docs/*.md")} == set(re.findall(r"\(docs/(\S+?\.md)", README))


def test_every_reason_is_in_the_manual():
    sources = [path for path in ENGINE.rglob("*.rs") if "bundled" not in path.parts]
    states = "ready|progressing|degraded|failed|suspended|terminating|missing|unknown"
    finding = re.compile(rf'\b(?:{states})\(\s*"([A-Z]\w+)"')
    reasons = {it for source in sources for it in finding.findall(without_tests(source))}
    manual = "".join(path.read_text() for path in PAGES)
    assert len(reasons) > 80
    assert {reason for reason in reasons if f"`{reason}`" not in manual} == set()


@pytest.mark.parametrize(
    ("source", "enum", "name"),
    [("model/error.rs", "ErrorCode", "errors.md"), ("model/proof.rs", "IssueCode", "proofs.md")],
)
def test_every_code_is_in_the_manual(source, enum, name):
    body = re.search(rf"pub enum {enum} {{(.*?)\n}}", (ENGINE / source).read_text(), re.DOTALL)[1]
    codes = [re.sub(r"\B([A-Z])", r"-\1", it).lower() for it in re.findall(r"^ +(\w+),", body, re.MULTILINE)]
    assert len(codes) > 10
    assert [code for code in codes if f"`{code}`" not in page(name)] == []


def test_the_summary_example_is_ready(rollproof, tmp_path):
    text = page("proofs.md")
    for name, content in files_in(text).items():
        (tmp_path / name).write_text(content)
    args = re.search(r"^\$ rollproof (.*)", text, re.MULTILINE)[1]
    assert rollproof(*args.split(), "-o", "json", cwd=tmp_path).json()["ready"]


@pytest.mark.parametrize("name", ["environments.md", "secrets.md"])
def test_an_example_spec_is_planned(rollproof, tmp_path, name):
    for file, content in files_in(page(name)).items():
        (tmp_path / file).write_text(content)
    args = re.search(r"^\$ rollproof (.*)", page(name), re.MULTILINE)[1]
    plan = rollproof(*args.split(), "-o", "json", cwd=tmp_path).json()
    assert [(it["name"], it["version"]) for it in plan["releases"]] == [("web", "1.4.0")]


def test_the_manuals_role_finds_a_cause(rollproof, namespace):
    role = yaml.safe_load(files_in(page("waiting.md"))["role.yaml"])
    namespace.helm("install", "web", ROOT / "examples/shop/charts/web", "--set=image.tag=unpullable")
    restricted = rollproof.with_env(KUBECONFIG=str(namespace.service_account(role["rules"]).kubeconfig))
    args = ["wait", "release/web", "-n", namespace.name, "--fail-after=1s", "-o", "json"]
    release = restricted(*args, status=1).json()["resources"][0]
    assert release["causes"][0]["reason"] in ("ErrImagePull", "ImagePullBackOff")
