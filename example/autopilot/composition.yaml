# One Composition serves Standard and Autopilot, so Standard-only fields reach an
# Autopilot cluster. They are dropped or translated, and an event names them.
# With the input `autopilot: Reject` the cluster is refused instead.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: autopilot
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
            apiVersion: container.gcp.m.upbound.io/v1beta1
            kind: Cluster
            metadata:
              name: {{ $xr.metadata.name | quote }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: cluster
            spec:
              forProvider:
                location: {{ $xr.spec.region | quote }}
                enableAutopilot: {{ $xr.spec.autopilot }}
                enableShieldedNodes: true
                removeDefaultNodePool: true
                networkPolicy:
                  enabled: true
                binaryAuthorization:
                  enabled: true
                addonsConfig:
                  dnsCacheConfig:
                    enabled: true
                  httpLoadBalancing:
                    disabled: false

    - step: gke
      functionRef:
        name: function-gke
