package plan

import (
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/reserve"
)

// A reservation is ranges that a resource must be sure are free before a provider sees them. All are decided
// alike, by try. A resource that isn't bound shows its ranges in its paused spec. A bound one can't be
// paused, so it shows those of its edit in an annotation, and stays bound whatever comes of them.
type reservation struct {
	purpose purpose
	// record is where the ranges are to be, and spec is the resource as its author asks for it.
	record  *fleet.Record
	spec    *gke.Resource
	demands []demand
	// slots lists all that a growth adds or a redraw changes, and own has the ranges that their draws must keep off.
	slots []gke.Slot
	own   []netip.Prefix
}

type purpose int

// The purposes, in the order in which they are decided. The zero purpose reserves nothing.
const (
	toMove purpose = iota + 1
	toRedraw
	toGrow
	toCreate
	// toPreview only shows what a resource would get, so it comes after all who will hold their ranges.
	toPreview
)

// terms are what a decision rests on beside the ledger.
type terms struct {
	// picks are the rivals'. isShort says that there was no room beside them.
	picks   []Pick
	isShort bool
	// isWaitedOut says that younger proposals have had their time to move.
	isWaitedOut bool
}

// A reserver has a composite's resources reserve one after another, each against what the earlier ones took.
type reserver struct {
	*Planner
	terms
	taken    *fleet.Taken
	siblings map[*fleet.Holder]*draft
}

// reserve returns the drafts with every state decided.
func (p *Planner) reserve(on terms) []*draft {
	drafts, waiting := p.forkDrafts(), map[purpose][]*draft{}
	for _, d := range drafts {
		p.waitForGCP(d)
		awaitsTarget := p.waitForTarget(d)
		switch purpose, state := d.reservation.purpose, d.uncontestedState(); {
		case awaitsTarget && purpose != toCreate:
		case awaitsTarget && len(d.reservation.demands) > 0:
			waiting[toPreview] = append(waiting[toPreview], d)
		case purpose == toCreate && state != "":
			p.complete(d, state, nil)
		case purpose != 0:
			waiting[purpose] = append(waiting[purpose], d)
		}
	}
	if len(waiting) == 0 {
		return drafts // Working out what is taken is most of a planner's time.
	}

	rs := &reserver{Planner: p, terms: on, taken: p.ledger.Taken(), siblings: map[*fleet.Holder]*draft{}}
	for _, d := range drafts {
		rs.add(d)
	}
	for _, d := range waiting[toMove] {
		rs.move(d)
	}
	// A drawn range keeps off the pins of those who come later.
	rs.taken.Add(slices.Concat(each(drafts, rs.pinsToKeepClear)...))
	for _, d := range waiting[toRedraw] {
		rs.move(d)
	}
	for _, d := range waiting[toGrow] {
		rs.grow(d)
	}
	for _, d := range waiting[toCreate] {
		rs.create(d)
	}
	rs.picks = nil // What a resource only shows would otherwise change with every burst.
	for _, d := range waiting[toPreview] {
		rs.preview(d)
	}
	return drafts
}

// add takes what is about to be written for a resource. What its object holds stays taken, as the write may fail.
func (rs *reserver) add(d *draft) {
	rs.siblings[rs.ledger.HolderOf(d.Record)] = d
	if d.State != "" {
		rs.taken.Add(rs.ledger.HoldingsOf(d.Record, d.Spec, d.State, d.Chosen))
	}
	rs.taken.Add(rs.ledger.RefusedHoldings(d.Record, d.Refused))
}

// pinsToKeepClear leaves out a Blocked resource, or a failed create, that has no room whatever its siblings draw. Its pins must not starve them.
func (rs *reserver) pinsToKeepClear(d *draft) (pins []*fleet.Holding) {
	r := d.reservation
	switch {
	case r.purpose == toGrow:
	case r.purpose != toRedraw && d.State != "":
		return nil
	case (r.purpose == toRedraw || d.Phase == life.Blocked) && rs.try(d, r).Action == reserve.Block:
		return nil
	}
	for _, dm := range r.demands {
		if dm.IsPin() && !dm.Strict {
			pin := rs.pinOf(r, dm)
			pin.Avoided = true
			pins = append(pins, pin)
		}
	}
	return pins
}

var stateAfter = map[reserve.Action]gke.State{reserve.Propose: gke.Proposed, reserve.Repeat: gke.Proposed, reserve.Bind: gke.Bound, reserve.Block: gke.Blocked}

