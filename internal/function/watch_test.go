package function

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/internal/gke"
	"function-gke/test/support/kubetest"
)

var subnetKind = kubetest.Kind{APIVersion: defaultAPIs["Subnetwork"], Name: "Subnetwork"}

// block returns the nth range of the default master pool.
func block(n int) string { return fmt.Sprintf("172.16.%d.%d/28", n/16, n%16*16) }

// running returns a cluster in the default network that holds the nth block.
func running(n int) object {
	return shorthand{Master: block(n), State: "Running"}.stored(fmt.Sprintf("running-%04d", n))
}

// subnet returns a Subnetwork in the default network that holds the nth block.
func subnet(n int) object {
	return shorthand{Kind: "Subnetwork", State: "Running", For: object{"network": "default", "region": "us-east1", "ipCidrRange": block(n)}}.stored(fmt.Sprint("subnet-", n))
}

func apiWith(t *testing.T, objects ...object) *kubetest.Server {
	t.Helper()
	t.Parallel()
	api := kubetest.Start(t, kubetest.Clusters)
	for _, o := range objects {
		api.Install(kindOf(o))
		api.Put(o)
	}
	return api
}

func kindOf(o object) kubetest.Kind {
	u := unstructured.Unstructured{Object: o}
	return kubetest.Kind{APIVersion: u.GetAPIVersion(), Name: u.GetKind()}
}

func newComposite() world { return testCase{Desired: privateCluster()}.world() }

func inNetwork(network string) world {
	return testCase{Desired: map[string]shorthand{"c": {Master: "auto", For: object{"location": "us-east1", "network": network}}}}.world()
}

// reconcile plays a Crossplane whose cache has all that the API server has.
func (f *watcher) reconcile(t *testing.T, w world) step {
	t.Helper()
	return plane{fleet: f.api.Objects(), function: f.call}.run(t, w.request(t))
}

// apply writes the cluster of a step to the API server.
func (f *watcher) apply(w world, s step) world {
	w = w.applied(s.last())
	w.observed["c"] = f.api.Put(w.observed["c"])
	return w
}

func (s step) asksCrossplane() bool {
	return len(s.responses) > 1 || s.last().GetRequirements() != nil
}

type road bool

const (
	byWatching   road = false
	byCrossplane road = true
)

func wantCluster(t *testing.T, s step, by road, state gke.State, master string) {
	t.Helper()
	if got := view(s.last(), "c").AnnotatedState(); got != state || masterOf(s) != master || road(s.asksCrossplane()) != by {
		t.Fatalf("got %s with %q, and Crossplane asked: %t; want %s with %s, and %t\n%v",
			got, masterOf(s), s.asksCrossplane(), state, master, by, s.last().GetConditions())
	}
}

func (f *watcher) wantProposal(t *testing.T, by road, master string) {
	t.Helper()
	wantCluster(t, f.reconcile(t, newComposite()), by, gke.Proposed, master)
}

func problems(cause string) string { return fmt.Sprintf("watch_problems_total{cause=%q}", cause) }

// wantOneProblem checks that the function has counted one problem in its life, and
// logged it once with these words.
func (f *watcher) wantOneProblem(t *testing.T, cause string, words ...string) {
	t.Helper()
	f.awaitLog(t, append(words, fmt.Sprintf(`"cause":%q`, cause))...)
	if lines := f.log.lines(`"cause":`); len(lines) != 1 {
		t.Errorf("%d problems are logged, want one", len(lines))
	}
	want, got := series{}, f.scrape(t)
	for _, other := range []string{"forbidden", "unwatched", "unreachable", "expired", "removed", "malformed"} {
		want[problems(other)] = 0
	}
	want[problems(cause)] = 1
	maps.DeleteFunc(got, func(name string, _ float64) bool { return !strings.HasPrefix(name, "watch_problems_total") })
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the problems counted (-want +got):\n%s", diff)
	}
}

