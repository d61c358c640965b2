# Autopilot takes no defaults for nodes, and has its own place for the kubelet's port.

- name: a logging variant is refused
  desired: {c: &logging {for: {<<: &autopilot {location: us-east1, enableAutopilot: true}, nodePoolDefaults: &variant {nodeConfigDefaults: {loggingVariant: MAX_THROUGHPUT}}}}}
  refused: [spec.forProvider.nodePoolDefaults.nodeConfigDefaults, "[autopilot-node-defaults]"]

- name: and so it is beside the port
  desired: {c: {for: {<<: *autopilot, nodePoolDefaults: {nodeConfigDefaults: {loggingVariant: MAX_THROUGHPUT, insecureKubeletReadonlyPortEnabled: "FALSE"}}}}}
  refused: ["[autopilot-node-defaults]"]

- name: the port is moved, and stays there in later reconciles
  desired:
    c: &port {for: &as-default {<<: *autopilot, nodePoolDefaults: &defaults {nodeConfigDefaults: &open {insecureKubeletReadonlyPortEnabled: "TRUE"}}}}
    init: {for: *autopilot, init: {nodePoolDefaults: *defaults}}
    tagged: {for: {<<: *as-default, nodePoolAutoConfig: {networkTags: &tags {tags: [web]}}}}
    twice: {for: {<<: *as-default, nodePoolAutoConfig: &auto {nodeKubeletConfig: *open}}}
  want: &all-moved
    c: &moved {nodePoolDefaults: null, nodePoolAutoConfig: *auto}
    init: {nodePoolAutoConfig: null, /spec.initProvider.nodePoolDefaults: null, /spec.initProvider.nodePoolAutoConfig: *auto}
    tagged: {nodePoolDefaults: null, nodePoolAutoConfig: {networkTags: *tags, nodeKubeletConfig: *open}}
    twice: *moved
  finally: *all-moved
  announces: [moved, which repeats, "[autopilot-node-defaults]"]

- name: two ports that differ are refused
  desired: {c: {for: {<<: *as-default, nodePoolAutoConfig: {nodeKubeletConfig: &closed {insecureKubeletReadonlyPortEnabled: "FALSE"}}}}}
  refused: ["[autopilot-node-defaults]"]

- name: Reject refuses the port too
  input: {autopilot: Reject}
  desired: {c: *port}
  refused: ["[autopilot-node-defaults]"]

- name: "valid: Autopilot's own field, defaults with nothing in them, and a Standard cluster's"
  desired:
    own: {for: {<<: *autopilot, nodePoolAutoConfig: *auto}}
    empty: {for: {<<: *autopilot, nodePoolDefaults: {nodeConfigDefaults: {}}}}
    standard: {for: {location: us-east1-b, nodePoolDefaults: {nodeConfigDefaults: {<<: *open, loggingVariant: MAX_THROUGHPUT}}}}
  want:
    own: {nodePoolAutoConfig: *auto}
    empty: {nodePoolDefaults: {nodeConfigDefaults: {}}}
    standard: {nodePoolAutoConfig: null, nodePoolDefaults.nodeConfigDefaults.insecureKubeletReadonlyPortEnabled: "TRUE"}

- name: "valid: the step is added to running clusters, one with the provider's copy of Autopilot's own field"
  desired: {c: *port, copied: *port, logging: *logging}
  observed:
    c: {<<: *port, state: Running, at: {id: c}}
    logging: {<<: *logging, state: Running, at: {id: l}}
    copied:
      state: Running
      for: {<<: *as-default, nodePoolAutoConfig: *auto}
      at: {id: d, nodePoolAutoConfig: *auto}
      metadata:
        managedFields:
        - {manager: &composed apiextensions.crossplane.io/composed/1a2b, fieldsV1: &owns-defaults {"f:spec": {"f:forProvider": {"f:nodePoolDefaults": {}}}}}
        - {manager: provider, fieldsV1: &owns-auto {"f:spec": {"f:forProvider": {"f:nodePoolAutoConfig": {}}}}}
  unchanged: [c, copied, logging]
  reads: []

- name: the move stays once the provider has copied GCP's defaults, and after a restore, and follows an edit
  desired: {c: *port, restored: *port, edited: {for: {<<: *autopilot, nodePoolDefaults: &gcps {nodeConfigDefaults: *closed}}}}
  observed:
    c: &created
      state: Running
      for: {<<: *autopilot, nodePoolAutoConfig: *auto, nodePoolDefaults: *gcps}
      at: {id: c, nodePoolAutoConfig: *auto}
      metadata: {managedFields: [{manager: *composed, fieldsV1: *owns-auto}, {manager: provider, fieldsV1: *owns-defaults}]}
    restored: {<<: *created, metadata: {uid: restored}}
    edited: *created
  want: &kept {c: *moved, restored: *moved, edited: {nodePoolDefaults: null, nodePoolAutoConfig: {nodeKubeletConfig: *closed}}}
  finally: *kept

- name: a cluster that may be an import is guarded for the move
  input: &only-the-move {zones: {policy: Ignore}}
  desired: {c: &import {<<: *port, metadata: &external {annotations: {crossplane.io/external-name: old}}}}
  want: {c: *moved}
  policies: {c: &guarded [Observe, Create, Delete, LateInitialize]}

