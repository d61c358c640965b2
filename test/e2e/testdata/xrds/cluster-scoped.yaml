# Cluster-scoped and with claims, the only sort that Crossplane 1 has.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xenvironments.e2e.example.com
spec:
  group: e2e.example.com
  names: {kind: XEnvironment, plural: xenvironments}
  claimNames: {kind: Environment, plural: environments}
  versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                parameters: {type: object, x-kubernetes-preserve-unknown-fields: true}
                round: {type: integer, default: 0}
            status:
              type: object
              properties:
                gke: {type: object, x-kubernetes-preserve-unknown-fields: true}
                marked: {type: boolean}
                revision: {type: integer}
                round: {type: integer}
