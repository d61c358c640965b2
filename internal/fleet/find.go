package fleet

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// Named lists the objects with a record's kind, namespace and name, each by its believed copy. Only files can have more than one.
func (l *Ledger) Named(r *Record) []*Record {
	return l.believed(filter(l.lookUp(nameKey(byName, r.Kind, r.Namespace, r.id.Name)), func(other *Record) bool {
		// A namespace on a kind that has none is ignored.
		return other.Namespace == r.Namespace || other.Namespace == "" || r.Namespace == ""
	}))
}

// Find returns the live copy of a desired resource, by its name or else by its controller and composition name. It returns nil for a new
// one, and an error that says what to set if the files leave it in doubt.
func (l *Ledger) Find(desired *Record, compositionName string) (*Record, error) {
	if found, err := l.findByName(desired); found != nil || err != nil {
		return found, err
	}
	composed := l.Composed(desired, compositionName)
	if len(composed) == 0 {
		return nil, nil
	}
	// One that a provider may have created must not be left behind.
	return slices.MinFunc(composed, func(a, b *Record) int {
		return cmp.Or(trueFirst(a.state == gke.Bound, b.state == gke.Bound), CompareAge(a, b))
	}), nil
}

func (l *Ledger) findByName(desired *Record) (*Record, error) {
	// A copy that the user gave as live wins over the fleet's, even if the desired resource has been edited since.
	var given, edited, same, doubted []*Record
	for _, r := range l.Named(desired) {
		copies := l.HolderOf(r).copiesOf(r)
		has := func(relation Relation) bool {
			return slices.ContainsFunc(copies, func(c *Record) bool { return relateCopies(desired, c) == relation })
		}
		switch isGiven := slices.ContainsFunc(copies, func(c *Record) bool { return c.Source == ObservedFile }); {
		case has(Different):
		case isGiven && has(Same):
			given = append(given, r)
		case isGiven:
			edited = append(edited, r)
		case has(Same):
			same = append(same, r)
		default:
			doubted = append(doubted, r)
		}
	}
	for _, found := range [][]*Record{given, edited, same} {
		if len(found) > 1 {
			return nil, fmt.Errorf("%s could be any of several existing objects of that name; set its project, or give only its live copy to --observed", desired)
		} else if len(found) == 1 {
			return found[0], nil
		}
	}
	if len(doubted) > 0 {
		return nil, fmt.Errorf("%s may or may not be the fleet's %s, which has another UID, location, external name, network or provider config; "+
			"if it is, give that one to --observed, and if not, set each one's project or leave that one out", desired, doubted[0])
	}
	if desired.Namespace != "" || desired.id.Name == "" || !desired.Kind.Family.Namespaced {
		return nil, nil
	}
	for _, r := range l.lookUp(key{by: byKind, kind: desired.Kind}) {
		// Taken for new and then applied to that namespace, it would be renumbered.
		if r.id.Name == desired.id.Name && r.Namespace != "" && relateCopies(desired, r) != Different {
			return nil, fmt.Errorf("%s has no namespace, so it may or may not be %s; set metadata.namespace", desired, r)
		}
	}
	return nil, nil
}

// Composed lists the objects that desired's composite has made under this composition name, but for those being deleted.
func (l *Ledger) Composed(desired *Record, compositionName string) []*Record {
	if desired.Controller.UID == "" || compositionName == "" {
		return nil
	}
	return filter(l.believed(l.lookUp(key{by: byController, kind: desired.Kind, name: desired.Controller.UID})), func(r *Record) bool {
		return r.Name != "" && !r.Deleting && r.CompositionName() == compositionName
	})
}

// SameNamed lists the control plane's other objects that have the desired one's name in GCP, in its project or under its provider config.
func (l *Ledger) SameNamed(desired *Record) []*Record {
	return filter(l.believed(l.placed(desired.Kind.Role, placeOf(desired))), func(r *Record) bool {
		isSamePlace := r.Kind.IsGlobal() || r.InGCP.Location != "" && r.InGCP.Location == desired.InGCP.Location
		return r.Source.isControlPlane() && r.id != desired.id && isSamePlace && !r.Kind.Role.IsNamedByParent()
	})
}

