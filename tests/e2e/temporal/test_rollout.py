"""Rollouts on Temporal's development server, with real Helm and the real control plane."""

import json
import os
import signal
import sys
from contextvars import copy_context
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest
from temporalio.client import WorkflowExecutionStatus

from tests.e2e.cli.support import done, is_running
from tests.hosts.python import SITE
from tests.support.cargo import ROOT
from tests.support.cluster import Command, poll_until

from .clusters import NAMESPACE, TOKEN
from .fleet import BEFORE_THE_RECORD, PASSWORD, VALUE, WHILE_PENDING, leaks
from .server import decoded

# isort: split
import rollproof
from rollproof.temporal import Activities, Rollout, RolloutProgress, RolloutWorkflow
from rollproof.temporal._heartbeat import Heartbeat

WORKER, STARTER = (ROOT / f"examples/python/temporal_{name}.py" for name in ("worker", "rollout"))
INSTALL = f"install {NAMESPACE}/web"


@pytest.fixture
def queue(fleet, temporal):
    """That of a worker in this process."""
    fleet.spec("shop")
    with temporal.worker(Activities(fleet.specs, connect=fleet.connect)) as name:
        yield name


def by_name(result):
    return {it.cluster: it for it in result.clusters}


def test_the_manuals_example_rolls_out_and_stops_at_a_broken_cluster(fleet, clusters, temporal):
    manual = (ROOT / "docs/temporal.md").read_text()
    assert WORKER.read_text() in manual
    assert STARTER.read_text() in manual
    clusters.add("canary", "eu", "us", "asia")
    clusters.namespaces["us"].kubectl("create", "quota", "pods", "--hard=pods=0")
    fleet.start_worker(WORKER, str(fleet.spec("shop", tag="v1")))
    python = Command(sys.executable, clusters.admin.env).with_env(PYTHONPATH=str(SITE))

    lines = python("-B", STARTER, temporal.address, "canary", "eu").stdout.splitlines()
    assert lines[0] == "2 of 2 clusters ready"
    assert [line.split()[:2] for line in lines[1:]] == [["canary:", "READY"], ["eu:", "READY"]]
    fleet.check_history(temporal.client.get_workflow_handle("shop"))

    printed = python("-B", STARTER, temporal.address, "canary", "eu,us", "asia", status=1).stdout
    print(printed)
    assert printed.startswith("2 of 4 clusters ready, 1 failed, 1 not started; us: FAILED")
    assert "a ResourceQuota is used up" in printed
    handle = temporal.client.get_workflow_handle("shop")
    result = temporal.result(handle)
    assert (result.not_started, clusters.statuses("asia")) == (["asia"], [])
    assert {it.proof["planHash"] for it in result.clusters} == {result.plan_hash}
    assert "cause: FailedCreate" in rollproof.report(by_name(result)["us"].proof)
    assert temporal.run(handle.describe()).status == WorkflowExecutionStatus.FAILED
    fleet.check_history(handle)

    # The markers did reach the cluster, and the same search finds them where a careless caller puts them.
    values = clusters.namespaces["eu"].helm("get", "values", "web", "-o", "json").json()
    careless = temporal.start([values, json.loads(clusters.config.read_text())], "nobody")
    assert leaks(decoded(temporal.history(careless).to_json())) == [PASSWORD, VALUE, TOKEN]


