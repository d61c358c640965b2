# The rows of the reservation table, in its order, and then the rules around it.

- name: bound repeats the observed spec, and reads nothing
  desired: {c: {master: auto}}
  observed: {c: {master: 172.16.0.48/28, chosen: [master]}}
  fleet: [{master: 172.16.0.48/28}]
  want: {c: {$master: 172.16.0.48/28, /metadata: {resourceVersion: "7", annotations: {gke.fn.crossplane.io/allocated: privateClusterConfig.masterIpv4CidrBlock}}}}
  reads: []
  reason: Allocated
  says: [master 172.16.0.48/28]

- name: a new one steps around proposals, but not around Blocked ones
  desired: {c: {master: auto}}
  fleet: [{master: 172.16.0.0/28, state: Proposed}, {master: 172.16.0.16/28, state: Blocked}]
  want: {c: {$master: 172.16.0.16/28}}
  state: {c: Proposed}

- name: a new pin is proposed beside someone's proposal
  desired: {c: {master: 10.9.0.0/28}}
  fleet: [{master: 10.9.0.0/28, state: Proposed, age: 9}]
  state: {c: Proposed}

- name: a refused newcomer is Blocked, and the rest goes on
  desired: {a: {master: 10.9.0.0/28}, b: {master: auto}, c: {master: auto}}
  observed: {c: {master: 172.16.0.0/28, state: Running}}
  fleet: [{master: 10.9.0.0/28}]
  refused: [10.9.0.0/28]
  state: {a: Blocked, b: Proposed, c: Bound}
  want: {a: {/metadata.resourceVersion: "1"}, b: {$master: 172.16.0.16/28}}

- name: a changed network is proposed anew
  desired: {c: {master: auto, for: {network: b}}}
  observed: {c: {master: 172.16.0.48/28, state: Proposed, chosen: [master], for: {network: a}}}
  want: {c: {$master: 172.16.0.0/28}}
  state: {c: Proposed}

- name: so is a changed provider config or project
  desired: {a: {master: auto, spec: {providerConfigRef: {name: prod}}}, b: {master: auto}}
  observed:
    a: {master: 172.16.0.48/28, state: Proposed, chosen: [master], spec: {providerConfigRef: {name: default}}}
    b: {master: 172.16.0.64/28, state: Proposed, chosen: [master], for: {project: removed}}
  state: {a: Proposed, b: Proposed}

- name: what the API server or a webhook adds is no change
  desired: {a: {master: auto, for: {networkRef: {name: net}}}, b: {master: auto}}
  observed:
    a: {master: 172.16.0.48/28, state: Proposed, spec: {providerConfigRef: {name: default}}, for: {networkRef: {name: net, policy: {resolution: Required}}}}
    b:
      master: 172.16.0.64/28
      state: Proposed
      spec: {providerConfigRef: {name: tenant}}
      for: {project: injected}
      metadata: {managedFields: [{manager: apiextensions.crossplane.io/composed/1a2b, fieldsV1: {"f:spec": {"f:forProvider": {"f:privateClusterConfig": {}}}}}]}
  fleet: [{kind: Network, name: net}]
  state: {a: Bound, b: Bound}

- name: a changed, added or removed pin is proposed anew
  desired: {a: {master: 10.9.0.16/28}, b: {master: auto, for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/16}}}, c: {master: auto}, d: {master: 10.9.0.48/28}}
  observed:
    d: {master: 10.9.0.48/28, state: Proposed, for: {clusterIpv4Cidr: 10.8.0.0/16}}
    a: {master: 10.9.0.0/28, state: Proposed}
    b: {master: 172.16.0.0/28, state: Proposed, chosen: [master]}
    c: {master: 10.9.0.32/28, state: Proposed}
  want: {a: {$master: 10.9.0.16/28}, c: {$master: 172.16.0.16/28}}
  state: {a: Proposed, b: Proposed, c: Proposed, d: Proposed}

