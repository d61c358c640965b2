apiVersion: gke.fn.crossplane.io/v1beta1
kind: Input
pools:
  master: {cidrs: [172.16.0.0/24]}
  pods: {cidrs: [10.64.0.0/10], size: 16}
