# With gcloud.json, these give a report with every field, use, state and type of finding.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata: {name: billing}
spec:
  forProvider:
    project: example
    location: us-east1
    network: prod
    subnetwork: us
    enableAutopilot: true
    enableShieldedNodes: true
    ipAllocationPolicy: {clusterSecondaryRangeName: pods, servicesIpv4CidrBlock: 10.8.0.0/22}
    privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.0/28}
status:
  atProvider:
    ipAllocationPolicy: {clusterSecondaryRangeName: pods, clusterIpv4CidrBlock: 10.64.0.0/18}
    tpuIpv4CidrBlock: 10.9.0.0/20
---
apiVersion: container.gcp.m.upbound.io/v1beta1
kind: Cluster
metadata:
  name: search
  namespace: team
  creationTimestamp: "2020-01-01T00:00:00Z"
  annotations: {gke.fn.crossplane.io/state: Proposed, crossplane.io/paused: "true"}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
  forProvider:
    location: us-east1
    network: prod
    privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.0/28}
---
apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata:
  name: refused
  annotations: {gke.fn.crossplane.io/state: Blocked, crossplane.io/paused: "true"}
spec:
  forProvider: {project: example, region: us-east1, network: prod, ipCidrRange: 10.0.0.0/22}
---
apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata: {name: misspelt}
spec:
  forProvider: {project: example, region: us-east1, network: prod, ipCidrRange: nonsense}
---
apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata: {name: leaving, deletionTimestamp: "2020-01-01T00:00:00Z"}
spec:
  forProvider: {project: example, region: us-east1, network: prod, ipCidrRange: 10.0.0.0/24}
---
apiVersion: compute.gcp.upbound.io/v1beta1
kind: GlobalAddress
metadata: {name: peering}
spec:
  forProvider: {project: example, network: prod, address: 10.200.0.0, prefixLength: 20}
