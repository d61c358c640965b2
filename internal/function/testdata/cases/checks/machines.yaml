# A NodePool's zones have its machine.

- name: a pool of L4s gets the zones that have them, and its cluster all four
  desired:
    c: &cluster {for: {location: us-central1, initialNodeCount: 1, removeDefaultNodePool: true}}
    p: &l4 {kind: NodePool, for: {clusterSelector: {matchControllerRef: true}, nodeCount: 1, nodeConfig: {machineType: g2-standard-8, guestAccelerator: [{type: nvidia-l4, count: 1}]}}}
    lists: {kind: NodePool, api: container.gcp.upbound.io/v1beta1, for: {clusterSelector: {matchControllerRef: true}, nodeLocations: [], nodeConfig: [{machineType: a3-highgpu-8g}]}}
    initial: {kind: NodePool, for: {clusterSelector: {matchControllerRef: true}}, init: {nodeConfig: {machineType: t2a-standard-4}}}
    p4: {kind: NodePool, for: {nodeConfig: {machineType: custom-4-16384, guestAccelerator: [{type: nvidia-tesla-p4, count: 1}]}}}
  want: &chosen
    c: {nodeLocations: &four [us-central1-a, us-central1-b, us-central1-c, us-central1-f]}
    p: &inThree {nodeLocations: &three [us-central1-a, us-central1-b, us-central1-c]}
    lists: *inThree
    initial: {nodeLocations: [us-central1-a, us-central1-b, us-central1-f]}
    p4: {nodeLocations: [us-central1-a, us-central1-c]}
  state: {p: Bound, p4: Bound}
  annotations: {p: {gke.fn.crossplane.io/allocated: nodeLocations}}
  policies: {p: null}
  says: ['NodePool "p4": set the zones us-central1-a, us-central1-c']
  reads: []
  finally: *chosen

- name: the legacy kinds too
  desired:
    c: {api: container.gcp.crossplane.io/v1beta2, name: c, for: {location: us-central1, locations: *four}}
    p: {api: container.gcp.crossplane.io/v1beta1, kind: NodePool, for: {clusterRef: {name: c}, config: {machineType: n1-standard-4, accelerators: [{acceleratorType: nvidia-tesla-p4, acceleratorCount: 1}]}}}
  want: {p: {locations: [us-central1-a, us-central1-c]}}

- name: "valid: a machine that all zones have, an unknown one, GKE's default, and an accelerator that is switched off"
  desired:
    c: *cluster
    common: {kind: NodePool, for: {nodeConfig: {machineType: n2-standard-4}}}
    unknown: {kind: NodePool, for: {nodeConfig: {machineType: q9-standard-4, guestAccelerator: [{type: nvidia-z1, count: 1}]}}}
    default: {kind: NodePool, for: {nodeCount: 1}}
    none: {kind: NodePool, for: {nodeConfig: {machineType: n1-standard-4, guestAccelerator: [{type: nvidia-tesla-p4, count: 0}]}}}
    written: {kind: NodePool, for: {nodeLocations: [us-central1-b], nodeConfig: &g2 {machineType: g2-standard-4}}}
    initial: {kind: NodePool, for: {nodeConfig: *g2}, init: {nodeLocations: [us-central1-b]}}
    observed: {kind: NodePool, spec: {managementPolicies: [Observe]}, for: {nodeConfig: *g2}}
  unchanged: [common, unknown, default, none, written, initial, observed]

- name: "valid: a common machine reads nothing of another composite's cluster"
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, nodeConfig: {machineType: e2-standard-4}}}}
  unchanged: [p]
  reads: []

- name: "valid: nor does a rare one, in a region whose zones all have it"
  desired: {p: {kind: NodePool, for: {cluster: projects/p/locations/europe-west4/clusters/c, nodeConfig: *g2}}}
  unchanged: [p]
  reads: []