- name: without the guard it only gets a warning
  input: {imports: Ignore, zones: {policy: Ignore}}
  desired: {c: *import}
  unchanged: [c]
  warns: [unless this is an import, "[autopilot-node-defaults]"]

- name: the move is undone under the guard where it would take an import's network tags away
  input: *only-the-move
  desired: {c: *import}
  observed:
    c: &first-status
      state: Running
      metadata: {annotations: {crossplane.io/external-name: old}, managedFields: [{manager: *composed, fieldsV1: {"f:spec": {"f:managementPolicies": {}, "f:forProvider": {"f:nodePoolAutoConfig": {}}}}}]}
      spec: {managementPolicies: *guarded}
      for: {<<: *autopilot, nodePoolAutoConfig: *auto}
      at: {id: old, nodePoolAutoConfig: {networkTags: *tags, nodeKubeletConfig: *open}}
  want: &as-written {c: {nodePoolAutoConfig: null, nodePoolDefaults: *defaults}}
  policies: {c: *guarded}
  finally: *as-written

- name: and where the import has another port
  input: *only-the-move
  desired: {c: *import}
  observed: {c: {<<: *first-status, at: {id: old, nodePoolAutoConfig: {nodeKubeletConfig: *closed}}}}
  want: *as-written
  policies: {c: *guarded}
  finally: *as-written

- name: and where an earlier step repeats the moved port
  input: *only-the-move
  desired: {c: {<<: *import, for: {<<: *as-default, nodePoolAutoConfig: *auto}}}
  observed: {c: *first-status}
  repeats: true
  want: *as-written
  policies: {c: *guarded}

- name: it stays where the first status agrees
  input: *only-the-move
  desired: {c: *import}
  observed: {c: {<<: *first-status, at: {id: old, nodePoolAutoConfig: *auto}}}
  want: {c: *moved}
  policies: {c: ["*"]}
  finally: {c: *moved}

- name: network tags that someone gives the cluster later aren't taken away
  desired: {c: *port}
  observed: {c: {<<: *created, at: {id: c, nodePoolAutoConfig: {networkTags: *tags, nodeKubeletConfig: *open}}}}
  want: *as-written

- name: an author who then closes the port is told that it stays open
  desired: {c: {for: {<<: *autopilot, nodePoolDefaults: *gcps}}}
  observed: {c: {<<: *created, at: {id: c, nodePoolAutoConfig: {networkTags: *tags, nodeKubeletConfig: *open}}}}
  want: {c: {nodePoolAutoConfig: null}}
  warns: ['is "FALSE", but Autopilot goes by spec.forProvider.nodePoolAutoConfig.nodeKubeletConfig.insecureKubeletReadonlyPortEnabled, which GCP reports as "TRUE"']

- name: a block that the status has with only empty values doesn't undo the move
  desired: {c: *port}
  observed: {c: {<<: *created, at: {id: c, nodePoolAutoConfig: {nodeKubeletConfig: *open, linuxNodeConfig: {cgroupMode: ""}}}}}
  want: {c: *moved}

- name: where nothing is moved, those blocks never keep an import guarded, whether they are the provider's or the author's
  desired:
    copied: {metadata: *external, for: &standard {location: us-east1, initialNodeCount: 1}}
    both: {metadata: {annotations: &other {crossplane.io/external-name: other}}, for: &both {<<: *standard, nodePoolDefaults: *defaults, nodePoolAutoConfig: *auto}}
  observed:
    copied: &settling
      state: Running
      chosen: [nodeLocations]
      metadata:
        annotations: {crossplane.io/external-name: old}
        managedFields: [{manager: *composed, fieldsV1: &owns-guard {"f:spec": {"f:managementPolicies": {}, "f:forProvider": {"f:nodeLocations": {}}}}}, {manager: provider, fieldsV1: *owns-auto}]
      spec: {managementPolicies: *guarded}
      for: {<<: *standard, nodeLocations: &zones [us-east1-b, us-east1-c, us-east1-d], nodePoolAutoConfig: *auto}
      at: {id: old, nodeLocations: *zones, nodePoolAutoConfig: {networkTags: *tags, nodeKubeletConfig: *closed}}
    both:
      <<: *settling
      metadata: {annotations: *other, managedFields: [{manager: *composed, fieldsV1: *owns-guard}]}
      for: {<<: *both, nodeLocations: *zones}
      at: {id: other, nodeLocations: *zones, nodePoolAutoConfig: {nodeKubeletConfig: *closed}}
  want: {copied: {nodePoolAutoConfig: null}, both: {nodePoolAutoConfig: *auto}}
  policies: {copied: ["*"], both: ["*"]}

- name: nor where the input has the function leave Autopilot alone, and then there is no warning either
  input: {autopilot: Ignore}
  desired: {c: {<<: *port, metadata: *external}}
  observed: {c: {<<: *settling, for: {<<: *as-default, nodeLocations: *zones, nodePoolAutoConfig: *auto}}}
  want: {c: {nodePoolAutoConfig: null}}
  policies: {c: ["*"]}
  finally: {c: {nodePoolAutoConfig: null}}
