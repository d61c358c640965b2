# Ranges that are sized from nodes.

- name: two hundred nodes, at 110 pods, at 32, on Autopilot and without overprovisioning
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 20}}}
  desired:
    a: {metadata: &200 {annotations: {gke.fn.crossplane.io/max-nodes: "200"}}, for: &east {location: us-east1, network: vpc}}
    b: {metadata: *200, for: {<<: *east, defaultMaxPodsPerNode: 32}}
    c: {metadata: *200, for: {<<: *east, enableAutopilot: true, defaultMaxPodsPerNode: 32}}
    d: {metadata: *200, for: {<<: *east, ipAllocationPolicy: {podCidrOverprovisionConfig: {disabled: true}}}}
    e: {api: container.gcp.crossplane.io/v1beta2, metadata: *200, for: {<<: *east, defaultMaxPodsConstraint: {maxPodsPerNode: 32}}}
  want:
    a: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/16}
    b: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.65.0.0/18}
    c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.66.0.0/16}
    d: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.65.128.0/17}
    e: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.65.64.0/18}

- name: a few nodes get less than the pool's size, but what GKE takes
  input: &pools {reservation: Immediate, pools: {pods: {cidrs: [10.64.0.0/10]}, nodes: {cidrs: [10.0.0.0/12], size: 24}}}
  desired: {c: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "2"}}, for: *east}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/21}}
  says: [room for 8 nodes]

- name: it sizes the Subnetwork's pod range, and its node range if need be
  input: *pools
  desired:
    c: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "252"}}, for: &named {<<: *east, subnetworkRef: {name: s}, ipAllocationPolicy: {clusterSecondaryRangeName: work}}}
    s: &subnet {kind: Subnetwork, name: s, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: work}]}}
    t: {kind: Subnetwork, for: {region: us-east1, network: vpc}}
  want: {s: {ipCidrRange: 10.0.0.0/23, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/16}]}, t: {ipCidrRange: 10.0.2.0/24}}
  says: [room for 256 nodes]

- name: with a master range, the endpoint takes no node's address
  input: *pools
  desired: {c: {master: auto, metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "252"}}, for: *named}, s: *subnet}
  want: {s: {ipCidrRange: 10.0.0.0/24}}
  says: [room for 252 nodes]

- name: two clusters that share a range add up
  input: *pools
  desired: {a: {metadata: *200, for: *named}, b: {metadata: *200, for: *named}, s: *subnet}
  want: {s: {ipCidrRange: 10.0.0.0/23, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/15}]}}

- name: a bare size wins, with a warning if it is too small
  input: *pools
  desired: {c: {metadata: *200, for: {<<: *east, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: /20}}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/20}}
  warns: [max-nodes is 200, room for 16]

- name: without a pool it sizes nothing, and says so
  desired: {c: {metadata: *200, for: *east}}
  warns: [sizes no pod range]

- name: a running cluster isn't resized, and tells its room from the status
  input: *pools
  desired: {c: {metadata: *200, for: *named}}
  observed: {c: {state: Running, for: *named, at: {defaultMaxPodsPerNode: 64, clusterIpv4Cidr: 10.4.0.0/18}}}
  says: [room for 128 nodes]
  warns: [add a pod range]
  reads: []

- name: further pod ranges add to the room
  desired:
    c: {name: c, for: {<<: *named, ipAllocationPolicy: {clusterSecondaryRangeName: work, additionalPodRangesConfig: {podRangeNames: [more]}}}}
    p: {kind: NodePool, for: {clusterRef: {name: c}, maxPodsPerNode: 16, networkConfig: {createPodRange: true, podIpv4CidrBlock: 10.70.0.0/24}}}
    s: {kind: Subnetwork, name: s, for: {network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/18}, {rangeName: more, ipCidrRange: 10.65.0.0/19}]}}
  input: {reservation: Immediate, checks: {mode: Ignore}}
  says: [room for 104 nodes]

- name: max-nodes that is no positive number, or that no range holds, is refused
  input: *pools
  desired:
    a: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "0"}}}
    b: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "-5"}}}
    c: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: lots}}}
    d: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "1.5"}}}
    e: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "32769"}}}
    f: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "99999999999999999999"}}}
  refused: ['max-nodes is "0", which must be a positive', '"-5", which must', '"lots", which must', '"1.5", which must', '"32769", which is more than the 32768', '999", which is more than']

