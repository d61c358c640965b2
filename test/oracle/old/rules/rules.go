// Package rules corrects or refuses what GKE would reject or ignore. A rule is one
// file that registers itself, and has an input field of its own. A check is a row in
// one of the files check_*.go. Each touches only fields of its own.
package rules

import (
	"slices"
	"strings"

	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

// A Subject is one resource under the rules.
type Subject struct {
	// Desired is changed in place.
	Desired *gke.Resource
	// Live is the resource as it exists, or nil for a new one.
	Live *gke.Resource
	// Clusters are the composite's own that a NodePool may belong to.
	Clusters []*gke.Resource
}

// A Report is what the rules did and found.
type Report struct {
	// Changes has one sentence for each rule that changed something.
	Changes []string
	// News has the changes that earlier reconciles didn't make as well.
	News []string
	// Problems refuse a new resource. A live one never has any.
	Problems []string
	Warnings []string

	// Added has the paths of the fields that a check has added to a new resource.
	Added []string
	// NeedsFleet says that a check has yet to see someone else's resource.
	NeedsFleet bool
	// Awaited says what a new resource must wait for before a check can make it safe.
	Awaited string
}

type rule struct {
	name  string
	role  gke.Role
	apply func(*v1beta1.Input, Subject, *Report)
}

var all []rule

// register is for a rule's own file to call, from init.
func register(r rule) {
	all = append(all, r)
	slices.SortFunc(all, func(a, b rule) int { return strings.Compare(a.name, b.name) })
}

// Apply runs every rule, so that all of a resource's problems come together.
func Apply(in *v1beta1.Input, subject Subject) Report {
	var report Report
	for _, r := range all {
		if r.role == subject.Desired.Kind.Role {
			r.apply(in, subject, &report)
		}
	}
	if subject.Live == nil {
		report.News = report.Changes
	} else {
		report.Warnings, report.Problems = append(report.Warnings, report.Problems...), nil
	}
	return report
}

// isLive reports whether the live spec has the field. No rule removes such a
// field: to a provider that would be a change to a running cluster.
func (s Subject) isLive(field gke.Field) bool {
	return s.Live != nil && s.Live.SpecHas(field)
}

// keepLive replaces the author's value of a field with the live one.
func (s Subject) keepLive(field gke.Field) {
	if !s.Desired.SameValue(s.Live, field) {
		for _, section := range gke.SpecSections {
			s.Desired.Unset(section, field)
			s.Desired.Repeat(s.Live, section, field)
		}
	}
}

// mayChange reports whether a rule corrects a mistake. Reject can't refuse a
// live resource, so there the mistake is kept from it as under Fix.
func (s Subject) mayChange(mode v1beta1.RuleMode) bool {
	return mode == v1beta1.RuleModeFix || s.Live != nil
}

// paths spells a field once for each section of the spec that has it.
func paths(r *gke.Resource, field gke.Field) string {
	var found []string
	for _, section := range gke.SpecSections {
		if r.Has(section, field) {
			found = append(found, r.FullPath(section, field))
		}
	}
	return strings.Join(found, ", ")
}
