package watch

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apiwatch "k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"

	"function-gke/internal/gke"
)

const (
	// pageSize bounds the memory of a list: a page is decoded whole before it is trimmed.
	pageSize    = 25
	pageTimeout = time.Minute
	// shortestPause comes before a kind is listed again. It doubles while that keeps failing.
	shortestPause = time.Second / 2
)

// A feed keeps one kind in the store. It is both ends of a client-go reflector, which
// is the part of an informer that lists, watches and retries.
type feed struct {
	kind     *gke.Kind
	resource schema.GroupVersionResource
	client   dynamic.ResourceInterface
	store    *store
	problems *problems
	// lostAfter is how long it is trusted without news.
	lostAfter time.Duration

	cancel  context.CancelFunc
	stopped chan struct{}

	mu       sync.Mutex
	isListed bool
	access   access
	// lostAt is when it last had a watch, and is zero while it has one. failure is why it can't get another.
	lostAt  time.Time
	failure error
	// behindSince is when it was first seen to lack a write, if no event has come since.
	behindSince time.Time
}

// An access says what the role has allowed for a kind so far.
type access int

const (
	untried access = iota
	// withheld has been forbidden from the start, and may go unwatched. It stays so until it has a watch, whatever else fails meanwhile.
	withheld
	// granted has had a watch. Its ranges have counted since, so the function would rather ask Crossplane than go on without them.
	granted
)

var errOutdated = errors.New("the watch was lost for too long to resume")

// startFeed takes over from the kind's last feed, if it has one. It needs the watch's mu.
func (w *Watch) startFeed(ctx context.Context, kind *gke.Kind, resource schema.GroupVersionResource, running *sync.WaitGroup) *feed {
	f := &feed{
		kind: kind, resource: resource, client: dynamic.New(w.api).Resource(resource),
		store: w.store, problems: w.problems, lostAfter: w.LostAfter, stopped: make(chan struct{}), access: untried,
	}
	if old := w.feeds[kind]; old != nil {
		old.stop()
		f.access = old.accessNow()
	}
	// The reflector would log each retry.
	ctx, f.cancel = context.WithCancel(logr.NewContext(ctx, logr.Discard()))
	reflector := cache.NewReflectorWithOptions(pagedOnly{&cache.ListWatch{ListWithContextFunc: f.list, WatchFuncWithContext: f.watch}}, &unstructured.Unstructured{}, f, cache.ReflectorOptions{Name: f.name()})
	running.Go(func() {
		defer close(f.stopped)
		// Not the reflector's own loop, which logs too, and waits up to a minute.
		for pause := time.Duration(0); ctx.Err() == nil; {
			start := time.Now()
			_ = reflector.ListAndWatchWithContext(ctx) // list and watch have reported it.
			if pause = min(max(2*pause, shortestPause), w.DiscoverEvery); time.Since(start) > w.LostAfter {
				pause = shortestPause
			}
			select {
			case <-ctx.Done():
			case <-time.After(pause):
			}
		}
	})
	return f
}

// pagedOnly keeps the reflector from streaming its lists, so that there is one way for every API server.
type pagedOnly struct{ *cache.ListWatch }

func (pagedOnly) IsWatchListSemanticsUnSupported() bool { return true }

func (f *feed) name() string { return f.resource.GroupResource().String() }

// stop returns once the feed writes no more.
func (f *feed) stop() {
	f.cancel()
	<-f.stopped
}

// list ignores the reflector's options. With them an API server may answer from
// an old cache, and in one piece.
func (f *feed) list(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
	all, options := &unstructured.UnstructuredList{}, metav1.ListOptions{Limit: pageSize}
	var last map[string]any
	for {
		pageCtx, cancel := context.WithTimeout(ctx, pageTimeout)
		page, err := f.client.List(pageCtx, options)
		cancel()
		if err != nil {
			f.fail(ctx, err)
			return nil, err
		}
		for _, item := range page.Items {
			last = f.trimmed(&item, last)
			all.Items = append(all.Items, unstructured.Unstructured{Object: last})
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			all.SetResourceVersion(page.GetResourceVersion())
			return all, nil
		}
	}
}

