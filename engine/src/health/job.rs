//! Jobs and CronJobs.

use super::{Finding, Subject, counted, events, failed, pod, progressing, ready, suspended};
use crate::object::{Cluster, CronJob, Object, Workload, kinds::POD};

/// The conditions decide. The counts cannot: a Job may succeed or fail with any of them.
pub(super) fn judge(object: &Object, job: &Workload, cluster: &Cluster<'_>) -> Finding {
    let status = &job.status;
    // `FailureTarget` comes first, while the pods are still being stopped, and is never taken back.
    let failure = status.conditions.when_true("Failed").or(status.conditions.when_true("FailureTarget"));
    if failure.is_none() && status.conditions.when_true("Complete").is_some() {
        return ready("Complete", "it has completed");
    }
    if failure.is_none() && job.spec.suspend {
        return suspended("JobSuspended", "it is suspended, and runs nothing until it is resumed");
    }

    cluster.ask_selected(&POD, object);
    let pods = cluster.owned(&POD, object);
    let mut causes = pod::troubles(&pods, cluster);
    if let Some(failure) = failure {
        let message = match failure.reason.as_str() {
            "BackoffLimitExceeded" => "it failed, and has no retries left",
            "DeadlineExceeded" => "it ran past its deadline",
            _ => "it has failed",
        };
        causes.extend(failed_pods(&pods));
        return failed("Failed", message).citing(failure).with_causes(causes);
    }

    let succeeded =
        format!("{} of {} succeeded", status.succeeded, counted(job.spec.completions.unwrap_or(1), "pod"));
    if status.active > 0 || status.conditions.when_true("SuccessCriteriaMet").is_some() {
        return progressing("JobRunning", format!("it is running: {succeeded}")).because(causes);
    }
    if let Some(refusal) = events::refused_pod(object, cluster) {
        return refusal;
    }
    // Retries are part of how a Job is meant to work, so a failed attempt is named and is no fault yet.
    match status.failed {
        0 => progressing("JobPending", format!("no pod is running: {succeeded}")).because(causes),
        attempts => {
            progressing("JobRetrying", format!("it will try again after {}", counted(attempts, "failed pod")))
                .because(causes)
                .with_causes(failed_pods(&pods))
        }
    }
}

fn failed_pods<'a>(pods: &[&'a Object]) -> Vec<(Subject<'a>, Finding)> {
    let failure = |object: &&'a Object| {
        let pod = object.pod().filter(|pod| pod.status.phase == "Failed")?;
        Some(((*object).into(), pod::failure(pod)))
    };
    pods.iter().filter_map(failure).collect()
}

/// Earlier runs say nothing about the present spec, and the next one is up to the schedule.
pub(super) fn judge_cron_job(cron: &CronJob) -> Finding {
    if cron.spec.suspend {
        return suspended("CronJobSuspended", "it is suspended, and starts nothing until it is resumed");
    }
    ready("Scheduled", "it runs on its schedule")
}
