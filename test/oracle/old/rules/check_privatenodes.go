package rules

import (
	"fmt"

	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

var privateNodeChecks = []check{{
	Description: Description{
		Name: "private-nodes", Severity: Fixes, IsOfAbsence: true,
		Fault:    "A private cluster's NodePool has a `networkConfig` without `enablePrivateNodes`, so its nodes get public addresses. The fix writes `true`",
		Evidence: "Source: with that block the provider always sends the field. Seen with provider-upjet-gcp v3.0.0",
	},
	roles: nodePools,
	// GKE refuses nothing here, so a lenient checks.mode must not open a cluster up.
	mode:   func(*v1beta1.Input) v1beta1.CheckMode { return v1beta1.CheckModeFix },
	find:   findPublicNodes,
	remedy: "set it to true, or to false if the nodes are to be public",
	adds:   gke.PrivateNodes,
	fix: func(e *exam) string {
		if e.Live != nil {
			return ""
		}
		e.Desired.Set(e.Desired.SpecSection(gke.PoolNetwork), gke.PrivateNodes, true)
		return "set " + e.path(gke.PrivateNodes) + " to true, as its cluster has private nodes"
	},
}}

func findPublicNodes(e *exam) string {
	if !e.asks(gke.PoolNetwork) || e.asks(gke.PrivateNodes) || e.Live != nil && e.Live.IsTrue(gke.AtProvider, gke.PrivateNodes) {
		return ""
	}
	if !e.Ledger.IsSettled(e.Record, gke.Cluster) && e.awaitsFleet() {
		return ""
	}
	// A selector may pick any of its matches.
	clusters := e.Ledger.Targets(e.Record, gke.Cluster)
	if only := e.Ledger.ClusterOf(e.Record); only != nil {
		clusters = []*fleet.Record{only}
	}
	for _, record := range clusters {
		if cluster := e.factsAbout(record); cluster != nil && cluster.hasPrivateNodes() {
			return fmt.Sprintf("%s isn't set, so the provider asks for public nodes, though %s has private ones", e.path(gke.PrivateNodes), cluster)
		}
	}
	if e.Live == nil {
		e.awaitClusters(clusters)
	}
	return ""
}

func (f facts) hasPrivateNodes() bool {
	has, _ := f.flag(gke.PrivateNodes)
	return has
}

// awaitClusters holds a new NodePool until it is known whether its cluster has private nodes.
// Its provider would wait for a reference as well, but a name may be of a cluster that never shows.
func (e *exam) awaitClusters(clusters []*fleet.Record) {
	link := e.Record.LinkTo(gke.Cluster)
	switch {
	case len(clusters) > 0:
	case e.CanWait && !link.IsSet():
		e.report.Awaited = "its link to a Cluster"
	case e.CanWait && link.Value == "" && !link.IsOptional:
		e.report.Awaited = "the Cluster that it refers to"
	default:
		e.warnOfUnknownCluster("its cluster isn't in view")
	}
	for _, record := range clusters {
		cluster := e.factsAbout(record)
		switch {
		case cluster != nil && (cluster.hasStatus() || cluster.has(gke.PrivateNodes) || !e.mayExist(record)):
		case e.CanWait:
			e.report.Awaited = "the status of " + e.nameOf(record)
		case cluster == nil || !cluster.isWhole():
			e.warnOfUnknownCluster(e.nameOf(record) + " may be an import, and has no status yet")
		}
	}
}

func (e *exam) warnOfUnknownCluster(why string) {
	e.report.Warnings = append(e.report.Warnings, fmt.Sprintf("%s isn't set, so its nodes get public addresses even in a private cluster, and %s; set it to true or false [private-nodes]",
		e.path(gke.PrivateNodes), why))
}

// mayExist reports whether a cluster without a status may turn out to be an import.
func (e *exam) mayExist(cluster *fleet.Record) bool {
	if own, isOwn := e.Own[cluster]; isOwn {
		return own.MayExist
	}
	return cluster.GenerateName() == "" || cluster.HasOwnExternalName() || cluster.ForbidsUpdate() || cluster.OutlivesObject()
}

func (e *exam) nameOf(r *fleet.Record) string {
	return facts{record: r, asked: r.Resource, name: e.Own[r].Name}.String()
}
