# Has the Prometheus Operator scrape function-gke. Crossplane gives a function's pod no
# scrape annotations, and its Service only the gRPC port, so nothing else finds the metrics.
#
# If Crossplane isn't in the namespace crossplane-system, change it here.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: function-gke
  namespace: crossplane-system
  # Add any labels that your Prometheus's podMonitorSelector asks for.
  # By default, kube-prometheus-stack asks for release: <its Helm release>.
spec:
  selector:
    matchLabels:
      # This is the name of your Function.
      pkg.crossplane.io/function: function-gke
  podMetricsEndpoints:
    # Crossplane declares the port 8080 under this name, with or without a DeploymentRuntimeConfig.
    # The operator scrapes only a declared port, so if you change --metrics-address, declare yours too.
    - port: metrics
