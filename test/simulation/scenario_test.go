package simulation

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/input"
)

// A use is what a range is for. Each has a pool of its own.
type use int

const (
	master use = iota
	nodes
	pods
	services
	uses
)

var (
	useNames = [uses]string{"master", "nodes", "pods", "services"}
	// firstBlocks start the pools, and have their default sizes.
	firstBlocks = ranges{
		netip.MustParsePrefix("172.16.0.0/28"), netip.MustParsePrefix("10.0.0.0/22"),
		netip.MustParsePrefix("10.64.0.0/22"), netip.MustParsePrefix("10.8.0.0/22"),
	}
)

// ranges has a resource's range for each use. One that it lacks isn't valid.
type ranges [uses]netip.Prefix

func (r ranges) overlap(prefix netip.Prefix) bool {
	for _, own := range r {
		if own.Overlaps(prefix) {
			return true
		}
	}
	return false
}

func (r ranges) has(prefix netip.Prefix) bool { return slices.Contains(r[:], prefix) }

func (r ranges) overlapAny(others ranges) bool {
	for _, other := range others {
		if r.overlap(other) {
			return true
		}
	}
	return false
}

func (r ranges) String() string {
	var valid []netip.Prefix
	for _, prefix := range r {
		if prefix.IsValid() {
			valid = append(valid, prefix)
		}
	}
	return fmt.Sprint(valid)
}

// nthBlock counts blocks of one size from the start of a CIDR.
func nthBlock(start netip.Prefix, size, n int) netip.Prefix {
	b := start.Addr().As4()
	addr := uint32(b[0])<<24 | uint32(b[1])<<16 | uint32(b[2])<<8 | uint32(b[3])
	addr += uint32(n) << (32 - size)
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{byte(addr >> 24), byte(addr >> 16), byte(addr >> 8), byte(addr)}), size)
}

// fleetLabel is on every composed resource of a world that reads only such.
const fleetLabel = "example.org/fleet"

// How composed resources get their names.
type naming int

const (
	namedByAuthor naming = iota
	namedByOwner         // Crossplane 2 derives a name from the composite's UID.
	namedAtRandom        // Crossplane 1 draws one, and so can make a resource twice.
	namings
)

// A scenario is what stays the same throughout a run.
type scenario struct {
	kinds    []kind
	pools    [uses][]netip.Prefix
	reserved []netip.Prefix
	// width is how many ranges a resource has at most.
	width int

	// namespaced is the chance that a composite and its resources are.
	namespaced float64
	// An older Crossplane can't tell what is installed. listsKinds has the input do so.
	isOlder, listsKinds bool
	// observesApart has Crossplane observe from other caches than it lists from, as for another version.
	observesApart bool
	// hosted has clusters refer to a composite that comes later.
	hosted   bool
	readsGCP bool

	lockStep bool
	// slow makes each round outlast a proposal's patience.
	slow   bool
	naming naming
	// The chances of a pin, an unusual size, a second resource and the second network.
	pins, sizes, pairs, strays float64
	// The chances of a typo for a network, a composite's own Network and no project.
	typos, references, noProject float64
	// The chances that the cloud has a resource already, and that Kubernetes then has it too.
	imports, takeovers float64
	// labelled limits the fleet to fleetLabel. repeats has the template copy what is observed.
	labelled, repeats bool
	// moving is a world of slow creates and late networks, which seldom meet by chance.
	moving bool
	// crossing is a world of kinds that race for one pool on lagging caches, for the same reason.
	crossing bool
	// growing has bound Subnetworks gain ranges, from pools that the others draw from too.
	growing bool
	// inherits is a world in which the cloud has most resources already, with settings and ranges of their own.
	inherits bool
	// refusing is a world in which the cloud has ranges that no read shows, and refuses what overlaps them.
	refusing bool
	// anyGeneration has a provider's library take a condition without a generation for equal to one with any, as the newer ones do.
	anyGeneration bool
	// hadResources gives each composite resourceRefs from the start. copiesMarks has the template carry a provider's annotation.
	hadResources, copiesMarks bool
	// pace is how many steps the provider takes at most between two of Crossplane's.
	pace         int
	faultyRounds int
}

