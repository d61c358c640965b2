//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/controlplane/proxy"
	"function-gke/test/support/manifest"
)

const scenarioLabel = "e2e.example.com/scenario"

var scenarios atomic.Int64

// A scenario is one Composition and its composites. Its name is also that of
// their network, and labels all that they compose.
type scenario struct {
	*plane
	t    testing.TB
	name string
	kind compositeKind

	template string // a file under testdata/templates
	function string // the name by which the Composition calls function-gke
	revision int64  // of the Composition
	round    int64  // of the reconciles that the test has asked for
	serial   int    // of the last composite

	// These run after the composites are gone. A call that waits for a stopped
	// server would hold up its composite's deletion.
	stopServers []func()
}

func (p *plane) scenario(t testing.TB, kind compositeKind, template string) *scenario {
	s := &scenario{plane: p, t: t, kind: kind, template: template, function: controlplane.FunctionGKE}
	s.name = fmt.Sprintf("net%d", scenarios.Add(1))
	t.Cleanup(func() {
		for _, stop := range s.stopServers {
			stop()
		}
	})
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(s.diagnosis())
		}
		if p.shared && p.Context().Err() == nil {
			s.removeAll()
		}
	})
	return s
}

func (s *scenario) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *scenario) await(check func() error) {
	s.t.Helper()
	s.must(s.Await(check))
}

// through sends the scenario's calls of the function through a proxy.
func (s *scenario) through(hook proxy.Hook, replicas ...string) {
	s.t.Helper()
	p, err := proxy.Start(s.TLS, hook, replicas...)
	s.must(err)
	s.stopServers = append(s.stopServers, p.Stop)
	s.sendTo(p.Address)
}

// sendTo sends the scenario's calls of the function to an address.
func (s *scenario) sendTo(address string) {
	s.t.Helper()
	s.function = controlplane.FunctionGKE + "-" + s.name
	s.must(s.Register(s.function, address))
}

// parameters are what a template reads from a composite.
type parameters map[string]any

const privateNodes = "privateClusterConfig: {enablePrivateNodes: true}"

// cluster returns the parameters of cluster.tmpl, with forProvider in YAML.
func cluster(kind managedKind, forProvider string) parameters {
	return parameters{"apiVersion": kind.GroupVersion().String(), "forProvider": forProvider}
}

// draft returns the scenario's next composite or claim, in the next namespace.
func (s *scenario) draft(kind string, p parameters) *unstructured.Unstructured {
	s.serial++
	o := object(compositeAPIVersion, kind, fmt.Sprintf("%s-%03d", s.name, s.serial))
	o.SetLabels(map[string]string{scenarioLabel: s.name})
	if s.kind.namespaced || kind == claimKind {
		o.SetNamespace(namespaces[s.serial%len(namespaces)])
	}
	spec := map[string]any{"compositionRef": map[string]any{"name": s.name}}
	if s.kind.namespaced {
		spec = map[string]any{"crossplane": spec}
	}
	spec["parameters"] = map[string]any(p)
	o.Object["spec"] = spec
	return o
}

// create creates a composite for each set of parameters, all at once.
func (s *scenario) create(each ...parameters) []*unstructured.Unstructured {
	s.t.Helper()
	composites := make([]*unstructured.Unstructured, len(each))
	for i, p := range each {
		composites[i] = s.draft(s.kind.kind, p)
	}
	errs := make([]error, len(each))
	var creating sync.WaitGroup
	for i, composite := range composites {
		creating.Go(func() { errs[i] = s.Client.Create(s.Context(), composite) })
	}
	creating.Wait()
	s.must(errors.Join(errs...))
	return composites
}

// createRunning creates one composite, and waits until its cluster is running.
func (s *scenario) createRunning(p parameters) *unstructured.Unstructured {
	s.t.Helper()
	composite := s.create(p)[0]
	s.awaitClusterOf(composite)
	return composite
}

func times(n int, p parameters) []parameters {
	return slices.Repeat([]parameters{p}, n)
}

func (s *scenario) composites() []unstructured.Unstructured {
	s.t.Helper()
	composites, err := s.list(compositeAPIVersion, s.kind.kind, client.MatchingLabels{scenarioLabel: s.name})
	s.must(err)
	return composites
}

// resources returns what the provider has seen of the scenario.
func (s *scenario) resources() provider.Resources {
	return s.provider.Resources(scenarioLabel, s.name)
}

func (s *scenario) resourcesOf(composite *unstructured.Unstructured) provider.Resources {
	return s.resources().Where(func(r provider.Resource) bool { return r.Composite() == composite.GetName() })
}

// apply fails for a field that the object's schema lacks.
func (s *scenario) apply(o *unstructured.Unstructured) {
	s.t.Helper()
	s.must(s.Client.Apply(s.Context(), client.ApplyConfigurationFromUnstructured(o), client.FieldOwner("e2e")))
}

func (s *scenario) patch(o *unstructured.Unstructured, mergePatch string) {
	s.t.Helper()
	s.must(s.Client.Patch(s.Context(), o.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(mergePatch))))
}

// reconcileAll has every composite run the newest pipeline to its end once
// more, and lets the provider see what that wrote.
func (s *scenario) reconcileAll() {
	s.t.Helper()
	s.round++
	for _, composite := range s.composites() {
		s.patch(&composite, fmt.Sprintf(`{"spec": {"round": %d}}`, s.round))
	}
	s.await(func() error {
		for _, c := range s.composites() {
			if manifest.Field(&c, "status.round") != s.round || manifest.Field(&c, "status.revision") != s.revision {
				return fmt.Errorf("%s has not finished round %d with revision %d", c.GetName(), s.round, s.revision)
			}
		}
		return nil
	})
	s.awaitProvider()
}

// remove deletes a composite, and then its resources as a garbage collector would.
func (s *scenario) remove(composite *unstructured.Unstructured) {
	s.t.Helper()
	s.must(s.Client.Delete(s.Context(), composite))
	s.await(func() error {
		if slices.ContainsFunc(s.composites(), func(c unstructured.Unstructured) bool { return c.GetUID() == composite.GetUID() }) {
			return fmt.Errorf("%s is still there", composite.GetName())
		}
		return nil
	})
	for _, r := range s.resourcesOf(composite) {
		s.must(s.Client.Delete(s.Context(), r.Object))
	}
}

// removeAll keeps the fleet small for the tests that follow.
func (s *scenario) removeAll() {
	s.t.Helper()
	s.behave(provider.Behaviour{})
	mine := client.MatchingLabels{scenarioLabel: s.name}
	removeKind := func(apiVersion, kind string) {
		s.await(func() error {
			left, err := s.list(apiVersion, kind, mine)
			for _, o := range left {
				if o.GetDeletionTimestamp() == nil {
					s.must(client.IgnoreNotFound(s.Client.Delete(s.Context(), &o)))
				}
			}
			if len(left) > 0 {
				return fmt.Errorf("cannot clean up: %s %s is still there", kind, left[0].GetName())
			}
			return err
		})
	}
	removeKind(compositeAPIVersion, claimKind)
	removeKind(compositeAPIVersion, s.kind.kind)
	for _, m := range s.setup.managed {
		removeKind(m.GroupVersion().String(), m.GroupVersionKind.Kind)
	}
}
