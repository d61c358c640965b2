package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/structpb"

	"function-gke/test/support/bigcluster"
	"function-gke/test/support/gcptest"
	"function-gke/test/support/kubetest"
)

const (
	routers, nextHops, routesPerRouter = 8, 4, 250
	compositesAtOnce                   = 20
	mostMemoryWithGCP                  = 100 << 20

	// benchProject is the one in request.yaml.
	benchProject = "example-project"
)

const gcpNotes = `%d routers each list %d destinations with %d next hops, twice. %d composites allocate at once, in each of %d bursts.
CPU is the process's mean for one allocation. The target for the peak is %s. GCP and the API server are stand-ins.
`

// gcp measures bursts of allocations with gcp.read, beside routers that have learned the same routes, or each its own.
func (b *bench) gcp(table io.Writer) error {
	var missed error
	fmt.Fprintln(table, "Destinations\tThe fleet is\tReads of GCP\tAllocation CPU\tPeak memory")
	for _, destinations := range []int{routesPerRouter, routers * routesPerRouter} {
		for _, isWatched := range []bool{false, true} {
			how := map[bool]string{false: "sent", true: "watched"}[isWatched]
			fmt.Fprintf(os.Stderr, "Allocating beside routes to %d destinations, with a fleet that is %s\n", destinations, how)
			used, reads, err := b.burstsBeside(destinations, isWatched)
			if err != nil {
				return err
			}
			fmt.Fprintf(table, "%d\t%s\t%d\t%s\t%s\n", destinations, how, reads, milliseconds(used.cpu), megabytes(used.memory))
			if used.memory > mostMemoryWithGCP {
				missed = fmt.Errorf("reading GCP took more than %s", megabytes(mostMemoryWithGCP))
			}
		}
	}
	fmt.Fprintf(table, gcpNotes, routers, routesPerRouter, nextHops, compositesAtOnce, max(b.Rounds, 1), megabytes(mostMemoryWithGCP))
	return missed
}

// burstsBeside gives the routes the lowest master ranges, so that any route that the function misses shows in a wrong range.
func (b *bench) burstsBeside(destinations int, isWatched bool) (used cost, reads int, err error) {
	// The stand-in reports from its own goroutines, and the first report is enough.
	reported := make(chan error, 1)
	cloud, err := gcptest.New(func(err error) {
		select {
		case reported <- err:
		default:
		}
	})
	if err != nil {
		return cost{}, 0, err
	}
	defer cloud.Close()
	for n := range routers {
		var learned []string
		for route := range routesPerRouter {
			learned = append(learned, bigcluster.MasterRange((n*routesPerRouter+route)%destinations))
		}
		cloud.Add(benchProject, gcptest.Router("shared", "us-central1", fmt.Sprint("router-", n), slices.Repeat(learned, nextHops)...))
	}

	dir, err := os.MkdirTemp(b.dir, "gcp")
	if err != nil {
		return cost{}, 0, err
	}
	env, err := cloud.EnvIn(dir)
	if err != nil {
		return cost{}, 0, err
	}
	api, err := kubetest.New(dir, kubetest.Clusters)
	if err != nil {
		return cost{}, 0, err
	}
	defer api.Stop()
	cmd := exec.Command(b.Binary, "--gcp-endpoint", cloud.URL, "--metrics-address=127.0.0.1:0")
	cmd.Env = slices.Concat(os.Environ(), env, []string{"KUBECONFIG=" + api.Kubeconfig})
	if isWatched {
		cmd.Args = append(cmd.Args, "--watch")
	}
	p, err := b.startCommand(cmd)
	if err != nil {
		return cost{}, 0, err
	}
	defer p.stop()
	if err := p.awaitIdle(); err != nil {
		return cost{}, 0, err
	}

	c := &controlPlane{function: p, api: api, isWatched: isWatched, clusters: map[string]*fnv1.Resource{}}
	bursts := max(b.Rounds, 1)
	used, err = p.measure(func() error {
		for n := range bursts {
			if err := c.burst(n, destinations); err != nil {
				return err
			}
		}
		return nil
	})
	if len(reported) > 0 {
		err = errors.Join(<-reported, err)
	}
	used.cpu /= time.Duration(bursts * compositesAtOnce)
	return used, cloud.Reads(gcptest.ListRouters), err
}

// A controlPlane plays Crossplane for composites that see each other's clusters.
type controlPlane struct {
	function  *process
	api       *kubetest.Server
	isWatched bool

	mu       sync.Mutex
	clusters map[string]*fnv1.Resource
}

// burst fails unless its composites get the lowest ranges that the routes and the earlier bursts have left, one each.
func (c *controlPlane) burst(number, destinations int) error {
	got, want := make([]string, compositesAtOnce), make([]string, compositesAtOnce)
	var allocating errgroup.Group
	for i := range compositesAtOnce {
		n := number*compositesAtOnce + i
		want[i] = bigcluster.MasterRange(destinations + n)
		allocating.Go(func() (err error) {
			got[i], err = c.allocate(fmt.Sprintf("new-%05d", n))
			return err
		})
	}
	if err := allocating.Wait(); err != nil {
		return err
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		return fmt.Errorf("got the ranges %v, want %v", got, want)
	}
	return nil
}

// allocate reconciles a new composite until its cluster is unpaused, and returns the master range.
func (c *controlPlane) allocate(name string) (string, error) {
	input := gkeInput()
	input["gcp"] = map[string]any{"read": true}
	var observed map[string]*fnv1.Resource
	for start := time.Now(); time.Since(start) < c.function.timeCap; {
		req, err := newRequest(input, name)
		if err != nil {
			return "", err
		}
		req.Observed.Resources = observed
		rsp, err := c.function.runStep(req, c.fetch)
		if err != nil {
			return "", err
		}
		if c.isWatched && req.GetRequiredResources() != nil {
			return "", errors.New("the function asks Crossplane, and not its watch")
		}
		cluster := desiredCluster(rsp)
		stored, err := c.store(cluster)
		if err != nil || !cluster.isPaused() {
			return cluster.masterRange(), err
		}
		observed = map[string]*fnv1.Resource{"cluster": stored}
	}
	return "", errors.New("cannot get the cluster unpaused")
}

func (c *controlPlane) store(written *cluster) (*fnv1.Resource, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	stored, err := structpb.NewStruct(c.api.Put(written.Object))
	c.clusters[written.GetName()] = &fnv1.Resource{Resource: stored}
	return c.clusters[written.GetName()], err
}

func (c *controlPlane) fetch(name string) *fnv1.Resources {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case name == "":
		return &fnv1.Resources{Items: slices.Collect(maps.Values(c.clusters))}
	case c.clusters[name] == nil:
		return &fnv1.Resources{}
	}
	return &fnv1.Resources{Items: []*fnv1.Resource{c.clusters[name]}}
}
