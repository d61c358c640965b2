# Pools and reserved ranges for each network, and input from the environment.

- name: each network has its own pool and its own reserved ranges
  input: &plan
    pools: {pods: {cidrs: [10.64.0.0/10]}}
    networks: [{name: prod, pools: {pods: {cidrs: [10.32.0.0/11], size: 16}}, reserved: [10.32.0.0/16, 10.64.0.0/18]}]
  desired:
    a: {for: {location: us-east1, network: prod}}
    b: {for: {location: us-east1, network: staging}}
    c: {for: {location: us-east1, project: other, network: "https://www.googleapis.com/compute/v1/projects/other/global/networks/prod"}}
  want:
    a: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.33.0.0/16}
    b: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18}
    c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.34.0.0/16}

- name: a pool that a network leaves alone is the input's, and a master pool is replaced whole
  input:
    reservation: Immediate
    pools: {master: {publicClusters: true}, services: {cidrs: [10.8.0.0/14]}}
    networks: [{name: prod, pools: {master: {cidrs: [10.9.0.0/24]}, services: {cidrs: [10.12.0.0/14]}}}, {name: lab, pools: {master: {disabled: true}}}]
  desired: {a: {master: auto, for: {network: prod}}, b: {for: {network: prod}}, c: {master: auto, for: {network: lab}}}
  want: {a: {$master: 10.9.0.0/28}, b: {$master: null}, c: {$master: null, ipAllocationPolicy.servicesIpv4CidrBlock: 10.8.0.0/22}}
  says: ["networks[prod].pools.master.publicClusters", "networks[lab].pools.master.disabled"]

- name: the first entry that matches gives the pools, and every one its reserved ranges
  input: &two-projects
    networks:
    - {name: projects/a/global/networks/vpc, pools: {nodes: {cidrs: [10.1.0.0/16]}}}
    - {name: vpc, pools: {nodes: {cidrs: [10.2.0.0/16]}}, reserved: [10.1.0.0/22]}
  desired: {a: {kind: Subnetwork, for: {project: a, network: vpc}}, b: {kind: Subnetwork, for: {project: b, network: vpc}}}
  want: {a: {ipCidrRange: 10.1.4.0/22}, b: {ipCidrRange: 10.2.0.0/22}}

- name: without a project, two entries leave the pool in doubt
  input: *two-projects
  desired: {s: {kind: Subnetwork, for: {network: vpc}}}
  refused: ["networks[projects/a/global/networks/vpc].pools.nodes or networks[vpc].pools.nodes", spell out the project]

- name: another resource of the provider config shows the project
  input: *two-projects
  desired: {s: {kind: Subnetwork, for: {network: vpc}}}
  fleet: [{kind: Network, name: any, state: Running, for: {autoCreateSubnetworks: false}, at: {project: b}}]
  want: {s: {ipCidrRange: 10.2.0.0/22}}

- name: without a project, the one entry of that name is meant
  input: {networks: [{name: projects/a/global/networks/vpc, pools: {nodes: {cidrs: [10.1.0.0/16]}}}]}
  desired: {s: {kind: Subnetwork, for: {network: vpc}}}
  want: {s: {ipCidrRange: 10.1.0.0/22}}
  warns: [known only by name]

- name: a reference to another composite's Network picks the pool, though the input has none of its own
  input: &only-prod {networks: [{name: prod, pools: {pods: {cidrs: [10.32.0.0/11]}, nodes: {cidrs: [10.1.0.0/16]}}}]}
  desired: &referring {c: {for: {networkRef: {name: net}, subnetwork: sub}}, s: {kind: Subnetwork, for: {networkRef: {name: net}}}}
  fleet: [{kind: Network, name: net, metadata: {annotations: {crossplane.io/external-name: prod}}, for: {autoCreateSubnetworks: false}}]
  finally: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.32.0.0/18}, s: {ipCidrRange: 10.1.0.0/22}}

- name: until that Network is there, nothing is drawn and nothing is refused
  input: *only-prod
  desired: *referring
  state: {c: Blocked, s: Blocked}
  reason: Waiting
  says: ['its reference to Network "net" leads nowhere yet']

- name: Immediate can't wait for it
  input: {<<: *only-prod, reservation: Immediate}
  desired: *referring
  refused: ["pools.pods or networks[prod].pools.pods", leads nowhere]

- name: a network without a pool leaves the range to GKE
  input: *only-prod
  desired: {c: {for: {networkRef: {name: net}}}}
  fleet: [{kind: Network, name: net}]
  state: {c: Bound}
  want: {c: {ipAllocationPolicy: null}}

- name: a proposal from another network's pool is drawn again
  input: *plan
  desired: {c: {for: {network: prod, ipAllocationPolicy: {clusterIpv4CidrBlock: /18}}}}
  observed: {c: {state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], for: {network: prod, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.65.0.0/18}}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.33.0.0/18}}

