package rules

import (
	"fmt"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// podRange moves the top-level pod range of a VPC-native cluster to the field
// that GKE reads. Alone, that field means a routes-based cluster, and stays.
func podRange(c *checker) {
	cluster := c.Spec
	if !cluster.SpecHas(gke.RoutesPodRange) || !cluster.IsVPCNative() {
		return
	}
	section := cluster.SpecSection(gke.RoutesPodRange)
	from, to := paths(cluster, gke.RoutesPodRange), cluster.FullPath(section, gke.PodRange)
	value, inPolicy := cluster.SpecText(gke.RoutesPodRange), cluster.SpecText(gke.PodRange)
	problem := func(format string, args ...any) {
		c.problem("%s is %s, %s", from, words.Quote(value), fmt.Sprintf(format, args...))
	}

	switch name := namedRange(cluster); {
	case name != 0:
		problem("but %s names the secondary range %s; use either CIDRs or named ranges", paths(cluster, name), words.Quote(cluster.SpecText(name)))
		return
	case inPolicy != "" && inPolicy != value:
		problem("but %s is %s; keep only the second, with the range that you mean", paths(cluster, gke.PodRange), words.Quote(inPolicy))
		return
	case c.isLive(gke.RoutesPodRange):
		if inPolicy == "" && c.Existing.SpecText(gke.PodRange) != value {
			c.Warn("%s is %s, which a VPC-native cluster ignores; left in place, as the cluster exists that way", from, words.Quote(value))
		}
		return
	case inPolicy == "" && c.mode == v1beta1.CheckModeReject:
		problem("which a VPC-native cluster ignores; move it to %s, or set podRange: Fix", to)
	}
	if !c.mayFix() {
		return
	}

	cluster.DropFromSpec(gke.RoutesPodRange)
	if inPolicy != "" {
		c.correct(fmt.Sprintf("dropped %s, which repeats %s", from, paths(cluster, gke.PodRange)))
		return
	}
	cluster.Set(section, gke.PodRange, value)
	if c.Existing == nil {
		cluster.EnableSlot(gke.PodRange.Slot())
	}
	c.correct(fmt.Sprintf("moved the pod range %s from %s to %s, where GKE reads it", words.Quote(value), from, to))
}

// namedRange finds a field that names a secondary range. The provider takes neither CIDR beside either name.
func namedRange(cluster *gke.Resource) gke.Field {
	for _, field := range []gke.Field{gke.PodRangeName, gke.ServicesRangeName} {
		if cluster.SpecHas(field) {
			return field
		}
	}
	return 0
}
