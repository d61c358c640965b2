- name: a pod range that GKE chose is in status only
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 18}}}
  desired: {c: {for: {location: us-east1, network: vpc}}}
  fleet: [{for: {network: vpc}, at: {clusterIpv4Cidr: 10.64.0.0/14, servicesIpv4Cidr: 34.118.224.0/20}}]
  want: {c: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.68.0.0/18}}}

- name: private service access holds its range
  input: {pools: {pods: {cidrs: [10.206.0.0/15], size: 16}}, reserved: [10.206.0.0/16], fleet: {kinds: [{apiVersion: compute.gcp.upbound.io/v1beta1, kind: GlobalAddress}]}}
  desired: {c: {for: {location: us-east1, network: vpc}}}
  fleet: [{kind: GlobalAddress, name: sql, for: {network: vpc, purpose: VPC_PEERING, prefixLength: 16}, at: {address: 10.207.0.0, prefixLength: 16}}]
  refused: [pools.pods, /16, GlobalAddress "sql", reserved]

- name: every kind of holder counts
  input:
    pools: {pods: {cidrs: [10.64.0.0/10], size: 20}}
    fleet:
      kinds:
      - {apiVersion: compute.gcp.upbound.io/v1beta2, kind: Subnetwork}
      - {apiVersion: compute.gcp.crossplane.io/v1beta1, kind: Subnetwork}
      - {apiVersion: compute.gcp.upbound.io/v1beta1, kind: GlobalAddress}
      - {apiVersion: container.gcp.upbound.io/v1beta2, kind: NodePool}
      - {apiVersion: networkconnectivity.gcp.upbound.io/v1beta1, kind: InternalRange}
  desired: {c: {for: {network: vpc}}}
  fleet:
  - {kind: Subnetwork, for: {network: vpc}, at: {ipCidrRange: 10.64.0.0/24, secondaryIpRange: [{rangeName: x, ipCidrRange: 10.64.16.0/20}]}}
  - {kind: Subnetwork, api: compute.gcp.crossplane.io/v1beta1, for: {network: vpc, secondaryIpRanges: [{rangeName: x, ipCidrRange: 10.64.32.0/20}]}}
  - {kind: GlobalAddress, for: {network: vpc, prefixLength: 19}, at: {address: 10.64.64.0}}
  - {kind: GlobalAddress, for: {network: vpc, address: 10.64.48.9}}
  - {kind: InternalRange, for: {network: vpc, prefixLength: 20}, at: {ipCidrRange: 10.64.96.0/20}}
  - {name: here, for: {network: vpc}, at: {tpuIpv4CidrBlock: 10.64.112.0/20}}
  - {name: away, for: {network: other}}
  - {kind: NodePool, for: {clusterRef: {name: here}, networkConfig: {podIpv4CidrBlock: 10.64.128.0/20}}}
  - {kind: NodePool, for: {cluster: unknown}, at: {networkConfig: {podIpv4CidrBlock: 10.64.144.0/20}}}
  - {kind: NodePool, for: {cluster: away, networkConfig: {podIpv4CidrBlock: 10.64.160.0/20}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.160.0/20}}

- name: a Shared VPC cluster gets its ranges on the Subnetwork
  input: &pools {pools: {nodes: {cidrs: [10.0.0.0/16], size: 22}, pods: {cidrs: [10.64.0.0/10], size: 18}, services: {cidrs: [10.8.0.0/14], size: 22}}}
  desired:
    s: {kind: Subnetwork, for: {region: us-east1, project: host, network: vpc, secondaryIpRange: [{rangeName: p}, {rangeName: s, ipCidrRange: /20}]}}
    c: {for: {location: us-east1, project: team, network: projects/host/global/networks/vpc, ipAllocationPolicy: {clusterSecondaryRangeName: p, servicesSecondaryRangeName: s}}}
  fleet:
  - {kind: Subnetwork, for: {project: host, network: vpc, ipCidrRange: 10.0.0.0/24, secondaryIpRange: [{rangeName: x, ipCidrRange: 10.64.0.0/20}]}}
  want:
    s: {ipCidrRange: 10.0.4.0/22, secondaryIpRange: [{rangeName: p, ipCidrRange: 10.64.64.0/18}, {rangeName: s, ipCidrRange: 10.8.0.0/20}]}
    c: {ipAllocationPolicy: {clusterSecondaryRangeName: p, servicesSecondaryRangeName: s}}
  state: {s: Proposed, c: Bound}

