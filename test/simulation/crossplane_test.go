package simulation

import (
	"fmt"
	"slices"
	"time"

	"function-gke/internal/fleet"
	"function-gke/internal/plan"
	"function-gke/internal/wire"
)

// partNames are the names of resources within their composite.
var partNames = []string{"a", "b"}

// A composite is what Crossplane stores about one.
type composite struct {
	namespace, name, uid string
	// wishes and refs are by part. Replace them, as reconciles share them.
	wishes []wish
	refs   []string

	condition plan.Condition
	since     time.Time

	// An abandoned composite is never reconciled again, and its resources stay.
	abandoned, deleted bool
	running            *reconcile
	// idleAt has the versions of its resources when it last found all of them bound.
	idleAt []int
}

func (c *composite) isActive() bool { return !c.abandoned && !c.deleted }

// A reconcile takes one step for each request that Crossplane would make.
type reconcile struct {
	of *composite
	// read is the composite as the reconcile found it.
	read     composite
	observed []*object
	view     *[kinds]snapshot

	// result is set once the function has answered.
	result *plan.Result
	refs   []string
	writes []write
	// A late reconcile has been given up on, but its writes are still on their way.
	late bool
}

// A write is one resource of a response.
type write struct {
	object  object
	version string
	// basis is the object that the function took it for, if any.
	basis *object
}

// observe starts a reconcile.
func (w *world) observe(c *composite) {
	r := &reconcile{of: c, read: *c, observed: make([]*object, len(c.wishes))}
	c.running = r
	if c.refs != nil && w.suffers(staleComposite) {
		r.read.refs, r.read.condition, r.read.since = nil, plan.Condition{}, time.Time{}
	}
	if w.suffers(earlyFleet) {
		r.view = w.cached()
	}
	for part, name := range r.read.refs {
		k := c.wishes[part].kind
		r.observed[part] = w.caches[k].list().get(name)
		// Crossplane asks the API server for what its cache lacks.
		if r.observed[part] == nil || w.suffers(uncachedRead) {
			r.observed[part] = w.api.list(k).get(name)
		}
	}
	w.logf("%s observes %v", c.name, r.observed)
}

func (w *world) cached() *[kinds]snapshot {
	return &[kinds]snapshot{w.caches[cluster].list(), w.caches[subnetwork].list()}
}

// step takes a reconcile's next step, and reports whether it has more.
func (w *world) step(r *reconcile) bool {
	switch {
	case r.result == nil:
		w.callFunction(r)
		return true
	case r.result.Fatal:
		w.count(fatalResult)
	case r.refs != nil:
		r.of.refs, r.refs = r.refs, nil
		return true
	case len(r.writes) > 0:
		next := r.writes[0]
		r.writes = r.writes[1:]
		return w.land(r, next) // A conflict ends the reconcile, without a status update.
	}
	w.setCondition(r)
	return false
}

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
		name := ""
		if w.naming == namedByAuthor {
			name = c.name + "-" + partNames[part]
		}
		desired[partNames[part]] = wish.manifest(w.namespaced, name)
		if observed := r.observed[part]; observed != nil {
			live[partNames[part]], request.Composite.HasResources = observed.manifest(), true
		}
	}
	request.Resources, request.Observed = wire.Match(desired, live)
	var shown snapshot
	request.Fleet = func(queries []fleet.Query) (*fleet.Ledger, bool) {
		if w.suffers(appliedAsk) {
			return nil, false
		}
		shown = w.answer(r, queries)
		manifests := make([]map[string]any, len(shown))
		for i, o := range shown {
			manifests[i] = o.manifest()
		}
		return fleet.New(fleet.Records(fleet.Required, manifests)...), true
	}

	r.result = new(plan.Run(request))
	w.logf("%s is shown %v, and says %q (fatal: %t, asks: %t)", c.name, shown, r.result.Condition.Message, r.result.Fatal, r.result.Needs != nil)
	w.prepareWrites(r, shown)
}

func (w *world) answer(r *reconcile, queries []fleet.Query) snapshot {
	var shown snapshot
	for k, objects := range r.view {
		if slices.ContainsFunc(queries, func(q fleet.Query) bool { return q.Kind == kind(k).String() }) {
			shown = append(shown, objects...)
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

func (w *world) prepareWrites(r *reconcile, shown snapshot) {
	for part, wish := range r.read.wishes {
		next := write{basis: r.observed[part]}
		next.object, next.version = parseObject(wish.kind, r.result.Resources[part].Object())
		o := &next.object
		o.owner, o.part = r.of, part
		switch {
		case next.basis != nil:
			o.name = next.basis.name
		case o.name != "":
			next.basis = shown.get(o.name)
		case w.naming == namedAtRandom:
			o.name = fmt.Sprintf("%s-%08x", r.of.name, w.rand.Uint32())
		default:
			o.name = r.of.name + "-" + partNames[part]
		}
		if w.flaw == writesNoVersion {
			next.version = ""
		}
		r.refs, r.writes = append(r.refs, o.name), append(r.writes, next)
		w.countRow(r, next, shown)
	}
	// Crossplane applies them in the order of a map.
	w.rand.Shuffle(len(r.writes), func(i, j int) { r.writes[i], r.writes[j] = r.writes[j], r.writes[i] })
}

// land applies one write, and reports false on a conflict.
func (w *world) land(r *reconcile, next write) bool {
	if w.isRecreation(next) {
		w.count(recreationLeftOut)
		return false
	}
	before := w.api.list(next.object.kind).get(next.object.name)
	after := w.api.apply(next.object, next.version, w.now)
	switch after {
	case nil:
		w.count(conflict)
		w.logf("%s conflicts on %s", r.of.name, next.object.name)
		return false
	case before:
		w.count(noOpWrite)
		return true
	}
	w.logf("%s writes %s (late: %t)", r.of.name, after, r.late)
	w.countWrite(r, next, before, after)
	w.checkWrite(r.read.wishes[after.part], before, after)
	return true
}

// isRecreation reports the one thing that is left out, as a documented limit: a
// write without the pause, for an object that has been deleted since it was read.
func (w *world) isRecreation(next write) bool {
	return !next.object.paused && next.basis != nil && !w.api.has(next.basis) && w.flaw != recreates
}

// setCondition moves the transition time when the status, reason or message changes.
func (w *world) setCondition(r *reconcile) {
	c := r.of
	if r.late {
		return // The composite's own version has moved on.
	}
	if c.condition != r.result.Condition {
		c.condition, c.since = r.result.Condition, w.now.Truncate(time.Second)
		w.transitions++
	}
	c.idleAt = nil
	if c.condition.True && slices.Equal(r.read.wishes, c.wishes) && !slices.Contains(r.observed, nil) {
		c.idleAt = versions(r.observed)
	}
}

// resources returns what the composite refers to, by part. It is nil for a part
// that doesn't exist.
func (w *world) resources(c *composite) []*object {
	found := make([]*object, len(c.wishes))
	for part, name := range c.refs {
		found[part] = w.api.list(c.wishes[part].kind).get(name)
	}
	return found
}

// isDue is false for a bound composite until one of its resources changes.
func (w *world) isDue(c *composite) bool {
	return c.isActive() && !slices.Equal(c.idleAt, versions(w.resources(c)))
}

func versions(objects []*object) []int {
	found := make([]int, len(objects))
	for i, o := range objects {
		found[i] = -1
		if o != nil {
			found[i] = o.version
		}
	}
	return found
}
