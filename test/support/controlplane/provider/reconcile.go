//go:build e2e

package provider

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/apimachinery/pkg/api/equality"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	kmeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
)

const (
	finalizer  = "finalizer.managedresource.crossplane.io"
	fieldOwner = client.FieldOwner("provider")

	lateInitialize Verb = "LateInitialize"

	// AskUpToDate is the annotation with which upjet sets the condition UpToDate once it has nothing to change.
	AskUpToDate = "upjet.upbound.io/test"
	// UpToDate is that condition's type.
	UpToDate = "Test"
)

// A pass is one reconcile of one resource.
type pass struct {
	*Provider
	Behaviour
	resource Resource
	object   *unstructured.Unstructured
	policies Policies
	last     operation
	// settled says that the status shows the cloud, and nothing is left to do.
	settled bool
}

// reconcile takes the steps of crossplane-runtime's managed reconciler, in its
// order, and tells whether the resource has settled.
func (p *Provider) reconcile(ctx context.Context, r Resource) (settled bool, err error) {
	p.reconciling.RLock()
	defer p.reconciling.RUnlock()
	s := &pass{Provider: p, Behaviour: p.behaviourFor(r.Object), resource: r, object: r.Object.DeepCopy(), policies: policiesOf(r.Object)}
	s.last = p.operationOf(r.Object.GetUID())
	if s.WithoutPolicies && s.policies.are("") {
		s.policies.Management = []string{"*"}
	}

	switch {
	case r.Gone() || s.Stopped || p.options.OnlyWatches:
		return false, nil
	case meta.IsPaused(s.object) || s.policies.are(""):
		// This write gives a proposal a new version, which the function must bear.
		s.mark("Synced", metav1.ConditionFalse, "ReconcilePaused", "")
		return false, s.storeStatus(ctx)
	case s.last.isRunning:
		// upjet takes the resource for up to date without looking, so this Synced says nothing about atProvider.
		s.mark("Synced", metav1.ConditionTrue, "ReconcileSuccess", "")
		return false, s.storeStatus(ctx)
	case s.last.backsOff(s.object):
		p.queue.AddAfter(s.object.GetUID(), time.Until(s.last.retryAt))
		return false, nil
	case r.isSettled():
		return true, nil
	}

	switch err = s.run(ctx); {
	case kerrors.IsConflict(err) || kerrors.IsNotFound(err) || err == nil && meta.WasDeleted(s.object):
		return false, err
	case err != nil:
		s.mark("Synced", metav1.ConditionFalse, "ReconcileError", err.Error())
	default:
		s.mark("Synced", metav1.ConditionTrue, "ReconcileSuccess", "")
	}
	if err := s.storeStatus(ctx); err != nil {
		return false, err
	}
	return s.settled, err
}

// isSettled spares a resource whose spec is the same. The real provider would
// look at it again only after minutes.
func (r Resource) isSettled() bool {
	if r.Object.GetAnnotations()[AskUpToDate] == "true" && controlplane.Condition(r.Object, UpToDate).Status == "" {
		return false
	}
	return r.settledAt == r.Object.GetGeneration() && r.Running() && !meta.WasDeleted(r.Object) &&
		controlplane.Condition(r.Object, "Synced").Reason != "ReconcilePaused"
}

func (s *pass) run(ctx context.Context) error {
	if err := s.policies.validate(!s.WithoutPolicies); err != nil {
		return err
	}
	if meta.WasDeleted(s.object) {
		return s.delete(ctx)
	}
	if meta.GetExternalName(s.object) == "" {
		meta.SetExternalName(s.object, s.object.GetName())
		if err := s.store(ctx); err != nil {
			return err
		}
	}
	if err := s.resolveReferences(ctx, s.object); err != nil {
		return fmt.Errorf("cannot resolve references: %w", err)
	}

	actual := s.Cloud.Get(idOf(s.object))
	if actual == nil && s.policies.are("Observe") {
		return errors.New("observe failed: external resource does not exist")
	}
	if !meta.FinalizerExists(s.object, finalizer) {
		meta.AddFinalizer(s.object, finalizer)
		if err := s.store(ctx); err != nil {
			return err
		}
	}
	switch {
	case actual != nil:
		return s.update(ctx, actual)
	case s.policies.Allow(Create):
		return s.create(ctx)
	}
	return nil
}

