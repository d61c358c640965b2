package plan

import (
	"cmp"
	"slices"
	"strings"

	"function-gke/input/v1beta1"
	"function-gke/internal/capacity"
	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/rules"
	"function-gke/internal/words"
	"function-gke/internal/zones"
)

// findZones gives each new cluster and NodePool its zones. It comes before the ranges, which are sized for them.
func (p *Planner) findZones() {
	// Clusters that share a range must all come to the same answer, so each counts every new one with all of its zones.
	around := p.surroundings()
	for _, role := range []gke.Role{gke.Cluster, gke.NodePool} {
		for r, other := range around.Own {
			if r.Kind.Role == role && !other.IsFinal() {
				other.Zones = p.chooseZones(other.Draft, around)
				around.Own[r] = other
			}
		}
	}
	for _, d := range p.choosers(gke.Cluster) {
		d.zones = p.chooseZones(&d.Draft, around)
		if len(d.zones) > capacity.DefaultZones {
			p.spareZones(d, around)
		}
	}
	around = p.surroundings() // The pools go by what is left of their clusters' zones.
	for _, d := range p.choosers(gke.NodePool) {
		d.zones = p.chooseZones(&d.Draft, around)
	}
}

// choosers lists the resources of a role whose zones are yet to be chosen.
func (p *Planner) choosers(role gke.Role) []*draft {
	return slices.DeleteFunc(slices.Clone(p.drafts), func(d *draft) bool { return d.Role() != role || d.IsFinal() || !d.Spec.MayCreate() })
}

// spareZones gives up the zones past GKE's own three if their nodes wouldn't fit a range that can't grow.
func (p *Planner) spareZones(d *draft, around rules.Surroundings) {
	overflow, isInView := rules.Overflow(around, around.Own[d.Record])
	switch {
	case isInView:
	case p.hasFleet:
		d.hasUnsureZones = true
	default:
		d.Wait(life.ForUnseen, "")
	}
	if overflow == "" {
		return
	}
	outcome, count := "GKE chooses three zones", len(d.zones)
	if all, _ := p.Catalog.Zones(d.Spec.SpecText(gke.Location), nil); len(all) > count {
		outcome, d.zones = "it gets three zones", d.zones[:capacity.DefaultZones] // GKE might choose an excluded one.
	} else {
		d.zones = nil
	}
	d.Warn("in %d zones %s, so %s; to have them all, give it a larger range or fewer nodes before it is created", count, overflow, outcome)
}

// chooseZones returns the zones for a new resource to list, if any.
func (p *Planner) chooseZones(d *life.Draft, around rules.Surroundings) []string {
	if d.Role() == gke.NodePool {
		return rules.PoolZones(around, rules.Candidate{Draft: d})
	}
	return rules.ZonesWithMachine(around, rules.Candidate{Draft: d, Zones: p.regionsZones(d)})
}

// regionsZones returns those that a new cluster may have, or checks the author's.
func (p *Planner) regionsZones(d *life.Draft) []string {
	location := d.Spec.SpecText(gke.Location)
	if p.Input.Zones.Policy == v1beta1.ZonePolicyIgnore || location == "" {
		return nil
	}
	if own := d.Spec.SpecTexts(gke.Zones); len(own) > 0 {
		region := zones.Region(location)
		if strays := outside(region, own); strays != "" {
			d.Refuse(life.ReasonInvalidResource, "%s has %s, outside the region %s; list only that region's zones",
				d.Spec.FullPath(d.Spec.SpecSection(gke.Zones), gke.Zones), strays, words.Quote(region))
		}
		return nil
	}
	if zones.IsZone(location) {
		return nil
	}

	all, known := p.Catalog.Zones(location, p.Input.Zones.Exclude)
	switch {
	case !known:
		d.Warn("the region %s is unknown, so GKE chooses the zones; add it to zones.catalog", words.Quote(location))
	case len(all) == 0:
		d.Refuse(life.ReasonInvalidResource, "zones.exclude leaves no zone in the region %s; exclude fewer, or choose another region", words.Quote(location))
	}
	return all
}

