# A cluster's entry in the plan lists all of its pod ranges, those on a second subnet too.

- name: there are none until they are bound
  input: &pools {pools: {nodes: {cidrs: [10.0.0.0/16], size: 22}, pods: {cidrs: [10.64.0.0/10], size: 18}}}
  desired: {c: {for: &place {location: us-east1, network: vpc}}}
  state: {c: Proposed}
  podRanges: {c: []}

- name: GKE's choice comes with the status, and so do the pools' ranges, each once
  desired: {c: {for: *place}}
  observed:
    c:
      state: Running
      for: *place
      at:
        id: projects/p/locations/us-east1/clusters/c
        ipAllocationPolicy: {clusterIpv4CidrBlock: 10.12.0.0/14}
        nodePool: [{name: a, networkConfig: {podIpv4CidrBlock: 10.12.0.0/14}}, {name: b, networkConfig: {podIpv4CidrBlock: 10.8.0.0/20}}]
  podRanges: {c: [10.8.0.0/20, 10.12.0.0/14]}
  reads: []

- name: the ranges that a cluster and its NodePool name, and no other of the subnet's
  desired:
    s: &subnet
      kind: Subnetwork
      name: s
      for: &subnetSpec
        region: us-east1
        network: vpc
        ipCidrRange: 10.0.0.0/22
        secondaryIpRange:
        - {rangeName: pods, ipCidrRange: 10.64.0.0/18}
        - {rangeName: more, ipCidrRange: 10.64.64.0/18}
        - {rangeName: jobs, ipCidrRange: 10.64.128.0/18}
        - {rangeName: unused, ipCidrRange: 10.64.192.0/18}
    c: &cluster {name: c, for: &spec {<<: *place, subnetworkRef: {name: s}, ipAllocationPolicy: {clusterSecondaryRangeName: pods, additionalPodRangesConfig: {podRangeNames: [more]}}}}
    np: &pool {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {podRange: jobs}}}
  observed:
    s: &liveSubnet {<<: *subnet, state: Running, at: {<<: *subnetSpec, id: projects/p/regions/us-east1/subnetworks/s}}
    c: {<<: *cluster, state: Running}
    np: {<<: *pool, state: Running}
  podRanges: {c: [10.64.0.0/18, 10.64.64.0/18, 10.64.128.0/18], s: null}

- name: a NodePool's own range counts once it is bound, and only for its cluster
  input: *pools
  desired:
    a: &a {name: a, for: {<<: *place, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}
    b: &b {name: b, for: {<<: *place, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.65.0.0/18}}}
    old: &old {kind: NodePool, for: {clusterRef: {name: a}, networkConfig: {createPodRange: true, podRange: old, podIpv4CidrBlock: 10.66.0.0/20}}}
    new: {kind: NodePool, for: {clusterRef: {name: a}, networkConfig: {createPodRange: true, podRange: new}}}
  observed: {a: {<<: *a, state: Running}, b: {<<: *b, state: Running}, old: {<<: *old, state: Running}}
  state: {new: Proposed}
  podRanges: {a: [10.64.0.0/18, 10.66.0.0/20], b: [10.65.0.0/18]}

- name: a range that the cluster names on a second subnet draws from pods
  input: *pools
  desired:
    s: *subnet
    s2: {kind: Subnetwork, name: s2, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: extra}]}}
    c: &wider
      name: c
      for:
        <<: *spec
        ipAllocationPolicy:
          clusterSecondaryRangeName: pods
          additionalIpRangesConfig: [{subnetwork: projects/p/regions/us-east1/subnetworks/s2, podIpv4RangeNames: [extra]}]
  observed: {s: *liveSubnet, c: &liveWider {<<: *wider, state: Running}}
  want: {s2: {ipCidrRange: 10.0.4.0/22, secondaryIpRange: &extra [{rangeName: extra, ipCidrRange: 10.65.0.0/18}]}}
  podRanges: {c: [10.64.0.0/18]}

- name: once bound it is among the pod ranges, under the key of any other secondary range
  input: *pools
  desired: {s: *subnet, c: *wider, s2: &second {kind: Subnetwork, name: s2, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.4.0/22, secondaryIpRange: *extra}}}
  observed: {s: *liveSubnet, c: *liveWider, s2: {<<: *second, state: Running}}
  ranges: {s2: {nodes: 10.0.4.0/22, secondary/extra: 10.65.0.0/18}}
  podRanges: {c: [10.64.0.0/18, 10.65.0.0/18]}
  reads: []

- name: a range of that name on another subnet is for nothing known
  input: *pools
  desired: {s: *subnet, c: *wider, s3: {kind: Subnetwork, name: s3, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: extra}]}}}
  observed: {s: *liveSubnet, c: *liveWider}
  refused: [extra]

- name: a second subnet and its range are sized for the pool that names them
  input: *pools
  desired:
    s: *subnet
    s2: {kind: Subnetwork, name: s2, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: extra}]}}
    c: *wider
    p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 400, networkConfig: {subnetwork: projects/p/regions/us-east1/subnetworks/s2, podRange: extra}}}
  observed: {s: *liveSubnet, c: *liveWider}
  want: {s2: {ipCidrRange: 10.0.8.0/21, secondaryIpRange: [{rangeName: extra, ipCidrRange: 10.72.0.0/13}]}}

- name: a running cluster never gets the range that its author has renamed its own to
  desired:
    s: &two {kind: Subnetwork, name: s, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}, {rangeName: theirs, ipCidrRange: 10.65.0.0/18}]}}
    c: {name: c, for: {location: us-east1, network: vpc, subnetworkRef: {name: s}, ipAllocationPolicy: {clusterSecondaryRangeName: theirs}}}
  observed: &with-pods
    s: {<<: *two, state: Running}
    c: {name: c, state: Running, for: {location: us-east1, network: vpc, subnetworkRef: {name: s}, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}, at: {ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}
  warns: ["[replacement]"]
  podRanges: {c: [10.64.0.0/18]}

- name: but it gets an additional one before its status shows that
  desired:
    s: *two
    c: {name: c, for: {location: us-east1, network: vpc, subnetworkRef: {name: s}, ipAllocationPolicy: {clusterSecondaryRangeName: pods, additionalPodRangesConfig: {podRangeNames: [theirs]}}}}
  observed: *with-pods
  podRanges: {c: [10.64.0.0/18, 10.65.0.0/18]}
