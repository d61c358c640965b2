package audit

import (
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
)

// formatVersion goes up only if a field of the report is removed or changes its
// meaning. docs/cli.md describes the JSON, and scripts rely on it.
const formatVersion = 1

// A Report is what an audit found. No list in it is ever null.
type Report struct {
	FormatVersion int       `json:"formatVersion"`
	Summary       Summary   `json:"summary"`
	Networks      []Network `json:"networks"`
	Overlaps      []Overlap `json:"overlaps"`
	// Findings has those about the input, which have no holder. The others are under their networks.
	Findings []Finding `json:"findings"`
	// Address is set if the report is narrowed to one.
	Address *Address `json:"address,omitempty"`

	// outside has the ranges for a reserved list, in order, and summaries the routes that it leaves out.
	outside, summaries []outsider
}

// FindingTypes lists each type that the report has once, in order.
func (r Report) FindingTypes() []string {
	findings := slices.Clone(r.Findings)
	for _, network := range r.Networks {
		findings = append(findings, network.Findings...)
	}
	var types []string
	for _, finding := range findings {
		types = append(types, string(finding.Type))
	}
	slices.Sort(types)
	return slices.Compact(types)
}

// A Summary counts what the report shows.
type Summary struct {
	Networks         int `json:"networks"`
	Clusters         int `json:"clusters"`
	Ranges           int `json:"ranges"`
	Overlaps         int `json:"overlaps"`
	PossibleOverlaps int `json:"possibleOverlaps"`
	Findings         int `json:"findings"`
}

// A Network is one VPC, or all that is in an unknown one.
type Network struct {
	// ID is unique in the report.
	ID             string    `json:"id"`
	Name           string    `json:"name,omitempty"`
	Project        string    `json:"project,omitempty"`
	ProviderConfig string    `json:"providerConfig,omitempty"`
	Ranges         []Range   `json:"ranges"`
	Pools          []Pool    `json:"pools"`
	Findings       []Finding `json:"findings"`
	// RoomInUse has only the clusters that tell of their nodes.
	RoomInUse []Usage `json:"roomInUse,omitempty"`
	// Unresolved is only in the unknown network.
	Unresolved []Unresolved `json:"unresolved,omitempty"`

	// isNarrowed says that it lacks the ranges and pools of other addresses.
	isNarrowed bool
	// space is equal for the networks that share one map.
	space fleet.Network
}

// An Unresolved says why a holder's network is unknown.
type Unresolved struct {
	Holder  Holder `json:"holder"`
	Message string `json:"message"`
}

// A Range is one allocation, however many resources show it.
type Range struct {
	CIDR      netip.Prefix `json:"cidr"`
	Use       string       `json:"use"`
	RangeName string       `json:"rangeName,omitempty"`
	State     string       `json:"state"`
	// InCrossplane is false for a range that belongs on the reserved list.
	InCrossplane bool `json:"inCrossplane"`
	// Former is true for a range that has left its holder's spec, and is held until a status tells.
	Former     bool     `json:"former,omitempty"`
	Holder     Holder   `json:"holder"`
	SharedWith []Holder `json:"sharedWith"`

	// network is the ID of its own, on a map that has several.
	network string
}

// A Holder is one resource, however many sources list it.
type Holder struct {
	// APIVersion and Namespace are set only for a Kubernetes object.
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
	Project    string `json:"project,omitempty"`
	Location   string `json:"location,omitempty"`
	Deleting   bool   `json:"deleting,omitempty"`
	// Owner is "namespace/claim", or else the composite, with the namespace of a namespaced resource.
	Owner string `json:"owner,omitempty"`
	// Sources has "crossplane", "gcloud" or both.
	Sources []string `json:"sources"`

	// sharesName says that another holder has its name, so the table adds its project.
	sharesName bool
	of         *fleet.Holder
}

// A Pool is one of the input's pools, as a new resource in one network sees it.
type Pool struct {
	Name            string         `json:"name"`
	Region          string         `json:"region,omitempty"`
	CIDRs           []netip.Prefix `json:"cidrs"`
	Size            int            `json:"size"`
	Addresses       uint64         `json:"addresses"`
	UsedAddresses   uint64         `json:"usedAddresses"`
	ClustersThatFit uint64         `json:"clustersThatFit"`

	id   fleet.PoolID
	list poolList
	free []netip.Prefix
	// only names the networks that have it, on a map that they share with others.
	only []string
}

// A Usage is how much is in use of one of a running cluster's pod ranges, or of one of its subnets.
type Usage struct {
	Holder Holder `json:"holder"`
	Use    string `json:"use"`
	// Name is the secondary range's or the subnet's. GCP may give only that, or only the CIDR.
	Name       string       `json:"name,omitempty"`
	CIDR       netip.Prefix `json:"cidr,omitzero"`
	Ratio      float64      `json:"ratio"`
	LowerBound bool         `json:"lowerBound"`
	NearlyFull bool         `json:"nearlyFull"`
	Message    string       `json:"message"`
}

// An Overlap is two ranges that collide. The first contains the second.
type Overlap struct {
	// Certain is false if the two only may share an address space.
	Certain bool     `json:"certain"`
	Ranges  [2]Party `json:"ranges"`
}

// A Party is a range, and the ID of its network.
type Party struct {
	Network string       `json:"network"`
	CIDR    netip.Prefix `json:"cidr"`
	Use     string       `json:"use"`
	State   string       `json:"state"`
	Holder  Holder       `json:"holder"`
}

// A Finding is something other than an overlap that needs attention.
type Finding struct {
	Type   FindingType `json:"type"`
	Holder Holder      `json:"holder,omitzero"`
	// Field is the input's, where its author has it, and Value is what that holds.
	Field string `json:"field,omitempty"`
	Value string `json:"value,omitempty"`
	// Networks has the IDs of those in which a pool is full.
	Networks []string `json:"networks,omitempty"`
	Message  string   `json:"message"`
}

// A FindingType is the sort of a finding.
type FindingType string

// The types of finding.
const (
	StuckProposal   FindingType = "StuckProposal"
	Blocked         FindingType = "Blocked"
	RuleViolation   FindingType = "RuleViolation"
	FailedCheck     FindingType = "FailedCheck"
	InReservedRange FindingType = "InReservedRange"
	UnreadableRange FindingType = "UnreadableRange"
	RangeNearlyFull FindingType = "RangeNearlyFull"
	PoolFull        FindingType = "PoolFull"
	UnknownNetwork  FindingType = "UnknownNetwork"
	PublicRange     FindingType = "PublicRange"
	Unseen          FindingType = "Unseen"
)
