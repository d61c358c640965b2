package plan

import (
	"function-gke/internal/capacity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// warnOfFullRanges has a ledger of its own, with only the composite's objects. With the fleet's
// Subnetworks in it, a warning would come and go as other resources call for a read.
func (p *Planner) warnOfFullRanges(drafts []*draft) {
	var own []*fleet.Record
	var running []*draft
	for _, d := range drafts {
		live := p.alwaysInView(d)
		if live == nil || !live.HasStatus() {
			continue
		}
		own = append(own, live)
		if live.Has(gke.AtProvider, gke.ReportedNodePools) {
			running = append(running, d)
		}
	}
	if len(running) == 0 {
		return
	}
	ledger := fleet.New(own...)
	for _, d := range running {
		for _, u := range capacity.InUse(ledger, ledger.HolderOf(d.Live)) {
			if u.IsNearlyFull {
				d.Warn("%s", u.Warning())
			}
		}
	}
}

// alwaysInView returns a resource's live object, or nil if only a read of the fleet shows that. The plan command always has all of its files.
func (p *Planner) alwaysInView(d *draft) *fleet.Record {
	if d.Custody != life.Observed && p.Caller.Composes {
		return nil
	}
	return d.Live
}
