package audit

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"function-gke/internal/ipam"
	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/rules"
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
		if findingType, message := a.reviewState(r); message != "" {
			add(findingType, message)
		}
		subject := a.subjectOf(r)
		add(RuleViolation, messagesOf(rules.Apply(a.Input, subject))...)
		around := rules.Surroundings{Ledger: a.Ledger, HasFleet: true, Catalog: a.Catalog}
		add(FailedCheck, messagesOf(rules.Check(a.Input, around, rules.Candidate{Subject: subject, Authored: r.Resource, Record: r}))...)
	}
	for _, r := range h.Believed() {
		add(UnreadableRange, reviewSpelling(r)...)
	}
	return findings
}

func (a auditor) reviewState(r *fleet.Record) (FindingType, string) {
	where := "its composite"
	if r.Owner.Composite != "" {
		where += " " + words.Quote(r.Owner.Composite)
	}
	switch {
	case r.State() == gke.Blocked:
		return Blocked, fmt.Sprintf("it was refused, and holds nothing; the RangesAllocated condition of %s says why", where)
	case r.State() != gke.Proposed:
	case r.CreationTime.IsZero():
		return StuckProposal, fmt.Sprintf("it is still paused; see the RangesAllocated condition of %s, or delete it if it is abandoned", where)
	case a.Now.Sub(r.CreationTime) > stuckAfter:
		return StuckProposal, fmt.Sprintf("it was created at %s and is still paused; see the RangesAllocated condition of %s, or delete it if it is abandoned",
			r.CreationTime.UTC().Format(time.RFC3339), where)
	}
	return "", ""
}

// subjectOf has the rules and checks say what the function would, were the spec its Composition's.
func (a auditor) subjectOf(r *fleet.Record) rules.Subject {
	subject := rules.Subject{Desired: r.Copy()}
	if r.State() == gke.Bound {
		subject.Live = r.Resource
	}
	for _, cluster := range a.Ledger.Targets(r, gke.Cluster) {
		subject.Clusters = append(subject.Clusters, cluster.Resource)
	}
	return subject
}

func messagesOf(report rules.Report) []string {
	messages := slices.Concat(report.Problems, report.Warnings)
	for _, change := range report.Changes {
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
		if _, err := netip.ParsePrefix(strings.TrimSpace(text)); err != nil && text != "" && !isSize {
			messages = append(messages, fmt.Sprintf("%s is %s, which is no CIDR, so it isn't checked", r.SlotPath(slot), words.Quote(text)))
		}
	}
	return messages
}

// reviewReserved reports Crossplane's ranges that the reserved list covers. It
// leaves out the entries that stand for what gcloud lists: those have a network,
// and so are checked as overlaps.
func (a auditor) reviewReserved(allocations []*fleet.Allocation) map[*fleet.Allocation][]Finding {
	listed := map[netip.Prefix]bool{}
	for _, allocation := range allocations {
		listed[allocation.Prefix] = listed[allocation.Prefix] || !inCrossplane(allocation)
	}

	findings := map[*fleet.Allocation][]Finding{}
	for _, allocation := range allocations {
		if !inCrossplane(allocation) {
			continue
		}
		reserved := a.taken.ReservedIn(allocation.Network, allocation.Prefix)
		if at := slices.IndexFunc(reserved, func(h *fleet.Holding) bool { return !listed[h.Prefix] }); at >= 0 {
			message := fmt.Sprintf("its %s range %s overlaps %s; make sure that nothing else uses it", allocation.UsedFor(), allocation.Prefix, reserved[at].Label)
			findings[allocation] = []Finding{{Type: InReservedRange, Holder: a.describe(allocation.Holder), Message: message}}
		}
	}
	return findings
}
