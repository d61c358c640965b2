# Imports, takeovers, restores and values that arrive late.

- name: a named cluster may be an import, so it gets no update before it has a status
  desired:
    named: {name: shop, for: {location: us-central1}}
    external: {metadata: {annotations: {crossplane.io/external-name: till}}, for: {location: us-central1}}
    orphan: {name: orphan, spec: {deletionPolicy: Orphan}, for: {location: us-central1}}
    starred: {name: starred, spec: {deletionPolicy: Orphan, managementPolicies: ["*"]}, for: {location: us-central1}}
    listed: {name: listed, spec: {deletionPolicy: Orphan, managementPolicies: [Observe, Create, Update, Delete]}, for: {location: us-central1}}
  want: {named: {nodeLocations: &four [us-central1-a, us-central1-b, us-central1-c, us-central1-f]}}
  policies:
    named: &guarded [Observe, Create, Delete, LateInitialize]
    external: *guarded
    orphan: &orphaned [Observe, Create, LateInitialize]
    starred: *orphaned
    listed: [Observe, Create, Delete]

- name: so does a named Subnetwork that draws a range
  input: &pools {pools: {nodes: {cidrs: [10.0.0.0/16], size: 22}, pods: {cidrs: [10.64.0.0/10], size: 18}}}
  desired: {s: &subnet {kind: Subnetwork, name: shop, for: {region: us-east1, network: vpc, secondaryIpRange: [{rangeName: pods}]}}}
  policies: {s: *guarded}

- name: no guard without the author's name, a choice that can be updated, or policies
  desired:
    generated: {for: {location: us-central1}}
    zonal: {name: zonal, master: auto, for: {location: us-central1-a}}
    own-zones: {name: own, for: {location: us-central1, nodeLocations: [us-central1-b]}}
    legacy: {api: container.gcp.crossplane.io/v1beta2, name: legacy, for: {location: us-central1}}
  policies: {generated: null, zonal: null, own-zones: null, legacy: null}

- name: nor with imports set to Ignore, which also gives back what was guarded
  input: {imports: Ignore}
  desired: {new: {name: new, for: {location: us-central1}}, c: &shop {name: shop, for: {location: us-central1}}}
  observed: {c: &waiting {name: shop, chosen: [nodeLocations], spec: {managementPolicies: *guarded}, for: {location: us-central1, nodeLocations: *four}}}
  policies: {new: null, c: ["*"]}

- name: nor under Immediate, as nothing would give the policies back
  input: {reservation: Immediate}
  desired: {c: *shop}
  policies: {c: null}

- name: the guard stays while a provider works, and follows a deletion policy set by hand
  desired: {c: *shop}
  observed: {c: {<<: *waiting, state: Running, spec: {managementPolicies: *guarded, deletionPolicy: Orphan}}}
  want: {c: {/metadata.resourceVersion: "7"}}
  policies: {c: *orphaned}

- name: the status shows an import, so its zones are followed and the policies given back
  desired: {c: *shop}
  observed:
    c: &imported
      <<: *waiting
      metadata: &touched {finalizers: [finalizer.managedresource.crossplane.io]}
      at: {id: projects/p/locations/us-central1/clusters/shop, nodeLocations: &three [us-central1-b, us-central1-c, us-central1-f]}
  want: {c: {nodeLocations: *three}}
  policies: {c: ["*"]}

- name: even if an earlier step repeats the zones that were chosen
  desired: {c: {name: shop, for: {location: us-central1, nodeLocations: *four}}}
  observed: {c: *imported}
  repeats: true
  want: {c: {nodeLocations: *three}}

- name: later the author may add a zone
  desired: {c: {name: shop, for: {location: us-central1, nodeLocations: *four}}}
  observed: {c: {<<: *imported, spec: null}}
  want: {c: {nodeLocations: *four}}

- name: after a restore, the zones are owned before one is removed, and the guard stays until then
  desired: {c: *shop}
  observed: {c: {<<: *imported, metadata: {<<: *touched, uid: restored}}}
  want: {c: {nodeLocations: *four}}
  policies: {c: *guarded}
  warns: [follows the status once]

