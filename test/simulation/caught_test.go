package simulation

import (
	"errors"
	"testing"
)

func TestFlawsAreCaught(t *testing.T) {
	const mostSeeds = 10000
	var (
		crossing  = func(s scenario) bool { return s.crossing }
		moving    = func(s scenario) bool { return s.moving }
		growing   = func(s scenario) bool { return s.growing && !s.moving && s.typos == 0 }
		hosted    = func(s scenario) bool { return s.hosted }
		readsGCP  = func(s scenario) bool { return s.readsGCP }
		imports   = func(s scenario) bool { return s.imports > 0 }
		takeovers = func(s scenario) bool { return s.imports > 0 && s.takeovers > 0 }
		named     = func(s scenario) bool { return s.naming == namedByAuthor }
		repeats   = func(s scenario) bool { return s.repeats }
	)
	cases := map[string]struct {
		reason string
		flaw   flaw
		// needs spares the worlds that seldom or never show it.
		needs func(scenario) bool
		want  error
	}{
		"NoResourceVersion": {
			reason: "Without the resourceVersion, a stale write moves or pauses a bound resource.",
			flaw:   writesNoVersion,
			want:   errChanged,
		},
		"BindsWithoutSeeingItself": {
			reason: "A view that lacks a proposal's own version may lack its rival too.",
			flaw:   seesItselfAlways,
			want:   errOverlap,
		},
		"NoPatience": {
			reason: "If the 30 s never pass, an abandoned proposal starves an older one.",
			flaw:   clockStands,
			want:   errStarved,
		},
		"UpdateBeforeStatus": {
			reason: "With Update, an import gets the function's zones or ranges before there is a status to follow.",
			flaw:   updatesAtOnce,
			needs:  imports,
			want:   errCloudChanged,
		},
		"DeleteForAnOrphan": {
			reason: "Delete in a list of policies overrides Orphan.",
			flaw:   listsDelete,
			needs:  imports,
			want:   errDeletable,
		},
		"PoliciesLeftOut": {
			reason: "After a restore, leaving the policies out doesn't bring the default back.",
			flaw:   leavesPoliciesOut,
			needs:  named,
			want:   errPolicies,
		},
		"NoLookUpByName": {
			reason: "An object that is taken for new never gets its composition name.",
			flaw:   findsNoName,
			needs:  takeovers,
			want:   errStuck,
		},
		"NoVersionOnceBound": {
			reason: "A late write for a bound resource unpauses one that has been proposed anew, or pauses one that is touched by now.",
			flaw:   boundWithoutVersion,
			needs:  moving,
			want:   errChanged,
		},
		"PendingUnseen": {
			reason: "A rival that doesn't see a pending edit binds its ranges.",
			flaw:   hidesPending,
			needs:  moving,
			want:   errOverlap,
		},
		"GrowthUnseen": {
			reason: "A rival that doesn't see an announced growth binds its range.",
			flaw:   hidesPending,
			needs:  growing,
			want:   errOverlap,
		},
		"GrowthUnannounced": {
			reason: "Two Subnetworks that add the range that they have just drawn add the same one.",
			flaw:   growsUnannounced,
			needs:  growing,
			want:   errOverlap,
		},
		"NoVersionOnceRunning": {
			reason: "A late write for a running Subnetwork takes out the range that it has gained.",
			flaw:   runningWithoutVersion,
			needs:  growing,
			want:   errChanged,
		},
		"OldNetworkLetGo": {
			reason: "A create may be under way in the network that a resource has left.",
			flaw:   hidesHeldIn,
			needs:  moving,
			want:   errOverlap,
		},
		"AnnotationsLeftOut": {
			reason: "After a restore, leaving the pause out doesn't lift it.",
			flaw:   leavesAnnotationsOut,
			want:   errStarved,
		},
		"RepeatsTakenForPins": {
			reason: "A repeated proposal that counts as a pin can't move out of the way.",
			flaw:   takesRepeatsForPins,
			needs:  repeats,
			want:   errStarved,
		},
		"ObservedTakenForCached": {
			reason: "What is observed may be ahead of the cache that rivals list, so two kinds can miss each other.",
			flaw:   echoesVersions,
			needs:  crossing,
			want:   errAcrossKinds,
		},
		"ListsBeforeNames": {
			reason: "If the lists begin before a proposal is cached, two kinds can miss each other.",
			flaw:   listsBeforeNames,
			needs:  crossing,
			want:   errAcrossKinds,
		},
		"NoWaitForTarget": {
			reason: "A cluster that doesn't wait binds before it can know of its Subnetwork's pin.",
			flaw:   waitsForNoTarget,
			needs:  hosted,
			want:   errNoTarget,
		},
		"NoYieldingToPins": {
			reason: "If age alone decides, a pin loses to a range that could have moved.",
			flaw:   takesRivalsForPins,
			want:   errPinLost,
		},
		"OutageTakenForEmpty": {
			reason: "A read that fails says nothing of what the cloud has.",
			flaw:   outageReadsEmpty,
			needs:  readsGCP,
			want:   errBoundBlind,
		},
		"ListingFromBeforeProposal": {
			reason: "A read of the cloud from before a proposal lacks a subnet that was made in between.",
			flaw:   reusesListing,
			needs:  readsGCP,
			want:   errUnmanaged,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var caughtAt uint64
			var caught error
			run := func(seed uint64) *world {
				if tc.needs != nil && !tc.needs(newScenario(seeded(seed))) {
					return &world{}
				}
				return simulate(seed, tc.flaw, false)
			}
			eachSeed(1, mostSeeds, run, func(seed uint64, w *world) bool {
				// The flaw must be the cause.
				if errors.Is(w.err, tc.want) && (caught == nil || seed < caughtAt) && simulate(seed, noFlaw, false).err == nil {
					caughtAt, caught = seed, w.err
				}
				return caught != nil
			})
			if caught == nil {
				t.Fatalf("%s\nNo seed of %d failed with %q.", tc.reason, mostSeeds, tc.want)
			}
			t.Logf("caught at seed %d: %v", caughtAt, caught)
		})
	}
}
