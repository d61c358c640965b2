package gcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/networkconnectivity/v1"
	"google.golang.org/api/option"
	"k8s.io/apimachinery/pkg/util/wait"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

const (
	// timeout is for all of a project's calls. Crossplane gives a reconcile two minutes.
	timeout = 20 * time.Second
	// tries is how often ReadWithRetries reads at most.
	tries = 4
	// routersAtOnce is how many routers are asked for their routes at a time.
	routersAtOnce = 8
	// statusFields leaves out the next hops, the BGP paths and the advertised routes, which are most of a router's status.
	statusFields = "result(network,bestRoutes(network,destRange),bestRoutesForRouter(network,destRange))"
)

// A call is one of the API's methods.
type call struct{ name, permission string }

var (
	listSubnets        = call{"subnetworks.aggregatedList", "compute.subnetworks.list"}
	listRoutes         = call{"routes.list", "compute.routes.list"}
	listAddresses      = call{"globalAddresses.list", "compute.globalAddresses.list"}
	listInternalRanges = call{"internalRanges.list", "networkconnectivity.internalRanges.list"}
	listRouters        = call{"routers.aggregatedList", "compute.routers.list"}
	getRouterStatus    = call{"routers.getRouterStatus", "compute.routers.get"}
	listClusters       = call{"clusters.list", "container.clusters.list"}
)

// A Scope is what one read covers.
type Scope struct {
	Project string
	// OnlyClusters is for a service project of a Shared VPC, where a credential needs no role for Compute.
	OnlyClusters bool
}

// Found is what a read gives.
type Found struct {
	Records []*fleet.Record
	// NoClusters says why the credential can't list GKE's clusters, if it can't. The rest is whole.
	NoClusters error
}

// Read lists all that holds addresses in a project's networks, or nothing if a part fails.
func (a Account) Read(ctx context.Context, scope Scope) (Found, error) {
	if !gke.IsProject(scope.Project) {
		return Found{}, fmt.Errorf("%s is no project's ID; correct it", words.Quote(scope.Project))
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	l, err := a.newListing(ctx, scope.Project)
	if err != nil {
		return Found{}, err
	}

	lists := []func(context.Context) error{l.subnets, l.routes, l.addresses, l.internalRanges, l.learnedRoutes, l.clusters}
	if scope.OnlyClusters {
		lists = []func(context.Context) error{l.clusters}
	}
	failures := make([]error, len(lists))
	var running sync.WaitGroup
	for i, list := range lists {
		running.Go(func() { failures[i] = unpanicked(func() error { return list(ctx) }) })
	}
	running.Wait()
	// The first in the list's order is reported, and not the first in time, so that one fault gives one message.
	if err := cmp.Or(failures...); err != nil {
		return Found{}, err
	}
	for _, r := range routesTo(l.learned) {
		l.records = append(l.records, fleet.NewRecord(fleet.GCP, r))
	}
	return Found{Records: l.records, NoClusters: l.noClusters}, nil
}

// ReadWithRetries is for a command, which nobody runs again as Crossplane does the function. After an
// error that may pass it reads anew, with a pause that doubles. It returns the last try's error.
func (a Account) ReadWithRetries(ctx context.Context, scope Scope, pause time.Duration) (found Found, err error) {
	// The condition returns no error, so this one only says that the tries have run out.
	_ = wait.ExponentialBackoff(wait.Backoff{Duration: pause, Factor: 2, Jitter: 0.1, Steps: tries}, func() (bool, error) {
		found, err = a.Read(ctx, scope)
		return natureOf(err) != passing || ctx.Err() != nil, nil
	})
	return found, err
}

// A listing is one read of a project.
type listing struct {
	// caller is the credential's quota project, else its own. It may be empty.
	project, caller string
	compute         *compute.Service
	connectivity    *networkconnectivity.Service
	container       *container.Service

	mu      sync.Mutex
	records []*fleet.Record
	// learned becomes records once every router has answered, as they repeat each other.
	learned    []destination
	noClusters error
}

func (a Account) newListing(ctx context.Context, project string) (*listing, error) {
	client, caller, err := a.client()
	if err != nil {
		return nil, err
	}
	// With a client of ours, the library looks for no credentials.
	ours := option.WithHTTPClient(client)
	l := &listing{project: project, caller: caller}
	var failures [3]error
	l.compute, failures[0] = compute.NewService(ctx, ours)
	l.connectivity, failures[1] = networkconnectivity.NewService(ctx, ours)
	l.container, failures[2] = container.NewService(ctx, ours)
	if err := cmp.Or(failures[:]...); err != nil {
		return nil, fmt.Errorf("cannot set up Google's client: %w", err)
	}
	return l, nil
}

// take reads an answer as it would read a file of it, which is told by its kind.
func (l *listing) take(answer json.Marshaler) error {
	page, err := wholePage(answer)
	if err != nil {
		return err
	}
	records, _, _ := Read(page)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.records = append(l.records, records...)
	return nil
}

func wholePage(answer json.Marshaler) (page entry, _ error) {
	encoded, err := answer.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(encoded, &page)
	}
	if err == nil && IsPartial(page) {
		err = errPartial
	}
	return page, err
}

