# The namespaced GlobalAddress.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: globaladdresses.compute.gcp.m.upbound.io
spec:
  group: compute.gcp.m.upbound.io
  names: {kind: GlobalAddress, plural: globaladdresses}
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
                    address: {type: string}
                    addressType: {type: string}
                    network: {type: string}
                    prefixLength: {type: number}
                    project: {type: string}
                    purpose: {type: string}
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
