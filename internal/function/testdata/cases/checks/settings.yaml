# Settings that GKE or the provider refuses, alone or together.

- name: a private endpoint gets authorized networks, and keeps them
  desired: {c: &endpoint {for: &private {privateClusterConfig: {enablePrivateEndpoint: true}}}}
  want: &authorized {c: {masterAuthorizedNetworksConfig: {}}}
  finally: *authorized
  announces: ["[authorized-networks]"]

- name: the legacy kinds' block is switched on
  desired: {c: {api: container.gcp.crossplane.io/v1beta2, for: *private}}
  finally: {c: {masterAuthorizedNetworksConfig: {enabled: true}}}

- name: a running cluster doesn't get the block
  desired: {c: *endpoint}
  observed: {c: {<<: *endpoint, state: Running}}
  unchanged: [c]
  warns: ["[authorized-networks]"]

- name: an import has authorized networks of its own, so the empty block is taken out
  desired: {c: *endpoint}
  observed:
    c:
      chosen: [masterAuthorizedNetworksConfig]
      spec: {managementPolicies: [Observe, Create, Delete, LateInitialize]}
      for: {<<: *private, masterAuthorizedNetworksConfig: {}}
      at: {id: projects/p/locations/us-east1/clusters/c, masterAuthorizedNetworksConfig: &office {cidrBlocks: [{cidrBlock: 10.9.0.0/16}]}}
  want: {c: {masterAuthorizedNetworksConfig: null}}
  policies: {c: [Observe, Create, Delete, LateInitialize]}
  finally: {c: {masterAuthorizedNetworksConfig: null, /spec.managementPolicies: null}}

- name: "valid: an empty block, DNS-only access, private ranges, and anything beside a public endpoint"
  desired:
    empty: {for: {<<: *private, masterAuthorizedNetworksConfig: {}}}
    init: {for: *private, init: {masterAuthorizedNetworksConfig: *office}}
    dns: {for: {<<: *private, controlPlaneEndpointsConfig: {ipEndpointsConfig: {enabled: false}}}}
    reserved: {for: {<<: *private, masterAuthorizedNetworksConfig: {cidrBlocks: [{cidrBlock: 10.0.0.0/8}, {cidrBlock: 100.64.0.0/10}, {cidrBlock: 240.0.0.0/4}]}}}
    public: {for: {privateClusterConfig: {enablePrivateEndpoint: false}, masterAuthorizedNetworksConfig: &open {cidrBlocks: [{cidrBlock: 0.0.0.0/0}]}}}
  unchanged: [empty, init, dns, reserved, public]

- name: a private endpoint that is open to all
  desired: {c: {for: {<<: *private, masterAuthorizedNetworksConfig: *open}}}
  refused: [0.0.0.0/0, "[open-private-endpoint]"]

- name: a private endpoint that authorizes a public range
  desired: {c: {for: {<<: *private, masterAuthorizedNetworksConfig: {cidrBlocks: [{cidrBlock: 8.8.8.0/24}]}}}}
  warns: [8.8.8.0/24, "[public-authorized-network]"]

- name: a master pin in Docker's range is accepted
  desired: {c: {master: 172.17.0.0/28}}
  state: {c: Proposed}
  warns: ["[docker-range]"]

- name: a default pool that is removed gets one node, and keeps it
  desired:
    absent: &removed {for: {removeDefaultNodePool: true}}
    zero: {for: {removeDefaultNodePool: true, initialNodeCount: 0}}
    init: {for: {removeDefaultNodePool: true}, init: {initialNodeCount: 0}}
  want: &one {absent: {initialNodeCount: 1}, zero: {initialNodeCount: 1}, init: {initialNodeCount: 1}}
  finally: *one
  announces: ["[default-pool-size]"]

- name: a running cluster gets no count
  desired: {c: *removed}
  observed: {c: {<<: *removed, state: Running, at: {id: c, initialNodeCount: 3}}}
  unchanged: [c]

- name: an import's own count replaces the 1
  desired: {c: *removed}
  observed: {c: {chosen: [initialNodeCount], for: {removeDefaultNodePool: true, initialNodeCount: 1}, at: {id: projects/p/locations/us-east1/clusters/c, initialNodeCount: 3}}}
  finally: {c: {initialNodeCount: 3}}

- name: what a fix added stays when the checks are switched off
  input: {checks: {mode: Ignore}}
  desired: {c: {for: {<<: *private, removeDefaultNodePool: true, initialNodeCount: 0}}}
  observed: {c: {state: Running, chosen: [initialNodeCount, masterAuthorizedNetworksConfig], for: {<<: *private, removeDefaultNodePool: true, initialNodeCount: 1, masterAuthorizedNetworksConfig: {}}}}
  finally: {c: {initialNodeCount: 1, masterAuthorizedNetworksConfig: {}}}

