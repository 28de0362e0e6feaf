# For whoever needs to see which zones the shop runs in. A ClusterRole has no namespace, so its name has.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Namespace }}-{{ .Release.Name }}-node-reader
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list]
