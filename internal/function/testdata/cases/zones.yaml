- name: zones alone need no pause and no read
  desired: {c: {for: {location: europe-west1}}}
  want: {c: {nodeLocations: [europe-west1-b, europe-west1-c, europe-west1-d], /metadata.resourceVersion: "1"}}
  state: {c: Bound}
  reads: []

- name: a zonal cluster gets none
  desired: {a: {for: {location: us-central1-f}}, b: {for: {location: us-central1-ai1a}}, c: {for: {location: u-france-east1-a}}}
  unchanged: [a, b, c]

- name: an unknown region is not guessed
  desired: {a: {for: {location: mars-north1}}, b: {for: {location: u-france-east1}}}
  unchanged: [a, b]
  warns: [mars-north1, u-france-east1, zones.catalog]

- name: the catalog adds and replaces regions, sorted and without AI zones
  input: {zones: {catalog: {mars-north1: [mars-north1-b, mars-north1-ai1a, mars-north1-a], us-east1: [us-east1-c]}}}
  desired: {a: {for: {location: mars-north1}}, b: {for: {location: us-east1}}}
  want: {a: {nodeLocations: [mars-north1-a, mars-north1-b]}, b: {nodeLocations: [us-east1-c]}}

- name: exclude trims the automatic list only
  input: {zones: {exclude: [us-central1-f]}}
  desired: {a: {for: {location: us-central1}}, b: {for: {location: us-central1, nodeLocations: [us-central1-f, us-central1-a]}}}
  want: {a: {nodeLocations: [us-central1-a, us-central1-b, us-central1-c]}}
  unchanged: [b]

- name: exclude leaves nothing
  input: {zones: {exclude: [us-east1-b, us-east1-c, us-east1-d]}}
  desired: {c: {for: {location: us-east1}}}
  refused: [zones.exclude, '"us-east1"']

- name: the author's list in initProvider is kept
  desired: {c: {for: {location: us-east1}, init: {nodeLocations: [us-east1-d]}}}
  unchanged: [c]

- name: the author's list leaves the region
  desired:
    a: {for: {location: europe-west1, nodeLocations: [europe-west1-b, europe-west10-a]}}
    b: {for: {location: us-east1-b, nodeLocations: [us-east4-a]}}
  refused: [europe-west10-a, us-east4-a, nodeLocations]

- name: Ignore leaves zones alone
  input: {zones: {policy: Ignore}}
  desired: {a: {for: {location: us-central1}}, b: {for: {location: mars-north1}}}
  unchanged: [a, b]

- name: chosen zones outlive a change of policy
  input: {zones: {policy: Ignore, exclude: [us-east1-b]}}
  desired: {c: {for: {location: us-east1}}}
  observed: {c: {state: Running, chosen: [nodeLocations], for: {location: us-east1, nodeLocations: [us-east1-b, us-east1-c, us-east1-d]}}}
  want: {c: {nodeLocations: [us-east1-b, us-east1-c, us-east1-d]}}

- name: on a Standard cluster the author's edit wins
  desired: {c: {for: {location: us-east1, nodeLocations: [us-east1-b]}}}
  observed: {c: {state: Running, for: {location: us-east1, nodeLocations: [us-east1-b, us-east1-c]}}}
  unchanged: [c]

- name: an edit that leaves the region only warns
  desired: {c: {for: {location: us-east1, nodeLocations: [us-east4-b]}}}
  observed: {c: {state: Running, for: {location: us-east1, nodeLocations: [us-east1-b]}}}
  unchanged: [c]
  warns: [us-east4-b]

- name: an Autopilot cluster's zones can't change
  desired:
    edited: {for: {location: us-east1, enableAutopilot: true, nodeLocations: [us-east1-b]}}
    added: {for: {location: us-east1, enableAutopilot: true, nodeLocations: [us-east1-b]}}
  observed:
    edited: {state: Running, for: {location: us-east1, enableAutopilot: true, nodeLocations: [us-east1-c, us-east1-b]}}
    added: {state: Running, for: {location: us-east1, enableAutopilot: true}, at: {nodeLocations: [us-east1-c, us-east1-b]}}
  want: {edited: {nodeLocations: [us-east1-c, us-east1-b]}, added: {nodeLocations: null}}
  warns: [can't change, us-east1-b]

- name: another order is no change
  desired: {c: {for: {location: us-east1, enableAutopilot: true, nodeLocations: [us-east1-b, us-east1-c]}}}
  observed: {c: {state: Running, for: {location: us-east1, enableAutopilot: true, nodeLocations: [us-east1-c, us-east1-b]}}}
  unchanged: [c]