- name: no first nodes
  desired: {c: {for: {initialNodeCount: 0}}}
  refused: ["[zero-nodes]"]

- name: an absent count
  input: &all {checks: {}}
  desired: {c: {for: {location: us-east1-b}}}
  unchanged: [c]
  warns: ["[no-node-count]"]

- name: "valid: no count on Autopilot, the legacy kinds or an import, and a count in initProvider"
  input: *all
  desired:
    autopilot: {for: {enableAutopilot: true}}
    counted: {for: {enableAutopilot: true, initialNodeCount: 1}}
    legacy: {api: container.gcp.crossplane.io/v1beta2, for: {}}
    oldest: {kind: GKECluster, for: {}}
    import: {spec: {managementPolicies: [Observe]}, for: {initialNodeCount: 0}}
    init: {for: {}, init: {initialNodeCount: 1}}
  unchanged: [autopilot, counted, legacy, oldest, import, init]

- name: both counts
  desired: {p: &both {kind: NodePool, for: {initialNodeCount: 1, nodeCount: 2}}}
  refused: ["[both-counts]"]

- name: "valid: both counts on a pool that exists, or one of them 0, and nodeCount in initProvider beside the autoscaler"
  desired:
    p: *both
    zero: {kind: NodePool, for: {initialNodeCount: 0, nodeCount: 2}}
    init: {kind: NodePool, for: {autoscaling: &scaling {maxNodeCount: 5}}, init: {nodeCount: 2}}
  observed: {p: {<<: *both, state: Running, at: {id: p}}}
  unchanged: [p, zero, init]

- name: a count that fights the autoscaler
  desired: {p: {kind: NodePool, for: {nodeCount: 2, autoscaling: *scaling}}}
  warns: ["[count-and-autoscaler]"]

- name: upgrades off in the default channel
  desired: {c: {name: c, for: {}}, p: &manual {kind: NodePool, for: {clusterRef: {name: c}, management: {autoUpgrade: false}}}}
  warns: [autoUpgrade, REGULAR, "switch it on, and hold upgrades back with a maintenance exclusion on the cluster", "[upgrades-in-channel]"]

- name: repairs off in the channel of another composite's cluster
  desired: {p: {kind: NodePool, for: {clusterRef: {name: c}, management: {autoRepair: false}}}}
  fleet: [{name: c, for: {releaseChannel: {channel: STABLE}}}]
  warns: [autoRepair, STABLE, "[upgrades-in-channel]"]

- name: "valid: upgrades off without a channel, and absent flags"
  desired:
    c: {name: c, for: {releaseChannel: {channel: UNSPECIFIED}}}
    p: *manual
    d: {name: d, for: {}}
    q: {kind: NodePool, for: {clusterRef: {name: d}, management: {}}}
  unchanged: [p, q]

- name: "valid: an alpha cluster, which needs upgrades and repairs off"
  desired:
    c: {name: c, for: {enableKubernetesAlpha: true}}
    p: {kind: NodePool, for: {clusterRef: {name: c}, management: &by-hand {autoUpgrade: false, autoRepair: false}}}
    q: {kind: NodePool, for: {clusterRef: {name: running}, management: *by-hand}}
    legacy: {api: container.gcp.crossplane.io/v1beta2, name: legacy, for: {enableKubernetesAlpha: true}}
    r: {api: container.gcp.crossplane.io/v1beta1, kind: NodePool, for: {clusterRef: {name: legacy}, management: *by-hand}}
  fleet: [{name: running, state: Running, at: {id: running, enableKubernetesAlpha: true}}]
  unchanged: [p, q, r]

- name: network policy is dropped beside Dataplane V2
  desired:
    c: &policy {for: {datapathProvider: ADVANCED_DATAPATH, networkPolicy: {enabled: true, provider: CALICO}}}
    legacy: {api: container.gcp.crossplane.io/v1beta2, for: {networkConfig: {datapathProvider: ADVANCED_DATAPATH}, networkPolicy: {enabled: true}}}
  want: &no-policy {c: {networkPolicy: null, datapathProvider: ADVANCED_DATAPATH}, legacy: {networkPolicy: null}}
  finally: *no-policy
  announces: ["[dataplane-policy]"]

- name: it stays where the live spec has it
  desired: {c: *policy}
  observed: {c: {<<: *policy, state: Running}}
  unchanged: [c]
  warns: ["[dataplane-policy]"]

