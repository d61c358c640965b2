package rules

import (
	"fmt"

	"function-gke/internal/gke"
)

var countChecks = []row{
	{
		Description: Description{
			Name: "default-pool-size", Severity: Fixes, IsForNew: true,
			Fault:    "A Standard cluster with `removeDefaultNodePool` has no `initialNodeCount`, or 0. The fix writes 1",
			Evidence: "Source: the provider's manual and tests. Reported: terraform-provider-google 2104, 13540",
		},
		roles: clusters,
		find: func(c *checker) string {
			return when(lacksFirstNodes(c) && c.isOn(gke.RemoveDefaultNodePool), "%s must be at least 1, even though the default pool is removed afterwards", c.path(gke.InitialNodeCount))
		},
		remedy: "set it to 1",
		adds:   gke.InitialNodeCount,
		fix: func(c *checker) string {
			if c.Existing != nil {
				return ""
			}
			c.Spec.Unset(gke.InitProvider, gke.InitialNodeCount)
			c.Spec.Set(gke.ForProvider, gke.InitialNodeCount, float64(1))
			return "set " + c.path(gke.InitialNodeCount) + " to 1, as GKE needs a default pool until it is removed"
		},
	},
	{
		Description: Description{
			Name: "zero-nodes", Severity: Refuses, IsForNew: true,
			Fault:    "A Standard cluster that keeps its default pool has `initialNodeCount: 0`",
			Evidence: "Source, and reported, as for `default-pool-size`",
		},
		roles: clusters,
		find: func(c *checker) string {
			return when(lacksFirstNodes(c) && !c.isOn(gke.RemoveDefaultNodePool) && isSurelyZero(c), "%s is 0, and GKE creates no Standard cluster without nodes", c.path(gke.InitialNodeCount))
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
		find: func(c *checker) string {
			return when(lacksFirstNodes(c) && !c.isOn(gke.RemoveDefaultNodePool) && !isSurelyZero(c), "%s gives no nodes, so GKE may refuse to create the cluster", c.path(gke.InitialNodeCount))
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
		find: func(c *checker) string {
			return when(c.number(gke.InitialNodeCount) != 0 && c.number(gke.NodeCount) != 0,
				"%s is %v and %s is %v, but the provider takes only one", c.path(gke.InitialNodeCount), c.number(gke.InitialNodeCount), c.path(gke.NodeCount), c.number(gke.NodeCount))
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
		find: func(c *checker) string {
			return when(c.read(gke.NodeCount).Has(gke.ForProvider, gke.NodeCount) && c.asks(gke.Autoscaling) && !c.isOn(gke.IgnoreNodeCount),
				"%s is %v beside %s, so each reconcile undoes what the autoscaler has done", c.path(gke.NodeCount), c.number(gke.NodeCount), c.path(gke.Autoscaling))
		},
		remedy: "move nodeCount to initProvider",
	},
}

// lacksFirstNodes is false for the legacy kinds, whose provider brings its own first pool.
func lacksFirstNodes(c *checker) bool {
	return c.Spec.Kind.Declares(gke.ForProvider, gke.InitialNodeCount) && !c.isAutopilot() && c.number(gke.InitialNodeCount) == 0
}

func isSurelyZero(c *checker) bool { return c.asks(gke.InitialNodeCount) && c.isWhole() }

// when describes a fault if it is there.
func when(isThere bool, format string, args ...any) string {
	if !isThere {
		return ""
	}
	return fmt.Sprintf(format, args...)
}