- name: a changed size is proposed anew
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 20}}}
  desired: {c: {}}
  observed: {c: {state: Proposed, chosen: [ipAllocationPolicy.clusterIpv4CidrBlock], for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}}
  want: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/20}}
  state: {c: Proposed}

- name: a read that lacks the proposal changes nothing
  desired: {c: {master: auto}}
  observed: {c: {master: 172.16.0.48/28, state: Proposed, chosen: [master]}}
  unseen: true
  want: {c: {$master: 172.16.0.48/28}}
  state: {c: Proposed}

- name: nor does one that has another version of it, even with an overlap
  desired: {c: {master: auto}}
  observed: {c: {master: 172.16.0.48/28, state: Proposed, chosen: [master]}}
  unseen: true
  fleet: [{name: xr-c, metadata: {resourceVersion: "6"}, master: 172.16.0.48/28, state: Proposed}, {master: 172.16.0.48/28}]
  want: {c: {$master: 172.16.0.48/28}}
  state: {c: Proposed}

- name: this version and no overlap binds
  desired: {c: {master: auto, for: {location: us-east1}}}
  observed: {c: {master: 172.16.0.48/28, state: Proposed, chosen: [master], for: {location: us-east1}}}
  fleet: [{master: 172.16.0.48/28, state: Blocked}, {master: 172.16.0.48/28, for: {network: other}}]
  want:
    c:
      $master: 172.16.0.48/28
      /metadata: {resourceVersion: "7", annotations: {gke.fn.crossplane.io/allocated: "nodeLocations,privateClusterConfig.masterIpv4CidrBlock"}}
  ranges: {c: {master: 172.16.0.48/28}}
  announces: [bound master 172.16.0.48/28]

- name: the author's own pause outlives the bind
  desired: {c: {master: auto, metadata: {annotations: {crossplane.io/paused: "true"}}}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master]}}
  want: {c: {"/metadata.annotations[crossplane.io/paused]": "true"}}
  state: {c: Bound}

- name: a pin loses to a bound range
  desired: {c: {master: 10.9.0.0/28}}
  observed: {c: {master: 10.9.0.0/28, state: Proposed, age: 60}}
  fleet: [{name: winner, master: 10.9.0.0/28}]
  refused: [winner]
  state: {c: Blocked}

- name: a pin loses to an older proposal
  desired: {c: {master: 10.9.0.0/28}}
  observed: {c: {master: 10.9.0.0/28, state: Proposed}}
  fleet: [{name: z, master: 10.9.0.0/28, state: Proposed, age: 1}]
  refused: ['proposed by Cluster "z"']
  state: {c: Blocked}

- name: the oldest stays, and names what it waits for
  desired: &auto {c: {master: auto}}
  observed: &oldest {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 1}}
  fleet: &younger [{name: a, master: 172.16.0.0/28, state: Proposed, chosen: [master]}]
  waited: 29
  want: {c: {$master: 172.16.0.0/28}}
  reason: Waiting
  says: ['proposed by Cluster "a"']

- name: after 30 s it gets round the younger one
  desired: *auto
  observed: *oldest
  fleet: *younger
  waited: 30
  want: {c: {$master: 172.16.0.16/28}}
  state: {c: Proposed}

- name: time spent on something else doesn't count
  desired: *auto
  observed: *oldest
  fleet: *younger
  waited: 90
  since: Proposed
  want: {c: {$master: 172.16.0.0/28}}

- name: with no free block it keeps waiting
  input: {pools: {master: {cidrs: [172.16.0.0/28]}}}
  desired: *auto
  observed: *oldest
  fleet: *younger
  waited: 90
  want: {c: {$master: 172.16.0.0/28}}
  reason: Waiting
  warns: [over 90% full]

- name: a pin never moves, however long it waits
  desired: {c: {master: 172.16.0.0/28}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, age: 1}}
  fleet: *younger
  waited: 900
  want: {c: {$master: 172.16.0.0/28}}
  reason: Waiting

