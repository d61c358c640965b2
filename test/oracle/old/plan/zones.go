package plan

import (
	"slices"
	"strings"

	"function-gke/internal/words"
	"function-gke/internal/zones"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/rules"
	"function-gke/test/oracle/old/v1beta1"
)

// findZones is the stage that gives each new cluster its zones. It comes before the
// ranges, which are sized for them.
func (p planner) findZones(drafts []draft) []draft {
	return each(drafts, func(from draft) draft {
		if from.desired.Kind.Role != gke.Cluster || from.isFinal() || !from.desired.MayCreate() {
			return from
		}
		d := from.next()
		d.zones = p.chooseZones(d)
		if len(d.zones) > gke.DefaultZones {
			p.spareZones(d, drafts)
		}
		return *d
	})
}

// spareZones gives up the zones past GKE's own three if their nodes wouldn't fit a
// range that can't grow.
func (p planner) spareZones(d *draft, drafts []draft) {
	around := p.surroundings(drafts)
	for _, other := range drafts {
		// Clusters that share a range must all come to the same answer.
		if c := around.Own[other.record]; other.desired.Kind.Role == gke.Cluster && !other.isFinal() {
			c.Zones = p.chooseZones(other.next())
			around.Own[other.record] = c
		}
	}
	overflow, isInSight := rules.Overflow(around, p.candidate(*d))
	d.isUndecided, d.zonesAwaitSubnetwork = !isInSight && !p.hasFleet, !isInSight && p.hasFleet
	if overflow == "" {
		return
	}
	outcome, count := "GKE chooses three zones", len(d.zones)
	if all, _ := p.Catalog.Zones(d.desired.SpecText(gke.Location), nil); len(all) > count {
		outcome, d.zones = "it gets three zones", d.zones[:gke.DefaultZones] // GKE might choose an excluded one.
	} else {
		d.zones = nil
	}
	d.warn("in %d zones %s, so %s; to have them all, give it a larger range or fewer nodes before it is created", count, overflow, outcome)
}

// chooseZones returns a new cluster's zones, or checks the author's.
func (p planner) chooseZones(d *draft) []string {
	cluster := d.desired
	location := cluster.SpecText(gke.Location)
	if p.Input.Zones.Policy == v1beta1.ZonePolicyIgnore || location == "" {
		return nil
	}
	if own := cluster.SpecTexts(gke.Zones); len(own) > 0 {
		region := zones.Region(location)
		if strays := outside(region, own); strays != "" {
			d.refuse(ReasonInvalidResource, "%s has %s, outside the region %s; list only that region's zones",
				cluster.FullPath(cluster.SpecSection(gke.Zones), gke.Zones), strays, words.Quote(region))
		}
		return nil
	}
	if zones.IsZone(location) {
		return nil
	}

	all, known := p.Catalog.Zones(location, p.Input.Zones.Exclude)
	switch {
	case !known:
		d.warn("the region %s is unknown, so GKE chooses the zones; add it to zones.catalog", words.Quote(location))
	case len(all) == 0:
		d.refuse(ReasonInvalidResource, "zones.exclude leaves no zone in the region %s; exclude fewer, or choose another region", words.Quote(location))
	}
	return all
}

// outside lists the zones that aren't the region's.
func outside(region string, list []string) string {
	return quoteAll(slices.DeleteFunc(slices.Clone(list), func(zone string) bool { return zones.InRegion(zone, region) }))
}

func quoteAll(texts []string) string { return abridge(each(texts, words.Quote)) }

// keepZones holds an existing cluster's zones still, whatever the input says.
func (d *draft) keepZones() {
	cluster, live := d.desired, d.live
	asked, inSpec, reported := cluster.Texts(gke.ForProvider, gke.Zones), live.Texts(gke.ForProvider, gke.Zones), live.Texts(gke.AtProvider, gke.Zones)
	path := cluster.FullPath(gke.ForProvider, gke.Zones)

	switch {
	case len(asked) == 0 && d.yields(gke.Slot{Field: gke.Zones}):
		if len(reported) > 0 {
			cluster.SetTexts(gke.ForProvider, gke.Zones, reported)
		}
		d.changed("took %s from the status, as the cluster was imported", path)
	case len(asked) == 0:
		cluster.Repeat(live, gke.ForProvider, gke.Zones)
		if len(inSpec) > 0 {
			d.changed("kept the zones %s", strings.Join(inSpec, ", "))
		}
		if region := zones.Region(cluster.SpecText(gke.Location)); region != "" && outside(region, inSpec) != "" {
			d.warn("its zones %s stay, outside the region %s. Set the location back, or make a new resource", quoteAll(inSpec), words.Quote(region))
		}
	case sameSet(asked, inSpec) || sameSet(asked, reported) || len(inSpec) == 0 && sameSet(asked, live.SpecTexts(gke.Zones)):
	case live.IsAutopilot() || live.IsTrue(gke.AtProvider, gke.Autopilot):
		cluster.Unset(gke.ForProvider, gke.Zones)
		cluster.Repeat(live, gke.ForProvider, gke.Zones)
		d.warn("%s asks for %s, but an Autopilot cluster's zones can't change; it keeps those it has. Set the list back, or remove it", path, quoteAll(asked))
	default:
		if region := zones.Region(live.SpecText(gke.Location)); region != "" && outside(region, asked) != "" {
			d.warn("%s has %s, outside the region %s; GKE will refuse that", path, outside(region, asked), words.Quote(region))
		}
	}
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
