# Like composition.yaml, for output that is applied as it is rendered. Nothing is
# paused, so two clusters that are created at once can get the same range.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: private-cluster-immediate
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
      input:
        apiVersion: gke.fn.crossplane.io/v1beta1
        kind: Input
        reservation: Immediate