def test_a_worker_that_is_killed_in_the_middle_of_a_stage_loses_nothing(fleet, clusters, temporal):
    clusters.add("canary", "pending", "fetching", "last", "dead", "awaited")
    specs = {"shop": fleet.spec("shop"), "brief": fleet.spec("brief", helmTimeout="1s")}
    worker = [
        Path(__file__).with_name("worker.py"),
        "killed",
        *(f"{name}={it}" for name, it in specs.items()),
    ]
    # Two Helms outlive their worker, one of them before it has a record. A third dies with it.
    patterns = {"pending": WHILE_PENDING, "fetching": BEFORE_THE_RECORD, "dead": WHILE_PENDING}
    holds = {name: clusters.hold(name, pattern) for name, pattern in patterns.items()}
    fleet.start_worker(*worker)

    def start(spec, *stages, **options):
        return temporal.start(Rollout(spec, list(stages), heartbeat_timeout_seconds=10, **options), "killed")

    rollout = start("shop", ["canary"], ["pending", "fetching"], ["last"])
    wait = start("shop", ["awaited"], action="wait")
    holds["pending"].wait()
    holds["fetching"].wait()
    poll_until(lambda: '"checkpoint": "' in json.dumps(temporal.pending(wait)), "a checkpoint")
    recovery = start("brief", ["dead"])
    holds["dead"].wait()
    progress = temporal.run(rollout.query(RolloutWorkflow.progress))
    assert progress == RolloutProgress(2, 3, ["canary"], [], ["pending", "fetching"], ["last"])
    heartbeats = [temporal.pending(it) for it in (rollout, recovery, wait)]

    fleet.processes.kill("worker")
    os.kill(*fleet.helms("dead"), signal.SIGKILL)
    holds["dead"].let_others_pass()
    assert [clusters.statuses(it) for it in holds] == [["pending-install"], [], ["pending-install"]]
    fleet.start_worker(*worker)

    def both_wait():
        heartbeats.append(temporal.pending(rollout))
        return json.dumps(heartbeats[-1]).count("Waiting for the Helm of an earlier attempt") == 2

    poll_until(both_wait, "the new worker to wait for the old one's Helms")
    holds["pending"].release()
    holds["fetching"].release()
    result = temporal.result(rollout)
    assert (result.ready, list(by_name(result))) == (True, ["canary", "pending", "fetching", "last"])
    for cluster in result.clusters:
        assert (cluster.proof["ready"], cluster.helm_runs) == (True, [INSTALL])
        assert (len(fleet.helms(cluster.cluster)), clusters.statuses(cluster.cluster)) == (1, ["deployed"])

    [recovered] = temporal.result(recovery).clusters
    assert (recovered.ready, done(recovered.proof)) == (True, [("recover", "web"), ("upgrade", "web")])

    rollproof.apply(specs["shop"], kubernetes=fleet.connect("awaited").kubernetes)
    [awaited] = temporal.result(wait).clusters
    events = temporal.history(wait).events
    *_, started = (it for it in events if it.HasField("activity_task_started_event_attributes"))
    # A wait that had started again could not have lasted longer than its attempt.
    attempt = events[-1].event_time.ToDatetime() - started.event_time.ToDatetime()
    assert awaited.ready
    assert timedelta(milliseconds=awaited.proof["waitedMs"]) > attempt

    assert leaks(heartbeats) == []
    for handle in rollout, recovery, wait:
        fleet.check_history(handle)


def test_a_last_attempt_that_is_lost_says_which_helm_it_started(fleet, clusters, temporal, monkeypatch):
    clusters.add("eu")
    hold = clusters.hold("eu", WHILE_PENDING)
    with temporal.worker(Activities({"shop": fleet.spec("shop")}, connect=fleet.connect)) as queue:
        handle = temporal.start(
            Rollout("shop", [["eu"], ["us"]], attempts=1, heartbeat_timeout_seconds=15), queue
        )
        hold.wait()
        monkeypatch.setattr(Heartbeat, "send", lambda _: None)
        result = temporal.result(handle)
    [lost] = result.clusters
    assert (result.ready, result.not_started) == (False, ["us"])
    assert (lost.ready, lost.error["code"], lost.attempt, lost.helm_runs) == (
        False,
        "worker-lost",
        None,
        [INSTALL],
    )


