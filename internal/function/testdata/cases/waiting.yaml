# A resource that waits for a required reference holds nothing, and only looks for its target.

- name: a cluster whose reference leads nowhere holds nothing, and shows what it would get
  input: &pods {pools: {pods: {cidrs: [10.64.0.0/12]}}}
  desired: &typo {c: {for: {location: us-east1-b, networkRef: {name: prdo}, initialNodeCount: 1}}}
  want: &shown {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18}}
  finally: *shown
  annotations: {c: {gke.fn.crossplane.io/state: Blocked, crossplane.io/paused: 'true', gke.fn.crossplane.io/allocated: ipAllocationPolicy.clusterIpv4CidrBlock}}
  ranges: {c: {}}
  reason: Waiting
  says: ['its reference to Network "prdo" leads nowhere yet']

- name: it shows its zones too, and a range that no network has
  desired: {c: {master: auto, for: {location: us-east1, networkRef: {name: prdo}}}}
  fleet: [{master: 172.16.0.0/28, for: {network: other}}]
  want: &zoned {c: {$master: 172.16.0.16/28, nodeLocations: [us-east1-b, us-east1-c, us-east1-d]}}
  finally: *zoned
  state: {c: Blocked}

- name: a full pool doesn't refuse it
  input: {pools: {pods: {cidrs: [10.64.0.0/18]}}}
  desired: *typo
  fleet: [{for: {network: other, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}]
  want: &none {c: {ipAllocationPolicy: null}}
  finally: *none
  state: {c: Blocked}
  reason: Waiting

- name: nor a Subnetwork, whose range can't be left out
  input: {pools: {nodes: {cidrs: [10.0.0.0/22]}}}
  desired: {s: {kind: Subnetwork, for: {region: us-east1, networkRef: {name: prdo}}}}
  fleet: [{kind: Subnetwork, for: {region: us-east1, network: other, ipCidrRange: 10.0.0.0/22}}]
  state: {s: Blocked}
  reason: Waiting

- name: a pin that is wrong in any network is refused all the same
  input: {reserved: [10.9.0.0/16]}
  desired: {c: {master: 10.9.0.0/28, for: {networkRef: {name: prdo}}}}
  refused: [10.9.0.0/28, reserved]

- name: another composite takes the range that a waiter shows
  input: *pods
  desired: {c: {for: {location: us-east1-b, network: vpc, initialNodeCount: 1}}}
  fleet: [&waiter {state: Blocked, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], for: {location: us-east1-b, networkRef: {name: prdo}, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}]
  want: *shown

- name: but not one that it has proposed, as an earlier release did
  input: *pods
  desired: {c: {for: {location: us-east1-b, network: vpc, initialNodeCount: 1}}}
  fleet: [{<<: *waiter, state: Proposed}]
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.64.0/18}}

- name: a waiter leaves the last block to a sibling, and two waiters show a range each
  input: {pools: {master: {cidrs: [172.16.0.0/27, 172.16.1.0/28]}}}
  desired:
    a: {master: auto, for: {networkRef: {name: prdo}}}
    b: {master: auto, for: {networkRef: {name: prdo}}}
    c: {master: auto, for: {network: vpc}}
  want: {c: {$master: 172.16.0.0/28}, a: {$master: 172.16.0.16/28}, b: {$master: 172.16.1.0/28}}
  state: {a: Blocked, b: Blocked, c: Proposed}

