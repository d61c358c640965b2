# A live Subnetwork gains a secondary range, or its primary one grows.

- name: a second pod range is announced, and then added
  input: &pool {pools: {pods: {cidrs: [10.64.0.0/10], rangeNames: ["pods-*"]}}}
  desired: &second {s: {kind: Subnetwork, for: {<<: &place {project: p, region: us-east1, network: vpc}, secondaryIpRange: [{rangeName: pods-2}, {rangeName: pods}]}}}
  observed: &live
    s: &subnet
      kind: Subnetwork
      state: Running
      chosen: ["secondaryIpRange[pods].ipCidrRange"]
      for: &spec {<<: *place, ipCidrRange: 10.0.0.0/22, secondaryIpRange: &one [&pods {rangeName: pods, ipCidrRange: 10.64.0.0/18}]}
      at: &status {id: projects/p/regions/us-east1/subnetworks/s, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: *one}
  fleet: &neighbour
  - {kind: Subnetwork, name: neighbour, state: Running, for: {<<: *place, ipCidrRange: 10.0.4.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.64.0/18}]}}
  want: {s: {secondaryIpRange: *one, /metadata.resourceVersion: "7"}}
  annotations:
    s:
      crossplane.io/paused: null
      gke.fn.crossplane.io/pending: &drawn >-
        {"allocated":"secondaryIpRange[pods-2].ipCidrRange","forProvider":{"network":"vpc","project":"p","region":"us-east1","secondaryIpRange":[{"ipCidrRange":"10.64.128.0/18","rangeName":"pods-2"}]}}
  reason: Proposed
  ranges: {s: {nodes: 10.0.0.0/22, pods: 10.64.0.0/18}}
  finally:
    s:
      secondaryIpRange: &two [&pods-2 {rangeName: pods-2, ipCidrRange: 10.64.128.0/18}, *pods]
      /metadata.annotations: {gke.fn.crossplane.io/allocated: "secondaryIpRange[pods-2].ipCidrRange,secondaryIpRange[pods].ipCidrRange"}

- name: it goes in once the announcement has shown
  input: *pool
  desired: *second
  observed: &announced {s: {<<: *subnet, age: 100, metadata: {annotations: {gke.fn.crossplane.io/pending: *drawn}}}}
  fleet: *neighbour
  want: {s: {secondaryIpRange: *two, /metadata.resourceVersion: "7"}}
  announces: [bound pods 10.64.128.0/18]
  reason: Allocated

- name: and not before
  input: *pool
  desired: *second
  observed: *announced
  unseen: true
  want: {s: {secondaryIpRange: *one}}
  annotations: {s: {gke.fn.crossplane.io/pending: *drawn}}

- name: a newcomer keeps off an announced range
  input: *pool
  desired: {c: {for: {project: p, network: vpc}}}
  fleet: [{<<: *subnet, metadata: {annotations: {gke.fn.crossplane.io/pending: *drawn}}}, {kind: Subnetwork, for: {<<: *place, ipCidrRange: 10.64.64.0/18}}]
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.192.0/18}}

- name: an announced range that was drawn makes way for a younger pin
  input: *pool
  desired: *second
  observed: *announced
  fleet: [&pinned {kind: Subnetwork, state: Proposed, for: {<<: *place, ipCidrRange: 10.64.128.0/18}}]
  finally: {s: {secondaryIpRange: [{rangeName: pods-2, ipCidrRange: 10.64.64.0/18}, *pods]}}

- name: so that pin waits, and isn't refused
  desired: {s: {kind: Subnetwork, for: {<<: *place, ipCidrRange: 10.64.128.0/18}}}
  observed: {s: *pinned}
  fleet: [{<<: *subnet, age: 100, metadata: {annotations: {gke.fn.crossplane.io/pending: *drawn}}}]
  reason: Waiting

- name: an announcement goes when the author takes the range back
  input: *pool
  desired: {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [{rangeName: pods}]}}}
  observed: *announced
  annotations: {s: {gke.fn.crossplane.io/pending: null}}
  reads: []

- name: Immediate adds it at once, with the version
  input: {<<: *pool, reservation: Immediate}
  desired: *second
  observed: *live
  fleet: *neighbour
  want: {s: {secondaryIpRange: *two, /metadata.resourceVersion: "7"}}

