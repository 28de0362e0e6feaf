"""The engine's own requests, sent through boto3 to the emulator."""

import json
import subprocess
import time

import pytest
from botocore import xform_name
from botocore.exceptions import ClientError

from tests.cargo import built_files


@pytest.fixture(scope="session")
def session_lines():
    return built_files("-p", "rollproof", "--example", "session_lines")["session_lines"]


@pytest.fixture
def run(aws, session_lines):
    """Runs an operation to its result or error, or cuts it off just after the call `until`."""

    def perform(request):
        method = getattr(aws.client, xform_name(request["kind"].removeprefix("appconfig.")))
        try:
            output = method(**request["input"])
        except ClientError as error:
            output = error.response
        status = output["ResponseMetadata"]["HTTPStatusCode"]
        return {"id": request["id"], "status": status, "body": json.dumps(output, default=str)}

    def run(operation, until=None, before_start=lambda: None, **arguments):
        command = [session_lines, operation, json.dumps(arguments), str(int(time.time() * 1000))]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
            replies = []
            while True:
                print(json.dumps(replies), file=engine.stdin, flush=True)
                line = json.loads(engine.stdout.readline())
                if "error" in line or "result" in line["step"]:
                    return line.get("error") or line["step"]["result"]
                kinds = [request["kind"] for request in line["step"]["requests"]]
                if "appconfig.startDeployment" in kinds:
                    before_start()
                replies = [perform(request) for request in line["step"]["requests"]]
                if until in kinds:
                    return line["checkpoint"]

    return run


def test_a_deployment_is_made_once_and_again_after_it_is_replaced(aws, run):
    inputs = aws.inputs()
    attributes = run("appConfigReconcile", inputs=inputs)["attributes"]
    assert run("appConfigDiff", inputs=inputs, attributes=attributes)["action"] == "noop"
    assert run("status", target={"appConfig": [{"name": "flags", **inputs}]})["ready"]
    run("appConfigReconcile", inputs=inputs | {"configurationVersion": "2"})
    assert run("appConfigRead", attributes=attributes)["attributes"]["replacedBy"] == 2
    assert (
        run("appConfigReconcile", inputs=inputs, attributes=attributes)["attributes"]["deploymentNumber"] == 3
    )


@pytest.mark.parametrize("keeps_checkpoint", [True, False])
def test_a_start_that_was_cut_off_is_resumed(aws, run, keeps_checkpoint):
    inputs = aws.inputs()
    checkpoint = run("appConfigReconcile", inputs=inputs, until="appconfig.startDeployment")
    result = run("appConfigReconcile", inputs=inputs, checkpoint=checkpoint if keeps_checkpoint else None)
    assert (result["proof"]["ready"], aws.states(inputs)) == (True, ["COMPLETE"])


def test_a_start_that_loses_a_race_finds_the_winner(aws, run):
    inputs = aws.inputs()
    result = run(
        "appConfigReconcile", inputs=inputs, before_start=lambda: run("appConfigReconcile", inputs=inputs)
    )
    assert (result["proof"]["ready"], aws.states(inputs)) == (True, ["COMPLETE"])


@pytest.mark.parametrize(("minutes", "state"), [({"rollout": 30}, "DEPLOYING"), ({"bake": 30}, "BAKING")])
def test_a_deployment_in_progress_blocks_others_until_it_is_stopped(aws, run, minutes, state):
    inputs = aws.inputs(**minutes)
    attributes = run("appConfigReconcile", inputs=inputs, timeout="1s")["attributes"]
    assert attributes["state"] == state
    blocked = run("appConfigReconcile", inputs=inputs | {"configurationVersion": "2"}, timeout="1s")
    assert blocked["proof"]["resources"][0]["reason"] == "EnvironmentBusy"
    if state == "BAKING":
        assert run("appConfigDelete", attributes=attributes)["code"] == "deployment-baking"
    assert run("appConfigDelete", attributes=attributes, allowRevert=state == "BAKING") == {"stopped": True}
    error = run("appConfigReconcile", inputs=inputs, attributes=attributes)
    assert (error["code"], aws.states(inputs)) == ("rolled-back", ["ROLLED_BACK"])
    assert "triggered by USER" in error["message"]