- name: a waiter reads no list, and goes on showing its range
  input: *pods
  desired: *typo
  observed: &waiting {c: *waiter}
  fleet: [{for: {network: other, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}]
  reads: []
  want: *shown
  state: {c: Blocked}
  says: ['Network "prdo" leads nowhere yet']

- name: one with a selector lists only what that selects
  desired: {c: {master: auto, for: &selects {networkSelector: {matchLabels: {id: a}}}}}
  observed: {c: {master: 172.16.0.0/28, state: Blocked, chosen: [master], for: *selects}}
  fleet: [{kind: Network, metadata: {labels: {id: b}}}]
  reads: [compute.gcp.upbound.io/v1beta1 Network]
  state: {c: Blocked}

- name: one whose Subnetwork waits for a Network lists only the Networks
  input: {fleet: &networks {kinds: [{apiVersion: compute.gcp.upbound.io/v1beta1, kind: Network}]}}
  desired: {c: {master: auto, for: &through {subnetworkRef: {name: s}}}}
  observed: {c: {master: 172.16.0.0/28, state: Blocked, chosen: [master], for: *through}}
  fleet: [&subnet {kind: Subnetwork, name: s, state: Blocked, for: {region: us-east1, networkRef: {name: prdo}, ipCidrRange: 10.0.4.0/22}}]
  reads: [compute.gcp.upbound.io/v1beta1 Network]
  state: {c: Blocked}
  says: ['Network "prdo" leads nowhere yet']

- name: and is proposed once that Network is there
  desired: {c: {master: auto, for: *through}}
  observed: {c: {master: 172.16.0.0/28, state: Blocked, chosen: [master], for: *through}}
  fleet: [*subnet, &network {kind: Network, name: prdo}]
  state: {c: Proposed}

- name: a NodePool waits for the Subnetwork of its own cluster without a list of either
  input: {<<: *pods, fleet: *networks}
  desired:
    c: {name: c, for: &own {location: us-east1-b, subnetworkRef: {name: s}, initialNodeCount: 1}}
    p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1, networkConfig: {createPodRange: true, podRange: more, enablePrivateNodes: false}}}
  observed:
    c: {name: c, state: Blocked, for: *own}
    p: {kind: NodePool, state: Blocked, for: {clusterRef: {name: c}}}
  reads: [compute.gcp.upbound.io/v1beta1 Network]
  state: {c: Blocked, p: Blocked}

- name: once the reference resolves, it is proposed with what is free there and not with what it showed
  input: *pods
  desired: *typo
  observed: *waiting
  fleet: [*network, {for: {network: prdo, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}]
  want: &next {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.64.0/18}}
  state: {c: Proposed}
  finally: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.64.0/18, "/metadata.annotations[crossplane.io/paused]": null}}

- name: a step that repeats what it showed makes no pin of that
  input: *pods
  desired: {c: {for: {location: us-east1-b, networkRef: {name: prdo}, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}}
  observed: *waiting
  repeats: true
  fleet: [*network, {for: {network: prdo, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}]
  want: *next

- name: a waiter shows another range after an edit of its pool
  input: {pools: {pods: {cidrs: [10.96.0.0/12]}}}
  desired: *typo
  observed: *waiting
  fleet: [{for: {network: other, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.96.0.0/18}}}]
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.96.64.0/18}}
  state: {c: Blocked}

- name: a refusal that rests on the fleet stands while the resource waits
  waited: 60
  since: RangeConflict
  desired: {c: {master: 10.9.0.0/28, for: &half {network: vpc, subnetworkRef: {name: later}}}}
  observed: {c: {master: 10.9.0.0/28, state: Blocked, for: *half}}
  fleet: [{name: first, master: 10.9.0.0/28, for: {network: vpc}}]
  refused: [first]

- name: a move with a reference that leads nowhere is not announced, and reads no fleet
  input: {fleet: *networks}
  desired: {c: {master: auto, for: {network: other, subnetworkRef: {name: later}}}}
  observed: {c: {master: 172.16.0.0/28, chosen: [master], metadata: {finalizers: [finalizer.managedresource.crossplane.io]}, for: {network: vpc}}}
  reads: [compute.gcp.upbound.io/v1beta1 Network]
  want: {c: {$master: 172.16.0.0/28, network: vpc, subnetworkRef: null}}
  annotations: {c: {gke.fn.crossplane.io/pending: null}}
  reason: Waiting
  says: ['Subnetwork "later" leads nowhere yet']

