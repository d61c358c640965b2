package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/testing/protocmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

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

// wantOneProblem checks that the process has counted one problem in its life, and
// logged it once with these words.
func (f *watcher) wantOneProblem(t *testing.T, cause string, words ...string) {
	t.Helper()
	f.awaitLog(t, append(words, fmt.Sprintf(`"cause":%q`, cause))...)
	if lines := f.logged(`"cause":`); len(lines) != 1 {
		t.Errorf("%d problems are logged, want one", len(lines))
	}
	for _, line := range f.logged() {
		if !strings.HasPrefix(line, "{") {
			t.Errorf("a library logs past the function's logger: %s", line)
		}
	}
	want, got := series{}, f.scrape(t)
	for _, other := range []string{"forbidden", "unreachable", "expired", "removed", "malformed"} {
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

// This takes a minute, which is how long a lost watch is trusted.
func TestWatchLosesItsAPIServer(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0), subnet(1)))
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
	if len(f.logged("subnetworks")) != 1 || len(f.logged(`"cause":`)) > 0 {
		t.Error("want one line about the kind, and no problem")
	}
}

func TestWatchDoesNotTakeAnUndiscoveredKindForEmpty(t *testing.T) {
	t.Parallel()
	f := startWatcher(t, kubetest.Start(t, subnetKind))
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

func TestWatchKeepsTheGaugesCurrent(t *testing.T) {
	const (
		proposed, blocked = `held_resources{state="Proposed"}`, `held_resources{state="Blocked"}`
		pool              = "172.16.0.0/26"
	)
	use := func(network string) string {
		return fmt.Sprintf(`network_pool_use_ratio{cidr=%q,network=%q,pool="master"}`, pool, network+"@gcp.upbound.io/default")
	}
	cluster := func(name, network string, n int, state string) object {
		return shorthand{Master: block(n), State: state, For: object{"network": network}}.stored(name)
	}
	f := startWatcher(t, apiWith(t, cluster("a", "production", 0, "Running")))
	f.await(t, series{"watched_resources": 1, "overlaps": 0, proposed: 0, blocked: 0})

	// The function learns of a pool from the composites that use it, and is called no more after this.
	for _, network := range []string{"production", "staging"} {
		w := inNetwork(network)
		w.input = object{"pools": object{"master": object{"cidrs": []any{pool}}}}
		f.reconcile(t, w)
	}
	f.await(t, series{use("production"): 0.25})

	f.api.Put(cluster("b", "production", 1, "Proposed"))
	f.api.Put(cluster("c", "staging", 0, "Running"))
	f.await(t, series{"watched_resources": 3, "overlaps": 0, proposed: 1, blocked: 0, use("production"): 0.5, use("staging"): 0.25})

	f.api.Put(cluster("b", "production", 0, "Running"))
	f.api.Put(shorthand{Master: "auto", State: "Blocked"}.stored("d"))
	f.await(t, series{"watched_resources": 4, "overlaps": 1, proposed: 0, blocked: 1, use("production"): 0.25})

	for _, o := range f.api.Objects() {
		f.api.Delete(o)
	}
	if got := f.await(t, series{"watched_resources": 0, "overlaps": 0, proposed: 0, blocked: 0}); got[use("production")] != 0 {
		t.Errorf("an empty network uses %v of the pool", got[use("production")])
	}
}

func TestWatchCapsTheSeriesOfPoolUse(t *testing.T) {
	const most = 500
	api := apiWith(t, shorthand{Master: block(0), State: "Running", For: object{"network": "last"}}.stored("a"))
	f := startWatcher(t, api)
	f.awaitReady(t, 1)
	for n := range most {
		f.reconcile(t, inNetwork(fmt.Sprint("empty-", n)))
	}
	f.reconcile(t, inNetwork("last"))

	got := slices.DeleteFunc(slices.Collect(maps.Keys(f.scrape(t))), func(name string) bool { return !strings.HasPrefix(name, "network_pool_use_ratio{") })
	if hasFullest := strings.Contains(strings.Join(got, ""), `network="last@`); len(got) != most || !hasFullest {
		t.Errorf("got %d series, want %d; the fullest is among them: %t", len(got), most, hasFullest)
	}
}

// Each case's fleet is put in an API server, and taken out again. The stand-in can't
// convert, so there is one for the newest version of each kind and one for the oldest.
func TestWatchAnswersAsCrossplaneWould(t *testing.T) {
	for name, pick := range map[string]func([]string) string{"Newest": slices.Max[[]string], "Oldest": slices.Min[[]string]} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var kinds []kubetest.Kind
			var served []string
			for _, kind := range gke.Kinds {
				apiVersion := pick(kind.APIVersions())
				kinds, served = append(kinds, kubetest.Kind{APIVersion: apiVersion, Name: kind.Name}), append(served, apiVersion+" "+kind.Name)
			}
			cases := slices.DeleteFunc(readAllCases(t, "testdata/cases/*.yaml"), func(c testCase) bool {
				w := c.world()
				return c.Older || w.served() == nil || slices.ContainsFunc(w.served(), func(kind string) bool { return !slices.Contains(served, kind) }) ||
					slices.ContainsFunc(w.fleet(), func(o object) bool { return !slices.Contains(kinds, kindOf(o)) })
			})
			if len(cases) == 0 {
				t.Fatal("no case is in these versions")
			}
			f := startWatcher(t, kubetest.Start(t, kinds...))
			for _, c := range cases {
				t.Run(c.Name, func(t *testing.T) { f.compare(t, c.world(), served) })
			}
		})
	}
}

