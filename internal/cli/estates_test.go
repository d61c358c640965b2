package cli

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/audit"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

var estates = flag.Uint64("estates", 40, "How many random estates to adopt.")

const estateNetworks = 6

// estatePool is so small that most ranges of an estate lie where the next ones would be drawn.
var estatePool = ipam.Pool{netip.MustParsePrefix("10.127.128.0/17"), netip.MustParsePrefix("10.128.0.0/17"), netip.MustParsePrefix("100.64.0.0/16")}

// An estate is a company's networks. Crossplane manages a part, and gcloud lists all.
type estate struct {
	dealer
	input           string
	managed, gcloud []string
	// lacksNetwork says that gcloud doesn't list one, so that only the other side shows its peerings.
	lacksNetwork bool

	// inUse and sees are GCP's own truth, which owes nothing to the ledger. A network sees itself, its peers and its hub's spokes.
	inUse [estateNetworks][]netip.Prefix
	sees  [estateNetworks][estateNetworks]bool
}

func networkPath(n int) string {
	return fmt.Sprintf("projects/p%d/global/networks/net%d", n%3, n/2)
}

// take gives a network a range, which may well overlap another network's.
func (e *estate) take(n int) netip.Prefix {
	cidr := netip.MustParsePrefix(fmt.Sprintf("%s.%d.0/%d", e.oneOf("10.127", "10.127", "10.127", "10.128"), 128*e.IntN(2)+e.IntN(24), 22+e.IntN(3))).Masked()
	e.inUse[n] = append(e.inUse[n], cidr)
	return cidr
}

func (e *estate) list(format string, args ...any) {
	e.gcloud = append(e.gcloud, fmt.Sprintf("{"+format+"}\n", args...))
}

func newEstate(seed uint64) *estate {
	e := &estate{dealer: dealer{rand.New(rand.NewPCG(seed, 25))}}
	peerings := e.addPeerings()
	e.addHub()
	for n := range estateNetworks {
		e.sees[n][n] = true
		if e.IntN(3) == 0 {
			sql := e.take(n)
			e.list("kind: 'compute#address', name: sql%d, network: %s, address: %s, prefixLength: %d", n, networkPath(n), sql.Addr(), sql.Bits())
			e.list("kind: 'compute#route', name: to-sql%d, network: %s, destRange: %s/24, nextHopPeering: sql", n, networkPath(n), sql.Addr())
			peerings[n] = append(peerings[n], fmt.Sprintf("{name: sql, network: projects/x%d-tp/global/networks/servicenetworking}", n))
		}
		if e.IntN(12) == 0 {
			e.lacksNetwork = true
		} else {
			e.list("kind: 'compute#network', selfLink: %s, autoCreateSubnetworks: %t, peerings: [%s]", networkPath(n), e.IntN(8) == 0, strings.Join(peerings[n], ", "))
			e.notePeers(n, peerings[n])
		}
		for i := range e.IntN(4) {
			e.addRange(n, fmt.Sprintf("r%d-%d", n, i))
		}
	}
	e.input = fmt.Sprintf("# The address plan.\npools:\n  nodes: {cidrs: [%s], size: 24} # Small subnets.\n", estatePool) + e.oneOf(
		"", "", "reserved: [10.127.128.0/23]\n", "fleet: {matchLabels: {team: a}}\n", "fleet: {scope: All}\n",
		fmt.Sprintf("fleet:\n  peered:\n  - [%s, %s]\n", networkPath(e.IntN(estateNetworks)), e.oneOf(networkPath(0), "net2")),
		fmt.Sprintf("networks:\n- name: %s\n  reserved: [10.127.130.0/23] # On premises.\n", e.oneOf(networkPath(e.IntN(estateNetworks)), "net1")),
	)
	return e
}

func (e *estate) addPeerings() (peerings [estateNetworks][]string) {
	for i := range e.IntN(6) {
		a, b, isManaged := e.IntN(estateNetworks), e.IntN(estateNetworks), e.IntN(3) == 0
		for _, way := range [][2]int{{a, b}, {b, a}} {
			peerings[way[0]] = append(peerings[way[0]], fmt.Sprintf("{name: to%d, network: %s}", way[1], networkPath(way[1])))
			if isManaged {
				e.managed = append(e.managed, resource("NetworkPeering", fmt.Sprint("peering", i, "-", way[0]), "network: "+networkPath(way[0])+", peerNetwork: "+networkPath(way[1]), ""))
			}
		}
	}
	return peerings
}

