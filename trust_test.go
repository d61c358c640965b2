package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/client-go/tools/clientcmd"

	"function-gke/internal/gke"
	"function-gke/internal/watch"
	"function-gke/internal/wire"
	"function-gke/test/support/gcptest"
	"function-gke/test/support/kubetest"
)

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// watchInProcess gives a function a watch whose minute is a second. refuse may fail its calls.
func watchInProcess(t *testing.T, f *Function, api *kubetest.Server, refuse func(*http.Request) bool) *watcher {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", api.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return transport(func(r *http.Request) (*http.Response, error) {
			if refuse != nil && refuse(r) {
				return nil, syscall.ECONNREFUSED
			}
			return next.RoundTrip(r)
		})
	})
	w, err := watch.New(config, logging.NewNopLogger())
	if err != nil {
		t.Fatal(err)
	}
	w.LostAfter, w.DiscoverEvery = time.Second, 100*time.Millisecond
	f.useWatch(w)
	var running sync.WaitGroup
	running.Go(func() { w.Run(t.Context()) })
	t.Cleanup(running.Wait)
	awaitMetric(t, f, "watch_ready 1")

	memory := f.newMemory()
	return &watcher{api: api, call: func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		return f.answer(ctx, wire.NewCall(req), memory)
	}}
}

func metricsOf(f *Function) string {
	page := httptest.NewRecorder()
	f.metrics.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

func awaitMetric(t *testing.T, f *Function, line string) {
	t.Helper()
	eventually(t, func() string {
		if page := metricsOf(f); !strings.Contains(page, "\n"+metricPrefix+line+"\n") {
			return "the metrics lack " + line + ":\n" + page
		}
		return ""
	})
}

func TestAWatchThatWasLongLostCountsOnlyOnceItIsListedAgain(t *testing.T) {
	api, f := apiWith(t, running(0), subnet(5)), testFunction()
	var refusesWatches, refusesLists atomic.Bool
	var watches atomic.Int32
	w := watchInProcess(t, f, api, func(r *http.Request) bool {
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
	})
	// A reflector lists again after a watch that ends within a second, unless it has brought an event.
	api.Put(subnet(6))
	awaitMetric(t, f, "watched_resources 3")
	refusesWatches.Store(true)
	refusesLists.Store(true)
	api.Forbid(subnetKind) // That ends the open watch, and the next doesn't get as far.
	awaitMetric(t, f, "watch_ready 0")

	api.Allow(subnetKind)
	api.Put(subnet(1))
	before := watches.Load()
	for refusesWatches.Store(false); watches.Load() == before; {
		time.Sleep(10 * time.Millisecond)
	}
	for range 20 {
		w.wantProposal(t, byCrossplane, block(2))
		time.Sleep(10 * time.Millisecond)
	}

	refusesLists.Store(false)
	awaitMetric(t, f, "watch_ready 1")
	w.wantProposal(t, byWatching, block(2))
}

func TestASilentWatchIsStartedAgain(t *testing.T) {
	api, f := apiWith(t), testFunction()
	w := watchInProcess(t, f, api, nil)
	api.Put(running(0))
	awaitMetric(t, f, "watched_resources 1")
	api.Stall()

	composite := newComposite()
	composite = w.apply(composite, w.reconcile(t, composite))
	wantCluster(t, w.reconcile(t, composite), byWatching, gke.Proposed, block(1))
	awaitMetric(t, f, problems("unreachable")+" 1")
	api.Resume()
	awaitMetric(t, f, "watched_resources 2")
	wantCluster(t, w.reconcile(t, composite), byWatching, gke.Bound, block(1))
}

func TestAMalformedObjectIsReportedOnce(t *testing.T) {
	api, f := apiWith(t), testFunction()
	watchInProcess(t, f, api, nil)
	bad := running(1)
	bad["spec"] = "text"
	for _, o := range []object{bad, bad, bad, running(2)} {
		api.Put(o)
	}
	awaitMetric(t, f, "watched_resources 2")
	awaitMetric(t, f, problems("malformed")+" 1")
}

func TestAPoolThatGCPFillsIsFullWhenWatching(t *testing.T) {
	r := newReader(t)
	r.Add("home", gcptest.Subnet("vpc", "us-east1", "terraform", "172.16.0.0/26"))
	watchInProcess(t, r.function, kubetest.Start(t, kubetest.Clusters), nil)
	w := inNetwork("vpc")
	w.input = object{"gcp": object{"read": true}, "pools": object{"master": object{"cidrs": []any{"172.16.0.0/26"}}}}
	r.run(t, w, r.function.RunFunction)
	awaitMetric(t, r.function, `network_pool_use_ratio{cidr="172.16.0.0/26",network="vpc@gcp.upbound.io/default",pool="master"} 1`)
}
