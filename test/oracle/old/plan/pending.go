package plan

import (
	"net/netip"

	"function-gke/internal/reserve"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// An edit is a change to a bound member that needs ranges reserved: a move to another
// network, or a Subnetwork's growth. The member can't be paused, so the edit waits in an
// annotation, and goes through the reservation table as a proposal does. Whatever comes
// of it, the member stays bound.
type edit struct {
	// resource has the edit as it is asked for, and record is its place.
	resource *gke.Resource
	record   *fleet.Record
	demands  []demand
	isMove   bool
}

// asProposal returns some of the demands of a member's edit as if they were a resource of their own.
func (d draft) asProposal(demands []demand) draft {
	proposal := draft{member: d.member, desired: d.edit.resource, need: need{edit: d.edit, demands: demands, mustRepeat: d.mustRepeat, kept: d.kept}}
	proposal.record, proposal.live = d.edit.record, d.live.Pending()
	return proposal
}

// contestEdit decides some of the demands of a member's edit, and gives the member
// what there is to warn of and to wait for. It returns them explained.
func (t turn) contestEdit(d *draft, demands []demand) (contest, reserve.Decision, draft) {
	proposal := d.asProposal(demands)
	c := t.contestOf(proposal)
	decision := reserve.Decide(c.Situation)
	if c.Proposal == nil && !d.edit.isMove {
		decision = spareAnnounced(decision, proposal)
	}
	explained := t.explain(proposal, c, decision)
	if decision.Action != reserve.Block {
		d.messages = append(d.messages, explained.said(warning)...)
		if first := explained.said(progress)[0]; first.reason == ReasonWaiting {
			d.messages = append(d.messages, first)
		}
	}
	return c, decision, explained
}

// announce writes the pending edit. ranges has one for each demand.
func (d *draft) announce(demands []demand, ranges []netip.Prefix) {
	announced := make([]gke.Announced, len(demands))
	for i, dm := range demands {
		announced[i] = gke.Announced{Slot: dm.slot, CIDR: ranges[i].String(), IsDrawn: !dm.IsPin()}
	}
	d.desired.SetPending(d.edit.record.Resource, announced)
	d.awaitEdit()
}

// holdEdit stands in for the edit's turn while the fleet is unknown.
func (p planner) holdEdit(from draft) draft {
	d := from.next()
	d.desired.RepeatPending(d.live)
	d.awaitEdit()
	p.seal(d)
	return *d
}

func (d *draft) awaitEdit() {
	d.isPending = true
	if d.edit.isMove {
		d.say(progress, ReasonProposed, "its new network is pending until its ranges are confirmed to be free there")
	} else {
		d.say(progress, ReasonProposed, "its new ranges are pending until they are confirmed to be free")
	}
}
