# The first step composes a private cluster without a master range or zones.
# The second, which needs no input, adds both.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: private-cluster
spec:
  compositeTypeRef:
    apiVersion: platform.example.com/v1alpha1
    kind: KubernetesCluster
  mode: Pipeline
  pipeline:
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
            apiVersion: container.gcp.upbound.io/v1beta2
            kind: Cluster
            metadata:
              name: {{ $xr.metadata.name | quote }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: cluster
            spec:
              forProvider:
                location: {{ $xr.spec.region | quote }}
                network: {{ $xr.spec.network | quote }}
                initialNodeCount: 1
                privateClusterConfig:
                  enablePrivateNodes: true

    - step: gke
      functionRef:
        name: function-gke