- name: only zones of the cluster are taken, and a zonal cluster's own is one
  desired:
    two: {name: two, for: {location: us-central1, nodeLocations: [us-central1-f, us-central1-b]}}
    zonal: {name: zonal, for: {location: us-central1-c, nodeLocations: [us-central1-f]}}
    fits: {name: fits, for: {location: us-central1, nodeLocations: [us-central1-a, us-central1-b]}}
    a: {kind: NodePool, for: {clusterRef: {name: two}, nodeConfig: *g2}}
    b: {kind: NodePool, for: {clusterRef: {name: zonal}, nodeConfig: *g2}}
    d: {kind: NodePool, for: {clusterRef: {name: fits}, nodeConfig: *g2}}
  want: {a: {nodeLocations: [us-central1-b]}, b: {nodeLocations: [us-central1-c]}}
  state: {a: Bound, b: Bound}
  unchanged: [d]

- name: another composite's cluster, by its status
  desired: {p: &referring {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1, nodeConfig: *g2}}}
  fleet: [&running {name: c, state: Running, for: {location: us-central1}, at: {id: projects/p/locations/us-central1/clusters/c, nodeLocations: [us-central1-f, us-central1-c, us-central1-a]}}]
  want: &inTwo {p: {nodeLocations: [us-central1-a, us-central1-c]}}
  state: {p: Bound}
  finally: *inTwo

- name: and by its path
  desired: {p: {kind: NodePool, for: {cluster: projects/p/locations/us-central1/clusters/c, nodeConfig: *g2}}}
  fleet: [*running]
  want: *inTwo

- name: an excluded zone isn't chosen, and narrows no pool that could run there
  input: {zones: {exclude: [us-central1-a]}}
  desired: {p: *referring, common: {kind: NodePool, for: {clusterRef: {name: c}, nodeConfig: {machineType: n1-standard-4}}}}
  fleet: [*running]
  want: {p: {nodeLocations: [us-central1-c]}}
  unchanged: [common]

- name: if all that have the machine are excluded, that is a warning
  input: {zones: {exclude: [us-central1-a, us-central1-c]}}
  desired: {p: *referring}
  fleet: [*running]
  unchanged: [p]
  warns: ['"us-central1-f"', "[machine-zones]"]

- name: the policy Ignore leaves the zones to GKE
  input: {zones: {policy: Ignore}}
  desired: {c: *cluster, p: *l4}
  want: {p: {nodeLocations: null}}

- name: a lenient mode of the checks doesn't
  input: {checks: {mode: Ignore}}
  desired: {c: *cluster, p: *l4}
  want: &three-for-p {p: *inThree}

- name: the input's table overrides the built-in one
  input: {zones: {machines: {g2: [us-central1-b, us-central1-f], q9: [us-central1-c]}}}
  desired: {c: *cluster, p: *l4, new: {kind: NodePool, for: {nodeConfig: {machineType: q9-standard-4}}}}
  want: {p: {nodeLocations: [us-central1-b, us-central1-f]}, new: {nodeLocations: [us-central1-c]}}

- name: "valid: the built-in table says nothing of a newer region"
  input: {zones: {catalog: {mars-north1: [mars-north1-a, mars-north1-b, mars-north1-c]}}}
  desired: {c: {for: {location: mars-north1, initialNodeCount: 1}}, p: *l4}
  unchanged: [p]

# Waiting.

- name: a pool waits for a cluster that isn't in view
  desired: {p: *referring}
  state: {p: Blocked}
  reason: Waiting
  says: ['its reference to Cluster "c" leads nowhere yet']

- name: and for the status of a named one, showing the likely zones
  desired: {c: &named {<<: *cluster, name: c}, p: *referring}
  want: *three-for-p
  state: {p: Blocked}
  reason: Waiting
  says: ['waiting for the status of Cluster "c", as that tells which zones have its machine']

- name: an import's status then overrules the zones that were chosen for the cluster
  desired: {c: *named, p: *referring}
  observed:
    c: {<<: *running, chosen: [nodeLocations], spec: {managementPolicies: &guarded [Observe, Create, Delete, LateInitialize]}, for: {location: us-central1, initialNodeCount: 1, removeDefaultNodePool: true, nodeLocations: *four}}
    p: &waiting {<<: *referring, state: Blocked, chosen: [nodeLocations], for: {clusterRef: {name: c}, nodeCount: 1, nodeConfig: *g2, nodeLocations: *three}}
  want: *inTwo
  state: {p: Bound}
  finally: *inTwo

