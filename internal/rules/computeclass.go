package rules

import (
	"fmt"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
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
	case s.Live.SpecIsTrue(field) || s.Live.IsTrue(gke.AtProvider, field):
		s.Desired.Set(gke.ForProvider, field, true)
		change := fmt.Sprintf("kept %s: true, as the cluster has it switched on", s.Desired.FullPath(gke.ForProvider, field))
		report.Changes, report.News = append(report.Changes, change), append(report.News, change)
	}
}