- name: policies that someone set by hand are not the guard's to give back
  desired: {c: *shop}
  observed:
    c: {<<: *imported, metadata: {managedFields: [&composed {manager: apiextensions.crossplane.io/composed/1a2b, fieldsV1: {"f:spec": {"f:forProvider": {"f:nodeLocations": {}}}}}]}}
  policies: {c: null}

- name: a named cluster gets its guard even if a provider has tried to create it, as that may have failed
  desired: {c: *shop}
  observed: {c: {name: shop, state: Running, chosen: [nodeLocations], for: {location: us-central1, nodeLocations: *four}}}
  policies: {c: *guarded}

- name: a provider without management policies
  desired: {c: *shop}
  observed:
    c: {<<: *waiting, synced: "`spec.managementPolicies` is set to non-default value but the feature is not enabled"}
  says: ["set imports: Ignore"]
  warns: ["set imports: Ignore"]

- name: an imported Subnetwork keeps all of its secondary ranges
  input: *pools
  desired: {s: *subnet}
  observed:
    s:
      kind: Subnetwork
      name: shop
      metadata: *touched
      chosen: [ipCidrRange, "secondaryIpRange[pods].ipCidrRange"]
      spec: {managementPolicies: *guarded}
      for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}
      at: &real
        id: projects/p/regions/us-east1/subnetworks/shop
        ipCidrRange: 10.7.0.0/24
        secondaryIpRange: &secondaries [{rangeName: pods, ipCidrRange: 10.8.0.0/16}, {rangeName: batch, ipCidrRange: 10.9.0.0/16}]
  want: {s: {ipCidrRange: 10.7.0.0/24, secondaryIpRange: *secondaries}}
  policies: {s: ["*"]}
  warns: ['"batch" is not in the Composition, but stays']

- name: after a restore, a drawn list of secondary ranges that an import lacks is emptied, as leaving it out would keep it
  input: *pools
  desired: {s: *subnet}
  observed:
    s:
      kind: Subnetwork
      name: shop
      metadata: {<<: *touched, uid: restored}
      chosen: [ipCidrRange, "secondaryIpRange[pods].ipCidrRange"]
      spec: {managementPolicies: *guarded}
      for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}
      at: {id: projects/p/regions/us-east1/subnetworks/shop, ipCidrRange: 10.7.0.0/24}
  want: {s: {ipCidrRange: 10.7.0.0/24, secondaryIpRange: []}}
  warns: [imported without it]

- name: a Subnetwork that another object has keeps its secondary ranges too
  input: *pools
  desired: {s: *subnet}
  fleet: [{kind: Subnetwork, for: {region: us-east1}, at: *real}]
  want: {s: {ipCidrRange: 10.7.0.0/24, secondaryIpRange: *secondaries}}
  warns: [the same name in GCP, '"batch"']

- name: a named resource is found whatever its labels, and gets no version while it lacks a composition name
  input: {fleet: {matchLabels: {team: a}}}
  desired:
    public: *shop
    private: {name: till, master: auto}
    observed: {name: old, spec: {managementPolicies: [Observe]}}
  fleet:
  - {name: shop, state: Running, for: {location: us-central1}, at: {nodeLocations: *three}}
  - {name: till, state: Running, master: 172.16.9.0/28}
  - {name: old, spec: {managementPolicies: [Observe]}}
  want:
    public: {nodeLocations: null, /metadata.resourceVersion: null}
    private: {$master: 172.16.9.0/28, /metadata.resourceVersion: null}
    observed: {/metadata.resourceVersion: null}
  reads: []

- name: a namespaced one is looked up in its composite's namespace
  namespace: team
  desired: {c: {api: &namespaced container.gcp.m.upbound.io/v1beta1, name: shop, for: {location: us-central1}}}
  fleet: [{api: *namespaced, name: shop, metadata: {namespace: team}, state: Running, for: {location: us-central1, nodeLocations: *three}}]
  want: {c: {nodeLocations: *three}}
  reads: []

- name: one that another composite controls is refused with its name
  desired: {c: {name: shop, master: auto}, other: {master: auto}}
  fleet: [{name: shop, state: Running, master: 172.16.0.0/28, metadata: {ownerReferences: [{controller: true, name: theirs, uid: their-uid}]}}]
  refused: ['Cluster "shop" exists, and the composite "theirs" controls it']
  lacks: [proposed, paused]
  reason: InvalidResource

