apiVersion: platform.example.com/v1alpha1
kind: KubernetesCluster
metadata:
  name: orders
spec:
  region: us-central1
