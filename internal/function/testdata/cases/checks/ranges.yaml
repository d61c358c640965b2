# The names and sizes of a cluster's ranges.

- name: names that the composite's Subnetwork lacks
  desired:
    s: &subnet {kind: Subnetwork, name: s, for: &listed {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/21}, {rangeName: vips, ipCidrRange: 10.8.0.0/22}]}}
    c: &misspelled {for: {<<: &on-s {location: us-east1-b, network: vpc, subnetworkRef: {name: s}}, ipAllocationPolicy: {clusterSecondaryRangeName: wrk, servicesSecondaryRangeName: vip}}}
  refused: ['"wrk"', '"vip"', 'has "vips", "work"', "[range-name]"]

- name: names that another composite's Subnetwork lacks
  desired: {c: *misspelled}
  fleet: [*subnet]
  refused: ["[range-name]"]

- name: a name in initProvider, on a subnet that is named in GCP's way
  desired: {c: {for: {location: us-east1-b, network: vpc, subnetwork: s}, init: {ipAllocationPolicy: {clusterSecondaryRangeName: wrk}}}}
  fleet: [*subnet]
  refused: [spec.initProvider.ipAllocationPolicy.clusterSecondaryRangeName, "[range-name]"]

- name: "valid: a name that only the status has, an unmanaged subnet, an import yet to be read, and a reference to nothing"
  desired:
    status: {for: {<<: *on-s, ipAllocationPolicy: &work {clusterSecondaryRangeName: work}}}
    unmanaged: {for: {location: us-east1-b, network: vpc, subnetwork: terraform, ipAllocationPolicy: *work}}
    observed: {for: {<<: *on-s, subnetworkRef: {name: observed}, ipAllocationPolicy: *work}}
    adopted: {for: {<<: *on-s, subnetworkRef: {name: adopted}, ipAllocationPolicy: *work}}
    nowhere: {for: {<<: *on-s, subnetworkRef: {name: later}, ipAllocationPolicy: *work}}
  fleet:
  - {kind: Subnetwork, name: s, for: &bare {region: us-east1, network: vpc}, at: {secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/21}]}}
  - {kind: Subnetwork, name: observed, spec: {managementPolicies: [Observe]}, for: *bare}
  - {kind: Subnetwork, name: adopted, metadata: {annotations: {crossplane.io/external-name: old}}, for: *bare}
  unchanged: [status, unmanaged, observed, adopted, nowhere]

- name: a running cluster is not checked against another composite's Subnetwork
  desired: {c: *misspelled}
  observed: {c: {<<: *misspelled, state: Running}}
  fleet: [*subnet]
  reads: []

- name: one name for pods and services
  desired: {c: {for: {ipAllocationPolicy: {clusterSecondaryRangeName: all, servicesSecondaryRangeName: all}}}}
  refused: ['both "all"', "[one-range-for-both]"]

- name: "valid: two clusters share the pod and services ranges that users made"
  desired: {c: &sharing {for: {<<: &on-sub {location: us-east1-b, network: vpc, subnetwork: sub}, ipAllocationPolicy: &pair {clusterSecondaryRangeName: work, servicesSecondaryRangeName: vips}}}}
  fleet: [{<<: *sharing, state: Running}]
  unchanged: [c]

- name: a services range that GKE made for another cluster
  desired: {c: &gkes-services {for: {<<: *on-sub, ipAllocationPolicy: {servicesSecondaryRangeName: gke-one-services-0123abcd}}}}
  fleet: [{name: one, state: Running, for: *on-sub, at: {ipAllocationPolicy: {servicesSecondaryRangeName: gke-one-services-0123abcd}}}]
  refused: ['"one" uses the range', GKE made, "[shared-range]"]

- name: a pod range that GKE made for another cluster
  desired: {c: {for: {<<: *on-sub, ipAllocationPolicy: &gkes-pods {clusterSecondaryRangeName: gke-one-pods-0123abcd}}}}
  fleet: [{name: one, state: Running, for: *on-sub, at: {ipAllocationPolicy: *gkes-pods}}]
  refused: ["[shared-range]"]

- name: another cluster's additional pod range
  desired: {c: *sharing}
  fleet: [{state: Running, for: {<<: *on-sub, ipAllocationPolicy: &more {clusterSecondaryRangeName: own, additionalPodRangesConfig: {podRangeNames: [work]}}}}]
  input: {pools: {master: {publicClusters: true}}}
  refused: [an additional pod range, "[shared-range]"]

- name: another cluster's pod range as an additional one
  desired: {c: {for: {<<: *on-sub, ipAllocationPolicy: *more}}}
  fleet: [{<<: *sharing, state: Running}]
  refused: [an additional pod range, "[shared-range]"]

- name: a shared services range under VPC-scope Cloud DNS
  desired: {c: {for: {<<: *on-sub, ipAllocationPolicy: *pair, dnsConfig: {clusterDnsScope: VPC_SCOPE}}}}
  fleet: [{<<: *sharing, state: Running}]
  refused: [Cloud DNS, "[shared-range]"]

- name: "valid: such a name on another subnet, or with no other user"
  desired: {c: *gkes-services}
  fleet: [{state: Running, for: {<<: *on-sub, subnetwork: other, ipAllocationPolicy: {servicesSecondaryRangeName: gke-one-services-0123abcd}}}]
  unchanged: [c]

