package audit

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/words"
)

// A PeeredList is an entry for the input's fleet.peered.
type PeeredList struct {
	Networks []string
	Origin   string
}

// lackingLists has a list for each group of networks that only gcloud shows, but for those that another list includes.
func (a adopter) lackingLists() (lacking []PeeredList) {
	groups := slices.DeleteFunc(slices.Clone(a.Ledger.Spaces().Groups()), func(group fleet.Group) bool { return !group.IsListed })
	for i, group := range groups {
		groups[i].Members = nameable(group)
	}
	slices.SortStableFunc(groups, func(x, y fleet.Group) int { return len(y.Members) - len(x.Members) })

	for _, group := range groups {
		var names []string
		for _, m := range group.Members {
			names = append(names, spell(a.taken.ID(m.Network)))
		}
		names = slices.Compact(slices.Sorted(slices.Values(names)))
		includesIt := func(list PeeredList) bool {
			return !slices.ContainsFunc(names, func(name string) bool {
				_, has := slices.BinarySearch(list.Networks, name)
				return !has
			})
		}
		// The input reads a malformed name as another network's, and the list would then be added without end.
		isWritten := slices.ContainsFunc(a.Input.Fleet.Peered, func(list []string) bool { return slices.Equal(list, names) })
		if len(names) > 1 && !isWritten && !a.seenSpace.HasGroupOf(group.Members) && !slices.ContainsFunc(lacking, includesIt) {
			lacking = append(lacking, PeeredList{names, a.originOf(group)})
		}
	}
	return lacking
}

func (a adopter) originOf(group fleet.Group) string {
	center := a.taken.ID(group.Center)
	switch {
	case group.Hub != "":
		return "the spokes of the hub " + words.Word(group.Hub) + ", and their peers"
	case center.Name != "":
		return words.Word(center.String()) + " and its peers"
	}
	return "networks that may share addresses, and their peers"
}

func nameable(group fleet.Group) []fleet.Member {
	return slices.DeleteFunc(slices.Clone(group.Members), func(m fleet.Member) bool { return !m.IsNameable() })
}
