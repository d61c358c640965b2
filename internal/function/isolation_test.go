package function

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"function-gke/internal/wire"
)

// A controller stands for Crossplane's, on a fake clock. It has few workers, sends each
// call to the next replica, and tries a composite again with a growing delay after an error.
type controller struct {
	t        *testing.T
	function *Function
	replicas []wire.Memory
	calls    atomic.Int64
	workers  chan struct{}
	served   []string
	// A list of NodePools fails after failsAfter, until isMended. Any other takes readTime, and slowdown more.
	failsAfter, slowdown time.Duration
	isMended             atomic.Bool
	failures             atomic.Int64

	mu sync.Mutex
	// synced has each composite's last error.
	synced map[string]string
}

const (
	readTime  = 100 * time.Millisecond
	workers   = 25
	listError = "cannot run Composition pipeline step \"gke\": fetching resources for NodePool: forbidden"
)

var (
	undiscovered = object{"discovery": "None"}
	healthy      = testCase{Input: object{"fleet": undiscovered}, Desired: privateCluster()}
	broken       = testCase{Desired: privateCluster(), Input: object{"fleet": object{
		"discovery": "None", "kinds": []any{object{"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "NodePool"}},
	}}}
)

func newController(t *testing.T, replicas int, failsAfter time.Duration) *controller {
	c := &controller{t: t, function: testFunction(), workers: make(chan struct{}, workers), failsAfter: failsAfter, synced: map[string]string{}}
	for range replicas {
		c.replicas = append(c.replicas, c.function.newMemory())
	}
	return c
}

// run reconciles a composite until that succeeds, and returns how long it took.
func (c *controller) run(name string, of testCase) time.Duration {
	start := time.Now()
	for delay := time.Second; !c.reconcile(name, of); delay = min(2*delay, 30*time.Second) {
		if time.Since(start) > time.Hour {
			c.t.Errorf("%s never succeeds: %s", name, c.lastError(name))
			break
		}
		time.Sleep(delay)
	}
	return time.Since(start)
}

func (c *controller) lastError(name string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.synced[name]
}

func (c *controller) reconcile(name string, of testCase) (isSynced bool) {
	c.workers <- struct{}{}
	defer func() { <-c.workers }()
	w := of.world()
	w.composite["metadata"].(object)["name"] = name
	if c.lastError(name) != "" {
		w.composite["status"] = object{"conditions": []any{object{"type": "Synced", "status": "False", "message": c.lastError(name)}}}
	}

	var failure string
	plane{fleet: w.fleet(), served: c.served, function: func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		if failure != "" {
			return &fnv1.RunFunctionResponse{}, nil
		}
		rsp, err := c.function.answer(ctx, wire.NewCall(req), c.replicas[int(c.calls.Add(1))%len(c.replicas)])
		lists := step{responses: []*fnv1.RunFunctionResponse{rsp}}.lists()
		switch {
		case isFatal(rsp):
			failure = "pipeline step \"gke\" returned a fatal result: " + messages(rsp, fnv1.Severity_SEVERITY_FATAL)[0]
		case slices.Contains(lists, "container.gcp.upbound.io/v1beta2 NodePool") && !c.isMended.Load():
			c.failures.Add(1)
			time.Sleep(c.failsAfter)
			failure = listError
		case lists != nil:
			time.Sleep(readTime + c.slowdown)
		}
		return rsp, err
	}}.run(c.t, w.request(c.t))

	c.mu.Lock()
	defer c.mu.Unlock()
	c.synced[name] = failure
	return failure == ""
}

func TestFailingReadsCostOnlyTheirOwnComposites(t *testing.T) {
	for name, failsAfter := range map[string]time.Duration{"TheyFailAtOnce": readTime, "TheyHang": 2 * time.Minute} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { testFailingReads(t, failsAfter) })
		})
	}
}

func testFailingReads(t *testing.T, failsAfter time.Duration) {
	const count, lasts = workers + 10, 5 * time.Minute
	c, start := newController(t, 1, failsAfter), time.Now()
	c.run("first", healthy) // Its read sets the time-out.
	var running sync.WaitGroup
	for i := range count {
		running.Go(func() { c.run(fmt.Sprint("broken-", i), broken) })
	}
	// Reads that hang show no error, so those who have begun to wait hold their workers for their 30 s.
	for time.Sleep(min(failsAfter, 30*time.Second)); time.Since(start) < lasts; time.Sleep(13 * time.Second) {
		if took := c.run("healthy", healthy); took > 5*time.Second+readTime {
			t.Errorf("at %v a healthy composite had taken %v", time.Since(start), took)
		}
	}

	if tries := c.failures.Load(); tries > int64(count+lasts/(10*time.Second)) {
		t.Errorf("Crossplane was asked for the failing list %d times", tries)
	}
	for i := range count {
		said := c.lastError(fmt.Sprint("broken-", i))
		if !strings.HasSuffix(said, listError) || strings.Count(said, "waiting for") > 1 {
			t.Errorf("broken-%d says %q, want Crossplane's error once", i, said)
		}
	}

	c.isMended.Store(true)
	mended := time.Now()
	running.Wait()
	if took := time.Since(mended); took > failsAfter+time.Minute {
		t.Errorf("the last took %v to recover", took)
	}
}