- name: a cluster moves to the namespaced kind
  input: {fleet: {kinds: [{apiVersion: container.gcp.upbound.io/v1beta2, kind: Cluster}]}}
  namespace: team
  desired:
    c: &moving
      api: container.gcp.m.upbound.io/v1beta1
      metadata: &external {annotations: {crossplane.io/external-name: shop}}
      master: 172.16.0.64/28
      for: &place {project: p, location: us-central1, network: vpc}
  fleet:
  - &running {metadata: *external, spec: {deletionPolicy: Orphan}, master: 172.16.0.64/28, for: *place, at: {id: projects/p/locations/us-central1/clusters/shop, nodeLocations: *three}}
  want: {c: {$master: 172.16.0.64/28, nodeLocations: null}}
  state: {c: Bound}
  warns: [the same name in GCP]

- name: one that is being deleted, and that GCP keeps, is taken over too
  desired: {c: {metadata: *external, master: auto, for: *place}}
  fleet: [{<<: *running, metadata: {<<: *external, deletionTimestamp: &deleted "2026-01-01T00:00:00Z"}}]
  state: {c: Bound}
  warns: [the same name in GCP]

- name: of two objects for one resource that has no status, the younger waits
  desired: {c: &namesake {metadata: *external, master: auto, for: *place}}
  fleet: [{metadata: *external, master: 172.16.0.0/28, state: Proposed, age: 9, for: *place}]
  state: {c: Blocked}
  reason: Waiting
  says: [has the same name in GCP]

- name: and the older binds
  desired: {c: *namesake}
  observed: {c: {<<: *namesake, master: 172.16.0.0/28, chosen: [master], state: Proposed, age: 9}}
  fleet: [{metadata: *external, state: Blocked, for: *place}]
  state: {c: Bound}

- name: the same name in another project or location is another resource
  desired: {c: *namesake}
  fleet: [{metadata: *external, for: {project: q, location: us-central1}}, {metadata: *external, for: {project: p, location: us-east1}}]
  state: {c: Proposed}

- name: a network arrives before a provider has touched the cluster
  desired: {c: &late {master: auto, for: {network: vpc}}}
  observed: {c: &early {master: 172.16.0.0/28, chosen: [master]}}
  fleet: [&rival {master: 172.16.0.0/28, for: {network: vpc}}]
  want: {c: {network: vpc, $master: 172.16.0.16/28}}
  state: {c: Proposed}

- name: a pin that is taken in the late network
  desired: {c: {master: 172.16.0.0/28, for: {network: vpc}}}
  observed: {c: {master: 172.16.0.0/28, for: {network: typo}}}
  fleet: [*rival]
  state: {c: Blocked}
  refused: ['overlaps the master range 172.16.0.0/28 of Cluster "other-0"']

- name: the composite's Network is corrected after the cluster bound, and before a provider touched it
  desired: &corrected
    net: &prod {kind: Network, metadata: {annotations: {crossplane.io/external-name: prod}}, spec: {managementPolicies: [Observe]}}
    c: {master: auto, for: &selects {networkSelector: {matchControllerRef: true}}}
  observed:
    net: {<<: *prod, metadata: {annotations: {crossplane.io/external-name: prdo}}}
    c: {<<: *early, for: *selects}
  fleet: &inProd [{master: 172.16.0.0/28, for: {network: prod}}]
  want: {c: {$master: 172.16.0.16/28}}
  annotations: {c: {crossplane.io/paused: "true", gke.fn.crossplane.io/held-in: prod}}

- name: the Network's correction has landed, and the cluster's write has not
  desired: *corrected
  observed:
    net: *prod
    c: {<<: *early, for: *selects, metadata: {annotations: &inTypo {gke.fn.crossplane.io/held-in: prdo}}}
  fleet: *inProd
  want: {c: {$master: 172.16.0.16/28}}
  state: {c: Proposed}

- name: and a provider has started on it since
  desired: *corrected
  observed:
    net: *prod
    c: {<<: *early, state: Running, for: *selects, metadata: {annotations: *inTypo}}
  want: {c: {$master: 172.16.0.0/28}}
  warns: [its ranges are unchecked]

