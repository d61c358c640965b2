# Lets function-gke keep its ledger by watching. Apply this file, and set the
# Function's spec.runtimeConfigRef.name to function-gke-watch.
#
# If Crossplane isn't in the namespace crossplane-system, change the binding's.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-gke-watch
# A rule for a provider that isn't installed grants nothing until it is.
rules:
  - apiGroups:
      - container.gcp.upbound.io
      - container.gcp.m.upbound.io
      - container.gcp-beta.upbound.io
      - container.gcp-beta.m.upbound.io
    resources: [clusters, nodepools]
    verbs: [list, watch]
  - apiGroups: [compute.gcp.upbound.io, compute.gcp.m.upbound.io]
    resources: [globaladdresses, networkpeerings, networks, subnetworks]
    verbs: [list, watch]
  - apiGroups: [networkconnectivity.gcp.upbound.io, networkconnectivity.gcp.m.upbound.io]
    resources: [internalranges, spokes]
    verbs: [list, watch]
  - apiGroups: [redis.gcp.upbound.io, redis.gcp.m.upbound.io, filestore.gcp.upbound.io, filestore.gcp.m.upbound.io]
    resources: [instances]
    verbs: [list, watch]
  - apiGroups: [vpcaccess.gcp.upbound.io, vpcaccess.gcp.m.upbound.io]
    resources: [connectors]
    verbs: [list, watch]
  - apiGroups: [container.gcp.crossplane.io]
    resources: [clusters, gkeclusters, nodepools]
    verbs: [list, watch]
  - apiGroups: [compute.gcp.crossplane.io]
    resources: [globaladdresses, networks, subnetworks]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: function-gke-watch
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: function-gke-watch
subjects:
  - kind: ServiceAccount
    name: function-gke
    namespace: crossplane-system
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: function-gke-watch
spec:
  # Crossplane creates this account in its own namespace. It would otherwise name
  # it after the package's revision, and an upgrade would lose the binding.
  serviceAccountTemplate:
    metadata:
      name: function-gke
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
            - name: package-runtime
              # At each start, and whenever the watch fails, the function has to ask Crossplane for the fleet.
              # The message size and the memory limit allow for that up to 5,000 clusters.
              args: [--watch, --max-recv-message-size=256]
              resources:
                # This is enough to watch 3,000 clusters. Add 30Mi for each further 1,000.
                requests: {cpu: 50m, memory: 128Mi}
                limits: {memory: 1Gi}
