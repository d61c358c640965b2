//go:build !race

package function

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"function-gke/internal/audit"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/internal/wire"
	"function-gke/test/oracle"
)

var (
	mutations     = flag.Int("mutations", 2, "How many mutants of each case the oracle sees")
	firstMutation = flag.Int("first-mutation", 0, "The seed of the first")
)

// TestOracleOnMutatedCases changes each case at random, and reconciles it a few times with more changes
// in between. Each world also goes to the plan command's planner, to one that can't read GCP, and to the audit.
func TestOracleOnMutatedCases(t *testing.T) {
	cases := slices.Concat(readAllCases(t, "testdata/cases/*.yaml"), readAllCases(t, checkCases))
	for i, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range *mutations {
				m := mutator{rand.New(rand.NewPCG(uint64(i), uint64(*firstMutation+seed))), cases}
				w := c.world()
				for round := range 4 {
					w = m.mutate(w, max(3-2*round, 0)+m.IntN(2))
					rsp := runStep(t, w.request(t), w.fleet()).last()
					m.askOthers(t, w)
					if isFatal(rsp) {
						break
					}
					w.repeats = false
					if w = w.applied(rsp); m.IntN(4) == 0 {
						w = w.withCondition(rsp.GetConditions()[0], 60)
					}
				}
			}
		})
	}
}

type mutator struct {
	*rand.Rand
	cases []testCase
}

func oneOf[T any](m mutator, choices ...T) T { return choices[m.IntN(len(choices))] }

type whole struct{ *fleet.Ledger }

func (whole) Installed() (fleet.Installed, bool)               { return fleet.Installed{}, true }
func (whole) Versions([]fleet.Query) (map[string]string, bool) { return nil, true }
func (w whole) Read([]fleet.Query) (*fleet.Ledger, bool)       { return w.Ledger, true }

type unreadableGCP struct{ err error }

func (unreadableGCP) Project() (string, error) { return "p", nil }

func (g unreadableGCP) Read(projects []string) []plan.Listing {
	return slices.Repeat([]plan.Listing{{Failure: g.err}}, len(projects))
}

func (m mutator) askOthers(t *testing.T, w world) {
	in, err := wire.NewCall(w.request(t)).Input()
	if err != nil {
		return
	}
	req := plan.Request{Request: life.Request{Input: in, Caller: life.Crossplane}, Now: testNow, ReadsGCP: true}
	req.Resources, req.Observed = wire.Match(w.desired, w.observed)
	runPlanner(req, Sources{Fleet: whole{fleet.New(fleet.Records(fleet.Required, w.fleet())...)}, GCP: unreadableGCP{oneOf(m, nil, errors.New("it is down"))}})

	files := fleet.New(fleet.Records(fleet.File, w.fleet())...)
	oracle.Audit(audit.Request{Input: in, Ledger: files, Now: testNow})
	req.ReadsGCP, req.Caller, req.Observed = false, life.Kubectl, nil
	for i, r := range req.Resources {
		if r.Live != nil {
			req.Resources[i].Live = fleet.NewRecord(fleet.ObservedFile, r.Live.Resource)
		} else {
			req.Resources[i].Live, _ = files.Find(fleet.NewRecord(fleet.File, r.Desired), "")
		}
		if req.Resources[i].Live != nil {
			req.Observed = append(req.Observed, req.Resources[i].Live)
		}
		if r.Desired.IsPatched() && m.IntN(2) == 0 {
			req.Resources[i].InGCP, _ = files.FindInGCP(fleet.NewRecord(fleet.File, r.Desired))
		}
	}
	runPlanner(req, Sources{Fleet: whole{files}})
}

func copyAll(objects map[string]object) map[string]object {
	copied := map[string]object{}
	for name, o := range objects {
		copied[name] = runtime.DeepCopyJSON(o)
	}
	return copied
}

func put(o object, value any, path ...string) { _ = unstructured.SetNestedField(o, value, path...) }

func get(o object, path ...string) any {
	value, _, _ := unstructured.NestedFieldCopy(o, path...)
	return value
}

func (m mutator) mutate(w world, times int) world {
	w.desired, w.observed, w.others, w.input = copyAll(w.desired), copyAll(w.observed), slices.Clone(w.others), runtime.DeepCopyJSON(w.input)
	if w.input == nil {
		w.input = object{}
	}
	for range times {
		if len(w.desired) == 0 {
			return w
		}
		name := oneOf(m, slices.Sorted(maps.Keys(w.desired))...)
		switch choice := m.IntN(10); {
		case choice == 0:
			m.editInput(&w)
		case choice == 1:
			m.editWorld(&w, name)
		case choice < 6 && w.observed[name] != nil:
			m.editLive(w.observed[name])
		default:
			m.editDesired(w.desired[name], w.observed[name])
		}
	}
	return w
}

