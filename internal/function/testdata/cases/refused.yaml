# A create that GCP has refused. Each observed resource keeps its provider's conditions through the later reconciles.

- name: a drawn range that GCP refuses is drawn again, by a pending edit
  input: &nodes {pools: {nodes: {cidrs: [10.0.0.0/16], size: 22}, pods: {cidrs: [10.64.0.0/10]}}}
  desired: &subnet {s: {kind: Subnetwork, for: {region: us-east1, network: vpc}}}
  observed: &refusedSubnet
    s: &drawn {kind: Subnetwork, state: Running, chosen: [ipCidrRange], for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22},
      failed: "Invalid value for field 'resource.ipCidrRange': '10.0.0.0/22'. Invalid IPCidrRange: 10.0.0.0/22 conflicts with existing subnetwork 'old' in region 'us-east1'."}
  always: {s: {ipCidrRange: 10.0.0.0/22, /metadata.resourceVersion: "7", "/metadata.annotations[crossplane.io/paused]": null, /spec.managementPolicies: null, $refused: 10.0.0.0/22}}
  want: {s: {$pending: '{"allocated":"ipCidrRange","forProvider":{"ipCidrRange":"10.0.4.0/22","network":"vpc","region":"us-east1"}}'}}
  reason: Proposed
  finally: &redrawn
    s: {ipCidrRange: 10.0.4.0/22, /spec.managementPolicies: &guard [Observe, Create, Delete, LateInitialize], $pending: null, $refused: 10.0.0.0/22, $former: ipCidrRange=10.0.0.0/22, $allocated: ipCidrRange}
  later: ['GCP refused 10.0.0.0/22 in spec.forProvider.ipCidrRange, and 10.0.4.0/22 replaces it']

- name: the move, the guard and the hold on the old range are one write
  input: *nodes
  desired: *subnet
  observed:
    s: &announced {<<: *drawn, metadata: {annotations: {gke.fn.crossplane.io/refused: 10.0.0.0/22,
      gke.fn.crossplane.io/pending: '{"allocated":"ipCidrRange","forProvider":{"ipCidrRange":"10.0.4.0/22","network":"vpc","region":"us-east1"}}'}}}
  want: *redrawn
  annotations: {s: {crossplane.io/paused: null}}
  announces: [GCP refused 10.0.0.0/22]
  reason: Waiting

- name: the guard keeps an orphan from being deleted
  input: *nodes
  desired: {s: {kind: Subnetwork, spec: {deletionPolicy: Orphan}, for: {region: us-east1, network: vpc}}}
  observed: {s: *announced}
  policies: {s: [Observe, Create, LateInitialize]}

- name: the new range waits until rivals can see it
  input: *nodes
  desired: *subnet
  observed: {s: *announced}
  unseen: true
  want: &stays {s: {ipCidrRange: 10.0.0.0/22, $former: null}}

- name: and moves on if another has taken it
  input: *nodes
  desired: *subnet
  observed: {s: *announced}
  fleet: [{kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.4.0/22}}]
  want: *stays
  finally: {s: {ipCidrRange: 10.0.8.0/22}}

- name: a retry that succeeds first ends the edit
  input: *nodes
  desired: *subnet
  observed: {s: {<<: *announced, conditions: [{type: LastAsyncOperation, status: 'True', reason: Success}]}}
  want: {s: {ipCidrRange: 10.0.0.0/22, $pending: null, $former: null}}
  reason: Allocated

- name: a step that repeats the spec doesn't pin the refused range
  input: *nodes
  desired: {s: {kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}}
  observed: *refusedSubnet
  repeats: true
  finally: *redrawn

- name: a full pool is said, and the resource stays as it is
  input: {pools: {nodes: {cidrs: [10.0.0.0/22]}}}
  desired: *subnet
  observed: *refusedSubnet
  finally: *stays
  reason: PoolExhausted
  refused: [has no free /22]

# Each of GCP's texts.

- name: a master range overlaps a network, which is avoided too
  desired: &private {c: {master: auto, for: &zonal {location: us-east1-b, network: vpc}}}
  observed: {c: &master {state: Running, master: 172.16.0.0/28, chosen: [master], for: *zonal, failed: The given master_ipv4_cidr 172.16.0.0/28 overlaps with an existing network 172.16.0.0/20.}}
  finally: {c: {$master: 172.16.16.0/28, $refused: '172.16.0.0/28,172.16.0.0/20', /spec.managementPolicies: *guard}}

- name: a peering overlaps, and GCP names no range
  desired: *private
  observed: {c: {<<: *master, failed: 'Google Compute Engine: An IP range in the peer network overlaps with an IP range in an active peer of the local network.'}}
  finally: &unmoved {c: {$master: 172.16.0.0/28, $refused: null, $pending: null, /spec.managementPolicies: null}}
  reason: RefusedByGCP
  refused: [in an active peer of the local network, add the drawn range to reserved]

- name: or names it in brackets
  desired: *private
  observed: {c: {<<: *master, failed: An IP range in the peer network (172.16.0.0/28) overlaps with an IP range (172.16.0.0/28) in an active peer of the local network.}}
  finally: &next {c: {$master: 172.16.0.16/28, $refused: 172.16.0.0/28}}

- name: a master range conflicts with a peer's subnet
  desired: *private
  observed: {c: {<<: *master, failed: 'Invalid value for field PrivateClusterConfig.MasterIpv4CidrBlock: 172.16.0.0/28 conflicts with an existing subnet in one of the peered VPCs.'}}
  finally: *next

