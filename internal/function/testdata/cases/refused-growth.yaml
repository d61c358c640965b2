# An update that GCP has refused, of a Subnetwork that has a status.

- name: a drawn secondary range that GCP refuses is withdrawn first
  input: &pools {pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: &grown {s: {kind: Subnetwork, for: {<<: &subnet {region: us-east1, network: vpc, ipCidrRange: 10.0.0.0/22}, secondaryIpRange: [&kept {rangeName: services, ipCidrRange: 10.8.0.0/20}, {rangeName: pods}]}}}
  observed:
    s: &refused {kind: Subnetwork, state: Running, chosen: ['secondaryIpRange[pods].ipCidrRange'], for: {<<: *subnet, secondaryIpRange: &asked [*kept, {rangeName: pods, ipCidrRange: 10.64.0.0/18}]},
      at: &status {id: projects/p/regions/us-east1/subnetworks/xr-s, ipCidrRange: 10.0.0.0/22, secondaryIpRange: [*kept]},
      failed: "Invalid IPCidrRange: 10.64.0.0/18 conflicts with existing subnetwork 'old' in region 'us-east1'."}
  want: &withdrawn {s: {secondaryIpRange: [*kept], $former: 'secondaryIpRange[pods].ipCidrRange=10.64.0.0/18', $refused: 10.64.0.0/18, $pending: null, $allocated: null}}
  policies: {s: null}
  always: {s: {/metadata.resourceVersion: "7"}}
  finally: *withdrawn
  reason: Waiting
  announces: [withdrew 10.64.0.0/18]
  reads: []

- name: another goes in once the provider is at rest without it
  input: *pools
  desired: *grown
  observed:
    s: &atRest {kind: Subnetwork, state: Running, for: {<<: *subnet, secondaryIpRange: [*kept]}, at: *status,
      metadata: {generation: 4, annotations: {gke.fn.crossplane.io/refused: 10.64.0.0/18, gke.fn.crossplane.io/former: 'secondaryIpRange[pods].ipCidrRange=10.64.0.0/18'}},
      conditions: [&synced {type: Synced, status: 'True', observedGeneration: 4}, &succeeded {type: LastAsyncOperation, status: 'True', reason: Success}]}
  want: {s: {secondaryIpRange: [*kept]}}
  finally: &replaced {s: {secondaryIpRange: [*kept, {rangeName: pods, ipCidrRange: 10.64.64.0/18}], $former: null, $refused: 10.64.0.0/18, $allocated: 'secondaryIpRange[pods].ipCidrRange'}}
  later: ['GCP refused 10.64.0.0/18', '10.64.64.0/18 replaces it']

- name: not while a retry runs, though Synced is True
  input: *pools
  desired: *grown
  observed: {s: {<<: *atRest, conditions: [*synced, {type: LastAsyncOperation, status: 'False', reason: AsyncUpdateFailure}]}}
  finally: *withdrawn
  reason: Waiting
  reads: []

- name: nor on a status for an earlier spec
  input: *pools
  desired: *grown
  observed: {s: {<<: *atRest, conditions: [{<<: *synced, observedGeneration: 3}, *succeeded]}}
  finally: *withdrawn

- name: nor just after an operation has ended, as the status is older than that
  input: *pools
  desired: *grown
  observed: {s: {<<: *atRest, conditions: [*synced, {<<: *succeeded, lastTransitionTime: '2026-06-01T11:59:31Z'}]}}
  finally: *withdrawn

- name: but 30 s later, even if the provider names no generation
  input: *pools
  desired: *grown
  observed: {s: {<<: *atRest, conditions: [{type: Synced, status: 'True'}, {<<: *succeeded, lastTransitionTime: '2026-06-01T11:59:30Z'}]}}
  finally: *replaced

- name: if GCP has taken the old range after all, that goes back in the list
  input: *pools
  desired: *grown
  observed: {s: {<<: *atRest, at: {<<: *status, secondaryIpRange: *asked}}}
  want: &back {s: {secondaryIpRange: *asked, $former: null, $allocated: 'secondaryIpRange[pods].ipCidrRange'}}
  finally: *back

- name: a withdrawn range that is no longer wanted is let go
  desired: &without {s: {kind: Subnetwork, for: {<<: *subnet, secondaryIpRange: [*kept]}}}
  observed: {s: *atRest}
  want: {s: {secondaryIpRange: [*kept], $former: null}}
  reason: Allocated

- name: and so is one that nothing can replace
  input: {pools: {pods: {cidrs: [10.64.0.0/18]}}}
  desired: *grown
  observed: {s: *atRest}
  want: {s: {secondaryIpRange: [*kept], $former: null}}
  warns: [has no free /18]

- name: the only range is withdrawn with its list
  input: *pools
  desired: {s: {kind: Subnetwork, for: {<<: *subnet, secondaryIpRange: [{rangeName: pods}]}}}
  observed: {s: {<<: *refused, for: {<<: *subnet, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}, at: {<<: *status, secondaryIpRange: []}}}
  finally: {s: {secondaryIpRange: null}}

- name: after a restore that takes an empty list, even while another range waits to go in
  input: *pools
  desired: {s: {kind: Subnetwork, for: {<<: *subnet, secondaryIpRange: [{rangeName: pods}, *kept]}}}
  observed: {s: {<<: *refused, metadata: {uid: s-uid}, for: {<<: *subnet, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}, at: {<<: *status, secondaryIpRange: []}}}
  always: {s: {secondaryIpRange: []}}

- name: and a restored former range is blanked at once
  desired: *without
  observed: {s: {<<: *atRest, metadata: {uid: s-uid, annotations: {gke.fn.crossplane.io/former: 'secondaryIpRange[pods].ipCidrRange=10.64.0.0/18'}}}}
  want: {s: {$former: ''}}

- name: a refused pin stays, and the condition says so
  desired: {s: {kind: Subnetwork, for: {<<: *subnet, secondaryIpRange: *asked}}}
  observed: &refusedPin {s: {<<: *refused, chosen: []}}
  finally: {s: {secondaryIpRange: *asked}}
  reason: RefusedByGCP
  refused: ['secondaryIpRange[pods].ipCidrRange', pin a free range]

- name: another pin withdraws it first
  desired: &repinned {s: {kind: Subnetwork, for: {<<: *subnet, secondaryIpRange: &other [*kept, {rangeName: pods, ipCidrRange: 10.9.0.0/18}]}}}
  observed: *refusedPin
  finally: *withdrawn

- name: and then goes in
  desired: *repinned
  observed: {s: *atRest}
  finally: {s: {secondaryIpRange: *other, $former: null, $allocated: null}}

- name: an edited pin waits while the provider may be adding the old one
  desired: *repinned
  observed: {s: {<<: *refused, chosen: [], conditions: [*synced]}}
  finally: {s: {secondaryIpRange: *asked, $pending: null}}
  warns: [until its provider has added the range that it has now]

- name: a pin that the author removes is held until the provider is at rest
  desired: *without
  observed: *refusedPin
  finally: *withdrawn

- name: and so is the only one, with its list
  desired: &noList {s: {kind: Subnetwork, for: *subnet}}
  observed: {s: {<<: *refused, chosen: [], for: {<<: *subnet, secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]}, at: {<<: *status, secondaryIpRange: []}}}
  finally: {s: {secondaryIpRange: null, $former: 'secondaryIpRange[pods].ipCidrRange=10.64.0.0/18'}}

