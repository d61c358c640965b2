package function

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"function-gke/internal/gke"
	"function-gke/test/support/prototest"
)

// A testCase is one entry of a file in testdata/cases.
type testCase struct {
	Name  string `json:"name"`
	Input object `json:"input"`
	// Environment is the pipeline's.
	Environment object `json:"environment"`
	// Namespace is the composite's. Its UID is "xr-uid".
	Namespace string `json:"namespace"`
	// Claim is "namespace/name" of the composite's claim.
	Claim string `json:"claim"`
	// Refs gives the composite resourceRefs.
	Refs bool `json:"refs"`
	// Older makes it a Crossplane that can't tell which kinds are installed.
	Older bool `json:"older"`
	// Waited is how many seconds ago the condition took the reason Since. Without
	// Since, it is the condition that the function gives now.
	Waited int    `json:"waited"`
	Since  string `json:"since"`

	Desired  map[string]shorthand `json:"desired"`
	Observed map[string]shorthand `json:"observed"`
	// Repeats says that in later reconciles an earlier step copies the observed forProvider.
	Repeats bool `json:"repeats"`
	// Fleet is everyone else. The observed resources are in it too, unless Unseen.
	Fleet  []shorthand `json:"fleet"`
	Unseen bool        `json:"unseen"`

	// Want has values by path, null for absent. A path starts at spec.forProvider,
	// or at the root if it begins with a slash. $master is that range, and $state and the like are the function's annotations.
	Want map[string]object `json:"want"`
	// First is Want for the step's first response, and Always for each, as Crossplane may apply any.
	First  map[string]object `json:"first"`
	Always map[string]object `json:"always"`
	// Finally is Want for the response that later reconciles come to rest on.
	Finally map[string]object `json:"finally"`
	// Later are words that the events of those reconciles must hold.
	Later []string `json:"later"`
	// Annotations and Policies are short for Want at those paths.
	Annotations map[string]object `json:"annotations"`
	Policies    object            `json:"policies"`
	// Unchanged resources come out as they went in, with the observed version until there is a status.
	Unchanged []string          `json:"unchanged"`
	State     map[string]string `json:"state"`
	// Ranges and PodRanges are the plan's.
	Ranges    map[string]map[string]string `json:"ranges"`
	PodRanges map[string][]any             `json:"podRanges"`
	Reason    string                       `json:"reason"`
	// These are words that the condition or the events must hold, or it must lack. A case without
	// Refused or Warns must have neither a refusal nor a warning.
	Says      []string `json:"says"`
	Lacks     []string `json:"lacks"`
	Refused   []string `json:"refused"`
	Warns     []string `json:"warns"`
	Announces []string `json:"announces"`
	Fatal     *bool    `json:"fatal"`
	// Reads lists the kinds that the step reads whole without discovery, as "apiVersion kind".
	Reads *[]string `json:"reads"`
}

// A shorthand is a managed resource. The kind is Cluster unless it says so, and
// the API version is upjet's for that kind.
type shorthand struct {
	API      string `json:"api"`
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	Metadata object `json:"metadata"`
	Spec     object `json:"spec"`
	For      any    `json:"for"`
	Init     object `json:"init"`
	At       object `json:"at"`

	// Master stands for private nodes, with this range unless it is "auto".
	Master string `json:"master"`
	// State is Proposed or Blocked, or Running for one that a provider created.
	State string `json:"state"`
	// Chosen lists fields for the allocated annotation; "master" is short for that range.
	Chosen []string `json:"chosen"`
	// Synced is the message of a provider that has failed.
	Synced string `json:"synced"`
	// Failed is GCP's answer to its last create, or with At to its last update, as upjet shows that.
	Failed string `json:"failed"`
	// Conditions replace those that Synced or Failed would give.
	Conditions []any `json:"conditions"`
	// Age is in seconds.
	Age int `json:"age"`
	// Of is its composition name in the composite under test.
	Of string `json:"of"`
}

const masterPath = "privateClusterConfig.masterIpv4CidrBlock"

var masterWord = regexp.MustCompile(`\bmaster\b`)

var defaultAPIs = map[string]string{
	"Cluster": "container.gcp.upbound.io/v1beta2", "NodePool": "container.gcp.upbound.io/v1beta2",
	"GKECluster": "container.gcp.crossplane.io/v1beta1", "Subnetwork": "compute.gcp.upbound.io/v1beta2",
	"Network": "compute.gcp.upbound.io/v1beta1", "GlobalAddress": "compute.gcp.upbound.io/v1beta1",
	"NetworkPeering": "compute.gcp.upbound.io/v1beta1", "InternalRange": "networkconnectivity.gcp.upbound.io/v1beta1",
	"Spoke": "networkconnectivity.gcp.upbound.io/v1beta2", "Connector": "vpcaccess.gcp.upbound.io/v1beta2",
}

// readAllCases starts each name with its file's.
func readAllCases(t *testing.T, pattern string) (all []testCase) {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, file := range files {
		for _, c := range readCases(t, file) {
			c.Name = strings.TrimSuffix(strings.TrimPrefix(file, "testdata/cases/"), ".yaml") + "/" + c.Name
			all = append(all, c)
		}
	}
	return all
}