// newScenario turns each feature off in many worlds, as one feature can hide
// what another would show.
func newScenario(seed uint64, r *rand.Rand) scenario {
	s := scenario{
		inherits:      seed%5 == 1,
		refusing:      seed%5 == 4,
		kinds:         pick(r, [][]kind{{cluster}, {cluster}, {subnetwork}, {subnetwork}, {cluster, subnetwork}}),
		width:         pick(r, []int{1, 1, 2, 3}),
		namespaced:    pick(r, []float64{0, 0, 1, 1, 0.5}),
		observesApart: r.IntN(3) == 0,
		readsGCP:      r.IntN(5) == 0,
		lockStep:      r.IntN(3) == 0,
		slow:          r.IntN(4) == 0,
		naming:        naming(r.IntN(int(namings))),
		pins:          pick(r, []float64{0, 0.2, 0.5}),
		sizes:         pick(r, []float64{0, 0.6}),
		pairs:         pick(r, []float64{0, 0.4}),
		strays:        pick(r, []float64{0, 0.3}),
		typos:         pick(r, []float64{0, 0, 0.7}),
		references:    pick(r, []float64{0, 0, 0, 0.6}),
		repeats:       r.IntN(5) == 0,
		pace:          pick(r, []int{1, 1, 4}),
		faultyRounds:  2 + r.IntN(7),
	}
	if s.naming == namedByAuthor {
		s.imports, s.takeovers, s.labelled = pick(r, []float64{0, 0.6, 0.6}), pick(r, []float64{0, 0.5}), r.IntN(2) == 0
		s.readsGCP = r.IntN(3) == 0
	}
	if s.inherits {
		s.inherit(r)
	}
	if s.refusing {
		s.refuse(r)
	}
	if s.references > 0 && r.IntN(2) == 0 {
		s.typos, s.pace = 0.7, 4
	}
	isPlain := !s.inherits && !s.refusing
	if s.moving = isPlain && r.IntN(5) == 0; s.moving {
		s.kinds, s.width, s.strays, s.references, s.imports, s.typos = s.kinds[:1], 1, s.strays/2, 0, 0, 0.5
		s.pace, s.faultyRounds = 4, 6
	}
	if s.crossing = isPlain && !s.moving && r.IntN(5) == 0; s.crossing {
		s.width, s.strays, s.references, s.imports, s.typos = 2, 0, 0, 0, 0
		if s.kinds, s.namespaced = []kind{cluster, subnetwork}, float64(r.IntN(2)); r.IntN(2) == 0 {
			s.kinds, s.namespaced, s.width = []kind{cluster}, 0.5, 1
		}
	}
	if s.hosted = isPlain && !s.moving && !s.crossing && r.IntN(5) == 0; s.hosted {
		s.kinds, s.typos = []kind{cluster}, 0
	}
	if s.isOlder = r.IntN(5) == 0; s.isOlder {
		s.listsKinds = s.hosted || s.crossing || s.namespaced == 0.5
	}
	// A pin in what only may be the same network passes with a warning, by design.
	if !s.hosted && r.IntN(6) == 0 || s.moving && s.readsGCP {
		s.noProject, s.pins = 0.6, 0
	}
	if s.growing = slices.Contains(s.kinds, subnetwork) && (r.IntN(2) == 0 || s.refusing && r.IntN(3) == 0); s.growing {
		s.width, s.pace, s.faultyRounds = min(s.width, 2), pick(r, []int{1, 4, 4}), s.faultyRounds+3
	}
	s.drawPools(r)
	return s
}

func (s *scenario) drawPools(r *rand.Rand) {
	for u, first := range firstBlocks {
		// A cluster that draws its pod range would draw for its services too.
		if mayGrow := s.growing && (use(u) == pods || len(s.kinds) == 1); use(u) > nodes && u > s.width && !mayGrow {
			continue
		}
		blocks := func(doublings, n int) netip.Prefix { return nthBlock(first, first.Bits()-doublings, n) }
		s.pools[u] = pick(r, [][]netip.Prefix{{blocks(1, 0)}, {blocks(0, 2), blocks(1, 0)}, {blocks(2, 0)}, {blocks(2, 0)}, {blocks(3, 0)}})
		if r.IntN(8) == 0 {
			s.reserved = append(s.reserved, blocks(0, r.IntN(2)))
		}
	}
}

