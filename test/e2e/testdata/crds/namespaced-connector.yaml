# The namespaced Connector.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: connectors.vpcaccess.gcp.m.upbound.io
spec:
  group: vpcaccess.gcp.m.upbound.io
  names: {kind: Connector, plural: connectors}
  scope: Namespaced
  versions:
    - name: v1beta1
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
                    ipCidrRange: {type: string}
                    network: {type: string}
                    region: {type: string}
