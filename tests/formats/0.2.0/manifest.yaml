apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: outlet}
spec:
  signerName: outlet.example.com/signer
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHUU1FUUNBUUF3RVRFUE1BMEdBMVVFQXd3R2IzVjBiR1YwTUNvd0JRWURLMlZ3QXlFQStUdjFBUTZFMk5xTQpnS0daZVhOck5QZW9ibXlzbU9TT0l0VWtnZmFsMDVHZ0FEQUZCZ01yWlhBRFFRQ1U4S2xsOTU5Tjg4MTZIMVJyCk0zSUxIR2RLRS90YkVTUk1vR25CL09FWHFycXppYlYrSzc2NkxlMzdsM0dQUTcrYWNleFJERVlRS2VzOTFmalcKZlpJRgotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: outlet}
spec: {attacher: outlet.example.com, nodeName: absent, source: {persistentVolumeName: outlet}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: outlet}
webhooks:
  - name: open.outlet.example.com
    failurePolicy: Ignore
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {service: {namespace: outlet, name: absent, port: 8443}}
---
apiVersion: batch/v1
kind: Job
metadata: {generateName: report-}
spec:
  template:
    metadata: {labels: {app: report}}
    spec:
      restartPolicy: Never
      containers: [{name: report, image: "registry.example/report:1.0"}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: report}
spec: {minAvailable: 1, selector: {matchLabels: {app: report}}}
---
apiVersion: v1
kind: Pod
metadata: {name: scratch}
spec:
  containers: [{name: app, image: "registry.example/app:1.0"}]
  volumes:
    - name: data
      ephemeral:
        volumeClaimTemplate:
          spec: {accessModes: [ReadWriteOnce], storageClassName: absent, resources: {requests: {storage: 1Gi}}}
