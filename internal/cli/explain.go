package cli

import (
	"slices"
	"strings"

	"function-gke/internal/cli/terminal"
	"function-gke/internal/gke"
	"function-gke/internal/plan"
)

// explain says on standard error what the plan does, or why it refuses.
func explain(s streams, planned *batch, result plan.Result) error {
	// The planner names resources by their keys, and as a composite's.
	replacements := []string{"this composite's ", ""}
	for _, item := range planned.items {
		if item.key != item.name {
			replacements = append(replacements, gke.Quote(item.key), gke.Quote(item.name))
		}
	}
	names := strings.NewReplacer(replacements...)

	if !result.Fatal {
		for _, item := range planned.items {
			if item.authored != nil {
				explainItem(s, item, result)
			}
		}
		if len(result.Resources) == 0 && len(planned.items) > 0 {
			s.say("warning: there is no GKE cluster or Subnetwork to complete")
		}
	}
	for _, event := range result.Events {
		switch {
		case !event.Warning:
		case event.Reason == plan.ReasonNeedsAttention:
			s.say("warning: %s", names.Replace(event.Message))
		default:
			s.say("refused (%s): %s", event.Reason, names.Replace(event.Message))
		}
	}
	if result.Fatal {
		return exitError{exitFound, "refused " + terminal.Count(len(result.Refused), "resource") + ", so nothing is printed"}
	}
	return nil
}

func explainItem(s streams, item *item, result plan.Result) {
	kind, changes := item.authored.Kind, result.Resources[item.key].Changes
	heading := kind.Name + " " + gke.Quote(item.name)
	if item.stored != nil && item.stored.State() == gke.Bound {
		heading += " (exists)"
	}

	lines := slices.Clone(changes)
	if kind.Patched() && len(changes) == 0 {
		lines = append(lines, "unchanged")
	}
	if kind.Patched() && item.stored == nil && len(result.Entries[item.key].Ranges) == 0 {
		lines = append(lines, result.Resources[item.key].Notes...)
	}
	if len(lines) > 0 {
		s.say("%s:", heading)
	}
	for _, line := range lines {
		s.say("  %s", line)
	}
	if item.authored.StoredState() != gke.Bound && item.authored.IsPaused() {
		s.say("warning: %s: it was paused as a proposal, and stays paused; remove its crossplane.io/paused annotation", heading)
	}
}
