//go:build e2e

package e2e

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/manifest"
)

var (
	realProvider = flag.String("provider", "", "binaries of provider-upjet-gcp, with spaces between, for the stories to run in place of the stand-in")
	realCRDs     = flag.String("provider-crds", "", "that provider's folder package/crds")
	testedCommit = flag.String("release", "", "a commit whose function the stories run in place of the checkout's")
)

// storiesAtOnce keeps both cores busy, as a story mostly waits.
const storiesAtOnce = 12

var harmInputs = map[string]string{
	"NoInput":   "",
	"README":    "pools: {pods: {cidrs: [10.64.0.0/10], size: 16}}",
	"EveryPool": subnetworkPools + "\n  master: {publicClusters: true}",
}

// TestCoreNoHarm crosses what GCP has with the ways in which it comes under Crossplane, and with
// the inputs. Each story is told with the step and without it, and the step may add no write.
func TestCoreNoHarm(t *testing.T) {
	p, function := storyPlane(t)
	run, wait := sideBySide(t)
	defer wait()
	for _, way := range waysIn {
		for _, has := range estates {
			if way.fits == nil || way.fits(has) {
				run(way.name+"/"+has.name, func(t *testing.T) { compareWrites(t, p, function, way, has) })
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(poolRecipes)) {
		run("NewPool/"+name, func(t *testing.T) {
			checkPoolIsPrivate(p.story(t, namespacedComposite, function, new("")), poolRecipes[name])
		})
	}
	run("NewPool/GPUInAnothersCluster", func(t *testing.T) { addGPUPool(p.story(t, namespacedComposite, function, new(""))) })
	run("NewPool/GPUWithItsCluster", func(t *testing.T) { makeGPUCluster(p.story(t, namespacedComposite, function, new(""))) })
	run("Move/MadeByTheStep", func(t *testing.T) { moveWhatTheStepMade(p.story(t, namespacedComposite, function, new(""))) })
}

// storyPlane starts a plane with the provider that the flags ask for, and returns the name of the function to call.
func storyPlane(t *testing.T) (*plane, string) {
	t.Helper()
	p := ownPlane(t, setup{
		crossplane: "crossplane",
		// A story's own edits and questions would open the breaker, which then lets one event through in 30 s.
		flags:      []string{"--circuit-breaker-burst=10000"},
		composites: []compositeKind{namespacedComposite, clusterScopedComposite},
		managed:    []managedKind{namespacedCluster, namespacedSubnetwork, namespacedNetwork, namespacedNodePool, namespacedAddress, objectCluster, objectSubnetwork},
		real:       strings.Fields(*realProvider), realCRDs: *realCRDs,
	})
	function := controlplane.FunctionGKE
	if *testedCommit != "" {
		function += "-" + *testedCommit
		replica, err := p.StartReplica(controlplane.Replica{Name: function, Release: *testedCommit})
		if err == nil {
			err = p.Register(function, replica.Address)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return p, function
}

// sideBySide runs subtests at once. Those that call t.Parallel would run only one for each core.
func sideBySide(t *testing.T) (run func(string, func(*testing.T)), wait func()) {
	var running sync.WaitGroup
	turns := make(chan struct{}, storiesAtOnce)
	run = func(name string, test func(*testing.T)) {
		turns <- struct{}{}
		running.Go(func() {
			defer func() { <-turns }()
			t.Run(name, test)
		})
	}
	return run, running.Wait
}

func compareWrites(t *testing.T, p *plane, function string, way wayIn, has estate) {
	without, wasUpToDate := p.story(t, way.composite, function, nil).tell(way, has)
	if has.wantsWrite && len(without) == 0 {
		t.Error("the judge saw no write, though the author asks for one")
	}
	for _, name := range slices.Sorted(maps.Keys(harmInputs)) {
		if has.needsPool && harmInputs[name] == "" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			with, isUpToDate := p.story(t, way.composite, function, new(harmInputs[name])).tell(way, has)

			for _, write := range with {
				if !slices.Contains(without, write) {
					t.Errorf("the step adds the write %s", write)
				} else if has.kind == "Subnetwork" {
					t.Errorf("the step lets a range be deleted: %s", write)
				}
			}
			if wasUpToDate && !isUpToDate {
				t.Error("the step leaves the provider refusing every update")
			}
			if has.wantsWrite && len(with) == 0 {
				t.Errorf("the step holds back the author's write %v", without)
			}
		})
	}
}

// poolRecipes are those of docs/out-of-addresses.md.
var poolRecipes = map[string]string{
	"NamedRange": "networkConfig: {podRange: more}",
	"OwnRange":   "networkConfig: {createPodRange: true, podRange: batch-pods}",
}

func checkPoolIsPrivate(s *story, recipe string) {
	s.prepare(estate{kind: "NodePool"})

	pool := s.begin(s.manifest("NodePool", true, recipe))

	if got := manifest.Field(s.settle(pool).Object, "status.atProvider.networkConfig.enablePrivateNodes"); got != true {
		s.t.Errorf("the pool was made with enablePrivateNodes: %v", got)
	}
}

func addGPUPool(s *story) {
	s.prepare(estate{kind: "NodePool", inCluster: withoutL4})

	pool := s.settle(s.begin(s.manifest("NodePool", true, l4Nodes)))

	s.checkMadeIn(pool, "us-central1-a", "us-central1-b")
}

// makeGPUCluster names the cluster, so that the pool must wait for its status.
func makeGPUCluster(s *story) {
	s.prepare(estate{kind: "Cluster"})
	pool := s.resource(namespacedNodePool, l4Nodes+"clusterSelector: {matchControllerRef: true}\ninitialNodeCount: 1\nproject: "+s.name)

	s.create(composed{"cluster": s.manifest("Cluster", true, regional).named(s.name), "pool": pool}.parameters())

	made := s.awaitResources(1, "a running pool", func(r provider.Resource) bool { return r.Kind.Kind == "NodePool" && r.Running() })[0]
	s.checkMadeIn(s.awaitUpToDate(made.Object), "us-central1-a", "us-central1-b", "us-central1-c")
}

// checkMadeIn also checks that the pool got its zones with its create, and no write after that.
func (s *story) checkMadeIn(pool provider.Resource, want ...string) {
	s.t.Helper()
	got, _, _ := unstructured.NestedStringSlice(pool.Object.Object, "status", "atProvider", "nodeLocations")
	if slices.Sort(got); !slices.Equal(got, want) {
		s.t.Errorf("the pool is in %v, want %v", got, want)
	}
	if later := slices.DeleteFunc(s.writes(pool), func(write string) bool { return strings.HasPrefix(write, string(provider.Create)) }); len(later) > 0 {
		s.t.Errorf("the pool got the writes %v", later)
	}
}

// moveWhatTheStepMade moves a cluster to which the step once gave empty authorized networks.
func moveWhatTheStepMade(s *story) {
	s.prepare(estate{kind: "Cluster"})
	old := s.story(s.t, clusterScopedComposite, s.function, s.input)
	before := old.begin(s.manifest("Cluster", false, closedEndpoint).withExternalName(s.name).withSpec("deletionPolicy", "Orphan"))
	s.countFrom(s.settle(before))

	// The author's pause stands in for a slow provider, which lets the function write twice before the first look.
	paused := s.manifest("Cluster", true, closedEndpoint).withExternalName(s.name)
	paused["metadata"].(map[string]any)["annotations"].(map[string]any)["crossplane.io/paused"] = "true"
	composite := s.begin(paused)
	s.awaitTrue(composite)
	s.reconcileOne(composite)
	s.rewrite(composite, s.manifest("Cluster", true, closedEndpoint).withExternalName(s.name))

	moved := s.settle(composite)
	s.reconcileOne(composite)

	if writes := s.writes(moved); len(writes) > 0 {
		s.t.Errorf("the move causes the writes %v", writes)
	}
}
