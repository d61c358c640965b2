package simulation

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"
)

// try has the provider start an operation on a composite's first resource, even one that has failed before.
func (w *world) try(c *composite) {
	w.chances = map[event]float64{operationHangs: 1}
	w.visitWhole(w.resources(c)[0])
	w.chances = nil
}

// end has the cloud answer that operation.
func (w *world) end(c *composite) {
	o := w.resources(c)[0]
	started := w.cloud.running(o.name)
	if started == nil {
		w.failf(errStuck, "no operation is under way for %s", o)
		return
	}
	w.endOperation(o, started)
}

// TestRefusalStories has what the seeds leave out of a world whose cloud refuses ranges.
func TestRefusalStories(t *testing.T) {
	home := place{homeProject, networks[0]}
	wide := func(u use) []netip.Prefix {
		return []netip.Prefix{nthBlock(firstBlocks[u], firstBlocks[u].Bits()-5, 0)}
	}
	drawn := wish{kind: cluster, place: home, sizes: [uses]int{master: firstBlocks[master].Bits()}}
	isCreated := func(w *world) bool { return len(w.cloud.made) == 1 }
	addWhileWithdrawn := func(w *world) *composite {
		w.cloud.unseen = []unseen{{home, firstBlocks[pods], namesRefused}}
		subnet := wish{kind: subnetwork, place: home, sizes: [uses]int{nodes: firstBlocks[nodes].Bits(), services: firstBlocks[services].Bits()}}
		c := w.addComposite(subnet)
		w.settle()
		subnet.sizes[pods] = firstBlocks[pods].Bits()
		w.setWish(c, 0, subnet)
		w.reconcile(c, 2)
		w.try(c)
		w.end(c)
		w.try(c)
		w.reconcile(c, 1)
		w.try(c)
		w.cloud.unseen = nil
		w.end(c)
		return c
	}

	cases := map[string]struct {
		reason string
		letIn  limit
		story  func(*world)
		want   error
		// holds is asked of a world that has come to rest without a violation.
		holds func(*world) bool
	}{
		"LateObserve": {
			reason: "The limit that the seeds leave out is real: after 30 s, a callback's Synced vouches for a status that lacks what the retry has added.",
			letIn:  lateObserve,
			story: func(w *world) {
				c := addWhileWithdrawn(w)
				w.pass(patience + time.Second)
				w.reconcile(c, 3)
			},
			want:  errNameReused,
			holds: isCreated,
		},
		"NetworkForgotten": {
			reason: "The limit that the seeds leave out is real: once the spec names another network, only the status tells where the ranges are.",
			letIn:  networkForgotten,
			story: func(w *world) {
				c, away := w.addComposite(drawn), drawn
				w.settle()
				away.place.network = networks[1]
				w.setWish(c, 0, away)
				w.reconcile(c, 1)
				if running := w.resources(c)[0]; w.mayLoseStatus(running) {
					w.loseStatus(running)
				}
				w.reconcile(w.addComposite(drawn), 2)
			},
			want:  errOverlap,
			holds: func(w *world) bool { return len(w.cloud.made) == 2 },
		},
		"GenerationKept": {
			reason: "A callback that leaves Synced as it is, with its generation, leaves the status behind all the same.",
			story: func(w *world) {
				w.anyGeneration = true
				w.reconcile(addWhileWithdrawn(w), 2)
			},
			holds: isCreated,
		},
		"LastBlockContested": {
			reason: "If a redraw and a move to its network want the last block, they must not both give up, and both announce it again, for ever.",
			story: func(w *world) {
				both, away := nthBlock(firstBlocks[master], firstBlocks[master].Bits()-1, 0), drawn
				away.place.network = networks[1]
				w.pools[master], w.lockStep = []netip.Prefix{both}, true
				w.input, w.err = w.scenario.input()
				w.cloud.unseen = []unseen{{away.place, both, namesRefused}, {home, firstBlocks[master], namesRefused}}
				stayer := w.addComposite(drawn)
				w.reconcile(stayer, 2)
				w.pass(time.Second)
				mover := w.addComposite(away)
				for range 2 {
					w.reconcile(mover, 2)
					w.try(mover)
					w.end(mover)
				}
				w.try(stayer)
				w.end(stayer)
				w.setWish(mover, 0, drawn)
			},
			holds: isCreated,
		},
		"ReservedAfterFailure": {
			reason: "If the cloud names no range, an operator can still move a drawn one by reserving it.",
			story: func(w *world) {
				w.cloud.unseen = []unseen{{home, firstBlocks[master], namesNeither}}
				c := w.addComposite(drawn)
				w.settle()
				// Until the range has moved, every write has it in spite of the input, which the checks would not let pass.
				reserving := w.scenario
				reserving.reserved = []netip.Prefix{firstBlocks[master]}
				w.input, w.err = reserving.input()
				w.reconcile(c, 1)
				w.reserved = reserving.reserved
				w.reconcile(c, 1)
			},
			holds: isCreated,
		},
		"TwentyRefusals": {
			reason: "The function doesn't try a whole pool block by block.",
			story: func(w *world) {
				w.cloud.unseen = []unseen{{home, wide(master)[0], namesRefused}}
				c := w.addComposite(drawn)
				for range 2 * mostRefusals {
					w.reconcile(c, 2)
					w.try(c)
					w.end(c)
				}
			},
			holds: func(w *world) bool {
				c := w.composites[0]
				return len(w.resources(c)[0].refused) == mostRefusals && c.condition.Reason == reasonRefused
			},
		},
		"OtherCIDRSkipped": {
			reason: "If the cloud names the range that is in the way, one redraw gets past all of it.",
			story: func(w *world) {
				w.cloud.unseen = []unseen{{home, nthBlock(firstBlocks[master], firstBlocks[master].Bits()-4, 0), namesBoth}}
				w.addComposite(drawn)
			},
			holds: func(w *world) bool { return isCreated(w) && w.counts[refusedMoved] == 1 },
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			tell := func(letIn limit, want error) {
				s := scenario{kinds: []kind{cluster, subnetwork}, pools: [uses][]netip.Prefix{master: wide(master), nodes: wide(nodes), pods: wide(pods), services: wide(services)}, refusing: true}
				w := newWorld(s, seeded(1), noFlaw, true)
				w.letIn = letIn
				tc.story(w)
				w.conclude()
				if !errors.Is(w.err, want) || want == nil && !tc.holds(w) {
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
