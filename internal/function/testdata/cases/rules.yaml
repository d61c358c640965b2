# Each Autopilot field in each mode is in internal/rules.

- name: the legacy pod range moves to where GKE reads it
  desired: {c: {for: {location: us-east4-a, subnetwork: sub, clusterIpv4Cidr: 10.96.0.0/14, ipAllocationPolicy: {servicesIpv4CidrBlock: 10.94.0.0/18}}}}
  want: {c: {clusterIpv4Cidr: null, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.96.0.0/14, servicesIpv4CidrBlock: 10.94.0.0/18}}}
  announces: [moved the pod range]

- name: each way of being VPC-native, in each shape and section
  input: {fleet: {scope: All}}
  desired:
    mode: {for: {networkingMode: VPC_NATIVE, clusterIpv4Cidr: 10.4.0.0/14}}
    autopilot: {for: {enableAutopilot: true, clusterIpv4Cidr: /17}}
    list: {api: container.gcp.upbound.io/v1beta1, for: {clusterIpv4Cidr: 10.8.0.0/14, ipAllocationPolicy: [{}]}}
    init: {for: {ipAllocationPolicy: {}}, init: {clusterIpv4Cidr: 10.12.0.0/14}}
    legacy: {kind: GKECluster, for: {clusterIpv4Cidr: 10.16.0.0/14, ipAllocationPolicy: {}}}
    equal: {for: {clusterIpv4Cidr: 10.20.0.0/14, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.20.0.0/14}}}
    routes: {kind: GKECluster, for: {clusterIpv4Cidr: 10.24.0.0/14, ipAllocationPolicy: {useIpAliases: false}}}
  want:
    mode: {clusterIpv4Cidr: null, ipAllocationPolicy.clusterIpv4CidrBlock: 10.4.0.0/14}
    autopilot: {clusterIpv4Cidr: null, ipAllocationPolicy.clusterIpv4CidrBlock: /17}
    list: {clusterIpv4Cidr: null, ipAllocationPolicy: [{clusterIpv4CidrBlock: 10.8.0.0/14}]}
    init: {/spec.initProvider: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.12.0.0/14}}}
    legacy: {clusterIpv4Cidr: null, ipAllocationPolicy: {useIpAliases: true, clusterIpv4CidrBlock: 10.16.0.0/14}}
    equal: {clusterIpv4Cidr: null, ipAllocationPolicy.clusterIpv4CidrBlock: 10.20.0.0/14}
    routes: {clusterIpv4Cidr: 10.24.0.0/14, ipAllocationPolicy: {useIpAliases: false}}

- name: a moved pod range is a pin like any other
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {c: {for: {clusterIpv4Cidr: 10.96.0.0/14, ipAllocationPolicy: {}}}}
  fleet: [{name: first, at: {clusterIpv4Cidr: 10.96.0.0/12}}]
  refused: [10.96.0.0/14, first]

- name: a moved bare size draws
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {c: {for: {clusterIpv4Cidr: /16, ipAllocationPolicy: {}}}}
  want: {c: {clusterIpv4Cidr: null, ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/16}}

- name: two different pod ranges
  desired: {c: {for: {location: us-east1, clusterIpv4Cidr: 10.96.0.0/14, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.12.0.0/14}}}}
  refused: [10.96.0.0/14, 10.12.0.0/14]

- name: a pod range beside a named one
  desired: {c: {for: {clusterIpv4Cidr: 10.96.0.0/14, ipAllocationPolicy: {clusterSecondaryRangeName: blue}}}}
  refused: [10.96.0.0/14, clusterSecondaryRangeName, blue]

- name: Reject refuses the move
  input: {podRange: Reject}
  desired: {c: {for: {clusterIpv4Cidr: 10.96.0.0/14, ipAllocationPolicy: {}}}}
  refused: [10.96.0.0/14, move it to spec.forProvider.ipAllocationPolicy.clusterIpv4CidrBlock]

- name: but takes an equal value in both
  input: {podRange: Reject}
  desired: {c: {for: &twice {clusterIpv4Cidr: 10.96.0.0/14, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.96.0.0/14}}}}
  want: {c: {/spec.forProvider: *twice}}

