package rules

import (
	"fmt"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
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
	if c.Existing == nil || c.GainsPoolNetwork() {
		c.awaitClusters(clusters)
	}
	return ""
}

// clustersOf has several for a selector, which may pick any of its matches.
func (c *checker) clustersOf(pool *fleet.Record) []*fleet.Record {
	only := c.Ledger.ClusterOf(pool)
	if only != nil {
		return []*fleet.Record{only}
	}
	return c.Ledger.Targets(pool, gke.Cluster)
}

// awaitClusters holds a new NodePool until it is known whether its cluster has private nodes.
// Its provider would wait for a reference as well, but a name may be of a cluster that never shows.
func (c *checker) awaitClusters(clusters []*fleet.Record) {
	link := c.Record.LinkTo(gke.Cluster)
	var awaited string
	switch {
	case len(clusters) > 0:
	case c.CanWait() && !link.IsSet():
		awaited = "its link to a Cluster"
	case c.CanWait() && link.Value == "" && !link.IsOptional:
		awaited = "the Cluster that it refers to"
	default:
		c.warnOfUnknownCluster("its cluster isn't in view")
	}
	for _, record := range clusters {
		cluster := c.factsAbout(record)
		switch {
		case cluster != nil && (cluster.hasStatus() || cluster.has(gke.PrivateNodes) || !c.draftOf(record).MayExist(life.MayBeOrphan)):
		case c.CanWait():
			awaited = "the status of " + c.draftOf(record).String()
		case cluster == nil || !cluster.isWhole():
			c.warnOfUnknownCluster(c.draftOf(record).String() + " may be an import, and has no status yet")
		}
	}
	if awaited != "" {
		c.Wait(life.ForCluster, "waiting for %s, as that tells whether its nodes must be private", awaited)
	}
}

func (c *checker) warnOfUnknownCluster(why string) {
	c.Warn("%s isn't set, so its nodes get public addresses even in a private cluster, and %s; set it to true or false [private-nodes]",
		c.path(gke.PrivateNodes), why)
}
