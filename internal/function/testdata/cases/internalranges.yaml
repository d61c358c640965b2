# What an InternalRange lets a pin overlap.

- name: a new subnet may not lie in a range that may cover only older ones
  desired: {s: {kind: Subnetwork, for: &pin {project: p, region: us-east1, network: vpc, ipCidrRange: 10.6.0.0/20}}}
  fleet:
  - kind: InternalRange
    name: block
    for: {project: p, network: vpc, ipCidrRange: 10.6.0.0/16, usage: FOR_VPC, overlaps: [OVERLAP_EXISTING_SUBNET_RANGE]}
    at: {id: projects/p/locations/global/internalRanges/block, ipCidrRange: 10.6.0.0/16}
  refused: [block]

- name: the target of a migration may have its range
  desired: {s: {kind: Subnetwork, name: arriving, for: *pin}}
  fleet:
  - &move {kind: InternalRange, name: move, for: {project: p, network: vpc, ipCidrRange: 10.6.0.0/20, usage: FOR_MIGRATION, migration: {source: projects/p/regions/us-east1/subnetworks/leaving, target: projects/p/regions/us-east1/subnetworks/arriving}}}
  state: {s: Proposed}

- name: no other subnet may
  desired: {s: {kind: Subnetwork, name: another, for: *pin}}
  fleet: [*move]
  refused: [move]

- name: nor one of the target's name in another region
  desired: {s: {kind: Subnetwork, name: arriving, for: {<<: *pin, region: us-west1}}}
  fleet: [*move]
  refused: [move]

- name: no subnet comes from a range that is in use outside the network
  desired: {s: {kind: Subnetwork, for: {<<: *pin, reservedInternalRange: dc}}}
  fleet: [{kind: InternalRange, name: dc, for: {project: p, network: vpc, ipCidrRange: 10.6.0.0/16, usage: EXTERNAL_TO_VPC}}]
  refused: [dc]
