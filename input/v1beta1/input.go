// Package v1beta1 has the function's input.
// +groupName=gke.fn.crossplane.io
// +versionName=v1beta1
package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The input's API version and kind.
const (
	APIVersion = "gke.fn.crossplane.io/v1beta1"
	Kind       = "Input"
)

// Input configures function-gke. Every field is optional, and so is the input.
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=crossplane
type Input struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// FromEnvironment is a dotted path in the pipeline's environment that has more
	// input. This input's own fields win, while reserved and networks add up.
	FromEnvironment string `json:"fromEnvironment,omitempty"`

	// Pools are where ranges are drawn from.
	Pools Pools `json:"pools,omitzero"`

	// Reserved lists CIDRs that are in use where the function can't see them.
	Reserved []string `json:"reserved,omitempty"`

	// Networks gives some networks pools and reserved ranges of their own.
	Networks []Network `json:"networks,omitempty"`

	// Reservation is Confirmed, which pauses a new resource until its ranges are
	// safe, or Immediate, which doesn't and gives no guarantee against races.
	// +kubebuilder:default=Confirmed
	Reservation Reservation `json:"reservation,omitempty"`

	// Imports is Guard, which forbids updates of a resource that may exist until its
	// status shows what GCP has, or Ignore, for a provider that runs without
	// management policies.
	// +kubebuilder:default=Guard
	Imports ImportMode `json:"imports,omitempty"`

	// Fleet says which other resources count.
	Fleet Fleet `json:"fleet,omitzero"`

	// GCP says whether to read what is in use from GCP itself.
	GCP GCP `json:"gcp,omitzero"`

	// Zones says how a new regional cluster gets its zones.
	Zones Zones `json:"zones,omitzero"`

	// Autopilot says what to do with Standard-only fields on an Autopilot cluster.
	// +kubebuilder:default=Fix
	Autopilot RuleMode `json:"autopilot,omitempty"`

	// PodRange says what to do with clusterIpv4Cidr on a VPC-native cluster.
	// +kubebuilder:default=Fix
	PodRange RuleMode `json:"podRange,omitempty"`

	// DefaultComputeClass says whether to keep a default compute class that was
	// switched on outside Crossplane.
	// +kubebuilder:default=Keep
	DefaultComputeClass ComputeClassMode `json:"defaultComputeClass,omitempty"`

	// Checks says what to do about what GKE would refuse.
	Checks Checks `json:"checks,omitzero"`

	// StatusField is a field of the composite, such as status.gke, that gets the
	// plan. The XRD must declare it.
	StatusField string `json:"statusField,omitempty"`
}

// Pools are where ranges are drawn from. Only the master pool has a default.
type Pools struct {
	// Master is the pool for control planes.
	Master MasterPool `json:"master,omitzero"`

	// Nodes is the pool for Subnetworks' primary ranges.
	Nodes *Pool `json:"nodes,omitempty"`

	// Pods is the pool for pod ranges.
	Pods *Pool `json:"pods,omitempty"`

	// Services is the pool for service ranges.
	Services *Pool `json:"services,omitempty"`

	// PrivateServices is the pool for private service access, as for Cloud SQL.
	PrivateServices *Pool `json:"privateServices,omitempty"`
}

// Network is one network's part of the address plan.
type Network struct {
	// Name is a network's name, path or URL. A bare name is that network in any project.
	Name string `json:"name"`

	// Pools replace the input's, each one whole. Those of the first entry that matches apply.
	Pools NetworkPools `json:"pools,omitzero"`

	// Reserved lists CIDRs that are in use in this network, and so in all that share
	// its address space.
	Reserved []string `json:"reserved,omitempty"`
}

// NetworkPools are the pools that a network has in place of the input's.
type NetworkPools struct {
	// Master is the pool for control planes.
	Master *MasterPool `json:"master,omitempty"`

	// Nodes is the pool for Subnetworks' primary ranges.
	Nodes *Pool `json:"nodes,omitempty"`

	// Pods is the pool for pod ranges.
	Pods *Pool `json:"pods,omitempty"`

	// Services is the pool for service ranges.
	Services *Pool `json:"services,omitempty"`

	// PrivateServices is the pool for private service access, as for Cloud SQL.
	PrivateServices *Pool `json:"privateServices,omitempty"`
}

// MasterPool hands out a /28 to each control plane.
type MasterPool struct {
	// CIDRs are tried in order. The default is 172.16.0.0/12 without Docker's
	// 172.17.0.0/16.
	CIDRs []string `json:"cidrs,omitempty"`

	// Regions gives CIDRs that replace cidrs in a region.
	Regions map[string][]string `json:"regions,omitempty"`

	// Order is Lowest, for the lowest free block, or ByName, to start the search at a
	// block that the names of the claim or composite and of the resource give.
	// +kubebuilder:default=Lowest
	Order PoolOrder `json:"order,omitempty"`

	// PublicClusters gives a range to clusters without private nodes too.
	PublicClusters bool `json:"publicClusters,omitempty"`

	// Disabled switches the pool off. Pins are still checked.
	Disabled bool `json:"disabled,omitempty"`
}

// Pool hands out blocks of one size, unless a field asks for another.
type Pool struct {
	// CIDRs are tried in order.
	CIDRs []string `json:"cidrs,omitempty"`

	// Regions gives CIDRs that replace cidrs in a region.
	Regions map[string][]string `json:"regions,omitempty"`

	// Size is a block's prefix length. The default is 22 for nodes and services,
	// 18 for pods, and 20 for private services.
	Size *int `json:"size,omitempty"`

	// Largest is the shortest prefix that one range may draw. The default is the
	// shortest that GKE accepts.
	Largest *int `json:"largest,omitempty"`

	// Order is Lowest, for the lowest free block, or ByName, to start the search at a
	// block that the names of the claim or composite and of the resource give.
	// +kubebuilder:default=Lowest
	Order PoolOrder `json:"order,omitempty"`

	// RangeNames has patterns, such as pods-*, for more names of secondary ranges that
	// draw from the pool. It is for pods and services.
	RangeNames []string `json:"rangeNames,omitempty"`
}

