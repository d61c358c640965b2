apiVersion: platform.example.com/v1alpha1
kind: KubernetesCluster
metadata:
  name: orders
  namespace: shop
spec:
  network: prod
  regions: [europe-west1, us-east1]
