package rules

import (
	"fmt"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

func init() { register(rule{name: "pod range", role: gke.Cluster, apply: podRange}) }

// podRange moves the top-level pod range of a VPC-native cluster to the field
// that GKE reads. Alone, that field means a routes-based cluster, and stays.
func podRange(in *v1beta1.Input, s Subject, report *Report) {
	cluster := s.Desired
	if in.PodRange == v1beta1.RuleModeIgnore || !cluster.SpecHas(gke.RoutesPodRange) || !cluster.IsVPCNative() {
		return
	}
	section := cluster.SpecSection(gke.RoutesPodRange)
	from, to := paths(cluster, gke.RoutesPodRange), cluster.FullPath(section, gke.PodRange)
	value, inPolicy := cluster.SpecText(gke.RoutesPodRange), cluster.SpecText(gke.PodRange)
	problem := func(format string, args ...any) {
		report.Problems = append(report.Problems, fmt.Sprintf("%s is %s, ", from, words.Quote(value))+fmt.Sprintf(format, args...))
	}

	switch name := namedRange(cluster); {
	case name != 0:
		problem("but %s names the secondary range %s; use either CIDRs or named ranges", paths(cluster, name), words.Quote(cluster.SpecText(name)))
		return
	case inPolicy != "" && inPolicy != value:
		problem("but %s is %s; keep only the second, with the range that you mean", paths(cluster, gke.PodRange), words.Quote(inPolicy))
		return
	case s.isLive(gke.RoutesPodRange):
		if inPolicy == "" && s.Live.SpecText(gke.PodRange) != value {
			report.Warnings = append(report.Warnings, fmt.Sprintf("%s is %s, which a VPC-native cluster ignores; left in place, as the cluster exists that way", from, words.Quote(value)))
		}
		return
	case inPolicy == "" && in.PodRange == v1beta1.RuleModeReject:
		problem("which a VPC-native cluster ignores; move it to %s, or set podRange: Fix", to)
	}
	if !s.mayChange(in.PodRange) {
		return
	}

	cluster.DropFromSpec(gke.RoutesPodRange)
	if inPolicy != "" {
		report.Changes = append(report.Changes, fmt.Sprintf("dropped %s, which repeats %s", from, paths(cluster, gke.PodRange)))
		return
	}
	cluster.Set(section, gke.PodRange, value)
	if s.Live == nil {
		cluster.EnableSlot(gke.Slot{Field: gke.PodRange})
	}
	report.Changes = append(report.Changes, fmt.Sprintf("moved the pod range %s from %s to %s, where GKE reads it", words.Quote(value), from, to))
}

// namedRange finds a field that names a secondary range. The provider takes
// neither CIDR beside either name.
func namedRange(cluster *gke.Resource) gke.Field {
	for _, field := range []gke.Field{gke.PodRangeName, gke.ServicesRangeName} {
		if cluster.SpecHas(field) {
			return field
		}
	}
	return 0
}
