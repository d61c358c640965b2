# Where a resource is, what it is called, and the subnet that it is or uses.

- name: a referenced Subnetwork in another region
  desired: {c: {for: {location: us-east1-b, subnetworkRef: {name: s}}}}
  fleet: [&west {kind: Subnetwork, name: s, for: {region: us-west1, network: vpc, ipCidrRange: 10.0.0.0/22}}]
  refused: [us-west1, us-east1, "[subnet-region]"]

- name: a subnet's path in another region
  desired: {c: {for: {location: us-east1-b, subnetwork: projects/p/regions/us-west1/subnetworks/s}}}
  refused: [us-west1, "[subnet-region]"]

- name: "valid: a zone of the subnet's region, and a bare name that a Subnetwork elsewhere shares"
  desired: {zone: {for: {location: us-west1-a, subnetworkRef: {name: s}}}, bare: {for: {location: us-east1-b, network: vpc, subnetwork: s}}}
  fleet: [*west]
  unchanged: [zone, bare]

- name: a custom network and no subnet
  desired: {c: {for: &in-custom {networkRef: {name: custom}}}}
  fleet: [&custom {kind: Network, name: custom, for: {autoCreateSubnetworks: false}}]
  refused: ['Network "custom"', "[no-subnet]"]

- name: "valid: no subnet in auto mode or an unknown one, a selector, and subnets that GKE makes"
  desired:
    auto: {for: {networkRef: {name: auto}}}
    unknown: {for: {network: terraform}}
    selector: {for: {<<: *in-custom, subnetworkSelector: {matchLabels: {a: b}}}}
    legacy: {api: container.gcp.crossplane.io/v1beta2, for: {network: custom, ipAllocationPolicy: {useIpAliases: true, createSubnetwork: true}}}
    ipam: {for: {<<: *in-custom, ipAllocationPolicy: {autoIpamConfig: {enabled: true}}}}
  fleet: [*custom, &auto {kind: Network, name: auto, for: {autoCreateSubnetworks: true}}]
  unchanged: [auto, unknown, selector, legacy, ipam]

- name: a Shared VPC without a named pod range
  desired: {c: {for: &shared {project: team, network: projects/host/global/networks/vpc, subnetwork: sub}}}
  refused: ['"host"', "[shared-vpc-range]"]

- name: the same by a reference
  desired: {c: {for: {project: team, networkRef: {name: net}, subnetwork: sub}}}
  fleet: [{kind: Network, name: net, for: {project: host}}]
  refused: ["[shared-vpc-range]"]

- name: "valid: a Shared VPC with no services name or a bare size, an unknown project, and a project's number"
  desired:
    named: {for: {<<: *shared, ipAllocationPolicy: {clusterSecondaryRangeName: pods}}}
    sized: {for: {<<: *shared, ipAllocationPolicy: {clusterSecondaryRangeName: pods, servicesIpv4CidrBlock: /22}}}
    unknown: {for: {network: projects/host/global/networks/vpc}}
    number: {for: {<<: *shared, project: "123456"}}
  unchanged: [named, unknown, number]

- name: names that GKE won't take
  desired:
    long: {name: a2345678901234567890123456789012345678901, for: {}}
    dotted: {name: fine, metadata: {annotations: {crossplane.io/external-name: prod.eu}}, for: {}}
    pool: {kind: NodePool, name: p23456789012345678901234567890123456789012, for: {}}
  refused: [41 characters, '"prod.eu" must have', 42 characters, crossplane.io/external-name, "[name]"]

- name: a name that Crossplane would make too long
  desired: {c: &generated {metadata: {generateName: a234567890123456789012345678-}, for: {}}}
  refused: [12 more characters, 41 characters, "[name]"]

- name: "valid: the same where Crossplane may add only five characters"
  older: true
  desired: {c: *generated}
  unchanged: [c]

- name: "valid: exactly 40 characters, and a long object name with a short external one"
  desired:
    exact: {name: a234567890123456789012345678901234567890, for: {}}
    generated: {metadata: {generateName: a23456789012345678901234567-}, for: {}}
    external: {name: a2345678901234567890123456789012345678901.eu, metadata: {annotations: {crossplane.io/external-name: short}}, for: {}}
  unchanged: [exact, generated, external]

