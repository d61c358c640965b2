# Memorystore's cluster-scoped Instance.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: instances.redis.gcp.upbound.io
spec:
  group: redis.gcp.upbound.io
  names: {kind: Instance, plural: instances}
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
                    authorizedNetwork: {type: string}
                    region: {type: string}
                    reservedIpRange: {type: string}
