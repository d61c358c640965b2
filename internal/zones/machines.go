package zones

import (
	_ "embed"
	"slices"
	"strings"
)

// The table is from Google's pages "Regions and zones" and "GPU locations" of October 2026. It has each machine
// series, and the accelerators that are attached to N1. Any other comes with its series, as the L4 does with G2.
//
//go:embed machines.json
var builtInMachinesJSON []byte

var builtInMachines = mustDecode(builtInMachinesJSON)

// tabled has the zones that the built-in table tells of. It says nothing of one that is newer than it, nor of an AI zone.
var tabled = func() map[string]bool {
	zones := map[string]bool{}
	for _, listed := range builtIn {
		for _, zone := range listed {
			zones[zone] = true
		}
	}
	return zones
}()

// A Machine is what a zone must have to run a node: a machine type, and any accelerators.
type Machine []string

// Series returns that of a machine type, which is N1 for a custom type that names none.
func Series(machineType string) string {
	series, _, _ := strings.Cut(machineType, "-")
	if series == "custom" {
		return "n1"
	}
	return series
}

// Machines maps series, single machine types and accelerators to all of their zones, over the built-in table.
type Machines map[string][]string

// zonesOf returns nil for a machine type or an accelerator that no table has.
func (m Machines) zonesOf(part string) (listed []string, isBuiltIn bool) {
	for _, key := range []string{part, Series(part)} {
		if m[key] != nil {
			return m[key], false
		}
		if builtInMachines[key] != nil {
			return builtInMachines[key], true
		}
	}
	return nil, false
}

// Split returns those of some zones that have a machine, and those that lack it. A zone of which nothing is known is in neither.
func (m Machines) Split(zones []string, machine Machine) (having, lacking []string) {
	for _, zone := range zones {
		var isLacking, isUnknown bool
		for _, part := range machine {
			listed, isBuiltIn := m.zonesOf(part)
			if isBuiltIn && !tabled[zone] {
				isUnknown = true
			} else if listed != nil && !slices.Contains(listed, zone) {
				isLacking = true
			}
		}
		if isLacking {
			lacking = append(lacking, zone)
		} else if !isUnknown {
			having = append(having, zone)
		}
	}
	return having, lacking
}

// Varies reports whether some zones of a region have a machine, and others lack it. If the region is "", any will do.
func (m Machines) Varies(catalog Catalog, region string, machine Machine) bool {
	varies := func(zones []string) bool {
		having, lacking := m.Split(zones, machine)
		return len(having) > 0 && len(lacking) > 0
	}
	if region != "" {
		return varies(catalog[region])
	}
	for _, zones := range catalog {
		if varies(zones) {
			return true
		}
	}
	return false
}