def test_each_cluster_gets_its_own_secrets(fleet, clusters, temporal):
    clusters.add("shared", "asked", "given", "lacking")
    command = ["vault", "read"]
    spec = fleet.spec(
        "shop", secretValues=[], secretValuesFiles=[{"command": command, "paths": ["password"]}]
    )

    def values(name):
        return f"password: {PASSWORD}-{name}"

    own = {
        "asked": {"command": lambda _: values("asked")},
        "given": {"secrets": {"commands": [{"command": command, "output": values("given")}]}},
        "lacking": {"secrets": {}},
    }
    activities = Activities(
        {"shop": spec},
        connect=lambda name: replace(fleet.connect(name), **own.get(name, {})),
        command=lambda _: values("shared"),
    )
    with temporal.worker(activities) as queue:
        handle = temporal.start(Rollout("shop", [list(clusters.namespaces)]), queue)
        *served, lacking = temporal.result(handle).clusters
    for result in served:
        stored = clusters.namespaces[result.cluster].helm("get", "values", "web", "-o", "json").json()
        assert (result.ready, stored["password"]) == (True, f"{PASSWORD}-{result.cluster}")
    # It does not fall back on the worker's.
    assert (lacking.ready, "vault" in lacking.message, clusters.statuses("lacking")) == (False, True, [])
    fleet.check_history(handle)


def test_a_prune_is_among_the_runs_of_helm(fleet, clusters, temporal, queue):
    clusters.add("eu")
    old = fleet.spec("old")
    old.write_text(old.read_text().replace('"web"', '"old"'))
    assert temporal.result(temporal.start(Rollout("old", [["eu"]]), queue)).ready
    [result] = temporal.result(
        temporal.start(Rollout("shop", [["eu"]], options={"prune": True}), queue)
    ).clusters
    assert (result.ready, result.helm_runs) == (True, [INSTALL, f"uninstall {NAMESPACE}/old"])
    assert clusters.statuses("eu") == ["deployed"]


def test_only_its_own_pending_release_is_recovered(fleet, clusters, temporal, queue):
    clusters.add("eu")
    fleet.spec("shop", helmTimeout="10s")
    hold = clusters.hold("eu", WHILE_PENDING)
    own = temporal.start(Rollout("shop", [["eu"]]), queue)
    hold.wait()
    [other] = temporal.result(temporal.start(Rollout("shop", [["eu"]], attempts=2), queue)).clusters
    assert (other.error["code"], other.attempt, other.helm_runs) == ("release-pending", 2, [])

    hold.let_others_pass()
    # An unrelated release that is pending is no reason to leave ours.
    labels = {"owner": "helm", "name": "other", "status": "pending-install", "version": "1"}
    record = {
        "metadata": {"name": "sh.helm.release.v1.other.v1", "labels": labels},
        "type": "helm.sh/release.v1",
    }
    clusters.namespaces["eu"].apply({"apiVersion": "v1", "kind": "Secret", **record})
    os.kill(*fleet.helms("eu"), signal.SIGKILL)
    [result] = temporal.result(own).clusters
    assert (result.ready, result.attempt) == (True, 2)
    assert done(result.proof) == [("recover", "web"), ("upgrade", "web")]


@pytest.mark.parametrize("code", ["cancelled", "activity-timeout"])
def test_a_stopped_apply_winds_helm_up_and_says_what_ran(fleet, clusters, temporal, queue, code, monkeypatch):
    clusters.add("eu")
    hold = clusters.hold("eu", WHILE_PENDING)
    timers, call_later = {}, temporal.loop.call_later

    def noting(delay, callback, *args, **options):
        timers[delay] = partial(temporal.loop.call_soon_threadsafe, callback, context=copy_context())
        return call_later(delay, callback, *args, **options)

    monkeypatch.setattr(temporal.loop, "call_later", noting)
    handle = temporal.start(Rollout("shop", [["eu"], ["us"]], timeout_seconds=3600), queue)
    hold.wait()
    if code == "cancelled":
        temporal.run(handle.cancel())
    else:
        # The timer goes off early, so that a slow machine has all the time it needs before and after.
        timers[3600 - 75]()
    result = temporal.result(handle)
    [stopped] = result.clusters
    assert (result.ready, result.not_started, stopped.error["code"]) == (False, ["us"], code)
    assert [(it["action"], it["failure"]["reason"]) for it in stopped.error["actions"]] == [
        ("install", "Interrupted")
    ]
    assert (clusters.statuses("eu"), is_running(*fleet.helms("eu"))) == (["failed"], False)
    assert temporal.run(handle.describe()).status.name == ("CANCELED" if code == "cancelled" else "FAILED")
    fleet.check_history(handle)


