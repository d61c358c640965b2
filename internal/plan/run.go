package plan

import (
	"maps"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/rules"
)

// Run completes the request's desired resources.
func Run(req Request) Result {
	settings := NewSettings(req.Input)
	p := prepare(req, settings, nil)
	queries := p.queries()
	if len(queries) == 0 {
		p.decide()
		return p.result()
	}

	objects, fetched := req.Fleet(queries)
	if !fetched {
		p.hold()
		result := p.result()
		result.Needs = queries
		return result
	}

	// Start again: the fleet may show that a resource isn't new, or where it is.
	p = prepare(req, settings, fleet.New(objects))
	p.decide()
	return p.result()
}

// A planner is one pass over a composite.
type planner struct {
	Request
	Settings

	// members are in the order of their names, which is the order they draw in.
	members  []*member
	observed map[string]*gke.Resource
	others   fleet.Fleet
	index    *fleet.Index
	poolUse  map[gke.Use]float64
}

// prepare does all that needs no reservation.
func prepare(req Request, settings Settings, others fleet.Fleet) *planner {
	p := &planner{Request: req, Settings: settings, others: others, observed: map[string]*gke.Resource{}, poolUse: map[gke.Use]float64{}}
	for name, object := range req.Observed {
		if r, known := gke.View(object); known {
			p.observed[name] = r
		}
	}
	own := map[string]*gke.Resource{}
	for _, name := range slices.Sorted(maps.Keys(req.Desired)) {
		if authored, known := gke.View(req.Desired[name]); known {
			m := p.newMember(name, authored)
			p.members = append(p.members, m)
			own[name] = m.located
		}
	}
	p.index = fleet.NewIndex(own, others)

	for _, m := range p.members {
		p.label(m)
		p.applyRules(m)
	}
	for _, m := range p.members {
		switch {
		case m.isFinal():
			p.keep(m)
		case !m.desired.Kind.Patched():
		case !m.desired.MayCreate():
			m.note("its management policies lack Create")
		default:
			p.chooseZones(m)
			p.findDemands(m)
		}
	}
	return p
}

// label makes the composite's own holders show in everyone's reads.
func (p *planner) label(m *member) {
	if m.desired.Kind.Role == gke.Network {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(p.Input.Fleet.MatchLabels)) {
		value := p.Input.Fleet.MatchLabels[key]
		have, set := m.desired.Labels[key]
		if set && have == value {
			continue
		}
		if set {
			m.warn("its label %s is %s, which would hide it from the fleet; set to %q, as fleet.matchLabels says", key, gke.Quote(have), value)
		}
		m.desired.SetLabel(key, value)
		m.changed("set the label %s to %q", key, value)
	}
}

func (p *planner) applyRules(m *member) {
	subject := rules.Subject{Desired: m.desired}
	if m.isFinal() {
		subject.Live = m.stored
	}
	if m.desired.Kind.Role == gke.NodePool {
		subject.Clusters = p.ownClustersOf(m)
	}

	report := rules.Apply(p.Input, subject)
	m.changes = append(m.changes, report.Changes...)
	m.warnings = append(m.warnings, report.Warnings...)
	for _, problem := range report.Problems {
		if m.desired.MayCreate() {
			m.refuse(ReasonInvalidResource, "%s", problem)
		} else {
			m.warn("%s", problem) // It describes something that exists.
		}
	}
	if m.stored == nil || m.isFinal() {
		for _, change := range report.News {
			m.announce(ReasonPatched, change)
		}
	}
	m.corrections = report.Changes
}

// ownClustersOf finds a NodePool's cluster among the composite's own, so that
// the answer is the same with and without a read of the fleet.
func (p *planner) ownClustersOf(pool *member) []*gke.Resource {
	return slices.DeleteFunc(p.index.Targets(pool.located, gke.Cluster), func(target *gke.Resource) bool {
		return !slices.ContainsFunc(p.members, func(m *member) bool { return m.located == target })
	})
}

// queries returns what to read, which is nothing unless there is a range to
// reserve. Before it refuses a resource as new, it looks for it in the fleet.
func (p *planner) queries() []fleet.Query {
	if !slices.ContainsFunc(p.members, func(m *member) bool { return m.wantsRanges && (len(m.problems) == 0 || m.stored == nil) }) {
		return nil
	}
	own := make([]*gke.Resource, len(p.members))
	for i, m := range p.members {
		own[i] = m.desired
	}
	var extra []fleet.Query
	for _, kind := range p.Input.Fleet.Kinds {
		extra = append(extra, fleet.Query{APIVersion: kind.APIVersion, Kind: kind.Kind})
	}
	return fleet.Queries(own, extra, p.Input.Fleet.MatchLabels)
}

// isImmediate reports whether the member binds without a pause.
func (p *planner) isImmediate(m *member) bool {
	return p.Input.Reservation == v1beta1.ReservationImmediate || m.desired.Kind.IgnoresPause
}
