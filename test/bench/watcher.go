package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/kubetest"
)

// A watcher is function-gke with --watch, the API server that it alone watches, and
// what that has cost it so far.
type watcher struct {
	*process
	api            *kubetest.Server
	metricsAddress string
	layout         layout

	firstList          cost
	listTime           time.Duration
	updateCPU          time.Duration
	allocationCPU      time.Duration
	allocations, calls int
}

// startWatcher returns once the watch is ready.
func (b *bench) startWatcher(l layout) (*watcher, error) {
	w := &watcher{layout: l}
	dir, err := os.MkdirTemp(b.dir, "api")
	if err != nil {
		return nil, err
	}
	if w.api, err = kubetest.New(dir, kubetest.Clusters); err != nil {
		return nil, err
	}
	for n := range int(l) {
		w.api.Put(l.cluster(n))
	}
	if w.metricsAddress, err = freeAddress(); err != nil {
		w.api.Stop()
		return nil, err
	}

	cmd := exec.Command(b.Binary, "--watch", "--metrics-address", w.metricsAddress)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+w.api.Kubeconfig)
	start := time.Now()
	if w.process, err = b.startCommand(cmd); err != nil {
		w.api.Stop()
		return nil, err
	}
	if err := w.measureFirstList(start); err != nil {
		w.stop()
		return nil, fmt.Errorf("cannot measure the first list: %w", err)
	}
	return w, nil
}

func (w *watcher) stop() {
	w.process.stop()
	w.api.Stop()
}

// measureFirstList counts the first scrape too, lest it hide work that was put off.
func (w *watcher) measureFirstList(start time.Time) (err error) {
	for {
		if err := w.awaitIdle(); err != nil {
			return err
		}
		if err = w.checkMetrics(); err == nil {
			break
		}
		if time.Since(start) > w.timeCap {
			return err
		}
	}
	w.listTime = time.Since(start)
	if w.firstList.cpu, err = cpuTime(w.cmd.Process.Pid); err != nil {
		return err
	}
	w.firstList.memory, err = w.peakMemory()
	return err
}

// measureUpdates changes a label of one cluster after another.
func (w *watcher) measureUpdates() error {
	all, err := w.measure(func() error {
		for n := range updates {
			cluster := w.layout.cluster(n % int(w.layout))
			if err := unstructured.SetNestedField(cluster, strconv.Itoa(n), "metadata", "labels", "update"); err != nil {
				return err
			}
			w.put(cluster)
		}
		return w.awaitIdle()
	})
	if err != nil {
		return err
	}
	w.updateCPU = all.cpu / updates
	return w.checkMetrics()
}

// put leaves time for the event to arrive. Events that arrived together would share
// the cost of waking the process.
func (w *watcher) put(object map[string]any) (stored map[string]any) {
	defer time.Sleep(5 * time.Millisecond)
	return w.api.Put(object)
}

func (w *watcher) takeTurn() error {
	turn, err := w.measure(func() error {
		for range allocationsPerTurn {
			if err := w.allocate(); err != nil {
				return err
			}
		}
		return w.awaitIdle()
	})
	w.allocationCPU += turn.cpu
	return err
}

func (w *watcher) meanCPU() time.Duration { return w.allocationCPU / time.Duration(w.allocations) }

// allocate plays Crossplane for a new composite until its cluster is unpaused. Each
// reconcile must take one call, and a wrong answer is an error.
func (w *watcher) allocate() error {
	name, want := fmt.Sprintf("new-%05d", w.allocations), w.layout.free(w.allocations)
	req, err := newRequest(gkeInput(), name)
	if err != nil {
		return err
	}

	for start := time.Now(); time.Since(start) < w.timeCap; {
		rsp, err := w.call(req)
		if err != nil {
			return err
		}
		w.calls++
		if required := rsp.GetRequirements(); required != nil {
			return fmt.Errorf("the function requires %v", required)
		}
		cluster := desiredCluster(rsp)
		if cluster.masterRange() != want {
			return fmt.Errorf("got the range %q, want %s: %v", cluster.masterRange(), want, rsp.GetConditions())
		}
		switch isStored := req.GetObserved().GetResources() != nil; {
		case !isStored && !cluster.isPaused():
			return errors.New("the cluster was bound without a proposal")
		case !isStored:
			stored, err := structpb.NewStruct(w.put(cluster.Object))
			if err != nil {
				return err
			}
			req.Observed.Resources = map[string]*fnv1.Resource{"cluster": {Resource: stored}}
		case cluster.isPaused():
			// The proposal's event is still on its way.
			time.Sleep(50 * time.Millisecond)
		default:
			w.put(cluster.Object)
			w.allocations++
			return nil
		}
	}
	return errors.New("cannot get the cluster unpaused")
}

// checkMetrics confirms that the function has the whole fleet.
func (w *watcher) checkMetrics() error {
	rsp, err := http.Get("http://" + w.metricsAddress + "/metrics")
	if err != nil {
		return fmt.Errorf("cannot scrape the metrics: %w", err)
	}
	defer rsp.Body.Close()
	page, err := io.ReadAll(rsp.Body)
	if err != nil {
		return fmt.Errorf("cannot scrape the metrics: %w", err)
	}
	for _, want := range []string{
		"function_gke_watch_ready 1",
		fmt.Sprint("function_gke_watched_resources ", int(w.layout)+w.allocations),
		`function_gke_held_resources{state="Proposed"} 0`,
		"function_gke_overlaps 0",
	} {
		if !strings.Contains(string(page), "\n"+want+"\n") {
			return fmt.Errorf("the metrics lack %s", want)
		}
	}
	return nil
}
