package function

import (
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"function-gke/internal/gke"
)

// A differ fetches as crossplane-diff does at its commit 046b632. It renders with no schemas, gets from a control
// plane what any call has asked for, and renders again for as long as that brings something new.
type differ struct {
	fleet []object
	// served is as a plane's. Each of those kinds has a CRD, which lists the kind's other versions as not served.
	served   []string
	function caller
	// eventually is for --eventual-state. It returns the request in which a render's output is observed.
	// That flag also renders again while new resources are composed, which none of these tests' steps do.
	eventually func(*fnv1.RunFunctionResponse) *fnv1.RunFunctionRequest
}

const (
	definitions = "apiextensions.k8s.io/v1 CustomResourceDefinition"
	mostRenders = 20
)

var errNotServed = errors.New("not found in discovery API")

func (d differ) run(t *testing.T, req *fnv1.RunFunctionRequest) (step, error) {
	t.Helper()
	live := plane{fleet: slices.Concat(d.fleet, d.definitions()), served: append(slices.Clone(d.served), definitions)}
	var given []object
	for range mostRenders {
		// Render finds the observed resources beside those that it is given.
		store := slices.Clone(given)
		for _, observed := range req.GetObserved().GetResources() {
			store = append(store, observed.GetResource().AsMap())
		}
		rendered, before := plane{fleet: store, isRender: true, function: d.function}.run(t, req), len(given)
		for _, selector := range selectorsOf(rendered) {
			if selector.GetMatchName() == "" && selector.GetMatchLabels() == nil {
				continue
			}
			if kind := selector.GetApiVersion() + " " + selector.GetKind(); !slices.Contains(live.served, kind) {
				return step{}, fmt.Errorf("%s: %w", kind, errNotServed)
			}
			for _, item := range live.fetch(t, map[string]*fnv1.ResourceSelector{"": selector})[""].GetItems() {
				found := item.GetResource().AsMap()
				if !slices.ContainsFunc(given, func(o object) bool { return reflect.DeepEqual(o, found) }) {
					given = append(given, found)
				}
			}
		}
		if len(given) == before {
			return rendered, nil
		}
		if d.eventually != nil {
			req = d.eventually(rendered.last())
		}
	}
	return step{}, errors.New("the renders didn't settle")
}

func (d differ) mustRun(t *testing.T, req *fnv1.RunFunctionRequest) step {
	t.Helper()
	s, err := d.run(t, req)
	if err != nil {
		t.Fatalf("crossplane-diff fails: %v", err)
	}
	return s
}

const emptyFleetNote = ". The fleet of this render is empty"

// withoutEmptyFleetNote takes out the one thing that only a render says.
func (s step) withoutEmptyFleetNote() step {
	condition := s.last().GetConditions()[0]
	message, _, _ := strings.Cut(condition.GetMessage(), emptyFleetNote)
	condition.Message = &message
	return s
}

func selectorsOf(s step) (selectors []*fnv1.ResourceSelector) {
	for _, rsp := range s.responses {
		for _, selector := range rsp.GetRequirements().GetResources() {
			selectors = append(selectors, selector)
		}
	}
	return selectors
}

