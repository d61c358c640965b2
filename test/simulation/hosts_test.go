package simulation

import (
	"slices"

	"function-gke/internal/life"
)

// A host is a composite with a Network and a Subnetwork. Its guests are other
// composites, whose clusters have a Ref to either or both.

// A target is what a Ref names.
type target struct {
	crd
	name string
}

func (t target) String() string { return t.name }

// newHost pins its Subnetwork over the start of the clusters' pool.
func (w *world) newHost(name string) *composite {
	pinned := wish{kind: subnetwork}
	pinned.sizes[nodes] = firstBlocks[master].Bits() - w.rand.IntN(2)
	pinned.pins[nodes] = nthBlock(firstBlocks[master], pinned.sizes[nodes], 0)
	host := w.newComposite(withOwnNetwork(networks[0], pinned)...)
	host.name, host.uid = name, "uid-"+name
	return host
}

func (w *world) awaitsHost() bool { return w.host != nil && !slices.Contains(w.composites, w.host) }

func (w *world) addGuest(wishes ...wish) *composite {
	host := pick(w.rand, []*composite{w.host, w.host, w.host, w.phantom})
	for i := range wishes {
		wishes[i].host, wishes[i].place = host, host.wishes[0].place
		wishes[i].refers = pick(w.rand, [][kinds]bool{{network: true}, {subnetwork: true}, {network: true, subnetwork: true}})
	}
	guest := w.newComposite(wishes...)
	guest.namespace = host.namespace
	return w.admit(guest)
}

func (w wish) target(k kind) target {
	part := slices.IndexFunc(w.host.wishes, func(theirs wish) bool { return theirs.kind == k })
	return target{w.host.crdOf(part), w.host.nameOf(part)}
}

func (w wish) targets() []target {
	var targets []target
	for k := range kinds {
		if w.refers[k] {
			targets = append(targets, w.target(k))
		}
	}
	return targets
}

func (w *world) isMissing(t target) bool { return w.api.list(t.crd).get(t.name) == nil }

// hasExisted counts one that is gone again, as a cache may still show it.
func (w *world) hasExisted(t target) bool {
	return slices.ContainsFunc(w.api.history[t.crd], func(s snapshot) bool { return s.get(t.name) != nil })
}

// awaitsTarget reports whether one of an object's Refs leads nowhere.
func (w *world) awaitsTarget(o *object) bool {
	return slices.ContainsFunc(o.owner.wishes[o.part].targets(), func(t target) bool {
		return o.fields.get(specPath(linkKeys[t.kind])) == nil && (w.isMissing(t) || w.lacksItsNetwork(t))
	})
}

// checkWaiter is for a composite at rest, of which nothing but references that lead nowhere hold any part back.
func (w *world) checkWaiter(c *composite) {
	resources := w.resources(c)
	isWaiting := func(o *object) bool { return o != nil && o.paused && w.awaitsTarget(o) }
	isHeldOtherwise := func(o *object) bool { return o == nil || o.paused && !isWaiting(o) }
	if c.condition.Reason != life.ReasonWaiting || !slices.ContainsFunc(resources, isWaiting) || slices.ContainsFunc(resources, isHeldOtherwise) {
		return
	}
	w.countIf(c.wishes[0].host == w.phantom, mistypedAtRest)
	if c.readFleet {
		w.failf(errReadsInVain, "%s has %v, and says %q", c.name, resources, c.condition.Message)
	}
}

// lacksItsNetwork reports that the host's Subnetwork is there, but not the Network that it is yet to select.
func (w *world) lacksItsNetwork(t target) bool {
	return t.kind == subnetwork && w.api.list(t.crd).get(t.name).place.network == "" && w.isMissing(wish{host: w.host}.target(network))
}
