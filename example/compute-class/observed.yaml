# The status shows what was enabled with gcloud. The spec knows nothing of it.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: orders
  annotations:
    crossplane.io/composition-resource-name: cluster
    crossplane.io/external-create-succeeded: "2026-03-02T09:00:00Z"
  finalizers:
    - finalizer.managedresource.crossplane.io
spec:
  forProvider:
    location: europe-west1
    initialNodeCount: 1
    clusterAutoscaling:
      autoscalingProfile: OPTIMIZE_UTILIZATION
status:
  atProvider:
    location: europe-west1
    initialNodeCount: 1
    clusterAutoscaling:
      autoscalingProfile: OPTIMIZE_UTILIZATION
      defaultComputeClassEnabled: true
