//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/manifest"
)

const storyZone = region + "-a"

// A story is a scenario about one resource, in a project of its own. It goes the same way under the
// stand-in and under a real provider, which also makes all that GCP has at the start.
type story struct {
	*scenario
	// input is nil for a Composition without the step.
	input *string
	// earlier counts the writes that made the resource.
	earlier int
}

func (p *plane) story(t testing.TB, kind compositeKind, function string, input *string) *story {
	s := &story{scenario: p.scenario(t, kind, "resources.tmpl"), input: input}
	s.function = function
	s.behave(provider.Behaviour{NeedsNetwork: true})
	if input == nil {
		s.composeWith()
	} else {
		s.compose(*input)
	}
	return s
}

// tell returns the writes that GCP gets for a resource once it exists, and whether its provider is left with nothing to do.
func (s *story) tell(way wayIn, has estate) (writes []string, isUpToDate bool) {
	s.prepare(has)
	settled := s.settle(way.take(s, has))
	writes = s.writes(settled)
	s.clear()
	return writes, controlplane.Condition(settled.Object, provider.UpToDate).Status == metav1.ConditionTrue
}

// clear keeps the fleet and the list of revisions short for the other stories.
func (s *story) clear() {
	for _, composite := range s.composites() {
		s.must(s.Client.Delete(s.Context(), &composite))
	}
	s.await(func() error {
		if left := s.composites(); len(left) > 0 {
			return fmt.Errorf("%s is still there", left[0].GetName())
		}
		return nil
	})
	for _, r := range s.resources() {
		if !r.Gone() {
			s.lose(r.Object)
		}
	}
	s.must(s.Client.Delete(s.Context(), object(compositionAPIVersion, "Composition", s.name)))
	s.must(s.Client.DeleteAllOf(s.Context(), object(compositionAPIVersion, "CompositionRevision", ""), client.MatchingLabels{"crossplane.io/composition-name": s.name}))
}

// manifest returns a resource in the story's project, with forProvider in YAML.
func (s *story) manifest(kind string, isNamespaced bool, forProvider string) resource {
	common := map[string]string{
		"Subnetwork": "ipCidrRange: 10.200.0.0/22",
		"Cluster":    fmt.Sprintf("{location: %s, subnetwork: %s, initialNodeCount: 1}", storyZone, s.name),
		"NodePool":   fmt.Sprintf("{location: %s, cluster: %s, initialNodeCount: 1}", storyZone, provider.ID("Cluster", s.name, storyZone, s.name)),
	}[kind]
	at := slices.IndexFunc(s.setup.managed, func(m managedKind) bool {
		return m.Kind.Kind == kind && strings.Contains(m.Group, ".m.") == isNamespaced
	})
	r := s.resource(s.setup.managed[at], common)
	fields := r["spec"].(map[string]any)["forProvider"].(map[string]any)
	fields["project"] = s.name
	for name, value := range s.parse(forProvider) {
		fields[name] = value
	}
	return r
}

// makeAlone has the provider make a resource that has no composite.
func (s *story) makeAlone(r resource, nameInGCP string) provider.Resource {
	s.t.Helper()
	namespace := ""
	if strings.Contains(r["apiVersion"].(string), ".m.") {
		namespace = namespaces[0]
	}
	made := s.createAlone(namespace, r.named("alone-"+nameInGCP).withExternalName(nameInGCP))
	return s.awaitUpToDate(made)
}

// begin creates the story's composite.
func (s *story) begin(r resource) *unstructured.Unstructured {
	s.t.Helper()
	return s.create(composed{"subject": r}.parameters())[0]
}

// rewrite replaces what a composite composes. Nil leaves it nothing.
func (s *story) rewrite(composite *unstructured.Unstructured, r resource) {
	s.t.Helper()
	all := composed{"subject": r}
	if r == nil {
		all = composed{}
	}
	patch, err := json.Marshal([]any{map[string]any{"op": "replace", "path": "/spec/parameters", "value": all.parameters()}})
	s.must(err)
	s.must(s.Client.Patch(s.Context(), composite.DeepCopy(), client.RawPatch("application/json-patch+json", patch)))
}

