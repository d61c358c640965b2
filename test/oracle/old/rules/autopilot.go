package rules

import (
	"fmt"
	"strings"

	"function-gke/internal/words"
	"function-gke/internal/zones"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

func init() { register(rule{name: "autopilot", role: gke.Cluster, apply: autopilot}) }

// ManagedByAutopilot lists the fields that are dropped from an Autopilot
// cluster. Autopilot enforces the protective ones itself, so no security is lost.
var ManagedByAutopilot = []gke.Field{
	gke.ShieldedNodes,
	gke.IntranodeVisibility,
	gke.NetworkPolicy,
	gke.NetworkPolicyAddon,
	gke.DNSCacheAddon,
	gke.StatefulHAAddon,
	gke.RemoveDefaultNodePool,
	gke.MaxPodsPerNode,
	gke.NodeAutoprovisioning,
	gke.ResourceLimits,
}

const enforcingMode = "PROJECT_SINGLETON_POLICY_ENFORCE"

func autopilot(in *v1beta1.Input, s Subject, report *Report) {
	cluster := s.Desired
	if in.Autopilot == v1beta1.RuleModeIgnore || !cluster.IsAutopilot() {
		return
	}
	if s.Live != nil && !s.Live.IsAutopilot() && !s.Live.IsTrue(gke.AtProvider, gke.Autopilot) && s.Live.HasFullStatus() {
		report.Warnings = append(report.Warnings, fmt.Sprintf("%s is true, but a Standard cluster can't become an Autopilot one; set it back, or make a new cluster", paths(cluster, gke.Autopilot)))
	}
	if location := cluster.SpecText(gke.Location); zones.IsZone(location) {
		report.Problems = append(report.Problems, fmt.Sprintf("%s is the zone %s, but an Autopilot cluster is regional; use the region %s",
			paths(cluster, gke.Location), words.Quote(location), words.Quote(zones.Region(location))))
	}

	var changes []string
	if dropped := dropManagedFields(in.Autopilot, s, report); dropped != "" {
		changes = append(changes, "dropped "+dropped+", which Autopilot manages")
	}
	if change := convertBinaryAuthorization(in.Autopilot, s, report); change != "" {
		changes = append(changes, change)
	}
	if len(changes) > 0 {
		report.Changes = append(report.Changes, strings.Join(changes, ", and "))
	}
}

func dropManagedFields(mode v1beta1.RuleMode, s Subject, report *Report) string {
	var live, found []string
	for _, field := range ManagedByAutopilot {
		switch {
		case !s.Desired.SpecHas(field):
		case s.isLive(field) && !s.Live.IsLateInitialized(field):
			live = append(live, paths(s.Desired, field))
			s.keepLive(field)
		default:
			found = append(found, paths(s.Desired, field))
			if s.mayChange(mode) {
				s.Desired.DropFromSpec(field)
			}
		}
	}
	if len(live) > 0 {
		report.Warnings = append(report.Warnings, fmt.Sprintf("Autopilot manages %s; left as the cluster has it", strings.Join(live, ", ")))
	}
	if len(found) > 0 && mode == v1beta1.RuleModeReject {
		report.Problems = append(report.Problems, fmt.Sprintf("Autopilot manages %s; remove that, or set autopilot: Fix", strings.Join(found, ", ")))
	}
	if !s.mayChange(mode) {
		return ""
	}
	return strings.Join(found, ", ")
}

// convertBinaryAuthorization keeps the protection that the old flag asks for.
func convertBinaryAuthorization(mode v1beta1.RuleMode, s Subject, report *Report) string {
	cluster := s.Desired
	if !cluster.SpecHas(gke.BinaryAuthorization) {
		return ""
	}
	flag, section := paths(cluster, gke.BinaryAuthorization), cluster.SpecSection(gke.BinaryAuthorization)
	enabled, evaluation := cluster.SpecIsTrue(gke.BinaryAuthorization), cluster.SpecText(gke.BinaryAuthorizationMode)
	if evaluation == "EVALUATION_MODE_UNSPECIFIED" {
		evaluation, section = "", cluster.SpecSection(gke.BinaryAuthorizationMode)
	}
	remedy := "remove it"
	if enabled {
		remedy = "replace it with evaluationMode: " + enforcingMode
	}

	switch {
	// A flag that is newly switched on is converted, so that the protection is had.
	case s.isLive(gke.BinaryAuthorization) && !s.Live.IsLateInitialized(gke.BinaryAuthorization) && (!enabled || s.Live.SpecIsTrue(gke.BinaryAuthorization)):
		s.keepLive(gke.BinaryAuthorization)
		report.Warnings = append(report.Warnings, fmt.Sprintf("Autopilot doesn't take %s; left as the cluster has it", flag))
		return ""
	case evaluation != "" && enabled != strings.HasSuffix(evaluation, enforcingMode):
		report.Problems = append(report.Problems, fmt.Sprintf("%s is %t, which contradicts evaluationMode %s; keep only the mode that you mean", flag, enabled, words.Quote(evaluation)))
		return ""
	case mode == v1beta1.RuleModeReject:
		report.Problems = append(report.Problems, fmt.Sprintf("Autopilot doesn't take %s; %s, or set autopilot: Fix", flag, remedy))
	}
	if !s.mayChange(mode) {
		return ""
	}

	change := "dropped " + flag
	if enabled && evaluation == "" {
		cluster.Set(section, gke.BinaryAuthorizationMode, enforcingMode)
		change = fmt.Sprintf("replaced %s with evaluationMode: %s", flag, enforcingMode)
	}
	cluster.DropFromSpec(gke.BinaryAuthorization)
	return change
}
