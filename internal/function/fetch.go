package function

import (
	"function-gke/internal/fleet"
	"function-gke/internal/plan"
)

// Sources answer the planner's questions, and may block to do so. GCP is needed only if the request reads it. Rivals may be nil.
type Sources struct {
	Fleet  Fleet
	GCP    GCP
	Rivals Rivals
}

// A Fleet is the way to the control plane's resources. Each method reports false if Crossplane must be asked first.
type Fleet interface {
	Installed() (fleet.Installed, bool)
	Versions([]fleet.Query) (map[string]string, bool)
	// LookUp is for a few objects, and never waits for a turn.
	LookUp([]fleet.Query) (*fleet.Ledger, bool)
	Read([]fleet.Query) (*fleet.Ledger, bool)
}

// A GCP is the way to what GCP lists.
type GCP interface {
	Project() (string, error)
	Read([]plan.Scope) []plan.Listing
}

// Rivals are the composites that draw before they can see each other's writes.
type Rivals interface {
	Picks() []plan.Pick
	// Keep stores the composite's own picks, unless a rival has picked one of those ranges since the others were seen.
	Keep(own, seen []plan.Pick) bool
}

// Plan answers the planner's questions for as long as the sources can.
func Plan(req plan.Request, from Sources) plan.Result {
	p := plan.New(req)
	for q := p.Question(); q.Topic != plan.Nothing; q = p.Question() {
		answer, isFetched := from.answer(q)
		if !isFetched {
			return p.Hold()
		}
		p.Learn(q, answer)
	}
	if from.Rivals == nil || !p.HasFleet() {
		return p.Decide(nil)
	}
	// Each round that fails has let a rival through, so a burst comes to an end.
	for {
		seen := from.Rivals.Picks()
		result := p.Decide(seen)
		if from.Rivals.Keep(result.Picks, seen) {
			return result
		}
	}
}

func (from Sources) answer(q plan.Question) (a plan.Answer, isFetched bool) {
	isFetched = true
	switch q.Topic {
	case plan.Kinds:
		a.Installed, isFetched = from.Fleet.Installed()
	case plan.Objects:
		a.Ledger, isFetched = from.Fleet.LookUp(q.Queries)
	case plan.Versions:
		a.Versions, isFetched = from.Fleet.Versions(q.Queries)
	case plan.Project:
		a.Project, a.Failure = from.GCP.Project()
	case plan.GCP:
		a.Listings = from.GCP.Read(q.Scopes)
	default:
		a.Ledger, isFetched = from.Fleet.Read(q.Queries)
	}
	return a, isFetched
}
