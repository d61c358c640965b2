// Package watch keeps the fleet in memory by watching the API server, so that
// Crossplane needn't send it. It only lists and watches.
package watch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
)

// A Watch is the fleet as the API server has last told it.
type Watch struct {
	// DiscoverEvery is how often it looks for kinds, and LostAfter how long it answers
	// without news. Set them before Run.
	DiscoverEvery, LostAfter time.Duration

	api      *rest.RESTClient
	store    *store
	problems *problems
	gauges   *gauges
	log      logging.Logger

	mu           sync.Mutex
	feeds        map[*gke.Kind]*feed
	discoveredAt time.Time
	wasReady     bool
}

// Config finds the API server by KUBECONFIG, or else by the pod's service account. It
// never tries ~/.kube/config, which may well lead to another control plane.
func Config() (*rest.Config, error) {
	if os.Getenv(clientcmd.RecommendedConfigPathEnvVar) == "" {
		config, err := rest.InClusterConfig()
		if err != nil {
			return nil, fmt.Errorf("--watch needs a pod's service account, or KUBECONFIG: %w", err)
		}
		return config, nil
	}
	loaded, err := clientcmd.NewDefaultClientConfigLoadingRules().Load()
	if err != nil {
		return nil, fmt.Errorf("cannot read KUBECONFIG: %w", err)
	}
	config, err := clientcmd.NewDefaultClientConfig(*loaded, nil).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, fmt.Errorf("KUBECONFIG is %q, which is missing, or has no current-context with a cluster", os.Getenv(clientcmd.RecommendedConfigPathEnvVar))
	} else if err != nil {
		return nil, fmt.Errorf("cannot use KUBECONFIG: %w", err)
	}
	return config, nil
}

// New makes no call yet.
func New(config *rest.Config, log logging.Logger) (*Watch, error) {
	config = dynamic.ConfigFor(config)
	// Each kind has one call under way at most, and the API server sets its own limits.
	config.QPS, config.WarningHandler, config.UserAgent = -1, rest.NoWarnings{}, "function-gke"
	api, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("cannot make a client for the API server: %w", err)
	}
	return &Watch{
		DiscoverEvery: 10 * time.Second, LostAfter: time.Minute,
		api: api, store: newStore(), problems: newProblems(log), gauges: &gauges{inputs: map[string]*usage{}}, log: log, feeds: map[*gke.Kind]*feed{},
	}, nil
}

// Run watches until ctx is done.
func (w *Watch) Run(ctx context.Context) {
	w.log.Info("Reading the fleet to watch it; asking Crossplane until that is done")
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { w.store.keepCompact(ctx) })
	for {
		served, err := w.discover(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			w.problems.failed(causeOf(err), discovery, err)
		default:
			w.problems.ended(discovery)
			w.follow(ctx, served, &running)
		}
		w.installed()
		select {
		case <-ctx.Done():
			return
		case <-time.After(w.DiscoverEvery):
		}
	}
}

// discover finds each installed kind in its newest version. client-go's discovery
// package would link every built-in type.
func (w *Watch) discover(ctx context.Context) (map[*gke.Kind]schema.GroupVersionResource, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	served, resources := map[*gke.Kind]schema.GroupVersionResource{}, map[schema.GroupVersion][]metav1.APIResource{}
	for _, kind := range gke.Kinds {
		for _, version := range kind.Versions {
			at := schema.GroupVersion{Group: kind.Group, Version: version.Name}
			if _, isAsked := resources[at]; !isAsked {
				var err error
				if resources[at], err = w.resourcesAt(ctx, at); err != nil {
					return nil, err
				}
			}
			// A subresource, such as the status, has the same kind.
			isKind := func(r metav1.APIResource) bool { return r.Kind == kind.Name && !strings.Contains(r.Name, "/") }
			if i := slices.IndexFunc(resources[at], isKind); i >= 0 {
				served[kind] = at.WithResource(resources[at][i].Name)
				break
			}
		}
	}
	return served, nil
}

func (w *Watch) resourcesAt(ctx context.Context, at schema.GroupVersion) ([]metav1.APIResource, error) {
	data, err := w.api.Get().AbsPath("apis", at.Group, at.Version).DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var list metav1.APIResourceList
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, fmt.Errorf("cannot decode the kinds of %s: %w", at, err)
	}
	return list.APIResources, nil
}

// follow starts and stops feeds until there is one for each kind that is served.
func (w *Watch) follow(ctx context.Context, served map[*gke.Kind]schema.GroupVersionResource, running *sync.WaitGroup) {
	w.mu.Lock()
	defer w.mu.Unlock()
	isFirst := w.discoveredAt.IsZero()
	w.discoveredAt = time.Now()
	for _, kind := range gke.Kinds {
		resource, isServed := served[kind]
		old := w.feeds[kind]
		switch {
		case isServed && (old == nil || old.resource != resource):
			w.feeds[kind] = w.startFeed(ctx, kind, resource, running)
			if !isFirst {
				w.log.Info("Found a new kind or version; reading it", "subject", w.feeds[kind].name(), "version", resource.Version)
			}
		case isServed && old.health() == silent:
			w.feeds[kind] = w.startFeed(ctx, kind, resource, running)
			w.problems.report(unreachable, old.name(), errors.New("its watch lacks what Crossplane has seen, and brings no events"))
		// To forget a kind frees its ranges, so its own calls must have failed too. Without rights they never say that it is gone.
		case !isServed && old != nil && slices.Contains([]health{vanishing, vanished, leftOut}, old.health()):
			old.stop()
			delete(w.feeds, kind)
			w.store.replace(kind, nil)
			w.problems.ended(old.name())
			w.problems.report(removed, old.name(), nil)
		}
	}
}

// noteBehind is for a kind whose watch lacks a write that Crossplane has seen.
func (w *Watch) noteBehind(kind *gke.Kind) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if f := w.feeds[kind]; f != nil {
		f.setBehind(true)
	}
}

// installed lists the kinds that are served, and those of them that are left out, and reports whether the watch can be trusted.
func (w *Watch) installed() (kinds []v1beta1.FleetKind, unread []*gke.Kind, isReady bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	isReady = time.Since(w.discoveredAt) < w.DiscoverEvery+w.LostAfter
	for _, kind := range gke.Kinds {
		f := w.feeds[kind]
		if f == nil {
			continue
		}
		kinds = append(kinds, v1beta1.FleetKind{APIVersion: f.resource.GroupVersion().String(), Kind: kind.Name})
		health := f.health()
		if health == leftOut {
			unread = append(unread, kind)
		}
		isReady = isReady && health < outdated
	}
	if isReady && !w.wasReady {
		w.log.Info("Watching the fleet; Crossplane is no longer asked for it", "kinds", len(kinds)-len(unread))
	} else if !isReady && w.wasReady {
		w.log.Info("The watch is incomplete; asking Crossplane for the fleet until it has caught up")
	}
	w.wasReady = isReady
	return kinds, unread, isReady
}
