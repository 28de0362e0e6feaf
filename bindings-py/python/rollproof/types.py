"""Types for annotations. Results are plain dicts and lists, with the same keys as in every other host."""

from ._generated_types import *  # noqa: F403
from ._host_types import *  # noqa: F403