- name: and may show that the pool needs no list
  desired: {p: *referring}
  observed: {p: *waiting}
  fleet: [{<<: *running, at: {id: projects/p/locations/us-central1/clusters/c, nodeLocations: [us-central1-a, us-central1-b]}}]
  want: {p: {nodeLocations: null, $allocated: null, $state: null}}

- name: after a restore it stays paused until Crossplane can remove a zone that it showed
  desired: {p: *referring}
  observed: {p: {<<: *waiting, metadata: {uid: restored, managedFields: [{manager: velero, fieldsV1: {"f:spec": {"f:forProvider": {"f:nodeLocations": {}}}}}]}}}
  fleet: [*running]
  want: *three-for-p
  state: {p: Proposed}
  says: [waiting to give up what was chosen for spec.forProvider.nodeLocations]

- name: another composite's chosen zones count only with its status
  desired: {p: *referring}
  fleet: [{name: c, chosen: [nodeLocations], for: {location: us-central1, nodeLocations: *four}}]
  state: {p: Blocked}
  says: [waiting for the status]

- name: a pool waits to learn which three zones GKE picks
  desired: {c: {for: {location: us-central1, initialNodeCount: 5, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.0.0.0/20}}}, p: {kind: NodePool, for: {nodeConfig: *g2}}}
  want: {c: {nodeLocations: null}}
  state: {p: Blocked}
  warns: [GKE chooses three zones]

- name: where it can't wait, it takes the likely zones
  input: {reservation: Immediate}
  desired: {c: *named, p: *referring}
  want: *three-for-p
  state: {p: Bound}

- name: but not those of an import
  input: {reservation: Immediate}
  desired: {c: {<<: *cluster, metadata: {name: c, annotations: {crossplane.io/external-name: shop}}}, p: *referring}
  unchanged: [p]
  warns: [which aren't known here, "[machine-zones]"]

- name: a cluster that is only named may never show, so that is a warning
  desired: {p: {kind: NodePool, for: {cluster: prod, location: us-central1, nodeConfig: *g2}}}
  unchanged: [p]
  warns: [which aren't known here, '"g2-standard-4"', "[machine-zones]"]

- name: so is a selector whose clusters differ
  desired: {p: {kind: NodePool, for: {clusterSelector: {matchLabels: {team: ml}}, nodeConfig: *g2}}}
  fleet:
  - {<<: *running, metadata: {labels: {team: ml}}}
  - {name: d, metadata: {labels: {team: ml}}, for: {location: us-central1, nodeLocations: [us-central1-b, us-central1-f]}}
  unchanged: [p]
  warns: [which aren't known here]

# Imports, and pools that exist.

- name: a pool with an external name is guarded
  desired: {p: &import {<<: *referring, metadata: {annotations: {crossplane.io/external-name: jobs}}}}
  fleet: [*running]
  want: *inTwo
  policies: {p: *guarded}

- name: and keeps GCP's zones if it turns out to exist
  desired: {p: *import}
  observed:
    p: {<<: *import, chosen: [nodeLocations], spec: {managementPolicies: *guarded}, for: &madeInTwo {clusterRef: {name: c}, nodeCount: 1, nodeConfig: *g2, nodeLocations: [us-central1-a, us-central1-c]},
      at: {id: jobs, nodeConfig: *g2, nodeLocations: [us-central1-b]}}
  want: &kept {p: {nodeLocations: [us-central1-b]}}
  policies: {p: ["*"]}
  finally: *kept

- name: where there is no guard it gets a warning in place of the list
  input: {imports: Ignore}
  desired: {p: *import}
  fleet: [*running]
  unchanged: [p]
  warns: [spec.forProvider.nodeLocations isn't set, '"us-central1-f"', "[machine-zones]"]

- name: so does one that was let go without a list
  desired: {c: *named, p: *referring}
  observed:
    c: &ownRunning {<<: *running, for: {location: us-central1, initialNodeCount: 1, removeDefaultNodePool: true}}
    p: {<<: *referring, state: Running, failed: Accelerator type "nvidia-l4" does not exist in zone us-central1-f}
  unchanged: [p]
  warns: ['"us-central1-f"', "us-central1-a, us-central1-b, us-central1-c", "[machine-zones]"]
  reads: []

- name: chosen zones stay, whatever the input says now
  input: {zones: {policy: Ignore, exclude: [us-central1-a]}}
  desired: {p: *referring}
  observed: {p: &made {<<: *referring, state: Running, chosen: [nodeLocations], for: *madeInTwo, at: {id: jobs, nodeConfig: *g2, nodeLocations: [us-central1-a, us-central1-c]}}}
  want: *inTwo
  reads: []

- name: and whatever the machine is now, with a warning
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1, nodeConfig: {machineType: t2a-standard-4}}}}
  observed: {p: *made}
  want: *inTwo
  warns: ['its zones include "us-central1-c"', "[machine-zones]"]

- name: the author's list replaces them
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, nodeCount: 1, nodeConfig: *g2, nodeLocations: [us-central1-b]}}}
  observed: {p: *made}
  want: *kept