- name: a services range is another cluster's
  input: &services {pools: {services: {cidrs: [10.8.0.0/16], size: 20}}}
  desired: &plain {c: {for: *zonal}}
  observed:
    c: &served {state: Running, chosen: [ipAllocationPolicy.servicesIpv4CidrBlock], for: {<<: *zonal, ipAllocationPolicy: {servicesIpv4CidrBlock: 10.8.0.0/20}},
      failed: 'Services range [10.8.0.0/20] in network [vpc], subnetwork [nodes] is already used by another cluster.'}
  finally: {c: {ipAllocationPolicy.servicesIpv4CidrBlock: 10.8.16.0/20}}

- name: and if GKE gives only its name, nothing moves
  input: *services
  desired: *plain
  observed: {c: {<<: *served, failed: 'Services range "services" in network "vpc", subnetwork "nodes" is already used by another cluster.'}}
  finally: {c: {ipAllocationPolicy.servicesIpv4CidrBlock: 10.8.0.0/20}}
  refused: [is already used by another cluster]

- name: a secondary range conflicts with a subnet, and moves alone
  input: *nodes
  desired: &withPods {s: {kind: Subnetwork, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: pods}]}}}
  observed:
    s: &twoRanges {kind: Subnetwork, state: Running, chosen: [ipCidrRange, 'secondaryIpRange[pods].ipCidrRange'],
      for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]},
      failed: "Invalid value for field 'resource.secondaryIpRanges[0].ipCidrRange': '10.64.0.0/18'. Invalid IPCidrRange: 10.64.0.0/18 conflicts with existing subnetwork 'old' in region 'us-east1'."}
  finally: {s: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.64.0/18}], $former: 'secondaryIpRange[pods].ipCidrRange=10.64.0.0/18'}}

- name: a pod range conflicts with a peer's peer
  input: *nodes
  desired: *plain
  observed:
    c: &pods {state: Running, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], for: {<<: *zonal, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}},
      failed: "Retry budget exhausted (10 attempts): Google Compute Engine: Invalid IPCidrRange: 10.64.0.0/18 conflicts with peer network of peer network in active peering 'hub'."}
  finally: &nextPods {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.64.0/18}}

- name: an address conflicts with an allocated range
  input: {pools: {privateServices: {cidrs: [10.128.0.0/12]}}}
  desired: {a: {kind: GlobalAddress, for: &peering {purpose: VPC_PEERING, addressType: INTERNAL, network: vpc, prefixLength: 20}}}
  observed:
    a: {kind: GlobalAddress, state: Running, chosen: [address], for: {<<: *peering, address: 10.128.0.0},
      failed: 'Invalid IP CIDR range: 10.128.0.0/20 conflicts with IP range 10.128.0.0/16 that was allocated by resource projects/p/global/addresses/sql.'}
  finally: {a: {address: 10.129.0.0, prefixLength: 20, $refused: '10.128.0.0/20,10.128.0.0/16', $former: address=10.128.0.0/20}}

- name: a NodePool's own range is drawn again
  input: *nodes
  desired: {n1: {kind: NodePool, for: {cluster: projects/p/locations/us-east1-b/clusters/shop, networkConfig: {createPodRange: true, podRange: more, enablePrivateNodes: false}}}}
  observed:
    n1: {kind: NodePool, state: Running, chosen: [networkConfig.podIpv4CidrBlock], failed: "10.64.0.0/18 conflicts with existing subnetwork 'old'.",
      for: {cluster: projects/p/locations/us-east1-b/clusters/shop, networkConfig: {createPodRange: true, podRange: more, enablePrivateNodes: false, podIpv4CidrBlock: 10.64.0.0/18}}}
  finally: {n1: {networkConfig: {createPodRange: true, podRange: more, enablePrivateNodes: false, podIpv4CidrBlock: 10.64.64.0/18}, /spec.managementPolicies: *guard}}

- name: a block that is a list keeps its other fields
  desired: {c: {api: container.gcp.upbound.io/v1beta1, for: {<<: *zonal, privateClusterConfig: [{enablePrivateNodes: true}]}}}
  observed:
    c: {api: container.gcp.upbound.io/v1beta1, state: Running, chosen: [master], failed: 172.16.0.0/28 overlaps with an existing network.,
      for: {<<: *zonal, privateClusterConfig: [{enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.0/28}]}}
  finally: {c: {privateClusterConfig: [{enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.16/28}]}}

- name: and its other drawn range
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}, services: {cidrs: [10.8.0.0/16]}}}
  desired: {c: {api: container.gcp.upbound.io/v1beta1, for: *zonal}}
  observed:
    c: {api: container.gcp.upbound.io/v1beta1, state: Running, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock, ipAllocationPolicy.servicesIpv4CidrBlock],
      failed: 10.64.0.0/18 conflicts with existing subnetwork 'old'., for: {<<: *zonal, ipAllocationPolicy: [{clusterIpv4CidrBlock: 10.64.0.0/18, servicesIpv4CidrBlock: 10.8.0.0/20}]}}
  finally: {c: {ipAllocationPolicy: [{clusterIpv4CidrBlock: 10.64.64.0/18, servicesIpv4CidrBlock: 10.8.0.0/20}], $pending: null}}

- name: the default route isn't avoided, whatever GCP says
  input: *nodes
  desired: *plain
  observed: {c: {<<: *pods, failed: An IP range in the local network (10.64.0.0/18) allocated by resource (r) overlaps with an IP range (0.0.0.0/0) in the peer network.}}
  finally: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.64.0/18, $refused: 10.64.0.0/18}}

# What moves nothing.

