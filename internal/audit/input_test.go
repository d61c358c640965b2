package audit

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const networkPath = "projects/p/global/networks/"

func subnetOf(network, name, cidr string) string {
	return managed("Subnetwork", name, "network: "+networkPath+network+", ipCidrRange: "+cidr)
}

func listedIn(network, cidr string) string {
	return strings.ReplaceAll(listedSubnet("s", cidr), "/prod", "/"+network)
}

func listedPeer(network, peer string) string {
	return fmt.Sprintf("{kind: 'compute#network', selfLink: %s%s, peerings: [{name: x, network: %[1]s%[3]s}]}", networkPath, network, peer)
}

func managedPeer(network, peer string) string {
	return managed("NetworkPeering", network+"-"+peer, "network: "+networkPath+network+", peerNetwork: "+networkPath+peer)
}

func listedRoute(cidr string) string {
	return "{kind: 'compute#route', name: dc, " + prod + ", destRange: " + cidr + ", nextHopVpnTunnel: t}"
}

// A findingCase wants a part of the line of each finding of one type, in order.
type findingCase struct {
	input, network, address string
	resources, want         []string
}

func checkFindings(t *testing.T, findingType FindingType, cases map[string]findingCase) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			req := request(t, tc.input, tc.resources)
			req.Network = tc.network
			if tc.address != "" {
				req.Address = netip.MustParsePrefix(tc.address)
			}
			var got []string
			for line := range strings.Lines(mustRun(t, req).Table()) {
				if strings.HasPrefix(line, "  "+string(findingType)+": ") {
					got = append(got, line)
				}
			}
			if !slices.EqualFunc(got, tc.want, strings.Contains) {
				t.Errorf("want %q, got %q", tc.want, got)
			}
		})
	}
}