- name: its Subnetwork doesn't go ahead with the wrong size
  input: {<<: *pools, reservation: Confirmed}
  desired: {c: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: lots}}, for: *named}, s: *subnet, net: {kind: Network}}
  observed: {net: {kind: Network}}
  state: {c: Blocked, s: Blocked}
  refused: [can't be sized]

- name: on a running cluster, or on another kind, it only warns
  desired: {c: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: lots}}}, p: {kind: NodePool, metadata: *200}}
  observed: {c: {state: Running}}
  warns: ['"lots"', put it on the cluster]

- name: twenty nodes in each of four zones need more than the pool's size
  input: *pools
  desired:
    c: &central {name: c, for: {location: us-central1, network: vpc, initialNodeCount: 1, removeDefaultNodePool: true}}
    p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 20}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/17}}

- name: an exact fit doesn't, nor does a ceiling, nor a pool with a range of its own
  input: *pools
  desired:
    c: *central
    p: {kind: NodePool, for: {clusterRef: {name: c}, autoscaling: {minNodeCount: 16, maxNodeCount: 1000}}}
    q: {kind: NodePool, for: {clusterRef: {name: c}, autoscaling: {totalMinNodeCount: 100}, networkConfig: {createPodRange: true}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18}, q: {networkConfig.podIpv4CidrBlock: 10.64.128.0/17}}
  warns: ["[autoscaler-room]", "[empty-pool]"]

- name: a pool's own zones and pods a node count, and so do counts that are past max-nodes
  input: *pools
  desired:
    c: {name: c, metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "5"}}, for: {location: us-east1-b, nodeLocations: [us-east1-c], network: vpc, initialNodeCount: 4}}
    p: {kind: NodePool, for: {clusterRef: {name: c}, nodeLocations: [us-east1-b], maxPodsPerNode: 32}, init: {nodeCount: 32}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/20}}

- name: counts that no range holds are refused
  input: *pools
  desired: {c: {for: {<<: *east, initialNodeCount: 20000}}}
  refused: [would need a /8]

- name: the fourth zone would overflow a pinned pod range
  desired: {c: {for: &tight {location: us-central1, initialNodeCount: 5, network: vpc, subnetwork: sub, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/20}}}}
  want: {c: {nodeLocations: null}}
  warns: [10.64.0.0/20, GKE chooses three zones]

- name: but not at an exact fit
  desired: {c: {for: {<<: *tight, initialNodeCount: 4}}}
  want: {c: {nodeLocations: [us-central1-a, us-central1-b, us-central1-c, us-central1-f]}}

- name: it would overflow a pinned node range, so the pod range is drawn for three zones
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 24}}}
  desired:
    c: {for: &five {<<: *named, location: us-central1, initialNodeCount: 17}}
    s: {kind: Subnetwork, name: s, for: {region: us-central1, network: vpc, ipCidrRange: 10.0.0.0/26, secondaryIpRange: [{rangeName: work}]}}
  want: {c: {nodeLocations: null}, s: {secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/18}]}}
  warns: [10.0.0.0/26 has room for 59]

- name: it would overflow the range of another composite's Subnetwork
  desired: {c: {for: *five}}
  fleet: [{kind: Subnetwork, name: s, for: {region: us-central1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/18}]}}]
  state: {c: Bound}
  finally: {c: {nodeLocations: null}}
  warns: [10.64.0.0/18]

- name: GKE doesn't get to choose an excluded zone
  input: {zones: {exclude: [r1-a], catalog: {r1: [r1-a, r1-b, r1-c, r1-d, r1-e]}}}
  desired: {c: {for: {<<: *tight, location: r1}}}
  want: {c: {nodeLocations: [r1-b, r1-c, r1-d]}}
  warns: [it gets three zones]

- name: two clusters that share a pinned range would overflow it together
  desired:
    a: &sharing {for: {<<: *five, initialNodeCount: 5}}
    b: *sharing
    s: {kind: Subnetwork, name: s, for: {region: us-central1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: work, ipCidrRange: 10.64.0.0/19}]}}
  want: {a: {nodeLocations: null}, b: {nodeLocations: null}}
  warns: [10.64.0.0/19]

