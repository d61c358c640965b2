# A shuffled three of us-central1's four zones changes later, and GKE refuses the
# update. Leave the zones out: a new cluster gets all four, and the one that is
# running (observed.yaml) keeps its three.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: zones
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
              name: {{ printf "%s-blue" $xr.metadata.name | quote }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: running
            spec:
              forProvider:
                location: {{ $xr.spec.region | quote }}
                enableAutopilot: true
            ---
            apiVersion: container.gcp.upbound.io/v1beta2
            kind: Cluster
            metadata:
              name: {{ printf "%s-green" $xr.metadata.name | quote }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: new
            spec:
              forProvider:
                location: {{ $xr.spec.region | quote }}
                enableAutopilot: true

    - step: gke
      functionRef:
        name: function-gke
