package input

import (
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/input/v1beta1"
	"function-gke/internal/zones"
)

// Limits on the lists under zones.
const (
	maxExcludedZones  = 1000
	maxRegions        = 1000
	maxZonesInRegion  = 64
	maxMachines       = 200
	maxZonesOfMachine = 500
)

var namePattern = regexp.MustCompile(`^[a-z][a-z0-9-]{0,62}$`)

func validateZones(path *field.Path, z v1beta1.Zones) field.ErrorList {
	errs := oneOf(path.Child("policy"), z.Policy, v1beta1.ZonePolicyAll, v1beta1.ZonePolicyIgnore)
	return slices.Concat(errs,
		eachItem(path.Child("exclude"), z.Exclude, maxExcludedZones, validateZone),
		eachEntry(path.Child("catalog"), z.Catalog, maxRegions, validateRegion),
		eachEntry(path.Child("machines"), z.Machines, maxMachines, validateMachine))
}

func eachEntry(path *field.Path, table map[string][]string, most int, check func(*field.Path, string, []string) field.ErrorList) (errs field.ErrorList) {
	if len(table) > most {
		return tooMany(path, len(table), most)
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		errs = append(errs, check(path.Key(key), key, table[key])...)
	}
	return errs
}

func validateZone(path *field.Path, zone string) field.ErrorList {
	return unless(namePattern.MatchString(zone) && zones.IsZone(zone), path, zone, "must be a zone, such as us-central1-f")
}

func validateMachine(path *field.Path, name string, list []string) field.ErrorList {
	switch {
	case !namePattern.MatchString(name):
		return field.ErrorList{field.Invalid(path, name, "must be a machine series, such as g2, or an accelerator, such as nvidia-tesla-t4")}
	case len(list) == 0:
		return field.ErrorList{field.Required(path, "must list all the zones that have it")}
	}
	return eachItem(path, list, maxZonesOfMachine, validateZone)
}

func validateRegion(path *field.Path, region string, list []string) field.ErrorList {
	switch {
	case !namePattern.MatchString(region) || zones.IsZone(region):
		return field.ErrorList{field.Invalid(path, region, "must be a region, such as us-central1")}
	case len(list) == 0:
		return field.ErrorList{field.Required(path, "must list the region's zones")}
	}
	return eachItem(path, list, maxZonesInRegion, func(path *field.Path, zone string) field.ErrorList {
		return unless(zones.InRegion(zone, region), path, zone, "must be a zone of the region, such as "+region+"-a")
	})
}