func readCases(t *testing.T, path string) []testCase {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var cases []testCase
	// A strict read takes a key that overrides a merged one for a duplicate.
	if data, err = yaml.YAMLToJSON(data); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	if err := yaml.UnmarshalStrict(data, &cases); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return cases
}

func (s shorthand) expand() object {
	kind := cmp.Or(s.Kind, "Cluster")
	o := object{"apiVersion": cmp.Or(s.API, defaultAPIs[kind]), "kind": kind}
	set := func(value any, path ...string) { _ = unstructured.SetNestedField(o, value, path...) }
	for path, value := range map[string]object{"metadata": s.Metadata, "spec": s.Spec} {
		if value != nil {
			set(value, path)
		}
	}
	if s.For != nil {
		set(s.For, "spec", "forProvider")
	}
	if s.Init != nil {
		set(s.Init, "spec", "initProvider")
	}
	if s.At != nil {
		set(s.At, "status", "atProvider")
	}
	if s.Synced != "" {
		set([]any{object{"type": "Synced", "status": "False", "message": s.Synced}}, "status", "conditions")
	}
	if s.Failed != "" {
		set(s.failure(), "status", "conditions")
	}
	if s.Conditions != nil {
		set(s.Conditions, "status", "conditions")
	}
	if s.Master != "" {
		set(true, "spec", "forProvider", "privateClusterConfig", "enablePrivateNodes")
	}
	if s.Master != "" && s.Master != "auto" {
		set(s.Master, "spec", "forProvider", "privateClusterConfig", "masterIpv4CidrBlock")
	}
	s.expandMetadata(set)
	return o
}

func (s shorthand) failure() []any {
	verb, reason := "create", "AsyncCreateFailure"
	if s.At != nil {
		verb, reason = "update", "AsyncUpdateFailure"
	}
	message := fmt.Sprintf("async %[1]s failed: failed to %[1]s the resource: [{0 googleapi: Error 400: %s, invalid  []}]", verb, s.Failed)
	return []any{
		object{"type": "Synced", "status": "False", "reason": "ReconcileError", "message": verb + " failed: " + message},
		object{"type": "LastAsyncOperation", "status": "False", "reason": reason, "message": message},
	}
}

func (s shorthand) expandMetadata(set func(any, ...string)) {
	annotate := func(key, value string) { set(value, "metadata", "annotations", key) }
	if s.Name != "" {
		set(s.Name, "metadata", "name")
	}
	switch s.State {
	case "":
	case "Running":
		annotate("crossplane.io/external-create-succeeded", "2026-01-01T00:00:00Z")
		set([]any{"finalizer.managedresource.crossplane.io"}, "metadata", "finalizers")
	default:
		annotate("gke.fn.crossplane.io/state", s.State)
		annotate("crossplane.io/paused", "true")
	}
	if len(s.Chosen) > 0 {
		annotate("gke.fn.crossplane.io/allocated", masterWord.ReplaceAllString(strings.Join(s.Chosen, ","), masterPath))
	}
	if s.Of != "" {
		annotate("crossplane.io/composition-resource-name", s.Of)
		set([]any{object{"controller": true, "name": "xr", "uid": "xr-uid"}}, "metadata", "ownerReferences")
	}
}

// stored adds what the API server would.
func (s shorthand) stored(name string) object {
	u := unstructured.Unstructured{Object: s.expand()}
	if u.GetName() == "" {
		u.SetName(name)
	}
	if u.GetResourceVersion() == "" {
		u.SetResourceVersion("7")
	}
	created := testNow.Add(-time.Duration(s.Age) * time.Second)
	_ = unstructured.SetNestedField(u.Object, created.Format(time.RFC3339), "metadata", "creationTimestamp")
	return u.Object
}

var (
	withoutSchemas = []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}
	withSchemas    = append(slices.Clone(withoutSchemas), fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS)
)

// A world is a case, expanded.
type world struct {
	input, composite  object
	environment       object
	desired, observed map[string]object
	others            []object
	unseen, repeats   bool
	capabilities      []fnv1.Capability
}

func (c testCase) world() world {
	w := world{
		input:        c.Input,
		environment:  c.Environment,
		composite:    object{"apiVersion": "example.org/v1", "kind": "XCluster", "metadata": object{"name": "xr", "uid": "xr-uid", "namespace": c.Namespace, "resourceVersion": "7"}},
		desired:      map[string]object{},
		observed:     map[string]object{},
		unseen:       c.Unseen,
		repeats:      c.Repeats,
		capabilities: withSchemas,
	}
	if c.Refs {
		w.composite["spec"] = object{"crossplane": object{"resourceRefs": []any{object{"kind": "Bucket", "name": "logs"}}}}
	}
	if c.Claim != "" {
		namespace, name, _ := strings.Cut(c.Claim, "/")
		_ = unstructured.SetNestedField(w.composite, object{"namespace": namespace, "name": name}, "spec", "claimRef")
	}
	if c.Older {
		w.capabilities = withoutSchemas
	}
	for name, s := range c.Desired {
		w.desired[name] = s.expand()
	}
	for name, s := range c.Observed {
		s.Of = name
		w.observed[name] = s.stored("xr-" + name)
	}
	for i, s := range c.Fleet {
		w.others = append(w.others, s.stored(fmt.Sprintf("other-%d", i)))
	}
	return w
}

