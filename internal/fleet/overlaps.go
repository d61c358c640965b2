package fleet

import (
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// An Overlap is two allocations that collide. Outer equals or contains Inner.
type Overlap struct {
	Outer, Inner *Allocation
	// Certain is false if the two only may share an address space.
	Certain bool
}

// MaxPartners is how many earlier ranges Overlaps pairs one range with. A
// thousand clusters with one range would otherwise make half a million pairs.
const MaxPartners = 10

// Overlaps takes the ledger's Allocations. Two CIDRs overlap only if one contains
// the other, so it looks up the blocks around each range, of which there are 33 at most.
func (l *Ledger) Overlaps(allocations []*Allocation) (overlaps []Overlap) {
	earlier := newNetworkMap[netip.Prefix, *Allocation](l.Spaces())
	comparedWith := map[*Allocation]*Allocation{}
	// blocks is the chain of ranges that contain the current one, outermost first.
	var blocks []netip.Prefix

	for _, inner := range filter(allocations, func(a *Allocation) bool { return !a.IsFormer && !a.Avoided }) {
		blocks = slices.DeleteFunc(blocks, func(block netip.Prefix) bool { return !ipam.Contains(block, inner.Prefix) })
		before := len(overlaps)
		for _, network := range inner.networks {
			for outer := range earlier.near(network, blocks...) {
				if len(overlaps)-before == MaxPartners {
					break
				}
				if comparedWith[outer] == inner {
					continue
				}
				comparedWith[outer] = inner
				if relation := l.collide(outer, inner); relation != Different {
					overlaps = append(overlaps, Overlap{outer, inner, relation == Same})
				}
			}
		}
		for _, network := range inner.networks {
			earlier.add(network, inner.Prefix, inner)
		}
		if !slices.Contains(blocks, inner.Prefix) {
			blocks = append(blocks, inner.Prefix)
		}
	}
	return overlaps
}

// CountOverlaps counts the certain ones of Overlaps. It takes one outermost range at
// a time, as all allocations at once need half as much memory again as the ledger.
func (l *Ledger) CountOverlaps() (count int) {
	for rest := l.holdings(); len(rest) > 0; {
		end := slices.IndexFunc(rest, func(h *Holding) bool { return !ipam.Contains(rest[0].Prefix, h.Prefix) })
		if end < 0 {
			end = len(rest)
		}
		if allocations := l.allocationsOf(rest[:end]); len(allocations) > 1 {
			count += len(filter(l.Overlaps(allocations), func(o Overlap) bool { return o.Certain }))
		}
		rest = rest[end:]
	}
	return count
}

// Conflicts says how surely a pin collides with each holding that it overlaps. It leaves out those that it may overlap.
func (t *Taken) Conflicts(pin *Holding) map[*Holding]Relation {
	conflicts := map[*Holding]Relation{}
	others := filter(t.Against(pin.Record, pin.Prefix), func(h *Holding) bool { return h.Holder != pin.Holder })
	// audit reserves the whole of an auto-mode network's space, which mustn't keep that network's own subnets from being imported.
	isAutoSubnet := t.ledger.HasNetworksName(pin.Record) && t.IsAutoMode(pin.Network)
	for _, h := range others {
		if h.Record == nil && !h.Avoided && (!isAutoSubnet || h.Prefix != ipam.AutoMode) {
			conflicts[h] = t.relateListed(pin.Network, h)
		}
	}
	allocations := t.ledger.allocationsOf(append(others, pin))
	at := slices.IndexFunc(allocations, func(a *Allocation) bool { return slices.Contains(a.Holdings, pin) })
	for i, other := range allocations {
		if relation := t.ledger.collide(allocations[at], other); i != at && relation != Different {
			for _, h := range other.Holdings {
				conflicts[h] = relation
			}
		}
	}
	return conflicts
}

// collide says how surely two allocations whose addresses overlap are in each
// other's way. A refused pin and an overlap in an audit both rest on this.
func (l *Ledger) collide(a, b *Allocation) Relation {
	if mayOverlap(a, b) || mayOverlap(b, a) {
		return Different
	}
	spaces, relation := l.Spaces(), Different
	relate := spaces.Relate
	if !a.reachesHub() || !b.reachesHub() {
		relate = func(mine, theirs Network) Relation {
			return max(min(Maybe, spaces.Relate(mine, theirs)), spaces.relateBy(mine, theirs, func(group Group) bool { return !group.isHub }))
		}
	}
	for _, mine := range a.networks {
		for _, theirs := range b.networks {
			if relation = max(relation, relate(mine, theirs)); relation == Same || relation == Maybe && a.Holder == b.Holder {
				return Same
			}
		}
	}
	return relation
}

// reachesHub reports whether a Spoke exports a range by default. It exports its network's private subnets, and not what that has by peering, such as Cloud SQL's range.
func (a *Allocation) reachesHub() bool {
	return ipam.IsPrivate(a.Prefix) && slices.ContainsFunc(a.Holdings, func(h *Holding) bool {
		return slices.Contains([]gke.Use{gke.Nodes, gke.Pods, gke.Services, gke.Secondary, gke.Serverless}, h.Use)
	})
}

// mayOverlap is asked both ways round.
func mayOverlap(a, b *Allocation) bool {
	return belongsIn(a, b) || isRouteTo(a, b) || admits(a, b) || areOfTwoMoments(a, b)
}

// areOfTwoMoments reports whether GCP has reported two ranges for one subnet, but never together. One has then replaced the other.
func areOfTwoMoments(a, b *Allocation) bool {
	subnet := a.Holdings[0].Holder
	if subnet != b.Holdings[0].Holder || subnet.First.Kind.Role != gke.Subnetwork {
		return false
	}
	reporters := func(of *Allocation) (records []*Record) {
		for _, h := range of.Holdings {
			if h.Holder == subnet && h.IsReported() {
				records = append(records, h.Record)
			}
		}
		return records
	}
	mine, theirs := reporters(a), reporters(b)
	return len(mine) > 0 && len(theirs) > 0 && !slices.ContainsFunc(mine, func(r *Record) bool { return slices.Contains(theirs, r) })
}

// isRouteTo reports whether a peer's route can only lead to another allocation, such as a
// control plane or Cloud SQL's range. GCP lets no peer overlap what a network has.
func isRouteTo(route, other *Allocation) bool {
	return route.Use == gke.Peered && other.isInGCP()
}

// belongsIn reports whether one range is meant to lie in another.
func belongsIn(inner, outer *Allocation) bool {
	switch {
	case !ipam.Contains(outer.Prefix, inner.Prefix):
		return false
	case inner.Record.CutFrom() == outer.Holdings[0].Record.Kind.Role:
		return true
	case outer.Record.Kind.Role == gke.InternalRange && inner.Holder != outer.Holder:
		return isCarvedFrom(inner, outer.Holder)
	case inner.Holder != outer.Holder:
		return false
	case inner.Use == gke.Services && outer.Use == gke.Pods:
		// A routes-based cluster's services are the last /20 of its pod range.
		return slices.ContainsFunc(inner.Holdings, (*Holding).IsReported) && !inner.Holder.First.IsKnownVPCNative()
	}
	// The spec and the status differ while a subnet grows.
	return inner.Use == outer.Use && inner.Slot.Name == outer.Slot.Name
}