func (f *watcher) compare(t *testing.T, w world, served []string) {
	f.connect(t)
	for _, o := range f.api.Objects() {
		f.api.Delete(o)
	}
	f.awaitReady(t, 0)
	// Of two copies of an object the server keeps the last, so the count can't tell when that has arrived.
	last := map[gke.Identity]object{}
	identity := func(o object) gke.Identity {
		r, _ := gke.View(o)
		id, _ := r.Identity()
		return id
	}
	for _, o := range w.fleet() {
		last[identity(o)] = o
	}
	for id, o := range last {
		last[id] = f.api.Put(o)
	}
	for name, o := range w.observed {
		if !w.unseen {
			w.observed[name] = last[identity(o)]
		}
	}
	f.awaitReady(t, len(last))

	want, got := plane{fleet: f.api.Objects(), served: served}.run(t, w.request(t)), f.reconcile(t, w)
	if got.asksCrossplane() {
		t.Errorf("it requires %v", got.responses[0].GetRequirements())
	}
	if diff := cmp.Diff(want.last(), got.last(), protocmp.Transform()); diff != "" {
		t.Errorf("(-through Crossplane +watching):\n%s", diff)
	}
}

func TestAlertsNameOnlySeriesThatAreServed(t *testing.T) {
	f := startWatcher(t, apiWith(t, running(0)))
	f.awaitReady(t, 1)
	f.wantProposal(t, byWatching, block(1))
	served := slices.Collect(maps.Keys(f.scrape(t)))

	var file struct {
		Groups []struct {
			Rules []struct {
				Alert, Expr string
				Annotations struct{ Summary string }
			}
		}
	}
	data, err := os.ReadFile("deploy/alerts.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if err := yaml.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	selector, label := regexp.MustCompile(metricPrefix+`(\w+)(?:\{(.*?)\})?`), regexp.MustCompile(`\$labels\.(\w+)`)
	for _, rule := range file.Groups[0].Rules {
		selectors := selector.FindAllStringSubmatch(rule.Expr, -1)
		if selectors == nil {
			t.Errorf("%s names none of the function's metrics", rule.Alert)
		}
		for _, found := range selectors {
			name, wanted := found[1], strings.Split(strings.ReplaceAll(found[2], " ", ""), ",")
			for _, used := range label.FindAllStringSubmatch(rule.Annotations.Summary, -1) {
				// Prometheus adds the instance.
				if used[1] != "instance" {
					wanted = append(wanted, used[1]+"=")
				}
			}
			if !slices.ContainsFunc(served, func(s string) bool {
				metric, labels, _ := strings.Cut(s, "{")
				return metric == name && !slices.ContainsFunc(wanted, func(label string) bool { return !strings.Contains(","+labels, ","+label) })
			}) {
				t.Errorf("%s needs %s with the labels %q, which isn't served", rule.Alert, name, wanted)
			}
		}
	}
}

// A watcher is the function's own process, run with --watch against a stand-in API server.
type watcher struct {
	api                 *kubetest.Server
	call                caller
	address, metricsURL string

	mu  sync.Mutex
	log []string
}

// startWatcher returns once the function serves, which may be before it has synced.
func startWatcher(t *testing.T, api *kubetest.Server) *watcher {
	t.Helper()
	cmd := mainCommand(t, "--watch", "--insecure", "--address=127.0.0.1:0", "--metrics-address=127.0.0.1:0")
	cmd.Env = append(cmd.Env, "KUBECONFIG="+api.Kubeconfig)
	stderr, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	f := &watcher{api: api}
	var reading sync.WaitGroup
	reading.Go(func() {
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			f.mu.Lock()
			f.log = append(f.log, lines.Text())
			f.mu.Unlock()
		}
	})
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // Wait tells if it has died already.
		reading.Wait()
		if err := cmd.Wait(); err != nil {
			t.Errorf("after SIGTERM: %v", err)
		}
		if t.Failed() {
			t.Logf("the log:\n%s", strings.Join(f.log, "\n"))
		}
	})

	f.metricsURL = "http://" + f.awaitAddress(t, "Serving metrics") + "/metrics"
	f.address = f.awaitAddress(t, "Serving the function")
	f.connect(t)
	return f
}

