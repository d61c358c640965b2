# Unit tests for promtool. A value such as 1x30 is 1 for thirty minutes, and 0+1x30 counts up.
rule_files: [../../../deploy/alerts.yaml]
tests:
  - name: An idle function's pod is replaced, and later nothing is scraped
    interval: 1m
    input_series:
      - {series: 'function_gke_call_duration_seconds_count{instance="a", pod="a"}', values: 0x20 stale}
      - {series: 'function_gke_call_duration_seconds_count{instance="b", pod="b"}', values: _x30 0x20 stale}
    alert_rule_test:
      - {alertname: FunctionGKEMetricsAbsent, eval_time: 20m}
      - {alertname: FunctionGKEMetricsAbsent, eval_time: 29m}
      - {alertname: FunctionGKEMetricsAbsent, eval_time: 50m}
      - alertname: FunctionGKEMetricsAbsent
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: >-
                Prometheus has no metrics of function-gke, so none of its other alerts can fire.
                Check that its pod is running, and that Prometheus selects the PodMonitor in deploy/podmonitor.yaml.

  - name: Production stays full while staging allocates, and is one alert for two replicas
    interval: 1m
    input_series:
      - {series: 'function_gke_network_pool_free_blocks{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 0x30 32x10}
      - {series: 'function_gke_network_pool_free_blocks{instance="b", pod="b", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 0x30 32x10}
      - {series: 'function_gke_network_pool_free_blocks{instance="a", pod="a", network="staging", pool="pods", cidr="10.64.0.0/10"}', values: 48x10 32x30}
      - {series: 'function_gke_network_pool_blocks{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 64x40}
      - {series: 'function_gke_network_pool_blocks{instance="b", pod="b", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 64x40}
      - {series: 'function_gke_network_pool_blocks{instance="a", pod="a", network="staging", pool="pods", cidr="10.64.0.0/10"}', values: 64x40}
    alert_rule_test:
      - {alertname: FunctionGKEPoolFull, eval_time: 4m}
      - alertname: FunctionGKEPoolFull
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, network: production, pool: pods, cidr: 10.64.0.0/10}
            exp_annotations:
              summary: >-
                The pods pool at 10.64.0.0/10 has no room for a block of its size in the network production.
                Add a CIDR to pools.pods.cidrs, or delete a resource that holds a part of it.
      - {alertname: FunctionGKEPoolNearlyFull, eval_time: 20m}
      - {alertname: FunctionGKEPoolFull, eval_time: 32m}

  - name: A pool fragments until nothing fits, with few of its addresses taken
    interval: 1m
    input_series:
      - {series: 'function_gke_network_pool_use_ratio{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 0.05x60}
      - {series: 'function_gke_network_pool_free_blocks{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 13x20 12x20 0x20}
      - {series: 'function_gke_network_pool_blocks{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 64x60}
    alert_rule_test:
      - {alertname: FunctionGKEPoolNearlyFull, eval_time: 20m}
      - {alertname: FunctionGKEPoolNearlyFull, eval_time: 30m}
      - alertname: FunctionGKEPoolNearlyFull
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, network: production, pool: pods, cidr: 10.64.0.0/10}
            exp_annotations:
              summary: The pods pool at 10.64.0.0/10 has room for only 12 more of its size in the network production. Add a CIDR to pools.pods.cidrs.
      - {alertname: FunctionGKEPoolFull, eval_time: 40m}
      - alertname: FunctionGKEPoolFull
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: critical, network: production, pool: pods, cidr: 10.64.0.0/10}
            exp_annotations:
              summary: >-
                The pods pool at 10.64.0.0/10 has no room for a block of its size in the network production.
                Add a CIDR to pools.pods.cidrs, or delete a resource that holds a part of it.
      - {alertname: FunctionGKEPoolNearlyFull, eval_time: 50m}

  - name: A small pool is quiet until its last block, and an empty pool of one block stays quiet
    interval: 1m
    input_series:
      - {series: 'function_gke_network_pool_free_blocks{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/14"}', values: 4x20 2x20 1x20}
      - {series: 'function_gke_network_pool_blocks{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/14"}', values: 4x62}
      - {series: 'function_gke_network_pool_free_blocks{instance="a", pod="a", network="staging", pool="pods", cidr="10.64.0.0/16"}', values: 1x62}
      - {series: 'function_gke_network_pool_blocks{instance="a", pod="a", network="staging", pool="pods", cidr="10.64.0.0/16"}', values: 1x62}
    alert_rule_test:
      - {alertname: FunctionGKEPoolNearlyFull, eval_time: 20m}
      - {alertname: FunctionGKEPoolNearlyFull, eval_time: 40m}
      - alertname: FunctionGKEPoolNearlyFull
        eval_time: 60m
        exp_alerts:
          - exp_labels: {severity: warning, network: production, pool: pods, cidr: 10.64.0.0/14}
            exp_annotations:
              summary: The pods pool at 10.64.0.0/14 has room for only 1 more of its size in the network production. Add a CIDR to pools.pods.cidrs.
      - {alertname: FunctionGKEPoolFull, eval_time: 60m}

  - name: One replica's older draw doesn't hide that the other found the pool full, and the alert ends with the series
    interval: 1m
    input_series:
      - {series: 'function_gke_network_pool_free_blocks{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 3x39 stale}
      - {series: 'function_gke_network_pool_blocks{instance="a", pod="a", network="production", pool="pods", cidr="10.64.0.0/10"}', values: 64x39 stale}
      - {series: 'function_gke_network_pool_free_blocks{instance="b", pod="b", network="production", pool="pods", cidr="10.64.0.0/10"}', values: _x20 0x59 stale}
      - {series: 'function_gke_network_pool_blocks{instance="b", pod="b", network="production", pool="pods", cidr="10.64.0.0/10"}', values: _x20 64x59 stale}
    alert_rule_test:
      - alertname: FunctionGKEPoolNearlyFull
        eval_time: 18m
        exp_alerts:
          - exp_labels: {severity: warning, network: production, pool: pods, cidr: 10.64.0.0/10}
            exp_annotations:
              summary: The pods pool at 10.64.0.0/10 has room for only 3 more of its size in the network production. Add a CIDR to pools.pods.cidrs.
      - alertname: FunctionGKEPoolFull
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical, network: production, pool: pods, cidr: 10.64.0.0/10}
            exp_annotations:
              summary: >-
                The pods pool at 10.64.0.0/10 has no room for a block of its size in the network production.
                Add a CIDR to pools.pods.cidrs, or delete a resource that holds a part of it.
      - {alertname: FunctionGKEPoolNearlyFull, eval_time: 30m}
      - {alertname: FunctionGKEPoolFull, eval_time: 81m}

  - name: One overlap passes, and another stays
    interval: 1m
    input_series:
      - {series: 'function_gke_overlaps{instance="a"}', values: 1x2 0x20 2x20}
    alert_rule_test:
      - {alertname: FunctionGKERangesOverlap, eval_time: 2m}
      - {alertname: FunctionGKERangesOverlap, eval_time: 22m}
      - alertname: FunctionGKERangesOverlap
        eval_time: 42m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: >-
                Ranges overlap in the fleet. Run function-gke audit on the managed resources to see whose,
                and give one of each pair another range.

  - name: A cluster is nearly full during an upgrade, and later two stay so
    interval: 1m
    input_series:
      - {series: 'function_gke_nearly_full_clusters{instance="a", pod="a"}', values: 1x20 0x10 2x40 0x10}
      - {series: 'function_gke_nearly_full_clusters{instance="b", pod="b"}', values: 1x20 0x10 2x40 0x10}
    alert_rule_test:
      - {alertname: FunctionGKEClustersNearlyFull, eval_time: 20m}
      - {alertname: FunctionGKEClustersNearlyFull, eval_time: 50m}
      - alertname: FunctionGKEClustersNearlyFull
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: >-
                Clusters use over 80% of a pod range or a subnet (2 in all). Run function-gke audit on the managed resources,
                and do what each RangeNearlyFull says.
      - {alertname: FunctionGKEClustersNearlyFull, eval_time: 75m}

  - name: Proposals come and go, and one resource stays Blocked
    interval: 1m
    input_series:
      - {series: 'function_gke_held_resources{instance="a", state="Proposed"}', values: 50x10 0 3x25}
      - {series: 'function_gke_held_resources{instance="a", state="Blocked"}', values: 1x40}
    alert_rule_test:
      - {alertname: FunctionGKEResourcesHeld, eval_time: 29m}
      - alertname: FunctionGKEResourcesHeld
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, state: Blocked}
            exp_annotations:
              summary: >-
                Resources have been paused as Blocked for 30 minutes. Find them by the annotation gke.fn.crossplane.io/state,
                and do what the RangesAllocated condition of their composite says.

  - name: One replica syncs, and the other never does
    interval: 1m
    input_series:
      - {series: 'function_gke_watch_ready{instance="a"}', values: 0x2 1x20}
      - {series: 'function_gke_watch_ready{instance="b"}', values: 0x22}
    alert_rule_test:
      - {alertname: FunctionGKEWatchNotReady, eval_time: 2m}
      - alertname: FunctionGKEWatchNotReady
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: b}
            exp_annotations:
              summary: >-
                b can't watch the fleet, so Crossplane has to send it, which takes far more memory.
                Read the function's log for the cause, and check its ClusterRole and its way to the API server.

  - name: An upgrade leaves the role too narrow, until it is applied again
    interval: 1m
    input_series:
      - {series: 'function_gke_unwatched_kinds{instance="a", pod="a"}', values: 2x30 0x10}
      - {series: 'function_gke_unwatched_kinds{instance="b", pod="b"}', values: 2x30 0x10}
    alert_rule_test:
      - {alertname: FunctionGKEKindsUnwatched, eval_time: 10m}
      - alertname: FunctionGKEKindsUnwatched
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: >-
                The role for --watch lacks installed kinds (2 in all), so new ranges may overlap theirs.
                Apply deploy/watch.yaml of the release that is running.
      - {alertname: FunctionGKEKindsUnwatched, eval_time: 32m}

  - name: Waiters are held in one burst, and later all the time
    interval: 1m
    input_series:
      - {series: 'function_gke_turn_wait_seconds_count{instance="a", outcome="held"}', values: 0 40x30 41+1x30}
      - {series: 'function_gke_turn_wait_seconds_count{instance="a", outcome="shared"}', values: 0+10x60}
    alert_rule_test:
      - {alertname: FunctionGKEWaitersHeld, eval_time: 3m}
      - {alertname: FunctionGKEWaitersHeld, eval_time: 20m}
      - alertname: FunctionGKEWaitersHeld
        eval_time: 55m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Composites keep waiting in vain for a read of the fleet. Their conditions have Crossplane's error, if there is one. Otherwise give Crossplane more CPU, or run the function with --watch.

  - name: A typo is corrected, and a conflict stays through a restart
    interval: 1m
    input_series:
      - {series: 'function_gke_refusals_total{instance="a", reason="InvalidInput"}', values: 0+1x3 3x6 0x20}
      - {series: 'function_gke_refusals_total{instance="a", reason="RangeConflict"}', values: 0+1x10 0+1x20}
    alert_rule_test:
      - {alertname: FunctionGKERefusals, eval_time: 5m}
      - alertname: FunctionGKERefusals
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, reason: RangeConflict}
            exp_annotations:
              summary: >-
                Composites keep being refused with RangeConflict. Find them with
                kubectl get events -A --field-selector reason=RangeConflict, and do what the message says.
