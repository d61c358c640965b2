package audit

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/rules"
	"function-gke/internal/words"
)

// stuckAfter is well past the 30 s that a proposal waits for a rival.
const stuckAfter = 5 * time.Minute

// review lists a holder's findings, each once, as two objects may give the same one.
func (a auditor) review(h *fleet.Holder) []Finding {
	var findings []Finding
	add := func(findingType FindingType, messages ...string) {
		for _, message := range messages {
			if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Message == message }) {
				findings = append(findings, Finding{Type: findingType, Holder: a.describe(h), Message: message})
			}
		}
	}
	for _, r := range objectsOf(h) {
		d := &life.Draft{Subject: life.WithoutComposition(&life.Request{Input: a.Input}, r), Spec: r.Copy()}
		if findingType, message := a.reviewPhase(r, d.Phase); message != "" {
			add(findingType, message)
		}
		add(RuleViolation, a.reviewSpec(d, rules.Rules)...)
		add(FailedCheck, a.reviewSpec(d, rules.Checks)...)
		add(PublicRange, reviewPins(r)...)
	}
	for _, r := range h.Believed() {
		add(UnreadableRange, reviewSpelling(r)...)
	}
	return findings
}

func (a auditor) reviewPhase(r *fleet.Record, phase life.Phase) (FindingType, string) {
	where := "its composite"
	if r.Owner.Composite != "" {
		where += " " + words.Quote(r.Owner.Composite)
	}
	switch {
	case phase == life.Blocked:
		return Blocked, fmt.Sprintf("it was refused or must wait, and holds nothing; the RangesAllocated condition of %s says why", where)
	case !phase.Has(life.RangesMove):
	case r.CreationTime.IsZero():
		return StuckProposal, fmt.Sprintf("it is still paused; see the RangesAllocated condition of %s, or delete it if it is abandoned", where)
	case a.Now.Sub(r.CreationTime) > stuckAfter:
		return StuckProposal, fmt.Sprintf("it was created at %s and is still paused; see the RangesAllocated condition of %s, or delete it if it is abandoned",
			r.CreationTime.UTC().Format(time.RFC3339), where)
	}
	return "", ""
}

// reviewSpec has the rules or the checks say what the function would, were the spec its Composition's.
func (a auditor) reviewSpec(d *life.Draft, stage rules.Stage) (messages []string) {
	d.Report = life.Report{}
	rules.Run(stage, a.around, rules.Candidate{Draft: d})
	for _, refusal := range d.Refusals {
		messages = append(messages, refusal.Text)
	}
	messages = append(messages, d.Warnings...)
	for _, change := range d.Corrections {
		messages = append(messages, "the function would have "+change)
	}
	return messages
}

// reviewSpelling reports the ranges that the audit has had to skip.
func reviewSpelling(r *fleet.Record) []string {
	var messages []string
	for _, slot := range r.Slots() {
		text := r.SpecSlotText(slot)
		_, isSize := ipam.ParseSize(text)
		isName := r.Kind.RuleFor(slot, "").MayBeName && !strings.ContainsAny(text, "./")
		if _, err := netip.ParsePrefix(strings.TrimSpace(text)); err != nil && text != "" && !isSize && !isName {
			messages = append(messages, fmt.Sprintf("%s is %s, which is no CIDR, so it isn't checked", r.SlotPath(slot), words.Quote(text)))
		}
	}
	for _, key := range gke.HoldAnnotations {
		if err := r.Unreadable(key); err != nil {
			messages = append(messages, fmt.Sprintf("its annotation %s holds nothing, as %v", key, err))
		}
	}
	return messages
}

// reviewReserved reports Crossplane's ranges that the reserved list covers. It
// leaves out the entries that stand for what gcloud lists: those have a network,
// and so are checked as overlaps. A range that fleet.matchLabels hides has to be reserved.
func (a auditor) reviewReserved(allocations []*fleet.Allocation) map[*fleet.Allocation][]Finding {
	listed := map[netip.Prefix]bool{}
	for _, allocation := range allocations {
		listed[allocation.Prefix] = listed[allocation.Prefix] || !inCrossplane(allocation)
	}

	findings := map[*fleet.Allocation][]Finding{}
	for _, allocation := range allocations {
		if !inCrossplane(allocation) || allocation.IsFormer || a.hides(allocation.Record) {
			continue
		}
		listed[ipam.AutoMode] = a.taken.IsAutoMode(allocation.Network)
		reserved := a.taken.ReservedIn(allocation.Network, allocation.Prefix)
		if at := slices.IndexFunc(reserved, func(h *fleet.Holding) bool { return !listed[h.Prefix] }); at >= 0 {
			message := fmt.Sprintf("its %s range %s overlaps %s; make sure that nothing else uses it", allocation.UsedFor(), allocation.Prefix, reserved[at].Label)
			findings[allocation] = []Finding{{Type: InReservedRange, Holder: a.describe(allocation.Holder), Message: message}}
		}
	}
	return findings
}
