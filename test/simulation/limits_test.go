package simulation

import (
	"net/netip"
	"slices"
	"time"
)

// A limit is an order of events that the guarantee doesn't cover. The seeds leave
// each out, and a story lets it in to show that it is real.
type limit int

const (
	noLimit limit = iota
	recreation
	resolvedPastPause
	aheadOfCorrection
	brokenTakeover
	sharedZone
	orphanedUnseen
	lateObserve
	networkForgotten
)

// isRecreation reports a write without the pause, for an object that has been
// deleted since it was read.
func (w *world) isRecreation(next write) bool {
	return !next.object.paused && next.basis != nil && !w.api.has(next.basis) && w.letIn != recreation
}

// isResolvedPastPause reports that an object was paused while its provider resolved
// a reference. The provider gets the new version, and doesn't look at the pause again.
func (w *world) isResolvedPastPause(stored *object) bool {
	return stored.paused && w.letIn != resolvedPastPause
}

// isAheadOfCorrection reports that a provider has followed a corrected Network before
// the composite's write to the resource that selects it has landed.
func (w *world) isAheadOfCorrection(o *object) bool {
	return o.selectsNetwork() && !o.touched && o.place.exists() && !o.past.writtenFor.exists() && w.letIn != aheadOfCorrection
}

// wouldOrphanUnseen reports that deleting an object would leave a pool's range in the
// cloud, where a function that doesn't read GCP can't see it.
func (w *world) wouldOrphanUnseen(o *object) bool {
	isKept := !o.policies.allow("Delete") && w.cloud.made.get(o.name) != nil
	return isKept && !w.readsGCP && w.letIn != orphanedUnseen && slices.ContainsFunc(slices.Concat(w.pools[:]...), o.ranges.overlap)
}

// observeInTime has the provider store a status within 30 s of an operation's success. The callback's
// Synced says nothing of the status beside it, so after that time the function can only trust it.
func (w *world) observeInTime(passing time.Duration) {
	if !w.refusing || w.letIn == lateObserve {
		return
	}
	for _, o := range w.api.all() {
		for o != nil && o.isStatusBehind() && !o.isDeleting() && w.now.Add(passing).Sub(o.past.succeeded) >= patience {
			w.visitWhole(o)
			o = w.api.current(o)
		}
	}
}

// withoutWithdrawn returns an asset without each range that a retry has added just as it was withdrawn.
// A provider that finds such a range deletes it before any status shows it, so that alone is no violation.
func (w *world) withoutWithdrawn(asked *object, a *asset) *asset {
	rest := *a
	for _, u := range []use{pods, services} {
		if !asked.ranges[u].IsValid() && slices.Contains(asked.former, a.ranges[u]) {
			rest.ranges[u] = netip.Prefix{}
			w.countIf(asked.listsSecondaries(), withdrawnRemoved)
		}
	}
	return &rest
}

// isStranded reports a create that has ended in a network that the spec had left. The provider then
// refuses every update until the author sets that back, so it never comes to rest without a withdrawn range.
func (o *object) isStranded() bool { return o.status != nil && o.place.actual() != o.status.place }

// mayLoseStatus is false while a provider works on an object, as a restore brings a new provider too. It is
// also false if the spec names another network than the cloud has it in, as only the status tells of that one.
func (w *world) mayLoseStatus(o *object) bool {
	made := w.cloud.made.get(o.name)
	isIdle := w.cloud.running(o.name) == nil && w.visits[o.name] == nil
	return w.refusing && o.touched && isIdle && (made == nil || made.place == o.place.actual() || w.letIn == networkForgotten)
}

// wouldForgetNetwork is the same limit in the other order: a write that names another network than the status
// it was planned with lands after a restore has lost that status.
func (w *world) wouldForgetNetwork(next write) bool {
	stored := w.api.current(&next.object)
	if stored == nil || stored.status != nil || next.basis == nil || next.basis.status == nil {
		return false
	}
	return w.refusing && next.object.place.actual() != next.basis.status.place
}

// wouldShrinkUnseen reports that an edit may set a Subnetwork's primary range back while the spec has a growth that no status
// shows. The function lets that pass, and an update that is under way may then still grow the range in the cloud.
func (o *object) wouldShrinkUnseen(u use) bool {
	return u == nodes && o.status != nil && (o.ranges[u] != o.status.ranges[u] || extends(o.kind, u, o.ranges[u], o.owner.wishes[o.part].pins[u]))
}

// hasSharedZone reports a zone that an import lacks, and that a restore's manager owns
// too. No apply removes that from a set, so the resource has to stay without Update.
func (w *world) hasSharedZone(o *object) bool {
	return w.letIn != sharedZone && slices.ContainsFunc(o.fields, func(f field) bool {
		return f.path[2] == zonesKey && f.owners&byPerson != 0 && !slices.Contains(o.status.zones, f.path[3])
	})
}

// hasSharedBlock reports a block with a range that an import lacks, and that a restore's manager owns too. The guard then stays.
func (w *world) hasSharedBlock(o *object) bool {
	return o.kind == cluster && o.ranges != o.status.ranges && slices.ContainsFunc(o.fields, func(f field) bool { return f.path[2] == policyKey && f.owners&byPerson != 0 })
}

// hasProvidersList reports a list of secondary ranges from late initialisation. Once a restore has lost
// its owner, it looks like the author's, and its ranges like pins that leave the list.
func (o *object) hasProvidersList() bool {
	return o != nil && slices.ContainsFunc(o.fields, func(f field) bool { return f.path == specPath("secondaryIpRange") && f.owners&byProvider != 0 })
}

// isJustRestored reports an object that its composite is yet to write again. A list that a provider
// copies into it is taken for the author's, just as one that was there before the restore.
func (o *object) isJustRestored() bool { return o.owner != nil && o.fields.owners()&byComposite == 0 }

// mayBreakOff is false for a reconcile that takes an object over. Crossplane stores the
// reference first, and fails for good if the object doesn't get its composition name.
func (w *world) mayBreakOff(r *reconcile) bool {
	return r.hasWrites() && (w.letIn == brokenTakeover || !slices.ContainsFunc(r.writes, func(next write) bool {
		stored := w.api.current(&next.object)
		return stored != nil && stored.isAnonymous()
	}))
}
