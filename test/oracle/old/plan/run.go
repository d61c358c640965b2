package plan

import (
	"reflect"
	"slices"

	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// Run completes the request's desired resources.
func Run(req Request) Result {
	p, drafts := prepare(req, view{others: fleet.New()})
	// The look-ups go first and alone. They are cheap, and may leave nothing to allocate.
	for _, read := range []func(planner, []draft) (view, answer){planner.lookUp, planner.readFleet, planner.readGCP} {
		switch wider, answer := read(p, drafts); answer {
		case notYet:
			result := p.result(each(drafts, p.hold))
			result.IsPartial, result.CanWait = true, !result.Fatal && !slices.ContainsFunc(drafts, p.cannotWait)
			return result
		case answered:
			// Start again: the answer may show that a resource isn't new, or where it is.
			p, drafts = prepare(req, wider)
		case notAsked:
		}
	}
	return p.concludeAmongRivals(each(drafts, p.waitForGCP))
}

// conclude decides, and returns the drafts as they are written too.
func (p planner) conclude(drafts []draft) (Result, []draft) {
	decided := p.decide(drafts)
	result := p.result(decided)
	if p.isWaitedOut = result.Open && p.hasWaitedOut(result.Condition); p.isWaitedOut {
		// If that changes no write, nor must it change the words, or the wait would start again.
		moved := p.decide(drafts)
		if later := p.result(moved); !slices.EqualFunc(result.Resources, later.Resources, isSameWrite) {
			return later, moved
		}
	}
	return result, decided
}

func isSameWrite(a, b Completed) bool { return reflect.DeepEqual(a.Object(), b.Object()) }

// A planner is what every stage may consult. None changes it.
type planner struct {
	Request
	fleet.Settings
	view
	// ledger has the fleet, if that has been read, and the composite's own.
	ledger *fleet.Ledger
	uses   secondaryUses
	loads  []load
	// isWaitedOut says that younger proposals have had their time to move.
	isWaitedOut bool
	// picks are the rivals'. isShort says that there was no room beside them.
	picks   []Pick
	isShort bool
}

// prepare runs the stages that need no reservation. Each takes drafts, and
// returns new ones.
func prepare(req Request, read view) (planner, []draft) {
	p := planner{Request: req, Settings: fleet.NewSettings(req.Input), view: read}
	p.ledger = p.others.Under(p.Settings).With(req.Observed...)

	drafts := each(req.Resources, p.match)
	observed := p.ledger
	p.ledger = p.ledger.With(each(drafts, func(d draft) *fleet.Record { return d.record })...)
	drafts = p.findMoves(drafts, observed)
	for _, d := range drafts {
		if d.moved != nil {
			p.ledger = p.ledger.With(d.moved)
		}
	}

	drafts = each(each(each(drafts, p.forgetRepeats), keepUnlisted), p.correct)
	drafts = p.findZones(each(drafts, checkMaxNodes))
	p.uses, p.loads = p.findSecondaryUses(drafts), p.findLoads(drafts)
	around := p.surroundings(drafts)
	return p, each(drafts, func(d draft) draft {
		if d.isFinal() {
			return p.keep(p.check(d, around))
		}
		return p.check(p.findDemands(d), around)
	})
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// ownTargets finds what a record points at among the composite's own, so that
// the answer is the same with and without a read of the fleet.
func (p planner) ownTargets(r *fleet.Record, role gke.Role) []*fleet.Record {
	return slices.DeleteFunc(slices.Clone(p.ledger.Targets(r, role)), func(target *fleet.Record) bool { return target.Source != fleet.Desired })
}

// cannotWait is for a member that no pause may hold. It is also for one with no name and no
// object: the fleet may have it, and Crossplane would make a second.
func (p planner) cannotWait(d draft) bool {
	return d.needsFleet() && (p.isImmediate(d.member) || d.object == nil && d.record.Name == "")
}

// BindsAtOnce reports whether some resource would be bound without a pause first.
func (req Request) BindsAtOnce() bool {
	p := planner{Request: req}
	return slices.ContainsFunc(req.Resources, func(r Resource) bool { return p.isImmediate(member{authored: r.Desired}) })
}

// isImmediate reports whether the member binds without a pause.
func (p planner) isImmediate(m member) bool {
	return !p.isConfirmed() || m.authored.Kind.IgnoresPause
}
