package audit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/fleet"
)

func TestOverlaps(t *testing.T) {
	const m, p, dev = "172.16.0.0/28", "10.4.0.0/14", "network: projects/p/global/networks/dev"
	subnet := managed("Subnetwork", "s", prod+", ipCidrRange: 10.0.0.0/22, secondaryIpRange: ["+secondary("pods", p)+"]")
	user := func(name, subnetwork string) string {
		return managed("Cluster", name, prod+", subnetwork: "+subnetwork+", "+pods("", "pods"), pods(p, "pods"))
	}
	internal := managed("InternalRange", "r", prod+", ipCidrRange: 10.0.0.0/16")
	address := managed("GlobalAddress", "g", prod+", address: 10.0.0.0, prefixLength: 16")
	carved := managed("Subnetwork", "s", prod+", reservedInternalRange: r", "ipCidrRange: 10.0.0.0/22")
	secondSubnet := listedCluster("a", "nodePools: [{networkConfig: {podRange: more, podIpv4CidrBlock: "+p+", subnetwork: projects/p/regions/us-east1/subnetworks/extra}}]")
	const routes = "clusterIpv4Cidr: " + p + ", servicesIpv4Cidr: 10.7.240.0/20"
	const running = "id: projects/p/locations/us-east1/clusters/a"
	const newPool = "clusterRef: {name: a}, networkConfig: {createPodRange: true, podIpv4CidrBlock: " + p + "}"
	withConfig := func(name, resource string) string {
		return strings.Replace(resource, "spec: {", "spec: {providerConfigRef: {name: "+name+"}, ", 1)
	}

	cases := map[string]struct {
		reason, input string
		resources     []string
		wantRanges    int
		want          []string
	}{
		"Same":       {"One range in one network.", "", []string{private("a", prod, m), private("b", "network: prod, project: p", m)}, 2, []string{"a=b"}},
		"Nested":     {"A range inside another, of another use.", "", []string{private("a", prod, "10.0.1.0/28"), subnet}, 3, []string{"a=s"}},
		"Different":  {"Networks are apart.", "", []string{private("a", prod, m), private("b", dev, m), private("c", "network: prod, project: q", m)}, 3, nil},
		"Maybe":      {"A bare name's project isn't known.", "", []string{private("a", prod, m), private("b", "network: prod", m)}, 2, []string{"a~b"}},
		"Unresolved": {"A reference may lead anywhere.", "", []string{private("a", dev, m), private("b", "networkRef: {name: x}", m)}, 2, []string{"a~b"}},
		"Resolved": {"A Network in the files settles it.", "", []string{
			private("a", dev, m), private("b", "networkRef: {name: dev}", m), managed("Network", "dev", "project: p"),
		}, 2, []string{"a=b"}},
		"Peered": {"Lists don't merge.", "fleet: {peered: [[hub, prod], [hub, dev]]}", []string{
			private("a", prod, m), private("b", dev, m), private("h", "network: hub", m),
		}, 3, []string{"a=h", "b=h"}},
		"ScopeAll": {"One address space.", "fleet: {scope: All}", []string{private("a", prod, m), private("b", dev, m)}, 2, []string{"a=b"}},
		"Own":      {"A cluster can collide with itself.", "", []string{managed("Cluster", "a", prod+", "+master("10.4.0.0/28")+", "+pods(p, ""))}, 2, []string{"a=a"}},
		"Blocked":  {"It holds nothing.", "", []string{private("a", prod, m), private(inState("b", "Blocked", ""), prod, m)}, 1, nil},
		"Proposed": {"It holds its range.", "", []string{private("a", prod, m), private(inState("b", "Proposed", ""), prod, m)}, 2, []string{"a=b"}},
		"SharedServices": {"Every cluster has it.", "", []string{
			managed("Cluster", "a", prod, "servicesIpv4Cidr: 34.118.224.0/20"), listedCluster("b", "servicesIpv4Cidr: 34.118.224.0/20"),
		}, 0, nil},

		"NamedRange":         {"Clusters share a subnet's range.", "", []string{subnet, user("a", "s"), user("b", "s")}, 2, nil},
		"NamedWithoutSubnet": {"The subnet may not be in the files.", "", []string{user("a", "s"), user("b", "s"), user("c", "")}, 1, nil},
		"NamedElsewhere":     {"The same name in another subnet is another range.", "", []string{subnet, user("a", "other")}, 3, []string{"a=s"}},
		"NamedInAPeer": {"Peering doesn't make two ranges one.", "fleet: {scope: All}", []string{
			user("a", "s"), strings.ReplaceAll(user("b", "s"), prod, dev),
		}, 2, []string{"a=b"}},
		"PinOnNamed": {"GKE would make a second range.", "", []string{subnet, managed("Cluster", "a", prod+", subnetwork: s, "+pods(p, ""))}, 3, []string{"a=s"}},
		"TwoSubnets": {"Subnets never share.", "", []string{subnet, strings.Replace(subnet, "name: s", "name: t", 1)}, 4, []string{"s=t", "s=t"}},
		"NodePool": {"It shows its cluster's range, which both sources list.", "", []string{
			managed("Cluster", "a", "network: prod", running, prod, pods(p, "")), listedCluster("a", "clusterIpv4Cidr: "+p),
			managed("NodePool", "np", "cluster: a, project: p", "networkConfig: {podIpv4CidrBlock: "+p+"}"),
		}, 1, nil},
		"NodePoolCreates": {"It can't create its cluster's range again.", "", []string{
			managed("Cluster", "a", prod, pods(p, "")),
			managed("NodePool", "np", "clusterRef: {name: a}, networkConfig: {createPodRange: true, podRange: x, podIpv4CidrBlock: "+p+"}"),
		}, 2, []string{"a=np"}},
		"NodePoolsOwnRange": {"gcloud shows it in the cluster and in the subnet.", "", []string{
			listedCluster("a", "nodePools: [{networkConfig: {podRange: extra, podIpv4CidrBlock: "+p+"}}]"), listedSubnet("s", "10.0.0.0/22", secondary("extra", p)),
		}, 2, nil},
		"SecondSubnet":        {"A node pool may use another subnet than its cluster.", "", []string{secondSubnet, listedSubnet("extra", "10.0.4.0/22", secondary("more", p))}, 2, nil},
		"ThirdSubnet":         {"But only the one that it names.", "", []string{secondSubnet, listedSubnet("third", "10.0.4.0/22", secondary("more", p))}, 3, []string{"a=third"}},
		"RoutesBased":         {"Its services lie in its own pod range.", "", []string{managed("Cluster", "a", prod, "networkingMode: ROUTES", routes)}, 2, nil},
		"RoutesBasedInGcloud": {"There it lacks IP aliases.", "", []string{listedCluster("a", routes+", ipAllocationPolicy: {useRoutes: true}")}, 2, nil},
		"RoutesBasedLegacy": {"The legacy provider copies a policy into the spec.", "", []string{
			strings.Replace(managed("Cluster", "a", prod+", clusterIpv4Cidr: "+p+", ipAllocationPolicy: {}", routes), "upbound.io", "crossplane.io", 1),
		}, 2, nil},
		"VPCNative": {"Its services don't.", "", []string{managed("Cluster", "a", prod, "networkingMode: VPC_NATIVE", routes)}, 2, []string{"a=a"}},
		"OthersServices": {"Nor do another cluster's.", "", []string{
			managed("Cluster", "a", prod, "networkingMode: ROUTES, clusterIpv4Cidr: "+p), managed("Cluster", "b", prod, "networkingMode: ROUTES, servicesIpv4Cidr: 10.7.240.0/20"),
		}, 2, []string{"a=b"}},
		"SharedServicesInSubnets": {"Only a cluster's services are exempt.", "", []string{listedSubnet("s", "34.118.224.0/20"), listedSubnet("t", "34.118.224.0/24")}, 2, []string{"s=t"}},
		"MovedProposal": {"An older copy's proposal has moved on.", "", []string{
			private(inState("a, resourceVersion: '999'", "Proposed", ""), prod, m), private("a, resourceVersion: '1000'", prod, "172.16.0.16/28"), private("b", prod, m),
		}, 2, nil},
		"AnotherInternalRange": {"The subnet must name this one.", "", []string{strings.Replace(internal, "name: r", "name: x", 1), carved}, 2, []string{"s=x"}},
		"InternalRange":        {"It backs the subnet.", "", []string{internal, carved}, 2, nil},
		"GlobalAddress":        {"An address is no InternalRange.", "", []string{address, carved}, 2, []string{"g=s"}},
		"NotBacked":            {"The subnet must say so.", "", []string{internal, listedSubnet("s", "10.0.0.0/22")}, 2, []string{"r=s"}},
		"BackedInGcloud": {"gcloud says so too.", "", []string{
			managed("InternalRange", "r", prod+", ipCidrRange: "+p), listedSubnet("s", "10.0.0.0/22", secondary("x, reservedInternalRange: r", p)),
		}, 3, nil},
		"PublicAddress": {"A load balancer's is in no network.", "", []string{managed("GlobalAddress", "g", "", "address: 203.0.113.7")}, 0, nil},
		"GrowingSubnet": {"The spec is ahead of the status.", "", []string{managed("Subnetwork", "s", prod+", ipCidrRange: 10.0.0.0/20", "ipCidrRange: 10.0.0.0/22")}, 2, nil},
		"IgnoredPodRange": {"GKE gave both another range.", "", []string{
			managed("Cluster", "a", prod+", networkingMode: VPC_NATIVE, clusterIpv4Cidr: "+p, pods("10.8.0.0/14", "")),
			managed("Cluster", "b", prod+", networkingMode: VPC_NATIVE, clusterIpv4Cidr: "+p, pods("10.12.0.0/14", "")),
		}, 2, nil},

		"BothSources":      {"A cluster and a subnet count once.", "", []string{private("a", "network: prod", m), listedCluster("a", master(m)), subnet, listedSubnet("s", "10.0.0.0/22", secondary("pods", p))}, 3, nil},
		"ExternalName":     {"It goes by the name in GCP.", "", []string{private("x, annotations: {crossplane.io/external-name: a}", prod, m), listedCluster("a", master(m))}, 1, nil},
		"ProjectNumber":    {"A link may have the project's number.", "", []string{managed("Cluster", "a", prod+", "+master(m), strings.Replace(running, "/p/", "/42/", 1)), listedCluster("a", master(m))}, 1, nil},
		"OtherProject":     {"One of its name on a Shared VPC is another cluster.", "", []string{private("a", prod+", project: q", m), listedCluster("a", master(m))}, 2, []string{"a=a"}},
		"SavedTwice":       {"Two files may have one object.", "", []string{private("a, resourceVersion: '1'", prod, m), private("a, resourceVersion: '2'", prod, m)}, 1, nil},
		"TwoControlPlanes": {"Each may have an object of this name.", "", []string{private("a, resourceVersion: '1'", prod, m), private("a, resourceVersion: '2'", dev, m)}, 2, nil},
		"TwoEnvironments":  {"Files from git differ only in the project.", "", []string{private("a", prod+", project: dev", m), private("a", prod+", project: prod", m)}, 2, []string{"a=a"}},
		"TwoConfigs":       {"Or in the provider config.", "", []string{private("a", prod, m), withConfig("other", private("a", prod, m))}, 2, []string{"a=a"}},
		"TwoZones":         {"Or in the location.", "", []string{private("a", prod, m), strings.Replace(private("a", prod, m), "us-east1", "us-east1-b", 1)}, 2, []string{"a=a"}},
		"EachSavedTwice": {"Each copy finds its own.", "", []string{
			private("a, uid: x, resourceVersion: '1'", prod, m), private("a, uid: z, resourceVersion: '2'", prod, m), private("a, uid: x, resourceVersion: '3'", prod, m),
		}, 2, []string{"a=a"}},
		"TwoUIDs":       {"A copy without one doesn't join them.", "", []string{private("a", prod, m), private("a, uid: x", prod, m), private("a, uid: z", prod, m)}, 2, []string{"a=a"}},
		"TwoUIDsOneGCP": {"The status shows one cluster.", "", []string{managed("Cluster", "a, uid: x", prod+", "+master(m), running), managed("Cluster", "a, uid: z", prod+", "+master(m), running)}, 1, nil},
		"PoolOfMerged": {"Only gcloud knows the project of its cluster.", "", []string{
			managed("Cluster", "a", "network: prod"), listedCluster("a", ""), listedSubnet("x", "10.4.0.0/22"), managed("NodePool", "np", newPool),
		}, 2, []string{"np=x"}},
		"PoolOfOneName": {"Its project says which cluster is its own.", "", []string{
			managed("Cluster", "a", prod+", project: p"), managed("Cluster", "a", dev+", project: q"), listedSubnet("x", "10.4.0.0/22"), managed("NodePool", "np", newPool+", project: p"),
		}, 2, []string{"np=x"}},
		"ClusterOfMerged": {"Or of its subnet.", "", []string{
			managed("Subnetwork", "s", "network: prod"), listedSubnet("s", "10.0.0.0/22"), private("a", "subnetworkRef: {name: s}", "10.0.0.0/28"),
		}, 2, []string{"a=s"}},
		"TwoNamespaces": {"Two objects of one name are rivals.", "", []string{private("a, namespace: one", prod, m), private("a, namespace: two", prod, m)}, 2, []string{"a=a"}},
		"MadeByGKE": {"Only the names tell, as a spec has no more.", "", []string{
			managed("Cluster", "a", "network: prod, "+master(m)+", "+pods(p, "")),
			listedSubnet("gke-a-1f2e3d4c-pe-subnet", m), listedSubnet("s", "10.0.0.0/22", secondary("gke-a-pods-1f2e3d4c", p)),
		}, 3, nil},
		"MadeForAnother": {"It doesn't excuse a second cluster.", "", []string{private("a", prod, m), private("a-2", prod, m), listedSubnet("gke-a-2-1f2e3d4c-pe-subnet", m)}, 2, []string{"a=a-2"}},
		"EndpointSubnet": {"The cluster names it.", "", []string{
			listedCluster("a", master(m+", privateEndpointSubnetwork: projects/p/regions/us-east1/subnetworks/e")), listedSubnet("e", m),
		}, 1, nil},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, request(t, tc.input, tc.resources))
			got := slices.Sorted(slices.Values(pairs(report)))
			if diff := cmp.Diff(tc.want, got); diff != "" || report.Summary.Ranges != tc.wantRanges {
				t.Errorf("%s\nwant %d ranges, and overlaps -want +got:\n%s\n%s", tc.reason, tc.wantRanges, diff, report.Table())
			}

			slices.Reverse(tc.resources)
			if diff := cmp.Diff(report.Table(), mustRun(t, request(t, tc.input, tc.resources)).Table()); diff != "" {
				t.Errorf("the order of the files matters:\n%s", diff)
			}
		})
	}
}