- name: a full pool is named with its network
  input: {networks: [{name: prod, pools: {pods: {cidrs: [10.32.0.0/18]}}, reserved: [10.32.0.0/24]}]}
  desired: {c: {for: {network: prod}}}
  refused: ["networks[prod].pools.pods (10.32.0.0/18) has no free /18", "networks[prod].reserved"]

- name: a network's reserved ranges count in its peers, and bar a pin there
  input: {fleet: {peered: [[hub, listed]]}, networks: [{name: hub, reserved: [172.16.0.0/24]}]}
  desired:
    a: {master: auto, for: {project: p, network: listed}}
    b: {master: auto, for: {project: p, network: spoke}}
    c: {master: auto, for: {project: p, network: apart}}
    d: {master: 172.16.0.32/28, for: {project: p, network: listed}}
  observed: {c: {state: Blocked}}
  fleet:
  - {kind: NetworkPeering, for: {network: projects/p/global/networks/hub, peerNetwork: projects/p/global/networks/spoke}}
  - {kind: NetworkPeering, for: {network: projects/p/global/networks/spoke, peerNetwork: projects/p/global/networks/hub}}
  want: {a: {$master: 172.16.1.0/28}, b: {$master: 172.16.1.16/28}, c: {$master: 172.16.0.0/28}}
  refused: ["172.16.0.0/24 in the input's networks[hub].reserved"]

- name: a pin only may meet the reserved range of a project's network
  input: {networks: [{name: projects/a/global/networks/vpc, reserved: [172.16.0.0/24]}]}
  desired: {maybe: {master: 172.16.0.0/28, for: {network: vpc}}, other: {master: 172.16.0.16/28, for: {project: b, network: vpc}}}
  state: {maybe: Proposed, other: Proposed}
  warns: [in what may be the same network]

- name: pools come from the environment, and reserved ranges add up
  input: {fromEnvironment: platform.gke, reserved: [10.64.0.0/18]}
  environment: {platform: {gke: {pools: {pods: {cidrs: [10.64.0.0/10]}}, reserved: [10.64.64.0/18]}}}
  desired: {c: {for: {location: us-east1, network: vpc}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.128.0/18}}

- name: the environment isn't read unless the input says so
  environment: {gke: {pools: {pods: {cidrs: [10.64.0.0/10]}}}}
  desired: {c: {for: {network: vpc}}}
  want: {c: {ipAllocationPolicy: null}}

- name: a path that the environment lacks stops the pipeline
  input: {fromEnvironment: platform.gke}
  environment: {platform: {gek: {}}}
  desired: {c: {}}
  refused: [fromEnvironment, platform.gke, gek]

- name: rangeNames sends more secondary ranges to a pool
  input: &names
    pools: {nodes: {cidrs: [10.0.0.0/16]}, pods: {cidrs: [10.64.0.0/10], rangeNames: ["*-pods", "both"]}, services: {cidrs: [10.8.0.0/14], rangeNames: ["svc-?", "both", "pods"]}}
  desired: {s: {kind: Subnetwork, for: {secondaryIpRange: [{rangeName: a-pods}, {rangeName: svc-1}, {rangeName: pods}]}}}
  want: {s: {secondaryIpRange: [{rangeName: a-pods, ipCidrRange: 10.64.0.0/18}, {rangeName: svc-1, ipCidrRange: 10.8.0.0/22}, {rangeName: pods, ipCidrRange: 10.64.64.0/18}]}}

- name: a name that both pools match is refused
  input: *names
  desired: {s: {kind: Subnetwork, for: {secondaryIpRange: [{rangeName: both}]}}}
  refused: ["secondaryIpRange[both]", rangeNames of just one]

- name: an entry that only reserves hides no pools
  input: {networks: [{name: projects/p/global/networks/prod, reserved: [10.1.0.0/22]}, {name: prod, pools: {nodes: {cidrs: [10.1.0.0/16]}}}]}
  desired: {s: {kind: Subnetwork, for: {network: prod}}}
  want: {s: {ipCidrRange: 10.1.4.0/22}}

- name: a NodePool waits for its cluster to be patched in, and doesn't stop that
  input: *only-prod
  desired: {c: {for: {network: prod}}, p: {kind: NodePool, for: {networkConfig: {createPodRange: true}}}}
  state: {c: Proposed, p: Blocked}
  reason: Waiting

- name: a range that can't follow a late network into its pool says so
  input: *only-prod
  desired: {s: {kind: Subnetwork, for: {network: prod}}}
  observed:
    s:
      kind: Subnetwork
      state: Running
      chosen: [ipCidrRange]
      metadata: {annotations: {gke.fn.crossplane.io/pending: '{"forProvider": {"network": "prod", "ipCidrRange": "10.0.0.0/22"}}'}}
      for: {ipCidrRange: 10.0.0.0/22}
  want: {s: {network: prod, ipCidrRange: 10.0.0.0/22}}
  warns: ["isn't from networks[prod].pools.nodes"]
