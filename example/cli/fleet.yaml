# Two clusters that exist already.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: billing
spec:
  forProvider:
    location: us-central1
    network: prod
    privateClusterConfig:
      enablePrivateNodes: true
      masterIpv4CidrBlock: 172.16.0.0/28
---
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: search
spec:
  forProvider:
    location: europe-west1
    network: prod
    privateClusterConfig:
      enablePrivateNodes: true
      masterIpv4CidrBlock: 172.16.0.16/28
