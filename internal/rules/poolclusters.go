package rules

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// clustersOf has several for a selector, which may pick any of its matches.
func (c *checker) clustersOf(pool *fleet.Record) []*fleet.Record {
	only := c.Ledger.ClusterOf(pool)
	if only != nil {
		return []*fleet.Record{only}
	}
	return c.Ledger.Targets(pool, gke.Cluster)
}

// isInItsCluster reports whether a NodePool's cluster already has a pool of its name.
func (c *checker) isInItsCluster() bool {
	hasIt := func(r *gke.Resource) bool { return r.ReportsPool(c.Record.InGCP.Name) }
	return slices.ContainsFunc(c.clustersOf(c.Record), func(record *fleet.Record) bool {
		cluster := c.factsAbout(record)
		return cluster != nil && slices.ContainsFunc(cluster.copies, hasIt)
	})
}

// awaitClusters holds a new NodePool until each of its clusters has a status, or tells what is needed without one. Its provider would wait
// for a reference as well, but a name may be of a cluster that never shows. Where the pool can't wait, it returns why the answer is unknown.
func (c *checker) awaitClusters(clusters []*fleet.Record, needed string, tells func(facts) bool) (unknown []string) {
	link := c.Record.LinkTo(gke.Cluster)
	var awaited string
	switch {
	case len(clusters) > 0:
	case c.CanWait() && !link.IsSet():
		awaited = "its link to a Cluster"
	case c.CanWait() && link.Value == "" && !link.IsOptional:
		awaited = "the Cluster that it refers to"
	default:
		unknown = append(unknown, "its cluster isn't in view")
	}
	for _, record := range clusters {
		cluster := c.factsAbout(record)
		switch {
		case cluster != nil && (cluster.hasStatus() || tells(*cluster)):
		case c.CanWait():
			awaited = "the status of " + c.draftOf(record).String()
		case cluster == nil || !cluster.isWhole():
			unknown = append(unknown, c.draftOf(record).String()+" may be an import, and has no status yet")
		}
	}
	if awaited != "" {
		c.Wait(life.ForCluster, "waiting for %s, as that tells %s", awaited, needed)
	}
	return unknown
}
