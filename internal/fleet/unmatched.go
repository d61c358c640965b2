package fleet

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/input/v1beta1"
)

// An InputName is a network's name as an input spells it, and the field that has it.
type InputName struct {
	Field   *field.Path
	Spelled string
}

// Unmatched lists the names in the input's networks and fleet.peered that apply to no network which the records name. The ledger must be under that input.
func (l *Ledger) Unmatched(in *v1beta1.Input) (unmatched []InputName) {
	known, neighbours := newNetworkSet(Spaces{}), newNetworkSet(l.Spaces())
	// A resource whose network is unknown may be in any. If that counted, one NodePool of Terraform's cluster would excuse every typo.
	for _, network := range slices.DeleteFunc(l.everyNetwork(), Network.isUnknown) {
		known.add(network)
		neighbours.add(network)
	}

	// A hub that Terraform manages may be in no record, and its reserved ranges count in its peers all the same.
	standIns := newNetworkSet(Spaces{})
	for i, entry := range l.settings.networks {
		network := Network{one: entry.vpc}
		switch {
		case known.mayHave(network):
		case len(entry.pools) == 0 && len(entry.reserved) > 0 && neighbours.mayHave(network):
			standIns.add(network)
		default:
			unmatched = append(unmatched, InputName{field.NewPath("networks").Index(i).Child("name"), in.Networks[i].Name})
		}
	}
	for i, list := range in.Fleet.Peered {
		for j, spelled := range list {
			network := Network{one: vpcInInput(spelled)}
			if !known.mayHave(network) && !standIns.mayHave(network) {
				unmatched = append(unmatched, InputName{field.NewPath("fleet", "peered").Index(i).Index(j), spelled})
			}
		}
	}
	return unmatched
}

// everyNetwork lists those that a record is in or is peered with. One may come more than once.
func (l *Ledger) everyNetwork() (networks []Network) {
	for _, h := range l.Holders() {
		for _, r := range h.Records() {
			if !r.IsInNoNetwork() {
				networks = append(networks, l.NetworkOf(r))
			}
		}
	}
	for _, p := range l.peerings() {
		networks = append(networks, p.to)
	}
	return networks
}

// A networkSet finds the networks that may share another's address space. In the zero Spaces, those are the ones that may be that network.
type networkSet struct {
	has   map[Network]bool
	index networkMap[struct{}, Network]
}

func newNetworkSet(spaces Spaces) networkSet {
	return networkSet{map[Network]bool{}, newNetworkMap[struct{}, Network](spaces)}
}

func (s networkSet) add(network Network) {
	network = network.space()
	if !s.has[network] {
		s.has[network] = true
		s.index.add(network, struct{}{}, network)
	}
}

func (s networkSet) mayHave(network Network) bool {
	for other := range s.index.near(network, struct{}{}) {
		if s.index.spaces.Collide(network, other) {
			return true
		}
	}
	return false
}
