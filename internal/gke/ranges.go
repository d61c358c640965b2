package gke

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"function-gke/internal/ipam"
)

// A Range is one range that a resource holds.
type Range struct {
	Prefix  netip.Prefix
	Use     Use
	Slot    Slot
	Section Section
	// SecondaryName names the Subnetwork's secondary range that this is, or that
	// a cluster or node pool merely uses.
	SecondaryName string
	// Subnetwork is a node pool's, if it names one of its own.
	Subnetwork string
	// InternalRange links to the InternalRange that a Subnetwork's range comes from.
	InternalRange string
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
		for _, rule := range r.Kind.Ranges {
			if cidr := r.Text(section, rule.Field); cidr != "" {
				add(cidr, Range{
					Use: rule.Use, Slot: Slot{Field: rule.Field}, Section: section, SecondaryName: r.secondaryBehind(rule.NamedBy),
					Subnetwork: r.KnownText(PoolSubnetwork), InternalRange: r.KnownText(ReservedInternalRange),
				})
			}
		}
		for _, entry := range objects(r.get(section, SecondaryRanges)) {
			slot := Slot{Field: SecondaryRanges, Name: text(entry[SecondaryNameKey])}
			add(text(entry[SecondaryRangeKey]), Range{
				Use: Secondary, Slot: slot, Section: section, SecondaryName: slot.Name,
				InternalRange: cmp.Or(text(entry[SecondaryInternalKey]), r.InternalRangeOf(slot)),
			})
		}
		add(r.addressCIDR(section), Range{Use: Reserved, Slot: Slot{Field: Address}, Section: section})
	}
	for _, pool := range objects(r.get(AtProvider, ReportedNodePools)) {
		config := block(pool[NodePoolNetworkKey])
		add(text(config[NodePoolRangeKey]), Range{
			Use: Pods, Slot: Slot{Field: ReportedNodePools}, Section: AtProvider,
			SecondaryName: text(config[NodePoolRangeNameKey]), Subnetwork: text(config[NodePoolSubnetKey]),
		})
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
