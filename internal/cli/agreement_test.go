package cli

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"function-gke/internal/audit"
	"function-gke/internal/fleet"
	"function-gke/internal/input"
	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/internal/wire"
)

// A dealer makes resources from so few names and ranges that they often meet.
type dealer struct{ *rand.Rand }

func (d dealer) oneOf(options ...string) string { return options[d.IntN(len(options))] }

func (d dealer) cidr() string {
	return d.oneOf("10.0.0.0/20", "10.0.0.0/20", "10.0.0.0/22", "10.0.4.0/22", "10.0.16.0/20")
}

func (d dealer) network() string {
	return d.oneOf(
		"network: a, project: p", "network: a, project: p", "network: projects/p/global/networks/a, project: p", "network: a", "network: a, project: q", "network: b, project: p",
		"networkRef: {name: net-0}", "networkRef: {name: gone}", "networkSelector: {matchLabels: {role: gke}}",
	)
}

func (d dealer) internalRange() string {
	return d.oneOf("", "", "networkconnectivity.googleapis.com/projects/p/locations/global/internalRanges/range-"+d.oneOf("0", "1"))
}

func resource(kind, metadata, spec, status string) string {
	apiVersion := map[string]string{
		"Cluster": "container.gcp.upbound.io/v1beta2", "NodePool": "container.gcp.upbound.io/v1beta2", "Subnetwork": "compute.gcp.upbound.io/v1beta2",
		"Network": "compute.gcp.upbound.io/v1beta1", "GlobalAddress": "compute.gcp.upbound.io/v1beta1", "InternalRange": "networkconnectivity.gcp.upbound.io/v1beta1",
		"NetworkPeering": "compute.gcp.upbound.io/v1beta1", "Spoke": "networkconnectivity.gcp.upbound.io/v1beta2",
	}[kind]
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: {forProvider: {location: us-east1, region: us-east1, %s}}, status: {atProvider: {%s}}}\n",
		apiVersion, kind, metadata, spec, status)
}

// pin returns a new resource called pin, with one range that others may have.
func (d dealer) pin() string {
	switch d.IntN(4) {
	case 0:
		return resource("Cluster", "pin", fmt.Sprintf("%s, subnetwork: %s, ipAllocationPolicy: {clusterIpv4CidrBlock: %s, clusterSecondaryRangeName: %q}",
			d.network(), d.oneOf("subnet-0", "subnet-1"), d.cidr(), d.oneOf("", "", "pods")), "")
	case 1:
		return resource("Cluster", "pin", "subnetworkRef: {name: subnet-0}, privateClusterConfig: {masterIpv4CidrBlock: 10.0.0.0/28}", "")
	case 2:
		return resource("Subnetwork", "pin", fmt.Sprintf("%s, ipCidrRange: %s, reservedInternalRange: %q", d.network(), d.cidr(), d.internalRange()), "")
	}
	return resource("Subnetwork", "pin", fmt.Sprintf("%s, ipCidrRange: 10.9.0.0/24, secondaryIpRange: [{rangeName: pods, ipCidrRange: %s, reservedInternalRange: %q}]",
		d.network(), d.cidr(), d.internalRange()), "")
}

