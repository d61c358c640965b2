// Package zones knows GCP's regions, their zones, and the machines in each.
package zones

import (
	_ "embed"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

//go:embed zones.json
var builtInJSON []byte

var (
	builtIn = mustDecode(builtInJSON)

	// Counting hyphens won't do: sovereign clouds have regions like u-france-east1.
	zoneSuffix = regexp.MustCompile(`-([a-z]|ai[0-9]+[a-z])$`)
	aiSuffix   = regexp.MustCompile(`-ai[0-9]+[a-z]$`)
)

// A Catalog maps each region to its zones.
type Catalog map[string][]string

// NewCatalog returns the built-in table, with the given regions laid over it.
func NewCatalog(overrides map[string][]string) Catalog {
	catalog := maps.Clone(builtIn)
	maps.Copy(catalog, overrides)
	return catalog
}

// Zones returns the region's zones, sorted, without AI zones or the excluded
// ones. It reports false for an unknown region.
func (c Catalog) Zones(region string, exclude []string) ([]string, bool) {
	all, known := c[region]
	zones := slices.DeleteFunc(slices.Clone(all), func(zone string) bool {
		return aiSuffix.MatchString(zone) || slices.Contains(exclude, zone)
	})
	slices.Sort(zones)
	return slices.Compact(zones), known
}

// Lacks reports whether a zone isn't listed, though its region is. AI zones never are.
func (c Catalog) Lacks(zone string) bool {
	listed, isKnown := c[Region(zone)]
	return IsZone(zone) && isKnown && !aiSuffix.MatchString(zone) && !slices.Contains(listed, zone)
}

// IsZone reports whether a location names a zone rather than a region.
func IsZone(location string) bool {
	return zoneSuffix.MatchString(location)
}

// Region returns the region of a zone, and any other location as it is.
func Region(location string) string {
	if !IsZone(location) {
		return location
	}
	return location[:strings.LastIndexByte(location, '-')]
}

// InRegion reports whether zone is a zone of region.
func InRegion(zone, region string) bool {
	return IsZone(zone) && Region(zone) == region
}

func mustDecode(data []byte) (table map[string][]string) {
	if err := json.Unmarshal(data, &table); err != nil {
		panic("cannot decode a built-in table of zones: " + err.Error())
	}
	return table
}