- name: a zonal cluster's own zone is taken out of its list
  desired:
    c: {for: {location: us-east1-b, nodeLocations: [us-east1-b, us-east1-c]}}
    only: {for: {location: us-east1-b}, init: {nodeLocations: [us-east1-b]}}
  want: &without {c: {nodeLocations: [us-east1-c]}, only: {/spec.initProvider.nodeLocations: null}}
  finally: *without
  announces: ["[own-zone]"]

- name: "valid: the own zone in the legacy list and in a NodePool's"
  desired:
    legacy: {api: container.gcp.crossplane.io/v1beta2, for: {location: us-east1-b, locations: [us-east1-b, us-east1-c]}}
    pool: {kind: NodePool, for: {location: us-east1-b, cluster: c, nodeLocations: [us-east1-b]}}
  unchanged: [legacy, pool]

- name: zones that don't exist
  desired:
    zonal: {for: {location: europe-west1-a}}
    listed: {for: {location: us-east1, nodeLocations: [us-east1-a, us-east1-b]}}
    pool: {kind: NodePool, for: {nodeLocations: [us-west1-z]}}
  warns: [europe-west1-a, us-east1-a, us-west1-z, "[unknown-zone]"]

- name: "valid: an AI zone, and a zone of an unknown region"
  desired: {ai: {for: {location: us-central1, nodeLocations: [us-central1-ai1a]}}, new: {for: {location: mars-north1-a}}}
  unchanged: [ai, new]

- name: a NodePool outside its cluster's region
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, nodeLocations: [us-west1-a]}}}
  fleet: [&east {name: c, for: {location: us-east1, nodeLocations: [us-east1-b]}}]
  refused: [us-west1-a, "[pool-region]"]

- name: a NodePool that looks for its cluster in another location
  desired: {c: *east, p: {kind: NodePool, for: {cluster: c, location: us-east1-b}}}
  warns: ["[pool-location]"]

- name: "valid: another zone of the region, and any location beside a reference or a full ID"
  desired:
    c: *east
    zone: {kind: NodePool, for: {clusterRef: {name: c}, nodeLocations: [us-east1-d]}}
    ref: {kind: NodePool, for: {clusterRef: {name: c}, location: us-west1, nodeLocations: [us-east1-b]}}
    id: {kind: NodePool, for: {cluster: projects/p/locations/us-east1/clusters/c, location: us-west1, nodeLocations: [us-east1-b]}}
  unchanged: [zone, ref, id]

- name: GKE is to add a range to a Subnetwork that lists its own
  desired:
    s: &listing {kind: Subnetwork, name: s, for: &listed {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [&work {rangeName: work, ipCidrRange: 10.64.0.0/18}]}}
    c: {for: &on-s {location: us-east1-b, subnetworkRef: {name: s}, ipAllocationPolicy: {}}}
  warns: ["[gke-adds-range]"]

- name: a NodePool has it do so
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, networkConfig: {createPodRange: true}}}}
  fleet: [*listing, {name: c, for: &named {<<: *on-s, ipAllocationPolicy: {clusterSecondaryRangeName: work}}}]
  warns: ["[gke-adds-range]"]

- name: "valid: named ranges, and GKE's range on a Subnetwork with no list"
  desired:
    s: *listing
    named: {for: *named}
    plain: {kind: Subnetwork, name: plain, for: &plain {region: us-east1, network: vpc, ipCidrRange: 10.0.4.0/22}}
    c: {for: {<<: *on-s, subnetworkRef: {name: plain}}}
  observed: {plain: {kind: Subnetwork, name: plain, state: Running, for: *plain, at: {secondaryIpRange: [&gkes {rangeName: gke-c-pods-0123abcd, ipCidrRange: 10.4.0.0/14}]}}}
  unchanged: [plain]

- name: a list that lacks GKE's range
  desired: {s: *listing}
  observed: {s: {<<: *listing, state: Running, at: {secondaryIpRange: [*work, *gkes]}}}
  warns: [gke-c-pods-0123abcd, "[unlisted-gke-range]"]

- name: a range is added and another removed
  desired: {s: {kind: Subnetwork, for: {<<: *listed, secondaryIpRange: [&other {rangeName: other, ipCidrRange: 10.65.0.0/18}]}}}
  observed: {s: &running {<<: *listing, state: Running, at: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [*work]}}}
  finally: {s: {secondaryIpRange: [*other, *work]}}
  warns: ['adds "other" and removes "work"', "[add-and-remove]"]