func (w world) fleet() []object {
	fleet := append([]object{}, w.others...)
	if !w.unseen {
		for _, o := range w.observed {
			fleet = append(fleet, o)
		}
	}
	return fleet
}

func (w world) on(capabilities []fnv1.Capability) world {
	w.capabilities = capabilities
	return w
}

// served lists the kinds that the world has. It is nil if one has two versions, as
// only an API server can convert between them.
func (w world) served() []string {
	served, versions := []string{}, map[*gke.Kind]string{}
	listed, _, _ := unstructured.NestedSlice(w.input, "fleet", "kinds")
	for _, o := range slices.Concat(w.others, slices.Collect(maps.Values(w.desired)), slices.Collect(maps.Values(w.observed))) {
		listed = append(listed, o)
	}
	for _, o := range listed {
		if r, known := gke.View(o.(object)); known {
			if cmp.Or(versions[r.Kind], r.APIVersion) != r.APIVersion {
				return nil
			}
			versions[r.Kind], served = r.APIVersion, append(served, r.APIVersion+" "+r.Kind.Name)
		}
	}
	return served
}

func (w world) request(t *testing.T) *fnv1.RunFunctionRequest {
	t.Helper()
	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Tag: "tag", Capabilities: w.capabilities},
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: prototest.Struct(t, w.composite)}, Resources: toResources(t, w.observed)},
		Desired:  &fnv1.State{Resources: toResources(t, w.desired)},
	}
	// Most cases leave out all that isn't their point, and so the count of first nodes too.
	input := object{"checks": object{"ignore": []any{"no-node-count"}}}
	maps.Copy(input, w.input)
	req.Input = prototest.Struct(t, input)
	if w.environment != nil {
		req.Context = prototest.Struct(t, object{"apiextensions.crossplane.io/environment": w.environment})
	}
	return req
}

func (w world) withCondition(condition *fnv1.Condition, age int) world {
	w.composite = maps.Clone(w.composite)
	w.composite["status"] = object{"conditions": []any{object{
		"type": "RangesAllocated", "status": "False", "reason": condition.GetReason(), "message": condition.GetMessage(),
		"lastTransitionTime": testNow.Add(-time.Duration(age) * time.Second).Format(time.RFC3339),
	}}}
	return w
}

// applied is the world after Crossplane has written a response. Metadata that
// others own and the status outlive the write.
func (w world) applied(rsp *fnv1.RunFunctionResponse) world {
	before := w.observed
	w.observed, w.unseen = map[string]object{}, false
	for name, resource := range rsp.GetDesired().GetResources() {
		written := unstructured.Unstructured{Object: resource.GetResource().AsMap()}
		old := unstructured.Unstructured{Object: w.storedBehind(before[name], name, written.GetName())}
		w.others = deleteNamed(w.others, old.GetKind(), old.GetName())

		annotations := old.GetAnnotations()
		for _, key := range append([]string{gke.AnnotationAllocated, "crossplane.io/paused"}, gke.HoldAnnotations...) {
			delete(annotations, key)
		}
		if annotations == nil {
			annotations = map[string]string{}
		}
		maps.Copy(annotations, written.GetAnnotations())
		old.SetAnnotations(annotations)
		old.SetLabels(written.GetLabels())
		old.SetResourceVersion(old.GetResourceVersion() + "0")
		old.SetNamespace(cmp.Or(old.GetNamespace(), unstructuredNamespace(w.composite)))
		for _, key := range []string{"apiVersion", "kind", "spec"} {
			old.Object[key] = written.Object[key]
		}
		w.observed[name] = old.Object
		if w.repeats {
			w.desired[name]["spec"] = object{"forProvider": written.Object["spec"].(object)["forProvider"]}
		}
	}
	return w
}

func (w world) storedBehind(observed object, name, writtenName string) object {
	if observed != nil {
		return runtime.DeepCopyJSON(observed)
	}
	for _, o := range w.others {
		if (&unstructured.Unstructured{Object: o}).GetName() == writtenName {
			return runtime.DeepCopyJSON(o)
		}
	}
	return shorthand{Of: name, Name: writtenName}.stored("xr-" + name)
}

func deleteNamed(objects []object, kind, name string) []object {
	var kept []object
	for _, o := range objects {
		if u := (unstructured.Unstructured{Object: o}); u.GetKind() != kind || u.GetName() != name {
			kept = append(kept, o)
		}
	}
	return kept
}

func unstructuredNamespace(o object) string {
	return (&unstructured.Unstructured{Object: o}).GetNamespace()
}
