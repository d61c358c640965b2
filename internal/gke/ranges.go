package gke

import (
	"fmt"
	"net/netip"
	"slices"

	"function-gke/internal/ipam"
)

// A Use is what a range is for. The first four are also the pools' names.
type Use string

// The uses.
const (
	Master    Use = "master"
	Nodes     Use = "nodes"
	Pods      Use = "pods"
	Services  Use = "services"
	TPUs      Use = "tpu"
	Secondary Use = "secondary"
	Reserved  Use = "reserved"
)

// rangeFields are the fields that hold one CIDR. Where two have one use, the
// first is the one that GKE goes by.
var rangeFields = []struct {
	field Field
	use   Use
	// name is the field that names the secondary range behind it, if any.
	name Field
}{
	{MasterRange, Master, 0},
	{NodeRange, Nodes, 0},
	{PodRange, Pods, PodRangeName},
	{RoutesPodRange, Pods, PodRangeName},
	{ServicesRange, Services, ServicesRangeName},
	{ReportedServicesRange, Services, ServicesRangeName},
	{TPURange, TPUs, 0},
	{InternalRangeCIDR, Reserved, 0},
}

// Use says what the slot's range is for, as far as the resource alone tells.
func (s Slot) Use() Use {
	for _, f := range rangeFields {
		if f.field == s.Field {
			return f.use
		}
	}
	return Secondary
}

// A Range is one range that a resource holds.
type Range struct {
	Prefix  netip.Prefix
	Use     Use
	Slot    Slot
	Section Section
	// SecondaryName names the Subnetwork's secondary range that this is, or that
	// a cluster or node pool merely uses.
	SecondaryName string
}

// Ranges lists each range in the status or the spec once, the status first. A
// value that can't be read is skipped.
func (r *Resource) Ranges() []Range {
	var ranges []Range
	add := func(cidr string, found Range) {
		if cidr == "" {
			return
		}
		prefix, ok := ipam.ParseLoosely(cidr)
		repeats := func(other Range) bool {
			return other.Prefix == prefix && other.Use == found.Use && other.Slot.Name == found.Slot.Name
		}
		if ok && !slices.ContainsFunc(ranges, repeats) {
			found.Prefix = prefix
			ranges = append(ranges, found)
		}
	}

	for _, section := range []Section{AtProvider, ForProvider, InitProvider} {
		if r.section(section) == nil {
			continue
		}
		for _, f := range rangeFields {
			if cidr := r.Text(section, f.field); cidr != "" {
				add(cidr, Range{Use: f.use, Slot: Slot{Field: f.field}, Section: section, SecondaryName: r.secondaryBehind(f.name)})
			}
		}
		for _, entry := range objects(r.get(section, SecondaryRanges)) {
			name := text(entry[SecondaryNameKey])
			add(text(entry[SecondaryRangeKey]), Range{Use: Secondary, Slot: Slot{Field: SecondaryRanges, Name: name}, Section: section, SecondaryName: name})
		}
		add(r.addressCIDR(section), Range{Use: Reserved, Slot: Slot{Field: Address}, Section: section})
	}
	for _, pool := range objects(r.get(AtProvider, ReportedNodePools)) {
		config := block(pool[NodePoolNetworkKey])
		add(text(config[NodePoolRangeKey]), Range{Use: Pods, Slot: Slot{Field: ReportedNodePools}, Section: AtProvider, SecondaryName: text(config[NodePoolRangeNameKey])})
	}
	return ranges
}

func (r *Resource) secondaryBehind(nameField Field) string {
	if r.SpecIsTrue(CreatePodRange) && !r.Has(AtProvider, PodRange) {
		return "" // The node pool is yet to make a range of its own by that name.
	}
	return r.KnownText(nameField)
}

// addressCIDR joins a GlobalAddress's two fields, which may be in different
// sections. Without a length it is a single address.
func (r *Resource) addressCIDR(section Section) string {
	address := r.Text(section, Address)
	if address == "" {
		return ""
	}
	for _, s := range []Section{section, AtProvider, ForProvider, InitProvider} {
		if length, _ := number(r.get(s, PrefixLength)); length != 0 {
			return fmt.Sprintf("%s/%v", address, length)
		}
	}
	return address + "/32"
}
