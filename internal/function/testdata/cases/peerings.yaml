# NetworkPeerings. Networks b, c and d hold the pool's first three blocks.

- name: a peer's peer is avoided, and its peer is not
  input: &pool {pools: {nodes: {cidrs: [10.0.0.0/16], size: 24}}}
  desired: &draws {s: {kind: Subnetwork, for: {project: p, region: us-east1, network: a}}}
  fleet:
  - &ab {kind: NetworkPeering, for: {network: projects/p/global/networks/a, peerNetwork: projects/p/global/networks/b}}
  - &bc {kind: NetworkPeering, for: {network: projects/p/global/networks/b, peerNetwork: projects/p/global/networks/c}}
  - {kind: NetworkPeering, for: {network: projects/p/global/networks/c, peerNetwork: projects/p/global/networks/d}}
  - &b {kind: Subnetwork, name: in-b, for: {project: p, region: us-east1, network: b, ipCidrRange: 10.0.0.0/24}}
  - &c {kind: Subnetwork, name: in-c, for: {project: p, region: us-east1, network: c, ipCidrRange: 10.0.1.0/24}}
  - &d {kind: Subnetwork, for: {project: p, region: us-east1, network: d, ipCidrRange: 10.0.2.0/24}}
  want: {s: {ipCidrRange: 10.0.2.0/24}}

- name: a peering that only the other side declares is avoided
  input: *pool
  desired: *draws
  fleet:
  - &ba {kind: NetworkPeering, for: {network: projects/p/global/networks/b, peerNetwork: "https://www.googleapis.com/compute/v1/projects/p/global/networks/a"}}
  - *b
  - *c
  want: {s: {ipCidrRange: 10.0.1.0/24}}

- name: a namesake of the peer in another project is not
  input: *pool
  desired: *draws
  fleet: [*ab, {kind: Subnetwork, for: {project: q, region: us-east1, network: b, ipCidrRange: 10.0.0.0/24}}]
  want: {s: {ipCidrRange: 10.0.0.0/24}}

- name: a pin is refused if both sides declare the peering
  desired: &pins {s: {kind: Subnetwork, for: {project: p, region: us-east1, network: a, ipCidrRange: 10.0.0.0/23}}}
  fleet: [*ab, *ba, *b]
  refused: [in-b]

- name: with one side it gets a warning
  desired: *pins
  fleet: [*ab, *b]
  warns: [in-b]

- name: a pin is refused for a sure peer's sure peer
  desired: *pins
  fleet: [*ab, *ba, *bc, {kind: NetworkPeering, for: {network: projects/p/global/networks/c, peerNetwork: projects/p/global/networks/b}}, *c]
  refused: [in-c]

- name: by Ref and by Selector
  input: *pool
  desired: *draws
  fleet:
  - &netA {kind: Network, name: a, for: &custom {project: p, autoCreateSubnetworks: false}}
  - &netB {kind: Network, name: the-hub, metadata: {labels: {role: hub}, annotations: {crossplane.io/external-name: b}}, for: *custom}
  - {kind: Network, name: c, for: *custom}
  - {kind: NetworkPeering, for: {networkRef: {name: a}, peerNetworkSelector: {matchLabels: {role: hub}}}}
  - {kind: NetworkPeering, for: {networkSelector: {matchLabels: {role: hub}}, peerNetworkRef: {name: c}}}
  - *b
  - *c
  want: {s: {ipCidrRange: 10.0.2.0/24}}

- name: the composite's own new peering counts at once
  input: *pool
  desired:
    net: {kind: Network, for: *custom}
    s: {kind: Subnetwork, for: {region: us-east1, networkSelector: {matchControllerRef: true}}}
    peering: {kind: NetworkPeering, for: {networkSelector: {matchControllerRef: true}, peerNetworkRef: {name: the-hub}}}
  fleet: [*netB, *b, *c]
  want: {s: {ipCidrRange: 10.0.1.0/24}}
  unchanged: [net, peering]

- name: a namespaced peering
  input: *pool
  desired: *draws
  fleet: [{<<: *ab, api: compute.gcp.m.upbound.io/v1beta1, metadata: {namespace: team}}, *b]
  want: {s: {ipCidrRange: 10.0.1.0/24}}

- name: peerings are read whatever fleet.matchLabels says, and get no label
  input: {<<: *pool, fleet: {matchLabels: {space: x}}}
  desired: {<<: *draws, peering: *bc}
  fleet: [*ab, {<<: *b, metadata: {labels: {space: x}}}]
  want: {s: {ipCidrRange: 10.0.1.0/24}}
  unchanged: [peering]

- name: the peers of a network in fleet.peered are avoided
  input: {<<: *pool, fleet: {peered: [[a, b]]}}
  desired: *draws
  fleet: [*bc, *b, *c, *d]
  want: {s: {ipCidrRange: 10.0.2.0/24}}

- name: a peering that leads nowhere connects nothing
  input: *pool
  desired: *draws
  fleet: [*netA, {kind: NetworkPeering, for: {networkRef: {name: a}, peerNetworkRef: {name: later}}}, *b]
  want: {s: {ipCidrRange: 10.0.0.0/24}}

- name: but two spokes that wait for one hub keep off each other
  input: *pool
  desired: *draws
  fleet:
  - {kind: NetworkPeering, for: {network: projects/p/global/networks/a, peerNetworkRef: {name: later}}}
  - {kind: NetworkPeering, for: {network: projects/p/global/networks/b, peerNetworkRef: {name: later}}}
  - *b
  want: {s: {ipCidrRange: 10.0.1.0/24}}

- name: a proposal doesn't bind before rivals can see its composite's peering
  desired: {s: {kind: Subnetwork, for: &spoke {project: p, network: a, ipCidrRange: 10.0.0.0/24}}, peering: *ab}
  observed: {s: {kind: Subnetwork, name: s, state: Proposed, for: *spoke}, peering: *ab}
  unseen: true
  fleet: [{kind: Subnetwork, name: s, state: Proposed, for: *spoke}]
  state: {s: Proposed}
  finally: {s: {"/metadata.annotations[crossplane.io/paused]": null}}
