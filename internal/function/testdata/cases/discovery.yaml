# Which kinds are read.

- name: another composite's Subnetwork, with no configuration
  desired: &private {c: {master: auto, for: {location: us-east1, network: vpc, subnetwork: sub}}}
  fleet: &subnet [{kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: services, ipCidrRange: 172.16.0.0/16}]}}]
  want: {c: {$master: 172.18.0.0/28}}
  lacks: [fleet.kinds]

- name: the other scope's clusters, with no configuration
  desired: {c: {master: auto, for: {project: p, network: vpc}}}
  fleet: [{api: container.gcp.m.upbound.io/v1beta1, metadata: {namespace: team}, master: 172.16.0.0/28, for: {project: p, network: vpc}}]
  want: {c: {$master: 172.16.0.16/28}}

- name: every provider's holders, with no configuration
  namespace: team
  desired: {c: {api: container.gcp.m.upbound.io/v1beta1, master: auto, for: {network: vpc}}}
  fleet:
  - {api: container.gcp-beta.upbound.io/v1beta2, master: 172.16.0.0/28, for: {network: vpc}}
  - {kind: GKECluster, master: 172.16.0.16/28, for: {network: vpc}}
  - {kind: GlobalAddress, for: {network: vpc, address: 172.16.0.32, prefixLength: 28}}
  - {kind: InternalRange, for: {network: vpc, ipCidrRange: 172.16.0.48/28}}
  - {api: compute.gcp.crossplane.io/v1beta1, kind: Subnetwork, for: {network: vpc, ipCidrRange: 172.16.0.64/28}}
  - {kind: NodePool, for: {clusterRef: {name: host}, networkConfig: {createPodRange: true, podIpv4CidrBlock: 172.16.0.80/28}}}
  - {name: host, for: {network: vpc}}
  want: {c: {$master: 172.16.0.96/28}}

- name: a pin is refused for another kind's range
  desired: {c: {master: 172.16.3.0/28, for: {network: vpc}}}
  fleet: *subnet
  refused: [172.16.0.0/16, Subnetwork]

- name: a fleet that was saved in an older version
  desired: &old {c: {api: container.gcp.upbound.io/v1beta1, for: {location: us-east1, network: vpc, subnetworkRef: {name: sub}, privateClusterConfig: [{enablePrivateNodes: true}]}}}
  fleet: &oldSubnet [{api: compute.gcp.upbound.io/v1beta1, kind: Subnetwork, name: sub, for: {region: us-east1, network: vpc, ipCidrRange: 172.16.0.0/16}}]
  want: &oldWant {c: {"privateClusterConfig[0].masterIpv4CidrBlock": 172.18.0.0/28}}

- name: an older Crossplane takes a referred kind in the referrer's version
  older: true
  desired: *old
  fleet: *oldSubnet
  want: *oldWant
  reads: [container.gcp.upbound.io/v1beta1 Cluster, compute.gcp.upbound.io/v1beta1 Subnetwork]

- name: an older Crossplane says what it leaves out
  older: true
  desired: *private
  fleet: *subnet
  want: {c: {$master: 172.16.0.0/28}}
  says: ["doesn't read NodePool, Subnetwork, Network, NetworkPeering, GlobalAddress, InternalRange, Spoke, Instance (redis), Instance (filestore), Connector,", fleet.kinds]

- name: it still says so once the range is bound, without what fleet.kinds adds
  older: true
  input: {fleet: {kinds: [{apiVersion: compute.gcp.upbound.io/v1beta2, kind: Subnetwork}]}}
  desired: *private
  observed: {c: {master: 172.16.0.0/28, state: Running, for: {location: us-east1, network: vpc, subnetwork: sub}}}
  reason: Allocated
  says: ["doesn't read NodePool, Network,"]
  reads: []

- name: it says nothing of that without a range
  older: true
  desired: {c: {for: {location: us-east1}}}
  lacks: [fleet.kinds]

- name: nor if discovery is off
  older: true
  input: {fleet: {discovery: None}}
  desired: *private
  lacks: [fleet.kinds]

- name: without discovery only the composite's kinds are read
  input: {fleet: {discovery: None}}
  desired: *private
  fleet: *subnet
  want: {c: {$master: 172.16.0.0/28}}

- name: a proposal that rivals' labels don't select yet is labelled before it binds
  input: {fleet: {matchLabels: {space: a}}}
  desired: {c: {master: auto}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master]}}
  state: {c: Proposed}
  finally: {c: {"/metadata.annotations[crossplane.io/paused]": null}}
