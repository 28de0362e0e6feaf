"""From the connection options of `kubernetes.core` to a kubeconfig, and what replaces parts of it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import env_fallback

SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
# An empty field takes the kubeconfig's own away.
NO_TOKEN = dict.fromkeys(["auth-provider", "exec", "token", "tokenFile"], "")

_OPTIONS: dict[str, dict[str, Any]] = {
    "kubeconfig": {"type": "raw", "no_log": True, "aliases": ["kubeconfig_path"]},
    "context": {"type": "str", "aliases": ["kube_context"]},
    "host": {"type": "str"},
    "api_key": {"type": "str", "no_log": True},
    "username": {"type": "str"},
    "password": {"type": "str", "no_log": True},
    "validate_certs": {"type": "bool", "aliases": ["verify_ssl"]},
    "ca_cert": {"type": "path", "aliases": ["ssl_ca_cert"]},
    "client_cert": {"type": "path", "aliases": ["cert_file"]},
    "client_key": {"type": "path", "aliases": ["key_file"], "no_log": False},
    "proxy": {"type": "str", "no_log": True},
    "impersonate_user": {"type": "str"},
}
OPTIONS = {
    name: {
        **option,
        "fallback": (env_fallback, [f"K8S_AUTH_{it.upper()}" for it in [name, *option.get("aliases", [])]]),
    }
    for name, option in _OPTIONS.items()
}


def kubeconfig_arguments(params: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `rollproof.kubernetes.from_kubeconfig`."""
    return {
        "config_file": _kubeconfig(params),
        "context": params["context"],
        "cluster": _cluster(params),
        "user": _user(params),
        "impersonate": params["impersonate_user"],
    }


def _kubeconfig(params: Mapping[str, Any]) -> object:
    if params["kubeconfig"] or params["context"]:
        return params["kubeconfig"]
    # The current context's credentials are not for another server.
    if params["host"]:
        return _only_context({}, {}, "default")
    has_kubeconfig = os.getenv("KUBECONFIG") or Path("~/.kube/config").expanduser().exists()
    host, port = os.getenv("KUBERNETES_SERVICE_HOST"), os.getenv("KUBERNETES_SERVICE_PORT")
    if has_kubeconfig or not host or not SERVICE_ACCOUNT.exists():
        return None
    server = f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
    cluster = {"server": server, "certificate-authority": str(SERVICE_ACCOUNT / "ca.crt")}
    user = {"tokenFile": str(SERVICE_ACCOUNT / "token")}
    return _only_context(cluster, user, (SERVICE_ACCOUNT / "namespace").read_text().strip())


def _only_context(cluster: object, user: object, namespace: str) -> object:
    name = "ansible"
    return {
        "current-context": name,
        "contexts": [{"name": name, "context": {"cluster": name, "user": name, "namespace": namespace}}],
        "clusters": [{"name": name, "cluster": cluster}],
        "users": [{"name": name, "user": user}],
    }


def _cluster(params: Mapping[str, Any]) -> dict[str, object]:
    cluster = _file("certificate-authority", params["ca_cert"])
    if params["host"]:
        cluster |= {"server": params["host"], "tls-server-name": ""}
    if params["validate_certs"] is not None:
        cluster["insecure-skip-tls-verify"] = not params["validate_certs"]
    if params["proxy"]:
        cluster["proxy-url"] = params["proxy"]
    return cluster


def _user(params: Mapping[str, Any]) -> dict[str, object]:
    user = _file("client-certificate", params["client_cert"]) | _file("client-key", params["client_key"])
    if params["api_key"]:
        user |= {**NO_TOKEN, "token": params["api_key"]}
    elif params["username"]:
        user |= {**NO_TOKEN, "username": params["username"], "password": params["password"]}
    return user


def _file(field: str, path: str | None) -> dict[str, object]:
    return {field: os.path.abspath(path), f"{field}-data": ""} if path else {}
