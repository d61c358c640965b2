# The staging network.
apiVersion: platform.example.com/v1alpha1
kind: XNetwork
metadata:
  name: staging
