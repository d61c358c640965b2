# Beside ipAllocationPolicy, clusterIpv4Cidr is ignored, and GKE picks a pod range
# that can never be changed. The value moves to the field that GKE reads, and is
# then checked against the fleet like any other range.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: pod-range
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
                network: prod
                initialNodeCount: 1
                clusterIpv4Cidr: {{ $xr.spec.podRange | quote }}
                ipAllocationPolicy:
                  stackType: IPV4

    - step: gke
      functionRef:
        name: function-gke