func TestACompositeWhoseTurnBroughtNothingGoesLastAndLengthensNoWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newController(t, 1, time.Minute)
		c.run("first", healthy) // Its read sets the time-out to its least, half a second.
		var running sync.WaitGroup
		for _, want := range []time.Duration{500*time.Millisecond + readTime, readTime, readTime} {
			running.Go(func() { c.reconcile("broken", broken) })
			synctest.Wait()
			if took := c.run("healthy", healthy); took != want {
				t.Errorf("a healthy composite took %v, want %v", took, want)
			}
			running.Wait()
		}
	})
}

func TestReadsThatAreOnlySlowTurnNoWaiterAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newController(t, 1, 0)
		c.run("first", healthy)
		c.slowdown = 3 * time.Second // Three turns are overdue before the first read comes.
		var running sync.WaitGroup
		for i := range workers {
			running.Go(func() {
				if name := fmt.Sprint("xr-", i); !c.reconcile(name, healthy) {
					t.Errorf("%s says %s", name, c.lastError(name))
				}
			})
		}
		running.Wait()
	})
}

func TestASecondReplicaSlowsNothing(t *testing.T) {
	discovering := testCase{Desired: privateCluster()}
	for name, of := range map[string]testCase{"Reads": healthy, "Schemas": discovering} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newController(t, 2, 0)
				c.served = []string{clusters}
				for i := range 8 {
					if took := c.run(fmt.Sprint("xr-", i), of); took != readTime {
						t.Errorf("composite %d took %v, want one read's %v", i, took, readTime)
					}
					c.calls.Add(int64(i)) // Others' calls decide which replica the next begins at.
				}
			})
		})
	}
}

func TestAnotherReplicasReadServesOnlyThoseWhoCannotBind(t *testing.T) {
	immediate := testCase{Input: object{"fleet": undiscovered, "reservation": "Immediate"}, Desired: privateCluster()}
	for want, waiter := range map[time.Duration]testCase{readTime: healthy, 5*time.Second + readTime: immediate} {
		synctest.Test(t, func(t *testing.T) {
			c := newController(t, 2, time.Minute)
			var running sync.WaitGroup
			start := func(replica int64, run func()) {
				c.calls.Store(replica + 1)
				running.Go(run)
				synctest.Wait()
			}
			start(0, func() { c.reconcile("hanging", broken) })
			start(0, func() {
				if took := c.run("waiter", waiter); took != want {
					t.Errorf("the waiter took %v, want %v", took, want)
				}
			})
			start(1, func() { c.run("reader", healthy) }) // Its next call brings the read to replica 0.
			running.Wait()
		})
	}
}

func TestAKindThatIsNotServedIsRefusedByNameAndNeverAskedFor(t *testing.T) {
	pools := object{"fleet": object{"kinds": broken.Input["fleet"].(object)["kinds"]}}
	for name, tc := range map[string]testCase{
		"Desired": {Desired: privateCluster(), Reason: "InvalidResource", Refused: []string{`Cluster "c"`, "Cluster of container.gcp.upbound.io/v1beta2 isn't installed"}},
		"Named":   {Desired: map[string]shorthand{"c": {Name: "shop", Master: "auto"}}, Reason: "InvalidResource", Refused: []string{"Cluster of container.gcp.upbound.io/v1beta2"}},
		"Listed": {
			Input: pools, Desired: map[string]shorthand{"s": {Kind: "Subnetwork", For: object{"ipCidrRange": "10.0.0.0/22"}}},
			Reason: "InvalidInput", Refused: []string{"fleet.kinds", "NodePool of container.gcp.upbound.io/v1beta2"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			// The plane fails the test if it is asked for a kind that it doesn't serve.
			tc.checkMessages(t, plane{served: []string{subnets}}.run(t, tc.world().request(t)).last())
		})
	}
}

func TestAWaiterNeverAsksForATargetWhoseKindIsNotServed(t *testing.T) {
	typo := object{"networkRef": object{"name": "prdo"}}
	c := testCase{
		Desired:  map[string]shorthand{"c": {Master: "auto", For: typo}},
		Observed: map[string]shorthand{"c": {Master: "172.16.0.0/28", State: "Blocked", Chosen: []string{"master"}, For: typo}},
		Reason:   "Waiting",
	}
	s := plane{served: []string{clusters}}.run(t, c.world().request(t))
	if c.checkMessages(t, s.last()); s.lists() != nil {
		t.Errorf("it reads %v", s.lists())
	}
}

func TestTheTTLGrowsWhileNothingChanges(t *testing.T) {
	w := testCase{Desired: map[string]shorthand{"c": {Master: "auto", For: object{"networkRef": object{"name": "prdo"}}}}}.world()
	w = w.applied(runStep(t, w.request(t), w.fleet()).last())
	same := runStep(t, w.request(t), w.fleet()).last().GetConditions()[0]
	other := &fnv1.Condition{Reason: same.GetReason(), Message: new("Something else")}
	for _, tc := range []struct {
		condition *fnv1.Condition
		age       int
		want      time.Duration
	}{{same, 0, 5}, {same, 40, 20}, {same, 120, 60}, {same, 86400, 60}, {same, -60, 5}, {other, 86400, 5}} {
		aged := w.withCondition(tc.condition, tc.age)
		if got := runStep(t, aged.request(t), aged.fleet()).last().GetMeta().GetTtl().AsDuration(); got != tc.want*time.Second {
			t.Errorf("after %d s of %q, the TTL is %v", tc.age, tc.condition.GetMessage(), got)
		}
	}
}
