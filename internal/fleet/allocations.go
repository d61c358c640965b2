package fleet

import (
	"cmp"
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/zones"
)

// An Allocation is one range in GCP, however many holdings show it.
type Allocation struct {
	// Holding is its owner's.
	*Holding
	// Holdings has all that show it: the owner's, those of the clusters and node
	// pools that use it, and that of a subnet which GKE made for it.
	Holdings []*Holding

	// networks has each of theirs once.
	networks []Network
	// madeFor names the cluster that GKE made it for, until that is found.
	madeFor string
}

// UsedFor is the allocation's use. A secondary range has that of its first user.
func (a *Allocation) UsedFor() gke.Use {
	if at := slices.IndexFunc(a.Holdings, func(h *Holding) bool { return h.Use != gke.Secondary }); at >= 0 && a.Use == gke.Secondary {
		return a.Holdings[at].Use
	}
	return a.Use
}

func (a *Allocation) isInGCP() bool { return slices.ContainsFunc(a.Holdings, (*Holding).isInGCP) }

// Allocations lists every allocation once, in the order of their addresses. A range comes before those that it contains.
func (l *Ledger) Allocations() []*Allocation { return l.allocationsOf(l.holdings()) }

// Refused lists the ranges that GCP has refused, each as an allocation of something unseen, in the order of their addresses.
// It leaves out those that a managed resource has since got, as nothing unseen can be there any more.
func (t *Taken) Refused() (refused []*Allocation) {
	type ofHolder struct {
		*Holder
		netip.Prefix
	}
	listed := map[ofHolder]bool{}
	for _, h := range t.ledger.holdings() {
		key := ofHolder{h.Holder, h.Prefix}
		hasGotIt := func(other *Holding) bool {
			return other.IsReported() && other.Record != nil && other.Record.Source != GCP && ipam.Contains(other.Prefix, h.Prefix)
		}
		if h.Use == gke.Refused && !listed[key] && !slices.ContainsFunc(t.Against(h.Record, h.Prefix), hasGotIt) {
			listed[key], refused = true, append(refused, &Allocation{Holding: h, Holdings: []*Holding{h}})
		}
	}
	return refused
}

// A part is a range of a subnet, by one of the ways to find it.
type part struct {
	prefix            netip.Prefix
	subnet, rangeName string
	madeFor           string
	// isControlPlane finds a cluster's master range, for the route that leads there.
	isControlPlane bool
}

// anySubnet finds a named range for a user whose subnet isn't known.
const anySubnet = "*"

// A placement is a holding, and what is known of the subnet that it lies in.
type placement struct {
	*Holding
	// cluster is a NodePool's, if that is known, and otherwise the holder itself.
	cluster *Holder
	subnet  string
	in      *Allocation
}

// ownKey is equal for a range that several of a holder's records show.
type ownKey struct {
	holder *Holder
	prefix netip.Prefix
	use    gke.Use
	name   string
}

// compareRoles has each range seen before its users.
func compareRoles(a, b *Holding) int { return a.Record.Kind.Role.Order() - b.Record.Kind.Role.Order() }

// allocationsOf joins the holdings that show one allocation.
func (l *Ledger) allocationsOf(holdings []*Holding) (allocations []*Allocation) {
	var all []*placement
	for _, h := range holdings {
		if !h.Avoided && h.Record != nil {
			all = append(all, l.placementOf(h))
		}
	}
	// A holding whose subnet or network is unknown goes last. Earlier, it would join two allocations that are known to differ.
	slices.SortStableFunc(all, func(a, b *placement) int {
		return cmp.Or(compareRoles(a.Holding, b.Holding), trueFirst(a.SecondaryName != "", b.SecondaryName != ""), trueFirst(a.subnet != "", b.subnet != ""),
			trueFirst(a.Network.one.project != "", b.Network.one.project != ""), trueFirst(a.Network.one.name != "", b.Network.one.name != ""), l.compareOrder(a.Holding, b.Holding))
	})

	own, parts := map[ownKey][]*placement{}, newNetworkMap[part, *Allocation](Spaces{})
	type inNetwork struct {
		*Allocation
		Network
	}
	counted := map[inNetwork]bool{}
	for _, s := range all {
		if s.in = cmp.Or(s.seenBefore(own), s.usedPart(parts), s.routedPart(parts)); s.in == nil {
			s.in = &Allocation{Holding: s.Holding, madeFor: s.madeFor()}
			allocations = append(allocations, s.in)
			for _, p := range s.offeredParts() {
				parts.add(s.Network, p, s.in)
			}
		} else if s.Record.Kind.Role == gke.Cluster && s.in.madeFor != "" && s.in.madeFor == s.Record.InGCP.Name {
			s.in.Holding, s.in.madeFor = s.Holding, "" // GKE deletes the range with the cluster, so that owns it.
		}
		s.in.Holdings = append(s.in.Holdings, s.Holding)
		if at := (inNetwork{s.in, s.Network}); !counted[at] {
			counted[at], s.in.networks = true, append(s.in.networks, s.Network)
		}
		key := ownKey{s.Holder, s.Prefix, s.Use, s.Slot.Name}
		own[key] = append(own[key], s)
	}
	slices.SortStableFunc(allocations, func(a, b *Allocation) int {
		return cmp.Or(a.Prefix.Compare(b.Prefix), compareRoles(a.Holdings[0], b.Holdings[0]), l.compareOrder(a.Holdings[0], b.Holdings[0]))
	})
	return allocations
}

