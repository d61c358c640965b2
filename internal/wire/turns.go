package wire

import (
	"maps"
	"slices"
	"time"
)

const (
	// mostFailures is how many composites' turns for the same lists may bring nothing, before turns for them become rare.
	mostFailures = 3
	// fewWaiters are a small part of Crossplane's 100 workers.
	fewWaiters = 8
	// retryAfter is the time between two turns from then on. Each may hold one of Crossplane's workers for two minutes.
	retryAfter = 10 * time.Second
	// turnKeptFor outlasts such a reconcile, and Crossplane's longest wait before the next.
	turnKeptFor = 5 * time.Minute
)

// A turn is one composite's request for the fleet.
type turn struct {
	number int
	since  time.Time
	// lists has the keys of those that it asked for. It is nil once another has read them, as they aren't to blame then.
	lists []string
	rank  rank
	// isOpen says that its composite hasn't called since, and hasFailed that its read is overdue or will never come.
	isOpen, hasFailed bool
	// failure is Crossplane's error, if its composite has shown one.
	failure string
}

// A rank is a waiter's place in the queue. The lowest goes first, and never waits for the turn of a higher one.
type rank int

const (
	trusted rank = iota
	// doubted is for a composite that asks for the lists of a turn that has brought nothing.
	doubted
	// blamed is for one whose own last turn has brought nothing.
	blamed
)

// turns has each composite's last turn, until its read is known to have come.
type turns map[composite]*turn

// A history is how the turns for some lists have gone since those were last read.
type history struct {
	// failures counts composites, so that no single one can speak for all. errors counts those of them whose reads aren't just slow.
	failures, errors int
	lastTurn         time.Time
	// failure is the newest of Crossplane's errors.
	failure string
}

func (ts turns) historyOf(lists []string) (h history) {
	var failedAt time.Time
	for _, t := range ts {
		if !slices.Equal(t.lists, lists) {
			continue
		}
		if t.since.After(h.lastTurn) {
			h.lastTurn = t.since
		}
		if t.hasFailed {
			h.failures++
		}
		if t.failure == "" {
			continue
		}
		h.errors++
		if t.since.After(failedAt) {
			h.failure, failedAt = t.failure, t.since
		}
	}
	return h
}

func (h history) allowsTurn() bool {
	return h.failures < mostFailures || time.Since(h.lastTurn) >= retryAfter
}

// takesWaiter reports whether one more call may hold a worker of Crossplane's until these lists come, beside some others. Crossplane needs
// a free worker to show an error, so a queue stops growing while a turn is still to be given, whose worker comes free if it fails.
func (h history) takesWaiter(others int) bool {
	return h.keepsWaiters() && (h.failures < mostFailures-1 || others < fewWaiters)
}

// keepsWaiters reports whether those who wait already should go on, as the overdue reads may only be slow.
func (h history) keepsWaiters() bool { return h.errors < mostFailures }

func (ts turns) rankOf(caller composite, lists history) rank {
	switch {
	case ts[caller] != nil:
		return blamed
	case lists.failures > 0:
		return doubted
	}
	return trusted
}

// add goes on counting the composite's turn before as a failure, until this one has brought its read.
func (ts turns) add(caller composite, t *turn) {
	maps.DeleteFunc(ts, func(_ composite, old *turn) bool { return time.Since(old.since) > turnKeptFor })
	before := ts[caller]
	if before != nil && slices.Equal(before.lists, t.lists) {
		t.hasFailed, t.failure = before.hasFailed, before.failure
	}
	ts[caller] = t
}

// acquit clears the lists that have been read. The composites whose turns for them failed stay behind the others.
func (ts turns) acquit(isRead func(lists []string) bool) {
	for _, t := range ts {
		if t.hasFailed && isRead(t.lists) {
			t.lists = nil
		}
	}
}
