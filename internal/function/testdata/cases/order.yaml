# Pools whose order is ByName. The starts were computed in Python, by the method in internal/ipam/README.md.

- name: the claim's name and the resource's give the block
  input: &byName {pools: {pods: {cidrs: [10.64.0.0/10], order: ByName, rangeNames: ["pods-*"]}}}
  claim: shop/orders
  desired: &cluster {c: {for: {network: vpc}}}
  want: &home {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.110.192.0/18}}
  finally: *home

- name: whatever else the pool holds
  input: *byName
  claim: shop/orders
  desired: *cluster
  fleet:
  - {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.110.128.0/18}}}
  - {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.111.0.0/18}}}
  - {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/14}}}
  want: *home

- name: another claim starts elsewhere
  input: *byName
  claim: finance/orders
  desired: *cluster
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.113.64.0/18}}

- name: without a claim the composite's name counts
  input: *byName
  desired: *cluster
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.94.128.0/18}}

- name: and its namespace
  input: *byName
  namespace: shop
  desired: {c: {api: container.gcp.m.upbound.io/v1beta1, for: {network: vpc}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.80.0.0/18}}

- name: the provider's spelling doesn't count, nor the object's name
  input: *byName
  claim: shop/orders
  desired: {c: {api: container.gcp.crossplane.io/v1beta2, name: mine, for: {network: vpc, ipAllocationPolicy: {useIpAliases: true}}}}
  want: *home

- name: a bare size numbers the blocks of that size
  input: *byName
  claim: shop/orders
  desired: {c: {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: /20}}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.91.176.0/20}}

- name: each pool has its own order
  input: {pools: {master: {order: ByName}, pods: {cidrs: [10.64.0.0/10], order: Lowest}, services: {cidrs: [10.8.0.0/14]}}}
  claim: shop/orders
  desired: {c: {master: auto}}
  want: {c: {$master: 172.16.219.176/28, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18, servicesIpv4CidrBlock: 10.8.0.0/22}}}

- name: a network's pool doesn't take the order of the pool that it replaces
  input: {<<: *byName, networks: [{name: prod, pools: {pods: {cidrs: [10.32.0.0/11]}}}]}
  claim: shop/orders
  desired: {c: {for: {network: vpc}}, d: {for: {network: prod}}}
  want: {<<: *home, d: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.32.0.0/18}}

- name: the environment may give a network's pool its order
  input: {fromEnvironment: gke}
  environment: {gke: {networks: [{<<: *byName, name: vpc}]}}
  claim: shop/orders
  desired: *cluster
  want: *home

- name: from a taken block it goes upward
  input: *byName
  claim: shop/orders
  desired: *cluster
  fleet: [{for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.110.192.0/18}}}]
  want: &next {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.111.0.0/18}}

- name: it wraps round to the first CIDR as they are listed
  input: {pools: &small {pods: {cidrs: [10.96.0.0/17, 10.64.0.0/17], order: ByName}}, reserved: [10.64.64.0/18]}
  claim: shop/orders
  desired: *cluster
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.96.0.0/18}}

- name: a full pool refuses it
  input: {pools: *small, reserved: [10.96.0.0/17, 10.64.0.0/17]}
  claim: shop/orders
  desired: *cluster
  refused: [pools.pods, has no free /18]

- name: a loser goes on upward, and leaves no block to a mover from elsewhere
  input: *byName
  claim: shop/orders
  desired: *cluster
  observed: &proposal {c: {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.110.192.0/18}}, state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], age: 1}}
  fleet:
  - {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.110.192.0/18}}, state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], age: 30}
  - {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}, state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], age: 20}
  - {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}, state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], age: 10}
  want: *next

- name: but it leaves one to an older mover from its own block
  input: *byName
  claim: shop/orders
  desired: *cluster
  observed: *proposal
  fleet:
  - {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.110.192.0/18}}, state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], age: 30}
  - {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.110.192.0/18}}, state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], age: 20}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.111.64.0/18}}

- name: a cluster that waits for a reference shows the block of its name
  input: *byName
  claim: shop/orders
  desired: {c: {for: {networkRef: {name: later}}}}
  want: *home
  finally: *home
  state: {c: Blocked}

- name: a change of order moves nothing that is bound
  input: *byName
  claim: shop/orders
  desired: *cluster
  observed: {c: {for: {network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}, state: Running, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock]}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18}}

- name: each secondary range starts by its own name
  input: *byName
  claim: shop/orders
  desired: &both {subnet: {kind: Subnetwork, for: {<<: &place {project: p, region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}, secondaryIpRange: [{rangeName: pods-2}, {rangeName: pods}]}}}
  want: &two {subnet: {secondaryIpRange: [&second {rangeName: pods-2, ipCidrRange: 10.69.192.0/18}, &first {rangeName: pods, ipCidrRange: 10.103.128.0/18}]}}

- name: wherever the list has it
  input: *byName
  claim: shop/orders
  desired: {subnet: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [{rangeName: pods}, {rangeName: pods-2}]}}}
  want: {subnet: {secondaryIpRange: [*first, *second]}}

- name: so a growth gets what a new Subnetwork would
  input: *byName
  claim: shop/orders
  desired: *both
  observed:
    subnet:
      kind: Subnetwork
      state: Running
      chosen: ["secondaryIpRange[pods].ipCidrRange"]
      for: {<<: *place, secondaryIpRange: [*first]}
      at: {id: projects/p/regions/us-east1/subnetworks/subnet, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [*first]}
  finally: *two
