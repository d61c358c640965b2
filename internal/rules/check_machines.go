package rules

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/capacity"
	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/words"
	"function-gke/internal/zones"
)

// defaultMachineType is what GKE gives a pool that names none.
const defaultMachineType = "e2-medium"

// ZonesWithMachine narrows a new cluster's zones to those that can run its default pool, unless that leaves fewer than GKE's own three.
func ZonesWithMachine(around Surroundings, cluster Candidate) []string {
	c := newChecker(around, cluster)
	having, lacking := c.machines().Split(c.Zones, c.machine())
	if len(lacking) == 0 || len(having) < capacity.DefaultZones || c.isUnsure {
		return c.Zones
	}
	return having
}

// PoolZones returns those of its cluster's zones that a new NodePool is to list, or nil if it may have them all, or can run in none.
// It has the pool wait until they are certain, and returns the likely ones meanwhile, as the cluster's ranges are sized for them.
func PoolZones(around Surroundings, pool Candidate) []string {
	c := newChecker(around, pool)
	machine := c.machine()
	if !c.mayNeedZones(machine) || !c.Ledger.IsSettled(c.Record, gke.Cluster) && c.awaitsFleet() {
		return nil
	}
	// Without the guard, the list would replace the one that an import has.
	if !c.CanGuard() && (c.mayBeImport() || c.isInItsCluster()) {
		return nil
	}
	c.awaitClusters(c.clustersOf(c.Record), "which zones have its machine", func(cluster facts) bool {
		return cluster.tellsZones() || !c.varies(cluster.region(), machine)
	})
	inherited, _ := c.inheritedZones()
	having, lacking := c.machines().Split(inherited, machine)
	if len(lacking) == 0 || c.isUnsure {
		return nil
	}
	return slices.DeleteFunc(having, func(zone string) bool { return slices.Contains(c.For.Input.Zones.Exclude, zone) })
}

// mayNeedZones goes by the NodePool alone, so that one with a common machine neither reads nor waits for anything.
func (c *checker) mayNeedZones(machine zones.Machine) bool {
	isOpen := c.For.Input.Zones.Policy == v1beta1.ZonePolicyAll && len(c.read(gke.Zones).SpecTexts(gke.Zones)) == 0
	return isOpen && !c.isUnsure && c.varies(zones.Region(c.Spec.ClusterLocation()), machine)
}

func (c *checker) machines() zones.Machines { return c.For.Input.Zones.Machines }

func (c *checker) varies(region string, machine zones.Machine) bool {
	return c.machines().Varies(c.Ledger.Settings().Catalog, region, machine)
}

// machine returns that of a NodePool, or of a cluster's default pool.
func (c *checker) machine() zones.Machine {
	// The legacy provider brings a first pool of its own.
	if !c.Spec.Kind.Declares(gke.ForProvider, gke.MachineType) || c.isKnownOn(gke.Autopilot) {
		return nil
	}
	accelerators := c.read(gke.Accelerators).AcceleratorTypes(c.Spec.SpecSection(gke.Accelerators))
	machineType := c.latest(gke.MachineType)
	if machineType == "" && len(accelerators) == 0 && c.isWhole() {
		machineType = defaultMachineType
	}
	if machineType == "" {
		return accelerators
	}
	return append(zones.Machine{machineType}, accelerators...)
}

// zones returns those that a cluster has or is to have, sorted. If GKE is to pick three of its region's, it returns them all.
func (f facts) zones() (all []string, isOpen bool) {
	lists := [][]string{f.read(gke.Zones).Texts(gke.ForProvider, gke.Zones)}
	if f.of.Spec.WasChosen(gke.Zones.Slot()) || !f.of.Spec.MayUpdate() {
		lists = nil // The status overrules a choice, and a list that the provider may not apply.
	}
	for _, r := range f.copies {
		lists = append(lists, r.Texts(gke.AtProvider, gke.Zones))
	}
	lists = append(lists, f.of.Spec.SpecTexts(gke.Zones), f.candidate().Zones)
	listed := lists[max(slices.IndexFunc(lists, func(list []string) bool { return len(list) > 0 }), 0)]
	return f.checker.zonesAt(f.actual(gke.Location), listed)
}

