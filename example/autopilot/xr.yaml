apiVersion: platform.example.com/v1alpha1
kind: KubernetesCluster
metadata:
  name: orders
  namespace: shop
spec:
  region: europe-west1
  autopilot: true