- name: "valid: a pool that runs where the table says it can't, and one whose zones its provider filled in"
  desired: {c: *named, p: *referring, filled: *referring}
  observed:
    c: *ownRunning
    p: {<<: *referring, state: Running, at: {id: p, nodeConfig: *g2, nodeLocations: *four}}
    filled: {<<: *made, chosen: []}
  unchanged: [p, filled]
  reads: []

- name: a pool whose create has failed follows its cluster to another region
  desired: {c: {name: c, for: {location: us-east4, initialNodeCount: 1}}, p: *referring}
  observed:
    c: {name: c, state: Running, for: {location: us-east4, initialNodeCount: 1}, at: {id: projects/p/locations/us-east4/clusters/c, nodeLocations: [us-east4-a, us-east4-b, us-east4-c]}}
    p: {<<: *referring, state: Running, chosen: [nodeLocations], failed: The zone is in another region, for: {<<: *madeInTwo, cluster: projects/p/locations/us-east4/clusters/c}}
  want: &moved {p: {nodeLocations: [us-east4-a, us-east4-c]}}
  announces: [gave up the zones of its old region]
  finally: *moved

# Warnings, as the table may be out of date.

- name: a written zone lacks the machine
  input: {checks: {mode: Reject}}
  desired: {p: {kind: NodePool, for: {cluster: prod, location: us-central1, nodeLocations: [us-central1-a, us-central1-f], nodeConfig: *g2}}}
  unchanged: [p]
  warns: ['spec.forProvider.nodeLocations has "us-central1-f", where', "[machine-zones]"]

- name: no zone of the cluster has it
  desired: {c: {for: {location: us-central1-f, initialNodeCount: 1}}, p: *l4}
  unchanged: [p]
  warns: ['"g2-standard-8" with "nvidia-l4"', "[machine-zones]"]

- name: no zone of the region has it
  desired: {p: {kind: NodePool, for: {cluster: prod, location: europe-west12, nodeConfig: {machineType: a4-highgpu-8g}}}}
  unchanged: [p]
  warns: [in that region it is in no zone, "[machine-zones]"]

- name: no zone can run a cluster's default pool, even if that is removed
  desired: {c: {for: {location: asia-southeast3, initialNodeCount: 1, removeDefaultNodePool: true}}}
  want: {c: {nodeLocations: [asia-southeast3-a, asia-southeast3-b, asia-southeast3-c]}}
  warns: [its default pool, '"e2-medium"', "[machine-zones]"]

