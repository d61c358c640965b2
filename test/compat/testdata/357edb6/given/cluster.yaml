# It pins a range that managed.yaml holds.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata: {name: orders}
spec:
  forProvider:
    project: example
    location: us-east1
    network: prod
    privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.0/28}
