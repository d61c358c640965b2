# The secondary ranges of a Subnetwork that exists.

- name: a named Subnetwork with every range pinned is guarded, unless it has no list
  desired:
    s: &short {kind: Subnetwork, name: main, for: &listed {project: p, region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [&pods {rangeName: pods, ipCidrRange: 10.4.0.0/16}]}}
    adopted: {kind: Subnetwork, name: adopted, spec: {managementPolicies: [Observe, Update]}, for: {<<: *listed, network: third}}
    bare: {kind: Subnetwork, name: bare, for: {region: us-east1, network: other, ipCidrRange: 10.0.0.0/22}}
  policies: {s: &guarded [Observe, Create, Delete, LateInitialize], adopted: [Observe], bare: null}

- name: at its first status it keeps the ranges that its list lacks
  desired: {s: *short}
  observed:
    s: &found
      kind: Subnetwork
      name: main
      metadata: &touched {finalizers: [finalizer.managedresource.crossplane.io]}
      spec: {managementPolicies: *guarded}
      for: *listed
      at: &status {id: projects/p/regions/us-east1/subnetworks/main, ipCidrRange: 10.0.0.0/22, secondaryIpRange: &both [*pods, &batch {rangeName: batch, ipCidrRange: 10.5.0.0/16}]}
  want: &kept {s: {secondaryIpRange: *both}}
  policies: {s: ["*"]}
  warns: &stays ['"batch" is not in the Composition, but stays']
  finally: *kept

- name: so it does on the way from Observe to full control
  desired: {s: *short}
  observed: {s: &watched {<<: *found, spec: {managementPolicies: [Observe]}}}
  want: *kept
  warns: *stays
  finally: *kept

- name: even without a guard
  input: {imports: Ignore}
  desired: {s: *short}
  observed: {s: *watched}
  want: *kept
  warns: *stays

- name: full control waits for a status that Observe hasn't brought yet
  desired: {s: {<<: *short, spec: {managementPolicies: ["*"]}}}
  observed: {s: {<<: *watched, at: null}}
  policies: {s: *guarded}

- name: an Observe that was set by hand isn't lifted
  desired: {s: *short}
  observed:
    s: {<<: *watched, at: null, metadata: {managedFields: [&composed {manager: apiextensions.crossplane.io/composed/1a2b, fieldsV1: {"f:spec": {"f:forProvider": {"f:region": {}}}}}]}}
  policies: {s: null}

- name: while it is only observed, nothing is added to its list
  desired: {s: {<<: *short, spec: {managementPolicies: [Observe]}}}
  observed: {s: *watched}
  unchanged: [s]

- name: an order to send an empty list deletes nothing on an import either
  desired: {s: {kind: Subnetwork, name: main, for: &emptied {region: us-east1, ipCidrRange: 10.0.0.0/22, sendSecondaryIpRangeIfEmpty: true}}}
  observed: {s: {<<: *found, for: *emptied}}
  want: *kept
  warns: *stays

- name: a pinned range leaves the list while another composite's cluster names it
  desired: {s: *short}
  observed: &running {s: {<<: *found, spec: null, for: {<<: *listed, secondaryIpRange: *both}}}
  fleet: [{name: shop, for: &onMain {project: p, location: us-east1-b, network: vpc, subnetwork: main, ipAllocationPolicy: {clusterSecondaryRangeName: batch}}}]
  want: *kept
  warns: ['"batch" is not in the Composition, but stays while it is named by Cluster "shop"']
  annotations: {s: {gke.fn.crossplane.io/allocated: null}}

- name: it stays in the write that grows the primary range too
  input: {reservation: Immediate}
  desired: {s: {<<: *short, for: {<<: *listed, ipCidrRange: 10.0.0.0/20}}}
  observed: *running
  fleet: [{name: shop, for: *onMain}]
  want: {s: {ipCidrRange: 10.0.0.0/20, secondaryIpRange: *both}}
  warns: ['"batch" is not in the Composition, but stays while it is named by Cluster "shop"']

- name: it stays if only that cluster's status names it
  desired: {s: *short}
  observed: *running
  fleet: [{name: shop, for: {<<: *onMain, ipAllocationPolicy: null}, at: {ipAllocationPolicy: {additionalPodRangesConfig: {podRangeNames: [batch]}}}}]
  want: *kept
  warns: ['named by Cluster "shop"']

- name: or a NodePool
  desired: {s: *short}
  observed: *running
  fleet:
  - {name: shop, for: {<<: *onMain, ipAllocationPolicy: null}}
  - {kind: NodePool, name: jobs, for: {clusterRef: {name: shop}, networkConfig: {podRange: batch}}}
  want: *kept
  warns: ['named by NodePool "jobs"']

- name: a range of that name in another subnet, region or network keeps nothing, and the deletion is announced
  desired: {s: *short}
  observed: *running
  fleet: [{for: {<<: *onMain, subnetwork: other}}, {for: {<<: *onMain, location: us-west1}}, {for: {<<: *onMain, network: other}}]
  want: {s: {secondaryIpRange: [*pods]}}
  warns: ['the provider will delete the secondary range "batch" ("10.5.0.0/16")']

- name: so is that of a range that someone else has added since
  desired: {s: *short}
  observed: {s: {<<: *found, spec: null}}
  want: {s: {secondaryIpRange: [*pods]}}
  warns: ['will delete the secondary range "batch"']
  reads: []

- name: a list that only late initialisation wrote isn't taken on
  desired: {s: &listless {kind: Subnetwork, name: main, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}}
  observed: {s: &copied {<<: *found, spec: null, metadata: {managedFields: [*composed]}, for: {<<: *listed, secondaryIpRange: *both}}}
  want: {s: {secondaryIpRange: null}}

