package audit

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// Reserved prints an Input's reserved list, of the ranges and routes that only gcloud shows, and those that GCP has refused.
func (r Report) Reserved() string {
	if len(r.outside) == 0 {
		return "reserved: []\n" + r.summaryComments()
	}
	return printReserved("", r.outside) + r.summaryComments()
}

// NetworkEntries prints the same ranges as an Input's networks. Any whose network is
// unknown follow in a reserved list.
func (r Report) NetworkEntries() string {
	byNetwork := map[string][]outsider{}
	for _, o := range r.outside {
		byNetwork[o.network] = append(byNetwork[o.network], o)
	}
	unknown := byNetwork[""]
	delete(byNetwork, "")

	var text strings.Builder
	if text.WriteString("networks:"); len(byNetwork) == 0 {
		text.WriteString(" []")
	}
	text.WriteString("\n")
	for _, network := range slices.Sorted(maps.Keys(byNetwork)) {
		// Go's quoting is YAML's too, and a bare name such as "no" or "1e3" needs it.
		fmt.Fprintf(&text, "  - name: %s\n%s", strconv.Quote(network), printReserved("    ", byNetwork[network]))
	}
	if len(unknown) > 0 {
		text.WriteString(printReserved("", unknown))
	}
	return text.String() + r.summaryComments()
}

func (r Report) summaryComments() string {
	var text strings.Builder
	for _, route := range r.summaries {
		fmt.Fprintf(&text, "# %s\n", route.asSummary())
	}
	return text.String()
}

// printReserved leaves out a range that lies in an earlier one, unless that is only a route.
func printReserved(indent string, ranges []outsider) string {
	var text strings.Builder
	text.WriteString(indent + "reserved:\n")
	table := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	var last, lastHeld netip.Prefix
	for _, o := range ranges {
		if o.CIDR == last || ipam.Contains(lastHeld, o.CIDR) {
			continue
		}
		last = o.CIDR
		if o.Use != string(gke.Routed) {
			lastHeld = o.CIDR
		}
		fmt.Fprintf(table, "%s  - %s\t# %s\n", indent, o.CIDR, o.origin())
	}
	table.Flush()
	return text.String()
}
