package simulation

import (
	"errors"
	"fmt"
	"slices"
)

// The violations.
var (
	errOverlap      = errors.New("ranges overlap")
	errChanged      = errors.New("a bound resource changed")
	errCloudChanged = errors.New("an update changes the cloud's ranges or zones")
	errDeletable    = errors.New("a provider may delete what the author keeps")
	errNotAsAsked   = errors.New("a resource bound to what wasn't asked for")
	errNoRest       = errors.New("the world doesn't come to rest")
	errStuck        = errors.New("a composite fails for good")
	errStarved      = errors.New("a resource fits, but isn't bound")
	errEditIgnored  = errors.New("a network edit fits, but isn't applied")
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
func (w *world) checkWrite(asked wish, before, after *object) {
	wasBound := before != nil && !before.paused
	switch {
	case before != nil && before.touched && after.paused:
		w.failf(errChanged, "%s became %s", before, after)
	case after.paused || after.kind == network:
		return
	case wasBound && isRenumbered(before, after):
		w.failf(errChanged, "%s became %s", before, after)
	case after.policies.allow("Delete") && !asked.intent.policies().allow("Delete"):
		w.failf(errDeletable, "%s, for %v", after, asked)
	case !wasBound && after.policies.allow("Create") && (!asked.isMetBy(after) || !w.isInPools(asked, after.ranges)):
		w.failf(errNotAsAsked, "%s, for %v", after, asked)
	case slices.ContainsFunc(w.reserved, after.ranges.overlap):
		w.failf(errOverlap, "%s and the reserved %v", after, w.reserved)
	}
	w.checkClaims(after)
}

// isRenumbered lets an import take the ranges that its status reports.
func isRenumbered(before, after *object) bool {
	for u, prefix := range after.ranges {
		if prefix != before.ranges[u] && (before.status == nil || prefix != before.status.ranges[u]) {
			return true
		}
	}
	return false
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
		return assets{made}
	}
	var claims assets
	if started := w.cloud.underWay.get(o.name); started != nil {
		claims = append(claims, started)
	}
	// Until a reference is followed, it goes by what the composite last wished for.
	next := o.place
	if o.selectsNetwork() && (next.network == "" || !o.touched && !o.past.writtenFor.exists()) {
		next = o.past.writtenFor
	}
	if !o.paused && o.policies.allow("Create") && next.exists() {
		claims = append(claims, &asset{place: next.actual(), ranges: o.ranges})
	}
	return claims
}

func (w *world) checkClaims(o *object) {
	own := w.claims(o)
	for _, other := range w.api.all() {
		if other == o {
			continue
		}
		for _, theirs := range w.claims(other) {
			if slices.ContainsFunc(own, func(a *asset) bool { return a.place == theirs.place && a.ranges.overlapAny(theirs.ranges) }) {
				w.failf(errOverlap, "in %s, %s and %s", theirs.place, o, other)
			}
		}
	}
}

// checkUpdate judges an update that a provider sends. What the spec leaves out stays.
func (w *world) checkUpdate(o *object, a *asset) {
	changes := len(o.zones) > 0 && !slices.Equal(o.zones, a.zones)
	for u, prefix := range o.ranges {
		changes = changes || prefix.IsValid() && prefix != a.ranges[u]
	}
	if changes {
		w.failf(errCloudChanged, "%s, for %s", o, a)
	}
}
