apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata: {name: subnet}
spec: {forProvider: {project: p, region: us-east1, network: with-subnet, ipCidrRange: 172.16.0.0/16}}
---
apiVersion: container.gcp.m.upbound.io/v1beta1
kind: Cluster
metadata: {name: scope, namespace: team}
spec: {forProvider: {project: p, network: with-scope, privateClusterConfig: {masterIpv4CidrBlock: 172.16.0.0/28}}}
---
apiVersion: compute.gcp.upbound.io/v1beta1
kind: Subnetwork
metadata: {name: older}
spec: {forProvider: {project: p, region: us-east1, network: with-older, ipCidrRange: 172.16.0.0/16}}
---
apiVersion: compute.gcp.upbound.io/v1beta1
kind: GlobalAddress
metadata: {name: sql}
spec: {forProvider: {project: p, network: with-sql, address: 172.16.0.0, prefixLength: 24}}
---
apiVersion: compute.gcp.upbound.io/v1beta1
kind: NetworkPeering
metadata: {name: a-b}
spec: {forProvider: {network: projects/p/global/networks/a, peerNetwork: projects/p/global/networks/b}}
---
apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata: {name: in-b}
spec: {forProvider: {project: p, region: us-east1, network: b, ipCidrRange: 10.0.0.0/24}}
---
apiVersion: compute.gcp.upbound.io/v1beta1
kind: NetworkPeering
metadata: {name: b-c}
spec: {forProvider: {network: projects/p/global/networks/b, peerNetwork: projects/p/global/networks/c}}
---
apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata: {name: in-c}
spec: {forProvider: {project: p, region: us-east1, network: c, ipCidrRange: 10.0.1.0/24}}
---
apiVersion: compute.gcp.upbound.io/v1beta1
kind: NetworkPeering
metadata: {name: c-d}
spec: {forProvider: {network: projects/p/global/networks/c, peerNetwork: projects/p/global/networks/d}}
---
apiVersion: compute.gcp.upbound.io/v1beta2
kind: Subnetwork
metadata: {name: in-d}
spec: {forProvider: {project: p, region: us-east1, network: d, ipCidrRange: 10.0.2.0/24}}
