"""The package as a user gets it, in each kind of host."""

import json
import re
import shutil
import tarfile

import pytest

from tests.support.cargo import ROOT, installer_settings
from tests.support.installing import git_url


@pytest.fixture
def expected(project, tool):
    """What `hosts/job.js` gives in Node, with the addon."""
    result = tool("node")("main.js", cwd=project).json()
    assert (result["backend"], result["outcome"], result["pollsLeft"]) == ("napi", "ready", 0)
    return result


@pytest.fixture
def in_wasm(expected):
    return {**expected, "backend": "wasm"}


@pytest.fixture
def browse(tool, tmp_path):
    """Builds a site with Vite, and runs one of the scenarios of `browser.js` on it."""
    chromium = shutil.which("chromium")
    assert chromium, "the browser tests need chromium on PATH: run `make chromium`"

    def run(site, *scenario):
        tool("vite")("build", site, "--outDir", tmp_path / "site")
        seen = tool("node")(ROOT / "tests/hosts/js/browser.js", chromium, tmp_path / "site", *scenario).json()
        assert seen["errors"] == []
        assert all(url.startswith("/") for url in seen["requests"])
        return seen["result"]

    return run


def test_the_package_needs_no_script_and_no_other_package(tarball):
    with tarfile.open(tarball) as archive:
        manifest = json.load(archive.extractfile("package/package.json"))
        assert "package/LICENSE" in archive.getnames()
    assert not {"preinstall", "install", "postinstall"} & set(manifest["scripts"])
    assert not {"dependencies", "optionalDependencies"} & set(manifest)
    assert f'\nversion = "{manifest["version"]}"\n' in (ROOT / "Cargo.toml").read_text()


def test_publint_and_attw(tarball, tool):
    tool("publint")("run", tarball, "--strict")
    check = [tarball, "--no-definitely-typed", "--profile"]
    tool("attw")(*check, "node16", "--exclude-entrypoints", "rollproof.wasm", "alchemy")
    tool("attw")(*check, "esm-only", "--entrypoints", "alchemy")


@pytest.mark.parametrize("file", ["esm/alchemy.js", "esm/pulumi.js", "cjs/pulumi.js"])
def test_an_orchestrators_entry_holds_no_copy_of_the_engine_or_of_a_peer(project, file):
    code = (project / "node_modules/rollproof/dist" / file).read_text()
    # esbuild names each file that it has bundled.
    assert set(re.findall(r"^// ([^/ ]+)/\S+$", code, re.MULTILINE)) == {"orchestrators"}
    assert re.search(r'(from |require\()"rollproof"', code)


@pytest.mark.parametrize("module", ["nodenext", "preserve"])
def test_types(project, tool, module):
    shutil.copy(project / "types.ts", project / "types.cts")
    options = ["--strict", "--noEmit", "--target", "es2022", "--module", module]
    tool("tsc")(*options, "types.ts", "types.cts", cwd=project)


def test_node(project, tool, in_wasm):
    node = tool("node").with_env(ROLLPROOF_BACKEND="wasm")
    assert node("main.js", cwd=project).json() == in_wasm
    assert node("required.cjs", cwd=project).stdout == "ready function function\n"


def test_bun(project, tool, expected, in_wasm):
    assert tool("bun")("--no-install", "main.js", cwd=project).json() == expected
    assert (
        tool("bun").with_env(ROLLPROOF_BACKEND="wasm")("--no-install", "main.js", cwd=project).json()
        == in_wasm
    )


def test_deno_with_no_permissions(project, tool, in_wasm):
    assert tool("deno")("run", "--no-prompt", "--no-lock", "main.js", cwd=project).json() == in_wasm


@pytest.mark.parametrize(("kind", "file"), [("esm", "bundle.mjs"), ("cjs", "bundle.cjs")])
def test_a_server_bundle_stands_alone(project, tool, in_wasm, tmp_path, kind, file):
    options = ["--bundle", "--minify", "--platform=node", f"--format={kind}", f"--outfile={tmp_path / file}"]
    tool("esbuild")("main.js", *options, cwd=project)
    assert tool("node")(file, cwd=tmp_path).json() == in_wasm


def test_a_compiled_module_takes_effect_at_once(project, tool):
    assert tool("node")("compiled.js", cwd=project).stdout == "call `await init()` first\nready\n"


def test_cloudflares_runtime(project, tool, in_wasm):
    options = ["--bundle", "--format=esm", "--conditions=workerd,worker,browser", "--outdir=worker-build"]
    tool("esbuild")("worker.js", *options, "--loader:.wasm=copy", "--asset-names=[name]", cwd=project)
    assert tool("workerd")("test", "worker.capnp", cwd=project).json() == in_wasm


def test_a_vite_build_in_chromium(project, browse, in_wasm):
    (project / "index.html").write_text('<script type="module" src="./main.js"></script>')
    assert browse(project, "job") == in_wasm


@pytest.mark.usefixtures("built")
def test_the_playground(browse, rollproof, tmp_path):
    snapshot = shutil.copy(ROOT / "examples/shop/snapshots/broken.json", tmp_path / "snapshot.json")
    status = ["status", "release/api", "release/db", "release/web", "--snapshot", snapshot]
    proof = rollproof(*status, "-o", "json", status=1).stdout.replace("pods updated", "<img src=x onerror=1>")
    (tmp_path / "proof.json").write_text(proof, encoding="utf-16")
    shown = browse(ROOT / "examples/playground", "playground", tmp_path)
    assert "1 of 4 ready" in shown["stuck"]
    assert shown["stuck"].count("ImagePullBackOff") >= 3
    assert "onerror" not in shown["unasked"]
    assert '<img src=x onerror="document.title=1"><b>bold</b>' in shown["asked"]
    assert shown["injected"] == 0
    assert '"tag": "1.10"' in shown["planned"]
    assert "line 16" in shown["mistyped"]
    assert "`needs`" in shown["mistyped"]
    printed = rollproof(*status, "--messages", status=1).stdout
    assert shown["snapshot"].replace("│", "").split() == printed.replace("│", "").split()
    assert shown["targeted"].startswith("READY")
    assert "<img src=x onerror=1>" in " ".join(shown["proof"].replace("│", "").split())
    assert shown["injectedByProof"] == 0


@pytest.mark.compiles
def test_an_install_from_a_git_url(builder, tool, in_wasm, tmp_path):
    url, folder = git_url(tmp_path / "repository"), tmp_path / "user"
    shutil.copytree(ROOT / "tests/hosts/js/hosts", folder)
    (folder / "package.json").write_text('{"type": "module"}')
    npm = builder("npm").with_env(**installer_settings())
    npm("install", "--prefer-offline", url, cwd=folder)
    assert tool("node")("main.js", cwd=folder).json() == in_wasm
    assert tool("node")("required.cjs", cwd=folder).stdout == "ready function function\n"
