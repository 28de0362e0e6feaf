"""Adapters for the official `kubernetes` client, which the extra of that name installs.

They use a client's connections and credentials. Bodies stay unparsed, and the engine decides on retries.
Each callback also runs Helm, against the same server and as the same user, whatever the environment says.
"""

from __future__ import annotations

import asyncio
import copy
import inspect
import json
import os
import threading
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ._errors import CredentialsError, InvalidInputError
from ._files import Files
from ._helm import run_helm
from ._helm_kubeconfig import helm_kubeconfig
from ._network import classified
from .types import (
    HelmCallback,
    HelmExit,
    HelmRequest,
    HttpResponse,
    KubernetesApplyRequest,
    KubernetesCallback,
    KubernetesRequest,
)

if TYPE_CHECKING:
    from kubernetes.aio.client import ApiClient as AsyncApiClient
    from kubernetes.client import ApiClient

__all__ = ["from_async_client", "from_client", "from_kubeconfig"]

T = TypeVar("T")
_Request: TypeAlias = KubernetesRequest | KubernetesApplyRequest

# The library's own error message would quote the token.
_BAD_HEADER = "a header cannot hold the client's credentials"
_NOT_REFRESHED = "the client could not refresh its credentials"

# The client's modules import each other, and fail if two threads are the first to import them.
_importing = threading.Lock()


def from_kubeconfig(
    config_file: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    *,
    context: str | None = None,
    cluster: Mapping[str, object] | None = None,
    user: Mapping[str, object] | None = None,
    impersonate: str | None = None,
    helm: str | os.PathLike[str] = "helm",
) -> KubernetesCallback:
    """A `kubernetes` callback for a context of a kubeconfig, whose namespace becomes the default.

    The defaults are kubectl's: the files of `KUBECONFIG` or else `~/.kube/config`, and the current context.
    A mapping is the kubeconfig itself. `cluster` and `user` hold fields that replace the context's, such as
    `server` or `token`, and an empty one takes a field away. `impersonate` names a user to act as.
    `helm` is the Helm program, as a path or as a name on the `PATH`.
    """
    with _importing:
        from kubernetes.client import ApiClient, Configuration
        from kubernetes.config.kube_config import ConfigNode, KubeConfigLoader, KubeConfigMerger

    try:
        if isinstance(config_file, Mapping):
            config, save = copy.deepcopy(dict(config_file)), None
            documents = [config]
        else:
            files = KubeConfigMerger(os.fspath(config_file or os.getenv("KUBECONFIG") or "~/.kube/config"))
            config, documents = files.config.value, files.config_files.values()
            # Saving a refreshed token would write the replaced fields too.
            save = None if cluster or user else files.save_changes
        # The client would take the last file's current context, and kubectl takes the first's.
        context = context or next(filter(None, (it.get("current-context") for it in documents)))
        # It would also let an empty `token` or `…-data` hide the file beside it.
        for kind, replaced in ("cluster", cluster), ("user", user):
            for named in config.get(f"{kind}s") or []:
                entry = getattr(named, "value", named)
                fields = {**(entry.get(kind) or {}), **(replaced or {})}
                entry[kind] = {key: it for key, it in fields.items() if it != ""}
        loader = KubeConfigLoader(config, context, config_base_path=None, config_persister=save)
        # With no such entry, the request would go out without the credentials that were given.
        if user and loader._user is None:
            loader._user = ConfigNode("user", {key: it for key, it in user.items() if it != ""})
        configuration = Configuration()
        loader.load_and_set(configuration)
        client = ApiClient(configuration)
    except Exception:
        # The parser's own error would quote the file.
        raise CredentialsError(
            "the kubeconfig is missing or unusable, or lacks the context",
            help="check it with `kubectl config view`",
        ) from None
    if impersonate:
        client.set_default_header("Impersonate-User", impersonate)
    namespace = loader.current_context["context"].get("namespace") or "default"
    kubernetes = from_client(client, namespace=namespace, helm=helm)
    # With another server it is no longer the context that a spec may name.
    vars(kubernetes)["context"] = None if cluster and "server" in cluster else context
    return kubernetes


def from_client(
    client: ApiClient, *, namespace: str | None = None, helm: str | os.PathLike[str] = "helm"
) -> KubernetesCallback:
    """A `kubernetes` callback from an `ApiClient`, such as `config.new_client_from_config()` gives.

    It serves both `rollproof` and `rollproof.aio`. After a 401 the credential plugin is run again, and if the
    token has changed the request is repeated. `namespace` becomes the default, since a client has none.
    """
    import urllib3

    _check_client(client, is_async=False)
    renewing = threading.Lock()

    def perform(request: _Request) -> HttpResponse:
        first = authenticate()
        response = send(request, first)
        if response["status"] != 401:
            return response
        with renewing:
            second = authenticate(refused=first)
        return response if second == first else send(request, second)

    def authenticate(refused: object = None) -> object:
        try:
            credentials = client.configuration.auth_settings()  # This is what refreshes an expired token.
            if credentials != refused:
                return credentials
            _load_credentials_again(client)
            return client.configuration.auth_settings()
        except Exception:
            raise CredentialsError(_NOT_REFRESHED) from None

    def send(request: _Request, credentials: object) -> HttpResponse:
        try:
            response = client.rest_client.pool_manager.request(
                "PATCH" if _body(request) else "GET",
                client.configuration.host.rstrip("/") + request["path"],
                body=_body(request).encode() or None,
                headers=_headers(client, credentials) | _media_types(request),
                timeout=urllib3.Timeout(total=request["timeoutMs"] / 1000),
                retries=False,
                redirect=False,
            )
        except urllib3.exceptions.LocationValueError:
            raise  # A client that has no address will not get one by trying again.
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise classified(error) from None
        except ValueError:
            raise CredentialsError(_BAD_HEADER) from None
        return {
            "status": response.status,
            "body": response.data,
            "retryAfter": response.headers.get("Retry-After"),
            "date": response.headers.get("Date"),
        }

    return _equipped(perform, namespace, _helm_callback(helm, client, authenticate))