- name: clusters that draw no pod or services range, and why
  input: {<<: *pools, checks: {mode: Ignore}}
  desired:
    named: {for: {ipAllocationPolicy: {servicesSecondaryRangeName: s}}}
    routes: {for: {networkingMode: ROUTES}}
    legacy-routes: {api: container.gcp.crossplane.io/v1beta2, for: {ipAllocationPolicy: {useRoutes: true}}}
    shared: {for: {project: team, network: projects/host/global/networks/vpc}}
    shared-by-ref: {for: {project: team, networkRef: {name: net}}}
  fleet: [{kind: Network, name: net, for: {project: host}}]
  unchanged: [named, routes, legacy-routes, shared, shared-by-ref]
  says: [secondary ranges, routes-based, Shared VPC]

- name: a routes-based pin is checked, and nothing is drawn beside it
  input: *pools
  desired: {c: {for: {clusterIpv4Cidr: 10.96.0.0/14}}}
  want: {c: {clusterIpv4Cidr: 10.96.0.0/14, ipAllocationPolicy: null}}
  state: {c: Proposed}

- name: sizes come from the field, else the pool, else the default
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}, services: {cidrs: [10.8.0.0/14], size: 24}}}
  desired: {a: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: /21}}}, b: {}, c: {init: {ipAllocationPolicy: {clusterIpv4CidrBlock: /20}}}}
  want:
    a: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/21, servicesIpv4CidrBlock: 10.8.0.0/24}}
    b: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.64.0/18, servicesIpv4CidrBlock: 10.8.1.0/24}}
    c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.16.0/20}

- name: the lowest block, not the best fit
  input: {pools: {pods: {cidrs: [10.64.0.0/16], size: 20}}}
  desired: {c: {}}
  fleet: [{for: {clusterIpv4Cidr: 10.64.128.0/20}}]
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/20}}

- name: without a pool a bare size stays for GKE
  desired: {c: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: /20, servicesIpv4CidrBlock: /24}}}}
  unchanged: [c]
  reads: []

- name: sizes that GKE rejects
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 26}}}
  desired: {a: {}, b: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.1.0.0/25, servicesIpv4CidrBlock: /14}}}}
  refused: [pools.pods.size is 26, '"10.1.0.0/25", which must be from /9 to /24', asks for a /14]

- name: a region's entry replaces the pool's CIDRs
  input: {pools: {pods: {cidrs: [10.64.0.0/10], regions: {europe-west9: [10.32.0.0/11]}}}}
  desired:
    a: {for: {location: europe-west9-b}}
    b: {for: {location: us-east1}}
    s: {kind: Subnetwork, for: {region: europe-west9, ipCidrRange: 10.0.0.0/24, secondaryIpRange: [{rangeName: pods}]}}
  want:
    a: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.32.0.0/18}
    b: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18}
    s: {"secondaryIpRange[0].ipCidrRange": 10.32.64.0/18}

- name: a full region doesn't fall back on the pool's CIDRs
  input: {pools: {pods: {cidrs: [10.64.0.0/10], regions: {europe-west9: [10.32.0.0/18]}}}, reserved: [10.32.0.0/24]}
  desired: {c: {for: {location: europe-west9}}}
  refused: [pools.pods (10.32.0.0/18) has no free /18, largest free block is 10.32.32.0/19]

- name: a pool without CIDRs for the region says so
  input: {pools: {pods: {regions: {europe-west9: [10.32.0.0/11]}}}}
  desired: {c: {for: {location: us-east1-b}}}
  unchanged: [c]
  warns: [pools.pods, us-east1]

- name: a full pool names its largest holders first
  input: {pools: {pods: {cidrs: [10.64.0.0/16], size: 18}}}
  desired: {c: {}}
  fleet:
  - {name: small, for: {clusterIpv4Cidr: 10.64.0.0/24}}
  - {name: medium, for: {clusterIpv4Cidr: 10.64.64.0/20}}
  - {name: large, for: {clusterIpv4Cidr: 10.64.128.0/17}}
  refused: ['holders are the pods range 10.64.128.0/17 of Cluster "large" and the pods range 10.64.64.0/20']

