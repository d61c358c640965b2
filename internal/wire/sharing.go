package wire

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"function-gke/internal/fleet"
)

const (
	// patience is how long a call waits for a read.
	patience = 30 * time.Second
	// gathering is the pause after a shared read, in which the next one's waiters gather.
	gathering = time.Second

	// The bounds of the wait for a read that was asked for, and its length before any was timed.
	shortestTimeout = 500 * time.Millisecond
	firstTimeout    = 5 * time.Second
	longestTimeout  = 20 * time.Second
	// reconcileTimeout is Crossplane's. No read comes later than that.
	reconcileTimeout = 2 * time.Minute
)

// An Outcome is how a wait for a read ended.
type Outcome string

// The outcomes.
const (
	// Turn asks Crossplane, for itself and for all who wait.
	Turn     Outcome = "turn"
	Shared   Outcome = "shared"
	Held     Outcome = "held"
	Canceled Outcome = "canceled"
)

// Outcomes lists them all.
var Outcomes = []Outcome{Turn, Shared, Held, Canceled}

// Sharing has one composite at a time read the fleet, and answers the others from its read.
//
// Crossplane copies the whole fleet for each composite that asks for it, and reconciles
// up to 100 at once. Holding back their responses keeps those copies from being made.
type Sharing struct {
	stopping <-chan struct{}
	waited   func(Outcome, time.Duration)

	mu sync.Mutex
	// turns counts those given so far. A read begins after its turn is given.
	turns int
	// asked has the turns whose reads are yet to come. current is the one that the waiters wait for.
	asked   map[composite]*turn
	current *turn
	waiters []*waiter
	// timeout follows how long reads take. With several replicas a read often goes to
	// another one, and a timeout that suits a large fleet would stall a small one.
	timeout time.Duration
	// isPausing is set between the reads of a burst, and picks for as long as that lasts.
	isPausing bool
	picks     *Picks
}

type turn struct {
	number int
	since  time.Time
}

// A waiter is a call that lacks some of the fleet.
type waiter struct {
	caller composite
	lacks  []fleet.Query
	// mayBind says that only a read that begins after it came will do. cameAfter is the last turn before that.
	mayBind   bool
	cameAfter int
	granted   chan grant
}

// A grant is the number of a turn, or another's read.
type grant struct {
	turn int
	read *read
}

// NewSharing ends every wait once stopping is closed, and tells waited of each.
func NewSharing(stopping <-chan struct{}, waited func(Outcome, time.Duration)) *Sharing {
	return &Sharing{stopping: stopping, waited: waited, asked: map[composite]*turn{}, timeout: firstTimeout}
}

// await returns the zero grant if the wait was in vain.
func (s *Sharing) await(ctx context.Context, w *waiter) (got grant) {
	start, limit := time.Now(), patience
	if deadline, ok := ctx.Deadline(); ok {
		// The deadline is the whole reconcile's, so leave time for the read.
		limit = min(limit, time.Until(deadline)/2)
	}
	w.granted = make(chan grant, 1)
	s.mu.Lock()
	if ctx.Err() == nil {
		w.cameAfter, s.waiters = s.turns, append(s.waiters, w)
		s.giveTurn()
	}
	s.mu.Unlock()

	select {
	case got = <-w.granted:
	case <-time.After(limit):
	case <-s.stopping:
	case <-ctx.Done():
	}
	got, outcome := s.leave(w, got, ctx.Err() != nil)
	s.waited(outcome, time.Since(start))
	return got
}

// leave takes a waiter out of the queue, with any grant that came at the last moment.
func (s *Sharing) leave(w *waiter, got grant, isCanceled bool) (grant, Outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiters = slices.DeleteFunc(s.waiters, func(other *waiter) bool { return other == w })
	if len(w.granted) > 0 {
		got = <-w.granted
	}
	switch {
	case isCanceled:
		if got.turn != 0 {
			s.end(s.asked[w.caller])
		}
		return grant{}, Canceled
	case got.read != nil:
		return got, Shared
	case got.turn != 0:
		return got, Turn
	}
	return got, Held
}

// giveTurn lets the first waiter ask, if no read is awaited. The caller holds mu.
func (s *Sharing) giveTurn() {
	if s.current != nil || s.isPausing {
		return
	}
	if len(s.waiters) == 0 {
		s.picks = nil // Calls that come one after another never affect each other.
		return
	}
	maps.DeleteFunc(s.asked, func(_ composite, t *turn) bool { return time.Since(t.since) > reconcileTimeout })
	s.turns++
	first, this := s.waiters[0], &turn{number: s.turns, since: time.Now()}
	s.waiters, s.asked[first.caller], s.current = s.waiters[1:], this, this
	first.granted <- grant{turn: this.number}

	time.AfterFunc(s.timeout, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.current == this {
			// The read may only be slow, so allow the next one more.
			s.timeout = min(s.timeout*3/2, longestTimeout)
			s.end(this)
		}
	})
}

// end stops waiting for a turn's read. The caller holds mu.
func (s *Sharing) end(t *turn) {
	if s.current == t {
		s.current = nil
		s.giveTurn()
	}
}

// called takes each call, with the turn that its step was given, if any. A composite is
// reconciled by one worker at a time, so any call shows that its earlier read is over.
func (s *Sharing) called(caller composite, number int, brought *read) {
	s.mu.Lock()
	defer s.mu.Unlock()
	asked := s.asked[caller]
	if delete(s.asked, caller); asked == nil {
		return
	}
	if asked.number != number {
		s.end(asked)
		return
	}

	s.picks = cmp.Or(s.picks, brought.picks)
	brought.picks = s.picks
	took, isBurst := time.Since(asked.since), len(s.waiters) > 0
	// The call goes on using its copy of the fleet for about as long as that took to come.
	pause := took
	s.waiters = slices.DeleteFunc(s.waiters, func(w *waiter) bool {
		suits := (!w.mayBind || w.cameAfter < number) && brought.hasAll(w.lacks)
		if suits {
			w.granted <- grant{read: brought}
			pause = max(took, gathering)
		}
		return suits
	})
	s.timeout = min(max(3*took, shortestTimeout), longestTimeout)
	if isBurst && s.current == asked {
		s.pause(pause)
	}
	s.end(asked)
}

// pause gives no turn for a while. The caller holds mu.
func (s *Sharing) pause(length time.Duration) {
	s.isPausing = true
	time.AfterFunc(length, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.isPausing = false
		s.giveTurn()
	})
}
