package plan

import (
	"maps"
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
)

// A holder is one copy of a resource that holds ranges.
type holder struct {
	resource *gke.Resource
	// located tells its network and its age.
	located *gke.Resource
	// number is the same for copies of one object, and lower for an older one.
	number int
	// member is set if it is one of the composite's desired resources.
	member *member
}

// A source explains a claim.
type source struct {
	// name is the holder's, for a message.
	name func() string
	use  gke.Use
}

// holders lists the fleet, and what the composite has but the fleet may lack.
func (p *planner) holders() []holder {
	stored := slices.Clone([]*gke.Resource(p.others))
	for _, name := range slices.Sorted(maps.Keys(p.observed)) {
		stored = append(stored, p.observed[name])
	}
	slices.SortStableFunc(stored, fleet.CompareAge)

	holders := make([]holder, 0, len(stored)+len(p.members))
	for i, r := range stored {
		h := holder{resource: r, located: r, number: i}
		if i > 0 && fleet.IsSameObject(r, stored[i-1]) {
			h.number = holders[i-1].number
		}
		for _, m := range p.members {
			if m.stored != nil && (m.stored == r || fleet.IsSameObject(m.stored, r)) {
				h.member = m
			}
		}
		holders = append(holders, h)
	}
	for _, m := range p.members {
		if m.state != "" {
			holders = withWrite(holders, m)
		}
	}
	return holders
}

// withWrite adds what is about to be written for a member. Its stored copies
// stay, as the write may fail.
func withWrite(holders []holder, m *member) []holder {
	return append(holders, holder{resource: m.desired, located: m.located, number: numberOf(holders, m), member: m})
}

// numberOf returns a member's number. One that isn't stored is the youngest.
func numberOf(holders []holder, m *member) int {
	if i := slices.IndexFunc(holders, func(h holder) bool { return h.member == m }); i >= 0 {
		return holders[i].number
	}
	return len(holders)
}

// claims is what stands in one member's way, and where each claim comes from.
type claims struct {
	list    []reserve.Holding
	sources []source

	of       *member
	proposal []netip.Prefix
	autoMode bool
}

// claimsAgainst lists what others hold, and keeps automatic ranges off the pins
// of siblings that draw later.
func (p *planner) claimsAgainst(m *member, proposal []netip.Prefix, holders []holder) claims {
	c := p.heldAgainst(m, proposal, holders)
	network := p.index.NetworkOf(m.located)
	if c.autoMode {
		m.warnOfAutoMode()
	}
	for _, sibling := range p.members {
		pins := slices.DeleteFunc(slices.Clone(sibling.demands), func(d demand) bool { return !d.IsPin() || !c.matters(d.Pin) })
		if sibling == m || sibling.state != "" || len(pins) == 0 {
			continue
		}
		if p.Spaces.Relate(network, p.index.NetworkOf(sibling.located)) == fleet.Different || p.staysBlocked(sibling, holders) {
			continue
		}
		for _, d := range pins {
			c.add(reserve.Holding{Prefix: d.Pin, Standing: reserve.Avoided, Holder: -1}, source{name: sibling.asSibling, use: d.use})
		}
	}
	return c
}

// staysBlocked reports whether a Blocked member has no room, whatever its
// siblings draw. Its pins must not starve them.
func (p *planner) staysBlocked(m *member, holders []holder) bool {
	if m.stored == nil || m.stored.State() != gke.Blocked {
		return false
	}
	situation := reserve.Situation{Stage: reserve.Blocked, Demands: m.bareDemands(), Holdings: p.heldAgainst(m, nil, holders).list}
	return reserve.Decide(situation).Action == reserve.Block
}

