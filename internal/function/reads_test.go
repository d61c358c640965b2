package function

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/server"
)

const (
	clusters    = "container.gcp.upbound.io/v1beta2 Cluster"
	oldClusters = "container.gcp.upbound.io/v1beta1 Cluster"
	subnets     = "compute.gcp.upbound.io/v1beta2 Subnetwork"
	oldSubnets  = "compute.gcp.upbound.io/v1beta1 Subnetwork"
	addresses   = "compute.gcp.upbound.io/v1beta1 GlobalAddress"
)

type caller = func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)

// serve starts the real server, and returns a way to open connections to it.
func serve(t *testing.T, f *Function) (connect func() caller) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	srv := server.Server{
		Function: f, ReadPaths: gke.ReadPaths(), Credentials: insecure.NewCredentials(), MaxRequestBytes: 1 << 24, Metrics: f.metrics, Log: logging.NewNopLogger(),
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := srv.Serve(t.Context(), listener); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(serving.Wait)

	return func() caller {
		conn, err := grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		return func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
			return fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(ctx, req)
		}
	}
}

// atOnce runs n composites, each with a name of its own.
func atOnce(n int, c testCase, run func(int, world)) {
	var running sync.WaitGroup
	for i := range n {
		w := c.world()
		w.composite["metadata"].(object)["name"] = fmt.Sprint("xr-", i)
		running.Go(func() { run(i, w) })
	}
	running.Wait()
}

func masterOf(s step) string { return view(s.last(), "c").SpecText(gke.MasterRange) }

func liesIn(got string, cidrs ...string) bool {
	prefix, err := netip.ParsePrefix(got)
	return err == nil && slices.ContainsFunc(cidrs, func(cidr string) bool { return ipam.Contains(netip.MustParsePrefix(cidr), prefix) })
}

