package rules

import (
	"function-gke/internal/capacity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// A Memo has what the rows work out about many resources together. Without it, each of a thousand would go through all the others.
type Memo struct {
	withTrait map[traitKey][]*fleet.Record
	exclusive map[seen[string]][]*fleet.Record
	users     map[rangeKey][]*fleet.Record
	// members has the composite's NodePools by their cluster, and its clusters by their Subnetwork.
	members map[*fleet.Record][]*fleet.Record
	// loads is by cluster, and sums by Subnetwork.
	loads map[seen[*fleet.Record]]ownLoad
	sums  map[*fleet.Record]capacity.Sum
}

type traitKey struct {
	role  gke.Role
	trait string
}

type rangeKey struct {
	subnetwork *fleet.Record
	name       string
}

// seen keeps apart the answers for those who see the fleet and for those who don't.
type seen[K comparable] struct {
	key       K
	seesFleet bool
}

// NewMemo returns one that knows nothing yet.
func NewMemo() *Memo {
	return &Memo{
		withTrait: map[traitKey][]*fleet.Record{}, exclusive: map[seen[string]][]*fleet.Record{}, users: map[rangeKey][]*fleet.Record{},
		loads: map[seen[*fleet.Record]]ownLoad{}, sums: map[*fleet.Record]capacity.Sum{},
	}
}

func remember[K comparable, V any](answers map[K]V, key K, find func() V) V {
	answer, isKnown := answers[key]
	if !isKnown {
		answer = find()
		answers[key] = answer
	}
	return answer
}

// probe returns a checker whose isUnsure tells only of what is read through it.
func (c *checker) probe() *checker { return newChecker(c.Surroundings, c.Candidate) }

// membersOf lists the composite's NodePools that are sure to be in a cluster, or its clusters that are sure to be in a Subnetwork.
func (s Surroundings) membersOf(parent *fleet.Record) []*fleet.Record {
	if s.Memo.members == nil {
		s.Memo.members = map[*fleet.Record][]*fleet.Record{}
		for r := range s.Own {
			in := s.parentOf(r)
			s.Memo.members[in] = append(s.Memo.members[in], r)
		}
	}
	return s.Memo.members[parent]
}

func (s Surroundings) parentOf(r *fleet.Record) *fleet.Record {
	switch r.Kind.Role {
	case gke.NodePool:
		return s.Ledger.ClusterOf(r)
	case gke.Cluster:
		return s.Ledger.Target(r, gke.Subnetwork)
	default:
		return nil
	}
}
