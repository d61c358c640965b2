//go:build e2e

package controlplane

import (
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Conditions returns an object's conditions.
func Conditions(object *unstructured.Unstructured) []metav1.Condition {
	var conditions []metav1.Condition
	_ = fieldpath.Pave(object.Object).GetValueInto("status.conditions", &conditions) // A new object has none.
	return conditions
}

// Condition returns an object's condition of one type, or the zero value.
func Condition(object *unstructured.Unstructured, conditionType string) metav1.Condition {
	if c := meta.FindStatusCondition(Conditions(object), conditionType); c != nil {
		return *c
	}
	return metav1.Condition{}
}

// AwaitCondition reads an object again until a condition of it is True.
func (cp *ControlPlane) AwaitCondition(object *unstructured.Unstructured, conditionType string) error {
	return cp.Await(func() error {
		if err := cp.Client.Get(cp.ctx, client.ObjectKeyFromObject(object), object); err != nil {
			return err
		}
		if c := Condition(object, conditionType); c.Status != metav1.ConditionTrue {
			return fmt.Errorf("%s %s is not %s: %q", object.GetKind(), object.GetName(), conditionType, c.Message)
		}
		return nil
	})
}
