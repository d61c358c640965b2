# This Composition says nothing of the default compute class, so the provider would
# switch it off again after someone enables it with gcloud. The function keeps it.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: compute-class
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
                initialNodeCount: 1
                clusterAutoscaling:
                  autoscalingProfile: OPTIMIZE_UTILIZATION

    - step: gke
      functionRef:
        name: function-gke
