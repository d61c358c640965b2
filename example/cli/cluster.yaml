apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: checkout
spec:
  forProvider:
    location: us-central1
    network: prod
    initialNodeCount: 1
    privateClusterConfig:
      enablePrivateNodes: true
