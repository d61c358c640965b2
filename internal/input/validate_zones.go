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
	maxExcludedZones = 1000
	maxRegions       = 1000
	maxZonesInRegion = 64
)

var locationPattern = regexp.MustCompile(`^[a-z][a-z0-9-]{0,62}$`)

func validateZones(path *field.Path, z v1beta1.Zones) field.ErrorList {
	errs := oneOf(path.Child("policy"), z.Policy, v1beta1.ZonePolicyAll, v1beta1.ZonePolicyIgnore)
	errs = append(errs, eachItem(path.Child("exclude"), z.Exclude, maxExcludedZones, func(path *field.Path, zone string) field.ErrorList {
		return unless(locationPattern.MatchString(zone) && zones.IsZone(zone), path, zone, "must be a zone, such as us-central1-f")
	})...)
	if len(z.Catalog) > maxRegions {
		return append(errs, tooMany(path.Child("catalog"), len(z.Catalog), maxRegions)...)
	}
	for _, region := range slices.Sorted(maps.Keys(z.Catalog)) {
		errs = append(errs, validateRegion(path.Child("catalog").Key(region), region, z.Catalog[region])...)
	}
	return errs
}

func validateRegion(path *field.Path, region string, list []string) field.ErrorList {
	switch {
	case !locationPattern.MatchString(region) || zones.IsZone(region):
		return field.ErrorList{field.Invalid(path, region, "must be a region, such as us-central1")}
	case len(list) == 0:
		return field.ErrorList{field.Required(path, "must list the region's zones")}
	}
	return eachItem(path, list, maxZonesInRegion, func(path *field.Path, zone string) field.ErrorList {
		return unless(zones.InRegion(zone, region), path, zone, "must be a zone of the region, such as "+region+"-a")
	})
}