func (e *estate) notePeers(n int, peerings []string) {
	for peer := range estateNetworks {
		if strings.Contains(strings.Join(peerings, ""), networkPath(peer)) {
			e.sees[n][peer], e.sees[peer][n] = true, true
		}
	}
}

func (e *estate) addHub() {
	spokes := e.Perm(estateNetworks)[:e.IntN(4)]
	for _, n := range spokes {
		fields := fmt.Sprintf("hub: projects/p0/locations/global/hubs/core, linkedVpcNetwork: {uri: %s%s}", networkPath(n), e.oneOf("", "", ", excludeExportRanges: [10.128.0.0/16]"))
		e.list("name: projects/p0/locations/global/spokes/s%d, %s", n, fields)
		if e.IntN(3) == 0 {
			e.managed = append(e.managed, resource("Spoke", fmt.Sprint("s", n), fields, ""))
		}
		for _, other := range spokes {
			e.sees[n][other] = true
		}
	}
}

func (e *estate) addRange(n int, name string) {
	network := networkPath(n)
	link := fmt.Sprintf("projects/p%d/regions/us-east1/subnetworks/%s", n%3, name)
	switch cidr := e.take(n); e.IntN(7) {
	case 0:
		e.list("kind: 'compute#route', name: %s, network: %s, destRange: %s, nextHopVpnTunnel: t", name, network, cidr)
		e.list("kind: 'compute#route', name: all-%s, network: %s, destRange: %s, nextHopVpnTunnel: t", name, network, e.oneOf("0.0.0.0/0", "10.0.0.0/8", "10.127.0.0/16"))
	case 1:
		e.list("kind: 'compute#routerStatusResponse', result: {network: %s, bestRoutes: [{destRange: %s}]}", network, cidr)
	case 2:
		e.list("kind: 'compute#route', name: %s, network: %s, destRange: %s, %s: x", name, network, cidr, e.oneOf("nextHopHub", "nextHopPeering", "nextHopNetwork"))
		e.inUse[n] = e.inUse[n][:len(e.inUse[n])-1] // How far a peer's subnet reaches is the ledger's to say.
	case 3, 4:
		e.list("kind: 'compute#subnetwork', selfLink: %s, network: %s, ipCidrRange: %s, secondaryIpRanges: [{rangeName: pods, ipCidrRange: %s}]", link, network, cidr, e.take(n))
	default:
		e.list("kind: 'compute#subnetwork', selfLink: %s, network: %s, ipCidrRange: %s", link, network, cidr)
		e.list("kind: 'compute#route', name: %s, network: %s, destRange: %s, nextHopNetwork: %[2]s", name, network, cidr)
		fields := fmt.Sprintf("network: %s, ipCidrRange: %s", network, cidr)
		e.managed = append(e.managed, resource("Subnetwork", name+", labels: {team: "+e.oneOf("a", "b")+"}", fields, "id: "+link+", "+fields))
	}
}

var drawnRange = regexp.MustCompile(`ipCidrRange: ([0-9./]+)`)

// draw has the function draw some subnets in each network, beside what it can read of the managed resources.
func (e *estate) draw(t *testing.T, input string) (drawn [estateNetworks][]netip.Prefix) {
	t.Helper()
	var planned []string
	for i := range 10 * estateNetworks {
		planned = append(planned, resource("Subnetwork", fmt.Sprint("new", i), fmt.Sprintf("network: %s, ipCidrRange: /%d", networkPath(i%estateNetworks), 22+i/estateNetworks%3), ""))
	}
	read := slices.DeleteFunc(slices.Clone(e.managed), func(r string) bool {
		return strings.Contains(e.input, "matchLabels") && strings.Contains(r, "team: b")
	})
	got := runPlan(t, files{input: input, fleet: documents(read...), planned: documents(planned...)})
	matches := drawnRange.FindAllStringSubmatch(got.stdout, -1)
	for i, match := range matches {
		drawn[i%estateNetworks] = append(drawn[i%estateNetworks], netip.MustParsePrefix(match[1]))
	}
	if got.code != 0 || len(matches) != len(planned) {
		t.Fatalf("plan gave %v", got)
	}
	return drawn
}

