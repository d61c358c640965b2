package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

const (
	dataplaneV2 = "ADVANCED_DATAPATH"
	noChannel   = "UNSPECIFIED"
)

var settingChecks = []Row{{
	Name: "upgrades-in-channel", Severity: Warns, roles: nodePools,
	find:   findManagementOff,
	remedy: "switch it on, and hold upgrades back with a maintenance exclusion on the cluster",
}, {
	Name: "dataplane-policy", Severity: Fixes, roles: clusters,
	find: func(c *checker) string {
		return when(c.isOn(gke.NetworkPolicyOn) && hasDataplaneV2(c), "%s is true, which GKE refuses beside %s: %s", c.path(gke.NetworkPolicyOn), c.path(gke.Datapath), dataplaneV2)
	},
	remedy: "remove networkPolicy, as Dataplane V2 always enforces policy",
	fix:    func(c *checker) string { return c.drop("Dataplane V2 enforces policy itself", gke.NetworkPolicy) },
}, {
	Name: "dual-stack", Severity: Refuses, IsOfAbsence: true, roles: clusters,
	find:   findDualStackUnmet,
	remedy: "dual stack needs a VPC-native cluster with Dataplane V2 in a custom-mode network, so change that or use IPV4",
}, {
	Name: "autoprovisioning-limits", Severity: Refuses, IsOfAbsence: true, roles: clusters,
	find: func(c *checker) string {
		limited := c.entries(gke.ResourceLimits, gke.LimitedResourceKey)
		missing := slices.DeleteFunc([]string{"cpu", "memory"}, func(resource string) bool { return slices.Contains(limited, resource) })
		return when(c.isOn(gke.NodeAutoprovisioning) && !c.isKnownOn(gke.Autopilot) && len(missing) > 0,
			"%s is true, but %s has no limit for %s", c.path(gke.NodeAutoprovisioning), c.path(gke.ResourceLimits), strings.Join(missing, " or "))
	},
	remedy: "give a maximum for cpu and for memory",
}, {
	Name: "removed-pool-version", Severity: Fixes, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		return when(c.asks(gke.NodeVersion) && c.isOn(gke.RemoveDefaultNodePool), "%s is %s, which the provider refuses beside %s",
			c.path(gke.NodeVersion), words.Quote(c.text(gke.NodeVersion)), c.path(gke.RemoveDefaultNodePool))
	},
	remedy: "remove it, and give the NodePools their version",
	fix: func(c *checker) string {
		if c.exists() && c.isAuthorsLive(gke.NodeVersion) {
			return "" // The provider has taken it, and an edit is the author's.
		}
		return c.drop("it is only for the default pool, which is removed", gke.NodeVersion)
	},
}, {
	Name: "node-version", Severity: Refuses, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		nodes, _, _ := strings.Cut(c.text(gke.NodeVersion), "-")
		master, _, _ := strings.Cut(c.text(gke.MasterVersion), "-")
		return when(nodes != "" && nodes != master && !c.isOn(gke.RemoveDefaultNodePool), "%s is %s, but %s is %s",
			c.path(gke.NodeVersion), words.Quote(c.text(gke.NodeVersion)), c.path(gke.MasterVersion), cmp.Or(when(master == "", "not set"), words.Quote(c.text(gke.MasterVersion))))
	},
	remedy: "make them equal, or remove nodeVersion",
}, {
	Name: "workload-identity", Severity: Refuses, IsForNew: true, roles: nodePools,
	find: func(c *checker) string {
		if c.text(gke.MetadataMode) != "GKE_METADATA" {
			return ""
		}
		cluster := c.target(gke.Cluster)
		return when(cluster != nil && cluster.isWhole() && !cluster.has(gke.WorkloadIdentity) && !cluster.isKnownOn(gke.Autopilot),
			"%s is GKE_METADATA, but %s has no workloadIdentityConfig", c.path(gke.MetadataMode), cluster)
	},
	remedy: "give the cluster a workload pool",
}, {
	Name: "private-routes", Severity: Warns, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		return when(c.isOn(gke.PrivateNodes) && c.isRoutesBased(), "%s is true, but %s makes the cluster routes-based, which GKE may refuse", c.path(gke.PrivateNodes), c.whatAsksForRoutes())
	},
	remedy: "make it VPC-native, with ipAllocationPolicy",
}}

// hasDataplaneV2 must be sure, as a cluster without it would be left with no network policy. An
// import's provider ignores initProvider, and refuses any update that would change the dataplane.
func hasDataplaneV2(c *checker) bool {
	if c.Existing != nil && c.Existing.HasFullStatus() && c.Existing.HasStatus() && c.Existing.Kind.Declares(gke.AtProvider, gke.Datapath) {
		return c.Existing.Text(gke.AtProvider, gke.Datapath) == dataplaneV2
	}
	return c.actual(gke.Datapath) == dataplaneV2 && (c.isWhole() || c.Spec.Has(gke.ForProvider, gke.Datapath))
}

func findManagementOff(c *checker) string {
	var off []string
	for _, field := range []gke.Field{gke.AutoUpgrade, gke.AutoRepair} {
		if c.isOff(field) && !c.isAccepted(field) {
			off = append(off, c.path(field)+" is false")
		}
	}
	if len(off) == 0 {
		return ""
	}
	cluster := c.target(gke.Cluster)
	if cluster == nil || !cluster.of.Spec.Kind.Declares(gke.ForProvider, gke.ReleaseChannel) || !cluster.has(gke.ReleaseChannel) && !cluster.isWhole() {
		return ""
	}
	if cluster.isKnownOn(gke.AlphaFeatures) {
		return "" // An alpha cluster is in no channel, and GKE requires both to be off there.
	}
	channel := cmp.Or(cluster.latest(gke.ReleaseChannel), "REGULAR")
	return when(channel != noChannel, "%s, which GKE may refuse, as %s is in the release channel %s", strings.Join(off, " and "), cluster, words.Quote(channel))
}

func findDualStackUnmet(c *checker) string {
	if c.text(gke.StackType) != "IPV4_IPV6" || c.isKnownOn(gke.Autopilot) {
		return ""
	}
	var unmet []string
	if c.actual(gke.Datapath) != dataplaneV2 {
		unmet = append(unmet, c.path(gke.Datapath)+" isn't "+dataplaneV2)
	}
	if c.isRoutesBased() {
		unmet = append(unmet, c.whatAsksForRoutes()+" makes it routes-based")
	}
	if network := c.ownNetwork(); isKnownMode(network, true) {
		unmet = append(unmet, fmt.Sprintf("%s is auto-mode", network))
	}
	return when(len(unmet) > 0, "%s is IPV4_IPV6, but %s", c.path(gke.StackType), strings.Join(unmet, ", and "))
}

func (f facts) whatAsksForRoutes() string {
	for _, field := range []gke.Field{gke.NetworkingMode, gke.UseRoutes, gke.UseIPAliases} {
		if f.asks(field) {
			return f.path(field)
		}
	}
	return f.path(gke.RoutesPodRange) + " alone"
}