func TestWatchAllocatesWithoutAskingCrossplane(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0), subnet(1), running(3)))
	f.awaitReady(t, 3)
	w := newComposite()
	wantCluster(t, f.reconcile(t, w.on(nil)), byWatching, gke.Proposed, block(2))
	s := f.reconcile(t, w)
	wantCluster(t, s, byWatching, gke.Proposed, block(2))

	w = f.apply(w, s)
	f.awaitReady(t, 4)
	wantCluster(t, f.reconcile(t, w), byWatching, gke.Bound, block(2))
	if lines := f.awaitLog(t, block(2), `"xr"`); len(lines) != 1 {
		t.Errorf("the allocation is logged %d times", len(lines))
	}
}

func TestWatchReadsEveryPage(t *testing.T) {
	const size = 1200
	api := apiWith(t)
	for n := range size {
		api.Put(running(n))
	}
	f := startWatcher(t, api)
	f.awaitReady(t, size)
	f.wantProposal(t, byWatching, block(size))
	if pages := api.Requests(kubetest.Clusters, kubetest.List); pages < 2 {
		t.Errorf("the list took %d requests, want it in pages", pages)
	}
}

func TestWatchAsksCrossplaneUntilItHasSynced(t *testing.T) {
	api := apiWith(t, running(0))
	api.Stall()
	f := startWatcher(t, api)
	f.wantProposal(t, byCrossplane, block(1))
	got := f.await(t, series{"watch_ready": 0})
	for _, name := range []string{"watched_resources", "overlaps"} {
		if _, isServed := got[name]; isServed {
			t.Errorf("%s is served before the fleet is known", name)
		}
	}

	api.Resume()
	f.awaitReady(t, 1)
	f.wantProposal(t, byWatching, block(1))
}

func TestWatchThatLagsBindsNothing(t *testing.T) {
	f := startWatcher(t, apiWith(t))
	f.awaitReady(t, 0)
	f.api.Stall()
	f.api.Put(running(0))
	w := newComposite()
	w = f.apply(w, f.reconcile(t, w))
	wantCluster(t, f.reconcile(t, w), byWatching, gke.Proposed, block(0))

	f.api.Resume()
	f.awaitReady(t, 2)
	wantCluster(t, f.reconcile(t, w), byWatching, gke.Proposed, block(1))
}

func TestWatchWithoutRights(t *testing.T) {
	api := apiWith(t, running(0), subnet(1))
	api.Forbid(subnetKind)
	f := startWatcher(t, api)
	eventually(t, func() string {
		if api.Requests(subnetKind, kubetest.List) < 2 {
			return "a forbidden list isn't tried again"
		}
		return ""
	})
	f.await(t, series{"watch_ready": 0})
	f.wantProposal(t, byCrossplane, block(2))

	api.Allow(subnetKind)
	f.awaitReady(t, 2)
	f.wantProposal(t, byWatching, block(2))
	f.wantOneProblem(t, "forbidden", "subnetworks")
}

func TestWatchLosesItsRights(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0)))
	f.awaitReady(t, 1)
	f.api.Forbid(kubetest.Clusters)
	f.api.Put(running(1))
	f.await(t, series{problems("forbidden"): 1})
	f.wantProposal(t, byCrossplane, block(2))
	f.await(t, series{"watch_ready": 0})

	f.api.Allow(kubetest.Clusters)
	f.awaitReady(t, 2)
	f.wantProposal(t, byWatching, block(2))
	f.wantOneProblem(t, "forbidden", "clusters")
}

func TestWatchStartsWithoutAnAPIServer(t *testing.T) {
	api := apiWith(t, running(0))
	api.Stop()
	f := startWatcher(t, api)
	f.await(t, series{"watch_ready": 0, problems("unreachable"): 1})
	f.wantProposal(t, byCrossplane, block(1))

	if err := api.Restart(); err != nil {
		t.Fatal(err)
	}
	f.awaitReady(t, 1)
	f.wantProposal(t, byWatching, block(1))
	f.wantOneProblem(t, "unreachable")
}