// connect makes later calls on a new connection, which shares nothing with earlier ones.
func (f *watcher) connect(t *testing.T) {
	t.Helper()
	conn, err := grpc.NewClient(f.address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	f.call = func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		return fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(ctx, req)
	}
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

// logged returns the lines that hold all of the words.
func (f *watcher) logged(words ...string) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.log), func(line string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(line, word) })
	})
}

func (f *watcher) awaitLog(t *testing.T, words ...string) (lines []string) {
	t.Helper()
	eventually(t, func() string {
		if lines = f.logged(words...); len(lines) == 0 {
			return "no line of the log has " + strings.Join(words, " and ")
		}
		return ""
	})
	return lines
}

func (f *watcher) awaitAddress(t *testing.T, message string) string {
	t.Helper()
	var line struct{ Address string }
	if err := json.Unmarshal([]byte(f.awaitLog(t, message)[0]), &line); err != nil {
		t.Fatal(err)
	}
	return line.Address
}

// series has values by name and labels, as in `held_resources{state="Blocked"}`. The
// names lack metricPrefix, and the labels are in alphabetical order.
type series map[string]float64

const metricPrefix = "function_gke_"

func (f *watcher) scrape(t *testing.T) series {
	t.Helper()
	rsp, err := http.Get(f.metricsURL)
	if err != nil {
		t.Fatal(err)
	}
	defer rsp.Body.Close()
	page, err := io.ReadAll(rsp.Body)
	if err != nil || rsp.StatusCode != http.StatusOK {
		t.Fatalf("cannot scrape the metrics (%s, %v): %s", rsp.Status, err, page)
	}
	found := series{}
	for line := range strings.SplitSeq(string(page), "\n") {
		if line, isOurs := strings.CutPrefix(line, metricPrefix); isOurs {
			space := strings.LastIndex(line, " ")
			if found[line[:space]], err = strconv.ParseFloat(line[space+1:], 64); err != nil {
				t.Fatal(err)
			}
		}
	}
	return found
}

// await returns the first scrape that has all of want.
func (f *watcher) await(t *testing.T, want series) (got series) {
	t.Helper()
	eventually(t, func() string {
		got = f.scrape(t)
		for name, value := range want {
			if current, isServed := got[name]; !isServed || current != value {
				return fmt.Sprintf("want %s %v in %v", name, value, got)
			}
		}
		return ""
	})
	return got
}

func (f *watcher) awaitReady(t *testing.T, resources int) {
	t.Helper()
	f.await(t, series{"watch_ready": 1, "watched_resources": float64(resources)})
}