// settle waits until a composite's resource may be updated, a whole reconcile leaves
// its spec as it is, and its provider has nothing more to send.
func (s *story) settle(composite *unstructured.Unstructured) provider.Resource {
	s.t.Helper()
	isOpen := func(r provider.Resource) bool {
		return r.Running() && r.Latest().Policies.Allow(provider.Update)
	}
	for {
		before := s.awaitOne(composite, "running with its author's policies", isOpen)
		s.reconcileOne(composite)
		after := s.awaitUpToDate(before.Object)
		if after.Object.GetGeneration() == before.Object.GetGeneration() {
			return after
		}
	}
}

// reconcileOne has a composite run its pipeline to the end once more, and write all that came of it.
func (s *story) reconcileOne(composite *unstructured.Unstructured) {
	s.t.Helper()
	s.round++
	s.patch(composite, fmt.Sprintf(`{"spec": {"round": %d}}`, s.round))
	s.await(func() error {
		s.must(s.Client.Get(s.Context(), client.ObjectKeyFromObject(composite), composite))
		synced := controlplane.Condition(composite, "Synced")
		if manifest.Field(composite, "status.round") != s.round || synced.Status != metav1.ConditionTrue {
			return fmt.Errorf("%s has not finished round %d: %s", composite.GetName(), s.round, describe(synced))
		}
		return nil
	})
}

// awaitUpToDate has the provider look at an object once more, and waits until it finds nothing
// to change, or has had a change refused. Either way, all of its writes have reached GCP.
func (s *story) awaitUpToDate(o *unstructured.Unstructured) provider.Resource {
	s.t.Helper()
	latest := o.DeepCopy()
	ask := func(isAsked bool) {
		s.patch(o, fmt.Sprintf(`{"metadata": {"annotations": {%q: "%t"}}}`, provider.AskUpToDate, isAsked))
	}
	// The conditions may be from an earlier spec, and a real provider gives them no generation.
	s.await(func() error {
		s.must(s.Client.Get(s.Context(), client.ObjectKeyFromObject(o), latest))
		conditions, _, _ := unstructured.NestedSlice(latest.Object, "status", "conditions")
		kept := slices.DeleteFunc(slices.Clone(conditions), func(c any) bool {
			kind := c.(map[string]any)["type"]
			return kind == provider.UpToDate || kind == "LastAsyncOperation"
		})
		if len(kept) == len(conditions) {
			return nil
		}
		s.must(unstructured.SetNestedSlice(latest.Object, kept, "status", "conditions"))
		return s.Client.Status().Update(s.Context(), latest)
	})
	ask(true)
	defer ask(false)
	s.awaitProvider()
	return s.awaitResources(1, "up to date", func(r provider.Resource) bool {
		isRefused := controlplane.Condition(r.Object, "LastAsyncOperation").Reason == "AsyncUpdateFailure"
		isUpToDate := controlplane.Condition(r.Object, provider.UpToDate).Status == metav1.ConditionTrue
		return r.Object.GetUID() == o.GetUID() && (isUpToDate || isRefused)
	})[0]
}

// countFrom starts the count of a resource's writes.
func (s *story) countFrom(r provider.Resource) {
	s.earlier = 0
	s.earlier = len(s.writes(r))
}

var fingerprint = regexp.MustCompile(`"fingerprint":"\w*",?`)

// writes lists those that GCP has got for a resource, with nothing in them that differs between two stories.
func (s *story) writes(r provider.Resource) (writes []string) {
	if s.gcp == nil {
		for _, request := range s.provider.Cloud.Requests(r.CloudID()) {
			if request.Verb != provider.Refuse {
				writes = append(writes, request.String())
			}
		}
		return writes[s.earlier:]
	}
	name := path.Base(r.CloudID())
	collection := plural(strings.TrimPrefix(r.Kind.Kind, "Global"))
	target := regexp.MustCompile(`(?i)^projects/` + s.name + `/.*/` + collection + `/` + name + `([:/]\w+)?$`)
	for _, write := range s.gcp.Writes() {
		if match := target.FindStringSubmatch(write.Path); match != nil {
			writes = append(writes, strings.NewReplacer(name, "NAME", s.name, "PROJECT").Replace(write.Method+match[1]+" "+fingerprint.ReplaceAllString(write.Body, "")))
		}
	}
	return writes[s.earlier:]
}
