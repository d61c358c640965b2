# Prometheus alerts for function-gke. Add this file to rule_files, or use it as the
# spec of a PrometheusRule. docs/metrics.md describes the metrics.
#
# Replicas see the same fleet, so most rules merge them by leaving out instance and pod.
groups:
  - name: function-gke
    rules:
      # Every other alert is quiet while nothing is scraped. The function serves this series from its start, before any call.
      # If one Prometheus has the metrics of several control planes, copy this rule for each, with a label that selects it.
      - alert: FunctionGKEMetricsAbsent
        expr: absent(function_gke_call_duration_seconds_count)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: >-
            Prometheus has no metrics of function-gke, so none of its other alerts can fire.
            Check that its pod is running, and that Prometheus selects the PodMonitor in deploy/podmonitor.yaml.

      # The pool alerts go by blocks, as a fragmented pool may be full with few of its addresses taken.
      # Without --watch each replica has the value of its own last draw, for an hour. They take the lowest,
      # so an old value can keep an alert on for that hour, but can't hide a full pool.
      #
      # A fifth of a small pool is less than a block, so its last block counts too, unless it has no other.
      - alert: FunctionGKEPoolNearlyFull
        expr: |
          min without (instance, pod) (
            function_gke_network_pool_free_blocks <= clamp_min(function_gke_network_pool_blocks / 5, 1)
            and function_gke_network_pool_free_blocks < function_gke_network_pool_blocks
          ) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: >-
            The {{ $labels.pool }} pool at {{ $labels.cidr }} has room for only {{ $value }} more of its size in the network {{ $labels.network }}.
            Add a CIDR to pools.{{ $labels.pool }}.cidrs.

      - alert: FunctionGKEPoolFull
        expr: min without (instance, pod) (function_gke_network_pool_free_blocks) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: >-
            The {{ $labels.pool }} pool at {{ $labels.cidr }} has no room for a block of its size in the network {{ $labels.network }}.
            Add a CIDR to pools.{{ $labels.pool }}.cidrs, or delete a resource that holds a part of it.

      # Needs --watch.
      - alert: FunctionGKERangesOverlap
        expr: max without (instance, pod) (function_gke_overlaps) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: >-
            Ranges overlap in the fleet. Run function-gke audit on the managed resources to see whose,
            and give one of each pair another range.

      # Needs --watch. An upgrade adds nodes for a while, so it waits.
      - alert: FunctionGKEClustersNearlyFull
        expr: max without (instance, pod) (function_gke_nearly_full_clusters) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: >-
            Clusters use over 80% of a pod range or a subnet ({{ $value }} in all). Run function-gke audit on the managed resources,
            and do what each RangeNearlyFull says.

      # Needs --watch.
      - alert: FunctionGKEResourcesHeld
        expr: max without (instance, pod) (function_gke_held_resources) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: >-
            Resources have been paused as {{ $labels.state }} for 30 minutes. Find them by the annotation gke.fn.crossplane.io/state,
            and do what the RangesAllocated condition of their composite says.

      # Needs --watch.
      - alert: FunctionGKEWatchNotReady
        expr: function_gke_watch_ready == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: >-
            {{ $labels.instance }} can't watch the fleet, so Crossplane has to send it, which takes far more memory.
            Read the function's log for the cause, and check its ClusterRole and its way to the API server.

      # Needs --watch. The counter of problems wouldn't do, as it rises once at the start, and never says that the role was mended.
      - alert: FunctionGKEKindsUnwatched
        expr: max without (instance, pod) (function_gke_unwatched_kinds) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: >-
            The role for --watch lacks installed kinds ({{ $value }} in all), so new ranges may overlap theirs.
            Apply deploy/watch.yaml of the release that is running.

      # A burst may hold a few waiters once. The window is shorter than "for", so that doesn't fire.
      - alert: FunctionGKEWaitersHeld
        expr: sum without (instance, pod, outcome) (rate(function_gke_turn_wait_seconds_count{outcome="held"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: >-
            Composites keep waiting in vain for a read of the fleet. Their conditions have Crossplane's error, if there is one.
            Otherwise give Crossplane more CPU, or run the function with --watch.

      # A refusal counts at every reconcile while its cause stands.
      - alert: FunctionGKERefusals
        expr: sum without (instance, pod) (rate(function_gke_refusals_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: >-
            Composites keep being refused with {{ $labels.reason }}. Find them with
            kubectl get events -A --field-selector reason={{ $labels.reason }}, and do what the message says.
