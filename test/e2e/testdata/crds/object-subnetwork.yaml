# The cluster-scoped Subnetwork of today's providers.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: subnetworks.compute.gcp.upbound.io
spec:
  group: compute.gcp.upbound.io
  names: {kind: Subnetwork, plural: subnetworks}
  scope: Cluster
  versions:
    - name: v1beta2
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
                deletionPolicy: {type: string, default: Delete}
                providerConfigRef: {type: object, default: {name: default}, properties: {name: {type: string}}}
                forProvider:
                  type: object
                  required: [region]
                  properties: &fields
                    ipCidrRange: {type: string}
                    network: {type: string}
                    project: {type: string}
                    region: {type: string}
                    secondaryIpRange: {type: array, items: {type: object, properties: {ipCidrRange: {type: string}, rangeName: {type: string}}}}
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