func TestOverlapsMatchAComparisonOfEveryPair(t *testing.T) {
	networks := []string{
		"network: a", "network: b", "network: a, project: p", "network: a, project: q", "network: a, project: '42'", "network: b, project: p",
		"network: projects/q/global/networks/b", "network: c, project: p", "networkRef: {name: x}", "networkRef: {name: z}",
	}
	inputs := []string{"", "fleet: {scope: All}", "fleet: {peered: [[a, c]]}", "fleet: {peered: [[projects/p/global/networks/a, b], [projects/q/global/networks/b, c]]}"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var resources []string
		for i := range fleet.MaxPartners + 1 {
			cidr := fmt.Sprintf("10.0.%d.0/%d", random.IntN(8), 21+random.IntN(4))
			resources = append(resources, managed("Subnetwork", fmt.Sprintf("s%02d", i), networks[random.IntN(len(networks))]+", ipCidrRange: "+cidr))
		}
		req := request(t, inputs[random.IntN(len(inputs))], resources)

		var all []*fleet.Record
		for _, holder := range req.Ledger.Holders() {
			all = append(all, holder.First)
		}
		index, spaces := req.Ledger, fleet.NewSettings(req.Input).Spaces
		var want []string
		for i, a := range all {
			for _, b := range all[i+1:] {
				sign := map[fleet.Relation]string{fleet.Same: "=", fleet.Maybe: "~"}[spaces.Relate(index.NetworkOf(a), index.NetworkOf(b))]
				if sign != "" && a.Ranges()[0].Prefix.Overlaps(b.Ranges()[0].Prefix) {
					want = append(want, a.Name+sign+b.Name)
				}
			}
		}
		slices.Sort(want)
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(pairs(mustRun(t, req))))); diff != "" {
			t.Fatalf("with %v and\n%s\n-want +got:\n%s", req.Input.Fleet, strings.Join(resources, "\n"), diff)
		}
	}
}

