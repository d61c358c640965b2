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
		isInUse := c.Existing != nil && c.Existing.Text(gke.AtProvider, field) == c.text(field)
		if name := c.text(field); name != "" && !slices.Contains(has, name) && !isInUse {
			missing = append(missing, c.path(field)+" is "+words.Quote(name))
		}
	}
	return when(len(missing) > 0, "%s, but %s has %s", strings.Join(missing, " and "), subnetwork, cmp.Or(words.QuoteAll(has), "no secondary range"))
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
