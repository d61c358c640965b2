# The cluster-scoped Spoke.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: spokes.networkconnectivity.gcp.upbound.io
spec:
  group: networkconnectivity.gcp.upbound.io
  names: {kind: Spoke, plural: spokes}
  scope: Cluster
  versions:
    - name: v1beta2
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [forProvider]
              properties:
                forProvider:
                  type: object
                  properties:
                    hub: {type: string}
                    linkedVpcNetwork: {type: object, properties: {uri: {type: string}}}