// holder returns the copies of one bound resource, the i-th of its kind.
func (d dealer) holder(kind, i int) []string {
	name := func(prefix string) string { return fmt.Sprintf("%s-%d, uid: %[1]s-%[2]d", prefix, i) }
	rangeName, subnet := d.oneOf("pods", "pods", "gke-cluster-0-pods-0a1b2c3d", "gke-pin-pods-0a1b2c3d"), d.oneOf("subnet-0", "subnet-1", "pin", "''")
	switch kind {
	case 0:
		return []string{resource("Network", name("net")+", labels: {role: gke}, annotations: {crossplane.io/external-name: "+d.oneOf("a", "b")+"}", d.oneOf("project: p", ""), "")}
	case 1:
		ranges := fmt.Sprintf("ipCidrRange: 10.8.%d.0/24, secondaryIpRange: [{rangeName: %s, ipCidrRange: %s, reservedInternalRange: %q}]", i, rangeName, d.cidr(), d.internalRange())
		return []string{resource("Subnetwork", name("subnet"), d.network()+", "+ranges, d.oneOf("", ranges))}
	case 2:
		return []string{resource("InternalRange", name("range"), d.network()+", ipCidrRange: "+d.oneOf("10.0.0.0/16", "10.0.0.0/20"), "")}
	case 3:
		return []string{resource("GlobalAddress", name("address"), d.network()+", address: 10.0.0.0, prefixLength: 21", "")}
	case 4:
		return []string{resource("NodePool", name("pool"), fmt.Sprintf("clusterRef: {name: %s}, networkConfig: {createPodRange: %s}", d.oneOf("cluster-0", "cluster-1", "pin"), d.oneOf("true", "false")),
			fmt.Sprintf("networkConfig: {podIpv4CidrBlock: %s, podRange: %s, subnetwork: %s}", d.cidr(), rangeName, d.oneOf("''", subnet)))}
	}
	spec := fmt.Sprintf("%s, subnetwork: %s, %s", d.network(), subnet, d.oneOf("networkingMode: ROUTES", "ipAllocationPolicy: {clusterSecondaryRangeName: "+rangeName+"}", "networkingMode: VPC_NATIVE, clusterIpv4Cidr: "+d.cidr()))
	copies := []string{resource("Cluster", name("cluster")+", resourceVersion: '1000'", spec, "clusterIpv4Cidr: "+d.cidr())}
	if d.IntN(3) == 0 {
		copies = append(copies, resource("Cluster", name("cluster")+", resourceVersion: '999', "+proposed, d.network()+", clusterIpv4Cidr: "+d.cidr(), ""))
	}
	return copies
}

