package plan

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/words"
)

// Some ranges show in no read: an orphan's, Terraform's, or those of a cluster that has just been deleted. GCP sees them all, and its refusal says so.

const (
	// mostRefusals ends the search in a network that has far more than the function can see.
	mostRefusals = 20
	// retriesByName is how long GKE may go on refusing the range of a cluster that has just been deleted. By name, that is the range to have.
	retriesByName = 15 * time.Minute
)

// noteRefusals records each range of the spec that GCP refuses, so that every draw avoids it.
func (k *keeper) noteRefusals() {
	k.Refused, _ = k.Existing.RefusedRanges()
	if !k.hasFailed() {
		return
	}
	for _, refusal := range k.Existing.Refusals() {
		slot, isOwn := k.slotWith(refusal.Range)
		if isOwn && !k.isReported(slot) && !k.isLeftToRetries(slot) {
			k.Refused = k.Refused.With(refusal)
		}
	}
}

func (d *draft) hasFailed() bool { return d.Phase == life.Failed || d.Existing.HasFailedUpdate() }

// existingRange returns the CIDR that the existing spec has in a slot. It isn't valid if there is none.
func (d *draft) existingRange(slot gke.Slot) netip.Prefix {
	prefix, _ := ipam.ParseLoosely(d.Existing.SpecSlotText(slot))
	return prefix
}

func (k *keeper) slotWith(prefix netip.Prefix) (gke.Slot, bool) {
	for _, slot := range k.Existing.Slots() {
		if prefix.IsValid() && k.existingRange(slot) == prefix {
			return slot, true
		}
	}
	return gke.Slot{}, false
}

func (k *keeper) isReported(slot gke.Slot) bool {
	return k.Existing.Reported(slot) == k.Existing.SpecSlotText(slot)
}

func (k *keeper) isLeftToRetries(slot gke.Slot) bool {
	if !k.Existing.WasChosen(slot) || k.whyFixed() != "" || k.Now.Sub(k.Existing.CreatingSince()) >= retriesByName {
		return false
	}
	// Without the fleet its network may be in doubt, so the range tells which pool it is from.
	return slices.ContainsFunc(k.poolsOf(k.Record, k.useOf(k.Record, slot)), func(pool *fleet.Pool) bool {
		return pool.Order == v1beta1.PoolOrderByName && pool.Contains(k.existingRange(slot))
	})
}

// tellOfRefusals keeps the condition from being True while the provider's say that GCP refuses a range.
func (k *keeper) tellOfRefusals() {
	for _, refusal := range k.Existing.Refusals() {
		slot, isOwn := k.slotWith(refusal.Range)
		what := fmt.Sprintf("GCP refuses %s in %s, and says %s", refusal.Range, k.Existing.FullSlotPath(slot), words.Quote(refusal.Words))
		switch {
		case isOwn && slices.Contains(k.leavers, slot), k.reservation.purpose == toMove: // The edit speaks for itself.
		case isOwn && k.Spec.SpecSlotText(slot) != k.Existing.SpecSlotText(slot):
			k.waitForRetry(refusal)
		case isOwn && k.isLeftToRetries(slot):
			k.Wait(life.ForRetry, "%s; it is drawn by name, so its provider tries it for %.0f minutes before another is drawn", what, retriesByName.Minutes())
		case isOwn && k.awaitsFailure(slot):
			k.Wait(life.ForRetry, "%s; another is drawn once its provider's condition LastAsyncOperation says so too", what)
		case isOwn:
			k.Stall(life.ReasonRefusedByGCP, "%s; %s", what, k.remedyFor(slot))
		case k.hasLeft(refusal.Range):
			k.waitForRetry(refusal)
		default:
			k.Stall(life.ReasonRefusedByGCP, "GCP refuses a range, and says %s. That names no CIDR in its spec, so nothing moves; "+
				"edit the pin or the range's name that it means, or add the drawn range to reserved", words.Quote(refusal.Words))
		}
	}
}

// hasLeft reports whether a refusal is of an earlier spec. The provider shows it until its next try ends.
func (k *keeper) hasLeft(refused netip.Prefix) bool {
	former, _ := k.Existing.FormerRanges()
	if !refused.IsValid() {
		return false
	}
	return slices.Contains(k.Refused, refused) || slices.ContainsFunc(former, func(f gke.FormerRange) bool { return f.Prefix == refused })
}

func (d *draft) waitForRetry(refusal gke.Refusal) {
	d.Wait(life.ForRetry, "GCP refused its earlier spec, and said %s; waiting for its provider's next try", words.Quote(refusal.Words))
}

// awaitsFailure is for a drawn range of which only Synced says so far that it is refused.
func (k *keeper) awaitsFailure(slot gke.Slot) bool {
	return k.Existing.WasChosen(slot) && !k.isReported(slot) && k.whyFixed() == "" && !k.hasFailed()
}

// remedyFor says what to do about a refused range that stays where it is.
func (k *keeper) remedyFor(slot gke.Slot) string {
	change := "pin a free range"
	if k.Existing.WasChosen(slot) {
		change = "add it to reserved, with all else that the network has and the fleet doesn't show"
	} else {
		change += k.orDraw(k.Record, demandFor(slot, k.useOf(k.Record, slot), k.existingRange(slot)))
	}
	switch reported := k.Existing.Reported(slot); {
	case k.isReported(slot):
		return "it has had that range, which can't change. Free it in GCP, or make a new resource"
	case reported != "":
		return "set it back to " + words.Quote(reported)
	case k.whyFixed() != "" && k.Existing.HasStatus():
		return fmt.Sprintf("no range is drawn again, as %s. Pin a free range", k.whyFixed())
	case k.whyFixed() != "":
		return fmt.Sprintf("no range moves, as %s. First %s; then delete %s, so that it is made anew", k.whyFixed(), change, k.Existing)
	case k.Existing.WasChosen(slot):
		return fmt.Sprintf("it has refused %d ranges, so no more are drawn. To go on, %s", k.Refused.Count(), change)
	}
	return change
}

// warnOfRefusals is for a resource whose ranges the function only reads.
func (d *draft) warnOfRefusals() {
	for _, refusal := range d.Existing.Refusals() {
		d.Warn("GCP refuses a range, and says %s", words.Quote(refusal.Words))
	}
}
