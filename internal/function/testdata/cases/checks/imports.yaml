# Resources that exist in GCP, or may, with more than their specs say.

- name: what an import may have is only warned of
  desired:
    subnet: {metadata: &external {annotations: {crossplane.io/external-name: a}}, for: {networkRef: {name: custom}}}
    shared: {metadata: {annotations: {crossplane.io/external-name: b}}, for: {project: team, network: projects/host/global/networks/vpc, subnetwork: sub}}
    dual: {metadata: {annotations: {crossplane.io/external-name: c}}, for: {nodeVersion: "1.34", ipAllocationPolicy: {stackType: IPV4_IPV6}}}
    full: {metadata: {annotations: {crossplane.io/external-name: d}}, for: {location: us-east1, initialNodeCount: 3, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/21}}}
    proxy: {kind: Subnetwork, metadata: *external, for: {purpose: REGIONAL_MANAGED_PROXY, ipCidrRange: 10.1.0.0/24}}
    pool: {kind: NodePool, metadata: *external, for: {project: p, location: us-east1, cluster: c, initialNodeCount: 1, nodeCount: 3}}
  fleet: [{kind: Network, name: custom, for: {autoCreateSubnetworks: false}}]
  warns: [unless this is an import, "[no-subnet]", "[shared-vpc-range]", "[dual-stack]", "[node-version]", "[first-nodes-fit]", "[proxy-subnet]", "[both-counts]"]

- name: what no resource can have is refused under any name
  desired: {c: {metadata: *external, for: {ipAllocationPolicy: {clusterSecondaryRangeName: all, servicesSecondaryRangeName: all}}}}
  refused: ["[one-range-for-both]"]

- name: the guard lets a fix add a field under an external name
  desired: {c: &lacking {metadata: *external, for: {removeDefaultNodePool: true, privateClusterConfig: &private {enablePrivateEndpoint: true}}}}
  want: {c: {initialNodeCount: 1, masterAuthorizedNetworksConfig: {}}}
  policies: {c: [Observe, Create, Delete, LateInitialize]}

- name: without the guard nothing is added
  input: {imports: Ignore}
  desired: {c: *lacking, legacy: {<<: *lacking, api: container.gcp.crossplane.io/v1beta2, metadata: {annotations: {crossplane.io/external-name: b}}}}
  unchanged: [c, legacy]
  warns: ["[default-pool-size]"]

- name: a cluster that takes over another's isn't faulted for what its spec leaves out
  desired: {c: {master: auto, metadata: *external, for: {project: p, location: us-east1-b, privateClusterConfig: *private, ipAllocationPolicy: {stackType: IPV4_IPV6}}}}
  fleet: [{name: a, state: Running, at: {id: projects/p/locations/us-east1-b/clusters/a, datapathProvider: ADVANCED_DATAPATH, masterAuthorizedNetworksConfig: {}}}]
  want: {c: {masterAuthorizedNetworksConfig: null}}
  warns: [same name in GCP]
  lacks: ["[dual-stack]", "[authorized-networks]"]

- name: network policy stays where only initProvider has the dataplane
  desired: {c: {metadata: *external, for: {networkPolicy: {enabled: true}}, init: {datapathProvider: ADVANCED_DATAPATH}}}
  unchanged: [c]

- name: "valid: what GKE has accepted"
  desired:
    small: &small {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/22}}}
    routes: &routes {master: 172.17.0.0/28, for: {networkingMode: ROUTES}}
    public: &public {name: c, for: &authorized {privateClusterConfig: *private, masterAuthorizedNetworksConfig: {cidrBlocks: [{cidrBlock: 8.8.8.0/24}]}}}
    manual: &manual {kind: NodePool, for: {clusterRef: {name: c}, management: &off {autoUpgrade: false}}}
  observed:
    small: {<<: *small, state: Running, at: {id: a, defaultMaxPodsPerNode: 32}}
    routes: {<<: *routes, state: Running, at: {id: b}}
    public: {<<: *public, state: Running, at: *authorized}
    manual: {<<: *manual, state: Running, at: {management: *off}}
  unchanged: [small, routes, public, manual]

- name: a running cluster's node version is the author's
  desired: {c: {for: {removeDefaultNodePool: true, nodeVersion: "1.34"}}}
  observed: {c: {state: Running, for: {removeDefaultNodePool: true, nodeVersion: "1.33"}, at: {id: c}}}
  unchanged: [c]

- name: an edit to the own zone alone isn't swallowed
  desired: {c: {for: {location: us-east1-b, nodeLocations: [us-east1-b]}}}
  observed: {c: {state: Running, for: {location: us-east1-b, nodeLocations: [us-east1-c]}, at: {id: c}}}
  unchanged: [c]
  warns: ["[own-zone]"]

- name: an edit that adds what the status has no block for
  desired: {c: {for: {confidentialNodes: {enabled: true}}}, p: {kind: NodePool, for: {nodeConfig: {guestAccelerator: [{type: nvidia-l4, count: 1}]}}}}
  observed: {c: {state: Running, at: {id: c}}, p: {kind: NodePool, state: Running, at: {id: p}}}
  warns: [confidentialNodes, guestAccelerator, "[replacement]"]

- name: "valid: the author removes a range of their own whose name starts like GKE's"
  desired: {s: {kind: Subnetwork, for: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [&pods {rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}}
  observed: {s: {kind: Subnetwork, state: Running, for: &ranges {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [*pods, {rangeName: gke-services, ipCidrRange: 10.8.0.0/22}]}, at: *ranges}}
  want: {s: {secondaryIpRange: [*pods]}}
  warns: ['will delete the secondary range "gke-services"']
