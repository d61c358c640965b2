package audit

import (
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// maxPartners is how many earlier ranges one range is paired with. A thousand
// clusters with one range would otherwise make half a million pairs.
const maxPartners = 10

// findOverlaps takes holdings in the order of their addresses. Two CIDRs overlap
// only if one contains the other, so it looks up the blocks around each range,
// of which there are 33 at most.
func (a *auditor) findOverlaps(holdings []*holding) []Overlap {
	overlaps := []Overlap{}
	files := newFiler(a.Input.Fleet)
	earlier := neighbours[netip.Prefix, *holding]{}
	// blocks is the chain of ranges that contain the current one, outermost first.
	var blocks []netip.Prefix

	for _, h := range holdings {
		blocks = slices.DeleteFunc(blocks, func(block netip.Prefix) bool { return !ipam.Contains(block, h.prefix) })
		filed := files.file(h.section().label, h.holder.network.Unresolved)
		var partners []*holding
		for outer := range earlier.near(filed, blocks...) {
			relation := a.Spaces.Relate(outer.holder.network, h.holder.network)
			if relation == fleet.Different || slices.Contains(partners, outer) || isIntended(outer, h) {
				continue
			}
			if outer.section().shown || h.section().shown {
				overlaps = append(overlaps, Overlap{Certain: relation == fleet.Same || outer.holder == h.holder, Ranges: [2]Party{outer.party(), h.party()}})
			}
			if partners = append(partners, outer); len(partners) == maxPartners {
				break
			}
		}

		earlier.add(filed, h.prefix, h)
		if !slices.Contains(blocks, h.prefix) {
			blocks = append(blocks, h.prefix)
		}
	}
	return overlaps
}

// isIntended reports whether one range is meant to lie in the other.
func isIntended(outer, inner *holding) bool {
	if outer.holder == inner.holder {
		// The spec and the status differ while a subnet grows.
		return outer.use == inner.use && outer.slot.Name == inner.slot.Name
	}
	role := outer.holder.role
	return inner.carved && (role == gke.InternalRange || role == gke.GlobalAddress && inner.holder.role == gke.Subnetwork)
}
