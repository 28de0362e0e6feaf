{{- $kept := lookup "v1" "Secret" .Release.Namespace .Release.Name | dig "data" "password" "" | b64dec -}}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
data:
  password: {{ coalesce .Values.password $kept (randAlphaNum 24) | toString | b64enc | quote }}
