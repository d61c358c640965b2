apiVersion: compute.gcp.upbound.io/v1beta2
kind: Firewall
metadata:
  name: orders-webhooks
  annotations:
    crossplane.io/composition-resource-name: firewall
spec:
  forProvider:
    sourceRanges: [172.16.9.0/28]
    destinationRanges: [10.0.64.0/22, 10.65.0.0/18]
