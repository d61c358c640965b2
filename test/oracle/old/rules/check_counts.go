package rules

import (
	"fmt"

	"function-gke/test/oracle/old/gke"
)

var countChecks = []check{
	{
		Description: Description{
			Name: "default-pool-size", Severity: Fixes, IsForNew: true,
			Fault:    "A Standard cluster with `removeDefaultNodePool` has no `initialNodeCount`, or 0. The fix writes 1",
			Evidence: "Source: the provider's manual and tests. Reported: terraform-provider-google 2104, 13540",
		},
		roles: clusters,
		find: func(e *exam) string {
			return when(lacksFirstNodes(e) && e.isOn(gke.RemoveDefaultNodePool), "%s must be at least 1, even though the default pool is removed afterwards", e.path(gke.InitialNodeCount))
		},
		remedy: "set it to 1",
		adds:   gke.InitialNodeCount,
		fix: func(e *exam) string {
			if e.Live != nil {
				return ""
			}
			e.Desired.Unset(gke.InitProvider, gke.InitialNodeCount)
			e.Desired.Set(gke.ForProvider, gke.InitialNodeCount, float64(1))
			return "set " + e.path(gke.InitialNodeCount) + " to 1, as GKE needs a default pool until it is removed"
		},
	},
	{
		Description: Description{
			Name: "zero-nodes", Severity: Refuses, IsForNew: true,
			Fault:    "A Standard cluster that keeps its default pool has `initialNodeCount: 0`",
			Evidence: "Source, and reported, as for `default-pool-size`",
		},
		roles: clusters,
		find: func(e *exam) string {
			return when(lacksFirstNodes(e) && !e.isOn(gke.RemoveDefaultNodePool) && isSurelyZero(e), "%s is 0, and GKE creates no Standard cluster without nodes", e.path(gke.InitialNodeCount))
		},
		remedy: "set it to 1, with removeDefaultNodePool: true if only NodePools should remain",
	},
	{
		Description: Description{
			Name: "no-node-count", Severity: Warns, IsForNew: true,
			Fault:    "Such a cluster has no `initialNodeCount`, or has 0 and an external name, as an import may",
			Evidence: "Source, as for `default-pool-size`. Compositions that omit it are said to work",
		},
		roles: clusters,
		find: func(e *exam) string {
			return when(lacksFirstNodes(e) && !e.isOn(gke.RemoveDefaultNodePool) && !isSurelyZero(e), "%s gives no nodes, so GKE may refuse to create the cluster", e.path(gke.InitialNodeCount))
		},
		remedy: "set it to 1 or more, unless this is an import",
	},
	{
		Description: Description{
			Name: "both-counts", Severity: Refuses, IsForNew: true,
			Fault:    "A NodePool has `initialNodeCount` and `nodeCount`, neither 0",
			Evidence: "Source: the provider refuses it",
		},
		roles: nodePools,
		find: func(e *exam) string {
			return when(e.number(gke.InitialNodeCount) != 0 && e.number(gke.NodeCount) != 0,
				"%s is %v and %s is %v, but the provider takes only one", e.path(gke.InitialNodeCount), e.number(gke.InitialNodeCount), e.path(gke.NodeCount), e.number(gke.NodeCount))
		},
		remedy: "remove one of them",
	},
	{
		Description: Description{
			Name: "count-and-autoscaler", Severity: Warns,
			Fault:    "A NodePool has `forProvider.nodeCount` beside `autoscaling`, without `ignoreNodeCountChanges`",
			Evidence: "Source: the provider's manual. Reported: provider-upjet-gcp 340",
		},
		roles: nodePools,
		find: func(e *exam) string {
			return when(e.read(gke.NodeCount).Has(gke.ForProvider, gke.NodeCount) && e.asks(gke.Autoscaling) && !e.isOn(gke.IgnoreNodeCount),
				"%s is %v beside %s, so each reconcile undoes what the autoscaler has done", e.path(gke.NodeCount), e.number(gke.NodeCount), e.path(gke.Autoscaling))
		},
		remedy: "move nodeCount to initProvider",
	},
}

// lacksFirstNodes is false for the legacy kinds, whose provider brings its own first pool.
func lacksFirstNodes(e *exam) bool {
	return e.Desired.Kind.Declares(gke.ForProvider, gke.InitialNodeCount) && !e.isAutopilot() && e.number(gke.InitialNodeCount) == 0
}

func isSurelyZero(e *exam) bool { return e.asks(gke.InitialNodeCount) && e.isWhole() }

// when describes a fault if it is there.
func when(isThere bool, format string, args ...any) string {
	if !isThere {
		return ""
	}
	return fmt.Sprintf(format, args...)
}
