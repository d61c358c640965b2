package plan

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/gke"
	"function-gke/internal/reserve"
)

const (
	// nearlyFull is the share of a pool past which a draw warns.
	nearlyFull = 0.9
	// holdersShown keeps a message readable when a range overlaps hundreds.
	holdersShown = 3
	itemsShown   = 12
)

// explain turns a decision into problems, warnings and news.
func (p *planner) explain(m *member, against claims, decision reserve.Decision) {
	for i, d := range m.demands {
		if holders := against.describe(decision.Conflicts, i); holders != "" {
			m.refuse(ReasonRangeConflict, "%s is %s, which overlaps %s; pin a free range%s", m.path(d.slot), d.Pin, holders, p.orDraw(m, d))
		}
		if holders := against.describe(decision.Doubts, i); holders != "" {
			m.warn("%s is %s, which overlaps %s in what may be the same network; if it is, pin a free range. To settle it, spell out the project and the network on both",
				m.path(d.slot), d.Pin, holders)
		}
	}
	for _, shortage := range decision.Shortages {
		m.refuse(ReasonPoolExhausted, "%s", against.describeShortage(shortage))
	}
	p.measurePools(m, against, decision.Ranges)

	ranges := m.listRanges(decision.Ranges)
	m.reason, m.progress = ReasonProposed, "proposed "+ranges+", and paused until that is confirmed"
	switch {
	case decision.Action == reserve.Propose:
		m.announce(ReasonProposed, "proposed "+ranges)
	case decision.Action == reserve.Bind:
		m.announce(ReasonAllocated, "bound "+ranges)
		for _, d := range m.demands {
			if !d.IsPin() {
				m.allocated = append(m.allocated, d.use)
			}
		}
	case len(decision.Awaited) > 0:
		m.reason, m.progress = ReasonWaiting, p.describeWait(m, against, decision)
	}
}

func (p *planner) orDraw(m *member, d demand) string {
	if _, hasPool := p.Pools[d.use]; hasPool && isDrawn(m.desired.Kind, d.slot) {
		return fmt.Sprintf(", or write /%d to draw one from pools.%s", d.Pin.Bits(), d.use)
	}
	return ""
}

// describeWait must say the same for as long as the wait is the same, because a
// new message restarts the clock.
func (p *planner) describeWait(m *member, against claims, decision reserve.Decision) string {
	first := decision.Awaited[0]
	d := m.demands[first.Demand]
	overlap := fmt.Sprintf("%s %s overlaps %s", d.use, decision.Ranges[first.Demand], against.describeOne(first.Holding))
	if d.IsPin() && against.list[first.Holding].Unsure {
		return fmt.Sprintf("%s, which may be in the same network; waiting for %s to resolve", overlap, p.index.NetworkOf(m.located).Unresolved)
	}
	return overlap + "; waiting for that younger proposal to move, or to be deleted if it is abandoned"
}

// describe names those who hold what one demand overlaps.
func (c claims) describe(overlaps []reserve.Overlap, demand int) string {
	var holders []string
	for _, o := range overlaps {
		if o.Demand != demand {
			continue
		}
		if len(holders) == holdersShown {
			return strings.Join(holders, ", ") + " and more"
		}
		if described := c.describeOne(o.Holding); !slices.Contains(holders, described) {
			holders = append(holders, described)
		}
	}
	return strings.Join(holders, " and ")
}

func (c claims) describeOne(i int) string {
	claim, from := c.list[i], c.sources[i]
	switch {
	case from.use == "":
		return fmt.Sprintf("%s in %s", claim.Prefix, from.name())
	case claim.Standing == reserve.Older || claim.Standing == reserve.Younger:
		return fmt.Sprintf("the %s range %s proposed by %s", from.use, claim.Prefix, from.name())
	}
	return fmt.Sprintf("the %s range %s of %s", from.use, claim.Prefix, from.name())
}

func (c claims) describeShortage(shortage reserve.Shortage) string {
	d := c.of.demands[shortage.Demand]
	room := "nothing is free"
	if largest, found := shortage.Free.Largest(); found {
		room = "its largest free block is " + largest.String()
	}

	var inPool []int
	for i, claim := range c.list {
		if d.Pool.Shared(claim.Prefix) > 0 {
			inPool = append(inPool, i)
		}
	}
	slices.SortStableFunc(inPool, func(a, b int) int {
		return cmp.Compare(d.Pool.Shared(c.list[b].Prefix), d.Pool.Shared(c.list[a].Prefix))
	})
	largest := make([]reserve.Overlap, len(inPool))
	for i, claim := range inPool {
		largest[i].Holding = claim
	}
	if holders := c.describe(largest, 0); holders != "" {
		room += ", and its largest holders are " + holders
	}

	cidrs := make([]string, len(d.Pool))
	for i, cidr := range d.Pool {
		cidrs[i] = cidr.String()
	}
	return fmt.Sprintf("pools.%s (%s) has no free /%d for %s: %s; add a CIDR to the pool, or delete what is no longer needed",
		d.use, abridge(cidrs, ", "), d.Size, c.of.path(d.slot), room)
}

func (p *planner) measurePools(m *member, against claims, own []netip.Prefix) {
	taken := slices.Clone(own)
	for _, claim := range against.list {
		taken = append(taken, claim.Prefix)
	}
	measured := map[gke.Use]bool{}
	for _, d := range m.demands {
		if d.IsPin() || measured[d.use] {
			continue
		}
		measured[d.use] = true
		used := d.Pool.Used(taken...)
		p.poolUse[d.use] = used
		if used > nearlyFull && own != nil {
			m.warn("pools.%s is over 90%% full (%d%%), with room for %d more of size /%d; add a CIDR to it",
				d.use, int(used*100), d.Pool.Without(taken...).Blocks(d.Size), d.Size)
		}
	}
}

func (m *member) listRanges(ranges []netip.Prefix) string {
	listed := make([]string, len(ranges))
	for i, prefix := range ranges {
		listed[i] = fmt.Sprintf("%s %s", m.demands[i].use, prefix)
	}
	return strings.Join(listed, ", ")
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = gke.Quote(text)
	}
	return abridge(quoted, ", ")
}

// abridge joins a list that may be anyone's, and so of any length.
func abridge(items []string, separator string) string {
	if more := len(items) - itemsShown; more > 0 {
		items = append(slices.Clip(items[:itemsShown]), fmt.Sprintf("and %d more", more))
	}
	return strings.Join(items, separator)
}
