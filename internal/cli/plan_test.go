package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// cluster returns a private cluster in prod. The name may be followed by more
// metadata, and the private configuration by more of it.
func cluster(name, private string) string {
	return fmt.Sprintf(`apiVersion: container.gcp.m.upbound.io/v1beta1
kind: Cluster
metadata: {name: %s}
spec:
  forProvider:
    location: us-east1
    network: prod
    privateClusterConfig: {enablePrivateNodes: true%s}
`, name, private)
}

func pinned(name, cidr string) string { return cluster(name, ", masterIpv4CidrBlock: "+cidr) }

// inProject puts a cluster in a project, on p's Shared VPC.
func inProject(project, cluster string) string {
	return strings.Replace(cluster, "network: prod", "project: "+project+"\n    network: projects/p/global/networks/prod", 1)
}

func clusterScoped(cluster string) string {
	return strings.Replace(cluster, "gcp.m.upbound.io/v1beta1", "gcp.upbound.io/v1beta2", 1)
}

const (
	listedCluster = `[{"name": "a", "selfLink": "https://container.googleapis.com/v1/projects/p/locations/us-east1/clusters/a", "network": "prod",
		"locations": ["us-east1-b"], "clusterIpv4Cidr": "10.64.0.0/14", "privateClusterConfig": {"masterIpv4CidrBlock": "172.16.9.0/28"}}]`
	listedSubnet = `[{"kind": "compute#subnetwork", "selfLink": "https://www.googleapis.com/compute/v1/projects/p/regions/us-east1/subnetworks/a",
		"network": "prod", "ipCidrRange": "10.9.0.0/22", "secondaryIpRanges": [{"rangeName": "pods", "ipCidrRange": "10.64.0.0/14"}]}]`
)

const (
	proposed   = "annotations: {gke.fn.crossplane.io/state: Proposed}"
	controlled = "ownerReferences: [{controller: true, uid: xr}]"
	inGCP      = "status: {atProvider: {id: projects/p/locations/us-east1/clusters/a}}\n"
)

func documents(texts ...string) string { return strings.Join(texts, "---\n") }

// files are a plan's, by their flags. The planned resources are standard input.
type files struct{ input, environment, fleet, observed, planned string }

type outcome struct {
	code           int
	stdout, stderr string
}

func runPlan(t *testing.T, f files) outcome {
	t.Helper()
	command := planOf(t, f)
	return run(&command, f.planned)
}

