package simulation

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
)

// An unseen range is one that the cloud has, and that no read shows. Only a refusal tells of it.
type unseen struct {
	in     place
	prefix netip.Prefix
	tells  telling
}

// A telling is how much a refusal gives away.
type telling int

const (
	namesRefused telling = iota
	namesBoth
	namesNeither
)

// refuse makes the scenario one of unseen ranges.
func (s *scenario) refuse(r *rand.Rand) {
	s.kinds = pick(r, [][]kind{{cluster}, {subnetwork}, {subnetwork}, {subnetwork}, {cluster, subnetwork}})
	s.readsGCP, s.imports, s.references, s.typos = false, 0, 0, s.typos/3
	s.pace, s.faultyRounds = pick(r, []int{2, 4, 4}), 8+r.IntN(8)
	s.anyGeneration = r.IntN(3) > 0
}

// addUnseenRanges puts them where the function draws first.
func (w *world) addUnseenRanges() {
	for _, name := range networks {
		for u := range uses {
			// A Subnetwork's growth is refused only once its create has passed.
			if w.pools[u] == nil || w.growing && int(u) <= w.width && w.rand.IntN(4) > 0 {
				continue
			}
			for range pick(w.rand, []int{0, 1, 1, 2, 2}) {
				w.addUnseen(place{homeProject, name}, u)
			}
		}
	}
}

// addUnseen keeps clear of what the cloud has, but not of what is on its way there.
func (w *world) addUnseen(in place, u use) {
	size := firstBlocks[u].Bits() + pick(w.rand, []int{-1, 0, 0, 0, 1})
	added := unseen{in, nthBlock(firstBlocks[u], size, w.rand.IntN(2)), pick(w.rand, []telling{namesRefused, namesBoth})}
	if w.rand.IntN(12) == 0 {
		added.tells = namesNeither
	}
	if slices.ContainsFunc(w.cloud.made, added.meets) {
		return
	}
	w.cloud.unseen = append(w.cloud.unseen, added)
	w.logf("there is the unseen %s in %s", added.prefix, in)
}

func (x unseen) meets(a *asset) bool { return x.in == a.place && a.ranges.overlap(x.prefix) }

// disturbUnseen has unseen ranges come and go.
func (w *world) disturbUnseen() {
	if len(w.cloud.unseen) > 0 && w.suffers(unseenGone) {
		gone := pick(w.rand, w.cloud.unseen)
		w.removeUnseen(func(x unseen) bool { return x == gone })
	}
	if w.suffers(unseenMade) {
		w.addUnseen(place{homeProject, networks[0]}, pick(w.rand, []use{w.kinds[0].primary(), pods}))
	}
}

func (w *world) removeUnseen(isGone func(unseen) bool) {
	w.cloud.unseen = slices.DeleteFunc(w.cloud.unseen, isGone)
	w.logf("the unseen ranges are down to %v", w.cloud.unseen)
}

func (x unseen) String() string { return x.prefix.String() + " in " + x.in.String() }

// A failure is the cloud's answer to an operation that it turns down. The zero value is a success.
type failure struct {
	text string
	// refused is the range that is in the way of an unseen one, whether or not the text names it.
	refused netip.Prefix
	// named has the CIDRs that the text says are in conflict.
	named [2]netip.Prefix
}

// answer is what the cloud would say now to an operation that is to leave an asset as given.
func (c *cloud) answer(a *asset) failure {
	if !a.place.exists() {
		return failure{text: fmt.Sprintf("The resource '%s' was not found", a.place.path())}
	}
	for u, prefix := range a.ranges {
		for _, x := range c.unseen {
			if x.in == a.place && x.prefix.Overlaps(prefix) {
				return x.refusal(use(u), prefix)
			}
		}
	}
	return failure{}
}

// refusal is in GCP's words.
func (x unseen) refusal(u use, prefix netip.Prefix) failure {
	f := failure{refused: prefix, named: [2]netip.Prefix{prefix}}
	switch {
	case x.tells == namesNeither:
		f.named[0] = netip.Prefix{}
		f.text = "Google Compute Engine: An IP range in the peer network overlaps with an IP range in an active peer of the local network."
	case x.tells == namesBoth && u == master:
		f.named[1] = x.prefix
		f.text = fmt.Sprintf("The given master_ipv4_cidr %s overlaps with an existing network %s.", prefix, x.prefix)
	case x.tells == namesBoth:
		f.named[1] = x.prefix
		f.text = fmt.Sprintf("Invalid IP CIDR range: %s conflicts with IP range %s that was allocated by resource terraform.", prefix, x.prefix)
	case u == master:
		f.text = fmt.Sprintf("Invalid value for field PrivateClusterConfig.MasterIpv4CidrBlock: %s conflicts with an existing subnet in one of the peered VPCs.", prefix)
	default:
		f.text = fmt.Sprintf("Invalid value for field 'resource.ipCidrRange': '%s'. Invalid IPCidrRange: %[1]s conflicts with existing subnetwork 'terraform' in region '%s'.", prefix, region)
	}
	return f
}

// unrelatedFailure names the ranges too, as a CIDR in a message doesn't make that a refusal.
func unrelatedFailure(a *asset) failure {
	return failure{text: fmt.Sprintf("Quota 'INTERNAL_ADDRESSES' exceeded by the request for %s. Limit: 200.0 in region %s.", a.ranges, region)}
}
