//! Nodes and Namespaces.

use super::{Finding, degraded, progressing, ready, terminating};
use crate::object::Simple;

/// A cordon or a pressure condition keeps new pods off a node, and leaves it working.
pub(super) fn judge_node(node: &Simple) -> Finding {
    let Some(condition) = node.status.conditions.get("Ready") else {
        return progressing("NodePending", "its kubelet has not reported yet");
    };
    match condition.status.as_str() {
        "True" => ready("Ready", "its kubelet reports it ready"),
        "False" => {
            degraded("NodeNotReady", "the node's kubelet reports it not ready").quoting(&condition.message)
        }
        _ => degraded("NodeNotReady", "the node has stopped reporting").quoting(&condition.message),
    }
}

pub(super) fn judge_namespace(namespace: &Simple) -> Finding {
    match namespace.status.phase.as_str() {
        "Active" => ready("Active", "it is active"),
        "Terminating" => terminating("Terminating", "it is being deleted"),
        _ => progressing("Pending", "it has no status yet"),
    }
}