- name: the project arrives after the bind
  desired: {c: {master: auto, for: {project: team, network: vpc}}}
  observed: {c: {<<: *early, state: Running, for: {network: vpc}}}
  want: {c: {project: team, $master: 172.16.0.0/28}}
  annotations: {c: {gke.fn.crossplane.io/held-in: vpc}}
  reads: []

- name: a pin is checked in the project that arrives
  desired: {c: {master: 172.16.0.0/28, for: {project: team, network: vpc}}}
  observed: {c: {master: 172.16.0.0/28, state: Running, for: {network: vpc}}}
  fleet: [{master: 172.16.0.0/28, for: {project: team, network: vpc}}]
  want: {c: {project: null}}
  warns: [the old network stays]

- name: a network arrives after a provider has touched the cluster, and is announced
  desired: {c: {<<: *late, for: {network: vpc, description: new}}}
  observed: {c: &started {<<: *early, state: Running}}
  want: {c: {network: null, description: new, $master: 172.16.0.0/28, /metadata.resourceVersion: "7"}}
  annotations:
    c:
      crossplane.io/paused: null
      gke.fn.crossplane.io/pending: &pending '{"forProvider":{"network":"vpc","privateClusterConfig":{"masterIpv4CidrBlock":"172.16.0.0/28"}}}'
  reason: Proposed
  finally: {c: {network: vpc, $master: 172.16.0.0/28}}

- name: it passes once the fleet shows it, and the ranges are then held in both networks
  desired: {c: *late}
  observed: {c: &announced {<<: *started, age: 9, metadata: {annotations: {gke.fn.crossplane.io/pending: *pending}}}}
  want: {c: {network: vpc}}
  annotations: {c: {gke.fn.crossplane.io/pending: null, gke.fn.crossplane.io/held-in: "default,vpc"}}
  reason: Allocated

- name: but not on a read that lacks it
  desired: {c: *late}
  observed: {c: *announced}
  unseen: true
  want: {c: {network: null}}
  annotations: {c: {gke.fn.crossplane.io/pending: *pending}}

- name: it is kept out of a network where its range is taken
  desired: {c: *late}
  observed: {c: *announced}
  fleet: [*rival]
  want: {c: {network: null, $master: 172.16.0.0/28}}
  annotations: {c: {gke.fn.crossplane.io/pending: null, crossplane.io/paused: null}}
  warns: ['Cluster "other-0", so the old network stays']
  reason: Allocated
  finally: {c: {network: null}}

- name: or may be, as a drawn range gets no benefit of the doubt
  desired: {c: *late}
  observed: {c: *announced}
  fleet: [{<<: *rival, spec: {providerConfigRef: {name: another}}}]
  want: {c: {network: null}}
  warns: [the old network stays]

- name: it loses to an older proposal
  desired: {c: *late}
  observed: {c: *announced}
  fleet: [{<<: *rival, state: Proposed, age: 20}]
  warns: [the old network stays]

- name: and waits for a younger one
  desired: {c: *late}
  observed: {c: *announced}
  fleet: [{<<: *rival, state: Proposed, chosen: [master]}]
  annotations: {c: {gke.fn.crossplane.io/pending: *pending}}
  reason: Waiting

- name: an edit that is taken back is no longer announced
  desired: {c: {master: auto}}
  observed: {c: *announced}
  annotations: {c: {gke.fn.crossplane.io/pending: null}}
  reads: []

- name: others keep off a pending edit, and off the network that a cluster has left
  desired: {a: *late, b: {master: auto, for: {network: old}}}
  fleet:
  - *announced
  - {master: 172.16.0.0/28, state: Running, for: {network: new}, metadata: {annotations: &left {gke.fn.crossplane.io/held-in: "new,old"}}}
  want: {a: {$master: 172.16.0.16/28}, b: {$master: 172.16.0.16/28}}

- name: until that has a status
  desired: {b: {master: auto, for: {network: old}}}
  fleet: [{master: 172.16.0.0/28, state: Running, metadata: {annotations: *left}, at: {network: projects/p/global/networks/new}}]
  want: {b: {$master: 172.16.0.0/28}}

