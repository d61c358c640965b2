# The namespaced NetworkPeering.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: networkpeerings.compute.gcp.m.upbound.io
spec:
  group: compute.gcp.m.upbound.io
  names: {kind: NetworkPeering, plural: networkpeerings}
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
                    network: {type: string}
                    networkRef: &reference {type: object, properties: {name: {type: string}}}
                    networkSelector: &selector
                      type: object
                      properties:
                        matchControllerRef: {type: boolean}
                        matchLabels: {type: object, additionalProperties: {type: string}}
                    peerNetwork: {type: string}
                    peerNetworkRef: *reference
                    peerNetworkSelector: *selector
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
