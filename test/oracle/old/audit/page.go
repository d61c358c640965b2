package audit

import (
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/gke"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("page").Parse(pageText))

// A page is the report as page.html shows it.
type page struct {
	Summary, Address string
	Networks         []networkPage
}

type networkPage struct {
	ID, Heading, Room string
	Map               *drawing
	Problems          []problem
	// Ranges has the cells of the list.
	Ranges [][]string
}

// HTML prints the report as one page, which needs no script and loads nothing.
func (r Report) HTML() (string, error) {
	p := page{Summary: r.Summary.String()}
	if r.Address != nil {
		p.Address = r.Address.String()
	}
	overlaps := r.overlapsByNetwork()
	for _, n := range r.Networks {
		// Where marks would touch, a certain overlap is the one to show.
		surestFirst := slices.SortedStableFunc(slices.Values(overlaps[n.ID]), func(a, b Overlap) int { return strings.Compare(a.class(), b.class()) })
		shown := networkPage{ID: words.Word(n.ID), Heading: n.heading(), Room: n.room(), Map: draw(n, surestFirst), Problems: n.problems(surestFirst)}
		for _, held := range n.Ranges {
			shown.Ranges = append(shown.Ranges, []string{held.CIDR.String(), held.Use, held.source(), held.Holder.String() + held.remarks(), held.Holder.ownerCell()})
		}
		p.Networks = append(p.Networks, shown)
	}
	var text strings.Builder
	err := pageTemplate.Execute(&text, p)
	return text.String(), err
}

// room says how many clusters fit that draw one block from each pool. With pools by region it has no one answer.
func (n Network) room() string {
	pools := slices.DeleteFunc(slices.Clone(n.Pools), func(p Pool) bool { return p.Name == string(gke.PrivateServices) })
	if len(pools) == 0 || n.isNarrowed || slices.ContainsFunc(pools, func(p Pool) bool { return p.Region != "" }) {
		return ""
	}
	least := slices.MinFunc(pools, func(a, b Pool) int { return int(a.ClustersThatFit) - int(b.ClustersThatFit) })
	if least.ClustersThatFit == 0 {
		return fmt.Sprintf("No more clusters fit: the %s pool has no free /%d.", least.Name, least.Size)
	}
	return fmt.Sprintf("There is room for %s, going by the %s pool.", words.Count(int(least.ClustersThatFit), "more cluster"), least.Name)
}
