package server

import (
	"context"
	"sync"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc/status"
)

const (
	// patience is how long a call waits for its turn before it goes ahead.
	patience = 30 * time.Second

	// The bounds of a turn's timeout, and its value before any read was timed.
	shortestTimeout = 500 * time.Millisecond
	firstTimeout    = 5 * time.Second
	longestTimeout  = 10 * time.Second
)

// How a wait for a turn ended: the label of its metric.
const (
	outcomeTurn      = "turn"
	outcomeWentAhead = "went_ahead"
	outcomeCanceled  = "canceled"
)

// turns wraps a function so that one composite at a time reads the fleet.
//
// Crossplane copies the whole fleet for every composite that asks for it, and
// reconciles up to 100 at once. Holding back the response that asks keeps all
// but one of those copies from being made. This saves memory and nothing else:
// no range's safety rests on it, so every doubt is settled by going ahead.
type turns struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	function fnv1.FunctionRunnerServiceServer
	metrics  *Metrics
	stopping <-chan struct{}
	// slot is full during a turn. A channel serves its senders in order.
	slot chan struct{}

	mu      sync.Mutex
	current *turn
	// timeout follows how long reads take. With several replicas a follow-up
	// often goes to another one, and a fixed timeout that is long enough for a
	// large fleet would then stall the queue of a small one.
	timeout time.Duration
}

type turn struct {
	holder composite
	since  time.Time
	expiry *time.Timer
}

// A composite is reconciled by one worker at a time, so any further call for it
// shows that Crossplane has finished its read. The request's tag would not do:
// old versions of Crossplane send none.
type composite struct{ apiVersion, kind, namespace, name string }

// newTurns lets every waiter go ahead once stopping is closed.
func newTurns(function fnv1.FunctionRunnerServiceServer, metrics *Metrics, stopping <-chan struct{}) *turns {
	return &turns{function: function, metrics: metrics, stopping: stopping, slot: make(chan struct{}, 1), timeout: firstTimeout}
}

func (t *turns) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	caller := compositeOf(req)
	rsp, err := func() (*fnv1.RunFunctionResponse, error) {
		// Not before the call: its request is the copy that the turn is for.
		defer t.followedUp(caller)
		return t.function.RunFunction(ctx, req)
	}()
	if err != nil || !startsRead(req, rsp) {
		return rsp, err
	}

	start := time.Now()
	outcome := t.wait(ctx, caller)
	t.metrics.waited(outcome, time.Since(start))
	if outcome == outcomeCanceled {
		return nil, status.FromContextError(ctx.Err()).Err()
	}
	return rsp, nil
}

func (t *turns) wait(ctx context.Context, caller composite) (outcome string) {
	if ctx.Err() != nil {
		return outcomeCanceled
	}
	limit := patience
	if deadline, ok := ctx.Deadline(); ok {
		// The deadline is the whole reconcile's, so leave time for the read.
		limit = min(limit, time.Until(deadline)/2)
	}
	select {
	case t.slot <- struct{}{}:
		t.begin(caller)
		return outcomeTurn
	case <-time.After(limit):
		return outcomeWentAhead
	case <-t.stopping:
		return outcomeWentAhead
	case <-ctx.Done():
		return outcomeCanceled
	}
}

func (t *turns) begin(holder composite) {
	t.mu.Lock()
	defer t.mu.Unlock()
	this := &turn{holder: holder, since: time.Now()}
	this.expiry = time.AfterFunc(t.timeout, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.current == this {
			// The read may have been cut short, so allow the next one more.
			t.end(t.timeout * 3 / 2)
		}
	})
	t.current = this
}

func (t *turns) followedUp(caller composite) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.current != nil && t.current.holder == caller {
		t.end(3 * time.Since(t.current.since))
	}
}

// end ends the current turn. The caller holds mu.
func (t *turns) end(nextTimeout time.Duration) {
	t.current.expiry.Stop()
	t.current = nil
	t.timeout = min(max(nextTimeout, shortestTimeout), longestTimeout)
	<-t.slot
}

func compositeOf(req *fnv1.RunFunctionRequest) composite {
	object := req.GetObserved().GetComposite().GetResource().GetFields()
	metadata := object["metadata"].GetStructValue().GetFields()
	return composite{
		apiVersion: object["apiVersion"].GetStringValue(),
		kind:       object["kind"].GetStringValue(),
		namespace:  metadata["namespace"].GetStringValue(),
		name:       metadata["name"].GetStringValue(),
	}
}

// startsRead reports whether rsp requires lists that req doesn't have. A look-up by
// name is no read of the fleet.
func startsRead(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) bool {
	return lacksAny(req.GetRequiredResources(), rsp.GetRequirements().GetResources()) ||
		lacksAny(req.GetExtraResources(), rsp.GetRequirements().GetExtraResources()) //nolint:staticcheck // Crossplane 1.x has only these fields.
}

func lacksAny(fetched map[string]*fnv1.Resources, required map[string]*fnv1.ResourceSelector) bool {
	for key, selector := range required {
		if _, ok := fetched[key]; !ok && selector.GetMatchName() == "" {
			return true
		}
	}
	return false
}
