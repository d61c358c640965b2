package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/gke"
)

const (
	dataplaneV2 = "ADVANCED_DATAPATH"
	noChannel   = "UNSPECIFIED"
)

var settingChecks = []check{
	{
		Description: Description{
			Name: "upgrades-in-channel", Severity: Warns,
			Fault:    "A NodePool has `autoUpgrade` or `autoRepair` off, and its cluster is in a release channel, as it is by default",
			Evidence: "Reported, from 2020 to 2023: provider-upjet-gcp 324. Today's docs name no such limit",
		},
		roles:  nodePools,
		find:   findManagementOff,
		remedy: "switch it on, or set the cluster's channel to UNSPECIFIED",
	},
	{
		Description: Description{
			Name: "dataplane-policy", Severity: Fixes,
			Fault:    "A Dataplane V2 cluster enables `networkPolicy`. The fix drops that block, as Dataplane V2 always enforces policy",
			Evidence: "Docs, and source. Reported: terraform-provider-google 11334",
		},
		roles: clusters,
		find: func(e *exam) string {
			return when(e.isOn(gke.NetworkPolicyOn) && hasDataplaneV2(e), "%s is true, which GKE refuses beside %s: %s", e.path(gke.NetworkPolicyOn), e.path(gke.Datapath), dataplaneV2)
		},
		remedy: "remove networkPolicy, as Dataplane V2 always enforces policy",
		fix:    func(e *exam) string { return e.drop("Dataplane V2 enforces policy itself", gke.NetworkPolicy) },
	},
	{
		Description: Description{
			Name: "dual-stack", Severity: Refuses, IsOfAbsence: true,
			Fault:    "A Standard cluster has `stackType: IPV4_IPV6` without Dataplane V2, or is routes-based, or is in an auto-mode network",
			Evidence: "Docs: VPC-native clusters",
		},
		roles:  clusters,
		find:   findDualStackUnmet,
		remedy: "dual stack needs a VPC-native cluster with Dataplane V2 in a custom-mode network, so change that or use IPV4",
	},
	{
		Description: Description{
			Name: "autoprovisioning-limits", Severity: Refuses, IsOfAbsence: true,
			Fault:    "Node auto-provisioning is on without limits for `cpu` and `memory`",
			Evidence: "Source: the provider's manual. Reported in 2025: terraform-provider-google 24232",
		},
		roles: clusters,
		find: func(e *exam) string {
			limited := e.entries(gke.ResourceLimits, gke.LimitedResourceKey)
			missing := slices.DeleteFunc([]string{"cpu", "memory"}, func(resource string) bool { return slices.Contains(limited, resource) })
			return when(e.isOn(gke.NodeAutoprovisioning) && !e.isAutopilot() && len(missing) > 0,
				"%s is true, but %s has no limit for %s", e.path(gke.NodeAutoprovisioning), e.path(gke.ResourceLimits), strings.Join(missing, " or "))
		},
		remedy: "give a maximum for cpu and for memory",
	},
	{
		Description: Description{
			Name: "removed-pool-version", Severity: Fixes, IsForNew: true,
			Fault:    "A cluster has `nodeVersion` beside `removeDefaultNodePool`. The fix drops the version",
			Evidence: "Source: the provider refuses it. Reported: provider-upjet-gcp 75",
		},
		roles: clusters,
		find: func(e *exam) string {
			return when(e.asks(gke.NodeVersion) && e.isOn(gke.RemoveDefaultNodePool), "%s is %s, which the provider refuses beside %s",
				e.path(gke.NodeVersion), words.Quote(e.text(gke.NodeVersion)), e.path(gke.RemoveDefaultNodePool))
		},
		remedy: "remove it, and give the NodePools their version",
		fix: func(e *exam) string {
			if e.exists() && e.isLive(gke.NodeVersion) && !e.Live.IsLateInitialized(gke.NodeVersion) {
				return "" // The provider has taken it, and an edit is the author's.
			}
			return e.drop("it is only for the default pool, which is removed", gke.NodeVersion)
		},
	},
	{
		Description: Description{
			Name: "node-version", Severity: Refuses, IsForNew: true,
			Fault:    "A cluster's `nodeVersion` isn't its `minMasterVersion`, up to the first hyphen",
			Evidence: "Source: the provider refuses it",
		},
		roles: clusters,
		find: func(e *exam) string {
			nodes, _, _ := strings.Cut(e.text(gke.NodeVersion), "-")
			master, _, _ := strings.Cut(e.text(gke.MasterVersion), "-")
			return when(nodes != "" && nodes != master && !e.isOn(gke.RemoveDefaultNodePool), "%s is %s, but %s is %s",
				e.path(gke.NodeVersion), words.Quote(e.text(gke.NodeVersion)), e.path(gke.MasterVersion), cmp.Or(when(master == "", "not set"), words.Quote(e.text(gke.MasterVersion))))
		},
		remedy: "make them equal, or remove nodeVersion",
	},
	{
		Description: Description{
			Name: "workload-identity", Severity: Refuses, IsForNew: true,
			Fault:    "A NodePool has the mode `GKE_METADATA`, and its cluster has no `workloadIdentityConfig`",
			Evidence: "Source: GKE's API",
		},
		roles: nodePools,
		find: func(e *exam) string {
			if e.text(gke.MetadataMode) != "GKE_METADATA" {
				return ""
			}
			cluster := e.target(gke.Cluster)
			return when(cluster != nil && cluster.isWhole() && !cluster.has(gke.WorkloadIdentity) && !cluster.isAutopilot(),
				"%s is GKE_METADATA, but %s has no workloadIdentityConfig", e.path(gke.MetadataMode), cluster)
		},
		remedy: "give the cluster a workload pool",
	},
	{
		Description: Description{
			Name: "private-routes", Severity: Warns, IsForNew: true,
			Fault:    "A routes-based cluster has private nodes",
			Evidence: "Docs, for 1.28 and earlier. Reported in 2020",
		},
		roles: clusters,
		find: func(e *exam) string {
			return when(e.isOn(gke.PrivateNodes) && e.isRoutesBased(), "%s is true, but %s makes the cluster routes-based, which GKE may refuse", e.path(gke.PrivateNodes), e.whatAsksForRoutes())
		},
		remedy: "make it VPC-native, with ipAllocationPolicy",
	},
}