- name: the zones wait for a Subnetwork that isn't there yet
  desired: {c: *sharing}
  state: {c: Blocked}
  reason: Waiting
  says: ['its reference to Subnetwork "s" leads nowhere yet']

- name: a NodePool whose cluster is yet to be patched in counts for the only one
  input: *pools
  desired: {c: *central, p: {kind: NodePool, for: {nodeCount: 20}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/17}}

- name: a pool that is too small for the nodes says why it needs that size
  input: {pools: {pods: {cidrs: [10.64.0.0/18]}}}
  desired: {c: *central, p: {kind: NodePool, for: {nodeCount: 20}}}
  refused: [no free /17, in all of its zones]

- name: each control plane in a subnet takes an address
  input: *pools
  desired:
    a: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "126"}}, for: *named}
    b: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: "125"}}, for: *named}
    s: *subnet
  want: {s: {ipCidrRange: 10.0.0.0/23}}

- name: a legacy cluster's own node range limits its room
  input: {reservation: Immediate}
  desired:
    c:
      api: container.gcp.crossplane.io/v1beta2
      for: {<<: *east, ipAllocationPolicy: {useIpAliases: true, createSubnetwork: true, nodeIpv4CidrBlock: 10.0.0.0/24, clusterIpv4CidrBlock: 10.64.0.0/14}}
  says: [room for 251 nodes]

- name: auto IPAM has 48 pods a node, unless it is off or the cluster says otherwise
  input: *pools
  desired:
    a: {metadata: *200, for: &auto-ipam {<<: *east, ipAllocationPolicy: {autoIpamConfig: {enabled: true}}}}
    b: {metadata: *200, for: {<<: *east, ipAllocationPolicy: {autoIpamConfig: {enabled: false}}}}
    c: {metadata: *200, for: {<<: *auto-ipam, defaultMaxPodsPerNode: 16}}
  want:
    a: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/17}
    b: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.65.0.0/16}
    c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.128.0/19}

- name: room that is no true limit causes no warning
  input: *pools
  desired:
    autopilot: {metadata: *200, for: {<<: *east, enableAutopilot: true, ipAllocationPolicy: {clusterIpv4CidrBlock: /20}}}
    auto-ipam: {metadata: *200, for: {<<: *east, ipAllocationPolicy: {clusterIpv4CidrBlock: /22, autoIpamConfig: {enabled: true}}}}
    subnets: {metadata: *200, for: {<<: *east, ipAllocationPolicy: {clusterIpv4CidrBlock: /19, additionalIpRangesConfig: [{subnetwork: second}]}}}
  says: [room for 16 nodes, room for 8 nodes, room for 32 nodes]

- name: max-nodes on a NodePool sizes the range that it creates, by its own pods a node, and its counts override a lower one
  input: {reservation: Immediate, pools: {pods: {cidrs: [10.64.0.0/10], size: 16}}}
  desired:
    c: &one-zone {name: c, for: {location: us-east1-b, network: vpc, initialNodeCount: 1, privateClusterConfig: {enablePrivateNodes: false}}}
    p: &jobs {kind: NodePool, metadata: &16 {annotations: {gke.fn.crossplane.io/max-nodes: "16"}}, for: &creates {clusterRef: {name: c}, nodeCount: 2, networkConfig: {createPodRange: true, podRange: jobs}}}
    q: {kind: NodePool, metadata: *200, for: {<<: *creates, maxPodsPerNode: 32, networkConfig: {createPodRange: true}}}
    r: {kind: NodePool, metadata: *16, for: {<<: *creates, nodeCount: 32, networkConfig: {createPodRange: true}}}
  want:
    c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/16}
    p: {networkConfig.podIpv4CidrBlock: 10.65.0.0/20}
    q: {networkConfig.podIpv4CidrBlock: 10.65.64.0/18}
    r: {networkConfig.podIpv4CidrBlock: 10.65.32.0/19}

- name: a pool in another composite's cluster goes by that cluster's pods a node
  input: *pools
  desired: {p: *jobs}
  fleet: [{name: c, state: Running, for: {location: us-east1-b, network: vpc, defaultMaxPodsPerNode: 32}, at: {id: c}}]
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.0.0/22}}

