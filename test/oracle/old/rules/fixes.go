package rules

import (
	"strings"

	"function-gke/test/oracle/old/gke"
)

// drop takes fields out of the spec, and says so. One that the author has put in the live
// spec keeps its live value instead.
func (e *exam) drop(why string, fields ...gke.Field) string {
	var dropped, kept []string
	for _, field := range fields {
		switch path := paths(e.Desired, field); {
		case !e.isLive(field) || e.Live.IsLateInitialized(field):
			dropped = append(dropped, path)
			e.Desired.DropFromSpec(field)
		case !e.Desired.SameValue(e.Live, field):
			kept = append(kept, path)
			e.keepLive(field)
		}
	}
	var changes []string
	if len(dropped) > 0 {
		changes = append(changes, "dropped "+strings.Join(dropped, ", "))
	}
	if len(kept) > 0 {
		changes = append(changes, "kept the live value of "+strings.Join(kept, ", "))
	}
	if len(changes) == 0 {
		return ""
	}
	return strings.Join(changes, " and ") + ", as " + why
}

// keepAdded repeats a field that a fix once added, whatever the input says now, as Crossplane
// would remove it. At the first status GCP's value wins; a block is then the planner's to take out.
func (e *exam) keepAdded(field gke.Field) {
	isCount := e.Desired.Kind.Fields[field].Type == gke.Number
	if e.Live == nil || !e.Live.WasChosen(e.Live.Kind.PathOf(field)) || e.Desired.SpecHas(field) && (!isCount || e.Desired.SpecNumber(field) != 0) {
		return
	}
	e.Desired.DropFromSpec(field) // The author's 0 would replace the count that it was created with.
	if e.FollowsStatus && e.Live.Kind.Declares(gke.AtProvider, field) && e.Live.Kind.Fields[field].Type != gke.Block {
		e.Desired.RepeatStatus(e.Live, field)
		return
	}
	for _, section := range gke.SpecSections {
		e.Desired.Repeat(e.Live, section, field)
	}
}
