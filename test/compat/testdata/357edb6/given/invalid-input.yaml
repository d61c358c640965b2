apiVersion: gke.fn.crossplane.io/v1beta1
kind: Input
reserved: [nonsense]
