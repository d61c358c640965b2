package simulation

import (
	"net/netip"
	"slices"
)

// checkRest judges a world that has come to rest.
func (w *world) checkRest() {
	holds := w.lastingHolds()
	for _, c := range w.composites {
		if !c.isActive() {
			continue
		}
		resources := w.resources(c)
		if i := slices.IndexFunc(resources, func(o *object) bool { return o != nil && o.isAnonymous() }); i >= 0 {
			w.failf(errStuck, "%s refers to %s, which has no composition name", c.name, resources[i])
		}
		isHeld := slices.ContainsFunc(resources, func(o *object) bool { return o == nil || o.paused })
		isPending := slices.ContainsFunc(resources, func(o *object) bool { return o != nil && o.pending })
		isRefused := slices.ContainsFunc(resources, func(o *object) bool { return o != nil && o.isSaidRefused() })
		if c.condition.True == (isHeld || isPending || isRefused) && (c.condition.True || !c.mayStall(resources)) {
			w.failf(errMisleading, "%s has %v, and says %+v", c.name, resources, c.condition)
		}

		w.checkWaiter(c)
		for part, o := range resources {
			others := slices.DeleteFunc(slices.Clone(holds), func(h hold) bool { return h.of == o })
			switch {
			case c.wishes[part].kind == nodePool:
				if (o == nil || o.paused && !o.hasPersonsZones()) && resources[0] != nil && resources[0].status != nil {
					w.failf(errStarved, "the NodePool of %s waits for nothing, and it says %q", c.name, c.condition.Message)
				}
			case o == nil || o.paused:
				w.checkHeld(c, part, o, others)
			default:
				w.checkBound(c, c.wishes[part], o, others)
				w.checkGrown(c, c.wishes[part], o, others)
				w.checkRedrawn(c, c.wishes[part], o, others)
			}
		}
	}
}

// hasPersonsZones reports whether a restore has given the zones an owner from which the function can't take one away.
func (o *object) hasPersonsZones() bool {
	return slices.ContainsFunc(o.fields, func(f field) bool { return f.path[2] == "nodeLocations" && f.owners&byPerson != 0 })
}

// checkHeld is for a resource that is paused, or nil as it was never written.
func (w *world) checkHeld(c *composite, part int, o *object, others []hold) {
	if o != nil && w.awaitsTarget(o) {
		w.count(targetMissing)
		if o.state == proposed {
			w.failf(errHoldsInVain, "%s, and %s says %q", o, c.name, c.condition.Message)
		}
		return
	}
	wishes := []wish{c.wishes[part]}
	switch {
	// A composite that has nothing yet is created whole or not at all.
	case !slices.ContainsFunc(w.api.all(), func(o *object) bool { return o.owner == c }):
		wishes = slices.Clone(c.wishes)
	// A reference is resolved only once.
	case o != nil && o.refersToNetwork() && o.place.network != "":
		wishes[0].place = o.place
	}
	for i, asked := range wishes {
		if asked.refers[network] && w.isMissing(asked.target(network)) && (o == nil || o.place.network == "") {
			wishes[i].place.network = "" // It may turn out to be any.
		}
	}
	if len(wishes) == 1 {
		others = append(others, w.siblingsPins(c, part)...)
	}
	if w.fit(wishes, others) {
		w.failf(errStarved, "%s of %s wants %v beside %v, and says %q", c.partName(part), c.name, wishes, others, c.condition.Message)
	}
	w.count(noRoomAtRest)
}

// siblingsPins are never drawn over, even if that sibling, or its growth, is refused.
func (w *world) siblingsPins(c *composite, part int) (pins []hold) {
	for i, sibling := range w.resources(c) {
		if i != part && (sibling == nil || sibling.paused || c.wishes[i].editsFailed(sibling) || len(c.wishes[i].growthOf(sibling)) > 0) {
			pins = append(pins, hold{of: &object{reading: reading{ranges: c.wishes[i].pins}}, in: c.wishes[i].place, yields: true})
		}
	}
	return pins
}

