apiVersion: gke.fn.crossplane.io/v1beta1
kind: Input
pools:
  pods: {regions: {us-east1: [10.64.0.0/10]}}
reserved: [10.200.0.0/16]
