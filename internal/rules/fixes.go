package rules

import (
	"strings"

	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// drop takes fields out of the spec, and says so. One that the author has put in the live spec keeps its live value instead.
func (c *checker) drop(why string, fields ...gke.Field) string {
	var dropped, kept []string
	for _, field := range fields {
		switch path := paths(c.Spec, field); {
		case !c.isAuthorsLive(field):
			dropped = append(dropped, path)
			c.Spec.DropFromSpec(field)
		case !c.Spec.SameValue(c.Existing, field):
			kept = append(kept, path)
			c.keepLive(field)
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
func (c *checker) keepAdded(field gke.Field) {
	isCount := c.Spec.Kind.Fields[field].Type == gke.Number
	if c.Existing == nil || !c.Existing.WasChosen(field.Slot()) || c.Spec.SpecHas(field) && (!isCount || c.Spec.SpecNumber(field) != 0) {
		return
	}
	c.Spec.DropFromSpec(field) // The author's 0 would replace the count that it was created with.
	if c.Phase == life.Settling && c.Existing.Kind.Declares(gke.AtProvider, field) && c.Existing.Kind.Fields[field].Type != gke.Block {
		c.Spec.RepeatStatus(c.Existing, field)
		return
	}
	for _, section := range gke.SpecSections {
		c.Spec.Repeat(c.Existing, section, field)
	}
}

// isLive reports whether the existing spec has the field.
func (c *checker) isLive(field gke.Field) bool { return c.IsFinal() && c.Existing.SpecHas(field) }

// isAuthorsLive leaves out what only a provider has put there. No row removes such a field: to a
// provider that would be a change to a running cluster.
func (c *checker) isAuthorsLive(field gke.Field) bool {
	return c.isLive(field) && !c.Existing.IsLateInitialized(field)
}

// keepLive replaces the author's value of a field with the existing one.
func (c *checker) keepLive(field gke.Field) {
	if !c.Spec.SameValue(c.Existing, field) {
		for _, section := range gke.SpecSections {
			c.Spec.Unset(section, field)
			c.Spec.Repeat(c.Existing, section, field)
		}
	}
}

// paths spells a field once for each section of the spec that has it.
func paths(r *gke.Resource, field gke.Field) string {
	var found []string
	for _, section := range gke.SpecSections {
		if r.Has(section, field) {
			found = append(found, r.FullPath(section, field))
		}
	}
	return strings.Join(found, ", ")
}