- name: a loser takes the free block of its rank
  desired: *auto
  observed: &loser {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 5}}
  fleet: &crowd
  - {name: stays, master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 9}
  - {name: moves-first, master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 8}
  - {name: a-moves-by-name, master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 5}
  - {name: z-younger-by-name, master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 5}
  - {name: uncontested, master: 172.16.0.32/28, state: Proposed, chosen: [master], age: 7}
  want: {c: {$master: 172.16.0.64/28}}
  state: {c: Proposed}

- name: with no block of its rank it is Blocked
  input: {pools: {master: {cidrs: [172.16.0.0/26]}}}
  desired: *auto
  observed: *loser
  fleet: *crowd
  refused: [pools.master]
  state: {c: Blocked}
  want: {c: {$master: null}}

- name: the namespace orders before the name
  namespace: b
  desired: {c: {api: container.gcp.m.upbound.io/v1beta1, master: auto}}
  observed: {c: {api: container.gcp.m.upbound.io/v1beta1, metadata: {namespace: b}, master: 172.16.0.0/28, state: Proposed, chosen: [master]}}
  fleet: [{api: container.gcp.m.upbound.io/v1beta1, metadata: {namespace: a, name: zzz}, master: 172.16.0.0/28, state: Proposed}]
  want: {c: {$master: 172.16.0.16/28}}

- name: a range reserved since the proposal moves it
  input: {reserved: [172.16.0.0/24]}
  desired: *auto
  observed: *oldest
  want: {c: {$master: 172.16.1.0/28}}
  state: {c: Proposed}

- name: Blocked is proposed when there is room again
  desired: *auto
  observed: {c: {master: auto, state: Blocked}}
  fleet: [{master: 172.16.0.0/28, state: Proposed}]
  want: {c: {$master: 172.16.0.16/28}}
  state: {c: Proposed}

- name: to a Blocked pin even a younger proposal is taken
  desired: {c: {master: 10.9.0.0/28}}
  observed: {c: {master: 10.9.0.0/28, state: Blocked, age: 60}}
  fleet: [{master: 10.9.0.0/28, state: Proposed}]
  refused: [10.9.0.0/28]
  state: {c: Blocked}

- name: a held resource that no longer needs a range is let go
  desired: {a: {}, b: {}}
  observed: {a: {master: 172.16.0.0/28, state: Proposed, chosen: [master]}, b: {state: Blocked}}
  want: {a: {$master: null, /metadata: {resourceVersion: "7"}}}
  state: {a: Bound, b: Bound}
  reads: []

- name: switching to Immediate binds a free proposal, and moves a contested one
  input: {reservation: Immediate}
  desired: {a: {master: auto}, b: {master: auto}}
  observed: {a: {master: 172.16.0.48/28, state: Proposed, chosen: [master]}, b: {master: 172.16.0.0/28, state: Proposed, chosen: [master]}}
  fleet: [{master: 172.16.0.0/28}]
  ranges: {a: {master: 172.16.0.48/28}, b: {master: 172.16.0.16/28}}

- name: what a provider has touched is bound, whatever its annotation says
  desired: {a: {master: auto}, b: {master: auto}}
  observed:
    a: {master: 172.16.0.0/28, state: Proposed, metadata: {finalizers: [finalizer.managedresource.crossplane.io]}}
    b: {master: 172.16.0.16/28, state: Blocked, metadata: {annotations: {crossplane.io/external-create-pending: now}}}
  fleet: [{master: 172.16.0.0/28}]
  ranges: {a: {master: 172.16.0.0/28}, b: {master: 172.16.0.16/28}}
  warns: ['"a": its hold was lifted', '"b": its hold was lifted']
  reads: []

