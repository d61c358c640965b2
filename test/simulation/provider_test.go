package simulation

import (
	"slices"
	"strconv"
)

// policies are a resource's management policies, and whether its deletionPolicy is Orphan.
type policies struct {
	actions []string
	orphan  bool
}

func (p policies) isDefault() bool {
	return len(p.actions) == 0 || slices.Equal(p.actions, []string{"*"})
}

func (p policies) allow(action string) bool {
	// Delete in a list overrides Orphan.
	if p.isDefault() {
		return action != "Delete" || !p.orphan
	}
	return slices.Contains(p.actions, action)
}

// A visit is one reconcile of a provider. Its steps are those of
// crossplane-runtime's managed reconciler.
type visit struct {
	// read is the provider's copy. All its writes but the resolver's carry that version.
	read *object
	next stage
	// found is what it saw in the cloud, or nil.
	found *asset
	// isBusy says that an operation was running.
	isBusy bool
	// synced is the condition that it will write. With endsOperation, LastAsyncOperation will say the same.
	synced        condition
	endsOperation bool
}

type stage int

const (
	resolving stage = iota
	finalizing
	acting
	reporting
)

// provide takes the next step of the provider, the cloud or the garbage collector for
// one object, and reports whether the provider's visit goes on.
func (w *world) provide(o *object) bool {
	if w.refusing {
		return w.operate(o)
	}
	if v := w.visits[o.name]; v != nil {
		if w.api.has(v.read) && w.proceed(v) {
			v.next++
			return true
		}
		delete(w.visits, o.name)
		return false
	}

	switch started := w.cloud.underWay.get(o.name); {
	case started != nil:
		w.endCreate(o, started)
	case o.isDeleting():
		w.release(o)
	case o.owner != nil && o.owner.deleted:
		w.delete(o)
	case !o.paused && o.kind != nodePool: // A NodePool is judged as soon as it is let go.
		w.visits[o.name] = &visit{read: o}
		return true
	}
	return false
}

// visitWhole runs the provider for one object with nothing in between.
func (w *world) visitWhole(o *object) {
	for goesOn := true; goesOn; {
		goesOn = w.provide(o)
	}
}

func (w *world) proceed(v *visit) bool {
	switch v.next {
	case resolving:
		return w.resolve(v)
	case finalizing:
		return w.finalize(v)
	case acting:
		return w.act(v)
	default:
		w.report(v)
		return false
	}
}

// resolve fills in the references, all or none, and only once. Its patch has no
// version, and brings the provider's copy up to date.
func (w *world) resolve(v *visit) bool {
	var patch fields
	for _, k := range []kind{network, subnetwork} {
		isReference := v.read.refersTo(k) != "" || k == network && v.read.selectsNetwork()
		if !isReference || v.read.fields.get(specPath(linkKeys[k])) != nil {
			continue
		}
		name, value := w.follow(v.read, k)
		if value == "" {
			return false
		}
		patch = append(patch, field{path: specPath(linkKeys[k]), value: value}, field{path: path{"spec", "forProvider", linkKeys[k] + "Ref", "name"}, value: name})
	}
	if patch == nil {
		return true
	}

	resolved := *w.api.current(v.read)
	if w.isResolvedPastPause(&resolved) {
		return false
	}
	resolved.fields = resolved.fields.apply(byResolver, patch)
	v.read = w.api.put(resolved)
	w.count(referenceResolved)
	w.logf("the provider resolves %s", v.read)
	return !v.read.isDeleting()
}

// follow returns the first object that a reference matches, and the value that it gives, if any yet.
func (w *world) follow(o *object, k kind) (name, value string) {
	for _, target := range w.listedFrom(crd{k, o.crd().namespaced}).list() {
		switch {
		case o.selectsNetwork() && target.owner != o.owner, !o.selectsNetwork() && target.name != o.refersTo(k):
		// A Subnetwork takes the external name, even a typo. A Cluster waits for the status.
		case o.kind == subnetwork:
			return target.name, target.place.network
		case target.status != nil:
			return target.name, target.status.selfLink()
		}
	}
	return "", ""
}

// finalize looks in the cloud, and adds the finalizer.
func (w *world) finalize(v *visit) bool {
	v.found = w.cloud.find(v.read)
	switch {
	case v.found == nil && !v.read.policies.allow("Create"), w.isAheadOfCorrection(v.read):
		return false
	case v.read.touched:
		return true
	}
	touched := *v.read
	touched.touched = true
	return w.store(v, touched, "adds its finalizer to")
}

