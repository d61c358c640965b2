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
)

var epoch = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// A flaw breaks one thing that safety rests on, to show that the checks notice.
type flaw int

const (
	noFlaw flaw = iota
	writesNoVersion
	seesItselfAlways
	recreates
	clockStands
)

// A world is one run.
type world struct {
	scenario
	rand  *rand.Rand
	input *v1beta1.Input
	flaw  flaw
	// chances has that of each fault. It is nil once the faults have stopped.
	chances map[event]float64

	now        time.Time
	api        *apiServer
	caches     [kinds]*cache
	composites []*composite
	late       []*reconcile

	transitions, rounds int
	counts              map[event]int
	// story is kept only if it isn't nil.
	story []string
	// err is the first violation.
	err error
}

// newWorld has no composites and no faults yet.
func newWorld(s scenario, r *rand.Rand, f flaw, tell bool) *world {
	w := &world{scenario: s, rand: r, flaw: f, now: epoch, api: newAPIServer(), counts: map[event]int{}}
	w.input, w.err = s.input()
	for k := range w.caches {
		w.caches[k] = &cache{api: w.api, kind: kind(k)}
	}
	if tell {
		w.story = []string{fmt.Sprintf("pools %v, reserved %v, lock-step: %t", w.pools, w.reserved, w.lockStep)}
	}
	return w
}

// simulate runs one seed. The world that it returns has the first violation.
func simulate(seed uint64, f flaw, tell bool) *world {
	r := rand.New(rand.NewPCG(seed, 0))
	w := newWorld(newScenario(r), r, f, tell)
	if w.err != nil {
		return w
	}
	w.chances = drawChances(r)
	for range 2 + r.IntN(3) {
		w.addAnyComposite()
	}
	w.countScenario()

	for range 2 + r.IntN(5) {
		w.round()
	}
	w.conclude()
	return w
}

func (w *world) conclude() {
	w.stopFaults()
	w.settle()
	w.checkAllThatFitAreBound()
}

func (w *world) addAnyComposite() {
	wishes := []wish{w.newWish(w.rand)}
	if w.rand.Float64() < w.pairs {
		wishes = append(wishes, w.newWish(w.rand))
	}
	w.addComposite(wishes...)
}

func (w *world) addComposite(wishes ...wish) *composite {
	// A random start keeps the order of names apart from that of arrival.
	name := fmt.Sprintf("%c%d", 'p'+w.rand.IntN(8), len(w.composites))
	c := &composite{name: name, uid: "uid-" + name, wishes: wishes}
	if w.namespaced {
		c.namespace = pick(w.rand, []string{"east", "west"})
	}
	w.composites = append(w.composites, c)
	w.logf("%s/%s arrives, with %v", c.namespace, name, wishes)
	return c
}

// round gives each composite that is due about one reconcile.
func (w *world) round() {
	if w.lockStep {
		w.roundInLockStep()
	} else {
		w.roundAtRandom()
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
		w.observe(c)
		return true
	case r.hasWrites() && w.suffers(crash):
		w.logf("%s crashes", c.name)
	case r.hasWrites() && w.suffers(delayedWrite):
		r.late, w.late = true, append(w.late, r)
	case w.step(r):
		return true
	}
	c.running = nil
	return false
}

func (r *reconcile) hasWrites() bool { return len(r.writes) > 0 && !r.result.Fatal }

// meanwhile is all that happens between two steps.
func (w *world) meanwhile() {
	if w.chances != nil {
		w.disturb()
	}
	if w.rand.IntN(4) == 0 {
		if all := w.api.all(); len(all) > 0 {
			w.provide(pick(w.rand, all))
		}
	}
	for _, c := range w.caches {
		if c.lag() > 0 && !w.suffers(cacheLag) {
			c.applied += 1 + w.rand.IntN(c.lag())
		}
	}
}

// provide plays the provider and the garbage collector for one object.
func (w *world) provide(o *object) {
	switch {
	case o.isDeleting():
		w.api.remove(o)
		w.logf("%s is gone", o.name)
	case o.owner.deleted:
		w.delete(o)
	case !o.paused && o.live == nil:
		created := *o
		created.live = o
		w.logf("the provider creates %s", w.api.put(created))
	}
}

// delete leaves an object for later if it has a finalizer: the provider's, or
// that of a deletion in the foreground.
func (w *world) delete(o *object) {
	if o.live == nil && w.rand.IntN(3) > 0 {
		w.api.remove(o)
		w.logf("%s is deleted and gone", o.name)
		return
	}
	deleting := *o
	deleting.deleted = w.now
	w.logf("deleted: %s", w.api.put(deleting))
}

func (w *world) stopFaults() {
	w.chances = nil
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
		for _, o := range w.api.all() {
			w.provide(o)
		}
		w.catchUp()
		w.round()

		isStill := w.api.version+w.transitions == before
		if isStill && waited {
			return
		}
		if waited = isStill; waited {
			w.pass(patience + time.Second)
		}
	}
}

func (w *world) catchUp() {
	for _, c := range w.caches {
		c.applied += c.lag()
	}
}

func (w *world) pass(d time.Duration) {
	if w.flaw != clockStands {
		w.now = w.now.Add(d)
	}
}

func (w *world) logf(format string, args ...any) {
	if w.story != nil && w.err == nil {
		w.story = append(w.story, fmt.Sprintf("%6.1fs ", w.now.Sub(epoch).Seconds())+fmt.Sprintf(format, args...))
	}
}
