---
apiVersion: platform.example.com/v1alpha1
kind: KubernetesCluster
metadata:
  name: orders
spec:
  crossplane:
    resourceRefs:
    - apiVersion: container.gcp.upbound.io/v1beta2
      kind: Cluster
      name: orders
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Cluster "cluster": pinned pods 10.64.0.0/18; set the zones europe-west1-b,
      europe-west1-c, europe-west1-d; moved the pod range "10.64.0.0/18" from spec.forProvider.clusterIpv4Cidr
      to spec.forProvider.ipAllocationPolicy.clusterIpv4CidrBlock, where GKE reads
      it; room for 64 nodes; needs no master range, as it has no private nodes (pools.master.publicClusters
      would give a new cluster one). The fleet of this render is empty, so every range
      looks free; if you gave -e a List, split it into one YAML document for each
      resource'
    reason: Allocated
    status: "True"
    type: RangesAllocated
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: There are no warnings
    reason: Accepted
    status: "True"
    type: SpecAccepted
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: cluster'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster
    gke.fn.crossplane.io/allocated: nodeLocations
  labels:
    crossplane.io/composite: orders
  name: orders
  ownerReferences:
  - apiVersion: platform.example.com/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: KubernetesCluster
    name: orders
    uid: 2a54c284-3ca9-5b13-8391-a0c10912e615
  resourceVersion: "1"
spec:
  forProvider:
    initialNodeCount: 1
    ipAllocationPolicy:
      clusterIpv4CidrBlock: 10.64.0.0/18
      stackType: IPV4
    location: europe-west1
    network: prod
    nodeLocations:
    - europe-west1-b
    - europe-west1-c
    - europe-west1-d
  managementPolicies:
  - Observe
  - Create
  - Delete
  - LateInitialize
---
apiVersion: render.crossplane.io/v1beta1
kind: Result
message: 'Successfully selected composition: pod-range'
reason: SelectComposition
severity: Normal
---
apiVersion: render.crossplane.io/v1beta1
kind: Result
message: 'Pipeline step "gke": Cluster "cluster": bound pods 10.64.0.0/18 (pinned)'
reason: Allocated
severity: Normal