func TestPoolFull(t *testing.T) {
	const pool = "pools: {nodes: {cidrs: [10.0.0.0/22], size: 23}}"
	low, high := subnetOf("prod", "a", "10.0.0.0/25"), subnetOf("prod", "b", "10.0.2.0/25")
	inDev, elsewhere := subnetOf("dev", "c", "10.0.2.0/25"), subnetOf("dev", "d", "10.9.0.0/24")
	const upperHalf = "pools: {pods: {cidrs: [10.128.0.0/9]}}"
	checkFindings(t, PoolFull, map[string]findingCase{
		"OneBlockIsLeft": {input: pool, resources: []string{low}},
		"Fragmented": {input: pool, resources: []string{low, high, elsewhere}, want: []string{
			"pools.nodes.cidrs (10.0.0.0/22) has no free /23 in p/prod, where 25% of it is used and the largest free block is a /24; add a CIDR to it, or draw smaller blocks with pools.nodes.size",
		}},
		"NothingIsFree":  {input: pool, resources: []string{subnetOf("prod", "a", "10.0.0.0/22")}, want: []string{"in p/prod; add a CIDR to it\n"}},
		"NetworksApart":  {input: pool, resources: []string{low, inDev}},
		"Peers":          {input: pool, resources: []string{low, inDev, managedPeer("prod", "dev"), managedPeer("dev", "prod")}, want: []string{"in p/dev, p/prod,"}},
		"ScopeAll":       {input: pool + ", fleet: {scope: All}", resources: []string{low, inDev}, want: []string{"in p/dev, p/prod,"}},
		"ARoute":         {input: pool, resources: []string{low, listedRoute("10.0.3.0/24")}, want: []string{"in p/prod,"}},
		"ASummaryRoute":  {input: pool, resources: []string{low, listedRoute("10.0.0.0/8")}},
		"PartlyReserved": {input: pool + ", reserved: [10.0.3.0/24]", resources: []string{low, elsewhere}, want: []string{"in p/prod,"}},
		"ReservedAlone":  {input: pool + ", reserved: [10.0.1.0/24, 10.0.3.0/24]", want: []string{"has no free /23, as the input reserves 10.0.1.0/24, 10.0.3.0/24; reserve less"}},
		"ReservedOnce":   {input: pool + ", reserved: [10.0.0.0/8]", resources: []string{low, elsewhere}, want: []string{"as the input reserves 10.0.0.0/8"}},
		"ReservedInOne":  {input: pool + ", networks: [{name: dev, reserved: [10.0.0.0/16]}]", resources: []string{low, elsewhere}, want: []string{"in p/dev;"}},
		"ReservedByItsEntry": {
			input: "networks: [{name: dev}, {name: prod, " + pool + ", reserved: [10.0.0.0/16]}]", want: []string{"networks[1].pools.nodes.cidrs (10.0.0.0/22) has no free /23, as"},
		},
		"OneRegion": {
			input: "pools: {nodes: {cidrs: [10.1.0.0/16], size: 23, regions: {us-east1: [10.0.0.0/22], us-west1: [10.2.0.0/22]}}}", resources: []string{low, high},
			want: []string{"pools.nodes.regions[us-east1] (10.0.0.0/22)"},
		},
		"Replaced":       {input: pool + ", networks: [{name: prod, pools: {nodes: {cidrs: [10.1.0.0/16]}}}]", resources: []string{low, high}},
		"Disabled":       {input: "pools: {master: {disabled: true}}, reserved: [172.16.0.0/12]", resources: []string{low}},
		"AutoMode":       {input: upperHalf, resources: []string{subnetOf("default", "a", "10.0.0.0/24")}, want: []string{"in p/default;"}},
		"NotCrossplanes": {input: upperHalf, resources: []string{low, listedIn("default", "10.142.0.0/20")}},
		"OnlyAConnector": {input: upperHalf, resources: []string{low, `{apiVersion: vpcaccess.gcp.upbound.io/v1beta2, kind: Connector, metadata: {name: c},
			spec: {forProvider: {network: default, ipCidrRange: 10.9.0.0/28}}}`}},
		"AnotherTeams": {input: upperHalf + ", fleet: {matchLabels: {team: a}}", resources: []string{
			subnetOf("dev", "a, labels: {team: a}", "10.0.0.0/24"), subnetOf("default", "b", "10.0.0.0/24"),
		}},
		"NothingIsManaged":  {input: pool, resources: []string{listedIn("dev", "10.0.0.0/22")}, want: []string{"in p/dev;"}},
		"NamedInThePlan":    {input: "networks: [{name: dev, " + pool + "}]", resources: []string{low, listedIn("dev", "10.0.0.0/22")}, want: []string{"in p/dev;"}},
		"InTheNetworkAsked": {input: pool, network: "prod", resources: []string{low, high, elsewhere}, want: []string{"in p/prod,"}},
		"InAnother":         {input: pool, network: "dev", resources: []string{low, high, elsewhere}},
		"AtAnAddress":       {input: pool, address: "10.0.0.1/32", resources: []string{low, high}},
	})
}

