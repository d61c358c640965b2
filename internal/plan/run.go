package plan

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// Run completes the request's desired resources.
func Run(req Request) Result {
	p, drafts := prepare(req, fleet.New())
	var queries []fleet.Query
	// The look-ups go first and alone. They are cheap, and may leave nothing to allocate.
	for _, more := range []func(planner, []draft) []fleet.Query{planner.lookUps, planner.queries} {
		asked := len(queries)
		if queries = append(queries, more(p, drafts)...); len(queries) == asked {
			continue
		}
		ledger, fetched := req.Fleet(queries)
		if !fetched {
			result := p.result(each(drafts, p.hold))
			result.Needs = queries
			return result
		}
		// Start again: the answer may show that a resource isn't new, or where it is.
		p, drafts = prepare(req, ledger)
	}
	result := p.result(p.decide(drafts))
	if p.isWaitedOut = result.Open && p.hasWaitedOut(result.Condition); p.isWaitedOut {
		return p.result(p.decide(drafts))
	}
	return result
}

// A planner is what every stage may consult. None changes it.
type planner struct {
	Request
	fleet.Settings
	// ledger has the fleet, if that has been read, and the composite's own.
	ledger *fleet.Ledger
	uses   secondaryUses
	// isWaitedOut says that younger proposals have had their time to move.
	isWaitedOut bool
}

// prepare runs the stages that need no reservation. Each takes drafts, and
// returns new ones.
func prepare(req Request, others *fleet.Ledger) (planner, []draft) {
	p := planner{Request: req, Settings: fleet.NewSettings(req.Input)}
	p.ledger = others.Under(p.Settings).With(req.Observed...)

	drafts := each(req.Resources, func(r Resource) draft { return p.match(r, others) })
	observed := p.ledger
	p.ledger = p.ledger.With(each(drafts, func(d draft) *fleet.Record { return d.record })...)
	drafts = p.findMoves(drafts, observed)
	for _, d := range drafts {
		if d.moved != nil {
			p.ledger = p.ledger.With(d.moved)
		}
	}

	drafts = each(each(drafts, p.forgetRepeats), p.correct)
	p.uses = p.findSecondaryUses(drafts)
	return p, each(drafts, func(d draft) draft {
		if d.isFinal() {
			return p.keep(d)
		}
		return p.findDemands(d)
	})
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// lookUps asks for each named resource that isn't observed, and that would get a
// version. It may be in Kubernetes already, whatever its labels.
func (p planner) lookUps(drafts []draft) []fleet.Query {
	var queries []fleet.Query
	for _, d := range drafts {
		if query, ok := fleet.QueryFor(d.record.Resource); ok && d.object == nil && !p.Standalone && (d.desired.Kind.Patched() || d.isRefused()) {
			queries = append(queries, query)
		}
	}
	return queries
}

// queries returns what to read, which is nothing unless there is a range to
// reserve. Before it refuses a resource as new, it looks for it in the fleet.
func (p planner) queries(drafts []draft) []fleet.Query {
	if !slices.ContainsFunc(drafts, func(d draft) bool { return d.wantsRanges && !d.isForeign && (!d.isRefused() || d.live == nil) }) {
		return nil
	}
	return fleet.Queries(each(drafts, func(d draft) *gke.Resource { return d.desired }), p.Input.Fleet)
}

// ownTargets finds what a record points at among the composite's own, so that
// the answer is the same with and without a read of the fleet.
func (p planner) ownTargets(r *fleet.Record, role gke.Role) []*fleet.Record {
	return slices.DeleteFunc(slices.Clone(p.ledger.Targets(r, role)), func(target *fleet.Record) bool { return target.Source != fleet.Desired })
}

// isImmediate reports whether the member binds without a pause.
func (p planner) isImmediate(m member) bool {
	return !p.isConfirmed() || m.authored.Kind.IgnoresPause
}
