package simulation

import "slices"

// The events of a world whose cloud refuses ranges.
var (
	unseenGone     = newEvent("fault: an unseen range vanishes")
	unseenMade     = newEvent("fault: an unseen range appears")
	goneInMove     = newEvent("fault: an unseen range vanishes just as the range on it moves")
	endsInMove     = newEvent("fault: a retry ends just as its range moves")
	formerWanted   = newEvent("fault: a rival pins a range that has just moved")
	operationHangs = newEvent("fault: an operation hangs")
	retryHangs     = newEvent("fault: a retry hangs")
	retriesAtOnce  = newEvent("fault: a retry starts before the composite sees the failure")
	failsOtherwise = newEvent("fault: an operation fails for an unrelated reason")
	callbackLost   = newEvent("fault: a callback's write is lost")
	observeLags    = newEvent("fault: the provider is slow to observe after a callback")
	boundPinEdit   = newEvent("fault: a pin is edited after a provider's touch")
	boundSizeEdit  = newEvent("fault: a size is edited, or a pin removed, after a provider's touch")
	pinRemoved     = newEvent("fault: a pin is removed after a refusal")
	remedyTaken    = newEvent("fault: a refused range is pinned elsewhere")
	statusLost     = newEvent("fault: a resource is restored without its status")

	createRefused    = newEvent("cloud: refuses a create")
	updateRefused    = newEvent("cloud: refuses a growth")
	otherNamed       = newEvent("cloud: names the other CIDR")
	noneNamed        = newEvent("cloud: names no CIDR")
	oldCreatePasses  = newEvent("cloud: creates a range that has left the spec")
	oldUpdatePasses  = newEvent("cloud: adds a range that has been withdrawn")
	withdrawnRemoved = newEvent("provider: deletes a withdrawn range that a retry has added")
	syncedInRetry    = newEvent("provider: is Synced while a retry runs")

	redrawAnnounced = newEvent("redraw: is announced")
	refusedMoved    = newEvent("redraw: a refused range moves")
	pinMoved        = newEvent("redraw: an edited pin moves")
	pinDropped      = newEvent("redraw: a removed pin is drawn")
	movedInRetry    = newEvent("redraw: a range leaves the spec while a retry has it")
	movedAgain      = newEvent("redraw: a resource moves a second time")
	failedRehomed   = newEvent("redraw: a failed create moves to another network")
	movedBack       = newEvent("redraw: the spec goes back to the cloud's range")
	pinOverruled    = newEvent("redraw: the status beats a moved pin")
	growthWithdrawn = newEvent("redraw: a growth is withdrawn")
	growthRedrawn   = newEvent("redraw: a withdrawn growth gets another CIDR")
	growthPutBack   = newEvent("redraw: a withdrawn growth is put back")
	formerReleased  = newEvent("redraw: the former ranges are let go")

	drawsBesideRefused = newEvent("read: a composite draws beside another's refused ranges")
	refusedAtRest      = newEvent("world: a refusal is left to the author")
	redrawKeptOut      = newEvent("world: a redraw is left without room")
)

func (w *world) countOperation(o *object, started *asset, ended condition) {
	f := ended.failure
	w.countIf(f.refused.IsValid() && ended.operation == create, createRefused)
	w.countIf(f.refused.IsValid() && ended.operation == update, updateRefused)
	w.countIf(f.refused.IsValid() && !f.named[0].IsValid(), noneNamed)
	w.countIf(f.named[1].IsValid(), otherNamed)
	hasOld := f.text == "" && slices.ContainsFunc(o.former, started.ranges.has)
	w.countIf(hasOld && ended.operation == create, oldCreatePasses)
	w.countIf(hasOld && ended.operation == update, oldUpdatePasses)
}

func (w *world) countRedraw(asked wish, before, after *object) {
	if before == nil || before.paused {
		return
	}
	w.countIf(before.hasFailedCreate() && !before.pending && after.pending && after.announced != after.ranges, redrawAnnounced)
	w.countIf(before.hasFailedCreate() && before.place != after.place, failedRehomed)
	w.countIf(len(before.former) > 0 && len(after.former) == 0, formerReleased)
	for u, to := range after.ranges {
		from, isPin := before.ranges[u], asked.pins[u].IsValid()
		// Late initialisation may have listed it again before the function does.
		isKept := before.status != nil && to == before.status.ranges[u] && (!from.IsValid() || from == to)
		w.countIf(isKept && slices.Contains(before.former, to) && before.policies.allow("Update"), growthPutBack)
		switch {
		case from == to:
		case before.status == nil && from.IsValid():
			w.countIf(!isPin && slices.Contains(after.refused, from), refusedMoved)
			w.countIf(!isPin && before.past.wasPinned[from], pinDropped)
			w.countIf(isPin, pinMoved)
			w.countIf(len(before.former) > 0, movedAgain)
		case before.status == nil:
		case !to.IsValid():
			w.countIf(before.hasFailedUpdate(), growthWithdrawn)
		case to == before.status.ranges[u]:
			w.countIf(from.IsValid(), movedBack)
			w.countIf(from.IsValid() && from == asked.pins[u], pinOverruled)
		default:
			w.countIf(!from.IsValid() && len(before.former) > 0, growthRedrawn)
		}
	}
}
