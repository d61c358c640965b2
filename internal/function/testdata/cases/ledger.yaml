# What is the same resource, the same allocation, and taken. internal/cli holds plan and audit to the same answers.

- name: a pin lies inside another InternalRange than the one it names
  input: &kinds
    fleet:
      kinds:
      - {apiVersion: networkconnectivity.gcp.upbound.io/v1beta1, kind: InternalRange}
      - {apiVersion: compute.gcp.upbound.io/v1beta1, kind: GlobalAddress}
      - {apiVersion: compute.gcp.upbound.io/v1beta2, kind: Subnetwork}
      - {apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster}
      - {apiVersion: container.gcp.upbound.io/v1beta2, kind: NodePool}
  desired:
    s: {kind: Subnetwork, for: {project: p, region: us-east1, network: vpc, ipCidrRange: 10.0.4.0/22,
      reservedInternalRange: networkconnectivity.googleapis.com/projects/p/locations/global/internalRanges/another}}
  fleet: [&onprem {kind: InternalRange, name: onprem, for: {project: p, network: vpc, ipCidrRange: 10.0.0.0/16}}]
  refused: [10.0.4.0/22, onprem]

- name: or inside one of that name in another project
  input: *kinds
  desired:
    s: {kind: Subnetwork, for: {project: p, network: vpc, ipCidrRange: 10.0.4.0/22,
      reservedInternalRange: networkconnectivity.googleapis.com/projects/q/locations/global/internalRanges/onprem}}
  fleet: [*onprem]
  refused: [onprem]

- name: each range has its own link, which goes by the name in GCP
  input: *kinds
  desired:
    s: {kind: Subnetwork, for: {project: p, network: vpc, ipCidrRange: 10.0.4.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.0.8.0/22}],
      reservedInternalRange: networkconnectivity.googleapis.com/projects/p/locations/global/internalRanges/ours}}
  fleet: [{<<: *onprem, metadata: {annotations: {crossplane.io/external-name: ours}}}]
  refused: ['Subnetwork "s": spec.forProvider.secondaryIpRange[pods].ipCidrRange is 10.0.8.0/22']

- name: a GlobalAddress is no InternalRange, whatever its name
  input: *kinds
  desired: {s: {kind: Subnetwork, for: {network: vpc, ipCidrRange: 10.0.4.0/22, reservedInternalRange: databases}}}
  fleet: [{kind: GlobalAddress, name: databases, for: {network: vpc, address: 10.0.0.0, prefixLength: 16}}]
  refused: [databases]

- name: class E is a valid pool
  input: {pools: {pods: {cidrs: [240.0.0.0/4]}}}
  desired: {c: {for: {location: us-east1, network: vpc}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 240.0.0.0/18}}

- name: but its last block is never drawn
  input: {pools: {pods: {cidrs: [255.255.0.0/16], size: 17}}}
  desired: {c: {for: {network: vpc}}}
  fleet: [{for: {network: vpc, clusterIpv4Cidr: 255.255.0.0/17}}]
  refused: [pools.pods, 255.255.255.255/32]

- name: or pinned
  desired: {c: {master: 255.255.255.240/28}}
  refused: [broadcast]

- name: GKE's services range is no pod range, and no subnet's
  desired:
    c: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 34.118.224.0/20}}}
    primary: {kind: Subnetwork, for: {ipCidrRange: 34.118.224.0/24}}
    secondary: {kind: Subnetwork, for: {ipCidrRange: 10.0.0.0/24, secondaryIpRange: [{rangeName: services, ipCidrRange: 34.118.224.0/20}]}}
    wider: {for: {ipAllocationPolicy: {servicesIpv4CidrBlock: 34.118.0.0/16}}}
  refused: [GKE's services]
  state: {c: Blocked, primary: Blocked, secondary: Blocked, wider: Blocked}

- name: a selector by label alone also matches another composite's Network
  desired:
    net: {kind: Network, metadata: {labels: {role: gke}}, for: {autoCreateSubnetworks: false}}
    c: {master: auto, for: {location: us-east1, subnetwork: sub, networkSelector: {matchLabels: {role: gke}}}}
  fleet: &theirs
  - {kind: Network, metadata: {name: a-first, labels: {role: gke}}, for: {autoCreateSubnetworks: false}}
  - {master: 172.16.0.0/28, for: {network: a-first}}
  - {master: 172.16.0.16/28, for: {network: unrelated}}
  want: {c: {$master: 172.16.0.16/28}}

- name: with matchControllerRef it doesn't
  desired:
    net: {kind: Network, metadata: {labels: {role: gke}}}
    c: {master: auto, for: {networkSelector: {matchLabels: {role: gke}, matchControllerRef: true}}}
  fleet: *theirs
  want: {c: {$master: 172.16.0.0/28}}

- name: so does one for a Subnetwork
  desired:
    s: {kind: Subnetwork, metadata: {labels: {role: gke}}, for: {network: ours, ipCidrRange: 10.0.0.0/24}}
    c: {master: auto, for: {subnetworkSelector: {matchLabels: {role: gke}}}}
  fleet:
  - {kind: Subnetwork, metadata: {labels: {role: gke}}, for: {network: theirs}}
  - {master: 172.16.0.0/28, for: {network: theirs}}
  want: {c: {$master: 172.16.0.16/28}}

- name: a proposal that a newer copy has replaced bars no pin, and is still avoided
  desired: {auto: {master: auto}, pin: {master: 172.16.0.32/28}}
  observed: {pin: {master: 172.16.0.32/28, state: Proposed}}
  fleet:
  - {name: a, master: 172.16.0.32/28, state: Proposed, age: 9, metadata: {resourceVersion: "999"}}
  - {name: a, master: 10.9.0.0/28, age: 9, metadata: {resourceVersion: "1000"}}
  - {name: b, master: 172.16.0.0/28, state: Proposed, metadata: {resourceVersion: "999"}}
  - {name: b, master: 10.9.0.16/28, metadata: {resourceVersion: "1000"}}
  state: {pin: Bound}
  want: {auto: {$master: 172.16.0.16/28}}

- name: one that is newer than the bound copy still counts
  desired: {c: {master: 10.9.0.0/28}}
  observed: {c: {master: 10.9.0.0/28, state: Proposed}}
  fleet:
  - {name: a, master: 10.9.0.16/28, age: 9, metadata: {resourceVersion: "999"}}
  - {name: a, master: 10.9.0.0/28, state: Proposed, age: 9, metadata: {resourceVersion: "1000"}}
  refused: [proposed by Cluster "a"]

- name: of an unobserved object's copies the bound one is believed
  desired: {c: {name: prod, master: auto}}
  fleet:
  - {name: prod, master: 172.16.0.0/28, state: Proposed, metadata: {resourceVersion: "999"}}
  - {name: prod, master: 172.16.0.16/28, metadata: {resourceVersion: "1000"}}
  want: {c: {$master: 172.16.0.16/28}}
  state: {c: Bound}

- name: a pod range that GKE ignored bars no pin, and is still avoided
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 16}}}
  desired: {auto: {}, pin: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/16}}}}
  fleet: [{for: {networkingMode: VPC_NATIVE, clusterIpv4Cidr: 10.64.0.0/14}, at: {clusterIpv4Cidr: 10.4.0.0/14}}]
  state: {pin: Proposed}
  want: {auto: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.68.0.0/16}}