// waitToOwnZones is for a paused resource that shows a chosen zone that it is no longer to have. The zones are a set, so after
// a restore that one would outlast a shorter list, and reach GCP. One more write of them all makes it Crossplane's to remove.
func (d *draft) waitToOwnZones() {
	if d.Live == nil || !d.CanWait() || d.Phase == life.Yielding || !d.Live.WasChosen(gke.Zones.Slot()) || !d.Live.FieldLingers(gke.ForProvider, gke.Zones) {
		return
	}
	shown, wanted := d.Live.Texts(gke.ForProvider, gke.Zones), slices.Concat(d.zones, d.Spec.Texts(gke.ForProvider, gke.Zones))
	if slices.ContainsFunc(shown, func(zone string) bool { return !slices.Contains(wanted, zone) }) {
		d.zones = shown
		d.Wait(life.ForOwnership, "waiting to give up what was chosen for %s; if this lasts, remove that field by hand from %s", d.Live.FullPath(gke.ForProvider, gke.Zones), d.Live)
	}
}

// zonesToBe has those that the function gives a resource, or gave it before it had a status.
func (d *draft) zonesToBe() []string {
	if d.IsFinal() && !d.Spec.SpecHas(gke.Zones) {
		return d.Existing.SpecTexts(gke.Zones)
	}
	return d.zones
}

// outside lists the zones that aren't in a region. If that is unknown, it lists none.
func outside(region string, list []string) string {
	return words.QuoteAll(slices.DeleteFunc(slices.Clone(list), func(zone string) bool { return region == "" || zones.InRegion(zone, region) }))
}

// keepZones holds the zones of an existing cluster still, and those that were chosen for a NodePool, whatever the input says.
func (k *keeper) keepZones(around rules.Surroundings) {
	if k.Role() == gke.NodePool && !k.Existing.WasChosen(gke.Zones.Slot()) {
		return
	}
	existing, path := k.Existing, k.Spec.FullPath(gke.ForProvider, gke.Zones)
	asked, inSpec, reported := k.Spec.Texts(gke.ForProvider, gke.Zones), existing.Texts(gke.ForProvider, gke.Zones), existing.Texts(gke.AtProvider, gke.Zones)
	switch {
	case len(asked) == 0 && k.GivesWay(gke.Zones.Slot()):
		if len(reported) > 0 {
			k.PutZones(reported)
		}
		k.Change(false, "took %s from the status, as the resource was imported", path)
	case len(asked) == 0 && k.hasLeftItsZones():
		k.chooseZonesAgain(around)
	case len(asked) == 0:
		k.Keep(gke.Zones)
		if len(inSpec) > 0 {
			k.Change(false, "kept the zones %s", strings.Join(inSpec, ", "))
		}
		if region := k.askedRegion(); outside(region, inSpec) != "" {
			k.Warn("its zones %s stay, outside the region %s. Set the location back, or make a new resource", words.QuoteAll(inSpec), words.Quote(region))
		}
	case gke.SameSet(asked, existing.SpecTexts(gke.Zones)), gke.SameSet(asked, reported):
	case existing.RunsAutopilot() && k.Phase != life.Failed:
		k.Omit(gke.Zones)
		k.Keep(gke.Zones)
		k.Warn("%s asks for %s, but an Autopilot cluster's zones can't change; it keeps those it has. Set the list back, or remove it", path, words.QuoteAll(asked))
	default:
		if region := zones.Region(existing.SpecText(gke.Location)); outside(region, asked) != "" {
			k.Warn("%s has %s, outside the region %s; GKE will refuse that", path, outside(region, asked), words.Quote(region))
		}
	}
}

// hasLeftItsZones reports whether the author has moved a resource that GCP lacks to another region. No create that is under way can be for that one.
func (k *keeper) hasLeftItsZones() bool {
	return k.Phase == life.Failed && k.Existing.WasChosen(gke.Zones.Slot()) && outside(k.askedRegion(), k.Existing.SpecTexts(gke.Zones)) != ""
}

// askedRegion goes by the existing spec for a NodePool's reference, as the provider has resolved it there.
func (k *keeper) askedRegion() string {
	return zones.Region(cmp.Or(k.Spec.ClusterLocation(), k.Existing.ClusterLocation()))
}

// chooseZonesAgain takes no more zones than the ranges were sized for.
func (k *keeper) chooseZonesAgain(around rules.Surroundings) {
	chosen := k.chooseZones(&life.Draft{Subject: k.Subject, Spec: k.Spec}, around)
	chosen = chosen[:min(len(chosen), max(len(k.Existing.SpecTexts(gke.Zones)), capacity.DefaultZones))]
	if len(chosen) > 0 {
		k.PutZones(chosen)
	}
	k.Choose(gke.Zones.Slot(), len(chosen) > 0)
	k.Change(true, "gave up the zones of its old region for %s, as its create has failed", cmp.Or(strings.Join(chosen, ", "), "those that GKE chooses"))
}
