package gke

import (
	"cmp"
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
	// SecondaryName names the Subnetwork's secondary range that this is, or that a cluster or node pool merely uses.
	SecondaryName string
	// Subnetwork is a node pool's, if it names one of its own.
	Subnetwork string
	// Pool is the name of the node pool, for a range in a cluster's list of them.
	Pool string
	// InternalRange links to the InternalRange that a Subnetwork's range comes from.
	InternalRange string
}

// IsReported reports whether GCP has the range.
func (r Range) IsReported() bool { return r.Section == AtProvider }

// Ranges lists each range in the status or the spec once, the status first. A value that can't be read is skipped.
func (r *Resource) Ranges() []Range {
	ranges := make([]Range, 0, 3)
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
			if found.Slot.Field != ReportedNodePools && !found.Slot.IsSecondary() {
				found.SecondaryName, found.Subnetwork = r.secondaryBehind(r.Kind.RuleFor(found.Slot, "").NamedBy), r.KnownText(PoolSubnetwork)
				found.InternalRange = r.KnownText(ReservedInternalRange)
			}
			ranges = append(ranges, found)
		}
	}

	for _, section := range []Section{AtProvider, ForProvider, InitProvider} {
		fields := r.section(section)
		if fields == nil {
			continue
		}
		for _, rule := range r.Kind.Ranges {
			found := Range{Use: rule.Use, Slot: rule.Field.Slot(), Section: section}
			switch path := r.Kind.Fields[rule.Field].PathIn(section); {
			case path == nil, rule.Field == Address:
			case rule.read != nil:
				add(rule.read(r, section), found)
			default:
				add(text(parentIn(fields, path)[path[len(path)-1]]), found)
			}
		}
		for _, entry := range objects(r.get(section, SecondaryRanges)) {
			slot := Slot{Field: SecondaryRanges, Name: text(entry[SecondaryNameKey])}
			add(text(entry[SecondaryRangeKey]), Range{
				Use: Secondary, Slot: slot, Section: section, SecondaryName: slot.Name,
				InternalRange: cmp.Or(text(entry[SecondaryInternalKey]), r.InternalRangeOf(slot)),
			})
		}
		add(r.addressText(section), Range{Use: Reserved, Slot: Slot{Field: Address}, Section: section})
	}
	for _, pool := range objects(r.get(AtProvider, ReportedNodePools)) {
		config := block(pool[NodePoolNetworkKey])
		add(text(config[NodePoolRangeKey]), Range{
			Use: Pods, Slot: Slot{Field: ReportedNodePools}, Section: AtProvider, Pool: text(pool[NodePoolNameKey]),
			SecondaryName: text(config[NodePoolRangeNameKey]), Subnetwork: text(config[NodePoolSubnetKey]),
		})
	}
	return ranges
}

// SpecRanges lists those that the spec has and the status doesn't.
func (r *Resource) SpecRanges() []Range { return slices.DeleteFunc(r.Ranges(), Range.IsReported) }

// ReportedSlots lists the slots that the status has a range in, but for those that another resource lists.
func (r *Resource) ReportedSlots(except *Resource) (slots []Slot) {
	for _, held := range r.Ranges() {
		if held.IsReported() && held.Slot.Field != ReportedNodePools && !except.Lists(held.Slot) {
			slots = append(slots, held.Slot)
		}
	}
	return slices.Compact(slots)
}

func (r *Resource) secondaryBehind(nameField Field) string {
	if r.CreatesPodRange() && !r.Has(AtProvider, PodRange) {
		return "" // The node pool is yet to make a range of its own by that name.
	}
	return r.KnownText(nameField)
}

// A Use is what a range is for. Those in PoolUses are also the pools' names.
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
	Peered    Use = "peered"
	Subnet    Use = "subnet"
	Routed    Use = "routed"

	Redis         Use = "redis"
	RedisReplicas Use = "redisReplicas"
	Filestore     Use = "filestore"
	Serverless    Use = "connector"

	// Refused is a range that GCP has refused, or has named as in another's way.
	Refused Use = "refused"
	// PrivateServices names a pool. What a GlobalAddress holds is Reserved, wherever it is from.
	PrivateServices Use = "privateServices"
)

// PoolUses are the uses that may have a pool.
var PoolUses = []Use{Master, Nodes, Pods, Services, PrivateServices}

// A Draw says when a slot that the author left open draws from its use's pool.
type Draw int

// The draws.
const (
	Never Draw = iota
	// IfPrivate is for a range that only a private control plane needs.
	IfPrivate
	// IfPooled is for a range that GKE chooses where there is no pool.
	IfPooled
	// Always is for a range that GCP won't choose.
	Always
)

// A RangeRule says how a field's range is treated, when it has a certain use.
type RangeRule struct {
	Field Field
	Use   Use
	Draw  Draw
	// Sizes are those that GCP accepts.
	Sizes ipam.Sizes
	// NamedBy is the field that names the secondary range behind it, if any.
	NamedBy Field
	// Only picks the resources that make such a range. Nil is for all.
	Only func(*Resource) bool
	// MayBeName says that the field may name an allocation in place of a CIDR, and then holds nothing.
	MayBeName bool
	// read gives the range of a field that doesn't spell it as a CIDR.
	read func(*Resource, Section) string
}

// AppliesTo reports whether a resource makes the rule's range.
func (rule RangeRule) AppliesTo(r *Resource) bool { return rule.Only == nil || rule.Only(r) }

// IsPatched reports whether the resource has a range that this function draws or checks.
func (r *Resource) IsPatched() bool {
	return slices.ContainsFunc(r.Kind.Ranges, func(rule RangeRule) bool { return rule.Draw != Never && rule.AppliesTo(r) })
}

// CreatesPodRange reports whether a NodePool makes a pod range of its own.
func (r *Resource) CreatesPodRange() bool { return r.SpecIsTrue(CreatePodRange) }

func (r *Resource) isForPeering() bool { return r.SpecText(Purpose) == "VPC_PEERING" }

// RuleFor returns a slot's rule. Only a secondary range has one for each of several uses. Any other use gives the slot's first.
func (k *Kind) RuleFor(slot Slot, use Use) (found RangeRule) {
	for _, rule := range k.Ranges {
		if rule.Field == slot.Field && (found.Field == 0 || rule.Use == use) {
			found = rule
		}
	}
	return found
}

// IsSharedServices reports whether a range is a cluster's part of the services
// range that GKE gives to all. It takes nothing from the network.
func (r Range) IsSharedServices() bool {
	return r.Use == Services && !r.Slot.IsSecondary() && ipam.IsSharedServices(r.Prefix)
}
