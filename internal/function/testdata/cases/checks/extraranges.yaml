# The pod ranges that a NodePool names or creates, and a cluster's additional ones.

- name: a pool names a range that the Subnetwork lacks
  desired:
    s: &subnet {kind: Subnetwork, name: s, for: &listed {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [&pods {rangeName: pods, ipCidrRange: 10.4.0.0/16}, {rangeName: spare, ipCidrRange: 10.5.0.0/16}]}}
    c: &cluster {name: c, for: &on-s {location: us-east1-b, network: vpc, subnetworkRef: {name: s}, initialNodeCount: 1, ipAllocationPolicy: &named {clusterSecondaryRangeName: pods}}}
    p: &misspelled {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: &spares {podRange: spares, enablePrivateNodes: false}}}
  refused: ['podRange is "spares"', 'has "pods", "spare"', "[extra-range-name]"]

- name: in initProvider, and in other composites' cluster and Subnetwork
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}}, init: {networkConfig: *spares}}}
  fleet: [*subnet, *cluster]
  refused: [spec.initProvider.networkConfig.podRange, "[extra-range-name]"]

- name: an additional range that the Subnetwork lacks
  desired: {s: *subnet, c: &additional {name: c, for: {<<: *on-s, ipAllocationPolicy: &more {<<: *named, additionalPodRangesConfig: {podRangeNames: [spare, spares]}}}}}
  refused: ['podRangeNames has "spares", but', "[extra-range-name]"]

- name: a running cluster only gets a warning
  desired: {s: *subnet, c: *additional}
  observed: {s: &running-subnet {<<: *subnet, state: Running, at: *listed}, c: &running-cluster {<<: *cluster, state: Running, at: {id: c}}}
  unchanged: [c]
  warns: ["[extra-range-name]"]
  reads: []

- name: so does a pool that may be an import
  desired: {p: {<<: *misspelled, metadata: &external {annotations: {crossplane.io/external-name: old}}}}
  fleet: [*subnet, *cluster]
  warns: [unless this is an import, "[extra-range-name]"]

- name: "valid: a listed name, a range that the pool or its sibling creates, and a pool on a subnet of its own"
  input: {checks: {ignore: [gke-adds-range]}}
  desired:
    s: *subnet
    c: *cluster
    listed: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {podRange: spare, enablePrivateNodes: false}}}
    creates: &creates {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podRange: spares, enablePrivateNodes: false}}}
    sibling: *misspelled
    apart: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {podRange: far, subnetwork: projects/p/regions/us-east1/subnetworks/second, enablePrivateNodes: false}}}
  unchanged: [listed, creates, sibling, apart]

- name: "valid: a range that another composite's pool creates"
  desired: {s: *subnet, c: *cluster, p: *misspelled}
  fleet: [*creates]
  unchanged: [p]

- name: "valid: a name that only the Subnetwork's status has"
  desired: {p: *misspelled}
  fleet: [{<<: *subnet, state: Running, at: {secondaryIpRange: [*pods, {rangeName: spares, ipCidrRange: 10.6.0.0/16}]}}, *cluster]
  unchanged: [p]

- name: "valid: a name that only the cluster's status has, for one of its pools"
  desired: {p: *misspelled}
  fleet: [*subnet, {<<: *running-cluster, at: {id: c, nodePool: [{name: old, networkConfig: {podRange: spares, podIpv4CidrBlock: 10.6.0.0/16}}]}}]
  unchanged: [p]

- name: "valid: a running cluster and pool whose own status has the name"
  desired: {s: *subnet, c: *additional, p: *misspelled}
  observed: {s: *running-subnet, c: {<<: *additional, state: Running, at: {ipAllocationPolicy: *more}}, p: {<<: *misspelled, state: Running, at: {networkConfig: *spares}}}
  unchanged: [c, p]

- name: "valid: a cluster with additional subnets or auto IPAM, an imported one, and an unmanaged subnet"
  desired:
    p: *misspelled
    q: {kind: NodePool, for: {clusterRef: {name: auto}, networkConfig: *spares}}
    r: {kind: NodePool, for: {clusterRef: {name: imported}, networkConfig: *spares}}
    u: {kind: NodePool, for: {clusterRef: {name: unmanaged}, networkConfig: *spares}}
    unmanaged: {name: unmanaged, for: {location: us-east1-b, network: vpc, subnetwork: terraform, ipAllocationPolicy: *more}}
  fleet:
  - *subnet
  - {name: c, for: {<<: *on-s, ipAllocationPolicy: {<<: *named, additionalIpRangesConfig: [{subnetwork: second, podIpv4RangeNames: [spares]}]}}}
  - {name: auto, for: {<<: *on-s, ipAllocationPolicy: {autoIpamConfig: {enabled: true}}}}
  - {name: imported, metadata: *external, for: *on-s}
  unchanged: [p, q, r, u, unmanaged]

- name: a pool on a Shared VPC creates a range
  desired:
    c: &shared {name: c, for: &in-host {project: team, location: us-east1-b, network: projects/host/global/networks/vpc, subnetwork: projects/host/regions/us-east1/subnetworks/nodes, initialNodeCount: 1, ipAllocationPolicy: *named}}
    p: *creates
  refused: [createPodRange, '"host"', "[shared-vpc-pool-range]"]

- name: in initProvider, and in a cluster whose project only its status has
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}}, init: {networkConfig: {createPodRange: true, enablePrivateNodes: false}}}}
  fleet: [{name: c, state: Running, at: *in-host}]
  refused: [spec.initProvider.networkConfig.createPodRange, "[shared-vpc-pool-range]"]

- name: there a pool that may be an import only gets a warning
  desired: {c: *shared, p: {<<: *creates, metadata: *external}}
  warns: [unless this is an import, "[shared-vpc-pool-range]"]

- name: auto IPAM on a Shared VPC
  desired: {c: &auto {for: {<<: *in-host, ipAllocationPolicy: &auto-ipam {<<: *named, autoIpamConfig: {enabled: true}}}}}
  refused: [autoIpamConfig.enabled, '"host"', "[shared-vpc-auto-ipam]"]

- name: switched on in a running cluster, it only warns
  desired: {c: *auto}
  observed: {c: {<<: *shared, state: Running, at: {id: c}}}
  unchanged: [c]
  warns: ["[shared-vpc-auto-ipam]"]

- name: "valid: a pool that names the host's range, auto IPAM that is off, and an unknown project"
  desired:
    c: *shared
    names: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: false, podRange: second, enablePrivateNodes: false}}}
    disabled: {for: {<<: *in-host, ipAllocationPolicy: {<<: *named, autoIpamConfig: {enabled: false}}}}
    unknown: {name: unknown, for: {location: us-east1-b, network: projects/host/global/networks/vpc, ipAllocationPolicy: {autoIpamConfig: {enabled: true}}}}
    unsure: {kind: NodePool, for: {clusterRef: {name: unknown}, networkConfig: {createPodRange: true, enablePrivateNodes: false}}}
  unchanged: [c, names, disabled, unknown, unsure]

- name: "valid: what GKE has taken on a Shared VPC"
  desired: {c: {<<: *auto, name: c}, p: *creates}
  observed: {c: {<<: *auto, name: c, state: Running, at: {ipAllocationPolicy: *auto-ipam}}, p: {<<: *creates, state: Running, at: {id: p}}}
  unchanged: [c, p]

- name: "valid: an additional range that the cluster's status shows before the Subnetwork's does"
  desired: {p: *misspelled}
  fleet: [*running-subnet, {<<: *running-cluster, at: {id: c, ipAllocationPolicy: *more}}]
  unchanged: [p]