- name: a create fails for a reason that has nothing to do with its range
  input: *nodes
  desired: *plain
  observed: {c: {<<: *pods, failed: 'Insufficient regional quota to satisfy request: resource CPUS'}}
  always: &samePods {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18, $pending: null, $refused: null, /spec.managementPolicies: null}}
  finally: *samePods
  reason: Allocated
  reads: []

- name: the message names the range for another reason
  input: *nodes
  desired: *plain
  observed: {c: {<<: *pods, failed: 'The range 10.64.0.0/18 is too small. The maintenance exclusion overlaps with another.'}}
  finally: *samePods
  reason: Allocated

- name: the message names a range that only ends like its own
  input: *nodes
  desired: *plain
  observed: {c: {<<: *pods, failed: 110.64.0.0/18 conflicts with existing subnetwork 'old'.}}
  finally: *samePods
  refused: [names no CIDR in its spec]

- name: its range is only what is in another's way
  input: *nodes
  desired: *plain
  observed: {c: {<<: *pods, failed: 10.64.1.0/24 conflicts with IP range 10.64.0.0/18 that was allocated by resource r.}}
  finally: *samePods
  refused: [names no CIDR in its spec]

- name: an annotation shows no failure, as a restore keeps it
  input: {reserved: [10.64.0.0/18], pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: *plain
  observed: {c: {<<: *pods, failed: '', metadata: {annotations: {crossplane.io/external-create-failed: '2026-01-01T00:01:00Z'}}}}
  finally: *samePods

- name: Synced alone is told of, and moves nothing yet
  input: *nodes
  desired: *plain
  observed: {c: {<<: *pods, failed: '', synced: 'create failed: 10.64.0.0/18 conflicts with existing subnetwork.'}}
  finally: *samePods
  reason: Waiting
  says: [GCP refuses 10.64.0.0/18, LastAsyncOperation]

- name: a resource with a status keeps its range, though its provider can't make it again
  input: *nodes
  desired: *plain
  observed:
    c: {<<: *pods, at: &podsInGCP {id: projects/p/locations/us-east1-b/clusters/xr-c, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}},
      conditions: [&oldFailure {type: LastAsyncOperation, status: 'False', reason: AsyncCreateFailure, message: 10.64.0.0/18 conflicts with existing subnetwork 'old'.}]}
  finally: *samePods
  refused: [can't change]

- name: the failure of a create that has since succeeded is nothing
  input: *nodes
  desired: *plain
  observed: {c: {<<: *pods, at: *podsInGCP, conditions: [*oldFailure, {type: Ready, status: 'True'}]}}
  finally: *samePods
  reason: Allocated

- name: one that is being deleted stays as it is
  input: *nodes
  desired: *plain
  observed: {c: {<<: *pods, metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}}}
  finally: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18, $pending: null}}
  refused: [it is being deleted]

- name: Immediate has no guard, so the condition says what to do
  input: {reservation: Immediate, pools: {nodes: {cidrs: [10.0.0.0/16]}}}
  desired: *subnet
  observed: *refusedSubnet
  finally: *stays
  refused: [reservation is Immediate, add it to reserved, then delete Subnetwork "xr-s"]

- name: nor has imports Ignore
  input: {imports: Ignore, pools: {nodes: {cidrs: [10.0.0.0/16]}}}
  desired: *subnet
  observed: *refusedSubnet
  finally: *stays
  refused: [imports is Ignore]

- name: policies that were set by hand aren't replaced, as they may be what keeps an orphan
  input: *nodes
  desired: *subnet
  observed: {s: {<<: *announced, spec: {managementPolicies: [Observe, Create, Update, LateInitialize]}}}
  always: {s: {ipCidrRange: 10.0.0.0/22, /spec.managementPolicies: null}}
  refused: [its managementPolicies aren't the Composition's]

- name: one that is only observed now has no range drawn
  input: *nodes
  desired: {s: {kind: Subnetwork, spec: {managementPolicies: [Observe]}, for: {region: us-east1, network: vpc}}}
  observed: *refusedSubnet
  finally: *stays
  refused: [it is only observed]