- name: a pool past 90% warns when it is drawn from
  input: {pools: {master: {cidrs: [10.9.0.0/24]}}, reserved: [10.9.0.0/25, 10.9.0.128/26, 10.9.0.192/27]}
  desired: {c: {master: auto}}
  warns: [pools.master, 93%, room for 1 more]

- name: one below it doesn't
  input: {pools: {master: {cidrs: [10.9.0.0/24]}}, reserved: [10.9.0.0/25, 10.9.0.128/26, 10.9.0.192/28]}
  desired: {c: {master: auto}}
  want: {c: {$master: 10.9.0.208/28}}

- name: the legacy kinds spell it their way
  input: *pools
  desired:
    c: {api: container.gcp.crossplane.io/v1beta2}
    s: {api: compute.gcp.crossplane.io/v1beta1, kind: Subnetwork, for: {secondaryIpRanges: [{rangeName: pods}]}}
  want:
    c: {ipAllocationPolicy: {useIpAliases: true, clusterIpv4CidrBlock: 10.64.0.0/18, servicesIpv4CidrBlock: 10.8.0.0/22}}
    s: {ipCidrRange: 10.0.0.0/22, secondaryIpRanges: [{rangeName: pods, ipCidrRange: 10.64.64.0/18}]}

- name: a Blocked legacy Subnetwork still has the fields that its CRD requires
  input: {pools: {nodes: {cidrs: [10.0.0.0/22]}, pods: {cidrs: [10.64.0.0/10]}}, reserved: [10.0.0.0/24]}
  desired: {s: {api: compute.gcp.crossplane.io/v1beta1, kind: Subnetwork, for: {secondaryIpRanges: [{rangeName: pods}]}}}
  observed: {s: {api: compute.gcp.crossplane.io/v1beta1, kind: Subnetwork, state: Proposed, for: {ipCidrRange: 10.0.0.0/22}}}
  want: {s: {ipCidrRange: "", secondaryIpRanges: [{rangeName: pods, ipCidrRange: ""}]}}
  refused: [pools.nodes]

- name: the plan lists every range of a Subnetwork
  input: {reservation: Immediate, pools: {nodes: {cidrs: [10.0.0.0/16]}, pods: {cidrs: [10.64.0.0/10]}}}
  desired:
    s: {kind: Subnetwork, init: {secondaryIpRange: [{rangeName: "a,b"}, {rangeName: more}, {rangeName: vms, ipCidrRange: 10.5.0.0/24}]}}
    c: {for: {ipAllocationPolicy: {clusterSecondaryRangeName: "a,b", additionalPodRangesConfig: {podRangeNames: [more]}}}}
  ranges: {s: {nodes: 10.0.0.0/22, pods: 10.64.0.0/18, pods/more: 10.64.64.0/18, secondary/vms: 10.5.0.0/24}}
  want:
    s:
      "/spec.initProvider.secondaryIpRange[0].ipCidrRange": 10.64.0.0/18
      "/metadata.annotations[gke.fn.crossplane.io/allocated]": "ipCidrRange,secondaryIpRange[a%2Cb].ipCidrRange,secondaryIpRange[more].ipCidrRange"

- name: each Subnetwork goes by its own cluster's names
  input: {<<: *pools, checks: {mode: Ignore}}
  desired:
    a: {for: {subnetworkRef: {name: sa}, ipAllocationPolicy: {clusterSecondaryRangeName: x}}}
    b: {for: {subnetworkRef: {name: sb}, ipAllocationPolicy: {servicesSecondaryRangeName: x}}}
    sa: {kind: Subnetwork, name: sa, for: {secondaryIpRange: [{rangeName: x}]}}
    sb: {kind: Subnetwork, name: sb, for: {secondaryIpRange: [{rangeName: x}]}}
  want: {sa: {"secondaryIpRange[0].ipCidrRange": 10.64.0.0/18}, sb: {"secondaryIpRange[0].ipCidrRange": 10.8.0.0/22}}

- name: an InternalRange or IPv6 takes the place of a draw
  input: *pools
  desired:
    a: {kind: Subnetwork, for: {reservedInternalRange: r, secondaryIpRange: [{rangeName: pods, reservedInternalRange: r2}]}}
    b: {kind: Subnetwork, for: {stackType: IPV6_ONLY}}
  unchanged: [a, b]
  reads: []

