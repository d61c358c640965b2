package plan

import (
	"slices"

	"function-gke/internal/ipam"
	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// checkMaxNodes is the stage that refuses an annotation that can't size a range.
func checkMaxNodes(from draft) draft {
	spelled := from.authored.MaxNodesText()
	if spelled == "" {
		return from
	}
	d := from.next()
	switch _, err := d.counted.MaxNodes(); {
	case d.desired.Kind.Role != gke.Cluster && (err == nil || !d.desired.CreatesPodRange()):
		d.warn("its annotation %s does nothing here; put it on the cluster", gke.AnnotationMaxNodes)
	case err == nil:
	case d.isFinal() || !d.desired.MayCreate():
		d.warn("its annotation %s is %s, which %v", gke.AnnotationMaxNodes, words.Quote(spelled), err)
	default:
		d.refuse(ReasonInvalidResource, "its annotation %s is %s, which %v", gke.AnnotationMaxNodes, words.Quote(spelled), err)
	}
	return *d
}

// sizeFor returns the size of a range that is drawn: the pool's, or more if the nodes
// need it. A cluster's max-nodes stands in for the pool's size in its pod range.
func (p planner) sizeFor(d *draft, a ask, poolSize int) (size int, ok bool) {
	source := gke.PodSource{Maker: d.counted}
	if a.slot.IsSecondary() {
		source = gke.PodSource{Name: a.slot.Name}
	}
	var needed, overhead int64
	hasMaxNodes, hasOthers := false, false
	for _, l := range p.loads {
		switch {
		case d.desired.Kind.Role == gke.Subnetwork && !slices.Contains(l.subnetworks, d.record):
			continue
		case a.Use == gke.Nodes:
			needed, overhead = needed+max(l.Nodes(), l.MaxNodes), max(overhead, gke.UnusableInSubnet)+l.EndpointAddresses()
		case a.Use == gke.Pods && slices.Contains(l.PodSources(), source):
			atMost := l.PodAddressesAtMost(source)
			needed += max(l.PodAddresses(source), atMost)
			hasMaxNodes, hasOthers = hasMaxNodes || atMost > 0, hasOthers || atMost == 0 && source == l.Default.Pods
		default:
			continue
		}
		// The cluster is refused, and its Subnetwork must not go ahead with a size that it can't mend.
		isSiblings := l.record != nil && l.record.Source == fleet.Desired && l.Cluster != d.counted
		if _, err := l.Cluster.MaxNodes(); err != nil && isSiblings && !d.isFinal() {
			d.refuse(ReasonInvalidResource, "%s can't be sized until its cluster's annotation %s is corrected", d.path(a.slot), gke.AnnotationMaxNodes)
			return 0, false
		}
	}
	if needed == 0 {
		return poolSize, true
	}

	size = min(ipam.SizeFor(needed+overhead), a.Sizes.Smallest)
	switch {
	case size < a.Sizes.Largest:
		d.refuse(ReasonInvalidResource, "%s would need a /%d for its nodes, but %v; ask for fewer nodes, or fewer pods on each", d.path(a.slot), size, a.Sizes.Check(size))
		return 0, false
	case hasMaxNodes && !hasOthers:
		return size, true
	}
	return min(size, poolSize), true
}

// measureRoom is the stage that says how many nodes each bound cluster has room for. It
// goes by the composite's own resources, so that a read of the fleet changes nothing.
func (p planner) measureRoom(from []draft) []draft {
	return each(from, func(d draft) draft {
		at := slices.IndexFunc(p.loads, func(l load) bool { return l.Cluster == d.counted })
		if at < 0 || d.state != gke.Bound {
			return d
		}
		l := p.loads[at]
		d.messages = slices.Clip(d.messages)
		nodes, isKnown := l.room(from)
		if isKnown {
			d.say(room, "", "room for "+words.Count(int(nodes), "node"))
		}
		switch {
		case isKnown && nodes < l.MaxNodes:
			d.warn("its annotation %s is %d, but its ranges have room for %d; a range that is pinned or in use isn't resized, so add a pod range or grow the subnet, or lower the number",
				gke.AnnotationMaxNodes, l.MaxNodes, nodes)
		case !isKnown && l.MaxNodes > 0 && !d.isFinal():
			d.warn("its annotation %s sizes no pod range, as this composite draws none for it; set pools.pods, or size the range yourself", gke.AnnotationMaxNodes)
		}
		return d
	})
}

// room adds up the pod ranges, and is no more than the subnet holds.
func (l load) room(drafts []draft) (nodes int64, isKnown bool) {
	for _, source := range l.PodSources() {
		in := l.podSpace(source, drafts)
		if in.Addresses == 0 && source == l.Default.Pods {
			return 0, false
		}
		nodes += in.Addresses / l.Block(source)
	}
	if in := l.subnetSpace(gke.Slot{Field: gke.NodeRange}, drafts); in.Addresses > 0 {
		nodes = min(nodes, max(in.Addresses-l.SubnetOverhead(), 0))
	}
	return nodes, true
}
