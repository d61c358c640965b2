package rules

import (
	"slices"
	"strings"

	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

var autopilotChecks = []check{
	{
		Description: Description{
			Name: "autopilot-features", Severity: Fixes,
			Fault:    "An Autopilot cluster switches off vertical or horizontal pod autoscaling, HTTP load balancing or the persistent disk driver. The fix drops those switches",
			Evidence: "Reported in 2022 and 2023: terraform-google-kubernetes-engine 1271, cloud-foundation-fabric 705",
		},
		roles: clusters, mode: autopilotMode,
		find: func(e *exam) string {
			var switches []string
			for _, field := range requiredButOff(e) {
				switches = append(switches, e.path(field))
			}
			return when(len(switches) > 0, "Autopilot requires what %s switches off", strings.Join(switches, ", "))
		},
		remedy: "remove that",
		fix:    func(e *exam) string { return e.drop("Autopilot requires those features", requiredButOff(e)...) },
	},
	{
		Description: Description{
			Name: "autopilot-channel", Severity: Refuses,
			Fault:    "An Autopilot cluster has the release channel `UNSPECIFIED`",
			Evidence: "Docs: release channels",
		},
		roles: clusters, mode: autopilotMode,
		find: func(e *exam) string {
			return when(e.isOn(gke.Autopilot) && e.text(gke.ReleaseChannel) == noChannel, "%s is %s, but an Autopilot cluster is always in a channel", e.path(gke.ReleaseChannel), noChannel)
		},
		remedy: "choose a channel, such as STABLE",
	},
	{
		Description: Description{
			Name: "autopilot-node-config", Severity: Warns,
			Fault:    "An Autopilot cluster has `nodeConfig`",
			Evidence: "Reported: pulumi-gcp 2247, terraform-provider-google 8863",
		},
		roles: clusters, mode: autopilotMode,
		find: func(e *exam) string {
			return when(e.isOn(gke.Autopilot) && e.asks(gke.NodeConfig), "%s is set, but Autopilot's nodes will differ from it, and the provider may then refuse every update", e.path(gke.NodeConfig))
		},
		remedy: "move a service account and scopes to clusterAutoscaling.autoProvisioningDefaults, and remove it",
	},
}

func requiredButOff(e *exam) []gke.Field {
	if !e.isOn(gke.Autopilot) {
		return nil
	}
	return slices.Concat(
		slices.DeleteFunc([]gke.Field{gke.VerticalAutoscaling, gke.DiskDriver}, func(field gke.Field) bool { return !e.isOff(field) }),
		slices.DeleteFunc([]gke.Field{gke.LoadBalancingOff, gke.HorizontalAutoscalingOff}, func(field gke.Field) bool { return !e.isOn(field) }),
	)
}

func autopilotMode(in *v1beta1.Input) v1beta1.CheckMode { return v1beta1.CheckMode(in.Autopilot) }
