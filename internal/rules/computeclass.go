package rules

import "function-gke/internal/gke"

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
		c.Correct(true, "kept "+c.Spec.FullPath(gke.ForProvider, field)+": true, as the cluster has it switched on")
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
