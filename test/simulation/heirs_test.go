package simulation

import (
	"math/rand/v2"
	"net/netip"
	"slices"
)

// An heir is a composite whose resource the cloud has already, with more than its author writes down.

const (
	policyKey    = "ipAllocationPolicy"
	stackTypeKey = "stackType"
	dualStack    = "IPV4_IPV6"
	withoutArm   = region + "-c"
)

// inherit makes the scenario one of heirs.
func (s *scenario) inherit(r *rand.Rand) {
	s.kinds, s.width, s.typos, s.references, s.pairs = s.kinds[:1], pick(r, []int{1, 2, 2, 3}), 0, 0, 0
	s.naming, s.imports, s.takeovers = pick(r, []naming{namedByAuthor, namedByAuthor, namedByOwner}), 0.8, 0
	s.copiesMarks = !s.repeats && r.IntN(4) == 0
	if s.naming == namedByOwner {
		// A read of the cloud can't tell that an unnamed Subnetwork is its own orphan, and so refuses its pins.
		s.hadResources, s.readsGCP = r.IntN(2) == 0, false
	}
}

func (w *world) addHeir() {
	asked := w.newWish(w.rand, w.kinds[0])
	c := w.newComposite(asked)
	if w.rand.Float64() < w.imports {
		c.wishes[0] = w.bequeath(c, asked)
	}
	if asked.kind == cluster && w.rand.IntN(2) == 0 {
		c.wishes = append(c.wishes, wish{kind: nodePool, isArm: w.rand.IntN(2) == 0})
	}
	w.admit(c)
}

// bequeath puts a composite's resource in the cloud, and returns the author's wish for it.
func (w *world) bequeath(c *composite, asked wish) wish {
	asked.adopts, asked.regional, asked.pins = true, w.rand.IntN(2) == 0, ranges{}
	intents := []intent{manage, manage, neverDelete, onlyObserve}
	if w.naming != namedByAuthor && !w.hadResources {
		intents = []intent{neverDelete}
	}
	if c.namespace == "" {
		intents = append(intents, orphan)
	}
	asked.intent = pick(w.rand, intents)

	like := asked
	if asked.kind == subnetwork && like.sizes[services] == 0 && w.rand.IntN(3) > 0 {
		like.sizes[services] = firstBlocks[services].Bits() // The author's list lacks it.
	}
	old := w.addAsset(c.nameOf(0), like)
	old.isMistyped = asked.intent != onlyObserve && w.rand.IntN(3) == 0
	switch {
	case asked.kind == cluster:
		// The cluster is private, which its author may leave unsaid.
		asked.sizes[master] *= w.rand.IntN(2)
		asked.isBare = asked.sizes[pods] != 0 && !slices.ContainsFunc([]use{pods, services}, func(u use) bool { return asked.sizes[u] != 0 && asked.sizes[u] != firstBlocks[u].Bits() })
		old.isDualStack = asked.isBare && w.rand.IntN(3) > 0
	case asked.intent == onlyObserve || w.rand.IntN(2) == 0:
		for u, size := range asked.sizes {
			if size != 0 {
				asked.pins[u] = old.ranges[u]
			}
		}
	default:
		asked.pins = ranges{nodes: pick(w.rand, []netip.Prefix{{}, old.ranges[nodes]})}
	}
	return asked
}

func (o *object) hasPolicyBlock() bool {
	return slices.ContainsFunc(o.fields, func(f field) bool { return f.path[2] == policyKey })
}

// checkHarm judges a write by what a provider could make of it, whether or not something else would stop the update.
func (w *world) checkHarm(asked wish, before, o *object) {
	switch {
	case o.paused:
	case asked.isArm:
		// The zones are chosen once, so they needn't follow a cluster that is later made anew.
		if before == nil || before.paused || !slices.Equal(before.zones, o.zones) {
			w.checkPoolZones(o)
		}
	case o.kind == nodePool:
		made := w.cloud.made.get(o.owner.nameOf(0))
		isPrivate := o.owner.wishes[0].sizes[master] != 0 || made != nil && made.ranges[master].IsValid()
		isKept := o.fields.get(path{"spec", "forProvider", "networkConfig", "enablePrivateNodes"}) == true
		w.countIf(isKept, poolKeptPrivate)
		if isPrivate && !isKept {
			w.failf(errPublicNodes, "%s", o)
		}
	case asked.isBare && o.policies.allow("Update") && o.hasPolicyBlock():
		if made := w.cloud.made.get(o.name); made != nil && made.isDualStack {
			w.failf(errReset, "%s, for %s", o, made)
		}
	}
}

// checkPoolZones wants a pool in all of its cluster's real zones but the one that lacks its machine, and in no other.
func (w *world) checkPoolZones(pool *object) {
	made := w.cloud.made.get(pool.owner.nameOf(0))
	if made == nil && pool.owner.wishes[0].adopts {
		return // The imported cluster was deleted while this write was on its way.
	}
	inCluster := []string{region + "-a"}
	if made != nil && len(made.zones) > 0 {
		inCluster = made.zones
	} else if pool.owner.wishes[0].regional {
		inCluster = append(slices.Clone(fewerZones), region+"-f")
	}
	used := inCluster
	if len(pool.zones) > 0 {
		used = pool.zones
	}
	w.countIf(len(pool.zones) > 0, poolGivenZones)
	if !slices.Equal(used, slices.DeleteFunc(slices.Clone(inCluster), func(zone string) bool { return zone == withoutArm })) {
		w.failf(errPoolZones, "%s in %v, for a cluster in %v", pool, used, inCluster)
	}
}
