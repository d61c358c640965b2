# The namespaced Cluster, whose blocks are objects.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusters.container.gcp.m.upbound.io
spec:
  group: container.gcp.m.upbound.io
  names: {kind: Cluster, plural: clusters}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [forProvider]
              properties:
                managementPolicies: {type: array, items: {type: string}, default: ["*"]}
                providerConfigRef:
                  type: object
                  default: {kind: ClusterProviderConfig, name: default}
                  properties: {kind: {type: string}, name: {type: string}}
                forProvider:
                  type: object
                  required: [location]
                  properties: &fields
                    clusterAutoscaling:
                      type: object
                      properties:
                        autoscalingProfile: {type: string}
                        defaultComputeClassEnabled: {type: boolean}
                        enabled: {type: boolean}
                    datapathProvider: {type: string}
                    defaultMaxPodsPerNode: {type: number}
                    enableAutopilot: {type: boolean}
                    enableShieldedNodes: {type: boolean}
                    initialNodeCount: {type: number}
                    ipAllocationPolicy:
                      type: object
                      properties:
                        additionalPodRangesConfig:
                          type: object
                          properties:
                            podRangeNames: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                        clusterIpv4CidrBlock: {type: string}
                        clusterSecondaryRangeName: {type: string}
                        servicesIpv4CidrBlock: {type: string}
                        servicesSecondaryRangeName: {type: string}
                        stackType: {type: string}
                    location: {type: string}
                    masterAuthorizedNetworksConfig:
                      type: object
                      properties:
                        cidrBlocks: {type: array, items: {type: object, properties: {cidrBlock: {type: string}}}}
                        gcpPublicCidrsAccessEnabled: {type: boolean}
                    network: {type: string}
                    networkRef: &reference {type: object, properties: {name: {type: string}}}
                    networkSelector: &selector
                      type: object
                      properties:
                        matchControllerRef: {type: boolean}
                        matchLabels: {type: object, additionalProperties: {type: string}}
                    networkPolicy: {type: object, properties: {enabled: {type: boolean}}}
                    nodeLocations: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                    privateClusterConfig:
                      type: object
                      properties:
                        enablePrivateEndpoint: {type: boolean}
                        enablePrivateNodes: {type: boolean}
                        masterIpv4CidrBlock: {type: string}
                    project: {type: string}
                    removeDefaultNodePool: {type: boolean}
                    subnetwork: {type: string}
                    subnetworkRef: *reference
                    subnetworkSelector: *selector
            status:
              type: object
              properties:
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type]
                    properties:
                      lastTransitionTime: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      reason: {type: string}
                      status: {type: string}
                      type: {type: string}
                atProvider: {type: object, properties: {<<: *fields, id: {type: string}}}
