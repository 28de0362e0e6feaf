"""The workflow's order, bounds and input, on Temporal's development server with simulated clusters."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import pytest
from temporalio.client import WorkflowFailureError
from temporalio.exceptions import ApplicationError
from temporalio.testing import ActivityEnvironment

from tests.e2e.cli.support import SHOP
from tests.hosts.python import SITE
from tests.hosts.python.support import ready_cluster
from tests.support.cargo import ROOT

from .server import decoded
from .simulated import Simulated, write_spec

# isort: split
import rollproof.aio
from rollproof.temporal import (
    Activities,
    Cluster,
    ClusterRequest,
    ClusterResult,
    PlanRequest,
    Rollout,
    RolloutWorkflow,
)
from rollproof.temporal._attempt import TRANSIENT_CODES
from rollproof.temporal._limits import BYTES_OF_RESULTS, MOST_CLUSTERS, MOST_NAME_BYTES, json_size, shares
from rollproof.temporal._shortening import shortened


@pytest.fixture(scope="module")
def queue(temporal, tmp_path_factory):
    spec = write_spec(tmp_path_factory.mktemp("spec"))
    floating = spec.with_name("floating.json")
    floating.write_text(spec.read_text().replace("1.0.0", "^1"))

    async def connect(name):
        return Cluster(Simulated(2, is_broken=name.startswith("broken")))

    with temporal.worker(Activities({"shop": spec, "floating": floating}, connect=connect)) as name:
        yield name


def environment():
    """For an activity with no server. Its own timeouts are one second."""
    made = ActivityEnvironment()
    made.info = replace(made.info, start_to_close_timeout=None, schedule_to_close_timeout=None)
    return made


def running_sets(history):
    """The clusters that were running each time that one was started."""
    running, seen = {}, []
    for event in decoded(history.to_json())["events"]:
        if scheduled := event.get("activityTaskScheduledEventAttributes"):
            if cluster := scheduled["input"]["payloads"][0].get("cluster"):
                running[event["eventId"]] = cluster
                seen.append(set(running.values()))
        elif completed := event.get("activityTaskCompletedEventAttributes"):
            running.pop(completed["scheduledEventId"], None)
    return seen


def test_stages_do_not_overlap_and_concurrency_is_bounded(temporal, queue):
    stages = [
        [f"{stage}-{index}" for index in range(size)] for stage, size in zip("abc", (1, 8, 4), strict=True)
    ]
    handle = temporal.start(Rollout("shop", stages, concurrency=3), queue)
    result = temporal.run(handle.result())
    assert (result.ready, [it.cluster for it in result.clusters]) == (
        True,
        [it for stage in stages for it in stage],
    )
    assert {it.proof["executionId"] for it in result.clusters} == {handle.result_run_id}
    seen = running_sets(temporal.history(handle))
    assert max(map(len, seen)) == 3
    assert all(len({name[0] for name in running}) == 1 for running in seen)


@pytest.mark.parametrize(
    ("most", "not_started"), [(1, ["b", "broken-2", "c", "d"]), (2, ["c", "d"]), (3, [])]
)
def test_it_stops_at_a_number_of_failures_and_is_never_ready_with_one(temporal, queue, most, not_started):
    stages = [["a", "broken-1"], ["b", "broken-2", "c"], ["d"]]
    handle = temporal.start(Rollout("shop", stages, concurrency=1, max_failures=most), queue)
    with pytest.raises(WorkflowFailureError) as failure:
        temporal.run(handle.result())
    assert (failure.value.cause.type, "ProgressDeadlineExceeded" in failure.value.cause.message) == (
        "not-ready",
        True,
    )
    result = temporal.result(handle)
    assert (result.ready, result.not_started) == (False, not_started)
    assert all(it.ready == it.proof["ready"] != it.cluster.startswith("broken") for it in result.clusters)


@pytest.mark.parametrize(
    ("given", "code", "said"),
    [
        ({"max_failure": 3}, "invalid-input", "did you mean `max_failures`"),
        ({"concurrency": "many"}, "invalid-input", "concurrency"),
        ({"stages": [["a"], ["a"]]}, "invalid-input", "'a' is listed 2 times"),
        ({"spec": "shoq"}, "invalid-input", "did you mean `shop`"),
        ({"spec": "floating"}, "invalid-spec", "another chart in each cluster"),
        ({"plan_hash": "0" * 64}, "plan-mismatch", "and not `plan_hash`"),
    ],
)
def test_bad_input_fails_the_workflow_before_any_cluster(temporal, queue, given, code, said):
    handle = temporal.start({"spec": "shop", "stages": [["a"]], **given}, queue)
    result = temporal.result(handle)
    assert (result.ready, result.clusters, said in result.message) == (False, [], True), result
    failed = temporal.history(handle).events[-1].workflow_execution_failed_event_attributes
    assert failed.failure.application_failure_info.type == code


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"options": {"secrets": {"env": {"A": "b"}}}}, "options.secrets: this could put a secret"),
        ({"options": {"logs": True}}, "options.logs"),
        ({"options": {"failAfter": "1s"}}, "did you mean `fail_after`"),
        ({"options": {"prune": True}, "action": "wait"}, "unknown option 'prune'"),
        ({"options": {"timeout": timedelta(seconds=1)}}, "only JSON"),
        ({"options": {"rules": "#" * 2_000_000}}, "a copy for each cluster"),
        ({"stages": []}, "one or more stages"),
        ({"stages": ["eu"]}, r"stages\[0\]"),
        ({"stages": [["eu"], [""]]}, r"stages\[1\]"),
        ({"stages": [[str(it) for it in range(MOST_CLUSTERS + 1)]]}, "more than 1,000 clusters"),
        ({"max_failures": 0}, "max_failures"),
        ({"action": "delete"}, "action"),
    ],
)
def test_a_rollout_is_checked_before_it_is_sent(given, said):
    with pytest.raises(rollproof.InvalidInputError, match=said):
        Rollout(**{"spec": "shop", "stages": [["a"]], **given})


def test_the_wait_activity_takes_a_target_but_no_plan(temporal):
    activities = Activities(connect=lambda name: Cluster(ready_cluster))
    result = temporal.run(environment().run(activities.wait, ClusterRequest("eu", target="deployment/web")))
    assert (result.ready, result.proof["resources"][0]["key"]) == (True, "Deployment/default/web")
    with pytest.raises(rollproof.InvalidInputError, match="holds Helm values"):
        ClusterRequest("eu", target=rollproof.plan(SHOP / "rollproof.yaml"))


def test_workers_with_the_same_files_in_other_folders_agree(temporal, tmp_path):
    def pinned(spec):
        return temporal.run(environment().run(Activities({"shop": spec}).plan, PlanRequest("shop")))

    copy = shutil.copytree(SHOP, tmp_path / "shop") / "rollproof.yaml"
    original = pinned(SHOP / "rollproof.yaml")
    assert pinned(copy) == original
    copy.write_text(copy.read_text().replace("createNamespace: true", "helmWait: true"))
    assert (pinned(copy).hash == original.hash, pinned(copy).digest == original.digest) == (True, False)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """The results of a cluster with 300 workloads: ready, and broken."""
    spec = write_spec(tmp_path_factory.mktemp("large"))
    proofs = [rollproof.apply(spec, kubernetes=Simulated(300, is_broken=it)) for it in (False, True)]
    return [ClusterResult("c" * (MOST_NAME_BYTES - 2), it["ready"], "é" * 5000, it) for it in proofs]


@pytest.mark.parametrize(
    ("clusters", "concurrency", "most"), [(200, 10, 1), (1000, 10, 1), (1000, 1000, 1000)]
)
def test_the_results_of_a_large_fleet_fit_one_payload(large, clusters, concurrency, most):
    ready, broken = map(shortened, large, shares(clusters, concurrency, most))
    failures = min(clusters, most - 1 + concurrency)
    assert (clusters - failures) * json_size(vars(ready)) + failures * json_size(vars(broken)) < 1_800_000
    assert (ready.ready, ready.proof["outcome"], ready.omitted > 0) == (True, "ready", True)
    assert (broken.ready, broken.proof["outcome"]) == (False, "failed")
    assert broken.proof["issues"][0] == large[1].proof["issues"][0]
    assert rollproof.report(broken.proof).startswith("FAILED")


def test_proofs_come_whole_if_all_fit_and_else_by_a_query(temporal, large, tmp_path, monkeypatch):
    proof = large[0].proof

    async def wait(*_, **__):
        return proof

    def roll(size):
        handle = temporal.start(Rollout("shop", [[f"c-{it}" for it in range(size)]], action="wait"), queue)
        return temporal.result(handle).clusters, handle

    # To prove so much again for each cluster would take long.
    monkeypatch.setattr(rollproof.aio, "wait", wait)
    fitting = BYTES_OF_RESULTS // (json_size(proof) + 1000)
    activities = Activities({"shop": write_spec(tmp_path)}, connect=lambda name: Cluster(ready_cluster))
    with temporal.worker(activities) as queue:
        whole, _ = roll(fitting)
        short, handle = roll(fitting + 2)
        queried = temporal.run(handle.query(RolloutWorkflow.cluster, "c-0"))
    assert [it.proof == proof for it in [*whole, queried]] == [True] * (fitting + 1)
    assert [(it.ready, it.omitted > 0) for it in short] == [(True, True)] * (fitting + 2)


def test_the_checkpoints_of_all_running_waits_share_one_limit(temporal, queue):
    stages = [["broken"], [f"c-{it}" for it in range(999)]]
    handle = temporal.start(Rollout("shop", stages, concurrency=500), queue)
    temporal.result(handle)
    [limit] = re.findall(
        r'"max_checkpoint_bytes": (\d+)', json.dumps(decoded(temporal.history(handle).to_json()))
    )
    assert int(limit) == 8000

    def checkpoint(most):
        beats, made = [], environment()
        made.on_heartbeat = beats.append
        request = ClusterRequest("eu", target="deployment/web", max_checkpoint_bytes=most)
        temporal.run(made.run(Activities(connect=lambda name: Cluster(ready_cluster)).wait, request))
        return beats[-1].checkpoint

    assert (checkpoint(8000) is None, checkpoint(80) is None) == (False, True)


def test_a_wait_is_stopped_by_its_activitys_timeout(temporal):
    made = environment()
    made.info = replace(made.info, start_to_close_timeout=timedelta(seconds=1))
    activities = Activities(connect=lambda name: Cluster(Simulated(0)))
    with pytest.raises(ApplicationError) as failure:
        temporal.run(made.run(activities.wait, ClusterRequest("eu", target="deployment/absent")))
    assert (failure.value.type, failure.value.non_retryable) == ("activity-timeout", True)


def test_what_is_ready_is_left_out_first(large):
    resources = [*large[0].proof["resources"], large[1].proof["resources"][-1]]
    whole = ClusterResult("eu", False, "", {**large[0].proof, "resources": resources})
    assert shortened(whole, 10**6) == whole
    kept = shortened(whole, 5000)
    assert kept.proof["resources"][0] == resources[-1]
    assert kept.omitted == len(resources) - len(kept.proof["resources"]) + len(whole.proof["timeline"])


def test_the_transient_codes_are_the_engines():
    source = (ROOT / "engine/src/model/error.rs").read_text()
    names = re.findall(r"Self::(\w+)", re.search(r"fn is_transient.*?}", source, re.DOTALL)[0])
    assert {re.sub(r"\B([A-Z])", r"-\1", it).lower() for it in names} == TRANSIENT_CODES


def test_the_package_needs_no_temporalio():
    code = "import sys, rollproof, rollproof.aio, rollproof.kubernetes; sys.exit('temporalio' in sys.modules)"
    subprocess.run([sys.executable, "-B", "-c", code], env={"PYTHONPATH": str(SITE)}, check=True)