func TestWatchLosesItsAPIServer(t *testing.T) {
	f := watchOptions{lostAfter: 5 * time.Second}.start(t, apiWith(t, running(0), subnet(1)))
	f.awaitReady(t, 2)
	w := newComposite()
	proposed := f.reconcile(t, w)
	wantCluster(t, proposed, byWatching, gke.Proposed, block(2))

	f.api.Stop()
	f.api.Put(running(2))
	w = f.apply(w, proposed)
	if s := f.reconcile(t, w); view(s.last(), "c").AnnotatedState() != gke.Proposed {
		t.Fatalf("a proposal that the watch hasn't seen is no longer one: %v", s.last())
	}
	f.await(t, series{"watch_ready": 0})
	wantCluster(t, f.reconcile(t, w), byCrossplane, gke.Proposed, block(3))

	if err := f.api.Restart(); err != nil {
		t.Fatal(err)
	}
	f.awaitReady(t, 4)
	wantCluster(t, f.reconcile(t, w), byWatching, gke.Proposed, block(3))
	f.wantOneProblem(t, "unreachable")
}

func TestWatchExpires(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0), running(2)))
	f.awaitReady(t, 2)
	f.api.Stall()
	f.api.Put(running(1))
	f.api.Delete(running(2))
	f.api.Put(running(3))
	f.api.Expire(kubetest.Clusters)
	f.api.Resume()

	f.awaitReady(t, 3)
	f.wantProposal(t, byWatching, block(2))
	f.wantOneProblem(t, "expired", "clusters")
}

func TestWatchLosesAKind(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0), subnet(1)))
	f.awaitReady(t, 2)
	f.api.Remove(subnetKind)
	f.await(t, series{"watch_ready": 1, "watched_resources": 1, problems("removed"): 1})
	f.wantProposal(t, byWatching, block(1))

	f.api.Install(subnetKind)
	f.api.Put(subnet(1))
	f.api.Put(subnet(2))
	f.awaitReady(t, 3)
	f.wantProposal(t, byWatching, block(3))
	f.wantOneProblem(t, "removed", "subnetworks")
}

func TestWatchFindsAKindThatIsInstalledLater(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0)))
	f.awaitReady(t, 1)
	f.api.Install(subnetKind)
	f.api.Put(subnet(1))
	f.awaitReady(t, 2)
	f.wantProposal(t, byWatching, block(2))
	f.awaitLog(t, "subnetworks")
	if len(f.log.lines("subnetworks")) != 1 || len(f.log.lines(`"cause":`)) > 0 {
		t.Error("want one line about the kind, and no problem")
	}
}

func TestWatchDoesNotTakeAnUndiscoveredKindForEmpty(t *testing.T) {
	t.Parallel()
	f := watchOptions{discoverEvery: time.Hour}.start(t, kubetest.Start(t, subnetKind))
	f.awaitReady(t, 0)
	f.api.Install(kubetest.Clusters)
	f.api.Put(running(0))
	if got := masterOf(f.reconcile(t, newComposite())); got != block(1) {
		t.Errorf("got %s, want %s", got, block(1))
	}
}

func TestWatchSkipsAMalformedObject(t *testing.T) {
	malformed := running(9)
	malformed["metadata"].(object)["name"] = 9
	for name, isListed := range map[string]bool{"InAList": true, "InAnEvent": false} {
		t.Run(name, func(t *testing.T) {
			api := apiWith(t, running(0))
			if isListed {
				api.Put(malformed)
			}
			f := startWatcher(t, api)
			f.awaitReady(t, 1)
			if !isListed {
				api.Put(malformed)
			}
			api.Put(running(1))
			f.awaitReady(t, 2)
			f.wantProposal(t, byWatching, block(2))
			f.wantOneProblem(t, "malformed", "clusters")
		})
	}
}

func TestWatchKeepsWhatItCanReadOfAnObject(t *testing.T) {
	readable, unreadable := running(0), running(1)
	readable["status"], readable["metadata"].(object)["labels"] = "text", []any{1, nil}
	unreadable["spec"] = "text"
	f := startWatcher(t, apiWith(t, readable, unreadable))
	f.await(t, series{"watch_ready": 1})
	f.wantProposal(t, byWatching, block(1))
	f.wantOneProblem(t, "malformed", "running-0001")
}