- name: without a status it still keeps off its own ranges
  input: *pool
  desired: *second
  observed: {s: {kind: Subnetwork, for: *spec}}
  fleet: *neighbour
  finally: {s: {secondaryIpRange: *two}}

- name: a pin that is taken is left out, and the rest of the edit goes on
  input: *pool
  desired: {s: {kind: Subnetwork, for: {<<: *place, privateIpGoogleAccess: true, secondaryIpRange: [{rangeName: pods-2}, {rangeName: pods}, {rangeName: taken, ipCidrRange: 10.64.64.0/18}]}}}
  observed: *live
  fleet: *neighbour
  want: {s: {secondaryIpRange: *one, privateIpGoogleAccess: true}}
  warns: ["secondaryIpRange[taken]", neighbour, left out]
  finally: {s: {secondaryIpRange: *two}}

- name: a range without room doesn't make an announced one give up to a younger rival
  input: {pools: {pods: {cidrs: [10.64.128.0/18], rangeNames: ["pods-*"]}}}
  desired: {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [{rangeName: pods}, {rangeName: pods-2}, {rangeName: pods-3}]}}}
  observed: *announced
  fleet: [{<<: *pinned, chosen: [ipCidrRange]}]
  annotations: {s: {gke.fn.crossplane.io/pending: *drawn}}
  reason: Waiting
  warns: ["secondaryIpRange[pods-3]"]

- name: nor does a range with room, or two rivals would swap their last blocks for ever
  input: &lastBlocks {pools: {pods: {cidrs: [10.64.128.0/18], rangeNames: ["pods-*"]}, services: {cidrs: [10.8.0.0/20], size: 20}}}
  desired: &podsAndServices {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [{rangeName: pods}, {rangeName: pods-2}, {rangeName: services}]}}}
  observed: *announced
  fleet: [{<<: *pinned, chosen: [ipCidrRange]}]
  annotations: {s: {gke.fn.crossplane.io/pending: *drawn}}
  reason: Waiting
  warns: [over 90% full]

- name: an announced range that does lose makes way for the one with room
  input: *lastBlocks
  desired: *podsAndServices
  observed: *announced
  fleet: [{<<: *pinned, state: Running}]
  warns: ["secondaryIpRange[pods-2]"]
  finally: {s: {secondaryIpRange: [*pods, {rangeName: services, ipCidrRange: 10.8.0.0/20}]}}

- name: a full pool leaves the Subnetwork as it is
  input: {pools: {pods: {cidrs: [10.64.0.0/17], rangeNames: ["pods-*"]}}}
  desired: *second
  observed: *live
  fleet: *neighbour
  want: {s: {secondaryIpRange: *one}}
  annotations: {s: {crossplane.io/paused: null, gke.fn.crossplane.io/pending: null}}
  state: {s: Bound}
  warns: [pools.pods (10.64.0.0/17) has no free /18, neighbour]

- name: mistakes in added ranges are named without a read
  desired:
    s:
      kind: Subnetwork
      for:
        <<: *place
        secondaryIpRange:
        - {rangeName: pods}
        - {rangeName: vague}
        - {rangeName: services}
        - {rangeName: own, ipCidrRange: 10.64.1.0/24}
        - {rangeName: bits, ipCidrRange: 10.9.0.1/24}
        - {rangeName: gkes, ipCidrRange: 10.4.0.0/24}
        - {rangeName: internal, ipCidrRange: /24, reservedInternalRange: r}
  observed: {s: {<<: *subnet, at: {<<: *status, secondaryIpRange: [*pods, {rangeName: gke-c-pods-1, ipCidrRange: 10.4.0.0/14}]}}}
  want: {s: {secondaryIpRange: *one}}
  warns: [which pool it draws from, set pools.services, overlaps its own 10.64.0.0/18, host bits, overlaps its own 10.4.0.0/14, bare size beside]
  reads: []

- name: of two added pins on one range, the first goes in
  desired: {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [*pods, &a {rangeName: a, ipCidrRange: 10.9.0.0/24}, {rangeName: b, ipCidrRange: 10.9.0.0/25}]}}}
  observed: *live
  warns: [overlaps its own 10.9.0.0/24]
  finally: {s: {secondaryIpRange: [*pods, *a]}}

