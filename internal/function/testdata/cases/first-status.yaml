# Only the first status tells what exists, and GCP's value then wins.

- name: an import is found after a create that failed in the wrong project
  desired: {c: &regional {name: shop, for: {project: p, location: us-central1}}}
  observed:
    c:
      name: shop
      metadata: &failed
        finalizers: [finalizer.managedresource.crossplane.io]
        annotations: {crossplane.io/external-create-pending: &once "2026-01-01T00:01:00Z", crossplane.io/external-create-succeeded: *once, crossplane.io/external-create-failed: *once}
      chosen: [nodeLocations]
      spec: &guard {managementPolicies: &guarded [Observe, Create, Delete, LateInitialize]}
      for: {project: p, location: us-central1, nodeLocations: &four [us-central1-a, us-central1-b, us-central1-c, us-central1-f]}
      at: {id: &id shop, nodeLocations: &three [us-central1-b, us-central1-c, us-central1-f]}
  want: {c: {nodeLocations: *three}}
  policies: {c: ["*"]}

- name: so is a Subnetwork, which keeps its pod range and those that its list lacks
  input: &pods {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {s: {kind: Subnetwork, name: shop, for: {region: us-east1, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods}]}}}
  observed:
    s:
      kind: Subnetwork
      name: shop
      metadata: *failed
      chosen: ["secondaryIpRange[pods].ipCidrRange"]
      spec: *guard
      for: {region: us-east1, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}
      at: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: &real [{rangeName: pods, ipCidrRange: 10.8.0.0/16}, {rangeName: batch, ipCidrRange: 10.9.0.0/16}]}
  want: {s: {secondaryIpRange: *real}}
  warns: ['"batch"']

- name: a cluster without a guard follows the status too, as its provider has refused the range
  desired: {c: {master: auto}}
  observed: {c: {metadata: *failed, master: 172.16.0.0/28, chosen: [master], at: {id: *id, privateClusterConfig: {masterIpv4CidrBlock: 10.9.0.0/28}}}}
  want: {c: {$master: 10.9.0.0/28}}
  policies: {c: null}

- name: later the status may show drift that the provider is undoing, which is not followed
  desired: {c: *regional}
  observed:
    c: {name: shop, metadata: &touched {finalizers: [finalizer.managedresource.crossplane.io]}, chosen: [nodeLocations],
      for: {project: p, location: us-central1, nodeLocations: *four}, at: {id: *id, nodeLocations: *three}}
  want: {c: {nodeLocations: *four}}

- name: GKE reports no master range, and an endpoint inside the drawn one
  desired: {c: {name: shop, master: auto}}
  observed:
    c: &drawn {name: shop, state: Running, spec: *guard, master: 172.16.0.0/28, chosen: [master],
      at: {id: *id, privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: "", privateEndpoint: 172.16.0.2}}}
  want: {c: {$master: 172.16.0.0/28}}

- name: or one outside it, so the cluster has none
  desired: {c: {name: shop, master: auto}}
  observed: {c: {<<: *drawn, spec: null, at: {id: *id, privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: "", privateEndpoint: 10.0.0.2}}}}
  want: {c: {privateClusterConfig: {enablePrivateNodes: true}}}
  annotations: {c: {gke.fn.crossplane.io/allocated: null}}

# A block that the function made.

- name: a block that the function made calls for the guard, even in one zone
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}, master: {publicClusters: true}}}
  desired:
    both: &zonal {name: shop, for: {location: us-east1-b, network: vpc}}
    own: {name: own, master: auto, for: {location: us-east1-b, network: vpc, ipAllocationPolicy: {}}}
    initial: {name: initial, for: {location: us-east1-b, network: vpc, ipAllocationPolicy: {}}, init: {privateClusterConfig: {enablePrivateNodes: true}}}
    moved: &moved {name: moved, master: auto, for: &topLevel {location: us-east1-b, network: vpc, networkingMode: VPC_NATIVE, clusterIpv4Cidr: 10.224.0.0/14}}
  policies: {both: *guarded, own: null, initial: *guarded, moved: *guarded}

