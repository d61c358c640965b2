- name: the condition tells a drawn range from a pin
  input: {reservation: Immediate}
  desired: {c: {master: auto, for: {location: us-east1, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}}}
  says: ['Cluster "c": allocated master 172.16.0.0/28; pinned pods 10.4.0.0/14; set the zones us-east1-b, us-east1-c, us-east1-d']
  lacks: [pools.pods]

- name: a pin is called a pin while it is proposed
  desired: {c: {master: 172.16.9.0/28}}
  says: [proposed master 172.16.9.0/28 (pinned)]

- name: a pin that a rule has moved is still a pin
  input: {reservation: Immediate}
  desired: {c: {for: {clusterIpv4Cidr: 10.4.0.0/14, ipAllocationPolicy: {stackType: IPV4}}}}
  says: ['Cluster "c": pinned pods 10.4.0.0/14']
  lacks: [allocated]

- name: a range that the Composition no longer has is kept, and GKE's own is reported
  desired: {c: {master: auto}}
  observed: {c: {state: Running, master: 172.16.9.0/28, at: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}}}
  says: ['Cluster "c": kept master 172.16.9.0/28; GCP reports pods 10.4.0.0/14', "leaves the pod range to GKE, as pools.pods isn't set"]

- name: a public cluster hears first what was done, and then which pool would give it a range
  desired: {c: {for: {location: us-east1}}}
  reason: NothingToAllocate
  says: ['Cluster "c": set the zones us-east1-b, us-east1-c, us-east1-d; needs no master range', "leaves the pod range to GKE, as pools.pods isn't set"]

- name: a resource that got a range comes before one that needs none
  input: {reservation: Immediate, zones: {policy: Ignore}, pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired:
    a: {for: {subnetwork: s, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}
    b: {}
  says: ['room for 64 nodes; needs no master range, as it has no private nodes (pools.master.publicClusters would give a new cluster one). Cluster "a": ']

- name: an import's own range isn't called allocated
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {c: {name: shop}}
  observed:
    c:
      name: shop
      state: Running
      chosen: [ipAllocationPolicy.clusterIpv4CidrBlock]
      for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}
      at: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}
  says: [kept pods 10.4.0.0/14]