func (m mutator) editInput(w *world) {
	switch m.IntN(9) {
	case 0:
		w.input["reservation"] = "Immediate"
	case 1:
		w.input["imports"] = "Ignore"
	case 2:
		w.input[oneOf(m, "autopilot", "podRange")] = oneOf(m, "Reject", "Ignore")
	case 3:
		put(w.input, oneOf(m, "Reject", "Warn", "Ignore"), "checks", "mode")
	case 4:
		put(w.input, object{"team": "a"}, "fleet", "matchLabels")
	case 5:
		w.capabilities = withoutSchemas
	case 6:
		w.input = runtime.DeepCopyJSON(oneOf(m, m.cases...).Input)
		if w.input == nil {
			w.input = object{}
		}
	default:
		w.input["pools"] = object{
			"pods":     object{"cidrs": []any{oneOf(m, "10.64.0.0/10", "10.64.0.0/16")}, "size": oneOf(m, 16.0, 21.0)},
			"services": object{"cidrs": []any{"10.8.0.0/16"}}, "nodes": object{"cidrs": []any{oneOf(m, "10.0.0.0/16", "10.0.0.0/22")}, "size": oneOf(m, 22.0, 28.0)},
		}
	}
}

func (m mutator) editWorld(w *world, name string) {
	live := w.observed[name]
	switch choice := m.IntN(7); {
	case choice == 0:
		other := oneOf(m, m.cases...).world()
		for name, o := range other.desired {
			w.desired["more-"+name] = o
		}
		w.others = append(w.others, other.others...)
	case choice == 1:
		w.unseen = true
	case choice == 2:
		w.composite = maps.Clone(w.composite)
		w.composite["spec"] = object{"resourceRefs": []any{object{}}}
	case choice == 3 && live != nil:
		// Crossplane doesn't observe it, and it may be another's or no one's.
		delete(w.observed, name)
		put(live, oneOf(m, get(live, "metadata", "ownerReferences"), nil, any([]any{object{"controller": true, "name": "other", "uid": "other"}})), "metadata", "ownerReferences")
		put(live, oneOf(m, name, ""), "metadata", "annotations", "crossplane.io/composition-resource-name")
		put(w.desired[name], oneOf(m, get(live, "metadata", "name"), nil), "metadata", "name")
		w.others = append(w.others, live)
	default:
		// Another object has the same name in GCP, or only the same ranges.
		twin := runtime.DeepCopyJSON(w.desired[name])
		if live != nil && m.IntN(2) == 0 {
			twin = runtime.DeepCopyJSON(live)
		}
		twin["metadata"] = object{"name": fmt.Sprint("twin-", m.IntN(3)), "resourceVersion": "5", "creationTimestamp": oneOf(m, "2020-01-01T00:00:00Z", "2030-01-01T00:00:00Z"),
			"annotations": object{"crossplane.io/external-name": "same", gke.AnnotationAllocated: get(twin, "metadata", "annotations", gke.AnnotationAllocated)}}
		if m.IntN(3) > 0 {
			put(w.desired[name], "same", "metadata", "annotations", "crossplane.io/external-name")
			m.giveStatus(twin)
		}
		m.editLive(twin)
		w.others = append(w.others, twin)
	}
}

var somePolicies = []any{[]any{"Observe"}, []any{"*"}, []any{}, []any{"Observe", "Create", "Delete", "LateInitialize"}, []any{"Observe", "Create", "Update"}, nil}

func (m mutator) editLive(o object) {
	switch m.IntN(12) {
	case 0:
		put(o, oneOf(m, "Proposed", "Blocked", ""), "metadata", "annotations", gke.AnnotationState)
		put(o, "true", "metadata", "annotations", "crossplane.io/paused")
		unstructured.RemoveNestedField(o, "metadata", "finalizers")
		unstructured.RemoveNestedField(o, "metadata", "annotations", "crossplane.io/external-create-succeeded")
	case 1:
		put(o, []any{"finalizer.managedresource.crossplane.io"}, "metadata", "finalizers")
	case 2:
		put(o, "2026-01-01T00:00:00Z", "metadata", "deletionTimestamp")
	case 3:
		put(o, oneOf(m, somePolicies...), "spec", "managementPolicies")
	case 4:
		delete(o, "status")
	case 5, 6, 7:
		m.giveStatus(o)
	case 8:
		m.editField(o, "spec", "forProvider")
	default:
		put(o, "uid", "metadata", "uid")
		var managers []any
		for _, name := range []string{"apiextensions.crossplane.io/composed/a", "provider", oneOf(m, "velero", "apiextensions.crossplane.io/composed/b")} {
			if m.IntN(2) == 0 {
				owned := object{"spec": o["spec"], "metadata": object{"annotations": get(o, "metadata", "annotations")}}
				managers = append(managers, object{"manager": name, "fieldsV1": m.owning(owned, oneOf(m, 3, 100))})
			}
		}
		put(o, managers, "metadata", "managedFields")
	}
}

// owning leaves out one field in so many. Like the API server, it lists no object that it owns nothing of.
func (m mutator) owning(o object, oneIn int) object {
	fields := object{}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		inner, _ := o[key].(object)
		if owned := m.owning(inner, oneIn); m.IntN(oneIn) > 0 && (len(owned) > 0 || len(inner) == 0) {
			fields["f:"+key] = owned
		}
	}
	return fields
}

