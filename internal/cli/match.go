package cli

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/internal/cli/gcloud"
	"function-gke/internal/cli/identity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// A namesake is an existing object with an item's kind and name.
type namesake struct {
	*gke.Resource
	// isObserved says that the user gave it as a planned resource's live copy.
	isObserved bool
}

// match finds what exists of each item, and returns the fleet for the planner.
func (b *batch) match(s streams, observed, others savedFleet) ([]map[string]any, error) {
	existing := views(slices.Concat(observed.managed, others.managed, observed.listed, others.listed))
	namesakes, inGCP := map[*item][]namesake{}, map[string][]*gke.Resource{}
	for i, r := range existing {
		id, _ := inAnyNamespace(r)
		for _, item := range b.named[id] {
			namesakes[item] = append(namesakes[item], namesake{r, i < len(observed.managed)})
		}
		if name, confirmed := identity.InGCP(r); confirmed || gcloud.IsListed(r) {
			inGCP[name.Name] = append(inGCP[name.Name], r)
		}
	}

	var strangers []*gke.Resource
	for _, item := range b.items {
		if item.authored == nil {
			continue
		}
		err := item.findStored(namesakes[item])
		if err == nil {
			err = item.findInGCP(inGCP[item.authored.ExternalName()])
		}
		if err != nil {
			return nil, item.document.Place.Unreadable(err)
		}
		strangers = append(strangers, item.strangers(s, namesakes[item])...)
	}
	for _, r := range strangers {
		setApart(r)
	}

	objects := make([]map[string]any, len(existing))
	for i, r := range existing {
		objects[i] = r.Object()
	}
	return objects, nil
}

// views takes objects of known kinds.
func views(objects []map[string]any) []*gke.Resource {
	resources := make([]*gke.Resource, len(objects))
	for i, object := range objects {
		resources[i], _ = gke.View(object)
	}
	return resources
}

// isInNamespaceOf allows for the API server, which ignores a namespace on a kind
// that has none.
func (i *item) isInNamespaceOf(r namesake) bool {
	return i.authored.Namespace == r.Namespace || r.Namespace == "" && !r.Kind.Family.Namespaced
}

func (i *item) relate(r namesake) fleet.Relation {
	relation := identity.RelateNamesakes(i.authored, r.Resource)
	if relation == fleet.Maybe && r.isObserved {
		return fleet.Same
	}
	return relation
}

// findStored finds the item's live copy. Of several copies, the first counts.
func (i *item) findStored(namesakes []namesake) error {
	var copies []namesake
	var doubt error
	for _, r := range namesakes {
		switch relation := i.relate(r); {
		case relation == fleet.Different:
		case !i.isInNamespaceOf(r):
			if i.authored.Namespace == "" {
				// Taken for new and then applied to that namespace, it would be renumbered.
				doubt = fmt.Errorf("%s has no namespace, so it may or may not be %s; set metadata.namespace", i.authored, r)
			}
		case relation == fleet.Maybe:
			doubt = fmt.Errorf("%s may or may not be the fleet's %s, which has another UID, location, external name, network or provider config; "+
				"if it is, give that one to --observed, and if not, set each one's project or leave that one out", i.authored, r)
		case len(copies) == 0 || copies[0].isObserved == r.isObserved:
			copies = append(copies, r)
		}
	}

	// One that differs in nothing outweighs one that only --observed vouches for.
	isEdited := func(r namesake) bool { return identity.RelateNamesakes(i.authored, r.Resource) != fleet.Same }
	if exact := slices.DeleteFunc(slices.Clone(copies), isEdited); len(exact) > 0 {
		copies = exact
	}
	switch {
	case len(copies) > 0 && areOne(copies):
		i.stored = copies[0].Resource
	case i.authored.HasFullStatus():
		i.stored = i.authored // It was saved from a control plane.
	case len(copies) > 0:
		return fmt.Errorf("%s could be any of several existing objects of that name; set its project, or give only its live copy to --observed", i.authored)
	default:
		return doubt
	}
	return nil
}

func areOne(copies []namesake) bool {
	for i, r := range copies {
		if slices.ContainsFunc(copies[:i], func(other namesake) bool { return identity.RelateNamesakes(r.Resource, other.Resource) != fleet.Same }) {
			return false
		}
	}
	return true
}

// strangers returns the namesakes that are other resources, and that the
// planner would take for the item.
func (i *item) strangers(s streams, namesakes []namesake) []*gke.Resource {
	var found []*gke.Resource
	for _, r := range namesakes {
		if !i.isInNamespaceOf(r) || i.stored != nil && min(i.relate(r), identity.RelateNamesakes(i.stored, r.Resource)) == fleet.Same {
			continue
		}
		found = append(found, r.Resource)
		if name, _ := identity.InGCP(r.Resource); i.stored == nil && (r.isObserved || r.ResourceVersion != "") {
			s.say("warning: %s is planned as new, as the existing one is in the project %s; don't apply it to that one's control plane", i.authored, gke.Quote(name.Project))
		}
	}
	return found
}

// setApart files an object under its project, as the planner knows only one
// control plane. A namespace does that best where references ignore it.
func setApart(r *gke.Resource) {
	name, _ := identity.InGCP(r)
	// No namespace or name has a colon.
	prefix := "project:" + cmp.Or(name.Project, "unknown")
	if !r.Kind.Family.Namespaced {
		r.SetName(prefix, r.Name)
		return
	}
	metadata, _ := r.Object()["metadata"].(map[string]any)
	annotations := map[string]any{}
	if had, ok := metadata["annotations"].(map[string]any); ok {
		annotations = had
	}
	annotations["crossplane.io/external-name"], metadata["annotations"] = r.ExternalName(), annotations
	r.SetName("", prefix+"/"+r.Name)
}
