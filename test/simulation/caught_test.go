package simulation

import (
	"errors"
	"net/netip"
	"testing"
)

func TestFlawsAreCaught(t *testing.T) {
	var (
		crossing     = func(s scenario) bool { return s.crossing }
		moving       = func(s scenario) bool { return s.moving }
		growing      = func(s scenario) bool { return s.growing && !s.moving && s.typos == 0 }
		hosted       = func(s scenario) bool { return s.hosted }
		readsGCP     = func(s scenario) bool { return s.readsGCP }
		imports      = func(s scenario) bool { return s.imports > 0 }
		takeovers    = func(s scenario) bool { return s.imports > 0 && s.takeovers > 0 }
		named        = func(s scenario) bool { return s.naming == namedByAuthor }
		inherits     = func(s scenario) bool { return s.inherits && s.naming == namedByAuthor }
		unnamed      = func(s scenario) bool { return s.inherits && s.naming != namedByAuthor && !s.hadResources }
		hadResources = func(s scenario) bool { return s.hadResources }
		marked       = func(s scenario) bool { return s.copiesMarks }
		refusing     = func(s scenario) bool { return s.refusing }
		withdrawing  = func(s scenario) bool { return s.refusing && s.growing }
		repeats      = func(s scenario) bool { return s.repeats }
	)
	cases := map[string]struct {
		reason string
		flaw   flaw
		// needs spares the worlds that seldom or never show it.
		needs func(scenario) bool
		// seed is tried first, which spares the search.
		seed uint64
		want error
	}{
		"NoResourceVersion": {
			reason: "Without the resourceVersion, a stale write moves or pauses a bound resource.",
			flaw:   writesNoVersion,
			seed:   35,
			want:   errChanged,
		},
		"BindsWithoutSeeingItself": {
			reason: "A view that lacks a proposal's own version may lack its rival too.",
			flaw:   seesItselfAlways,
			seed:   153,
			want:   errOverlap,
		},
		"NoPatience": {
			reason: "If the 30 s never pass, an abandoned proposal starves an older one.",
			flaw:   clockStands,
			seed:   147,
			want:   errStarved,
		},
		"UpdateBeforeStatus": {
			reason: "With Update, an import gets the function's zones or ranges before there is a status to follow.",
			flaw:   updatesAtOnce,
			needs:  imports,
			seed:   1,
			want:   errCloudChanged,
		},
		"DeleteForAnOrphan": {
			reason: "Delete in a list of policies overrides Orphan.",
			flaw:   listsDelete,
			needs:  imports,
			seed:   27,
			want:   errDeletable,
		},
		"PoliciesLeftOut": {
			reason: "After a restore, leaving the policies out doesn't bring the default back.",
			flaw:   leavesPoliciesOut,
			needs:  named,
			seed:   17,
			want:   errPolicies,
		},
		"NoLookUpByName": {
			reason: "An object that is taken for new never gets its composition name.",
			flaw:   findsNoName,
			needs:  takeovers,
			seed:   113,
			want:   errStuck,
		},
		"NoVersionOnceBound": {
			reason: "A late write for a bound resource unpauses one that has been proposed anew, or pauses one that is touched by now.",
			flaw:   boundWithoutVersion,
			needs:  moving,
			seed:   35,
			want:   errChanged,
		},
		"PendingUnseen": {
			reason: "A rival that doesn't see a pending edit binds its ranges.",
			flaw:   hidesPending,
			needs:  moving,
			seed:   568,
			want:   errOverlap,
		},
		"GrowthUnseen": {
			reason: "A rival that doesn't see an announced growth binds its range.",
			flaw:   hidesPending,
			needs:  growing,
			seed:   232,
			want:   errOverlap,
		},
		"GrowthUnannounced": {
			reason: "Two Subnetworks that add the range that they have just drawn add the same one.",
			flaw:   growsUnannounced,
			needs:  growing,
			seed:   232,
			want:   errOverlap,
		},
		"NoVersionOnceRunning": {
			reason: "A late write for a running Subnetwork takes out the range that it has gained.",
			flaw:   runningWithoutVersion,
			needs:  growing,
			seed:   2336,
			want:   errChanged,
		},
		"OldNetworkLetGo": {
			reason: "A create may be under way in the network that a resource has left.",
			flaw:   hidesHeldIn,
			needs:  moving,
			seed:   208,
			want:   errOverlap,
		},
		"AnnotationsLeftOut": {
			reason: "After a restore, leaving the pause out doesn't lift it.",
			flaw:   leavesAnnotationsOut,
			seed:   18,
			want:   errStarved,
		},
		"RepeatsTakenForPins": {
			reason: "A repeated proposal that counts as a pin can't move out of the way.",
			flaw:   takesRepeatsForPins,
			needs:  repeats,
			seed:   36,
			want:   errStarved,
		},
		"ObservedTakenForCached": {
			reason: "What is observed may be ahead of the cache that rivals list, so two kinds can miss each other.",
			flaw:   echoesVersions,
			needs:  crossing,
			seed:   153,
			want:   errAcrossKinds,
		},
		"ListsBeforeNames": {
			reason: "If the lists begin before a proposal is cached, two kinds can miss each other.",
			flaw:   listsBeforeNames,
			needs:  crossing,
			seed:   70,
			want:   errAcrossKinds,
		},
		"NoWaitForTarget": {
			reason: "A cluster that doesn't wait binds before it can know of its Subnetwork's pin.",
			flaw:   waitsForNoTarget,
			needs:  hosted,
			seed:   15,
			want:   errNoTarget,
		},
		"NoYieldingToPins": {
			reason: "If age alone decides, a pin loses to a range that could have moved.",
			flaw:   takesRivalsForPins,
			seed:   47,
			want:   errPinLost,
		},
		"OutageTakenForEmpty": {
			reason: "A read that fails says nothing of what the cloud has.",
			flaw:   outageReadsEmpty,
			needs:  readsGCP,
			seed:   2,
			want:   errBoundBlind,
		},
		"ListingFromBeforeProposal": {
			reason: "A read of the cloud from before a proposal lacks a subnet that was made in between.",
			flaw:   reusesListing,
			needs:  readsGCP,
			seed:   78,
			want:   errUnmanaged,
		},
		"CreateAnnotationTrusted": {
			reason: "A create that has failed leaves its annotations on a resource that is found afterwards.",
			flaw:   trustsCreateAnnotation,
			needs:  inherits,
			seed:   221,
			want:   errCloudChanged,
		},
		"BlockUnguarded": {
			reason: "A block that was made for a range resets an import's other settings.",
			flaw:   guardsNoBlock,
			needs:  inherits,
			seed:   86,
			want:   errReset,
		},
		"BlockKept": {
			reason: "It does so with GCP's own range in it too.",
			flaw:   keepsBlock,
			needs:  inherits,
			seed:   26,
			want:   errReset,
		},
		"UpdateBeforeBlockIsGone": {
			reason: "After a restore, leaving a block out doesn't remove it.",
			flaw:   opensBeforeBlockIsGone,
			needs:  inherits,
			seed:   196,
			want:   errReset,
		},
		"OrphanUnguarded": {
			reason: "An unnamed resource gets the name of its own orphan.",
			flaw:   updatesAtOnce,
			needs:  unnamed,
			seed:   1,
			want:   errCloudChanged,
		},
		"RefsIgnored": {
			reason: "So may one whose composite has had resources, whatever its policies are now.",
			flaw:   ignoresRefs,
			needs:  hadResources,
			seed:   581,
			want:   errCloudChanged,
		},
		"PinnedListUnguarded": {
			reason: "A list deletes the ranges that it lacks, even if the function chose nothing.",
			flaw:   guardsNoPinnedList,
			needs:  inherits,
			seed:   221,
			want:   errCloudChanged,
		},
		"NothingKeptAfterObserve": {
			reason: "It does so too when a Subnetwork goes from Observe to full control.",
			flaw:   keepsNothingAfterObserve,
			needs:  inherits,
			seed:   71,
			want:   errCloudChanged,
		},
		"MarksCopied": {
			reason: "With a provider's annotation, a proposal counts as bound, and is let go unchecked.",
			flaw:   copiesMarks,
			needs:  marked,
			seed:   506,
			want:   errOverlap,
		},
		"PoolLeftPublic": {
			reason: "A NodePool's networkConfig doesn't inherit private nodes.",
			flaw:   leavesPoolPublic,
			needs:  inherits,
			seed:   6,
			want:   errPublicNodes,
		},
		"WaitersHold": {
			reason: "If what a waiter shows counted, a mistyped reference would take it from every network.",
			flaw:   countsWaiters,
			needs:  hosted,
			seed:   90,
			want:   errStarved,
		},
		"TargetNeverFound": {
			reason: "A waiter reads no fleet, so only its look-up can tell it that the target is there.",
			flaw:   findsNoTarget,
			needs:  hosted,
			seed:   8,
			want:   errStarved,
		},
		"WaiterReadsOn": {
			reason: "A composite that doesn't know that it only waits reads the fleet for ever.",
			flaw:   forgetsItsWait,
			needs:  hosted,
			seed:   8,
			want:   errReadsInVain,
		},
		"FailedListIsEmpty": {
			reason: "A list that failed, taken for an empty one, hides that kind's ranges.",
			flaw:   failedListIsEmpty,
			needs:  crossing,
			seed:   60,
			want:   errAcrossKinds,
		},
		"NoWaitForCluster": {
			reason: "Only its status may show that an imported cluster is private.",
			flaw:   waitsForNoCluster,
			needs:  inherits,
			seed:   6,
			want:   errPublicNodes,
		},
		"PoolInheritsZones": {
			reason: "A NodePool with no list gets all of its cluster's zones, and one lacks its machine.",
			flaw:   leavesPoolZonesOut,
			needs:  inherits,
			seed:   6,
			want:   errPoolZones,
		},
		"PoolTakesLikelyZones": {
			reason: "A cluster that is an import has other zones than those that were chosen for it.",
			flaw:   waitsForNoCluster,
			needs:  inherits,
			seed:   26,
			want:   errPoolZones,
		},
		"RedrawUnannounced": {
			reason: "Two failed creates that take the range that they have just drawn take the same one.",
			flaw:   redrawsUnannounced,
			needs:  refusing,
			seed:   2034,
			want:   errOverlap,
		},
		"RedrawUnseen": {
			reason: "So does a rival that doesn't see the announcement.",
			flaw:   hidesPending,
			needs:  refusing,
			seed:   39,
			want:   errOverlap,
		},
		"MoveUnguarded": {
			reason: "A retry may yet create the old range, and an update would then replace it.",
			flaw:   movesUnguarded,
			needs:  refusing,
			seed:   139,
			want:   errNameReused,
		},
		"FormerUnseen": {
			reason: "A retry may yet create the old range, so a rival's pin must not have it.",
			flaw:   hidesFormer,
			needs:  refusing,
			seed:   24,
			want:   errOverlap,
		},
		"FormerKept": {
			reason: "Once a status tells, a former range only takes room from others.",
			flaw:   keepsFormer,
			needs:  refusing,
			seed:   9,
			want:   errFormerStays,
		},
		"MoveWithoutVersion": {
			reason: "A late move lands on a resource that has been created since.",
			flaw:   movesWithoutVersion,
			needs:  refusing,
			seed:   3784,
			want:   errChanged,
		},
		"PinBeatsStatus": {
			reason: "If the retry has created the old range, a spec that keeps the moved pin disagrees with the cloud for good.",
			flaw:   pinBeatsStatus,
			needs:  refusing,
			seed:   34,
			want:   errAstray,
		},
		"RefusedUnseen": {
			reason: "A rival that doesn't see a refusal draws the same range, and is refused in turn.",
			flaw:   hidesRefused,
			needs:  refusing,
			seed:   194,
			want:   errDrawsRefused,
		},
		"RefusedForgotten": {
			reason: "So it does if the record goes with the provider's message.",
			flaw:   forgetsRefused,
			needs:  refusing,
			seed:   39,
			want:   errDrawsRefused,
		},
		"GrowthNotWithdrawn": {
			reason: "A retry may yet add the old CIDR under the name that has the new one.",
			flaw:   swapsUnwithdrawn,
			needs:  withdrawing,
			seed:   49,
			want:   errNameReused,
		},
		"SyncedInRetryTrusted": {
			reason: "While a retry runs, the provider says Synced without a look at the cloud.",
			flaw:   trustsSyncedInRetry,
			needs:  withdrawing,
			seed:   324,
			want:   errNameReused,
		},
		"CallbackTrusted": {
			reason: "So does the callback of a retry that has added the old CIDR.",
			flaw:   trustsCallback,
			needs:  withdrawing,
			seed:   1204,
			want:   errNameReused,
		},
		"AnnotationTakenForFailure": {
			reason: "The annotation of a failed create outlasts a later success, and a restore.",
			flaw:   takesAnnotationForFailure,
			needs:  refusing,
			seed:   74,
			want:   errChanged,
		},
		"AnyFailureMoves": {
			reason: "A failure that isn't about a range is no reason to move one.",
			flaw:   takesAnyFailure,
			needs:  refusing,
			seed:   29,
			want:   errMovedInVain,
		},
		"RefusalUnsaid": {
			reason: "A composite must not say that its ranges are allocated while the cloud refuses one.",
			flaw:   ignoresConditions,
			needs:  refusing,
			seed:   9,
			want:   errMisleading,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if catches(tc.seed, simulate(tc.seed, tc.flaw, false), tc.want) {
				return
			}
			// A change to the planner or to the world gives a seed another story, which is no fault.
			seed := searchSeeds(tc.flaw, tc.needs, tc.want)
			if seed == 0 {
				t.Fatalf("%s\nNo seed of %d failed with %q.", tc.reason, mostSeeds, tc.want)
			}
			t.Logf("Seed %d no longer catches this flaw. Write %d in its place, to spare the search.", tc.seed, seed)
		})
	}
}

