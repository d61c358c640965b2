package rules

import (
	"slices"
	"strings"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
)

var autopilotChecks = []row{
	{
		Description: Description{
			Name: "autopilot-features", Severity: Fixes,
			Fault:    "An Autopilot cluster switches off vertical or horizontal pod autoscaling, HTTP load balancing or the persistent disk driver. The fix drops those switches",
			Evidence: "Reported in 2022 and 2023: terraform-google-kubernetes-engine 1271, cloud-foundation-fabric 705",
		},
		roles: clusters, mode: autopilotMode,
		find: func(c *checker) string {
			var switches []string
			for _, field := range requiredButOff(c) {
				switches = append(switches, c.path(field))
			}
			return when(len(switches) > 0, "Autopilot requires what %s switches off", strings.Join(switches, ", "))
		},
		remedy: "remove that",
		fix:    func(c *checker) string { return c.drop("Autopilot requires those features", requiredButOff(c)...) },
	},
	{
		Description: Description{
			Name: "autopilot-channel", Severity: Refuses,
			Fault:    "An Autopilot cluster has the release channel `UNSPECIFIED`",
			Evidence: "Docs: release channels",
		},
		roles: clusters, mode: autopilotMode,
		find: func(c *checker) string {
			return when(c.isOn(gke.Autopilot) && c.text(gke.ReleaseChannel) == noChannel, "%s is %s, but an Autopilot cluster is always in a channel", c.path(gke.ReleaseChannel), noChannel)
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
		find: func(c *checker) string {
			return when(c.isOn(gke.Autopilot) && c.asks(gke.NodeConfig), "%s is set, but Autopilot's nodes will differ from it, and the provider may then refuse every update", c.path(gke.NodeConfig))
		},
		remedy: "move a service account and scopes to clusterAutoscaling.autoProvisioningDefaults, and remove it",
	},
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

func autopilotMode(in *v1beta1.Input) v1beta1.CheckMode { return v1beta1.CheckMode(in.Autopilot) }
