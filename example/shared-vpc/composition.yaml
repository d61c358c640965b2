# On a Shared VPC, GKE can't pick ranges. Here the Subnetwork's three and the
# cluster's master range come from the team's pools, and a firewall rule follows them.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: shared-vpc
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
            apiVersion: compute.gcp.upbound.io/v1beta2
            kind: Subnetwork
            metadata:
              name: {{ $xr.metadata.name | quote }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: subnetwork
            spec:
              forProvider:
                project: example-host
                network: projects/example-host/global/networks/shared
                region: {{ $xr.spec.region | quote }}
                privateIpGoogleAccess: true
                secondaryIpRange:
                  - rangeName: pods
                  - rangeName: services
            ---
            apiVersion: container.gcp.upbound.io/v1beta2
            kind: Cluster
            metadata:
              name: {{ $xr.metadata.name | quote }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: cluster
            spec:
              forProvider:
                project: {{ $xr.spec.project | quote }}
                location: {{ $xr.spec.region | quote }}
                network: projects/example-host/global/networks/shared
                subnetworkSelector:
                  matchControllerRef: true
                initialNodeCount: 1
                ipAllocationPolicy:
                  clusterSecondaryRangeName: pods
                  servicesSecondaryRangeName: services
                privateClusterConfig:
                  enablePrivateNodes: true

    - step: gke
      functionRef:
        name: function-gke
      input:
        apiVersion: gke.fn.crossplane.io/v1beta1
        kind: Input
        pools:
          master: {cidrs: [172.16.0.0/20]}
          nodes: {cidrs: [10.0.0.0/16], size: 22}
          pods: {cidrs: [10.64.0.0/10], size: 18}
          services: {cidrs: [10.8.0.0/14], size: 22}
        reserved: [10.0.0.0/20] # On premises.

    # Lets the control plane call admission webhooks. The plan lists a resource's
    # ranges only once they are bound, so the rule appears in the second render.
    - step: firewall
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $xr := .observed.composite.resource }}
            {{- $plan := index .context "gke.fn.crossplane.io/plan" }}
            {{- $master := dig "cluster" "ranges" "master" "" $plan }}
            {{- $nodes := dig "subnetwork" "ranges" "nodes" "" $plan }}
            {{- $pods := dig "cluster" "podRanges" list $plan }}

            {{- /* Crossplane deletes what a step leaves out, so start from the rule that exists. */}}
            {{- $rule := dig "resources" "firewall" "resource" "spec" "forProvider" dict .observed }}
            {{- $from := $rule.sourceRanges }}
            {{- $to := $rule.destinationRanges }}
            {{- if and $master $nodes $pods }}
              {{- $from = list $master }}
              {{- $to = prepend $pods $nodes }}
            {{- end }}

            {{- if or $rule $from }}
            apiVersion: compute.gcp.upbound.io/v1beta2
            kind: Firewall
            metadata:
              name: {{ printf "%s-webhooks" $xr.metadata.name | quote }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: firewall
            spec:
              forProvider:
                project: example-host
                network: projects/example-host/global/networks/shared
                direction: INGRESS
                sourceRanges: {{ $from | toJson }}
                destinationRanges: {{ $to | toJson }}
                allow:
                  - protocol: tcp
                    ports: ["8443", "9443"]
            {{- end }}
