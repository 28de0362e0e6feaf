"""The life of one container, as its image tag scripts it."""

import re
from dataclasses import dataclass
from typing import Literal

CREATION = 0.3
SHORT_RUN = 0.5
DEFAULT_DELAY = 5
# One more than a Job's default backoffLimit.
RESTARTS = 7

SCRIPT = re.compile(
    r"[:-](unpullable|bad-config|crashloop|crash-after|oom|never-ready|slow|exit)(?:-(\d+(?:\.\d+)?))?(?:@.*)?$"
)


@dataclass(frozen=True)
class Stage:
    at: float
    """Seconds after the container was due to start."""
    state: Literal["waiting", "running", "terminated"]
    reason: str = ""
    message: str = ""
    ready: bool = False
    restarts: int = 0
    exit_code: int = 0
    last_exit: "Stage | None" = None
    warning: str = ""
    """The reason of the Warning event that goes with this stage."""


def life(name: str, image: str, restart_policy: str) -> list[Stage]:
    """The stages that follow creation, in order. The last one lasts."""
    script, digits = match.groups() if (match := SCRIPT.search(image)) else ("good", None)
    delay = float(digits or DEFAULT_DELAY)
    starting = Stage(CREATION, "running")
    serving = Stage(CREATION, "running", ready=True)

    def exits(after: float, code: int, reason: str = "") -> list[Stage]:
        end = Stage(
            CREATION + after, "terminated", reason or ("Error" if code else "Completed"), exit_code=code
        )
        restarts = restart_policy == "Always" or (restart_policy == "OnFailure" and code != 0)
        return [end, *crash_loop(name, end)] if restarts else [end]

    match script:
        case "unpullable":
            failed = f'failed to pull and unpack image "{image}": not found'
            return [
                Stage(CREATION, "waiting", "ErrImagePull", failed, warning="Failed"),
                Stage(CREATION + 1, "waiting", "ImagePullBackOff", f'Back-off pulling image "{image}"'),
            ]
        case "bad-config":
            missing = f'secret "{name}" not found'
            return [Stage(CREATION, "waiting", "CreateContainerConfigError", missing, warning="Failed")]
        case "crashloop" | "exit":
            return [starting, *exits(SHORT_RUN, int(digits or 1))]
        case "oom":
            return [starting, *exits(SHORT_RUN, 137, "OOMKilled")]
        case "crash-after":
            return [serving, *exits(delay, 1)]
        case "never-ready":
            probe = "Readiness probe failed: HTTP probe failed with statuscode: 503"
            return [Stage(CREATION, "running", message=probe, warning="Unhealthy")]
        case "slow" if restart_policy == "Always":
            return [starting, Stage(CREATION + delay, "running", ready=True)]
        case "slow":
            return [serving, *exits(delay, 0)]
        case _:
            return [serving] if restart_policy == "Always" else [serving, *exits(SHORT_RUN, 0)]


def crash_loop(name: str, end: Stage) -> list[Stage]:
    """Counts a restart each second, where a real kubelet would take minutes."""
    return [
        Stage(
            end.at + restarts,
            "waiting",
            "CrashLoopBackOff",
            f"back-off {min(5 * 2**restarts, 300)}s restarting failed container={name}",
            restarts=restarts,
            last_exit=end,
            warning="BackOff",
        )
        for restarts in range(1, RESTARTS + 1)
    ]