// create is asynchronous in the real provider, so the annotations say that it has succeeded as soon
// as it starts. A failure shows in the conditions, and in an annotation only on a later try.
func (s *pass) create(ctx context.Context) error {
	fields := s.resource.Kind.withDefaults(s.resource.Kind.created(s.object))
	var failure error
	if network := text(fields["network"]); s.NeedsNetwork && network != "" && s.Cloud.Get(network) == nil {
		failure = fmt.Errorf("create failed: async create failed: googleapi: Error 400: the resource %q was not found", network)
		// Writing the annotations on every retry would wake the composite without end.
		if !meta.GetExternalCreateFailed(s.object).IsZero() {
			s.mark(lastAsyncOperation, metav1.ConditionFalse, "AsyncCreateFailure", failure.Error())
			return failure
		}
	}

	outcome := meta.AnnotationKeyExternalCreateSucceeded
	if s.last.failure != nil || failure != nil && !meta.GetExternalCreateSucceeded(s.object).IsZero() {
		outcome = meta.AnnotationKeyExternalCreateFailed
	}
	meta.SetExternalCreatePending(s.object, time.Now())
	if err := s.store(ctx); err != nil {
		return err
	}
	var isDone bool
	var earlier error
	if failure == nil {
		id := idOf(s.object)
		isDone, earlier = s.send(ctx, Create, func() error { return s.Cloud.create(s.resource.Kind.Kind, id, fields) })
	}
	// The outcome must be stored whoever wrote meanwhile, so this has no version.
	patch := fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %q}}}`, outcome, time.Now().Format(time.RFC3339))
	if err := s.client.Patch(ctx, s.object, client.RawPatch(types.MergePatchType, patch), fieldOwner); err != nil {
		return err
	}
	s.mark("Ready", metav1.ConditionFalse, "Creating", "")
	if failure != nil {
		s.mark(lastAsyncOperation, metav1.ConditionFalse, "AsyncCreateFailure", failure.Error())
		return failure
	}
	if isDone {
		s.clearFailure()
	}
	return earlier
}

// update late-initializes the spec and changes the cloud. The status is stored
// only afterwards, and shows what was there before.
func (s *pass) update(ctx context.Context, actual map[string]any) error {
	kind, id := s.resource.Kind, idOf(s.object)
	version := s.object.GetResourceVersion()
	if s.policies.Allow(lateInitialize) && kind.lateInitialize(s.object, actual) {
		if err := s.store(ctx); err != nil {
			return err
		}
	}
	// The answer to a write of the spec replaces the status that was just observed.
	if s.object.GetResourceVersion() == version && !s.WithoutStatus {
		status := kind.status(id, actual)
		if s.options.AtProvider != nil {
			status = s.options.AtProvider(s.resource)
		}
		if err := fieldpath.Pave(s.object.Object).SetValue("status.atProvider", status); err != nil {
			return fmt.Errorf("cannot set the status: %w", err)
		}
		s.mark("Ready", metav1.ConditionTrue, "Available", "")
		s.settled = true
	}

	changes := merge(actual, withResets(kind.wanted(s.object), actual), "")
	if len(changes) == 0 && s.settled && s.object.GetAnnotations()[AskUpToDate] == "true" {
		s.mark(UpToDate, metav1.ConditionTrue, "UpToDate", "")
	}
	if i := slices.IndexFunc(changes, Change.needsReplacement); i >= 0 && s.policies.Allow(Update) {
		s.Cloud.refuse(id, changes)
		err := fmt.Errorf("async update failed: refuse to update the external resource because the following update requires replacing it: cannot change the value of the argument %s", changes[i])
		s.mark(lastAsyncOperation, metav1.ConditionFalse, "AsyncUpdateFailure", err.Error())
		return err
	}
	if len(changes) == 0 {
		if s.last.failure != nil {
			// upjet's observe marks the success before the reconciler can, and gives it no generation.
			setCondition(s.object, metav1.Condition{Type: "Synced", Status: metav1.ConditionTrue, Reason: "ReconcileSuccess"})
			s.setOperation(s.object.GetUID(), operation{})
		}
		s.clearFailure()
		return nil
	}
	if !s.policies.Allow(Update) {
		return nil
	}
	s.settled = false
	s.queue.Add(s.object.GetUID()) // To observe the result.
	isDone, err := s.send(ctx, Update, func() error { return s.Cloud.update(id, changes, actual) })
	if isDone {
		s.clearFailure()
	}
	return err
}

func (s *pass) delete(ctx context.Context) error {
	if !meta.FinalizerExists(s.object, finalizer) {
		return nil
	}
	if id := idOf(s.object); s.policies.Allow(Delete) && s.Cloud.Get(id) != nil {
		s.Cloud.delete(id)
	}
	meta.RemoveFinalizer(s.object, finalizer)
	return s.store(ctx)
}

func (s *pass) store(ctx context.Context) error {
	return s.client.Update(ctx, s.object, fieldOwner)
}

func (s *pass) mark(conditionType string, status metav1.ConditionStatus, reason, message string) {
	setCondition(s.object, metav1.Condition{Type: conditionType, Status: status, Reason: reason, Message: message, ObservedGeneration: s.object.GetGeneration()})
}

// setCondition compares generations only if both conditions have one, as crossplane-runtime does.
// So a condition that was set without one stays so for as long as it says the same.
func setCondition(object *unstructured.Unstructured, c metav1.Condition) {
	was := controlplane.Condition(object, c.Type)
	isSame := was.Status == c.Status && was.Reason == c.Reason && was.Message == c.Message
	if isSame && (was.ObservedGeneration == 0 || c.ObservedGeneration == 0) {
		return
	}
	conditions := controlplane.Conditions(object)
	if kmeta.SetStatusCondition(&conditions, c) {
		_ = fieldpath.Pave(object.Object).SetValue("status.conditions", conditions) // The status is an object.
	}
}

// storeStatus writes the status, if it has changed. Where only fields differ
// that the CRD lacks, the API server finds nothing to store.
func (s *pass) storeStatus(ctx context.Context) error {
	if equality.Semantic.DeepEqual(s.object.Object["status"], s.resource.Object.Object["status"]) {
		return nil
	}
	return s.client.Status().Update(ctx, s.object, fieldOwner)
}
