package capacity

import (
	"cmp"
	"math"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// routesServicesSize is that of the last block of a routes-based cluster's pod range, which its services take.
const routesServicesSize = 20

// A meter measures one cluster, by one of its records.
type meter struct {
	*Usages
	ledger  *fleet.Ledger
	cluster *fleet.Record
}

// InUse measures the ranges of a running cluster by what its own records say. The ledger only adds
// its subnets, whose sizes no cluster tells. Where two sources differ, the fuller figure counts.
func InUse(ledger *fleet.Ledger, cluster *fleet.Holder) Usages {
	var all Usages
	records := cluster.Believed()
	if cluster.First.Kind.Role != gke.Cluster || slices.ContainsFunc(records, func(r *fleet.Record) bool { return r.Deleting }) {
		return all
	}
	all.isAutopilot = slices.ContainsFunc(records, (*fleet.Record).RunsAutopilot)
	for _, r := range records {
		m := meter{&all, ledger, r}
		m.listRanges()
		// Counts add up, so those of a second object for the same cluster must not follow.
		if !all.isAutopilot && len(all.Measured()) == 0 {
			m.countNodes()
		}
	}
	for _, r := range records {
		meter{&all, ledger, r}.takeShares()
	}
	return all
}

func (m meter) countNodes() {
	pools, isAll := m.cluster.CountedPools()
	cluster := m.cluster.AsReported()
	for _, pool := range pools {
		nodes := count(pool, gke.NodeCount) * int64(cmp.Or(len(pool.SpecTexts(gke.Zones)), countZones(cluster, nil)))
		named := gke.NamedRange{Name: pool.SpecText(gke.PodRangeName), Subnetwork: pool.SpecText(gke.PoolSubnetwork)}
		pods := m.podRange(named, pool.SpecText(gke.PodRange))
		pods.take(nodes, podBlock(pool, cluster))
		pods.IsLowerBound = !isAll || m.mayShare(pods)

		// Load balancers and other machines take addresses of a subnet too.
		subnet := m.subnet(named.Subnetwork)
		subnet.take(nodes, 1)
		subnet.IsLowerBound = true
	}
}

func (u *Usage) take(nodes, block int64) {
	if u.Total == 0 {
		return
	}
	if u.Used == 0 {
		u.block = block
	} else if nodes > 0 && block != u.block {
		u.block = 0
	}
	u.Used += nodes * block
	u.Share, u.isMeasured = min(float64(u.Used)/float64(u.Total), 1), true
}

// takeShares adds what gcloud says: GKE's share of each pod range, and Compute's of each range of a subnet.
func (m meter) takeShares() {
	for _, reported := range m.cluster.Utilizations {
		pods := m.podRange(reported.NamedRange, reported.CIDR)
		pods.raise(reported.Share, m.mayShare(pods))
	}
	for _, u := range m.ranges {
		if u.subnetwork == nil {
			continue
		}
		for _, reported := range u.subnetwork.Utilizations {
			isPrimary := reported.Name == ""
			if isPrimary && u.Use == gke.Nodes || !isPrimary && u.Use == gke.Pods && reported.Name == u.Name {
				u.raise(reported.Share, false)
			}
		}
	}
}

func (u *Usage) raise(share float64, isLowerBound bool) {
	if u.isMeasured && share <= u.Share {
		return
	}
	u.Used, u.Share = int64(math.Round(share*float64(u.Total))), share
	u.block, u.IsLowerBound, u.isMeasured = 0, isLowerBound, true
}

// listRanges adds all that the status says the cluster may use, as a range that has no nodes yet is where the next can go.
func (m meter) listRanges() {
	if !m.cluster.HasStatus() {
		return
	}
	m.podRange(gke.NamedRange{}, "")
	m.subnet("")
	for _, held := range m.cluster.Ranges() {
		if held.Slot.Field == gke.ReportedNodePools {
			m.podRange(gke.NamedRange{Name: held.SecondaryName, Subnetwork: held.Subnetwork}, held.Prefix.String())
		}
	}
	for _, named := range m.cluster.NamedPodRanges(gke.AtProvider) {
		m.podRange(named, "")
		m.subnet(named.Subnetwork)
	}
}

// podRange finds a pod range by its CIDR, or else by its name. With neither it is the cluster's own.
func (m meter) podRange(named gke.NamedRange, cidr string) *Usage {
	found := m.inSubnet(gke.Pods, named.Subnetwork)
	own, ownName := cmp.Or(m.cluster.Reported(gke.PodRange.Slot()), m.cluster.Reported(gke.RoutesPodRange.Slot())), m.cluster.KnownText(gke.PodRangeName)
	found.Name = named.Name
	if cidr == "" && found.subnet == m.subnetName("") && (named.Name == "" || named.Name == ownName) {
		cidr, found.Name = own, ownName
	}
	if cidr == "" && found.subnetwork != nil {
		cidr = found.subnetwork.Reported(gke.SecondarySlot(found.Name))
	}
	unusable := int64(0)
	if cidr == own && m.cluster.AsReported().IsRoutesBased() {
		unusable = ipam.Addresses(routesServicesSize)
	}
	found.setRange(cidr, unusable)
	return m.add(found)
}

// subnet finds one by its name or path, or for "" the cluster's own.
func (m meter) subnet(spelled string) *Usage {
	found := m.inSubnet(gke.Nodes, spelled)
	found.Name = found.subnet
	if found.subnetwork != nil {
		// The legacy provider's status has no range.
		found.setRange(found.subnetwork.KnownText(gke.NodeRange), unusableInSubnet)
	}
	return m.add(found)
}

func (u *Usage) setRange(cidr string, unusable int64) {
	prefix, isKnown := ipam.ParseLoosely(cidr)
	if !isKnown {
		return
	}
	u.Prefix, u.Total = prefix, ipam.Addresses(prefix.Bits())
	if u.Total > unusable {
		u.Total -= unusable
	}
}

func (m meter) inSubnet(use gke.Use, spelled string) Usage {
	found := Usage{Use: use, subnet: m.subnetName(spelled)}
	// The status has the whole path, which on a Shared VPC leads to another project.
	linked := *m.cluster
	linked.Resource = m.cluster.InSubnetwork(cmp.Or(spelled, m.cluster.KnownText(gke.SubnetworkName)))
	target := m.ledger.Target(&linked, gke.Subnetwork)
	if target == nil && found.subnet == m.subnetName("") {
		target = m.ledger.Target(m.cluster, gke.Subnetwork)
	}
	if target != nil {
		found.subnetwork = m.ledger.HolderOf(target).First
	}
	return found
}

func (m meter) subnetName(spelled string) string {
	name, _ := gke.ParseName(gke.Subnetwork, cmp.Or(spelled, m.cluster.KnownText(gke.SubnetworkName)))
	return name.Name
}

// mayShare reports whether GKE lets other clusters use a pod range. It doesn't if it made the range, or if that is an additional one.
func (m meter) mayShare(pods *Usage) bool {
	return pods.Name != "" && gke.MadeFor(pods.Name) == "" && !slices.Contains(m.cluster.Texts(gke.AtProvider, gke.MorePodRangeNames), pods.Name)
}
