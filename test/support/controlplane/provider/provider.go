//go:build e2e

// Package provider stands in for a GCP provider. It sees every version of
// every resource, keeps a ledger of them, and reconciles them with a small
// cloud of its own, as provider-upjet-gcp does with GCP.
package provider

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
)

const (
	workers = 4
	// The real provider waits up to a minute before it tries again.
	firstRetry, slowestRetry = 10 * time.Millisecond, 500 * time.Millisecond
)

// A Kind is a kind of managed resource.
type Kind struct {
	schema.GroupVersionKind
	// ZonesField is where forProvider has a cluster's zones.
	ZonesField string
	// ListBlocks says that each block of forProvider is a list of one object.
	ListBlocks bool
}

// List returns an empty list of the kind.
func (k Kind) List() *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(k.GroupVersion().WithKind(k.Kind + "List"))
	return list
}

// Options say what a Provider serves.
type Options struct {
	Kinds []Kind
	// AtProvider returns the status of a resource that exists. By default that
	// is what the cloud has.
	AtProvider func(Resource) map[string]any
	// Relists lets it list again when a watch breaks, as an informer does. It then
	// misses the versions in between, and any deletion. A new API server has
	// no history to watch from, so a provider that is to outlive one needs this.
	Relists bool
	// OnlyWatches keeps the ledger and reconciles nothing, for a plane with a real provider.
	OnlyWatches bool
}

// A Provider watches and reconciles managed resources.
type Provider struct {
	Cloud *Cloud

	plane   *controlplane.ControlPlane
	client  client.WithWatch
	options Options
	queue   workqueue.TypedRateLimitingInterface[types.UID]

	reconciling sync.RWMutex // Each reconcile holds it for reading.
	behaviours  map[labelled]Behaviour

	mu         sync.Mutex
	ledger     ledger
	kinds      []Kind
	operations map[types.UID]operation
}

// Start runs a provider until the control plane stops. If it can't see every
// version, it aborts the control plane, unless it may list again.
func Start(cp *controlplane.ControlPlane, o Options) (*Provider, error) {
	ctx := cp.Context()
	p := &Provider{
		Cloud: newCloud(), plane: cp, client: cp.Client, options: o, behaviours: map[labelled]Behaviour{}, operations: map[types.UID]operation{},
		queue: workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[types.UID](firstRetry, slowestRetry)),
	}
	context.AfterFunc(ctx, p.queue.ShutDown)
	for _, kind := range o.Kinds {
		if err := p.Serve(kind); err != nil {
			return nil, err
		}
	}
	for range workers {
		go p.work(ctx)
	}
	return p, nil
}

// Serve adds a kind.
func (p *Provider) Serve(kind Kind) error {
	ctx := p.plane.Context()
	last, err := p.list(ctx, kind)
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.kinds = append(p.kinds, kind)
	go func() {
		for err == nil {
			if err = p.follow(ctx, kind, last); p.options.Relists {
				last, err = p.list(ctx, kind)
			}
		}
		p.plane.Abort(err)
	}()
	return nil
}

// list records a kind's objects, and returns the version to follow from.
func (p *Provider) list(ctx context.Context, kind Kind) (string, error) {
	// The API server refuses a watch until its cache of the kind is ready,
	// which a list at version 0 waits for.
	list := kind.List()
	fromCache := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}}
	if err := p.plane.Await(func() error { return p.client.List(ctx, list, fromCache) }); err != nil {
		return "", fmt.Errorf("cannot list %s: %w", kind.GroupKind(), err)
	}
	for i := range list.Items {
		p.see(kind, &list.Items[i], false)
	}
	return list.GetResourceVersion(), nil
}

func (p *Provider) see(kind Kind, object *unstructured.Unstructured, isGone bool) {
	p.mu.Lock()
	p.ledger.record(kind, object, isGone)
	p.mu.Unlock()
	p.queue.Add(object.GetUID())
}

func (p *Provider) served() []Kind {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.kinds
}

// Resources returns the ledger's entries that have a label, oldest first.
func (p *Provider) Resources(label, value string) Resources {
	p.mu.Lock()
	defer p.mu.Unlock()
	var found Resources
	for _, r := range p.ledger.entries {
		if got, _, _ := unstructured.NestedString(r.Object.Object, "metadata", "labels", label); got == value {
			found = append(found, *r)
		}
	}
	return found
}

// Behind returns an error unless the ledger has every version so far of the
// resources with a label.
func (p *Provider) Behind(ctx context.Context, label, value string) error {
	var stored []unstructured.Unstructured
	for _, kind := range p.served() {
		list := kind.List()
		if err := p.client.List(ctx, list, client.MatchingLabels{label: value}); err != nil {
			return fmt.Errorf("cannot list %s: %w", kind.GroupKind(), err)
		}
		stored = append(stored, list.Items...)
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	for _, object := range stored {
		r := p.ledger.byUID[object.GetUID()]
		if r == nil || !slices.ContainsFunc(r.Versions, func(v Version) bool { return v.ID == object.GetResourceVersion() }) {
			return fmt.Errorf("the provider has not seen version %s of %s", object.GetResourceVersion(), object.GetName())
		}
	}
	return nil
}

// follow records each version after the last. It fails where an informer would
// list again, and so skip some.
func (p *Provider) follow(ctx context.Context, kind Kind, last string) error {
	for {
		events, err := p.client.Watch(ctx, kind.List(), &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: last, AllowWatchBookmarks: true}})
		if err != nil {
			return fmt.Errorf("cannot watch %s: %w", kind.GroupKind(), err)
		}
		for event := range events.ResultChan() {
			object, ok := event.Object.(*unstructured.Unstructured)
			if !ok || event.Type == watch.Error {
				events.Stop()
				return fmt.Errorf("cannot follow every version of %s: %w", kind.GroupKind(), kerrors.FromObject(event.Object))
			}
			last = object.GetResourceVersion()
			if event.Type != watch.Bookmark {
				p.see(kind, object, event.Type == watch.Deleted)
			}
		}
	}
}

func (p *Provider) work(ctx context.Context) {
	for {
		uid, stopped := p.queue.Get()
		if stopped {
			return
		}
		p.mu.Lock()
		entry := p.ledger.byUID[uid]
		r := *entry
		p.mu.Unlock()

		settled, err := p.reconcile(ctx, r)
		p.mu.Lock()
		if settled {
			entry.settledAt = r.Object.GetGeneration()
		}
		// After a conflict or a deletion, the watch brings the newer version.
		if err != nil && !kerrors.IsConflict(err) && !kerrors.IsNotFound(err) {
			entry.LastError = err
			p.queue.AddRateLimited(uid)
		}
		p.mu.Unlock()
		p.queue.Done(uid)
	}
}
