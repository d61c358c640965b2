package audit

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"go4.org/netipx"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/rules"
)

// stuckAfter is well past the 30 s that a proposal waits for a rival.
const stuckAfter = 5 * time.Minute

// review adds the findings to their sections.
func (a *auditor) review(holdings []*holding) {
	for _, h := range a.holders {
		for _, r := range h.managed {
			a.reviewState(h, r)
			a.reviewRules(h, r)
		}
		for _, r := range h.copies() {
			reviewSpelling(h, r)
		}
	}
	a.reviewReserved(holdings)
}

func (h *holder) find(sort FindingType, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if !slices.Contains(h.found, message) {
		h.found = append(h.found, message)
		h.section.findings = append(h.section.findings, Finding{Type: sort, Holder: h.describe(), Message: message})
	}
}

func (a *auditor) reviewState(h *holder, r *gke.Resource) {
	where := "its composite"
	if r.Controller.Name != "" {
		where = "its composite " + gke.Quote(r.Controller.Name)
	}
	switch {
	case r.State() == gke.Blocked:
		h.find(Blocked, "it was refused, and holds nothing; the RangesAllocated condition of %s says why", where)
	case r.State() != gke.Proposed:
	case r.CreationTime.IsZero():
		h.find(StuckProposal, "it is still paused; see the RangesAllocated condition of %s, or delete it if it is abandoned", where)
	case a.Now.Sub(r.CreationTime) > stuckAfter:
		h.find(StuckProposal, "it was created at %s and is still paused; see the RangesAllocated condition of %s, or delete it if it is abandoned",
			r.CreationTime.UTC().Format(time.RFC3339), where)
	}
}

// reviewRules reports what the function would say, were the spec its Composition's.
func (a *auditor) reviewRules(h *holder, r *gke.Resource) {
	subject := rules.Subject{Desired: r.Copy()}
	if r.State() == gke.Bound {
		subject.Live = r
	}
	if h.role == gke.NodePool {
		subject.Clusters = a.index.Targets(r, gke.Cluster)
	}
	report := rules.Apply(a.Input, subject)
	for _, message := range slices.Concat(report.Problems, report.Warnings) {
		h.find(RuleViolation, "%s", message)
	}
	for _, change := range report.Changes {
		h.find(RuleViolation, "the function would have %s", change)
	}
}

// reviewSpelling reports the ranges that the audit has had to skip.
func reviewSpelling(h *holder, r *gke.Resource) {
	for _, slot := range r.Slots() {
		text := r.SpecSlotText(slot)
		_, isSize := ipam.ParseSize(text)
		if _, err := netip.ParsePrefix(strings.TrimSpace(text)); err != nil && text != "" && !isSize {
			h.find(UnreadableRange, "%s is %s, which is no CIDR, so it isn't checked", r.SlotPath(slot), gke.Quote(text))
		}
	}
}

// reviewReserved reports Crossplane's ranges that the reserved list covers. It
// leaves out the entries that stand for what gcloud lists: those have a network,
// and so are checked as overlaps.
func (a *auditor) reviewReserved(holdings []*holding) {
	listed := map[netip.Prefix]bool{}
	for _, h := range holdings {
		listed[h.prefix] = listed[h.prefix] || !h.inCrossplane
	}
	var builder netipx.IPSetBuilder
	for _, prefix := range a.Reserved {
		if !listed[prefix] {
			builder.AddPrefix(prefix)
		}
	}
	reserved, _ := builder.IPSet() // The only error is an invalid prefix.

	for _, h := range holdings {
		if h.inCrossplane && reserved.OverlapsPrefix(h.prefix) {
			h.holder.find(InReservedRange, "its %s range %s overlaps the input's reserved list; make sure that nothing else uses it", h.use, h.prefix)
		}
	}
}
