# The format is testCase, in casefile_test.go. $master is privateClusterConfig.masterIpv4CidrBlock.

- name: the next free master range, and all four zones
  desired: {c: {master: auto, for: {location: us-central1, network: vpc}}}
  fleet:
  - {master: 172.16.0.0/28, for: {network: vpc}}
  - {master: 172.16.0.32/28, for: {network: vpc}}
  - {master: 172.16.0.16/28, for: {network: other}}
  want:
    c:
      $master: 172.16.0.16/28
      nodeLocations: [us-central1-a, us-central1-b, us-central1-c, us-central1-f]
      /metadata.resourceVersion: "1"
      /metadata.uid: null
      /metadata.annotations:
        crossplane.io/paused: "true"
        gke.fn.crossplane.io/state: Proposed
        gke.fn.crossplane.io/allocated: nodeLocations,privateClusterConfig.masterIpv4CidrBlock
  reads: [container.gcp.upbound.io/v1beta2 Cluster]
  ranges: {c: {}}
  reason: Proposed
  announces: [proposed master 172.16.0.16/28, us-central1-f]

- name: a second GKECluster from one template, on a referenced network
  input: {pools: {master: {publicClusters: true}}}
  desired:
    c:
      kind: GKECluster
      for:
        location: us-west2
        networkRef: {name: net}
        subnetworkRef: {name: sub}
        ipAllocationPolicy: {useIpAliases: true, clusterSecondaryRangeName: pods, servicesSecondaryRangeName: services}
  fleet: [{kind: GKECluster, master: 172.16.0.0/28, for: {networkRef: {name: net}}}]
  want: {c: {$master: 172.16.0.16/28, locations: [us-west2-a, us-west2-b, us-west2-c], "/metadata.annotations[crossplane.io/paused]": null}}
  state: {c: Bound}
  reads: [container.gcp.crossplane.io/v1beta1 GKECluster, compute.gcp.crossplane.io/v1beta1 Network, compute.gcp.crossplane.io/v1beta1 Subnetwork]

- name: a GKECluster can't be paused, so its refusal is Fatal
  desired: {c: {kind: GKECluster, master: 172.16.0.0/28}, net: {kind: Network}}
  observed: {net: {kind: Network}}
  fleet: [{kind: GKECluster, master: 172.16.0.0/28}]
  refused: [172.16.0.0/28]
  fatal: true

- name: the same pin twice on the default network
  desired: {c: {master: 172.16.0.0/28, for: {location: us-east1}}}
  fleet: [{name: first, master: 172.16.0.0/28}]
  refused: [172.16.0.0/28, first, masterIpv4CidrBlock, write /28]
  reason: RangeConflict

- name: a pin in initProvider is checked too
  desired: {c: {init: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.0/28}}}}
  fleet: [{name: first, master: 172.16.0.0/28}]
  refused: [spec.initProvider.privateClusterConfig.masterIpv4CidrBlock, first]

- name: a free pin in initProvider stays there
  desired: {c: {master: auto, init: {privateClusterConfig: {masterIpv4CidrBlock: 10.9.0.0/28}}}}
  want: {c: {$master: null, /spec.initProvider.privateClusterConfig.masterIpv4CidrBlock: 10.9.0.0/28}}
  state: {c: Proposed}

- name: a pin inside a reserved range
  input: {reserved: [10.9.0.0/16]}
  desired: {c: {master: 10.9.1.0/28}}
  refused: [10.9.1.0/28, 10.9.0.0/16, reserved]

- name: a cluster being deleted still holds its range
  desired: {c: {master: auto, for: {location: us-east1, network: vpc}}}
  fleet: [{metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, master: 172.16.0.0/28, for: {network: vpc}}]
  want: {c: {$master: 172.16.0.16/28, nodeLocations: [us-east1-b, us-east1-c, us-east1-d]}}

- name: ranges count in forProvider, initProvider and the status alike
  desired: {c: {master: auto}}
  fleet:
  - {master: 172.16.0.0/28, at: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.16/28}}}
  - {init: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.32/28}}}
  - {for: {ipAllocationPolicy: {servicesIpv4CidrBlock: 172.16.0.48/28}}}
  want: {c: {$master: 172.16.0.64/28}}

- name: someone else's malformed resources don't stop this one, and host bits are masked
  desired: {c: {master: auto}}
  fleet:
  - {master: 172.16.0.5/28}
  - {master: banana}
  - {master: "fd00::/64"}
  - {for: 7}
  - {for: {network: [1], networkRef: x, privateClusterConfig: {masterIpv4CidrBlock: 28}, ipAllocationPolicy: [[]]}, at: {nodePool: {}}}
  - {for: {privateClusterConfig: [{masterIpv4CidrBlock: 172.16.0.16/28}]}}
  want: {c: {$master: 172.16.0.32/28}}