- name: a pending annotation that can't be read holds nothing, and changes nothing
  desired: {c: {master: auto}, new: *late}
  observed: {c: {<<: *started, metadata: {annotations: {gke.fn.crossplane.io/pending: '{"forProvider": "vpc'}}}}
  want: {c: {network: null, $master: 172.16.0.0/28}, new: {$master: 172.16.0.0/28}}
  warns: [gke.fn.crossplane.io/pending holds nothing]

- name: under Immediate nothing looks twice, so the old network stays
  input: {reservation: Immediate}
  desired: {c: *late}
  observed: {c: *early}
  want: {c: {network: null, /metadata.resourceVersion: null}}
  warns: ['Only if it doesn''t exist in GCP, delete Cluster "xr-c"']

- name: a restored proposal binds by overwriting what another manager owns
  desired: {c: {master: auto}}
  observed:
    c:
      <<: *early
      state: Proposed
      metadata:
        managedFields:
        - *composed
        - {manager: before-first-apply, fieldsV1: {"f:metadata": {"f:annotations": {"f:crossplane.io/paused": {}, "f:gke.fn.crossplane.io/state": {}}}}}
  annotations: {c: {crossplane.io/paused: "false", gke.fn.crossplane.io/state: ""}}
  reason: Allocated

- name: an earlier step repeats the range that the function chose, and the proposal has lost
  desired: {c: *rival}
  observed: {c: &proposal {<<: *rival, chosen: [master], state: Proposed}}
  repeats: true
  fleet: [*rival]
  want: {c: {$master: 172.16.0.16/28}}

- name: or repeats the annotations too, and the proposal binds
  desired: {c: *proposal}
  observed: {c: *proposal}
  annotations: {c: {crossplane.io/paused: null, gke.fn.crossplane.io/allocated: privateClusterConfig.masterIpv4CidrBlock}}
  state: {c: Bound}

- name: a cluster that the provider made is not paused when it is deleted
  desired: {c: *late}
  observed: {c: {<<: *proposal, metadata: {<<: *touched, deletionTimestamp: *deleted}}}
  want: {c: {$master: 172.16.0.0/28}}
  annotations: {c: {crossplane.io/paused: null}}

- name: an empty list of policies is a pause, and no import
  desired: {c: {<<: *late, spec: {managementPolicies: []}}}
  fleet: [*rival]
  want: {c: {$master: 172.16.0.16/28}}
  policies: {c: []}

