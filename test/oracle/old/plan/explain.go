package plan

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

const (
	// nearlyFull is the share of a pool past which a draw warns.
	nearlyFull = 0.9
	// holdersShown keeps a message readable when a range overlaps hundreds.
	holdersShown = 3
	itemsShown   = 12
)

// explain returns the draft with a decision's reasons in words.
func (t turn) explain(from draft, c contest, decision reserve.Decision) draft {
	d := from.next()
	d.demands, d.hasDrawn = slices.Clone(d.demands), true
	for i, dm := range d.demands {
		d.demands[i].Free = c.Demands[i].Free.Without(decision.Ranges...)
		if dm.Pin.Overlaps(ipam.AutoMode) && t.taken.IsAutoMode(t.ledger.NetworkOf(d.record)) {
			d.warn("%s is %s, in %s, where an auto-mode network makes its own subnets; choose a range outside it", d.path(dm.slot), dm.Pin, ipam.AutoMode)
		}
		if holders := t.describeAll(c.holdingsIn(decision.Conflicts, i)); holders != "" {
			d.refuse(ReasonRangeConflict, "%s is %s, which overlaps %s; pin a free range%s", d.path(dm.slot), dm.Pin, holders, t.orDraw(d.member, dm))
		}
		if holders := t.describeAll(c.holdingsIn(decision.Doubts, i)); holders != "" {
			d.warn("%s is %s, which overlaps %s in what may be the same network; if it is, pin a free range. To settle it, spell out the project and the network on both",
				d.path(dm.slot), dm.Pin, holders)
		}
	}
	for _, shortage := range decision.Shortages {
		d.say(refusal, ReasonPoolExhausted, t.describeShortage(*d, shortage))
	}
	if decision.Action == reserve.Block {
		return *d
	}
	d.warnOfFullPools()

	ranges := make([]string, len(decision.Ranges))
	for i, prefix := range decision.Ranges {
		d.demands[i].drawn, ranges[i] = prefix, fmt.Sprintf("%s %s", d.demands[i].use, prefix)
		if d.demands[i].IsPin() {
			ranges[i] += " (pinned)"
		}
	}
	listed := strings.Join(ranges, ", ")
	switch {
	case decision.Action == reserve.Bind:
		d.say(news, ReasonAllocated, "bound "+listed)
	case decision.Action == reserve.Propose:
		d.say(news, ReasonProposed, "proposed "+listed)
	case c.MustWait:
		d.say(progress, ReasonWaiting, t.ledger.Awaited(d.record)+" leads nowhere yet; waiting for that resource, as its provider would")
	case len(decision.Awaited) > 0:
		d.say(progress, ReasonWaiting, t.describeWait(*d, c, decision))
	}
	d.say(progress, ReasonProposed, "proposed "+listed+", and paused until that is confirmed")
	return *d
}

// holdingsIn lists what one demand overlaps.
func (c contest) holdingsIn(overlaps []reserve.Overlap, demand int) []*fleet.Holding {
	var holdings []*fleet.Holding
	for _, o := range overlaps {
		if o.Demand == demand {
			holdings = append(holdings, c.holdings[o.Holding])
		}
	}
	return holdings
}

func (p planner) orDraw(m member, dm demand) string {
	switch pools := p.poolsOf(m, dm.use); {
	case len(pools) != 1 || !pools[0].IsSet() || !m.isDrawn(dm.slot) || dm.grows.IsValid():
		return ""
	case dm.slot.Field == gke.Address:
		return ", or leave the address out to draw one from " + pools[0].Path
	default:
		return fmt.Sprintf(", or write /%d to draw one from %s", dm.Pin.Bits(), pools[0].Path)
	}
}

// describeWait has nothing in it that changes while the wait is the same, as
// Crossplane would take that for a transition.
func (t turn) describeWait(d draft, c contest, decision reserve.Decision) string {
	first := decision.Awaited[0]
	dm := d.demands[first.Demand]
	overlap := fmt.Sprintf("%s %s overlaps %s", dm.use, decision.Ranges[first.Demand], t.describe(c.holdings[first.Holding]))
	if c.Unresolved && dm.IsPin() && !dm.Strict && c.Holdings[first.Holding].Unsure {
		return fmt.Sprintf("%s, which may be in the same network; waiting for %s to resolve", overlap, t.ledger.NetworkOf(d.record).Unresolved)
	}
	if c.Holdings[first.Holding].Standing == reserve.Older {
		return overlap + "; waiting for that proposal to make way for this pin, or to be deleted if it is abandoned"
	}
	return overlap + "; waiting for that younger proposal to move, or to be deleted if it is abandoned"
}

func (t turn) describeAll(holdings []*fleet.Holding) string {
	var listed []string
	for _, h := range holdings {
		switch described := t.describe(h); {
		case slices.Contains(listed, described):
		case len(listed) == holdersShown:
			return strings.Join(listed, ", ") + " and more"
		default:
			listed = append(listed, described)
		}
	}
	return strings.Join(listed, " and ")
}

func (t turn) describe(h *fleet.Holding) string {
	if h.Record == nil {
		return fmt.Sprintf("%s in %s", h.Prefix, h.Label)
	}
	holder := t.ledger.Describe(h.Record)
	if sibling, isSibling := t.siblings[h.Holder]; isSibling && t.Standalone {
		holder = sibling.String()
	} else if isSibling {
		holder = "this composite's " + sibling.String()
	}
	if h.State == gke.Proposed && !h.Record.Deleting {
		return fmt.Sprintf("the %s range %s proposed by %s", h.Use, h.Prefix, holder)
	}
	return fmt.Sprintf("the %s range %s of %s", h.Use, h.Prefix, holder)
}

func (t turn) describeShortage(d draft, shortage reserve.Shortage) string {
	dm := d.demands[shortage.Demand]
	room := "nothing is free"
	if largest, found := shortage.Free.Largest(); found {
		room = "its largest free block is " + largest.String()
	}
	inPool := t.taken.Against(d.record, dm.Pool...)
	slices.SortStableFunc(inPool, func(a, b *fleet.Holding) int { return cmp.Compare(dm.Pool.Shared(b.Prefix), dm.Pool.Shared(a.Prefix)) })
	if holders := t.describeAll(inPool); holders != "" {
		room += ", and its largest holders are " + holders
	}
	if dm.isForNodes {
		room += ". That size is for max-nodes, or for the nodes in all of its zones"
	}
	return fmt.Sprintf("%s (%s) has no free /%d for %s: %s; add a CIDR to the pool, or delete what is no longer needed",
		dm.poolPath, abridge(each(dm.Pool, netip.Prefix.String)), dm.Size, d.path(dm.slot), room)
}

func (d *draft) warnOfFullPools() {
	warned := map[gke.Use]bool{}
	for _, dm := range d.demands {
		if used := dm.Pool.Used(dm.Free); used > nearlyFull && !warned[dm.use] {
			warned[dm.use] = true
			d.warn("%s is over 90%% full (%d%%), with room for %d more of size /%d; add a CIDR to it", dm.poolPath, int(used*100), dm.Free.Blocks(dm.Size), dm.Size)
		}
	}
}

func abridge(items []string) string { return words.List(items, itemsShown, ", ") }