- name: a primary range grows, beside the cluster that is in it
  desired: {s: {kind: Subnetwork, for: {<<: *spec, ipCidrRange: 10.0.0.0/21}}}
  observed: *live
  fleet: [{api: container.gcp.crossplane.io/v1beta2, state: Running, for: {network: projects/p/global/networks/vpc, ipAllocationPolicy: {nodeIpv4CidrBlock: 10.0.0.0/22}}}]
  want: {s: {ipCidrRange: 10.0.0.0/22}}
  finally: {s: {ipCidrRange: 10.0.0.0/21}}

- name: but not over its neighbour
  desired: {s: {kind: Subnetwork, for: {<<: *spec, ipCidrRange: 10.0.0.0/21}}}
  observed: *live
  fleet: *neighbour
  warns: [10.0.0.0/21, neighbour]
  finally: {s: {ipCidrRange: 10.0.0.0/22}}

- name: a larger bare size grows nothing, and gets the CIDR that would
  desired: {s: {kind: Subnetwork, for: {<<: *spec, ipCidrRange: /20}}}
  observed: *live
  warns: ["To grow it, write 10.0.0.0/20"]
  finally: {s: {ipCidrRange: 10.0.0.0/22}}

- name: an added pin that GCP rejected can be corrected
  desired: {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: &corrected [*pods, {rangeName: more, ipCidrRange: 10.71.0.0/18}]}}}
  observed: {s: {<<: *subnet, for: {<<: *spec, secondaryIpRange: &rejected [*pods, {rangeName: more, ipCidrRange: 10.70.0.0/18}]}}}
  want: {s: {secondaryIpRange: *rejected}}
  finally: {s: {secondaryIpRange: *corrected}}

- name: an imported Subnetwork keeps what it has drawn, while GCP is yet to report it
  input: *pool
  desired: *second
  observed: {s: {<<: *subnet, state: ""}}
  fleet: *neighbour
  finally: {s: {secondaryIpRange: *two}}

- name: one that may turn out to be an import draws nothing before its status
  input: *pool
  desired: {s: {kind: Subnetwork, name: s, for: {<<: *place, secondaryIpRange: [*pods, {rangeName: pods-2}]}}}
  observed: {s: {kind: Subnetwork, name: s, metadata: {finalizers: [finalizer.managedresource.crossplane.io]}, for: *spec}}
  warns: [until the status shows]
  finally: {s: {secondaryIpRange: *one}}

- name: one that is only observed draws nothing
  input: *pool
  desired: {s: {kind: Subnetwork, spec: {managementPolicies: [Observe]}, for: {<<: *place, secondaryIpRange: [*pods, {rangeName: pods-2}]}}}
  observed: *live
  warns: [lack Update]
  reads: []

- name: a growth waits for a move
  input: *pool
  desired: {s: {kind: Subnetwork, for: {<<: *place, network: other, secondaryIpRange: [{rangeName: pods}, {rangeName: pods-2}]}}}
  observed: {s: {kind: Subnetwork, state: Running, for: *spec}}
  warns: [until its move]

- name: and for the status, if a create may be under way in the network that it has left
  input: *pool
  desired: *second
  observed: {s: {kind: Subnetwork, state: Running, metadata: {annotations: {gke.fn.crossplane.io/held-in: "projects/p/global/networks/old,projects/p/global/networks/vpc"}}, for: *spec}}
  warns: [which network]
  finally: {s: {secondaryIpRange: *one}}

- name: it draws from its network's pool, for a NodePool that names it, and in the size that this needs
  input: {networks: [{name: vpc, pools: {pods: {cidrs: [10.32.0.0/11], size: 20}}}]}
  desired:
    s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [*pods, {rangeName: batch}]}}
    p: {kind: NodePool, for: {cluster: elsewhere, location: us-east1, nodeCount: 10, networkConfig: {podRange: batch, enablePrivateNodes: true}}}
  observed: *live
  finally: {s: {secondaryIpRange: [*pods, {rangeName: batch, ipCidrRange: 10.32.0.0/19}]}}

- name: it keeps off the pin of a new resource in its composite
  input: *pool
  desired: {<<: *second, t: {kind: Subnetwork, for: {<<: *place, ipCidrRange: 10.64.64.0/18}}}
  observed: *live
  finally: {s: {secondaryIpRange: *two}, t: {ipCidrRange: 10.64.64.0/18}}