- name: "valid: a range is added, or removed"
  desired:
    s: {kind: Subnetwork, for: {<<: *listed, secondaryIpRange: [*work, *other]}}
    t: {kind: Subnetwork, for: {<<: *listed, network: other}}
  observed:
    s: *running
    t: {kind: Subnetwork, state: Running, for: {<<: *listed, network: other, secondaryIpRange: [*work, *other]}, at: {secondaryIpRange: [*work, *other]}}
  finally: {s: {secondaryIpRange: [*work, *other]}, t: {secondaryIpRange: [*work]}}
  warns: ['will delete the secondary range "other"']

- name: a subnet in the space of a network that is known to be auto-mode
  desired: {s: {kind: Subnetwork, for: &high {region: us-east1, networkRef: {name: auto}, ipCidrRange: 10.129.0.0/23}}}
  fleet: [*auto]
  refused: [10.129.0.0/23, 10.128.0.0/9, "[auto-mode-space]"]

- name: "valid: the subnet that has the auto-mode network's name is an import"
  desired: {s: {kind: Subnetwork, name: auto, for: *high}}
  fleet: [*auto]
  state: {s: Proposed}

- name: "valid: so is the default network's, with no Network in sight"
  desired: {s: {kind: Subnetwork, name: default, for: {region: europe-west1, network: default, ipCidrRange: 10.132.0.0/20}}}
  state: {s: Proposed}

- name: it is a warning where the mode is only assumed
  desired: {s: {kind: Subnetwork, for: *high}}
  fleet: [{kind: Network, name: auto}]
  state: {s: Proposed}
  warns: [10.128.0.0/9]

- name: "valid: such a subnet in custom mode, or as an import"
  desired:
    custom: {kind: Subnetwork, for: {<<: *high, networkRef: {name: custom}}}
    import: {kind: Subnetwork, spec: {managementPolicies: [Observe]}, for: *high}
  fleet: [*custom, *auto]
  state: {custom: Proposed, import: Bound}

- name: a proxy-only subnet with no role, with flow logs, and too small
  desired: {s: {kind: Subnetwork, for: {<<: &proxy {region: us-east1, network: vpc, purpose: REGIONAL_MANAGED_PROXY}, logConfig: {flowSampling: 1}, ipCidrRange: 10.1.0.0/27}}}
  refused: [role isn't set, logConfig is set, 10.1.0.0/27, "[proxy-subnet]"]

- name: a proxy-only subnet that would be drawn too small
  input: {pools: {nodes: {cidrs: [10.0.0.0/16], size: 27}}}
  desired: {s: {kind: Subnetwork, for: {<<: *proxy, role: ACTIVE}}}
  refused: [would be a /27, "[proxy-subnet]"]

- name: a second active proxy-only subnet
  desired: {s: {kind: Subnetwork, for: &active {<<: *proxy, role: ACTIVE, ipCidrRange: 10.1.0.0/26}}}
  fleet: [&first {kind: Subnetwork, name: first, state: Running, for: {<<: *active, ipCidrRange: 10.2.0.0/23}}]
  refused: ['"first"', "[second-proxy-subnet]"]

- name: "valid: a backup, another region or network, and a global proxy's"
  desired:
    backup: {kind: Subnetwork, for: {<<: *active, role: BACKUP}}
    region: {kind: Subnetwork, for: {<<: *active, region: us-west1, ipCidrRange: 10.1.1.0/26}}
    network: {kind: Subnetwork, for: {<<: *active, network: other}}
    global: {kind: Subnetwork, for: {<<: *active, purpose: GLOBAL_MANAGED_PROXY, ipCidrRange: 10.1.2.0/26}}
  fleet: [*first]
  state: {backup: Proposed, region: Proposed, network: Proposed, global: Proposed}

- name: "valid: an endpoint subnet that is the nodes' too, and a named pod range beside a services CIDR"
  desired:
    c: {for: {network: vpc, subnetwork: sub, privateClusterConfig: {privateEndpointSubnetwork: sub}, ipAllocationPolicy: {clusterSecondaryRangeName: pods, servicesIpv4CidrBlock: 10.8.0.0/22}}}
  state: {c: Proposed}
