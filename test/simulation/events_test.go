package simulation

import (
	"slices"
)

// An event is something that the seeds must bring about, or they prove nothing
// about it.
type event string

// events lists them all.
var events []event

func newEvent(name string) event {
	events = append(events, event(name))
	return event(name)
}

var (
	cacheLag          = newEvent("fault: a cache falls behind")
	cacheJump         = newEvent("fault: a cache catches up between two lists")
	uncachedRead      = newEvent("fault: the observed state is read past the cache")
	earlyFleet        = newEvent("fault: a first proposal rests on an earlier read")
	staleComposite    = newEvent("fault: a composite is read without its references")
	appliedAsk        = newEvent("fault: the response that asks for the fleet is applied")
	failedRead        = newEvent("fault: Crossplane fails to read the fleet")
	stall             = newEvent("fault: a composite misses its turn")
	crash             = newEvent("fault: a crash between read and write")
	delayedWrite      = newEvent("fault: writes are delayed past the next reconcile")
	longPause         = newEvent("fault: everything stops for over 30 s")
	arrival           = newEvent("fault: a composite arrives late")
	pinEdit           = newEvent("fault: a pin is edited while proposed")
	sizeEdit          = newEvent("fault: a size is edited, or a pin removed, while proposed")
	networkEdit       = newEvent("fault: the network is edited while proposed")
	abandonment       = newEvent("fault: a proposal is abandoned")
	resourceDeletion  = newEvent("fault: a resource is deleted")
	compositeDeletion = newEvent("fault: a composite is deleted")
	restore           = newEvent("fault: a composite is restored without its references")
	ownersLost        = newEvent("fault: resources are restored without their field owners")
	createHangs       = newEvent("fault: a create hangs")
	createFails       = newEvent("fault: a create fails")
	lateNetwork       = newEvent("fault: the network is edited while bound")
	lateProject       = newEvent("fault: a project is added while bound")
	networkCorrected  = newEvent("fault: a composite's own Network is corrected")
	rangeAdded        = newEvent("fault: a bound Subnetwork is given another secondary range")
	rangeGrown        = newEvent("fault: a bound Subnetwork's primary range is grown")
	controlTaken      = newEvent("fault: a resource goes from Observe to full control")
	hostArrival       = newEvent("fault: a host arrives after those that refer to it")
	outage            = newEvent("fault: the cloud's API goes down")
	subnetMade        = newEvent("fault: someone else makes a subnet")
	recovery          = newEvent("fault: the cloud's API comes back")

	inLockStep      = newEvent("world: lock-step order")
	atRandom        = newEvent("world: random order")
	mixedSizes      = newEvent("world: mixed sizes in one pool")
	manyRanges      = newEvent("world: several ranges on one resource")
	twoResources    = newEvent("world: two resources in one composite")
	twoKinds        = newEvent("world: two kinds in one composite")
	kindsContend    = newEvent("world: Clusters and Subnetworks draw from one pool")
	scopesContend   = newEvent("world: both scopes of a kind draw from one pool")
	olderCrossplane = newEvent("world: an older Crossplane")
	targetMissing   = newEvent("world: a resource is left waiting for what it refers to")
	mistypedAtRest  = newEvent("world: a composite is left waiting for a mistyped reference")
	pinsCollide     = newEvent("world: pins collide")
	crowded         = newEvent("world: more contenders than blocks")
	noRoomAtRest    = newEvent("world: a resource is left without room")
	editKeptOut     = newEvent("world: a network edit is left without room")
	growthKeptOut   = newEvent("world: a growth is left without room")
	repeating       = newEvent("world: the template repeats what is observed")
	orphanImport    = newEvent("world: an import is an Orphan")

	referenceResolved = newEvent("provider: resolves a reference")
	imported          = newEvent("provider: imports a resource")
	foundAfterFailure = newEvent("provider: fails to create a resource that it finds later")
	lateInitialized   = newEvent("provider: copies a list of secondary ranges into the spec")
	subnetExtended    = newEvent("provider: adds or grows a range in the cloud")
	providerConflict  = newEvent("provider: conflicts")

	conflict          = newEvent("write: conflicts")
	noOpWrite         = newEvent("write: changes nothing")
	lateWrite         = newEvent("write: lands late")
	sameSecond        = newEvent("write: creates a rival in the same second")
	proposalRevived   = newEvent("write: creates a deleted proposal again")
	secondCopy        = newEvent("write: creates a second copy of a resource")
	fatalResult       = newEvent("write: none, after a Fatal result")
	recreationLeftOut = newEvent("write: left out, as the documented re-creation")
	pausedAgain       = newEvent("write: pauses a bound resource that is untouched")
	editAnnounced     = newEvent("write: announces a pending edit")
	projectAnnounced  = newEvent("write: announces an added project")
	editApplied       = newEvent("write: moves a touched resource to another network")
	movedInMidCreate  = newEvent("write: moves a resource whose create is under way")
	growthAnnounced   = newEvent("write: announces a growth")
	growthMoved       = newEvent("write: announces another range for a growth")
	growthApplied     = newEvent("write: applies a growth")
	importGrown       = newEvent("write: applies a growth to an import")
	policiesBack      = newEvent("write: gives the author's policies back")
	blockTakenOut     = newEvent("write: takes a block out of an import")
	poolKeptPrivate   = newEvent("write: keeps a NodePool private")
	poolGivenZones    = newEvent("write: gives a NodePool its zones")
	pauseTakenOver    = newEvent("write: lifts a pause that isn't the composite's alone")
	hiddenTakeover    = newEvent("write: takes over an object that the fleet doesn't show")
	plainTakeover     = newEvent("write: takes over an object that needs no range")

	sharedRead       = newEvent("read: two composites share one")
	drawsBesidePicks = newEvent("read: a composite draws beside another's picks")
	observedAhead    = newEvent("read: what is observed is ahead of the cache that rivals list")
	foundInCloud     = newEvent("read: the cloud lists a Subnetwork that is taken for new")
	heldByOutage     = newEvent("read: the cloud's API fails")

	boundUnobserved    = newEvent("unobserved: bound")
	proposedUnobserved = newEvent("unobserved: not bound")

	rowKeep          = newEvent("row 1: bound, kept")
	rowPropose       = newEvent("row 2: new, proposed")
	rowRefuseFull    = newEvent("row 2: new, refused for a full pool")
	rowRefusePin     = newEvent("row 2: new, refused for a pin")
	rowNewNetwork    = newEvent("row 3: another network, proposed anew")
	rowNewRanges     = newEvent("row 3: other pins or sizes, proposed anew")
	rowUnseen        = newEvent("row 4: not this version, the same again")
	rowBind          = newEvent("row 5: no overlap, bound")
	rowPinMeetsBound = newEvent("row 6: a pin overlaps a bound range, blocked")
	rowPinMeetsOlder = newEvent("row 6: a pin overlaps an older proposal, blocked")
	rowWait          = newEvent("row 7: only younger overlaps, the same again")
	rowWaitedOut     = newEvent("row 7: only younger overlaps, moved after 30 s")
	rowMove          = newEvent("row 8: another overlap, moved")
	rowNowhereToMove = newEvent("row 8: another overlap, blocked")
	rowYield         = newEvent("row 8: a younger pin overlaps, moved or blocked")
	rowPinWaits      = newEvent("row 7: a pin overlaps an older automatic proposal, the same again")
	rowUnblock       = newEvent("row 9: room again, proposed")
)

