Blocked:
  cluster:
    apiVersion: container.gcp.upbound.io/v1beta2
    kind: Cluster
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cluster
        crossplane.io/paused: "true"
        gke.fn.crossplane.io/state: Blocked
      creationTimestamp: "2026-01-01T00:00:00Z"
      name: orders
      ownerReferences:
      - apiVersion: example.org/v1
        controller: true
        kind: XCluster
        name: orders
        uid: orders-uid
      resourceVersion: "9"
    spec:
      forProvider:
        ipAllocationPolicy:
          clusterSecondaryRangeName: pods
          servicesSecondaryRangeName: services
        location: us-east1
        network: prod
        privateClusterConfig:
          enablePrivateNodes: true
          masterIpv4CidrBlock: 172.16.0.0/28
        project: example
  subnetwork:
    apiVersion: compute.gcp.upbound.io/v1beta2
    kind: Subnetwork
    metadata:
      annotations:
        crossplane.io/composition-resource-name: subnetwork
        crossplane.io/paused: "true"
        gke.fn.crossplane.io/state: Blocked
      creationTimestamp: "2026-01-01T00:00:00Z"
      name: orders
      ownerReferences:
      - apiVersion: example.org/v1
        controller: true
        kind: XCluster
        name: orders
        uid: orders-uid
      resourceVersion: "9"
    spec:
      forProvider:
        ipCidrRange: 10.0.0.0/22
        network: prod
        project: example
        region: us-east1
        secondaryIpRange:
        - ipCidrRange: 10.64.0.0/18
          rangeName: vms
Bound:
  cluster:
    apiVersion: container.gcp.upbound.io/v1beta2
    kind: Cluster
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cluster
        gke.fn.crossplane.io/allocated: nodeLocations,privateClusterConfig.masterIpv4CidrBlock
      creationTimestamp: "2026-01-01T00:00:00Z"
      name: orders
      ownerReferences:
      - apiVersion: example.org/v1
        controller: true
        kind: XCluster
        name: orders
        uid: orders-uid
      resourceVersion: "8"
    spec:
      forProvider:
        ipAllocationPolicy:
          clusterSecondaryRangeName: pods, [main]
        location: us-east1
        network: prod
        nodeLocations:
        - us-east1-b
        - us-east1-c
        - us-east1-d
        privateClusterConfig:
          enablePrivateNodes: true
          masterIpv4CidrBlock: 172.16.1.0/28
        project: example
  subnetwork:
    apiVersion: compute.gcp.upbound.io/v1beta2
    kind: Subnetwork
    metadata:
      annotations:
        crossplane.io/composition-resource-name: subnetwork
        gke.fn.crossplane.io/allocated: ipCidrRange,secondaryIpRange[pods%2C%20%5Bmain%5D].ipCidrRange,secondaryIpRange[pods].ipCidrRange,secondaryIpRange[services].ipCidrRange
      creationTimestamp: "2026-01-01T00:00:00Z"
      name: orders
      ownerReferences:
      - apiVersion: example.org/v1
        controller: true
        kind: XCluster
        name: orders
        uid: orders-uid
      resourceVersion: "8"
    spec:
      forProvider:
        ipCidrRange: 10.0.16.0/22
        network: prod
        project: example
        region: us-east1
        secondaryIpRange:
        - ipCidrRange: 10.68.0.0/18
          rangeName: pods, [main]
        - ipCidrRange: 10.68.64.0/20
          rangeName: pods
        - ipCidrRange: 10.9.0.0/22
          rangeName: services
Proposed:
  cluster:
    apiVersion: container.gcp.upbound.io/v1beta2
    kind: Cluster
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cluster
        crossplane.io/paused: "true"
        gke.fn.crossplane.io/allocated: nodeLocations,privateClusterConfig.masterIpv4CidrBlock
        gke.fn.crossplane.io/state: Proposed
      creationTimestamp: "2026-01-01T00:00:00Z"
      name: orders
      ownerReferences:
      - apiVersion: example.org/v1
        controller: true
        kind: XCluster
        name: orders
        uid: orders-uid
      resourceVersion: "7"
    spec:
      forProvider:
        ipAllocationPolicy:
          clusterSecondaryRangeName: pods, [main]
        location: us-east1
        network: prod
        nodeLocations:
        - us-east1-b
        - us-east1-c
        - us-east1-d
        privateClusterConfig:
          enablePrivateNodes: true
          masterIpv4CidrBlock: 172.16.1.0/28
        project: example
  subnetwork:
    apiVersion: compute.gcp.upbound.io/v1beta2
    kind: Subnetwork
    metadata:
      annotations:
        crossplane.io/composition-resource-name: subnetwork
        crossplane.io/paused: "true"
        gke.fn.crossplane.io/allocated: ipCidrRange,secondaryIpRange[pods%2C%20%5Bmain%5D].ipCidrRange,secondaryIpRange[pods].ipCidrRange,secondaryIpRange[services].ipCidrRange
        gke.fn.crossplane.io/state: Proposed
      creationTimestamp: "2026-01-01T00:00:00Z"
      name: orders
      ownerReferences:
      - apiVersion: example.org/v1
        controller: true
        kind: XCluster
        name: orders
        uid: orders-uid
      resourceVersion: "7"
    spec:
      forProvider:
        ipCidrRange: 10.0.16.0/22
        network: prod
        project: example
        region: us-east1
        secondaryIpRange:
        - ipCidrRange: 10.68.0.0/18
          rangeName: pods, [main]
        - ipCidrRange: 10.68.64.0/20
          rangeName: pods
        - ipCidrRange: 10.9.0.0/22
          rangeName: services
