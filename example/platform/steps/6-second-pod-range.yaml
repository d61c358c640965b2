# Later, the claim asks for more nodes, and for a second pod range to hold them.
apiVersion: platform.example.com/v1alpha1
kind: XCluster
metadata:
  name: orders-x7k2p
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: shop
spec:
  claimRef: {apiVersion: platform.example.com/v1alpha1, kind: Cluster, namespace: shop, name: orders}
  network: prod
  region: europe-west1
  maxNodes: 300
  morePodRanges: [pods-2]