- name: a dual-stack import loses the block that was made for its pod range, and then its guard
  input: *pods
  desired: {c: *zonal}
  observed:
    c: &withPods
      name: shop
      metadata: *touched
      chosen: [ipAllocationPolicy.clusterIpv4CidrBlock]
      spec: *guard
      for: &made {location: us-east1-b, network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}
      at: {id: *id, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.224.0.0/14, stackType: IPV4_IPV6}}
  want: {c: {ipAllocationPolicy: null}}
  policies: {c: *guarded}
  ranges: {c: {pods: 10.224.0.0/14}}
  announces: [took out spec.forProvider.ipAllocationPolicy]
  finally: {c: &free {ipAllocationPolicy: null, /spec.managementPolicies: null, "/metadata.annotations[gke.fn.crossplane.io/allocated]": null}}

- name: also if an earlier step repeats that block
  input: *pods
  desired: {c: {name: shop, for: *made}}
  observed: {c: *withPods}
  repeats: true
  want: {c: {ipAllocationPolicy: null}}
  finally: {c: *free}

- name: also if it has the very range that was drawn, and more pod ranges
  input: *pods
  desired: {c: *zonal}
  observed: {c: {<<: *withPods, at: {id: *id, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18, additionalPodRangesConfig: {podRangeNames: [more]}}}}}
  want: {c: {ipAllocationPolicy: null}}

- name: also in the version whose blocks are lists
  input: *pods
  desired: {c: {<<: *zonal, api: &lists container.gcp.upbound.io/v1beta1}}
  observed:
    c: {<<: *withPods, api: *lists, for: {location: us-east1-b, network: vpc, ipAllocationPolicy: [{clusterIpv4CidrBlock: 10.64.0.0/18}]},
      at: {id: *id, ipAllocationPolicy: [{clusterIpv4CidrBlock: 10.64.0.0/18, additionalIpRangesConfig: [{subnetwork: second}]}]}}
  want: {c: {ipAllocationPolicy: null}}

- name: also if only the zones differ
  input: *pods
  desired: {c: {name: shop, for: {location: us-central1}}}
  observed:
    c: {<<: *withPods, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock, nodeLocations], for: {location: us-central1, nodeLocations: *four, ipAllocationPolicy: &same {clusterIpv4CidrBlock: 10.64.0.0/18}},
      at: {id: *id, nodeLocations: *three, ipAllocationPolicy: *same}}
  want: {c: {ipAllocationPolicy: null, nodeLocations: *three}}

- name: also if the block was made for the author's own pin
  desired: {c: {name: shop, for: *topLevel}}
  observed:
    c: {name: shop, metadata: *touched, spec: *guard, for: {location: us-east1-b, network: vpc, networkingMode: VPC_NATIVE, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.224.0.0/14}},
      at: &dualStack {id: *id, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.224.0.0/14, stackType: IPV4_IPV6}}}
  want: {c: {ipAllocationPolicy: null}}
  finally: {c: *free}

- name: a running cluster gets no block for a pin that comes later
  desired: {c: {for: *topLevel}}
  observed: {c: {state: Running, for: {location: us-east1-b, network: vpc, networkingMode: VPC_NATIVE}, at: *dualStack}}
  want: {c: {ipAllocationPolicy: null}}

- name: the author's own block stays, with GCP's range in it
  input: *pods
  desired: {c: {name: shop, for: {location: us-east1-b, network: vpc, ipAllocationPolicy: {stackType: IPV4}}}}
  observed: {c: {<<: *withPods, for: {location: us-east1-b, network: vpc, ipAllocationPolicy: {stackType: IPV4, clusterIpv4CidrBlock: 10.64.0.0/18}}}}
  want: {c: {ipAllocationPolicy: {stackType: IPV4, clusterIpv4CidrBlock: 10.224.0.0/14}}}
  policies: {c: ["*"]}