// planOf saves the files, and returns the command that reads them.
func planOf(t *testing.T, f files) Plan {
	t.Helper()
	t.Chdir(t.TempDir())
	save := func(name, text string) []string {
		if text == "" {
			return nil
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return []string{name}
	}
	flags := InputFlags{Input: save("input.yaml", f.input), Environment: save("environment.yaml", f.environment)}
	return Plan{InputFlags: flags, Fleet: save("fleet.yaml", f.fleet), Observed: save("observed.yaml", f.observed), Files: []string{"-"}}
}

type runner interface {
	run(*streams, time.Time) error
}

func run(command runner, stdin string) outcome {
	var stdout, stderr strings.Builder
	err := withExitCode(command.run(&streams{in: strings.NewReader(stdin), out: &stdout, err: &stderr}, time.Now()))
	exit, _ := errors.AsType[exitError](err)
	return outcome{exit.code, stdout.String(), stderr.String() + exit.Error()}
}

func composition(steps ...string) string {
	return "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nspec:\n  pipeline: [" + strings.Join(steps, ", ") + "]\n"
}

const (
	otherStep = "{functionRef: {name: function-go-templating}, input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate}}"
	ownStep   = "{functionRef: {name: ranges}, input: {apiVersion: gke.fn.crossplane.io/v1beta1, kind: Input, reservation: Confirmed, pools: {master: {cidrs: [10.9.0.0/24]}}}}"
	subnet    = `{apiVersion: compute.gcp.m.upbound.io/v1beta1, kind: Subnetwork, metadata: {name: a}, spec: {forProvider: {region: us-east1, network: prod}}}` + "\n"
)

const environment = `{kind: EnvironmentConfig, data: {plan: {gke: {pools: {pods: {cidrs: [10.64.0.0/10], size: 18, rangeNames: ["pods-*"]}}}}}}` + "\n"

func withRanges(name, primary, secondary string) string {
	return strings.NewReplacer("name: a", "name: "+name, "network: prod", "network: prod, ipCidrRange: "+primary+", secondaryIpRange: ["+secondary+"]").Replace(subnet)
}

func TestAnEnvironmentThatCantBeUsed(t *testing.T) {
	for given, want := range map[string]string{
		"":                                  "give the command --environment",
		composition():                       "environment.yaml: it has no EnvironmentConfig",
		documents(environment, environment): "there is another EnvironmentConfig at environment.yaml:1",
		"{kind: EnvironmentConfig}":         `is not in the environment, which has nothing in place of "plan"`,
		strings.Replace(environment, "18", "8", 1): "the environment's plan.gke.pools.pods.size: Invalid value: 8",
	} {
		if got := runPlan(t, files{input: "fromEnvironment: plan.gke", environment: given, planned: subnet}); got.code != exitTrouble || !strings.Contains(got.stderr, want) {
			t.Errorf("want exit 2 and %q, got %+v", want, got)
		}
	}
}

func TestPlan(t *testing.T) {
	const batch = "{rangeName: batch, ipCidrRange: 10.5.0.0/16}"
	cases := map[string]struct {
		reason string
		args   files
		// The texts must come in this order.
		wantStdout, wantStderr []string
	}{
		"NextFree": {
			"Resources draw in the order of their names, and are printed in their own.",
			files{fleet: pinned("old", "172.16.0.0/28"), planned: documents(cluster("b", ""), cluster("a", ""))},
			[]string{"name: b", "172.16.0.32/28", "us-east1-b, us-east1-c, us-east1-d", "name: a", "172.16.0.16/28"}, []string{`Cluster "b":`, "to 172.16.0.32/28, from pools.master"},
		},
		"Growth": {
			"A live Subnetwork draws a second pod range, from the environment's pool.",
			files{
				input: "fromEnvironment: plan.gke", environment: documents(composition(), environment),
				observed: withRanges("a", "10.0.0.0/22", "{rangeName: pods, ipCidrRange: 10.64.0.0/18}"),
				fleet:    withRanges("b", "10.0.4.0/22", "{rangeName: pods, ipCidrRange: 10.64.64.0/18}"),
				planned:  withRanges("a", "10.0.0.0/22", "{rangeName: pods}, {rangeName: pods-2}"),
			},
			[]string{"allocated: 'secondaryIpRange[pods-2]", "10.64.0.0/18", "10.64.128.0/18"}, []string{`Subnetwork "a" (exists):`, "to 10.64.128.0/18, from pools.pods"},
		},
		"ProvidersList": {
			"The author's first list keeps what the provider had copied into the spec.",
			files{
				observed: strings.Replace(
					withRanges(`a, managedFields: [{manager: provider, fieldsV1: {"f:spec": {"f:forProvider": {"f:secondaryIpRange": {}}}}}]`, "10.0.0.0/22", batch),
					"spec: {", "status: {atProvider: {id: projects/p/regions/us-east1/subnetworks/a, secondaryIpRange: ["+batch+"]}}, spec: {", 1),
				planned: withRanges("a", "10.0.0.0/22", "{rangeName: pods, ipCidrRange: 10.4.0.0/16}"),
			},
			[]string{"10.4.0.0/16", "10.5.0.0/16"}, []string{`"batch" is not in the Composition, but stays`},
		},
		"UnreadEnvironment": {"It isn't ignored in silence.", files{environment: environment, planned: cluster("a", "")}, nil, []string{"warning: --environment isn't read"}},
		"Observed": {
			"It keeps its range, and gets no zones.", files{observed: pinned("a, namespace: x", "172.16.9.0/28"), planned: cluster("a, namespace: x", "")},
			[]string{"172.16.9.0/28}\n"}, []string{`Cluster "x/a" (exists):`, "kept"},
		},
		"InTheFleet": {
			"A copy in the fleet exists as well, in any version, and outweighs a changed pin.",
			files{fleet: strings.Replace(pinned("a", "172.16.9.0/28"), "v1beta1", "v2", 1), planned: pinned("a", "172.16.0.0/28")},
			[]string{"172.16.9.0/28}\n"}, []string{"warning:", "can't change and stays"},
		},
		"ObservedWins": {
			"It is the more specific of the two.", files{observed: pinned("a", "172.16.8.0/28"), fleet: pinned("a", "172.16.9.0/28"), planned: cluster("a", "")},
			[]string{"172.16.8.0/28"}, nil,
		},
		"SameName": {
			"Another namespace's or group's is another cluster, whose range is taken.",
			files{
				observed: documents(pinned("a, namespace: z", "172.16.0.0/28"), strings.Replace(pinned("a, namespace: x", "172.16.0.16/28"), "gcp.m", "gcp-beta.m", 1)),
				planned:  cluster("a, namespace: x", ""),
			},
			[]string{"172.16.0.32/28"}, nil,
		},
		"Proposal": {
			"It binds where it is.",
			files{fleet: pinned("a, resourceVersion: '7', annotations: {gke.fn.crossplane.io/state: Proposed}", "172.16.9.0/28"), planned: cluster("a", "")},
			[]string{"172.16.9.0/28"}, nil,
		},
		"OlderDumpFirst": {
			"The bound copy is believed, in any order.",
			files{fleet: documents(pinned("a, uid: u, resourceVersion: '5', "+proposed, "172.16.0.0/28"), pinned("a, uid: u, resourceVersion: '9'", "172.16.0.16/28")), planned: cluster("a", "")},
			[]string{"172.16.0.16/28}\n"}, []string{"(exists)"},
		},
		"StaleObserved": {
			"Even beside a proposal that is given as the live copy.",
			files{observed: pinned("a, "+proposed, "172.16.0.0/28"), fleet: pinned("a", "172.16.0.16/28"), planned: cluster("a", "")},
			[]string{"172.16.0.16/28}\n"}, []string{"(exists)"},
		},
		"SiblingOfAComposite": {
			"Only a name tells a live copy here.", files{fleet: pinned("other, "+controlled, "172.16.0.0/28"), planned: cluster("a, "+controlled, "")},
			[]string{"172.16.0.16/28"}, nil,
		},
		"SavedAndNewer": {
			"A running cluster's own YAML is a copy too.",
			files{fleet: pinned("a, "+proposed, "172.16.0.0/28"), planned: pinned("a", "172.16.0.16/28") + inGCP},
			[]string{"172.16.0.16/28}\nstatus"}, []string{"(exists):\n  unchanged"},
		},
		"Confirmed": {
			"Without versions to compare, GCP's word counts.",
			files{fleet: documents(pinned("a, resourceVersion: '3'", "172.16.0.0/28"), pinned("a", "172.16.0.16/28")+inGCP), planned: cluster("a", "")},
			[]string{"172.16.0.16/28"}, nil,
		},
		"NeverApplied": {
			"So it does against a manifest from git.", files{fleet: documents(inProject("p", pinned("a", "172.16.0.0/28")), listedCluster), planned: inProject("p", pinned("a", "172.16.9.0/28"))},
			[]string{"172.16.9.0/28}\n"}, nil,
		},
		"MadeAgain": {
			"An import is of the object's latest life.",
			files{
				fleet: documents(pinned("old, uid: x, resourceVersion: '9000', creationTimestamp: '2025-01-01T00:00:00Z'", "172.16.8.0/28")+inGCP,
					pinned("old, uid: z, resourceVersion: '40', creationTimestamp: '2026-01-01T00:00:00Z'", "172.16.9.0/28")+inGCP),
				planned: inProject("p", pinned("a", "/28")),
			},
			[]string{"172.16.9.0/28}\n"}, nil,
		},
		"NewestProposal": {
			"Versions compare as numbers.",
			files{fleet: documents(pinned("a, resourceVersion: '999', "+proposed, "172.16.8.0/28"), pinned("a, resourceVersion: '1000', "+proposed, "172.16.9.0/28")), planned: cluster("a", "")},
			[]string{"172.16.9.0/28"}, nil,
		},
		"Foreign": {
			"What isn't read is named, in the fleet and among the planned.", files{fleet: documents(pinned("old", "172.16.0.0/28"), wrappedSubnet), planned: documents(cluster("a", ""), configConnector)},
			[]string{"172.16.0.16/28", "ContainerCluster"}, []string{"ContainerCluster isn't understood", "fleet.yaml: Subnetwork in a provider-kubernetes Object isn't understood"},
		},
		"Exported": {
			"A running cluster's own YAML is no new cluster.", files{planned: cluster("a", "") + "status: {atProvider: {id: projects/p/locations/us-east1/clusters/a}}\n"},
			[]string{"enablePrivateNodes: true}\nstatus"}, []string{"(exists):\n  unchanged"},
		},
		"OneName": {
			"A cluster and its subnet may share it.", files{input: "pools: {nodes: {cidrs: [10.0.0.0/16]}}", planned: documents(cluster("a", ""), subnet)},
			[]string{"172.16.0.0/28", "ipCidrRange: 10.0.0.0/22"}, []string{`Cluster "a":`, `Subnetwork "a":`},
		},
		"Gcloud": {
			"What gcloud lists is taken.", files{fleet: `[{"name": "old", "network": "prod", "privateClusterConfig": {"masterIpv4CidrBlock": "172.16.0.0/28"}}]`, planned: cluster("a", "")},
			[]string{"172.16.0.16/28"}, nil,
		},
		"GcloudsPrivateCluster": {
			"Its new NodePool stays private.",
			files{
				fleet:   strings.Replace(listedCluster, `"network": "prod",`, `"network": "prod", "networkConfig": {"defaultEnablePrivateNodes": true},`, 1),
				planned: "{apiVersion: container.gcp.upbound.io/v1beta2, kind: NodePool, metadata: {name: jobs}, spec: {forProvider: {project: p, location: us-east1, cluster: a, networkConfig: {podRange: more}}}}\n",
			},
			[]string{"enablePrivateNodes: true"}, []string{"[private-nodes]"},
		},
		"OtherProject": {
			"One of its name there is another cluster, whose range is taken.",
			files{fleet: inProject("dev", pinned("a, resourceVersion: '1'", "172.16.0.0/28")), planned: inProject("p", cluster("a", ""))},
			[]string{"172.16.0.16/28"}, []string{`planned as new, as the existing one is in the project "dev"`},
		},
		"OtherProjectClusterScoped": {
			"So it is without namespaces.", files{fleet: clusterScoped(inProject("dev", pinned("a", "172.16.0.0/28"))), planned: clusterScoped(inProject("p", cluster("a", "")))},
			[]string{"172.16.0.16/28"}, nil,
		},
		"OwnProject": {
			"Of two with its name it is the live copy, and both ranges are taken.",
			files{
				fleet:   documents(inProject("dev", pinned("a", "172.16.0.0/28")), inProject("p", pinned("a", "172.16.0.16/28"))),
				planned: documents(inProject("p", cluster("a", "")), cluster("b", "")),
			},
			[]string{"172.16.0.16/28", "172.16.0.32/28"}, []string{`"a" (exists)`},
		},
		"Edited": {
			"--observed says that it is the live copy.", files{observed: pinned("a", "172.16.9.0/28"), planned: strings.Replace(cluster("a", ""), "prod", "dev", 1)},
			[]string{"network: prod", "172.16.9.0/28"}, []string{"network or project has changed"},
		},
		"Import": {
			"A cluster that gcloud lists gets no range and no zones.", files{observed: listedCluster, planned: inProject("p", cluster("a", ""))},
			[]string{"enablePrivateNodes: true}\n"}, []string{"(exists):\n  unchanged"},
		},
		"ImportTruePin": {
			"It doesn't overlap itself.", files{fleet: listedCluster, planned: inProject("p", pinned("a", "172.16.9.0/28"))},
			[]string{"172.16.9.0/28}\n"}, []string{"(exists):\n  unchanged"},
		},
		"ImportWrongPin": {
			"GCP's range stays.", files{fleet: listedCluster, planned: inProject("p", pinned("x, annotations: {crossplane.io/external-name: a}", "172.16.0.0/28"))},
			[]string{"172.16.9.0/28}\n"}, []string{"can't change and stays"},
		},
		"ImportOverProposal": {
			"GCP outweighs a proposal.",
			files{observed: pinned("a, annotations: {gke.fn.crossplane.io/state: Proposed}", "172.16.0.0/28"), fleet: listedCluster, planned: inProject("p", pinned("a", "/28"))},
			[]string{"172.16.9.0/28}\n"}, nil,
		},
		"ImportSubnet": {
			"Its open ranges are GCP's.",
			files{fleet: listedSubnet, planned: strings.Replace(subnet, "prod", "projects/p/global/networks/prod, secondaryIpRange: [{rangeName: pods}]", 1)},
			[]string{"ipCidrRange: 10.64.0.0/14", "ipCidrRange: 10.9.0.0/22"}, []string{"(exists)"},
		},
		"ImportFromAnotherObject": {
			"A status confirms it as well as gcloud does.",
			files{fleet: pinned("old", "172.16.9.0/28") + "status: {atProvider: {id: projects/p/locations/us-east1/clusters/a}}\n", planned: inProject("p", pinned("a", "/28"))},
			[]string{"172.16.9.0/28}\n"}, nil,
		},
		"NoImport": {
			"gcloud's is in another project.", files{input: "checks: {mode: Ignore}", fleet: listedCluster, planned: inProject("dev", cluster("a", ""))},
			[]string{"172.16.0.0/28"}, nil,
		},
		"NoKnownKind": {
			"Such a fleet must not pass as an empty one.", files{fleet: composition(ownStep), planned: cluster("a", "")},
			[]string{"172.16.0.0/28"}, []string{"warning: there is no cluster, subnet or other known kind in fleet.yaml"},
		},
		"Comments": {
			"A List's and a moved field's stay.",
			files{planned: "# Head.\nkind: List\nitems:\n- " + strings.ReplaceAll(cluster("a", "")+"    enableAutopilot: true\n    clusterIpv4Cidr: 10.4.0.0/14 # Ours.", "\n", "\n  ") + "\n# Foot.\n"},
			[]string{"# Head.", "clusterIpv4CidrBlock: 10.4.0.0/14 # Ours.", "# Foot."}, nil,
		},
		"Composition": {
			"Its step is found by the input, and never pauses.", files{input: documents("apiVersion: v1\nkind: Other\n", composition(otherStep, ownStep)), planned: cluster("a", "")},
			[]string{"10.9.0.0/28"}, nil,
		},
		"StepWithoutInput": {
			"It means the defaults.", files{input: composition(otherStep, "{functionRef: {name: function-gke}}"), planned: cluster("a", "")},
			[]string{"172.16.0.0/28"}, nil,
		},
		"Public": {
			"It says why there is no range.", files{planned: documents(strings.Replace(cluster("a", ""), "true", "false", 1), cluster("b", ""))},
			[]string{"enablePrivateNodes: false}"}, []string{"no private nodes (pools.master.publicClusters would", "\nCluster \"b\":\n"},
		},
		"Misspelled": {
			"It is passed on, but not in silence.", files{planned: documents(cluster("a", ""), strings.Replace(cluster("b", ""), "Cluster\n", "cluster\n", 1))},
			[]string{"kind: cluster"}, []string{`standard input:10: the kind "cluster" is unknown`},
		},
		"Rules": {
			"They apply, in a list-shaped version too.",
			files{planned: "{apiVersion: container.gcp.upbound.io/v1beta1, kind: Cluster, metadata: {name: a}, spec: {forProvider: {enableAutopilot: true, enableShieldedNodes: yes, clusterIpv4Cidr: 10.4.0.0/14}}}"},
			[]string{"{enableAutopilot: true, ipAllocationPolicy: [{clusterIpv4CidrBlock: 10.4.0.0/14}]}"}, []string{"dropped", "moved"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := runPlan(t, tc.args)
			if got.code != 0 || !inOrder(got.stdout, tc.wantStdout) || !inOrder(got.stderr, tc.wantStderr) {
				t.Fatalf("%s\nwant %q and %q, got exit %d:\n%s%s", tc.reason, tc.wantStdout, tc.wantStderr, got.code, got.stderr, got.stdout)
			}
			for _, unfit := range []string{"resourceVersion", "paused", "/state"} {
				if strings.Contains(got.stdout, unfit) {
					t.Errorf("kubectl apply has no use for %s in:\n%s", unfit, got.stdout)
				}
			}

			tc.args.planned = got.stdout
			if diff := cmp.Diff(got.stdout, runPlan(t, tc.args).stdout); diff != "" {
				t.Errorf("a second plan changes the first:\n%s", diff)
			}
			tc.args.observed = got.stdout
			if diff := cmp.Diff(got.stdout, runPlan(t, tc.args).stdout); diff != "" {
				t.Errorf("a plan after an apply changes it:\n%s", diff)
			}
		})
	}
}

func inOrder(text string, parts []string) bool {
	for _, part := range parts {
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return true
}

func TestPlanLosesNothing(t *testing.T) {
	const (
		config = "# Kept.\nkind: ConfigMap\napiVersion: v1\ndata:\n  id: \"0123\"\n  big: 18446744073709551616123\n"
		basket = "apiVersion: example.com/v1\nkind: Basket\nitems:\n  - apple\n"
		extras = "    initialNodeCount: 9007199254740993 # Kept too.\n    minMasterVersion: \"1.30\"\n"
	)
	want := documents(config, pinned("a, annotations: {gke.fn.crossplane.io/allocated: privateClusterConfig.masterIpv4CidrBlock}", "172.16.0.0/28")+extras, basket, config)
	got := runPlan(t, files{input: "zones: {policy: Ignore}", planned: documents(config, cluster("a", "")+extras, basket, config)})
	if diff := cmp.Diff(want, got.stdout); diff != "" {
		t.Errorf("-want +got:\n%s%s", diff, got.stderr)
	}
}

func TestPlanPrintsNothingOnFailure(t *testing.T) {
	good := cluster("good", "")
	cases := map[string]struct {
		reason   string
		args     files
		wantCode int
		want     string
	}{
		"Conflict":       {"One refusal holds back the rest.", files{fleet: pinned("old", "172.16.0.0/28"), planned: documents(good, pinned("a", "172.16.0.0/28"))}, 1, `of Cluster "old"`},
		"BesideALiveOne": {"Even where a composite would go on.", files{observed: good, input: "reserved: [172.16.0.0/12]", planned: documents(good, cluster("a", ""))}, 1, "refused (PoolExhausted)"},
		"Siblings": {
			"Resources of one name are named plainly.", files{planned: documents(pinned("a", "10.0.0.0/28"), strings.Replace(subnet, "prod", "prod, ipCidrRange: 10.0.0.0/22", 1))},
			1, `Subnetwork "a": spec.forProvider.ipCidrRange is 10.0.0.0/22, which overlaps the master range 10.0.0.0/28 of Cluster "a";`,
		},
		"ProvidersMarks": {
			"A refused resource holds nothing, whatever marks its file has.",
			files{planned: documents(pinned("a", "10.0.0.0/28"), strings.Replace(pinned("b, annotations: {crossplane.io/external-create-succeeded: x}", "10.0.0.0/28"), "prod", "prod\n    nodeLocations: [nowhere]", 1))},
			1, "refused 1 resource,",
		},
		"LateError":   {"Not even the documents before it.", files{planned: documents(good, "a: b: c")}, 2, "cannot read standard input:10: invalid YAML"},
		"NoKind":      {"A misspelled key must not pass as an unknown kind.", files{planned: strings.Replace(good, "apiVersion", "apiversion", 1)}, 2, "standard input:1: it lacks an apiVersion"},
		"Twice":       {"The second would undo the first.", files{planned: documents(good, good)}, 2, `standard input:10: Cluster "good" is also at standard input:1`},
		"NoNamespace": {"kubectl's context might make it the live one.", files{fleet: pinned("good, namespace: x", "172.16.9.0/28"), planned: good}, 2, "set metadata.namespace"},
		"WhichProject": {
			"It may be either.", files{fleet: documents(inProject("dev", pinned("good", "172.16.8.0/28")), inProject("p", pinned("good", "172.16.9.0/28"))), planned: good}, 2, "set its project",
		},
		"WhichUID":     {"So it may of two control planes.", files{fleet: documents(cluster("good, uid: x", ""), cluster("good, uid: z", "")), planned: good}, 2, "any of several"},
		"OtherNetwork": {"An edit looks like another environment.", files{fleet: strings.Replace(good, "prod", "dev", 1), planned: good}, 2, "give that one to --observed"},
		"MayBeImport":  {"Only the project would tell.", files{fleet: listedCluster, planned: cluster("a", "")}, 2, `set the project in spec.forProvider.project (that one's is "p")`},
		"SameNamesPin": {
			"Its range counts against a pin.", files{fleet: inProject("dev", pinned("a", "172.16.0.0/28")), planned: inProject("p", pinned("a", "172.16.0.0/28"))}, 1, `of Cluster "project:dev/a"`,
		},
		"BadFleet": {"It must not pass as an empty one.", files{fleet: "\nfoo: bar", planned: good}, 2, "fleet.yaml:2: it is neither"},
		"BadInput": {"The field is named.", files{input: "pools: {master: {cidrs: [10.0.0.1/24]}}", planned: good}, 2, "input.yaml:1: invalid input: pools.master.cidrs[0]"},
		"BadStep":  {"And the step.", files{input: composition(otherStep, strings.Replace(ownStep, "pools", "pool", 1)), planned: good}, 2, "input.yaml:1: spec.pipeline[1]: invalid input"},
		"NoStep":   {"The defaults aren't assumed.", files{input: composition(otherStep), planned: good}, 2, "input.yaml: it has no Input"},
		"TwoSteps": {"Nor is one of two.", files{input: composition(ownStep, ownStep), planned: good}, 2, "give only one"},
		"Escaped":  {"A name can't act on the terminal.", files{planned: pinned(`"a\e[2J"`, "nonsense")}, 1, `Cluster "a\x1b[2J"`},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got := runPlan(t, tc.args); got.code != tc.wantCode || got.stdout != "" || !strings.Contains(got.stderr, tc.want) {
				t.Errorf("%s\nwant exit %d and %q, got %+v", tc.reason, tc.wantCode, tc.want, got)
			}
		})
	}
}