- name: a rival that a provider has touched holds its range, Blocked or not
  desired: *auto
  fleet: [{master: 172.16.0.0/28, state: Blocked, metadata: {finalizers: [finalizer.managedresource.crossplane.io]}}]
  want: {c: {$master: 172.16.0.16/28}}

- name: a proposal that is being deleted is never moved or unpaused
  desired: {a: {master: auto}, b: {master: auto}}
  observed:
    a: {master: 172.16.0.0/28, state: Proposed, chosen: [master], metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}}
    b: {master: 172.16.0.16/28, state: Proposed, chosen: [master], metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}}
  fleet: [{master: 172.16.0.0/28}]
  want: {a: {$master: 172.16.0.0/28}, b: {$master: 172.16.0.16/28}}
  state: {a: Proposed, b: Proposed}

- name: an unobserved object, found by name, is not new, and not refused
  desired: {c: {name: prod, master: 10.9.0.0/28, for: {location: us-central1}}}
  fleet: [{name: prod, master: 10.9.0.0/28, state: Running, for: {location: us-central1, nodeLocations: [us-central1-f]}}]
  want: {c: {nodeLocations: [us-central1-f], /metadata: {name: prod}}}
  state: {c: Bound}

- name: it counts while it is being deleted
  desired: {c: {name: prod, master: auto}}
  fleet: [{name: prod, master: 172.16.9.0/28, state: Running, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}}]
  want: {c: {$master: 172.16.9.0/28}}

- name: the same name in another namespace is another object
  namespace: a
  desired: {c: {api: container.gcp.m.upbound.io/v1beta1, metadata: {name: prod, namespace: b}, master: auto}}
  fleet: [{api: container.gcp.m.upbound.io/v1beta1, metadata: {name: prod, namespace: b}, master: 172.16.0.0/28}]
  want: {c: {$master: 172.16.0.16/28}}

- name: one found by its controller lends its name, and the bound one is preferred
  desired: *auto
  fleet:
  - {name: xr-left, of: c, master: 172.16.0.0/28, state: Proposed, age: 9}
  - {name: xr-real, of: c, master: 172.16.9.0/28, state: Running}
  want: {c: {$master: 172.16.9.0/28, /metadata.name: xr-real}}
  warns: ['"xr-left" is a second copy']

- name: an unobserved proposal is repeated under its version, and binds once observed
  desired: *auto
  fleet: [{name: xr-abc, of: c, master: 172.16.9.0/28, state: Proposed, chosen: [master]}]
  want: {c: {$master: 172.16.9.0/28, /metadata.name: xr-abc, /metadata.resourceVersion: "7"}}
  state: {c: Proposed}

- name: one that is being deleted isn't found by its controller
  desired: *auto
  fleet: [{name: xr-abc, of: c, master: 172.16.0.0/28, state: Running, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}}]
  want: {c: {$master: 172.16.0.16/28, /metadata.name: null}}

- name: a resource binds all its ranges or none
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: *auto
  observed: {c: {master: 172.16.0.48/28, state: Proposed, chosen: [master, ipAllocationPolicy.clusterIpv4CidrBlock], for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}}}
  fleet: [{at: {clusterIpv4Cidr: 10.64.0.0/14}}]
  want: {c: {$master: 172.16.0.48/28, ipAllocationPolicy.clusterIpv4CidrBlock: 10.68.0.0/18}}
  state: {c: Proposed}
  ranges: {c: {}}

- name: a sibling that stays Blocked doesn't keep its pin from the others
  input: {pools: {master: {cidrs: [172.16.0.0/28]}}, reserved: [10.4.0.0/14]}
  desired: {a: {master: auto}, b: &stuck {master: 172.16.0.0/28, for: {clusterIpv4Cidr: 10.4.0.0/14}}}
  observed: {a: {master: auto, state: Blocked}, b: {<<: *stuck, state: Blocked}}
  want: {a: {$master: 172.16.0.0/28}}
  refused: [10.4.0.0/14]
