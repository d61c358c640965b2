package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/input/v1beta1"
)

func TestThePrintedInput(t *testing.T) {
	network := func(name, peer string) string {
		return fmt.Sprintf("{kind: 'compute#network', selfLink: projects/p/global/networks/%s, peerings: [{name: x, network: %s}]}\n", name, peer)
	}
	listed := documents(
		network("vpc", "projects/p/global/networks/spoke"), network("spoke", "projects/p/global/networks/vpc"),
		network("db", "projects/gke-prod-us-1a2b/global/networks/gke-n0123456789abcdef012-e4c5-32e2-net"), static("10.104.0.0/14"),
	)
	const list = "    # p/spoke and its peers\n    - - projects/p/global/networks/spoke\n      - projects/p/global/networks/vpc\n"
	const header, entry = "apiVersion: gke.fn.crossplane.io/v1beta1\nkind: Input\n", "      - 10.104.0.0/14 # Route dc in p/vpc\n"
	const added = "fleet:\n  peered:\n" + list + "networks:\n  - name: projects/p/global/networks/vpc\n    reserved:\n" + entry
	const environment = "{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, data: {gke: {reserved: [10.104.0.0/13], fleet: {peered: [[a, b]]}}}}"
	const step = "kind: Composition\nspec:\n  pipeline:\n  - functionRef: {name: function-gke}\n"

	for name, tc := range map[string]struct{ input, environment, want string }{
		"no input":                {"", "", header + added},
		"a step without an input": {step, "", header + added},
		"a step's input":          {step + "    input:\n      imports: Ignore # No policies here.\n", "", header + "imports: Ignore # No policies here.\n" + added},
		"empty lists":             {header + "fleet: {peered: []}\nnetworks:\n", "", header + added},
		"a network that has an entry": {
			header + "networks:\n- name: https://www.googleapis.com/compute/v1/projects/p/global/networks/vpc\n  reserved: [10.9.0.0/16]\n", "",
			header + "networks:\n  - name: https://www.googleapis.com/compute/v1/projects/p/global/networks/vpc\n    reserved:\n      - 10.9.0.0/16\n" + entry + "fleet:\n  peered:\n" + list,
		},
		"an input that lacks nothing": {
			header + "reserved: [10.96.0.0/12] # On premises.\nfleet: {scope: All}\n", "", header + "reserved: [10.96.0.0/12] # On premises.\nfleet: {scope: All}\n",
		},
		"an environment's lists are repeated, as they don't add up": {
			header + "fromEnvironment: gke\n", environment,
			header + "fromEnvironment: gke\nfleet:\n  peered:\n    # from the environment, whose lists these replace\n    - - a\n      - b\n" + list,
		},
	} {
		t.Run(name, func(t *testing.T) {
			printFor := func(input string) string {
				command := Audit{Output: "input"}
				if input != "" {
					command.Input = []string{saved(t, input)}
				}
				if tc.environment != "" {
					command.Environment = []string{saved(t, tc.environment)}
				}
				return runAudit(command, listed).stdout
			}
			printed := printFor(tc.input)
			note, got, _ := strings.Cut(printed, "\n")
			if diff := cmp.Diff(tc.want, got); diff != "" || !strings.HasPrefix(note, "# audit: The largest private blocks") {
				t.Errorf("under %q: -want, +got:\n%s", note, diff)
			}
			if diff := cmp.Diff(printed, printFor(printed)); diff != "" {
				t.Errorf("printing it again changes it:\n%s", diff)
			}
		})
	}
}

func TestThePrintedInputNamesTheLargestFreeBlocks(t *testing.T) {
	listed := documents(static("10.0.0.0/10"), static("192.168.0.0/17"), strings.Replace(static("100.64.0.0/11"), "/vpc", "/default", 1))
	got := runAudit(Audit{Output: "input", InputFlags: InputFlags{Input: []string{saved(t, "pools: {pods: {cidrs: [10.64.0.0/11]}}")}}}, listed)
	checkWords(t, got, []string{"and in no pool: 10.96.0.0/11, 100.96.0.0/11, 192.168.128.0/17.\n"}, nil)
}

func TestThePrintedInputBesideASummary(t *testing.T) {
	subnet := "{kind: 'compute#subnetwork', name: old, region: us-east1, " + inVPC + ", ipCidrRange: 10.0.0.0/22}\n"
	listed := documents(static("10.0.0.0/9"), learned("100.64.0.0/10"), subnet)
	for _, output := range []string{"input", "reserved"} {
		checkWords(t, runAudit(Audit{Output: output}, listed), []string{"- 10.0.0.0/9 ", "- 10.0.0.0/22 "}, nil)
	}
	printed := runAudit(Audit{Output: "input"}, listed)
	checkWords(t, printed, []string{": 10.128.0.0/9, 192.168.0.0/16, 100.64.0.0/10 (under a summary).\n"}, nil)

	// The pool comes later, and makes a summary of the route.
	withPool := saved(t, printed.stdout+"pools: {nodes: {cidrs: [10.0.0.0/16]}}\n")
	checkWords(t, runAudit(Audit{Output: "input", InputFlags: InputFlags{Input: []string{withPool}}}, listed), []string{"10.0.0.0/9 is only a summary, but this input reserves it"}, nil)
}

