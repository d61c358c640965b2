package rules

import (
	"fmt"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
)

// computeClassMode is Ignore, or else Keep, which the table takes for any mode that runs.
func computeClassMode(in *v1beta1.Input) v1beta1.CheckMode {
	return v1beta1.CheckMode(in.DefaultComputeClass)
}

// computeClass keeps a default compute class that was switched on outside
// Crossplane. It writes only what it has observed, as older CRDs lack the field.
func computeClass(c *checker) {
	const field = gke.DefaultComputeClass
	if c.Existing == nil || c.Spec.SpecHas(field) {
		return
	}
	switch {
	case c.Existing.IsTrue(gke.ForProvider, field):
		c.Spec.Set(gke.ForProvider, field, true)
	case wouldResetAutoscaling(c):
	case c.Existing.SpecIsTrue(field) || c.Existing.IsTrue(gke.AtProvider, field):
		c.Spec.Set(gke.ForProvider, field, true)
		change := fmt.Sprintf("kept %s: true, as the cluster has it switched on", c.Spec.FullPath(gke.ForProvider, field))
		c.Change(true, "%s", change)
		c.Corrections = append(c.Corrections, change)
	}
}

// wouldResetAutoscaling reports whether the flag would be all of its block, and so undo GCP's other
// settings in it. Without the block in the spec, a provider doesn't switch the compute class off.
func wouldResetAutoscaling(c *checker) bool {
	if c.Spec.HasBlockOf(gke.ForProvider, gke.DefaultComputeClass) || c.Existing.HasBlockOf(gke.ForProvider, gke.DefaultComputeClass) {
		return false
	}
	// The provider ignores both settings on an Autopilot cluster.
	return !c.Existing.RunsAutopilot() && len(c.Existing.Reset([]gke.Field{gke.AutoscalingProfile, gke.ResourceLimits}, c.Spec)) > 0
}
