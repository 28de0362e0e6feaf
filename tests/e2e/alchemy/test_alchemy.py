"""`rollproof/alchemy`, through Alchemy's command line, on the control plane and the AppConfig emulator."""

import json
import shutil
from pathlib import Path

import pytest


def settings(inputs, tag, version="1"):
    return {
        "KUBE_CONTEXT": "test",
        "IMAGE_TAG": tag,
        "APPLICATION_ID": inputs["applicationId"],
        "ENVIRONMENT_ID": inputs["environmentId"],
        "DEPLOYMENT_STRATEGY_ID": inputs["deploymentStrategyId"],
        "CONFIGURATION_PROFILE_ID": inputs["configurationProfileId"],
        "CONFIGURATION_VERSION": version,
    }


def state(folder):
    return {path.stem: path.read_text() for path in (folder / ".alchemy/state").glob("*/test/[A-Z]*.json")}


def test_the_example_from_deploy_to_destroy(alchemy, folder, namespace, aws):
    inputs = aws.inputs()
    alchemy("deploy", **settings(inputs, "1.0"))
    assert aws.states(inputs) == ["COMPLETE"]
    first = state(folder)
    assert sorted(first) == ["Flags", "Release", "Running"]

    again = alchemy("deploy", **settings(inputs, "1.0"))
    assert "no changes" in again.lower()
    assert (state(folder), aws.states(inputs)) == (first, ["COMPLETE"])

    namespace.plant_message("marker-message")
    failed = alchemy("deploy", status=1, **settings(inputs, "2.0-unpullable", version="2"))
    assert "✗ Deployment/web" in failed
    assert "ImagePull" in failed
    assert aws.states(inputs) == ["COMPLETE"]

    mended = alchemy("deploy", **settings(inputs, "2.0", version="2"))
    assert aws.states(inputs) == ["COMPLETE", "COMPLETE"]
    for secret in (namespace.config.token, "marker-message"):
        assert secret not in failed + mended + json.dumps(state(folder))

    before = namespace.get("deployment/web")["metadata"]
    alchemy("destroy", **settings(inputs, "2.0", version="2"))
    after = namespace.get("deployment/web")["metadata"]
    assert (after["uid"], after["generation"]) == (before["uid"], before["generation"])
    assert (state(folder), aws.states(inputs)) == ({}, ["COMPLETE", "COMPLETE"])


def test_the_state_of_the_copied_provider_carries_on(alchemy, folder, cluster, aws):
    inputs = aws.inputs()
    aws.client.start_deployment(**{name[0].upper() + name[1:]: value for name, value in inputs.items()})
    stored = json.loads(Path(__file__).with_name("state-0.1.0.json").read_text())
    # The ids are those of this emulator and this control plane.
    stored["Flags"]["props"] |= inputs
    stored["Flags"]["attr"] |= inputs
    stored["Running"]["attr"]["clusterUid"] = cluster.get("namespace/kube-system")["metadata"]["uid"]
    (folder / ".alchemy/state/upgraded/test").mkdir(parents=True)
    for name, resource in stored.items():
        (folder / f".alchemy/state/upgraded/test/{name}.json").write_text(json.dumps(resource))

    assert "no changes" in alchemy("deploy", "--config", "upgraded.js", INPUTS=json.dumps(inputs))
    assert {name: json.loads(text) for name, text in state(folder).items()} == stored
    assert aws.states(inputs) == ["COMPLETE"]


def test_a_gate_needs_no_aws_sdk(alchemy, folder):
    (folder / "node_modules/@aws-sdk").unlink()
    assert "[Running] created" in alchemy("deploy", "--config", "stable.js", IMAGE_TAG="1.0")


def test_types(folder, tool):
    shutil.copy(Path(__file__).with_name("types.ts"), folder)
    options = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext"]
    tool("tsc")(*options, "alchemy.run.ts", "types.ts", cwd=folder)


def test_a_dependant_sees_only_finished_rollouts(alchemy, folder):
    tags = ["1.0-slow-3", "2.0-slow-3"]
    for tag in tags:
        alchemy("deploy", "--config", "stable.js", IMAGE_TAG=tag)
    seen = [json.loads(line) for line in (folder / "seen.jsonl").read_text().splitlines()]
    for tag, deployment in zip(tags, seen, strict=True):
        assert deployment["spec"]["template"]["spec"]["containers"][0]["image"].endswith(tag)
        status = deployment["status"]
        assert status["observedGeneration"] == deployment["metadata"]["generation"]
        assert (status["replicas"], status["updatedReplicas"], status["availableReplicas"]) == (1, 1, 1)


def test_a_deployment_that_timed_out_is_not_started_again(alchemy, aws):
    inputs = aws.inputs(bake=30)
    for _ in range(2):
        output = alchemy("deploy", "--config", "baking.js", status=1, INPUTS=json.dumps(inputs))
        assert "baking" in output.partition("timed out")[2].lower()
        assert aws.states(inputs) == ["BAKING"]


@pytest.mark.parametrize("earlier", [[], ["COMPLETE"]], ids=["first", "replacement"])
def test_destroy_stops_a_deployment_that_timed_out(alchemy, aws, earlier):
    inputs = aws.inputs()
    if earlier:
        alchemy("deploy", "--config", "baking.js", INPUTS=json.dumps(inputs))
    slow = json.dumps(inputs | {"deploymentStrategyId": aws.strategy(rollout=30)})
    assert "AppConfigDeployment/Flags" in alchemy("deploy", "--config", "baking.js", status=1, INPUTS=slow)
    alchemy("destroy", "--config", "baking.js", INPUTS=slow)
    assert aws.states(inputs) == [*earlier, "ROLLED_BACK"]


@pytest.mark.parametrize(("allow_revert", "status", "end"), [(False, 1, "BAKING"), (True, 0, "ROLLED_BACK")])
def test_destroy_reverts_a_bake_only_if_allowed(alchemy, aws, allow_revert, status, end):
    inputs = aws.inputs(bake=30)
    props = json.dumps(inputs | {"allowRevert": allow_revert})
    alchemy("deploy", "--config", "baking.js", status=1, INPUTS=props)
    alchemy("destroy", "--config", "baking.js", status=status, INPUTS=props)
    assert aws.states(inputs) == [end]


def test_a_deployment_that_was_rolled_back_meanwhile_is_deployed_again(alchemy, aws):
    inputs = aws.inputs(rollout=30)
    for _ in range(2):
        alchemy("deploy", "--config", "baking.js", status=1, INPUTS=json.dumps(inputs))
    aws.client.stop_deployment(
        ApplicationId=inputs["applicationId"], EnvironmentId=inputs["environmentId"], DeploymentNumber=1
    )
    alchemy("deploy", "--config", "baking.js", status=1, INPUTS=json.dumps(inputs))
    assert aws.states(inputs) == ["ROLLED_BACK", "DEPLOYING"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("context", "must be literal strings"),
        ("clusterUid", "must be literal strings"),
        ("kubeconfig", "in plain text"),
        ("literal", "orders nothing"),
        ("attribute", "orders nothing"),
        ("reference", "orders nothing"),
    ],
)
def test_a_mistaken_gate_is_refused_before_anything_runs(alchemy, namespace, mistake, message):
    assert message in alchemy("deploy", "--config", "stable.js", status=1, IMAGE_TAG="1.0", MISTAKE=mistake)
    assert namespace.get("deployments")["items"] == []
