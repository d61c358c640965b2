# The Cluster of the archived provider-gcp. Its status has no ranges and no zones.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusters.container.gcp.crossplane.io
spec:
  group: container.gcp.crossplane.io
  names: {kind: Cluster, plural: clusters}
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
                deletionPolicy: {type: string, default: Delete}
                providerConfigRef: {type: object, default: {name: default}, properties: {name: {type: string}}}
                forProvider:
                  type: object
                  required: [location]
                  properties:
                    ipAllocationPolicy:
                      type: object
                      properties:
                        clusterIpv4CidrBlock: {type: string}
                        servicesIpv4CidrBlock: {type: string}
                        useIpAliases: {type: boolean}
                    location: {type: string}
                    locations: {type: array, items: {type: string}}
                    network: {type: string}
                    privateClusterConfig:
                      type: object
                      properties:
                        enablePrivateNodes: {type: boolean}
                        masterIpv4CidrBlock: {type: string}
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type]
                    properties:
                      lastTransitionTime: {type: string}
                      message: {type: string}
                      reason: {type: string}
                      status: {type: string}
                      type: {type: string}
                atProvider:
                  type: object
                  properties:
                    location: {type: string}
                    networkConfig: {type: object, properties: {network: {type: string}}}