- name: a cluster that was made with the drawn range keeps its block
  input: *pods
  desired: {c: *zonal}
  observed:
    c: {<<: *withPods, state: Running, at: {id: *id, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18, clusterSecondaryRangeName: gke-shop-pods-0a1b2c3d,
      servicesIpv4CidrBlock: 34.118.224.0/20, stackType: IPV4, podCidrOverprovisionConfig: {disabled: false}}}}
  want: {c: {ipAllocationPolicy: *same}}
  policies: {c: ["*"]}

- name: a private import loses the block that was made for a public cluster's master range
  input: &public {pools: {master: {publicClusters: true}}}
  desired: {c: *zonal}
  observed:
    c: &private
      name: shop
      metadata: *touched
      chosen: [master]
      spec: *guard
      for: {location: us-east1-b, network: vpc, privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.0/28}}
      at: {id: *id, privateClusterConfig: &closed {enablePrivateNodes: true, enablePrivateEndpoint: true, masterIpv4CidrBlock: 172.16.0.0/28}}
  want: {c: {privateClusterConfig: null}}
  policies: {c: *guarded}

- name: the provider's own whole copy of that block ends the guard, and isn't taken on
  input: *public
  desired: {c: *zonal}
  observed:
    c:
      <<: *private
      for: {location: us-east1-b, network: vpc, privateClusterConfig: *closed}
      metadata:
        <<: *touched
        managedFields:
        - &composed {manager: apiextensions.crossplane.io/composed/1a2b, fieldsV1: {"f:spec": {"f:managementPolicies": {}, "f:forProvider": {"f:location": {}, "f:network": {}}}}}
        - {manager: provider, fieldsV1: &block {"f:spec": {"f:forProvider": {"f:privateClusterConfig": {".": {}, "f:masterIpv4CidrBlock": {}}}}}}
  want: {c: {privateClusterConfig: null}}
  policies: {c: ["*"]}

- name: another field manager keeps the block there, so the guard stays
  input: *public
  desired: {c: *zonal}
  observed: {c: {<<: *private, metadata: {<<: *touched, managedFields: [*composed, {manager: velero, fieldsV1: *block}]}}}
  policies: {c: *guarded}
  warns: [spec.forProvider.privateClusterConfig would change the resource that exists, remove it by hand]

- name: the author removes a block, and the range that stays is never all of it
  desired: {c: {}}
  observed:
    c: {state: Running, for: &whole {privateClusterConfig: *closed, masterAuthorizedNetworksConfig: {},
      ipAllocationPolicy: &wide {clusterIpv4CidrBlock: 10.64.0.0/18, stackType: IPV4_IPV6, additionalPodRangesConfig: {podRangeNames: [more]}}}, at: *whole}
  want: {c: {privateClusterConfig: *closed, ipAllocationPolicy: *wide}}

- name: if GCP has settings that the spec lacked, the removed block stays out
  desired: {c: {for: {location: us-east1-b}}}
  observed: {c: {state: Running, for: {location: us-east1-b, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.224.0.0/14}}, at: *dualStack}}
  want: {c: {ipAllocationPolicy: null}}
  ranges: {c: {pods: 10.224.0.0/14}}

- name: a create that fails for a setting is mended by removing the block
  desired: {c: {}}
  observed: {c: {state: Running, synced: "create failed: async create failed: the subnet isn't dual stack", chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], for: {ipAllocationPolicy: *wide}}}
  want: {c: {ipAllocationPolicy: *same}}

- name: a NodePool's block stays whole too
  desired: {p: {kind: NodePool}}
  observed:
    p: {kind: NodePool, state: Running, chosen: [networkConfig.enablePrivateNodes],
      for: &networks {networkConfig: {enablePrivateNodes: true, additionalPodNetworkConfigs: [{subnetwork: second, secondaryPodRange: more}]}}, at: *networks}
  want: {p: *networks}