// ruledOut keeps the draws that GCP would refuse, or that plan would avoid with all the files under an input.
func (e *estate) ruledOut(t *testing.T, input string, n int, drawn []netip.Prefix) []netip.Prefix {
	t.Helper()
	files := newReader(&streams{in: strings.NewReader(documents(slices.Concat(e.managed, e.gcloud)...)), err: &strings.Builder{}})
	given, err := files.readInput(InputFlags{Input: []string{saved(t, input)}})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, input)
	}
	records, err := files.readFleet(fleet.File, []string{"-"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	name, _ := gke.ParseName(gke.Network, networkPath(n))
	free := fleet.New(records...).Under(fleet.NewSettings(given.Input)).Taken().Free(fleet.NetworkNamed(name), estatePool)
	for other, isSeen := range e.sees[n] {
		if isSeen {
			free = free.Without(e.inUse[other]...)
		}
	}
	return slices.DeleteFunc(slices.Clone(drawn), free.Contains)
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := t.TempDir() + "/file.yaml"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func (e *estate) audit(t *testing.T, input, output string) outcome {
	t.Helper()
	got := runAudit(Audit{InputFlags: InputFlags{Input: []string{saved(t, input)}}, Output: output}, documents(slices.Concat(e.managed, e.gcloud)...))
	if got.code == exitTrouble {
		t.Fatalf("audit gave %v for:\n%s", got, input)
	}
	return got
}

func (e *estate) overlaps(t *testing.T, input string) int {
	t.Helper()
	return decode[audit.Report](t, e.audit(t, input, "json").stdout).Summary.Overlaps
}

func TestThePrintedInputStandsForAllTheFiles(t *testing.T) {
	var needed uint64
	for seed := range *estates {
		e := newEstate(seed)
		printed := e.audit(t, e.input, "input").stdout
		if diff := cmp.Diff(printed, e.audit(t, printed, "input").stdout); diff != "" {
			t.Errorf("seed %d: printing the input again changes it:\n%s", seed, diff)
		}
		if !strings.Contains(printed, "# The address plan.") || !strings.Contains(printed, "# Small subnets.") || strings.Contains(printed, "-tp/") {
			t.Errorf("seed %d: the input lacks its author's comments, or names Google's own networks:\n%s", seed, printed)
		}
		if before, after := e.overlaps(t, e.input), e.overlaps(t, printed); after != before && !e.lacksNetwork {
			t.Errorf("seed %d: audit finds %d certain overlaps, and %d with:\n%s", seed, before, after, printed)
		}
		if table := e.audit(t, printed, "table").stdout; strings.Contains(table, "Unseen") {
			t.Errorf("seed %d: a range stays unseen with:\n%s\n%s", seed, printed, table)
		}
		all := e.draw(t, printed)
		for n, drawn := range all {
			for other := range n {
				if e.sees[n][other] && ipam.SetOf(drawn).Overlaps(ipam.SetOf(all[other])) {
					t.Fatalf("seed %d: %s and %s draw the same range with:\n%s", seed, networkPath(n), networkPath(other), printed)
				}
			}
			wrong := append(e.ruledOut(t, e.input, n, drawn), e.ruledOut(t, printed, n, drawn)...)
			if len(wrong) > 0 {
				t.Fatalf("seed %d: %s draws %v with:\n%s\nbeside:\n%s%s", seed, networkPath(n), wrong, printed, strings.Join(e.managed, ""), strings.Join(e.gcloud, ""))
			}
		}
		if len(e.ruledOut(t, e.input, 0, e.draw(t, e.input)[0])) > 0 {
			needed++
		}
	}
	if needed < *estates/2 {
		t.Errorf("only %d of %d estates need more than their own input, which proves too little", needed, *estates)
	}
}
