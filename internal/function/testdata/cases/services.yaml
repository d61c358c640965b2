# Redis instances, file shares and connectors, which are only read.

- name: a master range keeps off a connector, a Redis instance and a file share
  input: &pool {pools: {master: {cidrs: [10.30.0.0/24]}}}
  desired: &private {c: {master: auto, for: {network: vpc}}}
  fleet:
  - &connector {kind: Connector, name: run, for: {region: us-east1, network: vpc, ipCidrRange: 10.30.0.0/28}}
  - {api: &redis redis.gcp.upbound.io/v1beta2, kind: Instance, for: {region: us-east1, authorizedNetwork: vpc, reservedIpRange: 10.30.0.16/29, secondaryIpRange: 10.30.0.32/28}}
  - {api: &filestore filestore.gcp.upbound.io/v1beta2, kind: Instance, for: {location: us-east1-b, networks: [{network: vpc, reservedIpRange: 10.30.0.56/29}]}}
  want: {c: {$master: 10.30.0.64/28}}

- name: the same in the namespaced kinds
  input: *pool
  desired: *private
  fleet:
  - {api: vpcaccess.gcp.m.upbound.io/v1beta1, kind: Connector, metadata: &team {namespace: team}, for: {network: vpc, ipCidrRange: 10.30.0.0/28}}
  - {api: redis.gcp.m.upbound.io/v1beta1, kind: Instance, metadata: *team, init: {authorizedNetwork: vpc, reservedIpRange: 10.30.0.16/29}, for: {}}
  - {api: filestore.gcp.m.upbound.io/v1beta1, kind: Instance, metadata: *team, for: {networks: [{network: vpc, reservedIpRange: 10.30.0.32/29}]}}
  want: {c: {$master: 10.30.0.48/28}}

- name: those of another network, and names in place of CIDRs, hold nothing
  input: *pool
  desired: *private
  fleet:
  - {kind: Connector, for: {region: us-east1, network: elsewhere, ipCidrRange: 10.30.0.0/28}}
  - {api: *filestore, kind: Instance, for: {networks: [{network: vpc, connectMode: PRIVATE_SERVICE_ACCESS, reservedIpRange: shares}]}}
  - {api: *redis, kind: Instance, for: {authorizedNetwork: vpc, connectMode: PRIVATE_SERVICE_ACCESS, reservedIpRange: caches, secondaryIpRange: auto}}
  - {api: *redis, kind: Instance, for: {reservedIpRange: 10.30.0.0/29}}
  want: {c: {$master: 10.30.0.0/28}}

- name: a Redis instance that names no network is in the default one
  input: *pool
  desired: {c: {master: auto}}
  fleet: [{api: *redis, kind: Instance, for: {reservedIpRange: 10.30.0.0/29}}]
  want: {c: {$master: 10.30.0.16/28}}

- name: a Redis instance's reference is followed
  input: *pool
  desired: *private
  fleet:
  - {kind: Network, name: vpc}
  - {kind: Network, name: other}
  - {api: *redis, kind: Instance, for: {authorizedNetworkRef: {name: vpc}, reservedIpRange: 10.30.0.0/29}}
  - {api: *redis, kind: Instance, for: {authorizedNetworkRef: {name: other}, reservedIpRange: 10.30.0.16/29}}
  want: {c: {$master: 10.30.0.16/28}}

- name: the range that GCP chose for a Redis instance shows in its status
  input: *pool
  desired: *private
  fleet: [{api: *redis, kind: Instance, for: {authorizedNetwork: vpc}, at: {effectiveReservedIpRange: 10.30.0.0/29}}]
  want: {c: {$master: 10.30.0.16/28}}

- name: the range that GCP chose for a file share follows from its address and its tier
  input: *pool
  desired: *private
  fleet:
  - {api: *filestore, kind: Instance, for: {tier: ENTERPRISE, networks: [{network: vpc}]}, at: {networks: [{reservedIpRange: '', ipAddresses: [10.30.0.2]}]}}
  - {api: *filestore, kind: Instance, for: {tier: BASIC_HDD, networks: [{network: vpc}]}, at: {networks: [{ipAddresses: [10.30.0.66]}]}}
  want: {c: {$master: 10.30.0.80/28}}

- name: a file share behind Private Service Connect has only an address of a subnet
  input: *pool
  desired: *private
  fleet: [{api: *filestore, kind: Instance, for: {tier: ZONAL, networks: [{network: vpc, connectMode: PRIVATE_SERVICE_CONNECT}]}, at: {networks: [{ipAddresses: [10.30.0.34]}]}}]
  want: {c: {$master: 10.30.0.0/28}}

- name: a pin on a connector is refused
  desired: {s: {kind: Subnetwork, for: {region: us-east1, network: vpc, ipCidrRange: 10.30.0.0/24}}}
  fleet: [*connector]
  refused: [connector range 10.30.0.0/28, Connector "run"]

- name: the composite's own connector is passed on as it is, and avoided
  input: *pool
  desired: {c: {master: auto, for: {network: vpc}}, run: *connector}
  want: {c: {$master: 10.30.0.16/28}, run: {ipCidrRange: 10.30.0.0/28, $state: null, /spec.managementPolicies: null}}

- name: an allocation may be imported round the instance that lies in it
  desired: {g: {kind: GlobalAddress, for: {network: vpc, purpose: VPC_PEERING, address: 10.30.0.0, prefixLength: 20}}}
  fleet: [{api: *redis, kind: Instance, for: {authorizedNetwork: vpc, connectMode: PRIVATE_SERVICE_ACCESS}, at: {effectiveReservedIpRange: 10.30.0.0/29}}]
  state: {g: Proposed}