// The seeds never remove a range, as any range that leaves a spec counts as a violation there.
func TestANamedRangeStays(t *testing.T) {
	for f, want := range map[flaw]error{noFlaw: nil, hidesUsers: errChanged} {
		w := newWorld(scenario{kinds: []kind{cluster, subnetwork}, pools: [uses][]netip.Prefix{master: {firstBlocks[master]}}}, seeded(1), f, false)
		home := place{homeProject, networks[0]}
		listed := wish{kind: subnetwork, place: home, sizes: [uses]int{nodes: 22, pods: 22, services: 22}, pins: firstBlocks}
		listed.pins[master] = netip.Prefix{}
		owner := w.addComposite(listed)
		w.addComposite(wish{kind: cluster, place: home}) // It names the range pods.
		w.settle()

		listed.sizes[pods], listed.pins[pods] = 0, netip.Prefix{}
		w.setWish(owner, 0, listed)
		w.settle()

		if !errors.Is(w.err, want) {
			t.Errorf("with the flaw %d, got %v, want %v", f, w.err, want)
		}
	}
}

// The seeds never edit a pool, as a write that was under way could still bind from the old one.
func TestAProposalFollowsItsPool(t *testing.T) {
	before, after := firstBlocks[master], nthBlock(firstBlocks[master], firstBlocks[master].Bits(), 4)
	// In the flawed world the function still counts the old CIDR as a part of the pool.
	for want, shown := range map[error][]netip.Prefix{nil: {after}, errNotAsAsked: {after, before}} {
		w := newWorld(scenario{kinds: []kind{cluster}, pools: [uses][]netip.Prefix{master: {before}}}, seeded(1), noFlaw, false)
		w.addComposite(wish{kind: cluster, place: place{homeProject, networks[0]}, sizes: [uses]int{master: before.Bits()}})
		w.round()

		w.pools[master] = shown
		w.input, w.err = w.scenario.input()
		w.pools[master] = []netip.Prefix{after}
		w.conclude()

		if !errors.Is(w.err, want) {
			t.Errorf("with the pool %v, got %v, want %v", shown, w.err, want)
		}
	}
}

const mostSeeds = 10000

// searchSeeds returns the lowest seed that catches a flaw, or 0 if none does.
func searchSeeds(f flaw, needs func(scenario) bool, want error) (lowest uint64) {
	run := func(seed uint64) *world {
		if needs != nil && !needs(newScenario(seed, seeded(seed))) {
			return &world{}
		}
		return simulate(seed, f, false)
	}
	eachSeed(1, mostSeeds, run, func(seed uint64, flawed *world) bool {
		if (lowest == 0 || seed < lowest) && catches(seed, flawed, want) {
			lowest = seed
		}
		return lowest != 0
	})
	return lowest
}

// catches reports whether a flawed world failed as wanted, with the flaw as the cause.
func catches(seed uint64, flawed *world, want error) bool {
	return errors.Is(flawed.err, want) && simulate(seed, noFlaw, false).err == nil
}
