# The clusters that exist already. On a control plane Crossplane supplies them.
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
# The same network, spelled as a path.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: search
spec:
  forProvider:
    location: europe-west1
    network: projects/example-project/global/networks/prod
    privateClusterConfig:
      enablePrivateNodes: true
      masterIpv4CidrBlock: 172.16.0.16/28
---
# Another network, so this range is still free in prod.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: sandbox
spec:
  forProvider:
    location: us-central1
    network: dev
    privateClusterConfig:
      enablePrivateNodes: true
      masterIpv4CidrBlock: 172.16.0.32/28
