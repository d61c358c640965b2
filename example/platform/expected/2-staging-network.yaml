---
apiVersion: platform.example.com/v1alpha1
kind: XNetwork
metadata:
  name: staging
spec:
  crossplane:
    resourceRefs:
    - apiVersion: compute.gcp.upbound.io/v1beta1
      kind: Network
      name: staging
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: network'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: compute.gcp.upbound.io/v1beta1
kind: Network
metadata:
  annotations:
    crossplane.io/composition-resource-name: network
  labels:
    crossplane.io/composite: staging
  name: staging
  ownerReferences:
  - apiVersion: platform.example.com/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XNetwork
    name: staging
    uid: 579fcc22-e27f-5408-83cc-b3b180bcb3e3
spec:
  forProvider:
    autoCreateSubnetworks: false
---
apiVersion: render.crossplane.io/v1beta1
kind: Result
message: 'Successfully selected composition: network'
reason: SelectComposition
severity: Normal
