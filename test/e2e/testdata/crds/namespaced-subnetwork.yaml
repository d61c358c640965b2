# The namespaced Subnetwork. Its secondary ranges are one atomic list.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: subnetworks.compute.gcp.m.upbound.io
spec:
  group: compute.gcp.m.upbound.io
  names: {kind: Subnetwork, plural: subnetworks}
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
                  required: [region]
                  properties: &fields
                    ipCidrRange: {type: string}
                    network: {type: string}
                    networkRef: {type: object, properties: {name: {type: string}}}
                    networkSelector:
                      type: object
                      properties:
                        matchControllerRef: {type: boolean}
                        matchLabels: {type: object, additionalProperties: {type: string}}
                    project: {type: string}
                    region: {type: string}
                    secondaryIpRange:
                      type: array
                      items:
                        type: object
                        properties:
                          ipCidrRange: {type: string}
                          rangeName: {type: string}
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
                atProvider: {type: object, properties: {<<: *fields, id: {type: string}, selfLink: {type: string}}}
