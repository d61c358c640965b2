package rules

import (
	"fmt"

	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

func init() { register(rule{name: "compute class", role: gke.Cluster, apply: computeClass}) }

// computeClass keeps a default compute class that was switched on outside
// Crossplane. It writes only what it has observed, as older CRDs lack the field.
func computeClass(in *v1beta1.Input, s Subject, report *Report) {
	const field = gke.DefaultComputeClass
	if in.DefaultComputeClass == v1beta1.ComputeClassModeIgnore || s.Live == nil || s.Desired.SpecHas(field) {
		return
	}
	switch {
	case s.Live.IsTrue(gke.ForProvider, field):
		s.Desired.Set(gke.ForProvider, field, true)
	case wouldResetAutoscaling(s):
	case s.Live.SpecIsTrue(field) || s.Live.IsTrue(gke.AtProvider, field):
		s.Desired.Set(gke.ForProvider, field, true)
		change := fmt.Sprintf("kept %s: true, as the cluster has it switched on", s.Desired.FullPath(gke.ForProvider, field))
		report.Changes, report.News = append(report.Changes, change), append(report.News, change)
	}
}

// wouldResetAutoscaling reports whether the flag would be all of its block, and so undo GCP's other
// settings in it. Without the block in the spec, a provider doesn't switch the compute class off.
func wouldResetAutoscaling(s Subject) bool {
	if s.Desired.HasBlockOf(gke.ForProvider, gke.DefaultComputeClass) || s.Live.HasBlockOf(gke.ForProvider, gke.DefaultComputeClass) {
		return false
	}
	// The provider ignores both settings on an Autopilot cluster.
	isAutopilot := s.Live.IsAutopilot() || s.Live.IsTrue(gke.AtProvider, gke.Autopilot)
	return !isAutopilot && len(s.Live.Reset([]gke.Field{gke.AutoscalingProfile, gke.ResourceLimits}, s.Desired)) > 0
}