- name: Ignore leaves it, and draws no second pod range
  input: {podRange: Ignore, pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: {c: {for: &ignored {clusterIpv4Cidr: 10.96.0.0/14, ipAllocationPolicy: {}}}}
  want: {c: {/spec.forProvider: *ignored}}

- name: on a running cluster the old field stays, with a warning
  desired: {c: {for: *ignored}}
  observed: {c: {state: Running, for: *ignored, at: {clusterIpv4Cidr: 10.4.0.0/14}}}
  unchanged: [c]
  ranges: {c: {pods: 10.4.0.0/14}}
  warns: [left in place]

- name: a cluster made under Fix stays as it is under Reject
  input: {podRange: Reject, autopilot: Reject}
  desired: {c: {for: {enableAutopilot: true, clusterIpv4Cidr: 10.96.0.0/14, enableShieldedNodes: true, binaryAuthorization: {enabled: true}}}}
  observed:
    c:
      state: Running
      for: &fixed {enableAutopilot: true, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.96.0.0/14}, binaryAuthorization: {evaluationMode: PROJECT_SINGLETON_POLICY_ENFORCE}}
  want: {c: {/spec.forProvider: *fixed}}
  warns: [enableShieldedNodes, clusterIpv4Cidr, binaryAuthorization.enabled]

- name: Autopilot loses the Standard fields and keeps the rest
  desired:
    c: {for: {location: europe-west9, enableAutopilot: true, enableShieldedNodes: false, removeDefaultNodePool: true, clusterAutoscaling: {enabled: true, defaultComputeClassEnabled: true}}}
  want: {c: {enableShieldedNodes: null, removeDefaultNodePool: null, clusterAutoscaling: {defaultComputeClassEnabled: true}}}
  announces: ["dropped spec.forProvider.enableShieldedNodes, spec.forProvider.removeDefaultNodePool, spec.forProvider.clusterAutoscaling.enabled"]

- name: the legacy Cluster spells them otherwise, and keeps its binary authorization
  desired:
    c:
      api: container.gcp.crossplane.io/v1beta2
      for:
        autopilot: {enabled: true}
        binaryAuthorization: {enabled: true}
        defaultMaxPodsConstraint: {maxPodsPerNode: 32}
        autoscaling: {enableNodeAutoprovisioning: true, autoscalingProfile: BALANCED}
        networkConfig: {enableIntraNodeVisibility: true}
  want: {c: {/spec.forProvider: {autopilot: {enabled: true}, binaryAuthorization: {enabled: true}, autoscaling: {autoscalingProfile: BALANCED}}}}

- name: enableAutopilot false is a Standard cluster
  desired: {c: {for: {location: us-east1-b, enableAutopilot: false, enableShieldedNodes: true}, init: {enableAutopilot: true}}}
  unchanged: [c]

- name: Autopilot in a zone
  desired: {c: {for: {location: us-central1-a, enableAutopilot: true}}}
  refused: [us-central1-a, region "us-central1"]

- name: all of a resource's problems come together
  input: {autopilot: Reject}
  desired:
    c: {master: 10.0.0.0/24, for: {location: us-central1-a, enableAutopilot: true, networkPolicy: {}, clusterIpv4Cidr: 10.4.0.0/14, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.8.0.0/14}}}
  refused: [us-central1-a, networkPolicy, 10.4.0.0/14, must be a /28]

- name: a NodePool for an Autopilot cluster, however it points there
  desired:
    auto: {name: auto, metadata: {labels: {mode: auto}}, for: {location: us-east1, enableAutopilot: true}}
    standard: {name: standard, for: {location: us-east1}}
    by-ref: {kind: NodePool, for: {clusterRef: {name: auto}}}
    by-name: {kind: NodePool, for: {cluster: auto, location: us-east1}}
    by-selector: {kind: NodePool, for: {clusterSelector: {matchControllerRef: true, matchLabels: {mode: auto}}}}
    fine: {kind: NodePool, for: {clusterRef: {name: standard}}}
    elsewhere: {kind: NodePool, for: {cluster: someone-elses}}
  observed: {standard: {name: standard, state: Running}}
  state: {auto: Bound, by-ref: Blocked, by-name: Blocked, by-selector: Blocked}
  unchanged: [fine, elsewhere]
  refused: ['NodePool "by-ref"', Autopilot]
  reads: []

- name: a Blocked NodePool is let go once its cluster is a Standard one
  desired: {c: {}, p: {kind: NodePool, for: {clusterSelector: {matchControllerRef: true}}}}
  observed: {p: {kind: NodePool, state: Blocked}}
  want: {p: {/metadata: {resourceVersion: "7"}}}

