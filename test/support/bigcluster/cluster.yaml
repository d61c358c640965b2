# A private regional cluster with two node pools, as the provider leaves it:
# a late-initialized spec, and a full status. Each $WORD is filled in.
apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: $NAME
  uid: $UID
  resourceVersion: "48211"
  generation: 3
  creationTimestamp: "2025-03-04T09:00:00Z"
  finalizers: [finalizer.managedresource.crossplane.io]
  labels: {crossplane.io/composite: $NAME}
  annotations:
    crossplane.io/composition-resource-name: cluster
    crossplane.io/external-create-pending: "2025-03-04T09:00:02Z"
    crossplane.io/external-create-succeeded: "2025-03-04T09:00:02Z"
    crossplane.io/external-name: $NAME
spec:
  deletionPolicy: Delete
  managementPolicies: ["*"]
  providerConfigRef: {name: default}
  forProvider:
    addonsConfig: &addons
      dnsCacheConfig: {enabled: true}
      gcePersistentDiskCsiDriverConfig: {enabled: true}
      horizontalPodAutoscaling: {disabled: false}
      httpLoadBalancing: {disabled: false}
      networkPolicyConfig: {disabled: true}
    clusterAutoscaling: {autoscalingProfile: BALANCED, enabled: false}
    databaseEncryption: {state: DECRYPTED}
    datapathProvider: ADVANCED_DATAPATH
    defaultMaxPodsPerNode: 110
    enableShieldedNodes: true
    initialNodeCount: 1
    ipAllocationPolicy: {stackType: IPV4}
    location: us-central1
    loggingConfig: &logging
      enableComponents: [SYSTEM_COMPONENTS, WORKLOADS]
    masterAuthorizedNetworksConfig: &authorized
      cidrBlocks:
        - {cidrBlock: 192.0.2.0/24, displayName: office}
        - {cidrBlock: 198.51.100.0/24, displayName: build}
    network: $NETWORK
    networkingMode: VPC_NATIVE
    nodeLocations: &zones [us-central1-a, us-central1-b, us-central1-c, us-central1-f]
    privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: $MASTER}
    project: example-project
    releaseChannel: {channel: REGULAR}
    removeDefaultNodePool: true
    resourceLabels: &labels {environment: production, team: platform}
    workloadIdentityConfig: {workloadPool: example-project.svc.id.goog}