// hasDataplaneV2 must be sure, as a cluster without it would be left with no network policy. An
// import's provider ignores initProvider, and refuses any update that would change the dataplane.
func hasDataplaneV2(e *exam) bool {
	if e.Live != nil && e.Live.HasFullStatus() && e.Live.HasStatus() && e.Live.Kind.Declares(gke.AtProvider, gke.Datapath) {
		return e.Live.Text(gke.AtProvider, gke.Datapath) == dataplaneV2
	}
	return e.actual(gke.Datapath) == dataplaneV2 && (e.isWhole() || e.Desired.Has(gke.ForProvider, gke.Datapath))
}

func findManagementOff(e *exam) string {
	var off []string
	for _, field := range []gke.Field{gke.AutoUpgrade, gke.AutoRepair} {
		if e.isOff(field) && !e.isAccepted(field) {
			off = append(off, e.path(field)+" is false")
		}
	}
	if len(off) == 0 {
		return ""
	}
	cluster := e.target(gke.Cluster)
	if cluster == nil || !cluster.asked.Kind.Declares(gke.ForProvider, gke.ReleaseChannel) || !cluster.has(gke.ReleaseChannel) && !cluster.isWhole() {
		return ""
	}
	channel := cmp.Or(cluster.latest(gke.ReleaseChannel), "REGULAR")
	return when(channel != noChannel, "%s, which GKE may refuse, as %s is in the release channel %s", strings.Join(off, " and "), cluster, words.Quote(channel))
}

func findDualStackUnmet(e *exam) string {
	if e.text(gke.StackType) != "IPV4_IPV6" || e.isAutopilot() {
		return ""
	}
	var unmet []string
	if e.actual(gke.Datapath) != dataplaneV2 {
		unmet = append(unmet, e.path(gke.Datapath)+" isn't "+dataplaneV2)
	}
	if e.isRoutesBased() {
		unmet = append(unmet, e.whatAsksForRoutes()+" makes it routes-based")
	}
	if network := e.ownNetwork(); isKnownMode(network, true) {
		unmet = append(unmet, fmt.Sprintf("%s is auto-mode", network))
	}
	return when(len(unmet) > 0, "%s is IPV4_IPV6, but %s", e.path(gke.StackType), strings.Join(unmet, ", and "))
}

func (f facts) whatAsksForRoutes() string {
	for _, field := range []gke.Field{gke.NetworkingMode, gke.UseRoutes, gke.UseIPAliases} {
		if f.asks(field) {
			return f.path(field)
		}
	}
	return f.path(gke.RoutesPodRange) + " alone"
}
