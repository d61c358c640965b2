package provider

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	kmeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/internal/controlplane"
)

const (
	finalizer  = "finalizer.managedresource.crossplane.io"
	fieldOwner = client.FieldOwner("provider")
)

// reconcile takes the next step that crossplane-runtime's managed reconciler
// would. Each write brings the resource back here.
func (p *Provider) reconcile(ctx context.Context, r Resource) error {
	if r.Gone() {
		return nil
	}
	object := r.Object.DeepCopy()
	switch {
	case meta.IsPaused(object):
		// This write gives a proposal a new version, which the function must bear.
		return p.setConditions(ctx, object, metav1.Condition{Type: "Synced", Status: metav1.ConditionFalse, Reason: "ReconcilePaused"})

	case meta.WasDeleted(object):
		if !meta.FinalizerExists(object, finalizer) {
			return nil
		}
		meta.RemoveFinalizer(object, finalizer)
		return p.client.Update(ctx, object, fieldOwner)

	case !meta.FinalizerExists(object, finalizer):
		meta.AddFinalizer(object, finalizer)
		meta.SetExternalName(object, object.GetName())
		meta.SetExternalCreatePending(object, time.Now())
		return p.client.Update(ctx, object, fieldOwner)

	case meta.GetExternalCreateSucceeded(object).IsZero():
		meta.SetExternalCreateSucceeded(object, time.Now())
		lateInitialize(r.Kind, object)
		return p.client.Update(ctx, object, fieldOwner)

	case !r.Running():
		atProvider := mirror
		if p.options.AtProvider != nil {
			atProvider = p.options.AtProvider
		}
		if err := fieldpath.Pave(object.Object).SetValue("status.atProvider", atProvider(r)); err != nil {
			return fmt.Errorf("cannot set the status: %w", err)
		}
	}
	return p.setConditions(ctx, object,
		metav1.Condition{Type: "Synced", Status: metav1.ConditionTrue, Reason: "ReconcileSuccess"},
		metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Available"})
}

// setConditions writes the status, if a condition has changed. Where the CRD
// has no observedGeneration, the API server finds nothing to store.
func (p *Provider) setConditions(ctx context.Context, object *unstructured.Unstructured, want ...metav1.Condition) error {
	conditions, changed := controlplane.Conditions(object), false
	for _, c := range want {
		c.ObservedGeneration = object.GetGeneration()
		changed = kmeta.SetStatusCondition(&conditions, c) || changed
	}
	if !changed {
		return nil
	}
	if err := fieldpath.Pave(object.Object).SetValue("status.conditions", conditions); err != nil {
		return fmt.Errorf("cannot set the conditions: %w", err)
	}
	return p.client.Status().Update(ctx, object, fieldOwner)
}

// lateInitialize copies GKE's choice of three zones into a spec that has none.
func lateInitialize(kind Kind, object *unstructured.Unstructured) {
	spec := forProvider(object)
	if kind.ZonesField == "" || spec[kind.ZonesField] != nil {
		return
	}
	region, _ := spec["location"].(string)
	spec[kind.ZonesField] = []any{region + "-c", region + "-f", region + "-a"}
}

// mirror reports the spec, with the network as a path. The API server drops the
// fields that a kind's status doesn't have.
func mirror(r Resource) map[string]any {
	status := forProvider(r.Object.DeepCopy())
	network, _ := status["network"].(string)
	if !strings.Contains(network, "/") {
		network = "projects/example-project/global/networks/" + network
	}
	status["network"] = network
	status["networkConfig"] = map[string]any{"network": network}
	return status
}
