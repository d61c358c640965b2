package function

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"function-gke/internal/watch"
	"function-gke/test/support/kubetest"
)

// watchOptions shorten a watch's waits. A zero value does for most tests.
type watchOptions struct {
	function                 *Function
	discoverEvery, lostAfter time.Duration
	// refuses fails a call to the API server before it is sent.
	refuses func(*http.Request) bool
}

// A watcher is a function that is served over gRPC, and watches a stand-in API server.
type watcher struct {
	api      *kubetest.Server
	function *Function
	log      *journal
	// connect opens a connection, which shares nothing with earlier ones.
	connect func() caller
	call    caller
}

func startWatcher(t *testing.T, api *kubetest.Server) *watcher {
	t.Helper()
	return watchOptions{}.start(t, api)
}

// start returns once the function serves, which may be before it has synced.
func (o watchOptions) start(t *testing.T, api *kubetest.Server) *watcher {
	t.Helper()
	f := &watcher{api: api, function: o.function, log: &journal{}}
	log := logging.NewLogrLogger(f.log.logger())
	if f.function == nil {
		f.function = testFunction()
		f.function.log = log
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the log:\n%s", strings.Join(f.log.lines(), "\n"))
		}
	})

	w, err := watch.New(o.config(t, api), log)
	if err != nil {
		t.Fatal(err)
	}
	w.DiscoverEvery, w.LostAfter = cmp.Or(o.discoverEvery, 100*time.Millisecond), cmp.Or(o.lostAfter, w.LostAfter)
	f.function.UseWatch(w)
	var running sync.WaitGroup
	running.Go(func() { w.Run(t.Context()) })
	t.Cleanup(running.Wait)

	f.connect = serve(t, f.function)
	f.call = f.connect()
	return f
}

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func (o watchOptions) config(t *testing.T, api *kubetest.Server) *rest.Config {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", api.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return transport(func(r *http.Request) (*http.Response, error) {
			if o.refuses != nil && o.refuses(r) {
				return nil, syscall.ECONNREFUSED
			}
			return next.RoundTrip(r)
		})
	})
	return config
}

// A journal keeps a log, with each line in JSON.
type journal struct {
	mu  sync.Mutex
	all []string
}

func (j *journal) logger() logr.Logger {
	return funcr.NewJSON(func(line string) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.all = append(j.all, line)
	}, funcr.Options{})
}

// lines returns those that hold all of the words.
func (j *journal) lines(words ...string) []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(j.all), func(line string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(line, word) })
	})
}

// eventually polls until lacking returns "". Its deadline is only there to end a test that hangs.
func eventually(t *testing.T, lacking func() string) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for pause := time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		complaint := lacking()
		if complaint == "" {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(complaint)
		}
		time.Sleep(pause)
	}
}

func (f *watcher) awaitLog(t *testing.T, words ...string) (lines []string) {
	t.Helper()
	eventually(t, func() string {
		if lines = f.log.lines(words...); len(lines) == 0 {
			return "no line of the log has " + strings.Join(words, " and ")
		}
		return ""
	})
	return lines
}

// series has values by name and labels, as in `held_resources{state="Blocked"}`. The
// names lack metricPrefix, and the labels are in alphabetical order.
type series map[string]float64

const metricPrefix = "function_gke_"

func pageOf(t *testing.T, metrics http.Handler) string {
	t.Helper()
	page := httptest.NewRecorder()
	metrics.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	if page.Code != http.StatusOK {
		t.Fatalf("cannot scrape the metrics (%d): %s", page.Code, page.Body)
	}
	return page.Body.String()
}

func (f *watcher) scrape(t *testing.T) series {
	t.Helper()
	return seriesOf(t, f.function.Metrics().Handler())
}

func seriesOf(t *testing.T, metrics http.Handler) series {
	t.Helper()
	found := series{}
	for line := range strings.SplitSeq(pageOf(t, metrics), "\n") {
		if line, isOurs := strings.CutPrefix(line, metricPrefix); isOurs {
			space := strings.LastIndex(line, " ")
			value, err := strconv.ParseFloat(line[space+1:], 64)
			if err != nil {
				t.Fatal(err)
			}
			found[line[:space]] = value
		}
	}
	return found
}

// await returns the first scrape that has all of want.
func (f *watcher) await(t *testing.T, want series) series {
	t.Helper()
	return awaitSeries(t, f.function.Metrics().Handler(), want)
}

func awaitSeries(t *testing.T, metrics http.Handler, want series) (got series) {
	t.Helper()
	eventually(t, func() string {
		got = seriesOf(t, metrics)
		for name, value := range want {
			if current, isServed := got[name]; !isServed || current != value {
				return fmt.Sprintf("want %s %v in %v", name, value, got)
			}
		}
		return ""
	})
	return got
}

// awaitReady reads only the watch's own gauges, as a whole scrape measures every pool.
func (f *watcher) awaitReady(t *testing.T, resources int) {
	t.Helper()
	gauges := prometheus.NewRegistry()
	gauges.MustRegister(f.function.watch)
	awaitSeries(t, promhttp.HandlerFor(gauges, promhttp.HandlerOpts{}), series{"watch_ready": 1, "watched_resources": float64(resources)})
}