def from_async_client(
    client: AsyncApiClient,
    *,
    namespace: str | None = None,
    renew: Callable[[], Awaitable[object]] | None = None,
    helm: str | os.PathLike[str] = "helm",
) -> Callable[[KubernetesRequest], Awaitable[HttpResponse]]:
    """A `kubernetes` callback for `rollproof.aio`, from an `ApiClient` of `kubernetes.aio`.

    That client forgets its kubeconfig once it is loaded. So after a 401, `renew` is awaited to load it again,
    and if the token has changed the request is repeated.
    """
    import aiohttp

    _check_client(client, is_async=True)
    renewing = asyncio.Lock()
    last_sent: object = {}

    async def perform(request: _Request) -> HttpResponse:
        first = await authenticate()
        response = await send(request, first)
        if response["status"] != 401:
            return response
        async with renewing:
            second = await authenticate(refused=first)
        return response if second == first else await send(request, second)

    async def authenticate(refused: object = None) -> object:
        try:
            credentials = await client.configuration.auth_settings()
            if credentials != refused or renew is None:
                return credentials
            await renew()
            return await client.configuration.auth_settings()
        except Exception:
            raise CredentialsError(_NOT_REFRESHED) from None

    async def send(request: _Request, credentials: object) -> HttpResponse:
        nonlocal last_sent
        last_sent = credentials
        try:
            response = await client.call_api(
                "PATCH" if _body(request) else "GET",
                client.configuration.host.rstrip("/") + request["path"],
                header_params=_headers(client, credentials) | _media_types(request),
                body=json.loads(_body(request) or "null"),  # This client writes the JSON itself.
                _request_timeout=request["timeoutMs"] / 1000,
            )
            body = await response.response.read()
        except aiohttp.InvalidURL:
            raise
        except (aiohttp.ClientError, asyncio.TimeoutError, OSError) as error:
            raise classified(error) from None
        except ValueError:
            raise CredentialsError(_BAD_HEADER) from None
        return {
            "status": response.status,
            "body": body,
            "retryAfter": response.headers.get("Retry-After"),
            "date": response.headers.get("Date"),
        }

    # Helm is run from a thread, which cannot await. The engine has always just read the cluster by then.
    return _equipped(perform, namespace, _helm_callback(helm, client, lambda: last_sent))


def _equipped(callback: T, namespace: str | None, helm: HelmCallback) -> T:
    vars(callback).update(namespace=namespace, patch=callback, helm=helm, file=Files())
    return callback


def _helm_callback(
    program: str | os.PathLike[str], client: Any, credentials: Callable[[], object]
) -> HelmCallback:
    if not isinstance(program, str | os.PathLike):
        raise InvalidInputError("expected the name or the path of a program", path="helm")

    def helm(request: HelmRequest, interrupted: threading.Event) -> HelmExit:
        headers = _headers(client, credentials())
        return run_helm(
            program, helm_kubeconfig(client.configuration, headers, _loader(client)), request, interrupted
        )

    return helm


def _load_credentials_again(client: Any) -> None:
    """The client does so only when a token expires."""
    if load := getattr(_loader(client), "_load_authentication", None):
        load()


def _loader(client: Any) -> object:
    """The client's hook has the only reference to the kubeconfig."""
    hook = client.configuration.refresh_api_key_hook
    return inspect.getclosurevars(hook).nonlocals.get("self") if inspect.isfunction(hook) else None


def _check_client(client: object, *, is_async: bool) -> None:
    if not hasattr(client, "rest_client"):
        raise InvalidInputError(
            f"expected an `ApiClient`, not `{type(client).__name__}`",
            help="`config.new_client_from_config()` makes one, and an API object has one as `api_client`",
        )
    if hasattr(client, "__aenter__") != is_async:
        other = "from_client" if is_async else "from_async_client"
        raise InvalidInputError("this is the other kind of `ApiClient`", help=f"use `{other}`")


def _body(request: _Request) -> str:
    """Only a PATCH has one."""
    return str(request.get("body", ""))


def _media_types(request: _Request) -> dict[str, str]:
    accept = {"Accept": str(request.get("accept", "application/json"))}
    return {**accept, "Content-Type": "application/apply-patch+yaml"} if _body(request) else accept


def _headers(client: Any, credentials: Any) -> dict[str, str]:
    headers = {**client.default_headers}
    if client.cookie:
        headers["Cookie"] = client.cookie
    # The client keeps the newline at the end of a `tokenFile`.
    return headers | {
        one["key"]: one["value"].strip()
        for one in credentials.values()
        if one["in"] == "header" and one["value"]
    }
