//go:build e2e

package provider

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// supportedPolicies are the lists that crossplane-runtime takes, each sorted.
var supportedPolicies = []string{
	"*",
	"Create Delete LateInitialize Observe Update", "Create Delete Observe Update",
	"Create LateInitialize Observe Update", "Create Observe Update",
	"Create Delete LateInitialize Observe", "Create Delete Observe",
	"Create LateInitialize Observe", "Create Observe",
	"LateInitialize Observe Update", "Observe Update",
	"LateInitialize Observe", "Delete Observe", "Observe",
}

// Policies say what a provider may do, by crossplane-runtime's rules.
type Policies struct {
	// Management is sorted. A kind without the field has the default.
	Management []string
	orphan     bool
}

func policiesOf(object *unstructured.Unstructured) Policies {
	management, found, _ := unstructured.NestedStringSlice(object.Object, "spec", "managementPolicies")
	if !found {
		management = []string{"*"}
	}
	slices.Sort(management)
	return Policies{Management: slices.Compact(management), orphan: block(object.Object["spec"])["deletionPolicy"] == "Orphan"}
}

// Allow tells whether the policies allow an action. Delete by name overrides
// deletionPolicy Orphan, and "*" doesn't.
func (p Policies) Allow(action Verb) bool {
	return slices.Contains(p.Management, string(action)) || p.are("*") && (action != Delete || !p.orphan)
}

func (p Policies) are(list string) bool { return strings.Join(p.Management, " ") == list }

func (p Policies) validate(enabled bool) error {
	switch {
	case !enabled && !p.are("*"):
		return fmt.Errorf("`spec.managementPolicies` is set to a non-default value but the feature is not enabled: %s", p.Management)
	case !slices.ContainsFunc(supportedPolicies, p.are):
		return fmt.Errorf("`spec.managementPolicies` is set to a value(%s) which is not supported. Check docs for supported policies", p.Management)
	}
	return nil
}