func (w *world) count(e event) { w.counts[e]++ }

func (w *world) countIf(happened bool, e event) {
	if happened {
		w.count(e)
	}
}

func (w *world) countScenario() {
	w.countIf(w.lockStep, inLockStep)
	w.countIf(!w.lockStep, atRandom)
	w.countIf(w.repeats, repeating)
	w.countIf(w.isOlder, olderCrossplane)
	w.countIf(w.namespaced > 0 && w.namespaced < 1, scopesContend)
	var wishes []wish
	for _, c := range w.composites {
		own := slices.DeleteFunc(slices.Clone(c.wishes), func(w wish) bool { return !w.kind.hasRanges() })
		w.countIf(len(own) == 2, twoResources)
		w.countIf(len(own) == 2 && own[0].kind != own[1].kind, twoKinds)
		wishes = append(wishes, own...)
	}
	for i, a := range wishes {
		w.countIf(a.sizes[pods] != 0, manyRanges)
		w.countIf(a.intent == orphan, orphanImport)
		for _, b := range wishes[:i] {
			areRivals := a.kind == b.kind && a.place == b.place
			w.countIf(a.kind != b.kind && a.place == b.place && a.sizes[pods] != 0 && b.sizes[pods] != 0, kindsContend)
			w.countIf(areRivals && a.sizes != b.sizes, mixedSizes)
			w.countIf(areRivals && a.pins.overlapAny(b.pins), pinsCollide)
		}
	}
	w.countIf(w.pins == 0 && !w.fit(wishes, nil), crowded)
}

func (w *world) countWrite(r *reconcile, next write, before, after *object) {
	w.countIf(r.late, lateWrite)
	if before != nil {
		w.countChange(before, after)
		return
	}
	w.countIf(next.basis != nil && after.state == proposed, proposalRevived)
	for _, other := range w.api.list(after.crd()).without(after.name) {
		w.countIf(other.created.Equal(after.created) && other.ranges.overlapAny(after.ranges), sameSecond)
		w.countIf(other.owner == after.owner && other.part == after.part, secondCopy)
	}
}

