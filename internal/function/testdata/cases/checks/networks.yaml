# A cluster's Subnetwork is in the cluster's network.

- name: a Subnetwork of another network
  desired:
    s: &subnet {kind: Subnetwork, name: s, for: &in-vpc {project: p, region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}
    c: &staging {for: {<<: &on-s {project: p, location: us-east1-b, subnetworkRef: {name: s}}, network: staging}}
  refused: ['its network is "staging"', 'is in "vpc"', "[subnet-network]"]

- name: by a reference in initProvider, to other composites' resources
  desired: {c: {for: *on-s, init: {networkRef: {name: staging}}}}
  fleet: [*subnet, {kind: Network, name: staging, for: {project: p}}]
  refused: ["[subnet-network]"]

- name: a network of the same name in another project
  desired: {s: *subnet, c: {for: {<<: *on-s, network: projects/host/global/networks/vpc, ipAllocationPolicy: &named {clusterSecondaryRangeName: pods}}}}
  refused: ['of the project "host"', "[subnet-network]"]

- name: the legacy kinds too
  desired:
    s: {api: compute.gcp.crossplane.io/v1beta1, kind: Subnetwork, name: s, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}
    c: {api: container.gcp.crossplane.io/v1beta2, for: {location: us-east1-b, network: staging, subnetworkRef: {name: s}}}
  refused: ["[subnet-network]"]

- name: a cluster that may be an import only gets a warning
  desired: {c: {<<: *staging, metadata: &external {annotations: {crossplane.io/external-name: old}}}}
  fleet: [*subnet]
  warns: [unless this is an import, "[subnet-network]"]

- name: "valid: one network as a path, a URL and a reference with an external name, and a cluster that names none"
  desired:
    path: {for: {<<: *on-s, network: projects/p/global/networks/vpc}}
    url: {for: {<<: *on-s, network: "https://www.googleapis.com/compute/v1/projects/p/global/networks/vpc"}}
    ref: {for: {<<: *on-s, networkRef: {name: main}}}
    none: {for: *on-s}
    s: *subnet
  fleet: [{kind: Network, name: main, metadata: {annotations: {crossplane.io/external-name: vpc}}, for: {project: p}}]
  unchanged: [path, url, ref, none]

- name: "valid: a running cluster"
  desired: {s: *subnet, c: *staging}
  observed: {s: {<<: *subnet, state: Running, at: *in-vpc}, c: {<<: *staging, state: Running, at: {id: c}}}
  unchanged: [c]

- name: "valid: a Subnetwork that names no network, one that may be an import, a namesake, and a host's network by its bare name"
  desired:
    later: {for: {<<: *on-s, network: staging, subnetworkRef: {name: later}}}
    imported: {for: {<<: *on-s, network: staging, subnetworkRef: {name: imported}}}
    namesake: {for: {project: other, location: us-east1-b, network: staging, subnetwork: s}}
    guest: {for: {<<: *on-s, project: team, network: vpc}}
  fleet:
  - *subnet
  - {kind: Subnetwork, name: later, for: {project: p, region: us-east1}}
  - {kind: Subnetwork, name: imported, metadata: *external, for: {project: p, region: us-east1, network: vpc}}
  unchanged: [later, imported, namesake, guest]

- name: "valid: a reference to a Network that isn't there yet, and a selector that may pick the right one"
  desired:
    ref: {for: {<<: *on-s, networkRef: {name: later}}}
    selector: {for: {<<: *on-s, networkSelector: {matchLabels: &any {use: gke}}}}
  fleet: [*subnet, {kind: Network, name: staging, metadata: {labels: *any}, for: {project: p}}, {kind: Network, name: vpc, metadata: {labels: *any}, for: {project: p}}]
  unchanged: [ref, selector]
