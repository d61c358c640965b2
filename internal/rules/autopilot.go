package rules

import (
	"fmt"
	"slices"
	"strings"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
	"function-gke/internal/zones"
)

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

func autopilot(c *checker) {
	cluster := c.Spec
	if !cluster.IsAutopilot() {
		return
	}
	if c.Existing != nil && !c.Existing.RunsAutopilot() && c.Existing.HasFullStatus() {
		c.Warn("%s is true, but a Standard cluster can't become an Autopilot one; set it back, or make a new cluster", paths(cluster, gke.Autopilot))
	}
	if location := cluster.SpecText(gke.Location); zones.IsZone(location) {
		c.problem("%s is the zone %s, but an Autopilot cluster is regional; use the region %s",
			paths(cluster, gke.Location), words.Quote(location), words.Quote(zones.Region(location)))
	}

	var changes []string
	if dropped := dropManagedFields(c); dropped != "" {
		changes = append(changes, "dropped "+dropped+", which Autopilot manages")
	}
	if change := convertBinaryAuthorization(c); change != "" {
		changes = append(changes, change)
	}
	if len(changes) > 0 {
		c.correct(strings.Join(changes, ", and "))
	}
}

func dropManagedFields(c *checker) string {
	var live, found []string
	for _, field := range ManagedByAutopilot {
		switch {
		case !c.Spec.SpecHas(field):
		case c.isAuthorsLive(field):
			live = append(live, paths(c.Spec, field))
			c.keepLive(field)
		default:
			found = append(found, paths(c.Spec, field))
			if c.mayFix() {
				c.Spec.DropFromSpec(field)
			}
		}
	}
	if len(live) > 0 {
		c.Warn("Autopilot manages %s; left as the cluster has it", strings.Join(live, ", "))
	}
	if len(found) > 0 && c.mode == v1beta1.CheckModeReject {
		c.problem("Autopilot manages %s; remove that, or set autopilot: Fix", strings.Join(found, ", "))
	}
	if !c.mayFix() {
		return ""
	}
	return strings.Join(found, ", ")
}

