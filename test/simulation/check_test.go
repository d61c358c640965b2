package simulation

import (
	"errors"
	"fmt"
	"slices"
)

// The violations.
var (
	errOverlap      = errors.New("ranges overlap")
	errAcrossKinds  = fmt.Errorf("%w across kinds", errOverlap)
	errUnmanaged    = fmt.Errorf("%w with the cloud's own", errOverlap)
	errNoTarget     = errors.New("a resource bound before what it refers to was there")
	errHoldsInVain  = errors.New("a resource holds ranges while it waits for what it refers to")
	errReadsInVain  = errors.New("a composite goes on reading the fleet while it waits for what it refers to")
	errPinLost      = errors.New("a pin lost to an automatic proposal")
	errBoundBlind   = errors.New("a resource bound in an outage")
	errNotServed    = errors.New("the function asks for a kind that isn't served")
	errChanged      = errors.New("a bound resource changed")
	errCloudChanged = errors.New("an update changes the cloud's ranges or zones")
	errReset        = errors.New("a provider may update a cluster whose block lacks its settings")
	errPoolZones    = errors.New("a NodePool is let go in other zones than its cluster's that have its machine")
	errPublicNodes  = errors.New("a private cluster's NodePool is let go with public nodes")
	errDeletable    = errors.New("a provider may delete what the author keeps")
	errNotAsAsked   = errors.New("a resource bound to what wasn't asked for")
	errNoRest       = errors.New("the world doesn't come to rest")
	errStuck        = errors.New("a composite fails for good")
	errStarved      = errors.New("a resource fits, but isn't bound")
	errEditIgnored  = errors.New("a network edit fits, but isn't applied")
	errNoGrowth     = errors.New("a growth fits, but isn't applied")
	errPolicies     = errors.New("the author's policies haven't come back")
	errMisleading   = errors.New("the condition is wrong")
)

func (w *world) failf(violation error, format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("%w: %s", violation, fmt.Sprintf(format, args...))
	}
}

// checkWrite holds an object to the promises from the moment it is unpaused, as a
// provider could act on it at any time from then on. Until one does, it may be paused again.
func (w *world) checkWrite(asked wish, listed assets, before, after *object) {
	wasBound := before != nil && !before.paused
	switch {
	case before != nil && before.touched && after.paused:
		w.failf(errChanged, "%s became %s", before, after)
	case after.paused || !after.kind.hasRanges():
		return
	case wasBound && w.inherits && asked.intent == onlyObserve:
		// A late write may bring back an earlier spec that only observes, and nothing of that reaches the cloud.
	case wasBound && isRenumbered(before, after):
		w.failf(errChanged, "%s became %s", before, after)
	case wasBound && !w.isGrownAsAsked(asked, before, after):
		w.failf(errNotAsAsked, "%s became %s, for %v", before, after, asked)
	case after.policies.allow("Delete") && !asked.intent.policies().allow("Delete"):
		w.failf(errDeletable, "%s, for %v", after, asked)
	case !wasBound && after.policies.allow("Create") && !w.isAsAsked(asked, listed.get(after.name), after):
		w.failf(errNotAsAsked, "%s, for %v", after, asked)
	case !wasBound && after.ranges != ranges{} && slices.ContainsFunc(asked.targets(), func(t target) bool { return !w.hasExisted(t) }):
		w.failf(errNoTarget, "%s, for %v", after, asked)
	// What only observes is passed on as it was written, and no range of it reaches the cloud.
	case (after.policies.allow("Create") || after.policies.allow("Update")) && slices.ContainsFunc(w.reserved, after.ranges.overlap):
		w.failf(errOverlap, "%s and the reserved %v", after, w.reserved)
	}
	w.checkClaims(after)
}

// isRenumbered lets an import take the ranges that its status reports, and a Subnetwork grow.
func isRenumbered(before, after *object) bool {
	for u, prefix := range after.ranges {
		// Only the guard has kept a range that an import lacks from the cloud.
		mayFollow := before.status != nil && (prefix.IsValid() || before.kind == cluster || !before.policies.allow("Update"))
		// A block is taken out whole, and the status then tells its ranges. After a restore it may stay, empty, while the guard is on.
		isTakenOut := !after.hasPolicyBlock() || !after.ranges[pods].IsValid() && !after.ranges[services].IsValid() && !after.policies.allow("Update")
		if mayFollow && before.kind == cluster && use(u) > nodes && isTakenOut && !before.policies.allow("Update") {
			continue
		}
		if prefix != before.ranges[u] && (!mayFollow || prefix != before.status.ranges[u]) && !extends(before.kind, use(u), before.ranges[u], prefix) {
			return true
		}
	}
	return false
}

