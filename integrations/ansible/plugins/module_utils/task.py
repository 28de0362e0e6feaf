"""What both modules do around their call of the package: options, callbacks, failures and the result."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn

from ansible.module_utils.basic import AnsibleModule, missing_required_lib

from . import connection

try:
    import kubernetes  # noqa: F401
    import rollproof
    from rollproof.boto3 import from_client
    from rollproof.kubernetes import from_kubeconfig
except ImportError as error:
    MISSING: str | None = str(error)
else:
    MISSING = None

DURATIONS = ("timeout", "interval", "fail_after", "stable_for", "request_timeout", "probe_timeout")
# The package takes these as they are.
PASSED_ON: dict[str, dict[str, Any]] = {
    "allow": {"type": "list", "elements": "str"},
    "overrides": {"type": "list", "elements": "dict"},
    "checks": {"type": "list", "elements": "dict"},
    "rules": {"type": "list", "elements": "dict"},
    "cluster_uid": {"type": "str"},
    "helm_driver": {"type": "str", "choices": ["secret", "configmap"]},
    "messages": {"type": "bool", "default": False},
    "logs": {"type": "bool", "default": False},
}
OPTIONS = {
    **connection.OPTIONS,
    **PASSED_ON,
    **{name: {"type": "str"} for name in DURATIONS},
    "src": {"type": "path"},
    "environment": {"type": "str"},
    "secret_env": {"type": "dict", "no_log": True},
    "allow_commands": {"type": "bool", "default": False},
    "probes": {"type": "dict", "no_log": True},
}


class Task:
    def __init__(self, own_options: Mapping[str, Any], **constraints: Any) -> None:
        self.module = AnsibleModule(
            {**OPTIONS, **own_options},
            required_together=[("username", "password")],
            supports_check_mode=True,
            **constraints,
        )
        self.params: dict[str, Any] = self.module.params
        self._cluster: str | None = None
        self._appconfig_client: rollproof.types.AppConfigCallback | None = None
        # What follows the report: Helm's own words, or the option that a failed callback lacks.
        self._notes: list[str] = []
        if MISSING:
            self.module.fail_json(f"{missing_required_lib('rollproof[kubernetes]>=0.2.0')}\n{MISSING}")

    def run(self, work: Callable[[Task], NoReturn], **on_error: Any) -> NoReturn:
        """`on_error` is what a failure has besides its message."""
        try:
            # Not the task's `environment`, which Ansible prints with -vvv.
            os.environ.update(self._strings("secret_env"))
            work(self)
        except rollproof.RollproofError as error:
            self.fail(error, **on_error)

    def fail(self, error: rollproof.RollproofError, **returned: Any) -> NoReturn:
        details = {"code": error.code, "message": error.message, "path": error.path, "help": error.help}
        self.finish(error, failed=True, ready=False, error=details, **returned)

    def path(self, name: str) -> Path | None:
        return Path(self.params[name]) if self.params[name] else None

    @property
    def command(self) -> rollproof.types.CommandCallback | None:
        return rollproof.run_command if self.params["allow_commands"] else None

    def arguments(self, helm: str = "helm") -> dict[str, Any]:
        """The callbacks and the options that every operation takes."""
        cluster = from_kubeconfig(**connection.kubeconfig_arguments(self.params), helm=helm)
        if context := getattr(cluster, "context", None):
            self._cluster = f"context {context}"
        return {
            **{name: self.params[name] for name in PASSED_ON},
            **{name: _duration(self.params[name]) for name in DURATIONS},
            "smoke_checks": list(self._strings("probes")),
            "kubernetes": cluster,
            "probe": self._probe,
            "appconfig": self._appconfig,
        }

    def report(self, result: Any) -> str:
        return rollproof.report(result, context=self._cluster)

    def on_progress(self, progress: rollproof.types.Progress) -> None:
        """A module cannot show progress, but these come only with `messages`, and are in no result."""
        if progress["reason"] in ("HelmOutput", "ServerOutput"):
            self._notes.append(progress["message"])

    def finish(self, result: Any, *, failed: bool, **returned: Any) -> NoReturn:
        """Ends the module. The report of `result` is its message."""
        # Ansible masks a `no_log` value wherever it occurs, so a kubeconfig's `namespace: shop` would take
        # that word out of the proof. The engine puts no secret into a result, so we mask only the arguments.
        self.module.no_log_values.clear()
        hidden = {
            it
            for name, option in OPTIONS.items()
            if option.get("no_log")
            for it in [name, *option.get("aliases", [])]
            if self.params.get(it) is not None
        }
        shown = {**self.params, **dict.fromkeys(hidden, "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER")}
        for warning in result.get("warnings", []) if isinstance(result, dict) else []:
            self.module.warn(": ".join(filter(None, [warning.get("resource"), warning["message"]])))
        end = self.module.fail_json if failed else self.module.exit_json
        message = "\n".join([self.report(result), *self._notes]).rstrip()
        end(msg=message, invocation={"module_args": shown}, **returned)
        raise AssertionError("Ansible has exited")

    def _strings(self, option: str) -> dict[str, str]:
        """YAML has already made 83 of the password 0123, so what is not text is refused."""
        given: dict[str, str] = self.params[option] or {}
        for name, value in given.items():
            if not isinstance(value, str) or "\0" in name + value or "=" in name or not name:
                message = "expected a name without `=`, and a string"
                raise rollproof.InvalidInputError(message, path=f"{option}.{name}", help="quote the value")
        return given

    def _probe(self, request: rollproof.types.ProbeRequest) -> bool:
        # A probe may do anything, so check mode runs none.
        if self.module.check_mode:
            return False
        script = self._strings("probes").get(request["name"], "")
        if not script.strip():
            self._notes.append(f"Give {request['name']!r} a command in the option `probes`.")
            raise rollproof.UnsupportedError
        command = ["sh", "-c", f"exec >/dev/null\n{script}"]
        source: Any = {"command": command, "dir": ".", "maxBytes": 0, "timeoutMs": request["timeoutMs"]}
        try:
            rollproof.run_command(source)
        except (rollproof.HostError, rollproof.RequestTimeoutError):
            return False
        return True

    def _appconfig(self, request: rollproof.types.AppConfigRequest) -> rollproof.types.HttpResponse:
        """Only a spec with `appConfig` needs boto3."""
        if not self._appconfig_client:
            try:
                import boto3

                self._appconfig_client = from_client(boto3.client("appconfig"))
            except Exception as error:
                self._notes.append(f"AppConfig needs boto3 and a region ({type(error).__name__}).")
                raise rollproof.UnsupportedError from None
        return self._appconfig_client(request)


def _duration(text: str | None) -> str | None:
    """A bare number is seconds, as elsewhere in Ansible."""
    return f"{text}s" if text and text.isdigit() else text