- name: "valid: there with another machine, on Autopilot, and once it runs"
  desired:
    other: {for: {location: asia-southeast3, initialNodeCount: 1, nodeConfig: {machineType: n4-standard-2}}}
    auto: {for: {location: asia-southeast3, enableAutopilot: true}}
    old: &old {for: {location: asia-southeast3-a, initialNodeCount: 1}}
  observed: {old: {<<: *old, state: Running, at: {id: projects/p/locations/asia-southeast3-a/clusters/old}}}

- name: a cluster gets no fourth zone that can't run its default pool
  desired: {c: {for: {location: us-central1, initialNodeCount: 1, nodeConfig: *g2}}, p: *l4}
  want: {c: *inThree, p: {nodeLocations: null}}

- name: but never fewer than three on the word of a table
  desired: {c: {for: {location: us-east4, initialNodeCount: 1, nodeConfig: *g2}}}
  want: {c: {nodeLocations: [us-east4-a, us-east4-b, us-east4-c]}}
  warns: ['its default pool is to run in "us-east4-b"', "[machine-zones]"]

# Sizes.

- name: a range is sized for the pool's own zones
  input: {pools: {pods: {cidrs: [10.64.0.0/10], size: 21}}}
  desired:
    c: *cluster
    shares: {kind: NodePool, for: {nodeCount: 5, nodeConfig: *g2}}
    own: {kind: NodePool, for: {nodeCount: 10, nodeConfig: *g2, networkConfig: {createPodRange: true, podRange: jobs}}}
  finally: {c: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/20}, own: {<<: *inThree, networkConfig.podIpv4CidrBlock: 10.64.32.0/19}}

- name: and a pool that isn't in the fourth zone doesn't cost the cluster that zone
  desired:
    c: {for: {location: us-central1, initialNodeCount: 1, removeDefaultNodePool: true, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.0.0.0/20}}}
    p: {kind: NodePool, for: {nodeCount: 5, nodeConfig: *g2}}
  want: {c: {nodeLocations: *four}, p: *inThree}

- name: without the guard, a pool that its cluster already has gets no list
  input: {imports: Ignore}
  desired:
    c: &shop {name: shop, for: {location: us-central1, initialNodeCount: 1}}
    p: &gpu {kind: NodePool, name: gpu, for: {clusterRef: {name: shop}, nodeCount: 4, nodeConfig: *g2}}
    new: {<<: *gpu, name: new}
  observed: {c: {<<: *shop, state: Running, at: {id: projects/p/locations/us-central1/clusters/shop, nodeLocations: *four, nodePool: [{name: gpu}]}}}
  want: {p: {nodeLocations: null}, new: *inThree}
  warns: ["[machine-zones]"]

- name: a cluster that is only observed has the zones of its status, whatever its spec says
  desired: {p: *gpu}
  fleet:
  - {name: shop, state: Running, spec: {managementPolicies: [Observe]}, for: {location: us-central1, nodeLocations: [us-central1-a, us-central1-b]},
    at: {id: projects/p/locations/us-central1/clusters/shop, nodeLocations: [us-central1-b, us-central1-f]}}
  want: {p: {nodeLocations: [us-central1-b]}}

- name: a legacy pool that runs in a zone shows that the table is out of date, though its status has no zones
  desired: {p: &legacy {api: container.gcp.crossplane.io/v1beta1, kind: NodePool, for: {cluster: projects/p/locations/us-central1/clusters/shop, locations: *four, config: *g2}}}
  observed: {p: {<<: *legacy, state: Running, at: {status: RUNNING, selfLink: https://container.googleapis.com/v1/projects/p/locations/us-central1/clusters/shop/nodePools/xr-p}}}
  unchanged: [p]

- name: a pool that its private cluster already has still gets private nodes
  input: {imports: Ignore}
  desired: {p: {kind: NodePool, name: gpu, for: {clusterRef: {name: shop}, nodeCount: 1, networkConfig: {podRange: pods}}}}
  fleet: [{<<: *shop, state: Running, master: 172.16.0.16/28, at: {id: projects/p/locations/us-central1/clusters/shop, nodePool: [{name: gpu}]}}]
  want: {p: {networkConfig.enablePrivateNodes: true}}