// convertBinaryAuthorization keeps the protection that the old flag asks for.
func convertBinaryAuthorization(c *checker) string {
	cluster := c.Spec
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
	case c.isAuthorsLive(gke.BinaryAuthorization) && (!enabled || c.Existing.SpecIsTrue(gke.BinaryAuthorization)):
		c.keepLive(gke.BinaryAuthorization)
		c.Warn("Autopilot doesn't take %s; left as the cluster has it", flag)
		return ""
	case evaluation != "" && enabled != strings.HasSuffix(evaluation, enforcingMode):
		c.problem("%s is %t, which contradicts evaluationMode %s; keep only the mode that you mean", flag, enabled, words.Quote(evaluation))
		return ""
	case c.mode == v1beta1.CheckModeReject:
		c.problem("Autopilot doesn't take %s; %s, or set autopilot: Fix", flag, remedy)
	}
	if !c.mayFix() {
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

// autopilotNodePool refuses rather than fixes, as Crossplane deletes a resource that is left out.
func autopilotNodePool(c *checker) {
	clusters := c.Ledger.OwnTargets(c.Record, gke.Cluster)
	if c.Own == nil {
		clusters = c.Ledger.Targets(c.Record, gke.Cluster)
	}
	if len(clusters) > 0 && !slices.ContainsFunc(clusters, func(cluster *fleet.Record) bool { return !cluster.IsAutopilot() }) {
		c.problem("its cluster is an Autopilot one, which makes its own nodes; compose the NodePool only for Standard clusters")
	}
}

var autopilotChecks = []Row{{
	Name: "autopilot-features", Severity: Fixes, roles: clusters, mode: autopilotMode,
	find: func(c *checker) string {
		var switches []string
		for _, field := range requiredButOff(c) {
			switches = append(switches, c.path(field))
		}
		return when(len(switches) > 0, "Autopilot requires what %s switches off", strings.Join(switches, ", "))
	},
	remedy: "remove that",
	fix:    func(c *checker) string { return c.drop("Autopilot requires those features", requiredButOff(c)...) },
}, {
	Name: "autopilot-channel", Severity: Refuses, roles: clusters, mode: autopilotMode,
	find: func(c *checker) string {
		return when(c.isOn(gke.Autopilot) && c.text(gke.ReleaseChannel) == noChannel, "%s is %s, but an Autopilot cluster is always in a channel", c.path(gke.ReleaseChannel), noChannel)
	},
	remedy: "choose a channel, such as STABLE",
}, {
	Name: "autopilot-node-config", Severity: Warns, roles: clusters, mode: autopilotMode,
	find: func(c *checker) string {
		return when(c.isOn(gke.Autopilot) && c.asks(gke.NodeConfig), "%s is set, but Autopilot's nodes will differ from it, and the provider may then refuse every update", c.path(gke.NodeConfig))
	},
	remedy: "move a service account and scopes to clusterAutoscaling.autoProvisioningDefaults, and remove it",
}, {
	// A provider copies these defaults into the spec of every Autopilot cluster that runs, so they are a fault only until then.
	Name: "autopilot-node-defaults", Severity: Fixes, IsForNew: true, roles: clusters, mode: autopilotMode,
	find: func(c *checker) string {
		spec := c.read(gke.NodeDefaults, gke.NodeDefaultsPort, gke.AutoNodesPort)
		return when(c.isOn(gke.Autopilot) && spec.SpecFills(gke.NodeDefaults),
			"%s is set, and with it the provider always sends kubelet settings that Autopilot refuses", c.path(gke.NodeDefaults))
	},
	remedy: "remove it, and set the kubelet's read-only port in nodePoolAutoConfig.nodeKubeletConfig",
	fix:    moveKubeletPort,
}}

// moveKubeletPort puts the author's setting where Autopilot reads it. The blocks around it there are
// among gke's whole blocks, so they are guarded, and taken out again if the cluster turns out to be an import.
func moveKubeletPort(c *checker) string {
	port := c.text(gke.NodeDefaultsPort)
	if port == "" || !c.mayAdd() && !wasPortMoved(c, port) {
		return ""
	}
	from, section := paths(c.Spec, gke.NodeDefaultsPort), c.Spec.SpecSection(gke.NodeDefaultsPort)
	if c.asks(gke.AutoNodesKubelet) {
		if c.text(gke.AutoNodesPort) != port {
			return "" // Only the author knows which of the two is meant.
		}
		c.Spec.DropFromSpec(gke.NodeDefaultsPort)
		return fmt.Sprintf("dropped %s, which repeats %s", from, c.path(gke.AutoNodesPort))
	}
	c.Spec.DropFromSpec(gke.NodeDefaultsPort)
	c.Spec.Set(section, gke.AutoNodesPort, port)
	return fmt.Sprintf("moved %s to %s, where Autopilot reads it", from, c.path(gke.AutoNodesPort))
}

// wasPortMoved reports whether the live spec shows the move. Crossplane removes a field that is left out, so it is then made in every reconcile.
func wasPortMoved(c *checker, port string) bool {
	if !c.isAuthorsLive(gke.AutoNodesPort) {
		return false
	}
	if !c.isAuthorsLive(gke.NodeDefaultsPort) {
		return true
	}
	// A restore loses who wrote what, but a default that differs from the author's is the provider's copy.
	return c.Existing.IsRestored() && c.Existing.SpecText(gke.AutoNodesPort) == port && c.Existing.SpecText(gke.NodeDefaultsPort) != port
}

func requiredButOff(c *checker) []gke.Field {
	if !c.isOn(gke.Autopilot) {
		return nil
	}
	return slices.Concat(
		slices.DeleteFunc([]gke.Field{gke.VerticalAutoscaling, gke.DiskDriver}, func(field gke.Field) bool { return !c.isOff(field) }),
		slices.DeleteFunc([]gke.Field{gke.LoadBalancingOff, gke.HorizontalAutoscalingOff}, func(field gke.Field) bool { return !c.isOn(field) }),
	)
}
