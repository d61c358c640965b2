# A NodePool's own pod range.

- name: it draws after its cluster, in either shape
  input: &pool {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired:
    c: &cluster {name: c, for: {location: us-east1-b, network: vpc, privateClusterConfig: &public {enablePrivateNodes: false}}}
    p: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podRange: more, podIpv4CidrBlock: /20}}}
    q: {api: container.gcp.upbound.io/v1beta1, kind: NodePool, for: {clusterRef: {name: c}, networkConfig: [{createPodRange: true}]}}
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.64.0/20}, q: {networkConfig: [{createPodRange: true, podIpv4CidrBlock: 10.64.128.0/18}]}}
  state: {p: Proposed, q: Proposed}
  finally: {p: {networkConfig.podIpv4CidrBlock: 10.64.64.0/20, "/metadata.annotations[crossplane.io/paused]": null}}

- name: it draws in the network and the region of another composite's cluster
  input: &regions {pools: {pods: {regions: {us-east1: [10.64.0.0/10], us-west1: [10.32.0.0/11]}}}}
  desired: &alone {p: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podRange: more}}}}
  fleet:
  - &running
    name: c
    state: Running
    for: {location: us-east1-b, network: vpc}
    at:
      ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}
      nodePool: [{networkConfig: {podRange: first, podIpv4CidrBlock: 10.64.64.0/18}}]
  - {for: {network: other, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.128.0/18}}}
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.128.0/18}}

- name: it waits for that cluster
  input: *regions
  desired: *alone
  state: {p: Blocked}
  reason: Waiting

- name: without a pool it is left to GKE
  input: {checks: {ignore: [gke-adds-range, shared-vpc-pool-range]}}
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podRange: more, enablePrivateNodes: true}}}}
  unchanged: [p]
  reads: []

- name: one that makes no range is passed on as it is
  input: *pool
  desired:
    c: {name: c, for: {location: us-east1-b, initialNodeCount: 1, network: vpc, subnetwork: sub, privateClusterConfig: *public, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/16}}}
    p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1, networkConfig: {createPodRange: false, podIpv4CidrBlock: 10.64.0.0/16}}}
    q: {kind: NodePool, for: {clusterRef: {name: c}}}
  unchanged: [p, q]
  lacks: [NodePool]

- name: a pin on its cluster's range, or on another pool's, is refused
  desired:
    p: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podRange: a, podIpv4CidrBlock: 10.64.0.0/18}}}
    q: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podRange: b, podIpv4CidrBlock: 10.64.64.0/18}}}
  fleet: [*running]
  refused: [10.64.0.0/18 of Cluster "c", 10.64.64.0/18 of Cluster "c"]

- name: but an import has the name of its range
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podRange: first, podIpv4CidrBlock: 10.64.64.0/18}}}}
  fleet: [*running]
  state: {p: Proposed}

- name: two clusters' pools may have one name
  input: *pool
  desired: {p: {kind: NodePool, metadata: &default {annotations: {crossplane.io/external-name: default}}, for: {cluster: c, location: us-east1-b, networkConfig: {createPodRange: true}}}}
  fleet: [*running, {kind: NodePool, metadata: *default, state: Running, for: {cluster: other, location: us-east1-b}}]
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.128.0/18}}

- name: a range is too small for a node pool
  desired: {p: {kind: NodePool, for: {cluster: c, networkConfig: {createPodRange: true, podIpv4CidrBlock: 10.9.0.0/25}}}}
  refused: [10.9.0.0/25, /9 to /24]

- name: a running one keeps its range, whatever becomes of the input and the flag
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}}}}
  observed:
    p: &drawn {kind: NodePool, state: Running, chosen: [networkConfig.podIpv4CidrBlock], for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podIpv4CidrBlock: 10.64.0.0/20}}}
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.0.0/20}}
  ranges: {p: {pods: 10.64.0.0/20}}
  reads: []

- name: a running one that GKE gave a range draws none
  input: *pool
  desired: *alone
  observed: {p: {kind: NodePool, state: Running, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true}}, at: &status {networkConfig: {podIpv4CidrBlock: 10.4.0.0/14}}}}
  unchanged: [p]
  ranges: {p: {pods: 10.4.0.0/14}}
  reads: []

- name: an imported one follows its status
  desired: *alone
  observed: {p: {<<: *drawn, state: "", at: *status}}
  want: {p: {networkConfig.podIpv4CidrBlock: 10.4.0.0/14}}

- name: one that no provider has touched is drawn again for another cluster
  input: *pool
  desired: *alone
  observed: {p: {<<: *drawn, state: "", for: {clusterRef: {name: typo}, networkConfig: {createPodRange: true, podIpv4CidrBlock: 10.64.0.0/18}}}}
  fleet: [*running]
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.128.0/18}}
  state: {p: Proposed}

- name: an import is known by the name of its pool too
  desired: {p: {kind: NodePool, name: batch, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true, podIpv4CidrBlock: 10.64.64.0/18}}}}
  fleet: [{<<: *running, at: {nodePool: [{name: batch, networkConfig: {podRange: gke-made, podIpv4CidrBlock: 10.64.64.0/18}}]}}]
  state: {p: Proposed}

- name: it doesn't wait for the status of a cluster that is surely new
  desired:
    c: {for: {location: us-east1-b}}
    p: {kind: NodePool, for: {clusterSelector: {matchControllerRef: true}, networkConfig: {podRange: spare}}}
  unchanged: [p]

- name: one whose object exists already is taken over as it is, even in a private cluster
  desired:
    c: &private {name: c, master: 172.16.0.0/28}
    p: &jobs {kind: NodePool, name: jobs, for: {clusterRef: {name: c}, networkConfig: {podRange: spare}}}
  observed: {c: {<<: *private, state: Running}}
  fleet: [{<<: *jobs, state: Running, at: {id: jobs}}]
  want: {p: {networkConfig.enablePrivateNodes: null, /metadata.resourceVersion: null}}
  warns: ["[private-nodes]"]

- name: one that was guarded while it waited gets its policies back, as a restore may own them
  desired: {p: *jobs}
  observed: {p: {<<: *jobs, state: Blocked, metadata: {uid: restored}, spec: {managementPolicies: [Observe, Create, Delete, LateInitialize]}}}
  fleet: [{name: c, state: Running, at: {id: c}}]
  policies: {p: ["*"]}
  annotations: {p: {gke.fn.crossplane.io/allocated: null}}
