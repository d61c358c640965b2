package audit

import (
	"iter"
	"strconv"

	"function-gke/input/v1beta1"
	"function-gke/internal/cli/identity"
	"function-gke/internal/gke"
)

// A shelf is one of the places where things are filed by their network.
type shelf struct{ sort, name, detail string }

// A filing says on which shelves a network's things go, and on which to look for
// those that may share its address space, the surest first. It only narrows the
// search, and fleet.Spaces decides. Without it, a thousand VPCs that use the same
// range would be compared pair by pair.
type filing struct{ put, look []shelf }

// A filer makes filings for one view of which networks are joined.
type filer struct {
	all   bool
	peers map[string][]peer
}

type peer struct {
	project string
	list    shelf
}

func newFiler(in v1beta1.Fleet) filer {
	f := filer{all: in.Scope == v1beta1.ScopeAll, peers: map[string][]peer{}}
	for i, networks := range in.Peered {
		for _, spelled := range networks {
			name, _ := gke.ParseName(gke.Network, spelled)
			f.peers[name.Name] = append(f.peers[name.Name], peer{name.Project, shelf{sort: "peered", detail: strconv.Itoa(i)}})
		}
	}
	return f
}

// file takes the reference that leads nowhere, if that is why a network is unknown.
func (f filer) file(l label, unresolved string) filing {
	everything, unknown := shelf{sort: "everything"}, shelf{sort: "unknown"}
	if f.all {
		return filing{put: []shelf{everything}, look: []shelf{everything}}
	}
	if l.name == "" {
		own := shelf{sort: "unresolved", detail: unresolved}
		return filing{put: []shelf{own, unknown, everything}, look: []shelf{own, everything}}
	}

	own := shelf{"own", l.name, l.project + "@" + l.config}
	found := filing{put: []shelf{own, everything}, look: []shelf{own}}
	for _, p := range f.peers[l.name] {
		if !identity.IsProjectID(p.project) || !l.isExact() || p.project == l.project {
			found.put, found.look = append(found.put, p.list), append(found.look, p.list)
		}
	}
	exact, vague := shelf{sort: "exact", name: l.name}, shelf{sort: "vague", name: l.name}
	if l.isExact() {
		found.put, found.look = append(found.put, exact), append(found.look, vague, unknown)
	} else {
		found.put, found.look = append(found.put, vague), append(found.look, exact, vague, unknown)
	}
	return found
}

// neighbours holds values by a key and by their network.
type neighbours[K comparable, V any] map[shelved[K]][]V

type shelved[K comparable] struct {
	shelf shelf
	key   K
}

func (n neighbours[K, V]) add(f filing, key K, value V) {
	for _, s := range f.put {
		at := shelved[K]{s, key}
		n[at] = append(n[at], value)
	}
}

// near yields the values of a key that may share the filing's address space. One
// may come more than once.
func (n neighbours[K, V]) near(f filing, keys ...K) iter.Seq[V] {
	return func(yield func(V) bool) {
		for _, s := range f.look {
			for _, key := range keys {
				for _, value := range n[shelved[K]{s, key}] {
					if !yield(value) {
						return
					}
				}
			}
		}
	}
}
