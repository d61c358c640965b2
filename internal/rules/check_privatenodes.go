package rules

import (
	"fmt"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

var privateNodeChecks = []Row{{
	Name: "private-nodes", Severity: Fixes, IsOfAbsence: true, roles: nodePools,
	// GKE refuses nothing here, so a lenient checks.mode must not open a cluster up.
	mode:   func(*v1beta1.Input) string { return string(v1beta1.CheckModeFix) },
	find:   findPublicNodes,
	remedy: "set it to true, or to false if the nodes are to be public",
	adds:   gke.PrivateNodes,
	fix: func(c *checker) string {
		c.Spec.Set(c.Spec.SpecSection(gke.PoolNetwork), gke.PrivateNodes, true)
		return "set " + c.path(gke.PrivateNodes) + " to true, as its cluster has private nodes"
	},
}}

func findPublicNodes(c *checker) string {
	if !c.asks(gke.PoolNetwork) || c.asks(gke.PrivateNodes) || c.Existing != nil && c.Existing.IsTrue(gke.AtProvider, gke.PrivateNodes) {
		return ""
	}
	if (c.MovesTo != nil || !c.Ledger.IsSettled(c.Record, gke.Cluster)) && c.awaitsFleet() {
		return ""
	}
	clusters := c.clustersOf(c.Record)
	if c.MovesTo != nil {
		clusters = slices.Concat(clusters, c.clustersOf(c.MovesTo)) // A create may go to either.
	}
	for _, record := range clusters {
		if cluster := c.factsAbout(record); cluster != nil && cluster.isKnownOn(gke.PrivateNodes) {
			return fmt.Sprintf("%s isn't set, so the provider asks for public nodes, though %s has private ones", c.path(gke.PrivateNodes), cluster)
		}
	}
	if c.Existing != nil && !c.GainsPoolNetwork() {
		return ""
	}
	unknown := c.awaitClusters(clusters, "whether its nodes must be private", func(cluster facts) bool {
		return cluster.has(gke.PrivateNodes) || !cluster.of.MayExist(life.MayBeOrphan)
	})
	for _, why := range unknown {
		c.Warn("%s isn't set, so its nodes get public addresses even in a private cluster, and %s; set it to true or false [private-nodes]", c.path(gke.PrivateNodes), why)
	}
	return ""
}