- name: the legacy provider has no guard either
  desired: {c: {api: container.gcp.crossplane.io/v1beta2, master: auto, for: *zonal}}
  observed: {c: {<<: *master, api: container.gcp.crossplane.io/v1beta2, failed: '', synced: 'create failed: 172.16.0.0/28 overlaps with an existing network 172.16.0.0/20.'}}
  finally: *unmoved
  refused: [can't be kept from updating it]

- name: a resource whose ranges are only read gets a warning
  desired: {r: {kind: InternalRange, for: &range {network: vpc, ipCidrRange: 10.0.0.0/22}}}
  observed: {r: {kind: InternalRange, state: Running, for: *range, failed: 10.0.0.0/22 conflicts with existing subnetwork 'old'.}}
  unchanged: [r]
  warns: [GCP refuses a range]

- name: GCP's words stay text, and are cut
  desired: &pin {s: {kind: Subnetwork, for: &pinned {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}}
  observed:
    s: {kind: Subnetwork, state: Running, for: *pinned,
      failed: "10.0.0.0/22 conflicts with \e[2J%s\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\
        xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\
        xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxEND"}
  refused: ['with \x1b[2J%s\"xxx', 'xxx"...']
  lacks: [END]

# The count.

- name: the nineteenth refusal is still drawn again
  input: *nodes
  desired: *subnet
  observed:
    s: {<<: *drawn, metadata: {annotations: {gke.fn.crossplane.io/refused: '10.1.1.0/24,10.1.0.0/23,10.1.2.0/24,10.1.3.0/24,10.1.4.0/24,10.1.5.0/24,10.1.6.0/24,10.1.7.0/24,10.1.8.0/24,10.1.9.0/24,
      10.1.10.0/24,10.1.11.0/24,10.1.12.0/24,10.1.13.0/24,10.1.14.0/24,10.1.15.0/24,10.1.16.0/24,10.1.17.0/24,10.1.18.0/24'}}}
  finally: {s: {ipCidrRange: 10.0.4.0/22}}

- name: the twentieth isn't
  input: *nodes
  desired: *subnet
  observed: &twentieth
    s: {<<: *drawn, metadata: {annotations: {gke.fn.crossplane.io/refused: '10.1.1.0/24,10.1.2.0/24,10.1.3.0/24,10.1.4.0/24,10.1.5.0/24,10.1.6.0/24,10.1.7.0/24,10.1.8.0/24,10.1.9.0/24,
      10.1.10.0/24,10.1.11.0/24,10.1.12.0/24,10.1.13.0/24,10.1.14.0/24,10.1.15.0/24,10.1.16.0/24,10.1.17.0/24,10.1.18.0/24,10.1.19.0/24'}}}
  finally: *stays
  reason: RefusedByGCP
  refused: [refused 20 ranges, add it to reserved]
  reads: []

- name: until its range is reserved
  input: {reserved: [10.0.0.0/17], pools: {nodes: {cidrs: [10.0.0.0/16]}}}
  desired: *subnet
  observed: *twentieth
  finally: {s: {ipCidrRange: 10.0.128.0/22}}

# By name.

- name: by name a refused range is left to the provider's retries at first
  input: &byName {pools: {nodes: {cidrs: [10.0.0.0/21], order: ByName}}}
  desired: *subnet
  observed: {s: {<<: *drawn, state: '', metadata: &touched {finalizers: [finalizer.managedresource.crossplane.io]}, age: 899}}
  finally: {s: {ipCidrRange: 10.0.0.0/22, $refused: null, $pending: null}}
  reason: Waiting
  says: [15 minutes]
  reads: []

- name: and drawn again after 15 minutes
  input: *byName
  desired: *subnet
  observed: {s: {<<: *drawn, state: '', metadata: *touched, age: 900}}
  finally: *redrawn
  warns: [over 90% full]

- name: another pool's order holds nothing up
  input: {<<: *nodes, networks: [{name: other, pools: {pods: {cidrs: [10.128.0.0/10], order: ByName}}}]}
  desired: {n1: {kind: NodePool, for: &ofShop {clusterRef: {name: shop}, networkConfig: {createPodRange: true, enablePrivateNodes: true}}}}
  observed:
    n1: {kind: NodePool, metadata: *touched, chosen: [networkConfig.podIpv4CidrBlock], failed: 10.64.0.0/18 conflicts with existing subnetwork 'old'.,
      for: {<<: *ofShop, networkConfig: {createPodRange: true, enablePrivateNodes: true, podIpv4CidrBlock: 10.64.0.0/18}}}
  fleet: &shop [{name: shop, master: 172.16.0.0/28, state: Running, for: *zonal, at: {id: projects/p/locations/us-east1-b/clusters/shop, privateClusterConfig: {enablePrivateNodes: true}}}]
  finally: {n1: {networkConfig.podIpv4CidrBlock: 10.64.64.0/18}}

# An edit in Git is enough.

- name: GCP refuses a pin
  input: *nodes
  desired: *pin
  observed: &refusedPin {s: {<<: *drawn, chosen: []}}
  finally: {s: {ipCidrRange: 10.0.0.0/22, $refused: 10.0.0.0/22, $pending: null}}
  reason: RefusedByGCP
  refused: [spec.forProvider.ipCidrRange, "existing subnetwork 'old' in region 'us-east1'", 'pin a free range, or write /22 to draw one from pools.nodes']
  reads: []

- name: another pin mends that
  desired: &otherPin {s: {kind: Subnetwork, for: {<<: *pinned, ipCidrRange: 10.9.0.0/24}}}
  observed: *refusedPin
  want: *stays
  finally: &repinned {s: {ipCidrRange: 10.9.0.0/24, $former: ipCidrRange=10.0.0.0/22, $allocated: null, /spec.managementPolicies: *guard}}

- name: so does a smaller pin inside the old one
  desired: {s: {kind: Subnetwork, for: {<<: *pinned, ipCidrRange: 10.0.1.0/24}}}
  observed: *refusedPin
  finally: {s: {ipCidrRange: 10.0.1.0/24}}

- name: and so does leaving the pin out
  input: *nodes
  desired: *subnet
  observed: *refusedPin
  finally: *redrawn

- name: a pin replaces a drawn range after any failure
  desired: *otherPin
  observed: {s: {<<: *drawn, failed: Quota exceeded}}
  finally: *repinned

- name: a new pin that is taken is said, and the old one stays
  desired: *otherPin
  observed: *refusedPin
  fleet: [{name: holder, kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.9.0.0/16}}]
  finally: *stays
  reason: RangeConflict
  refused: [10.9.0.0/24, holder]

- name: and so is one that is no CIDR
  desired: {s: {kind: Subnetwork, for: {<<: *pinned, ipCidrRange: 10.9.0.1/24}}}
  observed: *refusedPin
  finally: *stays
  refused: [has host bits set]

- name: or that overlaps its own other range
  input: *nodes
  desired: {s: {kind: Subnetwork, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.0.0.0/16}]}}}
  observed: {s: *twoRanges}
  finally: {s: {secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
  refused: [overlaps its own 10.0.0.0/22]

- name: the pins of an edit that is refused don't hold back a sibling's move
  input: {pools: {nodes: {cidrs: [10.0.0.0/16], size: 22}, pods: {cidrs: [10.64.0.0/10], rangeNames: [pods]}}}
  desired:
    a: {kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/24, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
    b: {kind: Subnetwork, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: pods}]}}
  observed:
    a: {kind: Subnetwork, state: Running, failed: The network was not found,
      for: {region: us-east1, network: vcp, ipCidrRange: 10.9.0.0/24, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.200.0.0/18}]}}
    b: {kind: Subnetwork, state: Running, failed: The network was not found, chosen: [ipCidrRange, 'secondaryIpRange[pods].ipCidrRange'],
      for: {region: us-east1, network: vcp, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
  fleet: [{name: holder, kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}]
  finally: {a: {network: vcp}, b: {network: vpc, ipCidrRange: 10.0.4.0/22}}
  refused: [10.0.0.0/24, holder]

- name: a drawn range that is now reserved moves after any failure
  input: {reserved: [10.64.0.0/18], pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: *plain
  observed: &outOfQuota {c: {<<: *pods, failed: Quota exceeded}}
  finally: *nextPods
  later: ["GCP hasn't taken 10.64.0.0/18"]

- name: but not for another network's reserved list
  input: {networks: [{name: other, reserved: [10.64.0.0/18]}], pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: *plain
  observed: *outOfQuota
  finally: *samePods

- name: nor for a change of its pool
  input: {pools: {pods: {cidrs: [10.128.0.0/10], size: 16}}}
  desired: *plain
  observed: *outOfQuota
  finally: *samePods

- name: another size is drawn
  input: *nodes
  desired: {c: {for: {<<: *zonal, ipAllocationPolicy: {clusterIpv4CidrBlock: /16}}}}
  observed: *outOfQuota
  finally: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/16}}

- name: a pin that is left out, with no pool, leaves the range to GKE
  desired: *plain
  observed: {c: {<<: *pods, chosen: []}}
  finally: {c: {ipAllocationPolicy: null, $former: ipAllocationPolicy.clusterIpv4CidrBlock=10.64.0.0/18, /spec.managementPolicies: *guard}}
  later: ["GCP's own choice replaces it"]

- name: a pin is added where GKE was to choose
  desired: {c: {for: {<<: *zonal, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.200.0.0/18}}}}
  observed: {c: {state: Running, for: *zonal, failed: No free range}}
  finally: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.200.0.0/18, $former: ipAllocationPolicy.clusterIpv4CidrBlock=}}

- name: a drawn range gives way to the name of a secondary range
  input: *nodes
  desired: {c: {for: {<<: *zonal, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}}
  observed: *outOfQuota
  finally: {c: {ipAllocationPolicy: {clusterSecondaryRangeName: pods}, $allocated: null}}

- name: also where a step repeats the drawn one
  input: *nodes
  desired: {c: {for: {<<: *zonal, ipAllocationPolicy: {clusterSecondaryRangeName: pods, clusterIpv4CidrBlock: 10.64.0.0/18}}}}
  observed: {c: {<<: *pods, failed: Quota exceeded, metadata: {annotations: {gke.fn.crossplane.io/pending: '{"forProvider":{"location":"us-east1-b","network":"vpc"}}'}}}}
  repeats: true
  want: {c: {ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}

- name: a pending pin isn't bound in a network that it wasn't checked in
  desired: {c: {for: {location: us-east1-b, network: prod, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.200.0.0/18}}}}
  observed:
    c: {state: Running, for: *zonal, failed: No free range,
      metadata: {annotations: {gke.fn.crossplane.io/pending: '{"forProvider":{"ipAllocationPolicy":{"clusterIpv4CidrBlock":"10.200.0.0/18"},"location":"us-east1-b","network":"vpc"}}'}}}
  fleet: [{kind: Subnetwork, for: {region: us-east1, network: prod, ipCidrRange: 10.200.0.0/16}}]
  always: {c: {ipAllocationPolicy: null}}
  finally: {c: {ipAllocationPolicy: null}}
  refused: [10.200.0.0/16]

- name: a NodePool that gains a range stays private
  desired: {n1: {kind: NodePool, for: {clusterRef: {name: shop}, networkConfig: {createPodRange: true, podIpv4CidrBlock: 10.200.0.0/18}}}}
  observed: &barePool {n1: {kind: NodePool, state: Running, failed: IP space exhausted, for: {clusterRef: {name: shop}}}}
  fleet: *shop
  finally: {n1: {networkConfig: {createPodRange: true, podIpv4CidrBlock: 10.200.0.0/18, enablePrivateNodes: true}, $allocated: networkConfig.enablePrivateNodes}}

- name: and so does one that names a range
  desired: {n1: {kind: NodePool, for: {clusterRef: {name: shop}, networkConfig: {podRange: more}}}}
  observed: *barePool
  fleet: *shop
  first: {n1: {networkConfig: null}}
  finally: {n1: {networkConfig: {podRange: more, enablePrivateNodes: true}}}

- name: also in initProvider
  desired: {n1: {kind: NodePool, for: {clusterRef: {name: shop}}, init: {networkConfig: {podRange: more}}}}
  observed: *barePool
  fleet: *shop
  first: {n1: {/spec.initProvider.networkConfig: null}}
  finally: {n1: {/spec.initProvider.networkConfig: {podRange: more, enablePrivateNodes: true}}}

- name: or if the same edit corrects its cluster
  desired: {n1: {kind: NodePool, for: {cluster: projects/p/locations/us-east1-b/clusters/shop, networkConfig: {podRange: more}}}}
  observed: {n1: {kind: NodePool, state: Running, failed: Not found, for: {cluster: projects/p/locations/us-east1-b/clusters/shpo}}}
  fleet: *shop
  finally: {n1: {cluster: projects/p/locations/us-east1-b/clusters/shop, networkConfig: {podRange: more, enablePrivateNodes: true}}}

- name: its new block waits while its cluster may be an import
  desired: {n1: {kind: NodePool, for: {clusterRef: {name: shop}, networkConfig: {podRange: more}}}}
  observed: *barePool
  fleet: [{name: shop, state: Running, metadata: {annotations: {crossplane.io/external-name: prod}}, for: *zonal}]
  always: &noBlock {n1: {networkConfig: null}}
  finally: *noBlock
  warns: [until its cluster shows whether its nodes must be private]

- name: and while its pin is taken, as GKE would choose a range
  desired: {n1: {kind: NodePool, for: {clusterRef: {name: shop}, networkConfig: {createPodRange: true, podIpv4CidrBlock: 172.16.0.0/18}}}}
  observed: *barePool
  fleet: *shop
  always: *noBlock
  finally: *noBlock
  refused: [172.16.0.0/28]

- name: a block that is removed stays whole until it goes whole
  input: *nodes
  desired: &plainPool {n1: {kind: NodePool, for: {clusterRef: {name: shop}}}}
  observed:
    n1: &ranged {kind: NodePool, state: Running, chosen: [networkConfig.podIpv4CidrBlock], failed: Quota exceeded,
      for: {clusterRef: {name: shop}, networkConfig: &wholeBlock {createPodRange: true, podIpv4CidrBlock: 10.64.0.0/18, enablePrivateNodes: true}}}
  fleet: *shop
  always: {n1: {networkConfig: *wholeBlock}}
  finally: &blockGone {n1: {networkConfig: null, $former: networkConfig.podIpv4CidrBlock=10.64.0.0/18, /spec.managementPolicies: *guard}}

- name: even if its range was a pin
  desired: *plainPool
  observed: {n1: {<<: *ranged, chosen: []}}
  fleet: *shop
  finally: *blockGone

- name: and while a create is under way it keeps its private nodes
  input: *nodes
  desired: *plainPool
  observed: {n1: {<<: *ranged, failed: ''}}
  want: {n1: {networkConfig: *wholeBlock}}

- name: a cluster that is made public loses its block under the guard, as a retry may make it private
  desired: *plain
  observed: {c: {<<: *master, failed: Quota exceeded}}
  always: {c: {privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.0/28}}}
  finally: {c: {privateClusterConfig: null, /spec.managementPolicies: *guard}}

- name: a new size beside a pin that is taken binds neither
  input: *nodes
  desired: {s: {kind: Subnetwork, for: {<<: *pinned, secondaryIpRange: [{rangeName: pods, ipCidrRange: /19}, {rangeName: b, ipCidrRange: 10.10.0.0/18}]}}}
  observed: {s: {kind: Subnetwork, state: Running, failed: Invalid value, for: {<<: *pinned, secondaryIpRange: &unfilled [{rangeName: pods, ipCidrRange: /18}, {rangeName: b, ipCidrRange: 10.11.0.0/18}]}}}
  fleet: [{kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.10.0.0/16}}]
  finally: {s: {secondaryIpRange: *unfilled}}
  refused: [10.10.0.0/16]