- name: it stays on a cluster that runs the older dataplane
  desired: {c: *policy}
  observed: {c: {state: Running, for: {}, at: {id: c, datapathProvider: ""}}}
  unchanged: [c]
  warns: ["[replacement]"]

- name: "valid: policy off beside Dataplane V2, and Calico on the older dataplane"
  desired:
    v2: {for: {datapathProvider: ADVANCED_DATAPATH, networkPolicy: {enabled: false}}}
    calico: {for: {networkPolicy: {enabled: true, provider: CALICO}}}
  unchanged: [v2, calico]

- name: Autopilot's required features are no longer switched off
  desired:
    c: &features-off
      for:
        enableAutopilot: true
        verticalPodAutoscaling: {enabled: false}
        addonsConfig: &addons-off
          httpLoadBalancing: {disabled: true}
          horizontalPodAutoscaling: {disabled: true}
          gcePersistentDiskCsiDriverConfig: {enabled: false}
          gcsFuseCsiDriverConfig: {enabled: false}
          gcpFilestoreCsiDriverConfig: {enabled: false}
  finally: {c: {verticalPodAutoscaling: null, addonsConfig: {gcsFuseCsiDriverConfig: {enabled: false}, gcpFilestoreCsiDriverConfig: {enabled: false}}}}
  announces: ["[autopilot-features]"]

- name: autopilot governs them, and checks.mode doesn't
  input: {autopilot: Reject, checks: {mode: Ignore}}
  desired: {c: *features-off}
  refused: [verticalPodAutoscaling, httpLoadBalancing, horizontalPodAutoscaling, gcePersistentDiskCsiDriverConfig, "[autopilot-features]"]

- name: "valid: those features on, and off on Standard, and Autopilot's own node settings"
  desired:
    autopilot:
      for:
        enableAutopilot: true
        verticalPodAutoscaling: {enabled: true}
        addonsConfig: {httpLoadBalancing: {disabled: false}, gcePersistentDiskCsiDriverConfig: {enabled: true}}
        nodePoolAutoConfig: {networkTags: {tags: [a]}}
        clusterAutoscaling: {autoProvisioningDefaults: {serviceAccount: nodes}}
    standard: {for: {verticalPodAutoscaling: {enabled: false}, addonsConfig: *addons-off}}
  unchanged: [autopilot, standard]

- name: Autopilot without a channel
  desired: {c: {for: {enableAutopilot: true, releaseChannel: {channel: UNSPECIFIED}}}}
  refused: ["[autopilot-channel]"]

- name: nodeConfig on Autopilot
  desired: {c: {for: {enableAutopilot: true, nodeConfig: {serviceAccount: nodes}}}}
  unchanged: [c]
  warns: ["[autopilot-node-config]"]

- name: dual stack without Dataplane V2
  desired: {c: {for: {ipAllocationPolicy: &dual {stackType: IPV4_IPV6}}}}
  refused: [datapathProvider, "[dual-stack]"]

- name: dual stack on routes
  desired: {c: {for: {<<: &v2 {datapathProvider: ADVANCED_DATAPATH, ipAllocationPolicy: *dual}, networkingMode: ROUTES}}}
  refused: [routes-based, "[dual-stack]"]

- name: dual stack in an auto-mode network
  desired: {c: {for: {<<: *v2, networkRef: {name: net}}}}
  fleet: [{kind: Network, name: net, for: {autoCreateSubnetworks: true}}]
  refused: [auto-mode, "[dual-stack]"]

- name: "valid: dual stack with Dataplane V2, and on Autopilot"
  desired: {v2: {for: {<<: *v2, network: vpc}}, autopilot: {for: {enableAutopilot: true, ipAllocationPolicy: *dual}}}
  unchanged: [v2, autopilot]

- name: auto-provisioning without a limit for memory
  desired:
    c: {for: {clusterAutoscaling: {enabled: true, resourceLimits: [{resourceType: cpu, maximum: 8}]}}}
    legacy: {api: container.gcp.crossplane.io/v1beta2, for: {autoscaling: {enableNodeAutoprovisioning: true}}}
  refused: ["no limit for memory;", no limit for cpu or memory, "[autoprovisioning-limits]"]

- name: "valid: auto-provisioning with both limits, or off, and a profile alone"
  desired:
    limited: {for: {clusterAutoscaling: {enabled: true, resourceLimits: [{resourceType: cpu, maximum: 8}, {resourceType: memory, maximum: 8}]}}}
    disabled: {for: {clusterAutoscaling: {enabled: false}}}
    profile: {for: {clusterAutoscaling: {autoscalingProfile: BALANCED}}}
  unchanged: [limited, disabled, profile]

