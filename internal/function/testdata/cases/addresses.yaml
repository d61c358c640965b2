# Private service access: a GlobalAddress for peering.

- name: it draws its address in the size of its length, or else of the pool
  input: &pool {pools: {privateServices: {cidrs: [10.96.0.0/13]}}}
  desired:
    a: {kind: GlobalAddress, for: &sized {<<: &peering {network: vpc, purpose: VPC_PEERING, addressType: INTERNAL}, prefixLength: 16}}
    b: {kind: GlobalAddress, for: *peering}
    c: {kind: GlobalAddress, for: *peering, init: {prefixLength: 24}}
    d: {api: compute.gcp.crossplane.io/v1beta1, kind: GlobalAddress, for: *sized}
  fleet: [&databases {kind: GlobalAddress, name: databases, state: Running, for: {<<: *peering, address: 10.96.0.0, prefixLength: 20}}]
  finally:
    a: {address: 10.97.0.0, prefixLength: 16, /metadata.annotations: {gke.fn.crossplane.io/allocated: address}}
    b: {address: 10.96.16.0, prefixLength: 20}
    c: {address: 10.96.32.0, prefixLength: 24}
    d: {address: 10.98.0.0, prefixLength: 16}

- name: a pin that repeats another is refused
  input: *pool
  desired: {g: {kind: GlobalAddress, for: {<<: *sized, address: 10.96.0.0}}}
  fleet: [*databases]
  refused: [10.96.0.0/16, databases, leave the address out]

- name: an address that doesn't start its range is refused
  desired: {g: {kind: GlobalAddress, for: {<<: *sized, address: 10.96.1.0}}}
  refused: [did you mean 10.96.0.0/16]

- name: without a pool it is left to GCP
  desired: {g: {kind: GlobalAddress, for: *sized}}
  unchanged: [g]
  reads: []

- name: addresses for anything else are passed on as they are
  input: *pool
  desired: {web: {kind: GlobalAddress}, endpoint: {kind: GlobalAddress, for: {network: vpc, purpose: PRIVATE_SERVICE_CONNECT, address: 10.96.0.5}}}
  unchanged: [web, endpoint]
  reads: []

- name: a running one keeps its address and its length
  desired: {same: {kind: GlobalAddress, for: *sized}, edited: {kind: GlobalAddress, for: {<<: *peering, prefixLength: 20}}, open: {kind: GlobalAddress, for: *peering}}
  observed: {same: &drawn {kind: GlobalAddress, state: Running, chosen: [address], for: {<<: *sized, address: 10.97.0.0}}, edited: *drawn, open: *drawn}
  want: {same: &kept {address: 10.97.0.0, prefixLength: 16}, edited: *kept, open: *kept}
  ranges: {same: {privateServices: 10.97.0.0/16}}
  warns: [asks for "/20"]
  reads: []

- name: a running one that GCP gave an address draws none, and one that GCP refused can be corrected
  input: *pool
  desired: {given: {kind: GlobalAddress, for: *sized}, refused: {kind: GlobalAddress, for: *sized}}
  observed:
    given: {kind: GlobalAddress, state: Running, for: *sized, at: &status {id: x, address: 10.5.0.0, prefixLength: 16}}
    refused: {kind: GlobalAddress, state: Running, for: {<<: *peering, prefixLength: 4}}
  unchanged: [given, refused]
  ranges: {given: {privateServices: 10.5.0.0/16}}
  reads: []

- name: an imported one follows its status
  desired: {g: {kind: GlobalAddress, for: *sized}}
  observed: {g: {<<: *drawn, state: "", at: *status}}
  want: {g: {address: 10.5.0.0, prefixLength: 16}}

- name: one with the GCP name of a running one is that one
  input: *pool
  desired: {g: {kind: GlobalAddress, metadata: {annotations: {crossplane.io/external-name: sql}}, for: {<<: *sized, project: p, address: 10.5.0.0}}}
  fleet: [{kind: GlobalAddress, name: old, state: Running, for: *sized, at: {<<: *status, id: projects/p/global/addresses/sql}}]
  state: {g: Bound}
  warns: [same name in GCP]

- name: a proposal that an earlier step repeats still moves
  input: *pool
  repeats: true
  desired: {g: {kind: GlobalAddress, for: &proposed {<<: *sized, address: 10.96.0.0}}}
  observed: {g: {kind: GlobalAddress, state: Proposed, chosen: [address], for: *proposed}}
  fleet: [*databases]
  finally: {g: {address: 10.97.0.0, prefixLength: 16}}

- name: one that takes over another's keeps that one's range
  input: {pools: {privateServices: {cidrs: [10.96.0.0/13]}}}
  desired:
    g: {kind: GlobalAddress, metadata: {annotations: {crossplane.io/external-name: psa}}, for: &psa {project: p, network: vpc, purpose: VPC_PEERING, addressType: INTERNAL}}
  fleet: [{kind: GlobalAddress, name: psa, for: *psa, at: {id: projects/p/global/addresses/psa, address: 10.3.0.0, prefixLength: 16}}]
  ranges: {g: {privateServices: 10.3.0.0/16}}
  state: {g: Bound}
  warns: [same name in GCP]

- name: a restored proposal that is refused doesn't keep the address that it drew
  input: {pools: {privateServices: {cidrs: [10.96.0.0/20], size: 20}}}
  desired: {a: {kind: GlobalAddress, for: *peering}}
  observed: {a: {kind: GlobalAddress, state: Proposed, chosen: [address], metadata: {uid: restored}, for: {<<: *peering, address: 10.96.0.0, prefixLength: 20}}}
  fleet: [*databases]
  want: {a: {address: ""}}
  refused: [has no free /20]
  fatal: false