var errNull = errors.New("null")

// unlessNull stops at a body of null, which Google's client would go on to read from.
func unlessNull[Page any](take func(*Page) error) func(*Page) error {
	return func(page *Page) error {
		if page == nil {
			return errNull
		}
		return take(page)
	}
}

func (l *listing) subnets(ctx context.Context) error {
	return l.explain(listSubnets, l.compute.Subnetworks.AggregatedList(l.project).Pages(ctx, unlessNull(func(page *compute.SubnetworkAggregatedList) error {
		page.Kind = "compute#subnetworkAggregatedList"
		return l.take(page)
	})))
}

func (l *listing) routes(ctx context.Context) error {
	return l.explain(listRoutes, l.compute.Routes.List(l.project).Pages(ctx, unlessNull(func(page *compute.RouteList) error {
		page.Kind = "compute#routeList"
		return l.take(page)
	})))
}

func (l *listing) addresses(ctx context.Context) error {
	return l.explain(listAddresses, l.compute.GlobalAddresses.List(l.project).Pages(ctx, unlessNull(func(page *compute.AddressList) error {
		page.Kind = "compute#addressList"
		return l.take(page)
	})))
}

func (l *listing) internalRanges(ctx context.Context) error {
	list := l.connectivity.Projects.Locations.InternalRanges.List("projects/" + l.project + "/locations/global")
	return l.explain(listInternalRanges, list.Pages(ctx, unlessNull(func(page *networkconnectivity.ListInternalRangesResponse) error { return l.take(page) })))
}

// clusterPaths has all that cluster reads. The rest of a cluster is large, and has its credentials.
func clusterPaths() []string {
	paths := []string{
		"name", "selfLink", "status", "locations", "autopilot.enabled", "ipAllocationPolicy.useIpAliases",
		"networkConfig.defaultEnablePrivateNodes", "privateClusterConfig.enablePrivateNodes",
		"nodePools.name", "nodePools.networkConfig.podIpv4CidrBlock", "nodePools.networkConfig.podRange", "nodePools.networkConfig.subnetwork",
		ownShare, "nodePools." + poolShare, moreRanges, moreSubnets, autoIPAM,
	}
	for _, spellings := range clusterFields {
		paths = append(paths, spellings...)
	}
	slices.Sort(paths)
	return paths
}

// clusters goes on without them if the credential may not list them, as a role may be older than this call.
func (l *listing) clusters(ctx context.Context) error {
	mask := "missingZones,clusters(" + strings.ReplaceAll(strings.Join(clusterPaths(), ","), ".", "/") + ")"
	page, err := l.container.Projects.Locations.Clusters.List("projects/" + l.project + "/locations/-").Fields(googleapi.Field(mask)).Context(ctx).Do()
	if err == nil && page == nil {
		err = errNull
	} else if err == nil {
		err = l.take(page)
	}
	err = l.explain(listClusters, err)
	if natureOf(err) == notGranted {
		l.noClusters = err
		return nil
	}
	return err
}

func (l *listing) learnedRoutes(ctx context.Context) error {
	var routers []*compute.Router
	err := l.compute.Routers.AggregatedList(l.project).Pages(ctx, unlessNull(func(page *compute.RouterAggregatedList) error {
		for _, scope := range page.Items {
			routers = append(routers, slices.DeleteFunc(slices.Clone(scope.Routers), learnsNothing)...)
		}
		_, err := wholePage(page)
		return err
	}))
	if err != nil {
		return l.explain(listRouters, err)
	}

	var asking errgroup.Group
	asking.SetLimit(routersAtOnce)
	for _, router := range routers {
		asking.Go(func() error { return unpanicked(func() error { return l.routerStatus(ctx, router) }) })
	}
	return asking.Wait()
}

func (l *listing) routerStatus(ctx context.Context, router *compute.Router) error {
	status, err := l.compute.Routers.GetRouterStatus(l.project, path.Base(router.Region), router.Name).Fields(statusFields).Context(ctx).Do()
	if err == nil && status == nil {
		err = errNull
	} else if err == nil {
		err = l.learn(status)
	}
	return l.explain(getRouterStatus, err)
}

// learn takes one status at a time, as its maps are many times the size of what is kept.
func (l *listing) learn(status *compute.RouterStatusResponse) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	page, err := wholePage(status)
	l.learned = append(l.learned, destinationsIn(page)...)
	return err
}

// learnsNothing is true of most routers, which are there for Cloud NAT alone.
func learnsNothing(r *compute.Router) bool {
	return r == nil || len(r.Nats) > 0 && len(r.BgpPeers) == 0
}
