package simulation

import (
	"fmt"
	"net/netip"
)

var namespaces = []string{"east", "west"}

func (w *world) addAnyComposite() *composite {
	if w.crossing {
		return w.addCrosser()
	}
	wishes := []wish{w.newWish(w.rand, pick(w.rand, w.kinds))}
	if w.rand.Float64() < w.pairs {
		wishes = append(wishes, w.newWish(w.rand, pick(w.rand, w.kinds)))
	}
	if w.host != nil && w.rand.IntN(3) > 0 {
		return w.addGuest(wishes...)
	}
	if w.rand.Float64() < w.references {
		wishes = withOwnNetwork(wishes[0].place.network, wishes...)
	}
	return w.addComposite(wishes...)
}

// addCrosser gives each CRD its turn.
func (w *world) addCrosser() *composite {
	d := w.api.installed[len(w.composites)%len(w.api.installed)]
	c := w.newComposite(w.newWish(w.rand, d.kind))
	if c.namespace = ""; d.namespaced {
		c.namespace = namespaces[0]
	}
	return w.admit(c)
}

// withOwnNetwork adds an Observe-only Network, which the wishes select.
func withOwnNetwork(name string, wishes ...wish) []wish {
	own := place{homeProject, name}
	for i := range wishes {
		wishes[i].place, wishes[i].selects = own, true
	}
	return append(wishes, wish{kind: network, place: own, intent: onlyObserve})
}

func (w *world) addComposite(wishes ...wish) *composite {
	return w.admit(w.newComposite(wishes...))
}

func (w *world) newComposite(wishes ...wish) *composite {
	// A random start keeps the order of names apart from that of arrival.
	name := fmt.Sprintf("%c%d", 'p'+w.rand.IntN(8), len(w.composites))
	c := &composite{name: name, uid: "uid-" + name, wishes: wishes}
	if w.rand.Float64() < w.namespaced {
		c.namespace = pick(w.rand, namespaces)
	}
	return c
}

func (w *world) admit(c *composite) *composite {
	w.composites = append(w.composites, c)
	w.logf("%s/%s arrives, with %v", c.namespace, c.name, c.wishes)
	return c
}

// addAnyPast makes some of a new composite's resources imports or takeovers.
func (w *world) addAnyPast(c *composite) {
	for part, edited := range c.wishes {
		if edited.kind == network || edited.host != nil || !edited.place.exists() || w.rand.Float64() >= w.imports {
			continue
		}
		edited.adopts, edited.regional, edited.pins = true, true, ranges{}
		edited.intent = pick(w.rand, []intent{manage, manage, manageExplicitly, neverDelete, orphan, orphan})
		if edited.intent == orphan && c.namespace != "" {
			edited.intent = manage
		}
		// A provider refuses an update that differs in an immutable range. So the risk is
		// to a cluster without one, and to a Subnetwork whose primary range is pinned.
		isAtRisk := w.rand.IntN(3) > 0
		if isAtRisk && edited.kind == cluster {
			edited.sizes = [uses]int{}
		}
		like := edited
		if w.growing && edited.kind == subnetwork && w.rand.IntN(2) == 0 {
			like.sizes[pods] = 0
		}
		old := w.addAsset(c.nameOf(part), like)
		if isAtRisk {
			edited.pins[nodes] = old.ranges[nodes]
		}

		if w.rand.Float64() < w.takeovers {
			if w.rand.IntN(4) == 0 {
				edited.intent = onlyObserve
			}
			if o := w.addByHand(c, edited, old); w.rand.IntN(4) > 0 {
				w.visitWhole(o)
			}
		}
		w.setWish(c, part, edited)
	}
}

// addAsset puts a resource in the cloud, with other ranges and zones than the function
// would choose. They are clear of the pools, as it can't know of them.
func (w *world) addAsset(name string, like wish) *asset {
	old := &asset{kind: like.kind, name: name, location: like.location(), place: like.place.actual()}
	for u, size := range like.sizes {
		if size != 0 {
			old.ranges[u] = netip.PrefixFrom(netip.AddrFrom4([4]byte{10, byte(200 + len(w.cloud.made)), byte(16 * u), 0}), size)
		}
	}
	if like.kind == cluster {
		old.zones = fewerZones
	}
	w.cloud.made = append(w.cloud.made, old)
	w.logf("there is %s", old)
	return old
}

// addByHand gives an asset an object that no composite has, and that lacks the fleet's label.
func (w *world) addByHand(heir *composite, like wish, old *asset) *object {
	like.pins, like.selects = old.ranges, false
	for u, prefix := range old.ranges {
		like.sizes[u] = max(prefix.Bits(), 0)
	}
	made := object{kind: like.kind, namespace: heir.namespace, name: old.name, pins: old.ranges, fields: flatten(like.manifest(&scenario{}, heir.namespace != "", old.name))}
	o := w.api.apply(byPerson, made, "", w.now)
	w.logf("a person has made %s", o)
	return o
}
