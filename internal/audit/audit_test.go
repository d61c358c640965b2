package audit

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"function-gke/input/v1beta1"
	"function-gke/internal/input"
)

func TestPools(t *testing.T) {
	const small = "pools: {master: {cidrs: [172.16.0.0/26]}}"
	a, b := private("a", prod, "172.16.0.0/28"), private("b", "network: dev, project: p", "172.16.0.16/28")
	cases := map[string]struct {
		reason, input string
		resources     []string
		want          []string
	}{
		"PerNetwork": {"Each network has the whole pool.", small, []string{a, b}, []string{"p/dev master 16/64 3", "p/prod master 16/64 3"}},
		"Peered":     {"Peers share it.", small + ", fleet: {peered: [[prod, dev]]}", []string{a, b}, []string{"p/dev master 32/64 2", "p/prod master 32/64 2"}},
		"ScopeAll":   {"So does everyone.", small + ", fleet: {scope: All}", []string{a, b}, []string{"p/dev master 32/64 2", "p/prod master 32/64 2"}},
		"Maybe":      {"The function avoids what may be there.", small, []string{a, private("b", "networkRef: {name: x}", "172.16.0.16/28")}, []string{"p/prod master 32/64 2"}},
		"Reserved":   {"One address spoils a block.", small + ", reserved: [172.16.0.17/32]", []string{a}, []string{"p/prod master 17/64 2"}},
		"OwnPlan": {
			"A network has its own pools and reserved ranges.",
			small + ", networks: [{name: dev, pools: {privateServices: {cidrs: [10.8.0.0/19]}}, reserved: [172.16.0.32/27]}]",
			[]string{a, b, managed("GlobalAddress", "g", "project: p, network: dev, address: 10.8.0.0, prefixLength: 20")},
			[]string{"p/dev master 48/64 1", "p/dev privateServices 4096/8192 1", "p/prod master 16/64 3"},
		},
		"AutoMode": {
			"The default network keeps 10.128.0.0/9.", "pools: {master: {disabled: true}, pods: {cidrs: [10.0.0.0/8], size: 10}}",
			[]string{managed("Cluster", "d", "project: p"), a}, []string{"p/default pods 8388608/16777216 2", "p/prod pods 0/16777216 4"},
		},
		"Regions": {
			"A region has a row of its own.", "pools: {master: {cidrs: [172.16.0.0/26], regions: {us-east1: [172.20.0.0/27]}}}",
			[]string{a}, []string{"p/prod master 16/64 3", "p/prod masterus-east1 0/32 2"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, network := range mustRun(t, request(t, tc.input, tc.resources)).Networks {
				for _, p := range network.Pools {
					got = append(got, fmt.Sprintf("%s %s%s %d/%d %d", network.ID, p.Name, p.Region, p.UsedAddresses, p.Addresses, p.ClustersThatFit))
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestFindings(t *testing.T) {
	const m = "172.16.0.0/28"
	const counted = prod + ", initialNodeCount: 1"
	shielded := managed("Cluster", "a", "enableAutopilot: true, enableShieldedNodes: true")
	misnamed := []string{
		managed("Subnetwork", "s", prod+", secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.64.0.0/18}]"),
		managed("Cluster", "a", counted+", subnetworkRef: {name: s}, ipAllocationPolicy: {clusterSecondaryRangeName: pod}"),
	}
	cases := map[string]struct {
		reason, input string
		resources     []string
		want          []FindingType
	}{
		"Stuck":   {"A proposal binds in seconds.", "", []string{private(inState("a", "Proposed", "2026-01-01T11:54:00Z"), counted, m)}, []FindingType{StuckProposal}},
		"Fresh":   {"It may be on its way.", "", []string{private(inState("a", "Proposed", "2026-01-01T11:56:00Z"), counted, m)}, nil},
		"Ageless": {"Without a time it may be any age.", "", []string{private(inState("a", "Proposed", ""), counted, m)}, []FindingType{StuckProposal}},
		"Touched": {"A provider has it, so it is bound.", "", []string{private(inState("a, finalizers: [finalizer.managedresource.crossplane.io]", "Proposed", ""), prod, m)}, nil},
		"BoundSince": {"Version 1000 is newer than version 999.", "", []string{
			private(inState("a, resourceVersion: '999'", "Proposed", ""), prod, m), private("a, resourceVersion: '1000'", prod, m),
		}, nil},
		"Blocked":      {"At any age.", "", []string{private(inState("a", "Blocked", "2026-01-01T12:00:00Z"), counted, m)}, []FindingType{Blocked}},
		"Rule":         {"A Standard-only field.", "", []string{shielded}, []FindingType{RuleViolation}},
		"Ignored":      {"The input switches the rule off.", "autopilot: Ignore", []string{shielded}, nil},
		"Check":        {"A check sees the whole ledger.", "", misnamed, []FindingType{FailedCheck}},
		"IgnoredCheck": {"The input switches it off.", "checks: {ignore: [range-name]}", misnamed, nil},
		"NodePool": {"Its cluster may be known from gcloud alone.", "", []string{
			listedCluster("a", "autopilot: {enabled: true}"), managed("NodePool", "np", "cluster: a, project: p"),
		}, []FindingType{RuleViolation}},
		"ComputeClass":  {"The provider would revert it.", "", []string{managed("Cluster", "a", prod, "clusterAutoscaling: {defaultComputeClassEnabled: true}")}, []FindingType{RuleViolation}},
		"Unreadable":    {"What is skipped is said.", "", []string{private("a", prod, "172.16.0.256/28"), private("b", prod, "/28")}, []FindingType{UnreadableRange}},
		"Garbled":       {"So is an annotation.", "", []string{private(refused("lots"), prod, m)}, []FindingType{UnreadableRange}},
		"InReserved":    {"Something on premises may have it.", "reserved: [172.16.0.0/24]", []string{private("a", prod, m)}, []FindingType{InReservedRange}},
		"InItsNetworks": {"A network's list counts there.", "networks: [{name: prod, reserved: [172.16.0.0/24]}]", []string{private("a", prod, m), private("b", "network: dev", m)}, []FindingType{InReservedRange}},
		"Pasted":        {"The audit's own list causes no finding.", "reserved: [" + m + "]", []string{listedCluster("a", master(m)), private("b", "network: dev", m)}, nil},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			report := mustRun(t, request(t, tc.input, tc.resources))
			var got []FindingType
			for _, network := range report.Networks {
				for _, finding := range network.Findings {
					got = append(got, finding.Type)
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s\n%s", tc.reason, diff, report.Table())
			}
		})
	}
}

func refused(cidrs string) string {
	return fmt.Sprintf("a, annotations: {gke.fn.crossplane.io/refused: %q}", cidrs)
}

func TestRefusedAndFormerRangesAreShownAndInNoOverlap(t *testing.T) {
	const old = "172.16.0.0/28"
	moved := "a, annotations: {gke.fn.crossplane.io/refused: " + old + ", gke.fn.crossplane.io/former: privateClusterConfig.masterIpv4CidrBlock=" + old + "}"
	report := mustRun(t, request(t, "reserved: [172.16.0.0/28]", []string{private(moved, prod, "172.16.0.16/28"), listedCluster("orphan", master(old))}))
	table := strings.Join(strings.Fields(report.Table()), " ")
	for _, want := range []string{old + " master crossplane Cluster a (former)", old + " refused refusal Cluster a", "0 overlaps, 0 possible overlaps, 0 other findings"} {
		if !strings.Contains(table, want) {
			t.Errorf("the table lacks %q:\n%s", want, report.Table())
		}
	}
}

func TestReservedIsAValidInput(t *testing.T) {
	const m, p, nodes = "172.16.0.0/28", "10.4.0.0/14", "10.0.0.0/22"
	inDev := strings.ReplaceAll(listedSubnet("d", "10.0.0.0/16"), "/prod", "/dev")
	cases := map[string]struct {
		reason, input, network string
		resources, want        []string
	}{
		"Nothing":   {"Crossplane has it all.", "", "", []string{private("a", prod, m), listedCluster("a", master(m))}, []string{}},
		"Terraform": {"In order, without the shared range.", "", "", []string{listedCluster("a", master(m)+", servicesIpv4Cidr: 34.118.224.0/20"), listedSubnet("s", nodes)}, []string{nodes, m}},
		"Unseen":    {"The function can't see a range that only gcloud has.", "", "", []string{private("a", prod, m), listedCluster("a", master(m)+", clusterIpv4Cidr: "+p)}, []string{p}},
		"MadeByGKE": {"These go with their cluster.", "", "", []string{
			managed("Cluster", "a", prod+", "+master(m), pods(p, "gke-a-pods-0a1b2c3d")), listedSubnet("gke-a-0a1b2c3d-pe-subnet", m), listedSubnet("s", nodes, secondary("gke-a-pods-0a1b2c3d", p)),
		}, []string{nodes}},
		"OnlyUsed":    {"A subnet's range outlives its users.", "", "", []string{managed("Cluster", "a", prod, pods(p, "pods")), listedSubnet("s", nodes, secondary("pods", p))}, []string{nodes, p}},
		"Covered":     {"A range inside another adds nothing.", "", "", []string{listedSubnet("s", nodes), inDev}, []string{"10.0.0.0/16"}},
		"OneNetwork":  {"--network leaves the others out.", "", "prod", []string{listedSubnet("s", nodes), inDev}, []string{nodes}},
		"AndItsPeers": {"But not its peers.", "fleet: {peered: [[prod, dev]]}", "projects/p/global/networks/prod", []string{listedSubnet("s", nodes), inDev}, []string{"10.0.0.0/16"}},
		"Refused":     {"GCP's refusals tell of what no file has.", "", "", []string{private(refused("172.16.0.16/28,"+nodes+",10.0.0.0/20"), prod, m)}, []string{"10.0.0.0/20", "172.16.0.16/28"}},
		"SinceGot": {"A refused range that a managed resource has got is free of others.", "", "", []string{
			private(refused(nodes), prod, m), managed("Subnetwork", "orphan", prod, "ipCidrRange: "+nodes),
		}, []string{}},
		"PartlyGot": {"The rest of it may still be another's.", "", "", []string{private(refused(nodes), prod, m), managed("Subnetwork", "s", prod, "ipCidrRange: 10.0.0.0/24")}, []string{nodes}},
		"Hostile":   {"A name stays inside its comment.", "", "", []string{`{kind: "compute#subnetwork", name: "x\n  - 1.0.0.0/8\u2028- 2.0.0.0/8", network: "z\n", ipCidrRange: 10.0.0.9/22}`}, []string{nodes}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			req := request(t, tc.input, tc.resources)
			req.Network = tc.network
			text := mustRun(t, req).Reserved()
			data, err := yaml.YAMLToJSONStrict([]byte("apiVersion: " + v1beta1.APIVersion + "\nkind: Input\n" + text))
			if err != nil {
				t.Fatalf("%v in:\n%s", err, text)
			}
			in, err := input.Parse(data, nil)
			if err != nil {
				t.Fatalf("%v in:\n%s", err, text)
			}
			if diff := cmp.Diff(tc.want, in.Reserved); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestNetworkEntriesAreAValidInput(t *testing.T) {
	inDev := strings.ReplaceAll(listedSubnet("d", "10.0.0.0/16"), "/prod", "/dev")
	bare := `{kind: "compute#subnetwork", name: b, network: "no", ipCidrRange: 10.2.0.0/22}`
	nowhere := `{kind: "compute#subnetwork", name: "x\n- 1.0.0.0/8", network: "a/b", ipCidrRange: 10.3.0.0/22}`
	for want, resources := range map[string][]string{
		`{networks: []}`: {private("a", prod, "172.16.0.0/28")},
		`{reserved: [10.3.0.0/22], networks: [
			{name: "no", reserved: [10.2.0.0/22]},
			{name: projects/p/global/networks/dev, reserved: [10.0.0.0/16]},
			{name: projects/p/global/networks/prod, reserved: [10.0.0.0/22, 10.1.0.0/22]}]}`: {listedSubnet("t", "10.1.0.0/22"), inDev, listedSubnet("s", "10.0.0.0/22"), bare, nowhere},
	} {
		parse := func(text string) *v1beta1.Input {
			data, err := yaml.YAMLToJSONStrict([]byte(strings.ReplaceAll(text, "\t", " ")))
			in, invalid := input.Parse(data, nil)
			if err != nil || invalid != nil {
				t.Fatalf("%v, %v in:\n%s", err, invalid, text)
			}
			return in
		}
		if diff := cmp.Diff(parse(want), parse(mustRun(t, request(t, "", resources)).NetworkEntries())); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	}
}

func TestNetworkFilter(t *testing.T) {
	const m = "172.16.0.0/28"
	req := request(t, "", []string{private("a", prod, m), private("b", "network: dev", m), private("c", "network: dev", m)})
	req.Network = "prod"
	if diff := cmp.Diff(Summary{Networks: 1, Clusters: 1, Ranges: 1}, mustRun(t, req).Summary); diff != "" {
		t.Errorf("another network's overlap doesn't count:\n%s", diff)
	}
	req.Network = "prdo"
	if _, err := Run(req); err == nil || !strings.Contains(err.Error(), `the files have "dev", "prod"`) {
		t.Errorf("a misspelled network must not pass as a clean one, got %v", err)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `"a\e[2J\tb\nc\u202e"`
	subnet := managed("Subnetwork", name, "network: "+name+", project: "+name+", secondaryIpRange: ["+secondary(name, "10.0.0.0/8")+", "+secondary(name+", x: 1", name)+"]")
	table := mustRun(t, request(t, "", []string{subnet, private(inState(name, "Proposed", ""), "networkRef: {name: x}", "10.0.0.0/28")})).Table()
	if strings.ContainsFunc(table, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) || strings.Contains(table, "\nc") || !strings.Contains(table, `a\x1b[2J\tb\nc`) {
		t.Errorf("want every name escaped, got %q", table)
	}
}

func TestBar(t *testing.T) {
	for used, want := range map[uint64]string{
		0:    "[....................]   0%",
		1:    "[#...................]  <1%",
		999:  "[###################.]  99%",
		1000: "[####################] 100%",
	} {
		if got := bar(used, 1000); got != want {
			t.Errorf("for %d of 1000, want %s, got %s", used, want, got)
		}
	}
}
