package function

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"function-gke/internal/gke"
	"function-gke/test/support/kubetest"
)

var (
	redisKind     = kubetest.Kind{APIVersion: "redis.gcp.upbound.io/v1beta2", Name: "Instance"}
	filestoreKind = kubetest.Kind{APIVersion: "filestore.gcp.m.upbound.io/v1beta1", Name: "Instance"}
	spokeKind     = kubetest.Kind{APIVersion: "networkconnectivity.gcp.upbound.io/v1beta2", Name: "Spoke"}
)

// redis is an instance in the default network that holds the nth block.
func redis(n int) shorthand {
	return shorthand{API: redisKind.APIVersion, Kind: redisKind.Name, For: object{"region": "us-east1", "authorizedNetwork": "default", "reservedIpRange": block(n)}}
}

// startWithout watches a cluster in the first block and a Redis instance in the second, with no rights to some kinds.
func (o watchOptions) startWithout(t *testing.T, kinds ...kubetest.Kind) *watcher {
	t.Helper()
	api := apiWith(t, running(0), redis(1).stored("cache"))
	for _, kind := range kinds {
		api.Install(kind)
		api.Forbid(kind)
	}
	f := o.start(t, api)
	f.awaitReady(t, 1)
	return f
}

// unreadIn returns the kinds that the condition says aren't watched.
func unreadIn(s step) string {
	_, note, _ := strings.Cut(s.last().GetConditions()[0].GetMessage(), "The role for --watch is too narrow, so the function doesn't read ")
	return strings.TrimSuffix(note, "; apply deploy/watch.yaml of this release")
}

func wantUnread(t *testing.T, s step, kinds string) {
	t.Helper()
	if got := unreadIn(s); got != kinds {
		t.Errorf("the condition names %q as unread, want %q: %v", got, kinds, s.last().GetConditions())
	}
}

func TestWatchWorksWithAnEarlierRole(t *testing.T) {
	const both = "Instance (redis), Instance (filestore)"
	f := watchOptions{}.startWithout(t, redisKind, filestoreKind)
	w := newComposite()
	// The last reconcile reads nothing.
	for _, state := range []gke.State{gke.Proposed, gke.Bound, gke.Bound} {
		s := f.reconcile(t, w)
		wantCluster(t, s, byWatching, state, block(1))
		wantUnread(t, s, both)
		w = f.apply(w, s)
	}
	f.api.Delete(w.observed["c"])

	f.api.Allow(redisKind)
	f.api.Allow(filestoreKind)
	f.awaitNote(t, "")
	f.awaitReady(t, 2)
	f.wantProposal(t, byWatching, block(2))
	f.wantOneProblem(t, "unwatched", "instances", "deploy/watch.yaml")
	if len(f.log.lines("The watch is incomplete")) > 0 {
		t.Error("the watch wasn't trusted all along")
	}
}

func (f *watcher) awaitNote(t *testing.T, kinds string) {
	t.Helper()
	eventually(t, func() string {
		if got := unreadIn(f.reconcile(t, newComposite())); got != kinds {
			return fmt.Sprintf("the condition names %q as unread, want %q", got, kinds)
		}
		return ""
	})
}

func TestACompositeWithUnwatchedKindsStaysWithTheWatch(t *testing.T) {
	f := watchOptions{}.startWithout(t, redisKind, spokeKind)
	desired := privateCluster()
	desired["cache"] = redis(1)
	desired["spoke"] = shorthand{API: spokeKind.APIVersion, Kind: spokeKind.Name, For: object{"hub": "hub", "linkedVpcNetwork": object{"uri": "default"}}}
	w := testCase{Desired: desired}.world()
	for _, state := range []gke.State{gke.Proposed, gke.Bound} {
		s := f.reconcile(t, w)
		wantCluster(t, s, byWatching, state, block(2))
		wantUnread(t, s, "Spoke, Instance (redis)")
		w = f.apply(w, s)
	}
}

