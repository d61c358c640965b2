package rules

import (
	"fmt"

	"function-gke/internal/gke"
)

var autoscalerChecks = []Row{{
	Name: "autoscaler-limits", Severity: Refuses, roles: nodePools,
	find:   findWrongLimits,
	remedy: "give one minimum and a maximum that isn't below it, either for each zone or in total",
}, {
	Name: "empty-pool", Severity: Warns, IsForNew: true, roles: nodePools,
	find: func(c *checker) string {
		minimum := c.firstAboveZero(gke.MinNodeCount, gke.TotalMinNodeCount)
		if minimum == 0 || !c.heedsLimits() || c.firstAboveZero(gke.InitialNodeCount, gke.NodeCount) != 0 || !c.isWhole() {
			return ""
		}
		return c.describeNumber(minimum) + ", but the pool is created with no nodes, and the autoscaler doesn't add any just to reach its minimum"
	},
	remedy: "set initialNodeCount, which is per zone",
}, {
	Name: "autoscaler-room", Severity: Warns, IsForNew: true, roles: nodePools,
	find: findOutgrownRange,
	remedy: "lower the maximum, give it larger ranges, or say how many nodes you mean to have in the annotation " + gke.AnnotationMaxNodes +
		" of the cluster, or of a pool that creates its range",
}}

// findWrongLimits takes a 0 for no limit, as the provider sends all four.
func findWrongLimits(c *checker) string {
	if !c.heedsLimits() {
		return ""
	}
	if (c.exists() || c.mayBeImport()) && c.Spec.Has(gke.InitProvider, gke.Autoscaling) {
		return "" // The provider sends those only with a create, so they are at odds with nothing.
	}
	perZone, total := c.firstAboveZero(gke.MaxNodeCount, gke.MinNodeCount), c.firstAboveZero(gke.TotalMaxNodeCount, gke.TotalMinNodeCount)
	if perZone != 0 && total != 0 {
		return fmt.Sprintf("%s and %s, but GKE takes no limit for each zone beside a total one", c.describeNumber(perZone), c.describeNumber(total))
	}
	minimum, maximum := gke.MinNodeCount, gke.MaxNodeCount
	if total != 0 {
		minimum, maximum = gke.TotalMinNodeCount, gke.TotalMaxNodeCount
	}
	return when(c.asks(maximum) && c.number(minimum) > c.number(maximum), "%s, but %s", c.describeNumber(minimum), c.describeNumber(maximum))
}

func findOutgrownRange(c *checker) string {
	hasMaximum := c.heedsLimits() && c.firstAboveZero(gke.MaxNodeCount, gke.TotalMaxNodeCount) != 0
	if !hasMaximum || c.exists() || !c.isWhole() || c.asks(gke.PoolSubnetwork) {
		return ""
	}
	if c.isOn(gke.CreatePodRange) && c.saysMaxNodes() {
		return ""
	}
	cluster := c.target(gke.Cluster)
	if cluster == nil || !cluster.isWhole() || cluster.saysMaxNodes() {
		return ""
	}
	c.read(gke.MachineType, gke.Accelerators) // Its zones follow from these.
	load := c.loadBeside(*cluster)
	if !cluster.isConfined(load) {
		return ""
	}
	return load.Outgrown(cluster.ranges(facts.spaceToBe), c.partOf(c.facts))
}

// saysMaxNodes reports whether the author has said how many nodes are meant. The planner holds that number against the room.
func (f facts) saysMaxNodes() bool { return f.of.Spec.Annotation(gke.AnnotationMaxNodes) != "" }

func (f facts) heedsLimits() bool { return f.read(gke.AutoscalingOn).HeedsLimits() }

// firstAboveZero returns the first of some numeric fields that is above 0, or no field.
func (f facts) firstAboveZero(fields ...gke.Field) gke.Field {
	f.read(fields...)
	for _, field := range fields {
		if f.number(field) > 0 {
			return field
		}
	}
	return 0
}

func (f facts) describeNumber(field gke.Field) string {
	return fmt.Sprintf("%s is %v", f.path(field), f.number(field))
}