- name: the only secondary range is removed, and is held while a retry may carry it
  desired: *pin
  observed: &refusedSecondary {s: {<<: *twoRanges, chosen: []}}
  want: &removed {s: {secondaryIpRange: null, $former: 'secondaryIpRange[pods].ipCidrRange=10.64.0.0/18', /spec.managementPolicies: *guard}}
  finally: *removed
  reason: Waiting

- name: a secondary range is replaced by one of another name, though the guard is on
  input: {pools: {pods: {cidrs: [10.64.0.0/10], rangeNames: ['pods-*']}}}
  desired: {s: {kind: Subnetwork, name: named, for: {<<: *pinned, secondaryIpRange: [{rangeName: pods-2}]}}}
  observed: {s: {<<: *twoRanges, name: named, chosen: ['secondaryIpRange[pods].ipCidrRange'], spec: {managementPolicies: *guard}}}
  finally: {s: {secondaryIpRange: [{rangeName: pods-2, ipCidrRange: 10.64.64.0/18}], $allocated: 'secondaryIpRange[pods-2].ipCidrRange'}}

- name: a cluster that is made private is told how to get a master range
  desired: *private
  observed: {c: {state: Running, for: *zonal, failed: Constraint violated}}
  says: [write /28 there]

- name: and gets one that way
  desired: {c: {master: /28, for: *zonal}}
  observed: {c: {state: Running, for: *zonal, failed: Constraint violated}}
  finally: {c: {$master: 172.16.0.0/28}}

