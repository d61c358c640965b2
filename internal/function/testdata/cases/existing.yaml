- name: a running cluster keeps its range and its three zones when the pool changes
  input: {pools: {master: {cidrs: [192.168.0.0/24]}}}
  desired: {c: {master: auto, for: {location: us-central1}}}
  observed: {c: {for: {location: us-central1, nodeLocations: [us-central1-f, us-central1-a, us-central1-b], privateClusterConfig: {masterIpv4CidrBlock: 10.1.0.0/28}}}}
  want: {c: {$master: 10.1.0.0/28, nodeLocations: [us-central1-f, us-central1-a, us-central1-b]}}

- name: it keeps its ranges when the pools are gone, or the author's pins
  input: {pools: {master: {disabled: true}}, reserved: [10.0.0.0/8]}
  desired: {c: {}}
  observed: {c: {state: Running, master: 10.1.0.0/28, for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18, servicesIpv4CidrBlock: /22}}}}
  want: {c: {privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 10.1.0.0/28}, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18, servicesIpv4CidrBlock: /22}}}

- name: adding the step adds nothing, and the plan has GKE's own choices
  input: {pools: {pods: {cidrs: [10.64.0.0/10]}, services: {cidrs: [10.8.0.0/14]}}}
  desired: {c: {master: auto, for: {location: us-central1}}}
  observed:
    c: {state: Running, master: auto, for: {location: us-central1}, at: {clusterIpv4Cidr: 10.12.0.0/14, servicesIpv4Cidr: 34.118.224.0/20, nodeLocations: [us-central1-a]}}
  unchanged: [c]
  ranges: {c: {pods: 10.12.0.0/14, services: 34.118.224.0/20}}
  says: [can't be added]
  reads: []

- name: a list-shaped block that only the provider wrote is repeated whole
  desired: {c: {api: container.gcp.upbound.io/v1beta1}}
  observed: {c: {api: container.gcp.upbound.io/v1beta1, state: Running, for: {privateClusterConfig: [{masterIpv4CidrBlock: 10.1.0.0/28, masterGlobalAccessConfig: [{enabled: true}]}]}}}
  want: {c: {privateClusterConfig: [{masterIpv4CidrBlock: 10.1.0.0/28, masterGlobalAccessConfig: [{enabled: true}]}]}}

- name: a changed pin keeps the live value
  desired: {c: {master: 10.2.0.0/28}}
  observed: {c: {state: Running, master: 10.1.0.0/28}}
  want: {c: {$master: 10.1.0.0/28}}
  warns: [10.2.0.0/28, 10.1.0.0/28, can't change]

- name: so does one in initProvider, a routes-based one, and an unreadable one
  desired:
    a: {init: {privateClusterConfig: {masterIpv4CidrBlock: 10.2.0.0/28}}}
    b: {for: {clusterIpv4Cidr: 10.8.0.0/14}}
    c: {master: banana}
  observed:
    a: {state: Running, init: {privateClusterConfig: {masterIpv4CidrBlock: 10.1.0.0/28}}}
    b: {state: Running, for: {clusterIpv4Cidr: 10.4.0.0/14}}
    c: {state: Running, master: 10.3.0.0/28}
  want:
    a: {$master: null, /spec.initProvider.privateClusterConfig.masterIpv4CidrBlock: 10.1.0.0/28}
    b: {clusterIpv4Cidr: 10.4.0.0/14}
    c: {$master: 10.3.0.0/28}
  warns: [10.2.0.0/28, 10.8.0.0/14, banana]

- name: a range can't be added
  desired: {a: {master: 10.2.0.0/28}, b: {master: /28}, c: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}}}
  observed: {a: {state: Running, master: auto}, b: {state: Running, master: auto}, c: {state: Running, at: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.8.0.0/14}}}}
  want: {a: {$master: null}, b: {$master: null}, c: {ipAllocationPolicy: null}}
  warns: [can't be added, exists with "10.8.0.0/14"]

- name: pinning what GKE chose is fine
  desired: {c: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.8.0.0/14}}}}
  observed: {c: {state: Running, at: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.8.0.0/14}}}}
  unchanged: [c]

- name: a bare size stands for the range that it got, and can't change
  desired: {same: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: /20}}}, other: {for: {ipAllocationPolicy: {clusterIpv4CidrBlock: /16}}}}
  observed:
    same: {state: Running, for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/20}}}
    other: {state: Running, for: {ipAllocationPolicy: {clusterIpv4CidrBlock: 10.65.0.0/20}}}
  want: {same: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/20}, other: {ipAllocationPolicy.clusterIpv4CidrBlock: 10.65.0.0/20}}
  warns: ['Cluster "other"', /16]

- name: a pin that GCP doesn't have gets a warning
  desired: {c: {master: 10.1.0.0/28}}
  observed: {c: {master: 10.1.0.0/28, at: {id: x, privateClusterConfig: {masterIpv4CidrBlock: 10.2.0.0/28}}}}
  unchanged: [c]
  warns: [GCP reports 10.2.0.0/28]

