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
	overlaps := r.overlapsByNetwork()
	var text strings.Builder
	for _, network := range r.Networks {
		fmt.Fprintf(&text, "%s\n\n", network.heading())
		printRanges(&text, network.Ranges)
		printPools(&text, network.Pools)
		printProblems(&text, network.problems(overlaps[network.ID]))
	}
	if len(r.Findings) > 0 {
		text.WriteString("Address plan\n\n")
		printProblems(&text, asProblems(r.Findings))
	}
	if r.Address != nil {
		fmt.Fprintln(&text, r.Address)
	}
	if r.Address == nil || r.Address.Held {
		fmt.Fprintln(&text, r.Summary)
	}
	return text.String()
}

func (s Summary) String() string {
	return fmt.Sprintf("%s, %s, %s: %s, %s, %s",
		words.Count(s.Networks, "network"), words.Count(s.Clusters, "cluster"), words.Count(s.Ranges, "range"),
		words.Count(s.Overlaps, "overlap"), words.Count(s.PossibleOverlaps, "possible overlap"), words.Count(s.Findings, "other finding"))
}

func (r Report) overlapsByNetwork() map[string][]Overlap {
	return r.overlapsBy(func(network string) string { return network })
}

// overlapsBy lists each overlap under the groups of both its networks.
func (r Report) overlapsBy(groupOf func(network string) string) map[string][]Overlap {
	overlaps := map[string][]Overlap{}
	for _, overlap := range r.Overlaps {
		for _, group := range slices.Compact([]string{groupOf(overlap.Ranges[0].Network), groupOf(overlap.Ranges[1].Network)}) {
			overlaps[group] = append(overlaps[group], overlap)
		}
	}
	return overlaps
}

// A problem is one line under a network, or under the address plan.
type problem struct{ Type, Text string }

func printProblems(text *strings.Builder, problems []problem) {
	for _, p := range problems {
		fmt.Fprintf(text, "  %s: %s\n", p.Type, p.Text)
	}
	if len(problems) > 0 {
		text.WriteString("\n")
	}
}

func asProblems(findings []Finding) (problems []problem) {
	for _, finding := range findings {
		text := words.Line(finding.Message)
		if finding.Holder.Kind != "" {
			text = finding.Holder.withOwner() + ": " + text
		}
		problems = append(problems, problem{string(finding.Type), text})
	}
	return problems
}

func (n Network) problems(overlaps []Overlap) (problems []problem) {
	for _, overlap := range overlaps {
		problems = append(problems, overlap.describe(n.ID))
	}
	problems = append(problems, asProblems(n.Findings)...)
	for _, unresolved := range n.Unresolved {
		problems = append(problems, problem{unresolved.Holder.withOwner(), words.Line(unresolved.Message)})
	}
	return problems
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

func (h Holder) withOwner() string {
	if h.Owner == "" {
		return h.String()
	}
	return fmt.Sprintf("%s (owner %s)", h, words.Word(h.Owner))
}

func (h Holder) ownerCell() string {
	if h.Owner == "" {
		return "-"
	}
	return words.Word(h.Owner)
}

// printRanges has the column of owners only where there are any.
func printRanges(text *strings.Builder, ranges []Range) {
	if len(ranges) == 0 {
		return
	}
	hasOwners := slices.ContainsFunc(ranges, func(r Range) bool { return r.Holder.Owner != "" })
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	row := func(cells, owner, remarks string) {
		if hasOwners {
			cells, remarks = cells+"\t"+owner+"\t", strings.TrimSpace(remarks)
		}
		fmt.Fprintf(table, "  %s%s\n", cells, remarks)
	}
	row("RANGE\tUSE\tSOURCE\tHOLDER", "OWNER", "")
	for _, r := range ranges {
		row(fmt.Sprintf("%s\t%s\t%s\t%s", r.CIDR, r.Use, r.source(), r.Holder), r.Holder.ownerCell(), r.remarks())
	}
	table.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(text, strings.TrimRight(line, " \n"))
	}
	text.WriteString("\n")
}

func (r Range) source() string {
	switch {
	case r.InCrossplane:
		return "crossplane"
	case r.Use == string(gke.Refused):
		return "refusal"
	}
	return "gcloud"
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
	if r.Former {
		remarks = append(remarks, "former")
	}
	if r.Use == string(gke.Refused) {
		remarks = append(remarks, "GCP says that something else has it")
	}
	if r.Holder.Deleting {
		remarks = append(remarks, "being deleted")
	}
	var shared []string
	for _, holder := range r.SharedWith {
		if shared = append(shared, holder.String()); holder.Owner != "" && holder.Owner != r.Holder.Owner {
			shared[len(shared)-1] += " of " + words.Word(holder.Owner)
		}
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
		fmt.Fprintf(table, "  %s\t/%d\t%s\t%d\n", pool.title(), pool.Size, bar(pool.UsedAddresses, pool.Addresses), pool.ClustersThatFit)
	}
	table.Flush()
	text.WriteString("\n")
}

func (p Pool) title() string {
	if p.Region == "" {
		return p.Name
	}
	return p.Name + " in " + words.Word(p.Region)
}

// bar is empty only for an unused pool, and full only for a full one.
func bar(used, total uint64) string {
	const width = 20
	filled := int(used * width / total)
	if used > 0 {
		filled = max(filled, 1)
	}
	return fmt.Sprintf("[%s%s] %3s%%", strings.Repeat("#", filled), strings.Repeat(".", width-filled), percent(used, total))
}

func percent(used, total uint64) string {
	if used > 0 && used*100 < total {
		return "<1"
	}
	return strconv.FormatUint(used*100/total, 10)
}

// describe names the network of a range that isn't in the one being shown.
func (o Overlap) describe(shown string) problem {
	var parties [2]string
	for i, p := range o.Ranges {
		parties[i] = fmt.Sprintf("%s %s of %s", p.Use, p.CIDR, p.Holder.withOwner())
		if p.State != string(gke.Bound) {
			parties[i] += " (" + strings.ToLower(p.State) + ")"
		}
		if p.Network != shown {
			parties[i] += " in the network " + words.Word(p.Network)
		}
	}
	if o.Certain {
		return problem{"Overlap", parties[0] + " and " + parties[1]}
	}
	return problem{"Possible overlap", parties[0] + " and " + parties[1] + ", if they share a network"}
}