func TestAFullPoolListsAllItsNetworks(t *testing.T) {
	var subnets, want []string
	for i := range 5 {
		subnets = append(subnets, subnetOf(fmt.Sprint("n", i), fmt.Sprint("s", i), fmt.Sprintf("10.0.%d.0/24", i)))
		want = append(want, fmt.Sprint("p/n", i))
	}
	findings := mustRun(t, request(t, "fleet: {scope: All}, pools: {nodes: {cidrs: [10.0.0.0/21]}}", subnets)).Findings
	if len(findings) != 1 || !strings.Contains(findings[0].Message, "p/n2, and 2 more") {
		t.Fatalf("got %+v", findings)
	}
	if diff := cmp.Diff(want, findings[0].Networks); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestUnknownNetwork(t *testing.T) {
	inProd := []string{subnetOf("prod", "a", "10.0.0.0/24")}
	named := func(name string) string {
		return "networks: [{name: " + name + ", pools: {pods: {cidrs: [10.96.0.0/11]}}}]"
	}
	const hub = "networks: [{name: hub, reserved: [10.9.0.0/16]}]"
	checkFindings(t, UnknownNetwork, map[string]findingCase{
		"Mistyped":                       {input: named("prdo"), resources: inProd, want: []string{`networks[0].name is "prdo", which matches no network in the files (they have "prod")`}},
		"ByName":                         {input: named("prod"), resources: inProd},
		"ByURL":                          {input: named("'https://www.googleapis.com/compute/v1/" + networkPath + "prod'"), resources: inProd},
		"AnotherProject":                 {input: named("projects/q/global/networks/prod"), resources: inProd, want: []string{"projects/q/"}},
		"AProjectsNumber":                {input: named("projects/123456789012/global/networks/prod"), resources: inProd},
		"AnUnknownProject":               {input: named(networkPath + "prod"), resources: []string{managed("Subnetwork", "a", "network: prod")}},
		"TheDefault":                     {input: named("default"), resources: []string{managed("Cluster", "a", "project: p")}},
		"OnlyANetwork":                   {input: named("prod"), resources: []string{managed("Network", "prod", "project: p")}},
		"OnlyInGcloud":                   {input: named("dev"), resources: []string{listedIn("dev", "10.0.0.0/24")}},
		"OnlyAPeer":                      {input: named("dev"), resources: []string{managedPeer("prod", "dev")}},
		"OnlyAListedPeer":                {input: named("dev"), resources: []string{listedPeer("prod", "dev")}},
		"ALooseReference":                {input: named("dev"), resources: []string{managed("Subnetwork", "a", "networkRef: {name: gone}")}, want: []string{`"dev"`}},
		"BesideAPoolOfTerraformsCluster": {input: named("prdo"), resources: append(slices.Clone(inProd), managed("NodePool", "n", "cluster: theirs")), want: []string{`"prdo"`}},
		"ASelector": {input: named("dev"), want: []string{`"dev"`}, resources: []string{
			managed("Network", "a", "project: p"), managed("Network", "b", "project: p"), managed("Subnetwork", "s", "networkSelector: {}"),
		}},
		"ALoadBalancer":     {input: named("dev"), resources: []string{managed("GlobalAddress", "lb", "project: p")}, want: []string{"(they have none)"}},
		"InAList":           {input: "fleet: {peered: [[prod, prod], [prod, hbu]]}", resources: inProd, want: []string{`fleet.peered[1][1] is "hbu"`}},
		"PoolsOfAPeer":      {input: named("hub") + ", fleet: {peered: [[prod, hub]]}", resources: inProd, want: []string{"networks[0].name", "fleet.peered[0][1]"}},
		"PoolsUnderAll":     {input: named("prdo") + ", fleet: {scope: All}", resources: inProd, want: []string{"prdo"}},
		"ReservesForNobody": {input: hub, resources: inProd, want: []string{`"hub"`}},
		"ReservesForAPeer":  {input: hub + ", fleet: {peered: [[prod, hub]]}", resources: inProd},
		"ReservesForAll":    {input: hub + ", fleet: {scope: All}", resources: inProd},
		"InOneNetwork":      {input: named("prdo"), network: "prod", resources: inProd},
	})
}

func TestPublicRange(t *testing.T) {
	const chosen = "a, annotations: {gke.fn.crossplane.io/allocated: ipCidrRange}"
	const inDev = "networks: [{name: dev, pools: {master: {cidrs: [172.32.0.0/24]}}}]"
	both := []string{subnetOf("prod", "a", "10.0.0.0/24"), subnetOf("dev", "b", "10.0.0.0/24")}
	checkFindings(t, PublicRange, map[string]findingCase{
		"APool":        {input: "pools: {pods: {cidrs: [10.64.0.0/10, 110.64.0.0/10]}}", want: []string{"pools.pods.cidrs[1] is 110.64.0.0/10"}},
		"PartlyPublic": {input: "pools: {pods: {cidrs: [100.0.0.0/8]}}", want: []string{"100.0.0.0/8"}},
		"PrivatePools": {input: "pools: {pods: {cidrs: [100.64.0.0/10, 240.0.0.0/4, 198.18.0.0/15]}, nodes: {cidrs: [192.168.0.0/16, 192.0.2.0/24, 203.0.113.0/24]}}"},
		"Disabled":     {input: "pools: {master: {cidrs: [172.32.0.0/24], disabled: true}}"},
		"Reserved":     {input: "reserved: [11.0.0.0/8]"},
		"OfTheNetwork": {input: inDev, network: "dev", resources: both, want: []string{"networks[0].pools.master.cidrs[0]"}},
		"OfAnother":    {input: inDev, network: "prod", resources: both},
		"APin": {resources: []string{private("a", prod, "172.32.0.0/28")}, want: []string{
			"Cluster a: spec.forProvider.privateClusterConfig.masterIpv4CidrBlock is 172.32.0.0/28",
		}},
		"ARunningPin": {resources: []string{managed("Subnetwork", "a", prod+", ipCidrRange: 11.0.0.0/24", "ipCidrRange: 11.0.0.0/24")}, want: []string{"ipCidrRange is 11.0.0.0/24"}},
		"ASecondary":  {resources: []string{managed("Subnetwork", "a", prod+", secondaryIpRange: ["+secondary("pods", "11.0.0.0/16")+"]")}, want: []string{"secondaryIpRange[pods]"}},
		"ForPeering": {
			resources: []string{managed("GlobalAddress", "a", prod+", purpose: VPC_PEERING, address: 11.0.0.0, prefixLength: 20")}, want: []string{"11.0.0.0/20"},
		},
		"Drawn":           {resources: []string{subnetOf("prod", chosen, "11.0.0.0/24")}},
		"SharedServices":  {resources: []string{managed("Cluster", "a", prod+", ipAllocationPolicy: {servicesIpv4CidrBlock: 34.118.224.0/20}")}},
		"ALoadBalancer":   {resources: []string{managed("GlobalAddress", "a", "address: 34.1.2.3")}},
		"AnInternalRange": {resources: []string{managed("InternalRange", "a", prod+", ipCidrRange: 11.0.0.0/16")}},
		"OnlyInGcloud":    {resources: []string{listedSubnet("s", "11.0.0.0/24")}},
	})
}

// audit --output input reserves such a range, and must not then object to its own entry.
func TestInReservedRangeSparesWhatTheLabelsHide(t *testing.T) {
	const reserved, hidden = "reserved: [10.0.0.0/22]", ", fleet: {matchLabels: {team: a}}"
	subnet := []string{subnetOf("prod", "a", "10.0.0.0/22")}
	checkFindings(t, InReservedRange, map[string]findingCase{
		"Read":             {input: reserved, resources: subnet, want: []string{"10.0.0.0/22"}},
		"Hidden":           {input: reserved + hidden, resources: subnet},
		"BesideAHiddenOne": {input: reserved + hidden, resources: append(subnet, subnetOf("dev", "b, labels: {team: a}", "10.0.0.0/24")), want: []string{"10.0.0.0/24"}},
	})
}

func TestUnseen(t *testing.T) {
	const pool, cidr = "pools: {nodes: {cidrs: [10.0.0.0/16]}}", "10.0.8.0/22"
	const prodsPool, hubsList = "networks: [{name: prod, " + pool + "}]", ", networks: [{name: hub, reserved: [" + cidr + "]}]"
	theirs, ours, inHub := listedSubnet("s", cidr), subnetOf("prod", "a", "10.9.0.0/24"), listedIn("hub", cidr)
	listedPeers := []string{inHub, listedPeer("hub", "prod"), listedPeer("prod", "hub")}
	const ofPeer = "10.0.8.0/22 in p/hub lies in"
	checkFindings(t, Unseen, map[string]findingCase{
		"ASubnet": {input: pool, resources: []string{theirs}, want: []string{
			"Subnetwork s: its nodes range 10.0.8.0/22 lies in pools.nodes.cidrs (10.0.0.0/16), and only gcloud shows it, so the function may draw it in p/prod; reserve it",
		}},
		"OutsideThePools":  {input: pool, resources: []string{listedSubnet("s", "10.1.0.0/22")}},
		"Managed":          {input: pool, resources: []string{theirs, managed("Subnetwork", "s", prod+", project: p, ipCidrRange: "+cidr)}},
		"Reserved":         {input: pool + ", reserved: [10.0.0.0/20]", resources: []string{theirs}},
		"ReservedInHalves": {input: pool + ", reserved: [10.0.8.0/23], networks: [{name: prod, reserved: [10.0.10.0/23]}]", resources: []string{theirs}},
		"HalfReserved":     {input: pool + ", reserved: [10.0.8.0/23]", resources: []string{theirs}, want: []string{cidr}},
		"ReservedInDev":    {input: pool + ", networks: [{name: dev, reserved: [" + cidr + "]}]", resources: []string{theirs}, want: []string{cidr}},
		"ReadFromGCP":      {input: pool + ", gcp: {read: true}", resources: []string{theirs}},
		"AroundThePool":    {input: pool, resources: []string{listedSubnet("s", "10.0.0.0/15")}, want: []string{"10.0.0.0/15 overlaps pools.nodes.cidrs"}},
		"ItsPartIsCovered": {input: pool + ", reserved: [10.0.0.0/16]", resources: []string{listedSubnet("s", "10.0.0.0/15")}},
		"InTwoLists":       {input: "pools: {nodes: {cidrs: [10.0.0.0/16], regions: {us-west1: [10.0.0.0/17]}}}", resources: []string{theirs}, want: []string{cidr}},
		"InAnotherRegion":  {input: "pools: {nodes: {regions: {us-west1: [10.0.0.0/16]}}}", resources: []string{theirs}, want: []string{"pools.nodes.regions[us-west1]"}},
		"ARoute":           {input: pool, resources: []string{listedRoute(cidr)}, want: []string{"Route dc: its destination " + cidr}},
		"ASummaryRoute":    {input: pool, resources: []string{listedRoute("10.0.0.0/8")}},
		"RefusedByGCP":     {input: pool + ", fleet: {matchLabels: {team: a}}", resources: []string{private(refused(cidr), prod, "172.16.0.0/28")}},
		"AutoMode":         {input: "pools: {nodes: {cidrs: [10.0.0.0/8]}}", resources: []string{listedIn("default", "10.142.0.0/20")}},
		"AClusterShowsIt": {input: "pools: {pods: {cidrs: [10.64.0.0/10]}}", resources: []string{
			listedSubnet("s", cidr, secondary("pods", "10.64.0.0/18")), managed("Cluster", "a", prod, pods("10.64.0.0/18", "pods")),
		}},
		"AnotherNetworksPool":  {input: prodsPool, resources: []string{ours, inHub}},
		"APeersPool":           {input: prodsPool + ", fleet: {peered: [[hub, prod]]}", resources: []string{ours, inHub}, want: []string{ofPeer + " networks[0].pools.nodes.cidrs"}},
		"ScopeAll":             {input: prodsPool + ", fleet: {scope: All}", resources: []string{ours, inHub}, want: []string{ofPeer}},
		"ReservedInThePeer":    {input: pool + hubsList + ", fleet: {peered: [[hub, prod]]}", resources: listedPeers},
		"AnUnseenPeering":      {input: pool + hubsList, resources: listedPeers, want: []string{"may draw it in p/prod"}},
		"WhereCrossplaneDraws": {input: pool, resources: append(slices.Clone(listedPeers), ours), want: []string{"may draw it in p/prod"}},
		"OfTheNetworksPeer":    {input: prodsPool, network: "prod", resources: listedPeers, want: []string{ofPeer}},
		"OfAnotherNetwork":     {input: pool, network: "prod", resources: []string{ours, inHub}},
		"AtItsAddress":         {input: pool, address: "10.0.8.1/32", resources: []string{theirs}, want: []string{cidr}},
		"AtAnother":            {input: pool, address: "10.9.0.1/32", resources: []string{theirs, ours}},
	})
}