- name: an import follows the status for what the function chose, absent ranges included
  desired: &private {c: {master: auto, for: {location: us-east1}}}
  observed:
    c:
      master: 172.16.0.0/28
      chosen: &chosen [master, nodeLocations, ipAllocationPolicy.clusterIpv4CidrBlock]
      for: &asked {location: us-east1, nodeLocations: [us-east1-b, us-east1-c, us-east1-d], ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}}
      at: &found {id: x, nodeLocations: [us-east1-d], ipAllocationPolicy: {clusterIpv4CidrBlock: 10.4.0.0/14}}
  want: {c: {$master: null, nodeLocations: [us-east1-d], ipAllocationPolicy: null}}
  ranges: {c: {pods: 10.4.0.0/14}}

- name: one that the provider created doesn't follow a status that is yet to fill
  desired: *private
  observed: {c: {state: Running, master: 172.16.0.0/28, chosen: *chosen, for: *asked, at: {id: x}}}
  want: {c: {$master: 172.16.0.0/28, nodeLocations: [us-east1-b, us-east1-c, us-east1-d], ipAllocationPolicy.clusterIpv4CidrBlock: 10.64.0.0/18}}

- name: the legacy status has no ranges or zones to follow
  desired: {c: {api: container.gcp.crossplane.io/v1beta2, master: auto}}
  observed: {c: {api: container.gcp.crossplane.io/v1beta2, master: 172.16.0.0/28, chosen: [master, locations], for: {locations: [us-east1-b]}, at: {selfLink: x}}}
  want: {c: {$master: 172.16.0.0/28, locations: [us-east1-b]}}

- name: an existing cluster keeps its values without Create
  desired: {c: {master: auto, spec: {managementPolicies: [Observe, Update]}}}
  observed: {c: {state: Running, master: 172.16.0.0/28}}
  want: {c: {$master: 172.16.0.0/28}}

- name: a legacy cluster keeps the switch that makes GKE read its pod range
  desired: {c: {api: container.gcp.crossplane.io/v1beta2}}
  observed: {c: {api: container.gcp.crossplane.io/v1beta2, state: Running, for: {clusterIpv4Cidr: 10.64.0.0/18, ipAllocationPolicy: {useIpAliases: true, clusterIpv4CidrBlock: 10.64.0.0/18}}}}
  want: {c: {clusterIpv4Cidr: null, ipAllocationPolicy: {useIpAliases: true, clusterIpv4CidrBlock: 10.64.0.0/18}}}

- name: a live Subnetwork keeps its ranges by name, in any order
  desired: {s: {kind: Subnetwork, for: {secondaryIpRange: [{rangeName: services, ipCidrRange: /22}, {rangeName: pods}]}}}
  observed:
    s: &live
      kind: Subnetwork
      state: Running
      for: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: &both [{rangeName: pods, ipCidrRange: 10.64.0.0/18}, {rangeName: services, ipCidrRange: 10.8.0.0/22}]}
  want: {s: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: services, ipCidrRange: 10.8.0.0/22}, {rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
  ranges: {s: {nodes: 10.0.0.0/22, pods: 10.64.0.0/18, services: 10.8.0.0/22}}
  reads: []

- name: it keeps its list when the author has none
  desired: {s: {kind: Subnetwork}}
  observed: {s: *live}
  want: {s: {secondaryIpRange: *both}}

- name: a pin that is moved or shrunk stays as it was
  desired: {s: {kind: Subnetwork, for: {ipCidrRange: 10.0.0.0/24, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.70.0.0/18}]}}}
  observed: {s: *live}
  want: {s: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
  warns: [10.0.0.0/24, 10.70.0.0/18]

- name: an added range that GCP already has takes its value, and GKE's own show in the plan
  desired: {s: {kind: Subnetwork, for: {secondaryIpRange: [{rangeName: pods}]}}}
  observed:
    s: {kind: Subnetwork, state: Running, for: {ipCidrRange: 10.1.0.0/22}, at: {secondaryIpRange: [{rangeName: gke-x, ipCidrRange: 10.4.0.0/14}, {rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
  want: {s: {secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}, {rangeName: gke-x, ipCidrRange: 10.4.0.0/14}]}}
  ranges: {s: {nodes: 10.1.0.0/22, pods: 10.64.0.0/18, secondary/gke-x: 10.4.0.0/14}}
  warns: ['"gke-x" is not in the Composition, but stays']

- name: an imported Subnetwork follows its status
  desired: {s: {kind: Subnetwork, for: {secondaryIpRange: [{rangeName: pods}, {rangeName: services}]}}}
  observed:
    s:
      kind: Subnetwork
      chosen: [ipCidrRange, "secondaryIpRange[pods].ipCidrRange", "secondaryIpRange[services].ipCidrRange"]
      for: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: *both}
      at: {id: x, ipCidrRange: 10.5.0.0/24, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.6.0.0/16}]}
  want: {s: {ipCidrRange: 10.5.0.0/24, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.6.0.0/16}]}}
  warns: ["secondaryIpRange[services]"]