- name: a running pool's range isn't resized for max-nodes
  input: *pools
  desired: {p: {<<: *jobs, metadata: *200}}
  observed:
    p: {kind: NodePool, state: Running, chosen: [networkConfig.podIpv4CidrBlock], for: {networkConfig: &made {createPodRange: true, podRange: jobs, podIpv4CidrBlock: 10.65.0.0/20}}, at: {networkConfig: *made}}
  want: {p: {networkConfig.podIpv4CidrBlock: 10.65.0.0/20}}
  warns: [is 200, room for 16, add another NodePool]
  reads: []

- name: a pool's max-nodes sizes nothing without a pool for pods
  desired: {c: *one-zone, p: *jobs}
  unchanged: [p]
  warns: [sizes no pod range]

- name: a pool's range is sized for the zones that have its machine
  input: *pools
  desired:
    c: {name: c, for: {location: us-central1, network: vpc}}
    p: {kind: NodePool, for: {<<: *creates, nodeCount: 40, nodeConfig: {machineType: g2-standard-4}}}
  want: {p: {nodeLocations: [us-central1-a, us-central1-b, us-central1-c], networkConfig.podIpv4CidrBlock: 10.64.128.0/17}}

- name: a pool that names the range that another creates counts against it
  input: {reservation: Immediate, pools: {pods: {cidrs: [10.64.0.0/10], size: 16}}}
  desired: {c: *one-zone, p: *jobs, q: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 40, networkConfig: {podRange: jobs}}}}
  want: {p: {networkConfig.podIpv4CidrBlock: 10.65.0.0/18}}

- name: a bound pool of another composite's cluster is judged only by its own status
  input: *pools
  desired: {early: *jobs, tight: *jobs}
  observed:
    early: {kind: NodePool, state: Running, chosen: [networkConfig.podIpv4CidrBlock], for: {clusterRef: {name: c}, networkConfig: {<<: *made, podIpv4CidrBlock: 10.66.0.0/22}}}
    tight:
      kind: NodePool
      state: Running
      chosen: [networkConfig.podIpv4CidrBlock]
      for: {networkConfig: &half {<<: *made, podIpv4CidrBlock: 10.65.0.0/21}}
      at: {networkConfig: {<<: *half, podCidrOverprovisionConfig: {disabled: true}}}
  reads: []

- name: pools that share a range add up in another composite's cluster too
  input: &small {reservation: Immediate, pools: {nodes: {cidrs: [10.0.0.0/16], size: 24}, pods: {cidrs: [10.64.0.0/10], size: 20}}}
  desired: {p: *jobs, q: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 40, networkConfig: {podRange: jobs}}}}
  fleet: &others [{<<: *one-zone, state: Running, at: {id: projects/p/locations/us-east1-b/clusters/c}}]
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.0.0/18}}

- name: each of its pools counts once in the subnet that it names, whatever their order
  input: *small
  desired:
    s2: &further {kind: Subnetwork, name: s2, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: extra}]}}
    a: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 200, networkConfig: {subnetwork: s2}}}
    b: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 200, networkConfig: &in-extra {subnetwork: s2, podRange: extra}}}
    z: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1}}
  fleet: *others
  want: {s2: {ipCidrRange: 10.0.0.0/23, secondaryIpRange: [{rangeName: extra, ipCidrRange: 10.64.0.0/16}]}}

- name: pools in a second subnet count in all of their cluster's zones, and the control plane doesn't count there
  input: *small
  desired:
    s2: {<<: *further, for: {region: us-central1, network: vpc, secondaryIpRange: [{rangeName: extra}]}}
    t: {kind: Subnetwork, name: t, for: {region: us-central1, network: vpc}}
    c: {name: c, for: {location: us-central1, network: vpc, subnetworkRef: {name: t}}}
    p: {kind: NodePool, for: {nodeCount: 62, networkConfig: *in-extra}}
    q: {kind: NodePool, for: {nodeCount: 65, networkConfig: *in-extra}}
  want: {s2: {ipCidrRange: 10.0.0.0/23, secondaryIpRange: [{rangeName: extra, ipCidrRange: 10.66.0.0/15}]}}
