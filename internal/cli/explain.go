package cli

import (
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/plan"
	"function-gke/internal/terminal"
)

// explain says on standard error what the plan does, or why it refuses.
func explain(s streams, items []*item, completed map[*item]plan.Completed, result plan.Result) error {
	if !result.Fatal {
		for _, item := range items {
			if item.Desired != nil {
				explainItem(s, item.Desired, completed[item])
			}
		}
		if len(completed) == 0 && len(items) > 0 {
			s.say("warning: there is no GKE cluster or Subnetwork to complete")
		}
	}
	for _, event := range result.Events {
		switch {
		case !event.Warning:
		case event.Reason == plan.ReasonNeedsAttention:
			s.say("warning: %s", event)
		default:
			s.say("refused (%s): %s", event.Reason, event)
		}
	}
	if result.Fatal {
		return exitError{exitFound, "refused " + terminal.Count(len(result.Refused), "resource") + ", so nothing is printed"}
	}
	return nil
}

func explainItem(s streams, authored *gke.Resource, completed plan.Completed) {
	heading := completed.Subject
	if completed.Exists {
		heading += " (exists)"
	}

	lines := slices.Clone(completed.Changes)
	if authored.Kind.Patched() && len(lines) == 0 {
		lines = append(lines, "unchanged")
	}
	if authored.Kind.Patched() && !completed.Exists && len(completed.Entry.Ranges) == 0 {
		lines = append(lines, completed.Notes...)
	}
	if len(lines) > 0 {
		s.say("%s:", heading)
	}
	for _, line := range lines {
		s.say("  %s", line)
	}
	if authored.AnnotatedState() != gke.Bound && authored.IsPaused() {
		s.say("warning: %s: it was paused as a proposal, and stays paused; remove its crossplane.io/paused annotation", heading)
	}
}
