# Inputs.
input:
  apiVersion: gke.fn.crossplane.io/v1beta1
  kind: Input
  statusField: status.gke
  pools: &pools
    nodes: {cidrs: [10.0.0.0/16]}
    pods: {cidrs: [10.64.0.0/10]}
    services: {cidrs: [10.8.0.0/14]}
lowestReserved:
  apiVersion: gke.fn.crossplane.io/v1beta1
  kind: Input
  pools: *pools
  reserved: [172.16.0.0/24, 10.0.0.0/20, 10.64.0.0/14, 10.8.0.0/16]
otherPools:
  apiVersion: gke.fn.crossplane.io/v1beta1
  kind: Input
  pools:
    master: {cidrs: [192.168.0.0/24]}
    nodes: {cidrs: [10.1.0.0/16], size: 24}
    pods: {cidrs: [10.32.0.0/11], size: 17}
    services: {cidrs: [10.12.0.0/14], size: 21}
fullPools:
  apiVersion: gke.fn.crossplane.io/v1beta1
  kind: Input
  pools:
    master: {cidrs: [172.16.0.0/28]}
  reserved: [172.16.0.0/28]

# Desired resources.
automatic:
  cluster:
    apiVersion: container.gcp.upbound.io/v1beta2
    kind: Cluster
    spec:
      forProvider:
        project: example
        location: us-east1
        network: prod
        ipAllocationPolicy: {clusterSecondaryRangeName: "pods, [main]"}
        privateClusterConfig: {enablePrivateNodes: true}
  subnetwork:
    apiVersion: compute.gcp.upbound.io/v1beta2
    kind: Subnetwork
    spec:
      forProvider:
        project: example
        region: us-east1
        network: prod
        secondaryIpRange:
          - {rangeName: "pods, [main]"}
          - {rangeName: pods, ipCidrRange: /20}
          - {rangeName: services}
pinned:
  cluster:
    apiVersion: container.gcp.upbound.io/v1beta2
    kind: Cluster
    spec:
      forProvider:
        project: example
        location: us-east1
        network: prod
        ipAllocationPolicy: {clusterSecondaryRangeName: pods, servicesSecondaryRangeName: services}
        privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.0/28}
  subnetwork:
    apiVersion: compute.gcp.upbound.io/v1beta2
    kind: Subnetwork
    spec:
      forProvider:
        project: example
        region: us-east1
        network: prod
        ipCidrRange: 10.0.0.0/22
        secondaryIpRange: [{rangeName: vms, ipCidrRange: 10.64.0.0/18}]
public:
  cluster:
    apiVersion: container.gcp.upbound.io/v1beta2
    kind: Cluster
    spec:
      forProvider:
        location: us-east1-b
        ipAllocationPolicy: {clusterSecondaryRangeName: pods, servicesSecondaryRangeName: services}
invalid:
  cluster:
    apiVersion: container.gcp.upbound.io/v1beta2
    kind: Cluster
    spec:
      forProvider:
        location: us-east1-b
        privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: nonsense}