- name: a node pool may use a range of another subnet than its cluster's
  input: *kinds
  desired: {s: {kind: Subnetwork, name: extra, for: {ipCidrRange: 10.0.4.0/22, secondaryIpRange: [{rangeName: more, ipCidrRange: 10.8.0.0/14}]}}}
  fleet:
  - {name: c, for: {network: default, subnetwork: main}, at: {nodePool: [{networkConfig: &more {podRange: more, podIpv4CidrBlock: 10.8.0.0/14, subnetwork: regions/us-east1/subnetworks/extra}}]}}
  - {name: d, for: {network: default, subnetwork: main}}
  - {kind: NodePool, for: {clusterRef: {name: d}}, at: {networkConfig: *more}}
  state: {s: Proposed}

- name: a Subnetwork that has no name yet is no running cluster's
  input: *kinds
  desired: {s: {kind: Subnetwork, for: {ipCidrRange: 10.0.4.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.8.0.0/14}]}}}
  fleet: [{name: c, for: {network: default, subnetwork: main, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}, at: {clusterIpv4Cidr: 10.8.0.0/14}}]
  refused: [Cluster "c"]

- name: a resource with the name in GCP of one that has a status is that one
  desired: &shop {c: {master: /28, metadata: {annotations: {crossplane.io/external-name: shop}}, for: {project: p, location: us-central1}}}
  fleet:
  - &running
    name: old
    master: 172.16.0.64/28
    metadata: {labels: {crossplane.io/claim-namespace: team, crossplane.io/claim-name: web}}
    at: {id: projects/p/locations/us-central1/clusters/shop, nodeLocations: [us-central1-b, us-central1-c, us-central1-f]}
  want: {c: {$master: 172.16.0.64/28, nodeLocations: null, /metadata.resourceVersion: "1"}}
  state: {c: Bound}
  warns: [same name in GCP, Cluster "old", the claim "team/web"]

- name: its own proposal gives way to that
  desired: *shop
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], for: {project: p, location: us-central1}}}
  fleet: [*running]
  want: {c: {$master: 172.16.0.64/28, /metadata.resourceVersion: "7"}}
  state: {c: Bound}
  warns: [same name in GCP]

- name: but it waits for one that is being deleted
  desired: *shop
  fleet: [{name: old, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, at: {id: projects/p/locations/us-central1/clusters/shop}}]
  state: {c: Blocked}
  reason: Waiting
  says: [Cluster "old", waiting until it is gone]

- name: and in another project it is another
  desired: {c: {master: /28, metadata: {annotations: {crossplane.io/external-name: shop}}, for: {project: q, location: us-central1}}}
  fleet: [*running]
  want: {c: {$master: 172.16.0.0/28}}
  state: {c: Proposed}

- name: a new cluster isn't excused by a range that only looks like its own
  input: {<<: *kinds, checks: {mode: Ignore}}
  desired:
    made: {name: a, for: {network: vpc, subnetwork: other, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/16}}}
    nodes: {api: container.gcp.crossplane.io/v1beta2, for: {network: projects/p/global/networks/vpc, subnetwork: main, ipAllocationPolicy: {nodeIpv4CidrBlock: 10.1.0.0/22}}}
    named: {for: {project: p, network: vpc, subnetwork: main, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.0.0.0/20, clusterSecondaryRangeName: pods}}}
  fleet:
  - *onprem
  - {kind: Subnetwork, name: main, for: {network: vpc}, at: {project: p, ipCidrRange: 10.1.0.0/22, secondaryIpRange: [{rangeName: gke-a-pods-1f, ipCidrRange: 10.4.0.0/16}]}}
  state: {made: Blocked, nodes: Blocked, named: Blocked}
  refused: [main, onprem]