func (w *world) checkBound(c *composite, asked wish, o *object, others []hold) {
	authors := asked.intent.policies()
	switch {
	case o.status != nil && (w.hasSharedZone(o) || w.hasSharedBlock(o)):
	case o.status != nil:
		if !slices.Equal(o.policies.actions, authors.actions) && (!o.policies.isDefault() || !authors.isDefault()) {
			w.failf(errPolicies, "%s, for %v", o, asked)
		}
	case asked.refersToNetwork() || asked.place == o.place:
	case o.hasFailedCreate(): // Its ranges may move with it, which checkRedrawn judges.
	case w.fit([]wish{{place: asked.place, pins: o.ranges}}, others):
		w.failf(errEditIgnored, "%s, for %v, beside %v. %s says %q", o, asked, others, c.name, c.condition.Message)
	default:
		w.count(editKeptOut)
	}
}

// A hold is the ranges of an object in one place.
type hold struct {
	of *object
	in place
	// yields says that only its pins stand against a pin.
	yields bool
	// isAnnounced is for the ranges of its pending edit.
	isAnnounced bool
	// former, if valid, is the one range that is held, which has left the spec.
	former netip.Prefix
}

func (h hold) against(isPin bool) ranges {
	if h.former.IsValid() {
		return ranges{h.former}
	}
	all, pins := h.of.ranges, h.of.pins
	if h.isAnnounced {
		all, pins = h.of.announced, h.of.announcedPins
	}
	if isPin && h.yields {
		return pins
	}
	return all
}

func (h hold) String() string {
	return h.of.name + " in " + h.in.String() + " " + h.against(false).String()
}

// lastingHolds lists the ranges that no one else can hope for: those that are bound,
// proposals that no one will look at again, and proposals that wait for one of those.
// Other proposals excuse nothing, so a deadlock shows.
func (w *world) lastingHolds() []hold {
	var lasting, abandoned, waiting []hold
	for _, a := range w.cloud.subnets() {
		// The function sees a subnet that has lost its object only in the cloud.
		if w.readsGCP && !slices.ContainsFunc(w.api.all(), func(o *object) bool { return o.name == a.name }) {
			lasting = append(lasting, hold{of: &object{name: a.name, reading: reading{ranges: a.ranges}}, in: a.place})
		}
	}
	for _, o := range w.api.all() {
		lasting = append(lasting, o.recordedHolds()...)
		switch {
		case o.paused || !o.kind.hasRanges():
		case o.status != nil:
			lasting = append(lasting, hold{of: o, in: o.status.place})
		default:
			for _, in := range o.past.boundIn {
				lasting = append(lasting, hold{of: o, in: in})
			}
			// It is also wherever its provider has resolved it to, which a stale Network may have led astray.
			if o.place.network != "" {
				lasting = append(lasting, hold{of: o, in: o.place})
			}
		}
		if o.state != proposed && !o.pending {
			continue
		}
		// A pending move's place is opaque, so it may be any.
		proposal := hold{of: o, isAnnounced: o.pending}
		if o.status != nil {
			proposal.in = o.status.place
		} else if !o.pending {
			proposal.in = o.place
		}
		if o.owner.abandoned || w.resources(o.owner)[o.part] != o {
			abandoned = append(abandoned, proposal)
		} else {
			proposal.yields = true
			waiting = append(waiting, proposal)
		}
	}
	waiting = slices.DeleteFunc(waiting, func(h hold) bool {
		return !slices.ContainsFunc(abandoned, func(a hold) bool { return a.in.mayBe(h.in) && a.against(false).overlapAny(h.against(false)) })
	})
	return slices.Concat(lasting, abandoned, waiting)
}

// fit reports whether all the wishes can be met beside the holds. It tries
// every block: pins first, then the lowest for each wish in turn.
func (s scenario) fit(wishes []wish, holds []hold) bool {
	holds = slices.Clone(holds)
	takeFirst := func(in place, isPin bool, candidates ...netip.Prefix) bool {
		for _, block := range candidates {
			isTaken := slices.ContainsFunc(holds, func(h hold) bool { return h.in.mayBe(in) && h.against(isPin).overlap(block) })
			if !isTaken && !slices.ContainsFunc(s.reserved, block.Overlaps) {
				holds = append(holds, hold{of: &object{reading: reading{ranges: ranges{block}}}, in: in})
				return true
			}
		}
		return false
	}

	for _, w := range wishes {
		for _, pin := range w.pins {
			if pin.IsValid() && !takeFirst(w.place, true, pin) {
				return false
			}
		}
	}
	for _, w := range wishes {
		for u, size := range w.sizes {
			if size != 0 && !w.pins[u].IsValid() && !takeFirst(w.place, false, s.blocks(use(u), size)...) {
				return false
			}
		}
	}
	return true
}
