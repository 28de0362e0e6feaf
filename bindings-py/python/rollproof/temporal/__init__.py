"""Activities and a workflow for Temporal, whose SDK the extra of that name installs.

Register `Activities(...).all()` and `RolloutWorkflow` with a worker, and start the workflow with a `Rollout`.
"""

from ._activities import Activities, Cluster
from ._arguments import ClusterRequest, PlanRequest, Rollout
from ._client import rollout_result
from ._results import ClusterResult, PinnedPlan, RolloutProgress, RolloutResult
from ._workflow import RolloutWorkflow

__all__ = [
    "Activities",
    "Cluster",
    "ClusterRequest",
    "ClusterResult",
    "PinnedPlan",
    "PlanRequest",
    "Rollout",
    "RolloutProgress",
    "RolloutResult",
    "RolloutWorkflow",
    "rollout_result",
]
