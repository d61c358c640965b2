# The cluster-scoped Cluster of older providers, whose blocks are atomic lists of one.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusters.container.gcp.upbound.io
spec:
  group: container.gcp.upbound.io
  names: {kind: Cluster, plural: clusters}
  scope: Cluster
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
                deletionPolicy: {type: string, default: Delete}
                providerConfigRef: {type: object, default: {name: default}, properties: {name: {type: string}}}
                managementPolicies: {type: array, items: {type: string}, default: ["*"]}
                forProvider:
                  type: object
                  required: [location]
                  properties: &fields
                    ipAllocationPolicy:
                      type: array
                      items:
                        type: object
                        properties:
                          clusterIpv4CidrBlock: {type: string}
                          servicesIpv4CidrBlock: {type: string}
                    location: {type: string}
                    network: {type: string}
                    nodeLocations: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                    privateClusterConfig:
                      type: array
                      items:
                        type: object
                        properties:
                          enablePrivateNodes: {type: boolean}
                          masterIpv4CidrBlock: {type: string}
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
