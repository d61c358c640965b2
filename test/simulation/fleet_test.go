package simulation

import (
	"slices"
	"strconv"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
)

// A fleetSource answers one run of the planner from a reconcile's reads.
type fleetSource struct {
	w *world
	r *reconcile
	// hasVersions says that no read from before the view by name will do any more.
	hasVersions bool
	// shown is the last answer.
	shown snapshot
}

func (s *fleetSource) Installed() (fleet.Installed, bool) {
	return fleet.Installed{Known: true, Kinds: fleetKinds(s.w.api.installed)}, s.takesOver() || !s.w.suffers(appliedAsk)
}

func fleetKinds(crds []crd) []v1beta1.FleetKind {
	found := make([]v1beta1.FleetKind, len(crds))
	for i, d := range crds {
		found[i] = v1beta1.FleetKind{APIVersion: d.apiVersion(), Kind: d.kind.String()}
	}
	return found
}

func (s *fleetSource) Versions(queries []fleet.Query) (map[string]string, bool) {
	if s.w.suffers(appliedAsk) {
		return nil, false
	}
	s.hasVersions = true
	versions := map[string]string{}
	for _, q := range queries {
		for _, o := range s.find(s.r.byName, q) {
			versions[q.Key()] = strconv.Itoa(o.version)
		}
		for _, o := range s.r.observed {
			if o == nil || o.name != q.Name {
				continue
			}
			cached := s.r.byName[o.crd()].get(o.name)
			s.w.countIf(cached == nil || cached.version < o.version, observedAhead)
			if s.w.flaw == echoesVersions || s.w.flaw == seesItselfAlways {
				versions[q.Key()] = strconv.Itoa(o.version)
			}
		}
	}
	return versions, true
}

func (s *fleetSource) LookUp(queries []fleet.Query) (*fleet.Ledger, bool) {
	// Only a busy function answers without the fleet, and neither a look-up nor the question before it waits in vain.
	if !s.takesOver() && s.w.suffers(appliedAsk) {
		return nil, false
	}
	s.shown = s.answer(s.r.byName, queries)
	if s.r.early != nil {
		s.shown = s.answer(s.r.early, queries)
	}
	if s.w.flaw == findsNoTarget {
		s.shown = slices.DeleteFunc(s.shown, func(o *object) bool { return o.owner == s.w.host })
	}
	return s.ledger(), true
}

func (s *fleetSource) Read(queries []fleet.Query) (*fleet.Ledger, bool) {
	w, r := s.w, s.r
	r.readsFleet = true
	if w.suffers(appliedAsk) {
		return nil, false
	}
	from := r.lists.view
	if r.early != nil && !s.hasVersions {
		from = r.early
	}
	if w.flaw != failedListIsEmpty && w.suffers(failedRead) {
		r.hasFailed = true
		return nil, false
	}
	s.shown = s.answer(from, queries)
	if w.flaw == failedListIsEmpty && w.chances[failedRead] > 0 {
		s.shown = slices.DeleteFunc(s.shown, func(o *object) bool { return o.crd() != r.read.crdOf(0) })
	}
	return s.ledger(), true
}

func (s *fleetSource) ledger() *fleet.Ledger {
	w, r := s.w, s.r
	manifests := make([]map[string]any, len(s.shown))
	for i, o := range s.shown {
		if manifests[i] = o.manifest(); o.owner != r.of {
			manifests[i] = w.flaw.spoilRival(manifests[i])
		}
	}
	return fleet.New(fleet.Records(fleet.Required, manifests)...)
}

// takesOver reports whether a person's object has the name of one of the composite's.
func (s *fleetSource) takesOver() bool {
	c := &s.r.read
	for part := range c.wishes {
		if o := s.w.api.list(c.crdOf(part)).get(c.nameOf(part)); o != nil && o.isAnonymous() {
			return true
		}
	}
	return false
}

func (s *fleetSource) answer(from view, queries []fleet.Query) snapshot {
	var shown snapshot
	for _, q := range queries {
		for _, o := range s.find(from, q) {
			if !slices.Contains(shown, o) && (q.Name == "" || s.w.flaw != findsNoName) {
				shown = append(shown, o)
			}
		}
	}
	for _, observed := range s.r.observed {
		if s.w.flaw == seesItselfAlways && observed != nil {
			shown = append(shown.without(observed.name), observed)
		}
	}
	s.w.rand.Shuffle(len(shown), func(i, j int) { shown[i], shown[j] = shown[j], shown[i] })
	return shown
}

func (s *fleetSource) find(from view, q fleet.Query) snapshot {
	for _, d := range s.w.api.installed {
		if d.apiVersion() == q.APIVersion && d.kind.String() == q.Kind {
			return slices.DeleteFunc(slices.Clone(from[d]), func(o *object) bool { return !matches(q, o) })
		}
	}
	s.w.failf(errNotServed, "%s, with %v", q.Key(), s.w.api.installed)
	return nil
}

func matches(q fleet.Query, o *object) bool {
	if q.Name != "" {
		return q.Name == o.name && q.Namespace == o.namespace
	}
	for key, value := range q.Labels {
		if o.fields.text(path{"metadata", "labels", key}) != value {
			return false
		}
	}
	return true
}