status:
  conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2025-03-04T09:00:02Z"}
    - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2025-03-04T09:11:40Z"}
    - {type: LastAsyncOperation, status: "True", reason: Success, lastTransitionTime: "2025-03-04T09:11:38Z"}
  atProvider:
    addonsConfig: *addons
    anonymousAuthenticationConfig: {mode: LIMITED}
    binaryAuthorization: {enabled: false, evaluationMode: DISABLED}
    clusterAutoscaling: {autoscalingProfile: BALANCED, defaultComputeClassEnabled: false, enabled: false}
    clusterIpv4Cidr: $PODS
    controlPlaneEndpointsConfig:
      dnsEndpointConfig: {allowExternalTraffic: false, endpoint: gke-$UID.us-central1.gke.goog}
      ipEndpointsConfig: {enabled: true}
    databaseEncryption: {keyName: "", state: DECRYPTED}
    datapathProvider: ADVANCED_DATAPATH
    defaultMaxPodsPerNode: 110
    defaultSnatStatus: {disabled: false}
    deletionProtection: true
    description: ""
    effectiveLabels: *labels
    enableAutopilot: false
    enableCiliumClusterwideNetworkPolicy: false
    enableIntranodeVisibility: false
    enableKubernetesAlpha: false
    enableL4IlbSubsetting: false
    enableLegacyAbac: false
    enableMultiNetworking: false
    enableShieldedNodes: true
    enableTpu: false
    endpoint: 203.0.113.10
    enterpriseConfig: {clusterTier: STANDARD, desiredTier: ""}
    id: projects/example-project/locations/us-central1/clusters/$NAME
    initialNodeCount: 1
    ipAllocationPolicy:
      clusterIpv4CidrBlock: $PODS
      clusterSecondaryRangeName: gke-$NAME-pods
      podCidrOverprovisionConfig: {disabled: false}
      servicesIpv4CidrBlock: 34.118.224.0/20
      servicesSecondaryRangeName: ""
      stackType: IPV4
    labelFingerprint: a9dc16a7
    location: us-central1
    loggingConfig: *logging
    loggingService: logging.googleapis.com/kubernetes
    masterAuth:
      clientCertificate: ""
      clientCertificateConfig: {issueClientCertificate: false}
      clusterCaCertificate: $CERTIFICATE
    masterAuthorizedNetworksConfig: *authorized
    masterVersion: &version 1.33.5-gke.1080000
    monitoringConfig:
      advancedDatapathObservabilityConfig: {enableMetrics: false, enableRelay: false}
      enableComponents: [SYSTEM_COMPONENTS, STORAGE, HPA, POD, DAEMONSET, DEPLOYMENT, STATEFULSET, CADVISOR, KUBELET]
      managedPrometheus: {enabled: true}
    monitoringService: monitoring.googleapis.com/kubernetes
    network: $LINK
    networkPolicy: {enabled: false, provider: PROVIDER_UNSPECIFIED}
    networkingMode: VPC_NATIVE
    nodeConfig: &node
      bootDisk: {diskType: pd-balanced, provisionedIops: 0, provisionedThroughput: 0, sizeGb: 100}
      bootDiskKmsKey: ""
      diskSizeGb: 100
      diskType: pd-balanced
      enableConfidentialStorage: false
      flexStart: false
      imageType: COS_CONTAINERD
      kubeletConfig:
        containerLogMaxFiles: 0
        containerLogMaxSize: ""
        cpuCfsQuota: false
        cpuCfsQuotaPeriod: ""
        cpuManagerPolicy: ""
        imageGcHighThresholdPercent: 0
        imageGcLowThresholdPercent: 0
        insecureKubeletReadonlyPortEnabled: "FALSE"
        maxParallelImagePulls: 2
        podPidsLimit: 0
      labels: *labels
      localSsdCount: 0
      loggingVariant: DEFAULT
      machineType: e2-standard-8
      metadata: {disable-legacy-endpoints: "true"}
      minCpuPlatform: ""
      nodeGroup: ""
      oauthScopes:
        - https://www.googleapis.com/auth/devstorage.read_only
        - https://www.googleapis.com/auth/logging.write
        - https://www.googleapis.com/auth/monitoring
        - https://www.googleapis.com/auth/service.management.readonly
        - https://www.googleapis.com/auth/servicecontrol
        - https://www.googleapis.com/auth/trace.append
      preemptible: false
      resourceLabels: {goog-gke-node-pool-provisioning-model: on-demand}
      serviceAccount: nodes@example-project.iam.gserviceaccount.com
      shieldedInstanceConfig: {enableIntegrityMonitoring: true, enableSecureBoot: true}
      spot: false
      tags: [gke-node, $NAME]
      workloadMetadataConfig: {mode: GKE_METADATA}
    nodeLocations: *zones
    nodePool:
      - &pool
        name: system
        autoscaling: {locationPolicy: BALANCED, maxNodeCount: 5, minNodeCount: 1, totalMaxNodeCount: 0, totalMinNodeCount: 0}
        initialNodeCount: 1
        instanceGroupUrls: &groups
          - https://www.googleapis.com/compute/v1/projects/example-project/zones/us-central1-a/instanceGroupManagers/gke-$NAME-5d1c0b7e-grp
          - https://www.googleapis.com/compute/v1/projects/example-project/zones/us-central1-b/instanceGroupManagers/gke-$NAME-83f2a6c4-grp
          - https://www.googleapis.com/compute/v1/projects/example-project/zones/us-central1-c/instanceGroupManagers/gke-$NAME-c47e9d10-grp
          - https://www.googleapis.com/compute/v1/projects/example-project/zones/us-central1-f/instanceGroupManagers/gke-$NAME-1b68f3a9-grp
        managedInstanceGroupUrls: *groups
        management: {autoRepair: true, autoUpgrade: true}
        maxPodsPerNode: 110
        namePrefix: ""
        networkConfig: {createPodRange: false, enablePrivateNodes: true, podIpv4CidrBlock: $PODS, podRange: gke-$NAME-pods}
        nodeConfig: *node
        nodeCount: 1
        nodeLocations: *zones
        upgradeSettings: {maxSurge: 1, maxUnavailable: 0, strategy: SURGE}
        version: *version
      - {<<: *pool, name: general}
    nodePoolDefaults:
      nodeConfigDefaults: {insecureKubeletReadonlyPortEnabled: "FALSE", loggingVariant: DEFAULT}
    nodeVersion: *version
    notificationConfig:
      pubsub: {enabled: false, topic: ""}
    podAutoscaling: {hpaProfile: PERFORMANCE}
    privateClusterConfig:
      enablePrivateEndpoint: false
      enablePrivateNodes: true
      masterGlobalAccessConfig: {enabled: false}
      masterIpv4CidrBlock: $MASTER
      peeringName: ""
      privateEndpoint: $ENDPOINT
      privateEndpointSubnetwork: ""
      publicEndpoint: 203.0.113.10
    privateIpv6GoogleAccess: ""
    project: example-project
    rbacBindingConfig: {enableInsecureBindingSystemAuthenticated: false, enableInsecureBindingSystemUnauthenticated: false}
    releaseChannel: {channel: REGULAR}
    removeDefaultNodePool: true
    resourceLabels: *labels
    secretManagerConfig: {enabled: false}
    securityPostureConfig: {mode: BASIC, vulnerabilityMode: VULNERABILITY_DISABLED}
    selfLink: https://container.googleapis.com/v1/projects/example-project/locations/us-central1/clusters/$NAME
    serviceExternalIpsConfig: {enabled: false}
    servicesIpv4Cidr: 34.118.224.0/20
    subnetwork: projects/example-project/regions/us-central1/subnetworks/$NAME
    terraformLabels: *labels
    tpuIpv4CidrBlock: ""
    workloadIdentityConfig: {workloadPool: example-project.svc.id.goog}
