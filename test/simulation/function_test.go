package simulation

import (
	"fmt"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/plan"
	"function-gke/internal/wire"
)

// callFunction runs the real planner on what a reconcile has read.
func (w *world) callFunction(r *reconcile) {
	c := &r.read
	if r.view == nil {
		r.view = w.cached()
	}
	request := plan.Request{
		Input:     w.input,
		Composite: plan.Composite{Namespace: c.namespace, Name: c.name, UID: c.uid, Condition: c.condition, ConditionSince: c.since},
		Now:       w.now,
	}
	desired, live := map[string]map[string]any{}, map[string]map[string]any{}
	for part, wish := range c.wishes {
		key, name, observed := c.partName(part), "", r.observed[part]
		if w.naming == namedByAuthor {
			name = c.nameOf(part)
		}
		if observed != nil {
			live[key], request.Composite.HasResources = observed.observed(w.namespaced), true
		}
		if observed != nil && w.repeats && wish.kind != network {
			desired[key], live[key] = wish.repeating(observed, &w.scenario, name), w.flaw.spoilRepeated(live[key])
		} else {
			desired[key] = wish.manifest(&w.scenario, name)
		}
	}
	request.Resources, request.Observed = wire.Match(desired, live)
	var shown snapshot
	request.Fleet = func(queries []fleet.Query) (*fleet.Ledger, bool) {
		if w.mayApplyAsk(r, queries) && w.suffers(appliedAsk) {
			return nil, false
		}
		shown = w.answer(r, queries)
		manifests := make([]map[string]any, len(shown))
		for i, o := range shown {
			if manifests[i] = o.required(w.namespaced); o.owner != r.of {
				manifests[i] = w.flaw.spoilRival(manifests[i])
			}
		}
		return fleet.New(fleet.Records(fleet.Required, manifests)...), true
	}

	r.result = new(plan.Run(request))
	w.logf("%s is shown %v, and says %q (fatal: %t, asks: %t)", c.name, shown, r.result.Condition.Message, r.result.Fatal, r.result.Needs != nil)
	w.prepareWrites(r, shown)
}

// mayApplyAsk is false for the look-up of a name that a person's object has. Only a
// busy function answers without the fleet, and a look-up never waits for a turn.
func (w *world) mayApplyAsk(r *reconcile, queries []fleet.Query) bool {
	if slices.ContainsFunc(queries, func(q fleet.Query) bool { return q.Name == "" }) {
		return true
	}
	for part, wish := range r.read.wishes {
		if o := w.api.list(wish.kind).get(r.read.nameOf(part)); o != nil && o.isAnonymous() {
			return false
		}
	}
	return true
}

func (w *world) answer(r *reconcile, queries []fleet.Query) snapshot {
	var shown snapshot
	for _, objects := range r.view {
		for _, o := range objects {
			if slices.ContainsFunc(queries, func(q fleet.Query) bool { return w.matches(q, o) }) {
				shown = append(shown, o)
			}
		}
	}
	for _, observed := range r.observed {
		if w.flaw == seesItselfAlways && observed != nil {
			shown = append(shown.without(observed.name), observed)
		}
	}
	w.rand.Shuffle(len(shown), func(i, j int) { shown[i], shown[j] = shown[j], shown[i] })
	return shown
}

func (w *world) matches(q fleet.Query, o *object) bool {
	if q.Kind != o.kind.String() {
		return false
	}
	if q.Name != "" {
		return q.Name == o.name && q.Namespace == o.namespace && w.flaw != findsNoName
	}
	for key, value := range q.Labels {
		if o.fields.text(path{"metadata", "labels", key}) != value {
			return false
		}
	}
	return true
}

// prepareWrites adds what Crossplane adds to the function's answer.
func (w *world) prepareWrites(r *reconcile, shown snapshot) {
	c := &r.read
	for part, wish := range c.wishes {
		manifest := r.result.Resources[part].Object()
		metadata := child(manifest, "metadata")
		next := write{basis: r.observed[part], version: text(metadata, "resourceVersion")}
		o := &next.object
		*o = object{kind: wish.kind, namespace: c.namespace, name: text(metadata, "name"), owner: r.of, part: part}
		o.fields = flatten(manifest).update(0, annotationPath(annotationPart), c.partName(part))
		o.reading = o.fields.read(o.kind)
		switch {
		case next.basis != nil:
			o.name = next.basis.name
		case o.name != "":
			next.basis = shown.get(o.name)
		// A second copy of a Network would leave its selector two to pick from.
		case w.naming == namedAtRandom && wish.kind != network:
			o.name = fmt.Sprintf("%s-%08x", c.name, w.rand.Uint32())
		default:
			o.name = c.nameOf(part)
		}
		w.flaw.spoilWrite(&next, wish)
		r.refs, r.writes = append(r.refs, o.name), append(r.writes, next)
		w.countRow(r, next, shown)
	}
	// Crossplane applies them in the order of a map.
	w.rand.Shuffle(len(r.writes), func(i, j int) { r.writes[i], r.writes[j] = r.writes[j], r.writes[i] })
}
