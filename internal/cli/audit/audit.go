// Package audit says who holds which range in a saved fleet, and what is wrong
// with it. It reads resources, networks and pools as the function does.
package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/plan"
)

// A Request is what to audit.
type Request struct {
	// Input comes from v1beta1.Parse.
	Input *v1beta1.Input
	// Managed is what Crossplane has, and Listed is what gcloud lists, converted.
	Managed, Listed []map[string]any
	// Network limits the report to the networks of a name, path or URL.
	Network string
	Now     time.Time
}

type auditor struct {
	Request
	plan.Settings

	index    *fleet.Index
	holders  []*holder
	holderOf map[*gke.Resource]*holder
	sections []*section
}

// Run audits a fleet. The only error is a network that nothing is in.
func Run(req Request) (Report, error) {
	a := &auditor{Request: req, Settings: plan.NewSettings(req.Input), holderOf: map[*gke.Resource]*holder{}}
	a.findHolders(fleet.New(req.Managed), fleet.New(req.Listed))
	a.findSections()
	if err := a.choose(); err != nil {
		return Report{}, err
	}
	holdings := a.findHoldings()
	a.review(holdings)
	return a.report(holdings), nil
}

// choose marks the sections to show.
func (a *auditor) choose() error {
	want, _ := gke.ParseName(gke.Network, a.Network)
	var names []string
	found := a.Network == ""
	for _, s := range a.sections {
		inProject := want.Project == "" || !s.isExact() || s.project == want.Project
		s.shown = a.Network == "" || s.name != "" && s.name == want.Name && inProject
		found = found || s.shown
		if s.name != "" {
			names = append(names, gke.Quote(s.name))
		}
	}
	if found {
		return nil
	}
	const most = 10
	if names = slices.Compact(names); len(names) > most {
		names = append(names[:most], "and more")
	}
	return fmt.Errorf("cannot find the network %s; the files have %s", gke.Quote(a.Network), cmp.Or(strings.Join(names, ", "), "none"))
}

func (a *auditor) report(holdings []*holding) Report {
	report := Report{FormatVersion: formatVersion, Networks: []Network{}, Overlaps: a.findOverlaps(holdings)}
	for _, h := range holdings {
		h.section().ranges = append(h.section().ranges, h.describe())
	}

	pools := a.newPoolMeter()
	for _, s := range a.sections {
		if !s.shown {
			continue
		}
		report.Networks = append(report.Networks, Network{
			ID: s.id, Name: s.name, Project: s.project, ProviderConfig: s.config,
			Ranges: s.ranges, Pools: pools.measure(s), Findings: s.findings,
		})
		report.Summary.Networks++
		report.Summary.Clusters += s.clusters
		report.Summary.Ranges += len(s.ranges)
		report.Summary.Findings += len(s.findings)
	}
	for _, overlap := range report.Overlaps {
		if overlap.Certain {
			report.Summary.Overlaps++
		} else {
			report.Summary.PossibleOverlaps++
		}
	}

	// A peer's ranges are as much in the way as a network's own.
	for _, h := range holdings {
		if !h.inCrossplane && (h.section().shown || h.section().bearsOnShown) {
			report.outside = append(report.outside, h.party())
		}
	}
	return report
}