func TestACertainOverlapIsNotCrowdedOut(t *testing.T) {
	var resources []string
	for i := range 3 * fleet.MaxPartners {
		resources = append(resources, private(fmt.Sprintf("a%02d", i), fmt.Sprintf("networkRef: {name: n%d}", i), "172.16.0.0/28"))
	}
	resources = append(resources, private("x", prod, "172.16.0.0/28"), private("z", prod, "172.16.0.0/28"))
	got := pairs(mustRun(t, request(t, "", resources)))
	if !slices.Contains(got, "x=z") || len(got) > len(resources)*fleet.MaxPartners {
		t.Errorf("want x=z among at most %d pairs, got %q", len(resources)*fleet.MaxPartners, got)
	}
}

// BenchmarkShapes has the fleets in which comparing pairs would be quadratic.
func BenchmarkShapes(b *testing.B) {
	shapes := map[string]func(i int) string{
		"OneRangeInOneVPC":     func(int) string { return prod },
		"OneRangeInEachVPC":    func(i int) string { return fmt.Sprintf("network: vpc-%d", i) },
		"DefaultInEachProject": func(i int) string { return fmt.Sprintf("network: default, project: p%d", i) },
	}
	for name, network := range shapes {
		for _, count := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", name, count), func(b *testing.B) {
				resources := make([]string, count)
				for i := range resources {
					resources[i] = managed("Cluster", fmt.Sprint("c", i), network(i)+", subnetwork: s, "+master("172.16.0.0/28"), pods("10.4.0.0/14", "pods"))
				}
				req := request(b, "", resources)
				for b.Loop() {
					mustRun(b, req)
				}
			})
		}
	}
}
