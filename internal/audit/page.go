package audit

import (
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("page").Parse(pageText))

// A page is the report as page.html shows it.
type page struct {
	Summary, Address string
	// Problems has the findings about the input.
	Problems []problem
	Networks []networkPage
}

type networkPage struct {
	ID, Heading, Room string
	// Map is only under the first network of an address space. Others counts the rest, and First leads from each of them to it.
	Map      *drawing
	Others   string
	First    *link
	Problems []problem
	// Ranges has the cells of the list.
	Ranges [][]string
	InUse  []usageRow
}

type link struct {
	Index int
	ID    string
	// Why says what the two networks have in common.
	Why string
}

// HTML prints the report as one page, which needs no script and loads nothing.
func (r Report) HTML() (string, error) {
	p := page{Summary: r.Summary.String(), Problems: asProblems(r.Findings)}
	if r.Address != nil {
		p.Address = r.Address.String()
	}
	spaces, firstOf := map[fleet.Network][]Network{}, map[string]string{}
	for _, n := range r.Networks {
		spaces[n.space] = append(spaces[n.space], n)
		firstOf[n.ID] = spaces[n.space][0].ID
	}
	// Where marks would touch, a certain overlap is the one to show.
	r.Overlaps = slices.SortedStableFunc(slices.Values(r.Overlaps), func(a, b Overlap) int { return strings.Compare(a.class(), b.class()) })
	overlaps, marks := r.overlapsByNetwork(), r.overlapsBy(func(network string) string { return firstOf[network] })
	maps := map[fleet.Network]*link{}
	var empty *link
	for i, n := range r.Networks {
		shown := networkPage{ID: words.Word(n.ID), Heading: n.heading(), Room: n.room(), First: maps[n.space], Problems: n.problems(overlaps[n.ID])}
		space := spaces[n.space]
		isEmpty := len(space) == 1 && len(n.Ranges) == 0
		switch {
		case n.ID != firstOf[n.ID]:
		// A selector may put the same ranges in thousands of networks that have none of their own.
		case isEmpty && empty != nil && slices.EqualFunc(n.Pools, r.Networks[empty.Index].Pools, Pool.looksLike):
			shown.First = empty
		default:
			shown.Map = draw(together(space), marks[n.ID])
			if shown.Map != nil && isEmpty {
				empty = &link{i, shown.ID, "It has no ranges, and its pools are as free as another network's"}
			}
			if shown.Map != nil && len(space) > 1 {
				shown.Others, maps[n.space] = words.Count(len(space)-1, "other network"), &link{i, shown.ID, "Its addresses are, or may be, another network's too"}
			}
		}
		for _, held := range n.Ranges {
			shown.Ranges = append(shown.Ranges, []string{held.CIDR.String(), held.Use, held.source(), held.Holder.String() + held.remarks(), held.Holder.ownerCell()})
		}
		for _, u := range n.RoomInUse {
			shown.InUse = append(shown.InUse, u.row())
		}
		p.Networks = append(p.Networks, shown)
	}
	var text strings.Builder
	err := pageTemplate.Execute(&text, p)
	return text.String(), err
}

func (p Pool) looksLike(other Pool) bool {
	return p.title() == other.title() && p.Size == other.Size && slices.Equal(p.CIDRs, other.CIDRs) && slices.Equal(p.free, other.free)
}

// together returns the first network of an address space, with the ranges and the pools of all.
func together(networks []Network) Network {
	if len(networks) == 1 {
		return networks[0]
	}
	all, having := Network{ID: networks[0].ID}, map[fleet.PoolID][]string{}
	for _, n := range networks {
		for _, held := range n.Ranges {
			held.network = n.ID
			all.Ranges = append(all.Ranges, held)
		}
		for _, pool := range n.Pools {
			if having[pool.id] == nil {
				all.Pools = append(all.Pools, pool)
			}
			having[pool.id] = append(having[pool.id], words.Word(n.ID))
		}
	}
	for i, pool := range all.Pools {
		if len(having[pool.id]) < len(networks) {
			all.Pools[i].only = having[pool.id]
		}
	}
	slices.SortStableFunc(all.Ranges, func(a, b Range) int { return a.CIDR.Compare(b.CIDR) })
	return all
}

// room says how many clusters fit that draw one block from each pool. With pools by region it has no one answer. Without
// a pool for pods or nodes it has none either, as what GKE picks for those runs out long before the other pools do.
func (n Network) room() string {
	pools := slices.DeleteFunc(slices.Clone(n.Pools), func(p Pool) bool { return p.Name == string(gke.PrivateServices) })
	isTelling := func(p Pool) bool { return p.Name == string(gke.Pods) || p.Name == string(gke.Nodes) }
	if !slices.ContainsFunc(pools, isTelling) || n.isNarrowed || slices.ContainsFunc(pools, func(p Pool) bool { return p.Region != "" }) {
		return ""
	}
	least := slices.MinFunc(pools, func(a, b Pool) int { return int(a.ClustersThatFit) - int(b.ClustersThatFit) })
	if least.ClustersThatFit == 0 {
		return fmt.Sprintf("No more clusters fit: the %s pool has no free /%d.", least.Name, least.Size)
	}
	return fmt.Sprintf("There is room for %s, going by the %s pool.", words.Count(int(least.ClustersThatFit), "more cluster"), least.Name)
}
