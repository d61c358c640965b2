# A running cluster's status tells how much of its room is in use. A case without `warns` must give no warning.

- name: a running cluster uses 60 of its 64 blocks
  desired: &cluster {c: {for: &spec {location: us-east1, network: vpc, ipAllocationPolicy: &policy {clusterIpv4CidrBlock: 10.64.0.0/18}}}}
  observed: &full
    c: &running
      state: Running
      for: *spec
      at: &status
        <<: *spec
        id: projects/p/locations/us-east1/clusters/xr-c
        nodeLocations: &zones [us-east1-b, us-east1-c, us-east1-d]
        nodePool: [&main {name: main, nodeCount: 20, maxPodsPerNode: 110, nodeLocations: *zones, networkConfig: {podIpv4CidrBlock: 10.64.0.0/18}}]
  warns: ["its pod range 10.64.0.0/18 is nearly full: nodes take 60 of its 64 blocks of /24 (94%); add a pod range, and move nodes to a new node pool in it"]
  unchanged: [c]
  reads: []

- name: 51 of 64 is under 80%
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [{<<: *main, nodeCount: 17}]}}}

- name: 52 of 64 is over it, in two pools with zones of their own
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [{<<: *main, nodeCount: 17}, {<<: *main, name: one, nodeCount: 1, nodeLocations: [us-east1-b]}]}}}
  warns: [52 of its 64 blocks]

- name: a pool in one zone counts once
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [{<<: *main, nodeLocations: [us-east1-b]}]}}}

- name: a pool that lists no zones and no range has the cluster's
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodeLocations: [us-east1-b, us-east1-c], nodePool: [{name: main, nodeCount: 30}]}}}
  warns: [60 of its 64 blocks]

- name: fewer pods on a node take a smaller block
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [{<<: *main, maxPodsPerNode: 64}]}}}

- name: so does the cluster's default
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, defaultMaxPodsPerNode: 32, nodePool: [{name: main, nodeCount: 20}]}}}

- name: so does a cluster that doesn't overprovision
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ipAllocationPolicy: {<<: *policy, podCidrOverprovisionConfig: {disabled: true}}}}}

- name: blocks of two sizes are counted in addresses
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [{<<: *main, nodeCount: 15}, {<<: *main, name: small, nodeCount: 10, maxPodsPerNode: 32}]}}}
  warns: ["nodes take 13440 of its 16384 addresses (82%)"]

- name: a pool with its own range takes nothing from the cluster's
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [{<<: *main, nodeCount: 10}, {<<: *main, name: jobs, networkConfig: {podRange: jobs, podIpv4CidrBlock: 10.65.0.0/16}}]}}}

- name: a pool's own range is full though the cluster's has room
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [&jobs {<<: *main, name: jobs, nodeCount: 5, networkConfig: {podRange: jobs, podIpv4CidrBlock: 10.65.0.0/20}}]}}}
  warns: ['its pod range "jobs" 10.65.0.0/20 is nearly full: nodes take 15 of its 16 blocks of /24 (94%), which is a lower bound']

- name: a pool's own range is no room for the others
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [*main, {<<: *jobs, nodeCount: 0}]}}}
  warns: [its pod range 10.64.0.0/18 is nearly full]

- name: an additional range is room to go on with
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ipAllocationPolicy: &additional {<<: *policy, additionalPodRangesConfig: {podRangeNames: [jobs]}}}}}

- name: until that is nearly full too
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ipAllocationPolicy: *additional, nodePool: [*main, *jobs]}}}
  warns: [its pod range 10.64.0.0/18 is nearly full, its pod range "jobs" 10.65.0.0/20 is nearly full]

- name: one that is too small to bring them all under 80% is no room
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ipAllocationPolicy: *additional, nodePool: [*main, {<<: *jobs, nodeCount: 2}]}}}
  warns: [its pod range 10.64.0.0/18 is nearly full]

- name: one that is large enough is
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ipAllocationPolicy: *additional, nodePool: [*main, {<<: *jobs, nodeCount: 1}]}}}

- name: a subnet that is draining is no room
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ipAllocationPolicy: {<<: *policy, additionalIpRangesConfig: [{subnetwork: old, podIpv4RangeNames: [old], status: DRAINING}]}}}}
  warns: [60 of its 64 blocks]

- name: and is no cause for a warning when it is full and the others have room
  desired: *cluster
  observed:
    c:
      <<: *running
      at:
        <<: *status
        ipAllocationPolicy: {<<: *policy, additionalIpRangesConfig: [{subnetwork: old, podIpv4RangeNames: [jobs], status: DRAINING}]}
        nodePool: [{<<: *jobs, networkConfig: {subnetwork: old, podRange: jobs, podIpv4CidrBlock: 10.65.0.0/20}}]

- name: an autoscaled pool's count is rounded down for each zone
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [{<<: *main, autoscaling: {totalMaxNodeCount: 90}}, {<<: *main, name: fixed, nodeCount: 0}]}}}
  warns: ["60 of its 64 blocks of /24 (94%), which is a lower bound"]

- name: auto IPAM adds ranges by itself
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ipAllocationPolicy: {<<: *policy, autoIpamConfig: {enabled: true}}}}}

- name: but not while it is off
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ipAllocationPolicy: {<<: *policy, autoIpamConfig: {enabled: false}}}}}
  warns: [60 of its 64 blocks]

