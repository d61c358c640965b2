package simulation

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"function-gke/input/v1beta1"
)

const (
	// patience is how long a proposal waits for a younger one.
	patience = 30 * time.Second
	// roundsToRest is several times what any seed has needed.
	roundsToRest = 60
	// visitsToCreate start a create, end it and report on it.
	visitsToCreate = 3
	// idleSteps are added to each round of a world whose cloud refuses ranges.
	idleSteps = 4
)

var epoch = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// A world is one run.
type world struct {
	scenario
	rand  *rand.Rand
	input *v1beta1.Input
	flaw  flaw
	// letIn is the one limit that isn't left out.
	letIn limit
	// chances has that of each fault. It is nil once the faults have stopped.
	chances map[event]float64

	now        time.Time
	api        *apiServer
	caches     []*cache
	composites []*composite
	// listing is the newest read of the fleet, and picks, unless nil, has what was drawn from any.
	sharesReads bool
	listing     *listing
	picks       map[*composite]picked
	// host is among the composites only once it has arrived, and phantom, the host of mistyped references, never is.
	host, phantom *composite
	late          []*reconcile
	cloud         cloud
	// allHang keeps every create from ending, even once the faults have stopped.
	allHang bool
	// visits has the provider's running reconciles, by name.
	visits map[string]*visit

	transitions, rounds int
	counts              map[event]int
	// story is kept only if it isn't nil.
	story []string
	// err is the first violation.
	err error
}

