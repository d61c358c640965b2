apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusters.example.com
spec:
  group: example.com
  names: {kind: Cluster, plural: clusters}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [location]
              properties:
                location: {type: string}
                private:
                  type: object
                  properties:
                    enabled: {type: boolean}
                ranges:
                  type: array
                  items:
                    type: object
                    properties:
                      cidr: {type: string}
