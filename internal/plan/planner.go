// Package plan decides what to write for one composite's desired resources. It is pure: it
// asks its questions as values, edits no object but through an intent, and knows neither gRPC nor files.
package plan

import (
	"maps"
	"net/netip"
	"reflect"
	"slices"
	"time"

	"function-gke/internal/apply"
	"function-gke/internal/capacity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/rules"
	"function-gke/internal/words"
)

// patience is how long a proposal waits for a younger one to move.
const patience = 30 * time.Second

// A Request is one composite, and what its caller can find out for it.
type Request struct {
	life.Request
	// CannotDiscover says that Crossplane is too old to tell which kinds are installed.
	CannotDiscover bool
	// IsRendered says that the fleet comes from a user's files.
	IsRendered bool
	// Unwatched has the installed kinds that no read of the fleet will show, as the watch may not list them.
	Unwatched []*gke.Kind
	// ReadsGCP says that the caller can read GCP when it is asked to.
	ReadsGCP bool
	// Condition is the composite's, and ConditionSince its last transition.
	Condition           Condition
	ConditionSince, Now time.Time
}

// HasStood returns how long the composite's condition has said just what it would say now. Crossplane moves its last transition with
// every change, so time spent as a fresh proposal doesn't count. In a slow burst every contender would move.
func (r Request) HasStood(now Condition) time.Duration {
	if now != r.Condition || r.ConditionSince.IsZero() {
		return 0
	}
	return r.Now.Sub(r.ConditionSince)
}

// A Pick is a range that a composite is about to write, and that no read shows yet.
type Pick struct {
	Network fleet.Network
	Prefix  netip.Prefix
}

// A Planner plans one request. Its caller answers each Question and then has it Decide, or has it Hold if an answer is missing.
type Planner struct {
	Request
	fleet.Settings
	known

	// The rest follows from what is known, and prepare works it out anew after each read.
	ledger *fleet.Ledger
	drafts []*draft
	uses   secondaryUses
	loads  capacity.Loads
}

// A draft is one resource's intent, with what it has yet to get.
type draft struct {
	apply.Intent
	reservation reservation
	// wantsRanges says that it has ranges to reserve. A refusal sets it too, as the fleet may show that the resource exists, and then most refusals are only warnings.
	// wantsUsers says that a secondary range leaves its list unless something in the fleet names it.
	wantsRanges, wantsUsers bool
	// zones are a new cluster's or NodePool's. hasUnsureZones says that they may be too many for a Subnetwork that is nowhere to be seen.
	zones          []string
	hasUnsureZones bool
	// drawn has the demands as the reservation has left them, and lost the reason for each part of a growth that is left out.
	drawn []demand
	lost  []life.Reason
	// exhausted has the pools that had no room for its edit, which then draws nothing from them.
	exhausted []PoolUse
}

// New returns a planner that knows only the composite's own resources.
func New(req Request) *Planner {
	p := &Planner{Request: req, Settings: fleet.NewSettings(req.Input), known: known{others: fleet.New()}}
	p.prepare()
	return p
}

// prepare takes each resource as far as it gets without a reservation. Each loop goes by what the one before did for all of them.
func (p *Planner) prepare() {
	var classified []*life.Draft
	classified, p.ledger = life.Classify(&p.Request.Request, p.others.Under(p.Settings), p.assumed)
	p.drafts = each(classified, func(from *life.Draft) *draft {
		return &draft{Intent: apply.Intent{Draft: *from, IsPatched: from.HasRanges}, wantsRanges: from.IsRefused()}
	})
	around := p.surroundings()
	for _, d := range p.drafts {
		p.label(d)
		rules.Run(rules.Rules, around, rules.Candidate{Draft: &d.Draft})
		d.checkMaxNodes()
	}
	p.findZones()
	p.uses, p.loads = p.findSecondaryUses(), p.findLoads()
	around = p.surroundings()
	around.ToDraw = p.toDraw // Only now are the sizes known.
	for _, d := range p.drafts {
		d.Intent = d.Fork() // The others' checks go on seeing the spec as it is now, whatever the order.
		p.handle(d, around)
	}
}

