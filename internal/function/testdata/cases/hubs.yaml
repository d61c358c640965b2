# Spokes of Network Connectivity Center. Networks b, c and d hold the pool's first three blocks.

- name: two spokes of one hub share an address space, and those of another don't
  input: &pool {pools: {nodes: {cidrs: [10.0.0.0/16], size: 24}}}
  desired: &draws {s: {kind: Subnetwork, for: {project: p, region: us-east1, network: a}}}
  fleet:
  - &spokeA {kind: Spoke, for: {hub: &core projects/p/locations/global/hubs/core, linkedVpcNetwork: &toA {uri: projects/p/global/networks/a}}}
  - &spokeB {kind: Spoke, for: {hub: *core, linkedVpcNetwork: &toB {uri: projects/p/global/networks/b}}}
  - {kind: Spoke, for: {hub: projects/q/locations/global/hubs/core, linkedVpcNetwork: {uri: projects/p/global/networks/c}}}
  - &b {kind: Subnetwork, name: in-b, for: {project: p, region: us-east1, network: b, ipCidrRange: 10.0.0.0/24}}
  - &c {kind: Subnetwork, for: {project: p, region: us-east1, network: c, ipCidrRange: 10.0.1.0/24}}
  want: {s: {ipCidrRange: 10.0.1.0/24}}

- name: a namespaced Spoke may name its hub bare, and refer to its network
  input: *pool
  desired: *draws
  fleet:
  - *spokeA
  - {api: compute.gcp.m.upbound.io/v1beta1, kind: Network, name: b, metadata: &team {namespace: team}, for: {project: p, autoCreateSubnetworks: false}}
  - {api: networkconnectivity.gcp.m.upbound.io/v1beta1, kind: Spoke, metadata: *team, for: {project: p, hub: core, linkedVpcNetwork: {uriRef: {name: b}}}}
  - *b
  want: {s: {ipCidrRange: 10.0.1.0/24}}

- name: another spoke's peer is avoided
  input: *pool
  desired: *draws
  fleet: [*spokeA, *spokeB, {kind: NetworkPeering, for: {network: projects/p/global/networks/b, peerNetwork: projects/p/global/networks/c}}, *b, *c]
  want: {s: {ipCidrRange: 10.0.2.0/24}}

- name: a Spoke of a VPN joins no network
  input: *pool
  desired: *draws
  fleet: [*spokeA, {kind: Spoke, for: {project: p, hub: *core}}, {kind: Subnetwork, for: {project: p, region: us-east1, network: default, ipCidrRange: 10.0.0.0/24}}]
  want: {s: {ipCidrRange: 10.0.0.0/24}}

- name: a pin on another spoke's subnet is refused
  desired: &pins {s: {kind: Subnetwork, for: &pinned {project: p, region: us-east1, network: a, ipCidrRange: 10.0.0.0/24}}}
  fleet: [*spokeA, *spokeB, *b]
  refused: [in-b]

- name: the filter that GCP fills in filters nothing
  desired: *pins
  fleet: [*spokeA, {kind: Spoke, for: {hub: *core, linkedVpcNetwork: *toB}, at: {linkedVpcNetwork: {includeExportRanges: [ALL_PRIVATE_IPV4_RANGES]}}}, *b]
  refused: [in-b]

- name: beside a Spoke that excludes ranges, a pin only warns
  desired: *pins
  fleet: &filtered [*spokeA, {kind: Spoke, for: {hub: *core, linkedVpcNetwork: {<<: *toB, excludeExportRanges: [10.0.0.0/16]}}}, *b]
  warns: [in-b, may be]

- name: and a draw keeps off it all the same
  input: *pool
  desired: *draws
  fleet: *filtered
  want: {s: {ipCidrRange: 10.0.1.0/24}}

- name: beside a Spoke that includes only some ranges, a pin only warns
  desired: *pins
  fleet: [*spokeA, {kind: Spoke, for: {hub: *core, linkedVpcNetwork: {<<: *toB, includeExportRanges: [10.9.0.0/16]}}}, *b]
  warns: [in-b, may be]

- name: a hub that leads nowhere may be any
  desired: *pins
  fleet: [*spokeA, &lost {kind: Spoke, for: {hubRef: {name: gone}, linkedVpcNetwork: *toB}}, *b]
  warns: [in-b, may be]

- name: the composite's own Spoke counts before its hub is resolved
  input: *pool
  desired: {<<: *draws, spoke: {kind: Spoke, for: {hubSelector: {matchControllerRef: true}, linkedVpcNetwork: *toA}}}
  fleet: [*lost, *b]
  want: {s: {ipCidrRange: 10.0.1.0/24}}

- name: a proposal isn't bound until rivals can see its composite's Spoke
  desired: {s: {kind: Subnetwork, for: *pinned}, spoke: *spokeA}
  observed: {s: {kind: Subnetwork, name: s, state: Proposed, for: *pinned}, spoke: *spokeA}
  unseen: true
  fleet: [{kind: Subnetwork, name: s, state: Proposed, for: *pinned}]
  state: {s: Proposed}
  finally: {s: {"/metadata.annotations[crossplane.io/paused]": null}}
