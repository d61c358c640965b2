package input

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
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
	maxIgnoredChecks  = 100
	// longestCheckName keeps the search for the nearest name short.
	longestCheckName = 64
)

var (
	statusFieldPattern = regexp.MustCompile(`^status(\.[A-Za-z_][A-Za-z0-9_-]*){1,16}$`)

	// Crossplane's own fields, which the plan must not overwrite.
	takenStatusFields = []string{"conditions", "connectionDetails", "claimConditionTypes", "crossplane"}
)

// checkNames has every name that a release has had, so that an input that lists one stays valid.
var checkNames = []string{
	"add-and-remove", "authorized-networks", "auto-mode-space", "autopilot-channel", "autopilot-features", "autopilot-node-config",
	"autopilot-node-defaults", "autoprovisioning-limits", "autoscaler-limits", "autoscaler-room", "both-counts", "count-and-autoscaler",
	"dataplane-policy", "default-pool-size", "docker-range", "dual-stack", "empty-pool", "extra-range-name", "first-nodes-fit",
	"gke-adds-range", "machine-zones", "name", "no-node-count", "no-subnet", "node-version", "one-range-for-both", "open-private-endpoint", "own-zone",
	"pod-range-size", "pool-location", "pool-nodes-fit", "pool-region", "private-nodes", "private-routes", "proxy-subnet",
	"public-authorized-network", "range-name", "removed-pool-version", "replacement", "routes-range-size", "second-proxy-subnet",
	"shared-range", "shared-vpc-auto-ipam", "shared-vpc-pool-range", "shared-vpc-range", "subnet-network", "subnet-region",
	"unknown-zone", "unlisted-gke-range", "upgrades-in-channel", "workload-identity", "zero-nodes",
}

func validate(in *v1beta1.Input, sources Origins) field.ErrorList {
	at := field.NewPath
	errs := slices.Concat(
		oneOf(at("apiVersion"), in.APIVersion, v1beta1.APIVersion),
		oneOf(at("kind"), in.Kind, v1beta1.Kind),
		validatePlan(in, sources),
		oneOf(at("imports"), in.Imports, v1beta1.ImportModeGuard, v1beta1.ImportModeIgnore),
		oneOf(at("reservation"), in.Reservation, v1beta1.ReservationConfirmed, v1beta1.ReservationImmediate),
		oneOf(at("fleet", "scope"), in.Fleet.Scope, v1beta1.ScopeNetwork, v1beta1.ScopeAll),
		oneOf(at("fleet", "discovery"), in.Fleet.Discovery, v1beta1.DiscoveryInstalled, v1beta1.DiscoveryNone),
		validatePeered(at("fleet", "peered"), in.Fleet.Peered),
		eachItem(at("fleet", "kinds"), in.Fleet.Kinds, maxKinds, validateKind),
		validateLabels(at("fleet", "matchLabels"), in.Fleet.MatchLabels),
		unless(in.GCP.Project == "" || gke.IsProject(in.GCP.Project), at("gcp", "project"), in.GCP.Project, "must be a project's ID, such as my-project"),
		validateZones(at("zones"), in.Zones),
		oneOf(at("autopilot"), in.Autopilot, v1beta1.RuleModeFix, v1beta1.RuleModeReject, v1beta1.RuleModeIgnore),
		oneOf(at("podRange"), in.PodRange, v1beta1.RuleModeFix, v1beta1.RuleModeReject, v1beta1.RuleModeIgnore),
		oneOf(at("defaultComputeClass"), in.DefaultComputeClass, v1beta1.ComputeClassModeKeep, v1beta1.ComputeClassModeIgnore),
		oneOf(at("checks", "mode"), in.Checks.Mode, v1beta1.CheckModeFix, v1beta1.CheckModeReject, v1beta1.CheckModeWarn, v1beta1.CheckModeIgnore),
		eachItem(at("checks", "ignore"), in.Checks.Ignore, maxIgnoredChecks, validateCheckName),
		validateStatusField(at("statusField"), in.StatusField),
	)
	for _, err := range errs {
		err.Field = sources.Locate(err.Field)
	}
	return errs
}

func validatePeered(path *field.Path, peered [][]string) field.ErrorList {
	if count := max(len(peered), len(slices.Concat(peered...))); count > maxPeeredNetworks {
		return tooMany(path, count, maxPeeredNetworks)
	}
	return eachItem(path, peered, maxPeeredNetworks, func(path *field.Path, networks []string) field.ErrorList {
		return eachItem(path, networks, maxPeeredNetworks, validateNetworkName)
	})
}

func validateNetworkName(path *field.Path, network string) field.ErrorList {
	return unless(gke.IsNetworkName(network), path, network, "must be a network's name, or a path such as projects/my-project/global/networks/my-network")
}

func validateKind(path *field.Path, k v1beta1.FleetKind) field.ErrorList {
	if kind, known := gke.LookUp(k.APIVersion, k.Kind); known {
		return oneOf(path.Child("apiVersion"), k.APIVersion, kind.APIVersions()...)
	}
	return field.ErrorList{field.Invalid(path, k.APIVersion+" "+k.Kind,
		"must be a GCP provider's Cluster, GKECluster, NodePool, Network, NetworkPeering, Subnetwork, GlobalAddress, InternalRange, Spoke, Connector, or Redis or Filestore Instance, in its own API group")}
}

func validateLabels(path *field.Path, labels map[string]string) (errs field.ErrorList) {
	if len(labels) > maxLabels {
		return tooMany(path, len(labels), maxLabels)
	}
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if len(validation.IsQualifiedName(key)) > 0 {
			errs = append(errs, field.Invalid(path, key, "must be a valid label key"))
		} else if len(validation.IsValidLabelValue(labels[key])) > 0 {
			errs = append(errs, field.Invalid(path.Key(key), labels[key], "must be a valid label value"))
		}
	}
	return errs
}

func validateCheckName(path *field.Path, name string) field.ErrorList {
	if slices.Contains(checkNames, name) {
		return nil
	}
	start := name[:min(len(name), longestCheckName)]
	nearest := slices.MinFunc(checkNames, func(a, b string) int {
		return levenshtein.ComputeDistance(start, a) - levenshtein.ComputeDistance(start, b)
	})
	return field.ErrorList{field.Invalid(path, name, "is no check's name; did you mean "+nearest+"?")}
}

func validateStatusField(path *field.Path, value string) field.ErrorList {
	if !statusFieldPattern.MatchString(value) {
		return unless(value == "", path, value, "must be a field under status, such as status.gke")
	}
	return unless(!slices.Contains(takenStatusFields, strings.Split(value, ".")[1]), path, value, "belongs to Crossplane; choose another, such as status.gke")
}

// eachItem looks at no item of a list that is too long.
func eachItem[T any](path *field.Path, items []T, limit int, validate func(*field.Path, T) field.ErrorList) (errs field.ErrorList) {
	if len(items) > limit {
		return tooMany(path, len(items), limit)
	}
	for i, item := range items {
		errs = append(errs, validate(path.Index(i), item)...)
	}
	return errs
}

func unless(isValid bool, path *field.Path, value any, detail string) field.ErrorList {
	if isValid {
		return nil
	}
	return field.ErrorList{field.Invalid(path, value, detail)}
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