- name: an edit can't carry bound ranges into another network unchecked
  input: {reservation: Immediate}
  desired:
    value: {master: auto, for: {network: red}}
    ref: {master: 10.9.0.0/28, for: {networkRef: {name: red}}}
    removed: {master: 10.9.0.16/28}
  observed:
    value: {master: 172.16.0.0/28, chosen: [master]}
    ref: {master: 10.9.0.0/28, for: {networkRef: {name: blue}}}
    removed:
      master: 10.9.0.16/28
      for: {network: blue}
      metadata: {managedFields: [{manager: apiextensions.crossplane.io/composed/1a2b, fieldsV1: {"f:spec": {"f:forProvider": {"f:network": {}}}}}]}
  want:
    value: {network: null}
    ref: {networkRef: {name: blue}}
    removed: {network: blue}
  warns: ['Only if it doesn''t exist in GCP, delete Cluster "xr-value"', xr-ref, xr-removed]

- name: what the provider resolved is no edit, nor is another spelling, and a running cluster is the provider's to guard
  desired:
    resolved: {master: 10.9.0.0/28, for: {networkSelector: {matchLabels: {env: prod}}}}
    respelled: {master: 10.9.0.16/28, for: {network: projects/p/global/networks/vpc}}
    running: {master: 10.9.0.32/28, for: {network: red}}
  observed:
    resolved:
      master: 10.9.0.0/28
      state: Running
      for: {networkSelector: {matchLabels: {env: prod}}, networkRef: {name: net}, network: projects/p/global/networks/vpc}
      metadata: {managedFields: [{manager: apiextensions.crossplane.io/composed/1a2b, fieldsV1: {"f:spec": {"f:forProvider": {"f:networkSelector": {}}}}}]}
    respelled: {master: 10.9.0.16/28, for: {project: p, network: vpc}}
    running: {master: 10.9.0.32/28, state: Running, for: {network: blue}, at: {network: projects/p/global/networks/blue}}
  unchanged: [resolved, respelled, running]
  warns: ['Cluster "running": spec.forProvider.network is "red"']

- name: a provider config can always be corrected, and so can an import's project
  desired:
    config: {master: 10.9.0.0/28, spec: {providerConfigRef: {name: prod}}}
    import: {master: 10.9.0.16/28, spec: &observe {managementPolicies: [Observe]}, for: {project: prod, network: vpc}}
  observed:
    config: {master: 10.9.0.0/28, state: Running, spec: {providerConfigRef: {name: default}}, for: {network: default}}
    import: {master: 10.9.0.16/28, spec: *observe, for: {project: prdo, network: vpc}}
  unchanged: [config, import]

- name: an import with Observe first takes from the status what the function would have drawn
  desired: &open
    c: {master: /28}
    none: {master: /28}
    s: {kind: Subnetwork, for: &open-subnetwork {ipCidrRange: /22, secondaryIpRange: [{rangeName: pods}]}}
  observed:
    c: {master: /28, at: {privateClusterConfig: {masterIpv4CidrBlock: 10.9.0.0/28}}}
    none: {master: /28, at: {id: x}}
    s: {kind: Subnetwork, for: *open-subnetwork, at: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}}
  want:
    c: {$master: 10.9.0.0/28}
    none: {$master: null}
    s: {ipCidrRange: 10.0.0.0/22, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}

- name: a named import can't overwrite a resource that Crossplane has lost sight of
  desired: {c: {name: prod, master: auto, spec: *observe}}
  want: {c: {/metadata: {name: prod, resourceVersion: "1"}}}

- name: renaming a drawn secondary range doesn't delete it
  desired: {s: {kind: Subnetwork, for: {secondaryIpRange: [{rangeName: gke-pods}]}}}
  observed: {s: {<<: *live, chosen: ["secondaryIpRange[pods].ipCidrRange"]}}
  want: {s: {secondaryIpRange: *both}}
  warns: ['"pods" is not in the Composition', "secondaryIpRange[gke-pods]"]

- name: an edit at odds with what was chosen gets a warning
  desired: {c: {for: {location: us-east4, ipAllocationPolicy: {clusterSecondaryRangeName: pods}, privateClusterConfig: {privateEndpointSubnetwork: e}}}}
  observed: {c: {state: Running, master: 172.16.0.0/28, chosen: *chosen, for: *asked}}
  want: {c: {$master: 172.16.0.0/28}}
  warns: [clusterSecondaryRangeName can't stand beside, privateEndpointSubnetwork can't stand beside, outside the region "us-east4"]

- name: a routes-based cluster keeps its range too
  desired: {c: {}}
  observed: {c: {state: Running, for: {clusterIpv4Cidr: 10.4.0.0/14}}}
  want: {c: {clusterIpv4Cidr: 10.4.0.0/14}}

- name: the reason for no master range stays the same once it exists
  input: {pools: {master: {disabled: true}}}
  desired: {c: {}}
  observed: {c: {state: Running}}
  says: [pools.master.disabled]