// create ends the reservation of a resource that isn't bound. One that loses is Blocked.
func (rs *reserver) create(d *draft) {
	o := rs.try(d, d.reservation)
	d.AddReport(o.report)
	d.drawn = o.demands
	if stateAfter[o.Action] == gke.Proposed {
		d.Wait(life.ForConfirmation, "proposed %s, and paused until that is confirmed", o.describeRanges())
	}
	rs.complete(d, stateAfter[o.Action], o.Ranges)
	rs.add(d)
}

// announce shows rivals the ranges of an edit that is yet to be confirmed.
func (d *draft) announce(o outcome) {
	d.Announce(d.reservation.record.Resource, each(o.demands, func(dm demand) gke.Announced {
		return gke.Announced{Slot: dm.slot, CIDR: dm.got.String(), IsDrawn: !dm.IsPin()}
	}))
	d.keepWithdrawnOnRecord(o.demands)
	d.Wait(life.ForEdit, "%s", whilePending[d.reservation.purpose])
}

var whilePending = map[purpose]string{
	toMove:   "its new network is pending until its ranges are confirmed to be free there",
	toRedraw: "its create has failed, and its new ranges are pending until they are confirmed to be free",
	toGrow:   "its new ranges are pending until they are confirmed to be free",
}

// hold keeps a reservation as it is while the fleet is unknown.
func (p *Planner) hold(d *draft) {
	switch purpose, state := d.reservation.purpose, d.uncontestedState(); {
	case purpose == 0:
	case purpose != toCreate:
		d.AnnounceAgain()
		d.keepWithdrawnOnRecord(d.reservation.demands)
		d.Wait(life.ForEdit, "%s", whilePending[purpose])
	case d.Awaits(life.ForBlanking), state != "" && !d.Awaits(life.ForUnseen):
		p.complete(d, state, nil)
	default:
		d.Wait(life.ForConfirmation, "paused until the fleet has been read")
		proposed := p.rangesIn(d.shown(), d, d.reservation)
		if proposed != nil {
			p.complete(d, gke.Proposed, proposed)
		} else {
			p.complete(d, gke.Blocked, p.previewed(d))
		}
	}
}

// shown returns what the resource shows to rivals for its reservation, or nil.
func (d *draft) shown() *gke.Proposal {
	if d.IsFinal() {
		pending, _ := d.Existing.Pending()
		return pending
	}
	if d.StateNow() == gke.Proposed {
		return &gke.Proposal{Spec: d.Live.Resource, Chosen: d.Live.Choices()}
	}
	return nil
}

// rangesIn returns the range that a resource shows for each demand. It returns nil if it
// shows none, or if its place, its pins, its sizes or its pools have changed since.
func (p *Planner) rangesIn(shown *gke.Proposal, d *draft, r reservation) []netip.Prefix {
	switch {
	case shown == nil, !p.isInSamePlace(*shown.Spec, r.record), d.showsMore(shown.Spec, r):
		return nil
	}
	ranges := make([]netip.Prefix, len(r.demands))
	for i, dm := range r.demands {
		prefix, err := ipam.Parse(shown.Spec.SpecSlotText(dm.slot))
		switch {
		case err != nil, slices.ContainsFunc(ranges[:i], prefix.Overlaps):
			return nil
		case dm.IsPin():
			if prefix != dm.Pin {
				return nil
			}
		case prefix.Bits() != dm.Size, !dm.Pool.Contains(prefix), slices.ContainsFunc(r.own, prefix.Overlaps):
			return nil
		}
		ranges[i] = prefix
	}
	return ranges
}

// isInSamePlace takes the shown spec by value, as it gives that the record's namespace, which a provider config's name depends on.
func (p *Planner) isInSamePlace(shown gke.Resource, r *fleet.Record) bool {
	shown.Namespace = r.Namespace
	return r.SpellsSamePlace(&shown) && !p.ledger.HasLeft(&shown, p.ledger.NetworkOf(r))
}

// showsMore reports whether a proposal has a range that is no longer asked for.
func (d *draft) showsMore(shown *gke.Resource, r reservation) bool {
	for _, held := range shown.Ranges() {
		isDemanded := slices.ContainsFunc(r.demands, func(dm demand) bool { return dm.slot == held.Slot })
		switch {
		case held.Section != gke.ForProvider, isDemanded, r.spec.SpecSlotText(held.Slot) != "":
		case d.IsFinal(), !shown.IsSetByOthers(held.Slot.Field):
			return true
		}
	}
	return false
}
