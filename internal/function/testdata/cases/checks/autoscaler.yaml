# A NodePool's autoscaler: its limits, and the room for its largest size.

- name: a minimum above its maximum
  desired: {p: &upside-down {kind: NodePool, for: {initialNodeCount: 1, autoscaling: {minNodeCount: 5, maxNodeCount: 3}}}}
  refused: [minNodeCount is 5, maxNodeCount is 3, "[autoscaler-limits]"]

- name: a total minimum above its maximum, in initProvider
  desired: {p: {kind: NodePool, for: {initialNodeCount: 1}, init: {autoscaling: {totalMinNodeCount: 5, totalMaxNodeCount: 3}}}}
  refused: [spec.initProvider.autoscaling.totalMinNodeCount is 5, "[autoscaler-limits]"]

- name: a legacy pool's minimum above its maximum
  desired: {p: {api: &legacy container.gcp.crossplane.io/v1beta1, kind: NodePool, for: {initialNodeCount: 1, autoscaling: {enabled: true, minNodeCount: 5, maxNodeCount: 3}}}}
  refused: ["[autoscaler-limits]"]

- name: a limit for each zone beside a total one
  desired: {p: {kind: NodePool, for: {initialNodeCount: 1, autoscaling: {minNodeCount: 1, totalMaxNodeCount: 6}}}}
  refused: [minNodeCount is 1, totalMaxNodeCount is 6, "[autoscaler-limits]"]

- name: a running pool's wrong limits only warn
  desired: {p: *upside-down}
  observed: {p: &running-pool {kind: NodePool, state: Running, at: {id: p}}}
  unchanged: [p]
  warns: ["[autoscaler-limits]"]

- name: "valid: equal limits, total ones alone or beside zeros, a legacy autoscaler that is off, and a running pool's first limits"
  desired:
    c: &zonal {name: c, for: {location: us-east1-b, initialNodeCount: 1, removeDefaultNodePool: true}}
    equal: {kind: NodePool, for: {<<: &in-c {clusterRef: {name: c}, initialNodeCount: 1}, autoscaling: {minNodeCount: 2, maxNodeCount: 2}}}
    total: {kind: NodePool, for: {<<: *in-c, autoscaling: {totalMinNodeCount: 1, totalMaxNodeCount: 6}}}
    zeros: {kind: NodePool, for: {<<: *in-c, autoscaling: {minNodeCount: 0, maxNodeCount: 0, totalMaxNodeCount: 6}}}
    legacy: {api: *legacy, kind: NodePool, for: {autoscaling: {minNodeCount: 5, maxNodeCount: 3}}}
    lowered: {kind: NodePool, for: {autoscaling: {maxNodeCount: 3}}, init: {autoscaling: {minNodeCount: 5}}}
  observed: {lowered: *running-pool}
  unchanged: [equal, total, zeros, legacy, lowered]

- name: a minimum and no first count
  desired: {c: *zonal, p: &empty {kind: NodePool, for: {clusterRef: {name: c}, autoscaling: &three {minNodeCount: 3, maxNodeCount: 6}}}}
  warns: [minNodeCount is 3, initialNodeCount, "[empty-pool]"]

- name: a first count of 0 is none
  desired: {c: *zonal, p: {kind: NodePool, for: {clusterRef: {name: c}, initialNodeCount: 0, autoscaling: *three}}}
  warns: ["[empty-pool]"]

- name: "valid: a minimum of 0, a count in initProvider, an import, and a running pool"
  desired:
    c: *zonal
    zero: {kind: NodePool, for: {clusterRef: {name: c}, autoscaling: {minNodeCount: 0, maxNodeCount: 4}}}
    init: {<<: *empty, init: {nodeCount: 3}}
    import: {<<: *empty, metadata: &external {annotations: {crossplane.io/external-name: old}}}
    running: *empty
  observed: {running: *running-pool}
  unchanged: [zero, init, import, running]

