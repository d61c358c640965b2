package function

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"function-gke/internal/gke"
	"function-gke/test/support/gcptest"
	"function-gke/test/support/kubetest"
)

func TestAWatchThatWasLongLostCountsOnlyOnceItIsListedAgain(t *testing.T) {
	api := apiWith(t, running(0), subnet(5))
	var refusesWatches, refusesLists atomic.Bool
	var watches atomic.Int32
	refuses := func(r *http.Request) bool {
		switch {
		case !strings.HasSuffix(r.URL.Path, "/subnetworks"):
			return false
		case r.URL.Query().Get("watch") == "":
			return refusesLists.Load()
		}
		if !refusesWatches.Load() {
			watches.Add(1)
		}
		return refusesWatches.Load()
	}
	f := watchOptions{lostAfter: time.Second, refuses: refuses}.start(t, api)
	f.awaitReady(t, 2)
	// A reflector lists again after a watch that ends within a second, unless it has brought an event.
	api.Put(subnet(6))
	f.await(t, series{"watched_resources": 3})
	refusesWatches.Store(true)
	refusesLists.Store(true)
	api.Forbid(subnetKind) // That ends the open watch, and the next doesn't get as far.
	f.await(t, series{"watch_ready": 0})

	api.Allow(subnetKind)
	api.Put(subnet(1))
	before := watches.Load()
	for refusesWatches.Store(false); watches.Load() == before; {
		time.Sleep(10 * time.Millisecond)
	}
	for range 20 {
		f.wantProposal(t, byCrossplane, block(2))
		time.Sleep(10 * time.Millisecond)
	}

	refusesLists.Store(false)
	f.await(t, series{"watch_ready": 1})
	f.wantProposal(t, byWatching, block(2))
}

func TestASilentWatchIsStartedAgain(t *testing.T) {
	api := apiWith(t)
	f := watchOptions{lostAfter: time.Second}.start(t, api)
	f.awaitReady(t, 0)
	api.Put(running(0))
	f.await(t, series{"watched_resources": 1})
	api.Stall()

	composite := newComposite()
	composite = f.apply(composite, f.reconcile(t, composite))
	wantCluster(t, f.reconcile(t, composite), byWatching, gke.Proposed, block(1))
	f.await(t, series{problems("unreachable"): 1})
	api.Resume()
	f.await(t, series{"watched_resources": 2})
	wantCluster(t, f.reconcile(t, composite), byWatching, gke.Bound, block(1))
}

func TestAMalformedObjectIsReportedOnce(t *testing.T) {
	api := apiWith(t)
	f := startWatcher(t, api)
	f.awaitReady(t, 0)
	bad := running(1)
	bad["spec"] = "text"
	for _, o := range []object{bad, bad, bad, running(2)} {
		api.Put(o)
	}
	f.await(t, series{"watched_resources": 2})
	f.await(t, series{problems("malformed"): 1})
}

func TestAPoolThatGCPFillsIsFullWhenWatching(t *testing.T) {
	r := newReader(t)
	r.Add("home", gcptest.Subnet("vpc", "us-east1", "terraform", "172.16.0.0/26"))
	f := watchOptions{function: r.function}.start(t, kubetest.Start(t, kubetest.Clusters))
	f.awaitReady(t, 0)
	w := inNetwork("vpc")
	w.input = object{"gcp": object{"read": true}, "pools": object{"master": object{"cidrs": []any{"172.16.0.0/26"}}}}
	r.run(t, w, r.function.RunFunction)
	f.await(t, series{`network_pool_use_ratio{cidr="172.16.0.0/26",network="vpc@gcp.upbound.io/default",pool="master"}`: 1})
}