- name: no master range beside an endpoint subnetwork
  desired:
    value: {for: {location: us-east1, privateClusterConfig: {enablePrivateNodes: true, privateEndpointSubnetwork: endpoints}}}
    ref: {for: {privateClusterConfig: {enablePrivateNodes: true, privateEndpointSubnetworkRef: {name: endpoints}}}}
    selector: {master: auto, init: {privateClusterConfig: {privateEndpointSubnetworkSelector: {matchControllerRef: true}}}}
  want: {value: {$master: null}}
  unchanged: [ref, selector]
  reads: []
  reason: NothingToAllocate
  says: [endpoint subnetwork]

- name: a pin beside an endpoint subnetwork
  desired: {c: {for: {privateClusterConfig: {masterIpv4CidrBlock: 10.9.0.0/28, privateEndpointSubnetwork: endpoints}}}}
  refused: [10.9.0.0/28, privateEndpointSubnetwork]

- name: a bare size beside an endpoint subnetwork goes
  desired: {c: {for: {privateClusterConfig: {masterIpv4CidrBlock: /28, privateEndpointSubnetwork: endpoints}}}}
  want: {c: {privateClusterConfig: {privateEndpointSubnetwork: endpoints}}}
  warns: [left out]

- name: the default pool skips Docker's bridge range
  input: {reserved: [172.16.0.0/16]}
  desired: {c: {master: auto, for: {location: us-east4-a}}}
  want: {c: {$master: 172.18.0.0/28, nodeLocations: null}}

- name: a pool's CIDRs are tried in the order given
  input: {pools: {master: {cidrs: [192.168.0.0/28, 192.168.9.0/24, 10.0.0.0/24]}}}
  desired: {c: {master: auto}}
  fleet: [{master: 192.168.0.0/28}]
  want: {c: {$master: 192.168.9.0/28}}

- name: a full pool says so
  input: {pools: {master: {cidrs: [10.9.0.0/28]}}}
  desired: {c: {master: auto, for: {location: us-east1}}}
  fleet: [{name: first, master: 10.9.0.0/28}]
  refused: [pools.master, 10.9.0.0/28, first]
  reason: PoolExhausted

- name: a public cluster gets none, and the condition says how to change that
  desired: {c: {for: {location: us-east1-b, privateClusterConfig: {enablePrivateNodes: false}}}}
  unchanged: [c]
  reads: []
  reason: NothingToAllocate
  says: ["no private nodes (pools.master.publicClusters would"]

- name: a public cluster may ask with a bare size
  desired:
    a: {for: {privateClusterConfig: {masterIpv4CidrBlock: /28}}}
    b: {init: {privateClusterConfig: {masterIpv4CidrBlock: /28}}}
  want:
    a: {privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.0/28}}
    b: {$master: 172.16.0.16/28, /spec.initProvider.privateClusterConfig.masterIpv4CidrBlock: null}

- name: null and the empty string are no value
  desired:
    a: {for: {network: "", privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: "", privateEndpointSubnetwork: ""}}}
    b: {for: {location: us-east1, nodeLocations: [], privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: null}}}
  want: {a: {$master: 172.16.0.0/28}, b: {$master: 172.16.0.16/28, nodeLocations: [us-east1-b, us-east1-c, us-east1-d]}}

- name: a disabled pool hands out nothing
  input: {pools: {master: {disabled: true}}}
  desired: {c: {master: auto}}
  unchanged: [c]
  says: [pools.master.disabled]

- name: a bare size needs the pool
  input: {pools: {master: {disabled: true}}}
  desired: {c: {master: /28}}
  refused: [pools.master.disabled]

- name: pins are checked for form and size, and all are reported
  desired:
    a: {master: 10.0.0.0/24}
    b: {master: 10.0.0.1/28}
    c: {master: "fd00::/124"}
    d: {master: 169.254.0.0/28}
    e: {master: /27}
    f: {master: "ten\nlines"}
  refused: ['"10.0.0.0/24", which must be a /28', did you mean 10.0.0.0/28, must be IPv4, GCP forbids, asks for a /27, '"ten\nlines"']
  reason: InvalidResource

