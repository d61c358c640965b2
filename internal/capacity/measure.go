package capacity

import (
	"cmp"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// nearlyFull is the share of a range past which its cluster is warned.
const nearlyFull = 0.8

// A meter measures the ranges of one cluster.
type meter struct {
	ledger  *fleet.Ledger
	tallies []*tally
	// subnetworks has each that was looked up, by its spelling. One that isn't in view is nil.
	subnetworks map[string]*fleet.Holder
}

// A tally is a Usage that is still being added up.
type tally struct {
	Usage
	// subnet is the name of the subnet that it is, or is in. subnetwork is nil if that isn't in view.
	subnet     string
	subnetwork *fleet.Holder
	// isMeasured is false for a range that the cluster may use, and has no figure for.
	isMeasured bool
	// isForNewPools says that GKE may pick it for a new node pool. That is false of a range that only its own pools name.
	isForNewPools bool
	// isDraining says that GKE has stopped picking it, so that what it has free is no room.
	isDraining bool
}

// InUse measures the ranges of a running cluster by what its own records say, and has nothing for any other holder. The
// ledger only adds its subnets, whose sizes no cluster tells. Where two sources differ, the fuller figure counts.
func InUse(ledger *fleet.Ledger, cluster *fleet.Holder) (usages []Usage) {
	if cluster.First.Kind.Role != gke.Cluster {
		return nil
	}
	records := cluster.Believed()
	// Autopilot makes the node pools, and decides how much of a range each node takes.
	if slices.ContainsFunc(records, func(r *fleet.Record) bool { return r.Deleting || r.RunsAutopilot() }) {
		return nil
	}
	m := meter{ledger: ledger, subnetworks: map[string]*fleet.Holder{}}
	for _, r := range records {
		// Counts add up, so those of a second object for the same cluster must not follow.
		if len(m.tallies) == 0 {
			m.countNodes(r)
		}
	}
	for _, r := range records {
		m.takeShares(r)
	}
	m.takeSubnetShares()

	// Under auto IPAM, GKE starts with small ranges, and adds more as they fill.
	growsByItself := slices.ContainsFunc(records, func(r *fleet.Record) bool { return r.IsTrue(gke.AtProvider, gke.AutoIPAM) })
	for _, t := range m.tallies {
		t.IsNearlyFull = t.Share > nearlyFull && !growsByItself && !m.hasSpare(t)
		if t.isMeasured {
			usages = append(usages, t.Usage)
		}
	}
	return usages
}

// IsNearlyFull reports whether a holder is a cluster with a range that calls for a warning.
func IsNearlyFull(ledger *fleet.Ledger, h *fleet.Holder) bool {
	return slices.ContainsFunc(InUse(ledger, h), func(u Usage) bool { return u.IsNearlyFull })
}

// hasSpare reports whether the ranges that GKE may pick for a new node pool have room together. A full range stays
// full once its owner has added one, as the old node pools stay in it, and the warning would otherwise never end.
func (m *meter) hasSpare(full *tally) bool {
	if !full.isForNewPools {
		return false
	}
	var used, total float64
	for _, t := range m.tallies {
		if !t.isForNewPools || t.isDraining || t.Use != full.Use {
			continue
		}
		if t.total == 0 && t.Share <= nearlyFull {
			return true // One of unknown size may be large.
		}
		used, total = used+t.Share*float64(t.total), total+float64(t.total)
	}
	return total > 0 && used/total <= nearlyFull
}

// countNodes goes by the node pools in a managed resource's status.
func (m *meter) countNodes(cluster *fleet.Record) {
	pools, isAll := cluster.CountedPools()
	if len(pools) == 0 {
		return
	}
	m.addForNewPools(cluster, cluster.RangesForNewPools(gke.AtProvider))
	reported := cluster.AsReported()
	for _, pool := range pools {
		zoneCount := cmp.Or(len(pool.SpecTexts(gke.Zones)), countZones(reported, nil))
		nodes := count(pool, gke.NodeCount) * int64(zoneCount)
		named := gke.NamedRange{Name: pool.SpecText(gke.PodRangeName), Subnetwork: pool.SpecText(gke.PoolSubnetwork)}
		pods := m.podRange(cluster, named, pool.SpecText(gke.PodRange))
		pods.take(nodes, podBlock(pool, reported))
		// An autoscaler leaves the zones uneven, and the provider rounds the count for each zone down.
		isRounded := zoneCount > 1 && pool.SpecHas(gke.Autoscaling)
		pods.IsLowerBound = pods.IsLowerBound || !isAll || isRounded || pods.mayBeShared()

		// Load balancers and other machines take addresses of a subnet too.
		subnet := m.subnet(cluster, named.Subnetwork)
		subnet.take(nodes, 1)
		subnet.IsLowerBound = true
	}
}

// takeShares goes by what GKE lists for each pod range, which counts only the cluster's own nodes.
func (m *meter) takeShares(cluster *fleet.Record) {
	if len(cluster.Utilization.Shares) == 0 {
		return
	}
	m.addForNewPools(cluster, cluster.Utilization.Additional)
	for _, listed := range cluster.Utilization.Shares {
		pods := m.podRange(cluster, listed.NamedRange, listed.CIDR)
		pods.raise(listed.Ratio, pods.mayBeShared())
	}
}

// takeSubnetShares goes by what Compute lists for each range of a subnet, which counts all who use it.
func (m *meter) takeSubnetShares() {
	for _, t := range m.tallies {
		if t.subnetwork == nil {
			continue
		}
		for _, r := range t.subnetwork.Believed() {
			for _, listed := range r.Utilization.Shares {
				if t.isCalled(listed.Name) {
					t.raise(listed.Ratio, false)
				}
			}
		}
	}
}

// addForNewPools adds a cluster's own pod range and its additional ones, each with its subnet.
func (m *meter) addForNewPools(cluster *fleet.Record, additional []gke.NamedRange) {
	for _, named := range append([]gke.NamedRange{{}}, additional...) {
		for _, t := range []*tally{m.podRange(cluster, named, ""), m.subnet(cluster, named.Subnetwork)} {
			t.isForNewPools, t.isDraining = true, named.IsDraining
		}
	}
}

// podRange finds a pod range by its CIDR, or else by its name. With neither it is the cluster's own.
func (m *meter) podRange(cluster *fleet.Record, named gke.NamedRange, cidr string) *tally {
	found := m.inSubnet(cluster, named.Subnetwork)
	found.Use, found.Name, found.isRoutesBased = gke.Pods, named.Name, cluster.AsReported().IsRoutesBased()
	ownName := cluster.KnownText(gke.PodRangeName)
	hasOwnName := named.Name == "" || named.Name == ownName
	if cidr == "" && hasOwnName && found.subnet == subnetName(cluster, "") {
		cidr, found.Name = cmp.Or(cluster.Reported(gke.PodRange.Slot()), cluster.Reported(gke.RoutesPodRange.Slot())), ownName
	}
	if cidr == "" && found.subnetwork != nil {
		cidr = found.subnetwork.First.Reported(gke.SecondarySlot(found.Name))
	}
	found.Prefix, _ = ipam.ParseLoosely(cidr)
	if found.Prefix.IsValid() {
		found.total = forPods(ipam.Addresses(found.Prefix.Bits()), found.isRoutesBased)
	}
	return m.add(found)
}

// subnet finds one by its name or path, or for "" the cluster's own.
func (m *meter) subnet(cluster *fleet.Record, spelled string) *tally {
	found := m.inSubnet(cluster, spelled)
	found.Use, found.Name = gke.Nodes, found.subnet
	if found.subnetwork != nil {
		// The legacy provider's status has no range, so its spec counts.
		found.Prefix, _ = ipam.ParseLoosely(found.subnetwork.First.KnownText(gke.NodeRange))
	}
	if found.Prefix.IsValid() {
		found.total = ipam.Addresses(found.Prefix.Bits()) - unusableInSubnet
	}
	return m.add(found)
}

func (m *meter) inSubnet(cluster *fleet.Record, spelled string) tally {
	// The status has the whole path, which on a Shared VPC leads to another project.
	spelled = cmp.Or(spelled, cluster.KnownText(gke.SubnetworkName))
	subnetwork, isKnown := m.subnetworks[spelled]
	if !isKnown {
		subnetwork = m.findSubnetwork(cluster, spelled)
		m.subnetworks[spelled] = subnetwork
	}
	return tally{subnet: subnetName(cluster, spelled), subnetwork: subnetwork}
}

func (m *meter) findSubnetwork(cluster *fleet.Record, spelled string) *fleet.Holder {
	linked := *cluster
	linked.Resource = cluster.InSubnetwork(spelled)
	target := m.ledger.Target(&linked, gke.Subnetwork)
	if target == nil && subnetName(cluster, spelled) == subnetName(cluster, "") {
		target = m.ledger.Target(cluster, gke.Subnetwork)
	}
	if target == nil {
		return nil
	}
	return m.ledger.HolderOf(target)
}

func subnetName(cluster *fleet.Record, spelled string) string {
	name, _ := gke.ParseName(gke.Subnetwork, cmp.Or(spelled, cluster.KnownText(gke.SubnetworkName)))
	return name.Name
}

// add returns the cluster's tally for a range, and starts it if need be.
func (m *meter) add(found tally) *tally {
	for _, t := range m.tallies {
		if !t.is(found) {
			continue
		}
		t.Name, t.subnetwork = cmp.Or(t.Name, found.Name), cmp.Or(t.subnetwork, found.subnetwork)
		t.Prefix, t.total = cmp.Or(t.Prefix, found.Prefix), cmp.Or(t.total, found.total)
		return t
	}
	m.tallies = append(m.tallies, &found)
	return &found
}

// is goes by the CIDR, which is unique among a cluster's ranges, and else by the names.
func (t *tally) is(other tally) bool {
	if t.Prefix.IsValid() && other.Prefix.IsValid() {
		return t.Use == other.Use && t.Prefix == other.Prefix
	}
	return t.Use == other.Use && t.Name == other.Name && t.subnet == other.subnet
}

// isCalled takes a range's name in its subnet, which for the primary one is "".
func (t *tally) isCalled(name string) bool {
	if name == "" {
		return t.Use == gke.Nodes
	}
	return t.Use == gke.Pods && t.Name == name
}

// mayBeShared is for a pod range. GKE lets no other cluster use one that it has made.
func (t *tally) mayBeShared() bool { return t.Name != "" && gke.MadeFor(t.Name) == "" }

func (t *tally) take(nodes, block int64) {
	if t.total <= 0 {
		return
	}
	if t.used == 0 {
		t.block = block
	} else if nodes > 0 && block != t.block {
		t.block = 0
	}
	t.used += nodes * block
	t.Share, t.isMeasured = min(float64(t.used)/float64(t.total), 1), true
}

// raise takes GCP's share, if that is the fuller figure.
func (t *tally) raise(share float64, isLowerBound bool) {
	if t.isMeasured && share <= t.Share {
		return
	}
	t.Share, t.IsLowerBound, t.isMeasured = share, isLowerBound, true
	t.used, t.block = 0, 0
}