- name: a size that was left out from the start is no edit
  desired: {c: {for: {<<: *zonal, privateClusterConfig: {privateEndpointSubnetwork: e, masterIpv4CidrBlock: /28}}}}
  observed: {c: {state: Running, for: {<<: *zonal, privateClusterConfig: {privateEndpointSubnetwork: e}}, failed: Quota exceeded}}
  always: &noEdit {c: {$master: null, $pending: null, $former: null}}
  finally: *noEdit
  warns: [is left out]

- name: an edit waits while a create is under way
  desired: *otherPin
  observed: {s: {<<: *drawn, failed: ''}}
  finally: *stays
  warns: ["it moves if its provider's create fails"]

- name: a corrected network gives a drawn range that is taken there another
  input: *nodes
  desired: &moved {s: {kind: Subnetwork, for: {region: us-east1, network: prod}}}
  observed: &noNetwork {s: {<<: *drawn, failed: The resource 'vpc' was not found.}}
  fleet: [{kind: Subnetwork, for: {region: us-east1, network: prod, ipCidrRange: 10.0.0.0/21}}]
  want: {s: {network: vpc, ipCidrRange: 10.0.0.0/22}}
  finally: {s: {network: prod, ipCidrRange: 10.0.8.0/22, $former: ipCidrRange=10.0.0.0/22, $held-in: 'prod,vpc', /spec.managementPolicies: *guard}}

