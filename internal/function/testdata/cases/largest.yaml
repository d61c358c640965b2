# What one range may draw, and a pool that changes under a proposal.

- name: one cluster asks for more than the pool allows
  input: &capped {pools: {pods: {cidrs: [10.64.0.0/10], largest: 15}}}
  desired: {c: {metadata: {annotations: {gke.fn.crossplane.io/max-nodes: '15000'}}, for: {location: us-east1-b, initialNodeCount: 1}}}
  refused: [/10, /15, pools.pods.largest]

- name: so does a bare size
  input: *capped
  desired: {c: {for: {location: us-east1-b, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: /14}}}}
  refused: [/14, /15]

- name: the largest size itself is drawn
  input: *capped
  desired: {c: {for: {location: us-east1-b, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: /15}}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/15}}

- name: a pin draws nothing, so it may be larger
  input: *capped
  desired: {c: {for: {location: us-east1-b, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/14}}}}
  state: {c: Proposed}

- name: a running cluster keeps a larger range
  input: *capped
  desired: {c: {for: {location: us-east1-b, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: /14}}}}
  observed: {c: {state: Running, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], for: {location: us-east1-b, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/14}}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/14}}
  state: {c: Bound}

- name: a network's own pool has its own limit
  input: {networks: [{name: vpc, pools: {nodes: {cidrs: [10.0.0.0/12], largest: 20}}}]}
  desired: {s: {kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: /16}}}
  refused: [/16, /20, 'networks[vpc].pools.nodes.largest']

- name: a growth past it is left out
  input: *capped
  desired: {s: {kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: /12}]}}}
  observed: {s: {kind: Subnetwork, state: Running, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}}
  state: {s: Bound}
  warns: [/12, /15, left out]

- name: a proposal's range has left the pool
  input: {pools: {pods: {cidrs: [10.96.0.0/12]}}}
  desired: &drawn {c: {for: {location: us-east1-b, network: vpc, initialNodeCount: 1}}}
  observed: &proposed {c: {state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], for: {location: us-east1-b, network: vpc, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.96.0.0/18}}
  state: {c: Proposed}

- name: or only its region's part of the pool
  input: {pools: {pods: {cidrs: [10.64.0.0/12], regions: {us-east1: [10.96.0.0/12]}}}}
  desired: *drawn
  observed: *proposed
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.96.0.0/18}}

- name: one that is still in the pool stays, though a lower block has come free
  input: {pools: {pods: {cidrs: [10.32.0.0/12, 10.64.0.0/12]}}}
  desired: *drawn
  observed: *proposed
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18}}
  state: {c: Bound}