- name: the first nodes overflow the pod range, though their pool is removed afterwards
  desired:
    s: *subnet
    c: {for: {<<: *on-s, location: us-east1, initialNodeCount: 3, removeDefaultNodePool: true, ipAllocationPolicy: *work}}
  refused: [2304 pod addresses, 10.64.0.0/21 has 2048, "[first-nodes-fit]"]

- name: the first nodes overflow another composite's subnet
  desired: {c: {for: {<<: *on-s, initialNodeCount: 13, ipAllocationPolicy: *work}}}
  fleet: [&small {kind: Subnetwork, name: s, for: {<<: *bare, ipCidrRange: 10.0.0.0/28, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/16}]}}]
  refused: [13 nodes, 10.0.0.0/28 has room for, "[first-nodes-fit]"]

- name: the control plane's endpoint takes an address of the subnet
  input: {pools: {master: {disabled: true}}}
  desired: {c: {for: {<<: *on-s, initialNodeCount: 12, ipAllocationPolicy: *work}}}
  fleet: [*small]
  refused: [room for 11, "[first-nodes-fit]"]

- name: "valid: the nodes fill the subnet, as the endpoint has a range of its own"
  desired: {c: {master: auto, for: {<<: *on-s, initialNodeCount: 12, ipAllocationPolicy: *work}}}
  fleet: [*small]
  state: {c: Proposed}

- name: the NodePools together overflow the pod range
  desired:
    s: *subnet
    c: &four {name: c, for: {<<: *on-s, initialNodeCount: 4, ipAllocationPolicy: *work}}
    p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 3}}
    q: {kind: NodePool, for: {clusterRef: {name: c}, autoscaling: {minNodeCount: 2, maxNodeCount: 9}}}
  warns: [2304 pod addresses, "[pool-nodes-fit]"]

- name: "valid: an exact fit, a high maximum, and a pool with a range of its own"
  input: {checks: {ignore: [no-node-count, autoscaler-room]}}
  desired:
    s: {kind: Subnetwork, name: s, for: {<<: *listed, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/21}, {rangeName: own, ipCidrRange: 10.65.0.0/16}]}}
    c: *four
    p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 4, networkConfig: {enablePrivateNodes: false}}}
    burst: {kind: NodePool, for: {clusterRef: {name: c}, autoscaling: {minNodeCount: 0, maxNodeCount: 1000}}}
    own: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 40, networkConfig: {podRange: own, enablePrivateNodes: false}}}
  unchanged: [c, p, burst, own]

- name: "valid: a pool with fewer pods on each node"
  desired: {s: *subnet, c: *four, p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 32, maxPodsPerNode: 16}}}
  unchanged: [c, p]

- name: "valid: additional pod ranges or subnets, halved blocks, and Autopilot"
  desired:
    ranges: {for: {<<: *on-s, initialNodeCount: 16, ipAllocationPolicy: {<<: *work, additionalPodRangesConfig: {podRangeNames: [vips]}}}}
    subnets: {for: {<<: *on-s, initialNodeCount: 16, ipAllocationPolicy: {<<: *work, additionalIpRangesConfig: [{subnetwork: more}]}}}
    halved: {for: {<<: *on-s, initialNodeCount: 16, ipAllocationPolicy: {<<: *work, podCidrOverprovisionConfig: {disabled: true}}}}
    autopilot: {for: {<<: *on-s, location: us-east1, enableAutopilot: true, initialNodeCount: 16, ipAllocationPolicy: *work}}
  fleet: [*subnet]
  unchanged: [ranges, subnets, halved]

- name: a pinned pod range that is too small for GKE to make
  desired: {c: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/22}}}}
  refused: [10.64.0.0/22, "[pod-range-size]"]

- name: a bare size that is too small
  desired: {c: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: /23}}}}
  refused: ["is /23", "[pod-range-size]"]

- name: a pool's size that is too small
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 22}}}
  desired: {c: {for: {ipAllocationPolicy: {}}}}
  refused: [would be a /22 from pools.pods, "[pod-range-size]"]

- name: "valid: a /21, a named /28, Autopilot, and fewer pods on each node"
  desired:
    least: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/21}}}
    named: {for: {<<: *on-s, defaultMaxPodsPerNode: 8, initialNodeCount: 1, ipAllocationPolicy: *work}}
    autopilot: {for: {enableAutopilot: true, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.65.0.0/22}}}
    fewer: {for: {defaultMaxPodsPerNode: 32, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.66.0.0/23}}}
  fleet: [{kind: Subnetwork, name: s, for: {<<: *listed, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.67.0.0/28}]}}]
  state: {least: Proposed, named: Bound, autopilot: Proposed, fewer: Proposed}

- name: a routes-based range that is too small
  desired: {c: {for: {clusterIpv4Cidr: 10.64.0.0/20}}}
  refused: [10.64.0.0/20, "[routes-range-size]"]

- name: "valid: a routes-based /19 and /9"
  desired: {small: {for: {network: vpc, clusterIpv4Cidr: 10.200.0.0/19}}, large: {for: {network: vpc, clusterIpv4Cidr: 10.0.0.0/9}}}
  state: {small: Proposed, large: Proposed}
