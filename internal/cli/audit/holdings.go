package audit

import (
	"cmp"
	"net/netip"
	"slices"

	"function-gke/internal/gke"
)

// A holding is one allocation.
type holding struct {
	prefix netip.Prefix
	use    gke.Use
	slot   gke.Slot
	state  gke.State
	// holder owns it. The others use it, or are what GKE made for it.
	holder *holder
	others []*holder

	// subnet and rangeName say which part of a subnet it is, as far as known. A
	// primary range has no name.
	subnet, rangeName string
	inCrossplane      bool
	// reported says that GCP has it, and carved that it may come out of a range
	// that was set aside for it.
	reported, carved bool
}

func (h *holding) section() *section { return h.holder.section }

func (h *holding) describe() Range {
	shared := make([]Holder, len(h.others))
	for i, other := range h.others {
		shared[i] = other.describe()
	}
	return Range{
		CIDR: h.prefix, Use: string(h.use), RangeName: h.rangeName, State: string(h.state),
		InCrossplane: h.inCrossplane, Holder: h.holder.describe(), SharedWith: shared,
	}
}

func (h *holding) party() Party {
	return Party{Network: h.section().id, CIDR: h.prefix, Use: string(h.use), State: string(h.state), Holder: h.holder.describe()}
}

// findHoldings lists every allocation once, in the order of their addresses. A
// range comes before those that it contains.
func (a *auditor) findHoldings() []*holding {
	f := newFolder()
	for _, role := range []gke.Role{gke.InternalRange, gke.GlobalAddress, gke.Subnetwork, gke.Cluster, gke.NodePool} {
		for _, h := range a.holders {
			if h.role != role {
				continue
			}
			cluster := h
			if role == gke.NodePool {
				cluster = cmp.Or(a.target(h, gke.Cluster), h)
			}
			for _, held := range a.holdingsOf(h, cluster) {
				f.add(held, cluster)
			}
		}
	}
	slices.SortStableFunc(f.holdings, func(x, y *holding) int {
		return cmp.Or(x.prefix.Addr().Compare(y.prefix.Addr()), cmp.Compare(x.prefix.Bits(), y.prefix.Bits()))
	})
	return f.holdings
}

// holdingsOf lists a holder's ranges once each, however many copies and fields
// show them. cluster is a NodePool's, and otherwise the holder itself.
func (a *auditor) holdingsOf(h, cluster *holder) []*holding {
	var holdings []*holding
	for i, r := range h.copies() {
		for _, held := range heldBy(r) {
			if isIgnoredByGKE(h, r, held) {
				continue
			}
			at := slices.IndexFunc(holdings, func(other *holding) bool {
				return other.prefix == held.Prefix && other.use == held.Use && other.slot.Name == held.Slot.Name
			})
			if at < 0 {
				at, holdings = len(holdings), append(holdings, &holding{prefix: held.Prefix, use: held.Use, slot: held.Slot, state: r.State(), holder: h})
			}
			found := holdings[at]
			found.rangeName = cmp.Or(found.rangeName, held.SecondaryName)
			found.inCrossplane = found.inCrossplane || i < len(h.managed)
			found.reported = found.reported || held.Section == gke.AtProvider
			found.carved = found.carved || h.role == gke.Subnetwork && r.UsesInternalRange(held.Slot)
		}
	}
	for _, found := range holdings {
		found.subnet = a.subnetOf(cluster, found.use)
		// Only the subnet, which may not be in the files, says where its range is from.
		found.carved = found.carved || h.role != gke.Subnetwork && found.rangeName != ""
	}
	return holdings
}

// isIgnoredByGKE reports whether a range is the top-level pod range in the spec
// of a VPC-native cluster that runs with another.
func isIgnoredByGKE(h *holder, r *gke.Resource, held gke.Range) bool {
	if held.Slot.Field != gke.RoutesPodRange || held.Section == gke.AtProvider || !r.IsVPCNative() {
		return false
	}
	return slices.ContainsFunc(h.copies(), func(other *gke.Resource) bool {
		actual := cmp.Or(other.Text(gke.AtProvider, gke.PodRange), other.Text(gke.AtProvider, gke.RoutesPodRange))
		return actual != "" && actual != held.Prefix.String()
	})
}

// subnetOf names the subnet that a holder's range of some use is part of, or "".
func (a *auditor) subnetOf(h *holder, use gke.Use) string {
	if h.role == gke.Subnetwork {
		return h.name.Name
	}
	field := gke.SubnetworkName
	if use == gke.Master {
		field = gke.EndpointSubnetwork
	}
	for _, r := range slices.Concat(h.listed, h.managed) {
		if name, ok := gke.ParseName(gke.Subnetwork, r.KnownText(field)); ok {
			return name.Name
		}
	}
	if subnet := a.target(h, gke.Subnetwork); subnet != nil && use != gke.Master {
		return subnet.name.Name
	}
	return ""
}
