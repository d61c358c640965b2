//go:build e2e

package e2e

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/controlplane/proxy"
	"function-gke/test/support/gcptest"
)

const (
	gcpBurst      = 30
	unreadableGCP = "UnreadableGCP"
)

// takenInGCP is the start of the default pool for masters. Each /28 of it is in one item.
var takenInGCP = netip.MustParsePrefix("172.16.0.0/25")

// A gcpScenario has gcp.read, and a function and a stand-in for GCP of its own.
type gcpScenario struct {
	*scenario
	gcp    *gcptest.Server
	reader *replica

	mu        sync.Mutex
	responses strings.Builder
}

func newGCPScenario(t *testing.T, m mode) *gcpScenario {
	t.Helper()
	s := &gcpScenario{gcp: gcptest.Start(t), scenario: sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")}
	s.gcp.SetPageSize(1)
	// The default credentials are of another project, which has nothing.
	s.gcp.Add(provider.Project,
		gcptest.Subnet(s.name, region, "terraform", "172.16.0.0/28").Secondary("pods", "172.16.0.16/28"),
		gcptest.Subnet(s.name, "europe-west1", "far", "172.16.0.32/28"),
		gcptest.StaticRoute(s.name, "internet", "0.0.0.0/0"),
		gcptest.StaticRoute(s.name, "vpn", "172.16.0.48/28"),
		gcptest.PeerRoute(s.name, "orphaned-master", "172.16.0.64/28"),
		gcptest.Address(s.name, "cloud-sql", "172.16.0.80/28"),
		gcptest.InternalRange(s.name, "planned", "172.16.0.96/28"),
		gcptest.Router(s.name, region, "on-premises", "172.16.0.112/28"),
	)

	s.reader = s.startReplica(m, controlplane.Replica{GCP: s.gcp, Args: []string{"--debug"}})
	s.through(s.record, s.reader.Address)

	secret := object("v1", "Secret", s.name)
	secret.SetNamespace(namespaces[0])
	secret.Object["data"] = map[string]any{"credentials": base64.StdEncoding.EncodeToString(s.gcp.Key(provider.Project))}
	s.must(s.Client.Create(s.Context(), secret))
	step := s.step("gcp: {read: true}")
	step["credentials"] = []any{map[string]any{
		"name": "gcp", "source": "Secret", "secretRef": map[string]any{"namespace": secret.GetNamespace(), "name": secret.GetName()},
	}}
	s.composeWith(step)
	return s
}

func (s *gcpScenario) record(_ context.Context, call proxy.Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.responses.WriteString(protojson.Format(call.Response))
}

func TestBurstAvoidsGCP(t *testing.T) { inBothModes(t, testBurstAvoidsGCP) }

func testBurstAvoidsGCP(t *testing.T, m mode) {
	s := newGCPScenario(t, m)
	breakers := s.watchBreakers()
	start := time.Now()

	s.create(times(gcpBurst, cluster(namespacedCluster, privateNodes))...)

	s.awaitResources(gcpBurst, "created", provider.Resource.Created)
	took := time.Since(start)
	s.checkAvoidsGCP(gcpBurst)
	breakers.checkNoneOpened()
	s.reader.checkMode()
	reads := s.gcp.Reads(gcptest.ListSubnets)
	t.Logf("%d clusters took %.0f s, %d reads of GCP in %d calls, and %d tokens", gcpBurst, took.Seconds(), reads, s.gcp.Calls(), s.gcp.Calls(gcptest.Token))
	// Unshared, each cluster would read twice: to propose and to bind.
	if reads > gcpBurst/2 {
		t.Errorf("GCP was read %d times, want at most %d", reads, gcpBurst/2)
	}

	calls := s.gcp.Calls()
	s.reconcileAll()
	if more := s.gcp.Calls() - calls; more > 0 {
		t.Errorf("bound clusters made %d calls to GCP", more)
	}
	s.checkNoSecretLeaked()
}

func TestOutageOfGCP(t *testing.T) {
	s := newGCPScenario(t, byDefault)
	private := cluster(namespacedCluster, privateNodes)
	running := s.createRunning(private)
	s.awaitCacheOf(s.awaitClusterOf(running), running)
	checkUnchanged := s.freeze()

	s.gcp.Fail(gcptest.Unavailable)
	waiting := s.create(times(gcpBurst, private)...)

	for _, composite := range waiting {
		s.awaitCondition(composite, rangesAllocated, metav1.ConditionFalse, unreadableGCP, "HTTP 503")
	}
	s.awaitResources(gcpBurst+1, "written", isCluster)

	// The outage changes its cause. The stand-in's errors repeat the token or the signed request for one.
	s.gcp.Fail(gcptest.Denied)
	s.awaitCondition(waiting[0], rangesAllocated, metav1.ConditionFalse, unreadableGCP, "denied", "compute.subnetworks.list")
	s.gcp.Fail(gcptest.Partial)
	s.awaitCondition(waiting[0], rangesAllocated, metav1.ConditionFalse, unreadableGCP, "partial answer")
	s.gcp.Fail(gcptest.Denied, gcptest.Token)
	s.awaitCondition(waiting[0], rangesAllocated, metav1.ConditionFalse, unreadableGCP, "refused a token")

	checkUnchanged()
	s.awaitReason(running, metav1.ConditionTrue, "Allocated")
	s.checkHeld(s.resources().Where(func(r provider.Resource) bool { return r.Composite() != running.GetName() }), "Proposed")

	// Nothing wakes them: they must come back by themselves.
	s.gcp.Recover()
	ended := time.Now()
	s.awaitResources(gcpBurst+1, "created", provider.Resource.Created)
	t.Logf("all were created %.0f s after the outage, with %d reads of GCP in all", time.Since(ended).Seconds(), s.gcp.Reads(gcptest.ListSubnets))
	s.checkAvoidsGCP(gcpBurst + 1)
	s.checkNoSecretLeaked()
}

// checkAvoidsGCP waits until n clusters run, and checks their ranges.
func (s *gcpScenario) checkAvoidsGCP(n int) {
	s.t.Helper()
	created := s.awaitAllocated(n)
	s.checkClusters(created, n)
	for _, cidr := range distinct(created, "master") {
		if netip.MustParsePrefix(cidr).Overlaps(takenInGCP) {
			s.t.Errorf("a cluster got %s, which GCP has", cidr)
		}
	}
}

// checkNoSecretLeaked searches the logs, the events and the composites. It
// searches every response too, as a condition shows only the last.
func (s *gcpScenario) checkNoSecretLeaked() {
	s.t.Helper()
	events, err := s.list("v1", "Event")
	s.must(err)
	s.mu.Lock()
	places := map[string]string{"a response": s.responses.String()}
	s.mu.Unlock()
	places["an event"], places["a composite"] = fmt.Sprint(events), fmt.Sprint(s.composites())
	for _, process := range []*controlplane.Process{s.reader.Process, s.Crossplane} {
		places["the log of "+process.Name], err = process.Log()
		s.must(err)
	}
	for place, text := range places {
		for _, secret := range s.gcp.Secrets() {
			if strings.Contains(text, secret) {
				s.t.Errorf("%s holds the secret %.12s...", place, secret)
			}
		}
	}
}
