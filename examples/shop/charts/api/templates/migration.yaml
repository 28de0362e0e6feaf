apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-migrate
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: {{ .Values.migration.image | quote }}
          env:
            - name: DATABASE_HOST
              value: {{ .Values.database | quote }}
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {name: {{ .Values.database }}, key: password}