func (w *world) countChange(before, after *object) {
	isMoved := before.touched && before.status == nil && before.place != after.place && after.kind != network
	w.countIf(!before.paused && after.paused, pausedAgain)
	w.countIf(before.status != nil && before.hasPolicyBlock() && !after.hasPolicyBlock(), blockTakenOut)
	w.countIf(!before.pending && after.pending, editAnnounced)
	isGrowth := after.pending && after.announced != after.ranges
	w.countIf(!before.pending && isGrowth, growthAnnounced)
	w.countIf(before.pending && isGrowth && before.announced != after.announced, growthMoved)
	w.countIf(hasGrown(before, after), growthApplied)
	w.countIf(hasGrown(before, after) && after.status != nil && after.fields.get(annotationPath(annotationCreatePending)) == nil, importGrown)
	w.countIf(!before.pending && after.pending && !isGrowth && after.past.writtenFor.network == after.place.network, projectAnnounced)
	w.countIf(isMoved, editApplied)
	w.countIf(isMoved && w.cloud.underWay.get(after.name) != nil, movedInMidCreate)
	w.countIf(!before.policies.allow("Update") && after.policies.allow("Update"), policiesBack)
	w.countIf(before.paused && !after.paused && before.fields[before.fields.index(annotationPath(annotationPaused))].owners != byComposite, pauseTakenOver)
	w.countIf(before.isAnonymous() && w.labelled, hiddenTakeover)
	w.countIf(before.isAnonymous() && before.ranges == ranges{}, plainTakeover)
}

// countRow tells the row of the reservation table from outside: by what the
// function was shown, and what it wrote.
func (w *world) countRow(r *reconcile, next write, shown snapshot) {
	was, now, asked := next.basis, &next.object, r.read.wishes[next.object.part]
	switch {
	case r.result.IsPartial || !asked.kind.hasRanges() || asked.refersToNetwork():
	case was == nil:
		pinIsTaken := slices.ContainsFunc(shown, func(o *object) bool {
			return !o.paused && o.place == asked.place && o.ranges.overlapAny(asked.pins)
		})
		w.countIf(now.state == proposed && !r.result.Fatal, rowPropose)
		w.countIf(now.state == blocked && asked.pins == ranges{}, rowRefuseFull)
		w.countIf(now.state == blocked && pinIsTaken, rowRefusePin)
	case r.observed[now.part] == nil:
		w.countIf(!was.paused, boundUnobserved)
		w.countIf(was.paused, proposedUnobserved)
	case !was.paused:
		w.countIf(!now.paused && now.ranges == was.ranges, rowKeep)
	case was.isDeleting():
	case was.state == blocked:
		w.countIf(now.state == proposed, rowUnblock)
	case !asked.isMetBy(was):
		isAnew := now.state == proposed && asked.isMetBy(now)
		w.countIf(isAnew && was.place != now.place, rowNewNetwork)
		w.countIf(isAnew && was.place == now.place, rowNewRanges)
	case !slices.Contains(shown, was):
		w.countIf(now.state == proposed && now.ranges == was.ranges, rowUnseen)
	default:
		w.countContest(asked, was, now, shown)
	}
}

// countContest is countRow for a proposal that has been shown its own version.
func (w *world) countContest(asked wish, was, now *object, shown snapshot) {
	var bound, older, younger snapshot
	for _, o := range shown {
		switch {
		case o == was || o.state == blocked || o.place != was.place || !o.ranges.overlapAny(was.ranges):
		case !o.paused || o.isDeleting():
			bound = append(bound, o)
		case o.isOlderThan(was):
			older = append(older, o)
		default:
			younger = append(younger, o)
		}
	}
	meetsPin := func(o *object) bool { return o.ranges.overlapAny(asked.pins) }
	stays, moves := now.state == proposed && now.ranges == was.ranges, now.state == proposed && now.ranges != was.ranges
	switch {
	case slices.ContainsFunc(bound, meetsPin):
		w.countIf(now.state == blocked, rowPinMeetsBound)
	case slices.ContainsFunc(older, meetsPin):
		w.countIf(now.state == blocked, rowPinMeetsOlder)
		w.countIf(stays, rowPinWaits)
	case len(bound)+len(older) > 0:
		w.countIf(moves, rowMove)
		w.countIf(now.state == blocked, rowNowhereToMove)
	case slices.ContainsFunc(younger, func(o *object) bool { return o.pins.overlapAny(was.ranges) }) && asked.pins == ranges{}:
		w.countIf(!stays, rowYield)
	case len(younger) > 0:
		w.countIf(stays, rowWait)
		w.countIf(moves && w.now.Sub(was.owner.since) >= patience, rowWaitedOut)
	default:
		w.countIf(!now.paused, rowBind)
	}
}
