package gcptest

import (
	"fmt"
	"net/netip"
	"path"
	"strings"
	"time"
)

// refusalDelay is how long GCP takes to refuse a range. A provider loses the condition that
// reports a failure if the answer comes while it is still storing the start of the operation.
const refusalDelay = time.Second

// A Use is what a request wants a range for. GCP words its refusal by that.
type Use int

// The uses.
const (
	ForPrimary Use = iota
	ForSecondary
	// ForGKE is a secondary range that GKE adds for a cluster or a node pool.
	ForGKE
	ForMaster
	ForAddress
)

// A Wanted is a range in a request.
type Wanted struct {
	Use  Use
	CIDR netip.Prefix
	// Index is a secondary range's place in its list.
	Index int
}

// A Held is a range that a network has.
type Held struct {
	CIDR netip.Prefix
	// Holder is the path of a subnet, an address or a cluster, from "projects/".
	Holder string
}

// Refusal returns GCP's words for the first overlap, or "" if there is none. Like GCP's, they name only
// one range, so a request with several that are taken is refused once for each.
func Refusal(wanted []Wanted, held []Held) string {
	for _, w := range wanted {
		for _, h := range held {
			if w.CIDR.Overlaps(h.CIDR) {
				return w.refusal(h)
			}
		}
	}
	return ""
}

// refusal has the texts of GKE's troubleshooting page and of users' reports. None was found for
// a refused address, so that gets the one in which an address is in the way.
func (w Wanted) refusal(h Held) string {
	if w.Use == ForMaster {
		return fmt.Sprintf("The given master_ipv4_cidr %s overlaps with an existing network %s.", w.CIDR, h.CIDR)
	}
	region, subnet, isSubnet := strings.Cut(h.Holder, "/subnetworks/")
	if w.Use == ForAddress || !isSubnet {
		return fmt.Sprintf("Invalid IP CIDR range: %s conflicts with IP range %s that was allocated by resource %s.", w.CIDR, h.CIDR, h.Holder)
	}
	field := fmt.Sprintf("secondaryIpRanges[%d].ipCidrRange", w.Index)
	if w.Use == ForPrimary {
		field = "ipCidrRange"
	}
	text := fmt.Sprintf("Invalid value for field 'resource.%s': '%s'. Invalid IPCidrRange: %[2]s conflicts with existing subnetwork '%s' in region '%s'.", field, w.CIDR, subnet, path.Base(region))
	if w.Use == ForGKE {
		return "Retry budget exhausted (10 attempts): Google Compute Engine: " + text
	}
	return text
}

// ranges lists those of a subnet or an address.
func (i Item) ranges() ([]Wanted, *failure) {
	switch {
	case i.text("kind") == "compute#address" && i.text("address") != "":
		return parseRanges(ForAddress, fmt.Sprintf("%s/%v", i.text("address"), i["prefixLength"]))
	case i.text("kind") != "compute#subnetwork":
		return nil, nil
	}
	primary, failed := parseRanges(ForPrimary, i.text("ipCidrRange"))
	if failed != nil {
		return nil, failed
	}
	var cidrs []string
	list, _ := i["secondaryIpRanges"].([]any)
	for _, entry := range list {
		fields, _ := entry.(map[string]any)
		cidrs = append(cidrs, Item(fields).text("ipCidrRange"))
	}
	secondaries, failed := parseRanges(ForSecondary, cidrs...)
	return append(primary, secondaries...), failed
}

func parseRanges(use Use, cidrs ...string) ([]Wanted, *failure) {
	var wanted []Wanted
	for i, cidr := range cidrs {
		prefix, err := netip.ParsePrefix(cidr)
		if err != nil {
			return nil, invalid("Invalid value for field 'ipCidrRange': '%s'.", cidr)
		}
		wanted = append(wanted, Wanted{Use: use, CIDR: prefix, Index: i})
	}
	return wanted, nil
}

// heldIn lists the ranges of a network, but for those of the resource at one path.
func (s *Server) heldIn(network, except string) []Held {
	var held []Held
	for _, kind := range []string{"compute#subnetwork", "compute#address"} {
		for _, item := range s.itemsOf(projectOf(network), kind) {
			at := strings.TrimPrefix(item.text("selfLink"), computeURL)
			if item.text("network") != computeURL+network || at == except {
				continue
			}
			ranges, _ := item.ranges() // What is no CIDR holds nothing.
			for _, r := range ranges {
				held = append(held, Held{CIDR: r.CIDR, Holder: at})
			}
		}
	}
	for at, c := range s.estate.clusters {
		master, err := netip.ParsePrefix(c.PrivateClusterConfig.MasterIpv4CidrBlock)
		if err == nil && c.NetworkConfig.Network == network {
			held = append(held, Held{CIDR: master, Holder: at})
		}
	}
	return held
}

// checkFree refuses a subnet or an address with a range that is no CIDR, or that overlaps another in its network.
func (s *Server) checkFree(at string, item Item) *failure {
	wanted, failed := item.ranges()
	if failed != nil {
		return failed
	}
	return s.checkRanges(strings.TrimPrefix(item.text("network"), computeURL), at, wanted)
}

// checkRanges refuses the ranges of the resource at a path if one overlaps the rest of its network, or another of them.
func (s *Server) checkRanges(network, at string, wanted []Wanted) *failure {
	held := s.heldIn(network, at)
	for _, w := range wanted {
		text := Refusal([]Wanted{w}, held)
		if text != "" {
			failed := invalid("%s", text)
			failed.isOverlap = true
			return failed
		}
		held = append(held, Held{CIDR: w.CIDR, Holder: at})
	}
	return nil
}
