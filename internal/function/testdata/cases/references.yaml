# Waiting for a reference, and yielding to a pin.

- name: a proposal gives up its hold while it waits for the subnet that its selector will find
  desired: &selects {c: {master: auto, for: &selector {location: us-east1, subnetworkSelector: {matchLabels: {id: a}}}}}
  observed: &selecting {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 60, for: *selector}}
  state: {c: Blocked}
  reason: Waiting
  says: ['its Subnetwork selector "id=a" leads nowhere yet']

- name: it waits however long that takes
  waited: 3600
  desired: *selects
  observed: *selecting
  want: {c: {$master: 172.16.0.0/28}}
  state: {c: Blocked}

- name: it binds once the subnet is there
  desired: *selects
  observed: *selecting
  fleet: [{kind: Subnetwork, metadata: {labels: {id: a}}, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}]
  state: {c: Bound}

- name: it yields to the younger subnet's pin
  desired: *selects
  observed: *selecting
  fleet: [{kind: Subnetwork, state: Proposed, metadata: {labels: {id: a}}, for: {region: us-east1, network: vpc, ipCidrRange: 172.16.0.0/16}}]
  want: {c: {$master: 172.18.0.0/28}}
  state: {c: Proposed}

- name: it yields to a pin while it still waits
  desired: *selects
  observed: *selecting
  fleet: [{master: 172.16.0.0/28, state: Proposed, for: {network: any}}]
  want: {c: {$master: 172.16.0.16/28}}

- name: the subnet is found whatever fleet.matchLabels says
  input: {fleet: {matchLabels: {space: x}}}
  desired: {c: {master: auto, for: *selector}, d: {master: auto, for: &ref {location: us-east1, subnetworkRef: {name: named}}}}
  observed:
    c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], metadata: {labels: {space: x}}, for: *selector}
    d: {master: 172.16.0.16/28, state: Proposed, chosen: [master], metadata: {labels: {space: x}}, for: *ref}
  fleet:
  - {kind: Subnetwork, metadata: {labels: {id: a}}, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}}
  - {kind: Subnetwork, name: named, for: {region: us-east1, network: vpc, ipCidrRange: 10.0.4.0/22}}
  state: {c: Bound, d: Bound}

- name: it waits for a Network by Ref, and avoids every network meanwhile
  desired: {c: {master: auto, for: {networkRef: {name: later}}}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], for: {networkRef: {name: later}}}}
  fleet: [{master: 172.16.0.0/28, for: {network: a}}]
  want: {c: {$master: 172.16.0.16/28}}
  finally: {c: {"/metadata.annotations[crossplane.io/paused]": "true"}}

- name: it waits for its subnet's network too
  desired: {c: {master: auto, for: *ref}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], for: *ref}}
  fleet: [{kind: Subnetwork, name: named, for: {region: us-east1, networkRef: {name: later}, ipCidrRange: 10.0.4.0/22}}]
  reason: Waiting
  says: ['Network "later"']

- name: it waits for a subnet though its network is known
  desired: {c: {master: auto, for: &both {network: vpc, subnetworkRef: {name: later}}}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], for: *both}}
  reason: Waiting

- name: an optional reference is not waited for
  desired: {c: {master: auto, for: &optional {networkRef: {name: later, policy: {resolution: Optional}}}}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], for: *optional}}
  state: {c: Bound}

- name: nor one beside a value, which the provider doesn't resolve
  desired: {c: {master: auto, for: &valued {network: vpc, networkRef: {name: gone}}}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], for: *valued}}
  state: {c: Bound}

- name: Immediate doesn't wait
  input: {reservation: Immediate}
  desired: *selects
  state: {c: Bound}

- name: a pin waits for an older drawn range to move, and isn't refused
  desired: {s: {kind: Subnetwork, for: &pinned {region: us-east1, network: vpc, ipCidrRange: 172.16.0.0/16}}}
  observed: {s: {kind: Subnetwork, state: Proposed, for: *pinned}}
  fleet: [{name: early, master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 60, for: {network: vpc}}]
  reason: Waiting
  says: [early, make way for this pin]

- name: it waits too if the drawn range only may be in its network
  desired: {s: {kind: Subnetwork, for: *pinned}}
  observed: {s: {kind: Subnetwork, state: Proposed, for: *pinned}}
  fleet: &unplaced [{name: early, master: 172.16.0.0/28, state: Proposed, chosen: [master], age: 60, for: {networkRef: {name: later}}}]
  reason: Waiting

- name: but not for ever
  waited: 30
  desired: {s: {kind: Subnetwork, for: *pinned}}
  observed: {s: {kind: Subnetwork, state: Proposed, for: *pinned}}
  fleet: *unplaced
  state: {s: Bound}
  warns: [early, may be the same network]

- name: and not under Immediate
  input: {reservation: Immediate}
  desired: {s: {kind: Subnetwork, for: *pinned}}
  fleet: *unplaced
  state: {s: Bound}
  warns: [early, may be the same network]

- name: a pin loses to an older pin
  desired: {s: {kind: Subnetwork, for: *pinned}}
  observed: {s: {kind: Subnetwork, state: Proposed, for: *pinned}}
  fleet: [{name: early, master: 172.16.0.0/28, state: Proposed, age: 60, for: {network: vpc}}]
  refused: [early]

- name: a composite's drawn range yields to a pin that is added to it
  desired: {c: {master: auto, for: {network: vpc}}, s: {kind: Subnetwork, for: *pinned}}
  observed: {c: {master: 172.16.0.0/28, state: Proposed, chosen: [master], for: {network: vpc}}}
  finally: {c: {$master: 172.18.0.0/28}, s: {"/metadata.annotations[crossplane.io/paused]": null}}
