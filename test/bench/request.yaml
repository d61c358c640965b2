# The first request for a new composite, after a step that composed its cluster.
meta:
  capabilities: [CAPABILITY_CAPABILITIES, CAPABILITY_REQUIRED_RESOURCES, CAPABILITY_CONDITIONS]
observed:
  composite:
    resource:
      apiVersion: platform.example.com/v1
      kind: GKECluster
      metadata: {name: new, uid: 0b9f3c52-6a1e-4d57-9c0a-2f4e8d7b1a63, resourceVersion: "40000"}
desired:
  resources:
    cluster:
      resource:
        apiVersion: container.gcp.upbound.io/v1beta2
        kind: Cluster
        metadata: {name: new}
        spec:
          forProvider:
            project: example-project
            location: us-central1
            network: shared
            ipAllocationPolicy: {stackType: IPV4}
            privateClusterConfig: {enablePrivateNodes: true}
