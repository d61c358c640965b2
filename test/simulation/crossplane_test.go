package simulation

import (
	"slices"
	"time"

	"function-gke/internal/plan"
)

// A composite is what Crossplane stores about one.
type composite struct {
	namespace, name, uid string
	// wishes and refs are by part, with a Network or a NodePool last. Replace them, as reconciles share them.
	wishes []wish
	refs   []string

	condition plan.Condition
	since     time.Time

	// An abandoned composite is never reconciled again, and its resources stay.
	abandoned, deleted bool
	running            *reconcile
	// idleAt has the versions of its resources when it last found nothing left to do.
	idleAt []int
	// stillAt is the API server's version when a reconcile without faults last changed nothing.
	stillAt int
	// readFleet says that its last whole reconcile asked for the fleet.
	readFleet bool
	// listing is its last read of the cloud, which only a flaw uses again.
	listing assets
}

func (c *composite) isActive() bool { return !c.abandoned && !c.deleted }

// partName is a resource's name within its composite. They sort as the parts do.
func (c *composite) partName(part int) string {
	switch c.wishes[part].kind {
	case network:
		return "net"
	case nodePool:
		return "pool"
	default:
		return "ab"[part : part+1]
	}
}

// nameOf is a resource's name, unless that is drawn at random.
func (c *composite) nameOf(part int) string { return c.name + "-" + c.partName(part) }

func (c *composite) crdOf(part int) crd { return crd{c.wishes[part].kind, c.namespace != ""} }

// A reconcile takes one step for each request that Crossplane would make.
type reconcile struct {
	of *composite
	// read is the composite as the reconcile found it.
	read     composite
	observed []*object
	reads
	// freshAt is the API server's version at its start, if nothing that it reads can be stale.
	freshAt int

	// readsFleet says that the function has asked for the fleet, and hasFailed that Crossplane couldn't list it.
	readsFleet, hasFailed bool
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

// observe starts a reconcile, and reports whether it goes on.
func (w *world) observe(c *composite) bool {
	r := &reconcile{of: c, read: *c, observed: make([]*object, len(c.wishes))}
	if w.chances == nil && !slices.ContainsFunc(w.caches, func(c *cache) bool { return c.lag() > 0 }) {
		r.freshAt = w.api.version
	}
	if c.refs != nil && w.suffers(staleComposite) {
		r.read.refs, r.read.condition, r.read.since = nil, plan.Condition{}, time.Time{}
	}
	w.planReads(r)
	for part, name := range r.read.refs {
		d := c.crdOf(part)
		r.observed[part] = w.observedFrom(d).list().get(name)
		// Crossplane asks the API server for what its cache lacks.
		if r.observed[part] == nil || w.suffers(uncachedRead) {
			r.observed[part] = w.api.list(d).get(name)
		}
	}
	w.logf("%s observes %v", c.name, r.observed)
	if slices.ContainsFunc(r.observed, func(o *object) bool { return o != nil && o.isAnonymous() }) {
		w.logf("%s fails, as a resource has no composition name", c.name)
		return false
	}
	c.running = r
	return true
}

// step takes a reconcile's next step, and reports whether it has more.
func (w *world) step(r *reconcile) bool {
	switch {
	case len(r.toRead) > 0:
		w.readNext(r)
		return true
	case r.result == nil:
		w.callFunction(r)
		return true
	case r.hasFailed:
		w.logf("%s fails to read the fleet", r.of.name)
		r.result.Condition = plan.Condition{Reason: "FatalError"} // Crossplane makes the function's conditions Unknown.
	case r.result.Fatal:
		w.count(fatalResult)
	case r.refs != nil:
		if !slices.Equal(r.of.refs, r.refs) {
			r.freshAt = 0
			w.transitions++
		}
		r.of.refs, r.refs = r.refs, nil
		return w.upgradeOwners(r)
	case len(r.writes) > 0:
		next := r.writes[0]
		r.writes = r.writes[1:]
		return w.land(r, next) // A conflict ends the reconcile, without a status update.
	}
	w.setCondition(r)
	return false
}

// upgradeOwners is what Crossplane does before it applies, and reports false on a
// conflict. It clears the owners of an object that it has never applied to, and
// later drops the one that the API server made up for them.
func (w *world) upgradeOwners(r *reconcile) bool {
	for _, o := range r.observed {
		if o == nil || !w.api.has(o) {
			continue
		}
		owners := o.fields.owners()
		dropped := owners & beforeFirstApply
		if owners&byComposite == 0 {
			dropped = owners
		} else if dropped == 0 {
			continue
		}
		if w.api.current(o) != o {
			w.logf("%s conflicts on the owners of %s", r.of.name, o.name)
			return false
		}
		if dropped != 0 {
			upgraded := *o
			upgraded.fields = o.fields.reowned(dropped, 0)
			w.logf("%s drops owners of %s", r.of.name, w.api.put(upgraded))
		}
	}
	return true
}

// land applies one write, and reports false on a conflict.
func (w *world) land(r *reconcile, next write) bool {
	if w.isRecreation(next) {
		w.count(recreationLeftOut)
		return false
	}
	if w.wouldForgetNetwork(next) {
		return false
	}
	before := w.api.current(&next.object)
	after := w.api.apply(byComposite, next.object, next.version, w.now)
	if after == nil {
		w.count(conflict)
		w.logf("%s conflicts on %s", r.of.name, next.object.name)
		return false
	}
	asked := r.read.wishes[after.part]
	after.remember(asked)
	if after == before {
		w.count(noOpWrite)
		w.logf("%s leaves %s as it is (late: %t)", r.of.name, after.name, r.late)
	} else {
		w.logf("%s writes %s (late: %t)", r.of.name, after, r.late)
		w.countWrite(r, next, before, after)
	}
	w.checkHarm(asked, before, after)
	w.checkWrite(asked, r.subnets, w.checkRedraw(asked, before, after), after)
	if w.refusing {
		w.countRedraw(asked, before, after)
		after.rememberRanges(asked, before)
		w.raceMove(before, after)
	}
	return true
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
	} else if r.freshAt == w.api.version {
		c.stillAt = r.freshAt
	}
	c.idleAt, c.readFleet = nil, r.readsFleet
	if c.condition.True && slices.Equal(r.read.wishes, c.wishes) && !r.awaitsRoom() {
		c.idleAt = versions(r.observed)
	}
}

// awaitsRoom reports whether a resource is missing, or isn't yet where or what it is wished.
func (r *reconcile) awaitsRoom() bool {
	for part, o := range r.observed {
		if o != nil && o.lastOperation.operation != "" {
			return true
		}
		if asked := r.read.wishes[part]; o == nil || o.status == nil && o.kind != nodePool && !asked.refersToNetwork() && o.place != asked.place || len(asked.growthOf(o)) > 0 {
			return true
		}
	}
	return false
}

// resources returns what the composite refers to, by part. It is nil for a part
// that doesn't exist.
func (w *world) resources(c *composite) []*object {
	found := make([]*object, len(c.wishes))
	for part, name := range c.refs {
		found[part] = w.api.list(c.crdOf(part)).get(name)
	}
	return found
}

// isDue spares the reconciles that would find all as it was. They are most of a seed's cost.
func (w *world) isDue(c *composite) bool {
	return c.isActive() && c.stillAt != w.api.version && !slices.Equal(c.idleAt, versions(w.resources(c)))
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
