package audit

import (
	"cmp"
	"iter"
	"maps"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// An Adoption is what an input lacks for the function to avoid, with only the managed resources, all that the files show.
type Adoption struct {
	Peered   []PeeredList
	Reserved []ReservedRange
	// Notes are sentences for the input's reader.
	Notes []string
}

// A ReservedRange is an entry for the reserved list of a network, or for the input's own if Network is empty.
type ReservedRange struct {
	Network string
	CIDR    netip.Prefix
	Origin  string
}

// An adopter compares what the files show with what the function would see, under one input.
type adopter struct {
	auditor
	allocations []*fleet.Allocation
	// seen has only the managed resources.
	seen      *fleet.Taken
	seenSpace fleet.Spaces
	// reserved has what the input reserves, by its network.
	reserved map[gke.Name]*ipam.Index[reservedCIDR]
	// isRoute has the destinations of static and learned routes.
	isRoute map[netip.Prefix]bool
}

type reservedCIDR netip.Prefix

func (c reservedCIDR) CIDR() netip.Prefix { return netip.Prefix(c) }

// Adopt adds to the input until nothing is lacking, as an entry may count in more networks than it was added for. So a second run adds nothing.
func Adopt(req Request) (all Adoption) {
	managed := managedIn(req)
	for {
		a := newAdopter(req, managed)
		more := a.findLacking()
		if len(more.Peered)+len(more.Reserved) == 0 {
			all.Notes = a.notes()
			return all
		}
		all.Peered, all.Reserved = append(all.Peered, more.Peered...), append(all.Reserved, more.Reserved...)
		req.Input = more.addedTo(req.Input)
	}
}

// managedIn returns the resources that the function reads.
func managedIn(req Request) *fleet.Ledger {
	var records []*fleet.Record
	for _, h := range req.Ledger.Holders() {
		for _, r := range h.Records() {
			if r.Source != fleet.GCP && !req.hides(r) {
				records = append(records, r)
			}
		}
	}
	return fleet.New(records...)
}

// hides reports whether fleet.matchLabels keeps the function from reading a resource.
func (req Request) hides(r *fleet.Record) bool {
	return r.Kind.Role.HoldsRanges() && !labels.ValidatedSetSelector(req.Input.Fleet.MatchLabels).Matches(labels.Set(r.Labels))
}

func newAdopter(req Request, managed *fleet.Ledger) adopter {
	a := adopter{auditor: newAuditor(req), reserved: map[gke.Name]*ipam.Index[reservedCIDR]{}, isRoute: map[netip.Prefix]bool{}}
	managed = managed.Under(a.Settings)
	a.seen, a.seenSpace = managed.Taken(), managed.Spaces()
	a.allocations = append(a.Ledger.Allocations(), a.taken.Routes()...)
	slices.SortStableFunc(a.allocations, func(x, y *fleet.Allocation) int { return x.Prefix.Compare(y.Prefix) })
	for _, allocation := range slices.Concat(a.allocations, a.taken.Summaries()) {
		if allocation.Use == gke.Routed {
			a.isRoute[allocation.Prefix] = true
		}
	}
	for _, h := range a.holders() {
		a.sections.of(a.Ledger.NetworkOf(h.First))
	}
	for _, entry := range append([]v1beta1.Network{{Reserved: req.Input.Reserved}}, req.Input.Networks...) {
		for _, cidr := range entry.Reserved {
			a.reservedIn(entry.Name).Add(reservedCIDR(netip.MustParsePrefix(cidr)))
		}
	}
	return a
}

// findLacking takes one step, as each makes most of the next one needless.
func (a adopter) findLacking() Adoption {
	lists := a.lackingLists()
	if len(lists) > 0 {
		return Adoption{Peered: lists}
	}
	ranges := a.lackingOutsiders()
	if len(ranges) == 0 {
		ranges = a.stillUnseen()
	}
	return Adoption{Reserved: ranges}
}

// lackingOutsiders reserves what only gcloud shows, each in its own network.
func (a adopter) lackingOutsiders() (lacking []ReservedRange) {
	for _, h := range a.holders() {
		if h.First.Kind.Role == gke.Network && h.First.IsAutoMode() && len(objectsOf(h)) == 0 {
			s := a.sections.of(a.Ledger.NetworkOf(h.First))
			lacking = append(lacking, a.reserve(s.spelled(), ipam.AutoMode, "the subnets of the auto-mode network "+words.Word(s.ID))...)
		}
	}
	for _, allocation := range a.outsiders(a.allocations) {
		o := a.describeOutsider(allocation)
		lacking = append(lacking, a.reserve(o.network, o.CIDR, o.origin())...)
	}
	return lacking
}

var everyAddress = ipam.Pool{netip.MustParsePrefix("0.0.0.0/0")}

// stillUnseen reserves in each network whatever else the function would take for free there. That is a range
// of a resource that lacks the input's labels, or one whose network only gcloud tells.
func (a adopter) stillUnseen() (lacking []ReservedRange) {
	for _, s := range a.everyNetwork() {
		network := s.named()
		unseen := a.seen.Free(network, everyAddress).Without(a.taken.Free(network, everyAddress)...)
		for _, h := range a.taken.In(network, unseen...) {
			origin := h.Label
			if h.Record != nil {
				origin = a.describeOutsider(fleet.Alone(h)).origin()
			}
			lacking = append(lacking, a.reserve(s.spelled(), h.Prefix, origin)...)
		}
	}
	return lacking
}

// everyNetwork lists those that something is in, and those that are only known as peers.
func (a adopter) everyNetwork() []*section {
	for _, group := range a.Ledger.Spaces().Groups() {
		for _, m := range nameable(group) {
			a.sections.of(m.Network)
		}
	}
	all, _ := a.sections.choose("")
	return slices.DeleteFunc(all, func(s *section) bool { return !gke.IsNetworkName(s.spelled()) })
}

// reserve returns an entry, unless the input or an earlier one covers the range in that network.
func (a adopter) reserve(network string, cidr netip.Prefix, origin string) []ReservedRange {
	if !gke.IsNetworkName(network) {
		network = ""
	}
	if a.isReserved(network, cidr) {
		return nil
	}
	a.reservedIn(network).Add(reservedCIDR(cidr))
	return []ReservedRange{{network, cidr, origin}}
}

// isReserved lets a route's entry stand for nothing inside it. Its author may take it out as a summary, and the rest must then stay.
func (a adopter) isReserved(network string, cidr netip.Prefix) bool {
	covers := func(entry reservedCIDR) bool {
		return entry.CIDR() == cidr || ipam.Contains(entry.CIDR(), cidr) && !a.isRoute[entry.CIDR()]
	}
	name, _ := gke.ParseName(gke.Network, network)
	return slices.ContainsFunc([]string{"", name.Name, network}, func(covering string) bool {
		return slices.ContainsFunc(a.reservedIn(covering).Overlapping(cidr), covers)
	})
}

func (a adopter) reservedIn(network string) *ipam.Index[reservedCIDR] {
	name, _ := gke.ParseName(gke.Network, network)
	a.reserved[name] = cmp.Or(a.reserved[name], &ipam.Index[reservedCIDR]{})
	return a.reserved[name]
}

// addedTo returns a copy of an input that has the adoption's entries too.
func (more Adoption) addedTo(given *v1beta1.Input) *v1beta1.Input {
	in := *given
	in.Fleet.Peered, in.Reserved, in.Networks = slices.Clip(in.Fleet.Peered), slices.Clip(in.Reserved), slices.Clip(in.Networks)
	for _, list := range more.Peered {
		in.Fleet.Peered = append(in.Fleet.Peered, list.Networks)
	}
	for network, ranges := range more.ByNetwork() {
		var cidrs []string
		for _, r := range ranges {
			cidrs = append(cidrs, r.CIDR.String())
		}
		if network == "" {
			in.Reserved = append(in.Reserved, cidrs...)
		} else {
			in.Networks = append(in.Networks, v1beta1.Network{Name: network, Reserved: cidrs})
		}
	}
	return &in
}

// ByNetwork yields the ranges of each network, all in order.
func (more Adoption) ByNetwork() iter.Seq2[string, []ReservedRange] {
	byNetwork := map[string][]ReservedRange{}
	for _, r := range slices.SortedStableFunc(slices.Values(more.Reserved), func(a, b ReservedRange) int { return a.CIDR.Compare(b.CIDR) }) {
		byNetwork[r.Network] = append(byNetwork[r.Network], r)
	}
	return func(yield func(string, []ReservedRange) bool) {
		for _, network := range slices.Sorted(maps.Keys(byNetwork)) {
			if !yield(network, byNetwork[network]) {
				return
			}
		}
	}
}
