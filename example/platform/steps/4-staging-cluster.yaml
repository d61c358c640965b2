# The same Composition in staging draws from the other pools, in their sizes.
apiVersion: platform.example.com/v1alpha1
kind: XCluster
metadata:
  name: sandbox
spec:
  network: staging
  region: europe-west1
