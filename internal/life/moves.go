package life

import (
	"cmp"
	"maps"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// MayMove reports whether an edit could carry its bound ranges into another network.
// Once there is a status, the provider refuses that itself.
func (s *Subject) MayMove() bool {
	existing := s.Existing
	switch {
	case existing == nil, !s.HasRanges, !existing.MayCreate(), existing.HasStatus():
		return false
	case s.Phase == Failed && s.CanGuard(), existing.HasFormer():
		return true // It may be about to get a range, or still hold one.
	case len(existing.Ranges()) == 0:
		return false
	}
	// A file for render may leave the network out, which must not pass for the default one.
	return existing.IsApplied() || existing.HasChosen() || existing.LinkTo(gke.Network).IsSet()
}

// CanReserveAgain reports whether its bound ranges can be checked in a new network.
func (s *Subject) CanReserveAgain() bool {
	switch {
	case !s.MayMove(), !s.CanWait(), s.IsAnonymous(), s.Custody == Foreign, s.Phase == TakenOver:
		return false
	}
	return !s.Existing.Deleting
}

// MayReopen reports whether it can be paused again, and proposed in a new network.
func (s *Subject) MayReopen() bool { return s.CanReserveAgain() && s.Phase.Has(MayPause) }

// place returns the resource's record in the network that it is about to be in.
func (c classifier) place(d *Draft) *fleet.Record {
	current := d.Current()
	if current == nil {
		return c.recordOf(d, d.Spec.Copy())
	}
	applied := d.Spec.AsApplied(current)
	switch {
	case !d.IsFinal(), d.MayReopen():
		return c.recordOf(d, applied)
	case d.Role() == gke.Network && !current.HasStatus():
		applied.RepeatExternalName(current) // The resources that refer to it follow an edit of its name.
		return c.recordOf(d, applied)
	case applied.SpellsSameNetwork(current):
		return c.recordOf(d, current)
	}
	return c.oldPlace(d) // It stays there until the move is reserved.
}

// oldPlace assumes no project, as GCP is read only for where a resource is going.
func (c classifier) oldPlace(d *Draft) *fleet.Record {
	c.assumed = nil
	return c.recordOf(d, d.Current())
}

// recordOf gives a spec the owner, namespace, name and labels that the write will end up with, as others' references go by those.
func (c classifier) recordOf(d *Draft, spec *gke.Resource) *fleet.Record {
	placed := *spec
	placed.Controller = gke.Controller{UID: c.Composite.UID, Name: cmp.Or(c.Composite.Name, "this composite")}
	placed.Namespace = cmp.Or(c.Composite.Namespace, d.Spec.Namespace)
	placed.Labels = map[string]string{}
	if current := d.Current(); current != nil {
		placed.Namespace, placed.Name = cmp.Or(current.Namespace, placed.Namespace), cmp.Or(current.Name, placed.Name)
		maps.Copy(placed.Labels, current.Labels)
	}
	maps.Copy(placed.Labels, d.Spec.Labels)
	return fleet.NewDesired(&placed, d.Live, c.assumed[d.Name])
}

// findMoves finds the bound resources whose network changes, and returns the ledger with every draft's records.
func (c classifier) findMoves(drafts []*Draft) *fleet.Ledger {
	var newPlaces []*fleet.Record
	for _, d := range drafts {
		newPlaces = append(newPlaces, d.Record)
	}
	after := c.ledger.With(newPlaces...)
	if !slices.ContainsFunc(drafts, (*Draft).MayMove) {
		return after
	}
	oldPlaces := slices.Clone(newPlaces)
	for i, d := range drafts {
		if d.Phase != New {
			oldPlaces[i] = c.oldPlace(d)
		}
	}
	before, withMoves := c.ledger.With(oldPlaces...), after
	for i, d := range drafts {
		if !d.MayMove() {
			continue
		}
		old, edited := oldPlaces[i], c.recordOf(d, d.Spec.AsApplied(d.Existing))
		was, is := before.NetworkOf(old), after.NetworkOf(edited)
		relation := after.Settings().Spaces.Relate(was, is)
		isEdited := !edited.SpellsSameNetwork(old.Resource) && relation != fleet.Same && !c.onlyGainsProject(old, edited)
		// Its own spec may be the same, and the composite's Network be what has changed.
		isLedAway := was.InGCP().Name != "" && relation == fleet.Different || after.HasLeft(d.Existing, is)
		switch {
		case d.MayReopen() && (isEdited || isLedAway):
			d.Phase, d.Existing = Reopened, nil
			d.forgetProvider()
		case isEdited:
			d.MovesTo, withMoves = edited, withMoves.With(edited)
		}
	}
	return withMoves
}

// onlyGainsProject reports whether an edit can't make an overlap, as ranges that
// were drawn without a project avoided that network's name in every project.
func (c classifier) onlyGainsProject(old, edited *fleet.Record) bool {
	if c.Input.GCP.Read {
		return false // GCP was read in one project only.
	}
	if !old.LinkTo(gke.Network).IsSet() && old.LinkTo(gke.Subnetwork).Value != "" {
		return false // That name may be another subnetwork's there, in another network.
	}
	without := edited.Copy()
	without.DropFromSpec(gke.Project)
	isPin := func(r gke.Range) bool { return !old.WasChosen(r.Slot) && !r.IsSharedServices() }
	return without.SpellsSameNetwork(old.Resource) && !slices.ContainsFunc(old.Ranges(), isPin)
}