func (w *world) act(v *visit) bool {
	if v.found == nil {
		w.startCreate(v)
		return false
	}
	// The update is worked out before late initialisation, and sent only if that is stored.
	asked := v.read
	if !w.lateInitialize(v) {
		return false
	}
	if asked.policies.allow("Update") && !isRefused(asked, v.found) {
		w.checkUpdate(asked, v.found)
		w.extend(asked, v.found)
	}
	return true
}

// lateInitialize copies a subnet's secondary ranges into a spec that lists none, and reports false on a conflict.
func (w *world) lateInitialize(v *visit) bool {
	o, at := *v.read, specPath("secondaryIpRange")
	if !w.inherits && !w.refusing || o.kind != subnetwork || !o.policies.allow("LateInitialize") || o.fields.get(at) != nil || v.found.report()["secondaryIpRange"] == nil {
		return true
	}
	if o.isJustRestored() {
		return true
	}
	o.fields = o.fields.update(byProvider, at, v.found.report()["secondaryIpRange"])
	w.count(lateInitialized)
	return w.store(v, o, "late-initializes")
}

// isRefused reports whether an update differs in an immutable field, and so isn't sent at all.
func isRefused(o *object, a *asset) bool {
	for u, prefix := range o.ranges {
		if prefix.IsValid() && prefix != a.ranges[u] && (o.kind == cluster || use(u) == nodes && !extends(o.kind, nodes, a.ranges[u], prefix)) {
			return true
		}
	}
	return o.place.actual() != a.place
}

func (w *world) startCreate(v *visit) {
	o, at := *v.read, annotationPath(annotationCreatePending)
	// The real one tries for ever, and the world would never rest.
	if !o.place.exists() && o.fields.get(at) != nil {
		return
	}
	o.fields = o.fields.update(byProvider, at, strconv.Itoa(o.version))
	if !w.store(v, o, "starts to create") || !o.place.exists() {
		return
	}
	if w.cloud.made.get(o.name) != nil {
		w.count(foundAfterFailure)
		return
	}
	w.cloud.underWay = append(w.cloud.underWay, o.toCreate())
	w.checkClaims(v.read)
}

// toCreate is the asset that a create would make of the object.
func (o *object) toCreate() *asset {
	a := &asset{kind: o.kind, name: o.name, location: region, place: o.place.actual(), ranges: o.ranges, zones: o.zones}
	if o.kind == cluster {
		a.location = o.fields.text(specPath("location"))
	}
	return a
}

func (w *world) endCreate(o *object, started *asset) {
	if w.allHang && !o.isDeleting() && !o.owner.deleted || w.suffers(createHangs) {
		return
	}
	w.cloud.underWay = w.cloud.underWay.without(started.name)
	if w.suffers(createFails) {
		w.logf("the create of %s fails", started.name)
		return
	}
	w.cloud.made = append(w.cloud.made, started)
	w.logf("%s is ready", started)
}

func (w *world) report(v *visit) {
	if o := *v.read; o.status == nil || o.status.ranges != v.found.ranges {
		o.status = v.found
		if w.store(v, o, "reports on") {
			w.countIf(o.kind != network && o.fields.get(annotationPath(annotationCreatePending)) == nil, imported)
		}
	}
}

// store reports false on a conflict.
func (w *world) store(v *visit, changed object, deed string) bool {
	if w.api.current(v.read) != v.read {
		w.count(providerConflict)
		return false
	}
	v.read = w.api.put(changed)
	w.logf("the provider %s %s", deed, v.read)
	return true
}

// release lets go of an object that is being deleted.
func (w *world) release(o *object) {
	if o.touched && o.policies.allow("Delete") {
		w.cloud.made = w.cloud.made.without(o.name)
	}
	w.api.remove(o)
	w.logf("%s is gone", o.name)
}

// delete leaves an object for later if it has a finalizer: the provider's, or
// that of a deletion in the foreground.
func (w *world) delete(o *object) {
	if !o.touched && w.rand.IntN(3) > 0 {
		w.api.remove(o)
		w.logf("%s is deleted and gone", o.name)
		return
	}
	deleting := *o
	deleting.deleted = w.now
	w.logf("deleted: %s", w.api.put(deleting))
}