func (d differ) definitions() (crds []object) {
	definition := func(name string, versions []any) object {
		return object{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": name}, "spec": object{"versions": versions}}
	}
	crds = []object{definition("compositions.apiextensions.crossplane.io", nil)}
	for _, kind := range gke.Kinds {
		var versions []any
		isInstalled := false
		for _, apiVersion := range kind.APIVersions() {
			isServed := slices.Contains(d.served, apiVersion+" "+kind.Name)
			versions, isInstalled = append(versions, object{"name": path.Base(apiVersion), "served": isServed}), isInstalled || isServed
		}
		if isInstalled {
			crds = append(crds, definition(kind.CRDName(), versions))
		}
	}
	return crds
}

// takenSubnet has the first addresses of the default master pool, and is of a kind that a cluster's composite doesn't have.
func takenSubnet(apiVersion string) object {
	return shorthand{API: apiVersion, Kind: "Subnetwork", For: object{"ipCidrRange": "172.16.0.0/24"}}.stored("subnet")
}

func TestCrossplaneDiffShowsTheRangeThatANewClusterGets(t *testing.T) {
	for name, tc := range map[string]struct {
		differ
		want string
	}{
		"NoOtherKindIsInstalled": {differ{served: []string{clusters}}, "172.16.0.0/28"},
		"RoundAnotherKind":       {differ{served: []string{clusters, oldClusters, subnets, oldSubnets}, fleet: []object{takenSubnet("")}}, "172.16.1.0/28"},
		"OnlyAnOldVersion":       {differ{served: []string{clusters, oldSubnets}, fleet: []object{takenSubnet("compute.gcp.upbound.io/v1beta1")}}, "172.16.1.0/28"},
	} {
		t.Run(name, func(t *testing.T) {
			tc.function = serve(t, testFunction())() // The codec must keep what is read of a CRD.
			if got := masterOf(tc.mustRun(t, testCase{Desired: privateCluster()}.world().request(t))); got != tc.want {
				t.Errorf("the master range is %s, want %s", got, tc.want)
			}
		})
	}
}

func TestCrossplaneDiffBindsNothingBeforeItHasTheFleet(t *testing.T) {
	for name, tc := range map[string]struct {
		fleet       []object
		want, state string
	}{
		"TheFirstRendersRangeIsTaken": {[]object{takenSubnet("")}, "172.16.1.0/28", "Proposed"},
		"ItIsFree":                    {nil, "172.16.0.0/28", "Bound"},
	} {
		t.Run(name, func(t *testing.T) {
			w := testCase{Desired: privateCluster()}.world()
			d := differ{served: []string{clusters, subnets}, fleet: tc.fleet, eventually: func(rsp *fnv1.RunFunctionResponse) *fnv1.RunFunctionRequest {
				w = w.applied(rsp)
				return w.request(t)
			}}
			s := d.mustRun(t, w.request(t))
			if got := masterOf(s); got != tc.want {
				t.Errorf("the master range is %s, want %s", got, tc.want)
			}
			testCase{State: map[string]string{"c": tc.state}}.checkPlan(t, s.last())
		})
	}
}

func TestCrossplaneDiffFetchesNothingForARunningCluster(t *testing.T) {
	w := testCase{Desired: privateCluster(), Observed: observedCluster("Running")}.world()
	if asked := selectorsOf(differ{served: []string{clusters}}.mustRun(t, w.request(t))); len(asked) > 0 {
		t.Errorf("it asks for %v", asked)
	}
}

func TestCrossplaneDiffFailsOnAKindThatIsNotServed(t *testing.T) {
	input := object{"fleet": object{"discovery": "None", "kinds": []any{object{"apiVersion": "compute.gcp.upbound.io/v1beta2", "kind": "Subnetwork"}}}}
	_, err := differ{served: []string{clusters}}.run(t, testCase{Input: input, Desired: privateCluster()}.world().request(t))
	if !errors.Is(err, errNotServed) {
		t.Errorf("the error is %v, want %v", err, errNotServed)
	}
}

func TestRenderReadsAKindWhateverTheCRDsThatItIsGiven(t *testing.T) {
	given := append(differ{served: []string{clusters, subnets}}.definitions(), takenSubnet("compute.gcp.upbound.io/v1beta1"))
	if got := masterOf(plane{isRender: true, fleet: given}.run(t, testCase{Desired: privateCluster()}.world().request(t))); got != "172.16.1.0/28" {
		t.Errorf("the master range is %s", got)
	}
}

// CLI 2.2.0 sends no tag, and answers a selector with neither a name nor labels with nothing.
func TestTheFirstRenderWithSchemasIsAskedByLabels(t *testing.T) {
	untagged := func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		req = proto.CloneOf(req)
		req.Meta.Tag = ""
		return newReplica().RunFunction(ctx, req)
	}
	s := plane{isRender: true, fleet: []object{takenSubnet("")}, function: untagged}.run(t, testCase{Desired: privateCluster()}.world().request(t))
	for _, selector := range selectorsOf(s) {
		if selector.GetMatch() == nil {
			t.Errorf("it asks for %v", selector)
		}
	}
	if got := masterOf(s); got != "172.16.1.0/28" {
		t.Errorf("the master range is %s", got)
	}
}

func TestRenderSaysThatItsFleetIsEmpty(t *testing.T) {
	list := object{"apiVersion": "v1", "kind": "List", "items": []any{takenSubnet("")}}
	for name, tc := range map[string]struct {
		version  string
		observed map[string]shorthand
		input    object
		others   []object
		isReal   bool
		want     bool
	}{
		"NothingIsGiven":                {version: "999", want: true},
		"AListIsGiven":                  {version: "999", others: []object{list}, want: true},
		"AnOlderCLI":                    {version: "", input: object{"fleet": object{"discovery": "None"}}, want: true},
		"WithoutDiscovery":              {version: "999", input: object{"fleet": object{"discovery": "None"}}, want: true},
		"OnlyItsOwnProposal":            {version: "999", observed: observedCluster("Proposed"), want: true},
		"AnotherIsGiven":                {version: "999", others: []object{takenSubnet("")}},
		"NothingIsDrawn":                {version: "999", observed: observedCluster("Running")},
		"ASavedComposite":               {version: "7", want: true},
		"AControlPlane":                 {version: "999", isReal: true},
		"AControlPlaneWithoutDiscovery": {version: "7", isReal: true, input: object{"fleet": object{"discovery": "None"}}},
	} {
		t.Run(name, func(t *testing.T) {
			w := testCase{Input: tc.input, Desired: privateCluster(), Observed: tc.observed}.world()
			w.composite["metadata"].(object)["resourceVersion"] = tc.version
			s := plane{isRender: !tc.isReal, fleet: append(w.fleet(), tc.others...)}.run(t, w.request(t))
			if message := s.last().GetConditions()[0].GetMessage(); strings.Contains(message, emptyFleetNote) != tc.want {
				t.Errorf("the condition says: %s", message)
			}
		})
	}
}