- name: a step that repeats a moved pin's block doesn't make it the author's
  desired: {c: {name: shop, for: {<<: *topLevel, ipAllocationPolicy: &pin {clusterIpv4CidrBlock: 10.224.0.0/14}}}}
  observed: {c: {name: shop, metadata: *touched, spec: *guard, for: {location: us-east1-b, network: vpc, networkingMode: VPC_NATIVE, ipAllocationPolicy: *pin}, at: *dualStack}}
  repeats: true
  want: {c: {ipAllocationPolicy: null}}

- name: an empty block of the author's is left out while it loses its range, or it would turn into null
  input: {<<: *pods, reserved: [10.64.0.0/10]}
  desired: {c: {for: {ipAllocationPolicy: {}}}}
  observed: {c: {state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], for: {ipAllocationPolicy: *same}}}
  want: {c: {ipAllocationPolicy: null}}
  refused: [has no free]
  finally: {c: {ipAllocationPolicy: {}}}

- name: the move to the namespaced kind copies no authorized networks
  namespace: team
  desired:
    c: {api: container.gcp.m.upbound.io/v1beta1, metadata: &external {annotations: {crossplane.io/external-name: shop}},
      for: &endpoint {project: p, location: us-central1, privateClusterConfig: {enablePrivateNodes: true, enablePrivateEndpoint: true}}}
  input: {fleet: {kinds: [{apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster}]}}
  fleet:
  - {metadata: *external, chosen: [master, masterAuthorizedNetworksConfig], for: {<<: *endpoint, privateClusterConfig: *closed, masterAuthorizedNetworksConfig: {}},
    at: {id: projects/p/locations/us-central1/clusters/shop, privateClusterConfig: *closed, masterAuthorizedNetworksConfig: {gcpPublicCidrsAccessEnabled: false}}}
  want: {c: {masterAuthorizedNetworksConfig: null}}
  warns: [the same name in GCP]

- name: a kept compute class is never all of its block, which would reset GCP's autoscaling
  desired: {c: {spec: {managementPolicies: [Observe]}}}
  observed:
    c: {spec: {managementPolicies: [Observe]}, at: {id: *id, clusterAutoscaling: {defaultComputeClassEnabled: true, autoscalingProfile: OPTIMIZE_UTILIZATION}}}
  want: {c: {clusterAutoscaling: null}}

# An unnamed resource.

- name: an unnamed resource that would outlive its object is guarded
  input: *pods
  desired:
    orphan: &orphan {kind: Subnetwork, spec: {deletionPolicy: Orphan}, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods}]}}
    kept: {spec: {managementPolicies: [Observe, Create, Update]}, for: {location: us-central1}}
    plain: &unnamed {for: {location: us-central1}}
  policies: {orphan: [Observe, Create, LateInitialize], kept: [Observe, Create], plain: null}

- name: so is one whose composite has resourceRefs already
  refs: true
  desired: {c: *unnamed}
  policies: {c: *guarded}
  finally: {c: {/spec.managementPolicies: *guarded}}

- name: that is decided once, so the composite's own first write brings no guard
  refs: true
  desired: {c: {<<: *unnamed, master: auto}}
  observed: {c: {state: Proposed, master: 172.16.0.0/28, chosen: [master, nodeLocations], for: {location: us-central1, nodeLocations: *four}}}
  policies: {c: null}

- name: and the guard remembers it, even while nothing is chosen
  desired: {c: {}, other: {}}
  observed: {other: {state: Running}}
  finally: {c: {/spec.managementPolicies: *guarded}, other: {/spec.managementPolicies: null}}

