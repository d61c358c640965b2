package cli

import (
	"fmt"
	"strings"
	"testing"
)

const inVPC = "network: projects/p/global/networks/vpc"

func route(name, destination, nextHop string) string {
	return fmt.Sprintf("{kind: 'compute#route', name: %s, %s, destRange: %s, %s}\n", name, inVPC, destination, nextHop)
}

func static(destination string) string { return route("dc", destination, "nextHopVpnTunnel: t") }

func learned(destination string) string {
	return fmt.Sprintf("{kind: 'compute#routerStatusResponse', result: {%s, bestRoutes: [{destRange: %s, routeType: BGP}]}}\n", inVPC, destination)
}

func TestPlanBesideRoutes(t *testing.T) {
	const pool = "pools: {nodes: {cidrs: [10.0.0.0/20, 10.1.0.0/20], size: 24}}"
	const external = "s, annotations: {crossplane.io/external-name: old}"
	pinned, drawn := resource("Subnetwork", "s", inVPC+", ipCidrRange: 10.50.0.0/20", ""), resource("Subnetwork", "s", inVPC, "")
	inSpoke := strings.Replace(pinned, "/vpc", "/spoke", 1)
	peered := func(a, b string) string {
		const ends = "network: projects/p/global/networks/%s, peerNetwork: projects/p/global/networks/%s"
		return documents(resource("NetworkPeering", a+b, fmt.Sprintf(ends, a, b), ""), resource("NetworkPeering", b+a, fmt.Sprintf(ends, b, a), ""))
	}
	withRange := resource("Subnetwork", "s", inVPC, "ipCidrRange: 10.9.0.0/22, secondaryIpRange: [{rangeName: gke-c-pods-0a1b2c3d, ipCidrRange: 10.50.0.0/20}]")
	user := resource("Cluster", "c", inVPC+", enableAutopilot: true, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.50.0.0/20}", "")
	running := func(spec string) string {
		return resource("Subnetwork", external, inVPC+", ipCidrRange: "+spec, "id: projects/p/regions/us-east1/subnetworks/old, ipCidrRange: 10.50.0.0/22")
	}
	for name, tc := range map[string]struct {
		files
		wantCode      int
		prints, warns string
	}{
		"a pin contains a learned route": {files{planned: pinned, fleet: learned("10.50.1.0/24")}, 1, "", "10.50.1.0/24"},
		"a pin equals a static route":    {files{planned: pinned, fleet: static("10.50.0.0/20")}, 1, "", "routes/dc"},
		"a pin contains a summary":       {files{planned: pinned, fleet: static("10.50.0.0/22"), input: "pools: {master: {cidrs: [10.50.0.0/24]}}"}, 1, "", "10.50.0.0/22"},
		"a cluster's pin contains one": {
			files{planned: resource("Cluster", "c", inVPC+", ipAllocationPolicy: {clusterIpv4CidrBlock: 10.48.0.0/14}", ""), fleet: learned("10.50.1.0/24")}, 1, "", "10.50.1.0/24",
		},
		"a peer's route is under a pin":                    {files{planned: inSpoke, fleet: documents(learned("10.50.1.0/24"), peered("vpc", "spoke"))}, 1, "", `network "vpc"`},
		"the route is two peerings away":                   {files{planned: inSpoke, fleet: documents(static("10.50.0.0/20"), peered("vpc", "hub"), peered("hub", "spoke"))}, 0, "10.50.0.0/20", `network "vpc"`},
		"the route is of a network on its list":            {files{planned: inSpoke, fleet: learned("10.50.1.0/24"), input: "fleet: {peered: [[vpc, spoke]]}"}, 0, "10.50.0.0/20", "10.50.1.0/24"},
		"a pin lies in a subnet that only its route shows": {files{planned: pinned, fleet: route("own", "10.50.0.0/16", "nextHopNetwork: vpc")}, 1, "", "10.50.0.0/16"},
		"a pin lies inside a route":                        {files{planned: pinned, fleet: static("10.50.0.0/16")}, 0, "10.50.0.0/20", ""},
		"a pin lies inside a summary":                      {files{planned: pinned, fleet: static("10.0.0.0/8")}, 0, "10.50.0.0/20", ""},
		"the route is another network's":                   {files{planned: strings.Replace(pinned, "/vpc", "/other", 1), fleet: learned("10.50.1.0/24")}, 0, "10.50.0.0/20", ""},
		"the route may be this network's":                  {files{planned: strings.Replace(pinned, inVPC, "network: vpc", 1), fleet: learned("10.50.1.0/24")}, 0, "10.50.0.0/20", "10.50.1.0/24"},
		"the route is to the very subnet":                  {files{planned: user, fleet: documents(route("own", "10.50.0.0/20", "nextHopNetwork: vpc"), withRange)}, 0, "10.50.0.0/20", ""},
		"the pin has an external name":                     {files{planned: strings.Replace(pinned, "name: s", "name: "+external, 1), fleet: learned("10.50.1.0/24")}, 0, "10.50.0.0/20", "10.50.1.0/24"},
		"the pin allows the overlap": {
			files{planned: strings.Replace(pinned, inVPC, inVPC+", allowSubnetCidrRoutesOverlap: true", 1), fleet: learned("10.50.1.0/24")}, 0, "10.50.0.0/20", "10.50.1.0/24",
		},
		"a growth would cover a route":    {files{planned: running("10.50.0.0/20"), observed: running("10.50.0.0/22"), fleet: learned("10.50.8.0/24")}, 0, "ipCidrRange: 10.50.0.0/22}}, status", "10.50.8.0/24"},
		"a growth covers no further one":  {files{planned: running("10.50.0.0/20"), observed: running("10.50.0.0/22"), fleet: static("10.50.1.0/24")}, 0, "10.50.0.0/20", ""},
		"a pin lies inside a hub's route": {files{planned: pinned, fleet: route("ncc", "10.50.0.0/16", "nextHopHub: h")}, 1, "", "10.50.0.0/16"},

		"a spoke's subnet holds a pool's CIDR": {files{planned: drawn, input: pool, fleet: route("ncc", "10.0.0.0/16", "nextHopHub: h")}, 0, "10.1.0.0/24", ""},
		"an own subnet holds a pool's CIDR":    {files{planned: drawn, input: pool, fleet: route("own", "10.0.0.0/16", "nextHopNetwork: vpc")}, 0, "10.1.0.0/24", ""},
		"a hub passes on a summary":            {files{planned: drawn, input: pool, fleet: route("ncc", "10.0.0.0/8", "nextHopHub: h, routeType: BGP")}, 0, "10.0.0.0/24", ""},
	} {
		t.Run(name, func(t *testing.T) {
			got := runPlan(t, tc.files)
			complains := strings.Contains(got.stderr, "warning") || strings.Contains(got.stderr, "refused")
			if got.code != tc.wantCode || !strings.Contains(got.stdout, tc.prints) || !strings.Contains(got.stderr, tc.warns) || complains != (tc.warns != "") {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestAuditOfRoutes(t *testing.T) {
	listed := documents(
		static("10.104.0.0/14"), learned("10.50.1.0/24"), learned("10.50.1.0/24"), route("out", "0.0.0.0/0", "nextHopGateway: g"), route("all", "192.168.0.0/16", "nextHopIlb: i"),
		resource("Subnetwork", "s", inVPC, "ipCidrRange: 10.0.0.0/22"), route("own", "10.0.0.0/22", "nextHopNetwork: vpc"), route("hidden", "10.8.0.0/28", "nextHopNetwork: vpc"),
		resource("Cluster", "c", inVPC, "clusterIpv4Cidr: 10.4.0.0/14"), route("node", "10.4.1.0/24", "nextHopInstance: i"),
	)
	const summary = "192.168.0.0/16 is only a summary"
	for name, tc := range map[string]struct {
		output, address string
		says, lacks     []string
	}{
		"the table":             {"table", "", []string{"2 ranges: 0 overlaps"}, []string{"Route"}},
		"the reserved list":     {"reserved", "", []string{"- 10.104.0.0/14", "- 10.50.1.0/24", "- 10.8.0.0/28", "# " + summary}, []string{"0.0.0.0/0", "- 192.168", "10.0.0.0/22", "10.4.1.0"}},
		"the networks":          {"networks", "", []string{"      - 10.104.0.0/14", "# " + summary}, []string{"0.0.0.0/0", "- 192.168"}},
		"the input":             {"input", "", []string{"- 10.104.0.0/14 # Route dc in p/vpc", "# audit: " + summary}, []string{"0.0.0.0/0", "- 192.168", "10.4.1.0"}},
		"an address on a route": {"table", "10.50.1.7", []string{"10.50.1.0/24  routed", "1 range:"}, []string{"Nobody", "0.0.0.0/0"}},
		"one in a subnet":       {"table", "10.0.0.7", []string{"Subnetwork s", "1 range:"}, []string{"Route"}},
		"one under a summary":   {"table", "192.168.3.4", []string{"Nobody holds", "192.168.0.0/16 (Route all in p/vpc)"}, []string{"0.0.0.0/0"}},
	} {
		t.Run(name, func(t *testing.T) {
			command := Audit{Output: tc.output}
			if tc.address != "" && command.Address.UnmarshalText([]byte(tc.address)) != nil {
				t.Fatalf("%s is no address", tc.address)
			}
			checkWords(t, runAudit(command, listed), tc.says, tc.lacks)
		})
	}
}

func checkWords(t *testing.T, got outcome, says, lacks []string) {
	t.Helper()
	for _, words := range says {
		if got.code != 0 || !strings.Contains(got.stdout, words) {
			t.Errorf("want %q in %v", words, got)
		}
	}
	for _, words := range lacks {
		if strings.Contains(got.stdout, words) {
			t.Errorf("want no %q in %v", words, got)
		}
	}
}