- name: a secondary range can't grow
  desired: {s: {kind: Subnetwork, for: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/16}]}}}
  observed: {s: {kind: Subnetwork, for: &small {ipCidrRange: 10.0.0.0/22, secondaryIpRange: &kept [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}, at: *small}}
  want: {s: {secondaryIpRange: *kept}}
  warns: [10.64.0.0/16]

- name: late initialisation doesn't bring a dropped Autopilot value back
  desired:
    restored: &standardOnly {for: {location: us-east1, enableAutopilot: true, addonsConfig: {statefulHaConfig: {enabled: false}}}}
    c: *standardOnly
  observed:
    restored: &filledIn {state: Running, for: &autopilot {location: us-east1, enableAutopilot: true, addonsConfig: {statefulHaConfig: {enabled: true}}}, at: *autopilot}
    c: {<<: *filledIn, metadata: {managedFields: [*composed]}}
  want: {restored: {addonsConfig.statefulHaConfig.enabled: true}, c: {addonsConfig: null}}
  warns: ['Cluster "restored": Autopilot manages']

- name: nor the old flag for Binary Authorization
  desired: {c: {for: {location: us-east1, enableAutopilot: true, binaryAuthorization: {enabled: true}}}}
  observed: {c: {state: Running, for: {location: us-east1, enableAutopilot: true, binaryAuthorization: {enabled: false, evaluationMode: &enforce PROJECT_SINGLETON_POLICY_ENFORCE}}}}
  want: {c: {binaryAuthorization: {evaluationMode: *enforce}}}

- name: a restored import that Crossplane doesn't observe keeps its guard
  desired: {c: *shop}
  fleet: [{<<: *imported, metadata: {<<: *touched, uid: restored, annotations: {crossplane.io/composition-resource-name: c}}}]
  want: {c: {nodeLocations: *four}}
  policies: {c: *guarded}
  warns: [follows the status once]

- name: a restored proposal owns its choices before it takes a resource over
  desired: {c: *namesake}
  observed: {c: &restored {<<: *namesake, master: 172.16.0.0/28, chosen: [master], state: Proposed, metadata: {<<: *external, uid: restored}}}
  fleet: [*running]
  state: {c: Proposed}
  reason: Waiting
  says: [waiting to give up what was chosen]
  warns: [until no other field manager owns spec.forProvider.privateClusterConfig.masterIpv4CidrBlock]

- name: also if it has no range left to reserve, and it keeps them on record
  desired: {c: {metadata: *external, for: *place}}
  observed: {c: {<<: *restored, chosen: [master, nodeLocations], for: {<<: *place, nodeLocations: *four}}}
  fleet: [*running]
  want: {c: {$master: 172.16.0.0/28}}
  annotations: {c: {gke.fn.crossplane.io/allocated: "nodeLocations,privateClusterConfig.masterIpv4CidrBlock"}}
  state: {c: Proposed}
  warns: [masterIpv4CidrBlock or spec.forProvider.nodeLocations]

- name: the author's own zones don't replace the chosen ones, which stay on record
  desired: {c: {<<: *namesake, master: /28, for: {<<: *place, nodeLocations: *three}}}
  observed: {c: &restoredZones {<<: *restored, chosen: [master, nodeLocations], for: {<<: *place, nodeLocations: *four}}}
  fleet: [*running]
  annotations: {c: {gke.fn.crossplane.io/allocated: "nodeLocations,privateClusterConfig.masterIpv4CidrBlock"}}
  state: {c: Proposed}
  warns: [until no other field manager owns spec.forProvider.nodeLocations.]

- name: a restored proposal needn't give up what GCP has too
  desired: {c: *namesake}
  observed: {c: *restoredZones}
  fleet: [{<<: *running, master: 172.16.0.0/28, at: {id: projects/p/locations/us-central1/clusters/shop, nodeLocations: *four}}]
  state: {c: Bound}
  warns: [it has the same name in GCP as]

- name: a block that a check added is a choice to give up too
  desired: {c: {metadata: *external, master: /28, for: &closed {<<: *place, privateClusterConfig: {enablePrivateNodes: true, enablePrivateEndpoint: true}}}}
  observed: {c: {<<: *restored, chosen: [master, masterAuthorizedNetworksConfig], for: {<<: *closed, masterAuthorizedNetworksConfig: {}}}}
  fleet: [*running]
  state: {c: Proposed}
  warns: [until no other field manager owns spec.forProvider.masterAuthorizedNetworksConfig.]

- name: a restored proposal needn't own a choice that the takeover overwrites
  desired: {c: {<<: *namesake, master: /28}}
  observed: {c: *restored}
  fleet: [*running]
  want: {c: {$master: 172.16.0.64/28}}
  state: {c: Bound}
  warns: [it has the same name in GCP as]

- name: a takeover empties a restored list in initProvider too
  input: *pools
  desired: {s: &initial {kind: Subnetwork, name: shop, for: {region: us-east1, network: vpc}, init: {secondaryIpRange: [{rangeName: pods}]}}}
  observed:
    s: {<<: *initial, state: Proposed, metadata: {uid: restored}, chosen: [ipCidrRange, "secondaryIpRange[pods].ipCidrRange"],
      for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}, init: {secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
  fleet:
  - {kind: Subnetwork, metadata: *external, state: Running, for: {region: us-east1, network: vpc, ipCidrRange: 10.7.0.0/24},
    at: {id: projects/p/regions/us-east1/subnetworks/shop, ipCidrRange: 10.7.0.0/24}}
  want: {s: {ipCidrRange: 10.7.0.0/24, /spec.initProvider.secondaryIpRange: []}}
  state: {s: Bound}
  warns: [it has the same name in GCP as]

- name: a Subnetwork that is taken over by name keeps its secondary ranges
  input: *pools
  desired: {s: *subnet}
  fleet: [{kind: Subnetwork, name: shop, state: Running, for: {region: us-east1, network: vpc, ipCidrRange: 10.7.0.0/24, secondaryIpRange: *secondaries}, at: *real}]
  want: {s: {secondaryIpRange: *secondaries}}
  warns: ['"batch" is not in the Composition, but stays']

- name: an import's secondary range doesn't grow to the author's pin
  input: *pools
  desired: {s: {kind: Subnetwork, name: shop, for: {region: us-east1, secondaryIpRange: &wide [{rangeName: pods, ipCidrRange: 10.8.0.0/15}]}}}
  observed:
    s: {kind: Subnetwork, name: shop, metadata: *touched, chosen: [ipCidrRange], spec: {managementPolicies: *guarded},
      for: {region: us-east1, ipCidrRange: 10.0.0.0/22, secondaryIpRange: *wide}, at: *real}
  want: {s: {secondaryIpRange: *secondaries}}
  warns: ['it was imported with "10.8.0.0/16"']

- name: a project that changes which subnetwork is meant
  input: {fleet: {kinds: [{apiVersion: compute.gcp.upbound.io/v1beta2, kind: Subnetwork}]}}
  desired: {c: {master: auto, for: {location: us-east1-b, project: q, subnetwork: sub}}}
  observed: {c: {<<: *started, for: {location: us-east1-b, subnetwork: sub}}}
  fleet:
  - {kind: Subnetwork, name: sub, for: {region: us-east1, network: a, ipCidrRange: 10.0.0.0/24}}
  - {kind: Subnetwork, metadata: {annotations: {crossplane.io/external-name: sub}}, for: {project: q, region: us-east1, network: b, ipCidrRange: 10.0.0.0/24}}
  - {master: 172.16.0.0/28, for: {project: q, network: b}}
  want: {c: {project: null}}
  warns: [the old network stays]

- name: a pause that an earlier composite's manager owns is overwritten too
  desired: {c: {master: auto}}
  observed:
    c:
      <<: *early
      state: Proposed
      metadata:
        managedFields:
        - {manager: apiextensions.crossplane.io/composed/0ld, fieldsV1: {"f:metadata": {"f:annotations": {"f:crossplane.io/paused": {}, "f:gke.fn.crossplane.io/state": {}}}}}
        - *composed
  annotations: {c: {crossplane.io/paused: "false", gke.fn.crossplane.io/state: ""}}

- name: a move passes where the pod range is spelled twice
  desired: {c: {for: {<<: &twice {clusterIpv4Cidr: 10.8.0.0/14, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.8.0.0/14}}, network: vpc}}}
  input: {podRange: Ignore}
  observed: {c: {state: Running, for: {<<: *twice, network: typo}}}
  finally: {c: {network: vpc}}

- name: a restored resource still names its composite's earlier life
  desired: {c: {name: shop, master: auto}}
  fleet: [{name: shop, state: Running, master: 172.16.0.0/28, metadata: {ownerReferences: [{controller: true, name: xr, uid: earlier}]}}]
  refused: [remove the ownerReferences]

- name: a network arrives while Crossplane has lost sight of the cluster
  desired: {c: {<<: *late, name: shop}}
  fleet: [{<<: *early, name: shop, of: c}, *rival]
  want: {c: {network: vpc, $master: 172.16.0.16/28, /metadata.resourceVersion: "7"}}
  state: {c: Proposed}

- name: a Network that Crossplane has lost sight of is still the composite's
  desired: {net: *prod, c: {master: 172.16.0.0/28, for: *selects}}
  fleet: [{<<: *prod, name: xr-net, of: net}, {master: 172.16.0.0/28, for: {network: prod}}]
  want: {net: {/metadata.name: xr-net}}
  refused: [overlaps]
  fatal: false

- name: a deleted object that the cache remembers is not there to be taken over
  desired: {c: {name: shop, master: auto, for: *place}}
  observed: {c: {name: shop, state: Blocked, for: *place, metadata: {uid: second, resourceVersion: "12"}}}
  unseen: true
  fleet: [{<<: *running, name: shop, metadata: {uid: first}, state: Running}]
  want: {c: {$master: 172.16.0.0/28}}
  state: {c: Proposed}
