package rules

import (
	"slices"

	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

func init() {
	register(rule{name: "autopilot node pool", role: gke.NodePool, apply: autopilotNodePool})
}

// autopilotNodePool refuses rather than fixes, as a resource that is left out
// of the desired state gets deleted.
func autopilotNodePool(in *v1beta1.Input, s Subject, report *Report) {
	isStandard := func(cluster *gke.Resource) bool { return !cluster.IsAutopilot() }
	if in.Autopilot == v1beta1.RuleModeIgnore || len(s.Clusters) == 0 || slices.ContainsFunc(s.Clusters, isStandard) {
		return
	}
	report.Problems = append(report.Problems, "its cluster is an Autopilot one, which makes its own nodes; compose the NodePool only for Standard clusters")
}
