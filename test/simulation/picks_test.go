package simulation

import (
	"time"

	"function-gke/internal/plan"
)

// pickedFor is how long the function remembers a pick, whether or not it is written.
const pickedFor = 10 * time.Second

type picked struct {
	picks []plan.Pick
	at    time.Time
}

// rivals are all other composites, as one sees them.
type rivals struct {
	w  *world
	of *composite
}

func (r rivals) Picks() (others []plan.Pick) {
	for _, c := range r.w.composites {
		if p := r.w.picks[c]; c != r.of && r.w.now.Sub(p.at) < pickedFor {
			others = append(others, p.picks...)
		}
	}
	return others
}

// Keep never fails, as one call runs at a time.
func (r rivals) Keep(own, seen []plan.Pick) bool {
	r.w.countIf(len(own) > 0 && len(seen) > 0, drawsBesidePicks)
	r.w.picks[r.of] = picked{own, r.w.now}
	return true
}