- name: a legacy Subnetwork grows too
  input: *pool
  desired: {s: {api: &legacy compute.gcp.crossplane.io/v1beta1, kind: Subnetwork, spec: &old {providerRef: {name: old}}, for: {network: vpc, secondaryIpRanges: [*pods, {rangeName: pods-2}]}}}
  observed: {s: {api: *legacy, kind: Subnetwork, state: Running, spec: *old, for: {network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRanges: *one}, at: {selfLink: x}}}
  finally: {s: {secondaryIpRanges: [*pods, {rangeName: pods-2, ipCidrRange: 10.64.64.0/18}]}}

- name: a first list keeps the ranges that the Subnetwork has
  input: *pool
  desired: {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [{rangeName: pods}]}}}
  observed: {s: {kind: Subnetwork, state: Running, for: {<<: *place, ipCidrRange: 10.0.0.0/22}, at: {<<: *status, secondaryIpRange: [&gkes {rangeName: gke-c-pods-1234abcd, ipCidrRange: 10.4.0.0/14}]}}}
  warns: [gke-c-pods-1234abcd]
  finally: {s: {secondaryIpRange: [*pods, *gkes]}}

- name: a replaced pin stays while its successor has no room
  desired: {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [{rangeName: renamed, ipCidrRange: 10.64.0.0/18}]}}}
  observed: &all-pinned {s: {<<: *subnet, chosen: []}}
  warns: [overlaps its own 10.64.0.0/18, remove the old one first]
  finally: {s: {secondaryIpRange: *one}}

- name: and until GCP has that successor
  desired: &replaced {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: [*a]}}}
  observed: *all-pinned
  warns: [add-and-remove]
  finally: {s: {secondaryIpRange: [*a, *pods]}}

- name: then it goes
  desired: *replaced
  observed: {s: {kind: Subnetwork, state: Running, for: {<<: *spec, secondaryIpRange: [*a, *pods]}, at: {<<: *status, secondaryIpRange: [*a, *pods]}}}
  want: {s: {secondaryIpRange: [*a]}}
  warns: ['will delete the secondary range "pods"']

- name: a drawn range that GCP rejected can be pinned elsewhere
  desired: {s: {kind: Subnetwork, for: {<<: *place, secondaryIpRange: *corrected}}}
  observed: {s: {<<: *subnet, chosen: ["secondaryIpRange[more].ipCidrRange"], for: {<<: *spec, secondaryIpRange: *rejected}}}
  finally: {s: {secondaryIpRange: *corrected}}

- name: its status tells its network, though its reference leads nowhere
  input: *pool
  desired: {s: {kind: Subnetwork, for: {project: p, networkRef: {name: gone}, secondaryIpRange: [{rangeName: pods-2}, {rangeName: pods}]}}}
  observed: {s: {<<: *subnet, for: {project: p, networkRef: {name: gone}, ipCidrRange: 10.0.0.0/22, secondaryIpRange: *one}}}
  fleet: *neighbour
  finally: {s: {secondaryIpRange: *two}}

- name: a bare size that the live spec has, and that GCP lacks, is drawn
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {s: {kind: Subnetwork, for: &sized {network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: /20}]}}}
  observed: {s: {kind: Subnetwork, state: Running, for: *sized, at: {id: s, ipCidrRange: 10.0.0.0/22}}}
  finally: {s: {secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/20}]}}

- name: an entry that the live spec has without a range, and that GCP lacks, is drawn
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {s: {kind: Subnetwork, for: &rangeless {network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods}]}}}
  observed: {s: {kind: Subnetwork, state: Running, for: *rangeless, at: {id: s, ipCidrRange: 10.0.0.0/22}}}
  finally: {s: {secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}

- name: a restored hold's pin doesn't come along unchecked when a Subnetwork is taken over
  desired:
    s: &held-with
      kind: Subnetwork
      metadata: {annotations: {crossplane.io/external-name: old}}
      for: {project: p, region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}
  observed: {s: {<<: *held-with, state: Blocked, metadata: {uid: restored, annotations: {crossplane.io/external-name: old}}}}
  fleet:
  - {kind: Subnetwork, state: Running, at: {id: projects/p/regions/us-east1/subnetworks/old, network: projects/p/global/networks/vpc, ipCidrRange: 10.0.0.0/22}}
  - {kind: Subnetwork, state: Running, for: {project: p, network: vpc, ipCidrRange: 10.64.0.0/22}}
  want: {s: {secondaryIpRange: []}}
  warns: [until the Subnetwork has been taken over]