func (m mutator) giveStatus(o object) {
	r, isKnown := gke.View(o)
	if !isKnown {
		return
	}
	put(o, get(o, "spec", "forProvider"), "status", "atProvider")
	put(o, fmt.Sprintf("projects/p/locations/%s/%s/%s", r.SpecText(gke.Location), gke.Collection(r.Kind.Role), r.ExternalName()), "status", "atProvider", "id")
	for range m.IntN(3) {
		m.editField(o, "status", "atProvider")
	}
	if m.IntN(4) > 0 {
		put(o, []any{"finalizer.managedresource.crossplane.io"}, "metadata", "finalizers")
	}
}

func (m mutator) editDesired(o, live object) {
	switch choice := m.IntN(16); {
	case choice == 0:
		put(o, oneOf(m, somePolicies...), "spec", "managementPolicies")
	case choice == 1:
		put(o, "Orphan", "spec", "deletionPolicy")
	case choice == 2:
		put(o, "same", "metadata", "annotations", "crossplane.io/external-name")
	case choice == 3:
		put(o, "same", "metadata", "name")
	case choice == 4:
		put(o, oneOf(m, "10", "5000", "many"), "metadata", "annotations", gke.AnnotationMaxNodes)
	case choice == 5 && live != nil:
		put(o, get(live, "spec", "forProvider"), "spec", "forProvider")
	case choice == 6 && live != nil:
		put(o, get(live, "metadata", "annotations"), "metadata", "annotations")
	case choice == 7:
		put(o, []any{"finalizer.managedresource.crossplane.io"}, "metadata", "finalizers")
	case choice == 8:
		places := placesIn(o)
		places[m.IntN(len(places))](runtime.DeepCopyJSONValue(oneOf(m, junk...)))
	case choice == 9:
		m.editField(o, "spec", "initProvider")
	default:
		m.editField(o, "spec", "forProvider")
	}
}

func (m mutator) editField(o object, section ...string) {
	cidr := oneOf(m, "10.0.0.0/22", "10.0.0.0/20", "10.64.0.0/16", "10.65.0.0/16", "10.8.0.0/20", "/20", "/16")
	edits := map[string]object{
		"Cluster": {
			"privateClusterConfig.masterIpv4CidrBlock": oneOf(m, "172.16.0.0/28", "172.16.0.16/28", "/28"), "privateClusterConfig.enablePrivateNodes": m.IntN(3) > 0,
			"privateClusterConfig.enablePrivateEndpoint": true, "privateClusterConfig.privateEndpoint": "172.16.0.2", "privateClusterConfig": object{},
			"ipAllocationPolicy.clusterIpv4CidrBlock": cidr, "ipAllocationPolicy.servicesIpv4CidrBlock": cidr, "clusterIpv4Cidr": cidr, "ipAllocationPolicy": object{},
			"ipAllocationPolicy.stackType": "IPV4_IPV6", "ipAllocationPolicy.clusterSecondaryRangeName": oneOf(m, "pods", "more"), "enableAutopilot": true,
			"nodeLocations": []any{"us-central1-a", "us-central1-b"}, "location": oneOf(m, "us-central1", "us-central1-a"),
			"initialNodeCount": oneOf(m, 0.0, 3.0, 100.0), "removeDefaultNodePool": true, "subnetworkSelector.matchControllerRef": true, "subnetworkRef.name": "nowhere",
		},
		"Subnetwork": {"ipCidrRange": cidr, "region": "us-central1", "sendSecondaryIpRangeIfEmpty": true},
		"NodePool": {
			"networkConfig.createPodRange": true, "networkConfig.podIpv4CidrBlock": cidr, "networkConfig.podRange": "pods", "networkConfig.enablePrivateNodes": m.IntN(2) > 0,
			"nodeCount": oneOf(m, 1.0, 200.0), "clusterSelector.matchControllerRef": true, "clusterRef.name": "nowhere",
		},
	}[fmt.Sprint(o["kind"])]
	if edits == nil || m.IntN(5) == 0 {
		edits = object{"network": oneOf(m, "vpc", "other"), "project": oneOf(m, "p", "q"), "networkRef.name": "nowhere"}
	}
	fields, _ := get(o, section...).(object)
	list, _ := fields["secondaryIpRange"].([]any)
	switch choice := m.IntN(4); {
	case choice == 0 && len(fields) > 0:
		unstructured.RemoveNestedField(o, append(section, oneOf(m, slices.Sorted(maps.Keys(fields))...))...)
	case choice > 1 && o["kind"] == "Subnetwork":
		name := oneOf(m, "pods", "services", "more", "gke-c-pods-0123abcd")
		list = slices.DeleteFunc(list, func(entry any) bool { e, _ := entry.(object); return e["rangeName"] == name || m.IntN(5) == 0 })
		put(o, append(list, oneOf(m, object{"rangeName": name}, object{"rangeName": name, "ipCidrRange": cidr}, object{"rangeName": name, "ipCidrRange": cidr})), append(section, "secondaryIpRange")...)
	default:
		path := oneOf(m, slices.Sorted(maps.Keys(edits))...)
		put(o, edits[path], append(section, strings.Split(path, ".")...)...)
	}
}
