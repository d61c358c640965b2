package simulation

import (
	"encoding/json"
	"net/netip"
	"slices"
	"strings"
)

// grow gives a bound Subnetwork another secondary range, or doubles its primary one. It
// reports whether it did.
func (w *world) grow(c *composite, part int, o *object) bool {
	edited, u := c.wishes[part], pick(w.rand, []use{pods, pods, services})
	switch {
	// Only the growth of a Subnetwork that exists can be refused by itself.
	case w.pools[u] == nil, w.refusing && o.status == nil && w.rand.IntN(40) > 0:
		return false
	case edited.sizes[u] == 0 && w.suffers(rangeAdded):
		if edited.sizes[u] = firstBlocks[u].Bits(); w.rand.Float64() < w.sizes {
			edited.sizes[u] = anySize(w.rand, u)
		}
		if w.rand.Float64() < w.pins {
			edited.pins[u] = anyPin(w.rand, u, edited.sizes[u])
		}
	// An import's range is clear of all others only in its own size.
	case !edited.adopts && o.ranges[nodes].Bits() >= firstBlocks[nodes].Bits() && w.suffers(rangeGrown):
		edited.sizes[nodes] = o.ranges[nodes].Bits() - 1
		edited.pins[nodes] = netip.PrefixFrom(o.ranges[nodes].Addr(), edited.sizes[nodes]).Masked()
	default:
		return false
	}
	w.setWish(c, part, edited)
	if w.rand.IntN(2) == 0 {
		w.growAll(u)
	}
	return true
}

// growAll is an edit of the Composition, which has every Subnetwork draw at once.
func (w *world) growAll(u use) {
	for _, c := range w.composites {
		for part, edited := range c.wishes {
			if c.isActive() && edited.kind == subnetwork && edited.sizes[u] == 0 {
				edited.sizes[u] = firstBlocks[u].Bits()
				w.setWish(c, part, edited)
			}
		}
	}
}

// extends reports whether a change of one range is a Subnetwork's growth.
func extends(k kind, u use, from, to netip.Prefix) bool {
	if u == nodes {
		return k == subnetwork && to.Bits() < from.Bits() && to.Overlaps(from)
	}
	return k == subnetwork && !from.IsValid() && to.IsValid()
}

// gained lists the uses in which a bound object has grown, other than by following its status.
func gained(before, after *object) (found []use) {
	for u, prefix := range after.ranges {
		if !before.paused && !after.paused && extends(before.kind, use(u), before.ranges[u], prefix) && (before.status == nil || prefix != before.status.ranges[u]) {
			found = append(found, use(u))
		}
	}
	return found
}

func hasGrown(before, after *object) bool { return len(gained(before, after)) > 0 }

func (w *world) isGrownAsAsked(asked wish, before, after *object) bool {
	made := w.cloud.made.get(after.name)
	return !slices.ContainsFunc(gained(before, after), func(u use) bool {
		got := after.ranges[u]
		isDrawn := !asked.pins[u].IsValid() && slices.Contains(w.blocks(u, asked.sizes[u]), got)
		return got != asked.pins[u] && !isDrawn && (made == nil || got != made.ranges[u])
	})
}

// growthOf lists the uses in which an object is yet to grow.
func (w wish) growthOf(o *object) (wanted []use) {
	for u, size := range w.sizes {
		isAdded := use(u) != nodes && size != 0 && !o.ranges[u].IsValid()
		if w.kind == subnetwork && (isAdded || extends(w.kind, use(u), o.ranges[u], w.pins[u])) {
			wanted = append(wanted, use(u))
		}
	}
	return wanted
}

// updatedTo returns the asset as it is once a provider has sent an object's growth.
func (a *asset) updatedTo(o *object) *asset {
	updated := *a
	for u, prefix := range o.ranges {
		if !o.paused && o.policies.allow("Update") && !isRefused(o, a) && extends(a.kind, use(u), a.ranges[u], prefix) {
			updated.ranges[u] = prefix
		}
	}
	return &updated
}

// extend is the part of an update that the cloud takes.
func (w *world) extend(o *object, a *asset) {
	if updated, i := a.updatedTo(o), slices.Index(w.cloud.made, a); i >= 0 && updated.ranges != a.ranges {
		w.cloud.made = slices.Clone(w.cloud.made) // A read of the cloud may share it.
		w.cloud.made[i] = updated
		w.count(subnetExtended)
		w.logf("%s is extended", updated)
		w.checkClaims(w.api.current(o))
	}
}

// checkGrown is for a world at rest. Each range is judged alone, as one that finds no room
// must not hold up the others.
func (w *world) checkGrown(c *composite, asked wish, o *object, others []hold) {
	// While every update fails, no status can tell that a withdrawn one is gone.
	if (o.isSaidRefused() || o.isStranded()) && o.hasFormer() {
		return
	}
	if o.status == nil || !asked.intent.policies().allow("Update") {
		return
	}
	for _, u := range asked.growthOf(o) {
		one, own := wish{place: o.status.place}, *o
		one.sizes[u], one.pins[u], own.ranges[u] = asked.sizes[u], asked.pins[u], netip.Prefix{}
		inTheWay := append(slices.Clip(others), hold{of: &own})
		if !one.pins[u].IsValid() {
			inTheWay = append(inTheWay, w.siblingsPins(c, o.part)...)
		}
		if !o.pending && w.fit([]wish{one}, inTheWay) {
			w.failf(errNoGrowth, "%s, for %v, beside %v. %s says %q", o, asked, others, c.name, c.condition.Message)
		}
		w.count(growthKeptOut)
	}
	if o.pending && !slices.ContainsFunc(others, func(h hold) bool { return h.against(false).overlapAny(o.announced) }) {
		w.failf(errNoGrowth, "%s stays pending beside %v. %s says %q", o, others, c.name, c.condition.Message)
	}
}

func readPending(annotation string) (all, pins ranges) {
	var spec map[string]any
	if json.Unmarshal([]byte(annotation), &spec) != nil {
		return all, pins
	}
	all = flatten(map[string]any{"spec": spec}).ranges()
	for u, prefix := range all {
		if !strings.Contains(text(spec, "allocated"), "["+useNames[u]+"]") {
			pins[u] = prefix
		}
	}
	return all, pins
}
