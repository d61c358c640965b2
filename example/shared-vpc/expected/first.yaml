---
apiVersion: platform.example.com/v1alpha1
kind: KubernetesCluster
metadata:
  name: orders
spec:
  crossplane:
    resourceRefs:
    - apiVersion: compute.gcp.upbound.io/v1beta2
      kind: Subnetwork
      name: orders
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
    message: 'Cluster "cluster": proposed master 172.16.0.16/28, and paused until
      that is confirmed. Subnetwork "subnetwork": proposed nodes 10.0.20.0/22, pods
      10.64.64.0/18, services 10.8.4.0/22, and paused until that is confirmed'
    reason: Proposed
    status: "False"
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
    message: 'Unready resources: cluster, subnetwork'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster
    crossplane.io/paused: "true"
    gke.fn.crossplane.io/allocated: nodeLocations,privateClusterConfig.masterIpv4CidrBlock
    gke.fn.crossplane.io/state: Proposed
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
      clusterSecondaryRangeName: pods
      servicesSecondaryRangeName: services
    location: europe-west1
    network: projects/example-host/global/networks/shared
    nodeLocations:
    - europe-west1-b
    - europe-west1-c
    - europe-west1-d
    privateClusterConfig:
      enablePrivateNodes: true
      masterIpv4CidrBlock: 172.16.0.16/28
    project: example-orders
    subnetworkSelector:
      matchControllerRef: true
  managementPolicies:
  - Observe
  - Create
  - Delete
  - LateInitialize
---
apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnetwork
    crossplane.io/paused: "true"
    gke.fn.crossplane.io/allocated: ipCidrRange,secondaryIpRange[pods].ipCidrRange,secondaryIpRange[services].ipCidrRange
    gke.fn.crossplane.io/state: Proposed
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
    ipCidrRange: 10.0.20.0/22
    network: projects/example-host/global/networks/shared
    privateIpGoogleAccess: true
    project: example-host
    region: europe-west1
    secondaryIpRange:
    - ipCidrRange: 10.64.64.0/18
      rangeName: pods
    - ipCidrRange: 10.8.4.0/22
      rangeName: services
  managementPolicies:
  - Observe
  - Create
  - Delete
  - LateInitialize
---
apiVersion: render.crossplane.io/v1beta1
kind: Result
message: 'Successfully selected composition: shared-vpc'
reason: SelectComposition
severity: Normal
---
apiVersion: render.crossplane.io/v1beta1
kind: Result
message: 'Pipeline step "gke": Cluster "cluster": proposed master 172.16.0.16/28'
reason: Proposed
severity: Normal
---
apiVersion: render.crossplane.io/v1beta1
kind: Result
message: 'Pipeline step "gke": Cluster "cluster": set spec.forProvider.nodeLocations
  to europe-west1-b, europe-west1-c, europe-west1-d'
reason: Patched
severity: Normal
---
apiVersion: render.crossplane.io/v1beta1
kind: Result
message: 'Pipeline step "gke": Subnetwork "subnetwork": proposed nodes 10.0.20.0/22,
  pods 10.64.64.0/18, services 10.8.4.0/22'
reason: Proposed
severity: Normal