func (l *Ledger) placementOf(h *Holding) *placement {
	s := &placement{Holding: h, cluster: h.Holder}
	if h.Record.Kind.Role == gke.Subnetwork {
		s.subnet = h.Holder.First.InGCP.Name
		return s
	}
	if h.Record.Kind.Role == gke.NodePool {
		s.cluster = cmp.Or(l.target(h.Record, gke.Cluster), h.Holder)
	}
	field := gke.SubnetworkName
	if h.Use == gke.Master {
		field = gke.EndpointSubnetwork
	}
	spelled := h.Subnetwork
	for _, r := range s.cluster.Believed() {
		spelled = cmp.Or(spelled, r.KnownText(field))
	}
	if name, ok := gke.ParseName(gke.Subnetwork, spelled); ok {
		s.subnet = name.Name
	} else if subnet := l.target(s.cluster.Believed()[0], gke.Subnetwork); subnet != nil && h.Use != gke.Master {
		s.subnet = subnet.First.InGCP.Name
	}
	return s
}

// seenBefore finds the range among its holder's own, or a node pool's among its cluster's.
func (s *placement) seenBefore(own map[ownKey][]*placement) *Allocation {
	for _, earlier := range own[ownKey{s.Holder, s.Prefix, s.Use, s.Slot.Name}] {
		if earlier.Network.relate(s.Network) != Different {
			return earlier.in
		}
	}
	if s.cluster == s.Holder {
		return nil
	}
	for _, earlier := range own[ownKey{s.cluster, s.Prefix, gke.Pods, ""}] {
		// A node pool can't create a range that its cluster has, or is about to get.
		if !s.Record.CreatesPodRange() || earlier.Slot.Field == gke.ReportedNodePools && s.mayHaveMade(earlier.Holding) || earlier.IsReported() && s.IsReported() {
			return earlier.in
		}
	}
	return nil
}

// mayHaveMade is false for a node pool that is yet to create its range, unless it gives the other's name or its pool's, as an import does.
func (s *placement) mayHaveMade(other *Holding) bool {
	return !s.Record.CreatesPodRange() || s.State == gke.Bound || s.Record.SpecText(gke.PodRangeName) == other.SecondaryName ||
		other.Pool != "" && other.Pool == s.Record.InGCP.Name
}

// usedPart finds the range of a subnet that a cluster or a node pool uses.
func (s *placement) usedPart(parts networkMap[part, *Allocation]) *Allocation {
	if role := s.Record.Kind.Role; role != gke.Cluster && role != gke.NodePool {
		return nil
	}
	var wanted []part
	// A new cluster's master or node range would be made as well as the subnet.
	rangeName := s.SecondaryName
	if s.Record.CreatesPodRange() && !s.Drawn {
		rangeName = s.Record.KnownText(gke.PodRangeName) // An import states the range that it once created.
	}
	if rangeName != "" || s.isInSubnet() && (s.IsReported() || s.Use == gke.Nodes && s.Record.HasFullStatus()) {
		wanted = append(wanted, part{prefix: s.Prefix, subnet: cmp.Or(s.subnet, anySubnet), rangeName: rangeName})
	}
	named, cluster := len(wanted) > 0, s.cluster.First.InGCP
	if cluster.Name != "" {
		wanted = append(wanted, part{prefix: s.Prefix, madeFor: cluster.Name})
	}
	for a := range parts.near(s.Network, wanted...) {
		// What GKE made for a cluster is that cluster's alone, but for those who name it.
		isElsewhere := a.SecondaryName != "" && differ(s.subnet, a.Holder.First.InGCP.Name)
		isOffered := a.madeFor != "" && !isElsewhere || named && a.Holdings[0].SecondaryName == rangeName
		inRegion := !differ(zones.Region(a.Holder.First.InGCP.Location), zones.Region(cluster.Location))
		if isOffered && s.mayHaveMade(a.Holding) && inRegion && a.Holder != s.Holder && a.Network.relate(s.Network) != Different {
			return a
		}
	}
	return nil
}

// routedPart finds the control plane that a peer's route leads to.
func (s *placement) routedPart(parts networkMap[part, *Allocation]) *Allocation {
	if s.Use != gke.Peered {
		return nil
	}
	for a := range parts.near(s.Network, part{prefix: s.Prefix, isControlPlane: true}) {
		if a.Network.relate(s.Network) != Different {
			return a
		}
	}
	return nil
}

func (s *placement) offeredParts() (parts []part) {
	if s.Use == gke.Master && s.Record.Confirmed {
		parts = append(parts, part{prefix: s.Prefix, isControlPlane: true})
	}
	if s.isInSubnet() && s.subnet != "" {
		parts = append(parts, part{prefix: s.Prefix, subnet: s.subnet, rangeName: s.SecondaryName})
	}
	if s.SecondaryName != "" {
		parts = append(parts, part{prefix: s.Prefix, subnet: anySubnet, rangeName: s.SecondaryName})
	}
	if cluster := s.madeFor(); cluster != "" {
		parts = append(parts, part{prefix: s.Prefix, madeFor: cluster})
	}
	return parts
}

// isInSubnet reports whether the holding is known to be a range of a subnet.
func (s *placement) isInSubnet() bool {
	return s.SecondaryName != "" || s.subnet != "" && (s.Use == gke.Nodes || s.Use == gke.Master)
}

// madeFor names the cluster that GKE made a subnet's range for, or "". A Subnetwork that is
// being imported states such a range before any status has it.
func (s *placement) madeFor() string {
	if s.Record.Kind.Role != gke.Subnetwork {
		return ""
	}
	return gke.MadeFor(cmp.Or(s.SecondaryName, s.subnet))
}