// Fleet says which other resources count.
type Fleet struct {
	// Scope is Network, or All to make every network one address space.
	// +kubebuilder:default=Network
	Scope Scope `json:"scope,omitempty"`

	// Peered has lists of networks. Each list is one address space, and lists
	// don't merge.
	Peered [][]string `json:"peered,omitempty"`

	// Discovery is Installed, to read every kind that is installed, or None, to read
	// only those that the composite has or refers to.
	// +kubebuilder:default=Installed
	Discovery Discovery `json:"discovery,omitempty"`

	// Kinds are read as well, whatever discovery finds.
	Kinds []FleetKind `json:"kinds,omitempty"`

	// MatchLabels limits the read to holders with these labels, and is put on the
	// composite's own.
	MatchLabels map[string]string `json:"matchLabels,omitempty"`
}

// FleetKind is a kind of managed resource. It must be installed.
type FleetKind struct {
	// APIVersion is the group and version.
	APIVersion string `json:"apiVersion"`

	// Kind is the kind's name.
	Kind string `json:"kind"`
}

// GCP says whether to read what is in use from GCP itself.
type GCP struct {
	// Read adds GCP's subnets, routes, addresses and internal ranges to the fleet.
	Read bool `json:"read,omitempty"`

	// Project is that of a network that names none. The default is the credential's.
	Project string `json:"project,omitempty"`
}

// Zones says how a new regional cluster gets its zones.
type Zones struct {
	// Policy is All, for every zone of the region, or Ignore.
	// +kubebuilder:default=All
	Policy ZonePolicy `json:"policy,omitempty"`

	// Exclude trims the automatic list.
	Exclude []string `json:"exclude,omitempty"`

	// Catalog maps regions to their zones, over the built-in table.
	Catalog map[string][]string `json:"catalog,omitempty"`

	// Machines maps a machine series, such as g2, a machine type or an accelerator to all of its zones, over the built-in table.
	Machines map[string][]string `json:"machines,omitempty"`
}

// Checks says what to do about what GKE would refuse.
type Checks struct {
	// Mode is Fix, to make the safe fixes and refuse the rest; Reject, to refuse both;
	// Warn, to change and refuse nothing; or Ignore.
	// +kubebuilder:default=Fix
	Mode CheckMode `json:"mode,omitempty"`

	// Ignore lists checks to switch off, by the name that each message ends with.
	Ignore []string `json:"ignore,omitempty"`
}

// CheckMode is what the checks do about a fault.
// +kubebuilder:validation:Enum=Fix;Reject;Warn;Ignore
type CheckMode string

// The values of CheckMode.
const (
	CheckModeFix    CheckMode = "Fix"
	CheckModeReject CheckMode = "Reject"
	CheckModeWarn   CheckMode = "Warn"
	CheckModeIgnore CheckMode = "Ignore"
)

// PoolOrder is where the search for a free block starts.
// +kubebuilder:validation:Enum=Lowest;ByName
type PoolOrder string

// The values of PoolOrder.
const (
	PoolOrderLowest PoolOrder = "Lowest"
	PoolOrderByName PoolOrder = "ByName"
)

// Reservation is how ranges are secured.
// +kubebuilder:validation:Enum=Confirmed;Immediate
type Reservation string

// The values of Reservation.
const (
	ReservationConfirmed Reservation = "Confirmed"
	ReservationImmediate Reservation = "Immediate"
)

// ImportMode is what to do about a resource that may exist in GCP already.
// +kubebuilder:validation:Enum=Guard;Ignore
type ImportMode string

// The values of ImportMode.
const (
	ImportModeGuard  ImportMode = "Guard"
	ImportModeIgnore ImportMode = "Ignore"
)

// Scope is how far an address space reaches.
// +kubebuilder:validation:Enum=Network;All
type Scope string

// The values of Scope.
const (
	ScopeNetwork Scope = "Network"
	ScopeAll     Scope = "All"
)

// Discovery is how the kinds to read are found.
// +kubebuilder:validation:Enum=Installed;None
type Discovery string

// The values of Discovery.
const (
	DiscoveryInstalled Discovery = "Installed"
	DiscoveryNone      Discovery = "None"
)

// ZonePolicy is whether zones are filled in.
// +kubebuilder:validation:Enum=All;Ignore
type ZonePolicy string

// The values of ZonePolicy.
const (
	ZonePolicyAll    ZonePolicy = "All"
	ZonePolicyIgnore ZonePolicy = "Ignore"
)

// RuleMode is what a rule does about a mistake.
// +kubebuilder:validation:Enum=Fix;Reject;Ignore
type RuleMode string

// The values of RuleMode.
const (
	RuleModeFix    RuleMode = "Fix"
	RuleModeReject RuleMode = "Reject"
	RuleModeIgnore RuleMode = "Ignore"
)

// ComputeClassMode is whether a default compute class is kept.
// +kubebuilder:validation:Enum=Keep;Ignore
type ComputeClassMode string

// The values of ComputeClassMode.
const (
	ComputeClassModeKeep   ComputeClassMode = "Keep"
	ComputeClassModeIgnore ComputeClassMode = "Ignore"
)
