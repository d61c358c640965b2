package life

import (
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// findInGCP looks for another record with the resource's name in GCP. If GCP has that one,
// a provider will import it, so any range that was drawn for a new resource would be wrong.
func (c classifier) findInGCP(d *Draft) {
	if d.InGCP == nil && !d.IsFinal() && d.HasRanges {
		asked := c.place(d)
		d.InGCP, _ = c.ledger.FindInGCP(asked)
		if d.InGCP != nil && c.passesOver(d, asked) {
			d.InGCP = nil
		}
		if d.InGCP == nil && d.CanWait() {
			d.waitForFirst(c.ledger.SameNamed(asked))
		}
	}
	other := d.InGCP
	switch {
	case other == nil:
	case !d.CanWait():
		d.takeOver()
	case other.Deleting && !other.OutlivesObject():
		// Its ranges may be free, and then another's, by the time that this one is created.
		d.Wait(ForSameName, "%s has the same name in GCP, and is being deleted; waiting until it is gone", other)
		d.InGCP = nil
	case slices.Contains([]Phase{Proposed, Blocked}, d.Phase) && len(d.Leftovers()) > 0:
		d.Phase = Yielding
		var paths []string
		for _, field := range d.Leftovers() {
			paths = append(paths, d.Live.FullPath(gke.ForProvider, field))
		}
		d.Wait(ForOwnership, "%s has the same name in GCP; waiting to give up what was chosen for a new resource", other)
		d.Warn("it stays paused until no other field manager owns %s. If this warning lasts, remove each such field by hand from %s", strings.Join(paths, " or "), d.Live)
	default:
		d.takeOver()
	}
}

// passesOver reports whether a resource gets ranges like a new one, though GKE lists a cluster of its name. That one may be another
// project's, or be gone by the time that a provider looks, and a takeover would then have this one created with no ranges.
// The guard is safe either way, so a listed cluster is taken over only where there is none, and nothing is in doubt.
func (c classifier) passesOver(d *Draft, asked *fleet.Record) bool {
	switch listed := d.InGCP; {
	case listed.Source != fleet.GCP || listed.Kind.Role != gke.Cluster:
		return false
	case listed.Deleting:
		return !d.CanWait()
	}
	isGuess := asked.InGCP.Project == "" && c.ledger.ConfigProject(asked.ProviderConfig()) == ""
	return d.CanGuard() || isGuess || len(c.ledger.SameNamed(asked)) > 0
}

func (d *Draft) takeOver() {
	d.Phase, d.Existing = TakenOver, d.Authored.Importing(d.InGCP.Resource)
	if d.InGCP.Source != fleet.GCP {
		d.Warn("it has the same name in GCP as %s, which belongs to %s, and so takes its ranges and zones. Make sure that only one of the two may change or delete it", d.InGCP, d.InGCP.Owner)
	}
}

// waitForFirst lets one of two objects create the resource that both name. The other takes it over once there is a status.
func (d *Draft) waitForFirst(others []*fleet.Record) {
	for _, other := range others {
		switch {
		case !other.MayCreate():
		case other.State() == gke.Bound, d.Live == nil, fleet.CompareAge(other, d.Live) < 0:
			d.Wait(ForSameName, "%s, which belongs to %s, has the same name in GCP; waiting until that has a status, or is gone", other, other.Owner)
			return
		}
	}
}

// Leftovers lists the choices of a paused resource that would outlast its takeover, and then reach GCP.
func (s *Subject) Leftovers() []gke.Field {
	imported := s.Authored.Importing(s.InGCP.Resource)
	return slices.DeleteFunc(s.Live.ChosenFields(), func(field gke.Field) bool {
		return !s.Live.FieldLingers(gke.ForProvider, field) || s.isHarmlessIn(imported, field)
	})
}

// isHarmlessIn reports whether a takeover overwrites a field of the live object, or finds GCP's value in it.
func (s *Subject) isHarmlessIn(imported *gke.Resource, field gke.Field) bool {
	switch {
	case field == gke.Zones: // They are a set, which a write only adds to.
		return gke.SameSet(s.Live.Texts(gke.ForProvider, field), imported.Texts(gke.AtProvider, field))
	case field == gke.SecondaryRanges, imported.Has(gke.ForProvider, field):
		return true
	}
	// Even GCP's own value would keep a block there that resets other settings, unless the author has that block too.
	return imported.StatusMatches(s.Live.Resource, field) && s.Authored.HasBlockOf(gke.ForProvider, field)
}