def test_a_worker_that_shuts_down_winds_helm_up_and_another_goes_on(fleet, clusters, temporal):
    clusters.add("eu")
    hold = clusters.hold("eu", WHILE_PENDING)
    activities = Activities({"shop": fleet.spec("shop")}, connect=fleet.connect)
    with temporal.worker(activities) as queue:
        handle = temporal.start(Rollout("shop", [["eu"]]), queue)
        hold.wait()
        hold.let_others_pass()
    assert clusters.statuses("eu") == ["failed"]
    with temporal.worker(activities, queue):
        [result] = temporal.result(handle).clusters
    assert (result.ready, done(result.proof)) == (True, [("upgrade", "web")])


def test_an_attempt_that_temporal_has_given_up_starts_no_helm(fleet, clusters, temporal, monkeypatch):
    clusters.add("eu")
    answers, confirm = [], Heartbeat.confirm

    async def noting(self):
        answers.append(await confirm(self))
        return answers[-1]

    monkeypatch.setattr(Heartbeat, "confirm", noting)
    hold = clusters.hold("eu", "GET")
    activities = Activities({"shop": fleet.spec("shop")}, connect=fleet.connect)
    # Like a worker that is cut off, this one hears nothing through its ordinary heartbeats.
    with temporal.worker(activities, max_heartbeat_throttle_interval=timedelta(hours=1)) as queue:
        rollout = Rollout("shop", [["eu"]], heartbeat_timeout_seconds=3600, options={"request_timeout": "5m"})
        handle = temporal.start(rollout, queue)
        hold.wait()
        temporal.run(handle.terminate())
        hold.release()
        poll_until(lambda: answers, "the worker to ask whether Helm may start")
    assert (fleet.helms("eu"), clusters.statuses("eu")) == ([], [])


def test_files_that_change_midway_reach_no_cluster(fleet, clusters, temporal, queue):
    clusters.add("canary", "eu")
    before = rollproof.plan(fleet.specs["shop"])["hash"]
    hold = clusters.hold("canary", WHILE_PENDING)
    handle = temporal.start(Rollout("shop", [["canary"], ["eu"]], plan_hash=before), queue)
    hold.wait()
    # No hash covers this, and it would make any cluster ready.
    fleet.spec("shop", readiness={"overrides": [{"kind": "Release", "name": "web", "skip": True}]})
    assert rollproof.plan(fleet.specs["shop"])["hash"] == before
    hold.release()
    canary, eu = temporal.result(handle).clusters
    assert (canary.ready, eu.ready, eu.error["code"], eu.attempt) == (True, False, "plan-mismatch", 1)
    assert clusters.statuses("eu") == []


def test_errors_are_retried_only_if_that_may_help_and_quote_no_secret(fleet, clusters, temporal):
    clusters.add("flaky", "refused", "unrendered")
    clusters.namespaces.pop("refused").delete()
    outages = [rollproof.TransportError("the vault is away")]

    def connect(name):
        if name == "raising":
            raise KeyError(TOKEN) from ValueError(PASSWORD)
        if name == "flaky" and outages:
            raise outages.pop()
        return fleet.connect(name)

    # Helm's error quotes the secret.
    fleet.spec("failing", secretValues=[{"path": "fail", "file": "password"}])
    fleet.spec("shop")
    with temporal.worker(Activities(fleet.specs, connect=connect)) as queue:
        stage = ["flaky", "refused", "raising", "unknown"]
        handles = [
            temporal.start(Rollout(*it), queue) for it in (("shop", [stage]), ("failing", [["unrendered"]]))
        ]
        (flaky, *failed), [unrendered] = (temporal.result(it).clusters for it in handles)
    assert (flaky.ready, flaky.attempt) == (True, 2)
    assert [(it.error["code"], it.attempt) for it in failed] == [
        ("unauthorized", 1),
        ("host", 1),
        ("credentials", 1),
    ]
    assert f"`KeyError` at {__file__}" in failed[1].message
    assert (unrendered.proof["actions"][0]["failure"]["reason"], unrendered.attempt) == ("TemplateError", 1)
    for handle in handles:
        fleet.check_history(handle)