- name: the maximum outgrows a pod range that is yet to be drawn
  input: &pools {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired:
    c: &regional {name: c, for: &east {location: us-east1, initialNodeCount: 1}}
    p: &huge {kind: NodePool, for: {<<: *in-c, autoscaling: &five-hundred {totalMinNodeCount: 1, totalMaxNodeCount: 500}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18}}
  warns: [500 nodes, room for 64, and for 61, max-nodes, "[autoscaler-room]"]

- name: a maximum for each zone counts in all four that the cluster is given
  input: *pools
  desired:
    c: &central {name: c, for: {location: us-central1, initialNodeCount: 1, removeDefaultNodePool: true}}
    p: {kind: NodePool, for: {<<: *in-c, autoscaling: &twenty {maxNodeCount: 20}}}
  warns: [80 nodes, room for 64, "[autoscaler-room]"]

- name: "valid: the same maximum in the three zones that have the pool's machine"
  input: *pools
  desired: {c: *central, p: {kind: NodePool, for: {<<: *in-c, autoscaling: *twenty, nodeConfig: {machineType: g2-standard-4}}}}
  want: {p: {nodeLocations: [us-central1-a, us-central1-b, us-central1-c]}}

- name: two pools that fit only one at a time
  input: *pools
  desired: {c: *zonal, p: &forty {kind: NodePool, for: {<<: *in-c, autoscaling: {maxNodeCount: 40}}}, q: *forty}
  warns: [40 nodes, and for 24 once, "[autoscaler-room]"]

- name: the maximum outgrows a Subnetwork's drawn ranges
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 14}, nodes: {cidrs: [10.0.0.0/16], size: 24}}}
  desired:
    s: {kind: Subnetwork, name: s, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: pods}]}}
    c: {name: c, for: {<<: *east, network: vpc, subnetworkRef: {name: s}, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}
    p: *huge
  warns: [the subnet /24 has room for 251, "[autoscaler-room]"]

- name: the maximum outgrows the range that the pool creates
  input: *pools
  desired: {c: *regional, p: &creating {kind: NodePool, for: {<<: *in-c, autoscaling: *five-hundred, networkConfig: {createPodRange: true}}}}
  warns: [the pod range /18 has room for 64, "[autoscaler-room]"]

- name: a new pool outgrows another composite's running cluster
  desired: {p: *huge}
  fleet: [&running-cluster {name: c, state: Running, for: *east, at: {id: c, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}]
  warns: [10.64.0.0/18, "[autoscaler-room]"]

- name: a legacy pool outgrows a pinned range
  desired:
    c: {api: container.gcp.crossplane.io/v1beta2, name: c, for: {location: us-east1-b, ipAllocationPolicy: {useIpAliases: true, clusterIpv4CidrBlock: 10.64.0.0/18}}}
    p: {api: *legacy, kind: NodePool, for: {<<: *in-c, autoscaling: {enabled: true, maxNodeCount: 65}}}
  warns: [65 nodes, "[autoscaler-room]"]

- name: "valid: an exact fit"
  input: *pools
  desired: {c: *zonal, p: {kind: NodePool, for: {<<: *in-c, autoscaling: {maxNodeCount: 64}}}}
  unchanged: [p]

- name: "valid: max-nodes on the cluster says what is meant"
  input: *pools
  desired: {c: {<<: *regional, metadata: &meant {annotations: {gke.fn.crossplane.io/max-nodes: "100"}}}, p: *huge}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/17}}

- name: "valid: so does max-nodes on a pool that creates its range"
  input: *pools
  desired: {c: *regional, p: {<<: *creating, metadata: *meant}}
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.128.0/17}}

- name: "valid: a running pool, an import, and a pool on a subnet of its own"
  desired:
    c: *regional
    running: *huge
    import: {<<: *huge, metadata: *external}
    apart: {kind: NodePool, for: {<<: *in-c, autoscaling: *five-hundred, networkConfig: {subnetwork: second, enablePrivateNodes: false}}}
  observed: {c: *running-cluster, running: *running-pool}
  unchanged: [running, import, apart]

- name: "valid: a pod range that is left to GKE, auto IPAM, and an additional range that holds the rest"
  desired:
    c: *regional
    p: *huge
    auto: {name: auto, for: {<<: *east, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18, autoIpamConfig: {enabled: true}}}}
    q: {kind: NodePool, for: {<<: *in-c, clusterRef: {name: auto}, autoscaling: *five-hundred}}
    s: {kind: Subnetwork, name: s, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.4.0.0/18}, {rangeName: more, ipCidrRange: 10.8.0.0/15}]}}
    two: {name: two, for: {<<: *east, network: vpc, subnetworkRef: {name: s}, ipAllocationPolicy: {clusterSecondaryRangeName: pods, additionalPodRangesConfig: {podRangeNames: [more]}}}}
    r: {kind: NodePool, for: {<<: *in-c, clusterRef: {name: two}, autoscaling: *five-hundred}}
  unchanged: [p, q, r]

- name: "valid: Autopilot's room is only an estimate"
  input: {autopilot: Ignore, pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {c: {name: c, for: {location: us-east1, enableAutopilot: true}}, p: *huge}
  unchanged: [p]

- name: "valid: more room that only the cluster's status shows"
  desired:
    subnet: {kind: NodePool, for: &hundred {clusterRef: {name: subnet}, initialNodeCount: 1, autoscaling: {totalMaxNodeCount: 100}}}
    range: {kind: NodePool, for: {<<: *hundred, clusterRef: {name: range}}}
    tight: {kind: NodePool, for: {<<: *hundred, clusterRef: {name: tight}}}
  fleet:
  - &observed-only {name: subnet, spec: {managementPolicies: [Observe]}, for: {location: us-east1-b},
    at: {id: a, ipAllocationPolicy: {<<: &sixty-four {clusterIpv4CidrBlock: 10.64.0.0/18}, additionalIpRangesConfig: [{subnetwork: second, podIpv4RangeNames: [x]}]}}}
  - {<<: *observed-only, name: range, at: {id: b, ipAllocationPolicy: {<<: *sixty-four, additionalPodRangesConfig: {podRangeNames: [more]}}}}
  - {<<: *observed-only, name: tight, at: {id: c, ipAllocationPolicy: {<<: *sixty-four, podCidrOverprovisionConfig: {disabled: true}}}}
  unchanged: [subnet, range, tight]

- name: without any of that the same pool outgrows it
  desired: {p: {kind: NodePool, for: *hundred}}
  fleet: [{<<: *observed-only, at: {id: a, ipAllocationPolicy: *sixty-four}}]
  warns: [room for 64, "[autoscaler-room]"]

- name: "valid: an import's first limits"
  desired: {p: {kind: NodePool, metadata: *external, for: {cluster: x, autoscaling: {maxNodeCount: 3}}, init: {autoscaling: {minNodeCount: 5}}}}
  unchanged: [p]
