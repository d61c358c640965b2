package plan

import (
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/rules"
)

// surroundings is what the checks may know beside one resource.
func (p planner) surroundings(drafts []draft) rules.Surroundings {
	around := rules.Surroundings{
		Ledger: p.ledger, HasFleet: p.hasFleet, Catalog: p.Catalog, Own: map[*fleet.Record]rules.Candidate{},
		NamePrefix: p.Composite.NamePrefix, HashesNames: !p.CannotDiscover && !p.Standalone,
	}
	for _, d := range drafts {
		around.Own[d.record] = p.candidate(d)
	}
	return around
}

func (p planner) candidate(d draft) rules.Candidate {
	c := rules.Candidate{
		Subject: rules.Subject{Desired: d.desired}, Authored: d.authored, Record: d.record, Name: d.name, Zones: d.zonesToBe(),
		HasGuard: p.canGuard(d.member), FollowsStatus: d.followsStatus, IsTakenOver: d.imported != nil,
		MayExist: p.mayExist(d.member), CanWait: !p.isImmediate(d.member),
	}
	if d.isFinal() {
		c.Live = d.live
	}
	c.HasMasterRange = d.desired.Kind.Role == gke.Cluster && !d.isFinal() && p.whyNoMaster(d.member, d.desired, false) == ""
	for _, dm := range d.demands {
		if !dm.IsPin() {
			c.Drawn = append(c.Drawn, rules.Drawn{Slot: dm.slot, Size: dm.Size, Pool: dm.poolPath})
		}
	}
	return c
}

// check is the stage that finds what GKE would refuse. For a new resource it comes after
// the demands, whose sizes it judges too.
func (p planner) check(from draft, around rules.Surroundings) draft {
	d := from.next()
	report := rules.Check(p.Input, around, p.candidate(*d))
	d.say(correction, "", report.Changes...)
	d.say(warning, ReasonNeedsAttention, report.Warnings...)
	d.say(refusal, ReasonInvalidResource, report.Problems...)
	if d.live == nil {
		d.say(news, ReasonPatched, report.Changes...)
	}
	d.fixed, d.isUndecided = report.Added, d.isUndecided || report.NeedsFleet
	if report.Awaited != "" {
		d.awaitsCluster, d.mustRepeat = true, true
		d.say(progress, ReasonWaiting, "waiting for "+report.Awaited+", as that tells whether its nodes must be private")
	}
	// A NodePool without a range of its own is patched only once a check has something to add, or may have.
	d.isPatched = d.isPatched || len(report.Added) > 0 || d.awaitsCluster
	// One that is refused as new is looked for, as it may exist.
	d.wantsRanges = d.wantsRanges || len(report.Problems) > 0
	return *d
}
