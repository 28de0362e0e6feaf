"""Tells a deploy tool whether what it planned is really running, and if not, why.

`rollproof.aio` has coroutines, `rollproof.kubernetes` adapts the official client, and `rollproof.types`
describes every result and option.
"""

from . import _native, types
from ._errors import (
    CredentialsError,
    ForbiddenError,
    HostError,
    InternalError,
    InvalidCheckpointError,
    InvalidExpectationError,
    InvalidInputError,
    InvalidReleaseRecordError,
    InvalidRuleError,
    InvalidSpecError,
    LimitExceededError,
    MissingFileError,
    NotReadyError,
    OperationCancelledError,
    RequestTimeoutError,
    RollproofError,
    ServerError,
    ThrottledError,
    TransportError,
    UnauthorizedError,
    UnavailableError,
    UnexpectedReplyError,
    UnsupportedError,
    WrongClusterError,
)
from ._live import diff, releases, resume, snapshot, status, wait
from ._offline import (
    evaluate,
    expectation,
    health,
    helm_command,
    plan,
    plan_files,
    plan_inputs,
    rules,
    schema,
    wave_expectation,
)
from ._session import Session

__version__ = _native.VERSION

__all__ = [
    "CredentialsError",
    "ForbiddenError",
    "HostError",
    "InternalError",
    "InvalidCheckpointError",
    "InvalidExpectationError",
    "InvalidInputError",
    "InvalidReleaseRecordError",
    "InvalidRuleError",
    "InvalidSpecError",
    "LimitExceededError",
    "MissingFileError",
    "NotReadyError",
    "OperationCancelledError",
    "RequestTimeoutError",
    "RollproofError",
    "ServerError",
    "Session",
    "ThrottledError",
    "TransportError",
    "UnauthorizedError",
    "UnavailableError",
    "UnexpectedReplyError",
    "UnsupportedError",
    "WrongClusterError",
    "diff",
    "evaluate",
    "expectation",
    "health",
    "helm_command",
    "plan",
    "plan_files",
    "plan_inputs",
    "releases",
    "resume",
    "rules",
    "schema",
    "snapshot",
    "status",
    "types",
    "wait",
    "wave_expectation",
]
