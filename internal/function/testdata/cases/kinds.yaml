- name: list-shaped blocks are read and written as lists
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {c: {api: container.gcp.upbound.io/v1beta1, for: {location: us-east1, privateClusterConfig: [{enablePrivateNodes: true}]}}}
  fleet:
  - api: container.gcp.upbound.io/v1beta1
    for: {privateClusterConfig: [{masterIpv4CidrBlock: 172.16.0.0/28}]}
    at: {ipAllocationPolicy: [{clusterIpv4CidrBlock: 10.64.0.0/18}], nodePool: [{networkConfig: [{podIpv4CidrBlock: 10.64.64.0/18}]}]}
  want:
    c:
      privateClusterConfig: [{enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.16/28}]
      ipAllocationPolicy: [{clusterIpv4CidrBlock: 10.64.128.0/18}]
  reads: [container.gcp.upbound.io/v1beta1 Cluster]

- name: every cluster kind, each in its own shape
  input: {pools: {master: {publicClusters: true}}, fleet: {scope: All}}
  desired:
    a: {api: container.gcp.upbound.io/v1beta1, for: {location: us-east1}}
    b: {api: container.gcp.upbound.io/v1beta2, for: {location: us-east1}}
    c: {api: container.gcp.m.upbound.io/v1beta1, for: {location: us-east1}}
    d: {api: container.gcp-beta.upbound.io/v1beta1, for: {location: us-east1}}
    e: {api: container.gcp-beta.upbound.io/v1beta2, for: {location: us-east1}}
    f: {api: container.gcp-beta.m.upbound.io/v1beta1, for: {location: us-east1}}
    g: {api: container.gcp.crossplane.io/v1beta2, for: {location: us-east1}}
    h: {kind: GKECluster, for: {location: us-east1}}
    i: {api: container.gcp.upbound.io/v1, for: {location: us-east1}}
  want:
    a: {privateClusterConfig: [{masterIpv4CidrBlock: 172.16.0.0/28}], nodeLocations: &zones [us-east1-b, us-east1-c, us-east1-d]}
    b: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.16/28}, nodeLocations: *zones}
    c: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.32/28}, nodeLocations: *zones}
    d: {privateClusterConfig: [{masterIpv4CidrBlock: 172.16.0.48/28}], nodeLocations: *zones}
    e: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.64/28}, nodeLocations: *zones}
    f: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.80/28}, nodeLocations: *zones}
    g: {/spec.forProvider: {location: us-east1, privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.96/28}, locations: *zones}}
    h: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.112/28}, locations: *zones}
    i: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.128/28}}

- name: namespaced clusters are read across namespaces
  namespace: team-a
  desired: {c: {api: container.gcp.m.upbound.io/v1beta1, master: auto}}
  fleet:
  - {api: container.gcp.m.upbound.io/v1beta1, metadata: {namespace: team-b, name: same}, master: 172.16.0.0/28}
  - {api: container.gcp.m.upbound.io/v1beta1, metadata: {namespace: team-c, name: same}, master: 172.16.0.16/28}
  want: {c: {$master: 172.16.0.32/28}}

- name: without discovery, the other scope is read if fleet.kinds lists it
  namespace: team-a
  input: {fleet: {discovery: None, kinds: [{apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster}]}}
  desired: {c: {api: container.gcp.m.upbound.io/v1beta1, master: auto}}
  fleet: [{master: 172.16.0.0/28}]
  want: {c: {$master: 172.16.0.16/28}}

- name: it reads what the composite has or refers to, in the composite's own versions
  desired:
    c: {master: auto, for: {networkSelector: {matchControllerRef: true}, subnetworkRef: {name: s}}}
    s: {api: compute.gcp.upbound.io/v1beta1, kind: Subnetwork, for: {ipCidrRange: 10.0.0.0/24}}
    a: {kind: GlobalAddress}
    bucket: {api: storage.gcp.upbound.io/v1beta1, kind: Bucket}
  reads:
  - container.gcp.upbound.io/v1beta2 Cluster
  - compute.gcp.upbound.io/v1beta1 Subnetwork
  - compute.gcp.upbound.io/v1beta1 Network
  - compute.gcp.upbound.io/v1beta1 GlobalAddress

- name: fields of the wrong type are refused by name, all together
  desired:
    c: {for: {location: 7, nodeLocations: us-east1-b, networkRef: net, enableAutopilot: "true", privateClusterConfig: {enablePrivateNodes: "yes", masterIpv4CidrBlock: 28}}}
  refused:
  - spec.forProvider.location must be a string, not 7
  - nodeLocations must be a list of strings
  - networkRef must be an object
  - enableAutopilot must be true or false, not "true"
  - privateClusterConfig.enablePrivateNodes
  - privateClusterConfig.masterIpv4CidrBlock

- name: a block in the other version's shape
  desired:
    a: {for: {privateClusterConfig: [{enablePrivateNodes: true}]}}
    b: {api: container.gcp.upbound.io/v1beta1, for: {privateClusterConfig: {enablePrivateNodes: true}}}
    c: {api: container.gcp.upbound.io/v1beta1, for: {ipAllocationPolicy: [{}, {}]}}
    d: {for: [1]}
    e: {kind: Subnetwork, for: {secondaryIpRange: [{rangeName: 5}]}}
  refused:
  - must be an object in this API version
  - privateClusterConfig must be a list of one object
  - ipAllocationPolicy must be a list of one object
  - spec.forProvider must be an object
  - secondaryIpRange[0].rangeName must be a string

- name: an annotation that isn't a string would cost the pause
  desired: {c: {master: auto, metadata: {annotations: {cost: 5, team: a}}}, net: {kind: Network}}
  observed: {net: {kind: Network}}
  refused: ['metadata.annotations["cost"] must be a string']
  want: {c: {/metadata.annotations: {team: a, crossplane.io/paused: "true", gke.fn.crossplane.io/state: Blocked}}}

- name: a malformed block of a running cluster keeps its live value
  desired: {c: {for: {privateClusterConfig: oops}}}
  observed: {c: {master: 172.16.0.0/28, state: Running}}
  want: {c: {privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.0/28}}}
  warns: [privateClusterConfig must be an object]

- name: a Composition moves to the object-shaped version
  desired: {c: {master: auto}}
  observed: {c: {api: container.gcp.upbound.io/v1beta1, state: Running, for: {privateClusterConfig: [{masterIpv4CidrBlock: 172.16.9.0/28}]}}}
  want: {c: {privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.9.0/28}}}
  reads: []

- name: two differing copies of one object both count
  desired: {c: {master: auto, for: {network: prod}}}
  fleet:
  - {name: main, master: 172.16.0.0/28, for: {network: dev}}
  - {name: main, master: 172.16.0.0/28, for: {network: prod}}
  - {name: main, master: 172.16.0.16/28, metadata: {resourceVersion: "8"}, for: {network: prod}}
  want: {c: {$master: 172.16.0.32/28}}
