package wire

import (
	"cmp"
	"context"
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
	// given counts the turns so far. A read begins after its turn is given.
	given int
	asked turns
	// current is the turn that the waiters wait for.
	current *turn
	waiters []*waiter
	// timeout follows how long the reads take that do come. One that suits a large fleet would stall a small one.
	timeout time.Duration
	// isPausing is set between the reads of a burst, and picks for as long as that lasts.
	isPausing bool
	picks     *Picks
}

// A waiter is a call that lacks some of the fleet.
type waiter struct {
	caller composite
	// lists has the keys of the lists among lacks.
	lacks []fleet.Query
	lists []string
	// mayBind says that only a read that begins after it came will do. cameAfter is the last turn before that.
	mayBind   bool
	cameAfter int
	granted   chan grant
}

// A grant is the number of a turn, or another's read. After a wait in vain it has neither, but may have Crossplane's error for the same lists.
type grant struct {
	turn    int
	read    *read
	failure string
}

// NewSharing ends every wait once stopping is closed, and tells waited of each.
func NewSharing(stopping <-chan struct{}, waited func(Outcome, time.Duration)) *Sharing {
	return &Sharing{stopping: stopping, waited: waited, asked: turns{}, timeout: firstTimeout}
}

// await blocks until the waiter has a turn or a read, or has waited long enough.
func (s *Sharing) await(ctx context.Context, w *waiter) (got grant) {
	start, limit := time.Now(), patience
	if deadline, ok := ctx.Deadline(); ok {
		// The deadline is the whole reconcile's, so leave time for the read.
		limit = min(limit, time.Until(deadline)/2)
	}
	w.granted = make(chan grant, 1)
	s.mu.Lock()
	if ctx.Err() == nil {
		w.cameAfter, s.waiters = s.given, append(s.waiters, w)
		s.giveTurn()
		isTaken := s.asked.historyOf(w.lists).takesWaiter(len(s.waiters) - 1)
		s.turnAway(func(other *waiter) bool { return other == w && !isTaken })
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
		asked := s.asked[w.caller]
		if asked != nil && asked.number == got.turn {
			delete(s.asked, w.caller) // It will never ask, so it is to blame for nothing.
			s.end(asked)
		}
		return grant{}, Canceled
	case got.read != nil:
		return got, Shared
	case got.turn != 0:
		return got, Turn
	}
	return grant{failure: s.asked.historyOf(w.lists).failure}, Held
}

// giveTurn lets the waiter of the lowest rank ask. The caller holds mu.
func (s *Sharing) giveTurn() {
	if len(s.waiters) == 0 && s.current == nil && !s.isPausing {
		s.picks = nil // Calls that come one after another never affect each other.
	}
	var next *waiter
	best := blamed + 1
	if s.current != nil {
		best = s.current.rank
	}
	for _, w := range s.waiters {
		lists := s.asked.historyOf(w.lists)
		rank := s.asked.rankOf(w.caller, lists)
		if rank < best && lists.allowsTurn() && !s.isPausing {
			next, best = w, rank
		}
	}
	if next != nil {
		s.waiters = slices.DeleteFunc(s.waiters, func(w *waiter) bool { return w == next })
		next.granted <- grant{turn: s.begin(next, best)}
	}
}

// turnAway ends some waits in vain. The caller holds mu.
func (s *Sharing) turnAway(isMeant func(*waiter) bool) {
	s.waiters = slices.DeleteFunc(s.waiters, func(w *waiter) bool {
		if !isMeant(w) {
			return false
		}
		w.granted <- grant{}
		return true
	})
}

// after runs a function later, with mu held.
func (s *Sharing) after(delay time.Duration, run func()) {
	time.AfterFunc(delay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		run()
	})
}

// begin returns the number of a new turn. The caller holds mu.
func (s *Sharing) begin(w *waiter, rank rank) int {
	s.given++
	this := &turn{number: s.given, since: time.Now(), lists: w.lists, rank: rank, isOpen: true}
	s.asked.add(w.caller, this)
	s.current = this
	s.after(s.timeout, func() {
		if this.isOpen {
			this.hasFailed = true
			s.end(this)
		}
	})
	s.after(retryAfter, s.giveTurn)
	return this.number
}

// end stops waiting for a turn's read. The caller holds mu.
func (s *Sharing) end(t *turn) {
	if s.current == t {
		s.current = nil
	}
	s.giveTurn()
}

// A sign is what one call tells of its composite's last turn, which any replica may have given.
type sign struct {
	// turn and brought are set if the call brings the read of a turn.
	turn    int
	brought *read
	// isDecided says that the step has come to its last call, and so that any read of its own has come.
	isDecided bool
	// failure is the error in which Crossplane's last reconcile of the composite ended, if any.
	failure string
}

// called takes each call. A composite is reconciled by one worker at a time, so any call shows that its earlier read is over.
func (s *Sharing) called(caller composite, told sign) {
	s.mu.Lock()
	defer s.mu.Unlock()
	asked := s.asked[caller]
	isOpen, hasCome := asked != nil && asked.isOpen, told.brought != nil || told.isDecided
	if !isOpen && told.brought == nil {
		return
	}
	isOwn := isOpen && asked.number == told.turn
	if isOpen && hasCome {
		// Any other call may come long after the read did, so it can only shorten the time-out.
		longest := s.timeout
		if isOwn {
			longest = longestTimeout
		}
		s.timeout = min(max(3*time.Since(asked.since), shortestTimeout), longest)
	}
	if told.brought != nil {
		delete(s.asked, caller)
		s.share(told, asked, isOwn)
	}
	switch {
	case !isOpen:
	case hasCome, told.failure == "":
		// Its read has come, if only to another replica.
		delete(s.asked, caller)
		lists := asked.lists
		s.asked.acquit(func(other []string) bool { return slices.Equal(other, lists) })
	default:
		asked.hasFailed, asked.failure = true, told.failure
		s.turnAway(func(w *waiter) bool { return !s.asked.historyOf(w.lists).keepsWaiters() })
	}
	if isOpen {
		asked.isOpen = false
	}
	s.end(asked)
}

// share gives a read to the waiters that it suits. Of another replica's turn it is unknown when it began, so that suits only those who can't bind. The caller holds mu.
func (s *Sharing) share(told sign, asked *turn, isOwn bool) {
	brought := told.brought
	s.asked.acquit(brought.hasKeys)
	s.picks = cmp.Or(s.picks, brought.picks)
	brought.picks = s.picks
	waiting := len(s.waiters)
	s.waiters = slices.DeleteFunc(s.waiters, func(w *waiter) bool {
		suits := (!w.mayBind || isOwn && w.cameAfter < asked.number) && brought.hasAll(w.lacks)
		if suits {
			w.granted <- grant{read: brought}
		}
		return suits
	})
	if !isOwn || waiting == 0 || s.current != asked {
		return
	}
	// The call goes on using its copy of the fleet for about as long as that took to come.
	pause := time.Since(asked.since)
	if len(s.waiters) < waiting {
		pause = max(pause, gathering)
	}
	s.pause(pause)
}

// pause gives no turn for a while. The caller holds mu.
func (s *Sharing) pause(length time.Duration) {
	s.isPausing = true
	s.after(length, func() {
		s.isPausing = false
		s.giveTurn()
	})
}
