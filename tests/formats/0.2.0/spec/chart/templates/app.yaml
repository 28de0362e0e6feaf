apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data: {GREETING: {{ .Values.greeting | quote }}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ .Release.Name }}}
spec:
  replicas: 1
  selector:
    matchLabels: {app: {{ .Values.selector | default .Release.Name }}}
  template:
    metadata:
      labels: {app: {{ .Values.selector | default .Release.Name }}}
    spec:
      containers:
        - name: app
          image: "registry.example/app:{{ .Values.tag }}"
          args: ["cannot log in with {{ .Values.password }}"]
          envFrom: [{configMapRef: {name: {{ .Release.Name }}}}]
          ports: [{name: http, containerPort: 8080}]
{{- if .Values.extras }}
---
apiVersion: v1
kind: Service
metadata: {name: {{ .Release.Name }}}
spec:
  selector: {app: {{ .Release.Name }}}
  ports: [{port: 80, targetPort: http}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: cleanup}
spec:
  schedule: "@daily"
  suspend: true
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: cleanup, image: "registry.example/cleanup:1.0"}]
---
apiVersion: outlet.example.com/v1
kind: Pool
metadata: {name: workers}
spec:
  template:
    spec:
      containers: [{name: worker, image: "registry.example/worker:1.0"}]
status:
  conditions: [{type: Ready, status: "True"}]
{{- end }}
{{- if .Values.migrate }}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  ttlSecondsAfterFinished: 20
  template:
    spec:
      restartPolicy: Never
      containers: [{name: migrate, image: "registry.example/migrate:1.0"}]
{{- end }}
