package rules

import (
	"fmt"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/words"
	"function-gke/internal/zones"
)

var zoneChecks = []Row{{
	Name: "own-zone", Severity: Fixes, roles: clusters,
	find: func(c *checker) string {
		return when(listsOwnZone(c.read(gke.Zones, gke.Location)), "%s has %s, which is the cluster's own zone", c.path(gke.Zones), words.Quote(c.text(gke.Location)))
	},
	remedy: "list only the other zones",
	fix:    removeOwnZone,
}, {
	Name: "unknown-zone", Severity: Warns, roles: []gke.Role{gke.Cluster, gke.NodePool},
	find:   findUnknownZones,
	remedy: "correct it, or add it to zones.catalog if it exists",
}, {
	// The table of machines goes stale within months, so this one never refuses.
	Name: "machine-zones", Severity: Warns, roles: []gke.Role{gke.Cluster, gke.NodePool},
	find:   findZonesWithoutMachine,
	remedy: "list only zones that have it, or choose another machine; if GCP has added it since, list its zones in zones.machines",
}, {
	Name: "pool-region", Severity: Refuses, roles: nodePools,
	find:   findPoolZonesElsewhere,
	remedy: "list only that region's zones",
}, {
	Name: "pool-location", Severity: Warns, roles: nodePools,
	find:   findClusterElsewhere,
	remedy: "set the cluster's location, or use clusterRef",
}}

// listsOwnZone is false for the legacy kinds, whose list must have it.
func listsOwnZone(cluster *gke.Resource) bool {
	return !cluster.Kind.Family.Legacy && slices.Contains(cluster.SpecTexts(gke.Zones), cluster.SpecText(gke.Location))
}

func removeOwnZone(c *checker) string {
	own, path := c.text(gke.Location), c.path(gke.Zones)
	if c.Existing != nil && slices.Contains(slices.Concat(c.Existing.Texts(gke.ForProvider, gke.Zones), c.Existing.Texts(gke.InitProvider, gke.Zones)), own) {
		return ""
	}
	// With no list at all, a running cluster would keep the zones that the author has taken out.
	if c.Existing != nil && len(c.Existing.SpecTexts(gke.Zones)) > 0 && slices.Equal(c.Spec.SpecTexts(gke.Zones), []string{own}) {
		return ""
	}
	for _, section := range gke.SpecSections {
		if others := slices.DeleteFunc(c.Spec.Texts(section, gke.Zones), func(zone string) bool { return zone == own }); len(others) > 0 {
			c.Spec.SetTexts(section, gke.Zones, others)
		} else {
			c.Spec.Unset(section, gke.Zones)
		}
	}
	return "took " + words.Quote(own) + " out of " + path + ", as the provider adds a cluster's own zone itself"
}

func findUnknownZones(c *checker) string {
	listed := slices.Concat([]string{c.text(gke.Location)}, c.read(gke.Zones).SpecTexts(gke.Zones))
	unknown := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(listed))), func(zone string) bool {
		isInUse := c.Existing != nil && (c.Existing.Text(gke.AtProvider, gke.Location) == zone || slices.Contains(c.Existing.Texts(gke.AtProvider, gke.Zones), zone))
		return !c.Ledger.Settings().Catalog.Lacks(zone) || isInUse
	})
	return when(len(unknown) > 0, "it names %s, which GCP isn't known to have", words.QuoteAll(unknown))
}

func findPoolZonesElsewhere(c *checker) string {
	listed := c.read(gke.Zones).SpecTexts(gke.Zones)
	if len(listed) == 0 {
		return ""
	}
	region := zones.Region(c.read(gke.ClusterName, gke.Location, gke.ClusterRef, gke.ClusterSelector).ClusterLocation())
	if region == "" || !c.asks(gke.ClusterName) {
		cluster := c.target(gke.Cluster)
		if cluster == nil {
			return ""
		}
		region = cluster.region()
	}
	outside := slices.DeleteFunc(listed, func(zone string) bool { return zones.InRegion(zone, region) })
	return when(region != "" && len(outside) > 0, "%s has %s, outside its cluster's region %s", c.path(gke.Zones), words.QuoteAll(outside), words.Quote(region))
}

func findClusterElsewhere(c *checker) string {
	named, isNamed := gke.ParseName(gke.Cluster, c.text(gke.ClusterName))
	location := c.text(gke.Location)
	if !isNamed || named.Location != "" || location == "" || c.asks(gke.ClusterRef) || c.asks(gke.ClusterSelector) || c.target(gke.Cluster) != nil {
		return ""
	}
	elsewhere := c.Ledger.Elsewhere(c.Record)
	for _, r := range elsewhere {
		if r.InGCP.Location == location || r.InGCP.Location == "" || !c.sees(r) {
			return ""
		}
	}
	if len(elsewhere) == 0 || c.awaitsFleet() {
		return ""
	}
	return fmt.Sprintf("%s is %s, where the provider looks for the cluster %s, but that is in %s",
		c.path(gke.Location), words.Quote(location), words.Quote(named.Name), words.Quote(elsewhere[0].InGCP.Location))
}
