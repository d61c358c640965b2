package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

const namesShown = 12

var rangeNameChecks = []Row{{
	Name: "range-name", Severity: Refuses, roles: clusters,
	find:   findMissingRangeName,
	remedy: "correct the name, or add that range to the Subnetwork",
}, {
	Name: "extra-range-name", Severity: Refuses, IsOfAbsence: true, roles: []gke.Role{gke.Cluster, gke.NodePool},
	find:   findMissingExtraRange,
	remedy: "correct the name, or add that range to the Subnetwork",
}, {
	Name: "one-range-for-both", Severity: Refuses, roles: clusters,
	find: func(c *checker) string {
		name := c.text(gke.PodRangeName)
		return when(name != "" && name == c.text(gke.ServicesRangeName), "%s and %s are both %s", c.path(gke.PodRangeName), c.path(gke.ServicesRangeName), words.Quote(name))
	},
	remedy: "give services a range of their own, or leave their name out",
}, {
	Name: "shared-range", Severity: Refuses, roles: clusters,
	find:   findSharedRange,
	remedy: "give this cluster a range of its own",
}}

func findMissingRangeName(c *checker) string {
	if c.text(gke.PodRangeName) == "" && c.text(gke.ServicesRangeName) == "" || c.isOn(gke.CreateSubnetwork) {
		return ""
	}
	subnetwork := c.target(gke.Subnetwork)
	if subnetwork == nil || !subnetwork.isWhole() {
		return ""
	}
	has := subnetwork.rangeNames()
	var missing []string
	for _, field := range []gke.Field{gke.PodRangeName, gke.ServicesRangeName} {
		// A running cluster has its range, whatever the Subnetwork's last status says.
		name := c.text(field)
		if name != "" && !slices.Contains(has, name) && !c.reportsRange(field, name) {
			missing = append(missing, c.path(field)+" is "+words.Quote(name))
		}
	}
	return when(len(missing) > 0, "%s, but %s", strings.Join(missing, " and "), subnetwork.describeRanges(has))
}

// findMissingExtraRange is for a cluster's additional pod ranges, and for the range that a NodePool names.
func findMissingExtraRange(c *checker) string {
	if c.Role() == gke.Cluster {
		return c.describeMissing(&c.facts, gke.MorePodRangeNames, "has", c.morePodRanges())
	}
	name := c.text(gke.PodRangeName)
	if name == "" || c.isOn(gke.CreatePodRange) || c.asks(gke.PoolSubnetwork) {
		return ""
	}
	// A pool may be put in any of its cluster's subnets, and those of an import are unknown.
	cluster := c.target(gke.Cluster)
	if cluster == nil || !cluster.isWhole() || cluster.has(gke.MoreSubnetworks) {
		return ""
	}
	return c.describeMissing(cluster, gke.PodRangeName, "is", []string{name})
}

// describeMissing names those of a field's ranges that a cluster's Subnetwork certainly lacks.
func (c *checker) describeMissing(cluster *facts, field gke.Field, verb string, names []string) string {
	// A Subnetwork's status is late to show a range that GKE has made, or that the resource is known to use.
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" || gke.MadeFor(name) != "" || c.reportsRange(field, name) })
	if len(names) == 0 || cluster.isKnownOn(gke.AutoIPAM) {
		return ""
	}
	subnetwork := cluster.target(gke.Subnetwork)
	if subnetwork == nil || !subnetwork.isWhole() {
		return ""
	}
	has := subnetwork.rangeNames()
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(has, name) || c.isUsedOrMade(subnetwork, cluster, name) })
	if len(names) == 0 {
		return ""
	}
	// A value of the wrong type in one of these may hide the pool that creates the range.
	subnetwork.read(gke.NetworkName, gke.Location)
	for _, pool := range c.membersOf(cluster.of.Record) {
		c.factsOf(c.draftOf(pool)).read(gke.PodRangeName, gke.CreatePodRange)
	}
	return fmt.Sprintf("%s %s %s, but %s", c.path(field), verb, words.QuoteAll(names), subnetwork.describeRanges(has))
}

// reportsRange reports whether the resource's status has a name in a field, which may be a list.
func (c *checker) reportsRange(field gke.Field, name string) bool {
	return c.Existing != nil && (c.Existing.Text(gke.AtProvider, field) == name || slices.Contains(c.Existing.Texts(gke.AtProvider, field), name))
}