- name: and one from its own pool
  input: {<<: *nodes, networks: [{name: prod, pools: {nodes: {cidrs: [10.7.0.0/16]}}}]}
  desired: *moved
  observed: *noNetwork
  finally: {s: {network: prod, ipCidrRange: 10.7.0.0/22}}

- name: but keeps one that is free there
  input: *nodes
  desired: *moved
  observed: *noNetwork
  finally: {s: {network: prod, ipCidrRange: 10.0.0.0/22, $former: null}}

- name: a refusal in the old network counts for nothing in the new one
  input: {pools: {nodes: {cidrs: [10.0.0.0/22]}}}
  desired: *moved
  observed:
    s: {<<: *drawn, metadata: {annotations: {gke.fn.crossplane.io/refused: 10.0.0.0/22, gke.fn.crossplane.io/pending: '{"forProvider":{"ipCidrRange":"10.0.0.0/22","network":"prod","region":"us-east1"}}'}},
      failed: Quota exceeded}
  want: {s: {network: prod, ipCidrRange: 10.0.0.0/22, $refused: null}}

- name: a pin that is taken there needs only another pin
  desired: {s: {kind: Subnetwork, for: {<<: *pinned, network: prod}}}
  observed: {s: {<<: *drawn, chosen: [], failed: The resource 'vpc' was not found.}}
  fleet: &inProd [{kind: Subnetwork, for: {region: us-east1, network: prod, ipCidrRange: 10.0.0.0/21}}]
  finally: {s: {network: vpc}}
  warns: [Pin a range that is free there]

- name: and until then a refusal in the old network is still said
  desired: {s: {kind: Subnetwork, for: {<<: *pinned, network: prod}}}
  observed: *refusedPin
  fleet: *inProd
  reason: RefusedByGCP
  refused: [until its move can go ahead]

- name: a drawn range doesn't wait for a proposal in the new network
  input: *nodes
  desired: *moved
  observed: *noNetwork
  fleet: [{kind: Subnetwork, state: Proposed, chosen: [ipCidrRange], for: {region: us-east1, network: prod, ipCidrRange: 10.0.0.0/22}}]
  finally: {s: {network: prod, ipCidrRange: 10.0.4.0/22}}

- name: nor go back once it has announced another
  input: *nodes
  desired: *moved
  observed:
    s: {<<: *drawn, failed: Not found, metadata: {annotations: {gke.fn.crossplane.io/pending: '{"allocated":"ipCidrRange","forProvider":{"ipCidrRange":"10.0.4.0/22","network":"prod","region":"us-east1"}}'}}}
  want: {s: {network: prod, ipCidrRange: 10.0.4.0/22}}

- name: another pin moves with the network
  desired: {s: {kind: Subnetwork, for: {<<: *pinned, network: prod, ipCidrRange: 10.9.0.0/24}}}
  observed: *refusedPin
  fleet: *inProd
  finally: {s: {network: prod, ipCidrRange: 10.9.0.0/24, $refused: null}}

- name: another region gets its own zones
  desired: {c: {for: {location: us-central1, network: vpc}}}
  observed: {c: {state: Running, chosen: [nodeLocations], failed: Quota exceeded, for: {location: us-east1, network: vpc, nodeLocations: [us-east1-b, us-east1-c, us-east1-d]}}}
  want: {c: {nodeLocations: [us-central1-a, us-central1-b, us-central1-c]}}

# The first status after a move.

- name: the new range is created, so the guard and the hold go
  input: *nodes
  desired: *plain
  observed:
    c: &afterMove {state: Running, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], spec: {managementPolicies: *guard}, for: {<<: *zonal, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.64.0/18}},
      metadata: {annotations: {gke.fn.crossplane.io/refused: 10.64.0.0/18, gke.fn.crossplane.io/former: ipAllocationPolicy.clusterIpv4CidrBlock=10.64.0.0/18}},
      at: {id: projects/p/locations/us-east1-b/clusters/xr-c, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.64.0/18}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.64.0/18, $former: null, $refused: 10.64.0.0/18, /spec.managementPolicies: ['*']}}
  reason: Allocated

- name: the old range is created after all, and the spec goes back to it
  input: *nodes
  desired: *plain
  observed: {c: {<<: *afterMove, at: *podsInGCP}}
  want: &back {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18, $former: null}}
  finally: *back
  policies: {c: ['*']}
  announces: ['back to "10.64.0.0/18"']

- name: even over a moved pin
  desired: &newPodPin {c: {for: {<<: *zonal, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.64.0/18}}}}
  observed: {c: {<<: *afterMove, chosen: [], at: *podsInGCP}}
  want: *back
  finally: *back

- name: and where the author allows no update
  desired: {c: {spec: {managementPolicies: *guard}, for: {<<: *zonal, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.64.0/18}}}}
  observed: {c: {<<: *afterMove, chosen: [], at: *podsInGCP}}
  finally: *back

