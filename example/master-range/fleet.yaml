# Another namespace, but the same network. It leaves a gap at 172.20.0.32/28.
apiVersion: container.gcp.m.upbound.io/v1beta1
kind: Cluster
metadata:
  name: billing
  namespace: finance
spec:
  forProvider:
    location: us-central1
    network: prod
    privateClusterConfig:
      enablePrivateNodes: true
      masterIpv4CidrBlock: 172.20.0.48/28