- name: a list that only the provider wrote is left to it
  desired: *noList
  observed:
    s: {kind: Subnetwork, state: Running, for: {<<: *subnet, secondaryIpRange: [{rangeName: gke-old-pods-0123abcd, ipCidrRange: 10.4.0.0/14}]},
      at: {<<: *status, secondaryIpRange: [{rangeName: gke-new-pods-89abcdef, ipCidrRange: 10.8.0.0/14}]}, failed: The secondary range is in use}
  want: {s: {secondaryIpRange: null, $former: null}}
  warns: [unlisted-gke-range]

- name: a range that GCP has is never withdrawn
  input: {reserved: [10.64.0.0/18], pools: {pods: {cidrs: [10.64.0.0/10]}}}
  desired: *grown
  observed: {s: {<<: *refused, at: {<<: *status, secondaryIpRange: *asked}}}
  finally: {s: {secondaryIpRange: *asked, $refused: null}}
  refused: [can't change]

- name: an update that fails for another reason withdraws nothing
  input: *pools
  desired: *grown
  observed: {s: {<<: *refused, failed: The resource is not ready}}
  finally: {s: {secondaryIpRange: *asked, $former: null}}
  reason: Allocated

- name: a primary range that can't grow is to be set back
  desired: {s: {kind: Subnetwork, for: &larger {<<: *subnet, ipCidrRange: 10.0.0.0/20}}}
  observed: {s: {kind: Subnetwork, state: Running, for: *larger, at: {ipCidrRange: 10.0.0.0/22}, failed: 10.0.0.0/20 conflicts with existing subnetwork 'old'.}}
  finally: {s: {ipCidrRange: 10.0.0.0/20}}
  refused: ['set it back to "10.0.0.0/22"']

- name: Immediate withdraws nothing
  input: {<<: *pools, reservation: Immediate}
  desired: *grown
  observed: {s: *refused}
  finally: {s: {secondaryIpRange: *asked}}
  refused: [reservation is Immediate]
