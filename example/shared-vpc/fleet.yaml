# Another team's subnet and cluster, in the same host network.
apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata:
  name: billing
spec:
  forProvider:
    project: example-host
    network: projects/example-host/global/networks/shared
    region: us-central1
    ipCidrRange: 10.0.16.0/22
    secondaryIpRange:
      - rangeName: pods
        ipCidrRange: 10.64.0.0/18
      - rangeName: services
        ipCidrRange: 10.8.0.0/22
---
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: billing
spec:
  forProvider:
    project: example-billing
    location: us-central1
    network: projects/example-host/global/networks/shared
    subnetwork: projects/example-host/regions/us-central1/subnetworks/billing
    ipAllocationPolicy:
      clusterSecondaryRangeName: pods
      servicesSecondaryRangeName: services
    privateClusterConfig:
      enablePrivateNodes: true
      masterIpv4CidrBlock: 172.16.0.0/28
