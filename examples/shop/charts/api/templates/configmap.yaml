apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  ENVIRONMENT: {{ .Values.rollproof.environment | quote }}
  DATABASE_HOST: {{ .Values.database | quote }}