func TestTheInputSaysWhichUnwatchedKindsMatter(t *testing.T) {
	f := watchOptions{}.startWithout(t, redisKind, filestoreKind)
	withRedis := privateCluster()
	withRedis["cache"] = redis(1)
	listed := object{"kinds": []any{object{"apiVersion": redisKind.APIVersion, "kind": redisKind.Name}}}
	cases := map[string]struct {
		reason         string
		fleet          object
		desired        map[string]shorthand
		by             road
		master, unread string
	}{
		"Listed":       {"A listed kind must be read, and Crossplane may read all.", listed, privateCluster(), byCrossplane, block(2), ""},
		"NoDiscovery":  {"A wider role would change nothing.", object{"discovery": "None"}, privateCluster(), byWatching, block(1), ""},
		"OwnKindsOnly": {"A wider role would add the composite's own kind.", object{"discovery": "None"}, withRedis, byWatching, block(2), "Instance (redis)"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Log(tc.reason)
			s := plane{fleet: f.api.Objects(), function: f.connect()}.run(t, testCase{Input: object{"fleet": tc.fleet}, Desired: tc.desired}.world().request(t))
			wantCluster(t, s, tc.by, gke.Proposed, tc.master)
			wantUnread(t, s, tc.unread)
		})
	}
}

func TestLostRightsFreeNoRangeOfAKindThatMayGoUnwatched(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0), redis(1).stored("cache")))
	f.awaitReady(t, 2)
	// Only a watch brings this one.
	f.api.Put(redis(2).stored("second"))
	f.awaitReady(t, 3)
	f.api.Forbid(redisKind)
	f.api.Put(redis(3).stored("third"))
	f.await(t, series{"watch_ready": 0})
	f.wantProposal(t, byCrossplane, block(4))
	f.wantOneProblem(t, "forbidden", "instances")

	// Nor does a new version of the kind start afresh.
	older := kubetest.Kind{APIVersion: "redis.gcp.upbound.io/v1beta1", Name: redisKind.Name}
	f.api.Forbid(older)
	f.api.Install(older)
	f.api.Remove(redisKind)
	f.awaitLists(t, older, 2)
	f.await(t, series{"watch_ready": 0, problems("unwatched"): 0})
}

func (f *watcher) awaitLists(t *testing.T, kind kubetest.Kind, n int) {
	t.Helper()
	eventually(t, func() string {
		if got := f.api.Requests(kind, kubetest.List); got < n {
			return fmt.Sprintf("%v was listed %d times, want %d", kind, got, n)
		}
		return ""
	})
}

func TestAnUnwatchedKindHidesNoOtherProblem(t *testing.T) {
	f := watchOptions{}.startWithout(t, redisKind)
	f.api.Forbid(kubetest.Clusters)
	f.await(t, series{"watch_ready": 0, problems("forbidden"): 1, problems("unwatched"): 1})
	s := f.reconcile(t, newComposite())
	wantCluster(t, s, byCrossplane, gke.Proposed, block(2))
	wantUnread(t, s, "")
}

func TestAnUnwatchedKindThatCannotBeReachedLeavesTheWatchTrusted(t *testing.T) {
	var isAway atomic.Bool
	refuses := func(r *http.Request) bool { return isAway.Load() && strings.HasSuffix(r.URL.Path, "/instances") }
	f := watchOptions{refuses: refuses}.startWithout(t, redisKind)
	isAway.Store(true)
	f.await(t, series{problems("unreachable"): 1})
	f.wantProposal(t, byWatching, block(1))
}

func TestAnUnwatchedKindIsRemoved(t *testing.T) {
	f := watchOptions{}.startWithout(t, redisKind)
	f.api.Remove(redisKind)
	f.awaitNote(t, "")
	f.await(t, series{"watch_ready": 1, problems("removed"): 1})
}
