# A refused pin shows "same", a warning shows "maybe", and neither shows "different".

- name: a name, a path and a URL are one network
  desired: {c: {master: 10.9.0.0/28, for: {project: p, network: vpc}}}
  fleet:
  - {name: path, master: 10.9.0.0/28, for: {network: projects/p/global/networks/vpc}}
  - {name: url, master: 10.9.0.0/28, for: {network: "https://www.googleapis.com/compute/v1/projects/p/global/networks/vpc"}}
  - {name: partial, master: 10.9.0.0/28, for: {project: p, network: global/networks/vpc}}
  refused: ['"path"', '"url"', '"partial"']

- name: one name in two projects is two networks
  desired: {pin: {master: 10.9.0.0/28, for: {project: p, network: vpc}}, auto: {master: auto, for: {project: p}}}
  fleet:
  - {master: 10.9.0.0/28, for: {project: p, network: projects/q/global/networks/vpc}}
  - {master: 172.16.0.0/28, for: {project: q}}
  want: {auto: {$master: 172.16.0.0/28}}

- name: an unknown project may be the same
  desired: {pin: {master: 10.9.0.0/28, for: {network: vpc}}, auto: {master: auto, for: {network: vpc}}}
  fleet:
  - {name: other-config, master: 10.9.0.0/28, spec: {providerConfigRef: {name: prod}}, for: {network: vpc}}
  - {master: 172.16.0.0/28, for: {project: p, network: vpc}}
  want: {auto: {$master: 172.16.0.16/28}}
  warns: [other-config, may be the same network]

- name: a project's number may be its ID
  desired: {c: {master: auto, for: {project: p}}}
  fleet: [{master: 172.16.0.0/28, for: {network: projects/1234/global/networks/default}}]
  want: {c: {$master: 172.16.0.16/28}}

- name: a maybe doesn't hold up the bind of a pin
  desired: {c: {master: 10.9.0.0/28}}
  observed: {c: {master: 10.9.0.0/28, state: Proposed}}
  fleet: [{master: 10.9.0.0/28, for: {project: p}}]
  state: {c: Bound}
  warns: [may be the same network]

- name: equal provider configs stay equal once the status names the project
  desired: {c: {master: 10.9.0.0/28, for: {network: vpc}}}
  fleet: [{master: 10.9.0.0/28, spec: {providerConfigRef: {name: default}}, for: {network: vpc}, at: {project: p, network: projects/p/global/networks/vpc}}]
  refused: [10.9.0.0/28]

- name: two namespaces' provider configs of one name are two
  namespace: a
  desired: {c: {api: container.gcp.m.upbound.io/v1beta1, master: 10.9.0.0/28, spec: &local {providerConfigRef: {kind: ProviderConfig, name: default}}}}
  fleet: [{api: container.gcp.m.upbound.io/v1beta1, metadata: {namespace: b}, master: 10.9.0.0/28, spec: *local}]
  warns: [may be the same network]

- name: the status overrules default
  desired: {vpc: {master: auto, for: {network: projects/p/global/networks/vpc}}, default: {master: auto}}
  fleet: [{master: 172.16.0.0/28, at: {network: projects/p/global/networks/vpc}}]
  want: {vpc: {$master: 172.16.0.16/28}, default: {$master: 172.16.0.0/28}}

- name: so does the legacy status
  desired: {c: {api: container.gcp.crossplane.io/v1beta2, master: 10.9.0.0/28, for: {network: projects/p/global/networks/vpc}}}
  fleet: [{api: container.gcp.crossplane.io/v1beta2, master: 10.9.0.0/28, at: {networkConfig: {network: projects/p/global/networks/vpc}}}]
  refused: [10.9.0.0/28]

- name: a Ref leads to the Network's external name
  desired: {c: {master: 10.9.0.0/28, for: {networkRef: {name: net}}}}
  fleet:
  - {kind: Network, name: net, metadata: {annotations: {crossplane.io/external-name: vpc}}}
  - {name: by-external-name, master: 10.9.0.0/28, for: {network: vpc}}
  refused: [by-external-name]

- name: and not to its Kubernetes name
  desired: {c: {master: auto, for: {networkRef: {name: net}}}}
  fleet:
  - {kind: Network, name: net, at: {selfLink: "https://www.googleapis.com/compute/v1/projects/p/global/networks/vpc"}}
  - {master: 172.16.0.0/28, for: {network: net}}
  want: {c: {$master: 172.16.0.0/28}}

- name: a value wins over a Ref, unless that always resolves
  desired:
    a: {master: auto, for: {network: old, networkRef: {name: net}}}
    b: {master: auto, for: {network: old, networkRef: {name: net, policy: {resolve: Always}}}}
  fleet: [{kind: Network, name: net}, {master: 172.16.0.0/28, for: {network: net}}]
  want: {a: {$master: 172.16.0.0/28}, b: {$master: 172.16.0.16/28}}

