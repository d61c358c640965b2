# A private cluster's nodes stay private.

- name: a private cluster's pool names a second pod range, and stays private
  desired:
    c: &private {name: c, master: 172.16.0.0/28, for: {location: us-east1-b, network: vpc}}
    p: &pool {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1, networkConfig: {podRange: spare}}}
    lists: {<<: *pool, api: container.gcp.upbound.io/v1beta1, for: {clusterRef: {name: c}, nodeCount: 1, networkConfig: [{}]}}
    initial: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1}, init: {networkConfig: {podRange: spare}}}
  want: &fixed
    p: {networkConfig.enablePrivateNodes: true}
    lists: {networkConfig: [{enablePrivateNodes: true}]}
    initial: {networkConfig: null, /spec.initProvider.networkConfig.enablePrivateNodes: true}
  annotations: {p: {gke.fn.crossplane.io/allocated: networkConfig.enablePrivateNodes}}
  announces: ["[private-nodes]"]
  finally: *fixed

- name: whatever the mode of the other checks
  input: {checks: {mode: Ignore}}
  desired: {c: *private, p: *pool}
  want: &stays {p: {networkConfig.enablePrivateNodes: true}}

- name: "valid: a pool that asks to be public, one with no networkConfig, and a public cluster's pool"
  desired:
    c: *private
    open: {name: open, for: {location: us-east1-b, network: vpc, privateClusterConfig: {enablePrivateNodes: false}}}
    edge: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1, networkConfig: {enablePrivateNodes: false}}}
    plain: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1}}
    other: {kind: NodePool, for: {clusterRef: {name: open}, nodeCount: 1, networkConfig: {podRange: spare}}}
  unchanged: [edge, plain, other]

- name: another composite's cluster, which only its status shows to be private
  desired: {p: *pool}
  fleet: [&imported {name: c, for: {location: us-east1-b}, at: {id: projects/p/locations/us-east1-b/clusters/c, privateClusterConfig: {enablePrivateNodes: true}}}]
  want: *stays

- name: a pool waits for a cluster that isn't in view
  desired: {p: *pool}
  state: {p: Blocked}
  reason: Waiting
  says: ['its reference to Cluster "c" leads nowhere yet']

- name: and for the status of one that may be an import
  desired: {c: &unknown {metadata: &external {name: c, annotations: {crossplane.io/external-name: shop}}, for: {location: us-east1-b}}, p: *pool}
  state: {p: Blocked}
  reason: Waiting
  says: ['waiting for the status of Cluster "c"']
  reads: []

- name: meanwhile it keeps a range of its own proposed
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1, networkConfig: {createPodRange: true, podRange: more}}}}
  fleet: [*unknown]
  reason: Waiting
  finally: {p: {"/metadata.annotations[gke.fn.crossplane.io/state]": Proposed}}

- name: a cluster that is only named may never show, so that is a warning
  desired: {p: {kind: NodePool, for: {cluster: prod, location: us-east1, nodeCount: 1, networkConfig: {podRange: spare}}}}
  unchanged: [p]
  warns: [its cluster isn't in view, "[private-nodes]"]

- name: a pool with an external name is guarded
  desired: {c: *private, p: &named {<<: *pool, metadata: {annotations: {crossplane.io/external-name: jobs}}}}
  want: *stays
  policies: {p: &guarded [Observe, Create, Delete, LateInitialize]}

- name: and keeps GCP's value if it turns out to exist
  desired: {c: *private, p: *named}
  observed:
    c: &running {<<: *private, state: Running, at: {id: projects/p/locations/us-east1-b/clusters/c}}
    p: {<<: *named, chosen: [networkConfig.enablePrivateNodes], spec: {managementPolicies: *guarded},
      for: {clusterRef: {name: c}, nodeCount: 1, networkConfig: {podRange: spare, enablePrivateNodes: true}}, at: &public {id: jobs, networkConfig: {enablePrivateNodes: false}}}
  want: &open {p: {networkConfig.enablePrivateNodes: false}}
  policies: {p: ["*"]}
  finally: *open

- name: where there is no guard it gets a warning in place of the field
  input: {imports: Ignore}
  desired: {c: *private, p: *named}
  unchanged: [p]
  warns: [unless this is an import, "[private-nodes]"]

- name: so does a running one
  desired: {c: *private, p: *pool}
  observed: {c: *running, p: {<<: *pool, state: Running, at: *public}}
  unchanged: [p]
  warns: ["[private-nodes]"]
  reads: []

- name: "valid: a running one whose nodes are private"
  desired: {c: *private, p: *pool}
  observed: {c: *running, p: {<<: *pool, state: Running, at: {id: jobs, networkConfig: {enablePrivateNodes: true}}}}
  unchanged: [p]