- name: a waiter that last said something else reads the fleet, in its turn
  waited: 60
  since: FatalError
  input: *pods
  desired: *typo
  observed: *waiting
  fleet: [{for: {network: other, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}]
  want: *next
  state: {c: Blocked}

- name: a NodePool names the cluster that has the typo, and reads no fleet though only that cluster tells its region
  input: {pools: {pods: {regions: {us-east1: [10.64.0.0/12]}}}, fleet: *networks}
  desired: {p: {kind: NodePool, for: {clusterRef: {name: theirs}, nodeCount: 1, networkConfig: &range {createPodRange: true, podRange: more, enablePrivateNodes: false}}}}
  observed: {p: {kind: NodePool, state: Blocked, chosen: [networkConfig.podIpv4CidrBlock], for: {clusterRef: {name: theirs}, nodeCount: 1, networkConfig: {<<: *range, podIpv4CidrBlock: 10.64.0.0/18}}}}
  fleet: [{<<: *waiter, name: theirs, for: {location: us-east1-b, networkRef: {name: prdo}}}]
  reads: [compute.gcp.upbound.io/v1beta1 Network]
  want: {p: {networkConfig.podIpv4CidrBlock: 10.64.0.0/18}}
  says: ['in the network of Cluster "theirs", and its reference to Network "prdo" leads nowhere yet']

- name: a restored range that is no longer wanted is blanked before the pause goes
  desired: *typo
  observed: {c: {<<: *waiter, metadata: &restored {managedFields: [{manager: velero, operation: Update, fieldsV1: {f:spec: {f:forProvider: {f:ipAllocationPolicy: {f:clusterIpv4CidrBlock: {}}}}}}]}}}
  fleet: [*network]
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: ""}}
  state: {c: Blocked}
  reason: Waiting
  finally: {c: {ipAllocationPolicy: null, "/metadata.annotations[gke.fn.crossplane.io/state]": null}}

- name: a restored waiter that GCP turns out to have gives up what it showed first
  input: *pods
  desired: {c: {name: shop, for: {location: us-east1-b, project: p, networkRef: {name: prdo}, initialNodeCount: 1}}}
  observed: {c: {<<: *waiter, name: shop, metadata: *restored}}
  fleet: [*network, {name: old, state: Running, metadata: {annotations: {crossplane.io/external-name: shop}}, for: {location: us-east1-b, project: p, network: vpc}, at: {id: projects/p/locations/us-east1-b/clusters/shop}}]
  annotations: {c: {crossplane.io/paused: 'true'}}
  says: [waiting to give up what was chosen]
  warns: [stays paused]

- name: a restored range is blanked even by the response that asks for a sibling's fleet
  input: {pools: {nodes: {cidrs: [10.0.0.0/16]}}}
  desired:
    c: {for: {location: us-east1-b, project: p, network: vpc, subnetworkRef: {name: other}, initialNodeCount: 1}}
    s: {name: other, kind: Subnetwork, for: {region: us-east1, project: p, network: vpc}}
  observed: {c: {<<: *waiter, metadata: *restored}}
  want: &blank {c: {ipAllocationPolicy.clusterIpv4CidrBlock: ""}}
  state: {c: Blocked}

- name: and so is one that would override a new pin in initProvider
  desired: {c: {for: {location: us-east1-b, network: vpc, initialNodeCount: 1}, init: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.200.0.0/18}}}}
  observed: {c: {<<: *waiter, metadata: *restored}}
  want: *blank
  state: {c: Blocked}
  finally: {c: {"/metadata.annotations[gke.fn.crossplane.io/state]": null}}

- name: a restored list of drawn ranges that is no longer wanted is emptied
  desired: {s: {kind: Subnetwork, for: &bare {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}}
  observed:
    s: {kind: Subnetwork, state: Blocked, chosen: ['secondaryIpRange[pods].ipCidrRange'], for: {<<: *bare, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]},
      metadata: {managedFields: [{manager: velero, operation: Update, fieldsV1: {f:spec: {f:forProvider: {f:secondaryIpRange: {}}}}}]}}
  want: {s: {secondaryIpRange: []}}
  state: {s: Blocked}
  finally: {s: {secondaryIpRange: null, "/metadata.annotations[gke.fn.crossplane.io/state]": null}}

- name: a restored proposal's range that is no longer wanted is blanked by every response
  desired: {c: {master: auto, for: {location: us-east1-b, network: vpc}}}
  observed:
    c: {state: Proposed, master: 172.16.0.0/28, chosen: [master, ipAllocationPolicy.clusterIpv4CidrBlock],
      metadata: {managedFields: [{manager: apiextensions.crossplane.io/composed/x, operation: Apply, fieldsV1: {f:spec: {f:forProvider: {f:privateClusterConfig: {}}}}}]},
      for: {location: us-east1-b, network: vpc, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}
  always: *blank
  state: {c: Blocked}