- name: a status with neither range is an import's, so the block goes
  input: *nodes
  desired: *plain
  observed: {c: {<<: *afterMove, at: {<<: *podsInGCP, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}}}
  want: {c: {ipAllocationPolicy: null, /spec.managementPolicies: *guard}}

- name: the private endpoint tells which master range was created
  desired: *private
  observed:
    c: {<<: *master, failed: '', master: 172.16.0.16/28, spec: {managementPolicies: *guard}, at: {id: x, privateClusterConfig: {enablePrivateNodes: true, privateEndpoint: 172.16.0.2}},
      metadata: {annotations: {gke.fn.crossplane.io/former: privateClusterConfig.masterIpv4CidrBlock=172.16.0.0/28}}}
  finally: {c: {$master: 172.16.0.0/28}}

- name: a moved secondary pin goes back too
  desired: {s: {kind: Subnetwork, for: &newList {<<: *pinned, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.9.0.0/18}]}}}
  observed:
    s: {kind: Subnetwork, state: Running, spec: {managementPolicies: *guard}, for: *newList, at: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: &oldList [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]},
      metadata: {annotations: {gke.fn.crossplane.io/former: 'secondaryIpRange[pods].ipCidrRange=10.64.0.0/18'}}}
  want: &listBack {s: {secondaryIpRange: *oldList}}
  finally: *listBack

- name: a secondary range that was checked only in the second network is checked again, if GCP has the Subnetwork in the first
  desired: {s: {kind: Subnetwork, for: &inProd {<<: *newList, network: prod}}}
  observed:
    s: &stayed {kind: Subnetwork, state: Running, spec: {managementPolicies: *guard}, for: *inProd, at: {network: vpc, ipCidrRange: 10.0.0.0/22},
      metadata: {annotations: {gke.fn.crossplane.io/former: 'secondaryIpRange[pods].ipCidrRange=', gke.fn.crossplane.io/held-in: 'prod,vpc'}}}
  fleet: [{kind: Subnetwork, state: Running, for: {region: us-east1, network: vpc, ipCidrRange: 10.9.0.0/21}}]
  want: &noList {s: {secondaryIpRange: null}}
  finally: *noList
  warns: ["[replacement]"]

- name: after a restore it takes an empty list to get that range out of the live spec
  desired: {s: {kind: Subnetwork, for: *inProd}}
  observed:
    s:
      <<: *stayed
      metadata:
        annotations: {gke.fn.crossplane.io/former: 'secondaryIpRange[pods].ipCidrRange=', gke.fn.crossplane.io/held-in: 'prod,vpc'}
        managedFields: [{manager: velero, fieldsV1: {"f:spec": {"f:forProvider": {"f:secondaryIpRange": {}}}}}]
  fleet: [{kind: Subnetwork, state: Running, for: {region: us-east1, network: vpc, ipCidrRange: 10.9.0.0/21}}]
  want: {s: {secondaryIpRange: []}}
  warns: ["[replacement]"]

- name: and comes back where it is free there
  desired: {s: {kind: Subnetwork, for: *inProd}}
  observed: {s: *stayed}
  want: *noList
  finally: {s: {secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.9.0.0/18}]}}
  warns: ["[replacement]"]

# What others make of it.

- name: a draw avoids what GCP has refused another in its network
  input: *nodes
  desired: *subnet
  fleet:
  - &survivor {kind: Subnetwork, state: Running, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.8.0/22}, at: {ipCidrRange: 10.0.8.0/22},
    metadata: {annotations: {gke.fn.crossplane.io/refused: '10.0.0.0/22,10.0.0.0/21'}}}
  - {kind: Subnetwork, for: {region: us-east1, network: other, ipCidrRange: 10.1.0.0/22}, metadata: {annotations: {gke.fn.crossplane.io/refused: 10.0.12.0/22}}}
  want: {s: {ipCidrRange: 10.0.12.0/22}}

- name: but a pin may have it, as an import of the orphan must
  desired: *pin
  fleet: [*survivor]
  finally: {s: {ipCidrRange: 10.0.0.0/22, $state: null}}

- name: a former range is held against a pin too
  desired: *pin
  fleet: [{name: moved, kind: Subnetwork, state: Running, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.8.0/22}, metadata: {annotations: {gke.fn.crossplane.io/former: ipCidrRange=10.0.0.0/22}}}]
  refused: [10.0.0.0/22, moved]

- name: a new sibling avoids a refusal that no annotation has yet
  desired: {<<: *private, d: {master: auto, for: *zonal}}
  observed: {c: *master}
  want: {d: {$master: 172.16.16.16/28}}

- name: an unreadable list holds nothing
  input: *nodes
  desired: *subnet
  fleet: [{<<: *survivor, metadata: &garbled {annotations: {gke.fn.crossplane.io/refused: '10.0.0.0/22,lots'}}}]
  want: {s: {ipCidrRange: 10.0.0.0/22}}

- name: and gets a warning
  input: *nodes
  desired: *subnet
  observed: {s: {<<: *drawn, failed: Quota exceeded, metadata: *garbled}}
  want: {s: {ipCidrRange: 10.0.0.0/22, $pending: null}}
  warns: [gke.fn.crossplane.io/refused holds nothing, '"lots" is no IPv4 CIDR']

- name: as does an unreadable former range
  input: *nodes
  desired: *subnet
  observed: {s: {<<: *drawn, failed: '', metadata: {annotations: {gke.fn.crossplane.io/former: colour=10.0.0.0/8}}}}
  warns: [gke.fn.crossplane.io/former holds nothing]
