package plan

import (
	"cmp"
	"slices"

	"function-gke/internal/capacity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/rules"
	"function-gke/internal/words"
)

func (p *Planner) findLoads() capacity.Loads {
	own := findSubnets(p.drafts)
	return capacity.Of(p.ledger, each(p.drafts, func(d *draft) capacity.Part {
		return capacity.Part{
			Record: d.Record, CountFrom: d.counts(), Zones: d.zonesToBe(), HasMasterRange: p.isDueMaster(d.Record, d.Authored), Slots: d.knownSlots(),
			Subnetworks: each(own.named(d.Authored.SpecText(gke.PoolSubnetwork), d), func(subnetwork *draft) *fleet.Record { return subnetwork.Record }),
		}
	}))
}

// counts are the author's own, so that no rule or fix changes the size of a range.
func (d *draft) counts() *gke.Resource { return d.Authored.WithStatusOf(d.Current()) }

// checkMaxNodes refuses an annotation that can't size a range.
func (d *draft) checkMaxNodes() {
	spelled := d.Authored.Annotation(gke.AnnotationMaxNodes)
	if spelled == "" {
		return
	}
	switch _, err := capacity.MaxNodes(d.counts()); {
	case d.Role() != gke.Cluster && !d.Spec.CreatesPodRange():
		d.Warn("its annotation %s does nothing here; put it on the cluster, or on a NodePool that creates its pod range", gke.AnnotationMaxNodes)
	case err == nil:
	case d.IsFinal(), !d.Spec.MayCreate():
		d.Warn("its annotation %s is %s, which %v", gke.AnnotationMaxNodes, words.Quote(spelled), err)
	default:
		d.Refuse(life.ReasonInvalidResource, "its annotation %s is %s, which %v", gke.AnnotationMaxNodes, words.Quote(spelled), err)
	}
}

// sizeFor returns the size of a range that is drawn: the pool's, or more if the nodes need it. The max-nodes
// of a cluster or a NodePool stands in for the pool's size in its pod range. It returns 0 after a refusal.
func (a *asker) sizeFor(o opening, poolSize int) int {
	need := a.loads.Need(a.Record, o.slot, o.Use)
	size := min(ipam.SizeFor(max(need.Addresses, 1)), o.Sizes.Smallest)
	switch {
	case need.IsUnknown && !a.IsFinal():
		// The cluster is refused, and its Subnetwork must not go ahead with a size that it can't mend.
		a.refuse("%s can't be sized until its cluster's annotation %s is corrected", o.path, gke.AnnotationMaxNodes)
		return 0
	case need.Addresses == 0:
		return poolSize
	case size < o.Sizes.Largest:
		a.refuse("%s would need a /%d for its nodes, but %v; ask for fewer nodes, or fewer pods on each", o.path, size, o.Sizes.Check(size))
		return 0
	case need.AllHaveMaxNodes:
		return size
	}
	return min(size, poolSize)
}

// toDraw tells the checks what a slot of one of the composite's resources is about to draw. What is wrong there is for that resource's own handler to say.
func (p *Planner) toDraw(d *life.Draft, slot gke.Slot) rules.Drawn {
	if d.IsFinal() || !d.Spec.MayCreate() || !slices.Contains(d.Spec.Slots(), slot) {
		return rules.Drawn{}
	}
	a := p.newAsker(d.Subject, &life.Report{}, d.Spec)
	a.ask(slot)
	if len(a.demands) == 0 || a.demands[0].IsPin() {
		return rules.Drawn{}
	}
	return rules.Drawn{Size: a.demands[0].Size, Pool: a.demands[0].poolPath}
}

// measureRoom says how many nodes a bound cluster has room for, or returns "". It goes by
// the composite's own resources, so that a read of the fleet changes nothing.
func (p *Planner) measureRoom(d *draft, drafts map[*fleet.Record]*draft) string {
	if d.State != gke.Bound {
		return ""
	}
	if d.Spec.CreatesPodRange() {
		p.measurePoolRoom(d)
		return ""
	}
	load, isCluster := p.loads.In(d.Record)
	if !isCluster {
		return ""
	}
	nodes, isKnown := load.Room(capacity.Ranges{
		IsRoutesBased: d.Spec.IsRoutesBased(),
		Own:           func(r *fleet.Record, slot gke.Slot) ipam.Space { return drafts[r].spaceIn(slot) },
		Subnet: func(slot gke.Slot) ipam.Space {
			if len(load.Subnetworks) != 1 {
				return ipam.Space{}
			}
			return drafts[load.Subnetworks[0]].spaceIn(slot)
		},
	})
	if !isKnown {
		d.warnOfNothingSized(load.MaxNodes)
		return ""
	}
	if load.IsConfined() {
		d.warnOfLessRoom(load.MaxNodes, nodes, "add a pod range or grow the subnet")
	}
	return "room for " + words.Count(int(nodes), "node")
}

// measurePoolRoom holds a NodePool's max-nodes against the range that it creates.
func (p *Planner) measurePoolRoom(d *draft) {
	maxNodes, _ := capacity.MaxNodes(d.counts())
	created := d.spaceIn(gke.PodRange.Slot())
	if created.Addresses == 0 {
		d.warnOfNothingSized(maxNodes)
		return
	}
	// A bound pool reads no other composite's cluster, so only its own status can then tell what each node takes.
	if d.IsFinal() && !d.Existing.HasStatus() && len(p.ledger.OwnTargets(d.Record, gke.Cluster)) == 0 {
		return
	}
	nodes, isKnown := p.loads.RoomOfPool(d.Record, created)
	if isKnown {
		d.warnOfLessRoom(maxNodes, nodes, "add another NodePool")
	}
}

func (d *draft) warnOfNothingSized(maxNodes int64) {
	if maxNodes > 0 && !d.IsFinal() {
		d.Warn("its annotation %s sizes no pod range, as this composite draws none for it; set pools.pods, or size the range yourself", gke.AnnotationMaxNodes)
	}
}

func (d *draft) warnOfLessRoom(maxNodes, room int64, remedy string) {
	if room < maxNodes {
		d.Warn("its annotation %s is %d, but its ranges have room for %d; a range that is pinned or in use isn't resized, so %s, or lower the number",
			gke.AnnotationMaxNodes, maxNodes, room, remedy)
	}
}

// spaceIn returns what a slot has, or is to have. A Subnetwork that is on its way to another network has no draft there, and is nil.
func (d *draft) spaceIn(slot gke.Slot) ipam.Space {
	switch {
	case d == nil:
		return ipam.Space{}
	case d.IsFinal():
		return ipam.SpaceOf(cmp.Or(d.Existing.Reported(slot), d.Existing.SpecSlotText(slot), d.Spec.SpecSlotText(slot)))
	}
	return ipam.SpaceOf(d.Spec.SpecSlotText(slot))
}
