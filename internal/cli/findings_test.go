package cli

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"function-gke/internal/audit"
)

// subnetIn returns a subnet as gcloud lists it.
func subnetIn(network, name, cidr string) string {
	return fmt.Sprintf("{kind: 'compute#subnetwork', selfLink: projects/p/regions/us-east1/subnetworks/%s, network: projects/p/global/networks/%s, ipCidrRange: %s}\n", name, network, cidr)
}

var shopInProd = resource("Cluster", "shop", "project: p, network: prod, initialNodeCount: 1, ipAllocationPolicy: {clusterIpv4CidrBlock: 10.64.0.0/18}", "")

// Each input has one fault. It is given in the step, and again in the environment.
func TestAFaultOfTheAddressPlanShowsInEveryReport(t *testing.T) {
	fleet := documents(shopInProd, subnetIn("prod", "theirs", "10.0.8.0/22"))
	cases := map[audit.FindingType]struct{ input, field, value string }{
		audit.PoolFull:       {"{networks: [{name: prod, pools: {pods: {cidrs: [10.64.0.0/16], size: 16}}}]}", "networks[0].pools.pods.cidrs", "10.64.0.0/16"},
		audit.UnknownNetwork: {"{networks: [{name: prdo, pools: {pods: {cidrs: [10.96.0.0/11]}}}]}", "networks[0].name", "prdo"},
		audit.PublicRange:    {"{pools: {pods: {regions: {us-east1: [10.64.0.0/10, 110.64.0.0/10]}}}}", "pools.pods.regions[us-east1][1]", "110.64.0.0/10"},
		audit.Unseen:         {"{pools: {nodes: {cidrs: [10.0.0.0/16]}}}", "pools.nodes.cidrs", "10.0.0.0/16"},
	}
	for findingType, tc := range cases {
		places := map[string]InputFlags{
			tc.field: {Input: []string{saved(t, tc.input)}},
			"the environment's gke." + tc.field: {
				Input:       []string{saved(t, "fromEnvironment: gke")},
				Environment: []string{saved(t, "{kind: EnvironmentConfig, data: {gke: "+tc.input+"}}")},
			},
		}
		for field, flags := range places {
			t.Run(string(findingType)+"/"+field, func(t *testing.T) {
				report := decode[audit.Report](t, runAudit(Audit{InputFlags: flags, Output: "json"}, fleet).stdout)
				findings := slices.Concat(report.Findings, report.Networks[0].Findings)
				if len(findings) != 1 || report.Summary.Findings != 1 {
					t.Fatalf("want one finding, got %+v in %+v", findings, report.Summary)
				}
				got := findings[0]
				if got.Type != findingType || got.Field != field || got.Value != tc.value || !strings.Contains(got.Message, field) || !strings.Contains(got.Message, tc.value) {
					t.Errorf("want %s about %s and %s, got %+v", findingType, field, tc.value, got)
				}
				for _, output := range []string{"table", "html"} {
					lax := runAudit(Audit{InputFlags: flags, Output: output}, fleet)
					strict := runAudit(Audit{InputFlags: flags, Output: output, Strict: true}, fleet)
					checkStrict(t, lax, strict, 0, fmt.Sprintf("--strict fails on 1 finding (%s)", findingType))
					lax.stdout = html.UnescapeString(lax.stdout)
					checkWords(t, lax, []string{string(findingType) + ":", got.Message}, nil)
				}
			})
		}
	}
}

func TestAFindingCountsAnEntryInItsOwnList(t *testing.T) {
	flags := InputFlags{
		Input:       []string{saved(t, "{fromEnvironment: gke, networks: [{name: prod}, {name: dve}]}")},
		Environment: []string{saved(t, "{kind: EnvironmentConfig, data: {gke: {networks: [{name: stg}, {name: prod, pools: {pods: {cidrs: [11.0.0.0/8]}}}]}}}")},
	}
	checkWords(t, runAudit(Audit{InputFlags: flags}, shopInProd), []string{
		`UnknownNetwork: networks[1].name is "dve"`, `UnknownNetwork: the environment's gke.networks[0].name is "stg"`,
		"PublicRange: the environment's gke.networks[1].pools.pods.cidrs[0] is 11.0.0.0/8",
	}, nil)
}

func TestAValidPlanPassesAStrictAudit(t *testing.T) {
	const input = "{reserved: [10.0.8.0/22], pools: {nodes: {cidrs: [10.0.0.0/16]}, pods: {cidrs: [100.64.0.0/10, 240.0.0.0/8]}}}"
	got := runAudit(Audit{InputFlags: InputFlags{Input: []string{saved(t, input)}}, Strict: true}, subnetIn("vpc", "theirs", "10.0.8.0/22"))
	checkWords(t, got, []string{"0 other findings"}, []string{"Address plan"})
}

func TestTheDefaultPoolIsJudgedOnlyInAGivenInput(t *testing.T) {
	listed := subnetIn("vpc", "theirs", "172.16.0.0/12")
	checkWords(t, runAudit(Audit{Strict: true}, listed), []string{"0 other findings"}, nil)
	checkWords(t, runAudit(Audit{InputFlags: InputFlags{Input: []string{saved(t, "kind: Input")}}}, listed), []string{
		"Unseen: Subnetwork theirs: its nodes range 172.16.0.0/12 overlaps the default of pools.master.cidrs (172.16.0.0/16, ",
		"PoolFull: the default of pools.master.cidrs", "set pools.master.disabled if no cluster needs a master range",
	}, nil)
}

func TestTheEnvironmentsKeyStaysTextInAFinding(t *testing.T) {
	flags := InputFlags{
		Input:       []string{saved(t, `fromEnvironment: "<i>\e"`)},
		Environment: []string{saved(t, `{kind: EnvironmentConfig, data: {"<i>\e": {networks: [{name: prdo}]}}}`)},
	}
	for output, want := range map[string]string{"table": `<i>\x1b.networks`, "json": `\u001b.networks`, "html": `&lt;i&gt;\x1b.networks`} {
		checkWords(t, runAudit(Audit{InputFlags: flags, Output: output}, shopInProd), []string{want}, []string{"\x1b"})
	}
}
