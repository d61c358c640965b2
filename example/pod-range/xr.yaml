apiVersion: platform.example.com/v1alpha1
kind: KubernetesCluster
metadata:
  name: orders
spec:
  region: europe-west1
  podRange: 10.64.0.0/18
