apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: whole-network
spec:
  compositeTypeRef: {apiVersion: platform.example.com/v1alpha1, kind: KubernetesCluster}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- range $name, $place := dict
              "beside-subnet" "network: with-subnet"
              "beside-scope" "network: with-scope"
              "beside-older" "subnetworkRef: {name: older}"
              "beside-sql" "network: with-sql"
              "waiting" "subnetworkSelector: {matchLabels: {id: later}}" }}
            apiVersion: container.gcp.upbound.io/v1beta2
            kind: Cluster
            metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: {{ $name }}}}
            spec: {forProvider: {project: p, location: us-east1, {{ $place }}, privateClusterConfig: {enablePrivateNodes: true}}}
            ---
            {{- end }}
            apiVersion: compute.gcp.upbound.io/v1beta2
            kind: Subnetwork
            metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: peered}}
            spec: {forProvider: {project: p, region: us-east1, network: a}}

    - step: gke
      functionRef: {name: function-gke}
      input:
        apiVersion: gke.fn.crossplane.io/v1beta1
        kind: Input
        pools: {nodes: {cidrs: [10.0.0.0/16], size: 24}}