// FindInGCP returns a record that confirms that GCP has a resource of the desired one's name. A provider would import such a one, not create
// it. The error says what to set if there only may be one.
func (l *Ledger) FindInGCP(desired *Record) (*Record, error) {
	if found := filter(l.SameNamed(desired), func(r *Record) bool { return r.Confirmed }); len(found) > 0 {
		return found[0], nil
	}
	var doubt error
	for _, r := range l.believed(l.lookUp(gcpProbes(desired)...)) {
		// Tenants with a provider config each often use the same names.
		isOtherTenants := r.Source != GCP && r.config != desired.config
		switch relation := relateInGCP(desired, r); {
		case !r.Confirmed:
		case r.Source.isControlPlane() && r.id == desired.id: // Crossplane's cache may still list an earlier object of this name.
		case relation == Same && desired.InGCP.Project == "" && l.beliesGuess(desired, r):
		case relation == Same:
			return r, nil
		case relation == Maybe && desired.MayCreate() && !isOtherTenants && doubt == nil:
			doubt = fmt.Errorf("%s may or may not be %s, which exists in GCP; %s", desired, r, howToTell(desired, r.InGCP))
		}
	}
	return nil, doubt
}

// isOwnListing reports whether a holding is GKE's listing of a range that a cluster pins or has bound.
// Until there is a status, only their equal names, places and ranges tie the two.
func (l *Ledger) isOwnListing(r *Record, h *Holding) bool {
	if h.Record == nil || h.Record.Source != GCP || h.Record.Kind.Role != gke.Cluster || h.Record.Deleting {
		return false
	}
	own := l.HolderOf(r)
	isAnothers := h.Holder != own && len(h.Holder.objects) > 1
	if isAnothers || !l.namesListed(r, h.Record) {
		return false
	}
	return slices.ContainsFunc(own.Records(), func(mine *Record) bool {
		hasIt := slices.ContainsFunc(mine.Ranges(), func(held gke.Range) bool { return held.Prefix == h.Prefix && held.Use == h.Use })
		return hasIt && mine.Source != GCP && mine.state == gke.Bound
	})
}

// namesListed reports whether a resource names one that GCP lists. Tenants of a Shared VPC often use the
// same names, so where the project is in doubt only an external name says that an import is meant.
func (l *Ledger) namesListed(r, listed *Record) bool {
	project := cmp.Or(r.InGCP.Project, l.ConfigProject(r.config))
	if relateProjects(project, listed.InGCP.Project) == Different || l.NetworkOf(r).relate(l.NetworkOf(listed)) == Different {
		return false
	}
	relation := relateInGCP(r, listed)
	return relation == Same || relation == Maybe && r.HasOwnExternalName()
}

// beliesGuess reports whether a record that GCP lists can't be the desired one, though it is in
// the project that was assumed for that. Its ranges would be bound unchecked.
func (l *Ledger) beliesGuess(desired, listed *Record) bool {
	network, ranges := l.NetworkOf(desired), listed.Ranges()
	isRival := func(r *Record) bool {
		return r.Source.isControlPlane() && r.id != desired.id && l.HolderOf(r) != l.HolderOf(listed) && r.state != gke.Blocked &&
			r.Kind.Role == listed.Kind.Role && l.NetworkOf(r).relate(network) == Same && slices.ContainsFunc(r.Ranges(), func(held gke.Range) bool {
			return slices.ContainsFunc(ranges, func(other gke.Range) bool { return other.Prefix.Overlaps(held.Prefix) })
		})
	}
	return network.relate(l.NetworkOf(listed)) == Different || slices.ContainsFunc(l.allRecords(), isRival)
}

func howToTell(desired *Record, other gke.Name) string {
	switch {
	case other.Project == "" || other.Location == "" && !desired.Kind.IsGlobal():
		return "list that one with its selfLink, and set the project"
	case desired.InGCP.Location == "" && !desired.Kind.IsGlobal():
		return "set " + desired.FullPath(gke.ForProvider, gke.Location) + " and the project"
	case !desired.Kind.Declares(gke.ForProvider, gke.Project):
		return "this kind can't set the project, so give its live copy to --observed, or leave that one out if it is another"
	}
	return fmt.Sprintf("set the project in %s (that one's is %s)", desired.FullPath(gke.ForProvider, gke.Project), words.Quote(other.Project))
}
