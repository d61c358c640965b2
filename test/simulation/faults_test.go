package simulation

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"
)

// faults has the chance of each, whenever it could happen.
var faults = []struct {
	event  event
	chance float64
}{
	{cacheLag, 0.85},
	{uncachedRead, 0.5},
	{earlyFleet, 0.3},
	{staleComposite, 0.15},
	{appliedAsk, 0.15},
	{stall, 0.1},
	{crash, 0.1},
	{delayedWrite, 0.15},
	{longPause, 0.02},
	{arrival, 0.04},
	{pinEdit, 0.06},
	{sizeEdit, 0.04},
	{networkEdit, 0.04},
	{abandonment, 0.04},
	{resourceDeletion, 0.04},
	{compositeDeletion, 0.015},
	{restore, 0.015},
}

const mostComposites = 6

// drawChances gives a world about half of the faults.
func drawChances(r *rand.Rand) map[event]float64 {
	chances := map[event]float64{}
	for _, fault := range faults {
		if r.IntN(2) == 0 {
			chances[fault.event] = fault.chance
		}
	}
	return chances
}

// suffers rolls for a fault, and counts it. Call it only where the fault would
// take effect.
func (w *world) suffers(fault event) bool {
	chance, enabled := w.chances[fault]
	if !enabled || w.rand.Float64() >= chance {
		return false
	}
	w.count(fault)
	return true
}

// disturb is what users, the clock and the network do between two steps.
func (w *world) disturb() {
	if len(w.late) > 0 && w.rand.IntN(8) == 0 {
		w.landLate()
	}
	if w.suffers(longPause) {
		w.pass(patience + time.Second)
	}
	if len(w.composites) < mostComposites && w.suffers(arrival) {
		w.addAnyComposite()
	}

	c := pick(w.rand, w.composites)
	part := w.rand.IntN(len(c.wishes))
	o := w.resources(c)[part]
	switch {
	case o == nil || c.deleted:
	case !o.isDeleting() && w.suffers(resourceDeletion):
		w.delete(o)
	case w.suffers(compositeDeletion):
		c.deleted = true
		w.logf("%s is deleted", c.name)
	case c.abandoned:
	case w.suffers(restore):
		c.refs = nil
		w.logf("%s loses its references", c.name)
	case o.state == proposed && w.suffers(abandonment):
		c.abandoned = true
		w.logf("%s is abandoned", c.name)
	case o.state == proposed:
		w.edit(c, part)
	}
}

// edit changes a resource that is proposed, though its bind may be under way.
func (w *world) edit(c *composite, part int) {
	edited := c.wishes[part]
	u := use(w.rand.IntN(int(uses)))
	if edited.sizes[u] == 0 {
		u = edited.kind.primary()
	}
	switch {
	case w.suffers(networkEdit):
		edited.network = networks[1-slices.Index(networks, edited.network)]
	case w.suffers(pinEdit):
		// If the bind wins, a Subnetwork's pin that has grown passes unchecked, by
		// design. One of the smallest size can't have grown.
		edited.sizes[u] = anySize(w.rand, u)
		if edited.kind == subnetwork {
			edited.sizes[u] = firstBlocks[u].Bits() + 1
		}
		edited.pins[u] = anyPin(w.rand, u, edited.sizes[u])
	case (u != master || edited.pins[u].IsValid()) && w.suffers(sizeEdit):
		edited.sizes[u], edited.pins[u] = anySize(w.rand, u), netip.Prefix{}
	default:
		return
	}
	w.setWish(c, part, edited)
}

func (w *world) setWish(c *composite, part int, edited wish) {
	c.wishes, c.idleAt = slices.Clone(c.wishes), nil
	c.wishes[part] = edited
	w.logf("%s is edited to %v", c.name, c.wishes)
}

// landLate lets a reconcile that was given up on make its next write.
func (w *world) landLate() {
	i := w.rand.IntN(len(w.late))
	if !w.step(w.late[i]) {
		w.late = slices.Delete(w.late, i, i+1)
	}
}