- name: a paused rival's Selector is resolved too
  desired: {c: {master: auto, for: {networkRef: {name: prod}}}}
  fleet:
  - {kind: Network, name: prod, metadata: {labels: {env: prod}}}
  - {kind: Network, name: dev, metadata: {labels: {env: dev}}}
  - {master: 172.16.0.0/28, state: Proposed, for: {networkSelector: {matchLabels: {env: prod}}}}
  - {master: 172.16.0.16/28, state: Proposed, for: {networkSelector: {matchLabels: {env: dev}}}}
  want: {c: {$master: 172.16.0.16/28}}

- name: a Selector that matches two may be either
  desired: {c: {master: auto, for: {networkSelector: {}}}}
  fleet:
  - {kind: Network, name: a}
  - {kind: Network, name: b}
  - {master: 172.16.0.0/28, for: {network: a}}
  - {master: 172.16.0.16/28, for: {network: b}}
  - {master: 172.16.0.32/28, for: {network: c}}
  want: {c: {$master: 172.16.0.32/28}}

- name: a namespaced Ref stays in its namespace, unless it names another
  namespace: a
  desired:
    here: {api: container.gcp.m.upbound.io/v1beta1, master: auto, for: {networkRef: {name: net}}}
    there: {api: container.gcp.m.upbound.io/v1beta1, master: auto, for: {networkRef: {name: net, namespace: b}}}
  fleet:
  - {api: compute.gcp.m.upbound.io/v1beta1, kind: Network, metadata: {namespace: a, name: net}, for: {project: a}}
  - {api: compute.gcp.m.upbound.io/v1beta1, kind: Network, metadata: {namespace: b, name: net}, for: {project: b}}
  - {api: container.gcp.m.upbound.io/v1beta1, master: 172.16.0.0/28, for: {project: b, network: net}}
  want: {here: {$master: 172.16.0.0/28}, there: {$master: 172.16.0.16/28}}

- name: one VPC per composite, each with the same pin
  desired:
    net: {kind: Network}
    c: {master: 10.9.0.0/28, for: {networkSelector: {matchControllerRef: true}}}
  fleet:
  - {kind: Network, name: theirs, metadata: {ownerReferences: &them [{controller: true, uid: them}]}}
  - {master: 10.9.0.0/28, metadata: {ownerReferences: *them}, for: {networkSelector: {matchControllerRef: true}}}
  - {master: 10.9.0.0/28, for: {networkRef: {name: not-there-yet}}}
  state: {c: Proposed}

- name: and it binds once its Network has a name
  desired: {net: {kind: Network}, c: {master: 10.9.0.0/28, for: {networkSelector: {matchControllerRef: true}}}}
  observed: {net: {kind: Network}, c: {master: 10.9.0.0/28, state: Proposed, for: {networkSelector: {matchControllerRef: true}}}}
  fleet: [{kind: Network, name: theirs}, {master: 10.9.0.0/28, for: {network: theirs}}]
  state: {c: Bound}

- name: two clusters on the composite's own unnamed Network share it
  desired:
    net: {kind: Network}
    a: {master: auto, for: {networkSelector: {matchControllerRef: true}}}
    b: {master: auto, for: {networkSelector: {matchControllerRef: true}}}
  want: {b: {$master: 172.16.0.16/28}}

- name: an overlapping pin waits for its own reference
  desired: {c: {master: 10.9.0.0/28, for: {networkRef: {name: later}}}}
  observed: {c: {master: 10.9.0.0/28, state: Proposed, for: {networkRef: {name: later}}}}
  fleet: [{master: 10.9.0.0/28, for: {network: vpc}}]
  waited: 900
  state: {c: Blocked}
  reason: Waiting
  says: [reference to Network "later"]

- name: under Immediate it gets a warning
  input: {reservation: Immediate}
  desired: {c: {master: 10.9.0.0/28, for: {networkRef: {name: later}}}}
  fleet: [{master: 10.9.0.0/28, for: {network: vpc}}]
  state: {c: Bound}
  warns: [may be the same network]

- name: one unresolved Ref is one network
  desired: {c: {master: 10.9.0.0/28, for: {networkRef: {name: later}}}}
  fleet: [{master: 10.9.0.0/28, for: {networkRef: {name: later}}}]
  refused: [10.9.0.0/28]

- name: a subnetwork says which network
  desired: {c: {master: auto, for: {location: us-east1-b, subnetworkRef: {name: sub}}}}
  fleet:
  - {kind: Subnetwork, name: sub, for: {region: us-east1, network: vpc}}
  - {master: 172.16.0.0/28, for: {location: us-east1, subnetwork: sub}}
  - {master: 172.16.0.16/28}
  want: {c: {$master: 172.16.0.16/28}}

