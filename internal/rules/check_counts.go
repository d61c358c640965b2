package rules

import (
	"fmt"

	"function-gke/internal/gke"
)

var countChecks = []Row{{
	Name: "default-pool-size", Severity: Fixes, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		return when(lacksFirstNodes(c) && c.isOn(gke.RemoveDefaultNodePool), "%s must be at least 1, even though the default pool is removed afterwards", c.path(gke.InitialNodeCount))
	},
	remedy: "set it to 1",
	adds:   gke.InitialNodeCount,
	fix: func(c *checker) string {
		c.Spec.Unset(gke.InitProvider, gke.InitialNodeCount)
		c.Spec.Set(gke.ForProvider, gke.InitialNodeCount, float64(1))
		return "set " + c.path(gke.InitialNodeCount) + " to 1, as GKE needs a default pool until it is removed"
	},
}, {
	Name: "zero-nodes", Severity: Refuses, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		return when(lacksFirstNodes(c) && !c.isOn(gke.RemoveDefaultNodePool) && isSurelyZero(c), "%s is 0, and GKE creates no Standard cluster without nodes", c.path(gke.InitialNodeCount))
	},
	remedy: "set it to 1, with removeDefaultNodePool: true if only NodePools should remain",
}, {
	Name: "no-node-count", Severity: Warns, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		return when(lacksFirstNodes(c) && !c.isOn(gke.RemoveDefaultNodePool) && !isSurelyZero(c), "%s gives no nodes, so GKE may refuse to create the cluster", c.path(gke.InitialNodeCount))
	},
	remedy: "set it to 1 or more, unless this is an import",
}, {
	Name: "both-counts", Severity: Refuses, IsForNew: true, roles: nodePools,
	find: func(c *checker) string {
		return when(c.number(gke.InitialNodeCount) != 0 && c.number(gke.NodeCount) != 0,
			"%s is %v and %s is %v, but the provider takes only one", c.path(gke.InitialNodeCount), c.number(gke.InitialNodeCount), c.path(gke.NodeCount), c.number(gke.NodeCount))
	},
	remedy: "remove one of them",
}, {
	Name: "count-and-autoscaler", Severity: Warns, roles: nodePools,
	find: func(c *checker) string {
		return when(c.read(gke.NodeCount).Has(gke.ForProvider, gke.NodeCount) && c.asks(gke.Autoscaling) && !c.isOn(gke.IgnoreNodeCount),
			"%s is %v beside %s, so each reconcile undoes what the autoscaler has done", c.path(gke.NodeCount), c.number(gke.NodeCount), c.path(gke.Autoscaling))
	},
	remedy: "move nodeCount to initProvider",
}}

// lacksFirstNodes is false for the legacy kinds, whose provider brings its own first pool.
func lacksFirstNodes(c *checker) bool {
	return c.Spec.Kind.Declares(gke.ForProvider, gke.InitialNodeCount) && !c.isKnownOn(gke.Autopilot) && c.number(gke.InitialNodeCount) == 0
}

func isSurelyZero(c *checker) bool { return c.asks(gke.InitialNodeCount) && c.isWhole() }

// when describes a fault if it is there.
func when(isThere bool, format string, args ...any) string {
	if !isThere {
		return ""
	}
	return fmt.Sprintf(format, args...)
}