- name: the version of a default pool that is removed is dropped
  desired: {c: {for: {initialNodeCount: 1, removeDefaultNodePool: true, nodeVersion: "1.33", minMasterVersion: "1.34"}}}
  finally: {c: {nodeVersion: null, minMasterVersion: "1.34"}}
  announces: ["[removed-pool-version]"]

- name: a node version that isn't the control plane's
  desired: {c: &versions {for: {nodeVersion: "1.33", minMasterVersion: "1.34"}}}
  refused: ['"1.33"', '"1.34"', "[node-version]"]

- name: "valid: equal versions, and any on a cluster that exists"
  desired: {equal: {for: {nodeVersion: 1.34.1-gke.1, minMasterVersion: 1.34.1-gke.2}}, c: *versions}
  observed: {c: {<<: *versions, state: Running, at: {id: c}}}
  unchanged: [c]
  want: {equal: {nodeVersion: 1.34.1-gke.1}}

- name: the metadata server without Workload Identity
  desired: {p: &metadata {kind: NodePool, for: {clusterRef: {name: c}, nodeConfig: &server {workloadMetadataConfig: {mode: GKE_METADATA}}}}}
  fleet: [{name: c, for: {}}]
  refused: ["[workload-identity]"]

- name: "valid: Workload Identity in the spec or the status, and an unknown cluster"
  desired:
    p: *metadata
    status: {kind: NodePool, for: {clusterRef: {name: d}, nodeConfig: *server}}
    unknown: {kind: NodePool, for: {cluster: terraform, nodeConfig: *server}}
  fleet: [{name: c, for: &identity {workloadIdentityConfig: {workloadPool: p.svc.id.goog}}}, {name: d, for: {}, at: *identity}]
  unchanged: [p, status, unknown]

- name: private nodes on routes
  desired: {mode: {master: auto, for: {networkingMode: ROUTES}}, range: {master: auto, for: {clusterIpv4Cidr: 10.64.0.0/14}}}
  warns: [networkingMode makes, clusterIpv4Cidr alone makes, "[private-routes]"]

- name: Reject refuses what Fix would fix, and all problems come together
  input: {checks: {mode: Reject}}
  desired: {c: &faulty {for: {<<: *private, removeDefaultNodePool: true, datapathProvider: ADVANCED_DATAPATH, networkPolicy: {enabled: true}, clusterAutoscaling: {enabled: true}}}}
  refused: &faults ["[default-pool-size]", "[authorized-networks]", "[dataplane-policy]", "[autoprovisioning-limits]"]

- name: Warn changes and refuses nothing
  input: {checks: {mode: Warn}}
  desired: {c: *faulty}
  unchanged: [c]
  warns: *faults

- name: Ignore says nothing
  input: {checks: {mode: Ignore}}
  desired: {c: *faulty}
  unchanged: [c]

- name: a check that is ignored leaves the others on
  input: {checks: {ignore: [autoprovisioning-limits, dataplane-policy]}}
  desired: {c: *faulty}
  finally: {c: {initialNodeCount: 1, networkPolicy: {enabled: true}}}

- name: an unknown check is refused with the nearest
  input: {checks: {ignore: [rang-name]}}
  desired: {c: *faulty}
  refused: [rang-name, "did you mean range-name?"]

- name: Reject only warns of a cluster that exists, and reads nothing
  input: {checks: {mode: Reject}}
  desired: {c: *faulty}
  observed: {c: {<<: *faulty, state: Running, at: {id: c, datapathProvider: ADVANCED_DATAPATH}}}
  unchanged: [c]
  warns: ["[authorized-networks]", "[dataplane-policy]", "[autoprovisioning-limits]"]
  reads: []

- name: nothing is said of an import that has no status
  desired: {c: {<<: *faulty, spec: {managementPolicies: [Observe, Update]}}}
  unchanged: [c]

- name: no check guesses at a value of the wrong type
  input: *all
  desired:
    count: {for: {initialNodeCount: "3", removeDefaultNodePool: true}}
    limits: {for: {initialNodeCount: 1, clusterAutoscaling: {enabled: true, resourceLimits: [cpu, memory]}}}
    block: {for: {<<: *private, initialNodeCount: 1, masterAuthorizedNetworksConfig: none}}
    version: {for: {initialNodeCount: 1, nodeVersion: "1.34", minMasterVersion: 1.34}}
  refused: [must be a number, must be a list of objects, must be an object, must be a string]
  lacks: ["[default-pool-size]", "[autoprovisioning-limits]", "[authorized-networks]", "[node-version]"]
