package wire

import (
	"maps"
	"slices"
	"sync"
	"time"

	"function-gke/internal/plan"
)

// pickedFor is ample time for a pick to be written and to show in the fleet.
const pickedFor = 10 * time.Second

// Picks has what composites have just drawn from the same view.
type Picks struct {
	mu sync.Mutex
	of map[composite]picked
}

// NewPicks has none yet.
func NewPicks() *Picks { return &Picks{of: map[composite]picked{}} }

type picked struct {
	picks []plan.Pick
	until time.Time
}

// others lists all picks but the caller's. The caller's stay until Keep replaces them, or a rival could draw them while the caller decides again. The caller holds mu.
func (p *Picks) others(caller composite) (others []plan.Pick) {
	now := time.Now()
	maps.DeleteFunc(p.of, func(_ composite, p picked) bool { return now.After(p.until) })
	for c, rival := range p.of {
		if c != caller {
			others = append(others, rival.picks...)
		}
	}
	return others
}

// Picks lists those of the composites that share the call's view of the fleet.
func (r *Reads) Picks() []plan.Pick {
	r.picks.mu.Lock()
	defer r.picks.mu.Unlock()
	return r.picks.others(r.call.composite())
}

// Keep stores the call's picks, unless one overlaps a rival's that it hasn't seen.
func (r *Reads) Keep(own, seen []plan.Pick) bool {
	r.picks.mu.Lock()
	defer r.picks.mu.Unlock()
	for _, other := range r.picks.others(r.call.composite()) {
		overlaps := slices.ContainsFunc(own, func(pick plan.Pick) bool { return pick.Prefix.Overlaps(other.Prefix) })
		if overlaps && !slices.Contains(seen, other) {
			return false
		}
	}
	r.picks.of[r.call.composite()] = picked{own, time.Now().Add(pickedFor)}
	return true
}