// isAsAsked lets a Subnetwork that the cloud lists have the ranges that it has there.
func (w *world) isAsAsked(asked wish, listed *asset, o *object) bool {
	if w.readsGCP && listed != nil && (listed.ranges == o.ranges || o.ranges == ranges{nodes: listed.ranges[nodes]} && asked.sizes[pods] == 0) {
		w.count(foundInCloud)
		return true
	}
	return asked.isMetBy(o) && w.isInPools(asked, o.ranges)
}

func (w *world) isInPools(asked wish, got ranges) bool {
	for u, size := range asked.sizes {
		if size != 0 && !asked.pins[u].IsValid() && !slices.Contains(w.blocks(use(u), size), got[u]) {
			return false
		}
	}
	return true
}

// claims lists what a provider has created for an object, is creating, or may create.
func (w *world) claims(o *object) assets {
	if made := w.cloud.made.get(o.name); made != nil {
		return append(w.claimsOfUpdates(o, made), made.updatedTo(o))
	}
	var claims assets
	if started := w.cloud.underWay.get(o.name); started != nil && started.place.exists() {
		claims = append(claims, started)
	}
	// Until a reference is followed, it goes by what the composite last wished for.
	next := o.place
	if o.refersToNetwork() && (next.network == "" || !o.touched && !o.past.writtenFor.exists()) {
		next = o.past.writtenFor
	}
	// Once its Network is deleted, nothing says where it would be created.
	if asked := o.owner.wishes[o.part]; asked.refers[network] && o.place.network == "" && w.isMissing(asked.target(network)) && w.hasExisted(asked.target(network)) {
		return claims
	}
	// A provider that is amid a visit may not have seen the deletion.
	mayStart := !o.isDeleting() || w.visits[o.name] != nil
	if mayStart && !o.paused && o.policies.allow("Create") && next.exists() {
		claims = append(claims, &asset{place: next.actual(), ranges: o.ranges})
	}
	return claims
}

// claimsOfUpdates lists what an update may add whatever the spec says by now: one that is under way, or that a provider is about to send.
func (w *world) claimsOfUpdates(o *object, made *asset) (claims assets) {
	started, v := w.cloud.updates.get(o.name), w.visits[o.name]
	if started != nil {
		claims = append(claims, started)
	}
	if w.refusing && v != nil && v.read.uid == o.uid && v.next <= acting && !v.isBusy {
		claims = append(claims, made.updatedTo(v.read))
	}
	return claims
}

func (w *world) checkClaims(o *object) {
	own := w.claims(o)
	meets := func(theirs *asset) bool {
		return slices.ContainsFunc(own, func(a *asset) bool { return a.place == theirs.place && a.ranges.overlapAny(theirs.ranges) })
	}
	if i := slices.IndexFunc(w.cloud.unmanaged, meets); i >= 0 {
		w.failf(errUnmanaged, "%s and %s", o, w.cloud.unmanaged[i])
	}
	for _, other := range w.api.all() {
		violation := errOverlap
		if other.crd() != o.crd() {
			violation = errAcrossKinds
		}
		for _, theirs := range w.claims(other) {
			if other != o && meets(theirs) {
				w.failf(violation, "in %s, %s and %s", theirs.place, o, other)
			}
		}
	}
}

// checkUpdate judges an update that a provider sends. A field that the spec leaves out stays,
// but a list is replaced whole.
func (w *world) checkUpdate(o *object, a *asset) {
	changes, updated := len(o.zones) > 0 && !slices.Equal(o.zones, a.zones), a.updatedTo(o)
	for u, prefix := range o.ranges {
		isDropped := !prefix.IsValid() && a.ranges[u].IsValid() && o.fields.get(specPath("secondaryIpRange")) != nil
		changes = changes || prefix.IsValid() && prefix != updated.ranges[u] || isDropped
	}
	if changes {
		w.failf(errCloudChanged, "%s, for %s", o, a)
	}
}