// handle proposes for the phases whose ranges may move. The others share keep, and differ in one part of it.
func (p *Planner) handle(d *draft, around rules.Surroundings) {
	switch d.Phase {
	case life.New, life.Blocked, life.Proposed, life.Yielding, life.Reopened:
		p.propose(d, around)
	case life.TakenOver:
		p.keep(d, around, (*keeper).takeOver)
	case life.Settling:
		p.keep(d, around, (*keeper).settle)
	case life.Released, life.Creating, life.Failed, life.Running, life.Abandoned:
		p.keep(d, around, (*keeper).keepBlocks)
	}
}

// label makes the composite's own holders show in everyone's reads.
func (p *Planner) label(d *draft) {
	if !d.Role().HoldsRanges() {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(p.Input.Fleet.MatchLabels)) {
		value := p.Input.Fleet.MatchLabels[key]
		have, isSet := d.Spec.Labels[key]
		if isSet && have == value {
			continue
		}
		if isSet {
			d.Warn("its label %s is %s, which would hide it from the fleet; set to %q, as fleet.matchLabels says", key, words.Quote(have), value)
		}
		d.Label(key, value)
		d.Change(false, "set the label %s to %q", key, value)
	}
}

// surroundings is what the rules may know beside one resource. What they say of the others is dropped.
func (p *Planner) surroundings() rules.Surroundings {
	around := rules.Surroundings{Ledger: p.ledger, HasFleet: p.hasFleet, Own: map[*fleet.Record]rules.Candidate{}, HashesNames: p.Caller.Composes && !p.CannotDiscover, Memo: rules.NewMemo()}
	for _, d := range p.drafts {
		candidate := p.candidate(d)
		candidate.Draft = &life.Draft{Subject: d.Subject, Spec: d.Spec, Unlisted: d.Unlisted}
		around.Own[d.Record] = candidate
	}
	return around
}

func (p *Planner) candidate(d *draft) rules.Candidate {
	return rules.Candidate{Draft: &d.Draft, Zones: d.zonesToBe(), HasMasterRange: !d.IsFinal() && p.isDueMaster(d.Record, d.Spec)}
}

// forkDrafts returns drafts to decide and write, as a planner may decide more than once.
func (p *Planner) forkDrafts() []*draft {
	return each(p.drafts, func(d *draft) *draft {
		forked := *d
		forked.Intent, forked.lost = d.Fork(), slices.Clip(d.lost)
		return &forked
	})
}

// Hold stands in for Decide while a question is open, as Crossplane may apply even a response that asks for more.
func (p *Planner) Hold() Result {
	drafts := p.forkDrafts()
	for _, d := range drafts {
		p.hold(d)
	}
	result := p.result(drafts)
	result.IsPartial, result.CanWait = true, !result.Fatal && !slices.ContainsFunc(p.drafts, (*draft).cannotBeHeld)
	return result
}

// cannotBeHeld is for a resource that no pause may hold. It is also for one with no name and
// no object: the fleet may have it, and Crossplane would make a second.
func (d *draft) cannotBeHeld() bool {
	mayBeHidden := d.Live == nil && d.Record.Name == ""
	return d.needsFleet() && (mayBeHidden || !d.CanWait())
}

// Decide reserves the ranges, and returns the result. It keeps off the picks of rivals, so that a burst
// doesn't start with everyone on the same range.
func (p *Planner) Decide(picks []Pick) Result {
	unserved := p.findUnserved()
	if len(unserved) > 0 {
		return p.refuseKinds(unserved)
	}
	result := p.decide(terms{picks: picks})
	// A pick may never be written, so it must not be why a proposal is refused.
	if len(picks) > 0 && slices.Contains(result.Refused, life.ReasonPoolExhausted) {
		return p.decide(terms{picks: picks, isShort: true})
	}
	return result
}

func (p *Planner) decide(on terms) Result {
	result := p.result(p.reserve(on))
	if !result.Open || p.HasStood(result.Condition) < patience {
		return result
	}
	on.isWaitedOut = true
	impatient := p.result(p.reserve(on))
	// Crossplane restarts the condition's clock when its words change. If nothing moves, the old words keep the wait from starting again.
	if slices.EqualFunc(result.Resources, impatient.Resources, func(a, b Completed) bool { return reflect.DeepEqual(a.Object(), b.Object()) }) {
		return result
	}
	return impatient
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (d *draft) ruleFor(slot gke.Slot) gke.RangeRule { return d.Spec.Kind.RuleFor(slot, "") }