// installed has only the CRDs that the world uses.
func (s scenario) installed() []crd {
	var installed []crd
	for k := range kinds {
		isUsed := slices.Contains(s.kinds, k) || s.hosted && k != nodePool || k == network && s.references > 0 || k == nodePool && s.inherits
		if isUsed && s.namespaced < 1 {
			installed = append(installed, crd{k, false})
		}
		if isUsed && s.namespaced > 0 {
			installed = append(installed, crd{k, true})
		}
	}
	return installed
}

func (s scenario) input() (*v1beta1.Input, error) {
	pools := map[string]any{}
	for u, cidrs := range s.pools {
		switch {
		case use(u) == master:
			pools[useNames[u]] = map[string]any{"cidrs": cidrs}
		case cidrs != nil:
			pools[useNames[u]] = map[string]any{"cidrs": cidrs, "size": firstBlocks[u].Bits()}
		}
	}
	fleet := map[string]any{}
	if s.labelled {
		fleet["matchLabels"] = map[string]any{fleetLabel: "true"}
	}
	if s.isOlder {
		fleet["kinds"] = fleetKinds(slices.DeleteFunc(s.installed(), func(d crd) bool { return !s.listsKinds && d.kind != network }))
	}
	data, err := json.Marshal(map[string]any{
		"apiVersion": "gke.fn.crossplane.io/v1beta1", "kind": "Input",
		"pools": pools, "reserved": s.reserved, "fleet": fleet, "gcp": map[string]any{"read": s.readsGCP},
		// The model's ranges are tiny, and its resources have only the fields that it needs.
		"checks": map[string]any{"ignore": []string{"pod-range-size", "no-node-count", "range-name"}},
	})
	if err != nil {
		return nil, fmt.Errorf("cannot encode the input: %w", err)
	}
	return input.Parse(data, nil)
}

// blocks lists every aligned block of a size in a pool, in the order of drawing.
func (s scenario) blocks(u use, size int) []netip.Prefix {
	var blocks []netip.Prefix
	for _, cidr := range s.pools[u] {
		for n := 0; size >= cidr.Bits() && n < 1<<(size-cidr.Bits()); n++ {
			blocks = append(blocks, nthBlock(cidr, size, n))
		}
	}
	return blocks
}

func (s scenario) anyPlace(r *rand.Rand) place {
	p := place{homeProject, networks[0]}
	if r.Float64() < s.strays {
		p.network = networks[1]
	}
	if r.Float64() < s.typos {
		p.network = typo
	}
	if r.Float64() < s.noProject {
		p.project = ""
	}
	return p
}

func (s scenario) newWish(r *rand.Rand, k kind) wish {
	w := wish{kind: k, place: s.anyPlace(r), regional: r.IntN(8) == 0}
	if s.refusing {
		w.intent = pick(r, []intent{manage, manage, manage, manageExplicitly, neverDelete})
	}
	wanted := []use{w.kind.primary()}
	// Kinds that don't read each other must not share a pool.
	if w.kind == subnetwork || len(s.kinds) == 1 || !s.isOlder || s.listsKinds {
		wanted = append(wanted, []use{pods, services}[:s.width-1]...)
	}
	for _, u := range wanted {
		w.sizes[u] = firstBlocks[u].Bits()
		if r.Float64() < s.sizes {
			w.sizes[u] = anySize(r, u)
		}
		if r.Float64() < s.pins {
			w.pins[u] = anyPin(r, u, w.sizes[u])
		}
	}
	return w
}

func anySize(r *rand.Rand, u use) int {
	if u == master {
		return firstBlocks[u].Bits()
	}
	return firstBlocks[u].Bits() - 1 + r.IntN(3)
}

// anyPin stays near the start of the pool, where it will meet others.
func anyPin(r *rand.Rand, u use, size int) netip.Prefix {
	return nthBlock(firstBlocks[u], size, r.IntN(3))
}

func pick[T any](r *rand.Rand, options []T) T {
	return options[r.IntN(len(options))]
}