func (c *checker) zonesAt(location string, listed []string) (all []string, isOpen bool) {
	switch {
	case zones.IsZone(location):
		listed = append([]string{location}, listed...)
	case len(listed) == 0:
		listed, _ = c.Ledger.Settings().Catalog.Zones(location, nil)
		isOpen = len(listed) != capacity.DefaultZones
	}
	return slices.Compact(slices.Sorted(slices.Values(listed))), isOpen
}

// tellsZones reports whether a cluster that has no status is sure to get the zones that are known of it.
func (f facts) tellsZones() bool {
	isAuthors := len(f.of.Spec.SpecTexts(gke.Zones)) > 0 && !f.of.Spec.WasChosen(gke.Zones.Slot())
	_, isOpen := f.zones()
	return isAuthors || !isOpen && !f.of.MayExist(life.MayBeOrphan)
}

// inheritedZones returns the zones of a NodePool's cluster. It returns none if that isn't in view, is an import yet to be read, or is one of several that differ.
func (c *checker) inheritedZones() (inherited []string, isOpen bool) {
	for i, record := range c.clustersOf(c.Record) {
		cluster := c.factsAbout(record)
		if cluster == nil || !cluster.hasStatus() && !cluster.isWhole() && !cluster.tellsZones() {
			return nil, false
		}
		theirs, areOpen := cluster.zones()
		if i > 0 && !slices.Equal(theirs, inherited) {
			return nil, false
		}
		inherited, isOpen = theirs, isOpen || areOpen
	}
	return inherited, isOpen
}

func findZonesWithoutMachine(c *checker) string {
	machine := c.machine()
	if len(machine) == 0 {
		return ""
	}
	if c.Role() == gke.Cluster {
		if c.exists() {
			return ""
		}
		own, isOpen := c.zones()
		return c.describeLack("its default pool is to run in", own, isOpen, machine)
	}
	if written := c.read(gke.Zones).SpecTexts(gke.Zones); len(written) > 0 {
		return c.describeLack(c.path(gke.Zones)+" has", written, false, machine)
	}
	if len(c.Zones) > 0 {
		return c.describeLack("its zones include", c.Zones, false, machine)
	}
	if c.Existing != nil && c.Existing.Has(gke.AtProvider, gke.Zones) {
		return c.describeLack("its zones include", c.Existing.Texts(gke.AtProvider, gke.Zones), false, machine)
	}

	unset := c.path(gke.Zones) + " isn't set, so it gets its cluster's zones"
	lead := unset + ", among them"
	inherited, isOpen := c.inheritedZones()
	if len(inherited) > 0 {
		return c.describeLack(lead, inherited, isOpen, machine)
	}
	location := c.Spec.ClusterLocation()
	possible, _ := c.zonesAt(location, nil)
	isLeftToChance := !c.IsFinal() && len(c.Waits) == 0 && !zones.IsZone(location) && c.mayNeedZones(machine)
	return cmp.Or(c.describeLack(lead, possible, true, machine),
		when(isLeftToChance, "%s, which aren't known here, and not every zone has %s", unset, describeMachine(machine)))
}

// describeLack names the zones that lack a machine. If it is open which of them will be used, it speaks only if all do.
func (c *checker) describeLack(lead string, used []string, isOpen bool, machine zones.Machine) string {
	having, lacking := c.machines().Split(used, machine)
	lacking = slices.DeleteFunc(lacking, c.runsIn)
	if len(lacking) == 0 || isOpen && len(having) > 0 {
		return ""
	}
	region, _ := c.Ledger.Settings().Catalog.Zones(zones.Region(lacking[0]), nil)
	elsewhere, _ := c.machines().Split(region, machine)
	return fmt.Sprintf("%s %s, where GCP isn't known to have %s (in that region it is in %s)",
		lead, words.QuoteAll(lacking), describeMachine(machine), cmp.Or(words.List(elsewhere, namesShown, ", "), "no zone"))
}

// runsIn reports whether GCP has taken the NodePool with this series in a zone, which shows that the table is out of date.
func (c *checker) runsIn(zone string) bool {
	if c.Existing == nil || !c.Existing.HasStatus() {
		return false
	}
	isSameSeries := zones.Series(c.latest(gke.MachineType)) == zones.Series(c.Existing.KnownText(gke.MachineType))
	return isSameSeries && slices.Contains(c.Existing.KnownTexts(gke.Zones), zone)
}

func describeMachine(machine zones.Machine) string {
	if len(machine) == 1 {
		return words.Quote(machine[0])
	}
	return words.Quote(machine[0]) + " with " + words.QuoteAll(machine[1:])
}