func (f *feed) watch(ctx context.Context, options metav1.ListOptions) (apiwatch.Interface, error) {
	lostAt := f.lose(time.Now())
	stream, err := f.client.Watch(ctx, options)
	if err != nil {
		f.fail(ctx, err)
		return nil, err
	}
	f.problems.ended(f.name())
	// Others may have bound ranges through Crossplane meanwhile, and a stream never says when it has caught up.
	if time.Since(lostAt) >= f.lostAfter {
		stream.Stop()
		return nil, errOutdated
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lostAt, f.failure, f.access = time.Time{}, nil, granted
	return f.relay(ctx, stream, lostAt), nil
}

// relay passes a stream on, and notes its events and its end. One that fails at its
// first event has brought no news since the watch before it was lost.
func (f *feed) relay(ctx context.Context, stream apiwatch.Interface, lostAt time.Time) apiwatch.Interface {
	events := make(chan apiwatch.Event)
	relayed := apiwatch.NewProxyWatcher(events)
	go func() {
		defer close(events)
		defer stream.Stop()
		for {
			select {
			case <-relayed.StopChan():
				return
			case event, isOpen := <-stream.ResultChan():
				switch {
				case !isOpen:
					f.lose(time.Now())
					return
				case event.Type == apiwatch.Error:
					f.lose(lostAt)
					f.fail(ctx, apierrors.FromObject(event.Object))
				default:
					lostAt = time.Time{}
					f.setBehind(false)
				}
				select {
				case events <- event:
				case <-relayed.StopChan():
					return
				}
			}
		}
	}()
	return relayed
}

// lose notes when the watch was lost, unless that is known, and returns that time.
func (f *feed) lose(at time.Time) time.Time {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.lostAt.IsZero() {
		f.lostAt = at
	}
	return f.lostAt
}

func (f *feed) fail(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	f.lose(time.Now())
	why := causeOf(err)
	f.mu.Lock()
	f.failure = err
	if why == forbidden && f.kind.MayGoUnwatched && f.access != granted {
		// This lasts, so under the same cause it would keep the loss of any other kind out of the log.
		f.access, why = withheld, unwatched
	}
	f.mu.Unlock()
	// Discovery says whether a kind that isn't found has been removed.
	if !apierrors.IsNotFound(err) {
		f.problems.failed(why, f.name(), err)
	}
}

func (f *feed) accessNow() access {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.access
}

func (f *feed) setBehind(isBehind bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !isBehind {
		f.behindSince = time.Time{}
	} else if f.behindSince.IsZero() && f.lostAt.IsZero() {
		f.behindSince = time.Now()
	}
}

func (f *feed) isOverdue(since time.Time) bool {
	return !since.IsZero() && time.Since(since) >= f.lostAfter
}

// A health says how far a feed can be trusted. A smaller one is better.
type health int

const (
	current health = iota
	// vanishing has just been told that its kind isn't found, and is trusted for as long as any lost watch is.
	vanishing
	// leftOut isn't read for lack of rights, and the rest of the watch is trusted without it.
	leftOut
	// outdated has no list yet, no rights, or has been without a watch for too long.
	outdated
	// silent has an open watch that has long brought nothing of what it should.
	silent
	vanished
)

func (f *feed) health() health {
	f.mu.Lock()
	defer f.mu.Unlock()
	// It doesn't wait for rights to come back, as they seldom do by themselves.
	isOutdated := !f.isListed || causeOf(f.failure) == forbidden || f.isOverdue(f.lostAt)
	switch isMissing, isSilent := apierrors.IsNotFound(f.failure), f.isOverdue(f.behindSince); {
	case f.access == withheld:
		return leftOut
	case isMissing && (isOutdated || isSilent):
		return vanished
	case isMissing:
		return vanishing
	case isSilent:
		return silent
	case isOutdated:
		return outdated
	}
	return current
}
