package audit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// JSON prints the report for scripts.
func (r Report) JSON() (string, error) {
	text, err := json.MarshalIndent(r, "", "  ")
	return words.JSON(string(text)) + "\n", err
}

// Table prints the report for people.
func (r Report) Table() string {
	overlaps := map[string][]Overlap{}
	for _, overlap := range r.Overlaps {
		for _, id := range slices.Compact([]string{overlap.Ranges[0].Network, overlap.Ranges[1].Network}) {
			overlaps[id] = append(overlaps[id], overlap)
		}
	}

	var text strings.Builder
	for _, network := range r.Networks {
		fmt.Fprintf(&text, "%s\n\n", network.heading())
		printRanges(&text, network.Ranges)
		printPools(&text, network.Pools)
		for _, overlap := range overlaps[network.ID] {
			fmt.Fprintf(&text, "  %s\n", overlap.describe(network.ID))
		}
		for _, finding := range network.Findings {
			fmt.Fprintf(&text, "  %s: %s: %s\n", finding.Type, finding.Holder, words.Line(finding.Message))
		}
		for _, unresolved := range network.Unresolved {
			fmt.Fprintf(&text, "  %s: %s\n", unresolved.Holder, words.Line(unresolved.Message))
		}
		if len(overlaps[network.ID])+len(network.Findings)+len(network.Unresolved) > 0 {
			text.WriteString("\n")
		}
	}
	s := r.Summary
	fmt.Fprintf(&text, "%s, %s, %s: %s, %s, %s\n",
		words.Count(s.Networks, "network"), words.Count(s.Clusters, "cluster"), words.Count(s.Ranges, "range"),
		words.Count(s.Overlaps, "overlap"), words.Count(s.PossibleOverlaps, "possible overlap"), words.Count(s.Findings, "other finding"))
	return text.String()
}

func (n Network) heading() string {
	switch {
	case n.Name == "":
		return "Unknown network (add the Networks, Subnetworks and Clusters that these refer to)"
	case n.Project == "":
		return fmt.Sprintf("Network %s, in the project of the provider config %s", words.Word(n.Name), words.Word(n.ProviderConfig))
	}
	return fmt.Sprintf("Network %s, in the project %s", words.Word(n.Name), words.Word(n.Project))
}

func (h Holder) String() string {
	name := h.Name
	if h.Namespace != "" {
		name = h.Namespace + "/" + name
	}
	if h.sharesName && h.Project != "" {
		return h.Kind + " " + words.Word(name) + " in the project " + words.Word(h.Project)
	}
	return h.Kind + " " + words.Word(name)
}

func printRanges(text *strings.Builder, ranges []Range) {
	if len(ranges) == 0 {
		return
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  RANGE\tUSE\tSOURCE\tHOLDER")
	for _, r := range ranges {
		source := "gcloud"
		if r.InCrossplane {
			source = "crossplane"
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s%s\n", r.CIDR, r.Use, source, r.Holder, r.remarks())
	}
	table.Flush()
	text.WriteString("\n")
}

func (r Range) remarks() string {
	const mostShown = 3
	var remarks []string
	if r.RangeName != "" && r.Holder.Kind == string(gke.Subnetwork) {
		remarks = append(remarks, "range "+words.Word(r.RangeName))
	}
	if r.State != string(gke.Bound) {
		remarks = append(remarks, strings.ToLower(r.State))
	}
	if r.Holder.Deleting {
		remarks = append(remarks, "being deleted")
	}
	var shared []string
	for _, holder := range r.SharedWith {
		shared = append(shared, holder.String())
	}
	if len(shared) > 0 {
		remarks = append(remarks, "also in "+words.List(shared, mostShown, ", "))
	}
	if len(remarks) == 0 {
		return ""
	}
	return " (" + strings.Join(remarks, "; ") + ")"
}

func printPools(text *strings.Builder, pools []Pool) {
	if len(pools) == 0 {
		return
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  POOL\tSIZE\tUSED\tCLUSTERS THAT FIT")
	for _, pool := range pools {
		name := pool.Name
		if pool.Region != "" {
			name += " in " + words.Word(pool.Region)
		}
		fmt.Fprintf(table, "  %s\t/%d\t%s\t%d\n", name, pool.Size, bar(pool.UsedAddresses, pool.Addresses), pool.ClustersThatFit)
	}
	table.Flush()
	text.WriteString("\n")
}

// bar is empty only for an unused pool, and full only for a full one.
func bar(used, total uint64) string {
	const width = 20
	filled, percent := int(used*width/total), strconv.FormatUint(used*100/total, 10)
	if used > 0 {
		filled = max(filled, 1)
	}
	if used > 0 && percent == "0" {
		percent = "<1"
	}
	return fmt.Sprintf("[%s%s] %3s%%", strings.Repeat("#", filled), strings.Repeat(".", width-filled), percent)
}

// describe names the network of a range that isn't in the one being shown.
func (o Overlap) describe(shown string) string {
	var parties [2]string
	for i, p := range o.Ranges {
		parties[i] = fmt.Sprintf("%s %s of %s", p.Use, p.CIDR, p.Holder)
		if p.State != string(gke.Bound) {
			parties[i] += " (" + strings.ToLower(p.State) + ")"
		}
		if p.Network != shown {
			parties[i] += " in the network " + words.Word(p.Network)
		}
	}
	if o.Certain {
		return fmt.Sprintf("Overlap: %s and %s", parties[0], parties[1])
	}
	return fmt.Sprintf("Possible overlap: %s and %s, if they share a network", parties[0], parties[1])
}
