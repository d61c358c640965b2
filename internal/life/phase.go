// Package life says where a resource stands in its life. Classify finds what exists of each
// of a composite's resources, and puts it in a phase. Table says what holds in that phase.
package life

import "function-gke/internal/gke"

// A Phase is one step of a resource's life.
type Phase int

// The phases, which Table describes.
const (
	New Phase = iota
	Blocked
	Proposed
	Yielding
	Reopened
	Abandoned
	TakenOver
	Released
	Creating
	Failed
	Settling
	Running
)

// A Trait is something that holds for every resource in a phase. Traits combine as a set.
type Trait int

// The traits.
const (
	// MayPause says that no provider can have started on it, so that a pause keeps it out of GCP.
	MayPause Trait = 1 << iota
	// RangesMove says that its ranges and zones are still the function's to choose.
	RangesMove
	// NeedsVersion says that every write carries the observed version, or a stale reconcile could
	// renumber a resource that is bound by now. In other phases only a write that could do such harm does.
	NeedsVersion
	// MayExist says that no status tells yet whether GCP has it, so that it may turn out to be an import.
	MayExist
	// FollowsGCP says that GCP's values replace all that the function chose.
	FollowsGCP
)

// Table has each phase's name, its traits, the phases that usually follow, and what it means. CONTRIBUTING.md draws it.
var Table = [...]struct {
	Name    string
	Traits  Trait
	Next    []Phase
	Meaning string
}{
	New:       {"New", MayPause | RangesMove | MayExist, []Phase{Proposed, Blocked, TakenOver, Released}, "It has no object yet"},
	Blocked:   {"Blocked", MayPause | RangesMove | NeedsVersion | MayExist, []Phase{Proposed, Yielding, TakenOver, Abandoned}, "It is paused and holds nothing, as it was refused or must wait"},
	Proposed:  {"Proposed", MayPause | RangesMove | NeedsVersion | MayExist, []Phase{Released, Blocked, Yielding, TakenOver, Abandoned}, "It is paused, and shows its ranges to rivals"},
	Yielding:  {"Yielding", MayPause | RangesMove | NeedsVersion | MayExist, []Phase{TakenOver}, "It is paused, GCP turns out to have it, and Crossplane doesn't own its choices alone, as after a restore"},
	Reopened:  {"Reopened", MayPause | RangesMove | NeedsVersion | MayExist, []Phase{Proposed, Blocked}, "It was released, and its network has changed since"},
	Abandoned: {"Abandoned", NeedsVersion | MayExist, nil, "It is being deleted before it was bound, and stays paused"},
	TakenOver: {"TakenOver", NeedsVersion | FollowsGCP, []Phase{Released}, "Another record shows that GCP has it, so it takes that one's ranges and zones"},
	Released:  {"Released", MayPause | MayExist, []Phase{Creating, Reopened}, "It is bound, and no provider has touched it"},
	Creating:  {"Creating", MayExist, []Phase{Failed, Settling, Running}, "Its provider has started on it, and there is no status yet"},
	Failed:    {"Failed", MayExist, []Phase{Creating, Settling, Running}, "Its last create has failed, so a range may move by a pending edit"},
	Settling:  {"Settling", FollowsGCP, []Phase{Running}, "Its status has come while the guard is on or after a range has moved, or contradicts a choice that can't change"},
	Running:   {"Running", 0, nil, "It has a status, and keeps what it has"},
}

// Has looks a trait up in the table.
func (p Phase) Has(trait Trait) bool { return Table[p].Traits&trait != 0 }

// phaseOf goes by the object alone. Classify tells the other phases from these five.
func phaseOf(live *gke.Resource) Phase {
	switch {
	case live.State() == gke.Blocked:
		return Blocked
	case live.State() == gke.Proposed:
		return Proposed
	case live.HasStatus():
		return Running
	case live.IsTouched():
		return Creating
	}
	return Released
}
