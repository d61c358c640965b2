# A cluster, its Subnetwork and its node pool, in another composite's network.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: cluster
spec:
  compositeTypeRef:
    apiVersion: platform.example.com/v1alpha1
    kind: XCluster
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
            {{- $more := $xr.spec.morePodRanges | default list }}
            apiVersion: compute.gcp.upbound.io/v1beta2
            kind: Subnetwork
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: subnetwork
            spec:
              forProvider:
                region: {{ $xr.spec.region | quote }}
                networkRef: {name: {{ $xr.spec.network | quote }}}
                secondaryIpRange:
                  {{- range prepend $more "pods" }}
                  - rangeName: {{ . | quote }}
                  {{- end }}
            ---
            apiVersion: container.gcp.upbound.io/v1beta2
            kind: Cluster
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: cluster
                {{- with $xr.spec.maxNodes }}
                gke.fn.crossplane.io/max-nodes: {{ . | quote }}
                {{- end }}
            spec:
              forProvider:
                location: {{ $xr.spec.region | quote }}
                networkRef: {name: {{ $xr.spec.network | quote }}}
                subnetworkSelector: {matchControllerRef: true}
                initialNodeCount: 1
                removeDefaultNodePool: true
                privateClusterConfig: {enablePrivateNodes: true}
                ipAllocationPolicy:
                  clusterSecondaryRangeName: pods
                  {{- with $more }}
                  additionalPodRangesConfig: {podRangeNames: {{ toJson . }}}
                  {{- end }}
            ---
            apiVersion: container.gcp.upbound.io/v1beta2
            kind: NodePool
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: nodes
            spec:
              forProvider:
                clusterSelector: {matchControllerRef: true}
                autoscaling: {totalMinNodeCount: 3, totalMaxNodeCount: {{ $xr.spec.maxNodes | default 12 }}}

    - step: gke
      functionRef:
        name: function-gke
      input:
        apiVersion: gke.fn.crossplane.io/v1beta1
        kind: Input
        fromEnvironment: gke
