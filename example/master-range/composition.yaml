# A second cluster from one Composition hangs if its master range overlaps the
# first one's. Here each gets the lowest /28 that is neither reserved nor held.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: master-range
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
            {{- range $region := $xr.spec.regions }}
            ---
            apiVersion: container.gcp.m.upbound.io/v1beta1
            kind: Cluster
            metadata:
              name: {{ printf "%s-%s" $xr.metadata.name $region | quote }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: {{ $region | quote }}
            spec:
              forProvider:
                location: {{ $region | quote }}
                network: {{ $xr.spec.network | quote }}
                initialNodeCount: 1
                privateClusterConfig:
                  enablePrivateNodes: true
            {{- end }}

    - step: gke
      functionRef:
        name: function-gke
      input:
        apiVersion: gke.fn.crossplane.io/v1beta1
        kind: Input
        pools:
          master:
            cidrs: [172.20.0.0/24]
        reserved: [172.20.0.0/27] # Two clusters that Terraform manages.
