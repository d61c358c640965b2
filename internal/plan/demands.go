package plan

import (
	"net/netip"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
)

// A demand is one range to reserve, and the slot that it is for.
type demand struct {
	reserve.Demand
	slot gke.Slot
	use  gke.Use
	// poolPath and poolSize are of the pool of one that is drawn. grows is the live range that a pin replaces.
	poolPath string
	poolSize int
	grows    netip.Prefix
	// got is the range that the reservation gave it, if any, and left how that has left its pool.
	got  netip.Prefix
	left PoolUse
	// isForNodes says that it is larger than the pool's size, as its nodes need that.
	isForNodes bool
}

func demandFor(slot gke.Slot, use gke.Use, pin netip.Prefix) demand {
	return demand{Demand: reserve.Demand{Pin: pin}, slot: slot, use: use}
}

// An asker turns the slots of a spec into demands, for a new resource and for an edit alike.
type asker struct {
	*Planner
	*life.Subject
	*life.Report
	spec *gke.Resource
	// place is the record for where the ranges are to be.
	place   *fleet.Record
	demands []demand
	// omitted has the slots that must leave the spec.
	omitted []gke.Slot
}

func (p *Planner) newAsker(subject *life.Subject, report *life.Report, spec *gke.Resource) *asker {
	return &asker{Planner: p, Subject: subject, Report: report, spec: spec, place: subject.Record}
}

// An opening is a slot as the author left it: empty, or with a bare size.
type opening struct {
	gke.RangeRule
	slot gke.Slot
	// path spells the slot for messages.
	path    string
	size    int
	hasSize bool
}

func (a *asker) refuse(format string, args ...any) {
	a.Refuse(life.ReasonInvalidResource, format, args...)
}

// ask adds a slot's demand, if it has one.
func (a *asker) ask(slot gke.Slot) {
	o := opening{RangeRule: a.spec.Kind.RuleFor(slot, a.useOf(a.Record, slot)), slot: slot, path: a.spec.FullSlotPath(slot)}
	text := a.spec.SpecSlotText(slot)
	o.size, o.hasSize = ipam.ParseSize(text)
	switch {
	case !o.AppliesTo(a.spec):
	case text != "" && !o.hasSize:
		a.pin(o, text)
	case o.Draw == gke.IfPrivate:
		a.drawIfPrivate(o)
	case o.Draw == gke.IfPooled:
		a.drawIfPooled(o)
	case o.Draw == gke.Always:
		a.drawAlways(o)
	}
}

func (a *asker) pin(o opening, text string) {
	pin, err := ipam.Parse(text)
	isShared := gke.Range{Prefix: pin, Use: o.Use, Slot: o.slot}.IsSharedServices()
	if err == nil && !isShared {
		err = ipam.CheckUsable(pin)
	}
	if err == nil {
		err = o.Sizes.Check(pin.Bits())
	}
	switch {
	case err != nil:
		a.refuse("%s is %s, which %v", o.path, words.Quote(text), err)
		return
	case o.Use == gke.Master && a.spec.HasEndpointSubnetwork():
		a.refuse("%s is %s, but GKE takes no master range beside a privateEndpointSubnetwork; remove one of them", o.path, pin)
		return
	case isShared:
		return
	}

	for _, other := range a.demands {
		switch {
		case !other.Pin.Overlaps(pin):
		case other.slot.IsPodRange() && o.slot.IsPodRange():
			return // They are two spellings of one range, which is for the pod range rule to judge.
		default:
			a.Refuse(life.ReasonRangeConflict, "%s is %s, which overlaps its own %s in %s; change one of them", o.path, pin, other.Pin, a.spec.FullSlotPath(other.slot))
		}
	}
	a.demands = append(a.demands, demandFor(o.slot, o.Use, pin))
}

// willAwaitTarget reports whether a reference that leads nowhere yet will hold the resource back.
func (a *asker) willAwaitTarget() bool { return a.CanWait() && a.ledger.Awaited(a.place) != "" }

// checkSecondaryNames refuses names that don't tell the ranges apart.
func (a *asker) checkSecondaryNames() bool {
	for _, section := range gke.SpecSections {
		seen := map[string]bool{}
		for i, name := range a.spec.SecondaryNames(section) {
			path := a.spec.FullPath(section, gke.SecondaryRanges)
			if name == "" {
				a.refuse("%s[%d] has no %s; give it one", path, i, gke.SecondaryNameKey)
				return false
			}
			if seen[name] {
				a.refuse("%s has the %s %s twice; rename one", path, gke.SecondaryNameKey, words.Quote(name))
				return false
			}
			seen[name] = true
		}
	}
	return true
}