func TestEachInstalledKindIsReadInItsNewestVersion(t *testing.T) {
	for name, tc := range map[string]struct{ served, want []string }{
		"Both":    {[]string{clusters, oldClusters, subnets, oldSubnets, addresses}, []string{addresses, subnets, clusters}},
		"OnlyOld": {[]string{oldClusters, oldSubnets}, []string{oldSubnets, oldClusters}},
	} {
		t.Run(name, func(t *testing.T) {
			old := shorthand{API: "container.gcp.upbound.io/v1beta1", For: object{"privateClusterConfig": []any{object{"enablePrivateNodes": true}}}}
			s := plane{served: tc.served}.run(t, testCase{Desired: map[string]shorthand{"c": old}}.world().request(t))
			if diff := cmp.Diff(tc.want, s.lists()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestABurstAsksForSchemasOnce(t *testing.T) {
	p := plane{served: []string{clusters, subnets}, function: serve(t, testFunction())()}
	steps := make([]step, 50)
	atOnce(len(steps), testCase{Desired: privateCluster()}, func(i int, w world) { steps[i] = p.run(t, w.request(t)) })

	for _, s := range steps {
		if got := s.lists(); got != nil && !slices.Equal(got, []string{subnets, clusters}) {
			t.Fatalf("a composite read %v", got)
		}
	}
	if asked := len(slices.DeleteFunc(steps, func(s step) bool { return !s.asksForSchemas() })); asked != 1 {
		t.Errorf("%d composites asked for schemas", asked)
	}
	bound := testCase{Desired: privateCluster(), Observed: observedCluster("Running")}.world()
	if calls := len(p.run(t, bound.request(t)).responses); calls != 1 {
		t.Errorf("a bound composite took %d calls", calls)
	}
}

func TestAnObservedKindCountsAsInstalledAndADesiredOneDoesNot(t *testing.T) {
	p := plane{served: []string{clusters}, function: serve(t, testFunction())()}
	lists := func() []string { return p.run(t, testCase{Desired: privateCluster()}.world().request(t)).lists() }
	lists()

	address := map[string]shorthand{"a": {Kind: "GlobalAddress"}}
	p.run(t, testCase{Desired: address}.world().request(t))
	p.served = []string{clusters, subnets, addresses}
	if got := lists(); !slices.Equal(got, []string{clusters}) {
		t.Errorf("after a kind was desired, it read %v", got)
	}
	p.run(t, testCase{Desired: address, Observed: address}.world().request(t))
	if got := lists(); !slices.Equal(got, []string{addresses, subnets, clusters}) {
		t.Errorf("after a kind was observed, it read %v", got)
	}
}

func TestConnectionsShareNothing(t *testing.T) {
	connect := serve(t, testFunction())
	subnet := shorthand{Kind: "Subnetwork", For: object{"ipCidrRange": "172.16.0.0/16"}}.stored("subnet")
	neighbour := shorthand{Kind: "Subnetwork", For: object{"ipCidrRange": "172.16.0.0/24"}}.stored("neighbour")
	planes := []struct {
		plane
		want string
	}{
		{plane{function: connect(), served: []string{clusters}}, "172.16.0.0/25"},
		{plane{function: connect(), served: []string{clusters, subnets}, fleet: []object{subnet}}, "172.18.0.0/25"},
		{plane{function: connect(), isRender: true, fleet: []object{subnet}}, "172.18.0.0/25"},
		{plane{function: connect(), isRender: true, fleet: []object{neighbour}}, "172.16.1.0/25"},
	}
	atOnce(5*len(planes), testCase{Desired: privateCluster()}, func(i int, w world) {
		p := planes[i%len(planes)]
		if got := masterOf(p.run(t, w.request(t))); !liesIn(got, p.want) {
			t.Errorf("plane %d got %s, want one in %s", i%len(planes), got, p.want)
		}
	})
}

func TestSixCallsAreEnough(t *testing.T) {
	c := testCase{Desired: privateCluster(), Observed: observedCluster("Proposed")}
	c.Desired["named"] = shorthand{Name: "named", Master: "auto"}
	w := c.world()
	s := plane{served: []string{clusters}, fleet: w.fleet()}.run(t, w.request(t))
	if len(s.responses) != mostCalls {
		t.Errorf("it took %d calls, so this isn't the longest step", len(s.responses))
	}
	testCase{State: map[string]string{"c": "Bound", "named": "Proposed"}}.checkPlan(t, s.last())
}

func TestABindNeedsAReadThatBeganAfterTheProposalShowed(t *testing.T) {
	w := testCase{Desired: privateCluster(), Observed: observedCluster("Proposed")}.world()
	const byName = "gke.fn.crossplane.io/container.gcp.upbound.io/v1beta2/Cluster//xr-c"
	lists := runStep(t, w.request(t), w.fleet()).requests[3].GetRequiredResources()

	for name, tc := range map[string]struct {
		tamper    func(fetched map[string]*fnv1.Resources)
		wantState string
	}{
		"ItShowsOnlyInTheList": {func(fetched map[string]*fnv1.Resources) { fetched[byName] = &fnv1.Resources{} }, "Proposed"},
		"TheListsComeWithIt": {func(fetched map[string]*fnv1.Resources) {
			for key := range lists {
				fetched[key] = &fnv1.Resources{} // To go by these would be not to bind.
			}
		}, "Bound"},
	} {
		t.Run(name, func(t *testing.T) {
			p := plane{fleet: w.fleet(), function: func(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
				if req.GetRequiredResources()[byName] != nil {
					req = proto.CloneOf(req)
					tc.tamper(req.GetRequiredResources())
				}
				return testFunction().RunFunction(ctx, req)
			}}
			testCase{State: map[string]string{"c": tc.wantState}}.checkPlan(t, p.run(t, w.request(t)).last())
		})
	}
}

func TestAProposalIsLookedForInTheVersionThatRivalsRead(t *testing.T) {
	old := shorthand{API: "container.gcp.upbound.io/v1beta1", For: object{"privateClusterConfig": []any{object{"masterIpv4CidrBlock": "10.0.0.0/28"}}}}
	proposed := old
	proposed.State = "Proposed"
	w := testCase{Desired: map[string]shorthand{"c": old}, Observed: map[string]shorthand{"c": proposed}}.world()
	converted := shorthand{Master: "10.0.0.0/28", State: "Proposed", Of: "c"}.stored("xr-c")

	for state, fleet := range map[string][]object{"Proposed": w.fleet(), "Bound": append(w.fleet(), converted)} {
		s := plane{served: []string{clusters, oldClusters}, fleet: fleet}.run(t, w.request(t))
		testCase{State: map[string]string{"c": state}}.checkPlan(t, s.last())
	}
}