- name: several clusters draw in the order of their names, around each other's pins
  desired: {b: {master: auto}, a: {master: auto}, z: {master: 172.16.0.16/28}}
  want: {a: {$master: 172.16.0.0/28}, b: {$master: 172.16.0.32/28}, z: {$master: 172.16.0.16/28}}

- name: two of a composite's clusters pin one range
  desired: {a: {master: 10.9.0.0/28}, b: {master: 10.9.0.0/28}}
  refused: ['this composite''s Cluster "a"']

- name: a running sibling holds its range even if the read lacks it
  desired: {a: {master: auto}, z: {master: auto}}
  observed: {z: {master: 172.16.0.0/28, state: Running}}
  unseen: true
  want: {a: {$master: 172.16.0.16/28}, z: {$master: 172.16.0.0/28}}

- name: a cluster on its way out of the composite holds its range
  desired: {new: {master: auto}}
  observed: {old: {master: 172.16.0.0/28, state: Running}}
  unseen: true
  want: {new: {$master: 172.16.0.16/28}}

- name: without Create a new cluster gets no range, zones or pause
  desired:
    a: {master: auto}
    c: {master: auto, spec: {managementPolicies: [Observe]}, for: {location: us-east1}}
    d: {master: 172.16.0.0/28, spec: {managementPolicies: [Observe, Update]}}
  unchanged: [c, d]
  want: {a: {$master: 172.16.0.16/28}}
  says: [lack Create]

- name: Immediate binds at once, with no pause and no version
  input: {reservation: Immediate}
  desired: {c: {master: auto}}
  fleet: [{master: 172.16.0.0/28, state: Proposed}]
  want: {c: {$master: 172.16.0.16/28, /metadata: {annotations: {gke.fn.crossplane.io/allocated: privateClusterConfig.masterIpv4CidrBlock}}}}
  ranges: {c: {master: 172.16.0.16/28}}
  reason: Allocated

- name: Immediate refuses with Fatal, even beside observed resources
  input: {reservation: Immediate}
  desired: {c: {master: 10.9.0.0/28}, net: {kind: Network}}
  observed: {net: {kind: Network}}
  fleet: [{master: 10.9.0.0/28, state: Proposed}]
  refused: [10.9.0.0/28]
  fatal: true

- name: matchLabels narrows the read, and goes on the composite's own holders
  input: {fleet: {matchLabels: {team: a}}}
  desired:
    c: {master: auto, metadata: {labels: {app: x}}, for: {networkRef: {name: net}}}
    net: {kind: Network}
    p: {kind: NodePool, metadata: {labels: {team: b}}}
  fleet:
  - {kind: Network, name: net}
  - {master: 172.16.0.0/28, metadata: {labels: {team: a}}, for: {network: net}}
  - {master: 172.16.0.16/28, metadata: {labels: {team: a}}, for: {network: elsewhere}}
  - {master: 172.16.0.16/28, for: {network: net}}
  want: {c: {$master: 172.16.0.16/28, /metadata.labels: {app: x, team: a}}, p: {/metadata.labels: {team: a}}}
  unchanged: [net]
  warns: [its label team is "b"]

- name: a composite with no cluster
  desired: {b: {api: storage.gcp.upbound.io/v1beta1, kind: Bucket}, look-alike: {api: eks.aws.upbound.io/v1beta2, master: auto}}
  unchanged: [b, look-alike]
  reads: []
  reason: NothingToAllocate

- name: a cluster whose IP endpoints are off gets no master range, even with publicClusters
  input: {pools: {master: {publicClusters: true}}}
  desired:
    private: {master: auto, for: &dns-only {location: us-east1-b, controlPlaneEndpointsConfig: {dnsEndpointConfig: {allowExternalTraffic: true}, ipEndpointsConfig: {enabled: false}}}}
    public: {for: *dns-only}
  unchanged: [private, public]
  says: [its IP endpoints are off]

- name: unless it asks for one, or they are on
  desired:
    a: {master: /28, for: *dns-only}
    b: {master: 172.16.1.0/28, for: *dns-only}
    c: {master: auto, for: {location: us-east1-b, controlPlaneEndpointsConfig: {ipEndpointsConfig: {enabled: true}}}}
  want: {a: {$master: 172.16.0.0/28}, b: {$master: 172.16.1.0/28}, c: {$master: 172.16.0.16/28}}

- name: a running cluster keeps its master range with its IP endpoints off
  desired: {c: {master: auto, for: *dns-only}}
  observed: {c: {master: 172.16.0.32/28, chosen: [master], state: Running, for: *dns-only}}
  want: {c: {$master: 172.16.0.32/28}}
  reads: []