- name: Autopilot is never warned
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, enableAutopilot: true}}}

- name: nor is a cluster that is being deleted
  desired: *cluster
  observed: {c: {<<: *running, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}}}

- name: a status without counts tells nothing
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [{name: main, initialNodeCount: 20}]}}}

- name: nor does one whose provider has stopped counting
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, ignoreNodeCountChanges: true}}}

- name: counts that are stale or of the wrong type are skipped
  desired: *cluster
  observed:
    c:
      <<: *running
      at:
        <<: *status
        nodePool:
        - {<<: *main, nodeCount: "20"}
        - {<<: *main, nodeCount: 20.5}
        - {<<: *main, nodeCount: [20]}
        - {<<: *main, maxPodsPerNode: "8"}
        - {<<: *main, ignoreNodeCountChanges: true}
        - main

- name: and the rest are then a lower bound
  desired: *cluster
  observed: {c: {<<: *running, at: {<<: *status, nodePool: [*main, {<<: *main, name: odd, nodeCount: -20}]}}}
  warns: ["60 of its 64 blocks of /24 (94%), which is a lower bound"]

- name: blocks that are lists read the same
  desired: {c: {api: container.gcp.upbound.io/v1beta1, for: &listed {<<: *spec, ipAllocationPolicy: [*policy]}}}
  observed:
    c:
      api: container.gcp.upbound.io/v1beta1
      state: Running
      for: *listed
      at: {<<: *status, ipAllocationPolicy: [*policy], nodePool: [{<<: *jobs, networkConfig: [{podIpv4CidrBlock: 10.65.0.0/20}]}]}
  warns: [15 of its 16 blocks]

- name: a routes-based cluster's services take a /20, and it can't add a range
  desired: {c: {for: &routes {location: us-east1, network: vpc, networkingMode: ROUTES, clusterIpv4Cidr: 10.64.0.0/18}}}
  observed: {c: {state: Running, for: *routes, at: {<<: *routes, id: projects/p/locations/us-east1/clusters/xr-c, nodePool: [{name: main, nodeCount: 14, nodeLocations: *zones}]}}}
  warns: [42 of its 48 blocks, move to a VPC-native cluster]

- name: the composite's subnet is nearly full
  desired: &withSubnet
    c: &named {for: &inSubnet {location: us-east1, network: vpc, subnetworkSelector: {matchControllerRef: true}, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}
    s: {kind: Subnetwork, for: &subnetSpec {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/26, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/16}]}}
  observed:
    c: &crowded
      state: Running
      for: *inSubnet
      at: &crowdedStatus
        <<: *status
        subnetwork: &path projects/p/regions/us-east1/subnetworks/xr-s
        ipAllocationPolicy: &namedPolicy {clusterSecondaryRangeName: pods, clusterIpv4CidrBlock: 10.64.0.0/16}
        nodePool: [&first {<<: *main, nodeCount: 18, networkConfig: {podRange: pods, podIpv4CidrBlock: 10.64.0.0/16}}]
    s: &subnet {kind: Subnetwork, state: Running, for: *subnetSpec, at: {<<: *subnetSpec, id: *path}}
  warns: ['its subnet "xr-s" 10.0.0.0/26 is nearly full: nodes take 54 of its 60 addresses (90%), which is a lower bound; grow the subnet']
  unchanged: [c, s]
  reads: []

- name: an additional pod range is no room for nodes
  desired: *withSubnet
  observed: {s: *subnet, c: {<<: *crowded, at: {<<: *crowdedStatus, ipAllocationPolicy: {<<: *namedPolicy, additionalPodRangesConfig: {podRangeNames: [more]}}}}}
  warns: [54 of its 60 addresses]

- name: a second subnet is
  desired: *withSubnet
  observed: {s: *subnet, c: {<<: *crowded, at: {<<: *crowdedStatus, ipAllocationPolicy: {<<: *namedPolicy, additionalIpRangesConfig: [{subnetwork: second, podIpv4RangeNames: [pods]}]}}}}

- name: unless that is draining
  desired: *withSubnet
  observed: {s: *subnet, c: {<<: *crowded, at: {<<: *crowdedStatus, ipAllocationPolicy: {<<: *namedPolicy, additionalIpRangesConfig: [{subnetwork: second, podIpv4RangeNames: [pods], status: DRAINING}]}}}}
  warns: [54 of its 60 addresses]

- name: nodes in another subnet take nothing from this one
  desired: *withSubnet
  observed:
    s: *subnet
    c: {<<: *crowded, at: {<<: *crowdedStatus, nodePool: [{<<: *first, networkConfig: {subnetwork: projects/p/regions/us-east1/subnetworks/second, podRange: pods, podIpv4CidrBlock: 10.65.0.0/16}}]}}

- name: another's subnet isn't measured, even when the fleet is read for something new
  desired: {c: {for: &byPath {location: us-east1, network: vpc, subnetwork: *path, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}, new: {master: auto, for: {location: us-east1, network: vpc}}}
  observed: {c: {<<: *crowded, for: *byPath}}
  fleet: [{<<: *subnet, name: xr-s}]
  state: {new: Proposed}

- name: the warning stands while the fleet is read
  desired: {<<: *cluster, new: {master: auto, for: {location: us-east1, network: vpc}}}
  observed: *full
  state: {new: Proposed}
  warns: [60 of its 64 blocks]
