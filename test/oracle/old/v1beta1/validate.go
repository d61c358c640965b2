package v1beta1

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/internal/zones"
	"function-gke/test/oracle/old/gke"
)

// Limits on the input's lists. Each is far above real use, and keeps a call short.
const (
	maxPoolCIDRs      = 1000 // In one pool, with its regions.
	maxRangeNames     = 64
	maxNetworks       = 1000
	maxNetworkCIDRs   = 2000  // In the pools of all networks together.
	maxReserved       = 50000 // In all lists together.
	maxPeeredNetworks = 10000 // In all lists together.
	maxKinds          = 64
	maxLabels         = 64
	maxExcludedZones  = 1000
	maxRegions        = 1000
	maxZonesInRegion  = 64
)

var (
	statusFieldPattern = regexp.MustCompile(`^status(\.[A-Za-z_][A-Za-z0-9_-]*){1,16}$`)
	locationPattern    = regexp.MustCompile(`^[a-z][a-z0-9-]{0,62}$`)
	networkPattern     = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

	// Crossplane's own fields, which the plan must not overwrite.
	takenStatusFields = []string{"conditions", "connectionDetails", "claimConditionTypes", "crossplane"}
)

func (in *Input) validate(sources origins) field.ErrorList {
	errs := slices.Concat(
		oneOf(field.NewPath("apiVersion"), in.APIVersion, APIVersion),
		oneOf(field.NewPath("kind"), in.Kind, Kind),
		in.validatePlan(sources),
		oneOf(field.NewPath("imports"), in.Imports, ImportModeGuard, ImportModeIgnore),
		oneOf(field.NewPath("reservation"), in.Reservation, ReservationConfirmed, ReservationImmediate),
		in.Fleet.validate(field.NewPath("fleet")),
		in.GCP.validate(field.NewPath("gcp")),
		in.Zones.validate(field.NewPath("zones")),
		oneOf(field.NewPath("autopilot"), in.Autopilot, RuleModeFix, RuleModeReject, RuleModeIgnore),
		oneOf(field.NewPath("podRange"), in.PodRange, RuleModeFix, RuleModeReject, RuleModeIgnore),
		oneOf(field.NewPath("defaultComputeClass"), in.DefaultComputeClass, ComputeClassModeKeep, ComputeClassModeIgnore),
		in.Checks.validate(field.NewPath("checks")),
		validateStatusField(field.NewPath("statusField"), in.StatusField),
	)
	for _, err := range errs {
		err.Field = sources.locate(err.Field)
	}
	return errs
}

func (f Fleet) validate(path *field.Path) field.ErrorList {
	return slices.Concat(
		oneOf(path.Child("scope"), f.Scope, ScopeNetwork, ScopeAll),
		oneOf(path.Child("discovery"), f.Discovery, DiscoveryInstalled, DiscoveryNone),
		validatePeered(path.Child("peered"), f.Peered),
		validateKinds(path.Child("kinds"), f.Kinds),
		validateLabels(path.Child("matchLabels"), f.MatchLabels),
	)
}

func validatePeered(path *field.Path, peered [][]string) field.ErrorList {
	if count := max(len(peered), len(slices.Concat(peered...))); count > maxPeeredNetworks {
		return tooMany(path, count, maxPeeredNetworks)
	}
	var errs field.ErrorList
	for i, networks := range peered {
		for j, network := range networks {
			errs = append(errs, validateNetworkName(path.Index(i).Index(j), network)...)
		}
	}
	return errs
}

func validateNetworkName(path *field.Path, network string) field.ErrorList {
	if name, ok := gke.ParseName(gke.Network, network); !ok || !networkPattern.MatchString(name.Name) {
		return field.ErrorList{field.Invalid(path, network, "must be a network's name, or a path such as projects/my-project/global/networks/my-network")}
	}
	return nil
}

func validateKinds(path *field.Path, kinds []FleetKind) field.ErrorList {
	if len(kinds) > maxKinds {
		return tooMany(path, len(kinds), maxKinds)
	}
	var errs field.ErrorList
	for i, k := range kinds {
		kind, known := gke.LookUp(k.APIVersion, k.Kind)
		if !known {
			errs = append(errs, field.Invalid(path.Index(i), k.APIVersion+" "+k.Kind,
				"must be a GCP provider's Cluster, GKECluster, NodePool, Network, NetworkPeering, Subnetwork, GlobalAddress or InternalRange, in its own API group"))
			continue
		}
		errs = append(errs, oneOf(path.Index(i).Child("apiVersion"), k.APIVersion, kind.APIVersions()...)...)
	}
	return errs
}

func validateLabels(path *field.Path, labels map[string]string) field.ErrorList {
	if len(labels) > maxLabels {
		return tooMany(path, len(labels), maxLabels)
	}
	var errs field.ErrorList
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if len(validation.IsQualifiedName(key)) > 0 {
			errs = append(errs, field.Invalid(path, key, "must be a valid label key"))
		} else if len(validation.IsValidLabelValue(labels[key])) > 0 {
			errs = append(errs, field.Invalid(path.Key(key), labels[key], "must be a valid label value"))
		}
	}
	return errs
}

func (g GCP) validate(path *field.Path) field.ErrorList {
	if g.Project != "" && !gke.IsProject(g.Project) {
		return field.ErrorList{field.Invalid(path.Child("project"), g.Project, "must be a project's ID, such as my-project")}
	}
	return nil
}

func (z Zones) validate(path *field.Path) field.ErrorList {
	switch {
	case len(z.Exclude) > maxExcludedZones:
		return tooMany(path.Child("exclude"), len(z.Exclude), maxExcludedZones)
	case len(z.Catalog) > maxRegions:
		return tooMany(path.Child("catalog"), len(z.Catalog), maxRegions)
	}
	errs := oneOf(path.Child("policy"), z.Policy, ZonePolicyAll, ZonePolicyIgnore)
	for i, zone := range z.Exclude {
		if !locationPattern.MatchString(zone) || !zones.IsZone(zone) {
			errs = append(errs, field.Invalid(path.Child("exclude").Index(i), zone, "must be a zone, such as us-central1-f"))
		}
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
	case len(list) > maxZonesInRegion:
		return tooMany(path, len(list), maxZonesInRegion)
	}
	var errs field.ErrorList
	for i, zone := range list {
		if !zones.InRegion(zone, region) {
			errs = append(errs, field.Invalid(path.Index(i), zone, "must be a zone of the region, such as "+region+"-a"))
		}
	}
	return errs
}

func validateStatusField(path *field.Path, value string) field.ErrorList {
	switch {
	case value == "":
		return nil
	case !statusFieldPattern.MatchString(value):
		return field.ErrorList{field.Invalid(path, value, "must be a field under status, such as status.gke")}
	case slices.Contains(takenStatusFields, strings.Split(value, ".")[1]):
		return field.ErrorList{field.Invalid(path, value, "belongs to Crossplane; choose another, such as status.gke")}
	}
	return nil
}

func oneOf[T ~string](path *field.Path, value T, allowed ...T) field.ErrorList {
	if slices.Contains(allowed, value) {
		return nil
	}
	return field.ErrorList{field.NotSupported(path, string(value), allowed)}
}

func tooMany(path *field.Path, count, limit int) field.ErrorList {
	return field.ErrorList{field.TooMany(path, count, limit)}
}
