package plan

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
)

const (
	// nearlyFull is the share of a pool past which a draw warns.
	nearlyFull = 0.9
	// holdersShown keeps a message readable when a range overlaps hundreds.
	holdersShown = 3
	itemsShown   = 12
)

// explain puts a decision's reasons in words.
func (rs *reserver) explain(r reservation, o outcome) (report life.Report) {
	for i, dm := range o.demands {
		path := r.spec.FullSlotPath(dm.slot)
		if dm.Pin.Overlaps(ipam.AutoMode) && rs.taken.IsAutoMode(rs.ledger.NetworkOf(r.record)) && !rs.ledger.HasNetworksName(r.record) {
			report.Warn("%s is %s, in %s, where an auto-mode network makes its own subnets; choose a range outside it", path, dm.Pin, ipam.AutoMode)
		}
		if conflicts := o.holdingsIn(o.Conflicts, i); len(conflicts) > 0 {
			report.Refuse(life.ReasonRangeConflict, "%s is %s, which overlaps %s; pin a free range%s%s%s",
				path, dm.Pin, rs.describeAll(conflicts), rs.orDraw(r.record, dm), explainRoutes(conflicts), rs.explainImport(r, dm.Pin))
		}
		if routes := o.covered[i]; len(routes) > 0 {
			report.Warn("%s is %s, which overlaps %s; unless GCP has that range already or the overlap is meant, pin a free range%s", path, dm.Pin, rs.describeAll(routes), explainRoutes(routes))
		}
		if holders := rs.describeAll(o.holdingsIn(o.Doubts, i)); holders != "" {
			report.Warn("%s is %s, which overlaps %s in what may be the same network; if it is, pin a free range. To settle it, spell out the project and the network on both", path, dm.Pin, holders)
		}
	}
	for _, shortage := range o.Shortages {
		report.Refuse(life.ReasonPoolExhausted, "%s", rs.describeShortage(r, shortage))
	}
	if o.Action == reserve.Block {
		return report
	}

	warned := map[gke.Use]bool{}
	for _, dm := range o.demands {
		if dm.left.Used > nearlyFull && !warned[dm.use] {
			warned[dm.use] = true
			report.Warn("%s is over 90%% full (%d%%), with room for %d more of size /%d; add a CIDR to it", dm.poolPath, int(dm.left.Used*100), dm.Free.Blocks(dm.Size), dm.Size)
		}
	}
	switch {
	case o.Action == reserve.Bind:
		report.News = []life.Finding{{Reason: life.ReasonAllocated, Text: "bound " + o.describeRanges()}}
	case o.Action == reserve.Propose:
		report.News = []life.Finding{{Reason: life.ReasonProposed, Text: "proposed " + o.describeRanges()}}
	case len(o.Awaited) > 0:
		report.Wait(life.ForOthers, "%s", rs.describeWait(r, o))
	}
	return report
}

// explainImport is for a new resource's pin that overlaps something in GCP with the resource's own name.
func (rs *reserver) explainImport(r reservation, pin netip.Prefix) string {
	hasItsName := func(h *fleet.Holding) bool {
		return h.Record != nil && h.Record.Source == fleet.GCP && h.Record.Kind.Role == r.record.Kind.Role && h.Record.InGCP.Name == r.record.InGCP.Name
	}
	if r.purpose != toCreate || !slices.ContainsFunc(rs.taken.In(rs.ledger.NetworkOf(r.record), pin), hasItsName) {
		return ""
	}
	return ". If this is an import, give it the project, location, network and ranges that it has in GCP"
}

func explainRoutes(holdings []*fleet.Holding) string {
	if !slices.ContainsFunc(holdings, func(h *fleet.Holding) bool { return h.Use == gke.Routed }) {
		return ""
	}
	return ". GCP refuses a range that equals or contains a static route, and removes such a learned route"
}

func (o outcome) describeRanges() string {
	return strings.Join(each(o.demands, func(dm demand) string {
		if dm.IsPin() {
			return fmt.Sprintf("%s %s (pinned)", dm.use, dm.got)
		}
		return fmt.Sprintf("%s %s", dm.use, dm.got)
	}), ", ")
}