- name: adding the step to a running Autopilot cluster removes nothing
  desired:
    c: {for: &running {location: us-east1-b, enableAutopilot: true, enableShieldedNodes: true, binaryAuthorization: {enabled: true}}}
    p: {kind: NodePool, for: {clusterSelector: {matchControllerRef: true}}}
  observed: {c: {state: Running, for: *running}, p: {kind: NodePool, state: Running, for: {clusterRef: {name: xr-c}}}}
  unchanged: [c, p]
  warns: [enableShieldedNodes, binaryAuthorization.enabled, us-east1-b, 'NodePool "p"']

- name: a Standard field that is added later is kept from it, and the condition says so
  desired: {c: {for: {enableAutopilot: true, removeDefaultNodePool: true}}}
  observed: {c: {state: Running, for: {enableAutopilot: true}}}
  want: {c: {removeDefaultNodePool: null}}
  says: [dropped spec.forProvider.removeDefaultNodePool]

- name: a Standard cluster can't become an Autopilot one, and loses nothing over it
  desired: {c: {for: {enableAutopilot: true, networkPolicy: {enabled: true}}}}
  observed: {c: {state: Running, for: {networkPolicy: {enabled: true}}}}
  unchanged: [c]
  warns: [can't become]

- name: a compute class switched on elsewhere is kept
  desired: {c: {for: {location: europe-west9, enableAutopilot: true}}}
  observed: {c: {for: {location: europe-west9, enableAutopilot: true}, at: {clusterAutoscaling: {enabled: true, defaultComputeClassEnabled: true}}}}
  want: {c: {clusterAutoscaling: {defaultComputeClassEnabled: true}, nodeLocations: null}}
  announces: [defaultComputeClassEnabled]

- name: it stays after the provider has reverted it once
  input: {checks: {mode: Ignore}}
  desired: {c: {for: {clusterAutoscaling: {enabled: true}}}}
  observed: {c: {state: Running, for: {clusterAutoscaling: {defaultComputeClassEnabled: true}}, at: {clusterAutoscaling: {defaultComputeClassEnabled: false}}}}
  want: {c: {clusterAutoscaling: {enabled: true, defaultComputeClassEnabled: true}}}

- name: the author's value wins, and false is never written
  desired:
    for: {for: {clusterAutoscaling: {defaultComputeClassEnabled: false}}}
    init: {init: {clusterAutoscaling: {defaultComputeClassEnabled: false}}}
    "off": {}
  observed:
    for: &on {state: Running, at: {clusterAutoscaling: {defaultComputeClassEnabled: true}}}
    init: *on
    "off": {state: Running, for: {clusterAutoscaling: {defaultComputeClassEnabled: false}}, at: {clusterAutoscaling: {defaultComputeClassEnabled: false}}}
  unchanged: [for, init, "off"]

- name: Ignore doesn't keep it
  input: {defaultComputeClass: Ignore}
  desired: {c: {}}
  observed: {c: *on}
  unchanged: [c]

- name: the rules cover an import, which is warned rather than refused
  desired: {c: {spec: {managementPolicies: [Observe]}, for: {location: us-east1-b, enableAutopilot: true, enableShieldedNodes: true}}}
  want: {c: {enableShieldedNodes: null}}
  state: {c: Bound}
  warns: [us-east1-b]

- name: the legacy provider's copy of a moved pod range is no mistake
  desired: {c: {kind: GKECluster, for: {clusterIpv4Cidr: 10.4.0.0/14, ipAllocationPolicy: {useIpAliases: true}}}}
  observed: {c: {kind: GKECluster, state: Running, for: &copied {clusterIpv4Cidr: 10.4.0.0/14, ipAllocationPolicy: {useIpAliases: true, clusterIpv4CidrBlock: 10.4.0.0/14}}}}
  want: {c: {/spec.forProvider: *copied}}

- name: the kubelet's port is moved in the shape of v1beta1 too
  desired: {c: {api: container.gcp.upbound.io/v1beta1, for: {location: us-east1, enableAutopilot: true, nodePoolDefaults: [{nodeConfigDefaults: &port [{insecureKubeletReadonlyPortEnabled: "FALSE"}]}]}}}
  want: &port-moved {c: {nodePoolDefaults: null, nodePoolAutoConfig: [{nodeKubeletConfig: *port}]}}
  finally: *port-moved
