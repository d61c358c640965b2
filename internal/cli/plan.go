package cli

import (
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/internal/words"
)

// Plan is the plan command.
type Plan struct {
	InputFlags `embed:""`
	Fleet      []string `placeholder:"FILE" sep:"none" help:"Resources whose ranges are taken, from kubectl or gcloud. May be repeated."`
	Observed   []string `placeholder:"FILE" sep:"none" help:"The planned resources as they exist. They keep their ranges and zones. May be repeated."`
	Strict     bool     `help:"Exit 1 on a warning too, or if no document is of a known kind. The output stays the same."`
	GCPFlags   `embed:""`
	Files      []string `arg:"" name:"file" help:"Resources to complete. A file, a folder, or - for standard input."`
}

// Run exits 1 on a refusal, and with --strict on a warning too.
func (c *Plan) Run() error {
	// It holds every document until it prints, so the heap mustn't grow to twice that.
	debug.SetGCPercent(40)
	return withExitCode(c.run(standardStreams(), time.Now()))
}

func (c *Plan) run(s *streams, now time.Time) error {
	files := newReader(s)
	input, err := files.readInput(c.InputFlags)
	if err != nil {
		return err
	}
	planned, err := files.readBatch(c.Files)
	if err != nil {
		return err
	}
	observed, err := files.readFleet(fleet.ObservedFile, c.Observed, planned.mayHave)
	if err != nil {
		return err
	}
	others, err := files.readFleet(fleet.File, c.Fleet, planned.mayHave)
	if err != nil {
		return err
	}
	listed, err := c.readGCP(s, input.Input, slices.Concat(observed, others))
	if err != nil {
		return err
	}
	ledger := fleet.New(slices.Concat(observed, others, listed)...)

	request := plan.Request{Request: life.Request{Input: input.Input, Caller: life.Kubectl}, Now: now}
	for _, item := range planned.known {
		if err := item.match(s, ledger); err != nil {
			return err
		}
		if request.Resources = append(request.Resources, item.Resource); item.Live != nil {
			request.Observed = append(request.Observed, item.Live)
		}
	}
	result := plan.WithFleet(request, ledger)
	for i, item := range planned.known {
		item.completed = result.Resources[i]
	}
	if err := explain(s, planned.items, result); err != nil {
		return err
	}

	// Nothing is printed until all are ready, as the output may go straight to kubectl apply.
	texts := make([]string, len(planned.items))
	for i, item := range planned.items {
		document := item.document
		if item.Desired != nil {
			document = document.With(item.completed.Object())
		}
		text, err := document.YAML()
		if err != nil {
			return err
		}
		texts[i] = string(text)
	}
	if err := s.print(strings.Join(texts, "---\n")); err != nil {
		return err
	}
	return c.verdict(planned, s.warnings)
}

// verdict judges a plan that has been printed.
func (c *Plan) verdict(planned *batch, warnings int) error {
	switch {
	case !c.Strict:
		return nil
	case len(planned.known) == 0:
		return exitError{exitFound, "--strict fails, as no document is of a kind that plan knows"}
	case warnings > 0:
		return exitError{exitFound, "--strict fails on " + words.Count(warnings, "warning")}
	}
	return nil
}

// explain says on standard error what the plan does, or why it refuses.
func explain(s *streams, items []*item, result plan.Result) error {
	if !result.Fatal {
		for _, item := range items {
			if item.Desired != nil {
				explainItem(s, item.Desired, item.completed)
			}
		}
		if len(result.Resources) == 0 && len(items) > 0 {
			s.warn("there is no GKE cluster or Subnetwork to complete")
		}
	}
	for _, event := range result.Events {
		switch {
		case !event.Warning:
		case event.Reason == life.ReasonNeedsAttention, event.Reason == life.ReasonRefusedByGCP: // A resource that exists is never refused.
			s.warn("%s", event)
		default:
			s.say("refused (%s): %s", event.Reason, event)
		}
	}
	if result.Fatal {
		return exitError{exitFound, "refused " + words.Count(len(result.Refused), "resource") + ", so nothing is printed"}
	}
	return nil
}

func explainItem(s *streams, authored *gke.Resource, completed plan.Completed) {
	heading := completed.Subject
	if completed.Exists {
		heading += " (exists)"
	}

	lines := slices.Clone(completed.Changes)
	if authored.IsPatched() && len(lines) == 0 {
		lines = append(lines, "unchanged")
	}
	if authored.IsPatched() && !completed.Exists && len(completed.Entry.Ranges) == 0 {
		lines = append(lines, completed.Notes...)
	}
	if len(lines) > 0 {
		s.say("%s:", heading)
	}
	for _, line := range lines {
		s.say("  %s", line)
	}
	if authored.IsHeld() {
		s.warn("%s: it was paused as a proposal, and stays paused; remove its crossplane.io/paused annotation", heading)
	}
}
