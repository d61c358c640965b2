package rules

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/internal/words"
	"function-gke/internal/zones"
	"function-gke/test/oracle/old/gke"
)

var zoneChecks = []check{
	{
		Description: Description{
			Name: "own-zone", Severity: Fixes,
			Fault:    "A zonal cluster's `nodeLocations` has its own zone. The fix takes it out, and the provider adds it back",
			Evidence: "Source: the provider refuses it",
		},
		roles: clusters,
		find: func(e *exam) string {
			return when(listsOwnZone(e.read(gke.Zones, gke.Location)), "%s has %s, which is the cluster's own zone", e.path(gke.Zones), words.Quote(e.text(gke.Location)))
		},
		remedy: "list only the other zones",
		fix:    removeOwnZone,
	},
	{
		Description: Description{
			Name: "unknown-zone", Severity: Warns,
			Fault:    "A zone isn't among those of its region, which is known",
			Evidence: "Docs: regions and zones. Some projects have zones that aren't listed",
		},
		roles:  []gke.Role{gke.Cluster, gke.NodePool},
		find:   findUnknownZones,
		remedy: "correct it, or add it to zones.catalog if it exists",
	},
	{
		Description: Description{
			Name: "pool-region", Severity: Refuses,
			Fault:    "A NodePool's zones leave its cluster's region",
			Evidence: "Source: GKE's API",
		},
		roles:  nodePools,
		find:   findPoolZonesElsewhere,
		remedy: "list only that region's zones",
	},
	{
		Description: Description{
			Name: "pool-location", Severity: Warns,
			Fault:    "A NodePool names its cluster by a bare name, with another `location` than that cluster's",
			Evidence: "Source: the provider looks in that location. Reported: terraform 15002",
		},
		roles:  nodePools,
		find:   findClusterElsewhere,
		remedy: "set the cluster's location, or use clusterRef",
	},
}

// listsOwnZone is false for the legacy kinds, whose list must have it.
func listsOwnZone(cluster *gke.Resource) bool {
	return !cluster.Kind.Family.Legacy && slices.Contains(cluster.SpecTexts(gke.Zones), cluster.SpecText(gke.Location))
}

func removeOwnZone(e *exam) string {
	own, path := e.text(gke.Location), e.path(gke.Zones)
	if e.Live != nil && slices.Contains(slices.Concat(e.Live.Texts(gke.ForProvider, gke.Zones), e.Live.Texts(gke.InitProvider, gke.Zones)), own) {
		return ""
	}
	// With no list at all, a running cluster would keep the zones that the author has taken out.
	if e.Live != nil && len(e.Live.SpecTexts(gke.Zones)) > 0 && slices.Equal(e.Desired.SpecTexts(gke.Zones), []string{own}) {
		return ""
	}
	for _, section := range gke.SpecSections {
		if others := slices.DeleteFunc(e.Desired.Texts(section, gke.Zones), func(zone string) bool { return zone == own }); len(others) > 0 {
			e.Desired.SetTexts(section, gke.Zones, others)
		} else {
			e.Desired.Unset(section, gke.Zones)
		}
	}
	return "took " + words.Quote(own) + " out of " + path + ", as the provider adds a cluster's own zone itself"
}

func findUnknownZones(e *exam) string {
	listed := slices.Concat([]string{e.text(gke.Location)}, e.read(gke.Zones).SpecTexts(gke.Zones), e.read(gke.PoolZones).SpecTexts(gke.PoolZones))
	unknown := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(listed))), func(zone string) bool {
		isInUse := e.Live != nil && (e.Live.Text(gke.AtProvider, gke.Location) == zone || slices.Contains(e.Live.Texts(gke.AtProvider, gke.Zones), zone))
		return !e.Catalog.Lacks(zone) || isInUse
	})
	return when(len(unknown) > 0, "it names %s, which GCP isn't known to have", quoted(unknown))
}

func findPoolZonesElsewhere(e *exam) string {
	listed := e.read(gke.PoolZones).SpecTexts(gke.PoolZones)
	if len(listed) == 0 {
		return ""
	}
	// The provider looks for a bare name in the NodePool's own location.
	named, isNamed := gke.ParseName(gke.Cluster, e.text(gke.ClusterName))
	region := zones.Region(cmp.Or(named.Location, e.text(gke.Location)))
	if !isNamed || named.Location == "" && (e.asks(gke.ClusterRef) || e.asks(gke.ClusterSelector)) {
		cluster := e.target(gke.Cluster)
		if cluster == nil {
			return ""
		}
		region = cluster.region()
	}
	outside := slices.DeleteFunc(listed, func(zone string) bool { return zones.InRegion(zone, region) })
	return when(region != "" && len(outside) > 0, "%s has %s, outside its cluster's region %s", e.path(gke.PoolZones), quoted(outside), words.Quote(region))
}

func findClusterElsewhere(e *exam) string {
	named, isNamed := gke.ParseName(gke.Cluster, e.text(gke.ClusterName))
	location := e.text(gke.Location)
	if !isNamed || named.Location != "" || location == "" || e.asks(gke.ClusterRef) || e.asks(gke.ClusterSelector) || e.target(gke.Cluster) != nil {
		return ""
	}
	namesakes := e.Ledger.Elsewhere(e.Record)
	for _, r := range namesakes {
		if r.InGCP.Location == location || r.InGCP.Location == "" || !e.sees(r) {
			return ""
		}
	}
	if len(namesakes) == 0 || e.awaitsFleet() {
		return ""
	}
	return fmt.Sprintf("%s is %s, where the provider looks for the cluster %s, but that is in %s",
		e.path(gke.Location), words.Quote(location), words.Quote(named.Name), words.Quote(namesakes[0].InGCP.Location))
}
