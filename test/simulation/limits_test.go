package simulation

import "slices"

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