- name: a pin may lie in the InternalRange that it names
  desired:
    r: {kind: InternalRange, for: {ipCidrRange: 10.5.0.0/16}}
    named: {kind: Subnetwork, for: {reservedInternalRange: r, ipCidrRange: 10.5.0.0/24}}
    stray: {kind: Subnetwork, for: {ipCidrRange: 10.5.1.0/24}}
  observed: {r: {kind: InternalRange}}
  state: {named: Proposed, stray: Blocked}
  refused: [InternalRange "r"]

- name: a Subnetwork's empty range that nothing can fill
  desired:
    a: {kind: Subnetwork}
    b: {kind: Subnetwork, for: {ipCidrRange: 10.0.0.0/24, secondaryIpRange: [{rangeName: mystery}]}}
    c: {kind: Subnetwork, for: {secondaryIpRange: [{rangeName: x}, {rangeName: x}]}}
    d: {kind: Subnetwork, for: {secondaryIpRange: [{ipCidrRange: 10.1.0.0/24}]}}
  refused: [set pools.nodes, "secondaryIpRange[mystery]", '"x" twice', has no rangeName]

- name: pins are checked against the resource's own
  desired: {c: {master: 10.4.0.0/28, for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}}}
  refused: [its own 10.4.0.0/28]
  reason: RangeConflict

- name: and against the composite's other resources
  desired:
    c: {for: {ipAllocationPolicy: {servicesIpv4CidrBlock: 10.0.1.0/24}}}
    s: {kind: Subnetwork, for: {ipCidrRange: 10.0.0.0/16}}
  refused: [10.0.1.0/24, 10.0.0.0/16]

- name: an automatic range avoids the resource's own pin
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {c: {master: 10.64.0.0/28}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.64.0/18}}

- name: GKE's shared services range is never a conflict
  desired: {c: {master: auto, for: {ipAllocationPolicy: {servicesIpv4CidrBlock: 34.118.224.0/20}}}}
  fleet: [{at: {servicesIpv4Cidr: 34.118.224.0/20}}]
  state: {c: Proposed}

- name: a secondary range that shows again in its clusters is one allocation
  input: {fleet: {kinds: [{apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster}]}}
  desired: {s: &subnet {kind: Subnetwork, name: sub, for: {ipCidrRange: 10.0.0.0/24, secondaryIpRange: [{rangeName: p, ipCidrRange: 10.64.0.0/18}]}}}
  fleet:
  - for: {subnetwork: sub, network: default, ipAllocationPolicy: {clusterSecondaryRangeName: p}}
    at: {clusterIpv4Cidr: 10.64.0.0/18, nodePool: [{networkConfig: {podRange: p, podIpv4CidrBlock: 10.64.0.0/18}}]}
  state: {s: Proposed}

- name: but not in another subnetwork's clusters, or in another Subnetwork
  input: {fleet: {kinds: [{apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster}]}}
  desired: {s: *subnet}
  fleet:
  - {name: cluster, for: {subnetwork: other, network: default, ipAllocationPolicy: {clusterSecondaryRangeName: p}}, at: {clusterIpv4Cidr: 10.64.0.0/18}}
  - {name: copy, kind: Subnetwork, for: {secondaryIpRange: [{rangeName: p, ipCidrRange: 10.64.0.0/18}]}}
  refused: ['Cluster "cluster"', 'Subnetwork "copy"']

- name: a cluster made again doesn't conflict with its own node pool's memory of it
  desired: {c: {name: c, for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}}, p: {kind: NodePool, for: {clusterRef: {name: c}}}}
  observed: {p: {kind: NodePool, state: Running, for: {clusterRef: {name: c}}, at: {networkConfig: {podIpv4CidrBlock: 10.4.0.0/14, podRange: gke-pods}}}}
  state: {c: Proposed}

- name: rank leaves room for older movers of other sizes
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 20}}}
  desired: {c: {}}
  observed: {c: {state: Proposed, chosen: &pods [ipAllocationPolicy.clusterIpv4CidrBlock], for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/20}}}}
  fleet:
  - {state: Proposed, age: 9, chosen: *pods, for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}
  - {state: Proposed, age: 8, chosen: *pods, for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.128.0/20}}
