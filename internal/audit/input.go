package audit

import (
	"fmt"
	"slices"

	"function-gke/internal/words"
)

// reviewInput returns the findings about the input alone. The sections are those that were asked for, with their pools measured.
func (a auditor) reviewInput(shown []*section) []Finding {
	// The control plane's input may well have other pools than the defaults.
	if !a.HasInput {
		return nil
	}
	return slices.Concat(a.findUnknownNetworks(shown), a.findPublicPools(shown), a.findFullPools(shown))
}

// findUnknownNetworks is quiet in the report of one network, as such a name is none of its own.
func (a auditor) findUnknownNetworks(shown []*section) (findings []Finding) {
	if a.Network != "" {
		return nil
	}
	known := namesOf(shown)
	for _, name := range a.Ledger.Unmatched(a.Input) {
		at := a.Locate(name.Field.String())
		message := fmt.Sprintf("%s is %s, which matches no network in the files (they have %s); correct it, or add that network to the files",
			at, words.Quote(name.Spelled), known)
		findings = append(findings, Finding{Type: UnknownNetwork, Field: at, Value: name.Spelled, Message: message})
	}
	return findings
}