func (p *planner) heldAgainst(m *member, proposal []netip.Prefix, holders []holder) claims {
	network := p.index.NetworkOf(m.located)
	c := claims{of: m, proposal: proposal, autoMode: p.index.IsAutoMode(network, p.Spaces)}

	for _, prefix := range p.Reserved {
		c.add(reserve.Holding{Prefix: prefix, Holder: -1}, source{name: func() string { return "the input's reserved list" }})
	}
	if c.autoMode {
		c.add(reserve.Holding{Prefix: ipam.AutoMode, Standing: reserve.Avoided, Holder: -1}, source{name: func() string { return "an auto-mode network" }})
	}

	own := numberOf(holders, m)
	for _, h := range holders {
		if h.member == m || h.resource.State() == gke.Blocked {
			continue
		}
		ranges := slices.DeleteFunc(h.resource.Ranges(), func(r gke.Range) bool { return !c.matters(r.Prefix) })
		if len(ranges) == 0 {
			continue
		}
		if relation := p.Spaces.Relate(network, p.index.NetworkOf(h.located)); relation != fleet.Different {
			c.addHolder(h, ranges, relation, own)
		}
	}
	return c
}

func (c *claims) addHolder(h holder, ranges []gke.Range, relation fleet.Relation, ownNumber int) {
	standing := reserve.Firm
	// One that is being deleted will never move out of the way.
	if h.resource.State() == gke.Proposed && !h.resource.Deleting {
		standing = reserve.Younger
		if h.number < ownNumber {
			standing = reserve.Older
		}
	}
	name := h.resource.String
	if h.member != nil {
		name = h.member.asSibling
	}
	for _, r := range ranges {
		c.add(reserve.Holding{
			Prefix:   r.Prefix,
			Standing: standing,
			Holder:   h.number,
			Unsure:   relation == fleet.Maybe,
			Movable:  standing != reserve.Firm && (h.member == nil || h.member.state == "") && h.resource.WasChosen(h.resource.SlotPath(r.Slot)),
			Sibling:  h.member != nil,
			Excuses:  c.sharedWith(h, r),
		}, source{name: name, use: r.Use})
	}
}

func (c *claims) add(claim reserve.Holding, from source) {
	if c.matters(claim.Prefix) {
		c.list, c.sources = append(c.list, claim), append(c.sources, from)
	}
}

// matters reports whether a range can bear on the member at all.
func (c *claims) matters(prefix netip.Prefix) bool {
	return !ipam.IsSharedServices(prefix) && (slices.ContainsFunc(c.proposal, prefix.Overlaps) ||
		slices.ContainsFunc(c.of.demands, func(d demand) bool { return d.Pin.Overlaps(prefix) || d.Pool.Shared(prefix) > 0 }))
}

// sharedWith lists the member's pins that are the holder's range seen again.
func (c *claims) sharedWith(h holder, held gke.Range) []int {
	var shared []int
	for i, d := range c.of.demands {
		if d.IsPin() && c.of.shares(d, h, held) {
			shared = append(shared, i)
		}
	}
	return shared
}

func (m *member) shares(d demand, h holder, held gke.Range) bool {
	role := h.resource.Kind.Role
	switch {
	case role == gke.InternalRange:
		return m.desired.UsesInternalRange(d.slot) && ipam.Contains(held.Prefix, d.Pin)
	case held.Prefix != d.Pin:
		return false
	case role == gke.NodePool && h.member != nil && d.use == gke.Pods && !h.resource.SpecIsTrue(gke.CreatePodRange):
		return true // A node pool shows the pod range that it draws on.
	case role == gke.Subnetwork && m.desired.Kind.Role == gke.Subnetwork:
		return false
	}

	name := d.slot.Name
	switch d.slot.Field {
	case gke.PodRange, gke.RoutesPodRange:
		name = m.desired.SpecText(gke.PodRangeName)
	case gke.ServicesRange:
		name = m.desired.SpecText(gke.ServicesRangeName)
	}
	mine, theirs := subnetworkName(m.located), subnetworkName(h.located)
	return name != "" && name == held.SecondaryName && (mine == "" || theirs == "" || mine == theirs)
}

func subnetworkName(r *gke.Resource) string {
	if r.Kind.Role == gke.Subnetwork {
		return r.ExternalName()
	}
	name, _ := gke.ParseName(gke.Subnetwork, r.KnownText(gke.SubnetworkName))
	return name.Name
}

func (m *member) asSibling() string { return "this composite's " + m.String() }

func (m *member) warnOfAutoMode() {
	for _, d := range m.demands {
		if d.Pin.Overlaps(ipam.AutoMode) {
			m.warn("%s is %s, in %s, where an auto-mode network makes its own subnets; choose a range outside it", m.path(d.slot), d.Pin, ipam.AutoMode)
		}
	}
}