- name: an unknown subnetwork may be in any network, but is one with itself
  desired: {auto: {master: auto, for: {subnetwork: a}}, pin: {master: 10.9.0.0/28, for: {location: us-east1, subnetwork: b}}}
  fleet: [{master: 172.16.0.0/28, for: {network: vpc}}, {name: neighbour, master: 10.9.0.0/28, for: {location: us-east1-c, subnetwork: b}}]
  want: {auto: {$master: 172.16.0.16/28}}
  refused: [neighbour]

- name: a subnetwork's path gives a bare network its project
  desired: {c: {master: 10.9.0.0/28, for: {project: team, network: vpc, subnetwork: projects/host/regions/us-east1/subnetworks/s, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}}
  fleet: [{master: 10.9.0.0/28, for: {project: host, network: vpc}}]
  refused: [10.9.0.0/28]

- name: scope All is one address space
  input: {fleet: {scope: All}}
  desired: {c: {master: auto, for: {network: a}}}
  fleet: [{master: 172.16.0.0/28, for: {network: b}}]
  want: {c: {$master: 172.16.0.16/28}}

- name: two spokes of one hub are one address space
  input: {fleet: {peered: [[hub, a, b]]}}
  desired: {c: {master: auto, for: {location: us-east1, network: a}}}
  fleet: [{master: 172.16.0.0/28, for: {network: b}}]
  want: {c: {$master: 172.16.0.16/28}}

- name: peered lists don't merge
  input: {fleet: {peered: [[hub, a], [hub, b]]}}
  desired: {a: {master: auto, for: {network: a}}, hub: {master: auto, for: {network: hub}}}
  fleet: [{master: 172.16.0.0/28, for: {network: b}}]
  want: {a: {$master: 172.16.0.0/28}, hub: {$master: 172.16.0.16/28}}

- name: a peered path means that project alone
  input: {fleet: {peered: [[hub, projects/p/global/networks/a]]}}
  desired: {auto: {master: auto, for: {network: hub}}, pin: {master: 10.9.0.0/28, for: {network: hub}}}
  fleet:
  - {master: 172.16.0.0/28, for: {network: a}}
  - {master: 172.16.0.16/28, for: {project: q, network: a}}
  - {name: peer, master: 10.9.0.0/28, for: {project: p, network: a}}
  want: {auto: {$master: 172.16.0.16/28}}
  refused: [peer]

- name: automatic ranges avoid what an auto-mode network will use
  input: &high {pools: {master: {cidrs: [10.200.0.0/24, 192.168.0.0/16]}}}
  desired:
    default: {master: auto}
    named: {master: auto, for: {network: vpc}}
    upjet-default: {master: auto, for: {networkRef: {name: auto}}}
    custom: {master: auto, for: {networkRef: {name: custom}, subnetwork: sub}}
  fleet: [{kind: Network, name: auto}, {kind: Network, name: custom, for: {autoCreateSubnetworks: false}}]
  want: {default: {$master: 192.168.0.0/28}, named: {$master: 10.200.0.0/28}, upjet-default: {$master: 192.168.0.0/28}, custom: {$master: 10.200.0.0/28}}

- name: default isn't auto-mode if its Network says so
  input: *high
  desired: {c: {master: auto}, net: {kind: Network, name: default, for: {autoCreateSubnetworks: false}}}
  want: {c: {$master: 10.200.0.0/28}}

- name: a peer's auto mode counts
  input: {pools: {master: {cidrs: [10.200.0.0/24, 192.168.0.0/16]}}, fleet: {peered: [[default, vpc]]}}
  desired: {c: {master: auto, for: {network: vpc}}}
  want: {c: {$master: 192.168.0.0/28}}

- name: a pin there gets a warning
  desired: {c: {master: 10.200.0.0/28}}
  state: {c: Proposed}
  warns: [10.128.0.0/9, auto-mode]

- name: so does an unknown subnetwork's likely network
  input: *high
  desired: {c: {master: auto, for: {subnetwork: unknown}}}
  want: {c: {$master: 192.168.0.0/28}}

- name: the subnetwork called default is in default
  desired: {c: {master: 10.9.0.0/28, for: {project: p, subnetwork: default}}}
  fleet: [{master: 10.9.0.0/28, for: {project: p, network: default}}]
  refused: [10.9.0.0/28]

- name: a project that the provider copied into the spec is still the provider config's
  desired: {c: {master: 10.9.0.0/28}}
  fleet:
  - name: late-initialised
    master: 10.9.0.0/28
    for: &late {project: p, network: projects/p/global/networks/default}
    at: *late
    metadata: {managedFields: [{manager: provider, fieldsV1: &project {"f:spec": {"f:forProvider": {"f:project": {}}}}}]}
  - {name: authored, master: 10.9.0.0/28, for: *late, at: *late, metadata: {managedFields: [{manager: apiextensions.crossplane.io/composed/1a2b, fieldsV1: *project}]}}
  refused: ['overlaps the master range 10.9.0.0/28 of Cluster "late-initialised";']
