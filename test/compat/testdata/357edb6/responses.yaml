Allocated:
  composite:
    status:
      gke:
        cluster:
          ranges:
            master: 172.16.1.0/28
          state: Bound
          zones:
          - us-east1-b
          - us-east1-c
          - us-east1-d
        subnetwork:
          ranges:
            nodes: 10.0.16.0/22
            pods: 10.68.0.0/18
            pods/pods: 10.68.64.0/20
            services: 10.9.0.0/22
          state: Bound
          zones: []
  conditions:
    RangesAllocated:
      reason: Allocated
      status: STATUS_CONDITION_TRUE
      target: TARGET_COMPOSITE_AND_CLAIM
  context:
    gke.fn.crossplane.io/plan:
      cluster:
        ranges:
          master: 172.16.1.0/28
        state: Bound
        zones:
        - us-east1-b
        - us-east1-c
        - us-east1-d
      subnetwork:
        ranges:
          nodes: 10.0.16.0/22
          pods: 10.68.0.0/18
          pods/pods: 10.68.64.0/20
          services: 10.9.0.0/22
        state: Bound
        zones: []
InvalidInput:
  conditions:
    RangesAllocated:
      reason: InvalidInput
      status: STATUS_CONDITION_FALSE
      target: TARGET_COMPOSITE_AND_CLAIM
  context: {}
InvalidResource:
  conditions:
    RangesAllocated:
      reason: InvalidResource
      status: STATUS_CONDITION_FALSE
      target: TARGET_COMPOSITE_AND_CLAIM
  context:
    gke.fn.crossplane.io/plan:
      cluster:
        ranges: {}
        state: Blocked
        zones: []
NothingToAllocate:
  conditions:
    RangesAllocated:
      reason: NothingToAllocate
      status: STATUS_CONDITION_TRUE
      target: TARGET_COMPOSITE_AND_CLAIM
  context:
    gke.fn.crossplane.io/plan:
      cluster:
        ranges: {}
        state: Bound
        zones: []
PoolExhausted:
  conditions:
    RangesAllocated:
      reason: PoolExhausted
      status: STATUS_CONDITION_FALSE
      target: TARGET_COMPOSITE_AND_CLAIM
  context:
    gke.fn.crossplane.io/plan:
      cluster:
        ranges: {}
        state: Blocked
        zones: []
Proposed:
  conditions:
    RangesAllocated:
      reason: Proposed
      status: STATUS_CONDITION_FALSE
      target: TARGET_COMPOSITE_AND_CLAIM
  context:
    gke.fn.crossplane.io/plan:
      cluster:
        ranges: {}
        state: Proposed
        zones:
        - us-east1-b
        - us-east1-c
        - us-east1-d
      subnetwork:
        ranges: {}
        state: Proposed
        zones: []
RangeConflict:
  conditions:
    RangesAllocated:
      reason: RangeConflict
      status: STATUS_CONDITION_FALSE
      target: TARGET_COMPOSITE_AND_CLAIM
  context:
    gke.fn.crossplane.io/plan:
      cluster:
        ranges: {}
        state: Blocked
        zones: []
      subnetwork:
        ranges: {}
        state: Blocked
        zones: []
UnusedSecondaryRange:
  context:
    gke.fn.crossplane.io/plan:
      subnetwork:
        ranges:
          nodes: 10.0.0.0/22
          secondary/vms: 10.64.0.0/18
        state: Bound
        zones: []
Waiting:
  conditions:
    RangesAllocated:
      reason: Waiting
      status: STATUS_CONDITION_FALSE
      target: TARGET_COMPOSITE_AND_CLAIM
  context:
    gke.fn.crossplane.io/plan:
      cluster:
        ranges: {}
        state: Proposed
        zones:
        - us-east1-b
        - us-east1-c
        - us-east1-d
      subnetwork:
        ranges: {}
        state: Proposed
        zones: []
