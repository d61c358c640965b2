package simulation

import (
	"fmt"

	"function-gke/internal/function"
	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/internal/wire"
)

// callFunction runs the real planner on what a reconcile has read.
func (w *world) callFunction(r *reconcile) {
	c := &r.read
	request := plan.Request{
		Request:   life.Request{Input: w.input, Caller: life.Crossplane, Composite: life.Composite{Namespace: c.namespace, Name: c.name, UID: c.uid}},
		Condition: c.condition, ConditionSince: c.since, Now: w.now, CannotDiscover: w.isOlder, ReadsGCP: w.readsGCP,
	}
	request.Composite.HadResources = (c.refs != nil || w.hadResources) && w.flaw != ignoresRefs
	if w.flaw == forgetsItsWait {
		request.Condition.Reason = life.ReasonPoolExhausted
	}
	desired, live := map[string]map[string]any{}, map[string]map[string]any{}
	for part, wish := range c.wishes {
		key, name, observed := c.partName(part), "", r.observed[part]
		if w.naming == namedByAuthor || r.of == w.host {
			name = c.nameOf(part)
		}
		if observed != nil {
			live[key], request.Composite.HasResources, request.Composite.HadResources = w.flaw.spoilConditions(observed), true, true
		}
		if observed != nil && w.repeats && wish.kind.hasRanges() {
			desired[key], live[key] = wish.repeating(observed, &w.scenario, name), w.flaw.spoilRepeated(live[key])
		} else {
			desired[key] = wish.manifest(&w.scenario, c.namespace != "", name)
		}
		w.flaw.spoilDesired(desired[key])
	}
	request.Resources, request.Observed = wire.Match(desired, live)
	source := &fleetSource{w: w, r: r}
	from := function.Sources{Fleet: source, GCP: cloudSource{w, r}}
	if w.picks != nil {
		from.Rivals = rivals{w, r.of}
	}

	r.result = new(function.Plan(request, from))
	w.flaw.spoilResult(r)
	w.logf("%s is shown %v, and says %q (fatal: %t, asks: %t)", c.name, source.shown, r.result.Condition.Message, r.result.Fatal, r.result.IsPartial)
	for _, event := range r.result.Events {
		if event.Reason == life.ReasonNeedsAttention {
			w.logf("%s warns: %s", c.name, event)
		}
	}
	w.prepareWrites(r, source.shown)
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
		if o.pins = wish.pinsBeside(next.basis); next.basis != nil && next.basis.isDeleting() {
			o.pins = next.basis.pins // It is written as it is.
		}
		w.flaw.spoilWrite(&next, wish)
		w.flaw.doHarm(&next, wish)
		w.spoilRedraw(&next, wish)
		r.refs, r.writes = append(r.refs, o.name), append(r.writes, next)
		w.countRow(r, next, shown)
		w.checkDecision(r, next, shown)
	}
	// Crossplane applies them in the order of a map.
	w.rand.Shuffle(len(r.writes), func(i, j int) { r.writes[i], r.writes[j] = r.writes[j], r.writes[i] })
}
