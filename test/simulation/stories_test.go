package simulation

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"
)

// decide takes a reconcile as far as the function's answer, on fresh caches.
func (w *world) decide(c *composite) {
	w.catchUp()
	for goesOn := true; goesOn; {
		goesOn = w.advance(c) && c.running.result == nil
	}
}

func (w *world) reconcile(c *composite, times int) {
	for range times {
		w.decide(c)
		w.finish(c)
	}
}

// TestStories has the orders of events that are too rare for the quick seeds.
func TestStories(t *testing.T) {
	const toPropose, toBind = 1, 2
	only := firstBlocks[master]
	oneBlock := scenario{kinds: []kind{cluster}, pools: [uses][]netip.Prefix{master: {only}}}
	in := func(network string) wish {
		return wish{kind: cluster, place: place{homeProject, network}, sizes: [uses]int{master: only.Bits()}}
	}
	deleteInMidReconcile := func(reconciles int) func(*world) {
		return func(w *world) {
			slow := w.addComposite(in("red"))
			w.reconcile(slow, reconciles)
			w.decide(slow)
			w.api.remove(w.resources(slow)[0])
			w.reconcile(w.addComposite(in("red")), toBind)
			w.finish(slow)
		}
	}

	correctTypo := func(w *world) (mover *composite) {
		mover = w.addComposite(withOwnNetwork(typo, in(typo))...)
		w.reconcile(mover, toBind)
		w.correctNetwork(mover, "red")
		return mover
	}
	reportOnNetwork := func(w *world, c *composite) {
		w.visitWhole(w.resources(c)[1])
		w.catchUp()
	}

	cases := map[string]struct {
		reason   string
		scenario scenario
		letIn    limit
		story    func(*world)
		want     error
	}{
		"RecreationOfBound": {
			reason:   "The limit that the seeds leave out is real: a late write brings a deleted resource back with its old range.",
			scenario: oneBlock,
			letIn:    recreation,
			story:    deleteInMidReconcile(toBind),
			want:     errOverlap,
		},
		"RecreationByBind": {
			reason:   "So does the late bind of a deleted proposal, as a create ignores the version.",
			scenario: oneBlock,
			letIn:    recreation,
			story:    deleteInMidReconcile(toPropose),
			want:     errOverlap,
		},
		"AheadOfCorrection": {
			reason:   "A provider that follows a corrected Network before the resource is paused again creates it unchecked.",
			scenario: scenario{kinds: oneBlock.kinds, pools: oneBlock.pools, references: 1},
			letIn:    aheadOfCorrection,
			story: func(w *world) {
				w.reconcile(w.addComposite(in("red")), toBind)
				mover := correctTypo(w)
				w.decide(mover)
				r := mover.running
				w.land(r, r.writes[slices.IndexFunc(r.writes, func(next write) bool { return next.object.kind == network })])
				reportOnNetwork(w, mover)
				w.visitWhole(w.resources(mover)[0])
			},
			want: errOverlap,
		},
		"ResolvedPastPause": {
			reason:   "A provider that is resolving a reference when the pause comes back creates what is only proposed.",
			scenario: scenario{kinds: oneBlock.kinds, pools: oneBlock.pools, references: 1},
			letIn:    resolvedPastPause,
			story: func(w *world) {
				mover := correctTypo(w)
				w.provide(w.resources(mover)[0])
				w.decide(mover)
				w.reconcile(w.addComposite(in("red")), toBind)
				w.finish(mover)
				reportOnNetwork(w, mover)
				w.visitWhole(w.resources(mover)[0])
			},
			want: errOverlap,
		},
		"BrokenTakeover": {
			reason:   "If Crossplane stops between storing a reference and its first write to the object, it never calls the function again.",
			scenario: scenario{kinds: oneBlock.kinds, pools: oneBlock.pools, naming: namedByAuthor},
			letIn:    brokenTakeover,
			story: func(w *world) {
				heir := w.addComposite(in("red"))
				w.visitWhole(w.addByHand(heir, in("red"), w.addAsset(heir.nameOf(0), in("red"))))
				w.decide(heir)
				w.advance(heir)
				w.chances = map[event]float64{crash: 1}
				w.finish(heir)
			},
			want: errStuck,
		},
		"OrphanedUnseen": {
			reason:   "Without a read of GCP, nothing shows the range of a cluster that has outlived its object.",
			scenario: scenario{kinds: oneBlock.kinds, pools: [uses][]netip.Prefix{master: {netip.PrefixFrom(only.Addr(), only.Bits()-1)}}, naming: namedByAuthor},
			letIn:    orphanedUnseen,
			story: func(w *world) {
				kept := in("red")
				kept.intent = neverDelete
				keeper := w.addComposite(kept)
				w.reconcile(keeper, toBind)
				for range 2 {
					w.visitWhole(w.resources(keeper)[0])
				}
				if o := w.resources(keeper)[0]; !w.wouldOrphanUnseen(o) {
					w.release(o)
				}
				rival := w.addComposite(in("red"))
				w.reconcile(rival, toPropose)
				w.reconcile(keeper, toPropose)
				w.reconcile(rival, 1)
			},
			want: errOverlap,
		},
		"SharedZone": {
			reason:   "Crossplane keeps a restore's field manager if it applies before it observes, and a zone that they share can't be removed.",
			scenario: scenario{kinds: oneBlock.kinds, pools: oneBlock.pools, naming: namedByAuthor},
			letIn:    sharedZone,
			story: func(w *world) {
				public := wish{kind: cluster, place: place{homeProject, "red"}, regional: true}
				importer := w.addComposite(public)
				w.addAsset(importer.nameOf(0), public)
				w.reconcile(importer, 1)
				w.loseOwners(importer, byPerson)
				importer.refs = nil
				w.reconcile(importer, 1)
			},
			want: errPolicies,
		},
		"SharedListOfRanges": {
			reason:   "A restore's field manager never gives up a list that it shares, so a takeover must overwrite the list and not wait.",
			scenario: scenario{kinds: []kind{subnetwork}, pools: [uses][]netip.Prefix{master: {only}, nodes: {firstBlocks[nodes]}, pods: {firstBlocks[pods]}}, naming: namedByAuthor, readsGCP: true},
			story: func(w *world) {
				subnet := wish{kind: subnetwork, place: place{homeProject, "red"}, sizes: [uses]int{nodes: firstBlocks[nodes].Bits()}, adopts: true}
				withPods := subnet
				withPods.sizes[pods] = firstBlocks[pods].Bits()
				importer := w.addComposite(withPods)
				w.addAsset(importer.nameOf(0), subnet)
				w.cloud.isDown = true
				w.reconcile(importer, toPropose)
				w.loseOwners(importer, byPerson)
				importer.refs, w.cloud.isDown = nil, false
				w.reconcile(importer, 1)
			},
		},
		"NetworkEditedWhileBinding": {
			reason:   "A range that was checked in one network must not reach a provider in another.",
			scenario: oneBlock,
			story: func(w *world) {
				w.reconcile(w.addComposite(in("red")), toBind)
				mover := w.addComposite(in("blue"))
				w.reconcile(mover, toPropose)
				w.decide(mover)
				w.setWish(mover, 0, in("red"))
				w.finish(mover)
				w.reconcile(mover, 1)
			},
		},
		"EachLosesToTheOther": {
			reason:   "If one loses to a pin and the other by age, they must not both block, and both propose again, for ever.",
			scenario: scenario{kinds: oneBlock.kinds, pools: [uses][]netip.Prefix{master: {only}, pods: {firstBlocks[pods]}}, lockStep: true},
			story: func(w *world) {
				automatic := in("red")
				automatic.sizes[pods] = firstBlocks[pods].Bits()
				pinned := automatic
				pinned.pins[master] = only
				older, younger := w.addComposite(automatic), w.addComposite(pinned)
				w.decide(older)
				w.decide(younger)
				w.finish(older)
				w.pass(time.Second)
				w.finish(younger)
			},
		},
		"ProjectAddedBesideUnmanaged": {
			reason:   "The cloud was read in one project only, so a range must be checked again in another.",
			scenario: scenario{kinds: []kind{subnetwork}, pools: [uses][]netip.Prefix{master: {only}, nodes: {firstBlocks[nodes]}}, readsGCP: true},
			story: func(w *world) {
				subnet := wish{kind: subnetwork, place: place{network: "red"}, sizes: [uses]int{nodes: firstBlocks[nodes].Bits()}}
				mover := w.addComposite(subnet)
				w.reconcile(mover, toBind)
				subnet.place.project = "other"
				w.addUnmanaged(subnet.place, firstBlocks[nodes])
				w.setWish(mover, 0, subnet)
				w.reconcile(mover, 1)
			},
		},
		"PinnedAfterRestore": {
			reason:   "Without field owners, leaving out the record of what was drawn doesn't remove it, and a new pin would count as drawn.",
			scenario: scenario{kinds: oneBlock.kinds, pools: [uses][]netip.Prefix{master: {only, nthBlock(only, only.Bits(), 1)}}},
			story: func(w *world) {
				pinned := in("red")
				pinned.pins[master] = only
				w.reconcile(w.addComposite(in("red")), toPropose)
				w.pass(time.Second)
				restored := w.addComposite(in("red"))
				w.reconcile(restored, toPropose)
				w.loseOwners(restored, 0)
				w.setWish(restored, 0, pinned)
				w.reconcile(restored, toPropose)
				w.reconcile(w.addComposite(in("red")), toBind)
				w.reconcile(restored, 2)
			},
		},
		"RefusedAfterRestore": {
			reason:   "A drawn range that stays in a refused resource's spec would be repeated by the template, and count as a pin for good.",
			scenario: scenario{kinds: oneBlock.kinds, pools: [uses][]netip.Prefix{master: {only, nthBlock(only, only.Bits(), 1)}}, repeats: true},
			story: func(w *world) {
				w.reconcile(w.addComposite(in("blue")), toBind)
				leaver := w.addComposite(in("blue"))
				w.reconcile(leaver, toBind)
				restored := w.addComposite(in("red"))
				w.reconcile(restored, toPropose)
				w.loseOwners(restored, 0)
				restored.refs = nil
				w.setWish(restored, 0, in("blue"))
				w.reconcile(restored, 1)
				leaver.deleted = true
				w.api.remove(w.resources(leaver)[0])
			},
		},
		"PinOfBlockedSibling": {
			reason: "A Blocked resource holds nothing, so its pin must not keep its sibling from the last block.",
			scenario: scenario{
				kinds:    oneBlock.kinds,
				pools:    [uses][]netip.Prefix{master: {only}, pods: {firstBlocks[pods]}},
				reserved: []netip.Prefix{nthBlock(firstBlocks[pods], firstBlocks[pods].Bits(), 1)},
			},
			story: func(w *world) {
				automatic, hopeless := in("red"), in("red")
				automatic.sizes[pods], hopeless.sizes[pods] = firstBlocks[pods].Bits(), firstBlocks[pods].Bits()
				hopeless.pins = ranges{master: only, pods: w.reserved[0]}
				// With a resource of its own, the composite isn't refused as a whole.
				w.chances = map[event]float64{appliedAsk: 1}
				w.reconcile(w.addComposite(automatic, hopeless), 1)
			},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			tell := func(letIn limit, want error) {
				w := newWorld(tc.scenario, seeded(1), noFlaw, true)
				if w.err != nil {
					t.Fatal(w.err)
				}
				w.letIn = letIn
				tc.story(w)
				w.conclude()
				if !errors.Is(w.err, want) {
					t.Errorf("%s\nwant %v, got %v, after:\n%s", tc.reason, want, w.err, strings.Join(w.story, "\n"))
				}
			}
			tell(tc.letIn, tc.want)
			// The limit must be the cause.
			if tc.letIn != noLimit {
				tell(noLimit, nil)
			}
		})
	}
}
