package v1beta1

import (
	"slices"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	maxIgnoredChecks = 100
	// longestCheckName keeps the search for the nearest name short.
	longestCheckName = 64
)

// checkNames has every name that a release has had, so that an input that lists one stays valid.
var checkNames = []string{
	"add-and-remove", "authorized-networks", "auto-mode-space", "autopilot-channel", "autopilot-features", "autopilot-node-config",
	"autoprovisioning-limits", "both-counts", "count-and-autoscaler", "dataplane-policy", "default-pool-size", "docker-range",
	"dual-stack", "first-nodes-fit", "gke-adds-range", "name", "no-node-count", "no-subnet", "node-version", "one-range-for-both",
	"open-private-endpoint", "own-zone", "pod-range-size", "pool-location", "pool-nodes-fit", "pool-region", "private-nodes", "private-routes",
	"proxy-subnet", "public-authorized-network", "range-name", "removed-pool-version", "replacement", "routes-range-size",
	"second-proxy-subnet", "shared-range", "shared-vpc-range", "subnet-region", "unknown-zone", "unlisted-gke-range",
	"upgrades-in-channel", "workload-identity", "zero-nodes",
}

func (c Checks) validate(path *field.Path) field.ErrorList {
	if len(c.Ignore) > maxIgnoredChecks {
		return tooMany(path.Child("ignore"), len(c.Ignore), maxIgnoredChecks)
	}
	errs := oneOf(path.Child("mode"), c.Mode, CheckModeFix, CheckModeReject, CheckModeWarn, CheckModeIgnore)
	for i, name := range c.Ignore {
		if slices.Contains(checkNames, name) {
			continue
		}
		distance := func(known string) int {
			return levenshtein.ComputeDistance(name[:min(len(name), longestCheckName)], known)
		}
		nearest := slices.MinFunc(checkNames, func(a, b string) int { return distance(a) - distance(b) })
		errs = append(errs, field.Invalid(path.Child("ignore").Index(i), name, "is no check's name; did you mean "+nearest+"?"))
	}
	return errs
}