func (d dealer) fleet() []string {
	var resources []string
	for kind := range 6 {
		for i := range 2 {
			if d.IntN(3) == 0 || kind == 5 && i == 0 {
				resources = append(resources, d.holder(kind, i)...)
			}
		}
	}
	return resources
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

// Users go from an alert to the audit by the network's name.
func TestTheMetricsNameANetworkAsTheAuditDoes(t *testing.T) {
	pin := resource("Cluster", "pin", "network: a, privateClusterConfig: {enablePrivateNodes: true}", "")
	for network, want := range map[string]string{"a": "p/a", "b": "a@gcp.upbound.io/default"} {
		other := resource("Cluster", "other", "network: "+network, "project: p")
		result := runFunction(t, "{}", pin, []string{other})
		audited := runAudit(Audit{Output: "json"}, documents(pin, other))
		if len(result.PoolUse) != 1 || result.PoolUse[0].Network != want || !strings.Contains(audited.stdout, `"id": "`+want+`"`) {
			t.Errorf("beside a cluster in %s, want %s in the metrics %v and in the audit:\n%s", network, want, result.PoolUse, audited.stdout)
		}
	}
}

// runFunction plans as Crossplane's first reconcile of the pin would.
func runFunction(t *testing.T, given, pin string, others []string) plan.Result {
	t.Helper()
	in, err := input.Parse(decode[json.RawMessage](t, given), nil)
	if err != nil {
		t.Fatal(err)
	}
	var objects []map[string]any
	for _, text := range others {
		objects = append(objects, decode[map[string]any](t, text))
	}
	request := plan.Request{Request: life.Request{Input: in, Caller: life.Crossplane}}
	request.Resources, _ = wire.Match(map[string]map[string]any{"pin": decode[map[string]any](t, pin)}, nil)
	return plan.WithFleet(request, fleet.New(fleet.Records(fleet.Required, objects)...))
}

// overlappedByPin lists who owns the ranges that the pin certainly overlaps, and
// who owns or shares them.
func overlappedByPin(report audit.Report) (owners, all []string) {
	holders := func(p audit.Party) []string {
		names := []string{p.Holder.Name}
		for _, network := range report.Networks {
			for _, r := range network.Ranges {
				for _, user := range r.SharedWith {
					if r.CIDR == p.CIDR && r.Holder.Name == p.Holder.Name {
						names = append(names, user.Name)
					}
				}
			}
		}
		return names
	}
	for _, overlap := range report.Overlaps {
		if at := slices.IndexFunc(overlap.Ranges[:], func(p audit.Party) bool { return slices.Contains(holders(p), "pin") }); at >= 0 && overlap.Certain {
			other := holders(overlap.Ranges[1-at])
			owners, all = append(owners, other[0]), append(all, other...)
		}
	}
	return owners, all
}

var holderInRefusal = regexp.MustCompile(`range \S+ of \w+ "([^"]+)"`)

func checkRefusal(t *testing.T, who, refusal string, owners, all []string) {
	t.Helper()
	var named []string
	for _, match := range holderInRefusal.FindAllStringSubmatch(refusal, -1) {
		if named = append(named, match[1]); !slices.Contains(all, match[1]) {
			t.Errorf("%s refuses the pin for %s, but audit has it overlap only %v", who, match[1], all)
		}
	}
	for _, owner := range owners {
		if !slices.Contains(named, owner) && !strings.Contains(refusal, "and more") {
			t.Errorf("audit has the pin overlap %s, but %s says %q", owner, who, refusal)
		}
	}
}

func TestTheFunctionPlanAndAuditAgreeInAnyOrder(t *testing.T) {
	const seeds = 400
	refused, excused := 0, 0
	for seed := range uint64(seeds) {
		d := dealer{rand.New(rand.NewPCG(seed, 0))}
		// Random clusters have other faults than overlaps.
		input := "{checks: {mode: Ignore}, fleet: {" + d.oneOf("", "", "peered: [[a, b]]", "scope: All") + "}}"
		pin, others := d.pin(), d.fleet()
		run := func() (plan.Condition, outcome, outcome) {
			planned := runPlan(t, files{input: input, fleet: documents(others...), planned: pin})
			applied := slices.Insert(slices.Clone(others), d.IntN(len(others)), pin)
			return runFunction(t, input, pin, others).Condition, planned, runAudit(Audit{InputFlags: InputFlags{Input: []string{"input.yaml"}}, Output: "json"}, documents(applied...))
		}
		condition, planned, audited := run()
		owners, all := overlappedByPin(decode[audit.Report](t, audited.stdout))

		if isRefused := len(owners) > 0; (condition.Reason == life.ReasonRangeConflict) != isRefused || (planned.code == exitFound) != isRefused {
			t.Errorf("audit has the pin overlap %v, but the function says %v, and plan %+v", owners, condition, planned)
		} else if isRefused {
			refused++
			checkRefusal(t, "the function", condition.Message, owners, all)
			checkRefusal(t, "plan", strings.Split(planned.stderr, "\n")[0], owners, all)
		} else if strings.Contains(audited.stdout, `"sharedWith": [`+"\n") {
			excused++
		}

		d.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
		again, replanned, reaudited := run()
		if diff := cmp.Diff([]any{condition, planned, audited}, []any{again, replanned, reaudited}, cmp.AllowUnexported(outcome{})); diff != "" {
			t.Errorf("the order matters:\n%s", diff)
		}
		if t.Failed() {
			t.Fatalf("seed %d has the input %s, and:\n%s", seed, input, documents(append(others, pin)...))
		}
	}
	if refused < seeds/5 || refused > seeds*4/5 || excused == 0 {
		t.Errorf("of %d pins, %d were refused and %d passed beside a shared range, so one outcome is hardly tested", seeds, refused, excused)
	}
}
