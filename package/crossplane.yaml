apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-gke
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Completes GKE clusters with free IP ranges, their region's zones and fields that GKE accepts
    meta.crossplane.io/readme: |
      Add this step after the one that composes a GKE cluster. Each new cluster
      gets the next free master range in its network, even when many are created
      at once, and all of its region's zones. Node, pod and service ranges come
      from your pools in the same way. Fields that Autopilot rejects, or that GKE
      would ignore, are fixed or refused by name.

      The function keeps no store, and needs credentials only if you have it read
      GCP too. A cluster that exists keeps its ranges and zones.
spec:
  capabilities:
    - composition
  crossplane:
    version: ">=v1.17.0-0"
