//! Databases, queues, storage and data processing.

use super::{
    Operator, rule,
    step::{Step, Test, Test::*},
};

const UNMANAGED: Step = Is("annotations.eck.k8s.elastic.co/managed", "false")
    .suspended("Paused", "an annotation pauses its controller");

const SPARK_RUNS: Test = Is("status.applicationState.state", "RUNNING");
const SPARK_SCALES_ITSELF: Test = Any(&[
    Is("spec.dynamicAllocation.enabled", "true"),
    Enables("spec.sparkConf", "dynamicAllocation.enabled"),
]);

pub(super) static RULES: &[Operator] = &[
    rule("postgresql.cnpg.io", "Cluster", "it is in its healthy phase, with every instance ready")
        .ignores(&["LastBackupSucceeded", "status.phase"])
        .heeds(&["ContinuousArchiving"])
        .steps(&[
            Is("annotations.cnpg.io/hibernation", "on").suspended("Hibernated", "it is hibernated"),
            Is("annotations.cnpg.io/reconciliationLoop", "disabled")
                .suspended("Paused", "an annotation pauses its controller"),
            Is("status.phase", "Waiting for user action")
                .suspended("WaitingForUser", "it waits for a switchover"),
            Is("status.phase", "Failing over").degraded("FailingOver", "its primary has failed"),
            Mentions("status.phase", "unrecoverable").failed("Unrecoverable", "it cannot recover by itself"),
            Mentions("status.phase", "cannot|Unable|invalid|Invalid")
                .degraded("ReconcileBlocked", "its operator cannot apply its spec"),
            IsOther("status.phase", "Cluster in healthy state")
                .progressing("ClusterIsNotReady", "it is not in its healthy phase"),
            Below("status.readyInstances", "spec.instances")
                .progressing("InstancesNotReady", "not every instance is ready"),
            Has("status.phase").ready("Healthy", "every instance is ready"),
        ]),
    rule("postgresql.cnpg.io", "Database Publication Subscription", "it is applied").steps(&[
        Is("status.applied", "true").ready("Applied", "it is applied"),
        Is("status.applied", "false").degraded("NotApplied", "it could not be applied"),
    ]),
    rule("postgresql.cnpg.io", "Pooler", "its instances are scheduled").steps(&[
        Below("status.instances", "spec.instances")
            .progressing("InstancesNotReady", "not every instance is there"),
        Has("status.instances").ready("Scheduled", "every instance is scheduled"),
    ]),
    rule("acid.zalan.do", "postgresql", "its cluster status").phases(&["status.PostgresClusterStatus"]),
    // It is `Ready` while an update waits its turn.
    rule("k8s.mariadb.com", "MariaDB", "it is Ready, with no update pending")
        .needs(&["Ready"])
        .heeds(&["Updated"]),
    // Their conditions are a history, in which every entry is true.
    rule("*.percona.com", "PerconaXtraDBCluster PerconaServerMongoDB", "its state")
        .ignores(&["initializing", "error", "paused"])
        .steps(&[Not(&Is("status.state", "ready")).progressing("NotReady", "its state is not ready")]),
    rule("kafka.strimzi.io", "KafkaNodePool", "its nodes are assigned").steps(&[Has("status.nodeIds")
        .ready("NodesAssigned", "its nodes are assigned; the Kafka resource shows their health")]),
    rule("kafka.strimzi.io", "KafkaRebalance", "it is done, or waits for approval")
        .ignores(&["ProposalReady"])
        .steps(&[
            Is("annotations.strimzi.io/rebalance-template", "true")
                .ready("Exists", "a template is never run"),
            All(&[
                Condition("ProposalReady", "True"),
                Not(&Is("annotations.strimzi.io/rebalance-auto-approval", "true")),
                Not(&Is("annotations.strimzi.io/rebalance", "approve")),
            ])
            .suspended("ProposalReady", "its proposal waits for approval"),
            Not(&Condition("Ready", "True")).progressing("Rebalancing", "the rebalance is not done"),
        ]),
    rule("kafka.strimzi.io", "*", "its Ready condition, and a connector's tasks")
        .needs(&["Ready"])
        .phases(&["status.connectorStatus.connector.state", "status.connectors.*.connector.state"])
        .steps(&[
            Is("status.connectorStatus.tasks.*.state", "FAILED")
                .degraded("TaskFailed", "one of its tasks has failed"),
            Is("status.connectors.*.tasks.*.state", "FAILED")
                .degraded("TaskFailed", "one of its tasks has failed"),
            IsOther("status.connectorStatus.tasks.*.state", "RUNNING")
                .progressing("TaskNotRunning", "one of its tasks does not run"),
        ]),
    rule("kafka.banzaicloud.io", "KafkaCluster", "it runs, with every broker's configuration in sync")
        .ignores(&["status.state"])
        .steps(&[
            IsOther("status.brokersState.*.configurationState", "ConfigInSync")
                .progressing("Updating", "a broker's configuration is behind"),
            IsOther("status.brokersState.*.perBrokerConfigurationState", "PerBrokerConfigInSync")
                .progressing("Updating", "a broker's configuration is behind"),
            Mentions("status.brokersState.*.gracefulActionState.cruiseControlState", "Required|Running")
                .progressing("Rebalancing", "a broker is being added or removed"),
            IsOther("status.cruiseControlTopicStatus", "CruiseControlTopicReady")
                .progressing("Updating", "Cruise Control is not ready"),
            Is("status.state", "ClusterRunning").ready("ClusterRunning", "the cluster runs"),
            Always.progressing("Reconciling", "the cluster does not run its spec yet"),
        ]),
    rule("platform.confluent.io", "Connector", "it runs, and no task has failed")
        .phases(&["status.connectorState"])
        .steps(&[Has("status.failedTasks").degraded("TaskFailed", "one of its tasks has failed")]),
    rule("rabbitmq.com", "RabbitmqCluster", "every replica is ready")
        .needs(&["AllReplicasReady", "ClusterAvailable"]),
    rule("elasticsearch.k8s.elastic.co", "Elasticsearch", "it is green, with every node available")
        .heeds(&["ElasticsearchIsReachable", "RunningDesiredVersion"])
        .steps(&[
            UNMANAGED,
            Below("status.availableNodes", "spec.nodeSets.*.count")
                .progressing("NodesNotReady", "not every node is available"),
            Lacks("status.health").progressing("Pending", "it reports no health yet"),
        ]),
    rule("*.k8s.elastic.co", "*", "its health, nodes and associations")
        .phases(&[
            "status.associationStatus",
            "status.elasticsearchAssociationStatus",
            "status.kibanaAssociationStatus",
        ])
        .steps(&[
            UNMANAGED,
            Below("status.availableNodes", "status.expectedNodes")
                .progressing("NodesNotReady", "not every node is available"),
        ]),
    rule("solr.apache.org", "SolrCloud", "every node is ready and up to date").steps(&[Below(
        "status.upToDateNodes",
        "spec.replicas",
    )
    .progressing("Updating", "not every node is up to date")]),
    rule("cassandra.rook.io", "Cluster", "every member of each rack is ready").steps(&[
        Below("status.racks.*.readyMembers", "status.racks.*.members")
            .progressing("MembersNotReady", "not every member is ready"),
        Below("status.racks.*.readyMembers", "spec.datacenter.racks.*.members")
            .progressing("MembersNotReady", "not every member is ready"),
        Has("status.racks").ready("MembersReady", "every member is ready"),
    ]),
    // Rook's health check sets the phase to `Ready` during a change, which only `Progressing` then shows.
    rule("ceph.rook.io", "*", "its phase, and Ceph's health").steps(&[Is(
        "status.ceph.health",
        "HEALTH_WARN|HEALTH_ERR",
    )
    .degraded("CephUnhealthy", "Ceph reports that it is not healthy")]),
    rule("snapshot.storage.k8s.io", "VolumeSnapshot VolumeSnapshotContent", "it is ready to use"),
    rule("minio.min.io", "Tenant", "it is initialized").phases(&["status.healthStatus"]).steps(&[
        Is("status.currentState", "Initialized").ready("Initialized", "it is initialized"),
        Mentions(
            "status.currentState",
            "not controlled|already exists|not set|Different versions|Not Allowed",
        )
        .degraded("ReconcileBlocked", "its operator cannot apply its spec"),
        Always.progressing("NotInitialized", "it is not initialized"),
    ]),
    rule("trident.netapp.io", "TridentBackendConfig", "it is bound").phases(&["status.lastOperationStatus"]),
    rule("astra.netapp.io", "ExecHook Schedule", "ready while it is enabled").passive().steps(&[Is(
        "spec.enabled",
        "false",
    )
    .suspended("Disabled", "`spec.enabled` is false")]),
    rule("cdi.kubevirt.io", "DataVolume", "its import has succeeded")
        .steps(&[Reason("Running", "Error").degraded("Error", "its importer fails")]),
    rule("flink.apache.org", "FlinkDeployment FlinkSessionJob", "its job runs the deployed spec").steps(&[
        Is("status.jobStatus.state", "FAILED").failed("JobFailed", "its job has failed"),
        Is("status.jobManagerDeploymentStatus", "ERROR")
            .degraded("JobManagerError", "its JobManager cannot start"),
        Is("status.reconciliationStatus.state", "ROLLING_BACK|ROLLED_BACK")
            .degraded("RolledBack", "its upgrade was rolled back"),
        Is("status.reconciliationStatus.success", "false")
            .degraded("ReconcileFailed", "its spec could not be applied"),
        Is("spec.job.state", "suspended").suspended("Suspended", "its job is suspended"),
        IsOther("status.reconciliationStatus.state", "DEPLOYED")
            .progressing("Upgrading", "its spec is being deployed"),
        Is("status.jobStatus.state", "FINISHED").ready("JobFinished", "its job has finished"),
        IsOther("status.jobManagerDeploymentStatus", "READY")
            .progressing("Deploying", "its JobManager is not ready"),
        IsOther("status.lifecycleState", "STABLE")
            .progressing("Deploying", "its spec has not proved stable yet"),
        Is("status.jobStatus.state", "RUNNING").ready("JobRunning", "its job runs"),
        All(&[Lacks("spec.job"), Has("status.jobManagerDeploymentStatus")])
            .ready("JobManagerReady", "its JobManager is ready"),
        Always.progressing("Deploying", "its job does not run yet"),
    ]),
    rule("sparkoperator.k8s.io", "SparkApplication", "it has completed, or runs with its executors").steps(
        &[
            Is("status.applicationState.state", "FAILED").failed("Failed", "the application has failed"),
            Is("status.applicationState.state", "SUBMISSION_FAILED|FAILING")
                .degraded("Failing", "its last attempt failed"),
            Is("status.applicationState.state", "COMPLETED")
                .ready("Completed", "the application has completed"),
            Is("status.executorState.*", "PENDING")
                .progressing("ExecutorsPending", "an executor has not started"),
            // With dynamic allocation, an idle application has no executor.
            All(&[SPARK_RUNS, SPARK_SCALES_ITSELF]).ready("Running", "its driver runs"),
            All(&[SPARK_RUNS, Fewer("status.executorState.*", "RUNNING", "spec.executor.instances")])
                .progressing("ExecutorsPending", "not every executor runs"),
            All(&[SPARK_RUNS, Is("status.executorState.*", "RUNNING")])
                .ready("Running", "its driver and executors run"),
            Always.progressing("Pending", "the application does not run yet"),
        ],
    ),
    rule("sparkoperator.k8s.io", "ScheduledSparkApplication", "it is scheduled").steps(&[
        Is("status.scheduleState", "Scheduled").ready("Scheduled", "it is scheduled"),
        Is("status.scheduleState", "FailedValidation").failed("FailedValidation", "its spec is invalid"),
    ]),
    rule("numaflow.numaproj.io", "*", "its phase and conditions; a pause is asked for in its lifecycle")
        .steps(&[
            Is("spec.lifecycle.desiredPhase", "Paused").suspended("Paused", "its desired phase is Paused"),
            Is("labels.numaplane.numaproj.io/progressive-result-state", "failed")
                .degraded("UpgradeFailed", "Numaplane has judged its upgrade failed"),
        ]),
    // The phase `Deployed` means only that the child has been applied.
    rule("numaplane.numaproj.io", "*Rollout", "its child is healthy, and no upgrade is under way")
        .needs(&["ChildResourcesHealthy"])
        .steps(&[
            Has("status.upgradeInProgress").progressing("Upgrading", "an upgrade is under way"),
            Condition("PausingPipelines", "True")
                .progressing("Upgrading", "it pauses pipelines for an upgrade"),
        ]),
];