// newWorld has no composites and no faults yet.
func newWorld(s scenario, r *rand.Rand, f flaw, tell bool) *world {
	w := &world{scenario: s, rand: r, flaw: f, now: epoch, api: newAPIServer(s.installed()), visits: map[string]*visit{}, counts: map[event]int{}}
	w.input, w.err = s.input()
	w.addCaches()
	if tell {
		w.story = []string{fmt.Sprintf("pools %v, reserved %v, lock-step: %t, repeats: %t, older: %t, gcp.read: %t, refusing: %t", w.pools, w.reserved, w.lockStep, w.repeats, w.isOlder, w.readsGCP, w.refusing)}
	}
	return w
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// simulate runs one seed. The world that it returns has the first violation.
func simulate(seed uint64, f flaw, tell bool) *world {
	r := seeded(seed)
	w := newWorld(newScenario(seed, r), r, f, tell)
	if w.err != nil {
		return w
	}
	w.chances, w.allHang = w.drawChances(r), w.moving
	// Picks spare most races, so half of the worlds that share go without, as two replicas would.
	if w.sharesReads = seed%2 == 0; seed%4 == 0 {
		w.picks = map[*composite]picked{}
	}
	if w.hosted {
		w.host, w.phantom = w.newHost("host"), w.newHost("hots")
	}
	if w.readsGCP {
		w.addUnmanagedSubnets()
	}
	if w.refusing {
		w.addUnseenRanges()
	}
	starters := 2 + r.IntN(3)
	if w.crossing {
		starters = 2 // A third would have a rival of its own kind, and never get to bind in the race.
	}
	for range starters {
		if w.inherits {
			w.addHeir()
		} else {
			w.addAnyPast(w.addAnyComposite())
		}
	}
	w.catchUp()
	w.countScenario()
	if w.refusing && w.growing && r.IntN(3) > 0 {
		w.settleFirst()
	}

	for range w.faultyRounds {
		w.round()
	}
	w.conclude()
	return w
}

// settleFirst has the Subnetworks running before the faults begin, as only then can a growth be refused.
func (w *world) settleFirst() {
	chances := w.chances
	w.chances = nil
	w.settle()
	w.chances, w.rounds, w.faultyRounds = chances, 0, w.faultyRounds*2/3
	for _, c := range w.composites {
		c.stillAt = 0 // A fault may wake it without a write.
	}
}

func (w *world) conclude() {
	w.stopFaults()
	w.settle()
	w.checkRest()
	if w.awaitsHost() {
		w.admit(w.host)
		w.settle()
		w.checkRest()
	}
	if !w.allHang {
		return
	}

	// A create that has been left behind in an old network still holds its ranges there.
	for _, o := range w.api.all() {
		if started := w.cloud.underWay.get(o.name); started != nil && started.place != o.place.actual() {
			w.addComposite(wish{kind: o.kind, place: started.place, sizes: o.owner.wishes[o.part].sizes})
		}
	}
	w.settle()
	w.allHang = false
	w.logf("the creates end")
	w.conclude()
}

// round gives each composite that is due about one reconcile.
func (w *world) round() {
	if w.lockStep {
		w.roundInLockStep()
	} else {
		w.roundAtRandom()
	}
	// The provider and the faults go on while every composite is idle, and a refusal needs them to.
	if w.refusing && w.chances != nil {
		for range idleSteps {
			w.meanwhile()
		}
	}
	if w.slow {
		w.pass(patience + time.Second)
	} else {
		w.pass(time.Duration(w.rand.IntN(1500)) * time.Millisecond)
	}
}

// roundInLockStep has everyone read before anyone writes.
func (w *world) roundInLockStep() {
	due := slices.DeleteFunc(slices.Clone(w.composites), func(c *composite) bool { return !w.isDue(c) })
	for len(due) > 0 {
		due = slices.DeleteFunc(due, func(c *composite) bool { return !w.advance(c) })
		w.meanwhile()
	}
}

// roundAtRandom interleaves the steps. While there are faults, some composites
// miss the round and others run on into the next.
func (w *world) roundAtRandom() {
	due := slices.DeleteFunc(slices.Clone(w.composites), func(c *composite) bool { return c.running == nil && !w.isDue(c) })
	for len(due) > 0 {
		i := w.rand.IntN(len(due))
		if w.suffers(stall) || !w.advance(due[i]) {
			due = slices.Delete(due, i, i+1)
		}
		w.meanwhile()
	}
}

// advance takes a composite's next step, and reports whether its reconcile goes on.
func (w *world) advance(c *composite) bool {
	r := c.running
	switch {
	case r == nil && !c.isActive():
		return false
	case r == nil:
		return w.observe(c)
	case w.mayBreakOff(r) && w.suffers(crash):
		w.logf("%s crashes", c.name)
	case w.mayBreakOff(r) && w.suffers(delayedWrite):
		r.late, w.late = true, append(w.late, r)
	case w.step(r):
		return true
	}
	c.running = nil
	return false
}

func (r *reconcile) hasWrites() bool { return len(r.writes) > 0 && !r.result.Fatal && !r.hasFailed }

// meanwhile is all that happens between two steps.
func (w *world) meanwhile() {
	if w.chances != nil {
		w.disturb()
	}
	if all := w.api.all(); len(all) > 0 {
		for range w.rand.IntN(w.pace + 1) {
			if o := w.api.current(pick(w.rand, all)); o != nil {
				w.provide(o)
			}
		}
	}
	w.feedCaches()
}

func (w *world) stopFaults() {
	w.chances, w.cloud.isDown = nil, false
	w.logf("the faults stop")
	for len(w.late) > 0 {
		w.landLate()
	}
	for _, c := range w.composites {
		w.finish(c)
	}
}

func (w *world) finish(c *composite) {
	for c.running != nil {
		w.advance(c)
	}
}

// settle runs until a round changes nothing, though every wait has run out.
func (w *world) settle() {
	for waited := false; w.err == nil; w.rounds++ {
		if w.rounds == roundsToRest {
			w.failf(errNoRest, "after %d rounds: %v", w.rounds, w.api.all())
			return
		}
		before := w.api.version + w.transitions
		isBusy := !w.allHang && len(w.cloud.underWay)+len(w.cloud.updates) > 0
		for range visitsToCreate {
			for _, o := range w.api.all() {
				w.visitWhole(o)
			}
		}
		w.catchUp()
		w.round()

		isStill := !isBusy && w.api.version+w.transitions == before
		if isStill && waited {
			return
		}
		if waited = isStill; waited {
			w.pass(patience + time.Second)
		}
	}
}

// pass wakes the composites whose wait may have run out.
func (w *world) pass(d time.Duration) {
	w.observeInTime(d)
	if w.flaw != clockStands {
		w.now = w.now.Add(d)
	}
	for _, c := range w.composites {
		if d > patience && !c.condition.True {
			c.stillAt = 0
		}
	}
}

func (w *world) logf(format string, args ...any) {
	if w.story != nil && w.err == nil {
		w.story = append(w.story, fmt.Sprintf("%6.1fs ", w.now.Sub(epoch).Seconds())+fmt.Sprintf(format, args...))
	}
}