// isUsedOrMade reports whether a NodePool creates a range of some name, or the cluster's status shows that it is in use.
func (c *checker) isUsedOrMade(subnetwork, cluster *facts, name string) bool {
	isReported := func(r *gke.Resource) bool {
		return slices.ContainsFunc(r.NamedPodRanges(gke.AtProvider), func(named gke.NamedRange) bool { return named.Name == name })
	}
	creates := func(r *fleet.Record) bool { return c.sees(r) && c.factsOf(c.draftOf(r)).isOn(gke.CreatePodRange) }
	return slices.ContainsFunc(cluster.copies, isReported) || slices.ContainsFunc(c.usersOf(subnetwork.of.Record, name), creates)
}

func (f facts) describeRanges(names []string) string {
	return fmt.Sprintf("%s has %s", f, cmp.Or(words.QuoteAll(names), "no secondary range"))
}

// rangeNames lists a Subnetwork's secondary ranges, with those that it has announced.
func (f facts) rangeNames() []string {
	f.read(gke.SecondaryRanges)
	names := namesOf(f.of.Unlisted)
	for _, r := range f.copies {
		for _, section := range []gke.Section{gke.ForProvider, gke.InitProvider, gke.AtProvider} {
			names = append(names, r.SecondaryNames(section)...)
		}
		if pending, _ := r.Pending(); pending != nil {
			names = append(names, pending.Spec.SecondaryNames(gke.ForProvider)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func namesOf(slots []gke.Slot) (names []string) {
	for _, slot := range slots {
		names = append(names, slot.Name)
	}
	return names
}

func findSharedRange(c *checker) string {
	names := append(c.morePodRanges(), c.text(gke.PodRangeName), c.text(gke.ServicesRangeName))
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if slices.ContainsFunc(names, func(name string) bool { return c.whyExclusive(name) != "" }) && c.awaitsFleet() {
		return ""
	}
	for _, name := range names {
		for other := range c.before(c.rivalsFor(name)) {
			if why := cmp.Or(c.whyExclusive(name), other.whyExclusive(name)); why != "" && c.isInSubnetOf(other) {
				return fmt.Sprintf("%s uses the range %s too, and two clusters can't share %s", other, words.Quote(name), why)
			}
		}
	}
	return ""
}

// rivalsFor lists the clusters that name a range, and that this one may be unable to share it with. Thousands may share one in peace.
func (c *checker) rivalsFor(name string) []*fleet.Record {
	if c.whyExclusive(name) != "" {
		return c.withTrait(name)
	}
	return remember(c.Memo.exclusive, seen[string]{name, c.seesFleet()}, func() (rivals []*fleet.Record) {
		for _, r := range c.withTrait(name) {
			// One with a value of the wrong type may be exclusive too, and makes unsure only those that come after it.
			probe := c.probe()
			other := probe.factsAbout(r)
			if other != nil && (other.whyExclusive(name) != "" || probe.isUnsure) {
				rivals = append(rivals, r)
			}
		}
		return rivals
	})
}

func (f facts) morePodRanges() []string {
	return f.read(gke.MorePodRangeNames).SpecTexts(gke.MorePodRangeNames)
}

// whyExclusive returns "" if a cluster lets others use a range that it names.
func (f facts) whyExclusive(name string) string {
	switch {
	case gke.MadeFor(name) != "":
		return "a range that GKE made"
	case slices.Contains(f.morePodRanges(), name):
		return "an additional pod range"
	case name == f.actual(gke.ServicesRangeName) && f.latest(gke.DNSScope) == "VPC_SCOPE":
		return "a services range under VPC-scope Cloud DNS"
	}
	return ""
}

// isInSubnetOf is for two clusters of one network.
func (f facts) isInSubnetOf(other *facts) bool {
	name := func(cluster facts) string {
		if named, ok := gke.ParseName(gke.Subnetwork, cluster.actual(gke.SubnetworkName)); ok {
			return named.Name
		}
		if subnetwork := f.checker.Ledger.Target(cluster.of.Record, gke.Subnetwork); subnetwork != nil {
			return cmp.Or(subnetwork.InGCP.Name, fmt.Sprintf("%p", subnetwork))
		}
		return ""
	}
	return f.region() == other.region() && name(f) != "" && name(f) == name(*other)
}
