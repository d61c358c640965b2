//go:build e2e

package provider

import (
	"context"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
)

const (
	lastAsyncOperation = "LastAsyncOperation"

	// operationTime lets a reconcile come while an operation runs, as many do under the real provider.
	operationTime = 500 * time.Millisecond
	// The wait after a failure doubles, as the real provider's does up to a minute. Each try gives the resource
	// new versions, so with no lull a slow composite's write would never carry the latest.
	firstBackOff, longestBackOff = time.Second, 30 * time.Second
)

// An operation is the last create or update of a resource that outlasted its reconcile.
type operation struct {
	isRunning bool
	// failure stays through the retries, until one succeeds or there is nothing left to do.
	failure error
	// An edit of the spec ends the back-off.
	generation int64
	backOff    time.Duration
	retryAt    time.Time
}

func (o operation) backsOff(object *unstructured.Unstructured) bool {
	return o.generation == object.GetGeneration() && time.Now().Before(o.retryAt)
}

func (p *Provider) operationOf(uid types.UID) operation {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.operations[uid]
}

func (p *Provider) setOperation(uid types.UID, o operation) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.operations[uid] = o
}

// send makes a request of the cloud. A first try that succeeds takes no time, which keeps the tests
// short. Any other goes on in the background, and like upjet's, send returns the failure of the try before it.
func (s *pass) send(ctx context.Context, verb Verb, request func() error) (isDone bool, earlier error) {
	gate := s.Cloud.Gates.Before(idOf(s.object))
	if gate == nil && s.last.failure == nil {
		err := request()
		if err == nil {
			return true, nil
		}
		request = func() error { return err }
	}

	object := s.object.DeepCopy()
	s.setOperation(object.GetUID(), operation{isRunning: true, failure: s.last.failure, backOff: s.last.backOff})
	go func() {
		gate.Wait(ctx.Done())
		err := request()
		time.Sleep(operationTime)
		s.finish(ctx, object, verb, err)
	}()
	if s.last.failure != nil {
		return false, fmt.Errorf("%s failed: %w", strings.ToLower(string(verb)), s.last.failure)
	}
	return false, nil
}

// clearFailure takes back the report of a failure, if there is one.
func (s *pass) clearFailure() {
	if controlplane.Condition(s.object, lastAsyncOperation).Status == metav1.ConditionFalse {
		setCondition(s.object, metav1.Condition{Type: lastAsyncOperation, Status: metav1.ConditionTrue, Reason: "Success"})
	}
}

// finish is upjet's callback. Its conditions have no generation, it doesn't
// refresh atProvider, and its write is lost on a conflict.
func (p *Provider) finish(ctx context.Context, object *unstructured.Unstructured, verb Verb, err error) {
	defer p.queue.Add(object.GetUID())
	ended := operation{}
	outcome := metav1.Condition{Type: lastAsyncOperation, Status: metav1.ConditionTrue, Reason: "Success"}
	synced := metav1.Condition{Type: "Synced", Status: metav1.ConditionTrue, Reason: "ReconcileSuccess"}
	if err != nil {
		action := strings.ToLower(string(verb))
		err = fmt.Errorf("async %s failed: failed to %[1]s the resource: [{0 %w  []}]", action, err)
		backOff := min(max(2*p.operationOf(object.GetUID()).backOff, firstBackOff), longestBackOff)
		ended = operation{failure: err, generation: object.GetGeneration(), backOff: backOff, retryAt: time.Now().Add(backOff)}
		outcome.Status, outcome.Reason, outcome.Message = metav1.ConditionFalse, "Async"+string(verb)+"Failure", err.Error()
		synced.Status, synced.Reason, synced.Message = metav1.ConditionFalse, "ReconcileError", action+" failed: "+err.Error()
	}
	p.setOperation(object.GetUID(), ended)

	if err := p.client.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil {
		return
	}
	setCondition(object, outcome)
	setCondition(object, synced)
	_ = p.client.Status().Update(ctx, object, fieldOwner) // The next try, or the next observe, says it again.
}
