# The whole address plan. Every Composition reads it, and so do plan and audit.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: address-plan
data:
  gke:
    # For staging, and for any other network that has no pools of its own.
    pools:
      nodes: {cidrs: [10.0.0.0/16], size: 24}
      pods: {cidrs: [10.64.0.0/11], size: 20}
      privateServices: {cidrs: [10.8.0.0/14]}
    reserved: [10.0.0.0/22] # On premises.
    networks:
      - name: prod
        pools:
          master: {cidrs: [172.20.0.0/22]}
          nodes: {cidrs: [10.1.0.0/16], size: 22}
          pods: {cidrs: [10.96.0.0/11], size: 18}
          privateServices: {cidrs: [10.12.0.0/14]}
        reserved: [10.96.0.0/16] # An older cluster, which Terraform manages.
