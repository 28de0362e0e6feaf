const labels = { app: "web" };
const template = {
  metadata: { labels },
  spec: { containers: [{ name: "web", image: "registry.example/web:2.O" }] },
};

/** @type {(kind: string, name: string) => object[]} */
const ownedBy = (kind, name) => [{ apiVersion: "apps/v1", kind, name, uid: name, controller: true }];

/** @param {string} name */
const metadata = (name) => ({ name, namespace: "shop", uid: name, labels, generation: 1 });

const revision = { "deployment.kubernetes.io/revision": "1" };
const waiting = { reason: "ImagePullBackOff", message: 'Back-off pulling image "registry.example/web:2.O"' };

const items = [
  {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { ...metadata("web"), annotations: revision },
    spec: { replicas: 1, selector: { matchLabels: labels }, template },
    status: { observedGeneration: 1, replicas: 1, updatedReplicas: 1, unavailableReplicas: 1 },
  },
  {
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: {
      ...metadata("web-6f7c"),
      annotations: revision,
      ownerReferences: ownedBy("Deployment", "web"),
    },
    spec: { replicas: 1, selector: { matchLabels: labels }, template },
    status: { observedGeneration: 1, replicas: 1, fullyLabeledReplicas: 1 },
  },
  {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { ...metadata("web-6f7c-x2k9p"), ownerReferences: ownedBy("ReplicaSet", "web-6f7c") },
    spec: { ...template.spec, nodeName: "node-1" },
    status: {
      phase: "Pending",
      containerStatuses: [{ name: "web", ready: false, restartCount: 0, state: { waiting } }],
    },
  },
  { apiVersion: "v1", kind: "ConfigMap", metadata: metadata("settings") },
];

export const CLUSTER = JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 2);

export const SPEC = `apiVersion: rollproof/v1
kind: Installation
metadata:
  name: shop-prod
spec:
  namespace: shop
  releases:
    - name: db
      chart: oci://registry.example/charts/db
      version: 3.1.0
      values:
        storage: 5Gi
    - name: web
      chart: oci://registry.example/charts/web
      version: 1.4.0
      needs: [db]
      values:
        replicas: 2
      set: ["image.tag=1.10"]
`;
