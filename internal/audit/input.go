package audit

import (
	"fmt"

	"function-gke/internal/fleet"
	"function-gke/internal/words"
)

// A view is what a review of the input looks at: the sections that were asked for, with their pools measured, and every allocation.
type view struct {
	shown       []*section
	allocations []*fleet.Allocation
}

// inputReviews has a row for each type of finding that names a field of the input.
var inputReviews = []struct {
	findingType FindingType
	find        func(auditor, view) []Finding
}{
	{UnknownNetwork, auditor.findUnknownNetworks},
	{PublicRange, auditor.findPublicPools},
	{PoolFull, auditor.findFullPools},
	{Unseen, auditor.findUnseen},
}

// reviewInput adds each finding that has a holder to its section, and returns the others.
func (a auditor) reviewInput(shown []*section, allocations []*fleet.Allocation) (others []Finding) {
	// The control plane's input may well have other pools than the defaults, or reserve all that gcloud shows.
	if !a.HasInput {
		return nil
	}
	for _, row := range inputReviews {
		for _, finding := range row.find(a, view{shown, allocations}) {
			finding.Type = row.findingType
			if finding.under == nil {
				others = append(others, finding)
			} else {
				finding.under.Findings = append(finding.under.Findings, finding)
			}
		}
	}
	return others
}

// findUnknownNetworks is quiet in the report of one network, as such a name is none of its own.
func (a auditor) findUnknownNetworks(v view) (findings []Finding) {
	if a.Network != "" {
		return nil
	}
	known := namesOf(v.shown)
	for _, name := range a.Ledger.Unmatched(a.Input) {
		at := a.Locate(name.Field.String())
		message := fmt.Sprintf("%s is %s, which matches no network in the files (they have %s); correct or remove it, or add that network to the files",
			at, words.Quote(name.Spelled), known)
		findings = append(findings, Finding{Field: at, Value: name.Spelled, Message: message})
	}
	return findings
}