// holdingsIn lists what one demand overlaps.
func (o outcome) holdingsIn(overlaps []reserve.Overlap, demand int) (holdings []*fleet.Holding) {
	for _, overlap := range overlaps {
		if overlap.Demand == demand {
			holdings = append(holdings, o.holdings[overlap.Holding])
		}
	}
	return holdings
}

func (p *Planner) orDraw(r *fleet.Record, dm demand) string {
	switch pools := p.poolsOf(r, dm.use); {
	case len(pools) != 1, !pools[0].IsSet(), r.Kind.RuleFor(dm.slot, "").Draw == gke.Never, dm.grows.IsValid():
		return ""
	case dm.slot.Field == gke.Address:
		return ", or leave the address out to draw one from " + pools[0].Path
	default:
		return fmt.Sprintf(", or write /%d to draw one from %s", dm.Pin.Bits(), pools[0].Path)
	}
}

// describeWait has nothing in it that changes while the wait is the same, as Crossplane would take that for a transition.
func (rs *reserver) describeWait(r reservation, o outcome) string {
	first := o.Awaited[0]
	dm, held := o.demands[first.Demand], o.situation.Holdings[first.Holding]
	overlap := fmt.Sprintf("%s %s overlaps %s", dm.use, dm.got, rs.describe(o.holdings[first.Holding]))
	isAuthorsPin := dm.IsPin() && !dm.Strict
	switch {
	case o.situation.Unresolved && isAuthorsPin && held.Unsure:
		return fmt.Sprintf("%s, which may be in the same network; waiting for %s to resolve", overlap, rs.ledger.NetworkOf(r.record).Unresolved)
	case held.Standing == reserve.Older:
		return overlap + "; waiting for that proposal to make way for this pin, or to be deleted if it is abandoned"
	}
	return overlap + "; waiting for that younger proposal to move, or to be deleted if it is abandoned"
}

func (rs *reserver) describeAll(holdings []*fleet.Holding) string {
	var listed []string
	for _, h := range holdings {
		switch described := rs.describe(h); {
		case slices.Contains(listed, described):
		case len(listed) == holdersShown:
			return strings.Join(listed, ", ") + " and more"
		default:
			listed = append(listed, described)
		}
	}
	return strings.Join(listed, " and ")
}

func (rs *reserver) describe(h *fleet.Holding) string {
	if h.Record == nil {
		return fmt.Sprintf("%s in %s", h.Prefix, h.Label)
	}
	holder := rs.ledger.Describe(h.Record)
	if sibling := rs.siblings[h.Holder]; sibling != nil {
		holder = sibling.String()
		if rs.Caller.Composes {
			holder = "this composite's " + holder
		}
	}
	if h.Use == gke.Routed || h.Use == gke.Subnet {
		return fmt.Sprintf("%s, where %s of the network %s leads", h.Prefix, holder, words.Quote(h.Network.InGCP().Name))
	}
	if h.IsFormer {
		return fmt.Sprintf("the former %s range %s of %s, which is held until a status shows that GCP lacks it", h.Use, h.Prefix, holder)
	}
	if mayMove(h) {
		return fmt.Sprintf("the %s range %s proposed by %s", h.Use, h.Prefix, holder)
	}
	return fmt.Sprintf("the %s range %s of %s", h.Use, h.Prefix, holder)
}

func (rs *reserver) describeShortage(r reservation, shortage reserve.Shortage) string {
	dm := r.demands[shortage.Demand]
	room := "nothing is free"
	if largest, found := shortage.Free.Largest(); found {
		room = "its largest free block is " + largest.String()
	}
	inPool := rs.taken.Against(r.record, dm.Pool...)
	slices.SortStableFunc(inPool, func(a, b *fleet.Holding) int { return cmp.Compare(dm.Pool.Shared(b.Prefix), dm.Pool.Shared(a.Prefix)) })
	if holders := rs.describeAll(inPool); holders != "" {
		room += ", and its largest holders are " + holders
	}
	if dm.isForNodes {
		room += ". That size is for max-nodes, or for the nodes in all of its zones"
	}
	return fmt.Sprintf("%s (%s) has no free /%d for %s: %s; add a CIDR to the pool, or delete what is no longer needed",
		dm.poolPath, words.List(each(dm.Pool, netip.Prefix.String), itemsShown, ", "), dm.Size, r.spec.FullSlotPath(dm.slot), room)
}
