formatVersion: 1
networks:
- findings:
  - holder:
      apiVersion: container.gcp.upbound.io/v1beta2
      kind: Cluster
      location: us-east1
      name: billing
      project: example
      sources:
      - crossplane
    message: Autopilot manages spec.forProvider.enableShieldedNodes; left in place,
      as the cluster exists that way
    type: RuleViolation
  - holder:
      apiVersion: compute.gcp.upbound.io/v1beta2
      kind: Subnetwork
      location: us-east1
      name: misspelt
      project: example
      sources:
      - crossplane
    message: ipCidrRange is "nonsense", which is no CIDR, so it isn't checked
    type: UnreadableRange
  - holder:
      apiVersion: compute.gcp.upbound.io/v1beta2
      kind: Subnetwork
      location: us-east1
      name: refused
      project: example
      sources:
      - crossplane
    message: it was refused, and holds nothing; the RangesAllocated condition of its
      composite says why
    type: Blocked
  - holder:
      apiVersion: compute.gcp.upbound.io/v1beta1
      kind: GlobalAddress
      name: peering
      project: example
      sources:
      - crossplane
    message: its reserved range 10.200.0.0/20 overlaps the input's reserved list;
      make sure that nothing else uses it
    type: InReservedRange
  id: example/prod
  name: prod
  pools:
  - addresses: 983040
    cidrs:
    - 172.16.0.0/16
    - 172.18.0.0/15
    - 172.20.0.0/14
    - 172.24.0.0/13
    clustersThatFit: 61439
    name: master
    size: 28
    usedAddresses: 16
  - addresses: 4194304
    cidrs:
    - 10.64.0.0/10
    clustersThatFit: 254
    name: pods
    region: us-east1
    size: 18
    usedAddresses: 32768
  project: example
  ranges:
  - cidr: 10.0.0.0/22
    holder:
      kind: Subnetwork
      location: us-east1
      name: us
      project: example
      sources:
      - gcloud
    inCrossplane: false
    sharedWith: []
    state: Bound
    use: nodes
  - cidr: 10.0.0.0/24
    holder:
      apiVersion: compute.gcp.upbound.io/v1beta2
      deleting: true
      kind: Subnetwork
      location: us-east1
      name: leaving
      project: example
      sources:
      - crossplane
    inCrossplane: true
    sharedWith: []
    state: Bound
    use: nodes
  - cidr: 10.8.0.0/22
    holder:
      apiVersion: container.gcp.upbound.io/v1beta2
      kind: Cluster
      location: us-east1
      name: billing
      project: example
      sources:
      - crossplane
    inCrossplane: true
    sharedWith: []
    state: Bound
    use: services
  - cidr: 10.9.0.0/20
    holder:
      apiVersion: container.gcp.upbound.io/v1beta2
      kind: Cluster
      location: us-east1
      name: billing
      project: example
      sources:
      - crossplane
    inCrossplane: true
    sharedWith: []
    state: Bound
    use: tpu
  - cidr: 10.64.0.0/18
    holder:
      kind: Subnetwork
      location: us-east1
      name: us
      project: example
      sources:
      - gcloud
    inCrossplane: false
    rangeName: pods
    sharedWith:
    - apiVersion: container.gcp.upbound.io/v1beta2
      kind: Cluster
      location: us-east1
      name: billing
      project: example
      sources:
      - crossplane
    state: Bound
    use: pods
  - cidr: 10.65.0.0/18
    holder:
      kind: Subnetwork
      location: us-east1
      name: us
      project: example
      sources:
      - gcloud
    inCrossplane: false
    rangeName: spare
    sharedWith: []
    state: Bound
    use: secondary
  - cidr: 10.200.0.0/20
    holder:
      apiVersion: compute.gcp.upbound.io/v1beta1
      kind: GlobalAddress
      name: peering
      project: example
      sources:
      - crossplane
    inCrossplane: true
    sharedWith: []
    state: Bound
    use: reserved
  - cidr: 172.16.0.0/28
    holder:
      apiVersion: container.gcp.upbound.io/v1beta2
      kind: Cluster
      location: us-east1
      name: billing
      project: example
      sources:
      - crossplane
    inCrossplane: true
    sharedWith: []
    state: Bound
    use: master
- findings:
  - holder:
      apiVersion: container.gcp.m.upbound.io/v1beta1
      kind: Cluster
      location: us-east1
      name: search
      namespace: team
      sources:
      - crossplane
    message: it was created at 2020-01-01T00:00:00Z and is still paused; see the RangesAllocated
      condition of its composite, or delete it if it is abandoned
    type: StuckProposal
  id: prod@gcp.m.upbound.io/default
  name: prod
  pools:
  - addresses: 983040
    cidrs:
    - 172.16.0.0/16
    - 172.18.0.0/15
    - 172.20.0.0/14
    - 172.24.0.0/13
    clustersThatFit: 61439
    name: master
    size: 28
    usedAddresses: 16
  - addresses: 4194304
    cidrs:
    - 10.64.0.0/10
    clustersThatFit: 254
    name: pods
    region: us-east1
    size: 18
    usedAddresses: 32768
  providerConfig: gcp.m.upbound.io/default
  ranges:
  - cidr: 172.16.0.0/28
    holder:
      apiVersion: container.gcp.m.upbound.io/v1beta1
      kind: Cluster
      location: us-east1
      name: search
      namespace: team
      sources:
      - crossplane
    inCrossplane: true
    sharedWith: []
    state: Proposed
    use: master
overlaps:
- certain: true
  ranges:
  - cidr: 10.0.0.0/22
    holder:
      kind: Subnetwork
      location: us-east1
      name: us
      project: example
      sources:
      - gcloud
    network: example/prod
    state: Bound
    use: nodes
  - cidr: 10.0.0.0/24
    holder:
      apiVersion: compute.gcp.upbound.io/v1beta2
      deleting: true
      kind: Subnetwork
      location: us-east1
      name: leaving
      project: example
      sources:
      - crossplane
    network: example/prod
    state: Bound
    use: nodes
- certain: false
  ranges:
  - cidr: 172.16.0.0/28
    holder:
      apiVersion: container.gcp.upbound.io/v1beta2
      kind: Cluster
      location: us-east1
      name: billing
      project: example
      sources:
      - crossplane
    network: example/prod
    state: Bound
    use: master
  - cidr: 172.16.0.0/28
    holder:
      apiVersion: container.gcp.m.upbound.io/v1beta1
      kind: Cluster
      location: us-east1
      name: search
      namespace: team
      sources:
      - crossplane
    network: prod@gcp.m.upbound.io/default
    state: Proposed
    use: master
summary:
  clusters: 2
  findings: 5
  networks: 2
  overlaps: 1
  possibleOverlaps: 1
  ranges: 9
