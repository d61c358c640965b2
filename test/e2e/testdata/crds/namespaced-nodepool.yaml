# The namespaced NodePool.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: nodepools.container.gcp.m.upbound.io
spec:
  group: container.gcp.m.upbound.io
  names: {kind: NodePool, plural: nodepools}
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
                  properties: &fields
                    cluster: {type: string}
                    clusterRef: {type: object, properties: {name: {type: string}}}
                    clusterSelector:
                      type: object
                      properties:
                        matchControllerRef: {type: boolean}
                        matchLabels: {type: object, additionalProperties: {type: string}}
                    initialNodeCount: {type: number}
                    location: {type: string}
                    networkConfig:
                      type: object
                      properties:
                        createPodRange: {type: boolean}
                        enablePrivateNodes: {type: boolean}
                        podIpv4CidrBlock: {type: string}
                        podRange: {type: string}
                    nodeConfig:
                      type: object
                      properties:
                        guestAccelerator: {type: array, items: {type: object, properties: {count: {type: number}, type: {type: string}}}}
                        kubeletConfig: {type: object, properties: {cpuCfsQuota: {type: boolean}, cpuManagerPolicy: {type: string}}}
                        machineType: {type: string}
                    nodeLocations: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                    project: {type: string}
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
