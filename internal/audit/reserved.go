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
	"function-gke/internal/words"
)

// Reserved prints an Input's reserved list, of the ranges that only gcloud shows, and those that GCP has refused.
func (r Report) Reserved() string {
	if len(r.outside) == 0 {
		return "reserved: []\n"
	}
	return printReserved("", r.outside)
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
	return text.String()
}

// printReserved leaves out a range that lies in the one before.
func printReserved(indent string, ranges []outsider) string {
	var text strings.Builder
	text.WriteString(indent + "reserved:\n")
	table := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	var last netip.Prefix
	for _, o := range ranges {
		if !last.IsValid() || !ipam.Contains(last, o.CIDR) {
			last = o.CIDR
			whose := o.Use + " of"
			if o.Use == string(gke.Refused) {
				whose = "refused to"
			}
			fmt.Fprintf(table, "%s  - %s\t# %s %s in %s\n", indent, o.CIDR, whose, o.Holder, words.Word(o.Network))
		}
	}
	table.Flush()
	return text.String()
}
