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
	{cacheLag, 1}, // Each cache has a chance of its own.
	{cacheJump, 0.3},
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
	{ownersLost, 0.08},
	{createHangs, 0.9},
	{createFails, 0.6},
	{lateNetwork, 0.25},
	{lateProject, 0.5},
	{networkCorrected, 0.15},
	{subnetMade, 0.1},
	{failedRead, 0.15},
}

const mostComposites = 6

// drawChances gives a world about half of the faults.
func (s scenario) drawChances(r *rand.Rand) map[event]float64 {
	chances := map[event]float64{}
	for _, fault := range faults {
		if r.IntN(2) == 0 {
			chances[fault.event] = fault.chance
		}
	}
	if s.moving {
		chances[lateNetwork], chances[lateProject] = 0.1, 0.5
	}
	if s.crossing {
		if r.IntN(2) == 0 {
			clear(chances) // Most faults break up the race.
		}
		chances[cacheLag], chances[cacheJump], chances[uncachedRead] = 1, 0.8, 0.8
	}
	if s.growing {
		chances[rangeAdded], chances[rangeGrown] = 0.3, 0.1*s.pins
	}
	if s.hosted {
		chances[hostArrival] = 0.03
	}
	if s.readsGCP && r.IntN(3) > 0 {
		chances[outage], chances[recovery] = 0.05, 0.05
	}
	if s.noProject > 0 {
		delete(chances, pinEdit)
	}
	if s.inherits {
		chances[controlTaken] = 0.3
	}
	if s.hadResources {
		delete(chances, resourceDeletion) // The cloud would keep no orphan for a later life to import.
	}
	if s.repeats {
		delete(chances, sizeEdit) // The template would go on with the observed range.
	}
	if s.refusing {
		s.addRefusalChances(r, chances)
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
	if w.awaitsHost() && w.suffers(hostArrival) {
		w.admit(w.host)
	}
	if w.readsGCP {
		w.addUnmanagedMeanwhile()
	}
	if w.refusing {
		w.disturbUnseen()
	}
	if w.cloud.isDown && w.suffers(recovery) || !w.cloud.isDown && w.suffers(outage) {
		w.cloud.isDown = !w.cloud.isDown
		w.logf("the cloud's API is down: %t", w.cloud.isDown)
	}

	c := pick(w.rand, w.composites)
	part := w.rand.IntN(len(c.wishes))
	o := w.resources(c)[part]
	switch {
	case o == nil || c.deleted || o.isAnonymous() || o.kind == nodePool:
	case o.kind == network:
		if !c.abandoned && !c.wishes[part].place.exists() && w.suffers(networkCorrected) {
			w.correctNetwork(c, pick(w.rand, networks))
		}
	case !o.isDeleting() && !w.wouldOrphanUnseen(o) && w.suffers(resourceDeletion):
		w.delete(o)
	case w.suffers(compositeDeletion):
		c.deleted = true
		w.logf("%s is deleted", c.name)
	case c.abandoned:
	case w.suffers(restore):
		c.refs = nil
		w.logf("%s loses its references", c.name)
	case !slices.ContainsFunc(w.resources(c), (*object).hasProvidersList) && w.suffers(ownersLost):
		w.loseOwners(c, pick(w.rand, []managers{0, byPerson}))
	case o.state == proposed && w.suffers(abandonment):
		c.abandoned = true
		w.logf("%s is abandoned", c.name)
	case c.wishes[part].intent == onlyObserve && w.suffers(controlTaken):
		edited := c.wishes[part]
		edited.intent = manageExplicitly
		w.setWish(c, part, edited)
	case w.mayLoseStatus(o) && w.suffers(statusLost):
		w.loseStatus(o)
	case w.refusing && o.touched && w.editTouched(c, part, o):
	case w.growing && o.kind == subnetwork && !o.paused && w.grow(c, part, o):
	case c.wishes[part].adopts:
	case o.state == proposed:
		w.edit(c, part)
	case !o.paused && o.status == nil && !o.selectsNetwork() && c.wishes[part].host == nil:
		w.editLate(c, part)
	}
}

// loseOwners restores a composite's resources, with all their fields given to one manager or to none.
func (w *world) loseOwners(c *composite, heir managers) {
	for _, o := range w.resources(c) {
		if o != nil {
			restored := *o
			restored.fields = o.fields.reowned(o.fields.owners(), heir)
			w.logf("restored without its field owners: %s", w.api.put(restored))
		}
	}
}

// correctNetwork renames a composite's own Network, and so moves all that selects it.
func (w *world) correctNetwork(c *composite, name string) {
	c.wishes, c.idleAt, c.stillAt = slices.Clone(c.wishes), nil, 0
	for part := range c.wishes {
		c.wishes[part].place.network = name
	}
	w.logf("the Network of %s is corrected to %s", c.name, name)
}

// editLate moves a resource that is bound, but has no status.
func (w *world) editLate(c *composite, part int) {
	edited := c.wishes[part]
	switch {
	case edited.place.project == "" && w.suffers(lateProject):
		edited.place.project = pick(w.rand, projects)
	case w.suffers(lateNetwork):
		edited.place.network = w.otherNetwork(edited.place.network)
	default:
		return
	}
	w.setWish(c, part, edited)
	if w.moving && w.rand.IntN(2) == 0 {
		w.moveAllTo(edited.place.network)
	}
}

// moveAllTo is a network that arrives for everyone at once, so that their edits race.
func (w *world) moveAllTo(name string) {
	for _, c := range w.composites {
		for part, edited := range c.wishes {
			if c.isActive() && edited.place.network != name {
				edited.place.network = name
				w.setWish(c, part, edited)
			}
		}
	}
}

func (w *world) otherNetwork(name string) string {
	if i := slices.Index(networks, name); i >= 0 {
		return networks[1-i]
	}
	return pick(w.rand, networks)
}

// edit changes a resource that is proposed, though its bind may be under way.
func (w *world) edit(c *composite, part int) {
	edited := c.wishes[part]
	u := use(w.rand.IntN(int(uses)))
	if edited.sizes[u] == 0 {
		u = edited.kind.primary()
	}
	switch {
	case !edited.selects && edited.host == nil && w.suffers(networkEdit):
		edited.place.network = w.otherNetwork(edited.place.network)
	case w.suffers(pinEdit):
		edited.sizes[u] = anySize(w.rand, u)
		edited.pins[u] = anyPin(w.rand, u, edited.sizes[u])
	case (u != master || edited.pins[u].IsValid()) && w.suffers(sizeEdit):
		edited.sizes[u], edited.pins[u] = anySize(w.rand, u), netip.Prefix{}
	default:
		return
	}
	w.setWish(c, part, edited)
}

func (w *world) setWish(c *composite, part int, edited wish) {
	c.wishes, c.idleAt, c.stillAt = slices.Clone(c.wishes), nil, 0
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
