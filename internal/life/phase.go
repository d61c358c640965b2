// Package life says where a resource stands in its life. Classify finds what exists of each
// of a composite's resources, and puts it in a phase. Table says what may happen in that phase.
package life

import "function-gke/internal/gke"

// A Phase is one step of a resource's life. Table describes each.
type Phase int

// The phases. The first five are those of a resource that is yet to be bound.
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
	Settling
	Running
)

// A Row is what holds for every resource in a phase.
type Row struct {
	Name, Meaning string
	// MayPause says that no provider can have started on it, so that a pause keeps it out of GCP.
	MayPause bool
	// RangesMove says that its ranges and zones are still the function's to choose.
	RangesMove bool
	// NeedsVersion says that every write carries the observed version. Without that, a stale reconcile
	// could renumber a resource that is bound by now. In other phases only a write with something at stake does.
	NeedsVersion bool
	// MayExist says that no status tells yet whether GCP has it, so that it may turn out to be an import.
	MayExist bool
	// Next lists the phases that usually follow.
	Next []Phase
}

// Table has a row for each phase. CONTRIBUTING.md draws it.
var Table = [...]Row{
	New: {
		Name: "New", Meaning: "It has no object yet",
		MayPause: true, RangesMove: true, MayExist: true, Next: []Phase{Proposed, Blocked, TakenOver, Released},
	},
	Blocked: {
		Name: "Blocked", Meaning: "It is paused and holds nothing, as it was refused or must wait",
		MayPause: true, RangesMove: true, NeedsVersion: true, MayExist: true, Next: []Phase{Proposed, TakenOver, Abandoned},
	},
	Proposed: {
		Name: "Proposed", Meaning: "It is paused, and shows its ranges to rivals",
		MayPause: true, RangesMove: true, NeedsVersion: true, MayExist: true, Next: []Phase{Released, Blocked, Yielding, TakenOver, Abandoned},
	},
	Yielding: {
		Name: "Yielding", Meaning: "It is a restored proposal that turns out to be in GCP, and must first own its choices to be rid of them",
		MayPause: true, RangesMove: true, NeedsVersion: true, MayExist: true, Next: []Phase{TakenOver},
	},
	Reopened: {
		Name: "Reopened", Meaning: "It was released, and its network has changed before any provider touched it",
		MayPause: true, RangesMove: true, NeedsVersion: true, MayExist: true, Next: []Phase{Proposed, Blocked},
	},
	Abandoned: {
		Name: "Abandoned", Meaning: "It is being deleted before it was bound, and stays paused",
		NeedsVersion: true, MayExist: true,
	},
	TakenOver: {
		Name: "TakenOver", Meaning: "Another record shows that GCP has it, so it takes that one's ranges and zones",
		NeedsVersion: true, Next: []Phase{Released},
	},
	Released: {
		Name: "Released", Meaning: "It is bound, and no provider has touched it",
		MayPause: true, MayExist: true, Next: []Phase{Creating, Reopened},
	},
	Creating: {
		Name: "Creating", Meaning: "Its provider has started on it, and there is no status yet",
		MayExist: true, Next: []Phase{Settling, Running},
	},
	Settling: {
		Name: "Settling", Meaning: "Its first status has come, and GCP's values replace what the function chose",
		Next: []Phase{Running},
	},
	Running: {
		Name: "Running", Meaning: "It has a status, and keeps what it has",
	},
}

// Row returns the phase's row of the table.
func (p Phase) Row() Row { return Table[p] }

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
