# A copy of billing, master range and all.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: billing-eu
spec:
  forProvider:
    location: europe-west1
    network: prod
    initialNodeCount: 1
    privateClusterConfig:
      enablePrivateNodes: true
      masterIpv4CidrBlock: 172.16.0.0/28
