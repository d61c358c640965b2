# Edits that need a replacement.

- name: each of a cluster's, with its live value
  desired:
    a: &edited {for: {location: us-west1-a, network: red, subnetwork: red-sub, description: new, initialNodeCount: 2}}
    b: {for: {defaultMaxPodsPerNode: 32, datapathProvider: ADVANCED_DATAPATH, networkingMode: VPC_NATIVE, confidentialNodes: {enabled: true}, enableKubernetesAlpha: true, enableTpu: true}}
    c: {for: {ipAllocationPolicy: {clusterSecondaryRangeName: p2, servicesSecondaryRangeName: s2}, privateClusterConfig: {privateEndpointSubnetwork: e2}}}
  observed:
    a:
      state: Running
      at: &actual
        location: us-east1-b
        network: projects/p/global/networks/blue
        subnetwork: projects/p/regions/us-east1/subnetworks/blue-sub
        description: old
        initialNodeCount: 1
    b: {state: Running, at: {defaultMaxPodsPerNode: 110, datapathProvider: LEGACY_DATAPATH, networkingMode: ROUTES, confidentialNodes: {enabled: false}, enableKubernetesAlpha: false, enableTpu: false}}
    c: {state: Running, at: {ipAllocationPolicy: {clusterSecondaryRangeName: p1, servicesSecondaryRangeName: s1}, privateClusterConfig: {privateEndpointSubnetwork: e1}}}
  warns: ['"us-east1-b"', 'networks/blue"', 'blue-sub"', '"old"', initialNodeCount is "2", '"110"', LEGACY_DATAPATH, ROUTES, confidentialNodes, enableKubernetesAlpha, enableTpu,
    '"p1"', '"s1"', '"e1"', "[replacement]"]
  reads: []

- name: each of a NodePool's
  desired:
    p: {kind: NodePool, for: {maxPodsPerNode: 32, networkConfig: {podRange: new, podIpv4CidrBlock: 10.65.0.0/18}, nodeConfig: {oauthScopes: [cloud-platform], serviceAccount: new, spot: true}}}
    q: {kind: NodePool, for: {nodeConfig: {preemptible: true, metadata: {a: new}, guestAccelerator: [{type: nvidia-l4, count: 2}], localSsdCount: 1, shieldedInstanceConfig: {enableSecureBoot: true}}}}
  observed:
    p:
      kind: NodePool
      state: Running
      at: {maxPodsPerNode: 110, networkConfig: {podRange: first, podIpv4CidrBlock: 10.64.0.0/18}, nodeConfig: {oauthScopes: &scopes ["https://www.googleapis.com/auth/devstorage.read_only", "https://www.googleapis.com/auth/monitoring"], serviceAccount: default, spot: false}}
    q:
      kind: NodePool
      state: Running
      at: {nodeConfig: {preemptible: false, metadata: {a: old}, guestAccelerator: [{type: nvidia-l4, count: 1}], localSsdCount: 0, shieldedInstanceConfig: {enableSecureBoot: false}}}
  warns: ['"110"', '"first"', 10.64.0.0/18, devstorage.read_only, '"default"', spot, preemptible, a=old, 1 nvidia-l4, localSsdCount, enableSecureBoot, "[replacement]"]

- name: each of a Subnetwork's
  desired: {s: {kind: Subnetwork, for: {region: us-west1, network: red, description: new, ipCidrRange: 10.0.0.0/22}}}
  observed: {s: {kind: Subnetwork, state: Running, for: {ipCidrRange: 10.0.0.0/22}, at: {region: us-east1, network: projects/p/global/networks/blue, description: old}}}
  warns: ['"us-east1"', 'networks/blue"', '"old"', "[replacement]"]

- name: "valid: an edit before GCP has the resource, or one that may not be updated"
  desired: {a: *edited, b: {<<: *edited, spec: {managementPolicies: [Observe]}}}
  observed: {a: {for: {location: us-east1-b, description: old}}, b: {state: Running, at: *actual}}
  unchanged: [a, b]

- name: "valid: other spellings, what GKE chose, and fields that can change"
  desired:
    c:
      for:
        location: us-east1-b
        network: https://www.googleapis.com/compute/v1/projects/p/global/networks/blue
        subnetwork: blue-sub
        datapathProvider: LEGACY_DATAPATH
        defaultMaxPodsPerNode: 110
        privateClusterConfig: {enablePrivateNodes: true}
    p:
      kind: NodePool
      for:
        initialNodeCount: 5
        nodeConfig: {oauthScopes: [monitoring, storage-ro], metadata: {a: b}, machineType: n2, diskSizeGb: 50, imageType: UBUNTU, labels: {a: b}, taint: [{key: a}]}
  observed:
    c: {state: Running, at: {<<: *actual, datapathProvider: DATAPATH_PROVIDER_UNSPECIFIED, defaultMaxPodsPerNode: 110, privateClusterConfig: {enablePrivateNodes: false}}}
    p: {kind: NodePool, state: Running, at: {initialNodeCount: 1, nodeConfig: {oauthScopes: *scopes, metadata: {a: b, disable-legacy-endpoints: "true"}, machineType: e2, diskSizeGb: 100, imageType: COS}}}
  unchanged: [c, p]