- name: one that was first written with an empty list of policies is judged when that pause ends
  input: *pods
  desired: {s: *orphan}
  observed:
    s: {<<: *orphan, spec: {deletionPolicy: Orphan, managementPolicies: []}, chosen: ["secondaryIpRange[pods].ipCidrRange"],
      for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
  policies: {s: [Observe, Create, LateInitialize]}

# Only a provider can touch a resource.

- name: a template carries a provider's marks, and its pin is taken
  desired:
    old: {}
    c: {master: 172.16.0.0/28, metadata: {<<: *failed, finalizers: [finalizer.managedresource.crossplane.io, example.org/audit]}}
  observed: {old: {state: Running}}
  fleet: [{master: 172.16.0.0/28}]
  want: {c: {/metadata.finalizers: [example.org/audit]}}
  annotations: {c: {crossplane.io/external-create-succeeded: null, crossplane.io/external-create-pending: null, crossplane.io/external-create-failed: null}}
  state: {c: Blocked}
  refused: [overlaps]
  finally: {c: {"/metadata.annotations[crossplane.io/paused]": "true"}}

- name: nor do they reach a proposal that is being deleted, which that write may create again
  desired: {c: {master: auto, metadata: *failed}}
  observed: {c: {state: Proposed, master: 172.16.0.0/28, chosen: [master], metadata: {deletionTimestamp: *once}}}
  want: {c: {/metadata.finalizers: null}}
  annotations: {c: {crossplane.io/external-create-succeeded: null, crossplane.io/paused: "true"}}

- name: nor one that is paused again for another network
  desired: {c: {master: auto, metadata: *failed, for: {network: vpc}}}
  observed: {c: {master: 172.16.0.0/28, chosen: [master], for: {network: typo}}}
  want: {c: {/metadata.finalizers: null}}
  annotations: {c: {crossplane.io/external-create-succeeded: null, crossplane.io/paused: "true"}}

# An import's true ranges.

- name: an imported cluster and its Subnetwork both state the range that GKE made
  input: &noChecks {checks: {mode: Ignore}}
  desired:
    c: &stated {metadata: *external, for: {location: us-east1, network: vpc, subnetwork: main, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.204.0.0/14}}}
    s: {kind: Subnetwork, name: main, for: &main {region: us-east1, network: vpc, ipCidrRange: 10.200.0.0/22, secondaryIpRange: [{rangeName: gke-shop-pods-5160c68a, ipCidrRange: 10.204.0.0/14}]}}
  finally: {c: &bound {"/metadata.annotations[crossplane.io/paused]": null}, s: *bound}

- name: but not one that GKE made for another cluster
  input: *noChecks
  desired: {c: {<<: *stated, metadata: {annotations: {crossplane.io/external-name: till}}}}
  fleet: [{kind: Subnetwork, name: main, for: *main, at: *main}]
  refused: [10.204.0.0/14]

- name: nor one whose name only looks like GKE's
  input: *noChecks
  desired: {c: *stated}
  fleet: [{kind: Subnetwork, name: main, for: &alike {<<: *main, secondaryIpRange: [{rangeName: gke-shop-pods-range, ipCidrRange: 10.204.0.0/14}]}, at: *alike}]
  refused: [10.204.0.0/14]

- name: an imported NodePool and its Subnetwork both state the range that it created
  input: *noChecks
  desired:
    c: &host {name: shop, master: auto, for: {location: us-east1, network: vpc, subnetwork: main}}
    p: &creator {kind: NodePool, metadata: *external, for: {clusterRef: {name: shop}, networkConfig: {createPodRange: true, podRange: batch, podIpv4CidrBlock: 10.208.0.0/16}}}
    s: {kind: Subnetwork, name: main, for: {<<: *main, secondaryIpRange: [{rangeName: batch, ipCidrRange: 10.208.0.0/16}]}}
  finally: {p: *bound, s: *bound}

- name: but not under another name
  input: *noChecks
  desired: {c: *host, p: *creator}
  fleet: [{kind: Subnetwork, name: main, for: &other {<<: *main, secondaryIpRange: [{rangeName: other, ipCidrRange: 10.208.0.0/16}]}, at: *other}]
  refused: [10.208.0.0/16]

- name: a bad max-nodes on a NodePool of another composite's cluster
  input: *pods
  desired:
    p: {kind: NodePool, metadata: {annotations: {gke.fn.crossplane.io/max-nodes: <no value>}}, for: {location: us-east1, cluster: prod, nodeCount: 1, networkConfig: {createPodRange: true, podRange: extra}}}
  refused: [max-nodes]
