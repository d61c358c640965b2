# Created when the Composition still shuffled the zones itself.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: orders-blue
  annotations:
    crossplane.io/composition-resource-name: running
    crossplane.io/external-create-succeeded: "2026-03-02T09:00:00Z"
  finalizers:
    - finalizer.managedresource.crossplane.io
spec:
  forProvider:
    location: us-central1
    enableAutopilot: true
    nodeLocations: [us-central1-f, us-central1-a, us-central1-c]
status:
  atProvider:
    location: us-central1
    enableAutopilot: true
    nodeLocations: [us-central1-f, us-central1-a, us-central1-c]
