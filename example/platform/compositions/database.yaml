# Cloud SQL, and the range that its network gives to private service access.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: database
spec:
  compositeTypeRef:
    apiVersion: platform.example.com/v1alpha1
    kind: XDatabase
  mode: Pipeline
  pipeline:
    - step: environment
      functionRef:
        name: function-environment-configs
      input:
        apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
        kind: Input
        spec:
          environmentConfigs:
            - type: Reference
              ref: {name: address-plan}

    - step: compose
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $xr := .observed.composite.resource }}
            apiVersion: compute.gcp.upbound.io/v1beta1
            kind: GlobalAddress
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: range
            spec:
              forProvider:
                networkRef: {name: {{ $xr.spec.network | quote }}}
                purpose: VPC_PEERING
                addressType: INTERNAL
                prefixLength: 20
            ---
            apiVersion: servicenetworking.gcp.upbound.io/v1beta1
            kind: Connection
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: connection
            spec:
              forProvider:
                networkRef: {name: {{ $xr.spec.network | quote }}}
                service: servicenetworking.googleapis.com
                reservedPeeringRangesSelector: {matchControllerRef: true}
            ---
            apiVersion: sql.gcp.upbound.io/v1beta2
            kind: DatabaseInstance
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: instance
            spec:
              forProvider:
                region: {{ $xr.spec.region | quote }}
                databaseVersion: POSTGRES_15
                settings:
                  tier: db-custom-2-7680
                  ipConfiguration:
                    ipv4Enabled: false
                    privateNetworkRef: {name: {{ $xr.spec.network | quote }}}

    - step: gke
      functionRef:
        name: function-gke
      input:
        apiVersion: gke.fn.crossplane.io/v1beta1
        kind: Input
        fromEnvironment: gke