- name: and the author's first list keeps what it lacks of that one
  desired: {s: *short}
  observed: {s: *copied}
  want: *kept
  warns: *stays

- name: so it does if a stale cache leaves only the fleet's copy of the object
  desired: {s: *short}
  fleet: [&hidden {<<: *copied, of: s}]
  want: *kept
  warns: *stays

- name: nor is the list of such an object taken on
  desired: {s: *listless}
  fleet: [*hidden]
  want: {s: {secondaryIpRange: null}}

- name: the author's own list is repeated from the fleet's copy
  desired: {s: *listless}
  fleet:
    - &authored {<<: *hidden, metadata: {managedFields: [{<<: *composed, fieldsV1: &ownsList {"f:spec": {"f:forProvider": {"f:secondaryIpRange": {}}}}}]}}
  want: *kept

- name: and a pin that leaves that list is removed
  desired: {s: *short}
  fleet: [*authored]
  want: {s: {secondaryIpRange: [*pods]}}
  warns: ['will delete the secondary range "batch"']

- name: a stale cache doesn't bring back a range that was removed earlier
  desired: {s: *short}
  fleet: [{<<: *authored, for: *listed}]
  want: {s: {secondaryIpRange: [*pods]}}
  warns: ['will delete the secondary range "batch"']

- name: a list that the provider alone owns is its copy, though Crossplane is yet to write the restored object
  desired: {s: *short}
  observed: {s: {<<: *copied, metadata: {uid: restored, managedFields: [{manager: provider, fieldsV1: *ownsList}]}}}
  want: *kept
  warns: *stays

- name: late initialisation has listed one cluster's range, and GKE has added another
  desired: {s: *listless}
  observed:
    s: &one {<<: *found, spec: null, for: {<<: *listed, secondaryIpRange: [&first {rangeName: gke-one-pods-0a1b2c3d, ipCidrRange: 10.64.0.0/16}]},
      at: {<<: *status, secondaryIpRange: [*first, {rangeName: gke-two-pods-4e5f6a7b, ipCidrRange: 10.65.0.0/16}]}}
  want: {s: {secondaryIpRange: null}}
  warns: [gke-two-pods-4e5f6a7b, LateInitialize, "[unlisted-gke-range]"]

- name: or has removed that one with its cluster
  desired: {s: *listless}
  observed: {s: {<<: *one, at: {<<: *status, secondaryIpRange: null}}}
  warns: [gke-one-pods-0a1b2c3d, will add back]

- name: a new cluster is warned of such a list
  desired: {s: *listless, c: {for: {location: us-east1-b, subnetworkRef: {name: main}}}}
  observed: {s: {<<: *one, at: {<<: *status, secondaryIpRange: [*first]}}}
  warns: [LateInitialize, "[gke-adds-range]"]

- name: a list that the author has removed isn't repeated if it would delete a range
  desired: {s: *listless}
  observed: {s: *watched}
  want: {s: {secondaryIpRange: null}}
  finally: {s: {secondaryIpRange: null}}

- name: with a drawn range it is, and takes on the others at the first status
  desired: {s: *listless}
  observed: {s: {<<: *found, chosen: ["secondaryIpRange[pods].ipCidrRange"]}}
  want: *kept

- name: a kept range keeps its InternalRange, or the provider would delete it and add it again
  desired: {s: *short}
  observed:
    s: {<<: *found, at: {<<: *status, secondaryIpRange: &reserved [*pods, {rangeName: batch, ipCidrRange: 10.5.0.0/16, reservedInternalRange: projects/p/locations/global/internalRanges/batch}]}}
  want: {s: {secondaryIpRange: *reserved}}
  warns: *stays

- name: the end of a pause by an empty list of policies may be the first update too
  desired: {s: *short}
  observed: {s: {<<: *found, spec: {managementPolicies: []}}}
  want: *kept
  warns: *stays

- name: a range stays that a cluster names in a further subnet, or a NodePool in a further network
  desired: {s: *short}
  observed: *running
  fleet:
  - {name: shop, for: {<<: *onMain, subnetwork: first, ipAllocationPolicy: {additionalIpRangesConfig: [{subnetwork: projects/p/regions/us-east1/subnetworks/main, podIpv4RangeNames: [batch]}]}}}
  - {name: far, for: {<<: *onMain, network: other, subnetwork: far, ipAllocationPolicy: null}}
  - {kind: NodePool, name: jobs, for: {clusterRef: {name: far}, networkConfig: {additionalPodNetworkConfigs: [{subnetwork: main, secondaryPodRange: batch}]}}}
  want: *kept
  warns: ['Cluster "shop"', 'NodePool "jobs"']

- name: the legacy status lists no ranges, so the author's first list keeps those of the provider's copy
  desired: {s: &old {api: compute.gcp.crossplane.io/v1beta1, kind: Subnetwork, name: main, for: &oldSpec {network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRanges: [*pods]}}}
  observed: {s: {<<: *old, state: Running, metadata: {managedFields: [*composed]}, for: {<<: *oldSpec, secondaryIpRanges: *both}, at: {selfLink: x}}}
  want: &keptOld {s: {secondaryIpRanges: *both}}
  warns: *stays
  finally: *keptOld

- name: a range of the provider's copy that GCP no longer has isn't kept
  desired: {s: *short}
  observed: {s: {<<: *copied, at: {<<: *status, secondaryIpRange: null}}}
  want: {s: {secondaryIpRange: [*pods]}}
