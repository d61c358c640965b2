---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: inputs.gke.fn.crossplane.io
spec:
  group: gke.fn.crossplane.io
  names:
    categories:
    - crossplane
    kind: Input
    listKind: InputList
    plural: inputs
    singular: input
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: Input configures function-gke. Every field is optional, and so
          is the input.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          autopilot:
            default: Fix
            description: Autopilot says what to do with Standard-only fields on an
              Autopilot cluster.
            enum:
            - Fix
            - Reject
            - Ignore
            type: string
          checks:
            description: Checks says what to do about what GKE would refuse.
            properties:
              ignore:
                description: Ignore lists checks to switch off, by the name that each
                  message ends with.
                items:
                  type: string
                type: array
              mode:
                default: Fix
                description: |-
                  Mode is Fix, to make the safe fixes and refuse the rest; Reject, to refuse both;
                  Warn, to change and refuse nothing; or Ignore.
                enum:
                - Fix
                - Reject
                - Warn
                - Ignore
                type: string
            type: object
          defaultComputeClass:
            default: Keep
            description: |-
              DefaultComputeClass says whether to keep a default compute class that was
              switched on outside Crossplane.
            enum:
            - Keep
            - Ignore
            type: string
          fleet:
            description: Fleet says which other resources count.
            properties:
              discovery:
                default: Installed
                description: |-
                  Discovery is Installed, to read every kind that is installed, or None, to read
                  only those that the composite has or refers to.
                enum:
                - Installed
                - None
                type: string
              kinds:
                description: Kinds are read as well, whatever discovery finds.
                items:
                  description: FleetKind is a kind of managed resource. It must be
                    installed.
                  properties:
                    apiVersion:
                      description: APIVersion is the group and version.
                      type: string
                    kind:
                      description: Kind is the kind's name.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  type: object
                type: array
              matchLabels:
                additionalProperties:
                  type: string
                description: |-
                  MatchLabels limits the read to holders with these labels, and is put on the
                  composite's own.
                type: object
              peered:
                description: |-
                  Peered has lists of networks. Each list is one address space, and lists
                  don't merge.
                items:
                  items:
                    type: string
                  type: array
                type: array
              scope:
                default: Network
                description: Scope is Network, or All to make every network one address
                  space.
                enum:
                - Network
                - All
                type: string
            type: object
          fromEnvironment:
            description: |-
              FromEnvironment is a dotted path in the pipeline's environment that has more
              input. This input's own fields win, while reserved and networks add up.
            type: string
          gcp:
            description: GCP says whether to read what is in use from GCP itself.
            properties:
              project:
                description: Project is that of a network that names none. The default
                  is the credential's.
                type: string
              read:
                description: Read adds GCP's subnets, routes, addresses and internal
                  ranges to the fleet.
                type: boolean
            type: object
          imports:
            default: Guard
            description: |-
              Imports is Guard, which forbids updates of a resource that may exist until its
              status shows what GCP has, or Ignore, for a provider that runs without
              management policies.
            enum:
            - Guard
            - Ignore
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          networks:
            description: Networks gives some networks pools and reserved ranges of
              their own.
            items:
              description: Network is one network's part of the address plan.
              properties:
                name:
                  description: Name is a network's name, path or URL. A bare name
                    is that network in any project.
                  type: string
                pools:
                  description: Pools replace the input's, each one whole. Those of
                    the first entry that matches apply.
                  properties:
                    master:
                      description: Master is the pool for control planes.
                      properties:
                        cidrs:
                          description: |-
                            CIDRs are tried in order. The default is 172.16.0.0/12 without Docker's
                            172.17.0.0/16.
                          items:
                            type: string
                          type: array
                        disabled:
                          description: Disabled switches the pool off. Pins are still
                            checked.
                          type: boolean
                        order:
                          default: Lowest
                          description: |-
                            Order is Lowest, for the lowest free block, or ByName, to start the search at a
                            block that the names of the claim or composite and of the resource give.
                          enum:
                          - Lowest
                          - ByName
                          type: string
                        publicClusters:
                          description: PublicClusters gives a range to clusters without
                            private nodes too.
                          type: boolean
                        regions:
                          additionalProperties:
                            items:
                              type: string
                            type: array
                          description: Regions gives CIDRs that replace cidrs in a
                            region.
                          type: object
                      type: object
                    nodes:
                      description: Nodes is the pool for Subnetworks' primary ranges.
                      properties:
                        cidrs:
                          description: CIDRs are tried in order.
                          items:
                            type: string
                          type: array
                        largest:
                          description: |-
                            Largest is the shortest prefix that one range may draw. The default is the
                            shortest that GKE accepts.
                          type: integer
                        order:
                          default: Lowest
                          description: |-
                            Order is Lowest, for the lowest free block, or ByName, to start the search at a
                            block that the names of the claim or composite and of the resource give.
                          enum:
                          - Lowest
                          - ByName
                          type: string
                        rangeNames:
                          description: |-
                            RangeNames has patterns, such as pods-*, for more names of secondary ranges that
                            draw from the pool. It is for pods and services.
                          items:
                            type: string
                          type: array
                        regions:
                          additionalProperties:
                            items:
                              type: string
                            type: array
                          description: Regions gives CIDRs that replace cidrs in a
                            region.
                          type: object
                        size:
                          description: |-
                            Size is a block's prefix length. The default is 22 for nodes and services,
                            18 for pods, and 20 for private services.
                          type: integer
                      type: object
                    pods:
                      description: Pods is the pool for pod ranges.
                      properties:
                        cidrs:
                          description: CIDRs are tried in order.
                          items:
                            type: string
                          type: array
                        largest:
                          description: |-
                            Largest is the shortest prefix that one range may draw. The default is the
                            shortest that GKE accepts.
                          type: integer
                        order:
                          default: Lowest
                          description: |-
                            Order is Lowest, for the lowest free block, or ByName, to start the search at a
                            block that the names of the claim or composite and of the resource give.
                          enum:
                          - Lowest
                          - ByName
                          type: string
                        rangeNames:
                          description: |-
                            RangeNames has patterns, such as pods-*, for more names of secondary ranges that
                            draw from the pool. It is for pods and services.
                          items:
                            type: string
                          type: array
                        regions:
                          additionalProperties:
                            items:
                              type: string
                            type: array
                          description: Regions gives CIDRs that replace cidrs in a
                            region.
                          type: object
                        size:
                          description: |-
                            Size is a block's prefix length. The default is 22 for nodes and services,
                            18 for pods, and 20 for private services.
                          type: integer
                      type: object
                    privateServices:
                      description: PrivateServices is the pool for private service
                        access, as for Cloud SQL.
                      properties:
                        cidrs:
                          description: CIDRs are tried in order.
                          items:
                            type: string
                          type: array
                        largest:
                          description: |-
                            Largest is the shortest prefix that one range may draw. The default is the
                            shortest that GKE accepts.
                          type: integer
                        order:
                          default: Lowest
                          description: |-
                            Order is Lowest, for the lowest free block, or ByName, to start the search at a
                            block that the names of the claim or composite and of the resource give.
                          enum:
                          - Lowest
                          - ByName
                          type: string
                        rangeNames:
                          description: |-
                            RangeNames has patterns, such as pods-*, for more names of secondary ranges that
                            draw from the pool. It is for pods and services.
                          items:
                            type: string
                          type: array
                        regions:
                          additionalProperties:
                            items:
                              type: string
                            type: array
                          description: Regions gives CIDRs that replace cidrs in a
                            region.
                          type: object
                        size:
                          description: |-
                            Size is a block's prefix length. The default is 22 for nodes and services,
                            18 for pods, and 20 for private services.
                          type: integer
                      type: object
                    services:
                      description: Services is the pool for service ranges.
                      properties:
                        cidrs:
                          description: CIDRs are tried in order.
                          items:
                            type: string
                          type: array
                        largest:
                          description: |-
                            Largest is the shortest prefix that one range may draw. The default is the
                            shortest that GKE accepts.
                          type: integer
                        order:
                          default: Lowest
                          description: |-
                            Order is Lowest, for the lowest free block, or ByName, to start the search at a
                            block that the names of the claim or composite and of the resource give.
                          enum:
                          - Lowest
                          - ByName
                          type: string
                        rangeNames:
                          description: |-
                            RangeNames has patterns, such as pods-*, for more names of secondary ranges that
                            draw from the pool. It is for pods and services.
                          items:
                            type: string
                          type: array
                        regions:
                          additionalProperties:
                            items:
                              type: string
                            type: array
                          description: Regions gives CIDRs that replace cidrs in a
                            region.
                          type: object
                        size:
                          description: |-
                            Size is a block's prefix length. The default is 22 for nodes and services,
                            18 for pods, and 20 for private services.
                          type: integer
                      type: object
                  type: object
                reserved:
                  description: |-
                    Reserved lists CIDRs that are in use in this network, and so in all that share
                    its address space.
                  items:
                    type: string
                  type: array
              required:
              - name
              type: object
            type: array
          podRange:
            default: Fix
            description: PodRange says what to do with clusterIpv4Cidr on a VPC-native
              cluster.
            enum:
            - Fix
            - Reject
            - Ignore
            type: string
          pools:
            description: Pools are where ranges are drawn from.
            properties:
              master:
                description: Master is the pool for control planes.
                properties:
                  cidrs:
                    description: |-
                      CIDRs are tried in order. The default is 172.16.0.0/12 without Docker's
                      172.17.0.0/16.
                    items:
                      type: string
                    type: array
                  disabled:
                    description: Disabled switches the pool off. Pins are still checked.
                    type: boolean
                  order:
                    default: Lowest
                    description: |-
                      Order is Lowest, for the lowest free block, or ByName, to start the search at a
                      block that the names of the claim or composite and of the resource give.
                    enum:
                    - Lowest
                    - ByName
                    type: string
                  publicClusters:
                    description: PublicClusters gives a range to clusters without
                      private nodes too.
                    type: boolean
                  regions:
                    additionalProperties:
                      items:
                        type: string
                      type: array
                    description: Regions gives CIDRs that replace cidrs in a region.
                    type: object
                type: object
              nodes:
                description: Nodes is the pool for Subnetworks' primary ranges.
                properties:
                  cidrs:
                    description: CIDRs are tried in order.
                    items:
                      type: string
                    type: array
                  largest:
                    description: |-
                      Largest is the shortest prefix that one range may draw. The default is the
                      shortest that GKE accepts.
                    type: integer
                  order:
                    default: Lowest
                    description: |-
                      Order is Lowest, for the lowest free block, or ByName, to start the search at a
                      block that the names of the claim or composite and of the resource give.
                    enum:
                    - Lowest
                    - ByName
                    type: string
                  rangeNames:
                    description: |-
                      RangeNames has patterns, such as pods-*, for more names of secondary ranges that
                      draw from the pool. It is for pods and services.
                    items:
                      type: string
                    type: array
                  regions:
                    additionalProperties:
                      items:
                        type: string
                      type: array
                    description: Regions gives CIDRs that replace cidrs in a region.
                    type: object
                  size:
                    description: |-
                      Size is a block's prefix length. The default is 22 for nodes and services,
                      18 for pods, and 20 for private services.
                    type: integer
                type: object
              pods:
                description: Pods is the pool for pod ranges.
                properties:
                  cidrs:
                    description: CIDRs are tried in order.
                    items:
                      type: string
                    type: array
                  largest:
                    description: |-
                      Largest is the shortest prefix that one range may draw. The default is the
                      shortest that GKE accepts.
                    type: integer
                  order:
                    default: Lowest
                    description: |-
                      Order is Lowest, for the lowest free block, or ByName, to start the search at a
                      block that the names of the claim or composite and of the resource give.
                    enum:
                    - Lowest
                    - ByName
                    type: string
                  rangeNames:
                    description: |-
                      RangeNames has patterns, such as pods-*, for more names of secondary ranges that
                      draw from the pool. It is for pods and services.
                    items:
                      type: string
                    type: array
                  regions:
                    additionalProperties:
                      items:
                        type: string
                      type: array
                    description: Regions gives CIDRs that replace cidrs in a region.
                    type: object
                  size:
                    description: |-
                      Size is a block's prefix length. The default is 22 for nodes and services,
                      18 for pods, and 20 for private services.
                    type: integer
                type: object
              privateServices:
                description: PrivateServices is the pool for private service access,
                  as for Cloud SQL.
                properties:
                  cidrs:
                    description: CIDRs are tried in order.
                    items:
                      type: string
                    type: array
                  largest:
                    description: |-
                      Largest is the shortest prefix that one range may draw. The default is the
                      shortest that GKE accepts.
                    type: integer
                  order:
                    default: Lowest
                    description: |-
                      Order is Lowest, for the lowest free block, or ByName, to start the search at a
                      block that the names of the claim or composite and of the resource give.
                    enum:
                    - Lowest
                    - ByName
                    type: string
                  rangeNames:
                    description: |-
                      RangeNames has patterns, such as pods-*, for more names of secondary ranges that
                      draw from the pool. It is for pods and services.
                    items:
                      type: string
                    type: array
                  regions:
                    additionalProperties:
                      items:
                        type: string
                      type: array
                    description: Regions gives CIDRs that replace cidrs in a region.
                    type: object
                  size:
                    description: |-
                      Size is a block's prefix length. The default is 22 for nodes and services,
                      18 for pods, and 20 for private services.
                    type: integer
                type: object
              services:
                description: Services is the pool for service ranges.
                properties:
                  cidrs:
                    description: CIDRs are tried in order.
                    items:
                      type: string
                    type: array
                  largest:
                    description: |-
                      Largest is the shortest prefix that one range may draw. The default is the
                      shortest that GKE accepts.
                    type: integer
                  order:
                    default: Lowest
                    description: |-
                      Order is Lowest, for the lowest free block, or ByName, to start the search at a
                      block that the names of the claim or composite and of the resource give.
                    enum:
                    - Lowest
                    - ByName
                    type: string
                  rangeNames:
                    description: |-
                      RangeNames has patterns, such as pods-*, for more names of secondary ranges that
                      draw from the pool. It is for pods and services.
                    items:
                      type: string
                    type: array
                  regions:
                    additionalProperties:
                      items:
                        type: string
                      type: array
                    description: Regions gives CIDRs that replace cidrs in a region.
                    type: object
                  size:
                    description: |-
                      Size is a block's prefix length. The default is 22 for nodes and services,
                      18 for pods, and 20 for private services.
                    type: integer
                type: object
            type: object
          reservation:
            default: Confirmed
            description: |-
              Reservation is Confirmed, which pauses a new resource until its ranges are
              safe, or Immediate, which doesn't and gives no guarantee against races.
            enum:
            - Confirmed
            - Immediate
            type: string
          reserved:
            description: Reserved lists CIDRs that are in use where the function can't
              see them.
            items:
              type: string
            type: array
          statusField:
            description: |-
              StatusField is a field of the composite, such as status.gke, that gets the
              plan. The XRD must declare it.
            type: string
          zones:
            description: Zones says how a new regional cluster gets its zones.
            properties:
              catalog:
                additionalProperties:
                  items:
                    type: string
                  type: array
                description: Catalog maps regions to their zones, over the built-in
                  table.
                type: object
              exclude:
                description: Exclude trims the automatic list.
                items:
                  type: string
                type: array
              machines:
                additionalProperties:
                  items:
                    type: string
                  type: array
                description: Machines maps a machine series, such as g2, a machine
                  type or an accelerator to all of its zones, over the built-in table.
                type: object
              policy:
                default: All
                description: Policy is All, for every zone of the region, or Ignore.
                enum:
                - All
                - Ignore
                type: string
            type: object
        type: object
    served: true
    storage: true