func TestThePrintedInputLetsAnAutoModeSubnetBeImported(t *testing.T) {
	printed := runAudit(Audit{Output: "input"}, "{kind: 'compute#network', selfLink: projects/p/global/networks/default, autoCreateSubnetworks: true}")
	checkWords(t, printed, []string{"- 10.128.0.0/9 "}, nil)
	for name, want := range map[string]int{"default": 0, "extra": exitFound} {
		got := runPlan(t, files{input: printed.stdout, planned: resource("Subnetwork", name, "project: p, network: default, ipCidrRange: 10.142.0.0/20", "")})
		if got.code != want {
			t.Errorf("for the subnet %s, got %v", name, got)
		}
	}
}

func TestAnInputIsPrintedWholeOrNotAtAll(t *testing.T) {
	if err := (&Audit{Output: "input", Network: "vpc", Files: []string{"-"}}).Validate(); err == nil {
		t.Error("--network is accepted")
	}
	var routes []string
	for i := range 1001 {
		routes = append(routes, strings.Replace(static("10.104.0.0/14"), "/vpc", fmt.Sprint("/vpc", i), 1))
	}
	got := runAudit(Audit{Output: "input"}, strings.ReplaceAll(documents(routes...), "name: dc, ", ""))
	if got.code != exitTrouble || got.stdout != "" || !strings.Contains(got.stderr, "more than an input can hold") {
		t.Errorf("for too many networks, got %d: %s", got.code, got.stderr)
	}
}

func listedNetwork(name string, peers ...string) string {
	for i, peer := range peers {
		peers[i] = fmt.Sprintf("{name: %s, network: projects/p/global/networks/%[1]s}", peer)
	}
	return fmt.Sprintf("{kind: 'compute#network', selfLink: projects/p/global/networks/%s, peerings: [%s]}\n", name, strings.Join(peers, ", "))
}

func TestThePrintedListsReachNoFurtherThanThePeerings(t *testing.T) {
	chain := documents(listedNetwork("a", "b"), listedNetwork("b", "a", "c"), listedNetwork("c", "b", "d"), listedNetwork("d", "c", "e"), listedNetwork("e", "d"))
	printed := strings.ReplaceAll(runAudit(Audit{Output: "input"}, chain).stdout, "projects/p/global/networks/", "")
	want := [][]string{{"a", "b", "c"}, {"b", "c", "d"}, {"c", "d", "e"}}
	if diff := cmp.Diff(want, decode[v1beta1.Input](t, printed).Fleet.Peered); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestAnAuthorsListLosesNothingToGcloudsFiles(t *testing.T) {
	in := func(name string) string { return "network: projects/p/global/networks/" + name }
	subnet := func(name, cidr string) string {
		return resource("Subnetwork", name, in(name)+", ipCidrRange: "+cidr, "")
	}
	spoke := func(name string) string {
		return fmt.Sprintf("{name: projects/p/locations/global/spokes/%s, hub: core, linkedVpcNetwork: {uri: projects/p/global/networks/%[1]s}}\n", name)
	}
	taken := subnet("a", "10.0.0.0/22")
	for name, f := range map[string]files{
		"beside another list": {input: "fleet: {peered: [[a, x], [a, b]]}", fleet: documents(taken, listedNetwork("x", "b"), listedNetwork("b", "x"))},
		"beside a hub":        {input: "fleet: {peered: [[a, b]]}", fleet: documents(taken, spoke("a"), spoke("x"), listedNetwork("x", "b"), listedNetwork("b", "x"))},
	} {
		f.planned = subnet("b", "10.0.0.0/22")
		if got := runPlan(t, f); got.code != exitFound {
			t.Errorf("%s, the pin passes: %v", name, got)
		}
	}

	got := runPlan(t, files{
		input: "{fleet: {peered: [[a, b, h]]}, pools: {nodes: {cidrs: [10.0.0.0/16]}}}", planned: subnet("b", "/22"),
		fleet: documents(listedNetwork("h", "a", "b"), resource("NetworkPeering", "ac", in("a")+", peerN"+in("c")[1:], ""), subnet("c", "10.0.0.0/22")),
	})
	checkWords(t, got, []string{"10.0.4.0/22"}, nil)
}

func TestPrintingEndsBesideAMalformedNetworkName(t *testing.T) {
	odd := resource("Network", "odd, annotations: {crossplane.io/external-name: projects/p/global/networks/x}", "project: p", "")
	peering := resource("NetworkPeering", "to-odd", "network: projects/p/global/networks/a, peerNetworkRef: {name: odd}", "")
	got := runAudit(Audit{Output: "input"}, documents(odd, peering, listedNetwork("a", "b")))
	checkWords(t, got, []string{"- projects/p/global/networks/b\n"}, nil)
}
