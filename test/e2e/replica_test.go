//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"path/filepath"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/manifest"
)

// A mode is how the function learns of the fleet.
type mode string

const (
	byDefault mode = "Default"
	watching  mode = "Watching"
)

func inBothModes(t *testing.T, test func(*testing.T, mode)) {
	t.Helper()
	for _, m := range []mode{byDefault, watching} {
		t.Run(string(m), func(t *testing.T) { test(t, m) })
	}
}

// The function's metrics, as ControlPlane.Counts names them.
const (
	allocations      = "function_gke_allocations_total"
	turnWaits        = "function_gke_turn_wait_seconds"
	turnsTaken       = turnWaits + "{outcome=turn}"
	watchReady       = "function_gke_watch_ready"
	watchProblems    = "function_gke_watch_problems_total"
	watchedResources = "function_gke_watched_resources"
)

// reads returns how often Crossplane has sent the fleet, by a function's metrics.
// TestCoreBurst holds that to what a proxy sees.
func reads(metrics map[string]float64) float64 {
	return metrics[turnsTaken]
}

// A replica is a process of function-gke that ends with its scenario.
type replica struct {
	*controlplane.Function
	s    *scenario
	mode mode
	// before has the metrics from which checkMode counts.
	before map[string]float64
}

// serve starts a replica, and sends the scenario's calls to it.
func (s *scenario) serve(m mode) *replica {
	s.t.Helper()
	r := s.startReplica(m, controlplane.Replica{})
	s.sendTo(r.Address)
	return r
}

// startReplica returns when the replica is ready to work in its mode.
func (s *scenario) startReplica(m mode, options controlplane.Replica) *replica {
	s.t.Helper()
	options.Name = fmt.Sprintf("%s-%s-%d", controlplane.FunctionGKE, s.name, len(s.stopServers))
	if m == watching {
		options = s.deploy(options)
	}
	function, err := s.StartReplica(options)
	s.must(err)
	s.stopServers = append(s.stopServers, function.Kill)
	r := &replica{Function: function, s: s, mode: m}
	r.awaitMode()
	return r
}

// applyWatchManifest applies the file that users apply, and returns its objects by kind.
func (s *scenario) applyWatchManifest() map[string]*unstructured.Unstructured {
	s.t.Helper()
	objects := map[string]*unstructured.Unstructured{}
	for _, o := range manifest.Read(s.t, cmp.Or(s.watchManifest, filepath.Join("..", "..", "deploy", "watch.yaml"))) {
		s.apply(o)
		objects[o.GetKind()] = o
	}
	return objects
}

// deploy does what Crossplane's package manager would with the shipped runtime
// config: it creates the service account, and gives it and the arguments to the function.
func (s *scenario) deploy(options controlplane.Replica) controlplane.Replica {
	s.t.Helper()
	const namespace = "crossplane-system"
	config := s.applyWatchManifest()["DeploymentRuntimeConfig"]
	account := object("v1", "ServiceAccount", manifest.Field(config, "spec.serviceAccountTemplate.metadata.name").(string))
	account.SetNamespace(namespace)
	s.apply(object("v1", "Namespace", namespace))
	s.apply(account)

	container := manifest.Field(config, "spec.deploymentTemplate.spec.template.spec.containers").([]any)[0]
	args, _, err := unstructured.NestedStringSlice(container.(map[string]any), "args")
	s.must(err)
	options.Args = append(options.Args, args...)
	options.Kubeconfig, err = s.KubeconfigOf(account)
	s.must(err)
	return options
}

func (r *replica) metrics() map[string]float64 {
	r.s.t.Helper()
	counts, err := r.s.Counts(r.Process)
	r.s.must(err)
	return counts
}

func (r *replica) awaitMetric(name string, want float64) {
	r.s.t.Helper()
	r.s.await(func() error {
		if got, found := r.metrics()[name]; !found || got != want {
			return fmt.Errorf("%s of %s is %v (found: %t), want %v", name, r.Name, got, found, want)
		}
		return nil
	})
}

// awaitMode waits until the replica can work in its mode, and has checkMode count from there.
func (r *replica) awaitMode() {
	r.s.t.Helper()
	if r.mode == watching {
		r.awaitMetric(watchReady, 1)
	}
	r.before = r.metrics()
}

// checkMode checks how the replica has learnt of the fleet. One that fails to
// watch asks Crossplane instead, and would pass every other check.
func (r *replica) checkMode() {
	r.s.t.Helper()
	now := r.metrics()
	waits, found := now[turnWaits]
	waits -= r.before[turnWaits]
	switch {
	case !found:
		r.s.t.Errorf("%s has no metric %s", r.Name, turnWaits)
	case r.mode == watching && (now[watchReady] != 1 || waits > 0):
		r.s.t.Errorf("%s didn't just watch: %s is %v, and %v calls waited for a read", r.Name, watchReady, now[watchReady], waits)
	case r.mode == byDefault && now[turnsTaken] == r.before[turnsTaken]:
		r.s.t.Errorf("%s never read the fleet", r.Name)
	}
}
