---
apiVersion: platform.example.com/v1alpha1
kind: XNetwork
metadata:
  name: prod
spec:
  crossplane:
    resourceRefs:
    - apiVersion: compute.gcp.upbound.io/v1beta1
      kind: Network
      name: prod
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
    crossplane.io/composite: prod
  name: prod
  ownerReferences:
  - apiVersion: platform.example.com/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XNetwork
    name: prod
    uid: b7fd41a1-f31a-5852-bae9-3906399187b5
spec:
  forProvider:
    autoCreateSubnetworks: false
---
apiVersion: render.crossplane.io/v1beta1
kind: Result
message: 'Successfully selected composition: network'
reason: SelectComposition
severity: Normal
