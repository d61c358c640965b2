# The production network.
apiVersion: platform.example.com/v1alpha1
kind: XNetwork
metadata:
  name: prod
